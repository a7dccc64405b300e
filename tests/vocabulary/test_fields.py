import pytest

from curator.vocabulary.names import coded_name
from tests.vocabulary.examples import lcsh_list

FIELDS = {
    "": [
        "Textiles",
        "Concrete, Reinforced",
        "African Americans",
        "World War, 1939-1945",
        "Gettysburg, Battle of, Gettysburg, Pa., 1863",
        "COVID-19 (Disease)",
        "Church architecture",
        "Jews",
        "Embroidery, Hmong--China",
    ],
    "600": ["Roe family"],
    "651": ["France--History", "Trail Creek (Jackson County, Or.)", "Europe, Eastern"],
    "653": [
        "Palazzo Rossi (Carinola, Italy)",
        "Catholic Church--Missions",
        "United States. Army--History",
        "Shakespeare, William, 1564-1616--Characters",
        "Bible--Criticism",
        "Pacific Crest Trail",
    ],
}


def test_lcsh_without_kinds_is_topical_only_where_its_wording_shows_it(load):
    expected = {text: field for field, texts in FIELDS.items() for text in texts}
    vocabulary = load(lcsh_list(expected))
    assert {heading.text: heading.field for heading in vocabulary} == expected


@pytest.mark.parametrize(
    ("field", "coded"),
    [
        ("600", "1 |a Roe, Jane"),
        ("600", "1 |a Roe, J. R. |q (Jane Ruth), |d 1892-1973"),
        ("600", "1 |a Roe, Henry, |c Sir, |d approximately 1650-1702"),
        ("600", "1 |a Roe, Jane, |d 1564-1616. |t Sonnets"),
        ("600", "0 |a Charles |b II, |c King of Zembla, |d 1915-1959"),
        ("600", "0 |a Joan, |c of Onhava, Saint, |d -1431"),
        ("600", "0 |a Argus |c (Cartoonist)"),
        ("610", "1 |a United States. |b Army. |b Signal Corps"),
        ("610", "2 |a St. Mary's Hospital (St. Louis, Mo.). |b Library"),
        ("610", "2 |a U.S. Tin Co. Ltd."),
        ("611", "2 |a Tin Congress |n (3rd : |d 1984 : |c Paris, France)"),
        ("630", "0 |a Bible. |p Genesis"),
    ],
)
def test_punctuation_gives_a_name_s_subfields(field, coded):
    indicator, *pieces = coded.split(" |")
    subfields = [(piece[0], piece[2:]) for piece in pieces]
    assert coded_name(field, " ".join(value for _, value in subfields)) == (indicator, subfields)
