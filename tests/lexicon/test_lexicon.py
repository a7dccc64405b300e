"""The lexicon that ships."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from curator.lexicon.lexicon import SHIPPED, Lexicon, load_lexicon
from curator.lexicon.tables import Rows, SortedStrings, read_tables
from curator.lexicon.wordnet import normalise


@pytest.fixture(scope="module")
def lexicon():
    return load_lexicon()


def test_it_is_all_of_wordnet_3(lexicon):
    assert len(lexicon) == 117_659
    assert (SHIPPED / "LICENSE").is_file()


@pytest.mark.parametrize(
    ("form", "pos", "bases"),
    [
        ("churches", "n", ("church",)),
        ("libraries", "n", ("library",)),
        ("geese", "n", ("goose",)),
        ("firemen", "n", ("fireman",)),
        ("glasses", "n", ("glasses", "glass")),
        ("baked", "v", ("bake",)),
        ("hopping", "v", ("hop",)),
        ("larger", "a", ("larger", "large")),
        ("building", None, ("building", "build")),
        ("xqzt", None, ()),
    ],
)
def test_base_forms(lexicon, form, pos, bases):
    assert lexicon.base_forms(form, pos) == bases


def test_inflections(lexicon):
    assert set(lexicon.inflections("library")) == {"library", "libraries"}
    assert "hopping" in lexicon.inflections("hop", "v")
    assert "hoping" not in lexicon.inflections("hop", "v")


def test_phrases_are_found_however_they_are_joined(lexicon):
    assert lexicon.senses(normalise("New_York"))[0].lemma == "New York"


def test_relations(lexicon):
    silk, fabric = lexicon.synset("silk.n.01"), lexicon.synset("fabric.n.01")
    assert lexicon.parents(silk) == (fabric,)
    assert silk in lexicon.related(fabric, "hyponym")
    assert set(lexicon.related(fabric, "hyponym", "hypernym")) < set(lexicon.related(fabric))
    assert "China" in [each.lemma for each in lexicon.derived(lexicon.senses("chinese", "a")[0])]
    with pytest.raises(KeyError):
        lexicon.synset("silk.n.09")


@given(st.integers(0, 117_658))
def test_a_name_leads_back_to_its_synset(synset):
    assert load_lexicon().synset(load_lexicon().name(synset)) == synset


@pytest.mark.parametrize(
    ("word", "near", "far"),
    [
        ("violin", "orchestra", "kidney"),
        ("nephritis", "kidney", "orchestra"),
        ("stock market", "investor", "soup"),
    ],
)
def test_vectors_say_what_goes_together(lexicon, word, near, far):
    of = lexicon.vectors.of
    assert of(word) @ of(near) > of(word) @ of(far) + 0.25


def test_inflections_share_a_vector(lexicon):
    assert np.array_equal(lexicon.vectors.of("rivers"), lexicon.vectors.of("river"))


@given(st.text(max_size=20))
def test_any_text_has_a_unit_vector_or_none(text):
    length = np.linalg.norm(load_lexicon().vectors.of(normalise(text)))
    assert length == 0 or length == pytest.approx(1, abs=1e-4)


def test_a_synset_has_the_same_vector_alone_as_among_many(lexicon):
    synsets = list(range(0, 100_000, 1000))
    alone = [lexicon.vectors.of_synsets([synset])[0] for synset in synsets]
    assert np.allclose(lexicon.vectors.of_synsets(synsets), alone, atol=1e-5)


def test_threads_get_the_answers_that_one_thread_gets(lexicon):
    words = [lexicon.words[at] for at in range(0, len(lexicon.words), 400)]

    def answers(source):
        return [[dict(source.ancestors(s.synset)) for s in source.meanings(w)] for w in words]

    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(answers, [Lexicon(read_tables(SHIPPED))] * 4))
    assert found == [answers(lexicon)] * 4


def test_labels_need_neither_nltk_nor_scipy():
    script = (
        "import sys, curator.advice.labels.suggest as s, curator.lexicon.lexicon as l;"
        "s.read_topic(['silk', 'wool'], l.load_lexicon());"
        "sys.exit(bool({'nltk', 'scipy'} & set(sys.modules)))"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


@given(st.lists(st.lists(st.integers(0, 5), unique=True), min_size=1, max_size=6))
def test_rows_gather_and_invert_like_lists(lists):
    rows = Rows.of(lists)
    assert rows.gather([len(lists) - 1, 0])[0].tolist() == lists[-1] + lists[0]
    inverted = rows.inverted(6)
    for value in range(6):
        assert inverted[value].tolist() == [at for at, row in enumerate(lists) if value in row]


@given(st.sets(st.text("ab é", min_size=1, max_size=5), max_size=200), st.text("abc é", max_size=3))
def test_sorted_strings_answer_as_a_list_does(distinct, other):
    strings = sorted(distinct)
    held = SortedStrings(SortedStrings.tables("s", strings), "s")
    assert list(held) == strings
    for string in [*strings, other]:
        assert held.find(string) == (strings.index(string) if string in strings else None)
    assert held.starting_with(other) == [each for each in strings if each.startswith(other)]
