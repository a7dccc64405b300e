"""The Check view: which of its pages is shown, and why."""

from functools import partial

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QHBoxLayout, QStackedWidget, QWidget

from curator.gui.check.cards import Cards, is_only_answers
from curator.gui.check.gains import Gains
from curator.gui.check.pages import QuestionPage, ScanPage
from curator.gui.session import Session
from curator.gui.tally import Tally
from curator.gui.view import EmptyPage, View, scrolling
from curator.gui.widgets import column_of, isolated, shortened
from curator.project.decisions import choose_tags
from curator.project.history import Step
from curator.project.tags import tags_by_weight
from curator.subjects import Subject
from curator.tagging.data import DEFAULT_LEVEL


class CheckView(View):
    def __init__(self, session: Session, tally: Tally) -> None:
        super().__init__(session, tally)
        self.cards = Cards(session, self)
        self.question = QuestionPage(session, self.action_wanted.emit)
        self.scan, self.empty, self.gains = ScanPage(session), EmptyPage(), Gains(session, tally)
        self._pages = QStackedWidget()
        for page in (self.empty, self.question, self.scan):
            self._pages.addWidget(page)
        self._fit_to_font()
        row = QHBoxLayout(content := QWidget())
        row.setContentsMargins(24, 18, 24, 16)
        row.addStretch(1)
        row.addWidget(self._pages, 60)
        row.addSpacing(32)
        row.addWidget(self.gains, 22)
        row.addStretch(1)
        self.setLayout(column_of(scrolling(content)))
        self.scan.confirmed.connect(self.remarked)
        self.scan.confirmed.connect(lambda: self._scan(self.scan.subject))
        self.scan.left.connect(self.toggle_scan)
        self.gains.sureness.changed.connect(self.setFocus)
        self.cards.changed.connect(self.outdate)
        session.changed.connect(self._on_change)
        session.records_changed.connect(self._stop_scanning)

    def hint(self) -> str:
        if self.scan.subject:
            return "Space, Y or N sets a tick, Enter saves the page, P goes back to one at a time"
        return "Y for yes, N for no, S skips, Backspace goes back, P shows a page at once"

    def refresh(self) -> None:
        has_doubts = self._has_confidences()
        self.gains.setVisible(has_doubts)
        if self.scan.subject:
            self.show_page(self._pages, self.scan)
            return
        if has_doubts:
            self.cards.fetch_if_few()
        if has_doubts and (card := self.cards.current):
            self.question.show_card(card)
            self.question.back.setEnabled(self.cards.can_go_back())
            self.show_page(self._pages, self.question)
        else:
            self._explain_nothing()
            self.show_page(self._pages, self.empty)

    def go_to(self, target: Subject) -> None:
        """Scan a page of this subject."""
        figures = self.tally.figures
        if figures and target.key in figures.tagging.scores:
            self._scan(target)
        else:
            self.tally.when_current(partial(self._scan, target))

    def answer(self, is_right: bool) -> None:
        if self.scan.subject:
            self.scan.tick_current(is_right)
        elif self.question.isVisible() and (asked := self.cards.answer(is_right)):
            record, said = self.session.record(asked.record), "✓ Yes" if is_right else "✕ No"
            label, title = asked.subject.label, shortened(record.title or record.id, 80)
            self.remarked.emit(f"{said} to “{isolated(label)}”: {isolated(title)}")

    def skip(self) -> None:
        if not self.scan.subject:
            self.cards.skip()

    def go_back(self) -> None:
        """Undo, but only an answer."""
        if self.cards.can_go_back() and not self.scan.subject:
            self.action_wanted.emit("Undo")

    def toggle_scan(self) -> None:
        if self.scan.subject:
            self._scan(None)
        elif card := self.cards.current:
            self.go_to(card.question.subject)

    def show_step(self, step: Step) -> None:
        self._scan(self.scan.subject)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._fit_to_font()

    def _fit_to_font(self) -> None:
        """Longer lines would be hard to read."""
        line = self.fontMetrics().height()
        self._pages.setMaximumWidth(50 * line)
        self.gains.setMaximumWidth(19 * line)

    def _scan(self, subject: Subject | None) -> None:
        """Show the subject's next page or, with None, go back to single questions."""
        self._stop_scanning()
        if subject and not self.scan.show_subject(subject, self.tally.figures):
            self.remarked.emit(f"“{isolated(subject.label)}” has no tag left to check.")
        self.hint_changed.emit()
        self.outdate()

    def _stop_scanning(self) -> None:
        self.scan.subject = None

    def _on_change(self, step: Step) -> None:
        if not is_only_answers(step):
            self.gains.begin()
            if self.scan.subject and self.scan.subject.key not in self.session.approved:
                self._scan(None)

    def _has_confidences(self) -> bool:
        session = self.session
        by_weight = tags_by_weight(session.settings, session.catalogue)
        return any(
            each.is_accepted or (each.topic_ids and not by_weight)
            for each in session.approved.values()
        )

    def _explain_nothing(self) -> None:
        session, say = self.session, self.empty.say
        topics = partial(self.view_wanted.emit, "Topics", None)
        if self._has_confidences():
            if self.cards.is_fetching:
                say("Choosing the questions…", "The tags most worth your time come first.")
            elif self.cards.has_skipped:
                text = "Only the questions that you skipped are left."
                say("No more questions", text, "Ask them again", self.cards.start_again)
            elif self.tally.doubtful:
                say("No questions yet", "The work was stopped.", "Go on", self.cards.start_again)
            else:
                export = partial(self.action_wanted.emit, "Export")
                say("No more questions", "No tag is in doubt.", "Export…", export)
        elif not any(each.finds_records for each in session.approved.values()):
            text = "Approve a topic or accept a proposal. Its doubtful tags are then asked here."
            say("Nothing to check yet", text, "Review the topics", topics)
        elif session.settings.tag_by == "weight" and session.catalogue.has_text.any():
            text = (
                "Each record can instead be read against its subjects, which drops many wrong "
                "tags. Undo takes that back."
            )
            check = partial(session.do, choose_tags, DEFAULT_LEVEL)
            say("This project tags by topic weight", text, "Check the tags again", check)
        else:
            text = (
                "Too few records have a title or text to learn from, so tags go by their topics’ "
                "weight. Untick wrong ones in each topic’s list of records."
            )
            say("Nothing to ask", text, "Go to the topics", topics)
