"""The collection as numbers that say how alike two texts are, in their words and in meaning.

Copies of a record are one *text* here. So they get one confidence, and teach no more than one.
A *term* is a lemma or a run of four letters, which a compound shares with its parts.
"""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from scipy import sparse

from curator.tagging.arrays import Array, Floats, Numbers, Sparse
from curator.text.corpus import Corpus
from curator.text.matrices import RUNS, count_matrix, letter_runs, to_unit_length
from curator.text.stop_words import stop_words
from curator.text.words import lemmas
from curator.vocabulary.keys import unqualified

NO_TEXT = -1
# A run of letters that more lemmas share than this is an ending, and says nothing of a subject.
_MOST_LEMMAS_A_RUN = 300
# How much of a lemma's squared length is in its runs of letters.
_SPELLING_SHARE = 0.5
_TITLE_WEIGHT = 2


class Texts:
    """The distinct texts, numbered from 0, as unit rows of tf-idf over their lemmas."""

    def __init__(self, corpus: Corpus) -> None:
        self.first_records, self.of_record = _distinct(corpus)
        self.corpus = corpus = corpus.take(self.first_records)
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
        self.lemma_terms = self._find_terms()
        """Each lemma as a unit row of terms. The columns are the lemmas, and then the runs."""
        self._by_term: Sparse = self.lemma_terms.T.tocsr()

    def __len__(self) -> int:
        return len(self.first_records)

    @cached_property
    def places(self) -> Sparse:
        """A row for each lemma, whose indices are its places in `corpus.words`."""
        return _grouped(self.corpus.words, len(self.corpus.lemmas))

    def records_of(self, texts: Numbers) -> Numbers:
        """The records with these texts, in their order. `copies[texts]` says how many each has."""
        return np.asarray(self._records[texts].indices, np.int32)

    def spread_by_spelling(self, weights: Floats) -> Floats:
        """A weight for each lemma, spread to the lemmas that are spelt partly alike."""
        return np.asarray(self.lemma_terms @ (self._by_term @ weights), np.float32)

    def as_terms(self, texts: Array) -> Sparse:
        """These texts as unit rows of terms."""
        return to_unit_length(self.words[texts] @ self.lemma_terms)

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

    def terms_of(self, words: Sequence[str]) -> Sparse:
        """As `lemma_terms`, for lemmas that may not be in the collection."""
        numbers = self._numbers_of(words)
        known = np.flatnonzero(numbers >= 0)
        own = count_matrix(known, numbers[known], (len(words), self.lemma_terms.shape[1]))
        return own * (1 - _SPELLING_SHARE) ** 0.5 + self._runs_of(words) * _SPELLING_SHARE**0.5

    def containing(self, word: str) -> Floats:
        """For each lemma, how much of the word's letters it holds, from 0 to 1."""
        runs = self._runs_of([word])
        shares = runs.data / (float(runs.data.sum()) + 1e-9)
        found = np.asarray(shares @ self._by_term[runs.indices].sign(), np.float32)
        # A word whose runs are few, or mostly unknown, is no sure find in another.
        return found * min(1, runs.nnz / max(3, 0.7 * (len(word) - 1)))

    def _numbers_of(self, words: Sequence[str]) -> Numbers:
        return np.array([self.corpus.lemma_numbers.get(word, -1) for word in words], np.int32)

    def _runs_of(self, words: Sequence[str]) -> Sparse:
        """As `terms_of`, with only the runs of letters."""
        runs = letter_runs(words).tocoo()
        columns = self._run_columns[runs.col]
        rows, columns = runs.row[columns >= 0], columns[columns >= 0]
        entries = self._run_rarity[columns], (rows, len(self.rarity) + columns)
        return to_unit_length(sparse.csr_array(entries, (len(words), self.lemma_terms.shape[1])))

    def _find_terms(self) -> Sparse:
        runs = letter_runs(self.corpus.lemmas)
        sharing = np.bincount(runs.indices, minlength=RUNS)
        kept = np.flatnonzero((sharing > 0) & (sharing <= _MOST_LEMMAS_A_RUN))
        self._run_columns = np.full(RUNS, -1, np.int32)
        self._run_columns[kept] = np.arange(len(kept))
        runs = runs[:, kept]
        self._run_rarity = rarity(np.minimum(self.frequencies @ runs, len(self)), len(self))
        runs = to_unit_length((runs * self._run_rarity).tocsr())
        own = sparse.eye_array(len(self.rarity), dtype=np.float32, format="csr")
        both = [own * (1 - _SPELLING_SHARE) ** 0.5, runs * _SPELLING_SHARE**0.5]
        return to_unit_length(sparse.hstack(both, "csr"))


def rarity(frequencies: Array, texts: int) -> Floats:
    """The inverse document frequency."""
    return np.asarray(1 + np.log((texts + 1) / (frequencies + 1)), np.float32)


def _distinct(corpus: Corpus) -> tuple[Numbers, Numbers]:
    """The first record with each text, and each record's text.

    A text is known by the sum of its lemmas' random codes, so the order of its words is ignored.
    """
    codes = np.random.default_rng(0).integers(1 << 63, size=len(corpus.lemmas), dtype=np.uint64)
    sums = np.r_[np.uint64(0), np.cumsum(codes[corpus.words], dtype=np.uint64)]
    counts = np.bincount(corpus.records[~corpus.is_stop_word], minlength=len(corpus))
    readable = np.flatnonzero(counts)
    fingerprints = np.diff(sums[corpus.starts])[readable]
    _, firsts, alike = np.unique(fingerprints, return_index=True, return_inverse=True)
    firsts, numbers = np.unique(firsts[alike], return_inverse=True)
    of_record = np.full(len(corpus), NO_TEXT, np.int32)
    of_record[readable] = numbers
    return readable[firsts].astype(np.int32), of_record


def _grouped(groups: Numbers, count: int) -> Sparse:
    """A row for each group, whose indices are its members. A negative group is left out."""
    members = np.flatnonzero(groups >= 0).astype(np.int32)
    marks = np.ones(len(members), np.bool_)
    return sparse.csr_array((marks, (groups[members], members)), (count, len(groups)))
