"""How often the records' text refuses a right join, and lets a wrong one through.

    python -m benchmarks.matching

Each collection of ../shared/catalogued is modelled twice with tomotopy's LDA, at several sizes.
Only ten words a topic are kept. The records are then given as they are, and disordered.
"""

import csv
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from benchmarks.measure import SHARED
from curator.errors import FileError
from curator.importing.join import join
from curator.records.record import Collection, Record, RecordSource
from curator.topics import MIN_WEIGHT, TOP_WORDS, DocTopics, Topic, TopicModel

Run = tuple[TopicModel, DocTopics]
Case = tuple[str, list[Record], Run, Run]

_SIZES = ((12, 3), (40, 5), (200, 10), (1000, 30), (5000, 80))
_MOST_ABSTRACTS = 1000


def train(records: list[Record], topics: int, seed: int) -> Run:
    import tomotopy
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

    lda = tomotopy.LDAModel(k=topics, seed=seed)
    for record in records:
        words = re.findall(r"[^\W\d_]{3,}", f"{record.title} {record.text}".lower())
        lda.add_doc([word for word in words if word not in ENGLISH_STOP_WORDS] or ["untitled"])
    lda.train(150, workers=1)
    tops = [tuple(word for word, _ in lda.get_topic_words(n, TOP_WORDS)) for n in range(topics)]
    weights = np.array([document.get_topic_dist() for document in lda.docs], np.float64)
    rows, columns = np.array(np.nonzero(weights >= MIN_WEIGHT), np.int32)
    model = TopicModel(tuple(Topic(str(n), words) for n, words in enumerate(tops)), "tomotopy")
    return model, DocTopics(len(records), None, rows, columns, weights[rows, columns])


def cases(seed: int = 1) -> Iterator[Case]:
    """Stretches of each collection in its own order, in which neighbours are often alike."""
    random = np.random.default_rng(seed)
    for name in ("nist", "finna-en", "finna-sv", "tate", "grants"):
        with (SHARED / "catalogued" / f"{name}.csv").open(encoding="utf-8", newline="") as file:
            whole = [Record(row["id"], row["title"], row["text"]) for row in csv.DictReader(file)]
        for size, topics in _SIZES[:-1] if name == "grants" else _SIZES:
            for _ in range(3 if size < _MOST_ABSTRACTS else 1):
                start = random.integers(max(1, len(whole) - size))
                records = whole[start : start + size]
                runs = train(records, topics, seed), train(records, topics, seed + 100)
                yield "abstracts" if name == "grants" else "titles", records, *runs
                if name == "grants":
                    yield "titles", [replace(r, text="") for r in records], *runs


def trials(
    records: list[Record], run: Run, other: Run
) -> Iterator[tuple[str, list[Record], DocTopics]]:
    count, weights = len(records), run[1]
    ids = tuple(record.id for record in records)
    yield "RIGHT, by id", records, replace(weights, names=ids)
    yield "RIGHT, by order", records, weights
    yield "another run, by id", records, replace(other[1], names=ids)
    yield "another run, by order", records, other[1]
    by_title = sorted(records, key=lambda record: record.title[::-1])
    yield "re-sorted", by_title, weights
    yield "last fifth reversed", _reversed_from(records, count - count // 5), weights
    yield "a row moved by a third", _moved(records, count // 3, 1, 2 * count // 3), weights
    tenth = count // 10
    yield "a tenth moved by a tenth", _moved(records, count // 2, tenth, 7 * count // 10), weights
    if count > 50:
        yield "a row moved by 20", _moved(records, count // 2, 1, count // 2 + 21), weights
        yield "a row moved by 5", _moved(records, count // 2, 1, count // 2 + 6), weights


def _reversed_from(records: list[Record], start: int) -> list[Record]:
    return [*records[:start], *reversed(records[start:])]


def _moved(records: list[Record], start: int, count: int, end: int) -> list[Record]:
    block = records[start : start + count]
    return [*records[:start], *records[start + count : end], *block, *records[end:]]


def is_refused(records: list[Record], model: TopicModel, weights: DocTopics) -> bool:
    collection = Collection(RecordSource("table", None, "CSV"), records)
    try:
        join(weights, [record.id for record in records], collection=collection, model=model)
    except FileError:
        return True
    return False


def report(found: Iterator[Case]) -> None:
    refused: dict[str, Counter[str]] = defaultdict(Counter)
    tried: dict[str, Counter[str]] = defaultdict(Counter)
    for kind, records, run, other in found:
        group = f"{kind}, {'200 or more' if len(records) >= 200 else '12 or 40'}"
        for trial, given, weights in trials(records, run, other):
            tried[trial][group] += 1
            refused[trial][group] += is_refused(given, run[0], weights)
    groups = sorted(tried["re-sorted"])
    print("Refused", *groups, sep=" | ")
    for trial, counts in tried.items():
        print(trial, *(f"{refused[trial][g]} of {counts[g]}" for g in groups), sep=" | ")


if __name__ == "__main__":
    report(cases())
