"""Files of the first release, which every later one must open whole.

The files are never made again, and what is expected of them never changes.
"""

import csv
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from curator.advice.advice import Sources
from curator.export.run import ExportOptions, export
from curator.gui.jobs import jobs_running, stop_jobs
from curator.gui.window import MainWindow
from curator.progress import Progress
from curator.project.backups import backups_of, copy_project
from curator.project.project import Project
from curator.project.review import Carried, Review, Settings
from curator.project.stored_advice import load_advice, load_grounds, load_sources
from curator.project.verdicts import load_verdicts
from curator.reference.indexer import index
from curator.reference.store import Store
from curator.reference.words import stored_words
from curator.studies.detection import IntrusionAnswer, load_answers
from curator.studies.intrusion import IntrusionQuestion, IntrusionTest, questions
from curator.studies.ratings import Rating, load_ratings
from curator.subjects import Heading, Subject
from curator.tagging.data import Verdict
from curator.vocabulary.completion import complete
from curator.vocabulary.keys import bag_of
from curator.vocabulary.vocabulary import Vocabulary
from tests.projects import review_of
from tests.reference.corpora import brute_force, counted, windows_of

BASE = "https://example.org/subjects/"
TEXTILES = Heading("Textiles", f"{BASE}textiles", "demo", "en", ("Crafts",))
RAILWAYS = Heading("Railways--History", f"{BASE}railways", "demo", "en", (), "xx")
EARLIER = Carried("approved", (Subject.of(RAILWAYS),), "12", ("train", "railway", "track"))
REVIEWS = {
    "0": review_of("approved", TEXTILES, struck=("patient",)),
    "1": review_of("approved", "Pêche à la ligne", threshold=0.7),
    "2": Review("junk"),
    "3": review_of("unreviewed", "Churches", note="Chapels too?\nAsk the archivist."),
    "4": Review(carried=EARLIER),
    "5": Review("junk"),
}


@pytest.fixture
def folder(tmp_path):
    """Copies, since opening a file may upgrade it."""
    return shutil.copytree(Path(__file__).with_name("version-1"), tmp_path / "copies")


@pytest.fixture
def project(folder):
    with Project.open(folder / "demo.curator") as project:
        yield project


def reviewed(reviews):
    return {id: review for id, review in reviews.items() if review != Review()}


def test_the_model_and_its_records(project, tmp_path):
    assert list(project.topics) == [str(number) for number in range(28)]
    assert project.topic("1").words[:4] == ("trout", "salmon", "fish", "fishing")
    first, *others = project.catalogue
    assert (first.id, first.title, len(others)) == (
        "LS0001",
        "A child's guide to pier fishing",
        149,
    )
    assert first.original.startswith(b'["LS0001","A child')
    assert project.record_source().details["header"] == ["id", "title", "description"]
    assert project.source_files() == [Path("/library/records.csv")]
    found = project.catalogue.weights("0")
    assert found.records.tolist() == [44, 100, 33, 45, 58, 129, 141, 7, 88]
    assert found.weights[[0, -1]] == pytest.approx([8 / 11, 2 / 13])
    assert project.shares()["0"] == pytest.approx(0.026867, abs=1e-6)
    copy_project(project, tmp_path / "checked.curator", Progress())  # Verifies every row.


def test_decisions_settings_and_spot_checks(project):
    assert reviewed(project.reviews()) == REVIEWS
    assert project.settings() == Settings(0.65, 3, "strict", ("Things",), tag_by="weight")
    key = Subject.of(TEXTILES).key
    assert set(load_verdicts(project)) == {
        Verdict(1, key, True, "hand"),
        Verdict(44, key, True, "question"),
        Verdict(100, key, False, "question"),
    }


def test_the_file_as_it_was_is_kept_as_a_backup(folder):
    path = folder / "demo.curator"
    with closing(sqlite3.connect(path)) as db:
        before = list(db.iterdump())
    progress = Progress()
    Project.open(path, progress).close()
    (backup,) = backups_of(path)
    assert backup.decided() == 4 and str(backup.path) in progress.warnings[0]
    with closing(sqlite3.connect(backup.path)) as db:
        assert list(db.iterdump()) == before


def test_a_project_that_is_only_read_is_left_in_its_format(folder):
    path = folder / "demo.curator"
    before = path.read_bytes()
    with Project.open(path, leave_unchanged=True) as project:
        assert reviewed(project.reviews()) == REVIEWS and project.is_read_only
    assert path.read_bytes() == before


def test_the_exported_tags(project, tmp_path):
    export(project, tmp_path / "tags.csv", "tags-csv", ExportOptions(), Progress())
    with (tmp_path / "tags.csv").open(encoding="utf-8-sig") as file:
        assert [(row["record_id"], row["label"]) for row in csv.DictReader(file)] == [
            ("LS0002", "Textiles"),
            ("LS0036", "Pêche à la ligne"),
            ("LS0045", "Textiles"),
            ("LS0051", "Pêche à la ligne"),
            ("LS0116", "Pêche à la ligne"),
        ]


def test_ratings_and_intrusion_answers(project):
    assert load_ratings(project) == {
        "Rater A": {"0": Rating(3, "silk", ("patient",), "Fabrics")},
        "Rater B": {"2": Rating(1)},
    }
    test = IntrusionTest("closest", 7)
    asked = IntrusionQuestion(
        "1", ("fishing", "storm", "angler", "fish", "trout", "salmon"), "storm"
    )
    assert load_answers(project, test) == {"Rater A": [IntrusionAnswer(asked, ("storm", "trout"))]}
    assert asked in questions(project.model().topics, test)


def test_the_advice_and_what_it_rests_on(project):
    advice = load_advice(project)
    assert len(advice) == 28
    assert advice["0"].suggestions[0].heading == TEXTILES
    assert [found.kind for found in advice["2"].assessment.findings] == ["numerals"]
    assert load_grounds(project)["0"].basis["store"]["words"] == 1843
    library = Path("/library")
    assert load_sources(project) == Sources(library / "demo.store", library / "demo.vocabulary")


def test_the_history_goes_forward_and_back_to_the_start(project):
    history = project.history
    assert [step.undone for step in history.steps()] == [True] * 2 + [False] * 18
    assert {step.who for step in history.steps()} == {"librarian"}
    assert history.redo().name == "Approve topic 6 as “Shipping”"
    assert history.redo().name == "Mark topic 7 as junk"
    redone = {"6": review_of("approved", "Shipping"), "7": Review("junk")}
    assert reviewed(project.reviews()) == REVIEWS | redone
    assert all(history.undo() for _ in range(20))
    assert not reviewed(project.reviews()) and not load_ratings(project)
    assert project.settings() == Settings(tag_by="weight") and not load_verdicts(project)


def test_the_window_opens_where_it_was_left(qtbot, folder):
    qtbot.addWidget(window := MainWindow())
    window.open_project(folder / "demo.curator")
    qtbot.waitUntil(lambda: not jobs_running(), timeout=60_000)
    assert window.workspace.view.table.current == "3"
    assert window.workspace.view.panes.open_name == "Note"
    assert reviewed(window.session.reviews) == REVIEWS
    window.close()
    stop_jobs()


def test_the_store_gives_exact_counts_and_can_be_extended(project, folder):
    path, terms = folder / "demo.store", [("silk",), ("lace",), ("the",), ("of the", "a")]
    with Store.open(path) as store:
        assert (store.info().words, store.info().documents) == (1843, 150)
        assert [source.path for source in store.sources()] == [Path("/library/records.csv")]
    documents = [[word.decode() for word in stored_words(r.text)] for r in project.catalogue]
    assert counted(path, terms) == brute_force(windows_of(documents, 10), terms)
    (folder / "more.txt").write_text("silk and lace")
    assert index(path, [folder / "more.txt"]).words == 1846
    documents.append(["silk", "and", "lace"])
    assert counted(path, terms) == brute_force(windows_of(documents, 10), terms)


def test_the_vocabulary_finds_its_headings(folder):
    with Vocabulary.open(folder / "demo.vocabulary") as vocabulary:
        info = vocabulary.info
        assert (info.name, info.code, info.count) == ("Demo subjects", "demo", 5)
        assert (info.language, info.languages) == ("en", ("en", "fr"))
        assert vocabulary.heading(RAILWAYS.uri) == RAILWAYS
        assert {vocabulary.find(text) for text in ("cloth", "etoffes", "Textils")} == {TEXTILES}
        (found,) = complete(vocabulary, "angl")
        assert (found.heading.text, found.alternative) == ("Fishing", "Sea angling")
        labels = vocabulary.labels_of([bag_of("textile")])
        assert vocabulary.numbered(label.number for label in labels) == [TEXTILES]
