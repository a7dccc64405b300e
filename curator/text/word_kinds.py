"""Which words can say what a record is about, and which are names."""

import re
from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from curator.text.corpus import Corpus
from curator.text.words import lemmas

_NUMERAL = re.compile(r"x{0,3}(?:ix|iv|v?i{0,3})")
# English words with which any record may be described, whatever it is about.
_ABOUT_NOTHING = """include provide offer allow based enable entitled titled consist comprise
    featuring describe discuss examine explore focus seek aim additional variety numerous multiple
    specific untitled undated circa introduction conclusion chapter preface foreword afterword
    epilogue prologue appendix acknowledgment acknowledgement bibliographical use january february
    april june july august september october november december"""
# The published English stop words are mostly vague, but a record may well be about these.
_ABOUT_SOMETHING = """act bill computer face fire free goods group hell home index information
    interest invention length line man microsoft mill mine mug net novel number order place research
    ring room self shed shell site state system test text thought value web website well word work
    world young"""


def has_content(corpus: Corpus) -> NDArray[np.bool_]:
    """For each word, whether it could be part of a term, as stop words and numbers cannot."""
    is_empty = _english(corpus, _lemmas_of(_ABOUT_NOTHING).__contains__)
    return _each_word(corpus, _is_word) & ~corpus.is_stop_word & ~is_empty


def is_vague(corpus: Corpus) -> NDArray[np.bool_]:
    """For each word, whether it says little outside a phrase, as 'new' and 'high' do."""
    return _english(corpus, _vague_lemmas().__contains__)


def is_numeral(corpus: Corpus) -> NDArray[np.bool_]:
    """For each word, whether it is a Roman numeral, which may end a phrase: 'World War II'."""
    return _each_word(corpus, lambda text: bool(_NUMERAL.fullmatch(text)))


def names(corpus: Corpus) -> NDArray[np.bool_]:
    """For each lemma, whether it nearly always has a capital where it need not have one."""
    telling, is_capital = in_prose(corpus), _is_capital(corpus)
    size = len(corpus.lemmas)
    capitals = np.bincount(corpus.words[telling & is_capital], minlength=size)
    return capitals > 0.8 * np.bincount(corpus.words[telling], minlength=size)


def in_prose(corpus: Corpus) -> NDArray[np.bool_]:
    """For each word, whether its capitals mean something: not in Title Case, nor at a start."""
    sentences = np.cumsum(corpus.starts_sentence)
    is_small = _each_word(corpus, lambda text: len(text) > 3 and text.isalpha())
    is_small &= ~corpus.is_stop_word & ~_is_capital(corpus)
    return ~corpus.starts_sentence & (np.bincount(sentences, is_small) > 0)[sentences]


def _each_word(corpus: Corpus, test: Callable[[str], bool]) -> NDArray[np.bool_]:
    """For each word, whether its lemma passes."""
    used = np.flatnonzero(np.bincount(corpus.words))
    passes = np.zeros(len(corpus.lemmas), np.bool_)
    passes[used] = [test(corpus.lemmas[number]) for number in used.tolist()]
    return passes[corpus.words]


def _is_word(text: str) -> bool:
    if not (3 if text.isascii() else 2) <= len(text) <= 40:
        return False
    return text[0].isalpha() and not any(map(str.isdigit, text)) and not _NUMERAL.fullmatch(text)


def _is_capital(corpus: Corpus) -> NDArray[np.bool_]:
    return np.array([form != form.lower() for form in corpus.forms], np.bool_)[corpus.written]


def _english(corpus: Corpus, test: Callable[[str], bool]) -> NDArray[np.bool_]:
    return np.asarray(_each_word(corpus, test) & (corpus.languages == "en")[corpus.records])


@cache
def _lemmas_of(words: str) -> frozenset[str]:
    return frozenset(lemmas(words, "en"))


@cache
def _vague_lemmas() -> frozenset[str]:
    import stopwordsiso

    return frozenset(stopwordsiso.stopwords("en")) - _lemmas_of(_ABOUT_SOMETHING)
