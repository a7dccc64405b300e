"""What goes into tagging and what comes out, as plain data. Records are numbered from 0."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, NamedTuple

from curator.subjects import Subject

# The window imports this module as it starts, before it needs numpy.
if TYPE_CHECKING:
    from curator.tagging.arrays import Floats, Numbers

Origin = Literal["hand", "question", "sample"]

CUTOFFS = {"most": 0.35, "more": 0.45, "balanced": 0.56, "surer": 0.75, "surest": 0.9}
"""The least confidence with which a tag goes out, from more tags to surer ones."""
DEFAULT_LEVEL = "balanced"
DEFAULT_CUTOFF = CUTOFFS[DEFAULT_LEVEL]
FLOOR = 0.15
"""Records that are less likely than this are no candidates for a subject."""
SUREST = 0.99
CATALOGUED = 1.0
"""The confidence of a subject that the record came with. No other tag is given as much."""


class Verdict(NamedTuple):
    """The librarian's yes or no on a tag. A later verdict on a tag replaces an earlier one."""

    record: int
    subject_key: str
    is_right: bool
    origin: Origin = "hand"
    """'sample' for a question that was drawn at random, 'question' for any other."""


class Scores(NamedTuple):
    """A subject's candidate records, surest first. Records with no text are never among them.

    A record with a verdict has the confidence that it would have without that verdict.
    """

    records: "Numbers"
    confidences: "Floats"


class Question(NamedTuple):
    """A tag to check."""

    record: int
    subject: Subject
    confidence: float
    is_sample: bool
    """It was drawn at random from the tags that would go out, to estimate their precision."""
    worth: float
    """How many tags the answer is expected to put right, its own among them."""


@dataclass(frozen=True, eq=False)
class Proposal:
    """A subject that no topic gave, and the records that it fits best, surest first."""

    subject: Subject
    records: "Numbers"
    reason: str
    """A sentence."""


class Suggestion(NamedTuple):
    subject: Subject
    confidence: float


class Evidence(NamedTuple):
    """Why a subject may fit a record."""

    sentences: tuple[str, ...]
    lemmas: frozenset[str]
    """The record's lemmas that speak for the subject, to mark in its text."""
