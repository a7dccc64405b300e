"""The time and memory of `curator export` on MARC, at two sizes and against pymarc.

    python -m benchmarks.export [--records 580000] [--folder FOLDER] [FORMAT ...]

The records are GPO's, from ../shared, repeated under new ids; each gains two or three tags, by
weight. 580,000 need about 6 GB of disk. FOLDER keeps the records and the projects for the next run.
"""

import argparse
import os
import sys
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.measure import CURATOR, SHARED, run
from curator.progress import Progress
from curator.project.create import create_project
from curator.project.decisions import decide
from curator.project.project import Project
from curator.records.iso2709 import put_together, take_apart
from curator.records.read import read_records
from curator.records.record import Collection, RecordSource
from curator.subjects import Heading
from curator.topics import DocTopics, Topic, TopicModel

TOPICS = 100
BY_WEIGHT = ("--threshold", "0.2")
SOURCES = ("gpo_databases.mrc", "nist_special_publication_utf8.mrc")
PYMARC = """
import sys, pymarc
with open(sys.argv[1], "rb") as source, open(sys.argv[2], "wb") as target:
    for record in pymarc.MARCReader(source):
        target.write(record.as_marc())
"""


def repeated_records(count):
    """The real records over and over, each with a 001 of its own."""
    real = [
        record for name in SOURCES for record in read_records(SHARED / "records" / name).records
    ]
    parts = [(record, *take_apart(record.original)) for record in real]
    for number, (record, leader, fields) in enumerate(islice(cycle(parts), count)):
        id = f"{number:09}"
        original = put_together(leader, [(b"001", id.encode()), *fields[1:]])
        yield replace(record, id=id, original=original)


def build_project(path, records, count):
    """`records` have the ids 000000000 and on. Each gets three random topics, all approved."""
    random = np.random.default_rng(1)
    topics = (random.integers(TOPICS, size=(count, 1)) + np.array([0, 7, 31])) % TOPICS
    weights = DocTopics(
        count,
        tuple(f"{number:09}" for number in range(count)),
        np.repeat(np.arange(count, dtype=np.int32), 3),
        topics.ravel().astype(np.int32),
        random.dirichlet([5, 5, 5], count).ravel(),
    )
    model = TopicModel(tuple(Topic(str(n), ("first", "second")) for n in range(TOPICS)), "invented")
    create_project(path, model, Progress(), doc_topics=weights, records=records, match_by="id")
    with Project.open(path) as project:
        for n in range(TOPICS):
            heading = Heading(f"Subject {n}--History", f"http://example.org/{n}", "lcsh")
            decide(project, [str(n)], "approved", heading if n % 2 else f"Café label {n}")


def times(cost, other):
    return cost.cpu / other.cpu if other.cpu else cost.seconds / other.seconds


def export_cost(folder, count, name):
    project, out = folder / f"{count}.curator", folder / "out"
    if not project.exists():
        source = RecordSource("marc", None, "MARC 21 (UTF-8)")
        build_project(project, Collection(source, repeated_records(count)), count)
    cost = run([*CURATOR, "export", project, out, "--format", name, *BY_WEIGHT])
    out.unlink()
    return cost


def measure(folder, count, formats):
    folder.mkdir(parents=True, exist_ok=True)
    tenth, marc = count // 10, folder / "records.mrc"
    with marc.open("wb") as file:
        file.writelines(record.original for record in repeated_records(tenth))
    peer = run([sys.executable, "-c", PYMARC, marc, os.devnull])
    print(f"pymarc, reading and writing {tenth:,} records: {peer}")
    for name in formats:
        small = export_cost(folder, tenth, name)
        print(f"{name}, {tenth:,}: {small}; {times(small, peer):.2f} times pymarc's time")
        large = export_cost(folder, count, name)
        growth = f"{times(large, small):.1f} times the time of a tenth"
        print(f"{name}, {count:,}: {large}; {growth} (target: 12, and 1 GB at 580,000)")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("formats", nargs="*", default=["marc"], metavar="FORMAT")
    parser.add_argument("--records", type=int, default=580_000)
    parser.add_argument("--folder", type=Path)
    chosen = parser.parse_args()
    with TemporaryDirectory() as scratch:
        measure(chosen.folder or Path(scratch), chosen.records, chosen.formats)


if __name__ == "__main__":
    main()
