"""What every reader of records is given, what it gives back, and how that becomes records."""

import io
import re
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from curator.errors import FileError, explained
from curator.io.files import NotText, decoded, encoding_of, first_bytes, open_bytes
from curator.io.tables import read_lines
from curator.progress import Progress
from curator.records.record import Columns, Record, RecordKind
from curator.strings import counted

_FAULTS_SHOWN = 20
# A spreadsheet rounds a long id to 9.911E+17, which no true id looks like.
_ROUNDED_ID = re.compile(r"\d([.,]\d+)?[Ee]\+\d\d")
# It may also zero all but 15 digits, and pandas writes 11 as 11.0. But a few true ids look so.
_DOUBTFUL_ID = re.compile(rf"{_ROUNDED_ID.pattern}|\d{{15}}00+|\d+\.0")


@dataclass(frozen=True)
class Request:
    """A file or folder to read, and the user's choices about it."""

    path: Path
    progress: Progress = field(default_factory=Progress)
    columns: Columns = field(default_factory=Columns)
    encoding: str | None = None
    """The encoding that the user named, if any."""
    quick: bool = False
    """Judge by the first records only, as a first look at a file may."""
    in_folder: bool = False
    """The file is one of several that are read together."""
    earlier: Mapping[str, Any] = field(default_factory=dict)
    """The details of an earlier export, whose columns this one must be read with."""
    exported_labels: frozenset[str] = frozenset()
    """The tags that the project has exported. A new column that holds them is one of subjects."""

    @cached_property
    def start(self) -> str:
        """The start of the file's text, by which its format is recognised. Empty if it has none."""
        try:
            with explained(self.path):
                data = io.BytesIO(first_bytes(self.path))
                return decoded(data, self.path, self.encoding).read().lstrip()
        except NotText:
            return ""

    @cached_property
    def text_encoding(self) -> str:
        return self.encoding or encoding_of(self.path)

    def lines(self) -> Generator[str, None, None]:
        return read_lines(self.path, self.text_encoding, self.progress, warn=True)

    def text(self, limit: int) -> str:
        """The whole file, unless it has more than `limit` bytes."""
        with open_bytes(self.path, self.progress, limit=limit) as stream:
            return decoded(stream, self.path, self.text_encoding, self.progress).read()


class Fault(NamedTuple):
    """Something to tell the user, which a reader yields between its records."""

    cause: str
    lost: bool = False
    """Whether it stands for a record that could not be read."""


class PassedOver(NamedTuple):
    """A row or record that is rightly not read, which the summary counts."""

    reason: str
    """The end of the sentence '3 rows…', such as 'above the header'."""


class Decoded(NamedTuple):
    """The encoding of a MARC record, or of one of a folder's files."""

    encoding: str


Item = Record | Fault | PassedOver | Decoded


class Found(NamedTuple):
    """What a reader found in a file. All but `items` is as in `RecordSource`."""

    kind: RecordKind
    format: str
    items: Callable[[], Iterable[Item]]
    """Reads the file from its start."""
    details: Mapping[str, Any] = {}
    archive: object = None
    """The ZIP that the file came from, which deletes the file once nothing refers to it."""


@dataclass
class PassCounts:
    """What one pass over a file came across."""

    records: int = 0
    without_id: int = 0
    passed_over: Counter[str] = field(default_factory=Counter)
    encodings: set[str] = field(default_factory=set)


class RecordStream:
    """A file's records, streamed afresh by each pass. Each fault becomes a warning, once.

    A record without an id gets its position. That is written '#7', so that it cannot pass for
    another record's id, or plain '7' in a table that has no column of ids.
    """

    def __init__(self, request: Request, found: Found) -> None:
        self.tally = PassCounts()
        """That of the last whole pass, if there has been one."""
        self._request, self._found = request, found
        self._warnings: set[str] = set()

    def __iter__(self) -> Iterator[Record]:
        id_column = self._found.details.get("id_column", "")
        mark = "" if id_column is None else "#"
        tally, position, faults, first_fault = PassCounts(), 0, 0, ""
        doubtful_ids = []
        for item in self._found.items():
            if isinstance(item, Record):
                position += 1
                if not item.id:
                    item = replace(item, id=f"{mark}{position}", has_id=False)
                elif id_column and _DOUBTFUL_ID.fullmatch(item.id):
                    doubtful_ids.append(item.id)
                tally.records += 1
                tally.without_id += not item.has_id
                yield item
            elif isinstance(item, PassedOver):
                tally.passed_over[item.reason] += 1
            elif isinstance(item, Decoded):
                tally.encodings.add(item.encoding)
            else:
                cause = item.cause
                if item.lost:
                    position += 1
                    tally.passed_over["that could not be read"] += 1
                    cause = f"record {position:,} is damaged and was left out: {cause}"
                faults, first_fault = faults + 1, first_fault or cause
                if faults <= _FAULTS_SHOWN:
                    self._warn(cause)
        if faults > _FAULTS_SHOWN:
            self._warn(f"{counted(faults - _FAULTS_SHOWN, 'more fault')} like these.")
        if not tally.records:
            cause = f"no record could be read; {first_fault}" if faults else "it holds no records."
            raise FileError(self._request.path, cause)
        self._warn_of_spoilt_ids(doubtful_ids, tally.records - tally.without_id)
        self.tally = tally

    def _warn_of_spoilt_ids(self, doubtful: list[str], all_ids: int) -> None:
        are_most = 2 * len(doubtful) > all_ids
        if spoilt := doubtful if are_most else list(filter(_ROUNDED_ID.fullmatch, doubtful)):
            self._warn(
                f"saving ids as numbers has spoilt {len(spoilt):,}, such as “{spoilt[0]}”, so your "
                "catalogue will not know them. Export the records again, with that column as text."
            )

    def _warn(self, cause: str) -> None:
        if cause not in self._warnings:
            self._warnings.add(cause)
            self._request.progress.warn(f"{self._request.path.name}: {cause}")
