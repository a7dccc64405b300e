import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

from curator.io.folders import RESOURCES
from curator.progress import Progress
from curator.project.advising import refresh_advice
from curator.project.demo import SHIPPED_PROJECT, SHIPPED_VOCABULARY, demo_copy
from curator.project.project import Project
from curator.project.stored_advice import load_advice, load_basis, load_sources
from curator.vocabulary.vocabulary import Vocabulary

SCRIPT = RESOURCES.parent / "packaging" / "make_demo.py"


def contents(folder):
    """What a user would see of the demo in this folder, and the versions of its formats."""
    files, versions = [folder / SHIPPED_PROJECT.name, folder / SHIPPED_VOCABULARY.name], []
    for file in files:
        with closing(sqlite3.connect(file)) as db:
            versions += db.execute("PRAGMA user_version")
    lines = (RESOURCES / "demo" / "subjects.csv").read_text("utf-8").splitlines()
    with Project.open(files[0]) as project, Vocabulary.open(files[1]) as vocabulary:
        advice = [
            (round(given.assessment.quality, 2), [label.text for label in given.suggestions])
            for given in load_advice(project).values()
        ]
        basis = {**load_basis(project), "records": None}
        headings = vocabulary.find_all(line.partition(",")[0] for line in lines)
        records = list(project.catalogue)
        return versions, project.topics, records, project.reviews(), headings, basis, advice


def test_the_shipped_demo_is_what_its_script_makes(tmp_path):
    subprocess.run([sys.executable, SCRIPT, tmp_path], check=True)
    shipped = shutil.copytree(SHIPPED_PROJECT.parent, tmp_path / "shipped")
    assert contents(shipped) == contents(tmp_path), "Run packaging/make_demo.py"
    assert bytes(tmp_path.anchor + tmp_path.parts[1], "utf-8") not in SHIPPED_PROJECT.read_bytes()


def test_a_copy_s_advice_is_worked_out_again_if_the_program_has_moved_on(monkeypatch):
    with Project.open(demo_copy()) as project:
        stored, fresh = load_advice(project), {}
        monkeypatch.setattr("curator.advice.advisor.__version__", "99")
        refresh_advice(project, Progress(), fresh.update)
        assert fresh.keys() == stored.keys() == project.topics.keys()
        assert any(label.heading for given in fresh.values() for label in given.suggestions)


def test_a_copy_gets_its_vocabulary_back():
    path = demo_copy()
    with Project.open(path) as project:
        (vocabulary := load_sources(project).vocabulary).unlink()
    assert demo_copy() == path
    assert vocabulary.exists()
