"""Which record each document of a model is. Where that is in doubt, it is no record."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from curator.errors import FileError
from curator.importing import matching
from curator.importing.matching import NONE, SEVERAL, Pairing, as_path, short_names
from curator.importing.options import MatchBy
from curator.progress import Progress
from curator.records.record import Collection, Record, RecordSource
from curator.strings import counted, listed
from curator.topics import DocTopics, TopicModel

_ORDER = "row order"
_POSITION = re.compile(r"(.*#)?[1-9]\d{0,7}", re.DOTALL)
"""What stands in for a record's missing id."""
_NAMED = 1000
_TITLE_LENGTH = 100
_SAMPLE = 5000
"""How many records show whether the run is the right one. Order is checked in all of them."""

_UNPROVEN_ORDER = (
    "the weights can be matched to the records only by row order, and the records' words do not"
    " show that the order is right. Give both files the records' ids."
)
_UNPROVEN_IDS = (
    "the documents' numbers may be ids or row numbers, and the records' words do not show which."
)
_NUMBERS_AS_IDS = (
    "The documents are numbered, and their numbers were taken for record ids. If they are row"
    " numbers, match by row order instead (--match-by order)."
)
_TAKEN_ON_TRUST = (
    "Documents were matched to records by row order. That is right only if the records are in the"
    " same order as when the model was made."
)
_SILENT = (
    "Few records hold any of the topics' words, so nothing shows that the topics and the weights"
    " are from one run. Check some topics' records before you export."
)


@dataclass(frozen=True, eq=False)
class Join:
    records: NDArray[np.int32]
    """For each document, its record's number or -1. No record stands twice."""
    matched: int
    summary: str
    """How many matched, and how, in a sentence or two."""
    lone_documents: tuple[str, ...] = ()
    """The first thousand documents that have no record."""
    lone_records: tuple[str, ...] = ()
    """The first thousand records that have no document."""
    is_sure: bool = True
    """False where it rests on row order, or on numbers that might be row numbers."""


class Unmatched(FileError):
    """The documents cannot be paired with the records. `cure` is for the command line."""

    def __init__(self, path: Path | str, cause: str, cure: str = "") -> None:
        super().__init__(path, cause)
        self.cure = cure

    def __str__(self) -> str:
        return f"{super().__str__()} {self.cure}".rstrip()


def join(
    doc_topics: DocTopics,
    record_ids: Sequence[str],
    *,
    collection: Collection | None = None,
    model: TopicModel | None = None,
    match_by: MatchBy | None = None,
    progress: Progress | None = None,
) -> Join:
    """Pair documents with records: by id, file name, another column or text, or by row order.

    Raises `Unmatched` rather than guess. Row order is used only where the text of the `collection`
    bears it out, by the words of the `model`. With `match_by`, what the text shows is a warning.
    """
    if collection and collection.source.kind == "names" and len(record_ids) == doc_topics.count:
        summary = f"The {counted(doc_topics.count, 'document')} of the model are the records."
        return Join(np.arange(doc_topics.count, dtype=np.int32), doc_topics.count, summary)
    joiner = _Joiner(doc_topics, record_ids, collection, model, progress or Progress())
    return joiner.described(joiner.forced(match_by) if match_by else joiner.best())


@dataclass(frozen=True)
class _Joiner:
    doc_topics: DocTopics
    ids: Sequence[str]
    collection: Collection | None
    model: TopicModel | None
    progress: Progress

    def forced(self, match_by: MatchBy) -> Pairing:
        pairing = self._by_order() if match_by == "order" else self._by_content()
        if not pairing.count:
            raise self._no_match(pairing)
        objection, is_clear = self._check(pairing)
        if objection:
            self.progress.warn(objection[0].upper() + objection[1:])
        elif match_by == "order" and not is_clear:
            self.progress.warn(_TAKEN_ON_TRUST)
        return pairing

    def best(self) -> Pairing:
        """The first pairing that is sure or that the text bears out, or else by numbers as ids."""
        by_content = self._by_content()
        if _may_be_rows(self.doc_topics.names, self.ids):
            by_content = replace(by_content, is_sure=False)
        is_complete = by_content.count == self.doc_topics.count
        by_order = self._rival_order(by_content)
        ranked = (by_content, by_order) if is_complete else (by_order, by_content)
        doubts: list[tuple[Pairing, str]] = []
        for pairing in (pairing for pairing in ranked if pairing and pairing.count):
            objection, is_clear = self._check(pairing)
            if is_clear or (pairing.is_sure and not objection):
                return pairing
            doubts.append((pairing, objection))
        if not doubts:
            raise self._no_match(by_content)
        pairing, objection = doubts[0]
        if is_complete and not objection:
            self.progress.warn(_NUMBERS_AS_IDS)
            return pairing
        cause = objection or (_UNPROVEN_ORDER if pairing.how == _ORDER else _UNPROVEN_IDS)
        ways = (f"--match-by {'order' if each.how == _ORDER else 'id'}" for each, _ in doubts)
        raise self._error(cause, f"If you are sure of the files, use {' or '.join(ways)}.")

    def described(self, pairing: Pairing) -> Join:
        def names_of(is_named: NDArray[np.bool_]) -> tuple[str, ...]:
            names, rows = self.doc_topics.names, np.flatnonzero(is_named)[:_NAMED]
            return tuple(as_path(names[row]) if names else f"row {row + 1}" for row in rows)

        found, matched, warn = (
            np.array(pairing.records, np.int32),
            pairing.count,
            self.progress.warn,
        )
        documents = counted(len(found), "document")
        summary = f"Matched {matched:,} of {documents} to records by {pairing.how}."
        if twice := listed(list(dict.fromkeys(names_of(found == SEVERAL))), 3):
            warn(f"Duplicate ids or names were left unmatched, and get no tags: {twice}.")
        if lone_documents := names_of(found < 0):
            lone = counted(len(found) - matched, "document")
            warn(f"No record was found for {lone}, such as {listed(lone_documents[:5])}.")
        untaken = np.setdiff1d(np.arange(len(self.ids)), found)[:_NAMED]
        if lone_records := tuple(self.ids[number] for number in untaken):
            lone = counted(len(self.ids) - matched, "record")
            summary += f" {lone} had no document."
            warn(f"No topics were found for {lone}, such as {listed(lone_records[:5])}.")
        links = np.maximum(found, NONE)
        return Join(links, matched, summary, lone_documents, lone_records, pairing.is_sure)

    @cached_property
    def _own_ids(self) -> Sequence[str]:
        """The records' ids, but empty where a position stands in. Reading every record is slow."""
        # A row number that the file itself holds may well be what its documents are called.
        if not self.collection or self.collection.source.details.get("id_is_row_number"):
            return self.ids
        if any(map(_POSITION.fullmatch, self.ids)):
            return [record.id if record.has_id else "" for record in self.collection.records]
        return self.ids

    def _by_content(self) -> Pairing:
        """By the documents' names or, if they have none, by their texts."""
        self.progress.update("Matching records")
        names, texts, check = self.doc_topics.names, self.doc_topics.texts, self.progress.check
        fewer, found = min(self.doc_topics.count, len(self.ids)), Pairing([], "")
        if names:
            found = matching.by_name(names, self._own_ids, check)
            if self.collection and found.count < fewer / 2:
                by_column = matching.by_column(names, self.collection, check)
                found = by_column if by_column.count > found.count else found
        elif texts and self.collection:
            by_text = matching.by_text(texts, self.collection, check)
            found = by_text if by_text.count >= fewer / 10 else found
        return found

    def _rival_order(self, by_content: Pairing) -> Pairing | None:
        """The pairing by row, unless the documents' names or texts rule it out."""
        names, count = self.doc_topics.names, self.doc_topics.count
        is_partial = by_content.count < count == len(self.ids)
        if not names:
            is_in_order = all(found in (row, NONE) for row, found in enumerate(by_content.records))
            return (
                self._by_order() if not by_content.count or (is_partial and is_in_order) else None
            )
        if by_content.count and is_partial and list(names) == list(self.ids):
            return self._by_order()  # Some records lack an id, or share one.
        if by_content.count and by_content.is_sure:
            return None
        serial = matching.serial_numbers(names)
        if serial and (count == len(self.ids) or (names[0].isdigit() and not by_content.count)):
            by_order = self._by_order(serial)
            return None if by_order.records == by_content.records else by_order
        if not any(self._own_ids) and _may_be_rows(names, self.ids):
            # Some tools leave out their empty documents, and keep the others' row numbers.
            return Pairing(
                matching.by_name(names, self.ids, self.progress.check).records, _ORDER, False
            )
        return None

    def _by_order(self, rows: Sequence[int] = ()) -> Pairing:
        count, first = self.doc_topics.count, min(rows, default=0)
        if count != len(self.ids):
            sizes = f"{counted(count, 'document')} and {counted(len(self.ids), 'record')}"
            cause = f"the documents can be matched only by row order, but there are {sizes}."
            raise self._error(f"{cause} Use the records that the model was made from.")
        return Pairing([row - first for row in rows or range(count)], _ORDER, is_sure=False)

    def _check(self, pairing: Pairing) -> tuple[str, bool]:
        """What the records' text has against the pairing, and whether it clearly bears it out."""
        if self.collection is None or self.model is None:
            return "", False
        from curator.importing.text_check import judge
        from curator.importing.text_fit import TextFit

        links, records = np.array(pairing.records, np.int32), self.collection.records
        most = _SAMPLE if pairing.is_sure else None
        fit = TextFit(self.doc_topics, self.model, links, records, self.progress, most)
        verdict = judge(fit, check_order=not pairing.is_sure)
        if pairing.is_sure and verdict.is_silent:
            self.progress.warn(_SILENT)
        return verdict.objection, verdict.is_clear

    def _no_match(self, pairing: Pairing) -> Unmatched:
        if not (names := self.doc_topics.names):
            return self._error("the documents have no names, so they cannot be matched by id.")
        if SEVERAL in pairing.records:
            twice = names[pairing.records.index(SEVERAL)]
            cause = f"duplicate names or ids, such as “{twice}”, leave no document with one record."
        elif not any(self._own_ids):
            cause = (
                f"the documents have names, such as “{as_path(names[0])}”, but the records no ids."
            )
        else:
            ours, theirs = listed(short_names(names[:3])), listed(self.ids[:3])
            cause = f"none of the documents ({ours}) is among the records ({theirs})."
        cure = "Name the right column with --id-column."
        if len(names) == len(self.ids):
            cure += " If both files are in the same order, use --match-by order."
        return self._error(cause, cure)

    def _error(self, cause: str, cure: str = "") -> Unmatched:
        return Unmatched(self.doc_topics.path or "doc-topics", cause, cure)


def _may_be_rows(names: Sequence[str] | None, ids: Sequence[str]) -> bool:
    """Whether names like '7' or '7.txt' may match some ids only because both are small numbers."""
    numbers, most = map(matching.bare_number, names or [""]), max(len(names or ()), len(ids))
    return all(0 < len(number) < 10 and int(number) <= most for number in numbers)


def records_from(doc_topics: DocTopics) -> Collection:
    """Records made of nothing but the documents' names, or texts, or row numbers from 1."""
    names, texts = doc_topics.names, doc_topics.texts

    class Records:
        def __iter__(self) -> Iterator[Record]:
            ids = short_names(names) if names else map(str, range(1, doc_topics.count + 1))
            for row, name in enumerate(ids):
                text = " ".join(texts[row].split()) if texts else ""
                title = text if len(text) <= _TITLE_LENGTH else f"{text[:_TITLE_LENGTH]}…"
                yield Record(name, title or (name if names else f"Document {name}"), text)

    return Collection(RecordSource("names", None, "document names"), Records())
