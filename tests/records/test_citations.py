import pytest

from curator.progress import Progress
from tests.records.files import SAMPLES, read, sample, written


def described(records):
    return [(r.id, r.title, r.text, r.subjects) for r in records]


@pytest.mark.parametrize("name", ["citations.ris", "citations.bib"])
@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r").encode("utf-16"),
        lambda text: text.replace("  - ", "\xa0\xa0– "),
        lambda text: "Provider: a database, on 1 May\n\n" + text,
        lambda text: text.replace("ER  -\n", "").replace("\n\n", "\n").rstrip(),
    ],
)
def test_citations_however_they_were_saved(tmp_path, name, resave):
    resaved = read(written(tmp_path, resave(sample(name).decode())))
    assert described(resaved) == described(read(SAMPLES / name))


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"{\"O}l, \c{c}a, \v Skoda, Mar\'{\i}a, Stra\ss e", "Öl, ça, Škoda, María, Straße"),
        (r"\textit{E.~coli} \& {\em co} \unknown{kept}", "E. coli & co kept"),
        (r"50% of \$5 or $6, in $\alpha$-decay", "50% of $5 or $6, in α-decay"),
        ("{" * 5000 + r"\x deep" + "}" * 5000, "deep"),
    ],
    ids=["accents", "commands", "signs", "nested"],
)
def test_latex_becomes_text(tmp_path, latex, text):
    assert read(written(tmp_path, f"@book{{a,\ntitle={{{latex}}}}}"))[0].title == text


@pytest.mark.parametrize(
    "content",
    [
        "TY  - BOOK\nTI  - A\nER  - \nTI  - B\nER  - \nTY  - BOOK\nTI  - C\nER  - \n",
        "@book{a,\ntitle={A}}\n@book{b,\ntitle={B\n@book{a,\ntitle={C}}\n",
    ],
    ids=["RIS", "BibTeX"],
)
def test_a_broken_entry_is_reported_and_the_rest_load(tmp_path, content):
    progress = Progress()
    assert [r.title for r in read(written(tmp_path, content), progress)] == ["A", "C"]
    assert "record 2 is damaged" in progress.warnings[0]


def test_a_table_with_a_column_of_bibtex_is_a_table(tmp_path):
    table = 'id,title,citation\n7,Bees,"\n@book{a,\ntitle={Wax}}"\n'
    assert read(written(tmp_path, table))[0].title == "Bees"


def test_a_bibtex_string_is_resolved_and_a_repeated_key_loses_no_entry(tmp_path):
    entries = '@STRING{Bs = "Bees"}\n@book{a,\ntitle = bs}\n@book{a,\ntitle = "No. #1"}\n'
    assert [record.title for record in read(written(tmp_path, entries))] == ["Bees", "No. #1"]
