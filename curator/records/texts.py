"""Only the text of each row of a table or of JSON, for counting words.

That is several times as quick as making a record of each row.
"""

from collections.abc import Iterator
from pathlib import Path

from curator.io.files import NotText
from curator.io.tables import Row
from curator.progress import Progress
from curator.records.jsonl import read_json
from curator.records.reading import RecordStream, Request
from curator.records.record import Columns
from curator.records.table import survey_table
from curator.strings import listed
from curator.text.html import strip_html

_FAULTS_SHOWN = 5


def table_texts(
    path: Path, progress: Progress, column: str | None = None, encoding: str | None = None
) -> Iterator[str]:
    """Each row's title and text, or else the named column, without HTML.

    Raises `NotText` if no column is named and none reads as text.
    """
    chosen = Columns(id="", title="", text=(column,), subjects=()) if column else Columns()
    request = Request(path, progress, chosen, encoding, quick=True)
    found, rows = read_json(request), None
    if found is None:
        found, rows = survey_table(request)
    if not (found.details["title_column"] or found.details["text_columns"]):
        names = listed(found.details["columns"], 12)
        raise NotText(path, f"no column reads as text, so one must be named. It has {names}.")
    if rows is None:
        yield from (f"{record.title}\n{record.text}" for record in RecordStream(request, found))
        return
    wanted = [*rows.layout.titles, *rows.layout.texts]
    faults: list[str] = []
    for row in rows.cells(progress, faults):
        if isinstance(row, Row):
            yield strip_html("\n".join(map(row.cell, wanted)))
        del faults[_FAULTS_SHOWN:]
    for fault in faults:
        progress.warn(f"{path.name}: {fault}")
