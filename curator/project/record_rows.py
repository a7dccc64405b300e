"""Records as rows of the `records` table, and the digests by which they are known again."""

import json
from collections import Counter
from collections.abc import Container, Iterable
from dataclasses import fields
from functools import lru_cache
from hashlib import blake2b
from itertools import islice
from operator import attrgetter
from typing import Any, NamedTuple

from curator.project.checksums import store
from curator.project.file import ProjectFile
from curator.project.schema import SEARCH_COLUMNS, SEARCH_TABLE
from curator.records.harvest import without_header
from curator.records.record import ExistingSubject, Record, RecordSource

NO_TEXT = 0
"""The digest of a record that has no title, or says nothing of its subject."""

_BATCH = 500
# The fields that have no column, and are stored in `value` where they differ from this.
_DEFAULTS = {"has_id": True, "language": ""}
_subject_values = attrgetter(*(field.name for field in fields(ExistingSubject)))
_SEARCHED = ", ".join(("rowid", *SEARCH_COLUMNS))
_INDEX = f"INSERT INTO {SEARCH_TABLE} ({_SEARCHED}) VALUES (?, ?, ?, ?, ?)"
_UNINDEX = (
    f"INSERT INTO {SEARCH_TABLE} ({SEARCH_TABLE}, {_SEARCHED}) VALUES ('delete', ?, ?, ?, ?, ?)"
)


def append_records(file: ProjectFile, records: Iterable[Record]) -> None:
    """Store the records in the next rows, and make them searchable."""
    numbered = enumerate(records, file.next_number("records", "row"))
    while batch := list(islice(numbered, _BATCH)):
        store(file.db, "records", (_values(row, record) for row, record in batch))
        file.db.executemany(_INDEX, (_searchable(row, record) for row, record in batch))


def remove_rows(file: ProjectFile, rows: Iterable[int]) -> None:
    for row in rows:
        values = file.row("SELECT * FROM records WHERE row = ?", row)
        file.db.execute(_UNINDEX, _searchable(row, record_of(values)))
        file.db.execute("DELETE FROM records WHERE row = ?", (row,))


def record_of(values: tuple[Any, ...]) -> Record:
    _, id, title, text, subjects, original, others = values
    rest = json.loads(others) if others else {}
    return Record(id, title, text, subjects_of(subjects), original, **rest)


@lru_cache(maxsize=4096)
def subjects_of(stored: str) -> tuple[ExistingSubject, ...]:
    def hashable(value: Any) -> Any:
        return tuple(map(tuple, value)) if isinstance(value, list) else value

    return tuple(ExistingSubject(*map(hashable, each)) for each in json.loads(stored or "[]"))


class Digests(NamedTuple):
    """Hashes by which records are compared without being read."""

    title: int
    text: int
    """Of the title and the text."""
    whole: int
    """Of all that the record's file holds of it."""


def digests_of(record: Record, source: RecordSource) -> Digests:
    title = record.title.casefold().rstrip(" ./")
    said = f"{record.title}\0{record.text}".encode()
    # A title that is only a document's name says nothing of its subject.
    has_text = record.text or (record.title and source.kind != "names")
    return Digests(
        _digest(title.encode()) if title else NO_TEXT,
        _digest(said) if has_text else NO_TEXT,
        _digest(without_header(record.original) or said),
    )


class KeyMaker:
    """Gives each record of one file its key, which it keeps from one export to the next.

    The key comes from the id, or from the title and text where the id is only a position.
    Records that would share a key are told apart by their text, and then by their order.
    """

    def __init__(self, known: Container[int] = ()) -> None:
        self._known = known
        self._given: set[int] = set()
        self._repeats: Counter[int] = Counter()

    def key(self, record: Record, *, unknown: bool = False) -> int:
        """With `unknown`, a key that none of the known records has."""
        content = f"{record.title}\0{record.text}"
        name = f"id\0{record.id}" if record.has_id else f"text\0{content}"
        key = _digest(name.encode())
        if self._known or key in self._given:
            by_text = _digest(f"{name}\0{content}".encode())
            if record.has_id and by_text in self._known and by_text not in self._given:
                key = by_text
            while key in self._given or (unknown and key in self._known):
                key = by_text ^ self._repeats[by_text]
                self._repeats[by_text] += 1
        self._given.add(key)
        return key


def key_of_id(id: str) -> int:
    """The key of the first record with this id."""
    return _digest(f"id\0{id}".encode())


def _digest(data: bytes) -> int:
    return int.from_bytes(blake2b(data, digest_size=8).digest(), "little", signed=True)


def _searchable(row: int, record: Record) -> tuple[Any, ...]:
    return row, record.id, record.title, record.text, " ".join(s.text for s in record.subjects)


def _values(row: int, record: Record) -> tuple[Any, ...]:
    subjects = [_subject_values(subject) for subject in record.subjects]
    others = {k: value for k, usual in _DEFAULTS.items() if (value := getattr(record, k)) != usual}
    return (
        row,
        record.id,
        record.title,
        record.text,
        json.dumps(subjects, ensure_ascii=False) if subjects else "",
        record.original,
        json.dumps(others) if others else "",
    )
