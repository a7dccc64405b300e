"""The questions that are waiting, each with its record and evidence, fetched ahead of need."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QObject, Signal

from curator.gui.record_list.text import Marks, find_marks
from curator.gui.session import Session
from curator.gui.worker import Inquiry
from curator.progress import Progress
from curator.project import verdicts
from curator.project.history import Step
from curator.project.learning import Learner
from curator.project.record_rows import NO_TEXT
from curator.tagging.data import Origin, Question

Tag = tuple[str, int]
"""A subject's key and a record."""

# Few, so that the latest answers soon bear on what is asked.
_BATCH = 8
_FETCH_AT = 4


@dataclass(frozen=True, eq=False)
class Card:
    question: Question
    marks: Marks

    @property
    def tag(self) -> Tag:
        return self.question.subject.key, self.question.record


class Cards(QObject):
    """The card in sight is never swapped for a better one: the user may be about to answer it."""

    changed = Signal()

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        self._fetching = Inquiry(session.learning, self)
        self.waiting: list[Card] = []
        self._answered: list[tuple[Card, object]] = []
        """Each with the history's mark just after its answer."""
        self._skipped: set[Tag] = set()
        self._is_exhausted = False
        session.changed.connect(self._on_change)
        session.records_changed.connect(self._forget)

    @property
    def current(self) -> Card | None:
        return self.waiting[0] if self.waiting else None

    @property
    def is_fetching(self) -> bool:
        return self._fetching.is_open

    @property
    def has_skipped(self) -> bool:
        return bool(self._skipped)

    def answer(self, is_right: bool) -> Question | None:
        """Returns the question that was answered, if the answer was saved."""
        if self.current is None:
            return None
        asked = self.current.question
        origin: Origin = "sample" if asked.is_sample else "question"
        given = verdicts.Answer(asked.record, asked.subject, is_right, origin)
        return asked if self._session.do(verdicts.answer, [given]) else None

    def can_go_back(self) -> bool:
        """Whether the step that Undo would take back is the last answer given here."""
        return bool(self._answered) and self._answered[-1][1] == self._session.mark

    def skip(self) -> None:
        if self.waiting:
            self._skipped.add(self.waiting.pop(0).tag)
            self.changed.emit()

    def start_again(self) -> None:
        """Ask the skipped questions too."""
        self._skipped, self._is_exhausted = set(), False
        self.changed.emit()

    def fetch_if_few(self) -> None:
        if len(self.waiting) <= _FETCH_AT and not (self.is_fetching or self._is_exhausted):
            known = self._skipped | {card.tag for card in self.waiting}
            job = self._fetching.ask(partial(_next_cards, known), self._take)
            job.ended.connect(self._on_end)

    def _take(self, cards: list[Card]) -> None:
        self._is_exhausted = not cards
        known = self._skipped | {card.tag for card in self.waiting}
        self.waiting += [card for card in cards if card.tag not in known and self._is_open(card)]
        self.changed.emit()

    def _on_end(self) -> None:
        """A job that failed or was cancelled must not be started again at once."""
        if self._fetching.was_cut_short:
            self._is_exhausted = True
            self.changed.emit()

    def _on_change(self, step: Step) -> None:
        self._is_exhausted = False
        if not is_only_answers(step):
            self._fetching.drop()
            del self.waiting[1:]
        for card in [card for card in self.waiting if not self._is_open(card)]:
            self.waiting.remove(card)
            if self._has_verdict(card):
                self._answered.append((card, self._session.mark))
        # An answer that is undone is asked again.
        while self._answered and self._is_open(self._answered[-1][0]):
            self.waiting.insert(0, self._answered.pop()[0])
        self.changed.emit()

    def _is_open(self, card: Card) -> bool:
        return card.question.subject.key in self._session.approved and not self._has_verdict(card)

    def _has_verdict(self, card: Card) -> bool:
        return self._session.read(verdicts.verdict_on, *card.tag) is not None

    def _forget(self) -> None:
        self._fetching.drop()
        self.waiting, self._answered, self._skipped = [], [], set()


def is_only_answers(step: Step) -> bool:
    return {table for table, _ in step.rows} == {"verdicts"}


def _next_cards(known: set[Tag], learner: Learner, progress: Progress) -> list[Card]:
    """Those of one subject come together, since each change of subject costs the reader time."""
    titles = learner.project.catalogue.edition.titles
    questions, seen = [], {(key, titles[record]) for key, record in known}
    for each in learner.questions(_BATCH + len(known), progress):
        # The answer on one record may settle another with its title, so that one waits for it.
        title = each.subject.key, titles[each.record]
        is_repeat = title in seen and title[1] != NO_TEXT and not each.is_sample
        if (each.subject.key, each.record) not in known and not is_repeat:
            questions.append(each)
            seen.add(title)
    del questions[_BATCH:]
    keys = [each.subject.key for each in questions]
    questions.sort(key=lambda each: keys.index(each.subject.key))
    return [Card(q, find_marks(q.record, q.subject, learner, progress)) for q in questions]
