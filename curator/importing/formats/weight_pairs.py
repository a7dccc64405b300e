"""A row for each document, with each of its topics followed by its weight.

The Topic Modeling Tool gives each a cell, as a spreadsheet does with MALLET's pairs. gensim's
`get_document_topics` gives a list of (topic, weight), on a line or in a cell.
"""

import re
from collections.abc import Iterable, Sequence

from curator.importing.cells import counts_up, integer, is_fraction, topic_id, topic_number
from curator.importing.model_file import ModelFile
from curator.importing.naming import Naming, find_naming
from curator.importing.raw_doc_topics import MAX_SHARE, RawDocTopics
from curator.importing.tables import TableView, numbered_topics
from curator.io.tables import Row, parse_number

_PAIR = re.compile(
    r"[(\[](?:np\.\w+\()?(\d{1,9})\)?, ?(?:np\.\w+\()?(\d[\d.]{0,40}(?:e-?\d{1,3})?)\)?[)\]]"
)
_LIST = re.compile(rf"\[(?:{_PAIR.pattern}(?:, ?)?)*\]")


def read_lists(file: ModelFile) -> RawDocTopics | None:
    lines = [line.strip() for line in file.first_lines]
    if any(map(_PAIR.search, lines[:20])) and all(map(_LIST.fullmatch, lines[:-1] or lines)):
        rows = (Row(number, [line.strip()]) for number, line in file.lines())
        return _read_lists(file, rows, 0, Naming(None))
    table = TableView.starting_at(file, lambda row: any(map(_LIST.fullmatch, row.cells)))
    if table is None:
        return None
    columns = [c for c, cell in enumerate(table.sample[0].cells) if _LIST.fullmatch(cell)]
    filled = [column for column in columns if any(map(_PAIR.search, table.cells(column)))]
    table.names = table.names or [""] * len(table.sample[0].cells)
    return (
        _read_lists(file, table.rows(), filled[0], find_naming(table, columns)) if filled else None
    )


def _read_lists(file: ModelFile, rows: Iterable[Row], column: int, naming: Naming) -> RawDocTopics:
    raw = RawDocTopics(file, "gensim doc-topics", "sparse", first=0)
    for row in rows:
        if not _LIST.fullmatch(row.cell(column)):
            raise file.damaged(f"row {row.number:,} is not a list of topics and weights")
        cells = [cell for pair in _PAIR.findall(row.cell(column)) for cell in pair]
        raw.add_pairs(naming.new_document(raw, row), cells, row.number)
    return raw


def read_cells(file: ModelFile) -> RawDocTopics | None:
    # A document with no topic may come before the first that has some.
    table = TableView.starting_at(
        file, lambda row: any(map(is_fraction, row.cells)), lambda row: row.cells[0].isdigit()
    )
    if table is None:
        return None
    # 'topic 1, weight 1, topic 2, weight 2' heads pairs, but 'topic 1, topic 2' a matrix.
    numbered = numbered_topics(table.names)
    if numbered and numbered[1].column - numbered[0].column != 2:
        return None
    lead = next((n for n in (2, 1) if are_pairs([_divide(r, n)[1] for r in table.sample])), None)
    if lead is None:
        return None
    raw = RawDocTopics(file, "table of documents' topics", "sparse")
    if table.find("filename") == 1:
        raw.format = "Topic Modeling Tool doc-topics"
        # The old tool counts both documents and topics from 1, and the current one from 0.
        raw.first = integer(table.cells(0)[0]) if counts_up(table.cells(0)) else None
    if table.names and table.names[0].startswith("#doc"):
        raw.first = 0
    is_named = lead == 2 or table.names[:1] != [""]
    for row in table.rows():
        name, cells = _divide(row, lead)
        has_numbers = any(parse_number(cell) is not None for cell in name[1:])
        if not name or (has_numbers and not re.search(r"\.[a-z]{2,4}$", name[-1])):
            raise file.damaged(f"row {row.number:,} is not a document's name, topics and weights")
        raw.add_pairs(raw.new_document(",".join(name) if is_named else None), cells, row.number)
    return raw


def are_pairs(rows: Sequence[Sequence[str]]) -> bool:
    """Whether most of these rows are topics and weights in turn, and not weights alone."""

    def is_pairs(cells: Sequence[str]) -> bool:
        topics, weights = set(map(topic_number, cells[::2])), map(parse_number, cells[1::2])
        is_weighted = all(weight is not None and 0 <= weight <= MAX_SHARE for weight in weights)
        return 2 * len(topics) == len(cells) and None not in topics and is_weighted

    filled = [cells for cells in rows if cells]
    # The dense rows '0 1' and '1 0' can be read as pairs too.
    is_one_hot = all(sorted(map(topic_id, cells)) == ["0", "1"] for cells in filled)
    return not is_one_hot and sum(map(is_pairs, filled)) >= max(1, 0.6 * len(filled))


def _divide(row: Row, lead: int) -> tuple[list[str], list[str]]:
    """The cells of the name, which its unquoted commas may have divided, and those after it."""
    cells = row.cells
    end = len(cells)
    while end and cells[end - 1] in ("", "NA"):
        end -= 1
    texts = (c for c in range(lead, min(end, lead + 6)) if parse_number(cells[c]) is None)
    start = max(texts, default=lead - 1) + 1
    return cells[lead - 1 : start], cells[start:end]
