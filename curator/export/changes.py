"""What an export does to each record: the tags that it adds, and those of ours that it removes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from curator.project.corrections import TaggedRecord
from curator.project.presence import has_already, is_outdated, is_same, text_key
from curator.project.tags import Tag
from curator.records.record import ExistingSubject, Record
from curator.subjects import Subject


@dataclass(frozen=True, slots=True)
class Change:
    """A record, and how it is to differ."""

    number: int
    record: Record
    added: tuple[Tag, ...] = ()
    present: tuple[Tag, ...] = ()
    """Its current tags that it has already."""
    removed: tuple[ExistingSubject, ...] = ()
    """Our earlier tags on the record that are withdrawn, or are added again corrected."""
    recalled: tuple[Subject, ...] = ()
    """Withdrawn tags that went out after the project's copy of the record was made. Only the
    catalogue has them, so loading the record again removes them."""

    @property
    def alters(self) -> bool:
        return bool(self.added or self.removed or self.recalled)

    @property
    def lost_labels(self) -> list[str]:
        return [old.text for old in self.removed] + [old.label for old in self.recalled]

    def without_text(self) -> "Change":
        """The same change, small enough to keep for every record."""
        return replace(self, record=Record(self.record.id, self.record.title))


def change_of(tagged: TaggedRecord, *, codes_headings: bool) -> Change:
    """`codes_headings` says that a heading is written otherwise than a label of the same words."""
    number, record, tags, withdrawn = tagged.number, tagged.record, tagged.tags, tagged.withdrawn
    if withdrawn and not codes_headings:
        labels = {tag.subject.label for tag in tags}
        withdrawn = tuple(subject for subject in withdrawn if subject.label not in labels)
    if not record.subjects:
        return Change(number, record, tags, recalled=withdrawn)
    removed = tuple(old for old in record.subjects if old.is_ours and _goes(old, tags, withdrawn))
    kept = [old for old in record.subjects if old not in removed] if removed else record.subjects
    added: list[Tag] = []
    present: list[Tag] = []
    for tag in tags:
        (present if has_already(kept, tag.subject) else added).append(tag)
    recalled = (s for s in withdrawn if not any(_is_copy(old, s) for old in record.subjects))
    return Change(number, record, tuple(added), tuple(present), removed, tuple(recalled))


def _goes(ours: ExistingSubject, tags: Sequence[Tag], withdrawn: Sequence[Subject]) -> bool:
    current = [tag.subject for tag in tags if is_same(tag.subject, ours)]
    if not any(_is_copy(ours, subject) for subject in withdrawn):
        return bool(current) and all(is_outdated(ours, subject) for subject in current)
    # A typed label and the heading that took its place may have the same words.
    is_controlled = bool(ours.uri or ours.vocabulary)
    return not any(
        is_controlled == bool(subject.heading) and not is_outdated(ours, subject)
        for subject in current
    )


def _is_copy(existing: ExistingSubject, subject: Subject) -> bool:
    return is_same(subject, existing) or (
        existing.is_ours and text_key(existing.text) == text_key(subject.label)
    )
