"""A table of records, of which many can be selected and ticked at once."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QHeaderView, QStyle, QStyleOptionViewItem

from curator.gui.list_table import Cells, Index, ListTable
from curator.gui.record_list.rows import FIGURE, RECORD, Numbers, RecordRows
from curator.gui.record_list.text import RecordDialog
from curator.gui.session import Session
from curator.gui.theme import colour
from curator.gui.widgets import write_elided


class RecordTable(ListTable):
    def __init__(self, session: Session, name: str, *, two_lines: bool = False) -> None:
        """With `two_lines`, each record's text stands under its title, and not after it."""
        self.line_heights = 2.7 if two_lines else 1.45
        self.rows = RecordRows(session)
        super().__init__(name, self.rows)
        self._session = session
        self._figure = "0.99"
        self.cut_off: int | None = None
        """The place in the listing above which a line is drawn."""
        self.setItemDelegateForColumn(RECORD, (_TwoLines if two_lines else _OneLine)(self))
        self.horizontalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(RECORD, QHeaderView.ResizeMode.Stretch)
        self.fit_to_font()
        self.rows.modelReset.connect(self.scrollToTop)

    def offer_reading(self) -> None:
        """Let Enter and a double click open the record."""
        self.setAccessibleDescription("Space adds or removes the tag. Enter shows the record.")
        self.entered.connect(self.open_record)
        self.doubleClicked.connect(self.open_record)

    def selected_numbers(self) -> Numbers:
        return self.rows.numbers_in(self.selected_ranges())

    def fit_to_font(self) -> None:
        super().fit_to_font()
        tick = self.style().pixelMetric(QStyle.PixelMetric.PM_IndicatorWidth)
        self.fit_column(FIGURE, self._figure)
        self.setColumnWidth(FIGURE, self.columnWidth(FIGURE) + tick)

    def fit_figures(self, widest: str) -> None:
        """Make room for a tick and such a figure before each record."""
        self._figure = widest
        self.fit_to_font()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index, ticks = self.currentIndex(), self.rows.listing.ticks
        if ticks and index.isValid() and event.key() == Qt.Key.Key_Space:
            self.rows.toggle(index.row(), self.selected_ranges())
        elif ticks and event.key() == Qt.Key.Key_Backspace:
            ticks.decide(self.selected_numbers().tolist(), None)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        row = self.rows.rowCount() if self.cut_off is None else self.rows.row_from(self.cut_off)
        if row < self.rows.rowCount():
            height = self.rowViewportPosition(row)
            with QPainter(self.viewport()) as painter:
                painter.setPen(QPen(colour("accent", self.palette()), 1, Qt.PenStyle.DashLine))
                painter.drawLine(0, height, self.width(), height)

    def open_record(self) -> None:
        if (index := self.currentIndex()).isValid():
            RecordDialog(self._session, self.rows.number(index.row()), self).open()


class _OneLine(Cells):
    """The number of records with the title, the title, what fits of the text, and a remark."""

    def __init__(self, table: RecordTable) -> None:
        super().__init__(table)
        self._rows = table.rows

    def paint_content(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, palette = index.row(), option.palette
        record, copies = self._rows.record(row), self._rows.copies(row)
        grey, blue = colour("muted", palette), colour("accent", palette)
        is_off = self._rows.tick(row) == Qt.CheckState.Unchecked
        area = option.rect.adjusted(8, 0, -4, 0)
        painter.setFont(option.font)
        if remark := self._rows.remark(row):
            width = min(option.fontMetrics.horizontalAdvance(remark) + 6, area.width() * 2 // 5)
            painter.setPen(blue)
            write_elided(painter, area.adjusted(area.width() - width, 0, 0, 0), remark)
            area.setRight(area.right() - width - 10)
        for text, ink in (
            (f"{copies:,} ×" if copies > 1 else "", blue),
            (record.title or record.id, grey if is_off else palette.text().color()),
            (record.text, grey),
        ):
            if text and area.width() > 20:
                painter.setPen(ink)
                area.setLeft(area.left() + write_elided(painter, area, text) + 8)


class _TwoLines(_OneLine):
    def paint_content(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        record, area = self._rows.record(index.row()), option.rect.adjusted(0, 4, -6, -4)
        painter.setFont(option.font)
        if record.text:
            painter.setPen(colour("muted", option.palette))
            write_elided(painter, area.adjusted(0, area.height() // 2, 0, 0), record.text)
            area.setHeight(area.height() // 2)
        painter.setPen(option.palette.text().color())
        write_elided(painter, area, record.title or record.id)
