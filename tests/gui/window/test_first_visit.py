"""What is offered when a project opens."""

import shutil
from pathlib import Path

import pytest

from curator.project.demo import demo_copy
from curator.project.project import Project
from curator.project.stored_advice import load_sources
from curator.vocabulary.library import import_vocabulary
from tests.projects import make_project

VERSION_1 = Path(__file__).parents[2] / "formats" / "version-1" / "demo.curator"


def offered(user):
    return [name for strip in user.workspace.offers.strips for name in strip.buttons]


@pytest.fixture
def downloadable(monkeypatch):
    monkeypatch.setattr("curator.text.encoder.encoder_installed", lambda: True)
    monkeypatch.setattr("curator.text.encoder.download_encoder", lambda progress: None)


def test_a_version_1_project_keeps_its_tags_until_the_offer_is_taken(newcomer, tmp_path):
    user = newcomer().open(Path(shutil.copy(VERSION_1, tmp_path)))
    assert user.tally.figures.tagging.by_weight
    user.focus()
    user.press("F6", "Return")
    user.settle()
    assert user.workspace.view_name == "Subjects"
    assert not user.tally.figures.tagging.by_weight
    user.press("Ctrl+Z")
    user.settle()
    assert user.tally.figures.tagging.by_weight


def test_the_language_model_is_offered_once(downloadable, user, tmp_path):
    assert offered(user)[0].startswith("Download it")
    user.press("F6", "Return")
    user.settle()
    with Project.open(user.session.path) as project:
        assert load_sources(project).encoder
    make_project(tmp_path / "next.curator").close()
    assert offered(user.open(tmp_path / "next.curator")) == []


def test_offers_wait_for_an_answer_and_news_only_for_the_next_decision(
    downloadable, newcomer, path, tmp_path
):
    (tmp_path / "list.csv").write_text("Heading\nTextiles\nFishing\n")
    vocabulary = import_vocabulary(tmp_path / "list.csv", code="local")
    user = newcomer().open(path)
    user.window.summarise("Found 4 topics.")
    assert {"No, thanks", "Use it", "Close"} <= {*offered(user)}
    user.press("J")
    assert {"No, thanks", "Use it", "Close"} - {*offered(user)} == {"Close"}
    user.session.choose_sources(vocabulary=vocabulary)
    assert offered(user)[1:] == ["No, thanks"]


def test_the_demo_keeps_its_advice_where_the_language_model_is_at_hand(newcomer, monkeypatch):
    monkeypatch.setattr("curator.text.encoder.encoder_ready", lambda: True)
    assert not newcomer().open(demo_copy()).session.sources.encoder
