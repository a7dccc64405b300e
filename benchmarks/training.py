"""Training: which method gives usable topics, and what it costs.

    python -m benchmarks.training methods           LDA, NMF and clusters, by cataloguers' subjects
    python -m benchmarks.training speed PYTHON      beside release 1.0.0, which PYTHON has
    python -m benchmarks.training large             580,000 titles

All need ../shared and the `bench` extra, and the first two the language model.
"""

import argparse
import csv
import random
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from benchmarks.measure import CURATOR, SHARED, ratio, run
from curator.progress import Progress
from curator.records.record import Record
from curator.text.corpus import Corpus, analyse
from curator.text.encoder import load_encoder, record_vectors
from curator.training.settings import TrainingSettings, default_topics
from curator.training.terms import Reading, choose_terms
from curator.training.train import Trained, train

SETS = ("nist", "grants", "finna-en", "finna-sv", "tate")
Weights = NDArray[np.floating[Any]]
"""Records by topics."""


@dataclass(frozen=True)
class Catalogue:
    records: list[Record]
    subjects: list[set[str]]
    corpus: Corpus
    vectors: NDArray[np.float32]

    def judge(self, weights: Weights) -> tuple[float, float, float]:
        """The share of topics that a heading fits, and the precision and recall of their tags.

        A heading fits if 30% of the 20 heaviest records have it. It goes on each record whose
        heaviest topic this is, so that no method gains by the scale of its weights.
        """
        heaviest = np.where(weights.any(axis=1), weights.argmax(axis=1), -1)
        usable, tags = 0, set()
        for topic, column in enumerate(weights.T):
            titles: dict[str, int] = {}
            for number in np.argsort(-column, kind="stable")[: min(200, (column > 0).sum())]:
                titles.setdefault(self.records[number].title.casefold(), number)
            shown = list(titles.values())[:20]
            counts = Counter(each for number in shown for each in sorted(self.subjects[number]))
            for heading, count in counts.most_common(1):
                if count >= max(3, 0.3 * len(shown)):
                    usable += 1
                    tags |= {(number, heading) for number in np.flatnonzero(heaviest == topic)}
        right = sum(heading in self.subjects[number] for number, heading in tags)
        given = sum(map(len, self.subjects))
        return usable / weights.shape[1], right / max(1, len(tags)), right / given


def rows_of(name: str) -> list[dict[str, str]]:
    with (SHARED / "catalogued" / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def catalogue(name: str, vectors: NDArray[np.float32] | None = None) -> Catalogue:
    rows = rows_of(name)
    records = [Record(row["id"], row["title"], row["text"]) for row in rows]
    given = [set(row["subjects"].split("|")) for row in rows]
    spread = Counter(heading for headings in given for heading in headings)
    subjects = [{each for each in found if spread[each] <= len(rows) / 4} for found in given]
    corpus = analyse([(record.title, record.text, "") for record in records])
    if vectors is None:
        texts = [(record.title, record.text) for record in records]
        vectors = record_vectors(load_encoder(), texts, corpus.languages)
    return Catalogue(records, subjects, corpus, vectors)


def weights_of(trained: Trained) -> Weights:
    found = trained.doc_topics
    weights = np.zeros((found.count, len(trained.model.topics)))
    weights[found.documents, found.topics] = found.weights
    return weights


def clusters(given: Catalogue, topics: int, meaning: bool) -> Weights:
    vectors = given.vectors if meaning else None
    return weights_of(train(given.records, given.corpus, TrainingSettings(topics), None, vectors))


def lda(given: Catalogue, topics: int) -> Weights:
    import tomotopy

    counts = _reading(given).counts()
    model = tomotopy.LDAModel(k=topics, seed=1)
    used = np.flatnonzero(np.diff(counts.indptr))
    for number in used:
        row = slice(*counts.indptr[number : number + 2])
        model.add_doc(list(map(str, np.repeat(counts.indices[row], counts.data[row].astype(int)))))
    model.train(500, workers=1)
    weights = np.zeros((counts.shape[0], topics))
    weights[used] = [document.get_topic_dist() for document in model.docs]
    return weights


def nmf(given: Catalogue, topics: int) -> Weights:
    from sklearn.decomposition import NMF

    model = NMF(topics, init="nndsvd", tol=0.01, random_state=1)
    weights = model.fit_transform(_reading(given).tf_idf())
    return np.asarray(weights * np.linalg.norm(model.components_, axis=1))


def compare_methods(catalogues: Sequence[Catalogue]) -> None:
    by_words, by_both = partial(clusters, meaning=False), partial(clusters, meaning=True)
    methods: list[tuple[str, Callable[[Catalogue, int], Weights], float]] = [
        ("LDA", lda, 1),
        ("NMF", nmf, 1),
        ("Clusters by words", by_words, 1),
        *((f"Clusters by words and meaning, x{size}", by_both, size) for size in (0.5, 1, 2)),
    ]
    print("Usable in", *SETS, "| mean usable, precision, recall | seconds of CPU")
    for name, method, size in methods:
        began = time.process_time()
        figures = np.array(
            [c.judge(method(c, int(size * default_topics(len(c.records))))) for c in catalogues]
        )
        cpu = time.process_time() - began
        print(name, figures[:, 0].round(2), figures.mean(axis=0).round(3), f"{cpu:.0f}", flush=True)


def compare_speed(release_1: str, folder: Path) -> None:
    for name in ("finna-en", "grants"):
        records = folder / f"{name}.csv"
        _write(records, [(row["title"], row["text"]) for row in rows_of(name)])
        costs = []
        for program, options in (
            ((release_1, "-P", "-m", "curator"), []),
            (CURATOR, []),
            (CURATOR, ["--semantic"]),
        ):
            project = folder / f"{name} {len(costs)}.curator"
            costs.append(run([*program, "train", project, "--records", records, *options]))
        old, plain, semantic = costs
        print(f"{name}: release 1 {old}")
        print(f"  without the language model {plain}; release 1 takes {ratio(old, plain)}")
        print(f"  with it {semantic}; release 1 takes {ratio(old, semantic)}", flush=True)


def train_large(folder: Path) -> None:
    """Each title is made of halves of two real ones, so hardly any two are the same."""
    titles = [row["title"].split() for name in ("finna-en", "nist") for row in rows_of(name)]
    pairs = (random.Random(number).sample(titles, 2) for number in range(580_000))
    made = [(" ".join(one[: len(one) // 2 + 1] + two[len(two) // 2 :]), "") for one, two in pairs]
    _write(records := folder / "titles.csv", made)
    cost = run([*CURATOR, "train", folder / "large.curator", "--records", records])
    print(f"580,000 titles: {cost} (target: under 2,000 MB)")


def _reading(given: Catalogue) -> Reading:
    """The same lemmas and phrases as the clusters have."""
    terms, _ = choose_terms(given.corpus, TrainingSettings(), Progress())
    return terms.read(given.corpus, [given.corpus.language])


def _write(path: Path, records: Sequence[tuple[str, str]]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        rows = ((f"r{number}", *record) for number, record in enumerate(records))
        csv.writer(file).writerows([("id", "title", "text"), *rows])


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("part", choices=["methods", "speed", "large"])
    parser.add_argument("python", nargs="?")
    chosen = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if chosen.part == "methods":
            compare_methods([catalogue(name) for name in SETS])
        elif chosen.part == "large":
            train_large(Path(folder))
        else:
            compare_speed(chosen.python or parser.error("name release 1's Python"), Path(folder))


if __name__ == "__main__":
    main()
