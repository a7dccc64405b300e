"""Counting the windows of one segment that hold terms, and pairs of terms.

The windows are numbered through the segment. Those that hold one occurrence are a run of
numbers, so a term is a list of runs, and two terms meet where their runs overlap.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from curator.reference.segments import Positions, Segment

Phrases = tuple[tuple[bytes, ...], ...]
"""A term in the store's spelling: for each of its forms, that form's words."""

WIDEST = 1_000_000
"""The most words in a window."""

# A run is one integer, which sorts by its start: 23 bits of start, 24 of end and 16 of term.
_START, _END = 40, 16
_NUMBER, _OWNER = (1 << 24) - 1, (1 << 16) - 1
_BATCH_OCCURRENCES, _BATCH_TERMS = 1 << 15, 1 << 14
_STRETCH_BITS = 6
_NOTHING = np.zeros(0, np.int64)


@dataclass(frozen=True)
class Query:
    """Lists of terms to count, with what they share worked out once for all segments."""

    window: int
    words: list[bytes]
    terms: list[Phrases]
    lists: list[list[int]]
    """Each list's terms, by their places in `terms`."""

    @classmethod
    def of(cls, lists: Sequence[Sequence[Phrases]], window: int) -> "Query":
        places: dict[Phrases, int] = {}
        numbered = [[places.setdefault(term, len(places)) for term in terms] for terms in lists]
        words = {word for term in places for phrase in term for word in phrase}
        return cls(window, sorted(words), list(places), numbered)


def count_segment(
    segment: Segment, segments: Mapping[int, Segment], query: Query
) -> tuple[int, NDArray[np.int64]]:
    """The number of windows that end in this segment, and all lists' `together`, end to end."""
    positions = segment.positions(query.words)
    lengths = segment.lengths()
    lead = _lead_in(segment, segments, query, positions)
    lengths[0] += lead
    windows = _Windows(segment, lengths, lead, query.window)
    runs = [run for batch in _batches(query.terms, positions) for run in windows.runs(batch)]
    tables = [_together([runs[term] for term in terms], windows) for terms in query.lists]
    return windows.total, np.concatenate(tables, axis=None)


def _lead_in(
    segment: Segment, segments: Mapping[int, Segment], query: Query, positions: Positions
) -> int:
    """Put up to one window of a document's earlier words before `positions`. Returns how many."""
    lead = 0
    while segment.continues and lead < query.window:
        segment = segments[segment.continues]
        taken = min(query.window - lead, int(segment.lengths()[-1]))
        lead += taken
        for word in positions:
            positions[word] = positions[word] + taken
        cut = segment.words - taken
        for word, earlier in segment.positions(query.words).items():
            if earlier[-1] >= cut:
                tail = earlier[earlier >= cut] - cut
                positions[word] = np.concatenate([tail, positions.get(word, _NOTHING)])
        if segment.documents > 1:
            break
    return lead


@dataclass
class _Batch:
    """The occurrences of some terms: for each form, where it starts, its length and its term."""

    starts: list[NDArray[np.int64]]
    lengths: list[int]
    owners: list[int]
    terms: int = 0
    occurrences: int = 0


def _batches(terms: Sequence[Phrases], positions: Positions) -> Iterator[_Batch]:
    batch = _Batch([], [], [])
    for term in terms:
        for phrase in term:
            if phrase[0] in positions:
                starts = positions[phrase[0]] if len(phrase) == 1 else _starts(phrase, positions)
                batch.starts.append(starts)
                batch.lengths.append(len(phrase))
                batch.owners.append(batch.terms)
                batch.occurrences += len(starts)
        batch.terms += 1
        if batch.occurrences > _BATCH_OCCURRENCES or batch.terms == _BATCH_TERMS:
            yield batch
            batch = _Batch([], [], [])
    yield batch


def _starts(phrase: tuple[bytes, ...], positions: Positions) -> NDArray[np.int64]:
    places = [positions.get(word, _NOTHING) for word in phrase]
    rarest, *others = sorted(range(len(phrase)), key=lambda offset: len(places[offset]))
    starts = places[rarest] - rarest
    for offset in others:
        nearest = places[offset].take(places[offset].searchsorted(starts + offset), mode="clip")
        starts = starts[nearest == starts + offset]
    return starts


class _Runs(NamedTuple):
    """The separate runs of windows that hold a term, and how many windows that makes."""

    runs: NDArray[np.int64]
    total: int


class _Windows:
    """How a segment's windows are numbered, and what each weighs."""

    def __init__(
        self, segment: Segment, lengths: NDArray[np.int64], lead: int, window: int
    ) -> None:
        self._width = WIDEST if segment.is_ngrams else window
        counts = np.maximum(1, lengths - self._width + 1)
        self._word_ends = lengths.cumsum()
        self._ends = counts.cumsum()
        self._firsts = self._ends - counts
        self._shifts = self._firsts - (self._word_ends - lengths)
        # A window belongs to the segment in which it ends. So leave out one that is all lead-in,
        # and the unfinished first window of a document that goes on in a later segment.
        self._firsts[0] += lead == window
        self._ends[-1] -= segment.is_open and lengths[-1] < window
        self._weight_before: NDArray[np.int64] | None = None
        if segment.is_ngrams:
            self._weight_before = np.append(0, segment.weights().cumsum())
        self.total = int(self.weigh(self._firsts[:1], self._ends[-1:])[0])
        stretches = np.diff(-(-self._word_ends >> _STRETCH_BITS), prepend=0)
        self._document_at_stretch = np.arange(len(lengths)).repeat(stretches)

    def weigh(self, starts: NDArray[np.int64], ends: NDArray[np.int64]) -> NDArray[np.int64]:
        if self._weight_before is None:
            return ends - starts
        return self._weight_before[ends] - self._weight_before[starts]

    def runs(self, batch: _Batch) -> list[_Runs]:
        """The runs of each term in the batch."""
        sizes = [len(starts) for starts in batch.starts]
        first_words = last_words = np.concatenate([_NOTHING, *batch.starts])
        documents = self._documents_of(first_words)
        fits: NDArray[np.bool_] | bool = True
        if max(batch.lengths, default=1) > 1:
            last_words = first_words + np.repeat(np.array(batch.lengths) - 1, sizes)
            fits = last_words < self._word_ends.take(documents)
        shifts = self._shifts.take(documents)
        starts = np.maximum(last_words + shifts - (self._width - 1), self._firsts.take(documents))
        ends = np.minimum(first_words + shifts + 1, self._ends.take(documents))
        owners = np.repeat(np.array(batch.owners, np.int64) << 48, sizes)
        keys = (owners | starts << 24 | ends)[(starts < ends) & fits]
        return self._merged(keys, batch.terms) if len(keys) else [_Runs(_NOTHING, 0)] * batch.terms

    def _documents_of(self, words: NDArray[np.int64]) -> NDArray[np.intp]:
        # A table gives the document of every 64th word. Only words past its end need a search.
        documents = self._document_at_stretch.take(words >> _STRETCH_BITS)
        beyond = np.flatnonzero(words >= self._word_ends.take(documents))
        documents[beyond] = self._word_ends.searchsorted(words[beyond], side="right")
        return documents

    def _merged(self, keys: NDArray[np.int64], terms: int) -> list[_Runs]:
        """Join each term's runs that overlap. A key is a term, then 24 bits of start and of end."""
        keys.sort(kind="stable")  # Quick on keys that are nearly in order.
        starts = keys >> 24
        reach = np.maximum.accumulate(starts & ~_NUMBER | keys & _NUMBER)
        is_break = np.ones(len(keys) + 1, bool)
        np.greater(starts[1:], reach[:-1], out=is_break[1:-1])
        starts, ends = starts[is_break[:-1]], reach[is_break[1:]] & _NUMBER
        cuts = starts.searchsorted(np.arange(terms + 1) << 24)
        starts &= _NUMBER
        totals = np.diff(np.append(0, self.weigh(starts, ends).cumsum())[cuts])
        runs = starts << _START | ends << _END
        return [
            _Runs(runs[start:end], total)
            for (start, end), total in zip(pairwise(cuts.tolist()), totals.tolist(), strict=True)
        ]


def _together(terms: list[_Runs], windows: _Windows) -> NDArray[np.int64]:
    size = len(terms)
    runs = np.concatenate([_NOTHING, *(term.runs | place for place, term in enumerate(terms))])
    runs.sort()
    # Pair each run with the later ones that start inside it: those that sort before its limit.
    limits = runs >> _END << _START
    earlier = np.flatnonzero(runs[1:] < limits[:-1])
    partners = runs.searchsorted(limits.take(earlier)) - earlier - 1
    skips = (earlier + 1 + partners - partners.cumsum()).repeat(partners)
    first, second = runs.take(earlier).repeat(partners), runs.take(np.arange(len(skips)) + skips)

    ends = np.minimum(first >> _END & _NUMBER, second >> _END & _NUMBER)
    cells = (first & _OWNER) * size + (second & _OWNER)
    table = np.zeros((size, size), np.int64)
    np.add.at(table.ravel(), cells, windows.weigh(second >> _START, ends))
    table += table.T.copy()
    table.flat[:: size + 1] = [term.total for term in terms]
    return table
