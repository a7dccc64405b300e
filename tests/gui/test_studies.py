import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFileDialog, QMainWindow, QMessageBox

from curator.gui.jobs import jobs_running, stop_jobs
from curator.gui.session import Session
from curator.gui.studies.menu import StudiesMenu
from curator.progress import Progress
from curator.project import decisions
from curator.project.project import Project
from curator.studies import detection
from curator.studies.forms import Questionnaire, ask
from curator.studies.intrusion import IntrusionTest
from curator.studies.ratings import Rating, load_ratings
from tests.projects import make_project
from tests.studies.examples import TOPICS, trained_project

Key = Qt.Key


class Desk:
    """A window that has only the Studies menu, and someone at its keyboard."""

    def __init__(self, qtbot, monkeypatch):
        self._qtbot, self._monkeypatch = qtbot, monkeypatch
        self.window = QMainWindow()
        self.menu = StudiesMenu(self.window)
        self.window.menuBar().addMenu(self.menu)
        self.opened = []
        self.menu.open_project.connect(self.opened.append)
        self.window.show()

    def open(self, project):
        self.session = Session(project)
        self.menu.set_session(self.session)
        self.session.rescore()
        self.settle()

    def settle(self):
        self._qtbot.wait(1)
        self._qtbot.waitUntil(lambda: not jobs_running(), timeout=60_000)
        self._qtbot.wait(1)

    def choose(self, text):
        next(a for a in self.menu.actions() if text in a.text().replace("&", "")).trigger()
        self.settle()
        return self.menu.view

    def press(self, *keys):
        for key in keys:
            for one in key if isinstance(key, str) else [key]:
                self._qtbot.keyClick(self.menu.view.focusWidget(), one)
        self.settle()

    def will_pick(self, *paths):
        names = list(map(str, paths))
        self._monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: (names, ""))
        for chooser in ("getOpenFileName", "getSaveFileName"):
            self._monkeypatch.setattr(QFileDialog, chooser, lambda *_: (names[0], ""))

    def message(self):
        (box,) = (box for box in self.window.findChildren(QMessageBox) if box.isVisible())
        text = box.text()
        box.close()
        return text


@pytest.fixture
def desk(qtbot, monkeypatch):
    made = Desk(qtbot, monkeypatch)
    yield made
    made.menu.set_session(None)
    stop_jobs()
    made.session.close()
    made.window.close()
    made.window.deleteLater()


@pytest.fixture
def project(desk, tmp_path):
    made = make_project(tmp_path / "p.curator", TOPICS, None)
    desk.open(made)
    return made


def column(table, number):
    return [table.topLevelItem(row).text(number) for row in range(table.topLevelItemCount())]


def test_every_action_has_its_own_key_and_needs_a_project(desk, project):
    actions = [action for action in desk.menu.actions() if not action.isSeparator()]
    assert len({action.shortcut().toString() for action in actions} - {""}) == len(actions)
    desk.menu.set_session(None)
    assert not any(action.isEnabled() for action in actions)


def test_blind_rating_hides_all_else_and_needs_only_the_keyboard(desk, project):
    view = desk.choose("Rate Topics")
    assert [window for window in QApplication.topLevelWidgets() if window.isVisible()] == [view]
    desk.press(Key.Key_Return)
    assert "Type your name" in view.hint.text()
    desk.press("A", Key.Key_Return)
    first = view.topic_id
    words = project.topics[first].words
    desk.press(Key.Key_Return)
    assert (view.topic_id, "Choose an answer" in view.hint.text()) == (first, True)
    desk.press("23", Key.Key_Tab, "2", Key.Key_Tab, "0", Key.Key_Left, Key.Key_Space)
    desk.press("Top 10", Key.Key_Return)
    second = view.topic_id
    desk.press("1", Key.Key_Escape)
    assert desk.window.isVisible()
    assert load_ratings(project) == {
        "A": {first: Rating(3, words[1], words[8:], "Top 10"), second: Rating(1)}
    }


def test_a_rater_goes_on_where_they_stopped_and_can_go_back(desk, project):
    view = desk.choose("Rate Topics")
    desk.press("A", Key.Key_Return, "2", Key.Key_Return, Key.Key_Escape)
    view = desk.choose("Rate Topics")
    desk.press(Key.Key_Return)
    assert view.counter.text() == "2 of 6"
    desk.press(Key.Key_PageUp)
    assert view.score.chosen == ["Partly useful"]
    desk.press("3", *[Key.Key_PageDown] * 6)
    assert "answered 1 of 6" in view.closing_words.text()
    desk.press(Key.Key_Return)
    assert list(load_ratings(project)["A"].values()) == [Rating(3)]
    assert desk.window.isVisible()


def test_the_best_word_cannot_stay_a_worst_one(desk, project):
    view = desk.choose("Rate Topics")
    desk.press("A", Key.Key_Return, "3", Key.Key_Tab, "1", Key.Key_Tab, "1")
    assert (view.best.chosen, len(view.worst.chosen)) == ([], 1)


def test_agreement_follows_merges_removals_and_undo(desk, project, tmp_path, qtbot):
    view = desk.choose("Agreement")
    assert "Nobody has rated" in view.summary.text()
    scores = {"A": "333122", "B": "332112"}
    rows = [f"{name},{n},{score}" for name in scores for n, score in enumerate(scores[name])]
    (tmp_path / "team.csv").write_text("\n".join(["Rater,Topic,Rating", *rows]))
    desk.will_pick(tmp_path / "team.csv")
    desk.choose("Merge")
    assert "Merged 12 answers" in desk.message()
    assert "among the raters: 0.84" in view.summary.text()
    view.raters.setCurrentItem(view.raters.topLevelItem(0))
    view.remove_button.click()
    desk.settle()
    assert "cannot be computed" in view.summary.text()
    desk.session.undo()
    desk.settle()
    assert column(view.topics, 0)[:2] == ["2", "4"]
    with qtbot.waitSignal(desk.menu.show_topic) as shown:
        view.topics.itemActivated.emit(view.topics.topLevelItem(1), 0)
    assert shown.args == ["4"]


def test_a_bad_file_gets_a_message_with_its_row(desk, project, tmp_path):
    (tmp_path / "bad.csv").write_text("Rater,Topic,Rating\nA,0,3\nA,1,5\n")
    desk.will_pick(tmp_path / "bad.csv")
    desk.choose("Merge")
    assert "row 3: A rating is 1, 2 or 3" in desk.message()
    assert load_ratings(project) == {}


def test_a_conflict_is_settled_only_when_asked(desk, project, tmp_path):
    for score in "13":
        (tmp_path / f"{score}.csv").write_text(f"Rater,Topic,Rating\nA,0,{score}\n")
    desk.will_pick(tmp_path / "1.csv", tmp_path / "3.csv")
    desk.choose("Merge")
    assert load_ratings(project) == {}
    box = desk.window.findChild(QMessageBox)
    next(each for each in box.buttons() if "last file" in each.text()).click()
    desk.settle()
    assert "Merged 1 answer" in desk.message()
    assert load_ratings(project) == {"A": {"0": Rating(3)}}


def test_taking_an_intrusion_test_adds_to_the_results(desk, project):
    dialog = desk.choose("Intrusion")
    dialog.seed.setValue(5)
    desk.settle()
    dialog.take_button.click()
    desk.settle()
    assert not desk.window.isVisible()
    desk.press("A", Key.Key_Return, "413", "1", Key.Key_Return, Key.Key_Escape)
    (answer,) = detection.load_answers(project, IntrusionTest("random", 5))["A"]
    assert answer.chosen == (answer.question.words[3], answer.question.words[2])
    dialog = desk.choose("Intrusion")
    assert column(dialog.results, 0)[::3] == ["Topic Curator (6 answers)", "A (1 answer)"]


def test_a_model_too_small_for_a_test_says_so(desk, tmp_path):
    desk.open(make_project(tmp_path / "p.curator", TOPICS[:1], None))
    dialog = desk.choose("Intrusion")
    assert "two topics or more" in dialog.about.text()
    assert not dialog.take_button.isEnabled()


def test_asking_a_colleague_writes_their_form(desk, project, tmp_path):
    desk.choose("Ask a Colleague").form.setCurrentIndex(1)
    desk.will_pick(tmp_path / "form.csv")
    desk.press("Rater B", Key.Key_Return)
    assert "ready to send" in desk.message()
    assert "Your name,Rater B" in (tmp_path / "form.csv").read_text("utf-8")


def test_a_colleagues_copy_opens_on_its_questions(desk, tmp_path):
    asked = Questionnaire(IntrusionTest("closest"), ("1", "2"))
    with make_project(tmp_path / "p.curator", TOPICS, None) as original:
        ask(original, tmp_path / "copy.curator", asked, Progress())
    desk.open(Project.open(tmp_path / "copy.curator"))
    assert not desk.window.isVisible()
    desk.press("B", Key.Key_Return, "1", Key.Key_Return, "2", Key.Key_Return)
    assert "answered 2 of 2" in desk.menu.view.closing_words.text()
    assert "Send this file back" in desk.menu.view.closing_words.text()


def test_carrying_shows_in_the_session_and_can_be_undone(desk, project, tmp_path):
    with make_project(tmp_path / "old.curator", TOPICS[::-1], None) as old:
        decisions.decide(old, ["5"], "approved", "Fabrics")
    desk.will_pick(old.path)
    desk.choose("Carry")
    assert "Carried over 1 label" in desk.message()
    assert desk.session.reviews["0"].carried.label == "Fabrics"
    desk.session.undo()
    assert desk.session.reviews["0"].carried is None


def test_comparing_recommends_a_model_and_opens_it(desk, tmp_path):
    make_project(tmp_path / "rich.curator", TOPICS, None).close()
    desk.open(make_project(tmp_path / "poor.curator", TOPICS[2:4], None))
    dialog = desk.choose("Compare")
    desk.will_pick(tmp_path / "rich.curator", tmp_path / "poor.curator")
    dialog.add_button.click()
    desk.settle()
    assert column(dialog.figures, 0) == ["poor", "rich"]
    assert "Recommended: “rich”" in dialog.verdict.text()
    dialog.open_button.click()
    assert desk.opened == [tmp_path / "rich.curator"]


def test_training_needs_records(desk, project):
    assert desk.choose("Retrain") is None
    assert "Add the records" in desk.message()
    desk.choose("Several Sizes")
    desk.press(Key.Key_Return)
    assert "Add the records" in desk.message()


def test_retraining_leaves_out_the_words_and_carries_the_review(desk, tmp_path):
    old = trained_project(tmp_path / "old.curator")
    fabrics, fish = (
        next(id for id, topic in old.topics.items() if word in topic.words[:10])
        for word in ("silk", "trout")
    )
    decisions.decide(old, [fabrics], "approved", "Fabrics")
    decisions.strike(old, fabrics, "patient")
    decisions.decide(old, [fish], "junk")
    desk.open(old)
    dialog = desk.choose("Retrain")
    assert set(dialog.typed_words()) == {"patient", *TOPICS[1].split()}
    dialog.words.appendPlainText("abbey")
    assert "Other topics have “abbey”" in dialog.about_words.text()
    dialog.junk.topLevelItem(0).setCheckState(0, Qt.CheckState.Unchecked)
    assert dialog.typed_words() == ["patient", "abbey"]
    desk.press(Key.Key_Return)
    assert "Carried over 1 label and 1 junk decision" in desk.message()
    assert desk.opened == [tmp_path / "old, retrained.curator"]
    with Project.open(desk.opened[0]) as new:
        assert not any({"patient", "abbey"} & set(topic.words) for topic in new.topics.values())


def test_trying_sizes_lists_each_new_model(desk, tmp_path):
    desk.open(trained_project(tmp_path / "old.curator"))
    dialog = desk.choose("Several Sizes")
    desk.press("lots", Key.Key_Return)
    assert "such as 20, 40, 80" in desk.message()
    dialog.sizes.setText("2; 5")
    desk.press(Key.Key_Return)
    assert column(dialog.figures, 1) == ["3", "2", "5"]
    assert "Recommended" in dialog.verdict.text()
    assert dialog.train_button.isEnabled()
