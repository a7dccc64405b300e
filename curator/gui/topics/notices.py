"""Things to know before deciding a topic: further subjects, an earlier review, a near-duplicate."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from curator.gui.session import Session
from curator.gui.strips import Strip
from curator.gui.widgets import column_of, isolated
from curator.project import decisions
from curator.project.review import Review
from curator.project.subjects import topics_by_subject
from curator.subjects import Subject, label_key
from curator.topics import TOP_WORDS

_TOPICS_NAMED = 5


class Notices(QWidget):
    topic_wanted = Signal(str)
    action_wanted = Signal(str)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.twins: Mapping[str, Sequence[str]] = {}
        """Each topic's near-duplicates."""
        self.shown: list[Strip] = []
        self._column = column_of(spacing=4)
        self.setLayout(self._column)

    def show_topic(self, topic_id: str | None) -> None:
        for strip in self.shown:
            strip.hide()
            strip.deleteLater()
        self.shown = []
        if topic_id:
            review = self._session.reviews[topic_id]
            makers = (self._carried, self._shared_label, self._twin)
            self.shown = [self._further(topic_id, subject) for subject in review.subjects[1:]]
            self.shown += filter(None, (make(topic_id, review) for make in makers))
        for strip in self.shown:
            self._column.addWidget(strip)
        self.setVisible(bool(self.shown))

    def share_label(self, topic_id: str) -> bool:
        """Give a topic and its nearest twin one label, if just one of them has any."""
        reviews = self._session.reviews
        pair = [topic_id, *self.twins.get(topic_id, ())[:1]]
        bare = [id for id in pair if not reviews[id].label]
        if len(pair) < 2 or len(bare) != 1:
            return False
        named = next(reviews[id] for id in pair if id not in bare)
        return self._session.do(decisions.decide, bare, label=named.heading or named.label)

    def _further(self, topic_id: str, subject: Subject) -> Strip:
        remove = partial(self._session.do, decisions.remove_subject, topic_id, subject)
        return Strip(f"Also “{isolated(subject.label)}”", "good", [("Remove", remove)])

    def _carried(self, topic_id: str, review: Review) -> Strip | None:
        if (carried := review.carried) is None:
            return None
        what = {"approved": "approved as", "junk": "marked as junk", "unreviewed": "labelled"}
        label = (
            f" “{isolated(carried.label)}”" if carried.label and carried.decision != "junk" else ""
        )
        words = ", ".join(carried.old_words[:TOP_WORDS])
        text = f"In the earlier model, topic {carried.old_id} was {what[carried.decision]}{label}"
        dismiss = partial(self._session.do, decisions.settle_carried, [topic_id], False)
        confirm = partial(self.action_wanted.emit, "Confirm the Earlier Review")
        actions = (("Confirm", confirm), ("Dismiss", dismiss))
        return Strip(f"{text}. Its words: {words}", "accent", actions)

    def _shared_label(self, topic_id: str, review: Review) -> Strip | None:
        if not review.label or review.decision == "junk":
            return None
        sharing = topics_by_subject(self._session.reviews)[review.subjects[0].key]
        others = [id for id in sharing if id != topic_id]
        if not others:
            return None
        named = ", ".join(others[:_TOPICS_NAMED]) + ("…" if len(others) > _TOPICS_NAMED else "")
        which = f"Topic {named} has" if len(others) == 1 else f"Topics {named} have"
        text = f"{which} this label too. Their records will share one tag."
        return Strip(text, "doubtful", [("Show", partial(self.topic_wanted.emit, others[0]))])

    def _twin(self, topic_id: str, review: Review) -> Strip | None:
        if not self.twins.get(topic_id):
            return None
        twin = self.twins[topic_id][0]
        label = self._session.reviews[twin].label
        is_junk = "junk" in (review.decision, self._session.reviews[twin].decision)
        if is_junk or (label and label_key(label) == label_key(review.label)):
            return None
        words = ", ".join(self._session.topics[twin].words[:4])
        actions: list[tuple[str, Callable[[], object]]] = []
        if bool(label) != bool(review.label):
            actions.append(("Share the label", partial(self.share_label, topic_id)))
        actions.append(("Show", partial(self.topic_wanted.emit, twin)))
        named = f", labelled “{isolated(label)}”," if label else ""
        return Strip(f"Topic {twin}{named} is nearly the same: {words} …", "accent", actions)
