"""One edition of a project's records, and the weight of each topic in them."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from curator.errors import FileError
from curator.io.database import reading
from curator.project.editions import DIGEST, NUMBER, Edition, load_edition, load_spreadsheet
from curator.project.file import ProjectFile
from curator.project.record_rows import NO_TEXT, KeyMaker, key_of_id, record_of, subjects_of
from curator.records.cleaning import plain_id
from curator.records.record import ExistingSubject, Record, RecordSource

WEIGHT = np.dtype("<f8")

_IN_LIST = "IN (SELECT value FROM json_each(?))"
_BATCH = 500


class Weights(NamedTuple):
    """One topic's records, heaviest first."""

    records: NDArray[np.int32]
    weights: NDArray[np.float64]

    def reaching(self, threshold: float) -> int:
        """How many of the records have this weight or more."""
        return len(self.weights) - int(np.searchsorted(self.weights[::-1], threshold))


class Catalogue:
    """Reads records by their number, which counts from 0 and holds only within this edition.

    What must outlast an update is stored under the record's key.
    """

    def __init__(self, file: ProjectFile, edition: Edition) -> None:
        self._file = file
        self.edition = edition

    def __len__(self) -> int:
        return len(self.edition.rows)

    def __iter__(self) -> Iterator[Record]:
        return self.stream(range(len(self)))

    def stream(self, numbers: Iterable[int]) -> Iterator[Record]:
        """These records in turn. No lock is held between batches, so decisions can be saved."""
        return self.stream_rows(self.edition.rows[np.fromiter(numbers, np.intp)])

    def stream_rows(self, rows: NDArray[np.int32]) -> Iterator[Record]:
        for start in range(0, len(rows), _BATCH):
            wanted = rows[start : start + _BATCH].tolist()
            query = f"SELECT * FROM records WHERE row {_IN_LIST}"
            found = {values[0]: values for values in self._file.rows(query, json.dumps(wanted))}
            with reading(self._file.path):
                records = [record_of(found[row]) for row in wanted]
            yield from records

    def get(self, numbers: Iterable[int]) -> list[Record]:
        """The records with these numbers, in the same order."""
        return list(self.stream(numbers))

    def ids(self, numbers: Iterable[int] | None = None) -> list[str]:
        """The ids of these records, or of all."""
        rows = self.edition.rows
        wanted = (rows if numbers is None else rows[np.fromiter(numbers, np.intp)]).tolist()
        query = (
            "SELECT ifnull(CAST(records.id AS TEXT), '') FROM json_each(?) wanted"
            " LEFT JOIN records ON row = wanted.value ORDER BY wanted.key"
        )
        return self._file.column(query, json.dumps(wanted))

    def shared_ids(self) -> list[str]:
        """The ids that more than one record has."""
        query = """SELECT row FROM records
            WHERE id IN (SELECT id FROM records GROUP BY id HAVING count(*) > 1)"""
        return [id for id, times in Counter(self.ids(self.select(query))).items() if times > 1]

    def number_of(self, record_id: str) -> int:
        """The number of the one record with this id. Raises `FileError` unless there is one."""
        printable = record_id.encode(errors="replace").decode()
        numbers = self.select("SELECT row FROM records WHERE id = ?", printable)
        if len(numbers) != 1:
            cause = "several records have" if len(numbers) else "no record has"
            raise FileError(self._file.path, f"{cause} the id “{printable}”.")
        return int(numbers[0])

    def numbers_of_keys(self, keys: Iterable[int] | NDArray[np.int64]) -> NDArray[np.int32]:
        """Each key's record, or -1 for one that this edition lacks."""
        wanted = keys if isinstance(keys, np.ndarray) else np.fromiter(keys, DIGEST)
        if not (len(self) and len(wanted)):
            return np.full(len(wanted), -1, np.int32)
        order, ascending = self._by_key
        places = np.minimum(ascending.searchsorted(wanted), len(self) - 1)
        return np.where(ascending[places] == wanted, order[places], -1).astype(np.int32)

    def keys_as_read(self, source: RecordSource) -> list[int]:
        """The key that each record would get if it were read from `source` now.

        A record keeps its first key for good, since verdicts are stored under it. But it may have
        taken over another's id, and a table's ids may since have come to be read otherwise: without
        a formula around them, or as row numbers.
        """
        keys: list[int] = self.edition.keys.tolist()
        if not source.details.get("id_column", True):
            return keys
        as_read = plain_id if "id_column" in source.details else str
        has_ids = not source.details.get("id_is_row_number")
        if has_ids and keys == [key_of_id(as_read(id)) for id in self.ids()]:
            return keys
        maker = KeyMaker()
        return [
            maker.key(replace(record, id=as_read(record.id), has_id=record.has_id and has_ids))
            for record in self
        ]

    def numbers_of_rows(self, rows: NDArray[Any]) -> NDArray[np.int32]:
        """Each stored row's record, or -1 for one that this edition lacks."""
        return self._by_row.take(rows, mode="clip")

    @cached_property
    def has_text(self) -> NDArray[np.bool_]:
        """Whether each record says anything of its subject."""
        return np.asarray(self.edition.texts != NO_TEXT)

    def existing_subjects(self) -> list[tuple[ExistingSubject, ...]]:
        """The subjects that each record came with."""
        found: list[tuple[ExistingSubject, ...]] = [()] * len(self)
        query = "SELECT * FROM records WHERE row >= ? AND subjects != '' ORDER BY row LIMIT ?"
        start = 0
        while batch := self._file.rows(query, start, 10 * _BATCH):
            numbers = self.numbers_of_rows(np.array([values[0] for values in batch]))
            for number, values in zip(numbers.tolist(), batch, strict=True):
                if number >= 0:
                    found[number] = subjects_of(values[4])
            start = batch[-1][0] + 1
        return found

    def select(self, query: str, *parameters: object) -> NDArray[np.int32]:
        """The records, in order, whose rows a query finds in its column `row`."""
        # One long string crosses into Python far faster than many rows.
        (joined,) = self._file.column(f"SELECT group_concat(row) FROM ({query})", *parameters)
        numbers = self.numbers_of_rows(np.fromstring(joined or "", np.int64, sep=","))
        return np.sort(numbers[numbers >= 0])

    def spreadsheet_source(self) -> RecordSource | None:
        """How the kept spreadsheet was read."""
        return load_edition(self._file, self.edition.spreadsheet).source

    def spreadsheet(self) -> Iterator[bytes]:
        """The user's last complete CSV or workbook, in parts. Nothing if none is kept."""
        return load_spreadsheet(self._file, self.edition.spreadsheet)

    def weights(self, topic_id: str) -> Weights:
        """The records in which the topic has some weight."""
        rows, weights = self.row_weights(topic_id)
        records = self.numbers_of_rows(rows)
        held = records >= 0
        return Weights(records, weights) if held.all() else Weights(records[held], weights[held])

    def by_title(self, numbers: NDArray[np.int32]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """For showing each title once: the place in `numbers` of the first record with each title,
        in order, and how many of the records have that title."""
        titles = self.edition.titles[numbers]
        titles = np.where(titles == NO_TEXT, np.arange(len(titles)), titles)
        _, first, counts = np.unique(titles, return_index=True, return_counts=True)
        order = np.argsort(first)
        return first[order], counts[order]

    def best_records(self, topic_id: str, most: int = 20) -> NDArray[np.int32]:
        """The records that show a topic best: its heaviest, each title once."""
        records = self.weights(topic_id).records
        return records[self.by_title(records)[0][:most]]

    def row_weights(self, topic_id: str) -> tuple[NDArray[np.int32], NDArray[np.float64]]:
        """As `weights`, for the stored rows of every edition."""
        rows = weights = b""
        # A topic with a share has weights, so a lost row is noticed.
        if self._file.rows("SELECT * FROM shares WHERE topic_id = ?", topic_id):
            _, rows, weights = self._file.row("SELECT * FROM weights WHERE topic_id = ?", topic_id)
        return np.frombuffer(rows, NUMBER), np.frombuffer(weights, WEIGHT)

    @cached_property
    def _by_key(self) -> tuple[NDArray[np.intp], NDArray[np.int64]]:
        order = np.argsort(self.edition.keys)
        return order, self.edition.keys[order]

    @cached_property
    def _by_row(self) -> NDArray[np.int32]:
        """Its last entry stands for every later row."""
        rows = self.edition.rows
        numbers = np.full(int(rows.max(initial=-1)) + 2, -1, np.int32)
        numbers[rows] = np.arange(len(rows))
        return numbers
