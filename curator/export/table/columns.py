"""Which cells of the user's spreadsheet change, and to what."""

import json
import re
from collections.abc import Sequence
from typing import NamedTuple

from curator.export.interface import Export
from curator.export.removals import Removals, with_values
from curator.io.tables import Table, name_key
from curator.project.corrections import Edit
from curator.project.editions import load_edition
from curator.project.presence import text_key
from curator.project.project import Project
from curator.records.column_names import SUBJECTS, is_named_as
from curator.records.layout import NO_VALUE, SUBJECT_SEPARATOR, VALUE_SEPARATOR
from curator.records.record import RecordSource
from curator.strings import spreadsheet_safe
from curator.subjects import Subject

_USUAL_SEPARATOR, _COMMA = "; ", ", "
_KEYWORD_SEPARATOR = re.compile(f",|{SUBJECT_SEPARATOR.pattern}")
_NEW_NAMES = ("subjects", "more subjects", "further subjects")
_WORD = re.compile(r"[^\W\d_]+|\d+|\*")
# Words that keep a subjects column for one vocabulary, one kind of thing, or one numbered value.
_SPECIAL = re.compile(
    r"lcsh|lcnaf|naf|mesh|fast|aat|tgm|tgn|ddc|lcc|classification|code|ids?|uris?|urls?|authority"
    r"|names?|person(al|s)?|people|corporate|geo\w*|places?|spatial|temporal|periods?|genre|\d+|\*"
)


class RowChange(NamedTuple):
    number: int
    cells: dict[int, str]
    """The new text of some of its cells, by column."""
    edit: Edit | None = None
    """None for the header."""


class Columns:
    """The spreadsheet's columns, then any that must be added to hold the tags or later fields."""

    def __init__(self, export: Export, sheet: RecordSource, width: int = 0) -> None:
        """`width` reaches the last cell that any row fills, which may be past the header."""
        details = sheet.details
        self.header_row: int = details.get("header_row", 0)
        self.is_text = not details.get("sheet")
        self._header: list[str] = details["header"]
        self.names: list[str] = [*details["columns"]]
        self.names += [""] * (width - len(self.names))
        self.width = len(self.names)
        self.subjects = [self.names.index(name) for name in details["subject_columns"]]
        # Columns that we added and the user renamed. They take any tag, whatever their names.
        self._ours = {n for n in details.get("later_columns", ()) if not is_named_as(n, SUBJECTS)}
        self._separators: dict[str, str] = details.get("subject_separators", {})
        self._usual = next((m for m in self._separators.values() if m != _COMMA), _USUAL_SEPARATOR)
        if sheet.kind == "dspace":
            self._separators, self._usual = {}, VALUE_SEPARATOR
        self.of_record: dict[int, int] = {}
        """The column for each of a record's cells, since the project's order may be another."""
        self.unstated: set[int] = set()
        """The cells that a partial update lacked, in which an empty value means nothing."""
        self._place_cells(export)
        self.of_subject = {subject: self._column_for(subject) for subject in export.subjects}

    def separator(self, column: int) -> str:
        return self._separators.get(self.names[column], self._usual)

    def splitter(self, column: int) -> re.Pattern[str]:
        return _KEYWORD_SEPARATOR if self.separator(column) == _COMMA else SUBJECT_SEPARATOR

    def header_edits(self, cells: Sequence[str]) -> dict[int, str]:
        # R writes no name over the column of row names.
        shift = int([cell.strip() for cell in cells] == self._header[1:] and not self._header[0])
        added = range(self.width, len(self.names))
        return {column - shift: spreadsheet_safe(self.names[column]) for column in added}

    def has_slipped(self, cells: Sequence[str], table: Table) -> bool:
        """Whether a stray separator has pushed the row's cells out of their columns."""
        has_own = any(column < self.width for column in self.of_subject.values())
        return has_own and not table.sheet and any(map(str.strip, cells[len(self._header) :]))

    def _place_cells(self, export: Export) -> None:
        """Find or add each of the project's columns, but none that the user has deleted."""
        is_kept = export.project.catalogue.edition.spreadsheet is not None
        in_sheet, *in_updates = _stated(export.project)
        for at, name in enumerate(export.source.details["columns"]):
            if any(at not in stated for stated in in_updates):
                self.unstated.add(at)
            if not is_kept or at in in_sheet.union(*in_updates):
                self.of_record[at] = column = self._place(name)
                if column >= self.width and name in export.source.details["subject_columns"]:
                    self.subjects.append(column)

    def _place(self, name: str) -> int:
        keys = [name_key(other) or other for other in self.names]
        if name not in self.names and (name_key(name) or name) not in keys:
            self.names.append(name)
        return self.names.index(name) if name in self.names else keys.index(name_key(name))

    def _column_for(self, subject: Subject) -> int:
        # Among keywords that commas part, 'Art, American' would be two.
        is_whole = not _KEYWORD_SEPARATOR.search(subject.label)
        usable = (c for c in self.subjects if is_whole or self.separator(c) != _COMMA)
        words = {column: _WORD.findall(self.names[column].lower()) for column in usable}
        source = subject.heading.vocabulary if subject.heading else ""
        special = {column: set(filter(_SPECIAL.fullmatch, w)) for column, w in words.items()}
        fitting = [c for c in words if source in words[c] and special[c] <= {source}]
        fitting += [c for c in words if not special[c] or self.names[c] in self._ours]
        if not fitting:
            taken = set(map(name_key, self.names))
            free = (name for name in _NEW_NAMES if name_key(name) not in taken)
            self.names.append(next(free, _NEW_NAMES[-1]))
            self.subjects.append(len(self.names) - 1)
        return fitting[0] if fitting else self.subjects[-1]


def _stated(project: Project) -> list[set[int]]:
    """The project's columns that the kept spreadsheet has, then those of each later update."""
    edition = project.catalogue.edition
    stored = project.file.column("SELECT number FROM editions")
    stated: list[set[int]] = []
    for number in range(edition.spreadsheet or edition.number, edition.number + 1):
        # Adding doc-topics drops the editions in between, and with them what they stated.
        source = load_edition(project.file, number).source if number in stored else None
        details = source.details if source else {"columns": ()}
        stated.append({*range(len(details["columns"]))} - {*details.get("absent_columns", ())})
    return stated


class RowEditor:
    """Changes one record's rows: give it the main one first, then any that continue it."""

    def __init__(self, export: Export, columns: Columns, edit: Edit, *, is_updated: bool) -> None:
        """`is_updated` says that the record's cells are newer than the spreadsheet's."""
        self._columns, self._edit = columns, edit
        self._added, self._is_updated = edit.added, is_updated
        self.removals = Removals(export, edit)

    def edited(self, row: Sequence[str]) -> dict[int, str]:
        """The cells that are to differ."""
        columns = self._columns
        old = dict(enumerate(row))
        new: dict[int, str] = {}
        if self._is_updated:
            cells = dict(enumerate(json.loads(self._edit.record.original)))
            new = {
                column: cells.get(at, "")
                for at, column in columns.of_record.items()
                if cells.get(at) or at not in columns.unstated
            }
        for column in reversed(columns.subjects):
            given = new.get(column, old.get(column, ""))
            added = (tag.subject for tag in self._added)
            labels = [subject.label for subject in added if columns.of_subject[subject] == column]
            if labels and given.strip() in NO_VALUE:
                given = ""
            cell = self.removals.from_cell(columns.names[column], given, columns.splitter(column))
            if self._is_updated and column not in new:
                # The update lacked this column, so the record does not show what the cell holds.
                split = columns.splitter(column).split
                held = set(map(text_key, split(cell)))
                labels = [
                    each for each in labels if not held.issuperset(map(text_key, split(each)))
                ]
            cell = with_values(cell, labels, columns.separator(column))
            # Only the start of a CSV cell can make a formula of it.
            is_new_start = columns.is_text and not (given.strip() and cell.startswith(given[:1]))
            new[column] = spreadsheet_safe(cell) if is_new_start and cell != given else cell
        self._added, self._is_updated = (), False
        return {column: cell for column, cell in new.items() if cell != old.get(column, "")}
