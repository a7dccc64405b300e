import subprocess
import sys

import pytest

from curator.advice.advice import Sources
from curator.progress import Progress
from curator.project import decisions
from curator.project.advising import current_advice, refresh_advice
from curator.project.stored_advice import load_advice, load_grounds, save_sources
from curator.reference.indexer import index
from tests.projects import TOPICS


@pytest.fixture
def store(tmp_path):
    (tmp_path / "text.txt").write_text(" and then ".join(TOPICS * 3))
    index(tmp_path / "text.store", [tmp_path / "text.txt"], Progress())
    return tmp_path / "text.store"


def rescored(project):
    """The ids of the topics that a refresh found to be out of date."""
    batches = []
    refresh_advice(project, Progress(), batches.append)
    return set().union(*batches)


def test_stored_advice_comes_back_as_it_was_given(project):
    given = {}
    refresh_advice(project, Progress(), given.update)
    assert load_advice(project) == given
    assert all(advice.suggestions for id, advice in given.items() if id != "3")


def test_striking_a_word_rescores_that_topic_alone(project):
    before = current_advice(project, Progress())["0"].assessment
    assert rescored(project) == set()
    decisions.strike(project, "0", "patient")
    assert rescored(project) == {"0"}
    after = load_advice(project)["0"].assessment
    assert "patient" not in after.word_scores
    assert after.pmi > before.pmi


def test_a_barred_label_is_not_suggested_again(project):
    first = current_advice(project, Progress())["1"].suggestions[0].text
    decisions.set_setting(project, "never_suggest", (first.upper(),))
    rescored(project)
    assert first not in [each.text for each in load_advice(project)["1"].suggestions]


def test_a_missing_store_leaves_its_scores(project, store):
    save_sources(project, Sources(reference=store))
    scored = current_advice(project, Progress())
    assert load_grounds(project)["0"].basis["store"]["name"] == "text"
    store.unlink()
    progress = Progress()
    refresh_advice(project, progress)
    assert load_advice(project) == scored
    assert "text.store" in progress.warnings[0]


def test_topics_and_stored_advice_are_listed_without_the_heavy_libraries(project):
    refresh_advice(project, Progress())
    script = """
import pathlib, sys
from curator.project import backups, decisions, project, stored_advice, subjects
with project.Project.open(pathlib.Path(sys.argv[1])) as opened:
    assert stored_advice.load_advice(opened).keys() == opened.shares().keys()
    subjects.approved_subjects(opened)
print(*sys.modules)
"""
    loaded = subprocess.check_output([sys.executable, "-c", script, project.path], text=True)
    heavy = {"numpy", "sqlite_utils", "curator.records", "curator.vocabulary", "curator.lexicon"}
    assert heavy.isdisjoint(loaded.split())
