"""Finding the records' rows in the spreadsheet that the project keeps, and writing it back."""

import json
from array import array
from collections.abc import Iterator
from contextlib import closing
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

import numpy as np

from curator.errors import CuratorError
from curator.export.interface import Export, Format
from curator.export.table import csv_file
from curator.export.table.columns import Columns, RowChange, RowEditor
from curator.io.rows import write_csv
from curator.io.tables import Table, open_table
from curator.project.corrections import Edit
from curator.project.project import Project
from curator.project.record_rows import KeyMaker, digests_of
from curator.records.record import TABLE_KINDS, Collection, RecordSource
from curator.records.update import read_again

_WORKBOOK_SUFFIXES = (".xlsx", ".xlsm")
_TEXT_SUFFIXES = (".csv", ".tsv", ".tab", ".txt")


class _Sheet:
    """Where the project's records stand in the spreadsheet that it keeps."""

    def __init__(self, export: Export, kept: Collection) -> None:
        catalogue = export.project.catalogue
        keys, digests, self._rows, self._starts = array("q"), array("q"), array("i"), array("i")
        maker, width = KeyMaker(), 0
        for record in kept.records:
            keys.append(maker.key(record))
            digests.append(digests_of(record, kept.source).whole)
            self._starts.append(len(self._rows))
            self._rows.extend(record.rows)
            cells = json.loads(record.original)
            width = max(width, len(cells)) if any(cells[width:]) else width
        self._starts.append(len(self._rows))
        known = {key: number for number, key in enumerate(catalogue.keys_as_read(kept.source))}
        numbers = np.array([known.get(key, -1) for key in keys], np.int32)
        self._held = np.flatnonzero(numbers >= 0)
        self._is_updated = catalogue.edition.wholes[numbers] != np.array(digests)
        numbers = numbers[self._held]
        later = np.setdiff1d(np.arange(len(catalogue)), numbers)
        self._export, self._edits = export, export.edits(np.concatenate([numbers, later]))
        self.columns = Columns(export, kept.source, width)

    def changes(self, table: Table) -> Iterator[RowChange]:
        """In the order of the rows. Records that came with a later update get new rows."""
        export, columns, last = self._export, self.columns, 0
        with closing(table.rows(strip=False, on_damage=lambda _: None)) as rows:
            for row in rows if columns.header_row else ():
                if (last := row.number) == columns.header_row:
                    yield RowChange(last, columns.header_edits(row.cells))
                    break
            for index, edit in zip(self._held.tolist(), self._edits, strict=False):
                editor = RowEditor(export, columns, edit, is_updated=self._is_updated[index])
                for last in self._rows[self._starts[index] : self._starts[index + 1]]:
                    row = next(row for row in rows if row.number == last)
                    if columns.has_slipped(row.cells, table) and edit.alters:
                        why = "Unchanged, since the row has more cells than there are columns"
                        export.withhold(edit, why)
                        break
                    if cells := editor.edited(row.cells):
                        yield RowChange(last, cells, edit)
                else:
                    editor.removals.finish()
            last = max((row.number for row in rows), default=last)
        for number, edit in enumerate(self._edits, last + 1):
            yield RowChange(number, _new_row(export, columns, edit), edit)


def _write(export: Export, stream: IO[bytes]) -> None:
    _check_suffix(export)
    source = export.project.catalogue.spreadsheet_source()
    if source is None:
        _write_afresh(export, stream)
        return
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        path = Path(folder, "records")
        with path.open("wb") as file:
            file.writelines(export.project.catalogue.spreadsheet())
        kept = read_again(source, path, export.progress)
        details = kept.source.details
        table = open_table(
            path,
            encoding=details["encoding"] or None,
            separator=details["separator"] or None,
            sheet=details["sheet"] or None,
        )
        sheet = _Sheet(export, kept)
        if table.sheet:
            from curator.export.table import workbook  # Its libraries are slow to load.

            workbook.write(table, list(sheet.changes(table)), stream, export)
        else:
            csv_file.write(table, sheet.changes(table), sheet.columns, stream, export)


def _write_afresh(export: Export, stream: IO[bytes]) -> None:
    """From the records alone, for a project that keeps no spreadsheet."""
    columns = Columns(export, export.source)
    rows = (_whole_row(export, columns, edit) for edit in export.edits())
    stream.write("\N{BYTE ORDER MARK}".encode())
    write_csv(chain([columns.names], rows), stream)


def _new_row(export: Export, columns: Columns, edit: Edit) -> dict[int, str]:
    editor = RowEditor(export, columns, edit, is_updated=True)
    cells = editor.edited([])
    editor.removals.finish()
    return cells


def _whole_row(export: Export, columns: Columns, edit: Edit) -> list[str]:
    cells = _new_row(export, columns, edit)
    return [cells.get(column, "") for column in range(len(columns.names))]


def ending_of(project: Project) -> str:
    """The ending for the file that is given back: a workbook's, or a CSV file's."""
    kept = project.catalogue.spreadsheet_source()
    return ".xlsx" if kept and kept.details["sheet"] else ".csv"


def _check_suffix(export: Export) -> None:
    is_workbook = (ending := ending_of(export.project)) == ".xlsx"
    if export.suffix in (".xls", *(_TEXT_SUFFIXES if is_workbook else _WORKBOOK_SUFFIXES)):
        kind = "a workbook" if is_workbook else "a CSV file"
        raise CuratorError(f"Your spreadsheet comes back as {kind}, so end its name in {ending}.")


def _show(export: Export) -> str:
    """The row, with each subject on a line of its own."""
    columns = Columns(export, export.source)
    lines = []
    for edit in export.edits():
        for column, cell in enumerate(_whole_row(export, columns, edit)):
            values = columns.splitter(column).split(cell) if column in columns.subjects else [cell]
            name = columns.names[column]
            lines += [f"{name}: {' '.join(value.split())}" for value in values if value.strip()]
    return "\n".join(lines)


def _obstacle(_: Project, source: RecordSource) -> str | None:
    if source.kind not in TABLE_KINDS or "header" not in source.details:
        return "The project’s records did not come from a spreadsheet."
    return None


def _notes(export: Export) -> Iterator[str]:
    kept = export.project.catalogue.spreadsheet_source()
    if kept is None:
        yield (
            "The project has your rows but not your file, so they come back as plain CSV. To keep "
            "its layout too, update the project from the whole file."
        )
    elif kept.details["sheet"] and "XLSX" not in kept.format:
        yield (
            "Your XLS workbook comes back as XLSX, with its values but not its formulas, colours "
            "or charts. To keep those, save it as XLSX and update the project from that."
        )
    if export.source.kind != "table":
        name = "DSpace" if export.source.kind == "dspace" else "Omeka"
        yield f"Do not load this file into {name}, which would rewrite every field. Use its format."


FORMAT = Format(
    name="table",
    title="Your own spreadsheet",
    destination="A spreadsheet",
    about="The file that your records came from, as it was, with the tags among its subjects.",
    suffixes=(".csv", ".tsv", ".txt", ".xlsx", ".xlsm"),
    write=_write,
    show=_show,
    steps=("Use the file as you did your own, which is unchanged.",),
    every_record=True,
    rewrites=True,
    by_id=False,
    is_loaded=True,
    obstacle=_obstacle,
    notes=_notes,
)
