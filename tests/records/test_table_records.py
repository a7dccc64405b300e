"""Tables of records as people really save them."""

import csv

import pytest

from curator.errors import FileError
from curator.progress import Progress
from curator.records.read import read_records
from curator.records.record import Columns
from curator.records.summary import summary
from tests.records.files import SAMPLES, old_workbook, saved, workbook, written

SAMPLE = SAMPLES / "plain.csv"
ROWS = list(csv.reader(SAMPLE.read_text(encoding="utf-8").splitlines()))


@pytest.fixture
def read(tmp_path):
    def read(data, progress=None, **columns):
        found = read_records(written(tmp_path, data, "file"), progress, columns=Columns(**columns))
        return [(record.id, record.title, record.text) for record in found.records]

    return read


WAYS = {
    "semicolons": saved(ROWS, ";"),
    "tabs in UTF-16": saved(ROWS, "\t", "utf-16"),
    "Windows-1252": saved(ROWS, ";", "cp1252"),
    "BOM": saved(ROWS, ",", "utf-8-sig"),
    "separator line": b"sep=;\r\n" + saved(ROWS, ";"),
    "title above": saved([["Catalogue export"], [], ["Date", "1 May"], *ROWS]),
    "empty rows": saved([*ROWS[:2], [], [""] * 5, *ROWS[2:], []]),
    "capitals": saved([[f" {name.upper()} " for name in ROWS[0]], *ROWS[1:]]),
    "header repeated": saved([*ROWS[:3], ROWS[0], *ROWS[3:]]),
    "joined": saved(ROWS[:3], ",", "utf-8-sig") + saved([ROWS[0], *ROWS[3:]], ",", "utf-8-sig"),
    "code fences": b"```csv\n" + saved(ROWS) + b"```\n",
    "workbook": workbook(Notes=[["Read me first"]], Records=ROWS),
    "old workbook": old_workbook(Notes=[["Read me first"]], Records=ROWS),
}


@pytest.mark.parametrize("way", WAYS)
def test_every_way_of_saving_reads_the_same(read, way):
    assert read(WAYS[way]) == [tuple(row[:3]) for row in ROWS[1:]]


def test_text_under_an_unknown_name_is_told_from_a_repeated_statement(read):
    rights = "Free to use for any purpose under the terms of the licence"
    texts = [f"The story of how we came to keep {n} hens in the yard" for n in range(9)]
    rows = [["title", "terms", "blurb"], *(["Hens", rights, text] for text in texts)]
    assert read(saved(rows))[0] == ("1", "Hens", texts[0])


@pytest.mark.parametrize("heading", ["", "text\n"])
def test_lines_of_prose_keep_their_commas(read, heading):
    lines = ["The cat sat on the mat, and slept.", "A dog ran down the lane, barking."]
    assert [text for _, _, text in read(heading + "\n".join(lines))] == lines


def test_the_row_names_that_r_writes_do_not_shift_the_columns(read):
    assert read('"title","text"\n"7","Cats","About cats"\n') == [("7", "Cats", "About cats")]


def test_columns_can_be_chosen(read):
    first = read(saved(ROWS), id="", title="Year", text=("title", "subjects"))[0]
    assert first == ("1", "1998", f"{ROWS[1][1]}\n{ROWS[1][4]}")
    with pytest.raises(FileError, match=r"no column called “summary”\. Its columns are “id”"):
        read(saved(ROWS), text=("summary",))


def test_a_sheet_can_be_chosen_and_a_guess_is_told(read):
    data, progress = workbook(All=ROWS, Few=ROWS[:2]), Progress()
    assert len(read(data, progress)) == 4
    assert progress.warnings == [
        "file: read the sheet “All”, and not “Few”. --records-sheet chooses another."
    ]
    assert len(read(data, sheet="Few")) == 1


def test_duplicate_ids_are_never_replaced_by_positions(read):
    assert [id for id, _, _ in read("id,title\n2,A\n1,B\n1,C\n,D\n")] == ["2", "1", "1", "#4"]


def test_an_unclosed_quotation_swallows_no_records(read):
    progress = Progress()
    records = read('id,text\n1,"One\ntwo"\n2,"Three\n3,Four\n4,"Five, six"\n', progress)
    assert [text for _, _, text in records] == ["One two", '"Three', "Four", "Five, six"]
    assert progress.warnings == ["file: row 3 opens a quotation mark that is never closed."]


def test_a_row_with_too_many_cells_is_reported(read):
    progress = Progress()
    assert read("id,text\n1,One\n2,Two,three\n", progress)[1][2] == "Two,three"
    assert "row 3 has more cells" in progress.warnings[0]


def test_html_and_control_characters_are_stripped(read):
    text = "<p>Fish &amp;amp; \x1b[32mchips\x1b[0m</p><p>x &lt; y, cafe\u0301</p>"
    assert read(saved([["id", "text"], ["1", text]]))[0][2] == "Fish & chips x < y, café"


def test_the_real_grants(shared):
    records = list(read_records(shared / "records" / "neh_grants_2010s.csv").records)
    assert len({record.id for record in records}) == 3000
    assert not [r.id for r in records if "&amp;" in r.text or "<p>" in r.text or not r.text]


def test_subjects_that_are_chosen_as_text_are_still_subjects():
    _, record, *_ = read_records(SAMPLE, columns=Columns(text=("subjects",))).records
    assert (record.text, record.subjects[0].text) == ("Trout fishing", "Trout fishing")


@pytest.mark.parametrize("last", [["Level", "Digitised"], ["Type", "Level"]])
def test_a_row_whose_values_could_be_names_is_no_header(read, last):
    rows = [[f"A/{n}", f"Hive {n}", "Text" if n < 4 else "File", "No"] for n in range(12)]
    assert [id for id, _, _ in read(saved([["Ref", "Title", *last], *rows]))] == [
        row[0] for row in rows
    ]


def test_a_table_without_a_header_keeps_its_first_row(tmp_path):
    found = read_records(written(tmp_path, saved(ROWS[1:])))
    assert [(r.id, r.title) for r in found.records] == [tuple(row[:2]) for row in ROWS[1:]]
    assert summary(found)[-1].startswith("No row reads as a header.")


@pytest.mark.parametrize("separator", "\t,")
def test_two_stray_quotation_marks_do_not_join_the_rows_between_them(read, separator):
    texts = ["Wax", '"Honey', "Comb", 'A frame of 12"', "Smoke"]
    rows = [["id", "title", "text"], *([f"r{n}", "Bees", text] for n, text in enumerate(texts))]
    assert [text for _, _, text in read("\n".join(map(separator.join, rows)))] == texts


def test_every_row_is_a_record_or_is_counted(tmp_path):
    header, twice = ["id", "title", "abstract", "subject"], ["102", "Mines", "", ""]
    bees = [["101", "Bees", "On bees", "Wax"], ["", "", "", "Honey"]]
    rows = [["Export"], header, *bees, header, ["", "Ships", "", ""], twice, twice]
    found = read_records(written(tmp_path, saved(rows, encoding="utf-16")))
    records = list(found.records)
    assert [(r.id, [s.text for s in r.subjects], r.rows) for r in records] == [
        ("101", ["Wax", "Honey"], (3, 4)),
        ("#2", [], (6,)),
        ("102", [], (7,)),
    ]
    assert summary(found) == [
        "Read 3 records.",
        "Passed over 1 row above the header.",
        "Passed over 1 row continuing the record above, and joined to it.",
        "Passed over 1 row repeating the header.",
        "Passed over 1 row repeating an earlier record.",
        "Numbered 1 record without an id by position.",
        "Encoding: UTF-16. If letters look wrong, name another.",
        "Id: “id”. Title: “title”. Text: “abstract”. Subjects: “subject”.",
    ]


def test_a_dspace_item_in_two_collections_is_one_record(read):
    rows = "id,collection,dc.title\nu1,1/2,Bees||Abeilles\nu2,1/2,Ships\nu1,1/3,Bees||Abeilles\n"
    assert read(rows) == [("u1", "Bees", "Abeilles"), ("u2", "Ships", "")]


@pytest.mark.parametrize(
    "title", ["Either||or", "On <style> in prose", "Arrows <!-- point left", "R&D <1990-1995>"]
)
def test_a_title_that_resembles_markup_is_whole(read, title):
    assert read(saved([["id", "title"], ["1", title]])) == [("1", title, "")]


@pytest.mark.parametrize("make", [workbook, old_workbook])
def test_an_id_is_read_as_the_sheet_shows_it(read, make):
    ids = [(12, '"MS-"0000'), (1999.1, "0.000"), (7, "000"), (12345, "00\\-000"), 44]
    data = make(Sheet=[["id", "title"], *([id, "Bees"] for id in ids)])
    assert [id for id, _, _ in read(data)] == ["MS-0012", "1999.100", "007", "12-345", "44"]


@pytest.mark.parametrize(
    "data",
    [
        "MMS Id,Title\n9.911E+17,Bees\n",
        workbook(Sheet=[["MMS Id", "Title"], [9.91000000000014e17, "Bees"]]),
        old_workbook(Sheet=[["MMS Id", "Title"], [9.91000000000014e17, "Bees"]]),
    ],
    ids=["CSV", "XLSX", "XLS"],
)
def test_an_id_that_has_lost_its_digits_is_named(read, data):
    progress = Progress()
    read(data, progress)
    assert "has spoilt 1, such as “9.91" in progress.warnings[0]


@pytest.mark.parametrize("id", ["11.0", "991234567890123000"])
def test_ids_that_were_written_as_numbers_are_named(read, id):
    progress = Progress()
    read(f"id,title\n{id},Bees\n,Wax\n", progress)
    assert f"has spoilt 1, such as “{id}”" in progress.warnings[0]


def test_an_id_is_read_without_what_guards_or_pads_it(read):
    rows = 'id,title,subject\n="007",Bees,\n\u200b8,Wax,\n9 ,Hives,Wax\n9,,Honey\n'
    assert [id for id, _, _ in read(rows)] == ["007", "8", "9"]


@pytest.mark.parametrize("mark", ["NULL", "NA", "\\N", "#N/A"])
def test_the_mark_of_a_missing_value_is_no_text_and_no_subject(tmp_path, mark):
    path = written(tmp_path, f"id,title,abstract,subject\n1,Bees,{mark},{mark}\n")
    assert [(r.text, r.subjects) for r in read_records(path).records] == [("", ())]


@pytest.mark.parametrize("separator", ",\t|")
@pytest.mark.parametrize(
    ("typed", "title"),
    [('"Bees";"Bach, Anna";"Wax"', "Bees;Bach, Anna;Wax"), (r'"A \"bee\", wax"', 'A "bee", wax')],
    ids=["Sierra", "backslashes"],
)
def test_other_ways_of_quoting_do_not_shift_the_columns(read, separator, typed, title):
    rows = [
        ['"RECORD #(BIBLIO)"', '"TITLE"', '"SUMMARY"'],
        *([f'"b{n}"', typed, '"Hives"'] for n in range(9)),
    ]
    assert read("\n".join(map(separator.join, rows)))[0] == ("b0", title, "Hives")


def test_a_row_that_a_line_break_has_torn_is_reported(read):
    progress = Progress()
    read("id\ttitle\ttext\tyear\n1\tBees\tOn bees\nand wax\t1900\n2\tShips\n3\tWax\n", progress)
    assert progress.warnings == [
        "file: row 3 seems to be the rest of the row above, cut off by a line break. Check it."
    ]


def test_a_line_end_in_a_workbook_is_no_word(read):
    data = workbook(Sheet=[["id", "title", "text"], [1, "Bees", "Wax_x000D_\nand honey"]])
    assert read(data) == [("1", "Bees", "Wax and honey")]


def test_a_stray_byte_is_reported_by_its_row_or_the_encoding_is_named(tmp_path):
    progress = Progress()
    path = written(tmp_path, 'id,title\n1,"Cafés\nà Zürich"\n'.encode() + b"2,It\x92s\n")
    assert summary(read_records(path))[0].startswith("Encoding: ")
    found = read_records(path, progress, encoding="utf-8")
    assert [record.title for record in found.records] == ["Cafés à Zürich", "It\ufffds"]
    assert len(progress.warnings) == 1 and "row 3 holds a byte" in progress.warnings[0]


def test_exports_that_were_pasted_together_with_other_columns_are_refused(read):
    with pytest.raises(FileError, match="row 3 is a second header"):
        read("id,title\n7,Cats\ntitle,id\nDogs,8\n")
