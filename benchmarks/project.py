"""A project from month to month: training, updating, upgrading and exporting, at two sizes.

    python -m benchmarks.project [--records 100000] [--release-1 PYTHON]

The titles are those of ../shared/catalogued, each joined to part of another so that none repeats.
The update brings one new record for each hundred. PYTHON is an interpreter that has release 1.0.0,
to make the version 1 projects that are upgraded.
"""

import argparse
import csv
import random
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import curator
from benchmarks.measure import CURATOR, SHARED, ratio, run

APPROVED = 100


def titles():
    found = []
    for name in ("finna-en", "nist", "tate"):
        with (SHARED / "catalogued" / f"{name}.csv").open(encoding="utf-8", newline="") as file:
            found += [row["title"] for row in csv.DictReader(file)]
    return found


def write_records(path, numbers, real):
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["id", "title"])
        for number in numbers:
            first, second = random.Random(number).sample(real, 2)
            writer.writerow([f"r{number}", " ".join([first, *second.split()[:3]])])
    return path


def make_version_1(python, path, records, count):
    """A model of 200 topics with three in each record, since training would take too long."""
    keys, weights = path.with_suffix(".keys.txt"), path.with_suffix(".weights.txt")
    keys.write_text("".join(f"{n}\t0.1\tword{n} other{n} third{n}\n" for n in range(200)))
    with weights.open("w") as file:
        for n in range(count):
            pairs = (f"{(n + step) % 200}\t{w}" for step, w in ((0, 0.6), (7, 0.3), (31, 0.1)))
            print(n, f"r{n}", *pairs, sep="\t", file=file)
    files = ["--model", keys, "--doc-topics", weights, "--records", records]
    subprocess.run([python, "-m", "curator", "new", path, *files], check=True, cwd=path.parent)


def measure(folder, count, real, release_1):
    project = folder / f"{count}.curator"
    records = write_records(folder / f"{count}.csv", range(count), real)
    news = write_records(folder / f"{count} new.csv", range(count, count + count // 100), real)
    costs = {"train": run([*CURATOR, "train", project, "--records", records])}
    with curator.open_project(project) as opened:
        for topic in [t for t in opened.topics() if t.labels and not t.junk][:APPROVED]:
            opened.approve(topic.id, topic.labels[0].text)
    export = [*CURATOR, "export", project, folder / f"{count} out.csv", "--format"]
    costs["learn and export"] = run([*export, "tags-csv"])
    costs["update"] = run([*CURATOR, "update", project, "--records", news])
    costs["export the table"] = run([*export, "table", "--force"])
    if release_1:
        make_version_1(release_1, old := folder / f"{count} old.curator", records, count)
        costs["upgrade"] = run([*CURATOR, "undo", old])
    for name, cost in costs.items():
        print(f"{count:,} records, {name}: {cost}", flush=True)
    share = ratio(costs["update"], costs["train"])
    print(f"{count:,} records: an update over training: {share} (target 0.1)")
    return costs


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--records", type=int, default=100_000)
    parser.add_argument("--release-1", metavar="PYTHON")
    chosen, real = parser.parse_args(), titles()
    with TemporaryDirectory() as scratch:
        small, large = (
            measure(Path(scratch), count, real, chosen.release_1)
            for count in (chosen.records // 10, chosen.records)
        )
    for name, cost in large.items():
        times = cost.seconds / small[name].seconds
        print(f"Ten times the records, {name}: {times:.1f} times the time (target 12)")


if __name__ == "__main__":
    main()
