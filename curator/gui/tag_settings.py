"""How sure a tag must be, the cap and the threshold, with what they do to the catalogue."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QDialog, QDoubleSpinBox, QFormLayout, QSpinBox, QWidget

from curator.gui.dialog_parts import closing_buttons
from curator.gui.session import Session
from curator.gui.sureness import Sureness
from curator.gui.tally import Tally
from curator.gui.widgets import plain_label, title_label
from curator.project import decisions
from curator.project.tags import tags_by_weight
from curator.strings import counted
from curator.topics import MIN_WEIGHT

_HIGHEST_CAP = 99
_WEIGHT = "A topic’s weight in a record is the share of the record that is about it."


def threshold_box(name: str) -> QDoubleSpinBox:
    box = QDoubleSpinBox(minimum=MIN_WEIGHT, maximum=1, singleStep=0.05)
    box.setKeyboardTracking(False)
    box.setAccessibleName(name)
    return box


class TagSettings(QDialog):
    """Each change is saved at once, and can be undone."""

    def __init__(self, session: Session, tally: Tally, parent: QWidget) -> None:
        super().__init__(parent)
        self._session = session
        self._tally = tally
        self.setWindowTitle("Tag settings")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(32 * self.fontMetrics().height())
        self.sureness = Sureness(session)
        self.threshold = threshold_box("Threshold")
        self.cap = QSpinBox(minimum=1, maximum=_HIGHEST_CAP)
        self.cap.setKeyboardTracking(False)
        self.coverage = title_label("Counting the tags…", 1.1)
        self.rest = plain_label(muted=True)
        self.rest.setMinimumHeight(3 * self.fontMetrics().lineSpacing())
        self.rest.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._form = form = QFormLayout(self)
        form.setSpacing(10)
        self._about_weight = plain_label(muted=True)
        form.addRow(self.sureness)
        form.addRow("The &most tags on one record", self.cap)
        form.addRow(self._about_weight)
        form.addRow("Threshold: the least &weight for a tag", self.threshold)
        for part in (self.coverage, self.rest, closing_buttons(self)):
            form.addRow(part)
        self._refresh()
        self.resize(self.minimumWidth(), self.heightForWidth(self.minimumWidth()))
        self.threshold.valueChanged.connect(lambda value: self._set("threshold", round(value, 2)))
        self.cap.valueChanged.connect(lambda value: self._set("cap", value))
        tally.updated.connect(self._refresh)

    def _set(self, key: str, value: float) -> None:
        if not self._session.do(decisions.set_setting, key, value):
            self._refresh()

    def _refresh(self) -> None:
        from curator.export.summary import precision_in_words

        settings, catalogue = self._session.settings, self._session.catalogue
        by_weight = tags_by_weight(settings, catalogue)
        which = "this project’s tags" if by_weight else "the tags of records that have no text"
        self._about_weight.setText(f"{_WEIGHT} It decides {which}.")
        for part in (self._about_weight, self.threshold):
            self._form.setRowVisible(part, by_weight or not catalogue.has_text.all())
        with QSignalBlocker(self.threshold), QSignalBlocker(self.cap):
            self.threshold.setValue(settings.threshold)
            self.cap.setValue(settings.cap)
        if figures := self._tally.figures:
            records, tags = len(figures.tags_on_each), counted(figures.new_tags, "new tag")
            self.coverage.setText(f"{figures.tagged:,} of {counted(records, 'record')} tagged")
            self.rest.setText(
                f"{tags}; {counted(records - figures.tagged, 'record')} with no tag. "
                f"{precision_in_words(figures.overall)}".strip()
            )
