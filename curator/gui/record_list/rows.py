"""Records as rows, read from the project only when they come into sight."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import Qt

from curator.errors import CuratorError
from curator.gui.list_table import ROOT, Index, Rows
from curator.gui.record_list.text import describe
from curator.gui.session import Session
from curator.gui.widgets import tooltip
from curator.project.verdicts import set_tags, verdict_on
from curator.records.record import Record
from curator.subjects import Subject

Numbers = NDArray[np.int32]

FIGURE, RECORD = range(2)
_Role = Qt.ItemDataRole
_Tick = Qt.CheckState
_PAGE = 20
_TEXT_SHOWN = 700
_MOST_VERDICTS_READ = 20


@dataclass(frozen=True, eq=False)
class Ticks:
    """One subject on the listed records."""

    key: str
    """What its verdicts are kept under."""
    tagged: Numbers | None
    """The records that have it, ascending. With None, only verdicts have a tick."""
    decide: Callable[[list[int], bool | None], object]
    """Puts it on records, takes it off, or leaves that to the program."""
    is_catalogued: Callable[[int], bool] = lambda _: False
    """Whether a cataloguer gave it to the record at this place. No export takes that away."""


@dataclass(frozen=True, eq=False)
class Listing:
    numbers: Numbers = field(default_factory=lambda: np.empty(0, np.int32))
    figure: Callable[[int], str] = lambda _: ""
    """The text before the record at this place in `numbers`."""
    remark: Callable[[int], str] = lambda _: ""
    """The text after it."""
    ticks: Ticks | None = None
    each_title_once: bool = False
    """Whether the records that share a title share a row."""


def tag_records(
    session: Session, subject: Subject, records: list[int], tagged: bool | None
) -> None:
    """Put a subject on records, take it off, or with None leave that to the program."""
    act = partial(set_tags, subject=subject, records=records, tagged=tagged)
    session.do_on_records(len(records), act)


class _State(NamedTuple):
    tick: Qt.CheckState | None
    remark: str
    """What the librarian has said, if anything."""


class RecordRows(Rows):
    headers = (("", ""), ("Record", ""))

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.listing = Listing()
        self._titles: tuple[NDArray[np.intp], NDArray[np.intp]] | None = None
        self._pages: dict[int, list[Record]] = {}
        self._states: dict[int, _State] = {}
        session.records_changed.connect(self.clear)

    def clear(self) -> None:
        self.show(Listing())

    def show(self, listing: Listing) -> None:
        """A list of the same records keeps its selection and its place."""
        self._states = {}
        old = self.listing
        if listing.numbers is old.numbers or np.array_equal(listing.numbers, old.numbers):
            self.listing = listing
            self.repaint()
            return
        self.beginResetModel()
        self.listing, self._pages = listing, {}
        by_title = self._session.catalogue.by_title
        self._titles = by_title(listing.numbers) if listing.each_title_once else None
        self.endResetModel()

    def place(self, row: int) -> int:
        """Where the row's first record is in the listing."""
        return int(self._titles[0][row]) if self._titles else row

    def row_from(self, place: int) -> int:
        """The first row at or after a place in the listing."""
        return int(self._titles[0].searchsorted(place)) if self._titles else place

    def number(self, row: int) -> int:
        return int(self.listing.numbers[self.place(row)])

    def copies(self, row: int) -> int:
        """How many records the row stands for."""
        return int(self._titles[1][row]) if self._titles else 1

    def numbers_in(self, ranges: Sequence[range]) -> Numbers:
        """The records that these rows stand for, in the listing's order."""
        numbers, chosen = self.listing.numbers, np.zeros(self.rowCount(), bool)
        for rows in ranges:
            chosen[rows.start : rows.stop] = True
        if self._titles is None:
            return numbers[chosen]
        places, copies = self._titles
        titles = self._session.catalogue.edition.titles
        wanted = np.zeros(len(numbers), bool)
        if len(repeated := places[chosen & (copies > 1)]):
            wanted = np.isin(titles[numbers], titles[numbers[repeated]])
        wanted[places[chosen]] = True
        return numbers[wanted]

    def record(self, row: int) -> Record:
        page, place = divmod(row, _PAGE)
        if page not in self._pages:
            rows = range(page * _PAGE, min(self.rowCount(), (page + 1) * _PAGE))
            try:
                self._pages[page] = self._session.catalogue.get(map(self.number, rows))
            except CuratorError as error:
                # No dialog may open in the midst of painting.
                self._pages[page] = [Record("", "Unreadable", str(error))] * len(rows)
        return self._pages[page][place]

    def tick(self, row: int) -> Qt.CheckState | None:
        return self._state(row).tick

    def remark(self, row: int) -> str:
        return self._state(row).remark or self.listing.remark(self.place(row))

    def toggle(self, row: int, ranges: Sequence[range] = ()) -> None:
        """Tick or untick a row, and make those in `ranges` the same."""
        if ticks := self.listing.ticks:
            is_off = self.tick(row) == _Tick.Unchecked
            tagged = None if is_off and ticks.tagged is None else is_off
            ticks.decide(self.numbers_in([range(row, row + 1), *ranges]).tolist(), tagged)

    def rowCount(self, parent: Index = ROOT) -> int:
        if parent.isValid():
            return 0
        return len(self._titles[0] if self._titles else self.listing.numbers)

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        has_tick = self.listing.ticks and index.column() == FIGURE
        return flags | Qt.ItemFlag.ItemIsUserCheckable if has_tick else flags

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        row, column = index.row(), index.column()
        if role == _Role.DisplayRole:
            return self._text(row, column)
        if role == _Role.CheckStateRole and column == FIGURE:
            return self.tick(row)
        if role == _Role.AccessibleDescriptionRole:
            return self.remark(row)
        if role == _Role.ToolTipRole:
            about = describe(self.record(row), _TEXT_SHOWN)
            return tooltip(f"{about}\n\n{self.remark(row)}".strip())
        return None

    def setData(self, index: Index, value: Any, role: int = _Role.EditRole) -> bool:
        is_tick = role == _Role.CheckStateRole and index.isValid() and bool(self.listing.ticks)
        if is_tick:
            self.toggle(index.row())
        return is_tick

    def _text(self, row: int, column: int) -> str:
        if column == FIGURE:
            return self.listing.figure(self.place(row))
        record, copies = self.record(row), self.copies(row)
        return (f"{copies:,} × " if copies > 1 else "") + (record.title or record.id)

    def _state(self, row: int) -> _State:
        if row not in self._states:
            self._states[row] = self._read_state(row)
        return self._states[row]

    def _read_state(self, row: int) -> _State:
        if (ticks := self.listing.ticks) is None:
            return _State(None, "")
        own = np.array([self.number(row)], np.int32)
        if self.copies(row) > 1:
            own = self.numbers_in([range(row, row + 1)])
        # Verdicts are read afresh, so that a tick answers at once while the tags are recounted.
        first = own[:_MOST_VERDICTS_READ].tolist()
        said = [self._session.read(verdict_on, ticks.key, number) for number in first]
        if set(said) == {True}:
            return _State(_Tick.Checked, "confirmed")
        if set(said) == {False}:
            stays = ticks.is_catalogued(self.place(row))
            return _State(_Tick.Unchecked, "stays in the catalogue" if stays else "removed")
        if (tagged := ticks.tagged) is None:
            return _State(None, "")
        held = tagged.searchsorted(own, "right") > tagged.searchsorted(own)
        for place, verdict in enumerate(said):
            if verdict is not None:
                held[place] = verdict
        some = _Tick.PartiallyChecked if held.any() else _Tick.Unchecked
        return _State(_Tick.Checked if held.all() else some, "")
