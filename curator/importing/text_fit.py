"""How well each record's text fits the topics that a document gives it."""

from array import array
from collections.abc import Iterable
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
_CHANCE_PAIRS = 5000


class TextFit:
    """Two matrices with a row for each matched record, in order, and a column for each topic."""

    def __init__(
        self,
        doc_topics: DocTopics,
        model: TopicModel,
        links: NDArray[np.int32],
        records: Iterable[Record],
        progress: Progress,
        most: int | None = None,
    ) -> None:
        """`links` holds each document's record, or less than 0. `most` limits the records read."""
        documents = np.flatnonzero(links >= 0)
        documents = documents[np.argsort(links[documents])][:most]
        self.records: Rows = links[documents].astype(np.intp)
        """Each row's record number."""
        prefixes, topics = _topic_words(model)
        held, self.length = _words_held(records, self.records, prefixes, progress)
        self.coverage = int(np.count_nonzero(held.sum(axis=0))) / max(1, len(prefixes))
        """The share of all the topics' words that some record holds."""
        self.words = _topics_held(held, topics)
        """How much of each topic's words the record's text holds."""
        self.weights = _weights_of(documents, doc_topics, len(model.topics))
        self.usable = np.flatnonzero(np.diff(self.words.indptr) * np.diff(self.weights.indptr))
        """The rows that have both topic words and weights."""
        self.count = len(self.usable)

    @cached_property
    def own(self) -> Floats:
        """Each usable record's fit to its own document."""
        return self.between(self.usable, self.usable)

    @cached_property
    def chance(self) -> Floats:
        """The fits of records and documents paired at random, in rising order."""
        pairs: Rows = np.random.default_rng(0).choice(self.usable, (2, _CHANCE_PAIRS))
        return np.sort(self.between(*pairs))

    def between(self, records: Rows, documents: Rows) -> Floats:
        """For each pair of rows, the cosine of what sets each apart from the average row."""
        (text_mean, text_size), (mean, size) = map(self._centre, (self.words, self.weights))
        shared = np.zeros(len(records))
        for start in range(0, len(records), _BLOCK):
            part = slice(start, start + _BLOCK)
            words, weights = self.words[records[part]], self.weights[documents[part]]
            shared[part] = (words * weights).sum(axis=1) - words @ mean - weights @ text_mean
        fits: Floats = (shared + mean @ text_mean) / (text_size[records] * size[documents])
        return fits

    def _centre(self, matrix: csr_array) -> tuple[Floats, Floats]:
        """The average row, and each row's distance from it."""
        mean = matrix[self.usable].mean(axis=0)
        squares = (matrix * matrix).sum(axis=1) - 2 * (matrix @ mean) + mean @ mean
        return mean, np.sqrt(np.maximum(squares, 1e-4))


def _prefixes(text: str) -> set[str]:
    return {word[:_PREFIX] for word in split_words(fold(text))}


def _topic_words(model: TopicModel) -> tuple[dict[str, int], csr_array]:
    """A number for each word, and each word's share in each topic: more where it ranks high."""
    prefixes: dict[str, int] = {}
    rows, columns, values = [], [], []
    for column, topic in enumerate(model.topics):
        for rank, word in enumerate(topic.words[:_TOPIC_WORDS]):
            for prefix in sorted(_prefixes(word)):
                rows.append(prefixes.setdefault(prefix, len(prefixes)))
                columns.append(column)
                values.append(1 / (rank + 3))
    matrix = csr_array((values, (rows, columns)), shape=(len(prefixes), len(model.topics)))
    return prefixes, to_unit_length(matrix)


def _words_held(
    records: Iterable[Record], numbers: Rows, prefixes: dict[str, int], progress: Progress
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
            columns.extend(sorted(map(prefixes.__getitem__, _prefixes(text) & prefixes.keys())))
            ends.append(len(columns))
    ones = np.ones(len(columns), np.float32)
    held = csr_array((ones, columns, ends), shape=(len(numbers), len(prefixes)))
    return held, characters / len(numbers)


def _topics_held(held: csr_array, topics: csr_array) -> csr_array:
    rarity = np.log((held.shape[0] + 1) / (held.sum(axis=0) + 0.5))
    topics = csr_array(topics * rarity[:, None], dtype=np.float32)
    blocks = []
    for start in range(0, held.shape[0], _BLOCK):
        block = to_unit_length(held[start : start + _BLOCK] @ topics)
        # A long record touches most topics a little, and those entries would fill the memory.
        blocks.append(block * (block >= _SLIGHT))
    return vstack(blocks, format="csr")


def _weights_of(documents: Rows, doc_topics: DocTopics, topics: int) -> csr_array:
    rows = np.full(doc_topics.count, -1, np.int32)
    rows[documents] = np.arange(len(documents))
    kept = np.flatnonzero((rows >= 0)[doc_topics.documents])
    entries = doc_topics.weights[kept], (rows[doc_topics.documents[kept]], doc_topics.topics[kept])
    return to_unit_length(csr_array(entries, shape=(len(documents), topics), dtype=np.float32))
