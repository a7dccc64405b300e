import pickle
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QComboBox, QMessageBox, QWidget

from curator.gui.jobs import jobs_running
from curator.gui.opening import file_row, flow
from curator.gui.opening.dialog import OpeningDialog
from curator.gui.session import Session
from curator.gui.training import TrainingDialog
from curator.progress import Progress
from curator.project.project import Project
from tests.importing.samples import DOC_TOPICS, MODELS, NAMES, lines

RECORDS = lines("id,title", [f"{name},The <b {name[:-4]}" for name in reversed(NAMES)])


class User:
    def __init__(self, qtbot, folder):
        self.qtbot, self.folder = qtbot, folder
        self.window = QWidget()
        qtbot.addWidget(self.window)
        self.created = []

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    def sees(self, kind=OpeningDialog):
        self.qtbot.waitUntil(lambda: not jobs_running())
        return next((shown for shown in self.window.findChildren(kind) if shown.isVisible()), None)

    def drops(self, *paths, kind=OpeningDialog):
        flow.open_files(self.window, paths, self.created.append)
        return self.sees(kind)

    def picks(self, combo, text):
        combo.setCurrentIndex(combo.findText(text))
        combo.activated.emit(combo.currentIndex())
        self.sees()

    def accepts(self, dialog):
        dialog.go.click()
        assert self.sees() is None
        return Project.open(self.created[0])


@pytest.fixture
def user(qtbot, tmp_path, monkeypatch):
    monkeypatch.setattr(flow, "default_folder", lambda: tmp_path)
    return User(qtbot, tmp_path)


@pytest.fixture
def run(user):
    user.write("trees/doc_topics.txt", DOC_TOPICS["MALLET"])
    return user.write("trees/topic_keys.txt", MODELS["keys"]).parent


def rows(tree):
    items = map(tree.topLevelItem, range(tree.topLevelItemCount()))
    return [[item.text(column) for column in range(tree.columnCount())] for item in items]


def drop_on(dialog, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path)])
    how = Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    dialog.dropEvent(QDropEvent(QPointF(), *how))


def top_record(project, topic):
    return project.catalogue.get(project.catalogue.weights(topic).records[:1])[0].id


def test_a_folder_is_previewed_and_becomes_a_project(user, run):
    dialog = user.drops(run, user.write("records.csv", RECORDS))
    assert dialog.rows["model"].reading.text() == "3 topics, read as MALLET topic keys"
    assert "Id: “id”." in dialog.summary.text()
    assert dialog.matched.text() == "Matched 4 of 4 documents to records by id."
    assert rows(dialog.tabs.topics)[1] == ["1", "trout, fish, river, salmon, bait"]
    assert rows(dialog.tabs.records)[1][::2] == ["cedar.txt", "1: trout, fish, river, salmon, bait"]
    assert not user.created and not dialog.match_by.isVisible()
    with user.accepts(dialog) as project:
        assert project.path == user.folder / "trees.curator"
        assert top_record(project, "2") == "birch.txt"


def test_an_answer_changes_the_reading(user):
    dialog = user.drops(user.write("words.csv", MODELS["rows, bare"]))
    assert len(rows(dialog.tabs.topics)) == 3
    user.picks(dialog.questions.itemAt(0).widget().findChild(QComboBox), "Each column is a topic")
    assert len(rows(user.sees().tabs.topics)) == 5
    with user.accepts(dialog) as project:
        assert project.topics["4"].words == ("linen", "bait", "throne")


def test_records_that_do_not_match_wait_for_the_users_word(user, run):
    dialog = user.drops(run, user.write("records.csv", "id,title\nw,A\nx,B\ny,C\nz,D\n"))
    assert "None of the documents" in dialog.problem.text.text()
    assert not dialog.go.isEnabled() and dialog.match_by.isVisible()
    user.picks(dialog.match_by, "Row order")
    assert "row order" in dialog.notes.text.text() and not dialog.problem.isVisible()
    with user.accepts(dialog) as project:
        assert top_record(project, "1") == "y"


def test_what_did_not_match_is_listed(user, run):
    dialog = user.drops(run, user.write("records.csv", RECORDS.replace("alder", "elder")))
    assert [name for name, _ in rows(dialog.tabs.unmatched)] == ["alder.txt", "elder.txt"]
    assert dialog.tabs.tabText(2) == "Not matched (2)"


def test_a_wrong_file_can_be_taken_back(user, run, monkeypatch):
    stale = user.write("stale.txt", "0\ta\t0.5\t0.5\n")
    monkeypatch.setattr(file_row, "choose_file", lambda *_: stale)
    dialog = user.drops(run)
    user.picks(dialog.rows["doc_topics"].files, "Choose a file…")
    assert "another run" in dialog.problem.text.text() and not dialog.go.isEnabled()
    user.picks(dialog.rows["doc_topics"].files, "doc_topics.txt")
    assert dialog.go.isEnabled() and not dialog.problem.isVisible()
    user.picks(dialog.rows["doc_topics"].files, "None")
    with user.accepts(dialog) as project:
        assert not project.shares()


def test_records_can_be_dropped_on_the_dialog(user, run):
    drop_on(user.drops(run), user.write("records.csv", RECORDS))
    assert user.sees().rows["records"].reading.text().startswith("4 records")


def test_columns_that_were_chosen_for_one_file_are_not_asked_of_the_next(user, run):
    dialog = user.drops(run, user.write("records.csv", RECORDS))
    user.picks(dialog.tabs.columns.id, "id")
    drop_on(dialog, user.write("later/other.csv", RECORDS.replace("id,title", "file,title")))
    assert "Id: “file”." in user.sees().summary.text()
    assert dialog.go.isEnabled()


def test_an_existing_file_is_never_overwritten(user, run):
    taken = user.write("mine.curator", "precious")
    dialog = user.drops(run)
    dialog.target.setText("mine")
    dialog.go.click()
    message = user.sees(QMessageBox)
    assert "exists already" in message.text() and taken.read_text() == "precious"
    message.close()
    dialog.target.setText("other")
    with user.accepts(dialog) as project:
        assert project.path == user.folder / "other.curator"


@pytest.mark.parametrize("place", ["as opened", "after a drop", "list", "name"])
def test_enter_starts_reviewing(user, run, place):
    dialog = user.drops(run)
    dialog.activateWindow()
    user.qtbot.waitUntil(dialog.isActiveWindow)
    if place == "after a drop":
        drop_on(dialog, user.write("records.csv", RECORDS))
        user.sees()
    elif place != "as opened":
        (dialog.target if place == "name" else dialog.tabs.topics).setFocus()
    user.qtbot.keyClick(dialog.focusWidget() or dialog, Qt.Key.Key_Return)
    assert user.sees() is None and user.created


def test_cancelling_makes_nothing(user, run):
    user.drops(run).reject()
    assert user.sees() is None and not list(user.folder.glob("*.curator"))


def test_a_pickle_gets_a_message(user):
    assert "pickle" in user.drops(user.write("lda", pickle.dumps([1])), kind=QMessageBox).text()


def test_a_trained_project_is_asked_nothing_of_other_tools(user, run):
    with user.accepts(user.drops(run, user.write("records.csv", RECORDS))) as project:
        with project.rewriting(Progress()) as draft:
            draft.set_fact("training", {"topics": 3})
        session = SimpleNamespace(path=project.path)
    flow.add_files(user.window, session, [user.write("later/new.csv", RECORDS)])
    dialog = user.sees()
    assert dialog.go.isEnabled() and dialog.rows["records"].isVisible()
    assert not dialog.rows["doc_topics"].isVisible() and not dialog.match_by.isVisible()


def test_records_alone_go_on_to_training(user):
    assert user.drops(user.write("records.csv", RECORDS), kind=TrainingDialog)


@pytest.mark.parametrize("order", [1, -1])
def test_doc_topics_and_records_are_added_later_in_either_order(user, monkeypatch, order):
    monkeypatch.setattr(Session, "rescore", lambda _: None)
    session = Session(user.accepts(user.drops(user.write("keys/keys.txt", MODELS["keys"]))))
    later = [user.write("weights.txt", DOC_TOPICS["MALLET"]), user.write("records.csv", RECORDS)]
    for path in later[::order]:
        flow.add_files(user.window, session, [path])
        dialog = user.sees()
        summary = dialog.matched.text()
        with user.qtbot.waitSignal(session.records_changed):
            dialog.go.click()
    assert summary.startswith("Matched 4 of 4")
    assert top_record(session.project, "2") == "birch.txt"
    assert session.project.catalogue.ids() == NAMES[::-1]
    session.close()
