"""Numbers that stand for lemmas and runs of lemmas, and are the same in every corpus.

They let a model find its terms in new records without keeping or comparing any text.
"""

from collections.abc import Callable, Iterable, Iterator
from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray

from curator.progress import Progress
from curator.text.corpus import Corpus

Keys = NDArray[np.uint64]

MOST_WORDS_READ = 10_000
"""Only this many words of a record are read."""

_WORDS_PER_BLOCK = 400_000
_RECORDS_PER_BLOCK = 5000
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


def lemma_keys(lemmas: Iterable[str]) -> Keys:
    digests = (blake2b(text.encode(errors="replace"), digest_size=8).digest() for text in lemmas)
    return np.frombuffer(b"".join(digests), "<u8")


def word_keys(corpus: Corpus) -> Keys:
    """The key of each word's lemma."""
    used = np.flatnonzero(np.bincount(corpus.words))
    keys = np.zeros(len(corpus.lemmas), np.uint64)
    keys[used] = lemma_keys(corpus.lemmas[number] for number in used.tolist())
    return keys[corpus.words]


def runs(
    keys: Keys, length: int, starts_afresh: NDArray[np.bool_]
) -> tuple[NDArray[np.intp], Keys]:
    """Where each run of `length` words starts, and its key.

    No run continues into a word that `starts_afresh`.
    """
    size = max(0, len(keys) - length + 1)
    combined, unbroken = keys[:size], np.ones(size, np.bool_)
    for offset in range(1, length):
        combined = combined * _MULTIPLIER + keys[offset : offset + size]
        unbroken &= ~starts_afresh[offset : offset + size]
    return np.flatnonzero(unbroken), combined[unbroken]


def look_up(ordered: Keys, keys: Keys) -> NDArray[np.intp]:
    """Each key's place among the `ordered` ones, or -1."""
    if not len(ordered):
        return np.full(len(keys), -1)
    places = np.searchsorted(ordered, keys) % len(ordered)
    return np.where(ordered[places] == keys, places, -1)


def count_holders(keys: Keys, records: NDArray[np.int32]) -> tuple[Keys, NDArray[np.intp]]:
    """The distinct keys in order, and how many records hold each. `records` must be in order."""
    order = np.argsort(keys, kind="stable")
    keys, records = keys[order], records[order]
    is_new = np.ones(len(keys), np.bool_)
    is_new[1:] = (keys[1:] != keys[:-1]) | (records[1:] != records[:-1])
    return np.unique(keys[is_new], return_counts=True)


def fingerprints(
    corpus: Corpus, counts: Callable[[Corpus], NDArray[np.bool_]], progress: Progress
) -> Keys:
    """A key for each record's words, in any order; 0 if none of them `counts`."""
    totals = np.zeros(len(corpus), np.uint64)
    for numbers, block in blocks(corpus):
        progress.update("Looking for duplicates", numbers.start, len(corpus))
        counted = counts(block)
        np.add.at(totals[numbers], block.records[counted], word_keys(block)[counted])
    return totals


def blocks(corpus: Corpus) -> Iterator[tuple[slice, Corpus]]:
    """The records a few at a time, so that memory stays small and no step takes long."""
    ends = np.cumsum(np.minimum(np.diff(corpus.starts), MOST_WORDS_READ))
    start = 0
    while start < len(corpus):
        end = int(np.searchsorted(ends, ends[start] + _WORDS_PER_BLOCK))
        end = min(end, start + _RECORDS_PER_BLOCK)
        yield slice(start, end), corpus.take(np.arange(start, end), MOST_WORDS_READ)
        start = end
