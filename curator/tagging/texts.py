"""The collection as numbers that say how alike two texts are, in their words and in meaning.

Copies of a record are one *text* here. So they get one confidence, and teach no more than one.
"""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from scipy import sparse

from curator.tagging.arrays import Array, Floats, Numbers, Sparse
from curator.text.corpus import Corpus
from curator.text.matrices import count_matrix, to_unit_length
from curator.text.stop_words import stop_words
from curator.text.words import lemmas
from curator.vocabulary.keys import unqualified

NO_TEXT = -1
_PIECE_LETTERS = 4
_PIECES = 1 << 20
# A run of letters that more lemmas share than this is an ending, and says nothing of a subject.
_MOST_LEMMAS_A_PIECE = 300
_SPELLING_SHARE = 0.5
_TITLE_WEIGHT = 2


class Texts:
    """The distinct texts, numbered from 0, as unit rows of tf-idf over their lemmas."""

    def __init__(self, corpus: Corpus) -> None:
        self.originals, self.of_record = _distinct(corpus)
        self.corpus = corpus = corpus.take(self.originals)
        self._records = _grouped(self.of_record, len(self))
        self.copies = np.diff(self._records.indptr)
        """How many records have each text."""
        kept = ~corpus.is_stop_word
        weights = np.where(corpus.in_title[kept], _TITLE_WEIGHT, 1).astype(np.float32)
        shape = (len(self), len(corpus.lemmas))
        words = sparse.csr_array((weights, (corpus.records[kept], corpus.words[kept])), shape)
        self.lengths = np.diff(words.indptr)
        """How many different lemmas each text has, leaving out stop words."""
        self.frequencies = np.bincount(words.indices, minlength=shape[1])
        """How many texts have each lemma."""
        self.rarity = rarity(self.frequencies, len(self))
        words.data = (1 + np.log(words.data)) * self.rarity[words.indices]
        self.words: Sparse = to_unit_length(words)
        self.by_lemma: Sparse = self.words.T.tocsr()
        self.parts = self._parts()
        """Each lemma as a unit row: itself, and its runs of letters, which compounds share."""
        self.by_part: Sparse = self.parts.T.tocsr()

    def __len__(self) -> int:
        return len(self.originals)

    @cached_property
    def places(self) -> Sparse:
        """A row for each lemma, whose indices are its places in `corpus.words`."""
        return _grouped(self.corpus.words, len(self.corpus.lemmas))

    def records_of(self, texts: Numbers) -> Numbers:
        """The records with these texts, in their order. `copies[texts]` says how many each has."""
        return np.asarray(self._records[texts].indices, np.int32)

    def widened(self, weights: Floats) -> Floats:
        """A weight for each lemma, spread to the lemmas that are spelt partly alike."""
        used = np.flatnonzero(weights)
        parts = weights[used] @ self.parts[used]
        used = np.flatnonzero(parts)
        return np.asarray(parts[used] @ self.by_part[used], np.float32)

    def spelled(self, texts: Array) -> Sparse:
        """These texts as unit rows over `parts`' columns."""
        return to_unit_length(self.words[texts] @ self.parts)

    def read_labels(self, labels: Sequence[str]) -> tuple[Sparse, list[str]]:
        """The labels as rows of tf-idf, and the lemmas that its columns stand for."""
        language, numbers = self.corpus.language, dict[str, int]()
        stops = stop_words(language)
        pairs = [
            (row, numbers.setdefault(word, len(numbers)))
            for row, label in enumerate(labels)
            for word in lemmas(unqualified(label), language)
            if word not in stops
        ]
        rows, columns = np.array(pairs, np.int32).reshape(-1, 2).T
        weights = count_matrix(rows, columns, (len(labels), len(numbers)))
        frequencies = np.r_[self.frequencies, 0][self._numbers_of(list(numbers))]
        weights.data = rarity(frequencies, len(self))[weights.indices]
        return weights, list(numbers)

    def parts_of(self, words: Sequence[str]) -> Sparse:
        """As `parts`, for lemmas that may not be in the collection."""
        numbers = self._numbers_of(words)
        known = np.flatnonzero(numbers >= 0)
        own = count_matrix(known, numbers[known], (len(words), self.parts.shape[1]))
        return own * (1 - _SPELLING_SHARE) ** 0.5 + self.pieces_of(words) * _SPELLING_SHARE**0.5

    def _numbers_of(self, words: Sequence[str]) -> Numbers:
        return np.array([self.corpus.lemma_numbers.get(word, -1) for word in words], np.int32)

    def pieces_of(self, words: Sequence[str]) -> Sparse:
        """As `parts_of`, with only the runs of letters."""
        pieces = _pieces(words).tocoo()
        columns = self._piece_columns[pieces.col]
        rows, columns = pieces.row[columns >= 0], columns[columns >= 0]
        entries = self._piece_rarity[columns], (rows, len(self.rarity) + columns)
        return to_unit_length(sparse.csr_array(entries, (len(words), self.parts.shape[1])))

    def _parts(self) -> Sparse:
        pieces = _pieces(self.corpus.lemmas)
        sharing = np.bincount(pieces.indices, minlength=_PIECES)
        kept = np.flatnonzero((sharing > 0) & (sharing <= _MOST_LEMMAS_A_PIECE))
        self._piece_columns = np.full(_PIECES, -1, np.int32)
        self._piece_columns[kept] = np.arange(len(kept))
        pieces = pieces[:, kept]
        self._piece_rarity = rarity(np.minimum(self.frequencies @ pieces, len(self)), len(self))
        pieces = to_unit_length((pieces * self._piece_rarity).tocsr())
        own = sparse.eye_array(len(self.rarity), dtype=np.float32, format="csr")
        both = [own * (1 - _SPELLING_SHARE) ** 0.5, pieces * _SPELLING_SHARE**0.5]
        return to_unit_length(sparse.hstack(both, "csr"))


def rarity(frequencies: Array, texts: int) -> Floats:
    """The inverse document frequency."""
    return np.asarray(1 + np.log((texts + 1) / (frequencies + 1)), np.float32)


def _distinct(corpus: Corpus) -> tuple[Numbers, Numbers]:
    """The first record with each text, and each record's text."""
    codes = np.random.default_rng(0).integers(1 << 63, size=len(corpus.lemmas), dtype=np.uint64)
    sums = np.r_[np.uint64(0), np.cumsum(codes[corpus.words], dtype=np.uint64)]
    telling = np.bincount(corpus.records[~corpus.is_stop_word], minlength=len(corpus))
    readable = np.flatnonzero(telling)
    prints = np.diff(sums[corpus.starts])[readable]
    _, firsts, alike = np.unique(prints, return_index=True, return_inverse=True)
    firsts, numbers = np.unique(firsts[alike], return_inverse=True)
    of_record = np.full(len(corpus), NO_TEXT, np.int32)
    of_record[readable] = numbers
    return readable[firsts].astype(np.int32), of_record


def _grouped(groups: Numbers, count: int) -> Sparse:
    """A row for each group, whose indices are its members. A negative group is left out."""
    members = np.flatnonzero(groups >= 0).astype(np.int32)
    marks = np.ones(len(members), np.bool_)
    return sparse.csr_array((marks, (groups[members], members)), (count, len(groups)))


def _pieces(words: Sequence[str]) -> Sparse:
    """A row for each word, marking its runs of letters. Its two ends count as letters."""
    text = "".join(f" {word} " for word in words)
    letters = np.frombuffer(text.encode("utf-32-le", "replace"), np.uint32).astype(np.uint64)
    sizes = np.fromiter((len(word) + 2 for word in words), np.int64, len(words))
    owners = np.repeat(np.arange(len(words), dtype=np.int32), sizes)
    ends = np.cumsum(sizes)[owners]
    starts = np.flatnonzero(np.arange(len(letters)) + _PIECE_LETTERS <= ends)
    codes = np.zeros(len(starts), np.uint64)
    for step in range(_PIECE_LETTERS):
        codes = (codes + letters[starts + step]) * np.uint64(0x9E3779B97F4A7C15)
    columns = ((codes >> np.uint64(40)) % _PIECES).astype(np.int32)
    marks = np.ones(len(starts), np.float32)
    return sparse.csr_array((marks, (owners[starts], columns)), (len(words), _PIECES)).sign()
