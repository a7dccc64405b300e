"""The list of topics, which keeps its selection whatever happens to the rows."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QRect, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QHeaderView

from curator.gui.list_table import ListTable
from curator.gui.session import Session
from curator.gui.topics.topic_cells import TopicCells, paint_words, row_font
from curator.gui.topics.topic_rows import Arrangement, Column, TopicRows

_Flag = QItemSelectionModel.SelectionFlag
_ROWS_AHEAD = 2


class TopicTable(ListTable):
    chosen = Signal()
    """The selected topics have changed."""

    line_heights = 2.55

    def __init__(self, session: Session) -> None:
        self.rows = TopicRows(session)
        super().__init__("Topics", self.rows)
        self.arrangement = Arrangement()
        self.selected: list[str] = []
        self.current: str | None = None
        self._relisting = False
        self.empty_text = "No topic matches. Clear the search, or choose “All”."
        self.setItemDelegate(TopicCells(self.rows, self))
        self.setFrameShape(QFrame.Shape.NoFrame)
        header = self.horizontalHeader()
        header.setSectionResizeMode(Column.LABEL, QHeaderView.ResizeMode.Stretch)
        header.setSortIndicator(Column.RANK, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorShown(True)
        header.sortIndicatorChanged.connect(self._sort)
        self.selectionModel().selectionChanged.connect(self._read_selection)
        self.fit_to_font()

    def arrange(self, how: Arrangement) -> None:
        """Sort or filter at the user's wish. The first row is selected if no other stays so."""
        self.arrangement = how
        order = Qt.SortOrder.DescendingOrder if how.descending else Qt.SortOrder.AscendingOrder
        self.horizontalHeader().setSortIndicator(how.column, order)
        listed = self.rows.arranged(how)
        wanted = set(self.selected)
        self._show(listed, [id for id in listed if id in wanted] or listed[:1])
        self.scrollTo(self.currentIndex())

    def refresh(self, topic_ids: Iterable[str]) -> None:
        """Show these topics as they now are. The selection stays, at its height on the screen."""
        self.rows.rebuild(topic_ids)
        offset = self.currentIndex().row() - self.verticalScrollBar().value()
        in_sight = self.viewport().rect().intersects(self.visualRect(self.currentIndex()))
        top = self.verticalScrollBar().value()
        selected = [id for id in self.selected if id in self.rows.by_id]
        listed = self.rows.arranged(self.arrangement, set(selected))
        self._show(listed, selected or listed[: bool(self.selected)])
        self.verticalScrollBar().setValue(self.currentIndex().row() - offset if in_sight else top)

    def select(self, topic_id: str) -> None:
        """Go to a topic, listing it even if the filter would not."""
        if topic_id not in self.rows.by_id:
            return
        self._show(self.rows.arranged(self.arrangement, [topic_id]), [topic_id])
        ahead = min(self.currentIndex().row() + _ROWS_AHEAD, len(self.rows.listed) - 1)
        self.scrollTo(self.rows.index(ahead, Column.LABEL))
        self.scrollTo(self.currentIndex())

    def step(self, rows: int) -> None:
        if listed := self.rows.listed:
            self.select(listed[(self.currentIndex().row() + rows) % len(listed)])

    def next_undecided(self) -> str | None:
        """The first undecided topic listed after the current one, going round."""
        after = self.currentIndex().row() + 1
        order = (self.rows.by_id[id] for id in self.rows.listed[after:] + self.rows.listed[:after])
        return next((row.id for row in order if row.review.decision == "unreviewed"), None)

    def words_area(self, row: int) -> QRect:
        left = self.columnViewportPosition(Column.LABEL)
        width = self.viewport().width() - left
        return QRect(left, self.rowViewportPosition(row), width, self.rowHeight(row))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        listed, font, palette = self.rows.listed, row_font(self.font()), self.palette()
        first, last = self.rowAt(event.rect().top()), self.rowAt(event.rect().bottom())
        with QPainter(self.viewport()) as painter:
            for row in range(first, last + 1 or len(listed)) if first >= 0 else ():
                paint_words(
                    painter, self.words_area(row), self.rows.by_id[listed[row]], font, palette
                )

    def fit_to_font(self) -> None:
        super().fit_to_font()
        self.fit_column(Column.RANK, "Rank  ")
        self.fit_column(Column.TOPIC, "Topic ", max(self.rows.by_id, key=len)[:12])
        self.fit_column(Column.RECORDS, "Records ")
        self.fit_column(Column.QUALITY, "Quality 0.0")
        self.fit_column(Column.STATUS, "⚑ Broken words")

    def _sort(self, column: int, order: Qt.SortOrder) -> None:
        descending = order == Qt.SortOrder.DescendingOrder
        how = replace(self.arrangement, column=column, descending=descending)
        if how != self.arrangement:
            self.arrange(how)

    def _show(self, listed: list[str], selected: list[str]) -> None:
        self._relisting = True
        self.rows.relist(listed)
        wanted, selection = set(selected), QItemSelection()
        for is_selected, run in groupby(range(len(listed)), lambda row: listed[row] in wanted):
            if is_selected:
                rows = list(run)
                selection.select(self.rows.index(rows[0], 0), self.rows.index(rows[-1], 0))
        if selected:
            current = self.current if self.current in wanted else selected[0]
            index = self.rows.index(listed.index(current), Column.LABEL)
            self.selectionModel().setCurrentIndex(index, _Flag.NoUpdate)
        self.selectionModel().select(selection, _Flag.ClearAndSelect | _Flag.Rows)
        self._relisting = False
        self._read_selection()

    def _read_selection(self) -> None:
        if self._relisting:
            return
        listed = self.rows.listed
        rows = sorted({row for part in self.selected_ranges() for row in part})
        selected = [listed[row] for row in rows]
        row = self.currentIndex().row()
        current = listed[row] if row in rows else next(iter(selected), None)
        has_changed = (set(selected), current) != (set(self.selected), self.current)
        self.selected, self.current = selected, current
        if has_changed:
            self.chosen.emit()
