"""The cells of an XLSX or XLS workbook, as text. `curator.io.tables` is the way in."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager, suppress
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import IO, Any, NamedTuple

from curator.errors import Cancelled, FileError
from curator.io.files import OLD_OFFICE_START, check_size, first_bytes, open_bytes
from curator.progress import Progress

MAX_XLSX = 4_000_000_000
"""The most bytes that an XLSX workbook may unpack to."""
MAX_XLS = 500_000_000
"""The most bytes in an XLS workbook, since it is held whole."""

_SHEET_ROWS = 1_048_576
# Neither openpyxl nor zipfile has one error for a file that it cannot make sense of.
_XLSX_FAULTS = (LookupError, ValueError, TypeError, SyntaxError, AttributeError, RuntimeError)
# Excel keeps 15 digits of a number, and zeroes the rest.
_DIGITS_KEPT = 15
# XLSX writes a carriage return as _x000D_, and openpyxl does not turn it back.
_CONTROL = re.compile(r"_x(00[01][0-9A-Fa-f])_")
# Quoted text, an escaped character, a run of digit places, a plain literal, or anything else.
_FORMAT_PART = re.compile(r'"([^"]*)"|\\(.)|([0#]+(?:\.0+)?)|([-/ ():+])|.', re.DOTALL)


class _Sheet(NamedTuple):
    height: int | None
    rows: Iterator[list[str]]


def is_xls(path: Path) -> bool:
    return first_bytes(path, 8).startswith(OLD_OFFICE_START)


def filled_sheets(path: Path) -> tuple[str, ...]:
    """The names of the visible sheets that hold anything. There is at least one."""
    with _visible_sheets(path) as sheets:
        names = tuple(name for name, sheet in sheets.items() if any(map(any, sheet.rows)))
    if not names:
        raise FileError(path, "the workbook is empty.")
    return names


def sheet_rows(
    path: Path, name: str, progress: Progress | None
) -> Generator[tuple[int, list[str]], None, None]:
    """Each row's number and its cells."""
    with _visible_sheets(path) as sheets:
        for number, cells in enumerate(sheets[name].rows, 1):
            if progress:
                progress.update(f"Reading {path.name}", number, sheets[name].height)
            yield number, cells


@contextmanager
def _visible_sheets(path: Path) -> Iterator[dict[str, _Sheet]]:
    if is_xls(path):
        with open_xls(path) as book:
            visible = (sheet for sheet in book.sheets() if sheet.visibility == 0)
            yield {sheet.name: _Sheet(sheet.nrows, _xls_rows(book, sheet)) for sheet in visible}
    else:
        with _open_xlsx(path) as book:
            visible = (sheet for sheet in book.worksheets if sheet.sheet_state == "visible")
            yield {sheet.title: _Sheet(sheet.max_row, _xlsx_rows(sheet)) for sheet in visible}


@contextmanager
def _open_xlsx(path: Path) -> Iterator[Any]:
    import openpyxl

    # openpyxl warns of styles and extensions that it skips; only the values matter here.
    warnings.filterwarnings("ignore", module="openpyxl")
    with open_bytes(path) as stream:
        try:
            _check_xlsx(path, stream)
            with closing(openpyxl.load_workbook(stream, read_only=True, data_only=True)) as book:
                yield book
        except _XLSX_FAULTS as error:
            raise FileError(path, "the workbook is damaged.") from error


def _check_xlsx(path: Path, stream: IO[bytes]) -> None:
    with zipfile.ZipFile(stream) as archive:
        parts = archive.infolist()
    stored = sum(part.compress_size for part in parts)
    check_size(path, stored, sum(part.file_size for part in parts), MAX_XLSX)
    if not any(part.filename.startswith("xl/") for part in parts):
        raise FileError(path, "this is not an XLSX workbook. Unpack it, or save it as XLSX or CSV.")


def _xlsx_rows(sheet: Any) -> Iterator[list[str]]:
    def text(cell: Any) -> str:
        value = cell.value
        return _shown(value, cell.number_format or "" if type(value) in (int, float) else "")

    # The size that a sheet declares is often wrong, and would cut rows off or pad them.
    sheet.reset_dimensions()
    for row in islice(sheet.iter_rows(), _SHEET_ROWS):
        yield [text(cell) for cell in row]


@contextmanager
def open_xls(path: Path) -> Iterator[Any]:
    import xlrd

    with open_bytes(path, limit=MAX_XLS) as stream:
        data = stream.read()
    try:
        with xlrd.open_workbook(
            file_contents=data,
            logfile=io.StringIO(),
            formatting_info=True,
            on_demand=True,
            ragged_rows=True,
        ) as book:
            yield book
    except Cancelled:
        raise
    except Exception as error:  # xlrd meets damage with errors of a dozen kinds.
        cause = "this Office file has a password, is damaged, or is no workbook."
        raise FileError(path, f"{cause} Save it as XLSX or CSV.") from error


def _xls_rows(book: Any, sheet: Any) -> Iterator[list[str]]:
    import xlrd

    def text(cell: Any) -> str:
        if cell.ctype == xlrd.XL_CELL_DATE:
            with suppress(OverflowError, ValueError):
                return _shown(xlrd.xldate_as_datetime(cell.value, book.datemode))
        if cell.ctype == xlrd.XL_CELL_NUMBER:
            style = book.format_map.get(book.xf_list[cell.xf_index].format_key)
            return _shown(cell.value, (style and style.format_str) or "")
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return str(xlrd.error_text_from_code.get(cell.value, "#N/A"))
        return _shown(bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value)

    return ([text(cell) for cell in row] for row in sheet.get_rows())


def _shown(value: object, number_format: str = "") -> str:
    """The value as the sheet shows it, unless that would round it.

    So the ids 'MS-0012' and '1999.100' keep their form, and a weight keeps its digits.
    """
    if value is None:
        return ""
    if isinstance(value, str):
        return _CONTROL.sub(lambda code: chr(int(code[1], 16)), value) if "_x00" in value else value
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value)
    if isinstance(value, float) and value.is_integer() and abs(value) < 10**_DIGITS_KEPT:
        value = int(value)
    # A number that has lost digits is written as '9.911E+17', so that nobody takes it for an id.
    if 10**_DIGITS_KEPT <= value < 1e300 and (isinstance(value, float) or _is_zeroed(value)):
        return re.sub(r"\.?0+E", "E", f"{value:.{_DIGITS_KEPT - 1}E}")
    return (value >= 0 and _formatted(value, _format_parts(number_format))) or str(value)


def _is_zeroed(value: int) -> bool:
    lost = str(value)[_DIGITS_KEPT:]
    return len(lost) > 1 and not lost.strip("0")


@lru_cache(maxsize=256)
def _format_parts(number_format: str) -> tuple[tuple[str, bool], ...]:
    """Each run of digit places, marked True, and each literal. Empty for any richer format."""
    parts = []
    for part in _FORMAT_PART.finditer(number_format.partition(";")[0]):
        if part.lastindex is None:
            return ()
        parts.append((part[part.lastindex], part.lastindex == 3))
    return tuple(parts)


def _formatted(value: float, parts: tuple[tuple[str, bool], ...]) -> str:
    """The value in the format's places; empty if they cannot hold it without rounding."""
    places = [text for text, is_digits in parts if is_digits]
    if not places or any("." in text for text in places[:-1]) or not value < 1e300:
        return ""
    decimals = len(places[-1].partition(".")[2])
    if round(value, decimals) != value:
        return ""
    digits = str(value) if isinstance(value, int) and not decimals else f"{value:.{decimals}f}"
    digits = digits.zfill(len("".join(places).lstrip("#")))
    # Digits fill the places from the right, and the first run takes whatever is left.
    filled, runs = "", len(places)
    for text, is_digits in reversed(parts):
        if is_digits:
            runs -= 1
            cut = -len(text) if runs else 0
            digits, text = digits[:cut], digits[cut:]
        filled = text + filled
    return filled
