"""The selected topic: its words, the advice on it, its label, and the buttons that decide it."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from curator.advice.labels.suggestion import Suggestion
from curator.gui.label_box import LabelBox, broader_terms
from curator.gui.session import Session
from curator.gui.topics import wording
from curator.gui.topics.notices import Notices
from curator.gui.topics.suggestions import Suggestions
from curator.gui.topics.word_chips import WordChips
from curator.gui.widgets import (
    TonedLabel,
    after_painting,
    column_of,
    plain_label,
    row_of,
    title_label,
    view_button,
)
from curator.project import decisions
from curator.project.review import Decision
from curator.strings import counted, topics_named
from curator.studies.ratings import colleagues_labels
from curator.subjects import Heading, Subject, label_key
from curator.topics import TOP_WORDS

_COLLEAGUES_SHOWN = 3
_BUTTONS = {
    "Approve and Go On": ("Approve", "Approve and go on (Enter)"),
    "Mark as Junk and Go On": ("Junk", "Mark as junk and go on (J)"),
    "Reset": ("Reset", "Forget the decision (R)"),
}


class TopicCard(QWidget):
    """Shows one topic, or the count of several. A typed label is saved on leaving the box."""

    action_wanted = Signal(str)
    left = Signal()
    """The user has finished with the label box."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._topic_ids: Sequence[str] = ()
        self.title = title_label(scale=1.3)
        self.title.setWordWrap(False)
        self.opinion = TonedLabel()
        self.decision = TonedLabel()
        self.words = WordChips()
        self.reasons = plain_label()
        self.notices = Notices(session)
        self.label = LabelBox()
        self.broader = plain_label(muted=True)
        self.needs_label = TonedLabel()
        self.needs_label.say("Choose a label first: take a suggestion, or type one.", "bad")
        self.needs_label.setMinimumWidth(1)
        self.approve_button, self.junk_button, self.reset_button = (
            view_button(text, partial(self.action_wanted.emit, action), tip)
            for action, (text, tip) in _BUTTONS.items()
        )
        self.more_button = view_button("+", self.ask_for_subject, "Add another subject (M)")
        self.more_button.setAccessibleName("Add another subject")
        self.more_button.setFixedWidth(self.more_button.sizeHint().height() * 4 // 3)
        self.suggestions = Suggestions()
        self._lay_out()
        self.words.toggled.connect(self.toggle_word)
        self.label.returnPressed.connect(self.approve_button.click)
        self.label.editingFinished.connect(self.save_label)
        self.label.completed.connect(self.save_label)
        self.suggestions.taken.connect(self.take_suggestion)
        self.suggestions.added.connect(self.add_subject)
        self.suggestions.barred.connect(self.never_suggest)
        session.sources_changed.connect(self._use_vocabulary)
        after_painting(self, self._use_vocabulary)

    def show_topics(self, topic_ids: Sequence[str]) -> None:
        self.save_label()
        self._topic_ids = topic_ids
        self.label.setModified(False)
        self.refresh()

    def refresh(self) -> None:
        """Show the session's present state, but leave alone a label that is being typed."""
        ids = self._topic_ids
        self.needs_label.hide()
        reviews = [self._session.reviews[id] for id in ids]
        labels = {(review.label, review.heading) for review in reviews}
        label, heading = labels.pop() if len(labels) == 1 else ("", None)
        if not self.label.isModified():
            self.label.set_label(label, heading)
        self.broader.setText(broader_terms(heading) if heading else "")
        self.broader.setVisible(bool(self.broader.text()))
        for control in (self.label, self.approve_button, self.junk_button):
            control.setEnabled(bool(ids))
        self.more_button.setEnabled(bool(ids) and all(review.label for review in reviews))
        self.reset_button.setEnabled(any(r.label or r.decision != "unreviewed" for r in reviews))
        self.notices.show_topic(ids[0] if len(ids) == 1 else None)
        if len(ids) == 1:
            self._show_one(ids[0])
        else:
            self._show_several(len(ids))

    def typed_label(self) -> str | Heading | None:
        """What the box holds, if the user has changed it and it is not saved yet."""
        return (self.label.heading() or self.label.text()) if self.label.isModified() else None

    def save_label(self) -> None:
        if (typed := self.typed_label()) is not None:
            self.set_label(typed)

    def set_label(self, label: str | Heading) -> None:
        """Label the shown topics. Without a label a topic cannot stay approved."""
        reviews = self._session.reviews
        is_blank = isinstance(label, str) and not label.strip()
        reopen = is_blank and any(reviews[id].decision == "approved" for id in self._topic_ids)
        self.decide("unreviewed" if reopen else None, label)

    def decide(self, decision: Decision | None, label: str | Heading | None) -> bool:
        self.label.setModified(False)
        saved = self._session.do(decisions.decide, self._topic_ids, decision, label)
        if not saved:
            self.refresh()
        return saved

    def take_suggestion(self, place: int) -> None:
        if place < len(self.suggestions.offered):
            suggestion = self.suggestions.offered[place]
            self.set_label(suggestion.heading or suggestion.text)
            self.refresh()
            self.left.emit()

    def toggle_word(self, word: str) -> None:
        topic_id = self._topic_ids[0]
        struck = word not in self._session.reviews[topic_id].struck
        self._session.do(decisions.strike, topic_id, word, struck)

    def never_suggest(self, text: str) -> None:
        barred = (*self._session.settings.never_suggest, text)
        self._session.do(decisions.set_setting, "never_suggest", barred)

    def ask_for_subject(self) -> None:
        """Give the shown topics a further subject."""
        from curator.gui.subject_dialog import SubjectDialog

        self.save_label()
        if ids := self._topic_ids:
            which = topics_named(ids)
            title = f"Another subject for {which}"
            SubjectDialog(self._session, self, title, "Add", self.add_subject).open()

    def add_subject(self, subject: str | Heading | Subject) -> None:
        self.save_label()
        self._session.do(decisions.decide, self._topic_ids, also=[subject])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.label.setModified(False)
            self.refresh()
            self.left.emit()
        else:
            super().keyPressEvent(event)

    def _lay_out(self) -> None:
        heading = row_of(self.title, self.opinion, self.decision, stretched=self.opinion)
        heading.setSpacing(12)
        buttons = (self.more_button, self.approve_button, self.junk_button, self.reset_button)
        deciding = row_of(self.label, *buttons, stretched=self.label)
        self.label.setMinimumWidth(7 * self.fontMetrics().height())
        self.reasons.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.reasons.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        above = (heading, self.words, self.reasons)
        below = (self.needs_label, self.broader, self.suggestions, self.notices)
        self.setLayout(column_of(*above, deciding, *below, spacing=7))

    def _show_one(self, topic_id: str) -> None:
        topic, review = self._session.topics[topic_id], self._session.reviews[topic_id]
        advice = self._session.advice.get(topic_id)
        assessment = advice.assessment if advice else None
        self.title.setText(f"Topic {topic_id}" + (f" ({topic.alias})" if topic.alias else ""))
        if assessment:
            opinion, tone = wording.opinion(assessment)
            rating = f" ({assessment.quality:.1f} of 3)" if assessment.judged else ""
            self.opinion.say(opinion.capitalize() + rating, tone)
        else:
            self.opinion.say("Scoring…", "muted")
        is_decided = review.decision != "unreviewed"
        self.decision.say(*wording.status(review, None) if is_decided else ("To review", "muted"))
        self.words.show_words(topic.words[:TOP_WORDS], assessment, review.struck)
        self.reasons.setText(wording.reasons(assessment) if assessment else "")
        self.suggestions.offer(self._offers(topic_id, advice.suggestions if advice else ()))

    def _show_several(self, count: int) -> None:
        self.title.setText(f"{counted(count, 'topic')} selected" if count else "No topic selected")
        self.opinion.clear()
        self.decision.clear()
        self.words.show_words((), None, ())
        self.reasons.setText(
            "Approve, Junk and Reset apply to them all, and so does a label that you type here."
            if count
            else "Select a topic in the list."
        )
        self.suggestions.offer(())

    def _offers(self, topic_id: str, own: Sequence[Suggestion]) -> list[Suggestion]:
        """Colleagues' labels first, then the product's."""
        theirs = self._session.read(colleagues_labels, topic_id)[:_COLLEAGUES_SHOWN]
        barred = set(map(label_key, self._session.settings.never_suggest))
        offers: dict[str, Suggestion] = {}
        for suggestion in (*theirs, *own):
            key = label_key(suggestion.text)
            if key not in barred and (key not in offers or suggestion.heading):
                offers[key] = suggestion
        return list(offers.values())

    def _use_vocabulary(self) -> None:
        self.label.set_vocabulary(self._session.vocabulary)
