"""Changing some cells of a CSV file, and no other character of it."""

import codecs
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from typing import IO

from curator.export.interface import Export
from curator.export.table.columns import Columns, RowChange
from curator.io.files import first_bytes
from curator.io.tables import Table

_LINE_END = re.compile(r"(?:\r\n?|\n)?\Z")
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}


def write(
    table: Table, changes: Iterator[RowChange], columns: Columns, stream: IO[bytes], export: Export
) -> None:
    """In the file's own encoding. If that lacks a letter, all of it is written as UTF-8."""
    start = first_bytes(table.path, 4)
    mark = next((mark for mark in _MARKS if start.startswith(mark)), b"")
    encoding = _MARKS.get(mark) or table.encoding.removesuffix("-sig")
    if not _can_spell(encoding, export):
        mark, encoding = codecs.BOM_UTF8, "utf-8"
        export.messages.append(
            f"The file is now UTF-8, since {table.encoding} lacks some of the new letters."
        )
    stream.write(mark)
    stream.writelines(codecs.iterencode(_rows(table, changes, columns), encoding))


def _rows(table: Table, changes: Iterator[RowChange], columns: Columns) -> Iterator[str]:
    change, line_end, ended = next(changes, None), "", True
    width = len(columns.names) if len(columns.names) > columns.width else 0
    with closing(table.raw_rows()) as rows:
        for number, cells, raw in rows:
            body = _LINE_END.sub("", raw, 1)
            end = raw[len(body) :]
            line_end, ended = line_end or end, bool(end)
            if change and change.number == number:
                is_header = number == columns.header_row
                body = _edited(
                    body, cells, change.cells, table.separator, 0 if is_header else width
                )
                change = next(changes, None)
            elif width and number > columns.header_row and len(cells) >= max(columns.width, 1):
                body += table.separator * (width - len(cells))
            yield body + end
    line_end = line_end or "\r\n"
    while change:
        body = _edited("", [], change.cells, table.separator, len(columns.names))
        yield body + line_end if ended else line_end + body
        change = next(changes, None)


def _edited(
    body: str, cells: Sequence[str], new: Mapping[int, str], separator: str, width: int
) -> str:
    typed = _as_typed(body, cells, separator) or [_quoted(cell, separator) for cell in cells]
    quotes_all = len(typed) > 1 and all(cell.lstrip(" ").startswith('"') for cell in typed)
    typed += [""] * (max(width, max(new, default=-1) + 1) - len(typed))
    for column, text in new.items():
        is_quoted = quotes_all or typed[column].lstrip(" ").startswith('"')
        typed[column] = _quoted(text, separator, always=is_quoted)
    return separator.join(typed)


def _as_typed(body: str, cells: Sequence[str], separator: str) -> list[str] | None:
    """Each cell with its own quotation marks and spacing, or None if the row is malformed."""
    typed, pieces = [], iter(body.split(separator))
    for cell in cells:
        typed.append(separator.join(next(pieces, "") for _ in range(cell.count(separator) + 1)))
    is_sound = all(
        raw.lstrip(" ") in (cell.lstrip(" "), _quoted(cell, separator, always=True))
        for raw, cell in zip(typed, cells, strict=True)
    )
    return typed if is_sound and next(pieces, None) is None else None


def _quoted(text: str, separator: str, *, always: bool = False) -> str:
    # Many readers of TSV know no quoting. Elsewhere a spreadsheet may split at a comma or a
    # semicolon whichever the file uses, and take what follows for a formula.
    marks = "\t\r\n" if separator == "\t" else f'{separator},;"\t\r\n'
    if always or text.startswith(('"', " ")) or any(mark in text for mark in marks):
        return '"' + text.replace('"', '""') + '"'
    return text


def _can_spell(encoding: str, export: Export) -> bool:
    if codecs.lookup(encoding).name.startswith("utf"):
        return True
    try:
        for subject in export.subjects:
            subject.label.encode(encoding)
        edition = export.project.catalogue.edition
        # A later update may have come in another encoding.
        for record in export.project.catalogue if edition.spreadsheet != edition.number else ():
            record.original.decode().encode(encoding)
    except UnicodeError:
        return False
    return True
