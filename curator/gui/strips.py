"""Tinted lines that tell the user something, and offer what to do about it, without a dialog."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from curator.gui.theme import Tone, colour
from curator.gui.widgets import column_of, plain_label, row_of, view_button

Ways = Sequence[tuple[str, Callable[[], object]]]
"""Each button's text, and what it does."""


class Strip(QWidget):
    def __init__(self, text: str, tone: Tone, ways: Ways) -> None:
        super().__init__()
        self._tone = tone
        self.text = plain_label(text)
        self.buttons = {name: view_button(name, act) for name, act in ways}
        self.setLayout(row := row_of(self.text, *self.buttons.values(), stretched=self.text))
        row.setContentsMargins(12, 4, 6, 4)
        for each in self.buttons.values():
            each.setAccessibleDescription(text)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colour(self._tone, self.palette(), 0.12))
            painter.fillRect(QRectF(0, 0, 3, self.height()), colour(self._tone, self.palette()))


class Offers(QWidget):
    """News and offers above the views. Any of a strip's buttons takes it away."""

    def __init__(self) -> None:
        super().__init__()
        self.strips: list[Strip] = []
        self._news: Strip | None = None
        self._column = column_of(spacing=1)
        self.setLayout(self._column)

    def offer(self, text: str, ways: Ways, dismiss: str) -> Strip:
        """Ask something. The strip stays until it is answered."""

        def take(act: Callable[[], object]) -> None:
            self.withdraw(strip)
            act()

        every = [*ways, (dismiss, lambda: None)]
        strip = Strip(text, "accent", [(name, partial(take, act)) for name, act in every])
        self.strips.append(strip)
        self._column.addWidget(strip)
        return strip

    def report(self, text: str, ways: Ways = ()) -> None:
        """Say what has just been done, in place of any earlier news."""
        self.drop_news()
        self._news = self.offer(text, ways, "Close")

    def drop_news(self) -> None:
        if self._news:
            self.withdraw(self._news)

    def visit(self) -> None:
        """Move the keyboard to the first strip."""
        if self.strips:
            next(iter(self.strips[0].buttons.values())).setFocus()

    def withdraw(self, strip: Strip) -> None:
        if strip not in self.strips:
            return
        if (workspace := self.parentWidget()) and strip.isAncestorOf(self.window().focusWidget()):
            workspace.setFocus()
        if strip is self._news:
            self._news = None
        self.strips.remove(strip)
        strip.hide()
        strip.deleteLater()
