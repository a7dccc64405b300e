"""How alike some records are, by the words that they hold. Rare words count for more."""

import math
from collections.abc import Sequence
from statistics import fmean, median
from typing import Any

import numpy as np

from curator.advice.scoring.evidence import Doubles
from curator.advice.scoring.sample import Numbers
from curator.lexicon.tables import Rows

# The scale is used only if usual topics beat chance by this much. It is twice the variation among
# random sets of twenty records.
_ABOVE_CHANCE = 0.1
_FEWEST_OWN_WORDS = 2


class Scale:
    """The likeness of records, from 0 for those drawn by chance to 1 for a usual topic's."""

    def __init__(
        self, held: Any, rarity: Doubles, by_chance: Sequence[Numbers], usual: Sequence[Numbers]
    ) -> None:
        def likeness(records: Numbers) -> float:
            return near_likeness(weighted_rows(held, rarity, records)[1])

        self._held, self._rarity = held, rarity
        self._zero = fmean(map(likeness, by_chance)) if usual else 0.0
        self._span = median(map(likeness, usual)) - self._zero if usual else 0.0

    def of(self, records: Numbers, without: Numbers | None = None) -> float:
        """It is 1 where there is nothing to go by, as in titles like 'Letter 12'."""
        if self._span <= _ABOVE_CHANCE:
            return 1.0
        lemmas, rows = weighted_rows(self._held, self._rarity, records)
        if without is not None:
            rows = _unit(rows[:, ~np.isin(lemmas, without)])
            if np.median(np.count_nonzero(rows, axis=1)) < _FEWEST_OWN_WORDS:
                return 1.0
        return (near_likeness(rows) - self._zero) / self._span


def weighted_rows(held: Any, rarity: Doubles, records: Numbers) -> tuple[Numbers, Doubles]:
    """The columns that these records hold, and a unit row of their rarities for each record."""
    owners, found = held_by(held, records)
    kept, columns = np.unique(found, return_inverse=True)
    rows = np.zeros((len(records), len(kept)))
    rows[owners, columns] = rarity[found]
    return kept, _unit(rows)


def _unit(rows: Doubles) -> Doubles:
    scaled: Doubles = rows / np.linalg.norm(rows, axis=1, keepdims=True).clip(1e-9)
    return scaled


def held_by(held: Any, records: Numbers) -> tuple[Numbers, Numbers]:
    """Two parallel arrays: a record's index in `records`, and a lemma that it holds."""
    lemmas, sizes = Rows(held.indptr, held.indices).gather(records)
    return np.arange(len(records)).repeat(sizes), lemmas


def near_likeness(rows: Doubles) -> float:
    """The root of each record's mean cosine with the nearest quarter of the others."""
    cosines = rows @ rows.T
    np.fill_diagonal(cosines, 0)
    return math.sqrt(np.sort(cosines)[:, -max(1, len(rows) // 4) :].mean())


def mean_likeness(rows: Doubles) -> float:
    """The root of the mean cosine of all pairs."""
    total = (rows.sum(axis=0) ** 2).sum() - (rows**2).sum()
    return math.sqrt(max(0, total) / (len(rows) * (len(rows) - 1)))
