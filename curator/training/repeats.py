"""What records' texts repeat: a stock phrase, such as a statement of rights, or nearly everything.

Words that always come together make the most coherent topic of all, and it is about nothing.
Titles are left alone, since what the titles of a series repeat is often its subject.
"""

import numpy as np
from numpy.typing import NDArray

from curator.text.corpus import Corpus
from curator.training.keys import Keys, count_holders, look_up, runs, word_keys

# Shorter runs are mostly names and terms.
_LENGTH = 6
_LEAST_RECORDS = 5
_LEAST_SHARE = 0.005
_LEAST_COPIED = 0.4


def find_stock_phrases(corpus: Corpus, keys: Keys) -> Keys:
    """The ordered keys of the runs that many records hold. `keys` has one for each word."""
    places, found = _runs(corpus, keys)
    distinct, holders = count_holders(found, corpus.records[places])
    return distinct[holders >= max(_LEAST_RECORDS, _LEAST_SHARE * len(corpus))]


def in_stock_phrase(stock: Keys, corpus: Corpus, keys: Keys) -> NDArray[np.bool_]:
    """For each word, whether it is part of a stock phrase."""
    places, found = _runs(corpus, keys)
    covered = np.zeros(len(keys), np.bool_)
    covered[places[look_up(stock, found) >= 0, None] + np.arange(_LENGTH)] = True
    # A record that says nothing else, such as one of a set of like photographs, keeps its phrases.
    own = np.bincount(corpus.records[~covered & ~corpus.is_stop_word], minlength=len(corpus))
    return covered & (own > 0)[corpus.records]


def near_copies(corpus: Corpus) -> NDArray[np.bool_]:
    """For each record, whether earlier ones have much of its text, apart from stock phrases."""
    keys = word_keys(corpus)
    places, found = _runs(corpus, keys)
    is_own = look_up(find_stock_phrases(corpus, keys), found) < 0
    records = corpus.records[places[is_own]]
    _, first, which = np.unique(found[is_own], return_index=True, return_inverse=True)
    copied = np.bincount(records, records[first[which]] < records, len(corpus))
    enough = np.maximum(_LENGTH, _LEAST_COPIED * np.bincount(records, None, len(corpus)))
    return np.asarray(copied > enough)


def _runs(corpus: Corpus, keys: Keys) -> tuple[NDArray[np.intp], Keys]:
    in_title = corpus.in_title
    is_first = np.diff(corpus.records, prepend=-1) > 0
    return runs(keys, _LENGTH, is_first | in_title | np.roll(in_title, 1))
