"""The control that trades more tags for surer ones, and how many of them are right."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QLabel, QWidget

from curator.gui.session import Session
from curator.gui.widgets import plain_label, row_of
from curator.project.decisions import choose_tags
from curator.tagging.data import CUTOFFS

_LEVELS = {
    "most": "The most tags",
    "more": "More tags",
    "balanced": "A balance",
    "surer": "Surer tags",
    "surest": "The surest tags",
}
_BY_WEIGHT = "Tags by topic weight"


class Sureness(QWidget):
    """Choosing changes the project's setting at once, as a step that can be undone."""

    changed = Signal()

    def __init__(self, session: Session, prompt_text: str = "Pre&fer:") -> None:
        super().__init__()
        self._session = session
        self.level = QComboBox()
        self.level.setAccessibleName("More tags, or surer ones")
        self.level.setToolTip("Surer tags are fewer, and more of them are right.")
        for level in CUTOFFS:
            self.level.addItem(_LEVELS[level], level)
        self.precision = plain_label()
        prompt = QLabel(prompt_text)
        prompt.setBuddy(self.level)
        self.setLayout(row := row_of(prompt, self.level, self.precision, stretched=self.precision))
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(self.fontMetrics().height() // 2)
        self._show_setting()
        self.level.activated.connect(self._choose)
        session.changed.connect(self._show_setting)

    def show_precision(self, text: str) -> None:
        self.precision.setText(text)

    def _choose(self) -> None:
        self._session.do(choose_tags, self.level.currentData())
        self._show_setting()
        self.changed.emit()

    def _show_setting(self) -> None:
        settings = self._session.settings
        level = "weight" if settings.tag_by == "weight" else settings.sureness
        if self.level.findData(level) < 0:
            self.level.addItem(_BY_WEIGHT, level)
        self.level.setCurrentIndex(self.level.findData(level))
