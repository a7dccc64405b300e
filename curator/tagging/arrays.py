"""Choosing from arrays."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Numbers = NDArray[np.int32]
Floats = NDArray[np.float32]
Sparse = Any
"""A `csr_array`. scipy ships no types."""


def greatest(values: Array, most: int) -> NDArray[np.intp]:
    """The places of the greatest values, greatest first."""
    if len(values) <= most:
        return np.argsort(-values, kind="stable")
    chosen = np.sort(np.argpartition(-values, most)[:most])
    return chosen[np.argsort(-values[chosen], kind="stable")]


def greatest_in_rows(values: Array, most: int) -> NDArray[np.intp]:
    """For each row, the columns of its greatest values, in no order."""
    if values.shape[1] <= most:
        return np.asarray(np.indices(values.shape)[1])
    return np.argpartition(-values, most, axis=1)[:, :most]


def first_in_groups(groups: Array, strengths: Array, most: int) -> NDArray[np.intp]:
    """The places, ascending, of the strongest members of each group."""
    order = np.lexsort((-strengths, groups))
    ranks = np.arange(len(order)) - np.searchsorted(groups[order], groups[order])
    return np.sort(order[ranks < most])


def union(*groups: Array) -> Numbers:
    """The distinct numbers, ascending. `np.unique` takes several times as long, as it hashes."""
    joined = np.sort(np.concatenate([np.zeros(0, np.int32), *groups], dtype=np.int32))
    return np.compress(np.diff(joined, prepend=joined[:1] - 1), joined)


def even_sample(count: int, most: int) -> NDArray[np.intp]:
    """Up to `most` numbers below `count`, evenly spread."""
    return np.arange(min(count, most)) * count // max(1, min(count, most))


def values_at(keys: Array, values: Array, wanted: Array) -> Floats:
    """The value of each wanted key, or 0. `keys` is sorted."""
    if not len(keys):
        return np.zeros(len(wanted), np.float32)
    places = np.searchsorted(keys, wanted).clip(max=len(keys) - 1)
    return np.where(keys[places] == wanted, values[places], 0).astype(np.float32, copy=False)
