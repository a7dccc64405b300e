"""A subject's candidate texts, and how likely each is before any question has been answered."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from scipy.special import expit, logit

from curator.subjects import Subject
from curator.tagging.arrays import Array, Floats, Numbers, greatest, values_at
from curator.tagging.collection import AnalysedCollection
from curator.tagging.data import Verdict
from curator.tagging.features import SHOWN, Clues, candidate_features
from curator.tagging.kernel import TextKernel
from curator.tagging.networks import OMISSION_BIAS, Features, table
from curator.tagging.texts import NO_TEXT

ADJUSTABLE = ("naming", "share", "weight", "meaning", "words", "label", "in_title")
"""The features whose weights the answers may change."""
# Among the records that were shown of a topic when it was approved.
_LEAST_MEAN_CHANCE, _LEAST_MEAN_CHANCE_IF_TYPED = 0.55, 0.7
# The list of a small topic ends in records that are hardly its own. Weights here are relative.
_LEAST_SHOWN_WEIGHT = 0.38


@dataclass(frozen=True, eq=False)
class Approved:
    """A subject in force. One that no topic gave has no records and no weights."""

    subject: Subject
    records: Numbers = field(default_factory=lambda: np.zeros(0, np.int32))
    """The records of its topics, each once, heaviest first."""
    weights: Floats = field(default_factory=lambda: np.zeros(0, np.float32))
    """Each one's greatest weight in those topics."""


@dataclass(frozen=True, eq=False)
class Candidates:
    """The texts that a subject may fit. A *place* is an index into the arrays here."""

    collection: AnalysedCollection
    subject: Subject
    texts: Numbers
    """In ascending order."""
    log_odds: Floats
    adjustable: Floats
    """A column for each of `ADJUSTABLE`."""
    catalogued: Numbers
    """The records that came with the subject."""

    def answered(self, verdicts: Sequence[Verdict]) -> tuple[Array, Array]:
        """The places of those verdicts that are on a candidate, and their answers as 0 or 1."""
        texts = self.collection.texts.of_record[[each.record for each in verdicts]]
        answers = np.array([each.is_right for each in verdicts], np.float64)
        places = np.searchsorted(self.texts, texts).clip(max=len(self.texts) - 1)
        held = self.texts[places] == texts
        return places[held], answers[held]

    @cached_property
    def catalogued_copies(self) -> Array:
        """How many of the records with each text came with the subject."""
        texts = self.collection.texts.of_record[self.catalogued]
        return values_at(*np.unique(texts, return_counts=True), self.texts)

    @property
    def is_catalogued(self) -> Array:
        return self.catalogued_copies > 0

    @cached_property
    def kernel(self) -> TextKernel:
        return TextKernel(self.collection, self.texts, self.log_odds)


def find_clues(
    collection: AnalysedCollection, approved: Approved, examples: Sequence[int] = ()
) -> Clues:
    """`examples` are records that the librarian gave the subject."""
    texts = collection.texts
    labels = collection.labels(approved.subject)
    topic, firsts = np.unique(texts.of_record[approved.records], return_index=True)
    weights = approved.weights[firsts]
    kept = (topic != NO_TEXT) & (weights > 0)
    given = np.r_[collection.catalogued(approved.subject), examples].astype(np.int32)
    known = np.setdiff1d(texts.of_record[given], [NO_TEXT]).astype(np.int32)
    label = collection.meanings.of_labels(labels[:1])[0]
    return Clues(collection.wordings.of(labels), label, topic[kept], weights[kept], known)


def find_candidates(
    collection: AnalysedCollection, approved: Approved, examples: Sequence[int] = ()
) -> Candidates:
    texts, features = candidate_features(collection, find_clues(collection, approved, examples))
    return rate_candidates(collection, approved.subject, texts, features)


def rate_candidates(
    collection: AnalysedCollection, subject: Subject, texts: Numbers, features: Features
) -> Candidates:
    log_odds = collection.networks["tags"].log_odds(features)
    weights = features["weight"]
    shown = greatest(weights, min(SHOWN, int((weights >= _LEAST_SHOWN_WEIGHT).sum())))
    if len(shown):
        log_odds = _given_approval(log_odds, features, shown, is_typed=subject.heading is None)
    adjustable = table(features, ADJUSTABLE)
    return Candidates(
        collection,
        subject,
        texts,
        log_odds + OMISSION_BIAS,
        adjustable,
        collection.catalogued(subject),
    )


def _given_approval(log_odds: Floats, features: Features, shown: Array, is_typed: bool) -> Floats:
    """The log-odds, given that the librarian saw a topic's best texts and approved the subject.

    So most of those have it, even if none names it. Texts that are like them have it too, if the
    topic's texts are all much alike, or if a typed label that they do not name was written to
    describe them. A heading is only the nearest that a vocabulary has, and is often narrower.
    """
    expected = logit(expit(log_odds[shown]).mean().clip(0.01, 0.99))
    log_odds = log_odds + max(
        0, logit(_LEAST_MEAN_CHANCE_IF_TYPED if is_typed else _LEAST_MEAN_CHANCE) - expected
    )
    words, meaning = (
        features[name] / max(float(features[name][shown].mean()), 0.1)
        for name in ("topic_words", "topic_meaning")
    )
    typical = np.minimum((words + 2 * meaning) / 3, 1.05) * np.minimum(features["weight"] / 0.6, 1)
    tightness = np.clip((features["subject_topic_words"] - 0.4) / 0.25, 0, 1)
    unnamed = is_typed * np.clip(1.3 - features["subject_topic_named"] / 0.3, 0, 1)
    by_topic = -1.5 + max(3.2 * tightness, 2.5 * unnamed) + 7 * (typical - 1)
    return np.asarray(np.maximum(log_odds, by_topic), np.float32)
