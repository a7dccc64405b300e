"""Whether the records' text bears out a join.

Doc-topics of another run with as many topics, and records in another order, look right in every
other way. Each test compares a record's fit to its own document with its fit to other documents.
benchmarks/matching.py measures how often they err.
"""

from typing import NamedTuple

import numpy as np

from curator.importing.text_fit import Floats, TextFit

_GRADES = (0.3, 0.6, 0.8, 0.9, 0.96, 0.99)
"""Fits are graded by the share of chance pairs that they beat."""
_SHIFTS = (1, -1, 2, -2, 3, -3)
_MOST_TOPICS = 1000
_PLAIN_FIT = 0.3
"""The fit of a record that plainly holds its topics' words."""
_CLEAR_WINS, _POOR_WINS = 0.7, 0.58
"""Bounds on `_wins`. Right joins of 40 records or more have measured 0.76 to 0.97."""
_LEAST_COVERAGE = 0.25
_ABSTRACT_LENGTH = 300


class TextCheck(NamedTuple):
    objection: str = ""
    """What the text has against the join, as the cause of an error."""
    is_clear: bool = False
    """The text shows that the join is right."""
    is_silent: bool = False
    """There are enough records to judge by, but they hold too few of the topics' words."""


def judge(fit: TextFit, *, check_order: bool) -> TextCheck:
    if _has_other_topics(fit):
        return TextCheck(
            "the weights seem to be from another run: the records of many topics hold the words of"
            " a different topic."
        )
    total, has_abstracts = len(fit.records), fit.length >= _ABSTRACT_LENGTH
    # In fewer records than this, a poor fit may be bad luck.
    enough = 10 if has_abstracts else 20
    is_clear = _is_clear(fit)
    is_sparse = fit.count < total / 10 or fit.coverage < _LEAST_COVERAGE
    is_silent = total >= enough and is_sparse and not is_clear
    is_unrelated = fit.count >= enough and _is_like_chance(fit)
    if is_silent:
        # Abstracts should hold the topics' words, but titles such as 'Letter 12' need not.
        is_unrelated = has_abstracts and (is_unrelated or fit.count < max(enough, total / 10))
    if is_unrelated:
        return TextCheck(
            "the records do not hold the words of their topics, so the weights seem to be from"
            f" another run{', or in another order' if check_order else ''}."
        )
    if check_order and (stretch := _misplaced_stretch(fit)):
        return TextCheck(
            "the records seem to be in another order than when the model was made: from about"
            f" record {stretch[0] + 1:,} to {stretch[1] + 1:,}, their words do not go with their"
            " weights. Give both files the records' ids."
        )
    return TextCheck("", is_clear, is_silent)


def _is_clear(fit: TextFit) -> bool:
    """Whether records fit their own documents beyond chance, with no long stretch unchecked."""
    total = len(fit.records)
    gaps = np.diff(fit.usable, prepend=-1, append=total) - 1
    if fit.count < 2 or gaps.max() > max(min(20, total / 3), total / 10):
        return False
    # A handful of records can prove nothing by statistics, but all may plainly agree.
    all_agree = np.mean(fit.own > _PLAIN_FIT) >= 0.9
    return bool(all_agree or _wins(fit) >= max(_CLEAR_WINS, _beyond_luck(fit, 4)))


def _is_like_chance(fit: TextFit) -> bool:
    is_varied = np.std(fit.chance) > 0.02
    return bool(is_varied and _wins(fit) < max(_POOR_WINS, _beyond_luck(fit, 2)))


def _wins(fit: TextFit) -> float:
    """How often a record fits its own document better than a random pair does. Chance gives 0.5."""
    below, not_above = (np.searchsorted(fit.chance, fit.own + tie) for tie in (-1e-6, 1e-6))
    return float(np.mean(below + not_above) / 2 / len(fit.chance))


def _beyond_luck(fit: TextFit, standard_errors: int) -> float:
    return float(0.5 + standard_errors / np.sqrt(12 * fit.count))


def _has_other_topics(fit: TextFit) -> bool:
    """Whether the weights of many topics correlate far better with some other topic's words."""
    if fit.count < 5:
        return False
    weights, words = fit.weights[fit.usable], fit.words[fit.usable]
    main = weights.argmax(axis=1)
    sizes = np.bincount(main)
    topics = np.argsort(-sizes)[:_MOST_TOPICS]
    topics = topics[sizes[topics] >= min(5, 2 + fit.count // 20)]
    if len(topics) < 2:
        return False
    weights, words = weights[:, topics], words[:, topics]
    means = [matrix.mean(axis=0) for matrix in (weights, words)]
    spreads = [
        np.sqrt(np.maximum((matrix * matrix).mean(axis=0) - mean**2, 1e-6))
        for matrix, mean in zip((weights, words), means, strict=True)
    ]
    covariance = (weights.T @ words).toarray() / fit.count - np.outer(*means)
    # Fisher's transformation turns the correlations into standard errors.
    scores = np.arctanh(np.clip(covariance / np.outer(*spreads), -0.99, 0.99))
    scores *= np.sqrt(fit.count - 3)
    own, best = scores.diagonal(), scores.max(axis=1)
    # Among hundreds of topics, one always suits a record or two by luck, so three must agree.
    rivals = np.zeros(len(sizes), np.intp)
    rivals[topics] = scores.argmax(axis=1)
    holding = np.bincount(main, words[np.arange(fit.count), rivals[main]] > 0)[topics]
    is_stray = (best - own > 3.5) & (own < best / 3) & (holding >= sizes[topics].clip(max=3))
    return bool(is_stray.sum() >= max(2, len(topics) / 5))


def _misplaced_stretch(fit: TextFit) -> tuple[int, int] | None:
    """The first and last record of a stretch that is out of order, if there is one."""
    if fit.count < 2:
        return None
    rows, last = fit.usable, len(fit.records) - 1
    own = _log_odds(fit, fit.own)
    # Neighbours are often alike, so records that slipped a row still beat chance.
    gains = {
        shift: _log_odds(fit, fit.between(rows, np.clip(rows + shift, 0, last))) - own
        for shift in _SHIFTS
    }
    # Catalogues repeat a title many times over, which is only one piece of evidence.
    is_new = np.diff(fit.own.round(2), prepend=np.inf) != 0
    # A stretch that fits no better than chance may only be of odd records, so it counts less.
    stretches = [_best_stretch(each * is_new) for each in (*gains.values(), -own / 1.5)]
    swaps = (gains[1][:-1] + gains[-1][1:]) * (np.diff(rows) == 1)
    stretches.append((swaps.max(), int(swaps.argmax()), int(swaps.argmax()) + 1))
    gain, start, end = max(stretches)
    # The bar rises with the number of places tried, since one may look misplaced by luck.
    if gain <= np.log(fit.count * len(_SHIFTS)) + 1.5:
        return None
    return int(fit.records[rows[start]]), int(fit.records[rows[end]])


def _log_odds(fit: TextFit, fits: Floats) -> Floats:
    """For each of `fits`, the log of the odds that it is a right pair's and not a chance pair's."""
    edges = np.quantile(fit.chance, _GRADES) - 1e-6
    by_chance, of_own = (
        np.bincount(np.searchsorted(edges, values), minlength=len(edges) + 1)
        for values in (fit.chance, fit.own)
    )
    chance = (by_chance + 1) / len(fit.chance)
    own = (of_own + 2 * chance) / (fit.count + 2)
    odds: Floats = np.log(own / chance)[np.searchsorted(edges, fits)]
    return odds


def _best_stretch(gains: Floats) -> tuple[float, int, int]:
    """The greatest sum of consecutive gains, and its first and last index."""
    sums = np.concatenate([[0], np.cumsum(gains)])
    rises = sums[1:] - np.minimum.accumulate(sums[:-1])
    end = int(rises.argmax())
    return float(rises[end]), end - int(sums[end::-1].argmin()), end
