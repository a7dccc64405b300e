"""What an export does to each record: the tags that it adds, corrects and takes back."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from curator.project.exported import Exported, forget, load_exported, with_ours_known
from curator.project.presence import field_of, has_already, is_copy, is_reworded, is_same
from curator.project.project import Project
from curator.project.review import Review, Standing
from curator.project.tags import Tag, Tagging
from curator.records.record import ExistingSubject, Record
from curator.subjects import Subject, label_key


@dataclass(frozen=True, slots=True)
class Edit:
    """A record, and how its subjects are to differ. A correction is a removal and an addition."""

    number: int
    record: Record
    """Its subjects have `is_ours` set where that is certain."""
    added: tuple[Tag, ...] = ()
    present: tuple[Tag, ...] = ()
    """Its tags that it has already."""
    removed: tuple[ExistingSubject, ...] = ()
    """Our earlier tags on the record that are withdrawn or outdated."""
    recalled: tuple[Subject, ...] = ()
    """Withdrawn tags that went out after the project's copy of the record was made. Only the
    catalogue has them, so loading the record again removes them."""
    doubtful: tuple[str, ...] = ()
    """Withdrawn tags that came back edited or without their 883. They may be a cataloguer's now,
    so they stay."""

    @property
    def alters(self) -> bool:
        return bool(self.added or self.removed or self.recalled)

    @property
    def lost_labels(self) -> list[str]:
        return [old.text for old in self.removed] + [old.label for old in self.recalled]


class Corrections:
    """A `Tagging` beside what has been exported. Make it right after `assign_tags`."""

    def __init__(self, project: Project, tagging: Tagging) -> None:
        self._project, self._catalogue, self._tagging = project, project.catalogue, tagging
        exported = load_exported(project)
        decided = _decided_subjects(project, tagging)
        found = (self._catalogue.numbers_of_keys(each.keys) for each in exported)
        held = [(each, on[on >= 0]) for each, on in zip(exported, found, strict=True)]
        self._unwanted = [(each, self._unwanted_on(each, on, decided)) for each, on in held]
        self._withdrawn = _ByRecord(self._unwanted)
        self._plain = _ByRecord([(each, on) for each, on in held if each.is_plain])

    def affected_numbers(self) -> NDArray[np.int32]:
        """The records that have a tag or lose one, ascending."""
        return np.union1d(self._tagging.tagged_numbers(), self._withdrawn.records)

    def losing_numbers(self) -> NDArray[np.int32]:
        """The records that lose a tag, ascending."""
        return np.unique(self._withdrawn.records)

    def edits(self, numbers: Iterable[int], *, codes_headings: bool) -> Iterator[Edit]:
        """`codes_headings` says that a heading and a label of the same words are written apart."""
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
            if withdrawn and not codes_headings:
                labels = {tag.subject.label for tag in tags}
                withdrawn = tuple(subject for subject in withdrawn if subject.label not in labels)
            yield _edit(number, known, tags, withdrawn)

    def forget_removed(self, seen: NDArray[np.bool_]) -> None:
        """Forget the withdrawn tags that these records, fresh from the catalogue, lack."""
        for each, numbers in self._unwanted:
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
        if approved is None or _is_respelt(subject, approved.subject):
            return numbers
        return np.setdiff1d(numbers, tagging.of_subject(subject.key).records)


class _ByRecord:
    """Exported subjects, each given with the numbers of some records, to look up by record."""

    def __init__(self, tags: Sequence[tuple[Exported, NDArray[np.int32]]]) -> None:
        self._subjects = [each.subject for each, _ in tags]
        records = np.concatenate([np.empty(0, np.int32), *(numbers for _, numbers in tags)])
        indexes = np.arange(len(tags)).repeat([len(numbers) for _, numbers in tags] or 0)
        order = np.argsort(records, kind="stable")
        self.records, self._indexes = records[order], indexes[order]

    def on_each(self, numbers: NDArray[np.int32]) -> Iterator[tuple[Subject, ...]]:
        starts, ends = (self.records.searchsorted(numbers + n).tolist() for n in (0, 1))
        for start, end in zip(starts, ends, strict=True):
            indexes = self._indexes[start:end].tolist() if end > start else ()
            yield tuple(dict.fromkeys(self._subjects[index] for index in indexes))


def _edit(
    number: int, record: Record, tags: tuple[Tag, ...], withdrawn: tuple[Subject, ...]
) -> Edit:
    """`withdrawn` are our earlier tags that are no longer wanted, or not in that spelling."""
    existing = record.subjects
    if not existing:
        return Edit(number, record, tags, recalled=withdrawn)
    removed = tuple(old for old in existing if old.is_ours and _must_go(old, tags, withdrawn))
    kept = [old for old in existing if old not in removed] if removed else existing
    added = tuple(tag for tag in tags if not has_already(kept, tag.subject))
    present = tuple(tag for tag in tags if tag not in added) if len(added) < len(tags) else ()
    recalled, doubtful = [], []
    for subject in withdrawn:
        copies = [old for old in existing if is_copy(subject, old)]
        is_wanted = any(is_copy(tag.subject, old) for tag in tags for old in copies)
        if not copies:
            recalled.append(subject)
        elif not is_wanted and set(removed).isdisjoint(copies):
            doubtful.append(copies[0].text)
    return Edit(number, record, added, present, removed, tuple(recalled), tuple(doubtful))


def _must_go(ours: ExistingSubject, tags: Sequence[Tag], withdrawn: Sequence[Subject]) -> bool:
    """Whether it is a withdrawn tag that no cataloguer has reworded, and is no present tag."""
    # A typed label and the heading that took its place may have the same words.
    is_controlled = bool(ours.uri or ours.vocabulary)
    return any(
        is_copy(old, ours) and not is_reworded(ours, old, heed_case=False) for old in withdrawn
    ) and not any(
        is_same(tag.subject, ours)
        and not is_reworded(ours, tag.subject, heed_case=True)
        and is_controlled == bool(tag.subject.heading)
        for tag in tags
    )


def _is_respelt(then: Subject, now: Subject) -> bool:
    """Whether the subject is written otherwise now. MARC may have added a full stop to it."""
    is_other_kind = bool(then.heading) != bool(now.heading) or field_of(then) != field_of(now)
    return is_other_kind or then.label.rstrip(".") != now.label.rstrip(".")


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
