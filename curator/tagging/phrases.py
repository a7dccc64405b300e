"""The phrases that many texts use, as subjects for a collection that has no vocabulary."""

import numpy as np

from curator.tagging.arrays import Array, even_sample, greatest
from curator.tagging.texts import Texts
from curator.text.corpus import Corpus

_LONGEST = 3
_LEAST_TEXTS = 3
_MOST_TEXTS, _MOST_WORDS_A_TEXT = 20_000, 120
_SHORTEST_WORD = 3
_UNTITLED = 0.005
_MIXER = np.uint64(0x9E3779B97F4A7C15)


def common_phrases(texts: Texts, most: int) -> list[str]:
    """Whole runs of words between stop words and punctuation, as they are usually written."""
    corpus = texts.corpus.take(even_sample(len(texts), _MOST_TEXTS), _MOST_WORDS_A_TEXT)
    is_word = np.array([form.isalpha() and len(form) >= _SHORTEST_WORD for form in corpus.forms])
    telling = is_word[corpus.written] & ~corpus.is_stop_word
    goes_on = telling & np.roll(telling, 1) & ~corpus.starts_phrase
    starts = np.flatnonzero(telling & ~goes_on)
    ends = np.flatnonzero(telling & ~np.r_[goes_on[1:], False]) + 1
    # The end of a long run is its head in English, as "fire" is in "large warehouse fire".
    is_long = ends - starts > 2
    is_whole = np.r_[np.ones(len(starts)), np.zeros(2 * is_long.sum())]
    starts = np.r_[np.maximum(starts, ends - _LONGEST), ends[is_long] - 2, ends[is_long] - 1]
    ends = np.r_[ends, ends[is_long], ends[is_long]]
    keys, firsts, which = np.unique(
        _keys(corpus.words, starts, ends), return_index=True, return_inverse=True
    )
    weights = np.where(corpus.in_title[starts], 1, 0.3) * (0.3 + 0.7 * is_whole)
    weights /= np.sqrt(np.diff(corpus.starts)[corpus.records[starts]])
    pairs = np.unique(which.astype(np.int64) * len(corpus) + corpus.records[starts])
    spread = np.bincount(pairs // len(corpus), minlength=len(keys))
    totals = np.bincount(which, weights).astype(np.float64) * np.where(
        (ends - starts)[firsts] > 1, 4.0, 1.0
    )
    totals[(spread < _LEAST_TEXTS) | (spread > len(corpus) / 3)] = 0
    # A phrase that no title uses, such as "easy access", is seldom a subject.
    totals[np.bincount(which, corpus.in_title[starts]) < 2] *= _UNTITLED
    totals[totals < _UNTITLED * totals.max(initial=0)] = 0
    best = greatest(totals, min(most, int(np.count_nonzero(totals))))
    return [_as_written(corpus, starts[which == n], ends[which == n]) for n in best]


def _keys(words: Array, starts: Array, ends: Array) -> Array:
    keys = np.zeros(len(starts), np.uint64)
    for step in range(_LONGEST):
        has = starts + step < ends
        keys[has] = (keys[has] + (words[starts[has] + step] + 1).astype(np.uint64)) * _MIXER
    return keys


def _as_written(corpus: Corpus, starts: Array, ends: Array) -> str:
    keys = _keys(corpus.written, starts, ends)
    _, firsts, counts = np.unique(keys, return_index=True, return_counts=True)
    usual = firsts[counts.argmax()]
    text = " ".join(corpus.forms[n] for n in corpus.written[starts[usual] : ends[usual]])
    return text[0].upper() + text[1:]
