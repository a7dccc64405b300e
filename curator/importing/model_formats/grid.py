"""A word in each cell, with a row or a column for each topic, perhaps with weights between.

DARIAH's Topics Explorer, Voyant and R's `terms` write this, as do most data frames.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice, zip_longest
from statistics import median

from curator.importing.assembly import KEPT_WORDS, MAX_TOPICS, assemble, check_count
from curator.importing.headers import is_numbered_word, numbered_topics, topic_column
from curator.importing.model_file import ModelFile
from curator.importing.spelling import (
    MISSING,
    TOPIC,
    WeightedWord,
    counts_up,
    is_fraction,
    is_prose,
    parse_word_cells,
    topic_id,
    topic_number,
)
from curator.io.tables import Row, name_key, parse_number
from curator.records.column_names import is_familiar
from curator.topics import TopicModel

_NAMES_A_TOPIC = re.compile(rf"{TOPIC}[\s_.#:]*-?\d", re.IGNORECASE)
_NUMBERED_WEIGHT = re.compile(r"(weight|prob|probability|score|beta|p)\d{1,9}")


def read_grid(file: ModelFile) -> TopicModel | None:
    top = _top_row(file.early)
    if top is None or not _holds_words(body := file.below(top) or [top]):
        return None
    has_header = top not in body and _is_header(top.cells, body)
    side = [row.cells[0] for row in file.early if row.number >= top.number + has_header]
    has_side = _are_labels(side)
    if has_side and len(set(side)) < len(side) and not any(map(is_numbered_word, top.cells)):
        return None
    if not has_header:
        is_typed = not has_side and (_is_list(file) or sum(map(bool, top.cells)) == 2)
        if is_typed or sum(map(is_familiar, top.cells)) > 1:
            return None
        if top is not file.early[0]:
            title = file.early[0].cells[0][:80]
            file.note(f"“{title}” was taken for a title, and not for a topic.")
    header = top.cells if has_header else None
    way = _way(file, header or [""], side[0] if has_side else "")
    rows = file.rows(top) if has_header else (r for r in file.rows() if r.number >= top.number)
    read = _rows if way == "rows" else _columns
    return assemble(file, f"table with topics as {way}", read(file, header, rows, has_side))


def _top_row(rows: Sequence[Row]) -> Row | None:
    """The first row that is too wide for a title. None if this is no table."""
    widths = [sum(map(bool, row.cells)) for row in rows]
    usual = median(widths) if rows else 0
    least = max(2, min(3, usual - 1))
    return (
        next(r for r, width in zip(rows, widths, strict=True) if width >= least)
        if usual >= 2
        else None
    )


def _is_header(cells: Sequence[str], body: Sequence[Row]) -> bool:
    if _are_labels([row.cells[0] for row in body]) and (not cells[0] or topic_column(cells) == 0):
        return True
    numbered = max(len(numbered_topics(cells)), sum(map(is_numbered_word, cells)))
    # pandas numbers its columns from 0. A row of other numerals is a junk topic.
    is_numerals = all(cell.isdigit() for cell in cells) and cells[0] != "0"
    if numbered >= max(2, sum(map(bool, cells)) / 5):
        return not is_numerals or len(cells) == len(body[0].cells) - 1
    return (
        _are_names(cells)
        and len(body) > 2
        and not any(c[:1].isupper() for r in body for c in r.cells)
    )


def _are_names(cells: Sequence[str]) -> bool:
    return all(
        cell[:1].isupper() and topic_number(cell) is None and not is_familiar(cell)
        for cell in cells
    )


def _way(file: ModelFile, header: Sequence[str], first_label: str) -> str:
    """Whether the topics are the 'rows' or the 'columns'."""
    if first_label and (_NAMES_A_TOPIC.match(first_label) or topic_column(header) == 0):
        return "rows"
    if sum(bool(_NAMES_A_TOPIC.match(cell)) for cell in header) > 1:
        return "columns"
    if any(map(is_numbered_word, header)):
        return "rows"
    if is_numbered_word(first_label) or name_key(header[0]) in ("rank", "word", "term"):
        return "columns"
    file.is_guess = True
    text = "nothing in this table says whether its rows or its columns are the topics."
    choices = [("rows", "each row is a topic"), ("columns", "each column is a topic")]
    return file.ask("topics_as", text, choices, "columns" if _are_names(header) else "rows")


def _holds_words(rows: Sequence[Row]) -> bool:
    cells = [cell for row in rows[:30] for cell in row.cells[1:200]]
    cells = [cell for cell in cells if cell.lower() not in MISSING]
    words = [cell for cell in cells if parse_number(cell) is None]
    is_weights = sum(map(is_fraction, cells)) > 0.6 * len(cells) or len(words) < len(cells) / 3
    is_long = sum(len(word.split()) > 3 for word in words) > len(words) / 5
    is_long |= sum(len(row.cells[0].split()) > 4 for row in rows) > len(rows) / 2
    return bool(words) and not is_weights and not is_long and not is_prose(words)


def _is_list(file: ModelFile) -> bool:
    """Whether the file is lines of words as a person types them, which need no question."""
    if file.options.topics_as or file.is_workbook:
        return False
    is_spaced = all(re.search(r"[,;|] ", line) for _, line in file.head[-3:])
    return is_spaced and not any('"' in line for _, line in file.head)


def _are_labels(cells: Sequence[str]) -> bool:
    """Whether the first column names the rows, and holds no words."""
    if all(_NAMES_A_TOPIC.match(cell) or is_numbered_word(cell) for cell in cells):
        return True
    return all(topic_number(cell) is not None for cell in cells) and (
        len(cells) > 1 or counts_up(cells)
    )


def _rows(
    file: ModelFile, header: list[str] | None, rows: Iterator[Row], has_side: bool
) -> Iterator[tuple[str, list[WeightedWord]]]:
    names = header or []
    label = topic_column(names)
    label = 0 if label is None and has_side else label
    columns = [
        column
        for column, name in enumerate(names)
        if is_numbered_word(name) or _NUMBERED_WEIGHT.fullmatch(name_key(name))
    ]
    columns.sort(key=lambda column: int(re.sub(r"\D", "", name_key(names[column]))))
    for place, row in enumerate(islice(rows, MAX_TOPICS + 1)):
        # R leaves out the corner of its header.
        extra = int(has_side and len(row.cells) == len(names) + 1 and 0 in columns)
        cells = [row.cell(column + extra) for column in columns]
        if not columns:
            cells = [cell for column, cell in enumerate(row.cells) if column != label]
            # MALLET's keys, split into cells by a spreadsheet, have an alpha before the words.
            is_alpha = len(cells) > 3 and is_fraction(cells[0]) and not is_fraction(cells[2])
            cells = cells[is_alpha:]
        yield str(place) if label is None else topic_id(row.cell(label)), _words(cells)


def _columns(
    file: ModelFile, header: list[str] | None, rows: Iterator[Row], has_side: bool
) -> Iterator[tuple[str, list[WeightedWord]]]:
    body = [row.cells[has_side:] for row in islice(rows, 2 * KEPT_WORDS)]
    columns = list(zip_longest(*body, fillvalue=""))
    check_count(file, len(columns))
    names = header or []
    if has_side and len(names) > len(columns):
        names = names[1:]
    if len(names) > len(columns) and any(names[len(columns) :]):
        raise file.damaged("the last topics have no words")
    is_weights = [all(is_fraction(cell) for cell in column if cell) for column in columns]
    is_named = sum(bool(_NAMES_A_TOPIC.match(name)) for name in names) > 1
    place = 0
    for index, column in enumerate(columns):
        if is_weights[index]:
            continue
        cells: Sequence[str] = column
        if is_weights[index + 1 : index + 2] == [True] and any(columns[index + 1]):
            cells = list(chain.from_iterable(zip(column, columns[index + 1], strict=True)))
        name = names[index] if index < len(names) else ""
        number = re.search(r"\d{1,9}", name) if _NAMES_A_TOPIC.match(name) else None
        is_outlier = number is not None and name[: number.start()].endswith((" -", "_-"))
        if not is_outlier and (number or not is_named):
            yield str(int(number[0])) if number else topic_id(name) or str(place), _words(cells)
        place += 1


def _words(cells: Sequence[str]) -> list[WeightedWord]:
    """R pads the shorter topics with NA."""
    cells = list(cells)
    while cells and cells[-1] in ("", "NA", "NaN"):
        cells.pop()
    return parse_word_cells(cells)
