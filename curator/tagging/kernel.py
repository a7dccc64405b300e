"""How far an answer on one of a subject's texts bears on another, by words and by meaning."""

import numpy as np

from curator.tagging.arrays import Array, Floats, Numbers, greatest
from curator.tagging.collection import AnalysedCollection

# The standard deviations, in log-odds, of what each kind of likeness may explain.
_WORDS, _MEANING = 1.3, 2.0
_LEAST_LIKELY_TEXTS, _MOST_LIKELY_TEXTS = 10, 300


class TextKernel:
    """Dot products of a subject's candidate texts, less the mean of its likely ones.

    What those all share tells none apart. No answer changes this, so it is made once a subject.
    """

    def __init__(self, collection: AnalysedCollection, texts: Numbers, log_odds: Floats) -> None:
        self._all, self._meanings, self._texts = collection.texts, collection.meanings.rows, texts
        count = np.clip((log_odds > 0).sum(), _LEAST_LIKELY_TEXTS, _MOST_LIKELY_TEXTS)
        self._likely = texts[greatest(log_odds, int(count))]
        self._mean_meaning = self._meanings[self._likely].mean(axis=0)
        mean_words = self._mean_words()
        spread = self._all.spread_by_spelling(mean_words)
        self._with_mean = self._all.words[texts] @ spread
        self._mean_with_mean = mean_words @ spread

    def between(self, places: Array) -> tuple[Array, Array]:
        """The kernel matrices of these candidates: by words, and by meaning."""
        texts, with_mean = self._texts[places], self._with_mean[places]
        terms = self._all.words[texts] @ self._all.lemma_terms
        words = (terms @ terms.T).toarray() - with_mean - with_mean[:, None] + self._mean_with_mean
        meanings = self._meanings[texts] - self._mean_meaning
        return _WORDS**2 * words, _MEANING**2 * meanings @ meanings.T

    def times(self, places: Array, coefficients: Floats) -> tuple[Floats, Floats]:
        """Both matrices, between all the candidates and these, times the coefficients.

        It is worked out from the texts' side, since the matrices would be large.
        """
        words, meanings, texts = self._all.words, self._meanings, self._texts[places]
        mean_words = self._mean_words()
        summed = coefficients @ words[texts] - coefficients.sum() * mean_words
        lemmas = _WORDS**2 * self._all.spread_by_spelling(summed)
        direction = _MEANING**2 * (coefficients @ (meanings[texts] - self._mean_meaning))
        return (
            words[self._texts] @ lemmas - mean_words @ lemmas,
            meanings[self._texts] @ direction - self._mean_meaning @ direction,
        )

    def _mean_words(self) -> Floats:
        """It has a number for every lemma, which is too much to keep for each subject."""
        return np.asarray(self._all.words[self._likely].sum(axis=0) / len(self._likely))
