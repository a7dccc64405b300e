"""The program's one tokeniser: what a word is, and its lemma.

A word is a run of letters, marks and digits, and may hold an apostrophe. A hyphen separates words.
Chinese and Japanese have no spaces, so each pair of neighbouring characters counts as a word.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from curator.text.stop_words import about_something, stop_words

SENTENCE_ENDS = ".!?:\n"
PHRASE_ENDS = SENTENCE_ENDS + ',;()[]"“”«»/|–—、。，'

_HAN = r"\u3400-\u9fff"
# Python's \w leaves out accents that stand alone, the vowel marks of Hebrew, Arabic and the Indic
# scripts, soft hyphens, and the ligature marks of romanised Cyrillic.
_MARKS = r"\xad\u0300-\u036f\u0591-\u05bd\u064b-\u065f\u0900-\u0963\u0970-\u0e7f\ufe20-\ufe2f"
# Hiragana is left out: it mostly spells endings and particles.
_LETTERS = rf"(?:[^\W_\u3040-\u309f{_HAN}]++|[{_MARKS}]++)++"
_TOKEN = re.compile(rf"{_LETTERS}(?:['’]{_LETTERS})?|[{_HAN}]+|[{re.escape(PHRASE_ENDS)}]")
_HAN_CHARACTER = re.compile(f"[{_HAN}]")
_ADDRESS = re.compile(r"(?<![\w.-])(?:https?://|www\.|[\w.-]+@)\S+")
_ELISION = re.compile(r"^(?:[cdjlmnst]|qu|un|[dn][ae]ll|all|sull)'(?=..)|'s$", re.IGNORECASE)
_INVISIBLE = re.compile(r"[\xad\ufe20-\ufe2f]|(?<=i)\u0307")
_LONGEST_LEMMATISED = 60


class Word(NamedTuple):
    """A word as it is written, which is `text[start:end]`."""

    form: str
    start: int
    end: int


def split_words(text: str) -> list[str]:
    """The words in lower case: 'Women’s' is 'women', and 'l’Histoire' is 'histoire'."""
    return [word_of(token) for token in tokens(text) if token not in PHRASE_ENDS]


def find_words(text: str) -> list[Word]:
    """The same words as `split_words` gives, as written and with their places."""
    return [word for word in _placed_tokens(text) if word.form not in PHRASE_ENDS]


def lemmas(text: str, language: str) -> list[str]:
    """The lemma of each word of a short text, stop words included."""
    return [lemma(token, language) for token in tokens(text) if token not in PHRASE_ENDS]


def tokens(text: str) -> list[str]:
    """The words as written, and the marks in `PHRASE_ENDS`. Web and mail addresses are left out."""
    if not text.isascii() and _HAN_CHARACTER.search(text):
        return [word.form for word in _placed_tokens(text)]
    return _TOKEN.findall(_without_addresses(text))


def word_of(form: str) -> str:
    """The lower-case word that a written one counts as."""
    return _lower(bare_form(form))


def bare_form(form: str) -> str:
    """A written word with its capitals, but no possessive, elided article or invisible marks."""
    if not form.isascii():
        form = unicodedata.normalize("NFKC", _INVISIBLE.sub("", form)).replace("’", "'") or form
    return (_ELISION.sub("", form) or form) if "'" in form else form


@lru_cache(maxsize=1 << 17)
def lemma(form: str, language: str) -> str:
    """What the forms of a word share, in lower case. It is for comparing, not for showing.

    Give the word as it is written: 'AIDS' is not 'aids'. `language` is an ISO 639-1 code.
    """
    return _lower(base_form(form, language))


def base_form(form: str, language: str) -> str:
    """The dictionary's form, with its capitals: 'Häuser' gives 'Haus'. Else the word itself."""
    form = bare_form(form)
    # A capital tells a German noun from a verb. Elsewhere it may only be Title Case.
    if language != "de" and not form.isupper():
        form = _lower(form)
    dictionary = _dictionary(language)
    if not dictionary or not 2 < len(form) <= _LONGEST_LEMMATISED or not form.isalpha():
        return form
    import simplemma

    base = simplemma.lemmatize(form, dictionary, low_memory=language != "en")
    # The dictionary takes Spanish 'estado' for 'estar', and French 'été' for 'être'.
    is_lost = form in about_something(language) and base in stop_words(language)
    return base if base.isalpha() and not is_lost else form


@lru_cache(maxsize=1 << 17)
def is_known(word: str, language: str) -> bool | None:
    """Whether the language's dictionary has this word, or None if there is no dictionary."""
    import simplemma

    dictionary = _dictionary(language)
    return simplemma.is_known(word, dictionary, low_memory=language != "en") if dictionary else None


@lru_cache
def _dictionary(language: str) -> str:
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    name = {"no": "nb", "hr": "hbs", "sr": "hbs", "bs": "hbs"}.get(language, language)
    return name if name in SUPPORTED_LANGUAGES else ""


def _lower(form: str) -> str:
    # Python would leave the dot of a Turkish İ on top of the i's own.
    return form.replace("İ", "i").lower()


def _placed_tokens(text: str) -> Iterator[Word]:
    for match in _TOKEN.finditer(_without_addresses(text)):
        start, end = match.span()
        if _HAN_CHARACTER.match(match[0]):
            yield from (Word(text[at : at + 2], at, at + 2) for at in range(start, end - 1))
        else:
            yield Word(match[0], start, end)


def _without_addresses(text: str) -> str:
    if "@" in text or "://" in text or "www." in text:
        return _ADDRESS.sub(lambda address: " " * len(address[0]), text)
    return text
