"""What the language model makes of single words, as a table that ships with the product.

`packaging/compile_meanings.py` makes the table. Using it needs no model and no library.
"""

from functools import cache, lru_cache

import numpy as np

from curator.io.folders import RESOURCES
from curator.lexicon.lexicon import Lexicon
from curator.lexicon.tables import Tables, read_tables
from curator.lexicon.vectors import Floats, unit
from curator.lexicon.wordnet import tokens

MEANINGS = RESOURCES / "quality" / "meanings"
WIDTH = 128
"""The coordinates are principal components, so the first ones say most."""
_SAMPLED = 16


@lru_cache(1 << 14)
def meaning_of(text: str, lexicon: Lexicon) -> Floats:
    """The unit vector of a word or phrase in `normalise`d form; zeros if it is unknown."""
    own = _listed(text)
    if own is None:
        bases = (_listed(base) for base in lexicon.base_forms(text))
        own = next((vector for vector in bases if vector is not None), None)
    return unit(_composed(text, lexicon)) if own is None else own


def nearest_words(vectors: Floats, count: int) -> list[list[str]]:
    """For each vector, the words most like it, the likest first. Zeros are like no word."""
    found: list[list[str]] = [[] for _ in vectors]
    if len(asked := np.flatnonzero(vectors.any(axis=1))):
        for place, likeness in zip(asked, vectors[asked] @ _unit_vectors().T, strict=True):
            # A sample gives a lower bound for the best scores, so only those above it are sorted.
            bar = np.partition(likeness[::_SAMPLED], -count)[-count]
            rows = np.flatnonzero(likeness >= bar)
            rows = rows[np.argsort(-likeness[rows])[:count]]
            found[place] = [word.decode() for word in _tables()["words"][rows]]
    return found


def _composed(text: str, lexicon: Lexicon) -> Floats:
    """From the words that define it, and from the words that it is made of."""
    defined, parts = np.zeros((2, WIDTH), np.float32)
    for sense in lexicon.meanings(text)[:2]:
        for clue in lexicon.vectors.clues(sense.synset):
            if (vector := _listed(clue)) is not None:
                defined += vector * (lexicon.vectors.rarity(clue) or 0)
    if len(words := tokens(text)) > 1:
        parts += sum(meaning_of(word, lexicon) for word in words)
    return unit(defined) + unit(parts)


@lru_cache(1 << 14)
def _listed(word: str) -> Floats | None:
    words, wanted = _tables()["words"], word.encode(errors="replace")
    # Cut to the table's width, or numpy would copy the table to match.
    row = int(words.searchsorted(np.array(wanted, words.dtype)))
    if row == len(words) or words[row] != wanted:
        return None
    return unit(_tables()["vectors"][row].astype(np.float32))


@cache
def _unit_vectors() -> Floats:
    return unit(_tables()["vectors"].astype(np.float32))


@cache
def _tables() -> Tables:
    return read_tables(MEANINGS)
