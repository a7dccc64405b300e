"""The subjects that cataloguers have given, as a table of records by subjects."""

from array import array
from collections.abc import Sequence
from itertools import product

import numpy as np
from scipy import sparse

from curator.advice.existing_subjects import with_broader
from curator.progress import Progress
from curator.records.record import ExistingSubject
from curator.subjects import Subject, label_key, uri_key
from curator.tagging.arrays import Numbers, Sparse, union
from curator.tagging.texts import NO_TEXT, Texts

_GENRE = "655"


class ExistingSubjects:
    """It numbers an *entry* for each wording. 'Art--History' counts as 'Art' too.

    A genre has an entry of its own, since a map is not about maps.
    """

    def __init__(
        self, existing: Sequence[Sequence[ExistingSubject]], texts: Texts, progress: Progress
    ) -> None:
        self.entries: list[ExistingSubject] = []
        self._numbers: dict[tuple[str, bool], int] = {}
        """By a text's or a URI's key, and whether it is a genre."""
        seen: dict[tuple[str, str, str], list[int]] = {}
        columns, ends = array("i"), array("i", [0])
        for record, subjects in enumerate(existing):
            if record % 1000 == 0:
                progress.update("Reading the records' subjects", record, len(existing))
            for each in subjects:
                if (key := (each.text, each.uri, each.field)) not in seen:
                    seen[key] = [*map(self._enter, with_broader(each))]
                columns.extend(seen[key])
            ends.append(len(columns))
        shape = (len(existing), len(self.entries))
        given = sparse.csr_array((np.ones(len(columns), np.float32), columns, ends), shape)
        given.sum_duplicates()
        self.by_record: Sparse = given.sign()
        self._by_entry = self.by_record.T.tocsr()
        indexed = np.flatnonzero((np.diff(given.indptr) > 0) & (texts.of_record != NO_TEXT))
        owners = texts.of_record[indexed]
        self.indexed_copies = np.bincount(owners, minlength=len(texts))
        """For each text, how many of its records are *indexed*: they have some subject."""
        shares = (1 / self.indexed_copies[owners]).astype(np.float32)
        means = sparse.csr_array((shares, (owners, indexed)), (len(texts), len(existing)))
        self.by_text: Sparse = means @ self.by_record
        """For each text and entry, the share of those records that have it."""
        self.uses = np.bincount(self.by_text.indices, minlength=len(self.entries))
        """How many texts have each entry."""

    def numbers(self, subject: Subject, labels: Sequence[str] = ()) -> list[int]:
        """The entries that are this subject: by its URI, its label, or its other `labels`."""
        keys = [subject.key, *map(label_key, [subject.label, *labels])]
        found = {self._numbers.get(key) for key in product(keys, (False, True))}
        return sorted(n for n in found if n is not None and _is_of_kind(self.entries[n], subject))

    def has(self, record: int, subject: Subject) -> bool:
        own = self.by_record.indices[slice(*self.by_record.indptr[record : record + 2])]
        return len(own) > 0 and any(number in own for number in self.numbers(subject))

    def records_with(self, numbers: Sequence[int]) -> Numbers:
        return union(self._by_entry[list(numbers)].indices) if numbers else union()

    def _enter(self, existing: ExistingSubject) -> int:
        is_genre = existing.field == _GENRE
        number = self._numbers.setdefault((label_key(existing.text), is_genre), len(self.entries))
        if number == len(self.entries):
            self.entries.append(existing)
        if existing.uri:
            self._numbers.setdefault((uri_key(existing.uri), is_genre), number)
            if not self.entries[number].uri:
                self.entries[number] = existing
        return number


def _is_of_kind(existing: ExistingSubject, subject: Subject) -> bool:
    """False for a genre beside a topic. A typed label, or a table's subject, may be either."""
    if not (subject.heading and existing.field):
        return True
    if existing.uri and uri_key(existing.uri) == subject.key:
        return True
    return (existing.field == _GENRE) == (subject.heading.field == _GENRE)
