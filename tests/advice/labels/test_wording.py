import json

import pytest

from curator.advice.labels.rating import BUILT_IN, ENCODED
from curator.advice.labels.wording import content_words, is_too_general, label_of
from curator.advice.weights import LABEL_WEIGHTS
from curator.lexicon.lexicon import load_lexicon


@pytest.mark.parametrize(
    ("name", "label"),
    [
        ("teacher.n.01", "Teachers"),
        ("woman.n.01", "Women"),
        ("policeman.n.01", "Police officers"),
        ("classical_music.n.01", "Classical music"),
        ("bird.n.01", "Birds"),
        ("body_of_water.n.01", "Bodies of water"),
        ("european_country.n.01", "European countries"),
        ("furniture.n.01", "Furniture"),
        ("cattle.n.01", "Cattle"),
        ("music.n.01", "Music"),
        ("china.n.01", "China"),
        ("ph.n.01", "pH"),
    ],
)
def test_a_concept_is_spelt_as_a_catalogue_would(name, label):
    assert label_of(load_lexicon().synset(name), load_lexicon()) == label


def test_labels_are_equal_whatever_their_case_and_number():
    lexicon = load_lexicon()
    assert content_words("Bodies of Water", lexicon) == content_words("body of water", lexicon)
    assert content_words("Plastics", lexicon) == content_words("plastic", lexicon)
    assert content_words("Physics", lexicon) != content_words("Physic", lexicon)


@pytest.mark.parametrize("text", ["Entity", "things", "Administrative districts", "of the", ""])
def test_empty_labels(text):
    assert is_too_general(text, load_lexicon())


def test_the_weights_are_those_of_the_features_in_order():
    weights = json.loads(LABEL_WEIGHTS.read_text("utf-8"))
    assert (tuple(weights["built in"]), tuple(weights["encoder"])) == (BUILT_IN, BUILT_IN + ENCODED)
