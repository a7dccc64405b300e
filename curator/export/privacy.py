"""Which records were marked private in a column that a later update lacked."""

import json
from collections import defaultdict

import numpy as np

from curator.project.editions import load_edition
from curator.project.project import Project
from curator.records.privacy import is_private
from curator.records.record import TABLE_KINDS, Record, RecordSource


def still_private(project: Project, source: RecordSource) -> set[str]:
    """Their ids. Such an update leaves the cell empty, which must not make a record public."""
    if source.kind not in TABLE_KINDS:
        return set()
    header, last = source.details["header"], project.catalogue.edition.number
    absent, rows = set(), np.empty(0, np.int32)
    for number in project.file.column("SELECT number FROM editions WHERE number <= ?", last):
        edition = load_edition(project.file, number)
        details = edition.source.details if edition.source else {}
        # Updates only add columns. Any other header belongs to records that were replaced.
        if (earlier := details.get("header")) and earlier == header[: len(earlier)]:
            absent.update(details.get("absent_columns", ()))
            rows = np.union1d(rows, edition.rows)
    last_stated: dict[str, list[str]] = defaultdict(lambda: [""] * len(header))
    for record in project.catalogue.stream_rows(rows) if absent else ():
        for column, cell in enumerate(json.loads(record.original)):
            if column in absent and cell.strip():
                last_stated[record.id][column] = cell
    return {
        id
        for id, cells in last_stated.items()
        if is_private(Record(id, original=json.dumps(cells).encode()), source)
    }
