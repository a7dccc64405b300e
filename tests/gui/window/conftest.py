import pytest
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox

from curator.gui.jobs import jobs_running
from curator.gui.window import MainWindow
from curator.project.project import Project
from tests.projects import make_project


class User:
    """Works a real main window with keys and clicks."""

    def __init__(self, qtbot):
        self.qtbot = qtbot
        self.window = MainWindow()
        qtbot.addWidget(self.window)
        self.window.resize(1366, 700)
        self.window.show()
        self.focus()

    @property
    def workspace(self):
        return self.window.workspace

    @property
    def session(self):
        return self.window.session

    @property
    def tally(self):
        return self.workspace.tally

    @property
    def view(self):
        return self.workspace.view

    @property
    def topics(self):
        return self.workspace.view_named("Topics")

    @property
    def remark(self):
        return self.window.status.message.text()

    @property
    def current(self):
        return self.topics.table.current

    @property
    def listed(self):
        return self.topics.table.rows.listed

    def count(self, name):
        """The number on one of the topics' filters."""
        return int(self.topics.filters.buttons[name].text().removeprefix(name).strip(" ()"))

    def focus(self, window=None):
        window = window or self.window
        window.activateWindow()
        self.qtbot.waitUntil(window.isActiveWindow)

    def open(self, path):
        self.window.open_files([path])
        self.settle()
        return self

    def is_counted(self):
        return self.tally.is_current

    def settle(self):
        def is_idle():
            QApplication.processEvents()
            is_counted = not self.workspace or self.is_counted()
            is_found = not self.workspace or not getattr(self.view, "is_searching", False)
            return is_counted and is_found and not jobs_running()

        self.qtbot.waitUntil(is_idle, timeout=60_000)

    def press(self, *keys):
        for key in keys:
            QTest.keySequence(QApplication.focusWidget() or self.window, QKeySequence(key))

    def type(self, text):
        QTest.keyClicks(QApplication.focusWidget(), text)

    def saved(self, topic_id):
        """The topic's review as another program would find it on disk."""
        with Project.open(self.session.path) as project:
            return project.review(topic_id)

    def shown(self, kind):
        """The dialog of this kind, once it is on the screen and has the keyboard."""

        def found():
            return [w for w in self.window.findChildren(kind) if w.isVisible()]

        self.qtbot.waitUntil(lambda: bool(found()), timeout=60_000)
        (dialog,) = found()
        self.focus(dialog)
        return dialog

    def answer(self, text, button=None):
        """Expect a message that holds `text`, and press one of its buttons."""
        box = self.shown(QMessageBox)
        assert text in box.text()
        chosen = [each for each in box.buttons() if each.text() == button]
        (chosen[0] if button else box.escapeButton()).click()
        QApplication.processEvents()


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr("curator.gui.tally._SETTLE_MS", 1)
    monkeypatch.setattr("curator.gui.records.view._TYPING_MS", 1)


@pytest.fixture
def newcomer(qtbot):
    """Makes a user with an empty window."""
    return lambda: User(qtbot)


@pytest.fixture
def path(tmp_path):
    make_project(tmp_path / "review.curator").close()
    return tmp_path / "review.curator"


@pytest.fixture
def user(newcomer, path):
    """A user with the small test project open and scored."""
    return newcomer().open(path)
