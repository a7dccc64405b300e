import sys
from pathlib import Path

import pytest

from curator.errors import FileError
from curator.progress import Progress
from curator.project import decisions
from curator.project.backups import KEPT, back_up, backups_of, copy_project, restore
from curator.project.exported import load_exported, remember
from curator.project.project import Project
from curator.subjects import Subject

VERSION_1 = Path(__file__).parents[1] / "formats" / "version-1" / "demo.curator"


def test_backups_rotate_and_unchanged_work_adds_none(project):
    for number in range(KEPT + 2):
        decisions.decide(project, ["0"], "approved", f"Label {number}")
        back_up(project, Progress())
        back_up(project, Progress())
    labels = []
    for backup in backups_of(project.path):
        with Project.open(backup.path) as copy:
            labels.append(copy.review("0").label)
    assert labels == [f"Label {number}" for number in range(KEPT + 1, 1, -1)]


def test_an_export_is_work_to_back_up(project):
    back_up(project, Progress())
    remember(project, {Subject("Cloth"): [0]}, marked=True)
    back_up(project, Progress())
    with Project.open(backups_of(project.path)[0].path) as newest:
        assert len(load_exported(newest)) == 1


def test_a_backup_of_release_1_and_a_renamed_one_are_left_as_they_are(project):
    back_up(project, Progress())
    (first,) = (each.path for each in backups_of(project.path))
    renamed = first.rename(first.with_stem(f"{first.stem}-keep"))
    first.write_bytes(old := VERSION_1.read_bytes())
    back_up(project, Progress())
    assert first.read_bytes() == old
    assert renamed in [each.path for each in backups_of(project.path)]


def test_a_restored_backup_is_a_new_file(project):
    decisions.decide(project, ["0"], "approved", "Cloth")
    back_up(project, Progress())
    decisions.reset(project, ["0"])
    with Project.open(restore(backups_of(project.path)[0], project.path, Progress())) as restored:
        assert restored.path == project.path.with_name("review (restored).curator")
        assert restored.review("0").label == "Cloth"
    assert project.review("0").label == ""


def test_a_damaged_project_is_not_backed_up(project):
    root = project.db.execute("SELECT rootpage FROM sqlite_master WHERE name = 'records'")
    offset = (root.fetchone()[0] - 1) * project.db.execute("PRAGMA page_size").fetchone()[0]
    with project.path.open("rb+") as file:
        file.seek(offset)
        file.write(b"\xff" * 64)
    with Project.open(project.path) as damaged, pytest.raises(FileError, match="damaged"):
        back_up(damaged, Progress())
    assert backups_of(project.path) == []


@pytest.mark.skipif(sys.platform == "win32", reason="Windows deletes no open file")
def test_a_project_whose_file_is_deleted_refuses_changes_but_can_be_copied(project, tmp_path):
    decisions.decide(project, ["0"], "approved", "Cloth")
    project.path.unlink()
    with pytest.raises(FileError, match="moved or deleted"):
        decisions.decide(project, ["3"], "junk")
    copy_project(project, tmp_path / "rescued.curator", Progress())
    with Project.open(tmp_path / "rescued.curator") as rescued:
        assert rescued.review("0").label == "Cloth"
