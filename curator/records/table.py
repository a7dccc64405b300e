"""Records from CSV, TSV, XLSX and XLS, among them DSpace's and Omeka's exports."""

import re
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from itertools import islice
from typing import Any

from curator.errors import FileError
from curator.io.files import NotText
from curator.io.tables import Row, Table, find_column, name_key, open_table
from curator.records.column_names import is_familiar
from curator.records.columns import filled_cells, numbers_the_rows
from curator.records.header import find_header
from curator.records.layout import SAMPLE, VALUE_SEPARATOR, Layout, choose_layout
from curator.records.reading import Found, Request
from curator.records.record import RecordKind
from curator.records.table_rows import TableRows
from curator.strings import listed

MAX_COLUMNS = 16_384

_DSPACE_FIELD = re.compile(r"(dc|dcterms)\.\w+", re.IGNORECASE)
_OMEKA_FIELD = re.compile(r"o:id$|dcterms:\w|dublin core ?:", re.IGNORECASE)


def read_table(request: Request) -> Found:
    """Any text file can be read as a table, so this reader is asked last."""
    return survey_table(request)[0]


def survey_table(request: Request) -> tuple[Found, TableRows]:
    """How the table is to be read, judged by its first rows."""
    table, header, early = _open(request)
    titles = [cell.strip() for cell in header.cells] if header else []
    body = [row for row in early if not header or row.number > header.number]
    if not body:
        raise NotText(request.path, "it holds no records." if header else "the file is empty.")
    if all(len(row.cells) == 1 for row in early):
        _check_separated(request, early[0].cells[0])
    if _has_row_names(titles, [row.cells for row in body]):
        titles.insert(0, "")
    names = _names(titles, len(titles) or max(len(row.cells) for row in body))
    width, titles = len(names), titles or names
    kind, label = _kind(titles, table.format)
    places = None
    sample = [row.cells for row in body]
    if "header" in request.earlier:
        places, titles, names = _in_earlier_order(request, titles, names)
        sample = [list(map(row.cell, places)) for row in body]
    layout = choose_layout(request, names, sample)
    if kind == "dspace":
        layout = replace(layout, between=VALUE_SEPARATOR)
    if layout.id is not None:
        is_row_number = numbers_the_rows(titles[layout.id], filled_cells(sample, layout.id))
        if request.earlier.get("id_column") == names[layout.id]:
            is_row_number = request.earlier.get("id_is_row_number", is_row_number)
        layout = replace(layout, id_is_row_number=is_row_number)
    details: dict[str, Any] = {
        "header": titles,
        "has_header": bool(header),
        "header_row": header.number if header else 0,
        "separator": table.separator,
        "subject_separators": layout.separators(sample),
        "encoding": table.encoding,
        "sheet": table.sheet,
        "sheets": list(table.sheets),
        **layout.details(sample),
    }
    if places is not None:
        details["absent_columns"] = [column for column, place in enumerate(places) if place is None]
        _check_present(request, layout, details["absent_columns"])
        places = None if places == list(range(width)) else places
    rows = TableRows(table, header, width, layout, places, is_dspace=kind == "dspace")
    return Found(kind, label, lambda: rows.items(request.progress), details), rows


def _in_earlier_order(
    request: Request, titles: Sequence[str], names: Sequence[str]
) -> tuple[list[int | None], list[str], list[str]]:
    """The earlier export's columns and then any new ones: their places here, titles and names."""
    earlier = request.earlier
    free = dict(enumerate(titles))
    places: list[int | None] = [None] * len(earlier["header"])
    # Names match exactly if they can, since 'dc.title' and 'dc.title[]' are two columns.
    for spelling in (str, name_key):
        waiting: dict[str, list[int]] = {}
        for place, title in free.items():
            waiting.setdefault(spelling(title), []).append(place)
        for column, title in enumerate(earlier["header"]):
            if places[column] is None and (same := waiting.get(spelling(title))):
                places[column] = place = same.pop(0)
                del free[place]
    header = [*earlier["header"], *free.values()]
    wanted = [*earlier["columns"], *(names[place] for place in free)]
    return [*places, *free], header, _names(wanted, len(wanted))


def _check_separated(request: Request, cell: str) -> None:
    """Refuse a table that has each row in one cell, as a spreadsheet leaves a CSV it misread."""
    names = re.split(r"[,;\t|^~]", cell[:2000])
    if sum(map(is_familiar, names)) >= 2 and max(len(name.split()) for name in names) < 6:
        raise FileError(
            request.path,
            f"its columns are not separated: “{cell[:60]}” is one cell. Export the records "
            "again, with commas, semicolons or tabs between the columns.",
        )


def _check_present(request: Request, layout: Layout, absent: Sequence[int]) -> None:
    read = {layout.id, *layout.titles, *layout.texts, *layout.subjects} - {*layout.later}
    if missing := [layout.names[column] for column in absent if column in read]:
        raise FileError(
            request.path,
            f"it lacks {listed(missing)}, which the project reads. Export the records with the "
            "same columns as before, or name the columns to read.",
        )


def _open(request: Request) -> tuple[Table, Row | None, list[Row]]:
    """The table, its header if it has one, and its first rows."""
    table = open_table(request.path, encoding=request.encoding, sheet=request.columns.sheet)
    is_chosen = bool(request.columns.sheet)
    if not is_chosen and request.earlier.get("sheet") in table.sheets:
        table, is_chosen = replace(table, sheet=request.earlier["sheet"]), True
    early = _early_rows(table)
    if len(table.sheets) > 1 and not is_chosen:
        sheets = {name: _early_rows(replace(table, sheet=name)) for name in table.sheets[:20]}
        # A cover sheet or a summary often comes before the records.
        name = max(sheets, key=lambda name: _likeness_to_records(sheets[name]))
        table, early = replace(table, sheet=name), sheets[name]
        others = listed([sheet for sheet in table.sheets if sheet != name])
        # `curator index` takes a quick look, and has no such option.
        way = "" if request.quick else " --records-sheet chooses another."
        request.progress.warn(
            f"{request.path.name}: read the sheet “{name}”, and not {others}.{way}"
        )
    header = _header(early, request)
    if table.separator in (",", ";") and _is_lines(header, early):
        # The commas belong to the prose, so each line is read as one cell.
        table = replace(table, separator="\t")
        early = _early_rows(table)
        header = _header(early, request)
    return table, header, early


def _early_rows(table: Table) -> list[Row]:
    early = []
    with closing(table.rows(strip=False, on_damage=lambda _: None)) as rows:
        for row in islice(rows, SAMPLE):
            if len(row.cells) > MAX_COLUMNS:
                cause = f"it has more than the limit of {MAX_COLUMNS:,} columns."
                raise FileError(table.path, cause)
            early.append(row)
    return early


def _is_lines(header: Row | None, rows: Sequence[Row]) -> bool:
    """Whether these are lines of prose that commas have split, perhaps under a one-word header."""
    widths = {len(row.cells) for row in rows}
    if max(widths, default=1) == 1:
        return False
    if header:
        return len(header.cells) == 1
    return len(widths) > 1 or any(len(row.cells[0].split()) > 3 for row in rows)


def _has_row_names(header: Sequence[str], rows: Sequence[Sequence[str]]) -> bool:
    """R writes each row's name first, and no name for that column."""
    is_shifted = all(len(row) == len(header) + 1 and row[0].isdigit() for row in rows)
    is_named = find_column(header[:1], "id") is not None
    return len(header) > 1 and is_shifted and not is_named and any(row[-1].strip() for row in rows)


def _likeness_to_records(rows: Sequence[Row]) -> tuple[int, int]:
    """By the familiar names near the top of a sheet, and then by its length."""
    known = max((sum(map(is_familiar, row.cells)) for row in rows[:10]), default=0)
    return min(known, 2), len(rows)


def _header(rows: Sequence[Row], request: Request) -> Row | None:
    chosen = request.columns
    named = [chosen.id or "", chosen.title or "", *(chosen.text or ()), *(chosen.subjects or ())]
    return find_header(rows, [*named, *request.earlier.get("header", ())])


def _names(titles: Sequence[str], width: int) -> list[str]:
    """A distinct name for each column."""
    names: dict[str, None] = {}
    for number in range(1, width + 1):
        name = (titles[number - 1] if titles else "") or f"Column {number}"
        while name in names:
            name = f"{name} ({number})"
        names[name] = None
    return list(names)


def _kind(header: Sequence[str], file_format: str) -> tuple[RecordKind, str]:
    if find_column(header, "id") is not None and any(map(_DSPACE_FIELD.match, header)):
        return "dspace", f"DSpace export ({file_format})"
    if any(map(_OMEKA_FIELD.match, header)):
        return "omeka", f"Omeka export ({file_format})"
    return "table", f"{file_format} table"
