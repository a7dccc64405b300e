from dataclasses import replace
from pathlib import Path

import pytest

from curator.advice.advice import Sources
from curator.errors import CuratorError, FileError
from curator.progress import Progress
from curator.project import decisions
from curator.project.history import Change
from curator.project.project import Project
from curator.project.review import Settings
from curator.project.subjects import approved_subjects
from curator.project.verdicts import set_tags, verdicts_on
from curator.studies.compare import ModelSummary, assess_with, recommend, summarise
from curator.studies.retrain import (
    retrain,
    training_settings,
    try_sizes,
    unwanted_words,
    usual_sizes,
)
from curator.subjects import Subject
from tests.studies.examples import TOPICS, trained_project

GOOD_TWINS = [TOPICS[1], TOPICS[1].replace("stream", "carp"), TOPICS[3]]
WEIGHTS = [[0.5, 0.5, 0], [0, 0.2, 0.8], [0.19, 0.19, 0.62], [0, 0, 1]]


def summary(project, settings=None):
    return summarise(project.path, Sources(), settings or Settings(), Progress())


def test_a_summary_counts_good_topics_and_the_records_they_cover(project_of):
    project = project_of(GOOD_TWINS, WEIGHTS)
    decisions.strike(project, "0", "trout")
    before = project.path.read_bytes()
    found = summary(project)
    alone = assess_with(Sources(), [words.split() for words in GOOD_TWINS], Progress())
    assert found.mean_quality == pytest.approx(sum(a.quality for a in alone) / 3)
    relevance = [a.conceptual for a in alone if a.conceptual is not None]
    assert found.conceptual == pytest.approx(sum(relevance) / len(relevance))
    assert (found.topics, found.good, found.distinct_good, found.flagged) == (3, 2, 1, 1)
    assert found.covered == 2 / 4
    assert summary(project, Settings(threshold=0.1)).covered == 3 / 4
    assert project.path.read_bytes() == before


def test_without_doc_topics_coverage_is_unknown(project):
    assert summary(project).covered is None


@pytest.mark.parametrize(
    ("figures", "best"),
    [
        ([(10, 8, 0.8), (50, 30, 0.78), (200, 70, 0.4)], 50),
        ([(50, 30, 0.8), (100, 32, 0.8)], 50),
        ([(50, 30, None), (100, 45, 0.5)], 100),
        ([(10, 0, 0.0), (20, 0, 0.0)], 10),
    ],
)
def test_the_recommendation_weighs_subjects_coverage_and_size(figures, best):
    blank = ModelSummary(Path("m"), 0, 2.0, None, 0, 0, 0, 100, None, ())
    models = [
        replace(blank, topics=topics, good=good, distinct_good=good, covered=covered)
        for topics, good, covered in figures
    ]
    assert recommend(models)[0].topics == best


def test_unwanted_words_spare_those_of_approved_topics(project_of):
    project = project_of(["silk olive_oil patient", "page vol silk oil", "ibid page cit"])
    decisions.strike(project, "0", "patient")
    decisions.decide(project, ["0"], "approved", "Fabrics")
    assert unwanted_words(project.topics, project.reviews(), ["1"]) == ["patient", "page", "vol"]


def test_retraining_makes_a_new_project_without_the_words(tmp_path):
    with trained_project(tmp_path / "old.curator") as old:
        decisions.set_setting(old, "threshold", 0.3)
        before = old.path.read_bytes()
        retrain(old, tmp_path / "new.curator", Progress(), without=["Patient", "trout"])
        assert old.path.read_bytes() == before
        with pytest.raises(FileError, match="exists already"):
            retrain(old, old.path, Progress())
    with Project.open(tmp_path / "new.curator") as new:
        words = {word for topic in new.topics.values() for word in topic.words}
        assert "silk" in words
        assert words.isdisjoint({"patient", "trout"})
        assert (len(new.topics), len(new.catalogue), new.settings().threshold) == (3, 90, 0.3)
        assert training_settings(new).stop_words == ("Patient", "trout")


def test_retraining_keeps_verdicts_and_tags_by_confidence(tmp_path):
    silk = Subject("Silk")
    with trained_project(tmp_path / "old.curator") as old:
        old.history.apply("As version 1", [Change("settings", ("tag_by",), "weight")])
        set_tags(old, silk, [4], True)
        set_tags(old, silk, [7], False)
        retrain(old, tmp_path / "new.curator", Progress(), topics=2)
    with Project.open(tmp_path / "new.curator") as new:
        assert verdicts_on(new, silk.key) == {4: True, 7: False}
        assert silk.key in approved_subjects(new)
        assert new.settings().tag_by == "confidence"


def test_each_size_is_a_project_and_a_bad_one_is_refused_first(tmp_path):
    with trained_project(tmp_path / "old.curator") as old:
        with pytest.raises(CuratorError, match="number of topics"):
            list(try_sizes(old, [2, 5000], tmp_path, Progress()))
        assert [path.name for path in tmp_path.iterdir()] == ["old.curator"]
        models = list(try_sizes(old, [4, 2, 2], tmp_path, Progress()))
    assert [(m.path.name, m.topics) for m in models] == [
        ("old, 2 topics.curator", 2),
        ("old, 4 topics.curator", 4),
    ]


def test_a_project_without_text_cannot_be_retrained(project, tmp_path):
    with pytest.raises(FileError, match="no records with text"):
        retrain(project, tmp_path / "new.curator", Progress())


def test_usual_sizes_are_round_and_within_limits():
    assert usual_sizes(50) == [25, 40, 50, 75, 100]
    assert (usual_sizes(1), usual_sizes(1000)[-1]) == ([2], 1000)
