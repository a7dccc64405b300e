"""An open project in the window: its four views, and the way from each to the next."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QAbstractItemView, QStackedWidget, QWidget

from curator.errors import CuratorError
from curator.gui.session import Session
from curator.gui.strips import Offers
from curator.gui.tally import MOST_DOUBTFUL, Tally
from curator.gui.view import View
from curator.gui.view_bar import ViewBar
from curator.gui.widgets import column_of
from curator.project.history import Step
from curator.project.project import Project

VIEWS = {
    "Topics": "Is this topic usable, and what is it called?",
    "Subjects": "What will the catalogue gain?",
    "Check": "Is this record about this subject?",
    "Records": "What does each record have?",
}
_LOAD_EVERY_MS = 200


class Workspace(QWidget):
    remarked = Signal(str)
    """A passing remark for the status bar."""
    action_wanted = Signal(str)
    """The name of an action in the menus."""
    split_wanted = Signal(str)
    view_changed = Signal()
    hint_changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.tally = Tally(session, self)
        self.bar = ViewBar(VIEWS)
        self.offers = Offers()
        self.view_name = ""
        self._place: dict[str, Any] = session.read(Project.fact, "view", {})
        self.is_first_visit = not self._place
        self._views: dict[str, View] = {}
        self._stack = QStackedWidget()
        self.setLayout(
            column_of(self.bar, self.offers, self._stack, stretched=self._stack, spacing=0)
        )
        self.bar.tabs.currentChanged.connect(self._on_tab)
        self.bar.export_wanted.connect(partial(self.action_wanted.emit, "Export"))
        self.tally.updated.connect(self._show_coverage)
        self.tally.updated.connect(self._load_views, Qt.ConnectionType.SingleShotConnection)
        self.tally.doubts_counted.connect(self._show_doubts)
        session.changed.connect(self._show_next_step)
        session.changed.connect(self.offers.drop_news)
        session.announced.connect(self._announce)
        last = self._place.get("open")
        self.show_view(last if last in VIEWS else "Topics")

    @property
    def view(self) -> View:
        """The view in sight."""
        return self._views[self.view_name]

    def view_named(self, name: str) -> View:
        if name not in self._views:
            place = [self._place] if name == "Topics" else []
            self._views[name] = view = _view_class(name)(self.session, self.tally, *place)
            view.remarked.connect(self.remarked)
            view.view_wanted.connect(self.show_view)
            view.action_wanted.connect(self.action_wanted)
            view.split_wanted.connect(self.split_wanted)
            view.hint_changed.connect(self.hint_changed)
            self._stack.addWidget(view)
        return self._views[name]

    def show_view(self, name: str, target: object = None) -> None:
        self.save_typing()
        view, is_another = self.view_named(name), name != self.view_name
        self.view_name = name
        self.bar.tabs.setCurrentIndex(list(VIEWS).index(name))
        self.bar.question.setText(VIEWS[name])
        self._stack.setCurrentWidget(view)
        self.setFocusProxy(view)
        self._show_next_step()
        if is_another:
            self.view_changed.emit()
            self.hint_changed.emit()
        if target is not None:
            view.go_to(target)
        view.setFocus()

    def show_topic(self, topic_id: str) -> None:
        self.show_view("Topics", topic_id)

    def score_again(self) -> None:
        self.session.rescore()
        self.tally.outdate()

    def take_next_step(self) -> None:
        self._next_step()[1]()

    def save_typing(self) -> None:
        for view in self._views.values():
            view.save_typing()

    def find_text(self) -> None:
        """Go to the view's search box, or to the records' if it has none."""
        if self.view.filters is None:
            self.show_view("Records")
        if filters := self.view.filters:
            filters.search.setFocus()
            filters.search.selectAll()

    def step_filter(self, by: int) -> None:
        if filters := self.view.filters:
            filters.step(by)

    def select_all(self) -> None:
        """In the list that has the keyboard, or else in the view's own."""
        lists = (self.focusWidget(), self.view.focusProxy())
        if table := next((each for each in lists if isinstance(each, QAbstractItemView)), None):
            table.selectAll()

    def save_picture(self) -> None:
        if picture := self.view.picture():
            picture.ask_and_save()
        else:
            self.remarked.emit("Show a picture first: Word links, Concepts, Overview or Coverage.")

    def release(self) -> None:
        """Save what is typed and where the user was. Call it before the session closes."""
        self.save_typing()
        self.tally.stop()
        for view in self._views.values():
            self._place |= view.place()
        # A project that cannot be written merely opens at its top again.
        with suppress(CuratorError):
            self.session.project.set_fact("view", self._place | {"open": self.view_name})

    def _load_views(self) -> None:
        """Once the work of opening is done, and one at a time, so that each opens at once later."""
        for turn, name in enumerate(VIEWS, 1):
            QTimer.singleShot(turn * _LOAD_EVERY_MS, self, partial(_view_class, name))

    def _on_tab(self, index: int) -> None:
        if (name := list(VIEWS)[index]) != self.view_name:
            by_keys = self.bar.tabs.hasFocus()
            self.show_view(name)
            if by_keys:
                self.bar.tabs.setFocus()

    def _announce(self, step: Step, remark: str) -> None:
        self.remarked.emit(remark)
        self.view.show_step(step)

    def _show_coverage(self) -> None:
        if figures := self.tally.figures:
            self.bar.show_coverage(figures.tagged, len(figures.tags_on_each))
        self._show_next_step()

    def _show_doubts(self) -> None:
        count = self.tally.doubtful or 0
        shown = f"{count}+" if count > 0.95 * MOST_DOUBTFUL else count
        self.bar.tabs.setTabText(
            list(VIEWS).index("Check"), f"Check ({shown})" if count else "Check"
        )
        self._show_next_step()

    def _show_next_step(self) -> None:
        self.bar.offer_next(*self._next_step())

    def _next_step(self) -> tuple[str, Callable[[], object]]:
        name = self.view_name
        if not self.session.approved:
            return "", partial(self.remarked.emit, "Approve a topic or a subject first.")
        if name == "Topics":
            return "proposed subjects", partial(self.show_view, "Subjects", "Proposed")
        if self.tally.doubtful == 0:
            return "export", partial(self.action_wanted.emit, "Export")
        if name == "Check":
            return "", partial(self.remarked.emit, "Answer as many as you like, then export.")
        return "check doubtful tags", partial(self.show_view, "Check")


def _view_class(name: str) -> Callable[..., View]:
    """Each is loaded when it is first wanted, so that the window appears sooner."""
    match name:
        case "Topics":
            from curator.gui.topics.view import TopicsView

            return TopicsView
        case "Subjects":
            from curator.gui.subjects.view import SubjectsView

            return SubjectsView
        case "Check":
            from curator.gui.check.view import CheckView

            return CheckView
    from curator.gui.records.view import RecordsView

    return RecordsView
