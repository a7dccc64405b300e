"""The words inside a compound: Swedish 'flugfiske' and 'fiskevård' share 'fiske'."""

from collections.abc import Container, Iterator

import numpy as np
from numpy.typing import NDArray

from curator.text.corpus import Corpus
from curator.text.matrices import count_matrix
from curator.text.stop_words import stop_words
from curator.text.words import is_known, lemma, word_of
from curator.training.keys import Keys, lemma_keys, look_up

COMPOUNDING = frozenset(["af", "da", "de", "et", "fi", "hu", "is", "nb", "nl", "nn", "no", "sv"])
"""Languages that write a compound as one word."""

_SHORTEST_PART = 4
_LONGEST_COMPOUND = 60


def possible_parts(corpus: Corpus, lemmas: NDArray[np.intp]) -> NDArray[np.str_]:
    """These lemmas and their written forms: a compound may hold any, as 'Kinderbuch' does."""
    may_compound = np.isin(corpus.languages, list(COMPOUNDING))[corpus.records]
    wanted = may_compound & np.isin(corpus.words, lemmas)
    found = {corpus.forms[number] for number in np.unique(corpus.written[wanted]).tolist()}
    found |= {corpus.lemmas[number] for number in np.unique(corpus.words[wanted])}
    prefixes = stop_words(corpus.language)
    kept = (form for form in found if len(form) >= _SHORTEST_PART and form.lower() not in prefixes)
    return np.array(sorted(kept), np.str_)


def find_parts(
    corpus: Corpus, places: NDArray[np.intp], language: str, parts: list[str], terms: Keys
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The place and the term's number, for each of `parts` inside the words at these `places`."""
    used, which = np.unique(corpus.words[places], return_inverse=True)
    numbers = look_up(terms, lemma_keys(lemma(part, language) for part in parts))
    wanted = {word_of(part): n for part, n in zip(parts, numbers, strict=True) if n >= 0}
    pairs = [
        (row, wanted[part])
        for row, number in enumerate(used.tolist())
        for part in _split(corpus.lemmas[number], wanted, language)
    ]
    rows, columns = np.array(pairs, np.intp).reshape(-1, 2).T
    holders, found = count_matrix(rows, columns, (len(used), len(terms)))[which].nonzero()
    return places[holders], found


def _split(compound: str, wanted: Container[str], language: str) -> Iterator[str]:
    """The `wanted` words with which it starts or ends, where the rest of it is a word too."""

    def is_word(text: str) -> bool:
        return text in wanted or bool(is_known(text, language))

    for cut in range(_SHORTEST_PART, min(len(compound), _LONGEST_COMPOUND) - _SHORTEST_PART + 1):
        # A letter may join the two, as the s in 'Arbeitsrecht'.
        starts, end = (compound[:cut], compound[: cut - 1]), compound[cut:]
        found = [part for part in (*starts, end) if part in wanted]
        if found and is_word(end) and any(map(is_word, starts)):
            yield from found
