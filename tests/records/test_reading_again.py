"""A newer export is read as the project's records were, and older records are completed."""

import json
from dataclasses import replace

import pytest

from curator.errors import FileError
from curator.records.earlier import completed
from curator.records.read import read_records
from curator.records.record import Columns, ExistingSubject, Record
from curator.records.update import read_again, read_update
from tests.records.files import SAMPLES, exchange_form, sample, written


@pytest.fixture
def earlier(tmp_path):
    path = written(tmp_path, "Shelf,Name,Remark,Year\nA1,Bees,On wax,1900\n", "old.csv")
    return read_records(path, columns=Columns("Shelf", "Name", ("Remark",)))


def test_an_unchanged_record_is_equal_though_its_columns_have_moved(tmp_path, earlier):
    newer = written(tmp_path, "year;REMARK;name;shelf\n1900;On wax;Bees;A1\n")
    assert list(read_update(newer, earlier.source).records) == list(earlier.records)


def test_a_new_column_comes_last_and_is_not_read_unasked(tmp_path, earlier):
    newer = written(tmp_path, "abstract,Shelf,Name,Remark\nHives,A1,Bees,On wax\n")
    found = read_update(newer, earlier.source)
    (record,) = found.records
    assert json.loads(record.original) == ["A1", "Bees", "On wax", "", "Hives"]
    assert (record.text, found.source.details["absent_columns"]) == ("On wax", [3])
    (record,) = read_update(newer, earlier.source, columns=Columns(text=("abstract",))).records
    assert record.text == "Hives"


@pytest.mark.parametrize(
    ("content", "cause"),
    [("Shelf,Name,Year\nA1,Bees,1900\n", "it lacks “Remark”"), (sample("mods.xml"), "it is MODS")],
    ids=["column", "format"],
)
def test_an_export_that_cannot_be_read_alike_is_refused(tmp_path, earlier, content, cause):
    with pytest.raises(FileError, match=cause):
        read_update(written(tmp_path, content), earlier.source)


def test_the_table_as_it_now_stands_gives_each_records_rows(earlier):
    earlier.source.path.write_text("My list\n\nName,Shelf,Remark\nBees,A1,On wax\n")
    (record,) = read_again(earlier.source).records
    assert (record.id, record.text, record.rows) == ("A1", "On wax", (4,))


@pytest.mark.parametrize(
    "content",
    [exchange_form("marc.xml"), sample("marc.xml"), sample("mods.xml")],
    ids=["MARC", "MARCXML", "MODS"],
)
def test_release_1s_subjects_gain_their_fields(tmp_path, content):
    found = read_records(written(tmp_path, content))
    now, _ = found.records
    old = replace(now, text="As it was read", subjects=(ExistingSubject("Coffeehouses"),))
    assert completed(old, found.source) == replace(now, text="As it was read")
    assert now.subjects[0].field == "650"


def test_release_1s_position_gives_way_to_the_systems_number():
    source = read_records(SAMPLES / "marc.xml").source
    koha = b'<record><datafield tag="999"><subfield code="c">501</subfield></datafield></record>'
    assert completed(Record("#1", original=koha, has_id=False), source) == Record(
        "501", original=koha
    )
    damaged = Record("#2", original=b"00000nam", has_id=False)
    assert completed(damaged, source) == damaged


def test_an_encoding_that_the_user_named_holds_for_every_export_that_is_not_unicode(tmp_path):
    table = "id,title\n1,Łódź\n"
    source = read_records(written(tmp_path, table.encode("cp852")), encoding="cp852").source
    for encoding in ("cp852", "utf-8", "utf-16", "cp852"):
        found = read_update(written(tmp_path, table.encode(encoding)), source)
        assert [record.title for record in found.records] == ["Łódź"]
        source = found.source
