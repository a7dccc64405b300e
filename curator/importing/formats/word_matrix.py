"""A weight for every topic and word: Orange's table, jsLDA's topic words, `components_`."""

from collections.abc import Iterator, Sequence
from statistics import median

from curator.importing.assembly import FoundTopic, Ranking, assemble
from curator.importing.cells import MISSING, labelled_number, topic_id, topic_number
from curator.importing.model_file import ModelFile
from curator.importing.tables import (
    TOPIC_NAMES,
    WORD_NAMES,
    TableView,
    numbered_topics,
    without_orange_marks,
)
from curator.io.tables import Row, find_column, parse_number
from curator.topics import TopicModel

_LEAST_WORDS = 5
_FORMATS = {False: "table of word weights", True: "Orange table"}


def read_topics(file: ModelFile) -> TopicModel | None:
    return _words_as_rows(file) or _words_as_columns(file)


def _words_as_rows(file: ModelFile) -> TopicModel | None:
    table = TableView.under(file, lambda cells: numbered_topics(without_orange_marks(cells)))
    if table is None:
        return None
    format, topics = _FORMATS[table.skip_orange_header()], numbered_topics(table.names)
    if not table.sample or not all(table.is_numeric(topic.column) for topic in topics[:5]):
        return None
    word = table.find(WORD_NAMES)
    if word is None:
        if table.names[0] or len(table.sample) < _LEAST_WORDS or not _are_words(table.cells(0)):
            return None
        # Doc-topics look the same, but their rows add up to 1.
        usual = median(_total([row.cell(t.column) for t in topics]) for row in table.sample)
        if 0.9 < usual < 1.1 or 90 < usual < 110:
            return None
        word, file.is_guess = 0, True
    ranking = Ranking(file)
    for row in table.rows():
        for topic in topics:
            ranking.add(topic.label, row.cell(word), _weight(file, row, topic.column))
    return assemble(file, format, ranking.topics())


def _words_as_columns(file: ModelFile) -> TopicModel | None:
    table = TableView.under(file, lambda cells: sum(map(bool, cells)) >= _LEAST_WORDS)
    if table is None:
        return None
    format, names = _FORMATS[table.skip_orange_header()], table.names
    if not table.sample:
        return None
    columns = range(len(names))
    labels = [c for c in columns if None not in (labelled_number(r.cell(c)) for r in table.sample)]
    has_index = not names[0] or table.find(TOPIC_NAMES) == 0
    has_index &= None not in map(topic_number, table.cells(0))
    ids = labels[0] if labels else 0 if has_index else None
    others = (ids, find_column(names, "marginal_topic_probability"))
    named = [column for column in columns if names[column] and column not in others]
    if not _are_words([names[c].lower() if labels else names[c] for c in named]):
        return None
    words = [column for column in named if table.is_numeric(column)]
    if len(words) < max(_LEAST_WORDS - 1, len(named) - (2 if labels else 0)):
        return None
    # Doc-topics may have a row for each topic too, but then their columns add up to 1.
    if all(0.95 < _total(table.cells(column)) < 1.05 for column in words[:20]):
        return None
    file.is_guess = not labels

    def topics() -> Iterator[FoundTopic]:
        for place, row in enumerate(table.rows()):
            ranking = Ranking(file)
            name = str(place) if ids is None else topic_id(row.cell(ids))
            for column in words:
                ranking.add(name, names[column], _weight(file, row, column))
            yield from ranking.topics()

    return assemble(file, format, topics())


def _are_words(cells: Sequence[str]) -> bool:
    """Whether these look like a vocabulary, and not like names of documents or of topics."""
    plain = sum(cell.replace("_", "").isalpha() and not cell[0].isupper() for cell in cells)
    phrases = sum(cell.count(" ") == 1 and cell.replace(" ", "").isalpha() for cell in cells)
    # A sorted vocabulary starts with its numerals.
    numerals = sum(cell[:1].isdigit() and cell.isalnum() for cell in cells)
    return plain >= 2 and plain + phrases > 0.7 * (len(cells) - numerals)


def _total(cells: Sequence[str]) -> float:
    return sum(parse_number(cell) or 0 for cell in cells)


def _weight(file: ModelFile, row: Row, column: int) -> float:
    weight = parse_number(row.cell(column))
    if weight is None and (column >= len(row.cells) or row.cells[column].lower() not in MISSING):
        raise file.damaged(f"row {row.number:,} has no weight in column {column + 1:,}")
    return weight or 0.0
