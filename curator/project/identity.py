"""Whether a record under a known id is still the same record.

Two collections may both number their records from 1, and a catalogue may be renumbered. Verdicts
and weights must not pass to whatever has the id now, yet they must outlast any re-cataloguing. So
an id is trusted unless most ids disagree, or its record is found whole under another.
"""

import re
from collections import Counter
from collections.abc import Container, Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from curator.progress import Progress
from curator.project.catalogue import Catalogue
from curator.records.record import Record
from curator.strings import fold
from curator.tagging.arrays import even_sample
from curator.text.stop_words import stop_words
from curator.text.words import split_words

OTHER_COLLECTION = (
    "most of the ids that it shares with the project belong to other records there, so it seems "
    "to be another collection, or a renumbered one. Nothing was changed. Make a new project of it."
)

_SAMPLE = 300
_FEWEST_FOR_A_COLLECTION = 5
# A short, bare title that several records have, such as "On order", does not say which it is.
_FEWEST_NAMESAKES, _LONGEST_PLACEHOLDER = 3, 3
# A value that more of the records have, such as the library's own name, does not either.
_COMMON_SHARE = 0.01
_STEM_LENGTH = 5
_LEAST_ALIKE_SPELLING = 0.8
_LONGEST_TITLE_SPELT = 100
# What stands between the values of a record: MARC's leader and delimiters, tags, quotes and lines.
_BETWEEN_VALUES = re.compile(r'^\d{5}[^\x1e]*\x1e|[\x1f$].|<[^<>]*>|[\x1d\x1e"{}\n]')


class Strangers(NamedTuple):
    """The arrays have an entry for each pair of records that was compared."""

    have_moved: NDArray[np.bool_]
    """The two are different records that have exchanged ids with others."""
    are_unlike: NDArray[np.bool_]
    """The two have nothing in common. That may be no more than thorough re-cataloguing."""
    are_most: bool
    """Then it is another collection, or one that was renumbered, and every pair is marked."""


def find_strangers(
    before: Catalogue,
    now: Catalogue,
    olds: NDArray[np.integer],
    news: NDArray[np.integer],
    progress: Progress,
) -> Strangers:
    """Compare the records with the numbers `olds` in one catalogue and `news` in the other."""
    was, is_now = before.edition.texts[olds], now.edition.texts[news]
    have_text = before.has_text[olds] & now.has_text[news]
    differs = have_text & (was != is_now)
    if not differs.any():
        return Strangers(differs, differs, False)
    # Neighbours in a series are much alike, but a renumbered record is found whole elsewhere.
    have_moved = differs & np.isin(was, is_now[differs]) & np.isin(is_now, before.edition.texts)
    judge = _Judge(before, now, progress)

    sample = np.flatnonzero(have_text)[even_sample(int(have_text.sum()), _SAMPLE)]
    edited = sample[differs[sample]]
    unlike = np.count_nonzero(judge.are_unlike(olds[edited], news[edited]) | have_moved[edited])
    if unlike >= _FEWEST_FOR_A_COLLECTION and unlike > len(sample) / 2:
        every = np.ones(len(olds), bool)
        return Strangers(every, every, True)
    are_unlike = differs & ~have_moved
    are_unlike[are_unlike] = judge.are_unlike(olds[are_unlike], news[are_unlike])
    return Strangers(have_moved, are_unlike, False)


def follow_records(
    before: Catalogue, now: Catalogue, progress: Progress
) -> tuple[NDArray[np.int32], bool]:
    """Each earlier record's number in a catalogue that was read apart from it, or -1; and whether
    most of the ids that the two share name other records."""
    source = now.edition.source
    if source is None or before is now:
        return now.numbers_of_keys(before.edition.keys), False
    numbers = {key: number for number, key in enumerate(now.keys_as_read(source))}
    moved = np.array([numbers.get(key, -1) for key in before.keys_as_read(source)], np.int32)
    shared = np.flatnonzero(moved >= 0)
    strangers = find_strangers(before, now, shared, moved[shared], progress)
    moved[shared[strangers.have_moved]] = -1
    return moved, strangers.are_most


def changed_keys(before: Catalogue, now: Catalogue, moved: NDArray[np.int32]) -> dict[int, int]:
    """Where the work that is stored under a key must go. `moved` is as from `follow_records`."""
    old, new = before.edition.keys[moved >= 0], now.edition.keys[moved[moved >= 0]]
    old, new = old[old != new], new[old != new]
    # The work on a record whose key has passed to another is put under a key that none has.
    passed = np.r_[new, np.intersect1d(before.edition.keys[moved < 0], now.edition.keys)]
    return dict(zip(np.r_[passed, old].tolist(), np.r_[~passed, new].tolist(), strict=True))


class _Judge:
    """Compares records, knowing what is usual in their two catalogues."""

    def __init__(self, before: Catalogue, now: Catalogue, progress: Progress) -> None:
        self._before, self._now, self._progress = before, now, progress
        self._common = _common_values(before) | _common_values(now)
        self._namesakes = Counter(before.edition.texts.tolist())

    def are_unlike(self, olds: NDArray[np.integer], news: NDArray[np.integer]) -> NDArray[np.bool_]:
        """Whether each pair has neither its title, its text nor its other values in common."""
        unlike = np.zeros(len(olds), bool)
        pairs = zip(self._before.stream(olds), self._now.stream(news), strict=True)
        for place, (old, new) in enumerate(pairs):
            self._progress.update("Comparing the records", place, len(olds))
            namesakes = self._namesakes[self._before.edition.texts.item(olds[place])]
            is_short = not old.text and len(_stems(old.title)) <= _LONGEST_PLACEHOLDER
            is_placeholder = is_short and namesakes >= _FEWEST_NAMESAKES
            if is_placeholder or _says_nothing(old) or _says_nothing(new):
                continue
            ours, theirs = (_other_values(each, self._common) for each in (old, new))
            if _is_half_in(ours, theirs) or _is_half_in(theirs, ours):
                continue
            if _is_found_in(old, new, theirs) or _is_found_in(new, old, ours):
                continue
            unlike[place] = not _are_spelt_alike(old.title, new.title)
        return unlike


def _values(record: Record) -> Iterator[str]:
    """Its cells, subfields or elements, whatever its format."""
    parts = _BETWEEN_VALUES.split(record.original.decode(errors="replace"))
    return filter(None, (fold(part).strip(" .,:;/[]") for part in parts))


def _common_values(catalogue: Catalogue) -> set[str]:
    sample = catalogue.get(even_sample(len(catalogue), _SAMPLE))
    counts = Counter(value for record in sample for value in set(_values(record)))
    return {value for value, count in counts.items() if count > max(2, _COMMON_SHARE * len(sample))}


def _other_values(record: Record, common: Container[str]) -> set[str]:
    """What sets it apart besides its id, title and text: perhaps an author, or an ISBN."""
    said, id = fold(f"{record.title} {record.text}"), fold(record.id)
    return {
        value
        for value in _values(record)
        if value not in common and value not in said and not _is_made_from(value, id)
    }


def _is_made_from(value: str, id: str) -> bool:
    """As a record's address is. Longer numbers, such as an ISBN, hold a short id by chance."""
    return id in value and bool(re.search(rf"(?<!\d)0*{re.escape(id)}(?!\d)", value))


def _says_nothing(record: Record) -> bool:
    return not record.text and (record.title == record.id or not _stems(record.title))


def _is_found_in(record: Record, other: Record, other_values: set[str]) -> bool:
    """Whether the other has the words of its title or its text. A note may keep a former title."""
    parts = [_stems(record.title), _stems(record.text)]
    places = map(_stems, [f"{other.title} {other.text}", *other_values])
    return any(_is_half_in(part, place) for place in places for part in parts)


def _is_half_in(some: set[str], others: set[str]) -> bool:
    return bool(some) and len(some & others) >= len(some) / 2


def _stems(text: str) -> set[str]:
    return {word[:_STEM_LENGTH] for word in set(split_words(fold(text))) - stop_words("en")}


def _are_spelt_alike(old: str, new: str) -> bool:
    old, new = (fold(title)[:_LONGEST_TITLE_SPELT] for title in (old, new))
    return bool(old) and SequenceMatcher(None, old, new).ratio() >= _LEAST_ALIKE_SPELLING
