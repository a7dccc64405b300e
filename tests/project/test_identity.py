"""Ids that come to name other records, and records that are only catalogued anew."""

import pytest

import curator
from curator.progress import Progress
from curator.project.adding import add_to_project
from curator.project.exported import load_exported
from curator.project.project import Project
from curator.records.read import read_records
from curator.studies.carry import carry
from tests.project.test_update import OLD, imported, tags, trained
from tests.themes import BEES, rows_of, write_csv, write_marc

OTHERS = rows_of(range(90), [BEES])
SWAPPED = [OLD[1] | {"id": "r0"}, OLD[0] | {"id": "r1"}, *OLD[2:]]
FULL = {"title": "The lighthouses of Cornwall", "abstract": "Keepers, lamps and wrecks at sea."}
BRIEF = FULL | {"abstract": ""}
SWEDISH = {"title": "Fyrarna och deras vaktare vid havet", "abstract": ""}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "p.curator"


@pytest.fixture(params=[write_csv, write_marc])
def write(request, tmp_path):
    suffix = ".csv" if request.param is write_csv else ".mrc"
    return lambda name, rows: request.param(tmp_path / f"{name}{suffix}", rows)


def gifts(path):
    return [id for id, labels in tags(path).items() if "Gifts" in labels]


def renumbered(rows):
    """Each takes the id of another on its own theme."""
    return [row | {"id": f"r{number + 3}"} for number, row in enumerate(rows)]


@pytest.mark.parametrize("rows", [OTHERS, OTHERS[:8], renumbered(OLD)])
def test_another_collection_or_a_renumbered_one_is_refused(path, write, rows):
    with trained(path, write("old", OLD)) as project:
        before = path.read_bytes()
        with pytest.raises(curator.CuratorError, match="another collection"):
            project.update(write("new", rows))
    with Project.open(path) as project, pytest.raises(curator.CuratorError, match="another coll"):
        add_to_project(project, Progress(), records=read_records(write("new", rows)))
    assert path.read_bytes() == before


def test_a_wholly_rewritten_record_keeps_its_verdicts_and_is_named(path, write):
    with imported(path, write("old", OLD)) as project:
        project.add_tag("Gifts", "r0")
        updated = project.update(write("new", [OTHERS[0], *OLD[1:]]))
    assert (updated.new, updated.changed, updated.rewritten) == (0, 1, ("r0",))
    assert "“r0”" in str(updated) and gifts(path) == ["r0"]


def test_records_that_exchange_ids_get_none_of_each_others_work(path, write):
    with imported(path, write("old", OLD)) as project:
        project.add_tag("Gifts", "r0", "r2")
        updated = project.update(write("new", SWAPPED))
        assert (updated.new, updated.changed, updated.retired) == (2, 0, 2)
        assert "“r0”" in str(updated) and gifts(path) == ["r2"]
        assert project.undo() and gifts(path) == ["r0", "r2"] and project.redo()
        assert project.update(write("new", SWAPPED)).untouched == 90


@pytest.mark.parametrize(("row", "expected"), [(OLD[0], ["r0"]), (OTHERS[0], [])])
def test_only_a_retired_record_itself_gets_its_verdicts_back(path, write, row, expected):
    with imported(path, write("old", OLD)) as project:
        project.add_tag("Gifts", "r0")
        project.update(write("fewer", OLD[1:]), retire_missing=True)
        assert project.update(write("one", [row])).new == 1
    assert gifts(path) == expected


@pytest.mark.parametrize("was_updated", [False, True])
def test_a_new_project_keeps_the_work_on_a_replaced_record_from_its_successor(
    path, write, tmp_path, was_updated
):
    rows, again = SWAPPED, tmp_path / "again.curator"
    with imported(path, write("old", OLD)) as project:
        project.add_tag("Gifts", "r0", "r2")
        project.export(tmp_path / "tagged", "table" if "csv" in write("old", OLD).name else "marc")
        if was_updated:
            project.update(write("new", rows))
    with imported(again, write("new", rows)), Project.open(again) as new:
        carry(path, new, Progress())
        assert all(new.catalogue.edition.keys[0] not in each.keys for each in load_exported(new))
    assert gifts(again) == ["r2"]
    if was_updated:
        with Project.open(path) as project:
            add_to_project(project, Progress(), records=read_records(write("new", rows)))
        assert gifts(path) == ["r2"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ({"title": "Lihgthouses", "abstract": ""}, {"title": "Lighthouses", "abstract": ""}),
        (BRIEF, FULL),
        ({"title": "LIGHTHOUSES", "abstract": ""}, FULL),
        (FULL, FULL | {"abstract": "A guide for walkers, with maps."}),
        (FULL, FULL | {"title": SWEDISH["title"]}),
        (BRIEF, SWEDISH),
        (BRIEF | {"subject": "Trinity House"}, {"title": "Majakat", "subject": "Trinity House"}),
        ({"title": "On order", "abstract": ""}, FULL),
    ],
)
def test_a_record_that_is_catalogued_anew_keeps_its_verdicts(path, write, old, new):
    on_order = [{"id": id, "title": "On order", "abstract": "", "subject": ""} for id in "ab"]
    with imported(path, write("old", [OLD[0] | old, *OLD[1:], *on_order])) as project:
        project.add_tag("Gifts", "r0")
        assert project.update(write("new", [OLD[0] | old | new])).changed == 1
    assert gifts(path) == ["r0"]
