from dataclasses import replace

import pytest
from PySide6.QtWidgets import QMessageBox, QWidget

from curator.advice.advice import Sources
from curator.gui.jobs import jobs_running
from curator.gui.session import Session
from curator.gui.vocabularies import VocabularyManager
from curator.gui.vocabulary_settings import VocabularySettings
from curator.project.lookup import find_subject
from curator.project.stored_advice import load_sources, save_sources
from curator.records.record import Record
from curator.vocabulary.library import import_vocabulary, list_vocabularies
from curator.vocabulary.vocabulary import Vocabulary
from tests.projects import collection_of, make_project

LCSH = "<http://id.loc.gov/authorities/subjects/sh1>\tFishing\n"
OWN = "uri,label_en,label_fi\nhttp://example.org/1,Fishing,kalastus\n"


@pytest.fixture
def session(qtbot, tmp_path):
    session = Session(make_project(tmp_path / "review.curator"))
    yield session
    session.close()


@pytest.fixture
def manager(qtbot, session):
    manager = VocabularyManager(session)
    qtbot.addWidget(manager)
    manager.open()
    return manager


@pytest.fixture
def bring(qtbot, manager, tmp_path):
    def bring(content, meanwhile=lambda: None):
        source = tmp_path / "terms.txt"
        source.write_text(content)
        manager.import_file(source)
        assert not manager.import_button.isEnabled()
        meanwhile()
        qtbot.waitUntil(lambda: not jobs_running(), timeout=60_000)

    return bring


def row(manager):
    return [manager.list.currentItem().text(column) for column in (0, 1, 2, 3, 5)]


def test_an_import_gives_the_project_its_headings(manager, session, bring):
    assert not manager.use_button.isEnabled()
    bring(LCSH)
    assert row(manager) == ["LCSH", "1", "English", "lcsh", "✓ In use"]
    assert load_sources(session.project).vocabulary == list_vocabularies()[0].path
    assert session.advice["1"].suggestions[0].heading.text == "Fishing"
    assert manager.findChild(VocabularySettings) is None
    manager.use_button.click()
    assert session.sources.vocabulary is None
    assert manager.use_button.text() == "&Use in this project"


def test_an_unknown_vocabulary_s_code_is_asked_for(qtbot, manager, session, bring):
    bring(OWN)
    settings = manager.findChild(VocabularySettings)
    settings.code.setText("our own")
    settings.save_button.click()
    assert settings.isVisible()
    assert "not a MARC source code" in settings.problem.text()
    settings.code.setText("ERICD")
    settings.language.setCurrentText("Finnish")
    settings.save_button.click()
    assert row(manager) == ["terms", "1", "Finnish", "ericd", "✓ In use"]
    qtbot.waitUntil(lambda: not jobs_running(), timeout=60_000)
    heading = session.advice["1"].suggestions[0].heading
    assert (heading.text, heading.vocabulary) == ("kalastus", "ericd")


def test_giving_the_code_does_not_fix_the_language(manager, bring):
    bring(OWN)
    for choice, for_finnish_records in ((None, "fi"), ("English", "en"), ("Automatic", "fi")):
        if choice:
            manager.settings_button.click()
        (settings,) = filter(QWidget.isVisible, manager.findChildren(VocabularySettings))
        settings.language.setCurrentText(choice or "")
        settings.save_button.click()
        with Vocabulary.open(list_vocabularies()[0].path, "fi") as vocabulary:
            assert vocabulary.info.language == for_finnish_records


def test_rows_that_were_left_out_are_shown(manager, bring):
    bring(f"{LCSH}Total\t1\n")
    box = manager.findChild(QMessageBox)
    assert "left out 1 row" in box.text() + box.informativeText()


def test_a_bad_file_is_explained(manager, bring):
    bring("uri,label\n")
    assert "no headings were found" in manager.findChild(QMessageBox).text()
    assert manager.import_button.isEnabled()


def test_an_import_outlasts_the_dialog_and_ends_without_breaking_in(qtbot, manager, session, bring):
    with qtbot.waitSignal(manager.imported) as said:
        bring(LCSH, meanwhile=manager.accept)
    assert said.args == ["LCSH is ready, and this project now uses it."]
    assert not manager.isVisible()
    assert session.sources.vocabulary is not None


def test_a_question_brings_the_dialog_back(manager, bring):
    bring(OWN, meanwhile=manager.accept)
    assert manager.findChild(VocabularySettings).isVisible()


def test_an_import_is_not_given_to_a_project_that_has_been_left(manager, session, bring):
    bring(LCSH, meanwhile=lambda: manager.set_session(None))
    assert manager.status.text() == "LCSH is ready."
    assert session.sources.vocabulary is None


def test_deleting_asks_first_and_releases_the_project(manager, session, bring):
    bring(LCSH)
    manager.delete_button.click()
    assert len(list_vocabularies()) == 1
    question = manager.findChild(QMessageBox)
    next(button for button in question.buttons() if button.text() == "Delete").click()
    assert list_vocabularies() == []
    assert session.sources.vocabulary is None


def test_a_heading_chosen_by_hand_is_in_the_language_of_the_records(qtbot, tmp_path):
    source = tmp_path / "two.ttl"
    source.write_text(
        "@prefix s: <http://www.w3.org/2004/02/skos/core#> .\n"
        '<http://example.org/1> a s:Concept; s:prefLabel "fishing"@en, "fiske"@sv .',
        "utf-8",
    )
    text = "Det är en bok om fiske och om hur man har fångat lax i älven under många år"
    records = replace(
        collection_of("abcdef"), records=[Record(id, f"{text} {id}", "") for id in "abcdef"]
    )
    topics = ["fiske älven fångat många bok", "kyrkan tornet valvet altaret", "sömnad tyget", "ön"]
    project = make_project(tmp_path / "sv.curator", topics, records=records)
    save_sources(project, Sources(vocabulary=import_vocabulary(source)))
    session = Session(project)
    assert session.vocabulary.heading("http://example.org/1").text == "fishing"
    session.rescore()
    qtbot.waitUntil(lambda: not jobs_running(), timeout=60_000)
    assert session.vocabulary.heading("http://example.org/1").text == "fiske"
    assert find_subject(project, "http://example.org/1").label == "fiske"
    session.close()
