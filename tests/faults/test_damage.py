"""Damage to the product's own files is named as such, and is never taken for a bug."""

import random
import re
import shutil
import sqlite3
import sys
from contextlib import closing
from functools import partial

import pytest
from PySide6.QtWidgets import QMessageBox

from curator.errors import FileError
from curator.gui.application import report_uncaught
from curator.gui.jobs import stop_jobs
from curator.gui.topics import PANES
from curator.progress import Progress
from curator.project.backups import back_up, backups_of
from curator.project.project import Project
from curator.project.schema import TABLES
from curator.reference.indexer import index
from curator.reference.store import Store
from curator.vocabulary.completion import complete
from curator.vocabulary.vocabulary import Vocabulary
from tests.faults.children import command, scaled
from tests.faults.files import FIXTURES
from tests.gui.window.conftest import User

_PAGE = 4096
# A changed header may also pass for a newer version's, or mark the file as not to be written.
_EXPLAINED = re.compile("damaged|newer Topic Curator|read-only")


def damaged(data, seed):
    """Cut short, or with a page, a sector or some single bytes overwritten."""
    chance, data = random.Random(seed), bytearray(data)
    if seed % 5 == 0:
        return data[: chance.randrange(1, len(data))]
    size, times = [(_PAGE, 1), (512, 1), (1, 2), (1, 20)][seed % 5 - 1]
    for _ in range(times):
        at = chance.randrange(len(data) // size) * size
        data[at : at + size] = chance.choice([bytes, chance.randbytes])(size)
    return data


def garble(path, table):
    """Change one value in every row, in a way that leaves SQLite's own pages sound."""
    with closing(sqlite3.connect(path)) as db, db:
        column = db.execute(f"PRAGMA table_info({table})").fetchall()[-2][1]
        db.execute(f"UPDATE {table} SET {column} = '[' || ifnull({column}, '')")


def outcomes(path):
    """What each of a run of commands gives, until one fails."""
    tags = path.with_name("tags.csv")
    for arguments in (
        ["status", path, "--format", "json"],
        ["export", path, tags, "--format", "tags-csv"],
        ["export", path, path.with_name("report.html"), "--format", "report"],
        ["ratings", path],
        ["review", path, "3", "--approve"],
    ):
        status, out, err = command(*arguments)
        yield status, err if status else (out, tags.exists() and tags.read_bytes())


def test_commands_on_a_damaged_project_say_so_or_give_the_right_result(reviewed):
    sound, expected, noticed = reviewed.read_bytes(), list(outcomes(reviewed)), 0
    assert not any(status for status, _ in expected)
    for seed in range(rounds := scaled(25, 600)):
        for file in reviewed.parent.iterdir():
            file.unlink()
        reviewed.write_bytes(damaged(sound, seed))
        for (status, result), (_, right) in zip(outcomes(reviewed), expected, strict=True):
            if status:
                assert _EXPLAINED.search(result.replace(str(reviewed), "")), (seed, result)
                noticed += 1
                break
            assert result == right, seed
    print(f"{rounds} damaged projects, {noticed} reported, the rest without effect")


@pytest.mark.parametrize("table", TABLES)
def test_a_changed_value_keeps_a_project_out_of_its_backups(reviewed, table):
    garble(reviewed, table)
    with pytest.raises(FileError, match="is damaged"), Project.open(reviewed) as project:
        back_up(project, Progress())
    assert not backups_of(reviewed)


def use_store(path):
    with Store.open(path) as store:
        assert store.info().name and store.sources() is not None
        store.counts([[("silk",), ("the",), ("of the",), ("trout", "fish")]])
        store.frequencies(["lace", "the", "a child"])
    (text := path.with_name("more.txt")).write_text("silk and lace")
    index(path, [text])


def use_vocabulary(path):
    with Vocabulary.open(path) as vocabulary:
        vocabulary.heading("https://example.org/subjects/pottery")
        vocabulary.find("cloth")
        for typed in ("t", "angl", "history"):
            complete(vocabulary, typed)
        labels = vocabulary.labels_of(["craft", "fish", "textil"])
        vocabulary.numbered(label.number for label in labels)


@pytest.mark.parametrize(
    ("name", "use"), [("demo.store", use_store), ("demo.vocabulary", use_vocabulary)]
)
def test_a_damaged_store_or_vocabulary_works_or_says_so(tmp_path, private_home, name, use):
    sound, noticed = FIXTURES[name].read_bytes(), 0
    for seed in range(rounds := scaled(40, 1000)):
        shutil.rmtree(private_home / "cache", ignore_errors=True)
        (tmp_path / name).write_bytes(damaged(sound, seed))
        try:
            use(tmp_path / name)
        except FileError as error:
            assert _EXPLAINED.search(error.cause), (seed, error)
            noticed += 1
    print(f"{rounds} damaged files, {noticed} reported")
    assert noticed


@pytest.mark.parametrize("suffix", [".curator", ".store"])
def test_commands_refuse_a_newer_file_and_leave_it_alone(reviewed, texts, suffix):
    newer = shutil.copyfile(FIXTURES[f"demo{suffix}"], reviewed.with_name(f"newer{suffix}"))
    with closing(sqlite3.connect(newer)) as db:
        db.execute("PRAGMA user_version = 1000")
    before = newer.read_bytes()
    arguments = ["index", newer, texts] if suffix == ".store" else ["merge", reviewed, newer]
    status, _, err = command(*arguments)
    assert status == 1 and "made by a newer Topic Curator" in err
    assert newer.read_bytes() == before


class UserOfDamage(User):
    def is_counted(self):
        """Damage may keep the tags from ever being counted, so an attempt is enough."""
        return not (self.tally._timer.isActive() or self.tally._counting.is_open)


@pytest.fixture
def user(qtbot, monkeypatch):
    user = UserOfDamage(qtbot)
    monkeypatch.setattr(sys, "excepthook", partial(report_uncaught, user.window))
    yield user
    stop_jobs()


@pytest.mark.parametrize("is_open", scaled([True], [True, False]))
@pytest.mark.parametrize("table", scaled(["ratings", "history", "documents"], TABLES))
def test_the_window_names_damage_whenever_it_is_met(user, reviewed, private_home, table, is_open):
    if is_open:
        user.open(reviewed)
    garble(reviewed, table)
    user.open(reviewed)
    said = []
    steps = [partial(user.topics.panes.open, pane) for pane in PANES] if user.workspace else []
    steps += [partial(user.topics.table.select, id) for id in "210" if user.workspace]
    steps += [partial(user.press, key) for key in ("J", "Ctrl+Z", "Ctrl+Y", "Ctrl+W")]
    for step in [user.settle, *steps]:
        step()
        user.settle()
        while boxes := [b for b in user.window.findChildren(QMessageBox) if b.isVisible()]:
            said.append(boxes[-1].text())
            boxes[-1].escapeButton().click()
            user.focus(boxes[-2] if len(boxes) > 1 else None)
    assert not (private_home / "logs").exists(), said
    assert said and all("demo.curator: the file is damaged" in text for text in said)
