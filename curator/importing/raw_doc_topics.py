"""Doc-topics as their file gives them, gathered in memory that grows only with what is kept."""

import math
from array import array
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from curator.errors import FileError
from curator.importing.assembly import check_count
from curator.importing.cells import MISSING, topic_id
from curator.importing.matching import serial_numbers
from curator.importing.model_file import ModelFile
from curator.io.tables import parse_number
from curator.topics import MIN_WEIGHT, DocTopics

MAX_DOCUMENTS = 20_000_000
MAX_SHARE = 1.001
"""Rounding can take a share a little past 1."""

_BATCH_CELLS = 20_000
_NO_NAMES = {"no-name", "null-source", "null", "NA", ""}
"""What MALLET calls a document that has no name."""
_MOSTLY_LISTED = 0.8

Layout = Literal["dense", "sparse", "assigned", "ranked"]
"""A weight for every topic; for some; one topic for each document; documents with no weights."""

NumberedCells = tuple[int, Sequence[str]]


class RawDocTopics:
    """The entries of one file. Topics are numbered in order of appearance; see `labels`."""

    def __init__(
        self, file: ModelFile, format: str, layout: Layout, first: int | None = None
    ) -> None:
        self.file = file
        self.format = format
        self.layout = layout
        self.count = 0
        self.names: list[str] = []
        self.texts: list[str] = []
        self.labels: list[str] = []
        """What the file calls each topic: its number, or else its name."""
        self.words: dict[str, Sequence[str]] = {}
        """Some of a topic's words by its label, where the file gives them."""
        self.first = first
        """The number of the tool's first topic, where that is certain."""
        self.is_guess = False
        """Whether the file might as well be something else."""
        self.sample: NDArray[np.float64] | None = None
        """The first rows of a dense file, with their smallest weights."""
        self.documents, self.topics, self.values = array("i"), array("i"), array("d")
        self._columns: dict[str, int] = {}
        self._has_nan = False
        self._dense_count = 0

    def new_document(self, name: str | None = None) -> int:
        if name is not None:
            self.names.append(name)
        self.count += 1
        if self.count > MAX_DOCUMENTS:
            raise self.file.error(f"it has more than the limit of {MAX_DOCUMENTS:,} documents.")
        return self.count - 1

    def column(self, cell: str) -> int:
        """The index in `labels` of the topic that this cell names."""
        if cell not in self._columns:
            label = topic_id(cell)
            if label not in self._columns:
                self._columns[label] = len(self.labels)
                self.labels.append(label)
                check_count(self.file, len(self.labels))
            self._columns[cell] = self._columns[label]
        return self._columns[cell]

    def add(self, document: int, topic: str, weight: float) -> None:
        column = self.column(topic)
        if weight >= MIN_WEIGHT:
            self.documents.append(document)
            self.topics.append(column)
            self.values.append(min(weight, 1.0))

    def share(self, cell: str, row: int, whole: float = 1) -> float:
        """The weight in a cell, as a share of `whole`: 0 if it is empty or NaN."""
        weight = self._parsed(cell, row) / whole
        if math.isnan(weight):
            self._note_nan(f"row {row:,} has “{cell}” for a weight")
            return 0.0
        if not 0 <= weight <= MAX_SHARE:
            raise self._no_share(cell, row)
        return weight

    def numbers(self, cells: Sequence[str], row: int) -> NDArray[np.float64]:
        """The numbers in a row's cells, with NaN left as it is."""
        try:
            return np.array(cells, np.float64)
        except ValueError:
            return np.array([self._parsed(cell, row) for cell in cells], np.float64)

    def add_dense(self, rows: Iterable[NumberedCells], *, least_total: float | None = None) -> None:
        """Take a row of weights, one for each of `labels`, for every document in turn.

        With `least_total`, each row is divided by its sum, or by that if the sum is less.
        """
        # Each row's strings are freed before the next is split. Held for a whole batch, they
        # scatter among the documents' names, and reading slows as those pile up.
        parsed = ((row, self._dense_row(cells, row, least_total is None)) for row, cells in rows)
        while batch := list(islice(parsed, self.batch_size)):
            numbers, arrays = zip(*batch, strict=True)
            self.add_matrix(np.array(arrays), numbers, least_total)

    @property
    def batch_size(self) -> int:
        return 1 + _BATCH_CELLS // len(self.labels)

    def add_matrix(
        self, values: NDArray[np.float64], rows: Sequence[int], least_total: float | None = None
    ) -> None:
        """As `add_dense`, for a batch of these `rows` that is parsed already."""
        self._clear_nan(values, rows)
        most = MAX_SHARE if least_total is None else 1e99
        for row, column in np.argwhere((values < 0) | (values > most)):
            raise self._no_share(f"{values[row, column]:g}", rows[row])
        if self.sample is None:
            self.sample = values.copy()
        if least_total is not None:
            values /= np.maximum(values.sum(axis=1, keepdims=True), least_total)
        documents, topics = np.nonzero(values >= MIN_WEIGHT)
        self.values.frombytes(np.minimum(values[documents, topics], 1).tobytes())
        self.documents.frombytes((documents + self._dense_count).astype(np.int32).tobytes())
        self.topics.frombytes(topics.astype(np.int32).tobytes())
        self._dense_count += len(rows)

    def add_pairs(self, document: int, cells: Sequence[str], row: int) -> None:
        """Take a document's topics, each followed by its weight."""
        topics = cells[::2]
        if len(cells) % 2 or len(set(topics)) < len(topics):
            raise self.file.damaged(f"row {row:,} does not give one weight for each topic")
        if not self._columns.keys() >= set(topics):
            for topic in topics:
                self.column(topic)
        for place, weight in enumerate(self.numbers(cells[1::2], row).tolist()):
            if not 0 <= weight < MIN_WEIGHT:
                self.add(document, topics[place], self.share(cells[2 * place + 1], row))

    def sort_by_serial_number(self) -> None:
        """Put documents called 'doc1', 'doc10', 'doc2'... back in their order, if all are so."""
        if self.names and (numbers := serial_numbers(self.names)):
            places = np.array(numbers, np.int32) - min(numbers)
            documents = np.frombuffer(self.documents, np.int32)
            documents[:] = places[documents]
            order = np.argsort(places).tolist()
            self.names = [self.names[old] for old in order]
            self.texts = self.texts and [self.texts[old] for old in order]

    def finished(self, places: Sequence[int]) -> DocTopics:
        """The entries, given for each of `labels` its topic's place in the model, or -1."""
        documents, values = np.asarray(self.documents), np.asarray(self.values)
        topics = np.array(places, np.int32)[np.asarray(self.topics)]
        # A slice makes no copy, which for the largest files would double the memory.
        kept = topics >= 0 if -1 in places else slice(None)
        names = None if _NO_NAMES.issuperset(self.names) else tuple(self.names)
        entries, texts = (documents[kept], topics[kept], values[kept]), tuple(self.texts) or None
        return DocTopics(self.count, names, *entries, texts, self.format, self.file.path)

    def _parsed(self, cell: str, row: int) -> float:
        try:
            return float(cell.replace(",", "."))
        except ValueError:
            if cell.lower() in MISSING:
                return math.nan if len(cell) > 1 else 0.0
        if (number := parse_number(cell)) is None:
            raise self.file.error(f"row {row:,} has “{cell[:40]}” where a weight should be.")
        return number

    def _dense_row(self, cells: Sequence[str], row: int, are_shares: bool) -> NDArray[np.float64]:
        if len(cells) != len(self.labels):
            found = f"has {len(cells):,} weights, and the others have {len(self.labels):,}"
            raise self.file.damaged(f"row {row:,} {found}")
        values = self.numbers(cells, row)
        # pandas writes NaN as an empty cell, but so do people who mean 0.
        if are_shares and "" in cells and 0 < values.sum() < _MOSTLY_LISTED:
            self._note_nan(
                f"row {row:,} has an empty cell for topic {self.labels[cells.index('')]}"
            )
        return values

    def _clear_nan(self, values: NDArray[np.float64], rows: Sequence[int]) -> None:
        """Tools write NaN all along an empty document, and for topics too slight to be listed.

        Where a row's other weights leave much unaccounted for, a weight has been lost.
        """
        is_nan = np.isnan(values)
        for row in np.flatnonzero(is_nan.any(axis=1)).tolist():
            topic = self.labels[is_nan[row].argmax()]
            cell = f"row {rows[row]:,} has NaN or NA for the weight of topic {topic}"
            cell += f" in “{self.names[self._dense_count + row][-60:]}”" if self.names else ""
            if 0 < np.nansum(values[row]) < _MOSTLY_LISTED and not self.file.is_trial:
                raise self.file.error(f"{cell}. Put the weight there, or 0.")
            self._note_nan(cell)
        values[is_nan] = 0

    def _note_nan(self, cell: str) -> None:
        if not self._has_nan:
            self.file.note(f"{cell}. No tag comes from it, or from any other such cell.")
        self._has_nan = True

    def _no_share(self, cell: str, row: int) -> FileError:
        return self.file.error(f"row {row:,} has the weight {cell[:40]}, which is not from 0 to 1.")
