"""A workbook in Excel's old binary form, which no well-kept library writes, copied as XLSX."""

import io
from pathlib import Path
from typing import IO

import xlrd
from xlsxwriter import Workbook

from curator.io.rows import write_text
from curator.io.workbooks import open_xls
from curator.progress import Progress

_CHARACTER = 256
"""XLS gives a column's width in these parts of a character."""


def as_xlsx(path: Path, progress: Progress) -> IO[bytes]:
    """Every sheet, with each cell's value and number format. A formula becomes its result."""
    copy = io.BytesIO()
    with (
        open_xls(path) as old,
        Workbook(copy, {"in_memory": True, "date_1904": old.datemode}) as new,
    ):
        forms = (old.format_map.get(style.format_key) for style in old.xf_list)
        styles = [new.add_format({"num_format": (f and f.format_str) or 0}) for f in forms]
        for given in old.sheets():
            sheet = new.add_worksheet(given.name)
            if given.visibility:
                sheet.hide()
            elif new.worksheets()[0].hidden:  # Excel would show the first all the same.
                sheet.activate()
            for at, column in given.colinfo_map.items():
                width = column.width / _CHARACTER
                sheet.set_column(at, at, width, None, {"hidden": column.hidden})
            for row, cells in enumerate(given.get_rows()):
                progress.check()
                for at, cell in enumerate(cells):
                    value, style = cell.value, styles[cell.xf_index]
                    if cell.ctype == xlrd.XL_CELL_ERROR:
                        value = xlrd.error_text_from_code.get(value, "#N/A")
                    if isinstance(value, str):
                        write_text(sheet, row, at, value, style)
                    elif cell.ctype == xlrd.XL_CELL_BOOLEAN:
                        sheet.write_boolean(row, at, value, style)
                    else:
                        sheet.write_number(row, at, value, style)
    return copy
