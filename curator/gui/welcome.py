"""The empty window, which says what to do next."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QIcon, QShowEvent
from PySide6.QtWidgets import QGridLayout, QLabel, QPushButton, QWidget

from curator.gui.preferences import recent_projects
from curator.gui.widgets import button, column_of, link, literal, plain_label, title_label, tooltip
from curator.io.folders import RESOURCES

_RECENT_SHOWN = 4
_CENTRE = Qt.AlignmentFlag.AlignCenter
# By the name of its action in the menus: a button's text, and whom it suits.
_WAYS_TO_BEGIN = {
    "Train a Model on Records": (
        "Start from my records…",
        "A spreadsheet, MARC, MODS or Dublin Core.",
    ),
    "Open": ("Open a model or project…", "From MALLET, BERTopic, gensim, R and others."),
    "Open the Demo": ("Try the demo", "A small invented catalogue. Try anything."),
}


class Welcome(QWidget):
    project_wanted = Signal(object)

    def __init__(self, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        icon = QLabel()
        icon.setPixmap(QIcon(str(RESOURCES / "icon.svg")).pixmap(72))
        ways = QGridLayout()
        ways.setHorizontalSpacing(16)
        ways.setVerticalSpacing(12)
        self._way_buttons: list[QPushButton] = []
        for place, (name, (text, about)) in enumerate(_WAYS_TO_BEGIN.items()):
            self._way_buttons.append(way := button(text, actions[name].trigger))
            way.setMinimumHeight(2 * self.fontMetrics().height())
            way.setAccessibleDescription(about)
            ways.addWidget(way, place, 0)
            ways.addWidget(plain_label(about, wrap=False), place, 1)
        self._recent_title = plain_label("Go on with", muted=True)
        self._recent = column_of(spacing=0)
        self.recent_buttons: list[QPushButton] = []
        title = title_label("Topic Curator", 2)
        aim = plain_label("Find a collection’s subjects, and tag records with those you approve.")
        drop = plain_label("Or drop a file or a folder anywhere in this window.", muted=True)
        for label in (icon, title, aim, drop, self._recent_title):
            label.setAlignment(_CENTRE)
        heading = column_of(icon, title, aim, spacing=6)
        recent = column_of(self._recent_title, self._recent, spacing=4)
        column = column_of(heading, ways, drop, recent, spacing=18)
        whole = QGridLayout(self)
        whole.addLayout(column, 0, 0, _CENTRE)

    def showEvent(self, event: QShowEvent) -> None:
        for old in self.recent_buttons:
            old.deleteLater()
        self.recent_buttons = [self._link(path) for path in recent_projects()[:_RECENT_SHOWN]]
        for recent in self.recent_buttons:
            self._recent.addWidget(recent, alignment=_CENTRE)
            recent.show()
        self._recent_title.setVisible(bool(self.recent_buttons))
        (self.recent_buttons or self._way_buttons)[0].setFocus()

    def _link(self, path: Path) -> QPushButton:
        name = self.fontMetrics().elidedText(path.stem, Qt.TextElideMode.ElideMiddle, 480)
        return link(literal(name), partial(self.project_wanted.emit, path), tooltip(str(path)))
