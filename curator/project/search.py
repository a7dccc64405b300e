"""The records that a search finds, with the likeliest first."""

import re

import numpy as np
from numpy.typing import NDArray

from curator.project.catalogue import Catalogue
from curator.records.record import Record
from curator.strings import fold

# The index does not say where in a record a word is, so ranking has to read the records.
_MOST_RANKED = 3000
_WORD = re.compile(r"[^\W_]+")


def best_first(catalogue: Catalogue, text: str) -> NDArray[np.int32]:
    """As `Catalogue.search`. Past the first few thousand, the records stay in the file's order."""
    found = catalogue.search(text)
    ranked, words = found[:_MOST_RANKED], _words(text)
    keys = [_rank(record, text.strip(), words) for record in catalogue.stream(ranked)]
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
