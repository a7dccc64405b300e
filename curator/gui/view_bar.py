"""The top of the window: the four views, the step to take next, the coverage, and Export."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QTabBar, QWidget

from curator.gui.theme import colour
from curator.gui.widgets import TonedLabel, link, row_of, view_button


class ViewBar(QWidget):
    export_wanted = Signal()

    def __init__(self, questions: Mapping[str, str]) -> None:
        """`questions` has the question that each view answers, by its name."""
        super().__init__()
        self._next: Callable[[], object] = lambda: None
        self.tabs = _Tabs(questions)
        self.question = TonedLabel()
        self.question.setMinimumWidth(1)
        self.next_step = link("", lambda: self._next(), "Ctrl+G")
        self.next_step.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.coverage = TonedLabel()
        self.export_button = view_button(
            "Export…", self.export_wanted.emit, "Write the approved tags to a file (Ctrl+E)"
        )
        parts = (self.tabs, self.question, self.next_step, self.coverage, self.export_button)
        self.setLayout(row := row_of(*parts, stretched=self.question))
        row.setContentsMargins(4, 0, 10, 1)
        row.setSpacing(14)

    def offer_next(self, text: str, act: Callable[[], object] = lambda: None) -> None:
        self._next = act
        self.next_step.setText(f"Next: {text} ›")
        self.next_step.setVisible(bool(text))

    def show_coverage(self, tagged: int, records: int) -> None:
        # Neither 0% nor 100% is said unless it is exactly so.
        share = min(max(tagged / records, 0.01), 0.99) if 0 < tagged < records else tagged > 0
        self.coverage.say(f"{share:.0%} of records tagged" if records else "", "muted")
        self.coverage.setToolTip(f"{tagged:,} of {records:,} records have an approved subject")

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            line = QRect(0, self.height() - 1, self.width(), 1)
            painter.fillRect(line, colour("muted", self.palette(), 0.3))


class _Tabs(QTabBar):
    """The open view is bold and underlined. A number after a name is drawn as a badge."""

    def __init__(self, questions: Mapping[str, str]) -> None:
        super().__init__(drawBase=False, expanding=False, usesScrollButtons=False)
        self.setAccessibleName("Views")
        for number, (name, question) in enumerate(questions.items()):
            self.setTabToolTip(self.addTab(name), f"{question} (Ctrl+{number + 1})")

    def tabSizeHint(self, index: int) -> QSize:
        metrics = QFontMetrics(self._font(bold=True))
        name, _, badge = self.tabText(index).partition(" ")
        width = metrics.horizontalAdvance(name + badge) + metrics.height() * (2.5 if badge else 1.6)
        return QSize(round(width), round(metrics.height() * 2.0))

    def minimumTabSizeHint(self, index: int) -> QSize:
        return self.tabSizeHint(index)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index in range(self.count()):
                self._paint_tab(painter, index)

    def _paint_tab(self, painter: QPainter, index: int) -> None:
        area, palette = QRectF(self.tabRect(index)), self.palette()
        is_open, accent = index == self.currentIndex(), colour("accent", palette)
        name, _, badge = self.tabText(index).partition(" ")
        if is_open:
            painter.fillRect(area, colour("accent", palette, 0.14 * self.hasFocus()))
            painter.fillRect(area.adjusted(6, area.height() - 3, -6, 0), accent)
        painter.setFont(self._font(bold=is_open))
        line = painter.fontMetrics().height()
        if badge:
            width = painter.fontMetrics().horizontalAdvance(badge) + 0.6 * line
            pill = QRectF(
                area.right() - width - 0.6 * line, area.center().y() - line / 2, width, line
            )
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour("accent", palette, 0.16))
            painter.drawRoundedRect(pill, line / 2, line / 2)
            painter.setPen(accent)
            painter.drawText(pill, Qt.AlignmentFlag.AlignCenter, badge)
            area.setRight(pill.left() + 0.5 * line)
        painter.setPen(accent if is_open else palette.text().color())
        painter.drawText(area, Qt.AlignmentFlag.AlignCenter, name)

    def _font(self, bold: bool) -> QFont:
        font = QFont(self.font())
        font.setPointSizeF(font.pointSizeF() * 1.08)
        font.setBold(bold)
        return font
