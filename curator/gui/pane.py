"""Parts of the window that do no work while they are out of sight, and the tabs that hold them."""

from collections.abc import Mapping

from PySide6.QtCore import QSize
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QTabWidget, QWidget

from curator.errors import CuratorError
from curator.gui.session import Session

PANE_MARGINS = (0, 6, 0, 0)


class Page(QWidget):
    """Shows something of the session, and catches up with it only while it is in sight."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._is_stale = True

    def outdate(self) -> None:
        """What the page shows may have changed."""
        self._is_stale = not self.isVisible()
        if not self._is_stale:
            try:
                self.refresh()
            except CuratorError as error:
                self.session.failed.emit(error)

    def refresh(self) -> None:
        """Show the session's present state."""

    def save_typing(self) -> None:
        """Commit anything that the user has typed here."""

    def showEvent(self, event: QShowEvent) -> None:
        if self._is_stale:
            self.outdate()


class Pane(Page):
    """A page in the tabs beside a list."""

    topic_id: str | None = None

    def show_topic(self, topic_id: str | None) -> None:
        self.save_typing()
        self.topic_id = topic_id
        self.outdate()


class SideTabs(QTabWidget):
    """Tabs that shrink to the height available, so that a notice pushes nothing out of sight."""

    def __init__(self, name: str, pages: Mapping[str, QWidget]) -> None:
        super().__init__(documentMode=True)
        self.tabBar().setAccessibleName(name)
        for title, page in pages.items():
            self.addTab(page, title)

    def visit(self, index: int) -> bool:
        """Show a page or, if it is shown already, move the keyboard into it and return True."""
        is_shown = index == self.currentIndex()
        self.setCurrentIndex(index)
        if is_shown:
            self.currentWidget().setFocus()
        return is_shown

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def hasHeightForWidth(self) -> bool:
        return False
