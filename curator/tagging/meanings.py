"""Texts and labels as short vectors, whose dot product is their likeness in meaning."""

from collections.abc import Iterator, Sequence

import numpy as np

from curator.advice.heading_vectors import heading_vectors
from curator.lexicon.lexicon import load_lexicon
from curator.lexicon.vectors import unit
from curator.progress import Progress
from curator.tagging.arrays import Array, Floats, Sparse, even_sample
from curator.tagging.texts import Texts
from curator.text.encoder import Encoder

_WIDTH = 128
_SAMPLE = 10_000
_BLOCK = 20_000
# They take 128 MB. Beyond that, memory matters more than the time to make rows again.
_MOST_STORED_ROWS = 250_000


class Meanings:
    """From the encoder; or else from the built-in English word vectors; or else, in any other
    language, from which words and parts of words the collection uses together (LSA).

    What all the texts share tells none apart, so their vectors are taken from their mean.
    """

    def __init__(
        self, texts: Texts, vectors: Array | None, encoder: Encoder | None, progress: Progress
    ) -> None:
        self._texts = texts
        self._is_english = texts.corpus.language == "en"
        sample = even_sample(len(texts), _SAMPLE)
        self._encoder = None
        if vectors is not None:
            seen = vectors[texts.first_records[sample]].astype(np.float32)
            self._encoder = encoder if 2 * seen.any(axis=1).sum() > len(seen) else None
        if self._encoder:
            self._axes = np.linalg.eigh(seen.T @ seen)[1][:, ::-1][:, :_WIDTH].copy()
        elif self._is_english:
            self._axes = _word_vectors(texts.corpus.lemmas)
        else:
            from sklearn.utils.extmath import randomized_svd

            found = randomized_svd(texts.as_terms(sample), _WIDTH, n_iter=2, random_state=0)
            self._term_axes = found[2].T.astype(np.float32)
            self._axes = texts.lemma_terms @ self._term_axes
        sources = vectors if self._encoder else None
        # In a collection of a few texts, the mean is mostly each text itself.
        middle = self._plain_rows(sources, sample).sum(axis=0) / (len(sample) + 10)
        self.rows: Floats | _RowsOnDemand
        """A unit row for each text, or zeros where its meaning is unknown."""
        if not self._encoder and len(texts) > _MOST_STORED_ROWS:
            self.rows = _RowsOnDemand(texts.words, self._axes, middle, progress)
        else:
            self.rows = rows = np.empty((len(texts), len(middle)), np.float32)
            for block in _blocks(len(texts), progress):
                rows[block] = _centred(self._plain_rows(sources, block), middle)

    def _plain_rows(self, vectors: Array | None, chosen: Array | slice) -> Floats:
        texts = self._texts
        given = texts.words[chosen] if vectors is None else vectors[texts.first_records[chosen]]
        return unit(given @ self._axes)

    @property
    def kind(self) -> dict[str, bool]:
        """Where the meanings come from, as features."""
        return {"encoded": bool(self._encoder), "by_lsa": not (self._encoder or self._is_english)}

    def of_labels(self, labels: Sequence[str], progress: Progress | None = None) -> Floats:
        if self._encoder:
            return np.asarray(heading_vectors(labels, self._encoder, progress) @ self._axes)
        weights, words = self._texts.read_labels(labels)
        if self._is_english:
            return unit(weights @ _word_vectors(words))
        return unit(weights @ self._texts.terms_of(words) @ self._term_axes)


class _RowsOnDemand:
    """Acts as the array of rows, but sums a text's word vectors only when its row is wanted."""

    def __init__(self, words: Sparse, axes: Floats, middle: Floats, progress: Progress) -> None:
        self._words, self._axes, self._middle = words, axes, middle
        self._sum_lengths, self._scales = np.empty((2, words.shape[0]), np.float32)
        for block in _blocks(words.shape[0], progress):
            sums = words[block] @ axes
            self._sum_lengths[block] = _lengths(sums)
            self._scales[block] = sums.any(axis=1) / _lengths(unit(sums) - middle)

    def __getitem__(self, chosen: Array | slice | int) -> Floats:
        if isinstance(chosen, int | np.integer):
            return np.asarray(self[np.array([chosen])][0])
        return _centred(unit(self._words[chosen] @ self._axes), self._middle)

    def __matmul__(self, vector: Floats) -> Floats:
        plain = self._words @ (self._axes @ vector) / self._sum_lengths
        return np.asarray((plain - self._middle @ vector) * self._scales)


def _blocks(count: int, progress: Progress) -> Iterator[slice]:
    for start in range(0, count, _BLOCK):
        progress.update("Comparing the records", start, count)
        yield slice(start, start + _BLOCK)


def _centred(rows: Floats, middle: Floats) -> Floats:
    return np.asarray(unit(rows - middle) * rows.any(axis=1, keepdims=True))


def _lengths(rows: Floats) -> Floats:
    return np.asarray(np.sqrt(np.vecdot(rows, rows)) + 1e-9)


def _word_vectors(words: Sequence[str]) -> Floats:
    vector_of = load_lexicon().vectors.of
    return np.array([*map(vector_of, words), vector_of("")], np.float32)[:-1]
