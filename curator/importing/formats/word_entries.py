"""A row for each topic and word: tidytext's beta, MALLET's word weights, and their like."""

from collections.abc import Sequence

from curator.importing.assembly import Ranking, assemble, unweighted
from curator.importing.cells import topic_id, topic_number
from curator.importing.model_file import ModelFile
from curator.importing.tables import (
    DOCUMENT_NAMES,
    TOPIC_NAMES,
    WEIGHT_NAMES,
    WORD_NAMES,
    TableView,
    named_column,
)
from curator.io.tables import Row, parse_number
from curator.topics import TopicModel


def read_topics(file: ModelFile) -> TopicModel | None:
    return _by_names(file) or _by_places(file)


def _by_names(file: ModelFile) -> TopicModel | None:
    table = TableView.under(
        file,
        lambda row: None not in (named_column(row, TOPIC_NAMES), named_column(row, WORD_NAMES)),
    )
    if table is None or table.has("document text title"):
        return None
    if not table.sample:
        raise file.error("it has a header, but no topics below it.")
    topic, word = table.find(TOPIC_NAMES), table.find(WORD_NAMES)
    names, words = table.cells(topic), table.cells(word)
    # A table with a row for each topic may have the same header.
    has_lists = len(set(names)) == len(names) and any(" " in cell for cell in words)
    if has_lists or any(table.sample[0].cells[len(table.names) :]) or not _are_words(words):
        return None
    weight, rank = table.find(WEIGHT_NAMES), table.find("rank position rang")
    if weight is None and rank is None:
        others = [c for c, name in enumerate(table.names) if name and c not in (topic, word)]
        numeric = [c for c in others if None not in map(parse_number, table.cells(c))]
        weight = numeric[0] if len(numeric) == 1 else None
    return _read(table, topic, word, weight, rank)


def _by_places(file: ModelFile) -> TopicModel | None:
    """Topic, word and weight in that order, under a header in any language or under none."""

    def has_topic(row: Row) -> bool:
        return topic_number(row.cells[0]) is not None

    def is_entry(row: Row) -> bool:
        return has_topic(row) and parse_number(row.cell(2)) is not None and not any(row.cells[3:])

    table = TableView.starting_at(file, is_entry, has_topic)
    if table is None or sum(map(is_entry, table.sample)) < 0.8 * len(table.sample):
        return None
    words = table.cells(1)
    is_worded = sum(parse_number(word) is None for word in words) > len(words) / 2
    if len(set(table.cells(0))) == len(words) or not is_worded or not _are_words(words):
        return None
    if named_column(table.names[1:2], DOCUMENT_NAMES) is not None:
        return None
    return _read(table, 0, 1, 2, None)


def _read(
    table: TableView, topic: int | None, word: int | None, weight: int | None, rank: int | None
) -> TopicModel:
    """The words go by their weights, or else by their ranks, or else by their rows."""
    file, is_mallet = table.file, not any(table.names[1:])
    ranking = Ranking(file, later_wins=is_mallet, smoothed=weight is not None)
    column, sign = (rank, -1) if weight is None else (weight, 1)
    ids: dict[str, str] = {}
    name = ""
    for row in table.rows():
        # A spreadsheet's merged cells, and pandas' grouped index, name a topic only once.
        if cell := row.cell(topic):
            name = ids.get(cell) or ids.setdefault(cell, topic_id(cell))
        value = row.number if column is None else parse_number(row.cell(column))
        if value is not None and name:
            ranking.add(name, row.cell(word), sign * value)
        elif row.cell(column).lower() not in ("na", "nan", "-inf"):
            raise file.damaged(f"row {row.number:,} does not give a topic, a word and a weight")
    topics = ranking.topics()
    if weight is None:
        topics = [(name, unweighted(word for word, _ in words)) for name, words in topics]
    format = "MALLET word weights" if is_mallet else "table of topics and words"
    return assemble(file, format, topics)


def _are_words(cells: Sequence[str]) -> bool:
    """Whether these are single words or short phrases, and not lists of them."""
    lists = sum(len(cell.split()) > 3 or cell.count(",") > 1 or "*" in cell[1:] for cell in cells)
    return lists < len(cells) / 3 and not any(cell.startswith(('["', "['", "[[")) for cell in cells)
