"""News and offers above the views, which wait there and interrupt nothing."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from curator.gui.strip import Strip, Ways
from curator.gui.widgets import column_of


class Offers(QWidget):
    """Any of a strip's buttons takes it away."""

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
