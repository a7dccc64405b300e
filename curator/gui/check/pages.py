"""The two ways to answer: one question with its evidence, or a page of one subject's records."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from curator.gui.check.cards import Card
from curator.gui.figures import Figures
from curator.gui.label_box import broader_terms
from curator.gui.record_list.rows import Listing, Numbers, Ticks
from curator.gui.record_list.table import RecordTable
from curator.gui.record_list.text import RecordText
from curator.gui.session import Session
from curator.gui.widgets import (
    column_of,
    isolated,
    plain_label,
    row_of,
    shortened,
    title_label,
    view_button,
)
from curator.project import verdicts
from curator.subjects import Subject
from curator.tagging.data import CATALOGUED, Scores

_PAGE = 10
# Many more are looked at than are shown, since a page has each title only once.
_LOOKED_AT = 50 * _PAGE
_LONGEST_NOTE = 300
_GENRE_FIELD = "655"


class SubjectHeading(QWidget):
    """A question, the subject that it is about, and what the vocabulary says that it means."""

    def __init__(self, session: Session, opening: str) -> None:
        super().__init__()
        self._session, self._opening = session, opening
        self.question, self.label = plain_label(muted=True), title_label(scale=1.7)
        self.meaning = plain_label(muted=True)
        # The record stays at one height from card to card, so the eye need not look for it.
        self.meaning.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        self.meaning.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setLayout(column_of(self.question, self.label, self.meaning, spacing=2))

    def show_subject(self, subject: Subject) -> None:
        heading = subject.heading
        # A genre says what a work is: a bibliography is not about bibliographies.
        is_genre = heading is not None and heading.field == _GENRE_FIELD
        self.question.setText(f"{self._opening} {'of the form or genre' if is_genre else 'about'}")
        self.label.setText(f"{isolated(shortened(subject.label, 150))}?")
        note = shortened(self._session.scope_note(heading), _LONGEST_NOTE)
        lines = (note, broader_terms(heading)) if heading else ()
        self.meaning.setText("  ".join(filter(None, lines)))


class QuestionPage(QWidget):
    def __init__(self, session: Session, run_command: Callable[[str], object]) -> None:
        super().__init__()
        self._session = session
        self.heading = SubjectHeading(session, "Is this record")
        self.record, self.why = RecordText(session, scale=1.15), plain_label(muted=True)
        yes = view_button("✓  Yes  (Y)", partial(run_command, "Yes, It Is"))
        no = view_button("✕  No  (N)", partial(run_command, "No, It Is Not"))
        skip = view_button("Skip  (S)", partial(run_command, "Skip"))
        self.back = view_button("Back", partial(run_command, "Back to the Last Answer"))
        scan = view_button("Scan a page  (P)", partial(run_command, "Scan a Page of This Subject"))
        for answer in (yes, no):
            answer.setMinimumSize(answer.sizeHint() * 1.5)
        buttons = row_of(yes, no, skip, self.back)
        buttons.addWidget(scan)
        parts = (self.heading, self.record, self.why, buttons)
        self.setLayout(column_of(*parts, stretched=self.record, spacing=10))
        self.setFocusProxy(self.record)

    def show_card(self, card: Card) -> None:
        subject = card.question.subject
        self.heading.show_subject(subject)
        self.record.show_record(self._session.record(card.question.record), card.marks)
        self.record.setAccessibleName(f"{self.heading.question.text()} {subject.label}? Y or N.")
        self.why.setText(card.marks.why)


class ScanPage(QWidget):
    """A subject's most doubtful tags. Nothing is saved until the page is confirmed."""

    confirmed = Signal(str)
    """A remark on what was saved."""
    left = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.subject: Subject | None = None
        """None while no subject is being scanned."""
        self._numbers: Numbers = np.empty(0, np.int32)
        self._ticked: set[int] = set()
        self.heading = SubjectHeading(session, "Which of these records are")
        self.table = RecordTable(session, "Records", two_lines=True)
        self.table.setAccessibleDescription("Space ticks a record, and Enter confirms the page.")
        self.table.fit_figures("")
        self.table.entered.connect(self.confirm)
        self.table.doubleClicked.connect(self.table.open_record)
        confirm = view_button("Confirm the page  (Enter)", self.confirm)
        note = plain_label("The ticks are guesses. Correct them with Space.", muted=True)
        back = view_button("One at a time  (P)", self.left.emit)
        buttons = row_of(confirm, note, back, stretched=note)
        self.setLayout(column_of(self.heading, self.table, buttons, stretched=self.table))
        self.setFocusProxy(self.table)

    def show_subject(self, subject: Subject, figures: Figures | None) -> bool:
        """Returns whether it has any tag left to check."""
        if figures is None or subject.key not in figures.tagging.scores:
            return False
        scores, cutoff = figures.tagging.scores[subject.key], figures.tagging.cutoff
        self._numbers, chances = self._most_doubtful(subject, scores, cutoff)
        if len(self._numbers):
            self.subject, self._ticked = subject, set(self._numbers[chances >= cutoff].tolist())
            self.heading.show_subject(subject)
            self._tick([], None)
            self.table.selectRow(0)
        return bool(len(self._numbers))

    def tick_current(self, is_right: bool) -> None:
        """Tick or untick the current record, and move to the next."""
        row = self.table.currentIndex().row()
        self._tick([self.table.rows.number(row)], is_right)
        self.table.selectRow(min(row + 1, len(self._numbers) - 1))

    def confirm(self) -> None:
        if subject := self.subject:
            numbers, ticked = self._numbers.tolist(), self._ticked
            answers = [verdicts.Answer(number, subject, number in ticked) for number in numbers]
            if self._session.do(verdicts.answer, answers):
                self.confirmed.emit(f"Saved {len(ticked)} yes and {len(numbers) - len(ticked)} no.")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.left.emit()
        else:
            super().keyPressEvent(event)

    def _most_doubtful(self, subject: Subject, scores: Scores, cutoff: float) -> Scores:
        """A page of the unanswered records that are nearest to the cut-off, the surest first."""
        answered = list(self._session.read(verdicts.verdicts_on, subject.key))
        # Scores are in order of confidence, so only those around the cut-off need be compared.
        middle, reach = np.count_nonzero(scores.confidences >= cutoff), _LOOKED_AT + len(answered)
        near = slice(max(0, middle - reach), middle + reach)
        records, chances = scores.records[near], scores.confidences[near]
        places = np.flatnonzero((chances < CATALOGUED) & ~np.isin(records, answered))
        places = places[np.argsort(np.abs(chances[places] - cutoff), kind="stable")]
        first_of_title, _ = self._session.catalogue.by_title(records[places])
        page = np.sort(places[first_of_title[:_PAGE]])
        return Scores(records[page], chances[page])

    def _tick(self, numbers: list[int], is_right: bool | None) -> None:
        self._ticked = self._ticked.union(numbers) if is_right else self._ticked.difference(numbers)
        if self.subject:
            ticks = Ticks(self.subject.key, np.array(sorted(self._ticked), np.int32), self._tick)
            self.table.rows.show(Listing(self._numbers, ticks=ticks))
