"""Who did what, and when."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QTreeWidgetItem

from curator.gui.pane import PANE_MARGINS, Pane
from curator.gui.session import Session
from curator.gui.widgets import button, column_of, fill_table, table, when

_PAGE = 100
_TOPIC = Qt.ItemDataRole.UserRole


class HistoryPane(Pane):
    topic_wanted = Signal(str)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._most = _PAGE
        self.steps = table("History", ["What", "Who", "When"], stretched=0)
        self.steps.itemActivated.connect(self._go_to)
        self._earlier = button("Show earlier steps", self._show_more)
        self.setFocusProxy(self.steps)
        self.setLayout(column_of(self.steps, self._earlier, margins=PANE_MARGINS))

    def show_topic(self, topic_id: str | None) -> None:
        """The history is the whole project's."""

    def refresh(self) -> None:
        steps = self.session.read(lambda project: project.history.steps(self._most))
        rows = [(s.name + (" (undone)" if s.undone else ""), s.who, when(s.at)) for s in steps]
        items = fill_table(self.steps, rows or [("Nothing has been decided yet.", "", "")])
        for item, step in zip(items, steps, strict=False):
            item.setData(0, _TOPIC, next((key[0] for key in step.touches("reviews")), None))
            item.setDisabled(step.undone)
        self._earlier.setVisible(len(steps) == self._most)

    def _show_more(self) -> None:
        self._most += 5 * _PAGE
        self.refresh()

    def _go_to(self, item: QTreeWidgetItem) -> None:
        if topic_id := item.data(0, _TOPIC):
            self.topic_wanted.emit(topic_id)
