"""What the answers teach: of all subjects together, and of each one's own records.

A subject's log-odds are a Gaussian process around the network's. An answer moves its level and
slope, the weights of the adjustable features, and the texts that are like the one answered.
"""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np
from scipy.special import expit

from curator.tagging.arrays import Array, Floats, even_sample, greatest
from curator.tagging.candidates import ADJUSTABLE, Candidates
from curator.tagging.data import CATALOGUED, FLOOR, SUREST, Scores, Verdict
from curator.tagging.regression import KernelFit, regress

Calibration = tuple[float, ...]
"""What holds for all subjects: a level, a slope, and a weight for each adjustable feature."""
UNCALIBRATED: Calibration = (0.0,) * (2 + len(ADJUSTABLE))

# The priors' standard deviations, in log-odds: for one subject, and for all together.
_LEVEL, _SLOPE, _FEATURE = 0.9, 0.3, 0.5
_SHARED_LEVEL, _SHARED_SLOPE, _SHARED_FEATURE = 0.8, 0.5, 0.5
_MOST_ANSWERS = 300
# A tag that was picked out by hand is no fair sample, so it says this much less of the whole.
_BY_HAND = 0.3
# An answer that had less chance than this counts for less.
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


def calibrate(answered: Sequence[tuple[Candidates, Sequence[Verdict]]]) -> Calibration:
    """How the answers differ from the network's log-odds. Each subject has a level of its own."""
    if not answered:
        return UNCALIBRATED
    tables, log_odds, answers = [], [], []
    for candidates, verdicts in answered:
        places, own = candidates.answered(verdicts)
        tables.append(_shared_columns(candidates, places))
        log_odds.append(candidates.log_odds[places])
        answers.append(own)
    levels = _LEVEL * np.eye(len(answered)).repeat([*map(len, answers)], axis=0)
    said, prior = np.concatenate(answers), np.concatenate(log_odds)
    found = regress(np.hstack([np.vstack(tables), levels]), said, prior, _trust(said, prior))
    return tuple(found[: len(UNCALIBRATED)].tolist())


def _shared_columns(candidates: Candidates, places: Array | slice = slice(None)) -> Floats:
    """What the calibration multiplies."""
    slope = _SHARED_SLOPE * _slope_column(candidates.log_odds[places])
    features = _SHARED_FEATURE * (candidates.adjustable[places] - 0.4)
    return np.column_stack([np.full(len(slope), _SHARED_LEVEL, np.float32), slope, features])


def _slope_column(log_odds: Floats) -> Floats:
    """It is clipped since, far from the middle, the network gives only an order."""
    return (log_odds - 1).clip(-3, 3)


def _trust(answers: Array, log_odds: Array) -> Array:
    """Each answer's weight. One that all else contradicts may well be a slip."""
    return np.asarray((1 - np.abs(answers - expit(log_odds))) / _SURPRISING).clip(0.02, 1)


class Posterior:
    """One subject's confidences, given the verdicts on it. Its arrays follow the candidates."""

    def __init__(
        self, candidates: Candidates, calibration: Calibration, verdicts: Mapping[int, Verdict]
    ) -> None:
        self.candidates, self.verdicts = candidates, verdicts
        self.subject, self.texts = candidates.subject, candidates.texts
        moves = _shared_columns(candidates) @ np.array(calibration, np.float32)
        self.log_odds: Floats = candidates.log_odds + moves
        places, answers = candidates.answered(list(verdicts.values()))
        self.answer_counts = np.bincount(places, minlength=len(self.texts))
        self.yes_counts = np.bincount(places, answers, len(self.texts))
        self._taught, answers, weights = self._examples()
        self._fit: KernelFit | None = None
        if len(self._taught):
            self._learn(answers, weights)

    def covariance(self, places: Array) -> Array:
        """Of these candidates' log-odds, after the answers so far."""
        kernel, count = self._kernel(np.concatenate([places, self._taught])), len(places)
        if not self._fit:
            return kernel
        across = kernel[:count, count:]
        return np.asarray(kernel[:count, :count] - across @ self._fit.inverse @ across.T)

    @cached_property
    def scores(self) -> Scores:
        """Each text's chance, blended with what is known of the other records with that text."""
        texts, chances = self.candidates.collection.texts, expit(self.log_odds)
        yes, answers = self._cataloguers_answers()
        kept = np.flatnonzero((chances >= FLOOR) | (self.yes_counts + yes > 0))
        records, copies = texts.records_of(self.texts[kept]), texts.copies[self.texts]
        places = kept.repeat(copies[kept])
        # One record that is tagged by hand, of many called "Untitled", says little of the others.
        by_hand = [v for v in self.verdicts.values() if v.is_right and v.origin == "hand"]
        discounts = 1 - 1 / np.maximum(copies - 1, 1)
        less = discounts * np.bincount(self.candidates.answered(by_hand)[0], minlength=len(copies))
        yes = (yes + self.yes_counts - less)[places]
        answers = (answers + self.answer_counts - less)[places]
        for at in np.flatnonzero(np.isin(records, list(self.verdicts))).tolist():
            own = self.verdicts[records[at]]
            weight = 1 - discounts[places[at]] * (own.is_right and own.origin == "hand")
            yes[at] -= weight * own.is_right
            answers[at] -= weight
        blended = (_MODEL_AS_ANSWERS * chances[places] + yes) / (_MODEL_AS_ANSWERS + answers)
        confidences = np.minimum(blended, SUREST)
        confidences[np.isin(records, self.candidates.catalogued)] = CATALOGUED
        order = np.argsort(-confidences, kind="stable")[: np.count_nonzero(confidences >= FLOOR)]
        return Scores(records[order], confidences[order].astype(np.float32))

    def _cataloguers_answers(self) -> tuple[Array, Array]:
        """For each text that came with the subject, its indexed records as yeses and as answers."""
        yes = self.candidates.catalogued_copies.astype(np.float64)
        lacking = self.candidates.collection.existing.indexed_copies[self.texts] - yes
        return yes, yes + _OMITTED * lacking * (yes > 0)

    def _examples(self) -> tuple[Array, Array, Array]:
        """The places to learn from, the answer at each, and its weight."""
        counts, candidates = self.answer_counts, self.candidates
        at = np.flatnonzero(counts)
        at = at[even_sample(len(at), _MOST_ANSWERS)]
        answers, weights = self.yes_counts[at] / counts[at], np.sqrt(counts[at])
        # That a record lacks a subject says nothing, unless its cataloguers use that subject.
        if candidates.is_catalogued.sum() < _LEAST_CATALOGUED:
            return at, answers, weights
        # Texts are chosen whether or not they have the subject. If unlikely ones that have it were
        # taken without the many that lack it, every unlikely text would come to seem likely.
        is_indexed = candidates.collection.existing.indexed_copies[self.texts] > 0
        indexed = np.flatnonzero(is_indexed & (expit(candidates.log_odds) >= FLOOR) & (counts == 0))
        # Each text has a fixed place in the draw, so a few new records leave the sample as it was.
        indexed = indexed[greatest(self.texts[indexed] * _GOLDEN_RATIO % 1, _MOST_CATALOGUED)]
        yes, total = (each[indexed] for each in self._cataloguers_answers())
        shares, trust = yes / np.maximum(total, 1), np.where(yes > 0, 1, _OMITTED)
        return np.r_[at, indexed], np.r_[answers, shares], np.r_[weights, trust]

    def _learn(self, answers: Array, weights: Array) -> None:
        at, columns = self._taught, self._own_columns
        kernel = self._kernel(at)
        fit = KernelFit(kernel, answers, self.log_odds[at], weights)
        trust = np.where(self.answer_counts[at] > 0, _trust(answers, fit.left_out), 1)
        if trust.min() < 1:
            fit = KernelFit(kernel, answers, self.log_odds[at], weights * trust)
        self._fit = fit
        by_words, by_meaning = self.candidates.kernel.times(at, fit.coefficients)
        by_features = columns @ (fit.coefficients @ columns[at])
        self.log_odds = self.log_odds + by_features + by_words + by_meaning
        self.log_odds[at] = fit.left_out
        if not self.candidates.collection.meanings.kind["encoded"]:
            self.log_odds -= _CAUTION * min(1, len(at) / _CAUTIOUS_AFTER)

    @cached_property
    def _own_columns(self) -> Floats:
        """What this subject's own level, slope and weights multiply."""
        log_odds, features = self.candidates.log_odds, self.candidates.adjustable
        weights = expit(log_odds) ** 2 + 1e-9
        middle = weights @ features / weights.sum()
        level, slope = np.full(len(log_odds), _LEVEL), _SLOPE * _slope_column(log_odds)
        found = np.column_stack([level, slope, _FEATURE * (features - middle)]).astype(np.float32)
        by_hand = [each for each in self.verdicts.values() if each.origin == "hand"]
        found[self.candidates.answered(by_hand)[0]] *= _BY_HAND
        return found

    def _kernel(self, places: Array) -> Array:
        columns = self._own_columns[places]
        by_words, by_meaning = self.candidates.kernel.between(places)
        return np.asarray(columns @ columns.T + by_words + by_meaning)
