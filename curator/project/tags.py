"""Which approved subjects go on which records."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from curator.progress import Progress
from curator.project.catalogue import Catalogue, Weights
from curator.project.learning import Learner
from curator.project.project import Project
from curator.project.review import Settings, check_threshold
from curator.project.subjects import ApprovedSubject, approved_subjects
from curator.project.verdicts import load_verdicts
from curator.subjects import Subject
from curator.tagging.data import CUTOFFS, Scores, Verdict
from curator.tagging.estimate import Estimate, estimate

LEAST_TO_LEARN_FROM = 20
"""With fewer records that have text, a topic's weight is better evidence than anything learnt."""


@dataclass(frozen=True, slots=True)
class Tag:
    """An approved subject on one record."""

    subject: Subject
    topic_id: str = ""
    """The subject's topic that is heaviest in the record, or '' if it has no topic."""
    weight: float = 0.0
    confidence: float | None = None
    """The chance that it is right. None if it goes by weight or by a verdict."""
    is_confirmed: bool = False
    """The librarian added it, or said that it is right."""

    @property
    def reason(self) -> str:
        """Why a tag with no confidence is there. The tagger has the evidence for the others."""
        if self.is_confirmed:
            return "You said that it is right."
        return f"Topic {self.topic_id} has a weight of {self.weight:.2f} in this record."

    @property
    def label(self) -> str:
        return self.subject.label


class Entries(NamedTuple):
    """Tags as parallel arrays."""

    records: NDArray[np.int32]
    subjects: NDArray[np.int32]
    """Indexes into the approved subjects."""
    topics: NDArray[np.int32]
    """Indexes into that subject's `topic_ids`."""
    weights: NDArray[np.float64]
    confidences: NDArray[np.float32]
    """NaN where a tag has none."""
    confirmed: NDArray[np.bool_]

    def at(self, places: NDArray[np.intp] | NDArray[np.bool_]) -> "Entries":
        return Entries._make(column[places] for column in self)


@dataclass(frozen=True, eq=False)
class Tagging:
    """All of a project's tags at one moment. It reads nothing more, so any thread may use it."""

    approved: dict[str, ApprovedSubject]
    entries: Entries
    """Ordered by record, and within a record the surest first."""
    scores: dict[str, Scores]
    """Of the subjects that go by confidence."""
    verdicts: list[Verdict]
    threshold: float
    cutoff: float
    cap: int
    by_weight: bool
    """Topics tag by their weight alone."""

    def tagged_numbers(self) -> NDArray[np.int32]:
        """The numbers of the records with a tag, ascending."""
        return self.entries.records[_starts(self.entries.records)]

    def counts(self) -> dict[str, int]:
        """How many records each subject is on, by its key."""
        counts = np.bincount(self.entries.subjects, minlength=len(self.approved))
        return dict(zip(self.approved, counts.tolist(), strict=True))

    def of_subject(self, key: str) -> Entries:
        """One subject's tags, the surest first."""
        index = list(self.approved).index(key) if key in self.approved else -1
        own = self.entries.at(np.flatnonzero(self.entries.subjects == index))
        return own.at(np.lexsort((-_strength(own), ~own.confirmed)))

    def on(self, number: int) -> tuple[Tag, ...]:
        """The tags of one record."""
        return next(self.on_each([number]))

    def on_each(self, numbers: Iterable[int]) -> Iterator[tuple[Tag, ...]]:
        wanted = np.fromiter(numbers, np.int32)
        starts, ends = (self.entries.records.searchsorted(wanted + n).tolist() for n in (0, 1))
        for start, end in zip(starts, ends, strict=True):
            columns = (column[start:end].tolist() for column in self.entries[1:])
            yield tuple(map(self._tag, *columns)) if end > start else ()

    def estimate(self, key: str | None = None) -> Estimate:
        """How many of the tags that go by confidence are right: all, or one subject's."""
        scores = self.scores if key is None else {k: self.scores[k] for k in {key} & {*self.scores}}
        return estimate(scores, (v for v in self.verdicts if v.subject_key in scores), self.cutoff)

    @cached_property
    def _subjects(self) -> list[ApprovedSubject]:
        return list(self.approved.values())

    def _tag(self, index: int, topic: int, weight: float, chance: float, confirmed: bool) -> Tag:
        approved = self._subjects[index]
        topic_id = approved.topic_ids[topic] if approved.topic_ids else ""
        confidence = None if confirmed or math.isnan(chance) else chance
        return Tag(approved.subject, topic_id, weight, confidence, confirmed)


def assign_tags(
    project: Project,
    threshold: float | None = None,
    progress: Progress | None = None,
    learner: Learner | None = None,
) -> Tagging:
    """The tags as things stand. `project.catalogue` is then the edition that they are on.

    A subject goes on the records in which its confidence reaches the cut-off. It goes by its
    topics' weight instead if `threshold` is given, the project or the topic says so, or a record
    has no text. Verdicts overrule both, and the cap never drops a confirmed tag. Tags that a record
    has already count towards the cap, so that tagging an earlier export adds nothing.
    """
    if learner is None:
        with Learner(project) as learner:
            tagging = assign_tags(project, threshold, progress, learner)
            learner.save()
            return tagging
    # Learning is slow and others must not wait for it, so if they write meanwhile it starts again.
    while True:
        project.catch_up()
        mark = project.history.mark()
        tagging = _assign(project, threshold, progress or Progress(), learner)
        if not project.catch_up() and project.history.mark() == mark:
            return tagging


def tags_by_weight(settings: Settings, catalogue: Catalogue) -> bool:
    """Whether all the project's topics tag by their weight alone."""
    has_little_text = np.count_nonzero(catalogue.has_text) < LEAST_TO_LEARN_FROM
    return settings.tag_by == "weight" or bool(has_little_text)


def _assign(
    project: Project, threshold: float | None, progress: Progress, learner: Learner
) -> Tagging:
    catalogue, settings, reviews = project.catalogue, project.settings(), project.reviews()
    approved, verdicts = approved_subjects(project), load_verdicts(project, binding=True)
    overall = settings.threshold if threshold is None else check_threshold(threshold)
    by_weight = threshold is not None or tags_by_weight(settings, catalogue)

    def goes_by_weight(topic_id: str) -> bool:
        return bool(by_weight or reviews[topic_id].threshold)

    learning = [
        each
        for each in approved.values()
        if each.is_accepted or not all(map(goes_by_weight, each.topic_ids))
    ]
    scores = learner.scores(learning, progress)
    cutoff = CUTOFFS[settings.sureness]
    said = defaultdict(list)
    for verdict in verdicts:
        said[verdict.subject_key].append(verdict)
    parts = [_entries(catalogue, 0, [], None, cutoff, [])]
    for index, (key, each) in enumerate(approved.items()):
        progress.check()
        topics = [
            _Topic(catalogue.weights(id), reviews[id].threshold or overall, goes_by_weight(id))
            for id in each.topic_ids
        ]
        parts.append(_entries(catalogue, index, topics, scores.get(key), cutoff, said[key]))
    entries = Entries._make(np.concatenate(column) for column in zip(*parts, strict=True))
    capped = _capped(entries, settings.cap)
    return Tagging(approved, capped, scores, verdicts, overall, cutoff, settings.cap, by_weight)


class _Topic(NamedTuple):
    weights: Weights
    threshold: float
    goes_by_weight: bool


def _entries(
    catalogue: Catalogue,
    index: int,
    topics: list[_Topic],
    scores: Scores | None,
    cutoff: float,
    verdicts: list[Verdict],
) -> Entries:
    """One subject's tags, before the cap."""
    confirmed = np.array([v.record for v in verdicts if v.is_right], np.int32)
    denied = np.array([v.record for v in verdicts if not v.is_right], np.int32)
    candidates, chances = scores or (np.empty(0, np.int32), np.empty(0, np.float32))
    sure = chances >= cutoff
    reached = [topic.weights.records[: topic.weights.reaching(topic.threshold)] for topic in topics]
    by_weight = [
        records if topic.goes_by_weight else records[~catalogue.has_text[records]]
        for topic, records in zip(topics, reached, strict=True)
    ]
    records = np.setdiff1d(np.concatenate([confirmed, candidates[sure], *by_weight]), denied)

    confidences = np.full(len(records), np.nan, np.float32)
    places, held = _places(records, candidates[sure])
    confidences[places] = chances[sure][held]
    # Of a record's topics, one that gave the tag by weight goes before a heavier one that did not.
    best, weights, ranks = np.zeros(len(records), np.int32), *np.zeros((2, len(records)))
    for number, topic in enumerate(topics):
        places, held = _places(records, topic.weights.records)
        own = topic.weights.weights[held]
        rank = own + (own >= topic.threshold)
        better = rank > ranks[places]
        places = places[better]
        best[places], weights[places], ranks[places] = number, own[better], rank[better]
    subjects = np.full(len(records), index, np.int32)
    return Entries(records, subjects, best, weights, confidences, np.isin(records, confirmed))


def _places(
    ascending: NDArray[np.int32], wanted: NDArray[np.int32]
) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
    """Where those of the wanted numbers that are there stand, and which they are."""
    held = np.isin(wanted, ascending)
    return ascending.searchsorted(wanted[held]), held


def _capped(entries: Entries, cap: int) -> Entries:
    strength = _strength(entries)
    order = np.lexsort((-strength, ~entries.confirmed, entries.records))
    first = np.flatnonzero(_starts(entries.records[order]))
    place = np.arange(len(order)) - np.repeat(first, np.diff(first, append=len(order)))
    kept = order[(place < cap) | entries.confirmed[order]]
    if entries.confirmed.any():
        kept = kept[np.lexsort((-strength[kept], entries.records[kept]))]
    return entries.at(kept)


def _strength(entries: Entries) -> NDArray[np.float64]:
    return np.where(np.isnan(entries.confidences), entries.weights, entries.confidences)


def _starts(ascending: NDArray[np.int32]) -> NDArray[np.bool_]:
    """Marks the first of each run of equal numbers."""
    return np.diff(ascending, prepend=-1).astype(bool)
