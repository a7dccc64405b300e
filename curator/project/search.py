"""The records that a search finds, with the likeliest first."""

import re
import unicodedata

import numpy as np
from numpy.typing import NDArray

from curator.project.catalogue import Catalogue
from curator.project.schema import SEARCH_TABLE
from curator.records.record import Record
from curator.strings import fold

# The index does not say where in a record a word is, so ranking has to read the records.
_MOST_RANKED = 3000
_MOST_WORDS = 20
# As SQLite's tokeniser splits words: an underscore is no letter.
_WORD = re.compile(r"[^\W_]+")


def best_first(catalogue: Catalogue, text: str) -> NDArray[np.int32]:
    """The records whose id, title, text and subjects have words that start with all of these.

    Past the first few thousand, they stay in the file's order.
    """
    text = unicodedata.normalize("NFC", text.encode(errors="replace").decode().strip())
    found = exact = catalogue.select("SELECT row FROM records WHERE id = ?", text)
    # Only letters and digits reach the query, so the user's words cannot be its operators.
    if query := " ".join(f'"{word}"*' for word in _WORD.findall(text)[:_MOST_WORDS]):
        found = catalogue.select(f"SELECT rowid AS row FROM {SEARCH_TABLE}(?)", query)
        found = np.concatenate([exact, found[~np.isin(found, exact)]])
    ranked, words = found[:_MOST_RANKED], _words(text)
    keys = [_rank(record, text, words) for record in catalogue.stream(ranked)]
    order = sorted(range(len(ranked)), key=keys.__getitem__)
    return np.concatenate([ranked[order], found[_MOST_RANKED:]])


def _rank(record: Record, text: str, words: list[str]) -> tuple[int, ...]:
    """Lowest for the record with that id, and then for the titles that are most like the words."""
    title = _words(record.title)
    line = f" {' '.join(title)} "
    begun = sum(f" {word}" in line for word in words)
    whole = sum(f" {word} " in line for word in words)
    is_phrase = f" {' '.join(words)}" in line
    return record.id != text, -begun, -whole, -is_phrase, len(title) if begun else 0


def _words(text: str) -> list[str]:
    return _WORD.findall(fold(text))
