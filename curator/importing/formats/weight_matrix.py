"""A weight for every document and topic, with a header or without.

DARIAH's Topics Explorer, jsLDA, Voyant, Orange, R's `posterior` and most data frames write this.
"""

from collections.abc import Iterator, Sequence
from itertools import islice, takewhile
from operator import itemgetter
from statistics import median

import numpy as np

from curator.importing.cells import MISSING, counts_up, integer, is_fraction, labelled_number
from curator.importing.model_file import ModelFile
from curator.importing.naming import Naming, find_naming
from curator.importing.raw_doc_topics import MAX_SHARE, NumberedCells, RawDocTopics
from curator.importing.tables import TableView, TopicColumn, is_orange_row, numbered_topics
from curator.io.tables import Row, parse_number

MAX_TURNED = 20_000_000
"""The most cells in a table with a row for each topic, which cannot be streamed."""

_FORMAT = "table of documents and topics"


def read_weights(file: ModelFile) -> RawDocTopics | None:
    return _turned(file) or _by_names(file) or _by_places(file)


def _turned(file: ModelFile) -> RawDocTopics | None:
    """A row for each topic, called like 'Topic 3', and a column for each document."""

    def is_topic(row: Row) -> bool:
        return row.cells[0][:2].isalpha() and labelled_number(row.cells[0]) is not None

    table = TableView.starting_at(file, is_topic)
    if table is None or not table.names or len(table.sample) < 2:
        return None
    if not all(is_topic(row) and _ends_in_numbers(row) for row in table.sample):
        return None
    names = _trimmed(table.names)[1:]
    body = list(islice(table.rows(), MAX_TURNED // (len(names) + 1) + 1))
    if len(body) * (len(names) + 1) > MAX_TURNED:
        limit = f"the limit of {MAX_TURNED:,} cells for a table with a row for each topic"
        raise file.error(f"it passes {limit}. Save it with a row for each document.")
    raw = RawDocTopics(file, _FORMAT, "dense")
    raw.labels = [str(labelled_number(row.cells[0])) for row in body]
    for row in body:
        if len(raw.numbers(row.cells[1 : len(names) + 1], row.number)) < len(names):
            raise file.damaged(f"row {row.number:,} does not have one weight for each document")
    is_named = not counts_up([name.lstrip("VX") for name in names])
    for name in names:
        raw.new_document(name if is_named else None)
    turned = [(c + 1, [row.cells[c] for row in body]) for c in range(1, len(names) + 1)]
    raw.add_dense(turned, least_total=_scaling(raw, turned[:200]))
    return raw


def _by_names(file: ModelFile) -> RawDocTopics | None:
    table = TableView.under(file, _numbers_topics) or _under_words(file)
    if table is None:
        return None
    table.skip_orange_header()
    if not table.sample:
        return None
    names = _trimmed(table.names)
    # R leaves out the corner of its header, unless it is the last column that has no name.
    if all(len(_trimmed(row.cells)) == len(names) + 1 for row in table.sample[:20]):
        is_last = len(table.names) > len(names) and not _has_fractions(table, len(names))
        names = [*names, ""] if is_last or any(map(is_fraction, table.cells(0))) else ["", *names]
    table.names, table.sample = names, [_mended(row, len(names)) for row in table.sample]
    topics = numbered_topics(names)
    if not topics:
        shares = [c for c, name in enumerate(names) if name and table.holds_shares(c)]
        topics = [TopicColumn(c, names[c]) for c in shares if not counts_up(table.cells(c), 2)]
        if len(topics) < max(2, len(names) - 3):
            return None
    if not all(table.is_numeric(topic.column) for topic in topics[:20]):
        return None
    raw = RawDocTopics(file, _FORMAT, "dense")
    raw.labels = [topic.label for topic in topics]
    raw.words = {topic.label: topic.words for topic in topics if topic.words}
    columns = [topic.column for topic in topics]
    return _fill(raw, table, len(names), columns, find_naming(table, set(columns)))


def _numbers_topics(cells: list[str]) -> bool:
    """A header may write its numbers as '0.0, 1.0, 2.0', but two such cells may be weights."""
    count, has_fractions = len(numbered_topics(cells)), any(map(is_fraction, cells))
    is_whole = all(integer(cell) is not None for cell in filter(is_fraction, cells))
    return count > 2 * has_fractions and is_whole


def _under_words(file: ModelFile) -> TableView | None:
    """The table under the last row of words above the figures."""
    for row in [*takewhile(lambda row: not _ends_in_numbers(row), file.first_rows[:20])][::-1]:
        words = [cell for cell in row.cells if cell.lower() not in MISSING]
        if len(words) > 1 and {*map(parse_number, words)} == {None} and not is_orange_row(row):
            return TableView(file, row)
    return None


def _by_places(file: ModelFile) -> RawDocTopics | None:
    """No header: up to three columns that name the document, and then the weights."""
    table = TableView.starting_at(
        file, _ends_in_numbers, lambda r: any(map(is_fraction, r.cells[1:]))
    )
    if table is None:
        return None
    width = int(median(len(_trimmed(row.cells)) for row in table.sample[:-1] or table.sample))
    table.sample = [_mended(row, width) for row in table.sample]
    lead = 1 + max((c for c in range(width) if not table.is_numeric(c)), default=-1)
    while lead < 2 and _holds_ids(table, lead):
        lead += 1
    if width - lead < 2 or lead > 3:
        return None
    raw = RawDocTopics(file, _FORMAT, "dense", first=0)
    raw.is_guess = not _has_fractions(table, lead)
    raw.labels = [str(number) for number in range(width - lead)]
    # A counter is passed over if a name follows it. Alone, it may be the documents' ids.
    name = None if not lead else 1 if lead > 1 and counts_up(table.cells(0)) else 0
    return _fill(raw, table, width, range(lead, width), Naming(name))


def _holds_ids(table: TableView, column: int) -> bool:
    """Whether a column of whole numbers holds ids or row numbers, and not counts of words."""
    cells = table.cells(column)
    is_distinct = all(map(str.isdigit, cells)) and len(set(cells)) >= 0.9 * len(cells)
    return is_distinct and (counts_up(cells, 3) or _has_fractions(table, column + 1))


def _has_fractions(table: TableView, start: int) -> bool:
    return any(is_fraction(cell) for row in table.sample for cell in row.cells[start:])


def _fill(
    raw: RawDocTopics, table: TableView, width: int, columns: Sequence[int], naming: Naming
) -> RawDocTopics:
    weights_in = itemgetter(*columns)

    def rows() -> Iterator[NumberedCells]:
        for row in table.rows():
            row = _mended(row, width, naming.name)
            if len(row.cells) <= columns[-1] or any(row.cells[width:]):
                raise raw.file.damaged(
                    f"row {row.number:,} does not have one weight for each topic"
                )
            naming.new_document(raw, row)
            yield row.number, weights_in(row.cells)

    sample = [(r.number, weights_in(r.cells)) for r in table.sample if len(r.cells) > columns[-1]]
    raw.add_dense(rows(), least_total=_scaling(raw, sample))
    return raw


def _scaling(raw: RawDocTopics, sample: Sequence[NumberedCells]) -> float | None:
    """If the weights are to be scaled to add up to 1, the least that a row is divided by."""
    values = np.nan_to_num([raw.numbers(cells, row) for row, cells in sample], posinf=0)
    if not values.any():
        return None
    sums = values.sum(axis=-1)
    usual = median(sums[sums > 0].tolist() or [1])
    # NMF gives a document that fits no topic one tiny weight, which must not become 1.
    least = 1 if (values == values.round()).all() else usual / 3
    if values.max() > MAX_SHARE:
        if not 95 < usual < 105:
            raw.file.note("its weights were scaled to add up to 1 in each document.")
        return least
    if 0.9 < usual < 1.1:
        return None
    text = f"a document's weights add up to about {usual:.2f}, and not to 1."
    choices = [("shares", "scale them to add up to 1"), ("as-given", "keep them as they are")]
    # BERTopic's weights add up to little for an outlier. Scaling them up would give it tags.
    likeliest = "as-given" if raw.file.is_for_bertopic else "shares"
    return least if raw.file.ask("weights", text, choices, likeliest) == "shares" else None


def _mended(row: Row, width: int, name: int | None = None) -> Row:
    """The row with a name put together again that its unquoted commas had divided."""
    if len(row.cells) <= width:
        return row
    cells = _trimmed(row.cells)
    extra = len(cells) - width
    start = name if name is not None else int(integer(cells[0]) is not None)
    if extra <= 0 or start >= width or parse_number(cells[start + extra]) is not None:
        return row
    joined = ",".join(cells[start : start + extra + 1])
    return Row(row.number, [*cells[:start], joined, *cells[start + extra + 1 :]])


def _trimmed(cells: list[str]) -> list[str]:
    return cells[: 1 + max(column for column, cell in enumerate(cells) if cell)]


def _ends_in_numbers(row: Row) -> bool:
    last = _trimmed(row.cells)[-2:]
    return len(last) == 2 and all(parse_number(cell) is not None or cell == "NaN" for cell in last)
