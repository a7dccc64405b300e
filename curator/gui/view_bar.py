"""The top of the window: the four views, the step to take next, the coverage, and Export."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QRect, QSize, Qt, Signal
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
    """The open view is bold and underlined. A style sheet would not follow the theme."""

    def __init__(self, questions: Mapping[str, str]) -> None:
        super().__init__(drawBase=False, expanding=False, usesScrollButtons=False)
        self.setAccessibleName("Views")
        for number, (name, question) in enumerate(questions.items()):
            self.setTabToolTip(self.addTab(name), f"{question} (Ctrl+{number + 1})")

    def tabSizeHint(self, index: int) -> QSize:
        metrics = QFontMetrics(self._font(bold=True))
        width = metrics.horizontalAdvance(self.tabText(index)) + 1.6 * metrics.height()
        return QSize(round(width), 2 * metrics.height())

    def minimumTabSizeHint(self, index: int) -> QSize:
        return self.tabSizeHint(index)

    def paintEvent(self, event: QPaintEvent) -> None:
        palette = self.palette()
        with QPainter(self) as painter:
            for index in range(self.count()):
                area, is_open = self.tabRect(index), index == self.currentIndex()
                ink = colour("accent", palette) if is_open else palette.text().color()
                if is_open:
                    painter.fillRect(area, colour("accent", palette, 0.14 * self.hasFocus()))
                    painter.fillRect(area.adjusted(6, area.height() - 3, -6, 0), ink)
                painter.setFont(self._font(bold=is_open))
                painter.setPen(ink)
                painter.drawText(area, Qt.AlignmentFlag.AlignCenter, self.tabText(index))

    def _font(self, bold: bool) -> QFont:
        font = QFont(self.font())
        font.setPointSizeF(font.pointSizeF() * 1.08)
        font.setBold(bold)
        return font
