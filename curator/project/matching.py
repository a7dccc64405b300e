"""Finding a project's records again in a newer export, and storing those that differ."""

from array import array
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count

import numpy as np
from numpy.typing import NDArray

from curator.errors import FileError
from curator.progress import Progress
from curator.project.catalogue import Catalogue
from curator.project.editions import Edition, News, load_edition
from curator.project.exported import load_exported
from curator.project.identity import OTHER_COLLECTION, find_strangers
from curator.project.project import Project
from curator.project.record_rows import KeyMaker, append_records, digests_of
from curator.records.record import Collection, Record

_ENTRY_LENGTH = 7
_COLUMN_CHOICES = ("id_column", "title_column", "text_columns", "subject_columns")


@dataclass(frozen=True, eq=False)
class Matched:
    """The arrays have an entry for each record of the new edition."""

    edition: Edition
    old_numbers: NDArray[np.int64]
    """Its number in the edition before, or -1."""
    seen: NDArray[np.bool_]
    """Whether the export holds the record."""
    by_content: bool
    """No record of the export has an id."""
    replaced: list[str]
    """The ids that have passed to other records. Those are new, and the old ones are retired."""
    rewritten: list[str]
    """The ids of changed records that have nothing left of what they were."""


def match_records(
    project: Project, collection: Collection, progress: Progress, *, retire_missing: bool
) -> Matched:
    """Store the new and changed records, and return the edition that would hold them.

    Where a position is the only id, an export with most of the old records is taken for the whole
    catalogue, in which positions have shifted. Any other is taken for records to add.
    """
    old, source = project.catalogue.edition, collection.source
    matcher = _Matcher(project, collection)
    append_records(project.file, filter(None, map(matcher.match, collection.records)))
    if not matcher.entries:
        raise FileError(source.path or project.path, "it holds no records.")
    entries = np.array(matcher.entries, np.int64).reshape(-1, _ENTRY_LENGTH)
    seen = np.ones(len(entries), bool)
    if not (retire_missing or (matcher.by_content and matcher.is_whole)):
        entries, seen = _with_missing(entries, old)
    numbers, rows, keys, titles, texts, wholes, news = entries.T
    arrays = rows.astype(np.int32), keys, titles, texts, wholes, news.astype(np.uint8)
    edition = Edition(
        project.file.next_number("editions", "number", 1), source, old.spreadsheet, *arrays
    )

    now, known = Catalogue(project.file, edition), np.flatnonzero(seen & (numbers >= 0))
    strangers = find_strangers(project.catalogue, now, numbers[known], known, progress)
    if strangers.are_most:
        raise FileError(source.path or project.path, OTHER_COLLECTION)
    replacing = known[strangers.have_moved]
    keys[replacing] = [matcher.keys_as_read[number] for number in numbers[replacing]]
    numbers[replacing], edition.news[replacing] = -1, News.NEW
    # Verdicts are stored by key, so these records need keys of their own.
    taken = _with_anothers_key(project, now, progress)
    keys[taken] ^= wholes[taken]
    rewritten = now.ids(known[strangers.are_unlike])
    return Matched(edition, numbers, seen, matcher.by_content, now.ids(replacing), rewritten)


def _with_missing(
    entries: NDArray[np.int64], old: Edition
) -> tuple[NDArray[np.int64], NDArray[np.bool_]]:
    """The entries with those of the old records that the export lacks, and which it holds."""
    held = len(entries)
    missing = np.setdiff1d(np.arange(len(old.rows)), entries[:, 0])
    if not len(missing):
        return entries, np.ones(held, bool)
    kept = [each[missing] for each in (old.rows, old.keys, old.titles, old.texts, old.wholes)]
    entries = np.r_[entries, np.column_stack([missing, *kept, np.full(len(missing), News.NONE)])]
    # The old records stay in their order, and the new ones follow.
    order = np.argsort(np.where(entries[:, 0] < 0, len(old.rows), entries[:, 0]), kind="stable")
    return entries[order], order < held


def _with_anothers_key(project: Project, now: Catalogue, progress: Progress) -> NDArray[np.bool_]:
    """Marks the new records whose key is another's. A retired record that returns has its own."""
    keys, is_new = now.edition.keys, now.edition.news == News.NEW
    taken: NDArray[np.bool_] = is_new & np.isin(keys, project.catalogue.edition.keys)
    judged = np.array([key for _, key in project.history.read("verdicts")], np.int64)
    with_work = np.concatenate([judged, *(each.keys for each in load_exported(project))])
    doubtful = np.flatnonzero(is_new & ~taken & np.isin(keys, with_work))
    for number in project.file.column("SELECT number FROM editions ORDER BY number DESC"):
        if not len(doubtful):
            break
        earlier = Catalogue(project.file, load_edition(project.file, number))
        olds = earlier.numbers_of_keys(keys[doubtful])
        found, doubtful = doubtful[olds >= 0], doubtful[olds < 0]
        # Once its record has gone, an id may well be given to another.
        strangers = find_strangers(earlier, now, olds[olds >= 0], found, progress)
        taken[found] = strangers.have_moved | strangers.are_unlike
    return taken


class _Matcher:
    """Takes an export's records in turn, and finds each among the project's."""

    def __init__(self, project: Project, collection: Collection) -> None:
        self._collection, catalogue = collection, project.catalogue
        self._old = old = catalogue.edition
        assert old.source is not None
        details = collection.source.details
        self._has_row_numbers = details.get("id_is_row_number")
        # A newer release may read an unchanged record a little differently, which is no change.
        self._is_read_alike = all(
            old.source.details.get(c) == details.get(c) for c in _COLUMN_CHOICES
        )
        self.keys_as_read = catalogue.keys_as_read(collection.source)
        self._numbers = {key: number for number, key in enumerate(self.keys_as_read)}
        self._key_maker = KeyMaker(self._numbers)
        self._old_ids = catalogue.ids()
        self._old_wholes = set(old.wholes.tolist())
        self._new_rows = count(project.file.next_number("records", "row"))
        self.by_content = not any(record.has_id for record in collection.records)
        positions = (int(id) for id in self._old_ids if self.by_content and id.isdecimal())
        self._new_ids = count(max([len(old.rows), *positions]) + 1)
        self.entries = array("q")
        """For each record: its old number or -1, then its value in each of an edition's arrays."""

    @cached_property
    def is_whole(self) -> bool:
        """Whether the export holds most of the old records. It takes a pass over the file."""
        maker = KeyMaker()
        known = sum(maker.key(record) in self._numbers for record in self._collection.records)
        return 2 * known > len(self._numbers)

    def match(self, record: Record) -> Record | None:
        """Add the record's entry. Returns what to store, or None if its old row still serves."""
        old, (title, text, whole) = self._old, digests_of(record, self._collection.source)
        # Two records with one title and no id are not the same unless all else is, or the export
        # is the whole catalogue. Where a row holds its own number, the same title and text must do.
        is_alike = whole in self._old_wholes or (self._has_row_numbers and record.text)
        key = self._key_maker.key(record, unknown=not (record.has_id or is_alike or self.is_whole))
        number = self._numbers.get(key, -1)
        if self.by_content and not self.is_whole:
            id = self._old_ids[number] if number >= 0 else str(next(self._new_ids))
            record = replace(record, id=id)
        if number < 0:
            row = next(self._new_rows)
            self.entries.extend((number, row, key, title, text, whole, News.NEW))
            return record
        old_text = old.texts.item(number)
        if whole == old.wholes.item(number) and (self._is_read_alike or text == old_text):
            news, text = News.NONE, old_text
        else:
            news = News.REFRESHED if text == old_text else News.CHANGED
        has_new_id = record.id != self._old_ids[number] and (record.has_id or self.is_whole)
        needs_row = news != News.NONE or has_new_id
        row = next(self._new_rows) if needs_row else old.rows.item(number)
        self.entries.extend((number, row, old.keys.item(number), title, text, whole, news))
        return record if needs_row else None
