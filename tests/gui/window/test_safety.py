import sys

import pytest
from PySide6.QtWidgets import QFileDialog, QMessageBox

from curator.advice.advice import Sources
from curator.gui.application import report_bug
from curator.gui.choosers import choose_target
from curator.gui.jobs import run_job
from curator.gui.restoring import RestoreDialog
from curator.project import decisions
from curator.project.project import Project
from curator.project.stored_advice import load_sources, save_sources
from curator.vocabulary.library import import_vocabulary


def test_one_project_in_two_windows_is_announced_and_loses_nothing(user, newcomer, path):
    colleague = newcomer()
    colleague.window.open_project(path)
    assert colleague.workspace is None
    colleague.answer("open in another window", "Open it here too")
    colleague.settle()
    colleague.session.do(decisions.decide, ["0"], "approved", "Cloth")
    user.session.do(decisions.set_note, "0", "Look again")
    assert user.session.reviews["0"] == user.saved("0")
    assert (user.saved("0").label, user.saved("0").note) == ("Cloth", "Look again")


def test_nothing_arrives_at_a_project_that_is_closed(user):
    heard = []
    run_job(user.topics.card, lambda _: 42, heard.append).wait()
    user.window.close_project()
    user.settle()
    assert heard == []


def test_a_closed_project_is_free_for_another_window(user, newcomer, path):
    user.press("Ctrl+W")
    assert newcomer().open(path).workspace is not None


@pytest.mark.skipif(sys.platform == "win32", reason="Windows deletes no open file")
def test_work_is_rescued_from_a_file_removed_while_open(user, path, tmp_path, monkeypatch):
    first = user.current
    user.press("J")
    user.settle()
    path.unlink()
    rescued = tmp_path / "rescued.curator"
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(rescued), ""))
    user.press("J")
    assert "failed" in user.window.status.saved.text()
    user.answer("moved or deleted", "Save a copy…")
    user.answer("rescued.curator", "Go on in the copy")
    assert user.session.path == rescued
    assert user.saved(first).decision == "junk"


def test_a_damaged_project_is_restored_from_its_backup(user, path):
    first = user.current
    user.press("J", "Ctrl+W")
    user.settle()
    damaged = path.read_bytes()[:5000]
    path.write_bytes(damaged)
    user.window.open_files([path])
    user.answer("damaged", "Restore a backup…")
    dialog = user.shown(RestoreDialog)
    assert dialog.list.topLevelItem(0).text(1) == "1 decided topic"
    dialog.restore_button.click()
    user.qtbot.waitUntil(lambda: user.workspace is not None)
    assert user.saved(first).decision == "junk"
    assert path.read_bytes() == damaged


def test_damaged_advice_does_not_keep_the_user_from_their_work(user, path):
    user.press("J", "Ctrl+W")
    user.settle()
    with Project.open(path) as project, project.file.writing() as db:
        db.execute("UPDATE advice SET suggestions = 'garbled'")
    user.open(path).answer("damaged")
    assert user.count("To review") == 3


def test_a_newer_file_is_refused_and_the_open_project_stays(user, path, tmp_path):
    newer = tmp_path / "newer.curator"
    newer.write_bytes(path.read_bytes())
    with Project.open(newer) as project:
        project.db.execute("PRAGMA user_version = 2000")
    user.window.open_files([newer])
    user.answer("newer Topic Curator")
    assert user.session.path == path


def test_a_full_disk_is_reported_and_the_window_shows_only_what_is_saved(user):
    db = user.session.project.db
    db.execute("VACUUM")
    db.execute(f"PRAGMA max_page_count = {db.execute('PRAGMA page_count').fetchone()[0]}")
    assert not user.session.do(decisions.set_note, "0", "long " * 5000)
    user.answer("the disk is full")
    assert user.session.reviews["0"].note == user.saved("0").note == ""


def test_a_note_that_cannot_be_saved_stays_for_another_try_and_with_its_topic(user):
    first, second = user.listed[:2]
    user.press("O")
    user.type("Ask the archivist")
    user.session.project.db.execute("PRAGMA query_only = ON")
    user.workspace.save_typing()
    user.answer("review.curator")
    user.session.project.db.execute("PRAGMA query_only = OFF")
    user.topics.table.select(second)
    assert (user.saved(first).note, user.saved(second).note) == ("Ask the archivist", "")


def test_a_backup_that_fails_is_told(user, private_home):
    (private_home / "backups").write_text("A file where the folder should be")
    user.window.safekeeping.back_up()
    user.settle()
    assert user.remark.startswith("No backup of “review” could be made.")


def test_sources_chosen_by_another_program_are_not_overwritten(user, path, tmp_path):
    (tmp_path / "list.csv").write_text("Heading\nTextiles\nFishing\n")
    vocabulary = import_vocabulary(tmp_path / "list.csv", code="local").resolve()
    with Project.open(path) as project:
        save_sources(project, Sources(vocabulary=vocabulary))
    user.session.choose_sources(reference=None)
    assert user.session.read(load_sources) == user.session.sources == Sources(None, vocabulary)


@pytest.mark.parametrize(
    ("typed", "kind", "saved"),
    [
        ("St. Mary", "PNG picture (*.png)", "St. Mary.png"),
        ("Words 2026.01", "", "Words 2026.01.png"),
        ("words", "SVG drawing (*.svg)", "words.svg"),
        ("words.svg", "PNG picture (*.png)", "words.svg"),
    ],
)
def test_a_name_typed_without_an_ending_gets_one(tmp_path, monkeypatch, typed, kind, saved):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / typed), kind))
    assert choose_target(None, "Save", tmp_path / "picture.png") == tmp_path / saved


def test_an_unexpected_error_is_shown_once_and_logged(user, private_home):
    for _ in range(2):
        report_bug(KeyError, KeyError("surprise"), None)
    assert "surprise" in user.shown(QMessageBox).detailedText()
    user.answer("Something unexpected")
    assert (private_home / "logs" / "errors.log").read_text().count("surprise") == 2
    user.focus()
    user.press("J")
    assert user.saved(user.listed[0]).decision == "junk"
