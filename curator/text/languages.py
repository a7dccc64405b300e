"""Which language each record is in.

A title is too short for statistics of letters. So the evidence is which languages' stop words it
holds, and whether the dictionary of the collection's usual language knows its other words. Without
clear evidence, a record is in the language that it states, or else in the usual one.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from curator.progress import Progress
from curator.text.stop_words import languages_with_stop_words, stop_words
from curator.text.words import is_known, word_of

UNKNOWN = "und"
"""The code of a language that is not the usual one, and cannot be named."""

# Related languages share stop words. A tie goes to the one that catalogues hold more of.
_COMMONEST = ("en", "de", "fr", "es", "it", "pt", "ru", "nl", "sv", "fi", "da", "no", "pl")
# How much each sign of a language counts, where one of its stop words counts 1.
_STATED_LANGUAGE = 1.5
_DICTIONARY_WORD = 0.5
_UNKNOWN_NAME = 0.15
_BLOCK = 20_000
_WORDS_TRIED = 300
_PLAINLY_ENGLISH = 0.9


def detect_languages(
    forms: Sequence[str], held: Any, stated: Sequence[str], usual: str, progress: Progress
) -> tuple[NDArray[np.str_], str]:
    """Each record's language, and the usual one, which is worked out unless it is given.

    `held` is a sparse matrix with a 1 for each of the written `forms` that a record holds.
    Given the usual language, a record's language does not depend on the other records.
    """
    names, row_of, table = _stop_word_table()
    words = [word_of(form) for form in forms]
    rows = np.array([row_of.get(word, 0) for word in words], np.intp)
    is_listed = rows > 0
    if not usual:
        holders = held.sum(axis=0)
        totals = holders[is_listed] @ table[rows[is_listed]]
        ranked = (words[number] for number in np.argsort(-holders, kind="stable"))
        commonest = list(islice((w for w in ranked if len(w) > 3 and w.isalpha()), _WORDS_TRIED))
        usual = _usual_language(names[totals.argmax()], totals.max(), commonest, stated)
    codes = [*names, *sorted({UNKNOWN, usual, *stated} - {*names, ""})]
    column = {code: number for number, code in enumerate(codes)}
    votes = np.pad(table, [(0, 0), (0, len(codes) - len(names))])[rows[is_listed]]
    known = held @ _dictionary_evidence(forms, words, usual, progress)
    stated_columns = np.array([column[code or usual] for code in stated], np.intp)
    found = np.empty(len(stated), np.intp)
    for start in range(0, len(stated), _BLOCK):
        progress.check()
        block = slice(start, start + _BLOCK)
        scores = held[block][:, is_listed] @ votes
        # A language needs at least one stop word. Words that the dictionary lacks suggest UNKNOWN
        # only among English records, since other languages make up compounds too freely.
        scores[scores == 0] = -np.inf
        scores[:, column[UNKNOWN]] = 0 if usual == "en" else -np.inf
        as_stated = np.arange(len(scores)), stated_columns[block]
        scores[as_stated] = scores[as_stated].clip(0) + _STATED_LANGUAGE
        scores[:, column[usual]] = scores[:, column[usual]].clip(0) + known[block]
        found[block] = scores.argmax(axis=1)
    return np.array(codes, "U3")[found], usual


@cache
def _stop_word_table() -> tuple[list[str], dict[str, int], NDArray[np.float32]]:
    """The languages, each stop word's row, and its vote for each language. Row 0 has no votes."""
    names = list(dict.fromkeys([*_COMMONEST, *languages_with_stop_words()]))
    # Initials are in most lists, so they are no sign of any language.
    lists = [[w for w in stop_words(name) if len(w) > 1 and w.isalpha()] for name in names]
    row_of = {word: row for row, word in enumerate(sorted(set().union(*lists)), 1)}
    table = np.zeros((len(row_of) + 1, len(names)), np.float32)
    for column, words in enumerate(lists):
        table[[row_of[word] for word in words], column] = 1 if column < len(_COMMONEST) else 0.75
    return names, row_of, table


def _usual_language(
    favourite: str, votes: float, commonest: list[str], stated: Sequence[str]
) -> str:
    """The `favourite`, which has most stop words, else what most records state, else English.

    The dictionaries must confirm the favourite, because lists of keywords hold stop words only by
    chance: English 'mine' is on the French list.
    """
    is_clear = votes >= max(2, 0.1 * len(stated))
    said = next((code for code, _ in Counter(stated).most_common(2) if code), "")
    if favourite in ("en", said) or not votes or (said and not is_clear):
        return favourite if is_clear else said or "en"
    english = _known_share(commonest, "en")
    if english < _PLAINLY_ENGLISH:
        # A language without a dictionary is credited with half of the words.
        own = _known_share(commonest, favourite) if is_known("a", favourite) is not None else 0.5
        if own >= english and (is_clear or own > 0.5):
            return favourite
    return said or "en"


def _known_share(words: list[str], language: str) -> float:
    return sum(bool(is_known(word, language)) for word in words) / max(1, len(words))


def _dictionary_evidence(
    forms: Sequence[str], words: Sequence[str], language: str, progress: Progress
) -> NDArray[np.float32]:
    """For each form: positive if the language's dictionary knows it, and negative if not."""
    evidence = np.zeros(len(forms), np.float32)
    for number, (form, word) in enumerate(zip(forms, words, strict=True)):
        progress.check()
        if len(word) < (4 if word.isascii() else 2) or not word.isalpha():
            continue
        if word not in stop_words(language) and (known := is_known(word, language)) is not None:
            against = _UNKNOWN_NAME if form[0].isupper() else _DICTIONARY_WORD
            evidence[number] = _DICTIONARY_WORD if known else -against
    return evidence
