"""The look and the keys that the lists of topics, subjects and records share."""

from typing import Any

from PySide6 import QtWidgets
from PySide6.QtCore import (
    QAbstractTableModel,
    QEvent,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    QRect,
    Qt,
    Signal,
)
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from curator.gui.theme import colour

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
PADDING = 7
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class Rows(QAbstractTableModel):
    """A flat model whose columns are those of `headers`."""

    headers: tuple[tuple[str, str], ...] = ()
    """Each column's name and meaning."""
    numeric: tuple[int, ...] = ()
    """The columns that are aligned to the right."""

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.headers)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation != Qt.Orientation.Horizontal:
            return None
        name, meaning = self.headers[section]
        shown: dict[int, object] = {
            Qt.ItemDataRole.DisplayRole: f" {name} ",  # In line with the cells' padding.
            Qt.ItemDataRole.ToolTipRole: meaning,
            Qt.ItemDataRole.TextAlignmentRole: RIGHT if section in self.numeric else LEFT,
        }
        return shown.get(role)

    def repaint(self) -> None:
        if rows := self.rowCount():
            self.dataChanged.emit(self.index(0, 0), self.index(rows - 1, len(self.headers) - 1))


class ListTable(QTableView):
    entered = Signal()
    """Enter was pressed."""

    line_heights = 1.6
    """The height of a row."""

    def __init__(self, name: str, rows: Rows) -> None:
        super().__init__()
        self.empty_text = ""
        """What to say in place of no rows."""
        rows.setParent(self)
        self.setAccessibleName(name)
        self.setModel(rows)
        self.setItemDelegate(Cells(self))
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setAlternatingRowColors(True)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()
        self.horizontalHeader().setHighlightSections(False)

    def selected_ranges(self) -> list[range]:
        """The selected rows. Qt's own list of them is slow to make when they are many."""
        parts = self.selectionModel().selection().toList()
        return [range(part.top(), part.bottom() + 1) for part in parts]

    def selectRow(self, row: int) -> None:
        """Select this row alone. Qt would extend the selection if Shift or Ctrl is held."""
        flag = QItemSelectionModel.SelectionFlag
        columns = range(self.model().columnCount())
        index = self.model().index(row, next(c for c in columns if not self.isColumnHidden(c)))
        self.selectionModel().setCurrentIndex(index, flag.ClearAndSelect | flag.Rows)

    def fit_to_font(self) -> None:
        height = round(self.fontMetrics().height() * self.line_heights)
        self.verticalHeader().setDefaultSectionSize(height)

    def fit_column(self, column: int, *samples: str) -> None:
        width = max(map(self.fontMetrics().horizontalAdvance, samples))
        self.setColumnWidth(column, width + 2 * PADDING + 2)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        ends = {Qt.Key.Key_Home: 0, Qt.Key.Key_End: self.model().rowCount() - 1}
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if not event.isAutoRepeat():  # A held key must not decide one row after another.
                self.entered.emit()
        elif event.key() in ends and event.modifiers() == Qt.KeyboardModifier.NoModifier:
            self.selectRow(ends[Qt.Key(event.key())])
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """Letters are commands here, so a stray one must not move the selection."""

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if not self.selectionModel().hasSelection():
            self.selectRow(max(0, self.currentIndex().row()))

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self.fit_to_font()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.model().rowCount():
            with QPainter(self.viewport()) as painter:
                painter.setPen(colour("muted", self.palette()))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                area = self.viewport().rect().adjusted(40, 0, -40, 0)
                painter.drawText(area, flags, self.empty_text)


class Cells(QStyledItemDelegate):
    """Marks the selection with a pale tint: some text colours are illegible on a solid one."""

    def __init__(self, table: QAbstractItemView) -> None:
        super().__init__(table)
        self._table = table

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        if self._table.selectionModel().isSelected(index):
            palette, has_focus = option.palette, self._table.hasFocus()
            painter.fillRect(option.rect, palette.base())
            painter.fillRect(option.rect, colour("accent", palette, 0.18 if has_focus else 0.1))
            if option.rect.left() == 0 and has_focus:
                edge = QRect(option.rect)
                edge.setWidth(3)
                painter.fillRect(edge, colour("accent", palette))
        self.paint_content(painter, option, index)

    def paint_content(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        # Not imported by name: loading it is slow, and the list of topics does without it.
        state, plain = QtWidgets.QStyle.StateFlag, QStyleOptionViewItem(option)
        plain.state &= ~(state.State_Selected | state.State_HasFocus | state.State_MouseOver)
        plain.features &= ~QStyleOptionViewItem.ViewItemFeature.Alternate
        super().paint(painter, plain, index)
