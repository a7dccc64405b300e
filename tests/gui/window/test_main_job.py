"""The whole job in the real window, from a drop to an exported file."""

import pymarc
import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QFileDialog

from curator.gui.exporting.dialog import ExportDialog
from curator.gui.opening.dialog import OpeningDialog
from curator.gui.training import TrainingDialog
from curator.project.decisions import choose_tags
from curator.project.stored_advice import load_grounds
from tests.projects import make_project


@pytest.fixture(autouse=True)
def documents(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_documents_path", lambda: tmp_path)


def drop(user, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path)])
    button, modifiers = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    user.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, button, modifiers))


def press_when_ready(user, button):
    user.qtbot.waitUntil(button.isEnabled, timeout=30_000)
    button.click()


def await_project(user):
    user.qtbot.waitUntil(lambda: user.workspace is not None, timeout=120_000)
    user.settle()
    user.focus()


def export(user, monkeypatch, name, target):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(target), ""))
    user.press("Ctrl+E")
    dialog = user.shown(ExportDialog)
    dialog.destinations.choose(name)
    press_when_ready(user, dialog.export_button)
    user.qtbot.waitUntil(lambda: dialog.finished_page is not None, timeout=30_000)
    dialog.close_button.click()


def test_from_a_mallet_folder_to_exactly_the_approved_tags(
    newcomer, dariah, texts, tmp_path, monkeypatch
):
    user = newcomer()
    drop(user, dariah.keys.parent)
    press_when_ready(user, user.shown(OpeningDialog).go)
    await_project(user)

    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(texts))
    user.press("Ctrl+Shift+I")
    user.qtbot.waitUntil(user.window.status.indexing.isVisible)
    user.topics.table.select("0")
    user.press("J")
    user.topics.table.select("1")
    user.press("L")
    user.type("Village life")
    user.press("Return")
    selected = user.current
    user.settle()
    assert load_grounds(user.session.project)["1"].basis["store"]["name"] == "texts"
    assert user.current == selected
    user.window.close()

    user = newcomer()
    user.window.welcome.recent_buttons[0].click()
    await_project(user)
    assert user.count("To review") == 8
    export(user, monkeypatch, "tags-csv", tmp_path / "tags.csv")
    dariah.check_export(tmp_path / "tags.csv", topic=1, label="Village life")


def test_from_marc_to_tagged_marc(newcomer, shared, tmp_path, monkeypatch):
    source = shared / "records" / "gpo_databases.mrc"
    user = newcomer()
    drop(user, source)
    user.qtbot.waitUntil(user.shown(TrainingDialog).train_button.isEnabled, timeout=30_000)
    user.press("Return")
    await_project(user)
    label = " ".join(user.session.topics[user.current].words[:2])  # No cataloguer gave this.
    user.session.do(choose_tags, "most")
    user.press("L")
    user.type(label)
    user.press("Return")
    export(user, monkeypatch, "marc", tmp_path / "tagged.mrc")
    with source.open("rb") as old, (tmp_path / "tagged.mrc").open("rb") as new:
        added = [
            sorted({str(field) for field in after} - {str(field) for field in before})
            for before, after in zip(pymarc.MARCReader(old), pymarc.MARCReader(new), strict=True)
        ]
    assert {tuple(line[1:4] for line in lines) for lines in added} == {(), ("653", "883")}
    assert all(label in lines[0] for lines in added if lines)


def test_doc_topics_dropped_on_a_bare_model_are_added(newcomer, tmp_path):
    make_project(tmp_path / "bare.curator", weights=None).close()
    (tmp_path / "weights.txt").write_text("0\ta\t0.7\t0.1\t0.1\t0.1\n1\tb\t0.1\t0.7\t0.1\t0.1\n")
    user = newcomer().open(tmp_path / "bare.curator")
    user.topics.table.select("1")
    drop(user, tmp_path / "weights.txt")
    user.answer("weights.txt", "Add to this project")
    press_when_ready(user, user.shown(OpeningDialog).go)
    user.qtbot.waitUntil(lambda: user.topics.panes.records.rows.rowCount() == 2, timeout=30_000)
    assert user.topics.panes.records.rows.record(0).id == "b"


def test_the_demo_opens_as_a_copy_and_one_with_work_in_it_is_kept(newcomer):
    user = newcomer()
    user.press("Ctrl+D")
    await_project(user)
    rows = user.topics.table.rows.by_id.values()
    assert len(rows) >= 24
    assert len({row.status for row in rows if row.flagged}) >= 6
    first = user.session.path
    user.press("J", "Ctrl+W", "Ctrl+D")
    await_project(user)
    assert (user.count("Approved"), user.count("Junk")) == (5, 0)
    assert first.exists()
    assert first != user.session.path


def test_a_table_that_is_not_recognised_can_still_be_read_as_records(newcomer, tmp_path):
    (tmp_path / "list.csv").write_text("id,scheme,subject\nsh1,LCSH,Tacos\nsh2,LCSH,Fishing\n")
    user = newcomer().open(tmp_path / "list.csv")
    user.answer("Reference menu", "Read it as records…")
    dialog = user.shown(TrainingDialog)
    user.settle()
    assert dialog.preview.topLevelItemCount() == 2


def test_a_reference_finished_while_its_project_was_closed_is_taken_up(user, path, texts, tmp_path):
    store, indexing = (tmp_path / "texts.store").resolve(), user.window.indexing
    indexing.promise(store)
    user.press("Ctrl+W")
    indexing.start(store, [texts])
    user.settle()
    assert user.open(path).session.sources.reference == store
