"""A file's rows below their header, and what the columns of topic models are called."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, Self

from curator.importing.cells import MISSING, TOPIC, integer, labelled_number, topic_number
from curator.importing.model_file import ModelFile
from curator.io.tables import Row, find_column, name_key, parse_number
from curator.records.column_names import IDS

# Each list of names is in order of preference.
TOPIC_NAMES = """topic_id topic_number topic_no topic_num topic_nr topic_index topic topics thema
    tema theme sujet topico cluster cluster_id component"""
WEIGHT_NAMES = """beta gamma phi theta weight probability prob proportion topic_weight
    topic_probability topic_prob topic_perc_contrib perc_contribution contribution share score value
    percent percentage ctfidf tfidf confidence importance loading gewicht wahrscheinlichkeit anteil
    poids probabilite peso probabilidad p count frequency freq n"""
DOCUMENT_NAMES = f"""record_id filename file_name file path doc_name document_name doc_id
    document_id id identifier document doc dokument documento name document_title title source
    {" ".join(IDS)}"""
_ONE_WORD = "word term token feature keyword lemma vocab vocabulary wort begriff mot terme palabra"
WORD_NAMES = f"{_ONE_WORD} words terms keywords"
_WORD_LIST_NAMES = f"""representation top_words top_n_words topic_words top_terms topic_terms
    top_keywords topic_keywords topic_keys highest_prob top_terms_phi words terms keywords keys
    tokens word_list woerter worter begriffe mots termes palabras terminos parole palavras woorden
    {_ONE_WORD}"""

_TITLE_ROWS = 20
_ROWS_ABOVE_DATA = 8
_NUMBERED_WORD = re.compile(r"(top)?(word|term|token|keyword|rank|wort|mot|palabra|w)\d{1,9}")
_DESCRIBED = re.compile(rf"(?:{TOPIC}[\s_.#]{{0,3}})?(-?\d{{1,5}})[\s_:.(-]+(\S.*)", re.IGNORECASE)
_PREFIXED = re.compile(r"(\D{1,30})(\d{1,5})")
_ROLE = re.compile(r"(weights?|prob\w*|scores?|words?|terms?|share|proportion|percent\w*)\W*", re.I)
_ORANGE_CELL = re.compile(r"(?:string|discrete|time|meta|class|weight|ignore|[csdtm])?|.*=.*")
# Orange can also put a column's type and role before its name, as in 'mS#Topics'.
_ORANGE_PREFIX = re.compile(r"^(?:[cmi]?[CDST]#|[cmi]#)")


class TableView:
    """The rows below a `header`, or all the rows. Readers judge a table by its `sample`."""

    def __init__(self, file: ModelFile, header: Row | None) -> None:
        self.file = file
        self.header = header
        self.names = header.cells if header else []
        self._after = header.number if header else 0
        self.sample = [row for row in file.first_rows if row.number > self._after]

    @classmethod
    def under(cls, file: ModelFile, is_header: Callable[[list[str]], object]) -> Self | None:
        """The table under the first row, below any titles, that `is_header` accepts."""
        rows = file.first_rows[:_TITLE_ROWS]
        return next((cls(file, row) for row in rows if is_header(row.cells)), None)

    @classmethod
    def starting_at(
        cls,
        file: ModelFile,
        is_data: Callable[[Row], object],
        may_be_data: Callable[[Row], object] = lambda _: False,
    ) -> Self | None:
        """The table that starts at the first row of data, under whatever row is above that.

        It takes in rows just above that `may_be_data`, so a damaged row never passes for a title.
        """
        rows = file.first_rows[:_ROWS_ABOVE_DATA]
        first = next((place for place, row in enumerate(rows) if is_data(row)), None)
        if first is None:
            return None
        while first and may_be_data(rows[first - 1]):
            first -= 1
        return cls(file, rows[first - 1] if first else None)

    def skip_orange_header(self) -> bool:
        """Orange follows the names with a row of types and, unless it is empty, one of roles."""
        self.names = without_orange_marks(self.names)
        after = self._after
        for _ in range(2):
            if self.sample and is_orange_row(self.sample[0]):
                self._after = self.sample.pop(0).number
        return self._after > after

    def rows(self) -> Iterator[Row]:
        """All the table's rows. A header that is repeated is left out."""
        header = self.header.cells if self.header else None
        return (row for row in self.file.rows() if row.number > self._after and row.cells != header)

    def find(self, names: str) -> int | None:
        return named_column(self.names, names)

    def has(self, names: str) -> bool:
        return self.find(names) is not None

    def cells(self, column: int | None) -> list[str]:
        return [row.cell(column) for row in self.sample]

    def filled(self, column: int) -> list[str]:
        return [cell for cell in self.cells(column) if cell.lower() not in MISSING]

    def is_numeric(self, column: int) -> bool:
        """Whether a column holds numbers. A few damaged cells are for the reader to name."""
        cells = self.filled(column)
        return sum(parse_number(cell) is None for cell in cells) <= len(cells) / 3

    def holds_topic_numbers(self, column: int) -> bool:
        cells = self.filled(column)
        return sum(topic_number(cell) is not None for cell in cells) > 0.7 * len(cells)

    def holds_shares(self, column: int) -> bool:
        numbers = [n for n in map(parse_number, self.filled(column)) if n is not None]
        return bool(numbers) and self.is_numeric(column) and 0 <= min(numbers) <= max(numbers) <= 1


def named_column(header: Sequence[str], names: str) -> int | None:
    """The column of the first of `names`, which spaces divide, among the header's first 200."""
    words = ["" if cell[:1].isdigit() else cell[:60] for cell in header[:200]]
    return find_column(words, *names.split())


def word_list_column(header: Sequence[str]) -> int | None:
    """The column of all a topic's words in one cell, such as 'Top 10 words'."""
    if any(map(is_numbered_word, header)):
        return None
    plain = [re.sub(r"(?i)^top[\s_]*\d+", "top", cell) for cell in header[:200]]
    return named_column(plain, _WORD_LIST_NAMES)


def is_numbered_word(cell: str) -> bool:
    """Whether a header cell is like 'Word 3' or 'term_1'."""
    return _NUMBERED_WORD.fullmatch(name_key(cell[:40])) is not None


def is_orange_row(row: Row) -> bool:
    return "continuous" in row.cells or all(map(_ORANGE_CELL.fullmatch, row.cells))


def without_orange_marks(header: Sequence[str]) -> list[str]:
    return [_ORANGE_PREFIX.sub("", cell) for cell in header]


class TopicColumn(NamedTuple):
    column: int
    label: str
    words: Sequence[str] = ()
    """The topic's first words, where the header gives them too."""


def numbered_topics(header: Sequence[str]) -> list[TopicColumn]:
    """The columns that are each headed by a topic's number, in the commonest of the spellings.

    '3', 'Topic 3', 'V3', 'prob_3', 'Topic 3 Weight' and '3 silk lace cotton' are all known.
    Only those like 'Topic 3' and 'V3' may have gaps, or start above 1.
    """
    spellings: dict[str, list[TopicColumn]] = defaultdict(list)
    for column, cell in enumerate(header):
        if (number := labelled_number(cell)) is not None:
            spellings["labelled"].append(TopicColumn(column, str(number)))
        elif (number := integer(cell)) is not None:
            spellings["bare"].append(TopicColumn(column, str(number)))
        elif parse_number(cell) is not None:
            continue
        elif match := _DESCRIBED.fullmatch(cell):
            words = [] if _ROLE.fullmatch(match[2]) else re.findall(r"[^\W_]+", match[2])
            kind = "described" if words else match[2].lower()
            spellings[kind].append(TopicColumn(column, str(int(match[1])), words))
        elif (match := _PREFIXED.fullmatch(cell)) and not is_numbered_word(cell):
            spellings[match[1]].append(TopicColumn(column, str(int(match[2]))))
    series = [
        columns
        for kind, columns in spellings.items()
        if len(columns) > 1 and (kind == "labelled" or _has_no_gaps(columns))
    ]
    return max(series, key=len, default=[])


def _has_no_gaps(columns: Sequence[TopicColumn]) -> bool:
    numbers = sorted(int(column.label) for column in columns)
    return numbers[0] <= 1 and numbers == list(range(numbers[0], numbers[0] + len(numbers)))
