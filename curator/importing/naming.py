"""Which column of a table of doc-topics tells its documents apart."""

from collections.abc import Collection
from typing import NamedTuple

from curator.importing.cells import counts_up, is_fraction
from curator.importing.raw_doc_topics import RawDocTopics
from curator.importing.tables import DOCUMENT_NAMES, TableView
from curator.io.tables import Row, find_column, name_key, parse_number

_ROW_NUMBERS = ("", "unnamed0", "index", "row", "x", "documentno", "docno", "docnum", "level0")
_NAME_WORDS = 12


class Naming(NamedTuple):
    """The columns of the documents' names and of their texts."""

    name: int | None
    text: int | None = None

    def new_document(self, raw: RawDocTopics, row: Row) -> int:
        if self.text is not None:
            raw.texts.append(row.cell(self.text))
        return raw.new_document(None if self.name is None else row.cell(self.name))


def find_naming(table: TableView, taken: Collection[int | None]) -> Naming:
    """Choose among the columns that are not `taken` by topics. Mere row numbers are no names."""

    def may_name(column: int) -> bool:
        cells = table.cells(column)
        is_distinct_text = len(set(cells)) == len(cells) and {*map(parse_number, cells)} == {None}
        return all(cells) and not any(map(is_fraction, cells)) and (column == 0 or is_distinct_text)

    def is_text(column: int) -> bool:
        return len(" ".join(table.cells(column)).split()) > _NAME_WORDS * len(table.sample)

    def preference(column: int) -> int:
        """A name comes before a counter that is called an id, and a title is the last resort."""
        return 1 if counts_up(table.cells(column)) else 2 if keys[column].endswith("title") else 0

    keys = {c: name_key(name) for c, name in enumerate(table.names) if c not in taken}
    named = [c for key in map(name_key, DOCUMENT_NAMES.split()) for c in keys if keys[c] == key]
    columns = [*named, *filter(may_name, list(keys)[:2])]
    text = find_column([keys.get(c, "") for c in range(len(table.names))], "text", "content")
    if text is None:
        text = next(filter(is_text, columns), None)
    names = [
        column
        for column in columns
        if column != text
        and any(table.cells(column))
        and not (keys[column] in _ROW_NUMBERS and counts_up(table.cells(column)))
    ]
    return Naming(min(names, key=preference, default=None), text)
