"""DSpace's batch CSV.

Its importer (MetadataImport.java) replaces all the values of each column in the file, and cuts
them at '::'. So the file has only the subject columns that change, with their old values too.
"""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from curator.export.interface import Export, Format
from curator.export.removals import AUTHORITY, Removals, with_values
from curator.io.rows import write_csv
from curator.io.tables import find_column
from curator.project.corrections import Edit
from curator.project.project import Project
from curator.records.layout import VALUE_SEPARATOR
from curator.records.record import Record, RecordSource
from curator.strings import listed
from curator.subjects import Subject

_SUBJECT = re.compile(r"(?:dc|dcterms)\.subject(?:\.(\w+))?(?:\[[^*]*\])?", re.IGNORECASE)
_TITLE_LANGUAGE = re.compile(r"dc\.title(\[[^*]+\])", re.IGNORECASE)
_SEPARATOR = re.compile(re.escape(VALUE_SEPARATOR))
_CUT = "Left out, since DSpace would cut one of its subjects at “::”"

Cells = dict[str, str]
"""A row's subject cells, by the names of their columns."""


class _Columns:
    """The user's subject columns, but none in the language '[*]', which the importer clears."""

    def __init__(self, header: Sequence[str]) -> None:
        self._width = len(header)
        self._id = find_column(header, "id")
        self.places: dict[str, list[int]] = {}
        self._by_qualifier: dict[str, list[str]] = {}
        for place, name in enumerate(header):
            if found := _SUBJECT.fullmatch(name):
                self.places.setdefault(name, []).append(place)
                self._by_qualifier.setdefault((found[1] or "").lower(), []).append(name)
        if "" not in self._by_qualifier:
            languages = (found[1] for name in header if (found := _TITLE_LANGUAGE.fullmatch(name)))
            added = f"dc.subject{next(languages, '')}"
            self.places[added], self._by_qualifier[""] = [], [added]

    def read(self, edit: Edit) -> tuple[str, Cells] | None:
        """The row's id and subjects, or None if its cells have slipped."""
        row: list[str] = json.loads(edit.record.original)
        if any(map(str.strip, row[self._width :])):
            return None
        row += [""] * (self._width - len(row))
        return row[self._id or 0].strip(), {
            name: VALUE_SEPARATOR.join(row[at] for at in places if row[at].strip())
            for name, places in self.places.items()
        }

    def edited(self, old: Cells, edit: Edit, removals: Removals) -> Cells:
        new = {name: removals.from_cell(name, cell, _SEPARATOR) for name, cell in old.items()}
        for tag in edit.added:
            name = self._column_for(tag.subject, old)
            new[name] = with_values(new[name], [tag.subject.label], VALUE_SEPARATOR)
        return new

    def to_load(self, old: Cells, new: Cells, edit: Edit) -> set[str]:
        """The columns that must be in the file for the edit to take effect."""
        recalled = {self._column_for(subject, old) for subject in edit.recalled}
        return {name for name in new if new[name] != old[name]} | recalled

    def _column_for(self, subject: Subject, cells: Cells) -> str:
        qualifier = subject.heading.vocabulary if subject.heading else ""
        fitting = self._by_qualifier.get(qualifier) or self._by_qualifier[""]
        return next((name for name in fitting if cells[name]), fitting[0])


def _rows(export: Export) -> Iterator[list[str]]:
    columns = _Columns(export.source.details["header"])
    rows: list[tuple[Edit, str, Cells, set[str]]] = []
    needed: set[str] = set()
    for edit in export.edits():
        row = columns.read(edit)
        if row is None:
            export.withhold(edit, "Left out, since the row has more cells than there are columns")
        elif row[0] in ("", "+"):
            export.withhold(edit, "Left out, since without an id DSpace would make a new item")
        elif _lost_subjects(export, columns, edit, row[1]):
            export.withhold(edit, "Left out, since the last update lacked a column of its subjects")
        else:
            id, old = row
            new = columns.edited(old, edit, removals := Removals(export, edit))
            loaded = columns.to_load(old, new, edit)
            unsafe = {name for name, cell in new.items() if _would_be_cut(cell)}
            if unsafe & loaded:
                export.withhold(edit, _CUT)
            else:
                removals.finish()
                needed |= loaded
                # The rows wait until the columns are known, so they do without the record's text.
                brief = Record(edit.record.id, edit.record.title)
                rows.append((replace(edit, record=brief), id, new, unsafe))
    names = [name for name in columns.places if name in needed]
    yield ["id", *names]
    for edit, id, new, unsafe in rows:
        if unsafe & needed:
            export.withhold(edit, _CUT)
        else:
            yield [id, *(new[name] for name in names)]


def _lost_subjects(export: Export, columns: _Columns, edit: Edit, cells: Cells) -> bool:
    """Whether DSpace may hold subjects of the item that its row no longer shows."""
    absent = export.source.details.get("absent_columns", ())
    earlier = export.last_stated.get(edit.record.id) if absent else None
    return earlier is not None and any(
        at in absent and earlier[at] and not cells[name]
        for name, places in columns.places.items()
        for at in places
    )


def _would_be_cut(cell: str) -> bool:
    return "::" in cell and any("::" in AUTHORITY.sub("", v) for v in _SEPARATOR.split(cell))


def _show(export: Export) -> str:
    """Each subject on a line of its own."""
    columns = _Columns(export.source.details["header"])
    lines = []
    for edit in export.edits():
        if row := columns.read(edit):
            lines.append(f"id: {row[0]}")
            for name, cell in columns.edited(row[1], edit, Removals(export, edit)).items():
                lines += [f"{name}: {value}" for value in _SEPARATOR.split(cell) if value]
    return "\n".join(lines)


def _obstacle(_: Project, source: RecordSource) -> str | None:
    if source.kind == "dspace":
        return None
    return (
        "DSpace’s batch import replaces an item’s subjects, so the file must start from DSpace’s "
        "own metadata export. Export the collection’s metadata as CSV in DSpace, and add that "
        "file to the project as its records."
    )


def _objection(subject: Subject) -> str | None:
    if VALUE_SEPARATOR in f"|{subject.label}|":
        return "DSpace splits values at “||”, so a label cannot hold that, or start or end in “|”."
    if "::" in subject.label:
        return "DSpace takes what follows “::” for an authority key."
    return None


def _notes(export: Export) -> Iterator[str]:
    details = export.source.details
    columns, absent = _Columns(details["header"]), set(details.get("absent_columns", ()))
    if lacking := [name for name, places in columns.places.items() if absent.issuperset(places)]:
        yield (
            f"Your DSpace export lacks {listed(lacking)}, where the tags may go. If you "
            "removed such a column, loading this file would replace the items’ subjects: give the "
            "project a full export instead."
        )


FORMAT = Format(
    name="dspace",
    title="DSpace",
    destination="A repository or digital collection",
    about="The id and the subjects, old and new, of each item that changes.",
    suffixes=(".csv",),
    write=lambda export, stream: write_csv(_rows(export), stream),
    show=_show,
    steps=(
        "Do not save the file from a spreadsheet, which may alter its accents.",
        "Log in to DSpace as an administrator, choose Import, then Metadata, and upload the file. "
        "DSpace advises no more than 1,000 rows at a time.",
        "Validate first. The report should only add subjects, and remove those that you withdrew: "
        "anything else means that the item was edited after your export.",
        "Upload the file again without “Validate Only” to apply the changes.",
    ),
    rewrites=True,
    is_loaded=True,
    counts_by_writing=True,
    obstacle=_obstacle,
    objection=_objection,
    notes=_notes,
)
