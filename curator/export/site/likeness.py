"""Which records are alike, and which subjects, by the words that the site publishes."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from curator.progress import Progress
from curator.text.matrices import to_unit_length

# Keeping only so much of each record and each word makes the time linear in the records.
_WORDS_OF_A_RECORD = 32
_RECORDS_OF_A_WORD = 50
_WORDS_OF_A_SUBJECT = 200
_ROWS_AT_ONCE = 2000
_MOST = 6
_LEAST_COSINE = 0.06


def telling_words(weights: csr_array, ignored: Sequence[int]) -> csr_array:
    """Each record's heaviest words by tf-idf, as a row of length 1."""
    records = weights.shape[0]
    held = np.bincount(weights.indices, minlength=weights.shape[1])
    rarity = (np.log((records + 1) / np.maximum(held, 1)) * (held > 1)).astype(np.float32)
    rarity[list(ignored)] = 0
    blocks = []
    for block in _blocks(weights):
        block.data = block.data * rarity[block.indices]
        blocks.append(_heaviest(block, _WORDS_OF_A_RECORD))
    return to_unit_length(vstack(blocks, "csr"))


def similar_records(
    words: csr_array, titles: Sequence[str], progress: Progress
) -> Iterator[list[int]]:
    """For each record the most similar others, no two of them with one title."""
    by_word = _heaviest(words.T.tocsr(), _RECORDS_OF_A_WORD)
    number = 0
    for block in _blocks(words):
        progress.update("Finding similar records", number, len(titles))
        for others in _ranked(block @ by_word, 4 * _MOST):
            firsts = {titles[number]: number}
            for other in others:
                firsts.setdefault(titles[other], other)
            yield list(firsts.values())[1 : _MOST + 1]
            number += 1


def related_subjects(words: csr_array, members: csr_array) -> Iterator[list[int]]:
    """For each row of `members`, the other subjects whose records have the most similar words."""
    centres = to_unit_length(_heaviest(members.astype(np.float32) @ words, _WORDS_OF_A_SUBJECT))
    rows = (row for block in _blocks(centres) for row in _ranked(block @ centres.T, _MOST + 1))
    for subject, others in enumerate(rows):
        yield [other for other in others if other != subject][:_MOST]


def _blocks(matrix: csr_array) -> Iterator[csr_array]:
    return (matrix[at : at + _ROWS_AT_ONCE] for at in range(0, matrix.shape[0], _ROWS_AT_ONCE))


def _ranked(matrix: csr_array, most: int) -> Iterator[list[int]]:
    """The columns of each row's greatest values."""
    matrix.data[matrix.data < _LEAST_COSINE] = 0
    matrix.eliminate_zeros()
    for start, end in pairwise(matrix.indptr.tolist()):
        yield matrix.indices[start + _greatest(matrix.data[start:end])[:most]].tolist()


def _heaviest(matrix: csr_array, most: int) -> csr_array:
    """Cuts each row down to its greatest values, in place."""
    for row in np.flatnonzero(np.diff(matrix.indptr) > most).tolist():
        values = matrix.data[matrix.indptr[row] : matrix.indptr[row + 1]]
        values[_greatest(values)[most:]] = 0
    matrix.eliminate_zeros()
    return matrix.copy()  # This frees the room of the zeros.


def _greatest(values: NDArray[Any]) -> NDArray[np.intp]:
    return (-values).argsort(kind="stable")
