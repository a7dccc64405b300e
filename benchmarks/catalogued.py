"""The catalogued collections in memory, and the librarian whom their `measure.py` plays.

It skips the project file and the export, so a trial of the tagger takes seconds.
"""

import csv
import gzip
import hashlib
import shutil
import subprocess
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.measure import CURATOR, SHARED
from curator.advice.advice import ranked
from curator.progress import Progress
from curator.project.analysis import analysis_of
from curator.project.project import Project
from curator.project.stored_advice import load_advice, load_sources
from curator.records.record import ExistingSubject
from curator.subjects import Subject
from curator.tagging.candidates import Approved
from curator.tagging.data import DEFAULT_CUTOFF, Scores, Verdict
from curator.tagging.tagger import Tagger
from curator.text.corpus import Corpus
from curator.text.encoder import load_encoder
from curator.vocabulary.vocabulary import Vocabulary

FOLDER = SHARED / "catalogued"
SETS = ("nist", "grants", "finna-en", "finna-sv", "tate")
TRIALS = [(name, False) for name in SETS] + [(name, True) for name in SETS if name != "finna-sv"]
"""Each set without and with the language model, which reads only English."""
_SHOWN, _TOPICS, _PROPOSALS, _ROUNDS, _QUESTIONS, _CAP = 20, 100, 100, 6, 100, 5


@dataclass
class Catalogued:
    """A collection, with its trained topics and its cataloguers' subjects."""

    name: str
    corpus: Corpus
    vectors: Any
    vocabulary: Path
    topics: list[tuple[Any, Any, Any]]
    """The records, weights and shown records of each unflagged topic, the best topic first."""
    labels: list[list[str]]
    uris: list[set[str]]
    is_shown: list[bool]
    """The half of the records whose subjects `half` shows."""

    def __post_init__(self) -> None:
        spread = Counter(uri for found in self.uris for uri in found)
        self.truth = [{u for u in found if spread[u] <= len(self.uris) / 4} for found in self.uris]
        self._opened = ExitStack()

    def close(self) -> None:
        """Close its taggers' vocabularies."""
        self._opened.close()

    def tagger(self, every: int = 0, **options: Any) -> Tagger:
        """It sees the subjects of one in `every` of the shown half, or of none."""
        existing: list[list[ExistingSubject]] = [[] for _ in self.labels]
        for record in np.flatnonzero(self.is_shown)[::every].tolist() if every else ():
            existing[record] = [ExistingSubject(label) for label in self.labels[record]]
        vocabulary = Vocabulary.open(self.vocabulary, language=self.corpus.language)
        self._opened.enter_context(vocabulary)
        encoder = None if self.vectors is None else load_encoder()
        return Tagger(
            self.corpus, self.vectors, existing, vocabulary, encoder, Progress(), **options
        )

    def fitting(self, records: Iterable[int]) -> list[str]:
        """The headings that enough of the first records have, commonest first."""
        shown = list(records)[:_SHOWN]
        counts = Counter(uri for record in shown for uri in sorted(self.truth[record]))
        return [uri for uri, count in counts.most_common() if count >= max(3, 0.3 * len(shown))]

    def approved(self, most: int = _TOPICS) -> list[Approved]:
        """Each topic that some heading fits, under the commonest."""
        weights: dict[str, Any] = defaultdict(lambda: np.zeros(len(self.uris), np.float32))
        for records, own, shown in self.topics[:most]:
            for uri in self.fitting(shown)[:1]:
                weights[uri][records] = np.maximum(weights[uri][records], own)
        with Vocabulary.open(self.vocabulary, language=self.corpus.language) as vocabulary:
            headings = vocabulary.find_all(weights)
        found = []
        for uri, own in weights.items():
            order = np.argsort(-own, kind="stable")[: np.count_nonzero(own)].astype(np.int32)
            found.append(Approved(Subject.of(headings[uri]), order, own[order]))
        return found


def read_rows(name: str) -> list[dict[str, str]]:
    with (FOLDER / f"{name}.csv").open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def is_shown(record_id: str) -> bool:
    return int(hashlib.md5(record_id.encode()).hexdigest()[:8], 16) % 2 == 1


def uris_by_label(name: str) -> dict[str, str]:
    with gzip.open(FOLDER / f"{name}-vocabulary.tsv.gz", "rt", encoding="utf-8") as file:
        pairs = (line.rstrip("\n").split("\t") for line in file)
        return {label: link.strip("<>") for link, label in pairs}


def trained(name: str, semantic: bool, projects: Path, half: bool = False) -> Path:
    """The collection's project, which is trained and kept in `projects` unless it is there."""
    path = projects / f"{name}{'-semantic' * semantic}{'-half' * half}.curator"
    if not path.exists():
        with tempfile.TemporaryDirectory() as folder:
            records = Path(folder, "records.csv")
            with records.open("w", newline="", encoding="utf-8") as file:
                table = csv.DictWriter(file, ["id", "title", "text", "subjects"])
                table.writeheader()
                for row in read_rows(name):
                    table.writerow(row if half and is_shown(row["id"]) else row | {"subjects": ""})
            files = ["--records", records, "--vocabulary", FOLDER / f"{name}-vocabulary.tsv.gz"]
            subprocess.run(
                [*CURATOR, "train", path, *files, *["--semantic"] * semantic], check=True
            )
    return path


def load(name: str, semantic: bool, projects: Path) -> Catalogued:
    rows, uri, progress = read_rows(name), uris_by_label(name), Progress()
    path = trained(name, semantic, projects)
    with (
        tempfile.TemporaryDirectory() as folder,
        Project.open(Path(shutil.copy(path, folder))) as project,
    ):
        corpus, _, vectors = analysis_of(project, progress)
        catalogue, advice = project.catalogue, load_advice(project)
        read = [id for id in ranked(advice) if not advice[id].assessment.junk]
        labels = [row["subjects"].split("|") for row in rows]
        return Catalogued(
            name,
            corpus,
            vectors,
            load_sources(project).vocabulary,
            [(*catalogue.weights(id), catalogue.best_records(id)) for id in read],
            labels,
            [{uri[label] for label in own} for own in labels],
            [is_shown(row["id"]) for row in rows],
        )


def decide(catalogued: Catalogued, tagger: Tagger) -> list[Approved]:
    """The subjects that the librarian approves: the topics', and then the proposals that fit."""
    approved = catalogued.approved()
    tagger.learn(approved, [], Progress())
    proposals = tagger.proposals(_PROPOSALS, {each.subject.key for each in approved}, Progress())
    fit = [each for each in proposals if each.subject.uri in catalogued.fitting(each.records)]
    return approved + [Approved(each.subject) for each in fit]


def hour(
    catalogued: Catalogued, tagger: Tagger, approved: list[Approved], mistakes: float = 0.0
) -> dict[str, float]:
    """The figures of `measure.py hour`, for a librarian who gets this share of answers wrong."""
    verdicts: list[Verdict] = []
    scores = tagger.learn(approved, verdicts, Progress())
    before = exported(catalogued, approved, scores, verdicts)
    errs = np.random.default_rng(0)
    for _ in range(_ROUNDS):
        for each in tagger.questions(_QUESTIONS, Progress()):
            is_right = each.subject.uri in catalogued.truth[each.record]
            is_right ^= errs.random() < mistakes
            origin = "sample" if each.is_sample else "question"
            verdicts.append(Verdict(each.record, each.subject.key, is_right, origin))
        scores = tagger.learn(approved, verdicts, Progress())
    after = exported(catalogued, approved, scores, verdicts)
    answered = {(each.record, each.subject_key) for each in verdicts}
    near = [
        each.subject.uri in catalogued.truth[record]
        for each in approved
        for record, confidence in zip(*scores[each.subject.key], strict=True)
        if abs(confidence - 0.8) <= 0.05 and (record, each.subject.key) not in answered
    ]
    names = ("precision", "recall", "checked_precision", "checked_recall", "right_near_0.8")
    return dict(zip(names, (*before, *after, sum(near) / max(1, len(near))), strict=True))


def exported(
    catalogued: Catalogued,
    approved: list[Approved],
    scores: Mapping[str, Scores],
    verdicts: list[Verdict],
    cutoff: float = DEFAULT_CUTOFF,
) -> tuple[float, float]:
    """The precision and recall of the tags that would go out."""
    tags: dict[int, dict[str, float]] = defaultdict(dict)
    for key, (records, confidences) in scores.items():
        sure = confidences >= cutoff
        for record, confidence in zip(records[sure].tolist(), confidences[sure], strict=True):
            tags[record][key] = confidence
    for each in verdicts:
        tags[each.record][each.subject_key] = float(each.is_right)
    uris = {each.subject.key: each.subject.uri for each in approved}
    are_right = [
        uris[key] in catalogued.truth[record]
        for record, own in tags.items()
        for key in sorted(own, key=own.__getitem__, reverse=True)[:_CAP]
        if own[key]
    ]
    right = sum(are_right)
    return right / max(1, len(are_right)), right / sum(map(len, catalogued.truth))


def half(catalogued: Catalogued, tagger: Tagger) -> dict[str, float]:
    """The figures of `measure.py half`."""
    hidden = [record for record, shown in enumerate(catalogued.is_shown) if not shown]
    offers = (
        [each.subject.uri for each in tagger.suggestions(record, 5, Progress())]
        for record in hidden
    )
    return score_offers(offers, [catalogued.uris[record] for record in hidden])


def half_indexed(catalogued: Catalogued) -> dict[str, float]:
    """The tags, before any question, on the records whose subjects `half` hides."""
    tagger = catalogued.tagger(every=1)
    approved = decide(catalogued, tagger)
    scores = tagger.learn(approved, [], Progress())
    are_right = [
        each.subject.uri in catalogued.uris[record]
        for each in approved
        for record, confidence in zip(*scores[each.subject.key], strict=True)
        if confidence >= DEFAULT_CUTOFF and not catalogued.is_shown[record]
    ]
    return {"tags": len(are_right), "precision": round(sum(are_right) / len(are_right), 3)}


def score_offers(offers: Iterable[list[str]], truths: list[set[str]]) -> dict[str, float]:
    figures = [
        (bool(truth.intersection(own[:1])), 2 * len(truth & {*own}) / (len(own) + len(truth)))
        for own, truth in zip(offers, truths, strict=True)
    ]
    return dict(zip(("first", "f1_at_5"), np.mean(figures, axis=0).tolist(), strict=True))
