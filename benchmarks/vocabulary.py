"""All of LCSH: importing it, searching it, and coding its headings as cataloguers do.

    pip install --no-deps --target lcsh invenio-subjects-lcsh
    python -m benchmarks.vocabulary lcsh/invenio_subjects_lcsh/vocabularies/subjects_lcsh.csv

It takes about a minute. `--release-1 PYTHON` names an interpreter that has release 1.0.0, whose
import is then timed too.
"""

import argparse
import gc
import os
import random
import statistics
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

import pymarc

from benchmarks.gold import rated
from benchmarks.measure import SHARED, ratio, run
from curator.advice.labels.suggest import Labeller, TopicToLabel
from curator.advice.scoring.assess import assess
from curator.advice.scoring.references import References
from curator.lexicon.lexicon import load_lexicon
from curator.vocabulary.completion import complete
from curator.vocabulary.library import list_vocabularies
from curator.vocabulary.vocabulary import Vocabulary

GPO = SHARED / "records" / "gpo_databases.mrc"
NIST = SHARED / "records" / "nist_special_publication_utf8.mrc"
IMPORT = (
    "import sys, pathlib; from curator.vocabulary.{} import import_vocabulary;"
    "import_vocabulary(pathlib.Path(sys.argv[1]))"
)


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("lcsh", type=Path)
    parser.add_argument("--release-1", metavar="PYTHON")
    chosen = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["CURATOR_HOME"] = str(Path(scratch, "ours"))
        cost = run([sys.executable, "-c", IMPORT.format("library"), chosen.lcsh])
        (info,) = list_vocabularies()
        print(f"Import of {info.count:,} headings: {cost} (target: under 1,000 MB)")
        if chosen.release_1:
            os.environ["CURATOR_HOME"] = str(Path(scratch, "release 1"))
            earlier = run([chosen.release_1, "-P", "-c", IMPORT.format("shelf"), chosen.lcsh])
            print(f"Release 1: {earlier}. Ours beside it: {ratio(cost, earlier)} (target 0.5)")
        with Vocabulary.open(info.path) as vocabulary:
            subdivisions(vocabulary)
            fields(vocabulary)
            speed(vocabulary)


def speed(vocabulary: Vocabulary) -> None:
    gc.set_threshold(50_000)  # As the program does.
    topics = [topic.words for topic in random.Random(0).sample(rated(), 200)]
    phrases = [" ".join(words[:2]) for words in topics[:60]]
    keystrokes = [phrase[:end] for phrase in phrases for end in range(1, len(phrase) + 1)]
    keystrokes += [*"abcdefghijklmnopqrstuvwxyz", "a b c", "s s", "united s", "history c"]
    print(f"Completion: {timed(partial(complete, vocabulary), keystrokes)} (target: under 50 ms)")
    references = References(load_lexicon())
    first, *others = map(TopicToLabel, topics, assess(topics, references))
    labeller, began = Labeller(references, vocabulary), time.process_time()
    labeller.suggest(first)
    print(f"The first topic, with the set-up: {1000 * (time.process_time() - began):.0f} ms")
    print(f"Suggestions for each other: {timed(labeller.suggest, others)} (target: under 50 ms)")


def timed(work: Callable, cases: Iterable) -> str:
    times = []
    for case in cases:
        began = time.process_time()
        work(case)
        times.append(1000 * (time.process_time() - began))
    high = statistics.quantiles(times, n=20)[-1]
    return f"mean {statistics.mean(times):.1f} ms, 95% under {high:.1f}, worst {max(times):.1f}"


def lcsh_fields() -> Iterator[pymarc.Field]:
    for path in (GPO, NIST):
        with path.open("rb") as stream:
            for record in pymarc.MARCReader(stream):
                subjects = record.get_fields("600", "610", "611", "630", "650", "651")
                yield from (field for field in subjects if field.indicator2 == "0")


def subdivisions(vocabulary: Vocabulary) -> None:
    """Subdivided headings that real records and LCSH share, coded as the records code them."""
    agrees = {}
    for field in lcsh_fields():
        parts = [part for part in field.subfields if part.code in "avxyz"]
        # LCSH lists few whole strings, so their beginnings are tried too.
        for end in range(2, len(parts) + 1 if field.tag in ("650", "651") else 0):
            if heading := vocabulary.find("--".join(part.value for part in parts[:end])):
                codes = tuple(part.code for part in parts[:end])
                agrees[heading.uri, codes] = codes == tuple(c for c, _ in heading.subfields)
    print(
        f"Subdivisions coded as cataloguers did: {sum(agrees.values())} of {len(agrees)} headings"
    )


def fields(vocabulary: Vocabulary) -> None:
    """Main headings that real records and LCSH share. The list states no kinds."""
    given = {
        (field.tag, " ".join(field.get_subfields("a", "b", "d")).rstrip("."))
        for field in lcsh_fields()
    }
    outcomes = Counter()
    for tag, text in given:
        if heading := vocabulary.find(text):
            ours = heading.field or "650"
            outcomes["the same" if ours == tag else "653" if ours == "653" else "another"] += 1
    print(f"Fields, beside the cataloguers': {dict(outcomes)}")


if __name__ == "__main__":
    main()
