"""What the answers teach: of all subjects together, and of each one's own records.

A subject's log-odds are a Gaussian process around the prior. An answer moves its level, the weight
of each sign, and the texts that are like the one answered. Every move is held back by a
normal prior.
"""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np
from scipy.special import expit

from curator.tagging.arrays import Array, Floats, evenly, greatest
from curator.tagging.candidates import SIGNS, Candidates
from curator.tagging.collection import Collection
from curator.tagging.data import CATALOGUED, FLOOR, SUREST, Scores, Verdict
from curator.tagging.regression import KernelFit, regress

# The priors' standard deviations, in log-odds: for one subject, and then for all together.
_LEVEL, _SLOPE, _SIGN, _WORDS, _MEANING = 0.9, 0.3, 0.5, 1.3, 2.0
_ALL_LEVEL, _ALL_SLOPE, _ALL_SIGN = 0.8, 0.5, 0.5
_MOST_ANSWERS = _MOST_USUAL = 300
_BY_HAND = 0.3
_SURPRISING = 0.1
# Without the encoder, fewer of the tags that pass after answers are right, so these log-odds are
# held back from a subject once it has a few.
_CAUTION, _CAUTIOUS_AFTER = 0.2, 5
# How many answers the model's own view of a text is worth, against those on the text's copies.
_MODEL_AS_ANSWERS = 0.7
_LEAST_CATALOGUED, _MOST_CATALOGUED = 3, 250
_GOLDEN_RATIO = (1 + 5**0.5) / 2
# The share of a "no" that it is when a cataloguer left a subject out.
_OMITTED = 0.4


def calibrate(answered: Sequence[tuple[Candidates, Array, Array]]) -> tuple[float, ...]:
    """How the answers differ from the prior, over all subjects."""
    if not answered:
        return (0.0,) * (2 + len(SIGNS))
    shared = np.vstack([_shared(each.odds[at], each.signs[at]) for each, at, _ in answered])
    own = _LEVEL * np.eye(len(answered)).repeat([len(at) for _, at, _ in answered], axis=0)
    odds = np.concatenate([each.odds[at] for each, at, _ in answered])
    answers = np.concatenate([each for *_, each in answered])
    found = regress(np.hstack([shared, own]), answers, odds, _trust(answers, odds))
    return tuple(found[: shared.shape[1]].tolist())


def _shared(odds: Floats, signs: Floats) -> Floats:
    level = np.full(len(odds), _ALL_LEVEL, np.float32)
    return np.column_stack([level, _ALL_SLOPE * _steepness(odds), _ALL_SIGN * (signs - 0.4)])


def _steepness(odds: Floats) -> Floats:
    """What a change of slope multiplies. Far from the middle, the prior's order is all it knows."""
    return (odds - 1).clip(-3, 3)


def _trust(answers: Array, odds: Array) -> Array:
    """Each answer's weight. One that all else contradicts may well be a slip."""
    return np.asarray((1 - np.abs(answers - expit(odds))) / _SURPRISING).clip(0.02, 1)


class Belief:
    """One subject's confidences, given the verdicts on it."""

    def __init__(
        self,
        collection: Collection,
        candidates: Candidates,
        calibration: Sequence[float],
        verdicts: Mapping[int, Verdict],
    ) -> None:
        self.subject, self.texts, self.verdicts = candidates.subject, candidates.texts, verdicts
        self._collection, self._candidates = collection, candidates
        moves = _shared(candidates.odds, candidates.signs) @ np.array(calibration, np.float32)
        self.odds: Floats = candidates.odds + moves
        places, right = placed(collection, candidates, list(verdicts.values()))
        self.yes = np.bincount(places, right, len(self.texts))
        self.answers = np.bincount(places, minlength=len(self.texts))
        self.is_catalogued = np.isin(self.texts, collection.texts.of_record[candidates.catalogued])
        self._taught, answers, weights = self._lessons()
        self._fit: KernelFit | None = None
        if len(self._taught):
            self._learn(answers, weights)

    def _lessons(self) -> tuple[Array, Array, Array]:
        """The places to learn from, the answer at each, and its weight."""
        at = np.flatnonzero(self.answers)
        at = at[evenly(len(at), _MOST_ANSWERS)]
        answers, weights = self.yes[at] / self.answers[at], np.sqrt(self.answers[at])
        # That a record lacks a subject says nothing, unless its cataloguers use that subject.
        if self.is_catalogued.sum() < _LEAST_CATALOGUED:
            return at, answers, weights
        is_indexed = self._collection.catalogue.indexed_copies[self.texts] > 0
        is_telling = self.is_catalogued | (expit(self._candidates.odds) >= FLOOR)
        indexed = np.flatnonzero(is_indexed & is_telling & (self.answers == 0))
        # Each text has a fixed place in the draw, so a few new records leave the sample as it was.
        indexed = indexed[greatest(self.texts[indexed] * _GOLDEN_RATIO % 1, _MOST_CATALOGUED)]
        has = self.is_catalogued[indexed]
        return np.r_[at, indexed], np.r_[answers, has], np.r_[weights, np.where(has, 1, _OMITTED)]

    def _learn(self, answers: Array, weights: Array) -> None:
        at, texts, meanings = self._taught, self._collection.texts, self._collection.meanings.rows
        kernel = self._kernel(at)
        fit = KernelFit(kernel, answers, self.odds[at], weights)
        trust = np.where(self.answers[at] > 0, _trust(answers, fit.left_out), 1)
        if trust.min() < 1:
            fit = KernelFit(kernel, answers, self.odds[at], weights * trust)
        self._fit = fit
        usual_words, usual_meaning = self._usual
        words = fit.pulls @ texts.words[self.texts[at]] - fit.pulls.sum() * usual_words
        lemmas = _WORDS**2 * texts.widened(words)
        direction = _MEANING**2 * (fit.pulls @ (meanings[self.texts[at]] - usual_meaning))
        self.odds = (
            self.odds
            + self._signs @ (fit.pulls @ self._signs[at])
            + (texts.words[self.texts] @ lemmas - usual_words @ lemmas)
            + (meanings[self.texts] @ direction - usual_meaning @ direction)
        )
        self.odds[at] = fit.left_out
        if not self._collection.meanings.kind["encoded"]:
            self.odds -= _CAUTION * min(1, len(at) / _CAUTIOUS_AFTER)

    @cached_property
    def _signs(self) -> Floats:
        odds, signs = self._candidates.odds, self._candidates.signs
        weights = expit(odds) ** 2 + 1e-9
        middle = weights @ signs / weights.sum()
        slope = _SLOPE * _steepness(odds)
        columns = [np.full(len(odds), _LEVEL), slope, _SIGN * (signs - middle)]
        found = np.column_stack(columns).astype(np.float32)
        # A tag that was picked out by hand is no fair sample, so it says little of the whole.
        by_hand = [each for each in self.verdicts.values() if each.origin == "hand"]
        found[placed(self._collection, self._candidates, by_hand)[0]] *= _BY_HAND
        return found

    @property
    def _usual(self) -> tuple[Floats, Floats]:
        """The mean words and meaning of its likely texts. What they share tells none apart."""
        odds = self._candidates.odds
        likely = self.texts[greatest(odds, int(np.clip((odds > 0).sum(), 10, _MOST_USUAL)))]
        words, meanings = self._collection.texts.words, self._collection.meanings.rows
        return words[likely].sum(axis=0) / len(likely), meanings[likely].mean(axis=0)

    def _kernel(self, places: Array) -> Array:
        texts, (usual_words, usual_meaning) = self._collection.texts, self._usual
        rows, widened = texts.words[self.texts[places]], texts.widened(usual_words)
        spelled, along = rows @ texts.parts, rows @ widened
        words = (spelled @ spelled.T).toarray() - along - along[:, None] + usual_words @ widened
        signs = self._signs[places]
        meanings = self._collection.meanings.rows[self.texts[places]] - usual_meaning
        return np.asarray(signs @ signs.T + _WORDS**2 * words + _MEANING**2 * meanings @ meanings.T)

    def covariance(self, places: Array) -> Array:
        """Of these candidates' log-odds, after the answers so far."""
        kernel, count = self._kernel(np.r_[places, self._taught]), len(places)
        if not self._fit:
            return kernel
        across = kernel[:count, count:]
        return np.asarray(kernel[:count, :count] - across @ self._fit.inverse @ across.T)

    @cached_property
    def scores(self) -> Scores:
        texts, known, chances = self._collection.texts, self.is_catalogued, expit(self.odds)
        kept = np.flatnonzero((chances >= FLOOR) | (self.yes > 0) | known)
        records = texts.records_of(self.texts[kept])
        places = kept.repeat(texts.copies[self.texts[kept]])
        yes, answers = (self.yes + known)[places], (self.answers + known)[places]
        for at in np.flatnonzero(np.isin(records, list(self.verdicts))).tolist():
            yes[at] -= self.verdicts[records[at]].is_right
            answers[at] -= 1
        blended = (_MODEL_AS_ANSWERS * chances[places] + yes) / (_MODEL_AS_ANSWERS + answers)
        confidences = np.minimum(blended, SUREST)
        confidences[np.isin(records, self._candidates.catalogued)] = CATALOGUED
        order = np.argsort(-confidences, kind="stable")[: np.count_nonzero(confidences >= FLOOR)]
        return Scores(records[order], confidences[order].astype(np.float32))


def placed(
    collection: Collection, candidates: Candidates, verdicts: Sequence[Verdict]
) -> tuple[Array, Array]:
    """The places among the candidates of those verdicts that are on one, and their answers."""
    texts = collection.texts.of_record[[each.record for each in verdicts]]
    right = np.array([each.is_right for each in verdicts], np.float64)
    places = np.searchsorted(candidates.texts, texts).clip(max=len(candidates.texts) - 1)
    held = candidates.texts[places] == texts
    return places[held], right[held]
