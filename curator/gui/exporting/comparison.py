"""A record before and after an export, side by side."""

from collections.abc import Collection, Iterable, Sequence
from difflib import SequenceMatcher

from PySide6.QtGui import QFont, QFontDatabase, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QTextEdit, QWidget

from curator.export.interface import Format
from curator.export.run import Preview
from curator.gui.theme import Tone, colour
from curator.gui.widgets import TonedLabel, button, column_of, plain_label, row_of

_LINES_ABOVE = 3
_LONGEST_LINE = 600


class Comparison(QWidget):
    """Steps through the previews. Lines that come and go are marked, and scrolled into view."""

    def __init__(self) -> None:
        super().__init__()
        self._previews: Sequence[Preview] = ()
        self._index = 0
        self._marks_changes = self._is_public = False
        self.caption = TonedLabel()
        self.caption.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.previous_button = button("&Previous", lambda: self._step(-1))
        self.next_button = button("&Next", lambda: self._step(+1))
        self.before = _Pane("The record now", "−", "bad")
        self.after = _Pane("What is exported", "+", "good")
        self._before_title, self._after_title = plain_label(muted=True), plain_label(muted=True)
        self._sides = QHBoxLayout()
        self._sides.addLayout(column_of(self._before_title, self.before), 1)
        self._sides.addLayout(column_of(self._after_title, self.after), 1)
        top = row_of(self.caption, self.previous_button, self.next_button, stretched=self.caption)
        self._layout = column_of(top, self._sides)
        self.setLayout(self._layout)
        self._step(0)

    def show_previews(self, previews: Sequence[Preview], format: Format) -> None:
        """Stays at the same place in the list, so that formats and options can be compared."""
        self._previews = previews
        self._marks_changes, self._is_public = format.rewrites, format.is_public
        self._step(0)

    def _step(self, by: int) -> None:
        if self._previews:
            self._index = (self._index + by) % len(self._previews)
        shown = self._previews[self._index] if self._previews else Preview(None, "", "")
        record = shown.record
        self.caption.setVisible(record is not None)
        for part in (self._before_title, self.before):
            part.setVisible(bool(shown.before))
        for stepper in (self.previous_button, self.next_button):
            stepper.setVisible(len(self._previews) > 1)
        self._sides.setStretch(0, bool(shown.before))
        if record:
            place = f"Example {self._index + 1} of {len(self._previews)}"
            self.caption.setText(f"{place}: {(record.title or record.id)[:200]}")
        self._before_title.setText("Before" if self._marks_changes else "The record")
        outcome = "All that the public sees of it" if self._is_public else "In the file"
        self._after_title.setText("After" if self._marks_changes else outcome)
        before, after = shown.before.split("\n"), shown.after.split("\n")
        lost, new = _differences(before, after) if self._marks_changes else (set(), set())
        first = min(lost | new, default=0)
        self._layout.activate()  # The panes need their widths before they can scroll to a line.
        self.before.show_lines(map(_shortened, before), lost, first)
        self.after.show_lines(after if self._is_public else map(_shortened, after), new, first)


class _Pane(QTextEdit):
    def __init__(self, name: str, sign: str, tone: Tone) -> None:
        super().__init__()
        self._sign, self._tone = sign, tone
        self.setAccessibleName(name)
        self.setReadOnly(True)
        self.setTabChangesFocus(True)
        font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        font.setStyleHint(QFont.StyleHint.Monospace)
        font.setPointSizeF(self.font().pointSizeF() * 0.95)
        self.setFont(font)

    def show_lines(self, lines: Iterable[str], marked: Collection[int], first: int) -> None:
        self.clear()
        cursor = QTextCursor(self.document())
        hang = self.fontMetrics().horizontalAdvance(" " * 6)
        cursor.beginEditBlock()
        for number, line in enumerate(lines):
            block, style = QTextBlockFormat(), QTextCharFormat()
            block.setLeftMargin(hang)
            block.setTextIndent(-hang)
            if number in marked:
                block.setBackground(colour(self._tone, self.palette(), 0.16))
                style.setFontWeight(QFont.Weight.Bold)
            if number:
                cursor.insertBlock()
            cursor.setBlockFormat(block)
            cursor.insertText(f"{self._sign if number in marked else ' '} {line}", style)
        cursor.endEditBlock()
        top = self.document().findBlockByNumber(max(0, first - _LINES_ABOVE))
        layout = self.document().documentLayout()
        layout.documentSize()  # Lays the text out now, which gives the scroll bar its range.
        self.verticalScrollBar().setValue(
            round(layout.blockBoundingRect(top).top()) if first else 0
        )


def _shortened(line: str) -> str:
    """A long line without its middle: what an export adds to a line is at its end."""
    half = _LONGEST_LINE // 2
    return f"{line[:half]} […] {line[-half:]}" if len(line) > _LONGEST_LINE else line


def _differences(before: Sequence[str], after: Sequence[str]) -> tuple[set[int], set[int]]:
    """The numbers of the lines that only the one has, and of those that only the other has."""
    lost, new = set(range(len(before))), set(range(len(after)))
    for in_before, in_after, size in SequenceMatcher(a=before, b=after).get_matching_blocks():
        lost.difference_update(range(in_before, in_before + size))
        new.difference_update(range(in_after, in_after + size))
    return lost, new
