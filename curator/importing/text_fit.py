"""How well each record's text fits the topics that a document gives it."""

from array import array
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from curator.progress import Progress
from curator.records.record import Record
from curator.strings import fold
from curator.text.matrices import to_unit_length
from curator.text.words import split_words
from curator.topics import DocTopics, TopicModel

Floats = NDArray[np.float64]
Rows = NDArray[np.intp]

_TOPIC_WORDS = 20
# Words are compared by their first letters, since a model's words may be stems.
_PREFIX = 5
_CHARACTERS_IN_ALL = 20_000_000
_CHARACTERS_EACH = 600
_BLOCK = 20_000
_SLIGHT = 0.08


@dataclass(frozen=True, eq=False)
class TextFit:
    """Two matrices with a row for each matched record, in order, and a column for each topic."""

    records: Rows
    """Each row's record number."""
    named: csr_array
    """How much of each topic's words the record's text holds. An empty row holds none."""
    weights: csr_array
    """The topics of the record's document."""
    coverage: float
    """The share of all the topics' words that some record holds."""
    length: float
    """The records' mean length, in characters."""

    @cached_property
    def telling(self) -> Rows:
        """The rows that have both topic words and weights."""
        return np.flatnonzero(np.diff(self.named.indptr) * np.diff(self.weights.indptr))

    def of(self, records: Rows, documents: Rows) -> Floats:
        """For each pair of rows, the cosine of what sets each apart from the average row."""
        (text_mean, text_size), (mean, size) = self._centres
        shared = np.zeros(len(records))
        for start in range(0, len(records), _BLOCK):
            part = slice(start, start + _BLOCK)
            named, weights = self.named[records[part]], self.weights[documents[part]]
            shared[part] = (named * weights).sum(axis=1) - named @ mean - weights @ text_mean
        fits: Floats = (shared + mean @ text_mean) / (text_size[records] * size[documents])
        return fits

    @cached_property
    def _centres(self) -> list[tuple[Floats, Floats]]:
        """For each matrix, its average row, and each row's distance from that."""
        centres = []
        for matrix in (self.named, self.weights):
            mean = matrix[self.telling].mean(axis=0)
            squares = (matrix * matrix).sum(axis=1) - 2 * (matrix @ mean) + mean @ mean
            centres.append((mean, np.sqrt(np.maximum(squares, 1e-4))))
        return centres


def measure_fit(
    doc_topics: DocTopics,
    model: TopicModel,
    links: NDArray[np.int32],
    records: Iterable[Record],
    progress: Progress,
    most: int | None = None,
) -> TextFit:
    """`links` holds each document's record, or less than 0. `most` limits the records read."""
    documents = np.flatnonzero(links >= 0)
    documents = documents[np.argsort(links[documents])][:most]
    numbers = links[documents].astype(np.intp)
    keys, topics = _topic_words(model)
    held, length = _words_held(records, numbers, keys, progress)
    holders = held.sum(axis=0)
    rarity = np.log((len(numbers) + 1) / (holders + 0.5))
    rows = np.full(doc_topics.count, -1, np.int32)
    rows[documents] = np.arange(len(documents))
    kept = np.flatnonzero((rows >= 0)[doc_topics.documents])
    weights = csr_array(
        (doc_topics.weights[kept], (rows[doc_topics.documents[kept]], doc_topics.topics[kept])),
        shape=(len(numbers), len(model.topics)),
        dtype=np.float32,
    )
    topics = csr_array(topics * rarity[:, None], dtype=np.float32)
    blocks = (held[start : start + _BLOCK] @ topics for start in range(0, len(numbers), _BLOCK))
    named = vstack([_without_slight(to_unit_length(block)) for block in blocks], format="csr")
    coverage = np.count_nonzero(holders) / max(1, len(keys))
    return TextFit(numbers, named, to_unit_length(weights), float(coverage), length)


def _keys(text: str) -> set[str]:
    return {word[:_PREFIX] for word in split_words(fold(text))}


def _topic_words(model: TopicModel) -> tuple[dict[str, int], csr_array]:
    """A number for each word, and each word's share in each topic: more where it ranks high."""
    keys: dict[str, int] = {}
    rows, columns, values = [], [], []
    for column, topic in enumerate(model.topics):
        for rank, word in enumerate(topic.words[:_TOPIC_WORDS]):
            for key in sorted(_keys(word)):
                rows.append(keys.setdefault(key, len(keys)))
                columns.append(column)
                values.append(1 / (rank + 3))
    matrix = csr_array((values, (rows, columns)), shape=(len(keys), len(model.topics)))
    return keys, to_unit_length(matrix)


def _words_held(
    records: Iterable[Record], numbers: Rows, keys: dict[str, int], progress: Progress
) -> tuple[csr_array, float]:
    """For each numbered record, a 1 for each topic word that it holds; and their mean length."""
    characters, most = 0, max(_CHARACTERS_EACH, _CHARACTERS_IN_ALL // len(numbers))
    wanted = set(numbers.tolist())
    columns, ends = array("i"), array("i", [0])
    for number, record in enumerate(islice(records, numbers[-1] + 1)):
        progress.update("Checking the records’ words", number, numbers[-1])
        if number in wanted:
            text = f"{record.title} {record.text[:most]}"
            characters += len(text)
            columns.extend(sorted(keys[key] for key in _keys(text) & keys.keys()))
            ends.append(len(columns))
    ones = np.ones(len(columns), np.float32)
    held = csr_array((ones, columns, ends), shape=(len(numbers), len(keys)))
    return held, characters / len(numbers)


def _without_slight(matrix: csr_array) -> csr_array:
    """A long record touches most topics a little, and those entries would fill the memory."""
    matrix.data[matrix.data < _SLIGHT] = 0
    matrix.eliminate_zeros()
    return matrix.copy()
