from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from curator.advice.labels.concept_tree import concept_tree
from curator.advice.labels.suggest import Labeller, TopicToLabel
from curator.advice.labels.suggestion import Suggestion
from curator.advice.labels.wording import content_words
from curator.advice.scoring.assess import assess
from curator.advice.scoring.references import References
from curator.lexicon.lexicon import load_lexicon
from curator.vocabulary.keys import bag_of

BIRDS = "gull heron owl nest feather swallow sparrow duck wren hawk"
FRUIT = "apple pear peach plum cherry orchard ripe basket apricot harvest"
# Model-written after the method was fixed. Tune nothing on them: a miss is allowed for.
UNSEEN = {
    "volcano lava eruption magma crater ash basalt vent plume tephra": "Volcano Eruption",
    "beer brewery malt hop yeast ale barley ferment cask lager": "Beer Brewing Brewery",
    "glacier ice moraine melt snow crevasse retreat alpine fjord thaw": "Glacier",
    "bee hive honey pollen wax swarm nectar colony drone apiary": "Bee Beekeeping Honeybee",
    "prison inmate sentence parole warden cell convict probation jail guard": "Prison Prisoner",
    "tooth dental caries enamel gum dentist filling plaque molar crown": "Dentistry Teeth Tooth",
    "locomotive track station freight rail carriage signal gauge train depot": "Railway Railroad",
    "tax income revenue deduction levy rate exemption payroll audit return": "Tax Taxation",
    "ballet dancer choreography tango waltz stage step troupe costume rhythm": "Dance Dancing",
    "beetle moth ant wasp larva cricket aphid termite wing antenna": "Insect",
    "sonnet verse rhyme stanza ode meter lyric poet elegy ballad": "Poetry Poem",
    "ship sail mast hull anchor harbour deck crew voyage cargo": "Ship Sailing Shipping",
}


@cache
def references():
    return References(load_lexicon())


def suggest(topic, *, worst=None, using=None, **options):
    words = topic.split() if isinstance(topic, str) else topic
    (assessment,) = assess([words], references())
    if worst is not None:
        assessment = replace(assessment, worst_words=worst)
    return Labeller(using or references(), **options).suggest(TopicToLabel(words, assessment))


def texts(topic, **options):
    return [each.text for each in suggest(topic, **options)]


def test_most_unseen_topics_are_named_among_the_first_three():
    named = [
        {bag_of(text) for text in texts(topic)[:3]} & set(map(bag_of, labels.split()))
        for topic, labels in UNSEEN.items()
    ]
    assert sum(map(bool, named)) >= 0.75 * len(UNSEEN)


@pytest.mark.parametrize("topic", UNSEEN)
def test_a_good_topic_has_five_to_eight_distinct_labels(topic):
    found = suggest(topic)
    assert 5 <= len({content_words(each.text, load_lexicon()) for each in found}) == len(found) <= 8
    assert all(each.covers and set(each.covers) <= set(topic.split()) for each in found)


def test_the_best_hypernym_is_offered_with_the_words_it_covers():
    chosen = concept_tree(BIRDS.split(), load_lexicon()).chosen
    assert Suggestion("Birds", "WordNet", chosen.covers) in suggest(BIRDS)
    assert "nest" not in chosen.covers


@pytest.mark.parametrize(
    ("topic", "wanted"),
    [
        ("heart failure cardiac patient valve ventricular artery blood", "Heart failure"),
        ("zealand auckland wellington maori island sheep", "New Zealand"),
        ("chinese beijing shanghai province dynasty", "China"),
        ("vmware virtualization server hypervisor cloud storage", "Virtualization"),
        ("librari archiv catalogu manuscript collect univers", "Library"),
        ("Violin PIANO Orchestra string_quartet cello", "String quartet"),
    ],
)
def test_labels_from_each_source(topic, wanted):
    assert wanted in texts(topic)


@pytest.mark.parametrize(
    ("topic", "unwanted"),
    [
        ("king prince queen royal court crown castle knight", "Chessman"),
        ("space earth moon nasa light sun star planet", "Light source"),
        ("ware porcelain pottery table chair engine", "Artifact"),
        ("thing people way time number part object group", "Thing"),
        ("dog animal cat bird water fish tree lake plant", "Bird dog"),
        ("court law judge lawyer case legal attorney", "Law court"),
        ("hong kong china taiwan shanghai beijing", "Hong"),
        ("woman girl young female mother daughter", "Young girls"),
        ("armenian turkish iranian indian chinese people", "Asians"),
        ("episode homer season series television cartoon viewer", "Baseball"),
        ("pig swine piglet boar sow hog farm", "Sus"),
        ("muslim turkish armenian turkey people", "Islamism"),
        ("company corp. inc. share analyst stock", "Corp"),
        ("claro tomar pasar salir ventana cuarto venir puerta cama", "Venire"),
    ],
)
def test_kinds_of_label_that_would_embarrass(topic, unwanted):
    """Each case guards one rule. They say nothing of how good labels are."""
    found = texts(topic)
    assert unwanted not in found
    assert f"{unwanted}s" not in found


def test_a_stem_is_never_offered():
    stems = ["univers", "colleg", "educ", "cours", "degre", "faculti", "virtualiz", "pleas"]
    found = texts(stems)
    assert found
    assert {text.lower() for text in found}.isdisjoint(stems)


@pytest.mark.parametrize(
    "topic",
    [
        "viii vii xii xiii xiv xvi 1984 1985",
        "tbe aud tion ing wbich ofthe tlie ment bave witb",
        "john william james michael george mary henry robert",
        "les des une dans pour est avec sur qui sont",
        "",
    ],
)
def test_junk_gets_no_label(topic):
    assert texts(topic) == []


def test_synonyms_are_offered_once():
    found = texts("movie film cinema actor director screen picture star")
    assert len({"Film", "Movie", "Movies", "Picture"} & set(found)) == 1


@pytest.mark.parametrize(
    "topic",
    ["schule lehrer unterricht prüfung bildung klasse", "школа учитель урок ученик образование"],
)
def test_another_language_gets_its_own_words_in_order(topic):
    assert texts(topic) == topic.title().split()


def test_a_misfit_is_no_label():
    assert "Basket" in texts("basket apple pear orchard", worst=())
    assert "Basket" not in texts("basket apple pear orchard", worst=("basket",))


def test_the_never_list_ignores_case_and_number():
    found = texts(BIRDS, never=["bird", "OWLS"])
    assert {"Birds", "Bird", "Owl", "Owls"}.isdisjoint(found)
    assert len(found) >= 5


def test_an_encoder_moves_what_it_finds_alike_up():
    last = texts(FRUIT)[-1]

    class Partial:
        def embed(self, batch):
            alike = [text == last.lower() or text.count(" ") > 3 for text in batch]
            return np.eye(2, dtype=np.float32)[np.array(alike, int)]

    assert texts(FRUIT, using=References(load_lexicon(), encoder=Partial()))[0] == last


@given(st.lists(st.text(max_size=8) | st.sampled_from(" ".join(UNSEEN).split()), max_size=12))
def test_any_words_give_distinct_labels_that_are_not_blank(words):
    found = texts(words)
    assert len(set(found)) == len(found) <= 8
    assert all(text.strip() for text in found)


def test_rated_topics(shared):
    from benchmarks.labels import label_figures

    figures = label_figures(references())
    assert figures.ranking >= 1.85
    assert figures.suggestion > figures.first_words
    assert figures.enough > 0.95
