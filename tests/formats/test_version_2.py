"""A project of the second release, which every later one must open whole.

The file is never made again, and what is expected of it never changes.
"""

import csv
import shutil
from pathlib import Path

import pytest

from curator.export.run import ExportOptions, export
from curator.io.folders import RESOURCES
from curator.progress import Progress
from curator.project.backups import copy_project
from curator.project.exported import load_exported
from curator.project.project import Project
from curator.project.review import Review, Settings
from curator.project.stored_advice import load_advice
from curator.project.stored_scores import stored_bases, stored_scores
from curator.project.tags import assign_tags
from curator.project.update import update_project
from curator.project.verdicts import load_verdicts
from curator.studies.ratings import Rating, load_ratings
from curator.subjects import Subject
from curator.tagging.data import Verdict

TEXTILES = "<http://example.org/subjects/textiles>"


@pytest.fixture
def project(tmp_path):
    path = Path(shutil.copy(Path(__file__).with_name("version-2") / "demo.curator", tmp_path))
    with Project.open(path) as project:
        yield project


def decided(project):
    return {
        id: (review.decision, [subject.label for subject in review.subjects])
        for id, review in project.reviews().items()
        if review != Review()
    }


def test_the_records_and_both_models(project, tmp_path):
    assert project.runs() == [0, 1] and project.topic("1").words[:2] == ("trout", "salmon")
    assert [topic.id for topic in project.model(1).topics][:2] == ["28", "29"]
    first, *others, last = project.catalogue
    assert first.text.endswith("Second edition.") and len(others) == 149
    assert (last.id, last.title) == ("LS9001", "Silk and lace")
    assert set(load_advice(project)) == set(project.topics)
    copy_project(project, tmp_path / "checked.curator", Progress())  # Verifies every row.


def test_decisions_settings_and_verdicts(project):
    assert decided(project) == {
        "0": ("approved", ["Textiles"]),
        "1": ("approved", ["Pêche à la ligne", "Rivers"]),
        "2": ("junk", []),
        "3": ("unreviewed", ["Churches"]),
        "4": ("unreviewed", []),
        "5": ("junk", []),
    }
    assert project.review("4").carried.subjects[0].label == "Railways--History"
    assert project.settings() == Settings(0.65, 3, "strict", ("Things",), sureness="more")
    standings = {key: standing.decision for key, standing in project.standings().items()}
    assert standings == {
        "harbours": "accepted",
        "miscellany": "rejected",
        "local history": "by hand",
    }
    local = Subject("Local history").key
    assert set(load_verdicts(project)) == {
        Verdict(1, TEXTILES, True, "hand"),
        Verdict(2, local, True, "hand"),
        Verdict(3, local, True, "hand"),
        Verdict(44, TEXTILES, True, "sample"),
        Verdict(100, TEXTILES, False, "question"),
    }
    assert load_ratings(project)["Rater B"] == {"2": Rating(1)}


def test_the_spreadsheet_comes_back_and_the_last_export_is_remembered(project, tmp_path):
    remembered = {each.subject.label for each in load_exported(project)}
    assert remembered >= {"Textiles", "Pêche à la ligne", "Rivers", "Local history"}
    export(project, tmp_path / "tagged.csv", "table", ExportOptions(), Progress())
    with (tmp_path / "tagged.csv").open(encoding="utf-8-sig", newline="") as file:
        subjects = {row["id"]: row["subjects"] for row in csv.DictReader(file)}
    assert len(subjects) == 151
    assert "Textiles" in subjects["LS0002"] and "Textiles" not in subjects["LS0101"]
    assert "Rivers" in subjects["LS0036"]


def test_its_own_model_places_new_records(project, tmp_path):
    header, *rows = (RESOURCES / "demo" / "records.csv").read_text("utf-8").splitlines()
    news = [f"N{row} Reprinted." for row in rows[:40] if not row.endswith('"')]
    (tmp_path / "new.csv").write_text("\n".join([header, *news]), "utf-8")
    assert update_project(project, tmp_path / "new.csv", Progress()).new == len(news) > 0
    placed = [project.catalogue.weights(topic.id).records for topic in project.model(1).topics]
    assert any((records > 150).any() for records in placed)


def test_the_history_goes_forward_and_back_to_before_the_update(project):
    assert project.history.redo().name == "Approve topic 6 as “Shipping”"
    while project.history.undo():
        pass
    project.catch_up()
    assert (len(project.catalogue), len(project.topics)) == (150, 28)
    assert not load_verdicts(project) and not project.standings()
    assert project.settings() == Settings()


def test_its_confidences_stand_until_something_is_decided(project):
    stored = {key: stored_scores(project, key) for key in stored_bases(project)}
    assert stored
    for key, scores in assign_tags(project).scores.items():
        assert scores.confidences.tolist() == stored[key].confidences.tolist()
