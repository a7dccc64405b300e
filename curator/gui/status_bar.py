"""The foot of the window: a remark, work under way, and whether all is saved."""

from PySide6.QtCore import QSize, QTimer
from PySide6.QtWidgets import QStatusBar

from curator.gui.job_bar import JobBar
from curator.gui.jobs import Job
from curator.gui.session import Session
from curator.gui.widgets import TonedLabel

_REMARK_MS = 8000


class StatusBar(QStatusBar):
    """It has a label of its own for remarks, since Qt draws its messages over the others."""

    def __init__(self) -> None:
        super().__init__()
        self._session: Session | None = None
        self._hint = ""
        self.message = TonedLabel()
        self.advising = JobBar()
        self.learning = JobBar()
        self.importing = JobBar()
        self.indexing = JobBar(pausable=True)
        self.saved = TonedLabel()
        self.setSizeGripEnabled(False)
        self.setContentsMargins(6, 0, 6, 0)
        self.addWidget(self.message, 1)
        for part in (self.advising, self.learning, self.importing, self.indexing, self.saved):
            part.setContentsMargins(8, 0, 0, 0)
            self.addPermanentWidget(part)
        self.message.setMinimumWidth(1)
        self._timer = QTimer(self, singleShot=True, interval=_REMARK_MS)
        self._timer.timeout.connect(self._rest)

    def minimumSizeHint(self) -> QSize:
        """A job that starts must not make the window jump, or grow past the screen."""
        return QSize(0, self.fontMetrics().height() + 16)

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def follow(self, session: Session | None) -> None:
        self._session = session
        self.saved.clear()
        self._hint = ""
        self._rest()
        if session:
            session.advising.connect(self._watch_advising)
            session.learning.began.connect(self._watch_learning)
            session.warned.connect(self.remark)
            session.sources_changed.connect(self._rest)
            session.changed.connect(self._show_saved)
            session.failed.connect(self._show_failure)
            self._show_saved()

    def hint(self, text: str) -> None:
        """What to show between remarks. Without a hint, that is what the advice rests on."""
        self._hint = text
        if not self._timer.isActive():
            self._rest()

    def remark(self, text: str) -> None:
        from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent  # Slow to load.

        self.message.say(text, "accent")
        self._timer.start()
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self.message, text))

    def _rest(self) -> None:
        self._timer.stop()
        sources = _described(self._session) if self._session else ""
        self.message.say("  ·  ".join(filter(None, (self._hint, sources))), "muted")

    def _watch_advising(self, job: Job) -> None:
        self.advising.watch(job, "Scoring…", at_once=False)
        job.ended.connect(lambda: self.hint(self._hint))

    def _watch_learning(self, job: Job) -> None:
        self.learning.watch(job, "Working out the tags…", at_once=False)

    def _show_saved(self) -> None:
        self._rest()
        if self._session and self._session.is_read_only:
            self.saved.say("! Read-only: decisions cannot be saved", "bad")
        else:
            self.saved.say("✓ Saved", "muted")

    def _show_failure(self) -> None:
        self.saved.say("! The last action failed", "bad")


def _described(session: Session) -> str:
    sources, names = session.sources, ["the built-in dictionary"]
    if any(advice.assessment.by_records for advice in session.advice.values()):
        names.insert(0, "the records")
    if store := sources.reference:
        names.append(f"“{store.stem}”" + ("" if store.exists() else " (missing)"))
    if sources.encoder:
        names.append("the language model")
    if sources.vocabulary:
        names.append("your vocabulary")
    *others, last = names
    return f"Advice from {', '.join(others)} and {last}" if others else f"Advice from {last}"
