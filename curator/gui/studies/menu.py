"""The Studies menu. Its views are loaded on first use, to keep start-up quick."""

from functools import partial
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDialog, QMenu, QWidget
from shiboken6 import isValid

from curator.errors import CuratorError
from curator.gui.job_bar import run_blocking
from curator.gui.messages import show_error
from curator.gui.session import Session

if TYPE_CHECKING:
    from curator.studies.forms import Questionnaire

# Each entry's text and key, and what to call with the session and the window. It may return a view.
_WITH_PEOPLE = (
    ("&Rate Topics Blind…", "R", "asking:RatingView"),
    ("Ratings and &Agreement…", "A", "ratings:RatingsDialog"),
    ("&Intrusion Tests…", "T", "intrusion:IntrusionDialog"),
    ("Ask a Co&lleague…", "L", "colleagues:AskDialog"),
    ("&Merge Colleagues’ Answers…", "M", "colleagues:merge_answers"),
)
_WITH_MODELS = (
    ("Com&pare Models…", "P", "comparing:CompareDialog"),
    ("Try Several &Sizes…", "Y", "comparing:CompareDialog"),
    ("Retrain &Without These Words…", "W", "retraining:RetrainDialog"),
    ("&Carry Over an Earlier Review…", "K", "retraining:carry_into"),
)


class StudiesMenu(QMenu):
    open_project = Signal(object)
    """Asks the window to show the project at this `Path`."""
    show_topic = Signal(str)
    """Asks the window to select the topic with this id."""

    def __init__(self, window: QWidget) -> None:
        super().__init__("&Studies", window)
        self._window = window
        self._session: Session | None = None
        self.view: QDialog | None = None
        """The view opened last. Qt deletes it when it closes."""
        for entries in (_WITH_PEOPLE, _WITH_MODELS):
            for text, letter, target in entries:
                action = self.addAction(text)
                action.setShortcut(QKeySequence(f"Ctrl+Shift+{letter}"))
                action.triggered.connect(lambda _=False, target=target: self._choose(target))
            self.addSeparator()
        self.set_session(None)

    def set_session(self, session: Session | None) -> None:
        """Call before the earlier session closes. A colleague's copy opens on its questions."""
        self._show(None)
        self._session = session
        for action in self.actions():
            action.setEnabled(session is not None)
        if session and session.read(lambda project: project.fact("questionnaire")):
            from curator.studies.forms import questionnaire_of

            # Later, because the window may be about to show itself.
            QTimer.singleShot(0, self, partial(self._ask, session, session.read(questionnaire_of)))

    def _choose(self, target: str) -> None:
        from curator.gui.studies.dialog import StudyDialog

        try:
            view = resolve_name(f"curator.gui.studies.{target}")(self._session, self._window)
        except CuratorError as error:
            show_error(self._window, error)
            return
        if isinstance(view, StudyDialog):
            view.project_wanted.connect(self.open_project)
            view.topic_wanted.connect(self.show_topic)
            view.questions_wanted.connect(partial(self._ask, view.session))
        if view:
            self._show(view)

    def _show(self, view: QDialog | None) -> None:
        if self.view and isValid(self.view) and self.view.isVisible():
            self.view.reject()
        self.view = view
        if view:
            view.open()

    def _ask(self, session: Session, asked: "Questionnaire | None") -> None:
        from curator.gui.studies.asking import IntrusionView, RatingView
        from curator.studies.intrusion import IntrusionQuestion, questions

        if asked is None or session is not self._session:
            return
        test, topics = asked.test, list(session.topics.values())
        if test is None:
            self._show(RatingView(session))
            return

        def begin(made: list[IntrusionQuestion]) -> None:
            if self._session is session:
                chosen = [question for question in made if asked.includes(question.topic_id)]
                self._show(IntrusionView(session, test, chosen))

        run_blocking(self._window, "Making the questions", partial(questions, topics, test), begin)
