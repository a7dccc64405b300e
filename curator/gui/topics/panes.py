"""The tabs under the topic's card."""

from typing import TYPE_CHECKING, cast

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedLayout, QWidget

from curator.gui.pane import Pane, SideTabs
from curator.gui.session import Session
from curator.gui.tally import Tally
from curator.gui.topics import PANES
from curator.gui.widgets import after_painting

if TYPE_CHECKING:
    from curator.gui.topics.records_pane import RecordsPane


class Panes(SideTabs):
    """Each pane is loaded when it is first wanted, so that the list of topics appears sooner."""

    topic_wanted = Signal(str)
    label_chosen = Signal(str)
    action_wanted = Signal(str)

    def __init__(self, session: Session, tally: Tally) -> None:
        self._pages = {name: QWidget() for name in PANES}
        super().__init__("About the topic", self._pages)
        self._session, self._tally = session, tally
        self._topic_id: str | None = None
        self.made: dict[str, Pane] = {}
        after_painting(self, self._fill_open_tabs)

    def __getitem__(self, name: str) -> Pane:
        if name not in self.made:
            self.made[name] = pane = self._make(name)
            pane.show_topic(self._topic_id)
            QStackedLayout(self._pages[name]).addWidget(pane)
            self._pages[name].setFocusProxy(pane)
        return self.made[name]

    @property
    def records(self) -> "RecordsPane":
        return cast("RecordsPane", self["Records"])

    @property
    def open_name(self) -> str:
        return PANES[self.currentIndex()]

    def open(self, name: str) -> None:
        self.setCurrentWidget(self._pages[name])

    def show_topic(self, topic_id: str | None) -> None:
        self._topic_id = topic_id
        for pane in self.made.values():
            pane.show_topic(topic_id)
        self._mark_note()

    def outdate(self) -> None:
        for pane in self.made.values():
            pane.outdate()
        self._mark_note()

    def _mark_note(self) -> None:
        has_note = self._topic_id and self._session.reviews[self._topic_id].note
        self.setTabText(PANES.index("Note"), "Note •" if has_note else "Note")

    def _fill_open_tabs(self) -> None:
        self.currentChanged.connect(lambda: self[self.open_name])
        self[self.open_name]

    def _make(self, name: str) -> Pane:
        if name == "Records":
            from curator.gui.topics.records_pane import RecordsPane

            records = RecordsPane(self._session, self._tally)
            records.action_wanted.connect(self.action_wanted)
            return records
        from curator.gui.pictures.concepts import Concepts
        from curator.gui.pictures.overview import Overview
        from curator.gui.pictures.word_links import WordLinks
        from curator.gui.topics.history_pane import HistoryPane
        from curator.gui.topics.note_pane import NotePane
        from curator.gui.topics.numbers_pane import NumbersPane

        kinds = (WordLinks, Concepts, Overview, NumbersPane, NotePane, HistoryPane)
        pane: Pane = dict(zip(PANES[1:], kinds, strict=True))[name](self._session)
        if isinstance(pane, Concepts):
            pane.label_chosen.connect(self.label_chosen)
        elif isinstance(pane, Overview | HistoryPane):
            pane.topic_wanted.connect(self.topic_wanted)
        return pane
