"""How much a term says about a record's subject, judged by what else its records share.

'Handbook' is as rare as 'embroidery', but its records have nothing else in common.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from curator.io.threads import on_all_cores
from curator.progress import Progress
from curator.text.matrices import heaviest, unit_rows

_MEANING_SHARE = 0.6
# Each term is judged as if it had this many more records of the usual likeness.
_DOUBT = 3
_LEAST, _MOST = 0.3, 2
# Comparing long records by all their terms would take the square of their length.
_TERMS_COMPARED = 40
_TERMS_IN_A_PART = 500


def topicality(rows: Any, meanings: NDArray[np.float32], progress: Progress) -> NDArray[np.float32]:
    """A factor for each term of the tf-idf `rows`, where 1 is usual."""
    holders, compared = rows.sign().T.tocsr(), unit_rows(heaviest(rows, _TERMS_COMPARED))
    sizes = np.diff(holders.indptr)

    def over_pairs(start: int) -> NDArray[np.float64]:
        """For each term, the summed likeness of all pairs of its records, by words and meaning.

        That is the squared length of the records' sum, which also pairs each record with itself.
        """
        some = holders[start : start + _TERMS_IN_A_PART]
        words, meaning = some @ compared, some @ meanings
        words.data **= 2
        # The term itself is in all of its records, and proves nothing.
        by_others = words.sum(axis=1) - words.diagonal(start)
        return np.column_stack([by_others, np.vecdot(meaning, meaning)])

    parts = []
    for part in on_all_cores(over_pairs, range(0, len(sizes), _TERMS_IN_A_PART)):
        progress.check()
        parts.append(part)
    by_words, by_meaning = np.concatenate(parts).T
    # What each record has in common with itself is taken off again.
    factors = _beside_usual(by_words - sizes + (compared * compared).sum(axis=0), sizes)
    if meanings.shape[1]:
        alike = _beside_usual(by_meaning - holders @ np.vecdot(meanings, meanings), sizes)
        factors = alike**_MEANING_SHARE * factors ** (1 - _MEANING_SHARE)
    return np.asarray(np.sqrt(factors).clip(_LEAST, _MOST), np.float32)


def _beside_usual(totals: NDArray[np.float64], sizes: NDArray[np.intp]) -> NDArray[np.float64]:
    """The mean likeness of each term's pairs of records, over that of the median term."""
    likeness = (totals / (sizes * (sizes - 1.0)).clip(1)).clip(0)
    usual = max(float(np.median(likeness[sizes >= min(5, sizes.max())])), 1e-3)
    # A few records are alike or not by chance.
    evidence = (sizes - 1).clip(0)
    return np.asarray((evidence * likeness / usual + _DOUBT) / (evidence + _DOUBT))
