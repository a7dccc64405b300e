"""What a format is, and the export that it is given to write."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from curator import __version__
from curator.export.absent_columns import last_stated
from curator.export.options import ExportOptions
from curator.export.summary import Counts
from curator.progress import Progress
from curator.project.corrections import Corrections, Edit
from curator.project.project import Project
from curator.project.tags import Tagging
from curator.records.privacy import is_private
from curator.records.record import Record, RecordSource
from curator.subjects import Subject

PRODUCT = f"Topic Curator {__version__}"

_PRIVATE = "Left out, since the record is marked private, suppressed or withdrawn"
_SHARED_ID = "Left out, since the same id names another record too"

Write = Callable[["Export", IO[bytes]], None]


@dataclass(frozen=True)
class Folder:
    """How a format writes a whole folder. It is given an empty one."""

    write: Callable[["Export", Path], None]


@dataclass(frozen=True)
class Format:
    name: str
    """As the command line spells it."""
    title: str
    destination: str
    """Where such a file goes. Formats with the same destination are offered together."""
    about: str
    suffixes: tuple[str, ...]
    """The endings that its files may have, the usual one first. A folder has none."""
    write: Write | Folder
    steps: tuple[str, ...]
    """How to load or use the file."""
    first_steps: Callable[["Export"], Iterable[str]] = lambda _: ()
    """Steps that depend on the records, and come before the others."""
    companions: Mapping[str, Write] = field(default_factory=dict)
    """Further files, by what follows the target's stem in their names."""
    options: tuple[str, ...] = ()
    """The fields of `ExportOptions` that it heeds."""
    needs_records: bool = True
    every_record: bool = False
    """Whether it is given the records without tags too, unless the option 'changed_only' is set."""
    per_record: bool = True
    """Whether the file is made of records, so that one of them can stand as a preview."""
    rewrites: bool = False
    """Whether it writes a record's old subjects too, so that a preview can compare the two."""
    by_id: bool = True
    """Whether a tag finds its record by the id, so that no id may name two records."""
    is_loaded: bool = False
    """Whether the file goes into the catalogue. The project remembers the tags of such a file, and
    the next one removes those that were withdrawn."""
    is_public: bool = False
    """Whether anyone may read it. Private records are then left out."""
    codes_headings: bool = False
    """Whether a heading is written otherwise than a typed label of the same words."""
    counts_by_writing: bool = False
    """Whether counting runs `write` too, to tell beforehand which records are left out."""
    obstacle: Callable[[Project, RecordSource], str | None] = lambda *_: None
    """Why the project's records cannot be written, if they cannot."""
    objection: Callable[[Subject], str | None] = lambda _: None
    """Why this subject cannot be written, if it cannot."""
    notes: Callable[["Export"], Iterable[str]] = lambda _: ()
    """What the user should know beforehand. It must not read the edits."""
    show: Callable[["Export"], str] | None = None
    """The edits as people read them, where the file itself is not such text."""


@dataclass
class Export:
    """One export while it is counted, previewed or written. It keeps account of what happens."""

    format: Format
    project: Project
    source: RecordSource
    tagging: Tagging
    corrections: Corrections
    subjects: Mapping[Subject, tuple[str, ...]]
    """The approved subjects in alphabetical order, each with the ids of its topics."""
    options: ExportOptions
    progress: Progress
    activity: str
    every_record: bool = False
    suffix: str = ""
    """The ending of the target's name, in lower case."""
    given: Iterator[Edit] | None = None
    """The edits, once they are being read. A preview gives its own."""

    def __post_init__(self) -> None:
        self.today = date.today()
        self.counts = Counts(records=len(self.project.catalogue))
        """Of the edits that have been read so far."""
        self.messages: list[str] = []
        """What the user is told of the file as a whole."""
        self.remarks: dict[str, list[str]] = defaultdict(list)
        """What they are told of some records, and the ids of those."""
        self.by_hand: list[tuple[str, str, str]] = []
        """The id, the title and the label of each tag that they must remove themselves."""
        self._added: dict[Subject, list[int]] = defaultdict(list)
        self._withheld: set[int] = set()

    @cached_property
    def first_record(self) -> Record:
        return self.project.catalogue.get([0])[0]

    @cached_property
    def last_stated(self) -> dict[str, list[str]]:
        return last_stated(self.project, self.source)

    def edits(self, numbers: NDArray[Any] | None = None) -> Iterator[Edit]:
        """The records to write, which are read once. The first call may choose and order them."""
        if self.given is None:
            self.given = self._read(self._usual_numbers() if numbers is None else numbers)
        return self.given

    def withhold(self, edit: Edit, why: str) -> None:
        """Take an edit that cannot be made out of the counts, and tell the user."""
        self.remarks[why].append(edit.record.id)
        if edit.number not in self._withheld:
            self._withheld.add(edit.number)
            self._count(edit, -1)
            self.leave_to_hand(edit.record, edit.lost_labels)

    def leave_to_hand(self, record: Record, labels: Iterable[str]) -> None:
        """List tags that the file does not remove, for the user to remove."""
        self.by_hand += [(record.id, record.title, label) for label in labels]

    def written(self) -> dict[Subject, Sequence[int]]:
        """The numbers of the records on which a file for the catalogue has put each subject."""
        return {s: [n for n in on if n not in self._withheld] for s, on in self._added.items()}

    def _usual_numbers(self) -> NDArray[Any]:
        if self.every_record:
            return np.arange(self.counts.records)
        return self.corrections.affected_numbers()

    def _read(self, numbers: NDArray[Any]) -> Iterator[Edit]:
        format, wholes = self.format, self.project.catalogue.edition.wholes
        is_coded = self.source.kind in ("marc", "unimarc", "mods")
        codes_headings = format.codes_headings if format.is_loaded else is_coded
        versions = self._versions() if format.by_id or format.is_public else {}
        seen: set[tuple[str, int]] = set()
        for done, edit in enumerate(self.corrections.edits(numbers, codes_headings=codes_headings)):
            self.progress.update(self.activity, done, len(numbers))
            id = edit.record.id
            is_ambiguous = format.by_id and len(versions.get(id, ())) > 1
            if id in versions and not is_ambiguous and (format.is_public or not self.every_record):
                if (version := (id, int(wholes[edit.number]))) in seen:
                    continue  # The same record again.
                seen.add(version)
            if not format.is_loaded and (edit.removed or edit.recalled):
                edit = replace(edit, removed=(), recalled=())
            self._count(edit, +1)
            if is_ambiguous:
                self.withhold(edit, _SHARED_ID)
            elif format.is_public and self._is_private(edit.record):
                self.withhold(edit, _PRIVATE)
            else:
                if format.is_loaded:
                    self.leave_to_hand(edit.record, edit.doubtful)
                    for tag in edit.added:
                        self._added[tag.subject].append(edit.number)
                if edit.alters or self.every_record or not format.rewrites:
                    yield edit

    def _is_private(self, record: Record) -> bool:
        row = self.last_stated.get(record.id)
        return is_private(record, self.source) or bool(
            row and is_private(Record(record.id, original=json.dumps(row).encode()), self.source)
        )

    def _versions(self) -> dict[str, set[int]]:
        """For each id that several records have, the digests of those records."""
        catalogue = self.project.catalogue
        versions: dict[str, set[int]] = {id: set() for id in catalogue.shared_ids()}
        for number, id in enumerate(catalogue.ids() if versions else ()):
            if id in versions:
                versions[id].add(int(catalogue.edition.wholes[number]))
        return versions

    def _count(self, edit: Edit, times: int) -> None:
        counts = self.counts
        counts.changed += times * bool(edit.added)
        counts.tags += times * len(edit.added)
        counts.present += times * len(edit.present)
        counts.covered += times * bool(edit.added or edit.present)
        counts.removed += times * (len(edit.removed) + len(edit.recalled))
        counts.altered += times * edit.alters
        counts.published += times * self.format.is_public
