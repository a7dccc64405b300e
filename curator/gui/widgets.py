"""Small widgets that show users' text as text."""

import html
import unicodedata
from collections.abc import Callable, Sequence
from datetime import datetime

from PySide6.QtCore import (
    QDateTime,
    QEvent,
    QLocale,
    QObject,
    QRect,
    QSignalBlocker,
    QSize,
    Qt,
    QTimer,
)
from PySide6.QtGui import QFont, QKeyEvent, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import (
    QAbstractItemView,
    QApplication,
    QHBoxLayout,
    QHeaderView,
    QLabel,
    QLayout,
    QPushButton,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from curator.gui.theme import Tone, colour

_LONGEST_LINE = 250


def plain_label(text: str = "", *, muted: bool = False, wrap: bool = True) -> QLabel:
    """A label that never takes its text for HTML."""
    label = QLabel()
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setText(text)
    label.setWordWrap(wrap)
    if muted:
        label.setForegroundRole(QPalette.ColorRole.PlaceholderText)
    return label


def title_label(text: str = "", scale: float = 1.2) -> QLabel:
    return _TitleLabel(text, scale)


class _TitleLabel(QLabel):
    """Bold and larger than the usual text, whatever size the user gives that."""

    def __init__(self, text: str, scale: float) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self._scale = scale
        self.setText(text)
        self._enlarge()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ApplicationFontChange:
            self._enlarge()
        return super().event(event)

    def _enlarge(self) -> None:
        font = QFont()
        font.setBold(True)
        font.setPointSizeF(QApplication.font().pointSizeF() * self._scale)
        self.setFont(font)


class TonedLabel(QLabel):
    """A line of plain text in a colour that carries meaning, and that follows the theme."""

    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self._tone: Tone = "muted"

    def say(self, text: str, tone: Tone) -> None:
        self._tone = tone
        self.setText(text)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(colour(self._tone, self.palette()))
            write_elided(painter, self.contentsRect(), self.text())


def write_elided(painter: QPainter, area: QRect, text: str) -> int:
    """Draw on one line as much of the text as fits, and return its width."""
    metrics = painter.fontMetrics()
    line = " ".join(text[:_LONGEST_LINE].split())
    shown = metrics.elidedText(line, Qt.TextElideMode.ElideRight, max(0, area.width()))
    painter.drawText(
        area, Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter, isolated(shown)
    )
    return metrics.horizontalAdvance(shown)


class _Button(QPushButton):
    """Enter presses it while it has the focus. Qt would press the dialog's default, or nothing."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if not event.isAutoRepeat():
                self.click()
        else:
            super().keyPressEvent(event)


class _Link(_Button):
    def sizeHint(self) -> QSize:
        return self.fontMetrics().size(Qt.TextFlag.TextShowMnemonic, self.text()) + QSize(16, 8)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        font = QFont(self.font())
        font.setUnderline(self.underMouse())
        with QPainter(self) as painter:
            painter.setFont(font)
            painter.setPen(colour("accent", self.palette()))
            flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextShowMnemonic
            painter.drawText(self.rect(), flags, self.text())
            if self.hasFocus():
                painter.drawRoundedRect(self.rect().adjusted(0, 0, -1, -1), 3, 3)


def button(
    text: str, act: Callable[[], object], tip: str = "", kind: type[_Button] = _Button
) -> QPushButton:
    made = kind(text, autoDefault=False)
    made.setToolTip(tip)
    made.clicked.connect(lambda: act())
    return made


def view_button(text: str, act: Callable[[], object], tip: str = "") -> QPushButton:
    """A click on it leaves the keyboard where it was, so that a view's keys go on working."""
    made = button(text, act, tip)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return made


def link(text: str, act: Callable[[], object], tip: str = "") -> QPushButton:
    """A button that looks like a link."""
    made = button(text, act, tip, _Link)
    made.setCursor(Qt.CursorShape.PointingHandCursor)
    made.setAttribute(Qt.WidgetAttribute.WA_Hover)
    return made


def table(name: str, columns: Sequence[str], stretched: int | None = None) -> QTreeWidget:
    """A flat, read-only list with columns. `name` is what a screen reader calls it.

    If one column is `stretched`, the others fit their contents.
    """
    made = QTreeWidget()
    made.setAccessibleName(name)
    made.setHeaderLabels(list(columns))
    made.setRootIsDecorated(False)
    made.setUniformRowHeights(True)
    made.setAlternatingRowColors(True)
    made.setAllColumnsShowFocus(True)
    made.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
    if stretched is not None:
        made.header().setStretchLastSection(False)
        made.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        made.header().setSectionResizeMode(stretched, QHeaderView.ResizeMode.Stretch)
    return made


def fill_table(view: QTreeWidget, rows: Sequence[Sequence[str]]) -> list[QTreeWidgetItem]:
    """Show these rows, aligned as their headers are, and return their items.

    Items are reused, so that a refresh does not disturb the keyboard or a screen reader.
    """
    while view.topLevelItemCount() > len(rows):
        view.takeTopLevelItem(len(rows))
    items = [view.topLevelItem(place) or QTreeWidgetItem(view) for place in range(len(rows))]
    model, last = view.model(), view.columnCount() - 1
    with QSignalBlocker(model):  # Or each cell would have its whole column measured again.
        for item, cells in zip(items, rows, strict=True):
            for column, text in enumerate(cells):
                item.setText(column, text)
                item.setToolTip(column, tooltip(text))
                alignment = view.headerItem().data(column, Qt.ItemDataRole.TextAlignmentRole)
                item.setData(column, Qt.ItemDataRole.TextAlignmentRole, alignment)
    if rows:
        model.dataChanged.emit(model.index(0, 0), model.index(len(rows) - 1, last))
    view.doItemsLayout()
    return items


def row_of(*widgets: QWidget, stretched: QWidget | None = None) -> QHBoxLayout:
    """Side by side. The spare room goes to `stretched`, or else after them."""
    row = QHBoxLayout()
    for widget in widgets:
        row.addWidget(widget, int(widget is stretched))
    if stretched is None:
        row.addStretch()
    return row


def column_of(
    *parts: QWidget | QLayout,
    stretched: QWidget | None = None,
    margins: tuple[int, int, int, int] = (0, 0, 0, 0),
    spacing: int = -1,
) -> QVBoxLayout:
    """One above another. The spare room goes to `stretched`. A spacing of -1 is the style's."""
    column = QVBoxLayout()
    column.setContentsMargins(*margins)
    column.setSpacing(spacing)
    for part in parts:
        if isinstance(part, QLayout):
            column.addLayout(part)
        else:
            column.addWidget(part, int(part is stretched))
    return column


def after_painting(widget: QWidget, act: Callable[[], object], delay_ms: int = 0) -> None:
    """Put off something slow until the user can see the widget."""

    class Watcher(QObject):
        def eventFilter(self, watched: QObject, event: QEvent) -> bool:
            if event.type() == QEvent.Type.Paint:
                widget.removeEventFilter(self)
                QTimer.singleShot(delay_ms, self, self.fire)
            return False

        def fire(self) -> None:
            if widget.isVisible():
                act()
            else:  # Its project may have been closed meanwhile.
                widget.installEventFilter(self)

    widget.installEventFilter(Watcher(widget))


def tooltip(text: str) -> str:
    """Plain text made safe for a tooltip, which otherwise guesses at HTML."""
    return f"<p style='white-space: pre-wrap'>{html.escape(text)}</p>" if text else ""


def when(moment: datetime) -> str:
    """In the user's time zone, and with their name for the month."""
    local = QDateTime.fromSecsSinceEpoch(int(moment.timestamp()))
    return QLocale().toString(local, "d MMM yyyy, HH:mm:ss")


def shortened(text: str, longest: int) -> str:
    return text[:longest] + ("…" if len(text) > longest else "")


def isolated(text: str) -> str:
    """Right-to-left text, fenced so that it cannot swap places with its neighbours."""
    if text.isascii() or {"R", "AL"}.isdisjoint(map(unicodedata.bidirectional, set(text))):
        return text
    return f"\N{FIRST STRONG ISOLATE}{text}\N{POP DIRECTIONAL ISOLATE}"


def literal(text: str) -> str:
    """Plain text made safe for a button, tab or menu, where '&' marks a key."""
    return text.replace("&", "&&")
