"""What the indexed records say of other texts: the subjects of those that are like them."""

import numpy as np
from scipy import sparse

from curator.lexicon.vectors import unit
from curator.tagging.arrays import Array, Floats, Sparse, even_sample, greatest_in_rows
from curator.tagging.collection import AnalysedCollection

_NEIGHBOURS = 40
_RIDGE = 0.6
# How much of the likeness of two texts is their meaning, with the encoder and without.
_ENCODED_SHARE, _PLAIN_SHARE = 0.4, 0.2
_MOST_WORDS = 1_000_000
_MOST_TEXTS = 50_000
_HASHED = 1 << 13


class Neighbours:
    """The texts that have subjects, or an even sample of them."""

    def __init__(self, collection: AnalysedCollection) -> None:
        self._texts, self._meanings = texts, meanings = collection.texts, collection.meanings
        chosen = np.flatnonzero(collection.existing.indexed_copies)
        affordable = len(chosen) * _MOST_WORDS // max(1, int(texts.lengths[chosen].sum()))
        self.texts = chosen = chosen[even_sample(len(chosen), min(affordable, _MOST_TEXTS))]
        self.given: Sparse = collection.existing.by_text[chosen]
        """For each of them, the existing subjects that it has."""
        self._by_entry = self.given.T.tocsr()
        self._terms = texts.as_terms(chosen)
        self._by_term = self._terms.T.tocsr()
        self._vectors = meanings.rows[chosen]
        self._meaning_share = _ENCODED_SHARE if meanings.kind["encoded"] else _PLAIN_SHARE
        self._sizes = np.sqrt((self._by_entry @ self._terms).power(2).sum(axis=1)) + 1e-6
        self._centres: Floats = unit(self._by_entry @ self._vectors)
        holders = texts.words[chosen].sign().T.tocsr()
        self._by_lemma = holders @ self.given
        self._by_lemma.data /= np.repeat(
            np.diff(holders.indptr) + 2, np.diff(self._by_lemma.indptr)
        )
        # The fourth root of a sum of fourth powers stands for the greatest of the values.
        self._by_lemma_fourth = self._by_lemma.power(4)

    def votes(self, texts: Array, terms: Sparse) -> dict[str, Floats]:
        """By several methods, a row for each text of how far it seems to have each entry."""
        in_words = (terms @ self._by_term).toarray()
        likeness = self._likeness(in_words, self._meanings.rows[texts] @ self._vectors.T)
        near = greatest_in_rows(likeness, _NEIGHBOURS)
        closeness = np.take_along_axis(likeness, near, axis=1)
        # Ridge regression on the neighbours alone. On every text its time would grow as the cube.
        kernel = self._kernel(near) + _RIDGE * np.eye(near.shape[1], dtype=np.float32)
        ridge = np.linalg.solve(kernel, closeness[..., None])[..., 0]

        def tally(weights: Array) -> Floats:
            ends = np.arange(len(texts) + 1) * near.shape[1]
            rows = sparse.csr_array((weights.ravel(), near.ravel(), ends), likeness.shape)
            return np.asarray((rows @ self.given).toarray(), np.float32)

        words = self._texts.words[texts]
        return {
            "ridge": tally(ridge),
            "near_votes": tally(closeness**4 / ((closeness**4).sum(axis=1, keepdims=True) + 1e-3)),
            "wide_votes": tally(closeness / (closeness.sum(axis=1, keepdims=True) + 0.5)),
            "nearest": tally(closeness**6) ** (1 / 6),
            "centre": (self._by_entry @ in_words.T).T / self._sizes,
            "meaning_centre": self._meanings.rows[texts] @ self._centres.T,
            "all_words": np.sqrt((words.power(2) @ self._by_lemma).toarray()),
            "best_word": np.sqrt(np.sqrt((words.sign() @ self._by_lemma_fourth).toarray())),
            "closest": closeness.max(axis=1, initial=0, keepdims=True).repeat(
                self.given.shape[1], 1
            ),
        }

    def _likeness(self, in_words: Floats, in_meaning: Floats) -> Floats:
        share = self._meaning_share
        return np.asarray((1 - share) * in_words + share * np.maximum(in_meaning, 0) ** 2)

    def _kernel(self, near: Array) -> Floats:
        """For each row of neighbours, how like each other they are."""
        count, size = near.shape
        rows = self._terms[near.ravel()]
        # Each row of neighbours has columns of its own, so one product compares only within rows.
        owners = np.repeat(np.arange(count * size) // max(1, size), np.diff(rows.indptr))
        columns = owners * _HASHED + rows.indices % _HASHED
        apart = sparse.csr_array((rows.data, columns, rows.indptr), (count * size, count * _HASHED))
        pairs = (apart @ apart.T).tocoo()
        in_words = np.zeros((count * size, size), np.float32)
        in_words[pairs.row, pairs.col % max(1, size)] = pairs.data
        vectors = self._vectors[near]
        return self._likeness(in_words.reshape(count, size, size), vectors @ vectors.mT)
