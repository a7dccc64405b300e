"""Make a project, a store and a vocabulary from the demo, in the present file formats.

    python packaging/make_fixtures.py tests/formats/version-N

Run it once for each released format. The files of a released one are never made again: they stand
for what users have on their disks.
"""

import csv
import os
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from curator.advice.advice import Sources
from curator.export.run import ExportOptions, export
from curator.io.folders import RESOURCES
from curator.progress import Progress
from curator.project import decisions, subject_decisions, verdicts
from curator.project.advising import refresh_advice
from curator.project.demo import demo_copy
from curator.project.editions import load_edition, save_edition
from curator.project.learning import Learner
from curator.project.lookup import chosen_subject
from curator.project.project import Project
from curator.project.review import Carried
from curator.project.runs import find_more_topics
from curator.project.stored_advice import save_sources
from curator.project.update import update_project
from curator.reference.indexer import index
from curator.studies import detection, ratings
from curator.studies.intrusion import IntrusionTest, questions
from curator.subjects import Subject
from curator.vocabulary.library import import_vocabulary

_RECORDS = RESOURCES / "demo" / "records.csv"
# Stands in for every real folder, so that the files say nothing of the computer that made them.
_FOLDER = "/library"
_SUBJECTS = """
@prefix : <https://example.org/subjects/> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
: a skos:ConceptScheme ; skos:prefLabel "Demo subjects"@en .
:crafts a skos:Concept ; skos:prefLabel "Crafts"@en .
:textiles a skos:Concept ; skos:prefLabel "Textiles"@en, "Étoffes"@fr ;
    skos:altLabel "Cloth"@en ; skos:hiddenLabel "Textils"@en ; skos:broader :crafts .
:pottery a skos:Concept ; skos:prefLabel "Pottery"@en ; skos:broader :crafts .
:fishing a skos:Concept ; skos:prefLabel "Fishing"@en ; skos:altLabel "Sea angling"@en .
:railways a skos:Concept ; skos:prefLabel "Railways--History"@en .
"""


def make_fixtures(folder: Path, scratch: Path) -> None:
    os.environ["CURATOR_HOME"] = str(scratch)
    store, subjects = scratch / "demo.store", scratch / "subjects.ttl"
    subjects.write_text(_SUBJECTS, "utf-8")
    vocabulary = import_vocabulary(subjects, code="demo").rename(scratch / "demo.vocabulary")
    index(store, [_RECORDS], column="description")
    path = demo_copy().rename(scratch / "demo.curator")
    with Project.open(path) as project:
        project.history.who = "librarian"
        save_sources(project, Sources(store, vocabulary))
        _review(project)
        _study(project)
        _next_month(project, scratch)
        decisions.decide(project, ["6"], "approved", "Shipping")
        decisions.decide(project, ["7"], "junk")
        project.history.undo()
        project.history.undo()
        refresh_advice(project, Progress())
        _forget_paths(project, store)
    folder.mkdir(parents=True, exist_ok=True)
    for file in (f for f in (path, store, vocabulary) if not (folder / f.name).exists()):
        # Also drops the free space, where old values linger.
        with closing(sqlite3.connect(file)) as db:
            db.execute("VACUUM")
        shutil.copyfile(file, folder / file.name)


def _review(project: Project) -> None:
    decisions.reset(project, list(project.topics))
    textiles = chosen_subject(project, None, "https://example.org/subjects/textiles")
    railways = chosen_subject(project, None, "https://example.org/subjects/railways")
    decisions.decide(project, ["0"], "approved", textiles)
    decisions.decide(project, ["1"], "approved", "Pêche à la ligne", also=["Rivers"])
    decisions.decide(project, ["2", "5"], "junk")
    decisions.decide(project, ["3"], label="Churches")
    decisions.set_note(project, "3", "Chapels too?\nAsk the archivist.")
    decisions.strike(project, "0", "patient")
    decisions.set_topic_threshold(project, "1", 0.7)
    decisions.set_setting(project, "threshold", 0.65)
    decisions.set_setting(project, "cap", 3)
    decisions.set_setting(project, "strictness", "strict")
    decisions.set_setting(project, "never_suggest", ("Things",))
    decisions.choose_tags(project, "more")
    subject_decisions.accept(project, [Subject("Harbours")])
    subject_decisions.reject(project, [Subject("Miscellany")])
    verdicts.set_tags(project, textiles, [1], True)
    verdicts.set_tags(project, "Local history", [2, 3], True)
    right, wrong = project.catalogue.weights("0").records[:2].tolist()
    verdicts.answer(project, [verdicts.Answer(right, textiles, True, "sample")])
    verdicts.answer(project, [verdicts.Answer(wrong, textiles, False, "question")])
    earlier = Carried("approved", (railways,), "12", ("train", "railway", "track"))
    decisions.offer_carried(project, {"4": earlier})
    view = {"filter": "All", "search": "", "column": 0, "descending": False}
    project.set_fact("view", view | {"topic": "3", "pane": "Note", "split": [700, 600]})


def _study(project: Project) -> None:
    ratings.rate(project, "Rater A", "0", ratings.Rating(3, "silk", ("patient",), "Fabrics"))
    ratings.rate(project, "Rater B", "2", ratings.Rating(1))
    test = IntrusionTest("closest", 7)
    asked = next(q for q in questions(project.model().topics, test) if q.topic_id == "1")
    detection.save(
        project, "Rater A", test, detection.IntrusionAnswer(asked, (asked.intruder, "trout"))
    )


def _next_month(project: Project, scratch: Path) -> None:
    """An export, an update with one changed record and one new, and topics of our own model."""
    export(project, scratch / "tagged.csv", "table", ExportOptions(), Progress())
    with _RECORDS.open(encoding="utf-8", newline="") as file:
        header, first, *others = csv.reader(file)
    changed = [first[0], first[1], f"{first[2]} Second edition."]
    new = ["LS9001", "Silk and lace", "Embroidery on velvet, satin, linen and cotton."]
    with (scratch / _RECORDS.name).open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, changed, *others, new])
    update_project(project, scratch / _RECORDS.name, Progress())
    with Learner(project) as learner:
        find_more_topics(learner, "untagged", Progress(), 4)


def _forget_paths(project: Project, store: Path) -> None:
    records = f"{_FOLDER}/{_RECORDS.name}"
    project.set_fact("sources", [records])
    with project.file.writing():
        for number in project.file.column("SELECT number FROM editions"):
            edition = load_edition(project.file, number)
            assert edition.source is not None
            source = replace(edition.source, path=Path(records))
            save_edition(project.file, replace(edition, source=source))
    chosen = {"reference": f"{_FOLDER}/demo.store", "vocabulary": f"{_FOLDER}/demo.vocabulary"}
    project.set_fact("advice_sources", project.fact("advice_sources") | chosen)
    with closing(sqlite3.connect(store)) as db, db:
        for table in ("sources", "files"):
            db.execute(f"UPDATE {table} SET path = ?", [records.encode()])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        make_fixtures(Path(sys.argv[1]), Path(name))
