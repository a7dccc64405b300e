"""What every reader of records is given, and what all of them do alike."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from curator.errors import FileError
from curator.progress import Progress
from curator.records.record import Columns, ReadCounts, Record
from curator.strings import counted

_WARNINGS_SHOWN = 20


@dataclass(frozen=True)
class Request:
    """A file or folder to read, and the user's choices about it."""

    path: Path
    progress: Progress = field(default_factory=Progress)
    columns: Columns = field(default_factory=Columns)
    encoding: str | None = None
    quick: bool = False
    """Judge by the first records only, as a first look at a file may."""
    in_folder: bool = False
    """The file is one of several that are read together."""
    earlier: Mapping[str, Any] = field(default_factory=dict)
    """The details of an earlier export, whose columns this one must be read with."""
    exported_labels: frozenset[str] = frozenset()
    """The tags that the project has sent out, by which a column of them is known."""


@dataclass(frozen=True)
class Fault:
    """Something to tell the user, which a reader yields between its records."""

    cause: str
    lost: bool = False
    """Whether it stands for a record that could not be read."""


@dataclass(frozen=True)
class PassedOver:
    """A row or record that is rightly not read, which the summary counts."""

    reason: str
    """What completes '3 rows…', such as 'above the header'."""


@dataclass(frozen=True)
class Decoded:
    """The encoding of a MARC record, or of one of a folder's files."""

    encoding: str


Item = Record | Fault | PassedOver | Decoded


class Records:
    """A file's records, streamed afresh by each pass.

    Faults become warnings, once. A record without an id gets its position, written '#7' so that
    it cannot pass for another record's id. If `has_ids` is false, it is plain '7'.
    """

    def __init__(
        self,
        request: Request,
        items: Callable[[], Iterable[Item]],
        *,
        has_ids: bool = True,
    ) -> None:
        self.items = items
        self.counts = ReadCounts()
        self._mark = "#" if has_ids else ""
        self._request = request
        self._warned = 0

    def __iter__(self) -> Iterator[Record]:
        position = faults = loaded = 0
        first_fault, counts = "", ReadCounts()
        for item in self.items():
            if isinstance(item, Record):
                position += 1
                loaded += 1
                if not item.id:
                    item = replace(item, id=f"{self._mark}{position}", has_id=False)
                counts.without_id += not item.has_id
                yield item
                continue
            if isinstance(item, PassedOver):
                counts.passed_over[item.reason] += 1
                continue
            if isinstance(item, Decoded):
                counts.encodings.add(item.encoding)
                continue
            position += item.lost
            faults += 1
            cause = item.cause
            if item.lost:
                counts.passed_over["that could not be read"] += 1
                cause = f"record {position:,} is damaged and was left out: {cause}"
            first_fault = first_fault or cause
            if faults <= _WARNINGS_SHOWN:
                self._warn(faults, cause)
        if faults > _WARNINGS_SHOWN:
            self._warn(faults, f"{counted(faults - _WARNINGS_SHOWN, 'more fault')} like these.")
        if not loaded:
            cause = f"no record could be read; {first_fault}" if faults else "it holds no records."
            raise FileError(self._request.path, cause)
        self.counts = replace(counts, records=loaded)

    def keep_with(self, archive: object, path: Path) -> None:
        """Keep the archive's unpacked file for as long as these records, and speak of `path`."""
        self._archive = archive
        self._request = replace(self._request, path=path)

    def _warn(self, number: int, cause: str) -> None:
        if number > self._warned:
            self._warned = number
            self._request.progress.warn(f"{self._request.path.name}: {cause}")
