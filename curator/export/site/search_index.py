"""The index that a visitor's browser searches, in parts small enough to load as they are needed."""

import re
import unicodedata
from array import array
from base64 import b64encode
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import count

import numpy as np
from scipy.sparse import csr_array

from curator.export.site.entries import Entry
from curator.reference.varints import encode_runs

HEAVIEST = 7
"""A word's weight in a record takes three bits."""

Postings = tuple[str, str]
"""A term, and its records as `packed` gives them."""

_SHARD_CHARACTERS = 40_000
_TERMS_AT_ONCE = 2000
_IN_TITLE, _IN_SUBJECT, _MOST_IN_TEXT = 3, 3, 3
# Thai, kana and Han have no spaces, so each character counts with the next.
_UNSPACED = r"\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"(?=([{_UNSPACED}]{{1,2}}))|([^\W_{_UNSPACED}]+)")
_ASCII_WORD = re.compile("[a-z0-9]+")
_NOT_A_LETTER = re.compile(r"[^\w\0-\x7f]")


def search_words(text: str) -> list[str]:
    """Exactly what `words` in resources/site/data.js gives, which has no lemmas to go by."""
    if not text.isascii():
        text = _NOT_A_LETTER.sub(_mark_or_space, unicodedata.normalize("NFKD", text))
    if text.isascii():
        return _ASCII_WORD.findall(text.lower())
    return [pair or word for pair, word in _WORD.findall(text.lower())]


class SearchIndex:
    """Give it each entry in turn. Entries are numbered from 0."""

    def __init__(self, labels: Sequence[str]) -> None:
        self._label_words = [search_words(label) for label in labels]
        self.terms: dict[str, int] = defaultdict(count().__next__)
        self._starts, self._terms, self._weights = array("i", [0]), array("i"), array("B")

    def add(self, entry: Entry) -> None:
        rest = " ".join([entry.text, entry.id, *entry.values])
        weights = {w: min(n, _MOST_IN_TEXT) for w, n in Counter(search_words(rest)).items()}
        subjects = set(search_words(" ".join(entry.headings)))
        subjects.update(*(self._label_words[tag.subject] for tag in entry.tags))
        for words, weight in (set(search_words(entry.title)), _IN_TITLE), (subjects, _IN_SUBJECT):
            for word in sorted(words):
                weights[word] = min(weights.get(word, 0) + weight, HEAVIEST)
        # No word starts so. A record's page finds its record by this term.
        weights[f"#{entry.key}"] = 1
        self._terms.extend(map(self.terms.__getitem__, weights))
        self._weights.extend(weights.values())
        self._starts.append(len(self._terms))

    def matrix(self) -> csr_array:
        """The weights, with a row for each entry and a column for each term."""
        parts = (np.asarray(self._weights), np.asarray(self._terms), np.asarray(self._starts))
        return csr_array(parts, shape=(len(self._starts) - 1, len(self.terms)))

    def shards(self) -> Iterator[list[Postings]]:
        """All the terms in JavaScript's order of strings, so that a prefix's stand together."""
        terms = sorted(self.terms, key=lambda term: term.encode("utf-16-be"))
        by_term = self.matrix().T.tocsr()
        shard: list[Postings] = []
        size = 0
        for start in range(0, len(terms), _TERMS_AT_ONCE):
            some = terms[start : start + _TERMS_AT_ONCE]
            rows = by_term[[self.terms[term] for term in some]]
            for term, records in zip(some, packed(rows), strict=True):
                length = len(term) + len(records) + 8
                if shard and size + length > _SHARD_CHARACTERS:
                    yield shard
                    shard, size = [], 0
                shard.append((term, records))
                size += length
        if shard:
            yield shard


def packed(rows: csr_array) -> Iterable[str]:
    """Each row, none of them empty, as Base64 of LEB128 numbers.

    A number is eight times the step from the column before, plus the weight.
    """
    rows.sort_indices()
    starts = rows.indptr[:-1].astype(np.intp)
    steps = np.diff(rows.indices, prepend=np.int32(0))
    steps[starts] = rows.indices[starts]
    data, offsets = encode_runs(steps * (HEAVIEST + 1) + rows.data, starts)
    bounds = [*offsets.tolist(), len(data)]
    return [b64encode(data[bounds[row] : bounds[row + 1]]).decode() for row in range(len(starts))]


def _mark_or_space(found: re.Match[str]) -> str:
    return "" if unicodedata.category(found[0]).startswith("M") else " "
