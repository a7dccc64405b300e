"""The rows of a CSV, TSV, XLSX or XLS file, as text, however the file was saved."""

import csv
import io
import math
import re
from collections import Counter, deque
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from curator.errors import FileError
from curator.io.files import (
    OLD_OFFICE_START,
    ZIP_START,
    bad_bytes,
    decoded,
    encoding_of,
    first_bytes,
    open_bytes,
    open_text,
)
from curator.io.workbooks import filled_sheets, is_xls, sheet_rows
from curator.progress import Progress
from curator.strings import fold

MAX_LINE = 50_000_000
"""The most characters in one line or one cell."""

# A tie goes to the earlier one. So '0,5;0,2' is split at the semicolon, not at decimal commas.
_SEPARATORS = "\t;,|"
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*[\r\n]', re.IGNORECASE)
# A table that was pasted from a page may come between code fences.
_FENCE = re.compile(r"```\w*\s*$")
_OPENING_LINE = re.compile(f"{_SEPARATOR_LINE.pattern}|{_FENCE.pattern}", re.IGNORECASE)
# Sierra quotes each of a cell's values on its own: "Bees";"Wax".
_BETWEEN_REPEATS = '";"'
_SAMPLE_CHARACTERS = 300_000
_SAMPLE_ROWS = 60
_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?", re.ASCII)

csv.field_size_limit(MAX_LINE)

RawRow = tuple[int, list[str], str]
"""A row's number, its cells, and its text as the file has it, with the line end."""


class Row(NamedTuple):
    number: int
    """Counted from 1 as a spreadsheet does, empty rows included."""
    cells: list[str]

    def cell(self, column: int | None) -> str:
        """The text in `column`; empty if the row stops short of it, or the column is None."""
        return self.cells[column] if column is not None and column < len(self.cells) else ""


@dataclass(frozen=True)
class Table:
    """A file and how to read it. Made by `open_table`."""

    path: Path
    encoding: str = ""
    separator: str = ""
    sheet: str = ""
    """The sheet that is read, in a workbook."""
    sheets: tuple[str, ...] = ()
    """All the workbook's visible sheets that hold anything."""

    @property
    def format(self) -> str:
        if self.sheet:
            return "XLS" if is_xls(self.path) else "XLSX"
        return "TSV" if self.separator == "\t" else "CSV"

    def raw_rows(self) -> Generator[RawRow, None, None]:
        """Every row of a text file, even the empty ones. Their texts add up to the file's."""
        return _text_rows(self, None, lambda _: None)

    def rows(
        self,
        progress: Progress | None = None,
        *,
        strip: bool = True,
        on_damage: Callable[[str], None] | None = None,
    ) -> Generator[Row, None, None]:
        """Stream the rows that hold anything. They may differ in length.

        A quotation mark that is never closed raises `FileError`. With `on_damage` it is
        reported there instead, and its row ends with its line.
        """
        rows = (
            sheet_rows(self.path, self.sheet, progress)
            if self.sheet
            else _text_rows(self, progress, on_damage)
        )
        with closing(rows):
            for number, cells, *_ in rows:
                if any(map(str.strip, cells)):
                    yield Row(number, list(map(str.strip, cells)) if strip else cells)


def open_table(
    path: Path,
    *,
    encoding: str | None = None,
    separator: str | None = None,
    sheet: str | None = None,
) -> Table:
    """Find out how to read `path`. Any text file is a table, if only of one column."""
    start = first_bytes(path, 8)
    if start.startswith((ZIP_START, OLD_OFFICE_START)):
        sheets = filled_sheets(path)
        if sheet is not None and sheet not in sheets:
            raise FileError(path, f"it has no sheet called “{sheet}” with anything in it.")
        return Table(path, sheet=sheet or sheets[0], sheets=sheets)
    encoding = encoding or encoding_of(path)
    with open_text(path, encoding) as text:
        return Table(path, encoding, separator or _separator(text.read(_SAMPLE_CHARACTERS)))


def read_lines(
    path: Path, encoding: str, progress: Progress | None = None, *, warn: bool = False
) -> Generator[str, None, None]:
    """A text file's lines with their ends, each within `MAX_LINE`. `warn` reports bad bytes."""
    with (
        open_bytes(path, progress) as stream,
        decoded(stream, path, encoding, progress if warn else None) as text,
    ):
        while line := text.readline(MAX_LINE):
            if len(line) >= MAX_LINE:
                raise FileError(path, f"a line passes the limit of {MAX_LINE:,} characters.")
            # Files that were joined end to end each bring their own byte order mark.
            yield line.removeprefix("\N{BYTE ORDER MARK}") or "\n"


def name_key(name: str) -> str:
    """A header name as it is compared: 'Record ID', 'record_id' and 'recordId' are the same."""
    return "".join(filter(str.isalnum, fold(name)))


def find_column(header: Sequence[str], *names: str) -> int | None:
    """The index of the first of `names` that the header has."""
    keys = [name_key(cell) for cell in header]
    return next((keys.index(key) for key in map(name_key, names) if key in keys), None)


def parse_number(text: str) -> float | None:
    """The finite number in a cell, else None. A comma is a decimal comma; '25%' is 0.25."""
    text = text.strip().replace("\N{MINUS SIGN}", "-")
    digits = text.removesuffix("%").rstrip()
    if len(digits) > 400 or not _NUMBER.fullmatch(digits):
        return None
    value = float(digits.replace(",", ".")) / (1 if digits == text else 100)
    return value if math.isfinite(value) else None


def _separator(sample: str) -> str:
    if named := _SEPARATOR_LINE.match(sample):
        return named[1]

    def evenness(separator: str) -> float:
        """Higher the more rows it splits, and the more of those have the same width."""
        text = sample if separator == ";" else sample.replace(_BETWEEN_REPEATS, ";")
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator)
        rows = list(islice(filter(None, reader), _SAMPLE_ROWS))
        widths = Counter(len(row) for row in rows if len(row) > 1)
        if widths.total() < min(len(rows), max(2, len(rows) / 3)) or not widths:
            return 0
        # The wrong separator leaves the quotation marks of quoted cells behind.
        torn = sum(any(cell.count('"') % 2 for cell in row) for row in rows)
        return (widths.total() + max(widths.values()) - torn / 2) / len(rows)

    best = max(_SEPARATORS, key=evenness)
    return best if evenness(best) else ","


class _Lines:
    """Feeds lines to a CSV reader, and can feed those of a damaged row again."""

    def __init__(self, text: Iterator[str]) -> None:
        self.taken: list[str] = []
        self.again: deque[str] = deque()
        self._text = text

    def __iter__(self) -> Iterator[str]:
        while line := self.again.popleft() if self.again else next(self._text, ""):
            self.taken.append(line)
            yield line


def _text_rows(
    table: Table, progress: Progress | None, on_damage: Callable[[str], None] | None
) -> Generator[RawRow, None, None]:
    # `on_damage` is told of bad bytes by row. Without it, `progress` is told of them by line.
    with closing(read_lines(table.path, table.encoding, progress, warn=not on_damage)) as text:
        for number, cells, raw in _parsed(table, _Lines(text), on_damage):
            if on_damage and "\ufffd" in raw:
                on_damage(bad_bytes(f"row {number:,}", table.encoding))
            is_no_data = (_OPENING_LINE if number == 1 else _FENCE).match(raw)
            yield number, [] if is_no_data else cells, raw


def _parsed(
    table: Table, lines: _Lines, on_damage: Callable[[str], None] | None
) -> Iterator[RawRow]:
    """Rows are read strictly. One that breaks the rules of quoting ends with its first line."""
    number = lines_reread = width = 0
    separator = table.separator
    while True:
        try:
            for cells in csv.reader(lines, delimiter=separator, strict=True, skipinitialspace=True):
                if len(lines.taken) > 1 and _are_whole_rows(lines.taken, cells, separator, width):
                    raise csv.Error
                number += 1
                width = len(cells) or width
                yield number, cells, "".join(lines.taken)
                lines.taken.clear()
        except csv.Error as error:
            is_unclosed = len(lines.taken) > 1 or "end of data" in str(error)
        else:
            return
        number += 1
        first, *swallowed = lines.taken
        lines.taken.clear()
        lines.again.extendleft(reversed(swallowed))
        lines_reread += len(swallowed)
        cause = f"row {number:,} opens a quotation mark that is never closed."
        if lines_reread > 2_000_000 + 10 * number:  # Rereading without end takes quadratic time.
            raise FileError(table.path, cause)
        # Most tools write TSV without quoting, so there a quotation mark is only a character.
        if is_unclosed and separator != "\t":
            if not on_damage:
                raise FileError(table.path, cause)
            on_damage(cause)
        yield number, _misquoted_cells(first.rstrip("\r\n"), separator, width, is_unclosed), first


def _misquoted_cells(line: str, separator: str, width: int, is_unclosed: bool) -> list[str]:
    """The cells of a line that breaks the rules of quoting, in a table of this width."""
    # Databases often put a backslash before a quotation mark, where CSV doubles it.
    mended = line.replace('\\"', '""')
    if separator != ";":
        mended = mended.replace(_BETWEEN_REPEATS, ";")
    with suppress(csv.Error):
        cells = next(csv.reader([mended], delimiter=separator, strict=True))
        if len(cells) == width:
            return cells
    cells = line.split(separator)
    if separator == "\t" or (is_unclosed and len(cells) == width):
        return cells
    return next(csv.reader([line], delimiter=separator))


def _are_whole_rows(lines: Sequence[str], cells: Sequence[str], separator: str, width: int) -> bool:
    """Whether two stray quotation marks, such as an inch sign, have made one row of several.

    Then every line is as wide as the table on its own. Prose has commas, so in a CSV file the
    lines must also have no space after them.
    """
    if width < 2 or any(line.count(separator) != width - 1 for line in lines if line.strip()):
        return False
    joined = "".join(cell for cell in cells if "\n" in cell or "\r" in cell)
    return separator == "\t" or (width > 2 and f"{separator} " not in joined)
