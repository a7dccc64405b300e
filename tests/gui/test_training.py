from operator import attrgetter
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget

from curator.gui.jobs import jobs_running
from curator.gui.training import TrainingDialog
from curator.project.project import Project
from curator.project.stored_advice import load_sources
from curator.records.record import Columns
from curator.training.settings import TrainingSettings
from tests.training.examples import THEMES, themed

TEXTS = [f"{text}, café" for text in themed(42)]


@pytest.fixture
def window(qtbot):
    made = QWidget()
    qtbot.addWidget(made)
    return made


@pytest.fixture
def table(tmp_path):
    rows = [f'{n:03},Item {n},"{text}",shelf {n % 2}' for n, text in enumerate(TEXTS)]
    path = tmp_path / "catalogue.csv"
    path.write_text("\n".join(["id,title,abstract,place", *rows]), encoding="utf-8")
    return path


@pytest.fixture
def opened(qtbot, window, tmp_path):
    def opened(path):
        dialog = TrainingDialog(path, window)
        dialog.set_target(tmp_path / "new.curator")
        dialog.open()
        settle(qtbot)
        return dialog

    return opened


def settle(qtbot):
    qtbot.waitUntil(lambda: not jobs_running(), timeout=20_000)


def first_row(dialog):
    return [dialog.preview.topLevelItem(0).text(column) for column in range(3)]


def choose(combo, data):
    combo.setCurrentIndex(combo.findData(data))
    combo.activated.emit(combo.currentIndex())


def test_the_choices_make_a_project(qtbot, opened, table):
    dialog = opened(table)
    assert dialog.options.settings() == TrainingSettings()
    dialog.options.automatic.click()
    dialog.options.topics.setValue(3)
    dialog.options.stop_words.setText("item, café angler")
    with qtbot.waitSignal(dialog.created, timeout=20_000) as created:
        dialog.train_button.click()
    with Project.open(created.args[0]) as project:
        found = {frozenset(topic.words[:7]) for topic in project.topics.values()}
        assert len(found) == 3
        assert frozenset(THEMES[0]) - {"angler"} in found
        assert project.catalogue.ids()[:2] == ["000", "001"]


def test_a_phrase_in_quotation_marks_is_left_out_whole(opened, table):
    options = opened(table).options
    options.stop_words.setText('scan; "Museum of Art", item “page view”')
    assert options.settings().stop_words == ("scan", "Museum of Art", "item", "page view")


def test_the_preview_follows_the_columns(qtbot, opened, table):
    dialog = opened(table)
    assert first_row(dialog) == ["000", "Item 0", TEXTS[0]]
    assert dialog.chooser.columns() == Columns()
    dialog.chooser.text.topLevelItem(3).setCheckState(0, Qt.CheckState.Checked)
    choose(dialog.chooser.id, "")
    settle(qtbot)
    assert dialog.chooser.columns() == Columns(id="", text=("abstract", "place"))
    assert first_row(dialog) == ["1", "Item 0", f"{TEXTS[0]} shelf 0"]


def test_marc_has_no_columns_to_choose(opened):
    dialog = opened(Path(__file__).parents[1] / "records" / "samples" / "marc.xml")
    assert dialog.summary.text().startswith("Read as MARCXML.")
    assert not dialog.chooser.isVisible()
    assert dialog.train_button.isEnabled()


def test_a_wrong_encoding_is_explained_and_can_be_put_right(qtbot, opened, table):
    table.write_bytes(table.read_text(encoding="utf-8").encode("cp1252"))
    dialog = opened(table)
    for encoding, is_readable in (("utf-8", False), ("windows-1252", True)):
        choose(dialog.encoding, encoding)
        settle(qtbot)
        assert (first_row(dialog)[2] == TEXTS[0]) == is_readable
        assert ("utf-8" in dialog.summary.text().lower().partition("\n")[2]) != is_readable


def test_a_failure_leaves_the_dialog_ready_for_another_try(qtbot, opened, table):
    dialog = opened(table)
    dialog.options.automatic.click()
    dialog.options.topics.setValue(50)
    dialog.train_button.click()
    settle(qtbot)
    assert "too few for 50 topics" in dialog.findChild(QMessageBox).text()
    assert dialog.train_button.isEnabled()
    assert list(table.parent.iterdir()) == [table]


def test_closing_cancels_and_leaves_nothing(qtbot, opened, table):
    dialog = opened(table)
    dialog.train_button.click()
    dialog.reject()
    settle(qtbot)
    assert list(table.parent.iterdir()) == [table]


@pytest.mark.parametrize("part", ["preview", "options.stop_words", "options.seed", "chooser.id"])
def test_enter_trains_and_no_box_follows(qtbot, window, opened, table, part):
    dialog = opened(table)
    with qtbot.waitSignal(dialog.remarked, timeout=20_000) as summary:
        qtbot.keyClick(attrgetter(part)(dialog), Qt.Key.Key_Return)
    assert summary.args[0].startswith("Found 4 topics in 42 records. There are only 42 different")
    assert not window.findChild(QMessageBox)


@pytest.mark.parametrize("is_here", [True, False])
def test_the_language_model_is_used_if_it_is_here(qtbot, opened, table, monkeypatch, is_here):
    fetched = []
    monkeypatch.setattr("curator.gui.training_options.encoder_ready", lambda: is_here)
    monkeypatch.setattr("curator.gui.training.download_encoder", fetched.append)
    dialog = opened(table)
    assert dialog.options.language_model.text().startswith("Use" if is_here else "Download")
    with qtbot.waitSignal(dialog.created, timeout=20_000) as created:
        dialog.train_button.click()
    with Project.open(created.args[0]) as project:
        assert load_sources(project).encoder == bool(fetched) == is_here
