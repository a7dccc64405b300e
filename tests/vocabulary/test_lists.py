import io

import openpyxl
import pytest

from curator.errors import FileError

A, B = "http://example.org/a", "http://example.org/b"


@pytest.mark.parametrize(
    "content",
    [
        f"<{A}>\tCafés\n<{B}>\tArt, Modern\n",
        f"<{A}>\tCafés\t641.5\n<{B}>\tArt, Modern\t709\n",
        f'uri,notation,label_en\n{A},1,Cafés\n{B},2,"Art, Modern"\n{A}x,3,\n',
        f'id,scheme,subject\n{A},X,Cafés\n{B},X,"Art, Modern"\n',
        f"Our subjects\r\n\r\nLabel;URI\r\nCafés;{A}\r\n\r\nArt, Modern;{B}\r\n",
        f"<{A}x>\t\n<{A}>\tCafés\n<{B}>\tArt, Modern\n",
        f"Cafés\t{A}\nArt, Modern\t{B}\n",
        f"{A}\t Cafe\u0301s \n{B}\tArt,  Modern\n{B}\tArt, Modern\n".encode("utf-16"),
        f"uri\tlabel\tdeprecated\n{A}\tCafés\t\n{B}\tArt, Modern\tno\n{A}x\tInns\tTRUE\n",
    ],
)
def test_every_layout_gives_the_same_headings(load, content):
    vocabulary = load(content)
    assert vocabulary.info.count == 2
    assert [vocabulary.heading(uri).text for uri in (A, B)] == ["Cafés", "Art, Modern"]


def test_each_language_has_its_column(load):
    vocabulary = load(f"uri,label_fi,Label_EN\n{A},pitsit,lace\n", language="fi")
    assert vocabulary.find("lace").text == "pitsit"


def test_alternative_labels_and_broader_uris_have_columns(load):
    vocabulary = load(f"URI,Label,Alt labels,Broader\n{A},Lace,Tatting | Netting,{B}\n{B},Crafts,,")
    lace = vocabulary.find("netting")
    assert (lace.text, lace.broader) == ("Lace", ("Crafts",))


def test_annif_s_file_name_gives_the_language(load):
    heading = load("<http://www.yso.fi/onto/yso/p1>\tpitsit", "yso-fi.tsv").find("pitsit")
    assert (heading.language, heading.vocabulary) == ("fi", "yso/fin")


def test_rows_without_a_uri_are_reported(load, progress):
    assert load(f"uri,label\n{A},Lace\n,Tatting\n", code="local").find("tatting").uri == ""
    assert load(f"{A}\tLace\n{B}\tArt\nTotal\t2\n", code="local").info.count == 2
    assert progress.warnings == [
        f"subjects.txt: {done} 1 row without a URI, starting at row 3."
        for done in ("read as local headings", "left out")
    ]


@pytest.mark.parametrize(
    "content",
    [
        "Cafés\nArt, Modern\nLace\nInns\nNames\n",
        'Heading\nCafés\n"Art, Modern"\nLace\nInns\nNames\nLace\n',
        "Our subjects\r\n\r\nCafés\r\nArt, Modern\r\nLace\r\nInns\r\nNames\r\n",
        'Our subjects,,\nSubjects,,\nCafés,,\n"Art, Modern",,\nLace,,\nInns,,\nNames,,\n',
        "No.;Term;Added\n1;Cafés;2020\n2;Art, Modern;\n3;Lace;\n4;Inns;\n5;Names;\n",
    ],
    ids=["bare", "header", "title", "title and header", "numbered"],
)
def test_a_local_list_needs_no_uris(load, content):
    found = {(heading.text, heading.uri, heading.vocabulary) for heading in load(content)}
    texts = ("Cafés", "Art, Modern", "Lace", "Inns", "Names")
    assert found == {(text, "", "local") for text in texts}


def test_commas_in_a_text_file_belong_to_its_headings(load):
    texts = ["Art, Modern", "1,3-Butadiene", "Inns", "Labels, Paper", "Lace", "Looms", "Wool"]
    assert {heading.text for heading in load("\n".join(texts))} == set(texts)


def test_rows_above_the_first_uri_are_reported(load, progress):
    assert load(f"Inns\t\nLooms\t\nLace\t{A}\n", code="local").info.count == 1
    assert "took 2 rows at the top for a title, starting with “Inns”" in progress.warnings[0]


@pytest.mark.parametrize("name", ["USE", "Use", "replaced by"])
def test_a_term_that_points_to_another_is_no_heading(load, progress, name):
    assert load(f"Term,{name}\nLace,\nTatting,Lace\n", code="local").find("tatting") is None
    assert "left out 1 row as withdrawn or replaced, starting at row 3" in progress.warnings[0]


@pytest.mark.parametrize(("other", "field"), [("Topic", "653"), ("Local", "")])
def test_a_kind_that_is_not_known_is_not_guessed(load, progress, other, field):
    vocabulary = load(f"Term,Type\nLace,{other}\nThe Lacemaker,Periodical\n", code="local")
    assert vocabulary.find("the lacemaker").field == field
    assert "did not know the kind of heading" in progress.warnings[0]


def test_a_heading_may_be_listed_as_a_subdivision_too(load):
    vocabulary = load("Term,Kind\nHistory,Topic\nHistory,Subdivision\nCare,Subdivision\n")
    assert [heading.text for heading in vocabulary] == ["History"]


def test_a_list_typed_in_a_spreadsheet_has_relatives_notes_and_kinds(load):
    workbook = openpyxl.Workbook()
    for row in (
        ["Local subjects, 2026"],
        ["Term", "Used for", "Broader term", "Scope note", "Type", "Status"],
        ["Crafts", None, None, None, "Topic"],
        ["Lace", "Tatting; Netting", "crafts", "Openwork.", "Topic"],
        ["Little Wenlock", None, None, None, "Place"],
        ["Wenlock Lace Guild"],
        ["Fancy work", None, None, None, "Topic", "Withdrawn"],
    ):
        workbook.active.append(row)
    workbook.save(saved := io.BytesIO())
    vocabulary = load(saved.getvalue())
    lace = vocabulary.find("netting")
    assert (vocabulary.scope_note(lace), lace.broader) == ("Openwork.", ("Crafts",))
    assert {heading.text: heading.field for heading in vocabulary} == {
        "Crafts": "",
        "Lace": "",
        "Little Wenlock": "651",
        "Wenlock Lace Guild": "653",
    }


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (f"uri,label\n{A},Lace\n{B},Art, Modern\n", "row 3 has more cells"),
        (f"{A},Lace\n{B},Art, Modern\n", "row 2 has more cells"),
        (f"uri,source,wording\n{A},LCSH,Lace\n{B},LCSH,Art\n", "which column holds the labels"),
        (f"id,scheme\n{A},LCSH\n", "which column holds the labels"),
        (f"<{A}>\n<{B}>\n<{A}x>\n", "which column holds the labels"),
        ("Lace,\n" * 70 + "Inns,check this\n", "row 71 has several cells"),
        ("Lace\tCrafts\nTatting\tCrafts\n", "which column holds the labels"),
        ("", "no headings|not a text file"),
    ],
)
def test_what_could_be_misread_is_refused(load, content, cause):
    with pytest.raises(FileError, match=cause):
        load(content)


def test_an_encoding_other_than_utf_8_is_named(load, progress):
    assert load("label\nCafés\n".encode("utf-16")).find("cafes").text == "Cafés"
    assert "read as utf-16" in progress.warnings[0].lower()
