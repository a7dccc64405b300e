"""Comparing a subject with those on a record: whether it is there already, and whether as our tag.

Exports and the window's counts go by these same rules.
"""

import re
from array import array
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import accumulate
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from curator.project.catalogue import Catalogue
from curator.records.cleaning import heading as read_heading
from curator.records.layout import SUBJECT_SEPARATOR
from curator.records.record import ExistingSubject
from curator.strings import spreadsheet_safe
from curator.subjects import Subject, label_key, parts_of, uri_key
from curator.vocabulary.schemes import LOCAL

if TYPE_CHECKING:
    from curator.project.tags import Tagging

UNCONTROLLED = "653"
TYPEWRITER = str.maketrans("‘’‚“”„‐‑–—", "'''\"\"\"----")
"""Typographic marks as older character sets have them. They make no other subject."""

_GENRE = "655"
_PUNCTUATION = re.compile(r"""[\s.,;:!?'"()\[\]/-]""")
# MARC codes LC's names as it does LCSH, and UNIMARC has a code of its own for both.
_SAME_SOURCES = {"naf": "lcsh", "lcnaf": "lcsh", "lc": "lcsh", "lcshac": "cyac"}
# UNIMARC has one field for these, which is read as 650.
_TOPICAL = {"647", "648", "650"}
_NAME_FIELDS = ("600", "610", "611", "630", "647")


class Presence:
    """`has_already` for all the records of one edition. Making it reads all their subjects."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._holders: dict[ExistingSubject, array[int]] = defaultdict(partial(array, "i"))
        for number, subjects in enumerate(catalogue.existing_subjects()):
            for existing in subjects:
                self._holders[existing].append(number)
        self._index: dict[str, list[ExistingSubject]] = defaultdict(list)
        for existing in self._holders:
            stems = accumulate(map(_letters, text_key(existing.text).split("--")))
            for key in (*stems, uri_key(existing.uri)) if existing.uri else stems:
                self._index[key].append(existing)
        self._found: dict[Subject, NDArray[np.int32]] = {}

    def of(self, tagging: "Tagging") -> NDArray[np.bool_]:
        """For each of the tagging's entries, whether its record has the subject already."""
        entries = tagging.entries
        present = np.zeros(len(entries.records), bool)
        for index, approved in enumerate(tagging.approved.values()):
            if len(holders := self.records_with(approved.subject)):
                own = np.flatnonzero(entries.subjects == index)
                present[own] = np.isin(entries.records[own], holders)
        return present

    def records_with(self, subject: Subject) -> NDArray[np.int32]:
        if subject not in self._found:
            # The index only narrows the search to the subjects with the same letters or URI.
            texts = {text_key(subject.label)}.union(*_readings(subject.label))
            similar = defaultdict(list)
            for key in {subject.key, *map(_letters, texts)}:
                for existing in self._index.get(key, ()):
                    for number in self._holders[existing]:
                        similar[number].append(existing)
            holders = (number for number, own in similar.items() if has_already(own, subject))
            self._found[subject] = np.fromiter(holders, np.int32)
        return self._found[subject]


def field_of(subject: Subject) -> str:
    """The MARC 21 field of the subject's kind."""
    if subject.heading is None:
        return UNCONTROLLED
    return subject.heading.field or ("651" if subject.heading.is_place else "650")


def has_already(subjects: Sequence[ExistingSubject], subject: Subject) -> bool:
    """A subdivided or repunctuated form counts. A keyword does not stand in for a heading."""
    if any(is_same(subject, existing) for existing in subjects):
        return True
    keys = {_bare_key(existing.text) for existing in subjects if _is_like(subject, existing)}
    narrower = f"{_bare_key(subject.label)}--"
    return any(key.startswith(narrower) for key in keys) or any(
        reading <= keys for reading in _readings(subject.label)
    )


def is_same(subject: Subject, existing: ExistingSubject) -> bool:
    if existing.uri and subject.uri and uri_key(existing.uri) == uri_key(subject.uri):
        return True
    theirs, ours = text_key(existing.text), text_key(subject.label)
    if subject.heading and subject.heading.field in _NAME_FIELDS:
        # Each format punctuates the parts of a name in its own way.
        theirs, ours = _letters(theirs), _letters(ours)
    return theirs == ours and _is_like(subject, existing)


def is_copy(subject: Subject, existing: ExistingSubject) -> bool:
    """Whether a record's subject may be what an export wrote for this one, even if edited since."""
    if existing.uri and uri_key(existing.uri) == subject.key:
        return True
    has_its_words = _bare_key(existing.text) == _bare_key(subject.label)
    if existing.is_ours:
        return has_its_words or is_same(subject, existing)
    if existing.uri:
        return False
    if existing.subfields or existing.field == UNCONTROLLED:
        if (existing.field == UNCONTROLLED) != (field_of(subject) == UNCONTROLLED):
            return False
    elif existing.field:  # MODS tells a heading from a typed label only by its authority.
        has_authority = bool(subject.heading and subject.heading.vocabulary)
        if bool(existing.vocabulary) != has_authority:
            return False
    return has_its_words and _is_like(subject, existing)


def is_exact_copy(subject: Subject, existing: ExistingSubject) -> bool:
    """As `is_copy`, with nothing edited. Only this makes a subject ours where there is no 883."""
    # MARC's and MODS's controlled fields carry our URI, so one without it is somebody else's.
    is_controlled = existing.field not in ("", UNCONTROLLED)
    if is_controlled and subject.uri.startswith("http") and not existing.uri:
        return False
    if existing.vocabulary and not subject.heading:
        return False
    return is_copy(subject, existing) and is_same(subject, existing)


def is_reworded(existing: ExistingSubject, subject: Subject, *, heed_case: bool) -> bool:
    """For a copy of the subject: whether it has other words, or is in another field."""
    fields = {existing.field, field_of(subject)}
    if existing.subfields and len(fields) > 1 and not fields <= _TOPICAL:
        return True
    # Readers tidy punctuation and markup, so only the letters can be compared.
    theirs, ours = _letters(existing.text), _letters(_as_read(subject.label))
    return theirs != ours if heed_case else theirs.casefold() != ours.casefold()


@lru_cache(maxsize=1 << 16)
def text_key(text: str) -> str:
    """Equal for a label, and for what an export makes of it."""
    key = label_key(text if text.isascii() else text.translate(TYPEWRITER))
    return key[1:] if key == spreadsheet_safe(key[1:]) else key


@lru_cache(maxsize=1 << 16)
def _bare_key(text: str) -> str:
    """As `text_key`, without the punctuation that a catalogue may change as it loads a record."""
    return "--".join(_PUNCTUATION.sub("", part) or part for part in text_key(text).split("--"))


def _is_like(subject: Subject, existing: ExistingSubject) -> bool:
    """Whether the two would be one subject if their words were the same."""
    field = field_of(subject)
    if subject.heading is None or field == UNCONTROLLED:
        return True
    if existing.field == UNCONTROLLED:
        return False
    if existing.subfields and (existing.field == _GENRE) != (field == _GENRE):
        return False  # A map is not about maps.
    codes = {existing.vocabulary, subject.heading.vocabulary} - {"", LOCAL}
    return len({_SAME_SOURCES.get(code, code) for code in codes}) < 2


@lru_cache(maxsize=1 << 12)
def _readings(label: str) -> tuple[frozenset[str], ...]:
    """The subjects as which a label may come back from an export.

    Readers of records split 'Fish; fowl' in two, as they do 'Fish, Dried' among keywords, and take
    the markup out of '<b>Fish</b>'.
    """
    whole = read_heading([label]).text
    ways = [[whole]] + [
        list(map(_as_read, values))
        for text in (label, whole)
        for values in ([text], text.split(";"), text.split(","), SUBJECT_SEPARATOR.split(text))
    ]
    return tuple(
        {frozenset(_bare_key(text) for text in way if text) for way in ways} - {frozenset()}
    )


def _as_read(label: str) -> str:
    return read_heading(parts_of(label)).text


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))
