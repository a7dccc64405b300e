"""The user's own spreadsheet, given back with its subjects."""

import datetime
import io
import zipfile
from dataclasses import replace

import openpyxl
import pytest
import xlsxwriter

from curator.errors import CuratorError
from curator.progress import Progress
from curator.project.adding import add_to_project
from curator.project.decisions import decide
from curator.records.read import read_records
from tests.export.cases import (
    POLLINATORS,
    TABLE,
    WEIGHTS,
    csv_rows,
    exported,
    reviewed,
    source_file,
    updated,
    written,
)
from tests.projects import doc_topics_of, make_project
from tests.records.files import old_workbook


def workbook(folder, subjects="Subjects"):
    path = folder / "mine.xlsx"
    with xlsxwriter.Workbook(path) as book:
        book.add_worksheet("Cover").write(0, 0, "Our maps")
        sheet, bold = book.add_worksheet("Items"), book.add_format({"bold": True})
        sheet.merge_range("A1:C1", "Accessions of 2001", bold)
        sheet.write_row(2, 0, ["id", "title", "date", "price", subjects], bold)
        for row, title in enumerate(["Lace", "Trout", "Numerals"], 3):
            sheet.write(row, 0, row - 2, book.add_format({"num_format": "000"}))
            sheet.write(row, 1, title)
            sheet.write(
                row, 2, datetime.date(2001, 2, row), book.add_format({"num_format": "d/m/yy"})
            )
            sheet.write_formula(row, 3, f"=A{row + 1}*2", None, 2 * (row - 2))
        sheet.write(3, 4, "Crafts | Hobbies", book.add_format({"italic": True}))
        chart = book.add_chart({"type": "bar"})
        chart.add_series({"values": "=Items!$D$4:$D$6"})
        sheet.insert_chart("H2", chart)
    return path


def cells_of(data):
    sheet = openpyxl.load_workbook(io.BytesIO(data))["Items"]
    return {
        cell.coordinate: (cell.value, cell.data_type, cell.number_format, cell.font.b, cell.font.i)
        for row in sheet.iter_rows()
        for cell in row
        if cell.value is not None
    }


def test_it_is_the_default_and_fills_the_subjects_column(tmp_path):
    with reviewed(tmp_path, TABLE, ["=Fabric", "-Fishing"]) as project:
        text = written(project, None).decode()
    expected = TABLE.replace(",Crafts", ',"Crafts; =Fabric; -Fishing"')
    assert text == expected.replace("streams,", "streams,'-Fishing")


def test_title_rows_spacing_encoding_and_the_users_separator_stay(tmp_path):
    source = (
        "Inventaire des cartes;;\r\n\r\nid;titre;keywords\r\n"
        '1; "Dentelle, évêché";métiers|fil\r\n;;\r\n2;Truite à la crème;\r\n3;Numéros;été'
    )
    with reviewed(tmp_path, source.encode("cp1252"), ["Étoffe", "Pêche"]) as project:
        data = written(project, "table")
    expected = source.replace("|fil", "|fil|Étoffe|Pêche").replace("crème;", "crème;Pêche")
    assert data == expected.encode("cp1252")


def test_a_letter_that_the_encoding_lacks_makes_the_file_utf8(tmp_path):
    source = "id,title\n1,Dentelle de l’évêché\n2,Truite à la crème\n3,Numéros\n"
    with reviewed(tmp_path, source.encode("cp1252"), ["Ткань"]) as project:
        report = exported(project, "table")
    assert "1,Dentelle de l’évêché,Ткань\n" in report.files[0].read_text("utf-8-sig")
    assert "now UTF-8" in report.done.notes[0]


def test_a_column_of_one_vocabulary_takes_only_its_headings(tmp_path):
    with reviewed(
        tmp_path, "id,title,Subject (LCSH)\n1,A,\n2,B,\n3,C,\n", ["Lace", POLLINATORS]
    ) as p:
        assert written(p, "table").decode().splitlines()[:2] == [
            "id,title,Subject (LCSH),subjects",
            "1,A,Pollinators,Lace",
        ]


def test_a_tag_takes_the_place_of_a_mark_for_no_value(tmp_path):
    with reviewed(tmp_path, "id,title,subjects\n1,A,Lace\n2,B,NULL\n3,C,NULL\n") as project:
        assert written(project, "table").decode().splitlines()[2:] == ["2,B,Fishing", "3,C,NULL"]


def test_rows_that_share_an_id_keep_their_own_tags(tmp_path):
    with reviewed(tmp_path, TABLE.replace("002", "001")) as project:
        assert written(project, "table").count(b"Fishing") == 2


@pytest.mark.parametrize("name", ["Subjects", "Shelf"])
def test_a_workbook_keeps_its_other_parts_and_cells(tmp_path, name):
    path = workbook(tmp_path, name)
    with reviewed(tmp_path, path, ["Fabric", "=1+_x0041_"]) as project:
        data = written(project, "table", "out.xlsx")
        with pytest.raises(CuratorError, match=r"end its name in \.xlsx"):
            exported(project, "table", "out.csv")
    old, new = cells_of(path.read_bytes()), cells_of(data)
    changed = {place: cell for place, cell in new.items() if cell != old.get(place)}
    label = "=1+_x005F_x0041_"
    assert old.keys() <= new.keys() and {cell[1] for cell in changed.values()} == {"s"}
    values = {
        place: cell[0].replace("+_x0041_", "+_x005F_x0041_") for place, cell in changed.items()
    }
    if name == "Subjects":
        assert values == {"E4": f"Crafts | Hobbies | Fabric | {label}", "E5": label}
        assert new["E4"][2:] == old["E4"][2:]
    else:
        assert values == {"F3": "subjects", "F4": f"Fabric; {label}", "F5": label}
        assert new["F3"][2:] == old["E3"][2:]
    with zipfile.ZipFile(path) as before, zipfile.ZipFile(io.BytesIO(data)) as after:
        differing = [part for part in before.namelist() if before.read(part) != after.read(part)]
    assert differing == ["xl/worksheets/sheet2.xml"]


def test_records_of_a_later_partial_update_appear_too(tmp_path):
    later = (
        "title;id;abstract;creator;subject\nBrown trout;002;On trout;;\nPike;004;On pike;Poe;Fish\n"
    )
    with reviewed(tmp_path, TABLE, ["Fabric"]) as project:
        updated(project, later)
        lines = written(project, "table").decode().splitlines()
    assert lines[:2] == [
        TABLE.splitlines()[0],
        TABLE.splitlines()[1].replace("Crafts", '"Crafts; Fabric"'),
    ]
    assert lines[2:] == [
        "002,Brown trout,,On trout,",
        TABLE.splitlines()[3],
        "004,Pike,Poe,On pike,Fish",
    ]


def test_it_comes_back_after_updates_and_then_new_doc_topics(tmp_path):
    with reviewed(tmp_path, TABLE, ["Fabric"]) as project:
        for title in ("Brown trout", "Sea trout"):
            updated(project, f"{TABLE.splitlines()[0]}\n002,{title},,On trout,\n")
        add_to_project(project, Progress(), doc_topics=doc_topics_of(WEIGHTS))
        assert b"002,Sea trout,,On trout," in written(project, "table")


def test_a_workbook_gains_the_rows_of_a_later_update(tmp_path):
    with reviewed(tmp_path, workbook(tmp_path), ["Fabric"]) as project:
        updated(project, "id,title,Subjects\n003,Numbers,\n004,Pike,Fish\n")
        cells = cells_of(written(project, "table", "out.xlsx"))
    assert [cells[f"{column}7"][0] for column in "ABE"] == ["004", "Pike", "Fish"]
    assert (cells["B6"][0], cells["C6"][1], cells["D6"][1]) == ("Numbers", "d", "f")


def test_an_old_workbook_comes_back_as_xlsx_with_its_sheets_and_values(tmp_path):
    day = datetime.datetime(2001, 2, 3)
    items = [
        ("id", "title", "date", "lent", "Subjects"),
        ((1, "000"), "Lace", (day, "d/m/yy"), True, "Crafts"),
        ((2, "000"), "=Trout"),
        ((3, "000"), "Numerals"),
    ]
    with reviewed(tmp_path, old_workbook(Items=items, Notes=[("Ask the donor",)])) as project:
        report = exported(project, None, "out.xlsx")
        with pytest.raises(CuratorError, match=r"end its name in \.xlsx"):
            exported(project, "table", "out.xls")
    assert "not its formulas" in " ".join(report.done.notes)
    cells = {name: cell[:3] for name, cell in cells_of(report.files[0].read_bytes()).items()}
    assert [cells[name] for name in ("A2", "C2", "D2", "E2", "B3", "E3")] == [
        (1, "n", "000"),
        (day, "d", "d/m/yy"),
        (True, "b", "General"),
        ("Crafts; Fabric; Fishing", "s", "General"),
        ("=Trout", "s", "General"),
        ("Fishing", "s", "General"),
    ]
    assert openpyxl.load_workbook(report.files[0])["Notes"]["A1"].value == "Ask the donor"


def test_the_column_that_we_added_is_ours_to_correct_and_may_go_again(tmp_path):
    source = "id,title,shelf\na1,Lace,B1\na2,Trout,B2\na3,Numerals,B3\n"
    with reviewed(tmp_path, source) as project:
        updated(project, first := written(project, "table"))
        assert written(project, "table") == first
        updated(project, "id,title,shelf\na4,Zinc,B4\n")
        decide(project, ["0"], "junk")
        assert written(project, "table").decode().splitlines() == [
            "id,title,shelf,subjects",
            'a1,Lace,B1,"Fishing"',
            "a2,Trout,B2,Fishing",
            "a3,Numerals,B3,",
            "a4,Zinc,B4,",
        ]
        updated(project, "id,title\na1,Lace\na2,Trout\na3,Numerals\na4,Zinc\n")
        assert written(project, "table").startswith(b"id,title,subjects\na1,Lace,Fishing\n")


def test_a_partial_update_without_our_column_repeats_no_tag(tmp_path):
    with reviewed(tmp_path, "id,title,shelf\na1,Lace,B1\na2,Trout,B2\na3,Numerals,B3\n") as project:
        updated(project, first := written(project, "table"))
        updated(project, "id,title,shelf\na1,Lace,B9\n")
        assert written(project, "table") == first.replace(b"B1", b"B9")


def test_a_subjects_column_that_a_partial_update_brings_takes_the_tags(tmp_path):
    with reviewed(tmp_path, "id,title\na1,Lace\na2,Trout\na3,Numerals\n") as project:
        updated(project, "id,title,subjects\na2,Trout,Rivers\n")
        lines = written(project, "table").decode().splitlines()
    assert lines[::2] == ["id,title,subjects", 'a2,Trout,"Rivers; Fishing"']


@pytest.mark.parametrize(
    ("keywords", "lace"),
    [
        ('"thread, linen"', 'a1,Lace,"thread, linen, Fabric","Art, American"'),
        ("thread|linen", 'a1,Lace,"thread|linen|Fabric|Art, American"'),
    ],
)
def test_a_label_with_a_comma_stays_one_subject_month_after_month(tmp_path, keywords, lace):
    source = f"id,title,keywords\na1,Lace,{keywords}\na2,Trout,\na3,Numerals,\n"
    with reviewed(tmp_path, source, ["Fabric", "Art, American"]) as project:
        updated(project, first := written(project, "table"))
        assert first.decode().splitlines()[1] == lace
        assert written(project, "table") == first
        decide(project, ["1"], "junk")
        assert b"A" not in written(project, "table")


def test_with_no_file_kept_the_rows_come_back_whole_after_a_narrower_update(tmp_path):
    rows = read_records(source_file(tmp_path, "id,title,shelf\na1,Lace,B1\na2,Trout,B2\n"))
    fileless = replace(rows, source=replace(rows.source, path=None))
    with make_project(tmp_path / "p.curator", weights=WEIGHTS[:2], records=fileless) as project:
        updated(project, "id,title\na3,Zinc\n")
        assert csv_rows(written(project, "table"))[1::2] == [
            ["a1", "Lace", "B1"],
            ["a3", "Zinc", ""],
        ]


@pytest.mark.parametrize("header", ["id,title,abstract\n", ""])
def test_our_column_is_known_by_its_tags_when_renamed_or_nameless(tmp_path, header):
    rows = "101,Bobbin lace,{0}\n102,Northern trout,{0} too\n103,Roman numerals,{0} again\n"
    source = header + rows.format("A long account of how the work was done in the old town by hand")
    with reviewed(tmp_path, source) as project:
        updated(project, renamed := written(project, "table").replace(b"subjects", b"Robot"))
        assert written(project, "table") == renamed
        assert "101" not in project.catalogue.get([0])[0].text
