"""The English word behind a string that is none: a stemmer's stem, or a scanner's misreading."""

import re
from functools import cache
from typing import Any

import numpy as np

from curator.advice.scoring.word_lists import word_list
from curator.lexicon.lexicon import Lexicon

_SHORTEST_STEM = 3
# The stemmers are slow, so they see only the commonest words that end as a stemmed word can.
_ENDINGS = re.compile(r"([aeiouy]|ment|ness|ful|l|s|[a-z](?=ed|ing))[a-z]{0,7}|")
_MOST_TRIED = 6
# What optical character recognition prints, and what stood on the page. 'f' is the long s.
_CONFUSIONS = (
    *(("h", "li"), ("li", "h"), ("b", "h"), ("h", "b"), ("ii", "u"), ("ii", "n"), ("ii", "h")),
    *(("rn", "m"), ("m", "rn"), ("m", "in"), ("in", "m"), ("ni", "m"), ("cl", "d"), ("vv", "w")),
    *(("f", "s"), ("ff", "ss"), ("fl", "st"), ("fl", "sh"), ("c", "e"), ("o", "e"), ("u", "n")),
    *(("n", "u"), ("i", "l"), ("l", "i"), ("1", "l"), ("1", "i"), ("0", "o"), ("5", "s")),
    *(("u", "ll"), ("u", "li"), ("ri", "n"), ("ti", "h"), ("j", "i"), ("j", "y"), ("v", "y")),
    *(("a", "s"), ("l", "t"), ("ft", "ct"), ("dl", "ct")),
)
# Only common words count as corrections: almost any string is one slip from some rare word.
_FEWEST_GLOSSES = 25
_FEWEST_GLOSSES_IF_SHORT = 300
# A letter three times over, or what is left of a word cut at an accent: 'nde' of 'Hände'.
_IMPOSSIBLE = re.compile(
    r"[a-z]*([a-z])\1\1|(n(ch|[dgkt])|r(ch|[bdgkmst])|l[dfgkmnstv]|ck|h[lnr])[aeiou][a-z]*$"
)


def words_with_stem(stem: str, lexicon: Lexicon) -> tuple[str, ...]:
    """The words that the Porter or Snowball stemmer cuts to `stem`, commonest first."""
    if len(stem) < _SHORTEST_STEM or not (stem.isascii() and stem.isalpha()):
        return ()
    # Both stemmers turn a final y into i, and -bility into -bl.
    starts = [stem, stem[:-1] + "y"] if stem.endswith("i") else [stem]
    longer = [word for start in starts for word in lexicon.starting_with(start) if word != stem]
    likely = [word for word in longer if _ENDINGS.fullmatch(word, len(stem))]
    likely.sort(key=lambda word: -lexicon.frequency(word))
    return tuple(word for word in likely[:_MOST_TRIED] if _cuts_to(word, stem))


def is_broken(text: str, lexicon: Lexicon) -> bool:
    """Whether a string that is no word is plainly a damaged one, and not jargon or foreign."""
    function = word_list("function").sure
    if any(text[:at] in function and text[at:] in function for at in range(2, len(text))):
        return True
    if _IMPOSSIBLE.match(text) or (len(text) > 3 and f"{text}\n" in _common_words(lexicon)):
        return True
    # Short strings are within one mistake of too many words.
    fewest = _FEWEST_GLOSSES if len(text) > 3 else _FEWEST_GLOSSES_IF_SHORT
    return any(each in function or lexicon.frequency(each) >= fewest for each in _misread(text))


def may_be_broken(text: str, lexicon: Lexicon) -> bool:
    """Whether a string that is no word is broken, very short, or part of a common word."""
    if not text.isalnum():
        return False
    return len(text) <= 3 or text in _common_words(lexicon) or is_broken(text, lexicon)


def _misread(text: str) -> set[str]:
    """What one of a scanner's usual mistakes would have turned into `text`."""
    guesses = set()
    for printed, meant in _CONFUSIONS:
        if printed in text:
            guesses.add(text.replace(printed, meant))
            places = (at for at in range(len(text)) if text.startswith(printed, at))
            guesses.update(text[:at] + meant + text[at + len(printed) :] for at in places)
    return guesses


@cache
def _common_words(lexicon: Lexicon) -> str:
    """One a line, so that a search finds their parts."""
    common = np.flatnonzero(lexicon.postings.sizes >= _FEWEST_GLOSSES).tolist()
    return "".join(f"{lexicon.words[word_id]}\n" for word_id in common)


def _cuts_to(word: str, stem: str) -> bool:
    # Stemmers hold state, so threads cannot share one.
    return any(stemmer().stemWord(word) == stem for stemmer in _stemmers())


@cache
def _stemmers() -> tuple[Any, Any]:
    from snowballstemmer.english_stemmer import EnglishStemmer
    from snowballstemmer.porter_stemmer import PorterStemmer

    return EnglishStemmer, PorterStemmer
