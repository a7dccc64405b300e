"""An edition: the project's records at one time, as a list of stored rows.

An update adds rows and an edition, and changes none. So undoing it only goes back to the
edition before, and a reader that holds an edition sees the same records to the end.
"""

import json
import zlib
from array import array
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields
from enum import IntEnum
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from curator.errors import explained
from curator.progress import Progress
from curator.project.checksums import store
from curator.project.file import ProjectFile
from curator.project.record_rows import KeyMaker, append_records, digests_of
from curator.records.archive import Archive
from curator.records.record import Collection, Record, RecordSource

NUMBER = np.dtype("<i4")
DIGEST = np.dtype("<i8")

_ARRAYS: dict[str, np.dtype[Any]] = {
    "rows": NUMBER,
    "keys": DIGEST,
    "titles": DIGEST,
    "texts": DIGEST,
    "wholes": DIGEST,
    "news": np.dtype("u1"),
}
_PART_BYTES = 1 << 22


class News(IntEnum):
    """What the update that made an edition did to a record."""

    NONE = 0
    NEW = 1
    CHANGED = 2
    """Its title or text differs, so it was tagged afresh."""
    REFRESHED = 3
    """Something else in it changed, so it kept its tags."""


@dataclass(frozen=True, eq=False)
class Edition:
    """The arrays have an entry for each record, in order."""

    number: int
    source: RecordSource | None
    spreadsheet: int | None
    """The edition under which the user's last complete spreadsheet is kept, if one is."""
    rows: NDArray[np.int32]
    keys: NDArray[np.int64]
    titles: NDArray[np.int64]
    """This and the next two are the records' `Digests`."""
    texts: NDArray[np.int64]
    wholes: NDArray[np.int64]
    news: NDArray[np.uint8]


def first_edition(file: ProjectFile, collection: Collection) -> Edition:
    """Store these records, and return the edition that holds them alone. It is not saved yet."""
    numbers, maker = array("q"), KeyMaker()

    def noted(record: Record) -> Record:
        numbers.extend((maker.key(record), *digests_of(record, collection.source)))
        return record

    first = file.next_number("records", "row")
    append_records(file, map(noted, collection.records))
    keys, titles, texts, wholes = np.array(numbers, DIGEST).reshape(-1, 4).T
    rows, news = np.arange(first, first + len(keys), dtype=NUMBER), np.zeros(len(keys), np.uint8)
    number = file.next_number("editions", "number", 1)
    return Edition(number, collection.source, None, rows, keys, titles, texts, wholes, news)


def save_edition(file: ProjectFile, edition: Edition) -> None:
    assert edition.source is not None
    source = {field.name: getattr(edition.source, field.name) for field in fields(RecordSource)}
    source["path"] = edition.source.path and str(edition.source.path.resolve())
    source["details"] = dict(edition.source.details)
    value = json.dumps({"source": source, "spreadsheet": edition.spreadsheet})
    arrays = (getattr(edition, name).astype(kind).tobytes() for name, kind in _ARRAYS.items())
    store(file.db, "editions", [(edition.number, value, *arrays)])


def load_edition(file: ProjectFile, number: int | None) -> Edition:
    query = "SELECT * FROM editions WHERE number = ?"
    return edition_of(None if number is None else file.row(query, number))


def edition_of(row: tuple[Any, ...] | None) -> Edition:
    """The edition in a row of `editions`. With no row, it is one that has no records."""
    if row is None:
        return Edition(0, None, None, *(np.empty(0, kind) for kind in _ARRAYS.values()))
    number, stored, *blobs = row
    value = json.loads(stored)
    path = value["source"]["path"]
    source = RecordSource(**value["source"] | {"path": Path(path) if path else None})
    arrays = [np.frombuffer(*pair) for pair in zip(blobs, _ARRAYS.values(), strict=True)]
    return Edition(number, source, value["spreadsheet"], *arrays)


def spreadsheet_parts(source: RecordSource) -> Iterator[bytes]:
    """The bytes of the file that the records came from, if it is a spreadsheet."""
    if source.kind in ("table", "dspace", "omeka") and source.path and source.path.is_file():
        path = source.path
        if member := source.details.get("member"):
            archive = Archive(path, Progress())  # Its files last only as long as it does.
            (path,) = archive.unpack([member])
        with explained(source.path), path.open("rb") as stream:
            yield from iter(partial(stream.read, _PART_BYTES), b"")


def save_spreadsheet(file: ProjectFile, edition: int, parts: Iterable[bytes]) -> int | None:
    """Keep the file, so that it can be given back whole. Returns `edition` if there was one."""
    rows = ((edition, n, zlib.compress(part, 1)) for n, part in enumerate(parts))
    store(file.db, "spreadsheets", rows)
    return edition if file.column("SELECT 1 FROM spreadsheets WHERE edition = ?", edition) else None


def load_spreadsheet(file: ProjectFile, edition: int | None) -> Iterator[bytes]:
    query = "SELECT * FROM spreadsheets WHERE edition = ? AND part = ?"
    for part in file.column("SELECT part FROM spreadsheets WHERE edition = ? ORDER BY 1", edition):
        _, _, packed = file.row(query, edition, part)
        yield zlib.decompress(packed)
