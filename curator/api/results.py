"""What the API answers with. A subject's `uri` is None unless its heading has one."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Topic:
    """A model's own number for a topic, and its words in the model's order."""

    id: str
    words: tuple[str, ...]


@dataclass(frozen=True)
class Label:
    """A suggested label. Only a heading of a vocabulary has a URI."""

    text: str
    source: str
    uri: str | None


@dataclass(frozen=True)
class ScoredTopic(Topic):
    """A topic with its advice. Each field means what its key does in `curator score`."""

    quality: float
    junk: bool
    junk_kinds: tuple[str, ...]
    reasons: tuple[str, ...]
    judged: bool
    pmi: float | None
    npmi: float | None
    conceptual: float | None
    word_scores: Mapping[str, float]
    best_word: str | None
    worst_words: tuple[str, ...]
    unknown_words: tuple[str, ...]
    labels: tuple[Label, ...]


@dataclass(frozen=True)
class ReviewedTopic(ScoredTopic):
    """A project's topic. `decision` is 'unreviewed', 'approved' or 'junk'."""

    decision: str
    label: str | None
    subjects: tuple[Label, ...]
    """All its subjects. The first is its label."""
    records: tuple[str, ...]
    """The ids of up to 20 records that show it best."""


@dataclass(frozen=True)
class ApprovedSubject:
    """A subject that is exported."""

    label: str
    uri: str | None
    tags: int
    topic_ids: tuple[str, ...]


@dataclass(frozen=True)
class Proposal:
    """A subject that no topic gave, and the ids of the records that it would tag, surest first."""

    label: str
    uri: str | None
    records: tuple[str, ...]
    reason: str


@dataclass(frozen=True)
class Question:
    """A tag that is worth checking."""

    record_id: str
    title: str
    label: str
    uri: str | None
    confidence: float


@dataclass(frozen=True)
class Suggestion:
    """A subject that may fit a record, approved or not."""

    label: str
    uri: str | None
    confidence: float


@dataclass(frozen=True)
class Tag:
    """A subject on a record. It has no confidence if it goes by weight or by a verdict."""

    label: str
    uri: str | None
    confidence: float | None
    confirmed: bool
    evidence: tuple[str, ...]


@dataclass(frozen=True)
class Precision:
    """The share of the tags that are right, from the random questions, and its 95% interval."""

    share: float
    low: float
    high: float
    answers: int
