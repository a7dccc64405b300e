"""What the four views share: their frame, their commands, and the page for having nothing."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QScrollArea, QSplitter, QStackedWidget, QVBoxLayout, QWidget

from curator.gui.filter_bar import FilterBar
from curator.gui.pane import Page
from curator.gui.session import Session
from curator.gui.tally import Tally
from curator.gui.widgets import button, column_of, plain_label, title_label
from curator.project.history import Step

if TYPE_CHECKING:
    from curator.gui.pictures.picture import Picture

AFTER_THE_PANES_MS = 50
"""Background work waits this long after the first painting, so that the open pane loads first."""


@dataclass(frozen=True)
class Command:
    """An entry of a menu. One with no `act` is a line between groups."""

    text: str = ""
    keys: str = ""
    act: Callable[[Any], object] | None = None
    submenu: str = ""
    repeats: bool = False
    """Whether a held key repeats it, which must not happen to a decision."""


class View(Page):
    """One way of looking at the project."""

    remarked = Signal(str)
    """A passing remark for the status bar."""
    view_wanted = Signal(str, object)
    """Another view's name, and what its `go_to` should be given."""
    action_wanted = Signal(str)
    """The name of an action in the menus."""
    split_wanted = Signal(str)
    """The id of a topic to split."""
    hint_changed = Signal()

    filters: FilterBar | None = None

    def __init__(self, session: Session, tally: Tally) -> None:
        super().__init__(session)
        self.tally = tally

    def hint(self) -> str:
        """Its main keys, for the status bar."""
        return ""

    def go_to(self, target: Any) -> None:
        """Show what another view has asked for."""

    def show_step(self, step: Step) -> None:
        """Show what a step that was just undone or redone concerns."""

    def picture(self) -> "Picture | None":
        """The picture that is in sight, if any is."""
        from curator.gui.pictures.picture import Picture

        return next((each for each in self.findChildren(Picture) if each.isVisible()), None)

    def place(self) -> Mapping[str, Any]:
        """Where the user is, as JSON, to be there again when the project is next opened."""
        return {}

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.setFocus()
        else:
            super().keyPressEvent(event)

    def show_page(self, pages: QStackedWidget, page: QWidget) -> None:
        """Make it the page that has the view's keyboard."""
        focused = self.window().focusWidget()
        had_focus = focused is None or focused is self or pages.isAncestorOf(focused)
        is_another = self.focusProxy() is not page
        pages.setCurrentWidget(page)
        self.setFocusProxy(page)
        if is_another and had_focus and self.isVisible():
            page.setFocus()

    def lay_out(self, left: list[QWidget], side: QWidget, share: int) -> QSplitter:
        """Lay the view out as a list, which gets `share` per cent of the width, and its side."""
        listing = QWidget()
        listing.setLayout(column_of(*left, stretched=left[-1], spacing=0))
        splitter = QSplitter(childrenCollapsible=False)
        splitter.addWidget(listing)
        splitter.addWidget(scrolling(side))
        splitter.setSizes([100 * share, 100 * (100 - share)])
        self.setLayout(column_of(splitter))
        return splitter


def scrolling(content: QWidget) -> QScrollArea:
    """With large text on a small screen, the content scrolls rather than being cut off."""
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    return area


class EmptyPage(QWidget):
    """Says why there is nothing to see, and offers what to do next."""

    def __init__(self) -> None:
        super().__init__()
        self._act: Callable[[], object] = lambda: None
        self.title, self.text = title_label(scale=1.25), plain_label(muted=True)
        self.button = button("", lambda: self._act())
        self.setAccessibleName("What to do next")
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        column = QVBoxLayout(self)
        column.setContentsMargins(40, 10, 40, 10)
        column.setSpacing(12)
        column.addStretch(2)
        for label in (self.title, self.text):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
            column.addWidget(label)
        column.addWidget(self.button, alignment=Qt.AlignmentFlag.AlignCenter)
        column.addStretch(3)

    def say(
        self, title: str, text: str, way: str = "", act: Callable[[], object] = lambda: None
    ) -> None:
        self._act = act
        self.title.setText(title)
        self.text.setText(text)
        self.button.setText(way)
        self.setAccessibleDescription(f"{title}. {text}")
        self.button.setVisible(bool(way))
