"""One project, open in two programs at once."""

import shutil
import sys

import pytest

from curator.errors import Cancelled, FileError
from curator.progress import Progress
from curator.project import decisions, file
from curator.project.adding import add_to_project
from curator.project.corrections import Corrections
from curator.project.project import Project
from curator.project.tags import assign_tags
from curator.records.record import Collection
from tests.projects import collection_of, make_project, tags_of

IDS = [f"r{n}" for n in range(6)]


@pytest.fixture(params=[True, False], ids=["swapped", "copied back"])
def other(request, project, monkeypatch):
    monkeypatch.setattr(file, "CAN_SWAP", request.param and file.CAN_SWAP)
    decisions.decide(project, ["0"], "approved", "Cloth")
    with Project.open(project.path) as other:
        yield other


def test_an_export_under_way_keeps_its_records_and_tags_while_they_are_replaced(project, other):
    stream = Corrections(project, assign_tags(project)).edits(range(6), codes_headings=False)
    add_to_project(other, Progress(), records=collection_of(IDS[::-1]))
    assert [(each.record.id, bool(each.added)) for each in stream] == [
        (id, id in ("r0", "r1", "r2")) for id in IDS
    ]


def test_an_open_project_follows_the_change_and_goes_on_saving(project, other):
    add_to_project(other, Progress(), records=collection_of(IDS[::-1]))
    decisions.decide(project, ["2"], "approved", "Churches")
    assert list(tags_of(project)) == ["r4", "r2", "r1", "r0"]
    assert tags_of(other) == tags_of(project)


def test_the_one_file_is_whole_in_the_midst_of_a_long_change(project, other, tmp_path):
    def records():
        yield from collection_of(f"n{n}" for n in range(5000)).records
        shutil.copyfile(project.path, tmp_path / "copy.curator")
        raise Cancelled

    with pytest.raises(Cancelled):
        add_to_project(other, Progress(), records=Collection(other.record_source(), records()))
    with Project.open(tmp_path / "copy.curator") as copy:
        assert copy.catalogue.ids() == project.catalogue.ids() == IDS
        assert tags_of(copy) == tags_of(project)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows deletes no open file")
def test_another_project_of_the_same_name_is_not_written_to(project):
    project.path.unlink()
    with make_project(project.path) as another:
        with pytest.raises(FileError, match="moved or deleted"):
            decisions.decide(project, ["0"], "junk")
        assert another.history.steps() == []
