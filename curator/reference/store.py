"""A reference store, opened for reading."""

import os
import sqlite3
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import Self

from curator.errors import CuratorError
from curator.io.database import reading
from curator.progress import Progress
from curator.reference.counting import count
from curator.reference.counts import Counts, Term
from curator.reference.schema import STORE
from curator.reference.segments import list_segments
from curator.reference.windows import WIDEST, Phrases
from curator.reference.words import stored_words


@dataclass(frozen=True)
class StoreInfo:
    name: str
    words: int
    documents: int
    """In a store of n-grams, the n-grams."""
    holds_ngrams: bool
    revision: str
    """Equal revisions give equal counts, also in a copy of the file."""
    updated: datetime | None
    """When text was last added."""


@dataclass(frozen=True)
class SourceInfo:
    """A file or folder that was named for indexing."""

    path: Path
    words: int
    files: int
    waiting: int
    """Files that an interrupted run has yet to finish."""
    failed: int


class Store:
    """Answers from what the store held when it was opened, however it grows meanwhile.

    It belongs to the thread that opened it. Words may be spelt in any case, and anything that
    splits into several words, like 'new_york' or 'x-ray', is a phrase.
    """

    def __init__(self, path: Path, db: sqlite3.Connection) -> None:
        self.path = path
        self._db = db
        self._segments = list_segments(db)

    @classmethod
    def open(cls, path: Path) -> Self:
        with STORE.opening(path) as db:
            return cls(path, db)

    def close(self) -> None:
        self._db.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def info(self) -> StoreInfo:
        segments = list(self._segments.values())
        with reading(self.path):
            return StoreInfo(
                name=self.path.stem,
                words=sum(segment.words for segment in segments),
                documents=sum(segment.documents - bool(segment.continues) for segment in segments),
                holds_ngrams=any(segment.is_ngrams for segment in segments),
                revision=segments[-1].stamp if segments else "",
                updated=datetime.fromisoformat(segments[-1].added) if segments else None,
            )

    def sources(self) -> list[SourceInfo]:
        """What the store is made from, as it stands now. Those with files waiting are half done."""
        with reading(self.path):
            rows = self._db.execute(
                "SELECT sources.path, sum(words), sum(state != 'skipped'), sum(state = 'waiting'), "
                "sum(state = 'failed') FROM sources JOIN files ON source = sources.id "
                "GROUP BY sources.id ORDER BY sources.id"
            ).fetchall()
            return [SourceInfo(Path(os.fsdecode(path)), *figures) for path, *figures in rows]

    def counts(
        self, lists: Sequence[Sequence[Term]], window: int = 10, progress: Progress | None = None
    ) -> list[Counts]:
        """Exact counts for each list. A call reads through the store, so ask for many at once.

        A window holds a phrase if it holds all of it. Each n-gram is one window, whatever
        `window` is, and counts as often as it was seen.
        """
        if not 1 <= window <= WIDEST:
            raise CuratorError(f"A window must have between 1 and {WIDEST:,} words.")
        spell = cache(_spelt)
        spelt = [[spell(tuple(term)) for term in terms] for terms in lists]
        with reading(self.path):
            return count(self.path, self._segments, spelt, window, progress or Progress())

    def frequencies(self, words: Iterable[str], progress: Progress | None = None) -> dict[str, int]:
        """How often each word or phrase occurs."""
        progress = progress or Progress()
        by_length: dict[int, dict[str, tuple[bytes, ...]]] = {}
        result = dict.fromkeys(words, 0)
        for word in result:
            if phrase := stored_words(word):
                by_length.setdefault(len(phrase), {})[word] = phrase

        singles = by_length.pop(1, {})
        wanted = sorted({single for (single,) in singles.values()})
        totals: Counter[bytes] = Counter()
        with reading(self.path):
            for segment in self._segments.values():
                progress.check()
                totals.update(segment.frequencies(wanted))
        result |= {word: totals[single] for word, (single,) in singles.items()}

        # Each occurrence of a phrase fills exactly one window of its own length.
        for length, phrases in by_length.items():
            counted = self.counts([[(phrase,)] for phrase in phrases], length, progress)
            result |= {p: int(c.together[0, 0]) for p, c in zip(phrases, counted, strict=True)}
        return result

    def known(self, words: Iterable[str], progress: Progress | None = None) -> set[str]:
        """Those of the words and phrases that occur."""
        return {word for word, seen in self.frequencies(words, progress).items() if seen}


def _spelt(term: Term) -> Phrases:
    return tuple(sorted(set(filter(None, map(stored_words, term)))))
