"""A table with a column of topics: a row for each document and topic, or for each document.

tidytext's gamma, BERTopic's `get_document_info` and R's `topics` are of this kind.
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from curator.importing.cells import (
    MISSING,
    counts_up,
    is_fraction,
    parse_word_list,
    topic_id,
    topic_number,
)
from curator.importing.formats.bertopic import has_topic_names
from curator.importing.model_file import ModelFile
from curator.importing.naming import Naming, find_naming
from curator.importing.raw_doc_topics import MAX_SHARE, RawDocTopics
from curator.importing.tables import (
    TOPIC_NAMES,
    WEIGHT_NAMES,
    TableView,
    named_column,
    numbered_topics,
    word_list_column,
)
from curator.io.tables import Row, parse_number
from curator.topics import MIN_WEIGHT

_FORMAT = "table of documents' topics"
_MAIN_TOPIC = "dominant_topic main_topic top_topic assigned_topic best_topic"
_ANY_TOPIC = f"{_MAIN_TOPIC} {TOPIC_NAMES}"
_NO_SHARES = "count n frequency freq beta phi"


class _Columns(NamedTuple):
    naming: Naming
    topic: int
    weight: int | None = None
    words: int | None = None


def read_weights(file: ModelFile) -> RawDocTopics | None:
    table = TableView.under(file, lambda cells: named_column(cells, _ANY_TOPIC) is not None)
    # A title above R's header of '' and 'V1' may pass for a header too.
    if table is None or any(row.cells[:2] == ["", "V1"] for row in table.sample[:1]):
        return _by_places(file)
    topic = table.find(_ANY_TOPIC) or 0
    if numbered_topics(table.names) or not table.holds_topic_numbers(topic):
        return None
    weight, words, rank = _weight_column(table), word_list_column(table.names), table.find("rank")
    taken = [topic, weight, words, rank]
    if table.has("representative_document top_n_words") or has_topic_names(table):
        text = table.find("document")
        naming = find_naming(table, [*taken, text, table.find("name")])._replace(text=text)
        return _one_each(table, _Columns(naming, topic, weight, words), is_bertopic=True)
    columns = _Columns(find_naming(table, taken), topic, weight, words)
    if weight is None and rank is not None:
        return _ranked(table, columns)
    if columns.naming.name is None or table.has(_MAIN_TOPIC):
        return _one_each(table, columns)
    return _several_each(table, columns)


def _weight_column(table: TableView) -> int | None:
    weight = table.find(WEIGHT_NAMES)
    if weight is not None and weight != table.find(_NO_SHARES):
        return weight
    shares = [column for column in range(len(table.names)) if _holds_weights(table, column)]
    if len(shares) != 1 or len(table.names) > 4:
        return None
    table.file.note(f"the column “{table.names[shares[0]]}” was read as the topics' weights.")
    return shares[0]


def _holds_weights(table: TableView, column: int) -> bool:
    return table.holds_shares(column) and any(map(is_fraction, table.cells(column)))


def _by_places(file: ModelFile) -> RawDocTopics | None:
    """A name, a topic's number and perhaps a weight, under any header or none."""
    table = TableView.starting_at(
        file, lambda r: r.cells[0] and topic_number(r.cell(1)) is not None
    )
    if table is None or not table.holds_topic_numbers(1):
        return None
    above = [row for row in file.first_rows[: -len(table.sample)] if row.cell(1)]
    if any(any(row.cells[3:]) for row in table.sample) or any(
        is_fraction(r.cell(1)) for r in above
    ):
        return None
    # Any row between the header and the first sound one is damaged, and must not be passed over.
    if above:
        table = TableView(file, min(above, key=lambda row: bool(row.cells[0])))
    if any(table.cells(2)):
        if not _holds_weights(table, 2) or numbered_topics(table.names):
            return None
        return _several_each(table, _Columns(Naming(0), 1, 2))
    is_named = not counts_up(table.cells(0)) or any(table.names[:1])
    raw = _one_each(table, _Columns(Naming(0 if is_named else None), 1))
    raw.is_guess = table.find("V1 x") != 1  # R's name for a lone column.
    return raw


def _one_each(table: TableView, columns: _Columns, *, is_bertopic: bool = False) -> RawDocTopics:
    raw = RawDocTopics(table.file, "BERTopic document info" if is_bertopic else _FORMAT, "assigned")
    is_bertopic |= table.file.is_for_bertopic
    for row, topic, share in _entries(raw, table, columns):
        document = columns.naming.new_document(raw, row)
        # BERTopic leaves the probability at 0 when it moves an outlier into a topic.
        if is_bertopic and parse_number(row.cell(columns.weight) or "0") is not None:
            share = max(share or 1.0, MIN_WEIGHT)
        if topic:
            raw.add(document, topic, share)
            if columns.words is not None and (label := topic_id(topic)) not in raw.words:
                raw.words[label] = [word for word, _ in parse_word_list(row.cell(columns.words))]
    return raw


def _several_each(table: TableView, columns: _Columns) -> RawDocTopics:
    file, raw = table.file, RawDocTopics(table.file, _FORMAT, "assigned")
    documents: dict[str, int] = {}
    rows: Counter[str] = Counter()
    for row, topic, share in _entries(raw, table, columns):
        name = row.cell(columns.naming.name)
        if name not in documents:
            documents[name] = columns.naming.new_document(raw, row)
        if topic:
            rows[topic] += 1
            raw.add(documents[name], topic, share)
    if file.is_trial or rows.total() <= raw.count:
        return raw
    if columns.weight is None:
        _refuse_unknown_weights(table, columns)
    *others, last = rows.values()
    is_whole = set(others) == {raw.count}
    if is_whole and last < raw.count and len(others) > 1 and raw.count > 10:
        raise file.error("the file is cut short: its last topic lacks some of the documents.")
    raw.layout = "dense" if is_whole else "sparse"
    keys = np.frombuffer(raw.documents, np.int32) * np.int64(len(raw.labels))
    keys += np.frombuffer(raw.topics, np.int32)
    keys.sort()
    if repeated := keys[1:][keys[1:] == keys[:-1]][:1].tolist():
        twice = raw.names[repeated[0] // len(raw.labels)]
        cause = "Its id is a duplicate, or the file holds two runs."
        raise file.error(f"the document “{twice}” is given the same topic twice. {cause}")
    raw.sort_by_serial_number()
    return raw


def _refuse_unknown_weights(table: TableView, columns: _Columns) -> None:
    """To weigh every row as 1 would tag each document with even the slightest of its topics."""
    for column, name in enumerate(table.names):
        is_free = name and column not in (columns.topic, *columns.naming)
        if is_free and table.filled(column) and table.is_numeric(column):
            cure = (
                "If they are shares or percentages, call that column “weight”. If not, delete it."
            )
            raise table.file.error(f"the numbers under “{name}” may be weights. {cure}")


def _ranked(table: TableView, columns: _Columns) -> RawDocTopics:
    """The Topic Modeling Tool's docs-in-topics, which ranks every document under every topic."""
    raw = RawDocTopics(table.file, "Topic Modeling Tool ranks", "ranked")
    seen = set()
    for row, topic, _ in _entries(raw, table, columns):
        raw.column(topic)
        if (name := row.cell(columns.naming.name)) not in seen:
            seen.add(name)
            columns.naming.new_document(raw, row)
    table.file.note(
        "it ranks documents but gives no weights, so no record can be tagged from it. Use"
        " TopicsInDocs.csv or topics-in-docs.csv instead."
    )
    return raw


def _entries(
    raw: RawDocTopics, table: TableView, columns: _Columns
) -> Iterator[tuple[Row, str, float]]:
    """Each row, with its topic and that topic's share. The topic is empty if it has none."""
    numbers = [parse_number(cell) or 0 for cell in table.cells(columns.weight)]
    is_percent = sum(n > MAX_SHARE for n in numbers) > len(numbers) / 10 and max(numbers) <= 100
    if is_percent and not table.has("percent percentage"):
        table.file.note("its weights go above 1, and were read as percentages.")
    # A workbook leaves out the empty cells at the end of a row.
    width = 0 if table.file.is_workbook else max(columns.topic, columns.weight or 0) + 1
    for row in table.rows():
        topic, share = row.cell(columns.topic), 1.0
        topic = "" if topic.lower() in MISSING else topic
        is_stray = topic and not topic.isdecimal() and topic_number(topic) is None
        if is_stray or len(row.cells) < width:
            raise table.file.damaged(f"row {row.number:,} does not give a document's topic")
        if topic and columns.weight is not None:
            share = raw.share(row.cell(columns.weight), row.number, 100 if is_percent else 1)
        yield row, topic, share
