"""The tags that an export would write, and figures on them, kept up to date in the background."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from curator.gui.session import Session
from curator.gui.worker import Inquiry
from curator.progress import Progress
from curator.project.history import Step

if TYPE_CHECKING:
    from curator.gui.figures import Figures
    from curator.project.learning import Learner

MOST_DOUBTFUL = 300
"""Questions are not counted past this."""

_SETTLE_MS = 200
# An answer changes every subject's scores, and storing them all would hold up the next answer.
_STORE_AFTER_MS = 30_000


class Tally(QObject):
    """Its figures may lag behind the latest decisions, but are always of the present records."""

    updated = Signal()
    """The figures are new."""
    doubts_counted = Signal()
    sized = Signal()

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        self.figures: Figures | None = None
        self.doubtful: int | None = None
        """How many tags are worth checking, once that is known."""
        self.sizes: dict[str, int] = {}
        """How many records reach each topic's threshold."""
        self._counting = Inquiry(session.learning, self)
        self._doubting = Inquiry(session.learning, self)
        self._sizing = Inquiry(session.searching, self)
        self._thresholds: dict[str, float] = {}
        self._is_answering = False
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._count)
        self._storing = QTimer(self, singleShot=True, interval=_STORE_AFTER_MS)
        self._storing.timeout.connect(self._store)
        session.changed.connect(self._on_change)
        session.sources_changed.connect(self.outdate)
        session.records_changed.connect(self._forget)

    def start(self) -> None:
        self._measure_topics()
        self.outdate()

    @property
    def is_current(self) -> bool:
        return self.figures is not None and not (self._timer.isActive() or self._counting.is_open)

    def outdate(self) -> None:
        self._doubting.drop()
        self._timer.start(_SETTLE_MS)

    def settle(self, then: Callable[[], object]) -> None:
        """Have the user wait until the tags are up to date and their scores are stored."""

        def finish(figures: "Figures") -> None:
            self._take(figures)
            then()

        job = self._session.learning.ask(self, partial(_figures, store=True), finish)
        self._session.waiting.emit(job, "Working out the tags")

    def when_current(self, then: Callable[[], object]) -> None:
        if self.is_current:
            then()
        else:
            self.settle(then)

    def stop(self) -> None:
        self._timer.stop()
        self._storing.stop()

    def _on_change(self, step: Step) -> None:
        self._is_answering = bool(step.touches("verdicts"))
        self._storing.start()
        self._measure_topics()
        self.outdate()

    def _forget(self) -> None:
        self._counting.drop()
        self.figures, self._thresholds = None, {}

    def _count(self) -> None:
        if self._counting.is_open:
            self._timer.start(_SETTLE_MS)
        else:
            self._counting.ask(partial(_figures, store=not self._is_answering), self._take)

    def _store(self) -> None:
        self._session.learning.run(self, lambda learner, _: learner.save(), lambda _: None)

    def _take(self, figures: "Figures") -> None:
        self.figures = figures
        self.updated.emit()
        if not figures.tagging.scores:
            self._take_doubtful(0 if figures.tagged else None)
        elif self.is_current:
            self._doubting.ask(_doubtful, self._take_doubtful)

    def _take_doubtful(self, count: int | None) -> None:
        self.doubtful = count
        self.doubts_counted.emit()

    def _measure_topics(self) -> None:
        session = self._session
        usual = session.settings.threshold
        thresholds = {
            id: session.reviews[id].threshold or usual
            for id in session.shares
            if id in session.reviews
        }
        if thresholds != self._thresholds:
            self._thresholds = thresholds
            self._sizing.ask(partial(_sizes, thresholds), self._take_sizes)

    def _take_sizes(self, sizes: dict[str, int]) -> None:
        self.sizes = sizes
        self.sized.emit()


def _figures(learner: "Learner", progress: Progress, store: bool) -> "Figures":
    # Imported on the worker, so that the window opens without waiting for numpy.
    from curator.gui.figures import work_out_figures

    return work_out_figures(learner, progress, store)


def _doubtful(learner: "Learner", progress: Progress) -> int:
    return learner.questions_left(MOST_DOUBTFUL, progress)


def _sizes(thresholds: dict[str, float], learner: "Learner", progress: Progress) -> dict[str, int]:
    sizes = {}
    for topic_id, threshold in thresholds.items():
        progress.check()
        sizes[topic_id] = learner.project.catalogue.weights(topic_id).reaching(threshold)
    return sizes
