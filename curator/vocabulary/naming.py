"""Which headings a collection's records name.

The labels go in a trie of stems, and a block of text walks it one level at a time, in arrays.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from curator.progress import Progress
from curator.text.corpus import Corpus
from curator.vocabulary.phrases import Phrase, Stems, phrases_of, spelling_of
from curator.vocabulary.vocabulary import Vocabulary

_PREFERRED, _IN_TITLE, _ALONE, _VERBATIM, _WHOLE = 1, 2, 4, 8, 16
_BLOCK_WORDS = 200_000
# A language costs a dictionary and a pass over the labels, which a few stray records do not repay.
_LEAST_SHARE = 0.01


@dataclass(frozen=True, eq=False)
class Namings:
    """A row for each record and each heading that it names, sorted by record and then heading.

    The properties make their arrays anew at each call.
    """

    record: NDArray[np.int32]
    heading: NDArray[np.int32]
    """Numbers for `Vocabulary.numbered`."""
    length: NDArray[np.uint8]
    """The words in the longest of its labels that the record holds."""
    count: NDArray[np.uint8]
    """At how many places the record names it, up to 255."""
    marks: NDArray[np.uint8]

    def __len__(self) -> int:
        return len(self.record)

    @property
    def preferred(self) -> NDArray[np.bool_]:
        """By its preferred label, at least once."""
        return self._has(_PREFERRED)

    @property
    def in_title(self) -> NDArray[np.bool_]:
        return self._has(_IN_TITLE)

    @property
    def nested(self) -> NDArray[np.bool_]:
        """Only ever inside a longer label, as "Concrete" is in "reinforced concrete"."""
        return ~self._has(_ALONE)

    @property
    def verbatim(self) -> NDArray[np.bool_]:
        """In the label's own words or their English plurals: "Welding" is not, in "welded"."""
        return self._has(_VERBATIM)

    @property
    def qualified(self) -> NDArray[np.bool_]:
        """Only without its qualifier or dates, so the record may mean another sense."""
        return ~self._has(_WHOLE)

    def _has(self, mark: int) -> NDArray[np.bool_]:
        return (self.marks & mark).astype(np.bool_)


def namings_in_blocks(
    corpus: Corpus, vocabulary: Vocabulary, progress: Progress
) -> Iterator[Namings]:
    """The headings whose labels, in each record's own language, occur in it in any inflection.

    They come a few thousand records at a time. Every sense of a qualified label is given.
    """
    tries = [trie for trie in _tries(corpus, vocabulary, progress) if len(trie.headings)]
    spellings = np.fromiter(map(spelling_of, corpus.forms), np.uint32)
    capitals = np.fromiter((form.removesuffix("s").isupper() for form in corpus.forms), np.bool_)
    first = 0
    while tries and first < len(corpus):
        progress.update("Finding the headings that records name", first, len(corpus))
        last = int(np.searchsorted(corpus.starts, corpus.starts[first] + _BLOCK_WORDS))
        last = min(last, len(corpus))
        block = corpus.take(np.arange(first, last))
        found = zip(*(trie.matches(block, spellings, capitals) for trie in tries), strict=True)
        yield _by_record(block, first, *map(np.concatenate, found))
        first = last


class _Trie:
    """The phrases of one language. Node 0 is the root."""

    def __init__(self, stems: Stems, phrases: list[Phrase]) -> None:
        self._language, self._stems, self._width = stems.language, stems.of_forms, 2 * len(stems)
        edges: dict[int, int] = {}
        ends = []
        for phrase in phrases:
            node = 0
            for step in phrase.steps:
                node = edges.setdefault(node * self._width + step, len(edges) + 1)
            ends.append(node)
        self._edges = np.array(sorted(edges), np.int64)
        self._children = np.array([edges[edge] for edge in self._edges.tolist()], np.int64)
        self._firsts = np.zeros(len(stems), np.int64)
        from_root = self._edges < self._width
        self._firsts[self._edges[from_root] // 2] = self._children[from_root]
        order = np.argsort(ends, kind="stable")
        self._sizes = np.bincount(np.array(ends, np.intp), minlength=len(edges) + 1)
        self._offsets = np.cumsum(self._sizes) - self._sizes
        self.headings = np.array([each.heading for each in phrases], np.int32)[order]
        self._spellings = np.array([each.spelling for each in phrases], np.uint32)[order]
        self._acronyms = np.array([each.acronym for each in phrases], np.bool_)[order]
        marks = [_PREFERRED * each.preferred + _WHOLE * (not each.qualified) for each in phrases]
        self._marks = np.array(marks, np.uint8)[order]

    def matches(
        self, block: Corpus, spellings: NDArray[np.uint32], capitals: NDArray[np.bool_]
    ) -> tuple[NDArray[Any], ...]:
        """The place of the first word, the heading, the length and the marks of each match."""
        starts, lengths, nodes = self._walk(block)
        ends = starts + lengths
        furthest = np.zeros(len(block.written) + 1, np.int64)
        np.maximum.at(furthest, starts + 1, ends)
        reach = np.maximum.accumulate(furthest)
        alone = (ends == furthest[starts + 1]) & (reach[starts] < ends)
        marks = (_ALONE * alone + _IN_TITLE * block.in_title[starts]).astype(np.uint8)
        sums = np.cumsum(np.r_[np.uint32(0), spellings[block.written]], dtype=np.uint32)
        # Several phrases may end at one node, as the senses of "Mercury" do.
        sizes = self._sizes[nodes]
        match = np.repeat(np.arange(len(nodes)), sizes)
        phrase = np.arange(len(match)) + (self._offsets[nodes] - np.cumsum(sizes) + sizes)[match]
        kept = ~self._acronyms[phrase] | capitals[block.written[starts]][match]
        match, phrase = match[kept], phrase[kept]
        verbatim = (sums[ends] - sums[starts])[match] == self._spellings[phrase]
        marks = marks[match] | self._marks[phrase] | verbatim * np.uint8(_VERBATIM)
        return starts[match], self.headings[phrase], lengths[match], marks

    def _walk(self, block: Corpus) -> tuple[NDArray[Any], ...]:
        """The first word, the length and the node of each stretch of text that is a phrase."""
        stems = self._stems[block.written]
        nodes = self._firsts[stems] * (block.languages == self._language)[block.records]
        starts = np.flatnonzero(nodes)
        nodes = nodes[starts]
        steps = np.r_[2 * stems + block.starts_phrase, 0]
        # No phrase runs on from a title into the text, or into the next record.
        begins = np.zeros(len(steps), np.bool_)
        begins[block.starts] = begins[block.starts[:-1] + block.title_lengths] = True
        found: list[tuple[NDArray[Any], ...]] = []
        while len(starts) or not found:
            length = len(found) + 1
            whole = self._sizes[nodes] > 0
            found.append((starts[whole], np.full(whole.sum(), length, np.uint8), nodes[whole]))
            edges = nodes * self._width + steps[starts + length]
            at = np.searchsorted(self._edges, edges).clip(max=len(self._edges) - 1)
            goes_on = (self._edges[at] == edges) & ~begins[starts + length]
            starts, nodes = starts[goes_on], self._children[at[goes_on]]
        return tuple(np.concatenate(column) for column in zip(*found, strict=True))


def _tries(corpus: Corpus, vocabulary: Vocabulary, progress: Progress) -> Iterator[_Trie]:
    info = vocabulary.info
    untagged = info.language.partition("-")[0] or corpus.language
    offered = {untagged, *(tag.partition("-")[0] for tag in info.languages)}
    for language, size in zip(*np.unique(corpus.languages, return_counts=True), strict=True):
        is_common = language == corpus.language or size >= _LEAST_SHARE * len(corpus)
        if is_common and language in offered:
            stems = Stems(corpus, str(language), progress)
            yield _Trie(stems, phrases_of(vocabulary, stems, language == untagged, progress))


def _by_record(block: Corpus, first: int, *matches: NDArray[Any]) -> Namings:
    """Merge the matches of each record and heading."""
    starts, headings, lengths, marks = matches
    pairs = block.records[starts].astype(np.int64) << 32 | headings
    order = np.lexsort((starts, pairs))
    pairs, starts = pairs[order], starts[order]
    is_new = np.diff(pairs, prepend=-1) != 0
    groups = np.flatnonzero(is_new)
    # Two labels of one heading may fit the same words.
    places = np.add.reduceat(is_new | (np.diff(starts, prepend=-1) != 0), groups, dtype=np.int64)
    return Namings(
        ((pairs[groups] >> 32) + first).astype(np.int32),
        headings[order[groups]],
        np.maximum.reduceat(lengths[order], groups),
        places.clip(max=255).astype(np.uint8),
        np.bitwise_or.reduceat(marks[order], groups),
    )
