"""The reference store beside its peers, and at scale. Times are of whole processes.

python -m benchmarks.store              beside tomotopy, in about a minute
python -m benchmarks.store --gensim     and beside gensim (the `bench` extra): three minutes more
python -m benchmarks.store --tenfold    ten times the sample; needs 3 GB of temporary disk
python -m benchmarks.store --long-line  one 2 GB file with no line break; likewise
python -m benchmarks.store --window     stalls of a window that indexes, quits and resumes
"""

import argparse
import bz2
import os
import re
import sys
import tempfile
from collections.abc import Iterator
from itertools import cycle, islice
from operator import attrgetter
from pathlib import Path

from benchmarks.measure import CURATOR, SHARED, Cost, gold_rows, longest_stall, ratio, run

SAMPLE = SHARED / "reference" / "wikipedia"
PEERS = (sys.executable, "-m", "benchmarks.store_peers")
ARTICLE = re.compile(rb"<doc [^\n]*\n(.*?)</doc>", re.S)
_seconds = attrgetter("seconds")


def sample_files() -> Iterator[bytes]:
    return (bz2.decompress(path.read_bytes()) for path in sorted(SAMPLE.rglob("*.bz2")))


def write_topics(scratch: Path) -> Path:
    rows = gold_rows("ratings-lau2016.tsv")[:300]
    lines = [" ".join(row["words"].split()[:10]) + "\n" for row in rows]
    (scratch / "topics.txt").write_text("".join(lines), "utf-8")
    return scratch / "topics.txt"


def build(store: Path, source: Path) -> tuple[Cost, int]:
    """The cost of indexing, and the words indexed."""
    from curator.reference.store import Store

    cost = run([*CURATOR, "index", store, source])
    with Store.open(store) as opened:
        return cost, opened.info().words


def score(topics: Path, store: Path) -> Cost:
    return run([*CURATOR, "score", topics, "--reference", store, "--format", "json"])


def beside_peers(scratch: Path, peers: list[str]) -> None:
    folder, topics = scratch / "articles", write_topics(scratch)
    folder.mkdir()
    articles = (text for data in islice(sample_files(), 60) for text in ARTICLE.findall(data))
    for number, text in enumerate(articles):
        (folder / f"{number}.txt").write_bytes(text)
    built_in = sorted((run([*CURATOR, "score", topics]) for _ in range(3)), key=_seconds)[1]
    print(f"score with no store: {built_in} (target about 2 s, under 400 MB)")

    rounds = []
    for store in (scratch / f"{number}.store" for number in range(3)):
        cost, words = build(store, folder)
        told = run([*CURATOR, "index", store.with_suffix(".told"), folder, "--encoding", "utf-8"])
        rounds.append((cost, told, score(topics, store), score(topics, store)))
    indexing, told, first, second = (
        sorted(costs, key=_seconds)[1] for costs in zip(*rounds, strict=True)
    )
    print(f"{words:,} words, 300 topics; our times are the medians of three new stores")
    print(f"merely reading: {run([*PEERS, 'read', folder])}")
    print(f"index: {indexing}\nindex --encoding utf-8: {told}")
    print(f"first score: {first}\nsecond score: {second}")
    for peer in peers:
        theirs = run([*PEERS, peer, folder, topics])
        print(f"{peer}: {theirs}. How many times as fast we are:")
        print(f"  index and score: {ratio(theirs, indexing, first)}")
        print(f"  the same, told the encoding: {ratio(theirs, told, first)}")
        print(f"  first score: {ratio(theirs, first)}")
    print("The targets beside tomotopy are 6 for index and score, and 15 for the first score.")


def tenfold(scratch: Path) -> None:
    """Every file of the nine further copies respells its longer names, so each brings new words."""
    name = re.compile(rb"\b[A-Z][a-z]{7}")
    for number, data in enumerate(sample_files()):
        parts = name.sub(b"\\g<0>\0", data)
        for copy in range(10):
            folder = scratch / "text" / str(copy)
            folder.mkdir(parents=True, exist_ok=True)
            ending = f"{copy}x{number}".encode() if copy else b""
            (folder / str(number)).write_bytes(parts.replace(b"\0", ending))

    print(f"merely unpacking the sample, on one core: {run([*PEERS, 'read', SAMPLE])}")
    print(f"the sample, from bz2: {build(scratch / 'packed.store', SAMPLE)[0]}")
    once, words = build(scratch / "once.store", scratch / "text" / "0")
    print(f"the sample, unpacked: {words:,} words, {once}")
    store = scratch / "tenfold.store"
    cost, words = build(store, scratch / "text")
    print(f"ten times: {words:,} words, {cost} (target under 1,000 MB)")
    print(f"  {cost.seconds / once.seconds:.1f} times the time (target 12)")
    print(f"  {store.stat().st_size / words:.2f} bytes a word (target 3)")
    topics = write_topics(scratch)
    print(f"  first score: {score(topics, store)}\n  second score: {score(topics, store)}")


def long_line(scratch: Path) -> None:
    source, store = scratch / "line.txt", scratch / "line.store"
    with source.open("wb") as file:
        for data in cycle(data.replace(b"\n", b" ").replace(b"<", b" ") for data in sample_files()):
            if file.write(data) and file.tell() >= 2e9:
                break
    cost, words = build(store, source)
    print(f"one line of 2 GB: {words:,} words, {cost} (target under 1,000 MB)")
    print(f"  first score: {score(write_topics(scratch), store)}")


def window(scratch: Path) -> None:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    from curator.gui.application import make_application, shorten_collections
    from curator.gui.jobs import stop_jobs
    from curator.gui.window import MainWindow
    from curator.reference.library import describe
    from curator.reference.store import Store

    project, topics = scratch / "review.curator", write_topics(scratch)
    run([*CURATOR, "new", project, "--model", topics])
    application = make_application()
    shorten_collections()

    for launch in ("first", "second"):
        main = MainWindow()
        main.show()
        main.open_project(project)
        longest_stall()
        saves = []
        main.indexing.grew.connect(saves.append)
        if launch == "first":
            main.indexing.build([SAMPLE])
            stall = longest_stall(lambda saves=saves: len(saves) >= 3)
        else:
            main.indexing.resume_unfinished()
            stall = longest_stall()
        store = main.session.sources.reference
        stop_jobs()
        main.close()
        application.processEvents()
        held = f"{describe(store).info.words:,} words"
        print(f"{launch} launch: {held}, longest stall {stall:.0f} ms (target under 100)")

    build(scratch / "unbroken.store", SAMPLE)
    lists = [[(word,) for word in line.split()] for line in topics.read_text("utf-8").splitlines()]
    with Store.open(store) as resumed, Store.open(scratch / "unbroken.store") as unbroken:
        pairs = zip(resumed.counts(lists), unbroken.counts(lists), strict=True)
        same = all(a.windows == b.windows and (a.together == b.together).all() for a, b in pairs)
    print(f"the same counts as an unbroken run: {same}")


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    for flag in ("--gensim", "--tenfold", "--long-line", "--window"):
        parser.add_argument(flag, action="store_true")
    flags = vars(parser.parse_args())
    chosen = [part for part in (tenfold, long_line, window) if flags[part.__name__]]
    if flags["gensim"] or not chosen:
        peers = ["tomotopy", "gensim"] if flags["gensim"] else ["tomotopy"]
        chosen.insert(0, lambda scratch: beside_peers(scratch, peers))
    for part in chosen:
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["CURATOR_HOME"] = str(Path(scratch, "home"))
            part(Path(scratch))


if __name__ == "__main__":
    main()
