"""What the librarian has said about a topic, a subject, and the project as a whole."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal

from curator.advice.scoring.assessment import Strictness
from curator.errors import CuratorError
from curator.subjects import Heading, Subject, label_key
from curator.tagging.data import DEFAULT_LEVEL
from curator.topics import MIN_WEIGHT, TOP_WORDS, Topic

Decision = Literal["unreviewed", "approved", "junk"]

MAX_LABEL_LENGTH = 1000
SPOT_CHECK = "spot check"
"""The origin of a verdict that was a spot check in version 1. There a yes did not force the tag,
so it does not here while the project tags by weight."""


@dataclass(frozen=True)
class _Labelled:
    decision: Decision = "unreviewed"
    subjects: tuple[Subject, ...] = ()
    """The first is the topic's label."""

    @property
    def label(self) -> str:
        return self.subjects[0].label if self.subjects else ""

    @property
    def heading(self) -> Heading | None:
        return self.subjects[0].heading if self.subjects else None


@dataclass(frozen=True)
class Carried(_Labelled):
    """The review of a like topic of an earlier model, waiting to be confirmed."""

    old_id: str = ""
    old_words: tuple[str, ...] = ()


@dataclass(frozen=True)
class Review(_Labelled):
    """The state of one topic's review."""

    note: str = ""
    struck: tuple[str, ...] = ()
    threshold: float | None = None
    """If set, this topic tags the records in which it has this weight, and no others."""
    carried: Carried | None = None

    def kept_words(self, topic: Topic) -> tuple[str, ...]:
        """The topic's top words without those struck out."""
        return tuple(word for word in topic.words[:TOP_WORDS] if word not in self.struck)

    def replacing(self, key: str, new: Subject | None) -> "Review":
        """With one subject swapped or dropped. An approved topic that has none left is reopened."""
        swapped = (new if subject.key == key else subject for subject in self.subjects)
        subjects = tuple({subject.key: subject for subject in swapped if subject}.values())
        is_bare = not subjects and self.decision == "approved"
        return replace(self, subjects=subjects, decision="unreviewed" if is_bare else self.decision)

    @classmethod
    def from_json(cls, data: Mapping[str, Any] | None) -> "Review":
        def parsed(stored: Mapping[str, Any]) -> dict[str, Any]:
            return from_stored(stored) | {"subjects": tuple(map(subject_from, stored["subjects"]))}

        if data is None:
            return cls()
        fields = parsed(data)
        carried = fields.pop("carried")
        return cls(**fields, carried=carried and Carried(**parsed(carried)))


@dataclass(frozen=True)
class Standing:
    """A decision on a subject itself, apart from any topic."""

    subject: Subject
    decision: Literal["accepted", "by hand", "carried", "rejected"]
    """An accepted subject finds its own records. One 'by hand' has only those that it was given,
    as has one that was carried over from an earlier project until a topic takes it."""
    examples: tuple[tuple[int, float], ...] = ()
    """The keys and confidences of the records that it had when it was renamed, which go on
    showing what it means whatever it is called."""

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Standing":
        fields = from_stored(data)
        return cls(subject_from(fields.pop("subject")), **fields)


@dataclass(frozen=True)
class Settings:
    """The librarian's choices for the whole project."""

    threshold: float = 0.20
    """Where tags go by weight, a record is tagged when a topic has this weight in it."""
    cap: int = 5
    """The most tags that a record gets."""
    strictness: Strictness = "normal"
    never_suggest: tuple[str, ...] = ()
    sureness: str = DEFAULT_LEVEL
    """A key of `CUTOFFS`: how sure a tag must be to go out."""
    tag_by: Literal["confidence", "weight"] = "confidence"
    """A project from version 1 goes by weight, and so keeps its tags, until this is changed."""


def topic_key(topic_id: str, review: Review) -> str:
    """What the verdicts on a topic's records are kept under."""
    return review.subjects[0].key if review.subjects else stand_in_key(topic_id)


def stand_in_key(topic_id: str = "") -> str:
    """For a topic with no label yet. It is no subject's key, since none starts with a capital."""
    return f"Topic {topic_id}"


def as_subject(named: str | Heading | Subject) -> Subject:
    """The subject with a tidy label, which is empty for no subject."""
    if isinstance(named, str):
        return Subject(clean_label(named))
    subject = Subject.of(named) if isinstance(named, Heading) else named
    return Subject(clean_label(subject.label), subject.heading)


def required_subject(named: str | Heading | Subject) -> Subject:
    """`as_subject`, where there must be one."""
    subject = as_subject(named)
    if not subject.key:
        raise CuratorError("A subject needs a label.")
    return subject


def clean_label(text: str) -> str:
    """The label with its spacing tidied. Refuses what no catalogue could hold."""
    label = " ".join(text.split())
    if label and not label_key(label):
        raise CuratorError(f"A subject needs a label, and “{label}” is none.")
    if len(label) > MAX_LABEL_LENGTH:
        raise CuratorError(f"A label can have at most {MAX_LABEL_LENGTH:,} characters.")
    for character in label:
        if unicodedata.category(character) in ("Cc", "Cs") or character in "\ufffe\uffff":
            raise CuratorError(
                f"The label {label!r} holds the control character U+{ord(character):04X}, "
                "which catalogues reject."
            )
    return label


def check_threshold(threshold: float) -> float:
    if not MIN_WEIGHT <= threshold <= 1:
        raise CuratorError(
            f"A threshold is a weight from {MIN_WEIGHT} to 1, such as 0.2; {threshold:g} is not."
        )
    return threshold


def subject_from(stored: Mapping[str, Any]) -> Subject:
    return Subject(**from_stored(stored))


def from_stored(data: Mapping[str, Any]) -> dict[str, Any]:
    """A dataclass's fields after a trip through JSON, with tuples and a `Heading` made again."""

    def frozen(value: Any) -> Any:
        return tuple(map(frozen, value)) if isinstance(value, list) else value

    fields = {name: frozen(value) for name, value in data.items()}
    if fields.get("heading"):
        fields["heading"] = Heading(**from_stored(fields["heading"]))
    return fields
