"""Texts as the rows of sparse matrices."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

RUNS = 1 << 20
"""The columns of `letter_runs`. A run's column is its hash, so two runs may share one."""

_LETTERS = 4
_MIXER = np.uint64(0x9E3779B97F4A7C15)


def count_matrix(rows: NDArray[Any], columns: NDArray[Any], shape: tuple[int, int]) -> Any:
    """A float32 `csr_array` of how often each pair of a row and a column occurs."""
    from scipy import sparse

    return sparse.csr_array((np.ones(len(rows), np.float32), (rows, columns)), shape)


def to_unit_length(rows: Any) -> Any:
    """The same sparse rows as a `csr_array`, each scaled in place to length 1.

    The dot product of two is then their cosine.
    """
    from scipy import sparse

    rows = sparse.csr_array(rows)
    squares = sparse.csr_array((rows.data**2, rows.indices, rows.indptr), rows.shape)
    lengths = np.sqrt(squares @ np.ones(rows.shape[1], np.float32))
    rows.data /= np.repeat(lengths, np.diff(rows.indptr)) + 1e-12
    return rows


def unit_rows(rows: Any) -> Any:
    """A copy of a dense or sparse matrix with each row scaled to length 1. Zeros stay zeros."""
    scales = 1 / np.sqrt((rows * rows).sum(axis=1)).clip(1e-9)
    scaled = rows * scales[:, None]
    return scaled if isinstance(scaled, np.ndarray) else scaled.tocsr()


def heaviest(rows: Any, most: int) -> Any:
    """A copy of a sparse matrix with only the `most` greatest entries of each row."""
    kept = rows.tocsr(copy=True)
    kept.sort_indices()
    for row in np.flatnonzero(np.diff(kept.indptr) > most):
        weights = kept.data[kept.indptr[row] : kept.indptr[row + 1]]
        weights[np.argsort(-weights, kind="stable")[most:]] = 0
    kept.eliminate_zeros()
    return kept


def letter_runs(texts: Sequence[str]) -> Any:
    """A `csr_array` with a 1 for each run of four letters in each text.

    The forms of a word share most of their runs, and so does a compound with its parts. The spaces
    around a word count as letters.
    """
    joined = "".join(f" {text} " for text in texts)
    letters = np.frombuffer(joined.encode("utf-32-le", "replace"), np.uint32)
    sizes = np.fromiter((len(text) + 2 for text in texts), np.int64, len(texts))
    in_word = letters != ord(" ")
    starts = np.flatnonzero(in_word[1:-2] & in_word[2:-1])
    codes = np.zeros(len(starts), np.uint64)
    for step in range(_LETTERS):
        codes = (codes + letters[starts + step]) * _MIXER
    owners = np.repeat(np.arange(len(texts), dtype=np.int32), sizes)[starts]
    columns = ((codes >> np.uint64(40)) % RUNS).astype(np.int32)
    return count_matrix(owners, columns, (len(texts), RUNS)).sign()
