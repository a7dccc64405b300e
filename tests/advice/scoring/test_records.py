"""Topics judged by their records, in a catalogue of eight subjects with one fault planted in it."""

import random

import numpy as np
import pytest

from curator.advice.scoring.assess import assess
from curator.advice.scoring.assessment import GOOD
from curator.advice.scoring.record_evidence import TopicRecords
from curator.progress import Progress
from curator.project.advising import assess_topics
from curator.project.create import create_project
from curator.project.project import Project
from curator.records.record import Collection, Record, RecordSource
from curator.text.corpus import analyse
from curator.topics import DocTopics, Topic, TopicModel

ENGLISH = """
    harbour ship sailor cargo anchor voyage vessel dock mast crew
    wheat barley harvest plough farm crop grain tractor soil seed
    piano violin orchestra concert symphony opera choir melody flute cello
    hospital nurse doctor patient surgery clinic disease medicine fever vaccine
    railway train locomotive station carriage track freight signal platform tunnel
    church bishop priest parish chapel sermon prayer altar abbey monk
    school teacher pupil classroom lesson curriculum exam textbook college tutor
    forest timber oak pine birch sawmill woodland spruce lumber beech
"""
GERMAN = """
    Hafen Schiff Matrose Fracht Anker Seefahrt Werft Segel Kapitän Reederei
    Weizen Gerste Ernte Pflug Bauernhof Getreide Acker Traktor Boden Saatgut
    Klavier Geige Orchester Konzert Sinfonie Oper Chor Melodie Flöte Dirigent
    Krankenhaus Pflege Arzt Patient Chirurgie Klinik Krankheit Medizin Fieber Impfung
    Eisenbahn Schiene Lokomotive Bahnhof Waggon Gleis Fahrplan Signal Bahnsteig Tunnel
    Kirche Bischof Priester Pfarrei Kapelle Predigt Gebet Altar Kloster Mönch
    Schule Lehrer Schüler Unterricht Lehrplan Prüfung Lehrbuch Gymnasium Zeugnis Abitur
    Wald Holz Eiche Kiefer Birke Sägewerk Förster Fichte Tanne Buche
"""
SPANISH = """
    puerto barco marinero trigo cosecha granja piano orquesta coro enfermera fiebre vacuna
    ferrocarril tren andén iglesia obispo monje escuela maestro alumno bosque madera roble
    ciudad mercado guerra poesía pintura montaña cocina justicia moneda teatro familia viaje
"""
EACH = 20


class Catalogue:
    def __init__(self, references, subjects=ENGLISH, language="en"):
        self.references, self.language, self.random = references, language, random.Random(0)
        self.subjects = [line.split() for line in subjects.strip().splitlines()]
        self.records, self.topics = [], []
        for words in self.subjects:
            for _ in range(40):
                self.records.append((self.title(words), "", language))
            self.topics.append((words, len(self.records) - 1 - np.arange(EACH)))

    def title(self, words=None):
        """On one subject; by default, of words that no other title is likely to have."""
        if words:
            return " ".join(self.random.sample(words, 4))
        return " ".join("".join(self.random.choices("bdgklmnrstaeiou", k=7)) for _ in range(3))

    def judge(self, words, record, language=None):
        """The assessment of one more topic, whose records `record` makes."""
        made = [record(number) for number in range(EACH)]
        made = [(each, "") if isinstance(each, str) else each for each in made]
        self.records += [(*each, language or self.language) for each in made]
        self.topics.append((words.split(), len(self.records) - 1 - np.arange(EACH)))
        *sound, last = self.assessed()
        assert not any(each.junk for each in sound)
        return last

    def assessed(self):
        words, best = zip(*self.topics, strict=True)
        found = TopicRecords(analyse(self.records, usual_language=self.language), words, best)
        records = [found.evidence(place, each) for place, each in enumerate(words)]
        return assess(words, self.references, records=records)


@pytest.fixture
def catalogue(built_in):
    return Catalogue(built_in)


def verdict(found):
    return found.junk, *(finding.kind for finding in found.findings[:1])


@pytest.mark.parametrize(("subjects", "language"), [(ENGLISH, "en"), (GERMAN, "de")])
def test_subjects_are_good_and_a_catch_all_is_flagged(built_in, subjects, language):
    catalogue = Catalogue(built_in, subjects, language)
    for found in catalogue.assessed():
        assert found.judged and found.quality >= GOOD and not found.findings
    firsts = [words[0] for words in catalogue.subjects]
    found = catalogue.judge(" ".join(firsts), lambda n: f"{firsts[n % 8]} {catalogue.title()}")
    assert verdict(found) == (True, "scattered")


@pytest.mark.parametrize(
    "form", ["Meadow Lane Papers : {title}", "{title} : Meadow Lane Papers ; {number}"]
)
def test_a_series_title_is_flagged_and_named(catalogue, form):
    found = catalogue.judge(
        "meadow lane papers", lambda n: form.format(title=catalogue.title(), number=n)
    )
    assert verdict(found) == (True, "series")
    assert "Meadow Lane Papers" in found.findings[0].reason


def test_a_series_on_one_subject_is_not_flagged(catalogue):
    words = "bee honey hive wax pollen nectar swarm drone queen comb"
    found = catalogue.judge(
        words, lambda _: f"Meadow Lane Papers : {catalogue.title(words.split())}"
    )
    assert not found.junk


def test_a_long_name_of_a_subject_is_no_series(catalogue):
    forms = ["{} in the Second World War", "The Second World War and {}"]
    found = catalogue.judge("second world war", lambda n: forms[n % 2].format(catalogue.title()))
    assert not found.junk


@pytest.mark.parametrize("note", ["Stored in the annex, ask the porter.", "Annex. Porter. Stored."])
def test_a_collections_own_note_is_boilerplate(catalogue, note):
    found = catalogue.judge("annex porter stored", lambda _: (catalogue.title(), note))
    assert verdict(found) == (True, "boilerplate")


def test_a_kind_of_work_is_no_subject(catalogue):
    found = catalogue.judge("handbook", lambda _: f"{catalogue.title()} : a handbook")
    assert verdict(found) == (True, "form")


def test_records_of_dates_are_flagged(catalogue):
    months = ["January", "March", "June"]
    found = catalogue.judge("minutes march", lambda n: f"Minutes, {months[n % 3]} {n + 1}, 1921")
    assert verdict(found) == (True, "numerals")


def test_records_that_share_only_a_language_are_flagged(catalogue):
    words = SPANISH.split()
    found = catalogue.judge(
        " ".join(words[::4]),
        lambda n: f"El {words[n]} de la {words[-n - 1]} {catalogue.title()}",
        language="es",
    )
    assert verdict(found) == (True, "language")
    assert "Spanish" in found.findings[0].reason


def test_a_duplicate_is_told_of_and_not_flagged(catalogue):
    words = catalogue.subjects[0]
    found = catalogue.judge(" ".join(words[::-1]), lambda _: catalogue.title(words))
    assert verdict(found) == (False, "duplicate")
    assert "harbour" in found.findings[0].reason


@pytest.mark.parametrize("is_modelled", [True, False])
def test_a_german_project_is_judged_by_its_records_if_they_were_modelled(
    built_in, tmp_path, is_modelled
):
    catalogue = Catalogue(built_in, GERMAN, "de")
    titles = [title if is_modelled else catalogue.title() for title, _, _ in catalogue.records]
    records = [Record(f"r{n}", f"Der {title} und die Zeit", "") for n, title in enumerate(titles)]
    words = {str(n): tuple(each) for n, each in enumerate(catalogue.subjects)}
    numbers = np.arange(len(records), dtype=np.int32)
    ids = tuple(record.id for record in records)
    create_project(
        path := tmp_path / "german.curator",
        TopicModel(tuple(Topic(*each) for each in words.items()), "word lists"),
        Progress(),
        doc_topics=DocTopics(len(ids), ids, numbers, numbers // 40, np.ones(len(ids))),
        records=Collection(RecordSource("text", None, "invented"), records),
    )
    with Project.open(path) as project:
        found = assess_topics(project, words, built_in, Progress()).values()
    assert {(each.by_records, each.judged, each.junk) for each in found} == {
        (is_modelled, is_modelled, False)
    }


@pytest.mark.parametrize(
    "words",
    [
        "january june march thanksgiving dinner family parade turkey church town",
        "gift donor accession purchased bequest painting portrait silver family museum",
    ],
)
def test_a_topic_that_opens_with_dates_or_provenance_is_flagged_without_records(judge, words):
    assert judge(words).junk
