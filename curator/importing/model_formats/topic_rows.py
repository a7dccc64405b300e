"""A row for each topic, with all its words in one cell.

The Topic Modeling Tool, jsLDA and BERTopic's `get_topic_info` write this. So, once `nested`
has made a table of them, do most JSON files and gensim's `print_topics`.
"""

from collections.abc import Iterator, Sequence
from statistics import median
from typing import NamedTuple

from curator.importing.assembly import assemble
from curator.importing.headers import find_header, topic_column, word_list_column
from curator.importing.model_file import ModelFile
from curator.importing.spelling import (
    WeightedWord,
    counts_up,
    is_formula,
    is_prose,
    parse_word_cells,
    parse_word_list,
    topic_id,
    topic_number,
)
from curator.io.tables import Row, find_column, name_key, parse_number
from curator.records.column_names import is_familiar
from curator.topics import TopicModel

_OF_DOCUMENTS = ("document", "doc", "doc_id", "document_id", "filename", "file")
_OF_RECORDS = ("title", "text", "abstract", "description", "author", "creator")


class _Layout(NamedTuple):
    header: Row | None
    id: int | None
    words: int
    runs_on: bool = False
    """The words were not quoted, so they spill into the cells to the right."""


def read_topic_rows(file: ModelFile) -> TopicModel | None:
    layout = _headed(file) or _bare(file) or _words_for_topics(file)
    if layout is None:
        return None
    return assemble(file, _format(file, layout), _topics(file, layout))


def _topics(file: ModelFile, layout: _Layout) -> Iterator[tuple[str, list[WeightedWord]]]:
    for place, row in enumerate(file.rows(layout.header)):
        cell = row.cell(layout.words)
        is_cut = cell.startswith("[") and not cell.endswith("]") and not layout.runs_on
        if (
            len(row.cells) <= layout.words
            or is_cut
            or not (layout.id is None or row.cell(layout.id))
        ):
            raise file.damaged(f"row {row.number:,} does not give a topic and its words")
        words = (
            parse_word_cells(row.cells[layout.words :]) if layout.runs_on else parse_word_list(cell)
        )
        yield str(place) if layout.id is None else topic_id(row.cell(layout.id)), words


def _headed(file: ModelFile) -> _Layout | None:
    def is_header(cells: list[str]) -> bool:
        is_short = sum(map(bool, cells)) <= 2 or topic_column(cells) is not None
        return word_list_column(cells) is not None and (
            is_short or not cells[0] or "id" in map(name_key, cells)
        )

    header = find_header(file, is_header)
    body = file.below(header)
    if header and not body and topic_column(header.cells) == 0 and len(header.cells) <= 3:
        raise file.error("it has a header, but no topics below it.")
    if header is None or not body or (words := word_list_column(header.cells)) is None:
        return None
    named = topic_column(header.cells)
    if find_column(header.cells, *_OF_DOCUMENTS) is not None:
        return None
    if named is None and find_column(header.cells, *_OF_RECORDS) is not None:
        return None
    runs_on = not any(header.cells[words + 1 :]) and all(
        any(r.cells[words + 1 :]) for r in body[:3]
    )
    if not runs_on and _usual_length(body, words) < 2:
        return None
    candidates = [c for c in (named, find_column(header.cells, "id", "number"), 0) if c is not None]
    numbered = [c for c in candidates if c != words and _has_numbers(body, c)]
    column = next(iter(numbered or candidates[:-1]), None)
    if column is None and not header.cells[0] and words:
        column = 0
    is_repeated = column is not None and len({row.cell(column) for row in body}) < len(body)
    if is_repeated and find_column(header.cells, *_OF_RECORDS, "probability") is not None:
        return None
    return _Layout(header, column, words, runs_on)


def _bare(file: ModelFile) -> _Layout | None:
    """A topic's number, perhaps some figures and a name, and a list: under any header, or none."""
    rows = file.early
    if file.nested is not None and rows and (width := len(rows[0].cells)) <= 2:
        last = [row.cells[-1] for row in rows]
        least = 1 if all(cell.startswith("[") or is_formula(cell) for cell in last) else 3
        if _usual_length(rows, width - 1) >= least and not is_prose(last):
            return _Layout(None, 0 if width > 1 else None, width - 1)
    first = next((n for n, row in enumerate(rows[:6]) if _are_numbers([row], 0)), None)
    body, above = rows[first:], rows[: first or 0]
    if first is None or not _are_numbers(body, 0) or len(body) < len(above):
        return None
    if any(is_familiar(cell) for row in above for cell in row.cells[1:]):
        return None
    filled = range(1, max(len(row.cells) for row in body))
    texts = [
        c for c in filled if any(row.cell(c) and parse_number(row.cell(c)) is None for row in body)
    ]
    lists = [column for column in texts[:3] if _usual_length(body, column) >= 3]
    if len(lists) != 1 or len(texts) > 2 or is_prose([row.cell(lists[0]) for row in body]):
        return None
    if any(
        "/" in row.cell(lists[0]) and row.cell(lists[0]).startswith(("file:", "/")) for row in body
    ):
        return None
    is_counted = counts_up([topic_id(row.cells[0]) for row in body])
    if not is_counted and file.nested is None and file.table.separator == "," and len(body) < 3:
        return None  # Such as the one line '1,000 2,000 3,000'.
    file.is_guess = not is_formula(body[0].cell(lists[0]))
    return _Layout(above[-1] if above else None, 0, lists[0])


def _words_for_topics(file: ModelFile) -> _Layout | None:
    """A column called 'topic' that holds each topic's words, as tables of rated topics have."""
    header = find_header(file, lambda cells: topic_column(cells) is not None)
    column = topic_column(header.cells) if header else None
    if header is None or column is None or find_column(header.cells, *_OF_RECORDS) is not None:
        return None
    body = file.below(header)
    if not body or _usual_length(body, column) < 5 or is_prose([r.cell(column) for r in body]):
        return None
    file.is_guess = True
    return _Layout(header, find_column(header.cells, "id"), column)


def _are_numbers(rows: Sequence[Row], column: int) -> bool:
    return all(topic_number(row.cell(column)) is not None for row in rows)


def _has_numbers(rows: Sequence[Row], column: int) -> bool:
    return sum(topic_number(row.cell(column)) is not None for row in rows) > len(rows) / 2


def _usual_length(rows: Sequence[Row], column: int) -> float:
    def length(cell: str) -> int:
        is_list_of_numbers = cell.startswith("[") and not any(
            map(str.isalpha, cell.replace("e-", ""))
        )
        return 0 if is_list_of_numbers and '"' not in cell else len(parse_word_list(cell[:5000]))

    return median(length(row.cell(column)) for row in rows[:20])


def _format(file: ModelFile, layout: _Layout) -> str:
    names = [name_key(cell) for cell in layout.header.cells if cell] if layout.header else []
    if "representation" in names:
        return "BERTopic topic info"
    if "tokencount" in names:
        return "jsLDA topic keys"
    if names[:1] == ["topicid"] and layout.header and layout.header.cell(1).endswith(".."):
        return "Topic Modeling Tool topics"
    if is_formula(file.below(layout.header)[0].cell(layout.words)):
        return "gensim topics"
    return "table of topics" if file.nested is None else "list of topics"
