import pytest
from PySide6.QtWidgets import QMessageBox, QWidget

from curator.gui.jobs import jobs_running, stop_jobs
from curator.gui.references import manager
from curator.gui.references.download import DownloadDialog
from curator.gui.references.indexing import Indexing
from curator.gui.references.manager import ReferenceManager, index_folder
from curator.gui.session import Session
from curator.reference import indexer, writer
from curator.reference.indexer import index
from curator.reference.library import describe, downloads_folder, stores_folder
from tests.projects import make_project
from tests.reference.corpora import vocabulary, write_documents
from tests.reference.publisher import publishing


@pytest.fixture
def window(qtbot):
    qtbot.addWidget(widget := QWidget())
    return widget


@pytest.fixture
def indexing(window, session):
    (made := Indexing(window)).follow(session)
    return made


@pytest.fixture
def session(tmp_path, window):
    opened = Session(make_project(tmp_path / "a.curator"), window)
    opened.rescore = lambda: None
    yield opened
    opened.close()


@pytest.fixture
def settle(qtbot):
    return lambda: qtbot.waitUntil(lambda: not jobs_running(), timeout=60_000)


@pytest.fixture
def opened(indexing, session, window, settle):
    def open_manager():
        dialog = ReferenceManager(indexing, session, window)
        dialog.show()
        settle()
        return dialog

    return open_manager


def rows(view):
    items = map(view.topLevelItem, range(view.topLevelItemCount()))
    return [[item.text(n) for n in range(view.columnCount())] for item in items]


def choose(button, entry):
    button.menu().actions()[entry].trigger()


def answer(parent, text):
    (box,) = [box for box in parent.findChildren(QMessageBox) if box.isVisible()]
    said = box.text()
    next(button for button in box.buttons() if text in button.text()).click()
    return said


def test_one_step_makes_a_folder_the_reference(
    tmp_path, monkeypatch, indexing, session, window, settle
):
    folder = write_documents(tmp_path / "Letters", [["silk", "lace"]])
    monkeypatch.setattr(manager, "choose_folder", lambda *_: folder)
    for _ in range(2):
        session.choose_sources(reference=None)
        index_folder(window, indexing.build)
        settle()
        assert [session.sources.reference] == list(stores_folder().iterdir())
    assert session.sources.reference.name == "Letters.store"
    assert vocabulary(session.sources.reference) == {"silk": 1, "lace": 1}


def test_a_folder_with_no_text_changes_nothing(
    tmp_path, monkeypatch, indexing, session, window, settle
):
    monkeypatch.setattr(manager, "choose_folder", lambda *_: write_documents(tmp_path / "a", []))
    index_folder(window, indexing.build)
    settle()
    assert "no text" in answer(window, "Cancel")
    assert session.sources.reference is None
    assert not any(stores_folder().iterdir())


@pytest.fixture
def halfway(tmp_path, monkeypatch, qtbot, indexing):
    """A store whose indexing is paused after its first segment."""
    monkeypatch.setattr(indexer, "SEGMENT_WORDS", 1)
    monkeypatch.setattr(indexer, "_BYTES_WORTH_A_PROCESS", 10**9)
    store, save = stores_folder() / "Big.store", writer.StoreWriter.save
    with monkeypatch.context() as patch, qtbot.waitSignal(indexing.grew):
        patch.setattr(
            writer.StoreWriter, "save", lambda *a: (indexing.job.progress.pause(), save(*a))
        )
        indexing.start(store, [write_documents(tmp_path / "text", [["silk"] * 60_000] * 3)])
    return store


def test_quitting_halfway_resumes_at_the_next_launch(halfway, window, settle):
    stop_jobs()
    assert describe(halfway).unfinished
    Indexing(window).resume_unfinished()
    settle()
    assert vocabulary(halfway) == {"silk": 180_000}
    (later := Indexing(window)).resume_unfinished()
    assert later.job is None


def test_a_project_gets_its_store_even_if_the_program_quits_before_the_first_words(
    tmp_path, indexing, session, window, settle
):
    store = stores_folder() / "Letters.store"
    indexing.promise(store)
    index(store, [write_documents(tmp_path / "text", [["silk"]])])
    assert session.sources.reference is None
    Indexing(window).follow(session)
    assert session.sources.reference == store


def test_what_is_cancelled_waits_to_be_finished_by_hand(halfway, indexing, window, opened, settle):
    indexing.job.cancel()
    settle()
    (later := Indexing(window)).resume_unfinished()
    assert later.job is None
    dialog = opened()
    dialog.select(halfway)
    assert rows(dialog.list)[1][1].endswith("Unfinished")
    dialog.resume_button.click()
    settle()
    assert dialog.note.toPlainText().endswith(": 3 files, 180,000 words.")
    assert dialog.resume_button.isHidden()


def test_stores_are_compared_chosen_extended_and_deleted(
    tmp_path, monkeypatch, session, opened, settle
):
    words = list(next(iter(session.topics.values())).words)
    near, far = stores_folder() / "Near.store", stores_folder() / "Far.store"
    index(near, [write_documents(tmp_path / "near", [words[:3]])])
    index(far, [write_documents(tmp_path / "far", [words[:1] * 9])])
    dialog = opened()
    assert [(row[0], row[2], row[5][:1], row[1]) for row in rows(dialog.list)] == [
        ("Built in (WordNet)", "", "", "✓ In use"),
        ("Far", "9", "1", ""),
        ("Near", "3", "3", "Suggested"),
    ]

    dialog.select(far)
    dialog.use_button.click()
    more = write_documents(tmp_path / "more", [words[:5]])
    monkeypatch.setattr(manager, "choose_folder", lambda *_: more)
    choose(dialog.add_button, 0)
    settle()
    assert session.sources.reference == far
    assert rows(dialog.list)[1][1] == "✓ In use, Suggested"
    assert dialog.note.toPlainText().count("Made from") == 2

    dialog.delete_button.click()
    answer(dialog, "Delete")
    settle()
    assert (session.sources.reference, list(stores_folder().iterdir())) == (None, [near])
    assert len(rows(dialog.list)) == 2


def test_a_colleagues_store_is_listed_and_never_deleted(tmp_path, monkeypatch, opened, settle):
    theirs = tmp_path / "Theirs.store"
    index(theirs, [write_documents(tmp_path / "text", [["silk"]])])
    monkeypatch.setattr(manager, "choose_file", lambda *_: theirs)
    choose(opened().new_button, 3)
    settle()
    dialog = opened()
    dialog.select(theirs)
    assert rows(dialog.list)[1][:3] == ["Theirs", "Suggested", "1"]
    dialog.delete_button.click()
    settle()
    assert (len(rows(dialog.list)), theirs.exists()) == (1, True)


def test_a_missing_store_is_explained(tmp_path, session, opened):
    session.choose_sources(reference=tmp_path / "Gone.store")
    dialog = opened()
    assert rows(dialog.list)[1][1] == "✓ In use, Cannot be opened"
    assert "decisions are safe" in dialog.note.toPlainText()


def test_a_table_s_titles_and_text_are_indexed(tmp_path, monkeypatch, session, opened, settle):
    table = tmp_path / "loans.csv"
    table.write_text("id,title,abstract\nA1,Silk,torn\nB2,Lace,damp\n")
    monkeypatch.setattr(manager, "choose_files", lambda *_: [table])
    dialog = opened()
    choose(dialog.new_button, 1)
    settle()
    assert vocabulary(session.sources.reference) == {"silk": 1, "lace": 1, "torn": 1, "damp": 1}


def test_a_download_shows_its_size_first_and_ends_as_the_reference(
    monkeypatch, session, opened, settle
):
    with publishing(monkeypatch) as server:
        dialog = opened()
        choose(dialog.new_button, 2)
        offer = dialog.findChild(DownloadDialog)
        assert (server.requests, offer.download_button.isEnabled()) == ([], False)
        offer.check_button.click()
        settle()
        assert "is free" in offer.summary.text()
        offer.download_button.click()
        settle()
    assert session.sources.reference.stem == "Simple English Wikipedia (2026-01-01)"
    assert vocabulary(session.sources.reference)["trout"] == 1
    assert not any(downloads_folder().iterdir())
