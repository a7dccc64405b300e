"""Which record each document of a model is. Where that is in doubt, it is no record."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from curator.importing.matching import ACTIVITY, ORDER, Unmatched, pairings
from curator.importing.names import NONE, SEVERAL, Pairing, as_path, short_names
from curator.importing.options import MatchBy
from curator.progress import Progress
from curator.records.record import Collection, Record, RecordSource
from curator.strings import counted, listed
from curator.topics import DocTopics, TopicModel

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
    progress = progress or Progress()
    progress.update(ACTIVITY)
    if collection and collection.source.kind == "names" and len(record_ids) == doc_topics.count:
        summary = f"The {counted(doc_topics.count, 'document')} of the model are the records."
        return Join(np.arange(doc_topics.count, dtype=np.int32), doc_topics.count, summary)
    candidates = pairings(doc_topics, record_ids, collection, match_by, progress)
    doubts, by_number = [], None
    for pairing in candidates:
        objection, is_clear = _check(pairing, doc_topics, collection, model, progress)
        if match_by and objection:
            progress.warn(objection[0].upper() + objection[1:])
        elif match_by == "order" and not is_clear:
            progress.warn(_TAKEN_ON_TRUST)
        if match_by or is_clear or (pairing.certainty == "sure" and not objection):
            return _described(doc_topics, record_ids, pairing, progress)
        if pairing.certainty == "likely" and not objection:
            by_number = pairing
        doubts.append(objection or (_UNPROVEN_ORDER if pairing.how == ORDER else _UNPROVEN_IDS))
    if by_number:
        progress.warn(_NUMBERS_AS_IDS)
        return _described(doc_topics, record_ids, by_number, progress)
    ways = dict.fromkeys("order" if pairing.how == ORDER else "id" for pairing in candidates)
    options = " or ".join(f"--match-by {way}" for way in ways)
    raise Unmatched(doc_topics.path, doubts[0], f"If you are sure of the files, use {options}.")


def _check(
    pairing: Pairing,
    doc_topics: DocTopics,
    collection: Collection | None,
    model: TopicModel | None,
    progress: Progress,
) -> tuple[str, bool]:
    """What the records' text has against the pairing, and whether it clearly bears it out."""
    if collection is None or model is None:
        return "", False
    from curator.importing.text_check import judge
    from curator.importing.text_fit import TextFit

    is_sure = pairing.certainty == "sure"
    links, most = np.array(pairing.records, np.int32), _SAMPLE if is_sure else None
    fit = TextFit(doc_topics, model, links, collection.records, progress, most)
    verdict = judge(fit, check_order=not is_sure)
    if is_sure and verdict.is_silent:
        progress.warn(_SILENT)
    return verdict.objection, verdict.is_clear


def records_from(doc_topics: DocTopics) -> Collection:
    """Records made of nothing but the documents' names, or texts, or row numbers from 1."""
    return Collection(RecordSource("names", None, "document names"), _NamedRecords(doc_topics))


@dataclass(frozen=True)
class _NamedRecords:
    doc_topics: DocTopics

    def __iter__(self) -> Iterator[Record]:
        names, texts = self.doc_topics.names, self.doc_topics.texts
        ids = short_names(names) if names else map(str, range(1, self.doc_topics.count + 1))
        for row, name in enumerate(ids):
            text = " ".join(texts[row].split()) if texts else ""
            title = text if len(text) <= _TITLE_LENGTH else f"{text[:_TITLE_LENGTH]}…"
            yield Record(name, title or (name if names else f"Document {name}"), text)


def _described(
    doc_topics: DocTopics, ids: Sequence[str], pairing: Pairing, progress: Progress
) -> Join:
    def names_of(documents: NDArray[np.intp]) -> tuple[str, ...]:
        if names := doc_topics.names:
            return tuple(as_path(names[document]) for document in documents[:_NAMED])
        return tuple(f"row {document + 1}" for document in documents[:_NAMED])

    found = np.array(pairing.records, np.int32)
    is_taken = np.zeros(len(ids), bool)
    is_taken[found[found >= 0]] = True
    matched = int(is_taken.sum())
    lone_documents = names_of(np.flatnonzero(found < 0))
    lone_records = tuple(ids[number] for number in np.flatnonzero(~is_taken)[:_NAMED])
    summary = (
        f"Matched {matched:,} of {counted(len(found), 'document')} to records by {pairing.how}."
    )
    if repeated := names_of(np.flatnonzero(found == SEVERAL)):
        twice = listed(list(dict.fromkeys(repeated)), 3)
        progress.warn(f"Duplicate ids or names were left unmatched, and get no tags: {twice}.")
    if lone_documents:
        lone = counted(len(found) - matched, "document")
        progress.warn(f"No record was found for {lone}: {_first_of(lone_documents)}.")
    if lone_records:
        lone = counted(len(ids) - matched, "record")
        summary += f" {lone} had no document."
        progress.warn(f"No topics were found for {lone}: {_first_of(lone_records)}.")
    is_sure = pairing.certainty == "sure"
    return Join(np.maximum(found, NONE), matched, summary, lone_documents, lone_records, is_sure)


def _first_of(names: Sequence[str]) -> str:
    return ", ".join(f"“{name}”" for name in names[:5]) + (" and others" if names[5:] else "")
