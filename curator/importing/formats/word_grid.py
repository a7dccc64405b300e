"""A word in each cell, with a row or a column for each topic, perhaps with weights between.

DARIAH's Topics Explorer, Voyant and R's `terms` write this, as do most data frames.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice, zip_longest
from statistics import median

from curator.importing.assembly import KEPT_WORDS, FoundTopic, assemble, check_count
from curator.importing.cells import (
    MISSING,
    TOPIC,
    WeightedWord,
    counts_up,
    is_fraction,
    is_model_score,
    is_prose,
    parse_word_cells,
    topic_id,
    topic_number,
)
from curator.importing.model_file import ModelFile
from curator.importing.tables import TOPIC_NAMES, TableView, is_numbered_word, numbered_topics
from curator.io.tables import Row, name_key, parse_number
from curator.records.column_names import is_familiar
from curator.topics import TopicModel

_NAMED_TOPIC = re.compile(rf"{TOPIC}[\s_.#:]{{0,3}}-?\d{{1,9}}", re.IGNORECASE)
_NUMBERED_WEIGHT = re.compile(r"(weight|prob|probability|score|beta|p)\d{1,9}")


def read_topics(file: ModelFile) -> TopicModel | None:
    widths = [sum(map(bool, row.cells)) for row in file.first_rows]
    if not widths or median(widths) < 2:
        return None
    least = max(2, min(3, median(widths) - 1))  # A title is narrower.
    top = next(place for place, width in enumerate(widths) if width >= least)
    table = TableView(file, file.first_rows[top])
    if not _holds_words(table.sample or file.first_rows[top:]):
        return None
    has_header = bool(table.sample) and _has_header(table)
    if not has_header:
        if sum(map(is_familiar, table.names)) > 1:
            return None
        table = TableView(file, file.first_rows[top - 1] if top else None)
        table.names = []
    side = table.cells(0)
    has_side = _are_labels(side)
    if has_side and len(set(side)) < len(side) and not any(map(is_numbered_word, table.names)):
        return None  # Each topic has many rows.
    if not (has_header or has_side) and (widths[top] == 2 or _is_typed_list(file)):
        return None
    if top and not has_header:
        file.note_title(file.first_rows[0].cells[0])
    way = _way(table, side[0] if has_side else "")
    read = _rows if way == "rows" else _columns
    return assemble(file, f"table with topics as {way}", read(table, has_side))


def _holds_words(rows: Sequence[Row]) -> bool:
    cells = [cell for row in rows[:30] for cell in row.cells[1:200] if cell.lower() not in MISSING]
    words = [cell for cell in cells if parse_number(cell) is None]
    is_weights = sum(map(is_fraction, cells)) > 0.6 * len(cells) or len(words) < len(cells) / 3
    is_long = sum(len(word.split()) > 3 for word in words) > len(words) / 5
    is_long |= sum(len(row.cells[0].split()) > 4 for row in rows) > len(rows) / 2
    return bool(words) and not is_weights and not is_long and not is_prose(words)


def _has_header(table: TableView) -> bool:
    """Whether the top row names the columns, and is not a topic or a rank of words itself."""
    names, body = table.names, table.sample
    if _are_labels(table.cells(0)) and (not names[0] or table.find(TOPIC_NAMES) == 0):
        return True
    numbered = max(len(numbered_topics(names)), sum(map(is_numbered_word, names)))
    if numbered >= max(2, sum(map(bool, names)) / 5):
        # pandas numbers its columns from 0. A row of other numerals is a junk topic.
        is_numerals = all(map(str.isdigit, names)) and names[0] != "0"
        return not is_numerals or len(names) == len(body[0].cells) - 1
    is_lower_case = not any(cell[:1].isupper() for row in body for cell in row.cells)
    return _are_topic_names(names) and len(body) > 2 and is_lower_case


def _are_topic_names(cells: Sequence[str]) -> bool:
    return bool(cells) and all(
        cell[:1].isupper() and topic_number(cell) is None and not is_familiar(cell)
        for cell in cells
    )


def _are_labels(cells: Sequence[str]) -> bool:
    """Whether the first column names the rows, and holds no words."""
    is_numbered = None not in map(topic_number, cells) and (len(cells) > 1 or counts_up(cells))
    return is_numbered or all(_NAMED_TOPIC.match(c) or is_numbered_word(c) for c in cells)


def _is_typed_list(file: ModelFile) -> bool:
    """Whether the file is lines of words as a person types them, which need no question."""
    if file.options.topics_as or file.is_workbook or '"' in "".join(file.first_lines):
        return False
    lines = [line for line in file.first_lines if not is_model_score(line)]
    return all(re.search(r"[,;|] ", line) for line in lines[-3:])


def _way(table: TableView, first_label: str) -> str:
    """Whether the topics are the 'rows' or the 'columns'."""
    if first_label and (_NAMED_TOPIC.match(first_label) or table.find(TOPIC_NAMES) == 0):
        return "rows"
    if sum(map(bool, map(_NAMED_TOPIC.match, table.names))) > 1:
        return "columns"
    if any(map(is_numbered_word, table.names)):
        return "rows"
    if is_numbered_word(first_label) or table.find("rank word term") == 0:
        return "columns"
    table.file.is_guess = True
    text = "nothing in this table says whether its rows or its columns are the topics."
    choices = [("rows", "each row is a topic"), ("columns", "each column is a topic")]
    likeliest = "columns" if _are_topic_names(table.names) else "rows"
    return table.file.ask("topics_as", text, choices, likeliest)


def _rows(table: TableView, has_side: bool) -> Iterator[FoundTopic]:
    names, ids = table.names, table.find(TOPIC_NAMES)
    ids = 0 if ids is None and has_side else ids
    columns = [
        column
        for column, name in enumerate(names)
        if is_numbered_word(name) or _NUMBERED_WEIGHT.fullmatch(name_key(name))
    ]
    columns.sort(key=lambda column: int(re.sub(r"\D", "", name_key(names[column]))))
    columns = columns or [numbered.column for numbered in numbered_topics(names)]
    for place, row in enumerate(table.rows()):
        if columns:
            # R leaves out the corner of its header.
            extra = int(has_side and len(row.cells) == len(names) + 1 and 0 in columns)
            cells = [row.cell(column + extra) for column in columns]
        else:
            cells = [cell for column, cell in enumerate(row.cells) if column != ids]
            # MALLET's keys, split into cells by a spreadsheet, have an alpha before the words.
            if len(cells) > 3 and is_fraction(cells[0]) and not is_fraction(cells[2]):
                del cells[0]
        yield str(place) if ids is None else topic_id(row.cell(ids)), _words(cells)


def _columns(table: TableView, has_side: bool) -> Iterator[FoundTopic]:
    body = [row.cells[has_side:] for row in islice(table.rows(), 2 * KEPT_WORDS)]
    columns = list(zip_longest(*body, fillvalue=""))
    check_count(table.file, len(columns))
    names = table.names[1:] if has_side and len(table.names) > len(columns) else table.names
    if any(names[len(columns) :]):
        raise table.file.damaged("the last topics have no words")
    is_named = sum(map(bool, map(_NAMED_TOPIC.match, names))) > 1
    worded = [c for c, cells in enumerate(columns) if any(x and not is_fraction(x) for x in cells)]
    for place, (column, following) in enumerate(zip(worded, [*worded[1:], None], strict=False)):
        name, cells = "".join(names[column : column + 1]), columns[column]
        weights = columns[column + 1 : following][:1]
        if weights and any(weights[0]):
            cells = tuple(chain.from_iterable(zip(cells, weights[0], strict=True)))
        if named := _NAMED_TOPIC.match(name):
            yield topic_id(named[0]), _words(cells)
        elif not is_named:
            yield topic_id(name) or str(place), _words(cells)


def _words(cells: Sequence[str]) -> list[WeightedWord]:
    """R pads the shorter topics with NA."""
    cells = list(cells)
    while cells and cells[-1] in ("", "NA", "NaN"):
        cells.pop()
    return parse_word_cells(cells)
