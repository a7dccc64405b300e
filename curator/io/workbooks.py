"""The cells of an XLSX or XLS workbook, as text. `curator.io.tables` is the way in."""

import io
import warnings
import zipfile
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import IO, Any, NamedTuple

from curator.errors import Cancelled, FileError
from curator.io.cells import shown
from curator.io.files import OLD_OFFICE_START, check_size, first_bytes, open_bytes
from curator.progress import Progress

MAX_XLSX = 4_000_000_000
"""The most bytes that an XLSX workbook may unpack to."""
MAX_XLS = 500_000_000
"""The most bytes in an XLS workbook, since it is held whole."""

_SHEET_ROWS = 1_048_576
# Neither openpyxl nor zipfile has one error for a file that it cannot make sense of.
_XLSX_FAULTS = (LookupError, ValueError, TypeError, SyntaxError, AttributeError, RuntimeError)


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
        return shown(value, cell.number_format or "" if type(value) in (int, float) else "")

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
                return shown(xlrd.xldate_as_datetime(cell.value, book.datemode))
        if cell.ctype == xlrd.XL_CELL_NUMBER:
            style = book.format_map.get(book.xf_list[cell.xf_index].format_key)
            return shown(cell.value, (style and style.format_str) or "")
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return str(xlrd.error_text_from_code.get(cell.value, "#N/A"))
        return shown(bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value)

    return ([text(cell) for cell in row] for row in sheet.get_rows())
