import pytest

from curator.vocabulary.completion import complete
from curator.vocabulary.composing import compose
from curator.vocabulary.library import resolve_heading
from tests.vocabulary.examples import LCSH, lcsh_list

HEADINGS = [
    "COVID-19 vaccines",
    "COVID-19 vaccines--Side effects",
    "Veterans--Medical care--United States",
    "Nurses--United States--Statistics",
    "Dyes--Safety measures",
    "Trail Creek (Jackson County, Or.)",
]


@pytest.fixture
def lcsh(load):
    return load(lcsh_list(HEADINGS))


@pytest.mark.parametrize(
    ("ending", "subfields"),
    [
        ("France", [("z", "France")]),
        ("History--21st century", [("x", "History"), ("y", "21st century")]),
        ("Juvenile literature", [("v", "Juvenile literature")]),
    ],
)
def test_a_built_heading_has_subfields_and_no_uri(lcsh, ending, subfields):
    built = compose(lcsh, f"COVID-19 vaccines--{ending}")
    assert (built.uri, built.vocabulary) == ("", "lcsh")
    assert built.subfields == [("a", "COVID-19 vaccines"), *subfields]


def test_a_name_keeps_its_field_and_subfields(load):
    built = compose(load("Heading,Kind\nFrance. Army,Organisation"), "France. Army--Maps")
    assert (built.field, built.indicator) == ("610", "1")
    assert built.subfields == [("a", "France."), ("b", "Army"), ("v", "Maps")]


def test_the_vocabulary_gives_the_spelling_and_any_uri(lcsh):
    assert compose(lcsh, "COVID-19 vaccines--side effects").uri == f"{LCSH}1"
    built = resolve_heading("covid-19 vaccines -- united states", lcsh.info.path)
    assert (built.text, built.uri, built.kinds) == ("COVID-19 vaccines--United States", "", "xz")
    assert compose(lcsh, "Vaccinations--United States") is None


@pytest.mark.parametrize(
    ("typed", "endings"),
    [
        ("s", ["Side effects", "Safety measures", "Statistics"]),
        ("uni", ["United States"]),
        ("trail", ["Trail Creek (Jackson County, Or.)"]),
        ("Portugal", ["Portugal"]),
        ("Side effects--stat", ["Side effects--Statistics"]),
        ("nonsense", []),
    ],
)
def test_subdivisions_are_completed(lcsh, typed, endings):
    found = complete(lcsh, f"COVID-19 vaccines--{typed}")
    assert [each.heading.text.partition("--")[2] for each in found] == endings
