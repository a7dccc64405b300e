"""Beside the list: the selected record whole, or the count of several."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from curator.gui.record_list.rows import Numbers
from curator.gui.record_list.text import Marks, RecordText, find_marks
from curator.gui.records.subjects import RecordSubjects
from curator.gui.session import Session
from curator.gui.tally import Tally
from curator.gui.widgets import column_of, plain_label, row_of, title_label, view_button
from curator.gui.worker import Inquiry
from curator.records.record import Record
from curator.strings import counted
from curator.subjects import Subject


class RecordSide(QWidget):
    def __init__(
        self, session: Session, tally: Tally, run_command: Callable[[str], object]
    ) -> None:
        super().__init__()
        self._session = session
        self._marking = Inquiry(session.learning, self)
        self._shown: tuple[int, Record] | None = None
        self._pointed: Subject | None = None
        self.title = title_label(scale=1.1)
        self.add = view_button("Add a subject…", partial(run_command, "Add a Subject"), "A")
        self.remove = view_button("Remove…", partial(run_command, "Remove a Subject"), "X")
        self.text = RecordText(session)
        self.subjects = RecordSubjects(session, tally)
        self.why = plain_label(muted=True)
        self.why.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.why.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        buttons = row_of(self.title, self.add, self.remove, stretched=self.title)
        self._column = column_of(
            self.text, buttons, self.subjects, self.why, margins=(10, 8, 12, 6)
        )
        self._column.setStretchFactor(self.text, 11)
        self._column.setStretchFactor(self.subjects, 6)
        self.setLayout(self._column)
        self.subjects.pointed.connect(self._show_evidence)
        session.records_changed.connect(self._forget)

    def show_records(self, numbers: Numbers) -> None:
        number = int(numbers[0]) if len(numbers) == 1 else None
        if number != (self._shown and self._shown[0]):
            self._forget()
        if number is not None and self._shown is None:
            self._shown = number, self._session.record(number)
            self._show_marks(Marks())
        for part in (self.text, self.subjects):
            part.setVisible(number is not None)
        for control in (self.add, self.remove):
            control.setVisible(bool(len(numbers)))
        self.subjects.show_record(number)
        if number is not None:
            self.title.setText("Tags and suggestions")
        elif len(numbers):
            self.title.setText(f"{counted(len(numbers), 'record')} selected")
            self.why.setText("A subject goes on them all, or comes off, as one step.")
        else:
            self.title.clear()
            self.why.clear()
        self._column.setStretchFactor(self.why, int(number is None))

    def _forget(self) -> None:
        self._marking.drop()
        self._shown = self._pointed = None
        self.subjects.show_record(None)

    def _show_evidence(self, subject: Subject | None) -> None:
        if self._shown and subject and subject != self._pointed:
            self._pointed, number = subject, self._shown[0]
            if self._session.catalogue.has_text[number]:
                self._marking.ask(partial(find_marks, number, subject), self._show_marks)

    def _show_marks(self, marks: Marks) -> None:
        if self._shown:
            self.text.show_record(self._shown[1], marks)
            label = self._pointed.label if self._pointed else ""
            self.why.setText(f"{label}: {marks.why}" if marks.why else "")
