"""What can be said of a record in MODS or Dublin Core when it came in another form."""

import json
from collections.abc import Iterator

from curator.export.interface import Export
from curator.records.cleaning import plain
from curator.records.column_names import words_of
from curator.records.layout import VALUE_SEPARATOR
from curator.records.record import TABLE_KINDS, Record, RecordKind, RecordSource

_ELEMENTS = {
    "creator": "creator",
    "author": "creator",
    "authors": "creator",
    "contributorauthor": "creator",
    "contributor": "contributor",
    "publisher": "publisher",
    "date": "date",
    "dateissued": "date",
    "issued": "date",
    "year": "date",
    "language": "language",
    "languageiso": "language",
    "type": "type",
    "rights": "rights",
}


def details(record: Record, source: RecordSource) -> Iterator[tuple[str, str]]:
    """A row's values beyond its title, text and subjects, each after its Dublin Core element."""
    if source.kind not in TABLE_KINDS:
        return
    for name, cell in zip(source.details["header"], json.loads(record.original), strict=False):
        if element := _ELEMENTS.get("".join(words_of(name))):
            values = filter(None, map(plain, cell.split(VALUE_SEPARATOR)))
            yield from ((element, value) for value in values)


def brief_notes(export: Export, kind: RecordKind, name: str) -> Iterator[str]:
    """A warning, unless the records are of the kind that the format called `name` keeps whole."""
    if export.source.kind != kind:
        more = ", and columns such as creator and date" if export.source.kind in TABLE_KINDS else ""
        yield (
            f"Your records are not {name}, so brief ones are made from each one’s id, title, text "
            f"and subjects{more}. Do not let them replace fuller records."
        )
