"""The lists of words that give a kind of junk away. Each is read on first use."""

from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from curator.io.folders import RESOURCES

ListName = Literal[
    "boilerplate", "fragments", "function", "general", "latin", "months", "names", "numbers"
]

# By ISO 639-1 code. Where two fit a topic equally, the earlier is named.
_NAMES = """
    es:Spanish fr:French de:German it:Italian pt:Portuguese nl:Dutch la:Latin sv:Swedish da:Danish
    no:Norwegian fi:Finnish pl:Polish cs:Czech sk:Slovak sl:Slovene hr:Croatian hu:Hungarian
    ro:Romanian ca:Catalan gl:Galician eu:Basque ga:Irish et:Estonian lv:Latvian lt:Lithuanian
    tr:Turkish id:Indonesian tl:Tagalog sw:Swahili af:Afrikaans vi:Vietnamese ru:Russian
    uk:Ukrainian bg:Bulgarian el:Greek hy:Armenian ar:Arabic fa:Persian ur:Urdu he:Hebrew hi:Hindi
    mr:Marathi bn:Bengali gu:Gujarati th:Thai zh:Chinese ja:Japanese ko:Korean
"""
LANGUAGES = dict(entry.split(":") for entry in _NAMES.split())


class WordList(NamedTuple):
    sure: frozenset[str]
    doubtful: frozenset[str]
    """Words that count only in the company of sure ones."""


@cache
def word_list(name: ListName) -> WordList:
    return read_word_list(RESOURCES / "quality" / "words" / f"{name}.txt")


@cache
def read_word_list(path: Path) -> WordList:
    """Lines that begin with '#' are comments. The words after a '?' are the doubtful ones."""
    lines = [line for line in path.read_text("utf-8").splitlines() if not line.startswith("#")]
    sure, _, doubtful = " ".join(lines).partition("?")
    return WordList(frozenset(sure.split()), frozenset(doubtful.split()))


def languages_using(word: str) -> tuple[str, ...]:
    """The languages other than English in which this lower-case word is a function word."""
    if len(word) < 2 and word.isascii():
        return ()
    return tuple(name for name, words in _function_words().items() if word in words)


@cache
def _function_words() -> dict[str, set[str]]:
    from stopwordsiso import stopwords

    # Its Latin list is too short to recognise a page of Latin.
    extra = {"la": word_list("latin").sure}
    return {name: {*stopwords(code), *extra.get(code, ())} for code, name in LANGUAGES.items()}
