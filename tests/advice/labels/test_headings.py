"""Labels from a project's records and vocabulary. How often they fit is a benchmark's to say."""

import os
from pathlib import Path

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from curator.advice.advice import Sources
from curator.advice.labels.records import BestRecords
from curator.advice.labels.suggest import Labeller, TopicToLabel
from curator.advice.scoring.assess import assess
from curator.advice.scoring.references import References
from curator.lexicon.lexicon import load_lexicon
from curator.progress import Progress
from curator.project.advising import current_advice
from curator.project.stored_advice import save_sources
from curator.records.record import Collection, ExistingSubject, Record, RecordSource
from curator.subjects import Heading
from curator.text.corpus import analyse
from curator.vocabulary.library import import_vocabulary
from curator.vocabulary.vocabulary import Vocabulary
from tests.projects import make_project

LCSH = "http://id.loc.gov/authorities/subjects/sh"
SKOS = "@prefix : <http://example.org/> . @prefix s: <http://www.w3.org/2004/02/skos/core#> ."
HOMES = "home nursing resident care staff meal fall visit cost night"
HOME_TITLES = [
    f"{aspect} in nursing homes"
    for aspect in ("Care", "Staff", "Meals", "Falls", "Visits", "Costs", "Nights", "Residents")
]
OTHER_TITLES = [
    f"{kind} of {thing}"
    for kind in ("A history", "Maps", "The economics", "Pictures", "A survey")
    for thing in ("canals", "wheat farms", "the moon", "glass", "harbours", "opera")
]
HEADINGS = "Home; Nursing; Nursing homes; Homing pigeons; Canals; Opera; Older people"


@pytest.fixture
def vocabulary_of(tmp_path):
    """The path of a vocabulary of LCSH headings, separated by semicolons, or of Turtle."""

    def vocabulary_of(headings):
        source = tmp_path / "headings.txt"
        rows = (f"<{LCSH}{n}>\t{text}\n" for n, text in enumerate(headings.split("; ")))
        source.write_text(headings if "@prefix" in headings else "".join(rows), encoding="utf-8")
        return import_vocabulary(source)

    return vocabulary_of


@pytest.fixture
def suggest(tmp_path, vocabulary_of):
    """The suggestions for a topic that has the `titles`, in a project with `others` too."""

    def suggest(words, titles, headings=None, others=OTHER_TITLES, subjects=((), ()), **sources):
        records = [
            Record(f"r{n}", title, "", subjects=tuple(subjects[n >= len(titles)]))
            for n, title in enumerate([*titles, *others * 7])  # Enough for them to be read.
        ]
        weights = [[0.95, 0.05]] * len(titles) + [[0.05, 0.95]] * (len(records) - len(titles))
        collection = Collection(RecordSource("text", None, "text files"), records)
        topics = [words, " ".join(others[:4]).lower()]
        with make_project(tmp_path / "p.curator", topics, weights, collection) as project:
            save_sources(
                project, Sources(vocabulary=headings and vocabulary_of(headings), **sources)
            )
            return current_advice(project, Progress())["0"].suggestions

    return suggest


def from_records(words, titles, others=OTHER_TITLES, language="en", **options):
    corpus = analyse((title, "", language) for title in [*titles, *others])
    best, words = np.arange(len(titles)), words.split()
    references = References(load_lexicon())
    texts = BestRecords(corpus, [best]).texts(words, best, None)
    topic = TopicToLabel(words, assess([words], references)[0], texts)
    return Labeller(references, **options).suggest(topic)


def texts(suggestions):
    return [each.text for each in suggestions]


def headings(suggestions):
    return [each.text for each in suggestions if each.heading]


def test_the_heading_that_the_records_name_comes_first_and_replaces_its_phrase(suggest):
    found = suggest(HOMES, HOME_TITLES, HEADINGS)
    assert found[0].heading == Heading("Nursing homes", f"{LCSH}2", "lcsh", "en", (), "x")
    assert (found[0].source, found[0].covers) == ("LCSH", ("home", "nursing"))
    assert texts(found).count("Nursing homes") == 1
    assert {"Canals", "Opera"}.isdisjoint(texts(found))


@pytest.mark.skipif("CURATOR_TEST_ENCODER" not in os.environ, reason="needs the encoder")
def test_the_encoder_finds_a_heading_that_no_record_names(suggest):
    encoder = Path(os.environ["CURATOR_TEST_ENCODER"])
    found = suggest(HOMES, HOME_TITLES, "Canals; Long-term care facilities; Opera", encoder=encoder)
    assert headings(found) == ["Long-term care facilities"]


@pytest.mark.parametrize(
    ("words", "heading"),
    [
        ("pollen nectar hive honey apiary queen wax swarm", "Beekeeping"),
        ("colliery seam shaft miner pit tunnel ore lamp", "Coal mining"),
        ("volcano lava eruption magma crater basalt", ""),
    ],
)
def test_a_short_list_offers_its_one_fitting_heading_though_no_word_names_it(
    suggest, words, heading
):
    found = suggest(words, [], "Beekeeping; Sailing ships; Coal mining")
    assert "; ".join(headings(found)) == heading


def test_a_misfit_is_no_label_however_many_records_have_it():
    words = "silk lace cotton wool linen velvet satin embroidery thread patient"
    titles = [f"A patient in {cloth}" for cloth in words.split()[:8]]
    found = texts(from_records(words, titles))
    assert "Fabric" in found[:2]
    assert {"Patient", "Patients"}.isdisjoint(found)


def test_a_phrase_is_spelt_as_the_records_spell_it():
    titles = [f"Some {thing} in the Middle Ages" for thing in ("monks", "guilds", "wars", "towns")]
    found = texts(from_records("middle age monk guild war town", titles))
    assert found[0] == "Middle Ages"
    assert "Middle age" not in found


def test_the_hypernym_outlasts_many_headings(vocabulary_of):
    birds = ("gull", "heron", "owl", "swallow", "sparrow", "duck", "wren", "hawk")
    titles = [f"The {one} and the {other}" for one in birds for other in birds[:2]]
    with Vocabulary.open(vocabulary_of("; ".join(f"{b.title()}s" for b in birds))) as vocabulary:
        found = from_records(" ".join(birds), titles, vocabulary=vocabulary)
    assert headings(found)
    assert ("Birds", "WordNet") in [(each.text, each.source) for each in found]


def test_the_never_list_bars_headings_and_phrases(vocabulary_of):
    with Vocabulary.open(vocabulary_of(HEADINGS)) as vocabulary:
        found = from_records(HOMES, HOME_TITLES, vocabulary=vocabulary, never=["NURSING HOME"])
    assert found
    assert "Nursing homes" not in texts(found)


def test_records_that_lack_the_topic_s_words_do_not_label_it():
    words = "volcano lava eruption magma crater basalt"
    assert "Nursing homes" not in texts(from_records(words, HOME_TITLES))


GERMAN = [
    f"Die {aspect} in den Bibliotheken und für die Leser"
    for aspect in ("Ausleihe", "Arbeit", "Zukunft", "Technik", "Planung", "Werbung")
]
OTHER_GERMAN = [
    f"Über die {kind} der {thing} und das Land"
    for kind in ("Geschichte", "Kosten", "Karten", "Bilder")
    for thing in ("Kanäle", "Häfen", "Oper", "Wälder", "Brücken")
]


def test_another_language_gets_base_forms():
    found = from_records("bibliotheken leser ausleihe arbeit", GERMAN, OTHER_GERMAN, "de")
    assert "Bibliothek" in texts(found)[:2]


def test_headings_are_found_and_given_in_the_records_language(suggest):
    turtle = f"""{SKOS} :1 s:prefLabel "Libraries"@en, "Bibliothek"@de .
                        :2 s:prefLabel "Canals"@en, "Kanal"@de . :3 s:prefLabel "Opera"@en ."""
    found = suggest("bibliothek leser ausleihe arbeit", GERMAN, turtle, OTHER_GERMAN)
    assert headings(found) == ["Bibliothek"]


def test_an_english_topic_does_not_match_another_language_s_labels(suggest):
    turtle = f'{SKOS} :1 s:prefLabel "Mould"@en, "Home"@fi . :2 s:prefLabel "Nursing homes"@en .'
    assert headings(suggest(HOMES, HOME_TITLES, turtle)) == ["Nursing homes"]


def test_what_cataloguers_gave_is_offered_unless_it_is_on_everything(suggest):
    usual = [ExistingSubject("United States--Statistics")]
    subjects = [*usual, ExistingSubject("Older people--United States--Databases")], usual
    listed = f"{HEADINGS}; United States; Older people--United States"
    found = suggest(HOMES, HOME_TITLES, listed, subjects=subjects)
    assert ("Older people", "LCSH, given by cataloguers") in [(s.text, s.source) for s in found[:2]]
    assert not any("United States" in text for text in texts(found))


def test_a_record_s_uri_leads_to_today_s_wording(suggest):
    subjects = [ExistingSubject("Aged", f"{LCSH}0", "lcsh")], []
    assert headings(suggest(HOMES, HOME_TITLES, "Older people", subjects=subjects)) == [
        "Older people"
    ]


def test_without_a_vocabulary_the_records_own_subjects_are_offered(suggest):
    subjects = [ExistingSubject("Older people", f"{LCSH}1", "lcsh")], []
    found = suggest(HOMES, HOME_TITLES, subjects=subjects)
    assert Heading("Older people", f"{LCSH}1", "lcsh") in [each.heading for each in found]


ODD = "Fishing; (Fish); The; C++; 1984; --; Fish (--); Fish--; Fish ( ); River (123); A and B; 鱒"
_ODD_TEXTS = st.text(max_size=6) | st.sampled_from(["trout", "river fish", *ODD.split("; ")])


@pytest.mark.filterwarnings("error")
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(_ODD_TEXTS, max_size=8), st.booleans())
def test_any_words_and_records_give_distinct_labels(vocabulary_of, words, has_records):
    references = References(load_lexicon())
    corpus = analyse([("", "", "")] + [(word, " ".join(words), "") for word in words])
    best = np.arange(len(corpus))
    records = BestRecords(corpus, [best]).texts(words, best, None) if has_records else None
    subjects = [[ExistingSubject(word) for word in words]] * 3
    with Vocabulary.open(vocabulary_of(ODD)) as vocabulary:
        topic = TopicToLabel(words, assess([words], references)[0], records, subjects)
        found = Labeller(references, vocabulary).suggest(topic)
    assert len(set(texts(found))) == len(found) <= 8
    assert set(headings(found)) <= set(ODD.split("; "))
