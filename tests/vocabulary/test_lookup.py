import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from curator.vocabulary.completion import complete
from curator.vocabulary.vocabulary import Vocabulary
from tests.vocabulary.examples import LCSH, lcsh_list

HEADINGS = [
    "Embroidery, Hmong",
    "Embankments",
    "Embroidery",
    "Embroidery--Patterns",
    "Machine embroidery",
    "Łódź (Poland)--History",
    "Children's art",
    "C++ (Computer program language)",
    "C (Computer program language)",
    "AIDS",
    "Aids",
]


@pytest.fixture
def lcsh(load):
    return load(lcsh_list(HEADINGS))


def completed(vocabulary, typed):
    return [completion.heading.text for completion in complete(vocabulary, typed)]


def test_much_used_headings_come_first_and_inner_words_last(lcsh):
    found = completed(lcsh, "EMB")
    assert (found[0], found[-1], len(found)) == ("Embroidery", "Machine embroidery", 5)


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("lodz", "Łódź (Poland)--History"),
        ("hmong embr", "Embroidery, Hmong"),
        ("embroidery -- pat", "Embroidery--Patterns"),
        ("childrens", "Children's art"),
        ("c++", "C++ (Computer program language)"),
    ],
)
def test_completion_forgives_accents_order_and_punctuation(lcsh, typed, text):
    assert completed(lcsh, typed) == [text]


def test_find_takes_the_exact_spelling_and_never_guesses(lcsh):
    assert lcsh.find("Aids.").text == "Aids"
    assert lcsh.find("aids") is None
    assert lcsh.find("embroidery -- patterns").text == "Embroidery--Patterns"


def test_a_uri_is_found_as_catalogues_write_it(lcsh):
    assert lcsh.heading(f" <{LCSH.replace('http', 'https')}2> ").uri == f"{LCSH}2"
    assert lcsh.heading(f"{LCSH}99") is None


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text(st.characters() | st.sampled_from('"*^():-\0\ud800 e')))
def test_whatever_is_typed_stays_text(lcsh, typed):
    assert set(completed(lcsh, typed)) <= set(HEADINGS)
    assert lcsh.heading(typed) is None
    assert (found := lcsh.find(typed)) is None or found.text in HEADINGS


KINDS = {
    "Veterans--Medical care--United States": "xxz",
    "France--History--Revolution, 1789-1799--Sources": "zxyv",
    "Art, Modern--20th century--Exhibitions": "xyv",
    "Parks--England--Little Wenlock": "xzz",
    "Education--United States--Finance": "xzx",
    "Education--Finance": "xx",
    "Cooking--Turkey": "xz",
    "Music--Periodicals--History": "xxx",
    "Medicine--Early works to 1800": "xv",
    "Paleontology--Jurassic": "xy",
    "English language--Dictionaries--Tajik": "xvx",
    "Trail Creek (Jackson County, Or.)": "z",
    "Sound (Philosophy)": "x",
    "Reading": "x",
}


def test_each_part_of_a_heading_has_its_kind(load):
    vocabulary = load(lcsh_list(KINDS))
    assert {text: vocabulary.find(text).kinds for text in KINDS} == KINDS
    france = vocabulary.heading(f"{LCSH}1")
    assert france.is_place
    assert france.subfields[::2] == [("a", "France"), ("y", "Revolution, 1789-1799")]


CRAFTS = """@prefix s: <http://www.w3.org/2004/02/skos/core#> . @prefix : <http://example.org/> .
:lace s:prefLabel "Lace"@en, "Spetsar"@sv ; s:altLabel "Tatting"@en ; s:hiddenLabel "Lase"@en ;
    s:scopeNote "Openwork fabric."@en, "Genombrutet tyg."@sv ; s:broader :crafts .
:crafts s:prefLabel "Crafts"@en, "Hantverk"@sv . :history s:prefLabel "Art history"@en .
:planet s:prefLabel "Mercury"@en . :metal s:prefLabel "Mercury"@en ."""


def test_a_heading_has_labels_a_note_and_relatives(load):
    vocabulary = load(CRAFTS)
    lace, crafts = vocabulary.find("lace"), vocabulary.find("crafts")
    assert vocabulary.labels(lace) == ["Lace", "Tatting"]
    assert vocabulary.labels(lace, "sv") == ["Spetsar"]
    assert (vocabulary.scope_note(lace), vocabulary.scope_note(crafts)) == ("Openwork fabric.", "")
    assert (vocabulary.broader(lace), vocabulary.narrower(crafts)) == ([crafts], [lace])


def test_many_labels_and_uris_are_found_at_once(load):
    uri = "https://example.org/crafts"
    found = load(CRAFTS).find_all(["tatting.", uri, "Mercury", "Art--History", "", "urn:x"])
    assert {key: heading.text for key, heading in found.items()} == {
        "tatting.": "Lace",
        uri: "Crafts",
    }


def test_two_headings_with_one_text_stay_two(load):
    vocabulary = load(CRAFTS)
    assert len({heading.uri for heading in vocabulary if heading.text == "Mercury"}) == 2
    assert completed(vocabulary, "merc") == ["Mercury", "Mercury"]


@pytest.mark.parametrize(
    ("chosen", "collection", "text"),
    [(None, "sv", "Spetsar"), (None, "fr", "Lace"), ("en", "sv", "Lace")],
)
def test_headings_follow_the_collection_s_language_unless_one_is_chosen(
    load, chosen, collection, text
):
    with Vocabulary.open(load(CRAFTS, language=chosen).info.path, collection) as vocabulary:
        assert vocabulary.find("tatting").text == text
