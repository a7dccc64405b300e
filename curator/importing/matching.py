"""The rules by which documents find their records: name, another column, text or row order."""

import json
import re
from collections import Counter, defaultdict, deque
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

from curator.errors import FileError
from curator.importing.names import (
    NONE,
    SEVERAL,
    Pairing,
    as_path,
    bare_number,
    loose_key,
    match_names,
    serial_numbers,
    short_names,
)
from curator.importing.options import MatchBy
from curator.progress import Progress
from curator.records.record import Collection, Record
from curator.strings import counted, listed
from curator.text.html import strip_html
from curator.topics import DocTopics

ORDER = "row order"
ACTIVITY = "Matching records"

_POSITION = re.compile(r"(.*#)?[1-9]\d{0,7}", re.DOTALL)
"""What stands in for a record's missing id."""


class Unmatched(FileError):
    """The documents cannot be paired with the records. `cause` says why, in any interface."""

    def __init__(self, path: Path | None, cause: str, cure: str = "") -> None:
        super().__init__(path or "doc-topics", cause)
        self.cure = cure

    def __str__(self) -> str:
        return f"{super().__str__()} {self.cure}".rstrip()


def pairings(
    doc_topics: DocTopics,
    ids: Sequence[str],
    collection: Collection | None,
    match_by: MatchBy | None,
    progress: Progress,
) -> list[Pairing]:
    """The ways in which the documents may go with the records, likeliest first.

    Raises `Unmatched` if there is none.
    """
    names, rows = doc_topics.names, range(doc_topics.count)
    if match_by == "order":
        return [_by_order(doc_topics, ids, rows)]
    if names:
        return _by_name(doc_topics, names, ids, collection, match_by, progress)
    if doc_topics.texts and collection:
        by_text = _by_text(doc_topics.texts, collection, progress)
        if by_text.count >= max(1, min(len(rows), len(ids)) / 10):
            is_in_order = all(record in (row, NONE) for row, record in enumerate(by_text.records))
            may_add = is_in_order and by_text.count < len(rows) == len(ids) and not match_by
            return [_by_order(doc_topics, ids, rows), by_text] if may_add else [by_text]
    if match_by == "id":
        cause = "the documents have no names, so they cannot be matched by id."
        raise Unmatched(doc_topics.path, cause)
    return [_by_order(doc_topics, ids, rows)]


def _by_order(doc_topics: DocTopics, ids: Sequence[str], rows: Sequence[int]) -> Pairing:
    if doc_topics.count != len(ids):
        sizes = f"{counted(doc_topics.count, 'document')} and {counted(len(ids), 'record')}"
        cause = f"the documents can be matched only by row order, but there are {sizes}."
        raise Unmatched(doc_topics.path, f"{cause} Use the records that the model was made from.")
    first = min(rows)
    return Pairing([row - first for row in rows], ORDER, "unproven")


def _by_name(
    doc_topics: DocTopics,
    names: Sequence[str],
    ids: Sequence[str],
    collection: Collection | None,
    match_by: MatchBy | None,
    progress: Progress,
) -> list[Pairing]:
    real_ids = ids
    # Only a record knows whether its id is its own, and reading every record is slow.
    has_row_numbers = collection and collection.source.details.get("id_is_row_number")
    if collection and not has_row_numbers and any(map(_POSITION.fullmatch, ids)):
        real_ids = [record.id if record.has_id else "" for record in collection.records]
    by_name = match_names(names, real_ids, progress.check)
    if collection and by_name.count < min(len(names), len(ids)) / 2:
        by_column = _by_another_column(names, collection, progress)
        by_name = max(by_name, by_column, key=lambda pairing: pairing.count)
    if by_name.count and match_by:
        return [by_name]
    if 0 < by_name.count < len(ids) and list(names) == list(ids):
        # Some records lack an id, or share one. Their place among the others may tell.
        return [_by_order(doc_topics, ids, range(len(ids))), by_name]
    if by_name.count and not _may_be_rows(names, ids):
        return [by_name]
    by_number = [] if match_by else _by_number(doc_topics, names, ids, by_name, any(real_ids))
    if not by_number:
        raise _no_match(doc_topics, real_ids, by_name)
    return by_number


def _by_number(
    doc_topics: DocTopics, names: Sequence[str], ids: Sequence[str], by_id: Pairing, has_ids: bool
) -> list[Pairing]:
    """Documents called '7' or 'doc7': the number may be an id, or a row."""
    is_complete = by_id.count == len(names)
    found = [replace(by_id, certainty="likely" if is_complete else "unproven")]
    serial = serial_numbers(names)
    if serial and (len(names) == len(ids) or (names[0].isdigit() and not by_id.count)):
        by_order = _by_order(doc_topics, ids, serial)
        if by_order.records != by_id.records:
            found.insert(int(is_complete), by_order)
    elif not has_ids and _may_be_rows(names, ids):
        # Some tools leave out their empty documents, and keep the others' row numbers.
        found = [Pairing(match_names(names, ids, lambda: None).records, ORDER, "unproven")]
    return [pairing for pairing in found if pairing.count]


def _may_be_rows(names: Sequence[str], ids: Sequence[str]) -> bool:
    """Whether names like '7' or '7.txt' may match some ids only because both are small numbers."""
    most = max(len(names), len(ids))
    return all(0 < len(number) < 10 and int(number) <= most for number in map(bare_number, names))


def _no_match(doc_topics: DocTopics, ids: Sequence[str], pairing: Pairing) -> Unmatched:
    names = doc_topics.names or ()
    if SEVERAL in pairing.records:
        twice = names[pairing.records.index(SEVERAL)]
        cause = f"duplicate names or ids, such as “{twice}”, leave no document with one record."
    elif not any(ids):
        cause = f"the documents have names, such as “{as_path(names[0])}”, but the records no ids."
    else:
        ours, theirs = listed(short_names(names[:3]), 3), listed(list(ids[:3]), 3)
        cause = f"none of the documents ({ours}) is among the records ({theirs})."
    cure = "Name the right column with --id-column."
    if doc_topics.count == len(ids):
        cure += " If both files are in the same order, use --match-by order."
    return Unmatched(doc_topics.path, cause, cure)


def _by_another_column(names: Sequence[str], collection: Collection, progress: Progress) -> Pairing:
    """Match on the title or, in a table, on whichever column holds the documents' names."""
    header = list(collection.source.details.get("header", ()))

    def fields(record: Record) -> list[str]:
        cells = json.loads(record.original) if header and record.original[:1] == b"[" else []
        return [record.title, *(cell.strip() for cell in cells[: len(header)])]

    def key(name: str) -> str:
        return loose_key(as_path(name[-300:]).rpartition("/")[2])

    # Small numbers turn up in any column by chance.
    known = {name for name in map(key, names) if not name.isdigit() or len(name) > 4} - {""}
    hits: Counter[int] = Counter()
    for record in islice(collection.records, 2000):
        hits.update(column for column, cell in enumerate(fields(record)) if key(cell) in known)
    if not hits:
        return Pairing([NONE] * len(names), "")
    column = hits.most_common(1)[0][0]
    values = ["".join(fields(record)[column : column + 1]) for record in collection.records]
    how = f"the column “{header[column - 1]}”" if column else "title"
    return Pairing(match_names(names, values, progress.check).records, how)


def _by_text(texts: Sequence[str], collection: Collection, progress: Progress) -> Pairing:
    """Match on the whole text. Records with the same text are paired in their order."""

    def key(text: str) -> int:
        return hash("".join(filter(str.isalnum, strip_html(text).casefold())))

    waiting: dict[int, deque[int]] = defaultdict(deque)
    for document, text in enumerate(texts):
        progress.update(ACTIVITY, document, len(texts))
        waiting[key(text)].append(document)
    waiting.pop(key(""), None)
    records = [NONE] * len(texts)
    for number, record in enumerate(collection.records):
        for text in (record.title + record.text, record.text, record.title):
            if documents := waiting.get(key(text)):
                records[documents.popleft()] = number
                break
    return Pairing(records, "text")
