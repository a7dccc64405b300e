"""A row for each topic, with all its words in one cell.

The Topic Modeling Tool, jsLDA and BERTopic's `get_topic_info` write this. So, once `nested`
has made a table of them, do most JSON files and gensim's `print_topics`.
"""

from collections.abc import Iterator
from statistics import median

from curator.importing.assembly import FoundTopic, assemble
from curator.importing.cells import (
    is_formula,
    is_prose,
    parse_word_cells,
    parse_word_list,
    topic_id,
    topic_number,
)
from curator.importing.model_file import ModelFile
from curator.importing.tables import TOPIC_NAMES, TableView, named_column, word_list_column
from curator.io.tables import parse_number
from curator.records.column_names import is_familiar
from curator.topics import TopicModel

_OF_DOCUMENTS = "document doc doc_id document_id filename file"
_OF_RECORDS = "title text abstract description author creator"


def read_topics(file: ModelFile) -> TopicModel | None:
    return _by_names(file) or _nested(file) or _by_places(file) or _rated(file)


def _by_names(file: ModelFile) -> TopicModel | None:
    def is_header(cells: list[str]) -> bool:
        has_ids = not cells[0] or named_column(cells, f"{TOPIC_NAMES} id") is not None
        return (has_ids or sum(map(bool, cells)) <= 2) and word_list_column(cells) is not None

    table = TableView.under(file, is_header)
    if table is None or (words := word_list_column(table.names)) is None:
        return None
    topic = table.find(TOPIC_NAMES)
    if not table.sample and topic == 0 and len(table.names) <= 3:
        raise file.error("it has a header, but no topics below it.")
    if not table.sample or table.has(_OF_DOCUMENTS) or (topic is None and table.has(_OF_RECORDS)):
        return None
    # Words that were not quoted spill into the cells to the right.
    spill = [any(row.cells[words + 1 :]) for row in table.sample[:3]]
    spills = all(spill) and not any(table.names[words + 1 :])
    if not spills and _usual_length(table, words) < 2:
        return None
    named = [column for column in (topic, table.find("id number")) if column is not None]
    numbered = [c for c in (*named, 0) if c != words and table.holds_topic_numbers(c)]
    ids = next(iter(numbered or named), 0 if words and not table.names[0] else None)
    is_repeated = ids is not None and len(set(table.cells(ids))) < len(table.sample)
    if is_repeated and table.has(f"{_OF_RECORDS} probability"):
        return None  # These are documents, each with its topic's words.
    return _read(table, ids, words, spills=spills)


def _nested(file: ModelFile) -> TopicModel | None:
    """A list of lists of words, or a map from ids to them."""
    table = TableView(file, None)
    if file.nested is None or not table.sample or (words := len(table.sample[0].cells) - 1) > 1:
        return None
    cells = table.cells(words)
    least = 1 if all(cell.startswith("[") or is_formula(cell) for cell in cells) else 3
    if _usual_length(table, words) < least or is_prose(cells):
        return None
    return _read(table, 0 if words else None, words)


def _by_places(file: ModelFile) -> TopicModel | None:
    """A topic's number, perhaps some figures and a name, and a list: under any header, or none."""
    table = TableView.starting_at(file, lambda row: topic_number(row.cells[0]) is not None)
    if table is None or None in map(topic_number, table.cells(0)):
        return None
    if 2 * len(table.sample) < len(file.first_rows) or any(map(is_familiar, table.names[1:])):
        return None
    texts = [
        column
        for column in range(1, max(len(row.cells) for row in table.sample))
        if any(cell and parse_number(cell) is None for cell in table.cells(column))
    ]
    lists = [column for column in texts[:3] if _usual_length(table, column) >= 3]
    if len(lists) != 1 or len(texts) > 2 or is_prose(cells := table.cells(lists[0])):
        return None
    # Paths with spaces name documents.
    if any(cell.startswith(("file:/", "/")) for cell in cells):
        return None
    file.is_guess = not is_formula(cells[0])
    return _read(table, 0, lists[0])


def _rated(file: ModelFile) -> TopicModel | None:
    """A column called 'topic' that holds each topic's words, as tables of rated topics have."""
    table = TableView.under(file, lambda cells: named_column(cells, TOPIC_NAMES) is not None)
    if table is None or not table.sample or table.has(_OF_RECORDS):
        return None
    words = table.find(TOPIC_NAMES) or 0
    if _usual_length(table, words) < 5 or is_prose(table.cells(words)):
        return None
    file.is_guess = True
    return _read(table, table.find("id"), words)


def _read(table: TableView, ids: int | None, words: int, *, spills: bool = False) -> TopicModel:
    def topics() -> Iterator[FoundTopic]:
        for place, row in enumerate(table.rows()):
            name, cell = str(place) if ids is None else topic_id(row.cell(ids)), row.cell(words)
            is_cut = cell.startswith("[") and not cell.endswith("]") and not spills
            if is_cut or not name or len(row.cells) <= words:
                raise table.file.damaged(f"row {row.number:,} does not give a topic and its words")
            yield name, parse_word_cells(row.cells[words:]) if spills else parse_word_list(cell)

    return assemble(table.file, _format(table, words), topics())


def _usual_length(table: TableView, column: int) -> float:
    """How many words the column's cells hold. A list of numbers holds none."""

    def length(cell: str) -> int:
        is_numbers = cell.startswith("[") and not cell.strip("[]()0123456789.,e+- ")
        return 0 if is_numbers else len(parse_word_list(cell[:5000]))

    return median(map(length, table.cells(column)[:20]))


def _format(table: TableView, words: int) -> str:
    if table.has("representation"):
        return "BERTopic topic info"
    if table.has("token_count"):
        return "jsLDA topic keys"
    if table.find("topic_id") == 0 and table.names[words].endswith(".."):
        return "Topic Modeling Tool topics"
    if is_formula(table.sample[0].cell(words)):
        return "gensim topics"
    return "table of topics" if table.file.nested is None else "list of topics"
