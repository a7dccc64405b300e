from dataclasses import astuple

import numpy as np
import pytest

from curator.progress import Progress
from curator.text.corpus import analyse
from curator.vocabulary import naming
from curator.vocabulary.naming import Namings, namings_in_blocks

TURTLE = """@prefix s: <http://www.w3.org/2004/02/skos/core#> . @prefix : <http://example.org/> .
:1 s:prefLabel "Concrete"@en, "Betong"@sv . :2 s:prefLabel "Concrete, Reinforced"@en .
:3 s:prefLabel "Mercury (Planet)"@en . :4 s:prefLabel "Mercury"@en ; s:altLabel "Quicksilver"@en .
:5 s:prefLabel "Buildings"@en, "Byggnader"@sv . :6 s:prefLabel "Bee-keeping"@en .
:7 s:prefLabel "Mice"@en . :8 s:prefLabel "CAT (Test)"@en . :9 s:prefLabel "Pain"@en .
:10 s:prefLabel "Vietnam War, 1961-1975"@en . :11 s:prefLabel "St. Louis"@en .
:12 s:prefLabel "Concrete--Testing"@en . :13 s:prefLabel "The Who (Band)"@en .
"""


@pytest.fixture
def vocabulary(load):
    return load(TURTLE)


def named(vocabulary, *records):
    blocks = namings_in_blocks(analyse(records, usual_language="en"), vocabulary, Progress())
    columns = zip([np.empty(0, np.uint8)] * 5, *map(astuple, blocks), strict=True)
    found = Namings(*map(np.concatenate, columns))
    return found, [heading.text for heading in vocabulary.numbered(found.heading)]


@pytest.mark.parametrize(
    ("text", "headings"),
    [
        ("Testing reinforced concretes", {"Concrete", "Concrete, Reinforced"}),
        ("It was reinforced. Concrete testing", {"Concrete"}),
        ("Mercury", {"Mercury", "Mercury (Planet)"}),
        ("A mouse in the building", {"Mice", "Buildings"}),
        ("Beekeeping", {"Bee-keeping"}),
        ("Bee keeping", {"Bee-keeping"}),
        ("The cat and the who", set()),
        ("The CAT", {"CAT (Test)"}),
        ("St. Louis in the Vietnam war", {"St. Louis", "Vietnam War, 1961-1975"}),
        ("", set()),
    ],
)
def test_labels_are_found_as_sentences_word_them(vocabulary, text, headings):
    assert set(named(vocabulary, ("", text, "en"))[1]) == headings


def test_each_naming_says_how_it_was_made(vocabulary):
    record = ("Reinforced concrete", "Mercury, or quicksilver; a building; a mouse.", "en")
    found, texts = named(vocabulary, record)
    flags = ("preferred", "in_title", "nested", "verbatim", "qualified")
    assert {
        text: (found.length[row], found.count[row], *(f for f in flags if getattr(found, f)[row]))
        for row, text in enumerate(texts)
    } == {
        "Concrete, Reinforced": (2, 1, "preferred", "in_title", "verbatim"),
        "Concrete": (1, 1, "preferred", "in_title", "nested", "verbatim"),
        "Mercury": (1, 2, "preferred", "verbatim"),
        "Mercury (Planet)": (1, 1, "preferred", "verbatim", "qualified"),
        "Buildings": (1, 1, "preferred", "verbatim"),
        "Mice": (1, 1, "preferred"),
    }


def test_no_label_runs_from_one_passage_into_the_next(vocabulary):
    _, texts = named(vocabulary, ("Reinforced", "concrete St", "en"), ("Louis", "", "en"))
    assert texts == ["Concrete"]


def test_a_record_names_headings_in_its_own_language(vocabulary):
    found, texts = named(
        vocabulary,
        ("Le pain de la ville et des champs", "", "fr"),
        ("Om en byggnad och dess concrete", "", "sv"),
        ("The pain of betong", "", "en"),
    )
    assert list(zip(found.record, texts, strict=True)) == [(1, "Buildings"), (2, "Pain")]


def test_the_size_of_the_blocks_changes_nothing(vocabulary, monkeypatch):
    records = [("Mice", "reinforced concrete " * (n % 4), "en") for n in range(30)]
    whole, _ = named(vocabulary, *records)
    monkeypatch.setattr(naming, "_BLOCK_WORDS", 5)
    in_blocks, _ = named(vocabulary, *records)
    assert all(map(np.array_equal, astuple(in_blocks), astuple(whole)))
