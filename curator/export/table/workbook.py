"""Changing some cells of a workbook, and no other byte of its parts.

openpyxl would drop charts, pictures and whatever else it does not model, so the sheet's XML is
edited as it streams past.
"""

import posixpath
import re
import shutil
from collections.abc import Callable, Iterator, Sequence
from typing import IO
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from xlsxwriter.utility import xl_cell_to_rowcol, xl_rowcol_to_cell

from curator.errors import CuratorError
from curator.export.interface import Export
from curator.export.table.columns import RowChange
from curator.export.table.xls import as_xlsx
from curator.io.markup import parse_xml
from curator.io.tables import Table
from curator.io.workbooks import is_xls

_BLOCK = 1 << 20
_LONGEST_CELL = 32_767
_LAST_ROW = 1_048_576
_ELEMENT = (
    rb"<(?P<prefix>(?:\w+:)?)%b(?P<attributes>\s[^>]*?)?"
    rb"(?:/>|(?<!/)>(?P<content>.*?)</(?P=prefix)%b>)"
)
_ROW = re.compile(_ELEMENT % (b"row", b"row"), re.DOTALL)
_CELL = re.compile(_ELEMENT % (b"c", b"c"), re.DOTALL)
_END_OF_ROWS = re.compile(rb"</((?:\w+:)?)sheetData>")
_DIMENSION = re.compile(rb"(<(?:\w+:)?dimension ref=[\"'])(\w+:)?([A-Z]+)(\d+)")
_PLACE = re.compile(rb"\sr=[\"']([A-Z]*)(\d+)")
_STYLE = re.compile(rb"\ss=[\"']\d+[\"']")
_SPANS = re.compile(rb"\sspans=([\"']).*?\1")
_FORMULA = re.compile(rb"<(?:\w+:)?f[\s/>]")
_TEXT_TYPE = re.compile(rb"\st=[\"'](?!n[\"'])")
_PLAIN_NUMBER = re.compile(r"-?(0|[1-9]\d{0,8})(\.\d{0,5}[1-9])?")
# ECMA-376 spells a character that XML lacks as _xHHHH_, and so must escape that spelling too.
_UNSPELLABLE = re.compile(r"[\0-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def write(table: Table, changes: Sequence[RowChange], stream: IO[bytes], export: Export) -> None:
    def refuse(change: RowChange, why: str) -> None:
        if change.edit:
            export.withhold(change.edit, f"Unchanged, since {why}")

    if changes and changes[-1].number > _LAST_ROW:
        raise CuratorError(f"A sheet holds {_LAST_ROW:,} rows, and the records need more.")
    book = as_xlsx(table.path, export.progress) if is_xls(table.path) else table.path
    with ZipFile(book) as old, ZipFile(stream, "w") as new:
        sheet = _part_of(old, table.sheet)
        for part in old.infolist():
            export.progress.check()
            copy = ZipInfo(part.filename, part.date_time)
            copy.compress_type, copy.file_size = ZIP_DEFLATED, 2 * part.file_size
            with old.open(part) as source, new.open(copy, "w") as target:
                if part.filename == sheet:
                    target.writelines(_sheet(source, changes, refuse))
                else:
                    shutil.copyfileobj(source, target)


def _part_of(archive: ZipFile, name: str) -> str:
    """The path of a sheet's XML."""
    book = parse_xml(archive.read("xl/workbook.xml"))
    sheet = next(sheet for sheet in book.iter("{*}sheet") if sheet.get("name") == name)
    link = next(value for key, value in sheet.items() if key.endswith("}id"))
    links = parse_xml(archive.read("xl/_rels/workbook.xml.rels"))
    target = next(each.get("Target") for each in links if each.get("Id") == link)
    return str(posixpath.normpath(posixpath.join("/xl", target)).lstrip("/"))


def _sheet(
    source: IO[bytes], changes: Sequence[RowChange], refuse: Callable[[RowChange, str], None]
) -> Iterator[bytes]:
    waiting = [change for change in reversed(changes) if change.cells]
    rest, number = _widened(source.read(_BLOCK), waiting), 0

    def new_rows(prefix: bytes, before: int) -> Iterator[bytes]:
        while waiting and waiting[-1].number < before:
            yield _row(prefix, b' r="%d"' % waiting[-1].number, b"", waiting.pop(), refuse)

    while True:
        done, pieces = 0, []
        for row in _ROW.finditer(rest):
            attributes = row["attributes"] or b""
            number = int(place[2]) if (place := _PLACE.search(attributes)) else number + 1
            pieces += [rest[done : row.start()], *new_rows(row["prefix"], number)]
            if waiting and waiting[-1].number == number:
                content = row["content"] or b""
                pieces.append(_row(row["prefix"], attributes, content, waiting.pop(), refuse))
            else:
                pieces.append(row[0])
            done = row.end()
        yield b"".join(pieces)
        block = source.read(max(_BLOCK, len(rest) - done))
        rest = rest[done:] + block
        if not block:
            break
    end = _END_OF_ROWS.search(rest)
    if end is None:
        raise CuratorError("This workbook cannot be edited. Save it again in Excel, and update.")
    yield b"".join([rest[: end.start()], *new_rows(end[1], _LAST_ROW + 1), rest[end.start() :]])


def _row(
    prefix: bytes,
    attributes: bytes,
    content: bytes,
    change: RowChange,
    refuse: Callable[[RowChange, str], None],
) -> bytes:
    old: dict[int, re.Match[bytes]] = {}
    column, end = -1, 0
    for cell in _CELL.finditer(content):
        place = _PLACE.search(cell["attributes"] or b"")
        column = _column(place[1]) if place else column + 1
        old[column], end = cell, cell.end()
    new = change.cells
    if any(column in old and _FORMULA.search(old[column][0]) for column in new):
        refuse(change, "a cell that would change holds a formula")
        new = {}
    elif any(len(text) > _LONGEST_CELL for text in new.values()):
        refuse(change, f"a cell holds at most {_LONGEST_CELL:,} characters")
        new = {}
    cells = {column: cell[0] for column, cell in old.items()}
    for column, text in new.items():
        # A new column's title looks like the one before it.
        like = old.get(column) or (None if change.edit or not old else old[max(old)])
        cells[column] = _cell(prefix, _name(column, change.number), text, like)
    inner = b"".join(cells[column] for column in sorted(cells)) + content[end:]
    return b"<%brow%b>%b</%brow>" % (prefix, _SPANS.sub(b"", attributes), inner, prefix)


def _cell(prefix: bytes, name: bytes, text: str, like: re.Match[bytes] | None) -> bytes:
    """A string, which is never run as a formula, or a number in place of a number."""
    attributes = (like and like["attributes"]) or b""
    style = found[0] if (found := _STYLE.search(attributes)) else b""
    was_number = like and like["content"] and not _TEXT_TYPE.search(attributes)
    if not text:
        return b'<%bc r="%b"%b/>' % (prefix, name, style)
    if was_number and _PLAIN_NUMBER.fullmatch(text):
        kind, value = b"", b"<%bv>%b</%bv>" % (prefix, text.encode(), prefix)
    else:
        spelt = escape(_UNSPELLABLE.sub(lambda found: f"_x{ord(found[0]):04X}_", text)).encode()
        value = b'<%bt xml:space="preserve">%b</%bt>' % (prefix, spelt, prefix)
        kind, value = b' t="inlineStr"', b"<%bis>%b</%bis>" % (prefix, value, prefix)
    return b'<%bc r="%b"%b%b>%b</%bc>' % (prefix, name, style, kind, value, prefix)


def _widened(start: bytes, changes: Sequence[RowChange]) -> bytes:
    """The start of a sheet, whose stated size takes in the new cells."""

    def widened(size: re.Match[bytes]) -> bytes:
        columns = [_column(size[3]), *(max(each.cells) for each in changes)]
        rows = [int(size[4]), *(change.number for change in changes)]
        return size[1] + (size[2] or b"A1:") + _name(max(columns), max(rows))

    return _DIMENSION.sub(widened, start, 1)


def _column(letters: bytes) -> int:
    return int(xl_cell_to_rowcol(f"{letters.decode()}1")[1])


def _name(column: int, row: int) -> bytes:
    return str(xl_rowcol_to_cell(row - 1, column)).encode()
