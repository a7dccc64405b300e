"""The two blind views: rating topics, and finding intruders."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit

from curator.errors import CuratorError
from curator.gui.dialog_parts import fit
from curator.gui.session import Session
from curator.gui.studies.blind import BlindView
from curator.gui.studies.choices import ChoiceButtons
from curator.gui.studies.dialog import caption
from curator.gui.widgets import row_of, title_label
from curator.studies import detection
from curator.studies.intrusion import IntrusionQuestion, IntrusionTest
from curator.studies.ratings import QUESTION, SCALE, Rating, load_ratings, rate, rating_order
from curator.topics import TOP_WORDS

_RATING_GUIDE = """\
A topic is a list of words that a program found together in a collection. You will see one at a \
time, in a shuffled order, without the program’s opinion or anyone else’s.

Say how useful each would be as a subject, from 1 to 3:

3   Useful: the words share one subject that you could name.
      harbour, ship, dock, cargo, pier, vessel

2   Partly useful: there is a subject, but it is vague or mixed with another.
      harbour, ship, choir, hymn, dock, general

1   Not useful: you would not file anything under it.
      various, item, john, new, part, also

If you like, also pick the best word and any that do not fit, and suggest a label."""
_INTRUSION_GUIDE = """\
You will see six words at a time. Five belong to one topic, and one was slipped in from another. \
Pick the odd word out.

In “harbour, ship, violin, dock, cargo, pier” it is “violin”.

If you cannot decide, pick more than one, your first choice first. You are not told the answers: \
it is the topics that are being tested."""
_NOT_SAVED = "This answer could not be saved. Press Enter to try again."


class RatingView(BlindView):
    def __init__(self, session: Session, _window: object = None) -> None:
        """The menu gives every view the window, but a blind one must have no parent."""
        keys = "Number keys answer the outlined question. Tab moves to the next. Enter saves."
        super().__init__(session, "Rate topics", _RATING_GUIDE, keys)
        self._given: dict[str, Rating] = {}
        self.words = title_label(scale=1.5)
        self.words.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.words.setMinimumSize(1, 2 * self.words.fontMetrics().lineSpacing() + 8)
        self.score = ChoiceButtons(QUESTION, len(SCALE))
        self.best = ChoiceButtons("Which word says it best? (optional)", 5)
        self.worst = ChoiceButtons("Which words do not fit? (optional)", 5, many=True)
        self.label = QLineEdit()
        self.label.setAccessibleName("Label")
        self.label.setPlaceholderText("One to three words; just start typing")
        self.best.changed.connect(lambda: _keep_apart(self.best, self.worst))
        self.worst.changed.connect(lambda: _keep_apart(self.worst, self.best))
        self.score.changed.connect(self.hint.clear)
        self.form.setSpacing(4)
        for widget in (self.words, self.score, self.best, self.worst):
            self.form.addWidget(widget)
        labelling = row_of(
            caption("&Label (optional):", self.label), self.label, stretched=self.label
        )
        labelling.setContentsMargins(14, 8, 14, 0)
        self.form.addLayout(labelling)
        self.order_tabs(*self.score.buttons, *self.best.buttons, *self.worst.buttons, self.label)
        fit(self, 1000, 660)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A letter starts the label, wherever the focus is."""
        command = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
        if self.topic_id is not None and event.text().isalpha() and not event.modifiers() & command:
            self.label.setFocus()
            self.label.insert(event.text())
        else:
            super().keyPressEvent(event)

    def topics_to_ask(self) -> tuple[Sequence[str], Collection[str]]:
        self._given = self.session.read(load_ratings).get(self.rater, {})
        return rating_order(self.session.topics, self.rater), self._given

    def show_question(self, topic_id: str) -> None:
        words = self.session.topics[topic_id].words[:TOP_WORDS]
        given = self._given.get(topic_id, Rating(0))
        self.words.setText(",  ".join(words))
        self.score.offer(list(SCALE.values()), [SCALE.get(given.score, "")])
        self.best.offer(words, [given.best_word])
        self.worst.offer(words, given.worst_words)
        self.label.setText(given.label)
        self.score.focus()
        self.score.setAccessibleDescription(self.words.text())

    def save_answer(self, topic_id: str) -> bool:
        score = next((n for n, meaning in SCALE.items() if meaning in self.score.chosen), 0)
        rating = Rating(
            score, "".join(self.best.chosen), tuple(self.worst.chosen), self.label.text()
        )
        if rating == Rating(0):
            return False
        if not score:
            self.score.focus()
            raise CuratorError("Rate the topic 1, 2 or 3 first.")
        rating.checked_json(self.session.topics[topic_id])
        if not self.session.do(rate, self.rater, topic_id, rating):
            raise CuratorError(_NOT_SAVED)
        self._given[topic_id] = rating
        return True


class IntrusionView(BlindView):
    def __init__(
        self, session: Session, test: IntrusionTest, asked: Sequence[IntrusionQuestion]
    ) -> None:
        keys = "A number key picks a word, and again takes it back. Enter saves."
        super().__init__(session, "Find the odd word out", _INTRUSION_GUIDE, keys)
        self._test = test
        self._questions = {question.topic_id: question for question in asked}
        self._given: dict[str, tuple[str, ...]] = {}
        self.odd = ChoiceButtons("Which word does not belong with the others?", 3, many=True)
        self.odd.numbered = True
        self.odd.changed.connect(self.hint.clear)
        font = self.odd.font()
        font.setPointSizeF(font.pointSizeF() * 1.3)
        self.odd.setFont(font)
        for button in self.odd.buttons:
            button.setMinimumHeight(3 * self.odd.fontMetrics().height())
        self.form.addSpacing(12)
        self.form.addWidget(self.odd)
        self.order_tabs(*self.odd.buttons)
        fit(self, 900, 440)

    def topics_to_ask(self) -> tuple[Sequence[str], Collection[str]]:
        answers = self.session.read(detection.load_answers, self._test).get(self.rater, [])
        self._given = {answer.question.topic_id: answer.chosen for answer in answers}
        return list(self._questions), self._given

    def show_question(self, topic_id: str) -> None:
        self.odd.offer(self._questions[topic_id].words, self._given.get(topic_id, ()))
        self.odd.focus()

    def save_answer(self, topic_id: str) -> bool:
        answer = detection.IntrusionAnswer(self._questions[topic_id], tuple(self.odd.chosen))
        if not answer.chosen:
            return False
        if not self.session.do(detection.save, self.rater, self._test, answer):
            raise CuratorError(_NOT_SAVED)
        self._given[topic_id] = answer.chosen
        return True


def _keep_apart(changed: ChoiceButtons, other: ChoiceButtons) -> None:
    """The best word cannot also be a worst one."""
    other.choose([word for word in other.chosen if word not in changed.chosen])
