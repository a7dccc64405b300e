"""A project from month to month, through the API and real files."""

import csv
import shutil
from dataclasses import replace

import numpy as np
import pymarc
import pytest

import curator
from curator.api.project import OpenProject
from curator.progress import Progress
from curator.project.create import create_project, train_project
from curator.project.project import Project
from curator.project.stored_scores import MARGIN, held_at_cutoff
from curator.records.read import read_records
from curator.records.record import Collection
from curator.studies.carry import carry
from curator.subjects import Subject
from curator.tagging.data import DEFAULT_CUTOFF, Scores
from curator.training.settings import TrainingSettings
from tests.projects import doc_topics_of, model_of, tags_of
from tests.themes import BEES, THEMES, approve_themes, rows_of, write_csv, write_marc

OLD = rows_of(range(90))
LABELS = list(THEMES)


def trained(path, records):
    train_project(path, read_records(records, Progress()), TrainingSettings(topics=3), Progress())
    project = OpenProject(Project.open(path), Progress())
    approve_themes(project)
    return project


def imported(path, records):
    weights = [[0.9 if number % 3 == topic else 0.05 for topic in range(3)] for number in range(90)]
    doc_topics = doc_topics_of(weights, tuple(row["id"] for row in OLD))
    model, collection = model_of(THEMES.values()), read_records(records, Progress())
    create_project(path, model, Progress(), doc_topics=doc_topics, records=collection)
    project = OpenProject(Project.open(path), Progress())
    for number, label in enumerate(LABELS):
        project.approve(str(number), label)
    return project


@pytest.fixture
def path(tmp_path):
    return tmp_path / "p.curator"


@pytest.fixture
def project(path, tmp_path):
    with imported(path, write_csv(tmp_path / "old.csv", OLD)) as project:
        yield project


def tags(path):
    with Project.open(path) as project:
        return tags_of(project)


def marc_subjects(path):
    with path.open("rb") as file:
        records = list(pymarc.MARCReader(file))
    found = {r["001"].data: [field["a"] for field in r.get_fields("653")] for r in records}
    return {id: labels for id, labels in found.items() if labels}, records


@pytest.mark.parametrize("make", [trained, imported])
def test_new_records_are_tagged_changed_ones_afresh_and_the_rest_as_before(make, path, tmp_path):
    with make(path, write_csv(tmp_path / "old.csv", OLD)) as project:
        project.remove_tag("Textiles", "r0")
        project.add_tag("Gifts", "r1", "r2")
        before = tags(path)
        rows = [*OLD, *rows_of(range(90, 120)), OLD[4] | {"id": "copy"}]
        rows[2] = OLD[2] | {"abstract": f"{THEMES['Textiles']} " * 9}
        rows[3] = OLD[3] | {"subject": "Local history"}
        updated = project.update(write_csv(tmp_path / "new.csv", rows[::-1]))
        after = tags(path)
        assert (updated.new, updated.changed, updated.refreshed) == (31, 1, 1)
        assert (updated.untouched, updated.many_fit_nothing) == (88, False)
        assert sorted(after.pop("r2")) == ["Gifts", "Textiles"]
        assert after.pop("copy") == before["r4"] == ["Fishing"]
        new = {number: after.pop(f"r{number}", None) for number in range(90, 120)}
        assert all(labels in (None, [LABELS[n % 3]]) for n, labels in new.items())
        assert sum(map(bool, new.values())) >= 27
        assert after == {id: labels for id, labels in before.items() if id != "r2"}

        after = tags(path)
        assert project.undo().startswith("Update the records") and tags(path) == before
        assert project.redo() and tags(path) == after


def test_records_that_the_export_lacks_stay_unless_they_are_retired(project, path, tmp_path):
    before = tags(path)
    assert project.update(write_csv(tmp_path / "new.csv", rows_of([90]))).untouched == 90
    assert tags(path) == before | {"r90": ["Textiles"]}
    updated = project.update(write_csv(tmp_path / "all.csv", OLD[1:]), retire_missing=True)
    assert updated.retired == 2
    assert tags(path) == {id: labels for id, labels in before.items() if id != "r0"}


def test_the_same_export_again_is_no_step(project, tmp_path):
    assert project.update(tmp_path / "old.csv").untouched == 90
    assert project.undo() == "Approve topic 2 as “Churches”"


def test_new_records_that_fit_no_subject_are_pointed_out_and_give_topics(project, path, tmp_path):
    themes = [BEES, "coal mine pit shaft seam colliery miner lamp winding strike"]
    updated = project.update(write_csv(tmp_path / "new.csv", rows_of(range(90, 150), themes)))
    assert (updated.new_tagged, updated.many_fit_nothing) == (0, True)
    assert "fit no subject" in str(updated)
    before = tags(path)
    assert project.find_topics("new", 2) == ["3", "4"]
    assert tags(path) == before
    found = [topic for topic in project.topics() if topic.id in "34"]
    (bees,) = [topic for topic in found if topic.words[0].split()[0] in BEES]
    project.approve(bees.id, "Beekeeping")
    project.update(write_csv(tmp_path / "later.csv", rows_of([200], [BEES])))
    after = tags(path)
    assert after["r200"] == ["Beekeeping"] and before.items() <= after.items()
    for _ in range(3):
        project.undo()
    assert len(project.topics()) == 3


def test_a_split_topic_gives_topics_of_its_own_records(project, path):
    before = tags(path)
    ids = project.split_topic("1", 2)
    records = {id for topic in project.topics() if topic.id in ids for id in topic.records}
    assert records and all(int(id[1:]) % 3 == 1 for id in records)
    assert tags(path) == before


def test_records_without_ids_are_recognised_by_their_content(path, tmp_path):
    def export(name, rows):
        return write_csv(tmp_path / name, [{k: r[k] for k in ("title", "abstract")} for r in rows])

    with trained(path, export("old.csv", OLD)) as project:
        project.add_tag("Gifts", "1")
        before = tags(path)
        updated = project.update(export("all.csv", [*rows_of([90]), *OLD]))
        assert (updated.new, updated.untouched, updated.by_content) == (1, 90, True)
        shifted = {str(int(id) + 1): labels for id, labels in before.items()}
        assert shifted.items() <= tags(path).items()
        assert project.update(export("few.csv", rows_of([91, 92, 93]))).new == 3
        assert shifted.items() <= tags(path).items() and tags(path)["92"] == ["Fishing"]


def test_a_file_of_another_kind_changes_nothing(project, path, tmp_path):
    project.subjects()
    before = path.read_bytes()
    with pytest.raises(curator.CuratorError):
        project.update(write_marc(tmp_path / "new.mrc", OLD))
    assert path.read_bytes() == before


def test_verdicts_outlive_the_model(project, path, tmp_path):
    project.remove_tag("Textiles", "r0")
    project.add_tag("Fishing", "r2")
    again = tmp_path / "again.curator"
    records = read_records(write_csv(tmp_path / "new.csv", rows_of(range(120))[::-1]), Progress())
    train_project(again, records, TrainingSettings(topics=3), Progress())
    with Project.open(path) as old, Project.open(again) as new:
        assert "on 2 tags" in carry(old.path, new, Progress())
    assert tags(again) == {"r2": ["Fishing"]}
    with OpenProject(Project.open(again), Progress()) as new:
        approve_themes(new)
    after = tags(again)
    assert "r0" not in after and after["r3"] == ["Textiles"] and "Fishing" in after["r2"]


@pytest.mark.parametrize("is_loaded", [True, False])
def test_corrections_reach_the_catalogue_and_spare_the_cataloguers(path, tmp_path, is_loaded):
    rows = [OLD[0], OLD[1] | {"subject": "Fishing"}, *OLD[2:]]
    with imported(path, write_marc(tmp_path / "old.mrc", rows)) as project:
        project.rename("Textiles", "Textlies")
        project.export(tmp_path / "first.mrc", "marc")
        first, _ = marc_subjects(tmp_path / "first.mrc")
        assert (first["r0"], first["r4"]) == (["Textlies"], ["Fishing"])
        if is_loaded:
            updated = project.update(shutil.copy(tmp_path / "first.mrc", tmp_path / "loaded.mrc"))
            assert (updated.new, updated.changed) == (0, 0)
        project.rename("Textlies", "Textiles")
        project.reject("Fishing")
        project.export(tmp_path / "second.mrc", "marc")
    second, records = marc_subjects(tmp_path / "second.mrc")
    assert (second["r0"], second["r1"], second["r2"]) == (["Textiles"], ["Fishing"], ["Churches"])
    assert "r4" not in second
    assert sum(len(record.get_fields("883")) for record in records) == len(second) - 1


@pytest.mark.parametrize("is_loaded", [True, False])
def test_only_a_tag_in_the_catalogue_outlasts_a_small_fall_in_confidence(
    project, path, tmp_path, is_loaded
):
    project.export(tmp_path / "tagged.csv", "table")
    if is_loaded:
        project.update(shutil.copy(tmp_path / "tagged.csv", tmp_path / "loaded.csv"))
    # Records 0 and 3 went out with Textiles, and record 1 did not.
    falls = np.array([MARGIN / 2, MARGIN / 2, 2 * MARGIN], np.float32)
    learnt = Scores(np.array([1, 0, 3], np.int32), DEFAULT_CUTOFF - falls)
    key = Subject("Textiles").key
    with Project.open(path) as opened:
        records, confidences = held_at_cutoff(opened, {key: learnt})[key]
    assert records[confidences >= DEFAULT_CUTOFF].tolist() == ([0] if is_loaded else [])


def test_another_projects_tags_stay_until_this_one_withdraws_them(path, tmp_path):
    with imported(tmp_path / "earlier.curator", write_marc(tmp_path / "old.mrc", OLD)) as earlier:
        earlier.add_tag("Gifts", "r0")
        earlier.export(tmp_path / "first.mrc", "marc")
    with imported(path, shutil.copy(tmp_path / "first.mrc", tmp_path / "loaded.mrc")) as project:
        assert "Gifts" not in [each.label for each in project.suggestions("r3")]
        project.export(tmp_path / "second.mrc", "marc")
        assert "Gifts" in marc_subjects(tmp_path / "second.mrc")[0]["r0"]
        project.reject("Gifts")
        project.export(tmp_path / "second.mrc", "marc")
        assert marc_subjects(tmp_path / "second.mrc")[0]["r0"] == ["Textiles"]


def test_the_list_of_tags_is_whole_whatever_was_exported_before(project, path, tmp_path):
    project.export(tmp_path / "tagged.csv", "table")
    project.reject("Fishing")
    project.export(tmp_path / "tags.csv", "tags-csv")
    with (tmp_path / "tags.csv").open(encoding="utf-8-sig") as file:
        assert {row["record_id"]: [row["label"]] for row in csv.DictReader(file)} == tags(path)


@pytest.mark.parametrize(
    "call",
    [
        lambda p: p.answer([("r0", "Textiles", False), ("nobody", "Textiles", True)]),
        lambda p: p.answer([("r0", "Textiles", False), ("r1", "No such subject", True)]),
        lambda p: p.answer([("r0", "Textiles", "no")]),
        lambda p: p.accept("http://example.org/none"),
        lambda p: p.reject(None),
        lambda p: p.approve("0", "https://example.org/none"),
        lambda p: p.suggestions("nobody"),
        lambda p: p.approve("0", heading="http://example.org/none"),
    ],
)
def test_an_unknown_record_or_subject_is_an_error_and_changes_nothing(project, call):
    with pytest.raises(curator.CuratorError):
        call(project)
    assert project.undo() == "Approve topic 2 as “Churches”"


def test_an_accepted_subject_keeps_its_records_when_it_is_renamed_at_once(project, path):
    label = project.proposals(1)[0].label
    records = set(project.proposals(1)[0].records)
    project.accept(label)
    project.rename(label, "Collection 7")
    kept = {id for id, labels in tags(path).items() if "Collection 7" in labels}
    assert len(kept & records) > len(records) / 2


def numbered(rows):
    """As pandas writes a table without ids: an unnamed column counts its rows from 0."""
    return [{"": n, "title": r["title"], "abstract": r["abstract"]} for n, r in enumerate(rows)]


def with_gifts(path):
    with Project.open(path) as project:
        titles = {record.id: record.title for record in project.catalogue}
        return [(id, titles[id]) for id, labels in tags_of(project).items() if "Gifts" in labels]


@pytest.mark.parametrize("was_trusted", [False, True])
def test_a_verdict_follows_its_record_and_not_its_row_number(path, tmp_path, was_trusted):
    found = read_records(write_csv(tmp_path / "old.csv", numbered(OLD)))
    if was_trusted:  # As release 1 stored them.
        details = {k: v for k, v in found.source.details.items() if k != "id_is_row_number"}
        records = [replace(record, has_id=True) for record in found.records]
        found = Collection(replace(found.source, details=details), records)
    train_project(path, found, TrainingSettings(topics=3), Progress())
    with OpenProject(Project.open(path), Progress()) as project:
        project.add_tag("Gifts", "1")
        for rows in (OLD[::-1], [OLD[1], *rows_of([90])]):
            updated = project.update(write_csv(tmp_path / "new.csv", numbered(rows)))
            assert (updated.new, updated.changed) == (len(rows) == 2, 0)
            assert with_gifts(path) == [("88", OLD[1]["title"])]


def test_ids_that_were_stored_with_their_formula_keep_their_verdicts(path, tmp_path):
    rows = [row | {"id": f'="{n:03}"'} for n, row in enumerate(OLD)]
    found = read_records(write_csv(tmp_path / "old.csv", rows))
    records = [replace(record, id=f'="{record.id}"') for record in found.records]
    train_project(path, replace(found, records=records), TrainingSettings(topics=3), Progress())
    with OpenProject(Project.open(path), Progress()) as project:
        project.add_tag("Gifts", '="007"')
        project.export(tmp_path / "tagged.csv", "table")
        assert len(list(read_records(tmp_path / "tagged.csv").records)) == len(rows)
        for title in ("Edited", "Edited again"):
            rows[7] |= {"title": title}
            updated = project.update(write_csv(tmp_path / "new.csv", rows))
            assert (updated.new, updated.changed, updated.untouched) == (0, 1, 89)
            assert with_gifts(path) == [("007", title)]
        again = tmp_path / "again.curator"
        train_project(
            again, read_records(tmp_path / "new.csv"), TrainingSettings(topics=3), Progress()
        )
    with Project.open(path) as old, Project.open(again) as new:
        carry(old.path, new, Progress())
    assert with_gifts(again) == [("007", "Edited again")]


def test_a_few_records_without_ids_are_not_doubled_when_they_are_refreshed(path, tmp_path):
    rows = [OLD[0] | {"id": ""}, *OLD[1:]]
    with trained(path, write_csv(tmp_path / "old.csv", rows)) as project:
        rows[0] |= {"subject": "Textiles"}
        updated = project.update(write_csv(tmp_path / "new.csv", rows[::-1]))
    assert (updated.new, updated.refreshed, updated.untouched) == (0, 1, 89)


def test_after_an_update_a_tag_by_hand_moves_no_other_subjects_confidences(project, tmp_path):
    project.update(write_csv(tmp_path / "new.csv", rows_of(range(90, 120))))
    before = project.tags("r1")
    project.add_tag("Textiles", "r2")
    assert project.tags("r1") == before


def test_new_records_tagged_as_often_as_the_old_are_not_pointed_out(project, tmp_path):
    project.reject("Fishing", "Churches")
    updated = project.update(write_csv(tmp_path / "new.csv", rows_of(range(90, 150))))
    assert updated.new_tagged <= 20 and not updated.many_fit_nothing


def test_a_cataloguers_subject_goes_neither_to_a_namesake_nor_back_on_its_record(path, tmp_path):
    def untitled(id, subject):
        return {"id": id, "title": "Untitled", "abstract": "", "subject": subject}

    rows = [*OLD, untitled("u0", "Fishing"), *(untitled(f"u{n}", "Maps") for n in range(1, 9))]
    with trained(path, write_csv(tmp_path / "old.csv", rows)) as project:
        assert tags(path)["u0"] == ["Fishing"]
        project.update(write_csv(tmp_path / "new.csv", [untitled("u9", "")]))
        assert "u9" not in tags(path)
        project.update(write_csv(tmp_path / "edited.csv", [untitled("u0", "Maps")]))
        assert "u0" not in tags(path)
