"""What records used to say in the columns that a later update lacked.

Such an update leaves those cells empty. That must neither make a private record public, nor clear
an item's subjects in DSpace.
"""

import json
from collections import defaultdict

import numpy as np

from curator.project.editions import load_edition
from curator.project.project import Project
from curator.records.record import TABLE_KINDS, RecordSource


def last_stated(project: Project, source: RecordSource) -> dict[str, list[str]]:
    """By id, a row that holds only the record's last value in each of those columns."""
    if source.kind not in TABLE_KINDS:
        return {}
    header, last = source.details["header"], project.catalogue.edition.number
    absent, rows = set(), np.empty(0, np.int32)
    for number in project.file.column("SELECT number FROM editions WHERE number <= ?", last):
        edition = load_edition(project.file, number)
        details = edition.source.details if edition.source else {}
        # Updates only add columns. Any other header belongs to records that were replaced.
        if (earlier := details.get("header")) and earlier == header[: len(earlier)]:
            absent.update(details.get("absent_columns", ()))
            rows = np.union1d(rows, edition.rows)
    stated: dict[str, list[str]] = defaultdict(lambda: [""] * len(header))
    for record in project.catalogue.stream_rows(rows) if absent else ():
        for column, cell in enumerate(json.loads(record.original)):
            if column in absent and cell.strip():
                stated[record.id][column] = cell
    return dict(stated)
