"""Records with their tags, and with the tags that earlier exports must take back."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from curator.project.exported import Exported, forget, is_copy, load_exported, with_ours_known
from curator.project.project import Project
from curator.project.review import Review, Standing
from curator.project.tags import Tag, Tagging
from curator.records.record import Record
from curator.subjects import Subject, label_key


@dataclass(frozen=True, slots=True)
class TaggedRecord:
    number: int
    record: Record
    """Its subjects have `is_ours` set where it is certain. No other may be removed."""
    tags: tuple[Tag, ...] = ()
    """All its tags, the surest first, those that it has already among them."""
    withdrawn: tuple[Subject, ...] = ()
    """Our earlier tags that are no longer wanted, or not in that spelling. The record lacks one
    if it was read before the tag reached the catalogue."""

    def unmarked(self) -> list[str]:
        """The withdrawn tags that came back without their 883, and so may be a cataloguer's."""
        labels = []
        for subject in self.withdrawn:
            copies = [old for old in self.record.subjects if is_copy(subject, old)]
            is_wanted = any(is_copy(tag.subject, old) for tag in self.tags for old in copies)
            if copies and not is_wanted and not any(old.is_ours for old in copies):
                labels.append(copies[0].text)
        return labels


class Corrections:
    """A `Tagging` beside what has been exported. Make it right after `assign_tags`."""

    def __init__(self, project: Project, tagging: Tagging) -> None:
        self._project, self._catalogue, self._tagging = project, project.catalogue, tagging
        self._exported = load_exported(project)
        decided = _decided_subjects(project, tagging)
        numbers = [self._catalogue.numbers_of_keys(each.keys) for each in self._exported]
        self._unwanted = [
            self._unwanted_on(each, held[held >= 0], decided)
            for each, held in zip(self._exported, numbers, strict=True)
        ]
        self._withdrawn = _ByRecord(self._exported, self._unwanted)
        plain = [
            held if each.is_plain else held[:0]
            for each, held in zip(self._exported, numbers, strict=True)
        ]
        self._plain = _ByRecord(self._exported, plain)

    def affected_numbers(self) -> NDArray[np.int32]:
        """The records that have a tag or lose one, ascending."""
        return np.union1d(self._tagging.tagged_numbers(), self._withdrawn.records)

    def losing_numbers(self) -> NDArray[np.int32]:
        """The records that lose a tag, ascending."""
        return np.unique(self._withdrawn.records)

    def stream(self, numbers: Iterable[int]) -> Iterator[TaggedRecord]:
        wanted = np.fromiter(numbers, np.int32)
        for number, record, tags, withdrawn, plain in zip(
            wanted.tolist(),
            self._catalogue.stream(wanted),
            self._tagging.on_each(wanted),
            self._withdrawn.on_each(wanted),
            self._plain.on_each(wanted),
            strict=True,
        ):
            known = with_ours_known(record, plain) if plain and record.subjects else record
            yield TaggedRecord(number, known, tags, withdrawn)

    def forget_removed(self, seen: NDArray[np.bool_]) -> None:
        """Forget the withdrawn tags that these records, fresh from the catalogue, lack."""
        for each, numbers in zip(self._exported, self._unwanted, strict=True):
            numbers = numbers[seen[numbers]]
            gone = [
                number
                for number, record in zip(numbers, self._catalogue.stream(numbers), strict=True)
                if not any(is_copy(each.subject, subject) for subject in record.subjects)
            ]
            if gone:
                forget(self._project, each, self._catalogue.edition.keys[gone])

    def _unwanted_on(
        self, exported: Exported, numbers: NDArray[np.int32], decided: set[str]
    ) -> NDArray[np.int32]:
        subject, tagging = exported.subject, self._tagging
        if exported.is_inherited and decided.isdisjoint((subject.key, label_key(subject.label))):
            said = (v for v in tagging.verdicts if v.subject_key == subject.key)
            return np.intersect1d(
                numbers, np.array([v.record for v in said if not v.is_right], np.int32)
            )
        approved = tagging.approved.get(subject.key)
        if approved is None or _is_respelt(exported, approved.subject):
            return numbers
        return np.setdiff1d(numbers, tagging.of_subject(subject.key).records)


class _ByRecord:
    """Some of the exported tags, looked up by record."""

    def __init__(self, exported: list[Exported], numbers: list[NDArray[np.int32]]) -> None:
        self._subjects = [each.subject for each in exported]
        records = np.concatenate([np.empty(0, np.int32), *numbers])
        order = np.argsort(records, kind="stable")
        self.records = records[order]
        self._indexes = np.repeat(np.arange(len(numbers)), [len(each) for each in numbers] or 0)[
            order
        ]

    def on_each(self, numbers: NDArray[np.int32]) -> Iterator[tuple[Subject, ...]]:
        starts, ends = (self.records.searchsorted(numbers + n).tolist() for n in (0, 1))
        for start, end in zip(starts, ends, strict=True):
            indexes = self._indexes[start:end].tolist() if end > start else ()
            yield tuple(dict.fromkeys(self._subjects[index] for index in indexes))


def _is_respelt(exported: Exported, now: Subject) -> bool:
    """Whether the subject is written otherwise now. MARC may have added a full stop to it."""
    then = exported.subject
    return then.label.rstrip(".") != now.label.rstrip(".") or bool(then.heading) != bool(
        now.heading
    )


def _decided_subjects(project: Project, tagging: Tagging) -> set[str]:
    """The keys of the subjects that this project tags with, once did, or has rejected.

    A heading also speaks for the typed label of the same text.
    """
    subjects = [each.subject for each in tagging.approved.values() if each.finds_records]
    for review in map(Review.from_json, project.history.past_values("reviews")):
        subjects += review.subjects if review.decision == "approved" else ()
    for standing in map(Standing.from_json, project.history.past_values("standings")):
        subjects += [standing.subject] if standing.decision in ("accepted", "rejected") else ()
    return {subject.key for subject in subjects} | {label_key(each.label) for each in subjects}
