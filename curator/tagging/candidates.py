"""A subject's candidate texts, and how likely each is before any question has been answered."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from scipy.special import expit, logit

from curator.subjects import Subject
from curator.tagging.arrays import Array, Floats, Numbers, greatest
from curator.tagging.collection import Collection
from curator.tagging.features import SHOWN, Leads, describe
from curator.tagging.prior import OMISSIONS, Features, table
from curator.tagging.texts import NO_TEXT

SIGNS = ("naming", "share", "weight", "meaning", "words", "label", "in_title")
"""The features whose weights the answers may change."""
# The least mean chance among the records that were shown of an approved topic.
_OF_SHOWN, _OF_SHOWN_IF_TYPED = 0.55, 0.7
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

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, Approved)
            and self.subject == other.subject
            and np.array_equal(self.records, other.records)
            and np.array_equal(self.weights, other.weights)
        )

    def __hash__(self) -> int:
        return hash(self.subject)


@dataclass(frozen=True, eq=False)
class Candidates:
    subject: Subject
    texts: Numbers
    """In ascending order."""
    odds: Floats
    signs: Floats
    """A column for each of `SIGNS`."""
    catalogued: Numbers
    """The records that came with the subject."""


def find_leads(collection: Collection, approved: Approved, examples: Sequence[int] = ()) -> Leads:
    """`examples` are records that the librarian gave the subject."""
    texts = collection.texts
    labels = collection.labels(approved.subject)
    topic, firsts = np.unique(texts.of_record[approved.records], return_index=True)
    weights = approved.weights[firsts]
    kept = (topic != NO_TEXT) & (weights > 0)
    given = np.r_[collection.catalogued(approved.subject), examples].astype(np.int32)
    known = np.setdiff1d(texts.of_record[given], [NO_TEXT]).astype(np.int32)
    label = collection.meanings.of_labels(labels[:1])[0]
    return Leads(collection.wording(labels), label, topic[kept], weights[kept], known)


def find_candidates(
    collection: Collection, approved: Approved, examples: Sequence[int] = ()
) -> Candidates:
    texts, features = describe(collection, find_leads(collection, approved, examples))
    return rated(collection, approved.subject, texts, features)


def rated(
    collection: Collection, subject: Subject, texts: Numbers, features: Features
) -> Candidates:
    odds = collection.networks["tags"].log_odds(features)
    weights = features["weight"]
    shown = greatest(weights, min(SHOWN, int((weights >= _LEAST_SHOWN_WEIGHT).sum())))
    if len(shown):
        odds = _approved(odds, features, shown, is_typed=subject.heading is None)
    signs = table(features, SIGNS)
    return Candidates(subject, texts, odds + OMISSIONS, signs, collection.catalogued(subject))


def _approved(odds: Floats, features: Features, shown: Array, is_typed: bool) -> Floats:
    """The log-odds, given that the librarian saw a topic's best texts and approved the subject.

    So most of those have it, even if none names it. Texts that are like them have it too, if the
    topic's texts are all much alike, or if a typed label that they do not name was written to
    describe them. A heading is only the nearest that a vocabulary has, and is often narrower.
    """
    expected = logit(expit(odds[shown]).mean().clip(0.01, 0.99))
    odds = odds + max(0, logit(_OF_SHOWN_IF_TYPED if is_typed else _OF_SHOWN) - expected)
    words, meaning = (
        features[name] / max(float(features[name][shown].mean()), 0.1)
        for name in ("topic_words", "topic_meaning")
    )
    typical = np.minimum((words + 2 * meaning) / 3, 1.05) * np.minimum(features["weight"] / 0.6, 1)
    tight = np.clip((features["subject_topic_words"] - 0.4) / 0.25, 0, 1)
    unnamed = is_typed * np.clip(1.3 - features["subject_topic_named"] / 0.3, 0, 1)
    by_topic = -1.5 + max(3.2 * tight, 2.5 * unnamed) + 7 * (typical - 1)
    return np.asarray(np.maximum(odds, by_topic), np.float32)
