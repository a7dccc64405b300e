"""A page of one subject's most doubtful tags, to be corrected and confirmed at once."""

from functools import partial

import numpy as np
from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QStyleOptionViewItem,
    QVBoxLayout,
    QWidget,
)

from curator.gui.check.question import SubjectHeading
from curator.gui.figures import Figures
from curator.gui.list_table import Cells, Index
from curator.gui.record_list.text import describe
from curator.gui.session import Session
from curator.gui.theme import colour
from curator.gui.widgets import plain_label, row_of, shortened, tooltip, view_button, write_elided
from curator.project import verdicts
from curator.subjects import Subject
from curator.tagging.data import CATALOGUED

PAGE = 10
_Tick = Qt.CheckState
_TEXT = Qt.ItemDataRole.AccessibleDescriptionRole


class ScanPage(QWidget):
    """Nothing is saved until the page is confirmed."""

    confirmed = Signal()
    left = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.subject: Subject | None = None
        self._numbers: list[int] = []
        self.heading = SubjectHeading(session, "Which of these records are about")
        self.list = QListWidget()
        self.list.setAlternatingRowColors(True)
        self.list.setItemDelegate(_TwoLines(self.list))
        self.list.setAccessibleName("Records. Space ticks one, and Enter confirms the page")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.itemDoubleClicked.connect(_toggle)
        self.confirm_button = view_button("Confirm the page  (Enter)", self.confirm)
        back = view_button("One at a time  (P)", partial(self.left.emit))
        self.setFocusProxy(self.list)
        note = plain_label(
            "The ticks are the program’s guesses. Correct them with Space.", muted=True
        )
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.heading)
        column.addWidget(self.list, 1)
        column.addLayout(row_of(self.confirm_button, note, back, stretched=note))

    def show_subject(self, subject: Subject, figures: Figures) -> bool:
        """Returns whether it has any tag left to check."""
        self.subject, self._numbers = subject, []
        self.heading.show_subject(subject)
        self.list.clear()
        if (scores := figures.tagging.scores.get(subject.key)) is None:
            return False
        cutoff, catalogue = figures.tagging.cutoff, self._session.catalogue
        answered = list(self._session.read(verdicts.verdicts_on, subject.key))
        is_open = (scores.confidences < CATALOGUED) & ~np.isin(scores.records, answered)
        records, chances = scores.records[is_open], scores.confidences[is_open]
        nearest = np.argsort(np.abs(chances - cutoff), kind="stable")[: 50 * PAGE]
        places = np.sort(nearest[catalogue.by_title(records[nearest])[0][:PAGE]])
        self._numbers = records[places].tolist()
        height = round(2.7 * self.fontMetrics().height())
        for record, chance in zip(catalogue.get(self._numbers), chances[places], strict=True):
            item = QListWidgetItem(shortened(record.title or record.id, 300), self.list)
            item.setData(_TEXT, shortened(record.text, 300))
            item.setToolTip(tooltip(describe(record, 900)))
            item.setSizeHint(QSize(0, height))
            item.setCheckState(_Tick.Checked if chance >= cutoff else _Tick.Unchecked)
        self.list.setCurrentRow(0)
        return bool(self._numbers)

    def tick_current(self, is_right: bool) -> None:
        """Tick or untick the current record, and move to the next."""
        if item := self.list.currentItem():
            item.setCheckState(_Tick.Checked if is_right else _Tick.Unchecked)
            self.list.setCurrentRow(min(self.list.currentRow() + 1, self.list.count() - 1))

    def confirm(self) -> None:
        if subject := self.subject:
            answers = [
                verdicts.Answer(number, subject, self.list.item(row).checkState() == _Tick.Checked)
                for row, number in enumerate(self._numbers)
            ]
            if self._session.do(verdicts.answer, answers):
                self.confirmed.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.confirm()
        elif event.key() == Qt.Key.Key_Escape:
            self.left.emit()
        else:
            super().keyPressEvent(event)


class _TwoLines(Cells):
    """The tick, the title, and under it in grey the start of the text."""

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        option.text = ""

    def paint_content(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint_content(painter, option, index)
        area = option.rect.adjusted(2 * option.fontMetrics.height(), 4, -6, -4)
        if text := index.data(_TEXT):
            painter.setPen(colour("muted", option.palette))
            write_elided(painter, area.adjusted(0, area.height() // 2, 0, 0), text)
            area.setHeight(area.height() // 2)
        painter.setPen(option.palette.text().color())
        write_elided(painter, area, index.data())


def _toggle(item: QListWidgetItem) -> None:
    item.setCheckState(_Tick.Unchecked if item.checkState() == _Tick.Checked else _Tick.Checked)
