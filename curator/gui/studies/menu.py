"""The Studies menu. Its views are loaded on first use, to keep start-up quick."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDialog, QMenu, QWidget
from shiboken6 import isValid

from curator.errors import CuratorError
from curator.gui.messages import show_error
from curator.gui.session import Session

if TYPE_CHECKING:
    from curator.gui.studies.dialog import StudyDialog
    from curator.studies.forms import Questionnaire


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
        self._add("&Rate Topics Blind…", "R", self._rate)
        self._add("Ratings and &Agreement…", "A", self._show_ratings)
        self._add("&Intrusion Tests…", "T", self._show_intrusion)
        self._add("Ask a Co&lleague…", "L", self._ask_colleague)
        self._add("&Merge Colleagues’ Answers…", "M", self._merge)
        self.addSeparator()
        self._add("Com&pare Models…", "P", self._compare)
        self._add("Try Several &Sizes…", "Y", self._try_sizes)
        self._add("Retrain &Without These Words…", "W", self._retrain)
        self._add("&Carry Over an Earlier Review…", "K", self._carry)
        self.set_session(None)

    def set_session(self, session: Session | None) -> None:
        """Call before the earlier session closes. A colleague's copy opens on its questions."""
        self._replace_view(None)
        self._session = session
        for action in self.actions():
            action.setEnabled(session is not None)
        if session and session.read(lambda project: project.fact("questionnaire")):
            # Later, because the window may be about to show itself.
            QTimer.singleShot(0, self, lambda: self._with_session(self._ask_as_told))

    def _add(self, text: str, letter: str, act: Callable[[Session], object]) -> None:
        action = self.addAction(text)
        action.setShortcut(QKeySequence(f"Ctrl+Shift+{letter}"))
        action.triggered.connect(lambda: self._with_session(act))

    def _with_session(self, act: Callable[[Session], object]) -> None:
        try:
            if self._session:
                act(self._session)
        except CuratorError as error:
            show_error(self._window, error)

    def _replace_view(self, view: QDialog | None) -> None:
        if self.view and isValid(self.view) and self.view.isVisible():
            self.view.reject()
        self.view = view

    def _open(self, dialog: "StudyDialog") -> None:
        dialog.project_wanted.connect(self.open_project)
        dialog.topic_wanted.connect(self.show_topic)
        dialog.questions_wanted.connect(partial(self._ask, dialog.session))
        self._replace_view(dialog)
        dialog.open()

    def _ask_as_told(self, session: Session) -> None:
        from curator.studies.forms import questionnaire_of

        if asked := session.read(questionnaire_of):
            self._ask(session, asked)

    def _ask(self, session: Session, asked: "Questionnaire") -> None:
        from curator.gui.job_bar import run_blocking
        from curator.gui.studies.asking import IntrusionView
        from curator.studies.intrusion import Question, questions

        test, topics = asked.test, list(session.topics.values())
        if test is None:
            self._rate(session)
            return

        def begin(made: list[Question]) -> None:
            if self._session is session:
                chosen = [question for question in made if asked.includes(question.topic_id)]
                self._replace_view(view := IntrusionView(session, test, chosen))
                view.take_over()

        run_blocking(self._window, "Making the questions", partial(questions, topics, test), begin)

    def _rate(self, session: Session) -> None:
        from curator.gui.studies.asking import RatingView

        self._replace_view(view := RatingView(session))
        view.take_over()

    def _show_ratings(self, session: Session) -> None:
        from curator.gui.studies.ratings import RatingsDialog

        self._open(RatingsDialog(session, self._window))

    def _show_intrusion(self, session: Session) -> None:
        from curator.gui.studies.intrusion import IntrusionDialog

        self._open(IntrusionDialog(session, self._window))

    def _ask_colleague(self, session: Session) -> None:
        from curator.gui.studies.colleagues import AskDialog
        from curator.studies.forms import Questionnaire

        self._open(AskDialog(session, self._window, Questionnaire()))

    def _merge(self, session: Session) -> None:
        from curator.gui.studies.colleagues import merge_answers

        merge_answers(session, self._window)

    def _compare(self, session: Session) -> None:
        from curator.gui.studies.comparing import CompareDialog

        self._open(CompareDialog(session, self._window))

    def _try_sizes(self, session: Session) -> None:
        from curator.gui.studies.comparing import SizesDialog

        self._open(SizesDialog(session, self._window))

    def _retrain(self, session: Session) -> None:
        from curator.gui.studies.retraining import RetrainDialog

        self._open(RetrainDialog(session, self._window))

    def _carry(self, session: Session) -> None:
        from curator.gui.studies.retraining import carry_into

        carry_into(session, self._window)
