"""Make the demo's project and vocabulary from the text files in resources/demo.

    python packaging/make_demo.py [FOLDER]

Run it when those files, the advice or a file format have changed; a test says when.
"""

import re
import shutil
import sqlite3
import sys
import tempfile
from collections.abc import Sequence
from contextlib import closing
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np

from curator.advice.advice import Sources
from curator.progress import Progress
from curator.project.advising import refresh_advice
from curator.project.create import create_project
from curator.project.demo import SHIPPED_PROJECT, SHIPPED_VOCABULARY, demo_model
from curator.project.editions import save_edition
from curator.project.project import Project
from curator.project.review import Review
from curator.project.stored_advice import save_sources
from curator.records.read import read_records
from curator.records.record import Record
from curator.subjects import Subject
from curator.topics import DocTopics, TopicModel
from curator.vocabulary.build import build
from curator.vocabulary.formats.lists import read_list
from curator.vocabulary.library import configure
from curator.vocabulary.vocabulary import Vocabulary

_SOURCES = SHIPPED_PROJECT.parent
# The review has begun, so that every view has something to show.
_APPROVED = {"1": "Fishing", "3": "Churches", "6": "Ships", "14": "Agriculture", "19": "Mining"}
# The weight that a record keeps for none of the topics, counted in words.
_UNEXPLAINED = 1.5


def make_vocabulary(path: Path) -> None:
    source = _SOURCES / "subjects.csv"
    build(path, source, read_list(source, Progress()), 0.5, Progress())
    configure(path, name="Saltmere list", code="local")


def make_project(path: Path, subjects: Path) -> None:
    model, progress, sources = demo_model(), Progress(), Sources(vocabulary=subjects)
    collection = read_records(_SOURCES / "records.csv", progress, encoding="utf-8")
    weights = _doc_topics(model, list(collection.records))
    create_project(path, model, progress, doc_topics=weights, records=collection, sources=sources)
    with Project.open(path) as project, Vocabulary.open(subjects) as vocabulary:
        headings = vocabulary.find_all(_APPROVED.values())
        with project.file.writing():
            for topic_id, label in _APPROVED.items():
                review = Review(decision="approved", subjects=(Subject.of(headings[label]),))
                project.history.set_for_good("reviews", (topic_id,), asdict(review))
        refresh_advice(project, progress)
        _forget_paths(project)


def _doc_topics(model: TopicModel, records: Sequence[Record]) -> DocTopics:
    """A topic's weight in a record follows the number of its words that the record uses."""
    used = [set(re.findall(r"\w+", f"{r.title} {r.text}".lower())) for r in records]
    shared = np.array([[len(words & set(t.words)) for t in model.topics] for words in used])
    weights = shared / (shared.sum(axis=1, keepdims=True) + _UNEXPLAINED)
    documents, topics = (axis.astype(np.int32) for axis in weights.nonzero())
    names = tuple(record.id for record in records)
    return DocTopics(len(records), names, documents, topics, weights[documents, topics])


def _forget_paths(project: Project) -> None:
    edition = project.catalogue.edition
    with project.file.writing():
        save_edition(project.file, replace(edition, source=replace(edition.source, path=None)))
        save_sources(project, Sources())
        project.set_fact("sources", [])


def main(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        vocabulary, project = (Path(scratch, f.name) for f in (SHIPPED_VOCABULARY, SHIPPED_PROJECT))
        make_vocabulary(vocabulary)
        make_project(project, vocabulary)
        for file in (vocabulary, project):
            with closing(sqlite3.connect(file)) as db:
                db.execute("VACUUM")  # Old values linger in free space.
            shutil.copyfile(file, folder / file.name)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else _SOURCES)
