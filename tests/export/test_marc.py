import re
import shutil
import subprocess
from collections import Counter
from datetime import date

import pytest

from curator import __version__
from curator.project.decisions import decide
from curator.project.tags import Tag, Tagging
from curator.records.read import read_records
from curator.subjects import Heading, Subject
from tests.export.cases import (
    ARCHAEOLOGY,
    LCSH,
    MARC,
    POLLINATORS,
    VETERANS,
    as_mrk,
    as_xml,
    exported,
    marc_lines,
    marc_record,
    marc_records,
    reviewed,
    source_file,
    updated,
    written,
)
from tests.projects import make_project

each_syntax = pytest.mark.parametrize("name", ["marc", "marcxml", "mrk"])
MARC8 = {"leader": "00000nam  2200000 a 4500", "encoding": "latin-1"}
ONE = [[0.5, 0.3, 0.2, 0.0]]
REAL_FILES = [
    "gpo_databases.mrc",
    "nist_special_publication_marc8.mrc",
    "nist_special_publication_utf8.mrc",
    "nist_special_publication.xml",
]


@each_syntax
@pytest.mark.parametrize("source", [MARC, as_xml(MARC), as_mrk(MARC)], ids=["marc", "xml", "mrk"])
def test_tags_and_their_883s_go_among_the_unsorted_fields(tmp_path, name, source):
    with reviewed(tmp_path, source, ["Café culture", POLLINATORS]) as project:
        first, second, third = marc_records(written(project, name, organisation="FI-NL"))
    made = f"$aTopic Curator {__version__}$d{date.today():%Y%m%d}$qFI-NL"
    assert marc_lines(first) == [
        "001 001",
        "245 10$aLace.",
        "650  0$aCrafts.",
        f"650  0$82\\p$aPollinators.$0{POLLINATORS.uri}",
        "653  0$81\\p$aCafé culture",
        "700 1 $aDoe, J.",
        f"883 1 $81\\p{made}",
        f"883 1 $82\\p{made}",
        "049   $aOWN",
    ]
    assert [line[:3] for line in marc_lines(second)] == ["001", "245", "650", "883", "994"]
    assert marc_lines(third) == ["001 003", "245 10$aNumerals."]


@pytest.mark.parametrize(
    ("label", "line"),
    [
        (ARCHAEOLOGY, f"650  7$aarchaeology$2yso/eng$0{ARCHAEOLOGY.uri}"),
        (VETERANS, f"650  0$aVeterans$xMedical care$zOhio$y20th century$vMaps.$0{LCSH}sh1"),
        (Heading("Asthma", "urn:m:1", "mesh"), "650  2$aAsthma.$0urn:m:1"),
        (Heading("Bees--Diseases", "urn:f:1", "fast"), "650  7$aBees$xDiseases$2fast$0urn:f:1"),
        (Heading("Seals (Animals)", "urn:l:1", "lcsh"), "650  0$aSeals (Animals)$0urn:l:1"),
        (Heading("Alps", "urn:l:2", "lcsh", kinds="z"), "651  0$aAlps.$0urn:l:2"),
        (Heading("Odd\x1ftext", "urn:a\x1eb", ""), "650  7$aOdd text$2local$0urn:a%1Eb"),
    ],
)
def test_a_heading_names_its_source_and_subdivisions(tmp_path, label, line):
    with reviewed(tmp_path, marc_record("001 1", "245 10$aT."), [label], ONE) as project:
        (record,) = marc_records(written(project, "marc", provenance=False))
    assert marc_lines(record)[2:] == [line]


@each_syntax
@pytest.mark.parametrize("convert", [bytes, as_xml])
def test_links_take_numbers_that_the_record_does_not_use(tmp_path, name, convert):
    source = marc_record("001 1", "245 10$aT.", "541   $81.1\\a$aX", "583   $803\\a$aY")
    with reviewed(tmp_path, convert(source), weights=ONE) as project:
        (record,) = marc_records(written(project, name))
    for tag in ("653", "883"):
        assert [field["8"] for field in record.get_fields(tag)] == ["2\\p", "4\\p"]


def test_odd_fields_keep_their_bytes(tmp_path):
    odd = ["001 1", "245 1$aOne indicator", "500   $$aEmpty code", "CAT no subfields"]
    with reviewed(tmp_path, marc_record(*odd), ["Fabric"], ONE) as project:
        data = written(project, "marc", provenance=False)
    assert data == marc_record(*odd[:3], "653  0$aFabric", odd[3])


def test_only_changed_records_may_be_written(tmp_path):
    with reviewed(tmp_path, MARC, ["Crafts", "Fishing"], [[1, 0, 0, 0], *ONE, [0, 0, 0, 1]]) as p:
        assert [r["001"].data for r in marc_records(written(p, "marc", changed_only=True))] == [
            "002"
        ]


@pytest.mark.parametrize("convert", [bytes, as_xml])
def test_a_record_that_would_grow_too_long_is_written_unchanged_and_reported(tmp_path, convert):
    full = marc_record("001 full", "245 10$aT.", *["500   $a" + "x" * 9_065] * 11)
    assert 99_900 < len(full) <= 99_999
    source = full + marc_record("001 small", "245 10$aT.")
    with reviewed(tmp_path, convert(source), ["Fabric"], ONE * 2) as project:
        report = exported(project, "marc")
        assert b"Fabric" in written(project, "marcxml", "out.xml").partition(b"small")[0]
    data = report.files[0].read_bytes()
    assert data.startswith(full) and marc_records(data)[1]["653"]["a"] == "Fabric"
    assert (report.done.counts.changed, report.done.counts.tags) == (1, 1)
    assert "Written unchanged" in report.done.notes[0] and "“full”" in report.done.notes[0]


def test_marcxml_that_iso_2709_cannot_hold_is_left_out_and_reported(tmp_path):
    source = as_xml(MARC).replace(b"Trout.", b"x" * 10_000)
    with reviewed(tmp_path, source) as project:
        report = exported(project, "marc")
    assert [r["001"].data for r in marc_records(report.files[0].read_bytes())] == ["001", "003"]
    assert "Left out" in report.done.notes[0] and "“002”" in report.done.notes[0]


def test_a_holdings_record_gets_no_subject(tmp_path):
    holdings = marc_record("001 h", "852   $aHere", leader="00000nx  a2200000 n 4500")
    with reviewed(tmp_path, holdings, weights=ONE) as project:
        report = exported(project, "marc")
    assert report.files[0].read_bytes() == holdings and report.done.counts.tags == 0


def test_marc8_stays_marc8_while_the_labels_allow(tmp_path):
    source = marc_record("001 1", "245 10$aCaf\xe2e.", **MARC8)
    with reviewed(tmp_path, source, ["Łódź"], ONE) as project:
        report = exported(project, "marc", provenance=False)
    expected = marc_record("001 1", "245 10$aCaf\xe2e.", "653  0$a\xa1\xe2od\xe2z", **MARC8)
    assert report.files[0].read_bytes() == expected
    assert "MARC-8, and stay so" in report.done.notes[0]


@pytest.mark.parametrize(("label", "utf8"), [("Рыба", False), ("Fish", True)])
def test_marc8_is_converted_whole_for_another_script_or_on_request(tmp_path, label, utf8):
    source = b"".join(
        marc_record(f"001 {n}", "245 10$a\x88Le \x89caf\xe2e.", **MARC8) for n in "12"
    )
    with reviewed(tmp_path, source, [label], [*ONE, [0, 0, 0, 1]]) as project:
        report = exported(project, "marc", utf8=utf8)
    records = marc_records(report.files[0].read_bytes())
    assert [(r.leader[9], r["245"]["a"]) for r in records] == [("a", "\x98Le \x9ccafé.")] * 2
    assert records[0]["653"]["a"] == label
    assert "converted from MARC-8 to UTF-8" in report.done.notes[0]


def test_an_ascii_record_among_utf8_ones_gets_its_tag_in_utf8(tmp_path):
    source = marc_record("001 1", "245 10$aT.", **MARC8) + marc_record("001 2", "245 10$aÉté.")
    with reviewed(tmp_path, source, ["Café"], ONE * 2) as project:
        data = written(project, "marc")
    assert data.decode().count("Café") == 2 and data[9:10] == b"a"


@pytest.mark.parametrize("first_is_marc8", [True, False])
def test_an_update_in_another_encoding_makes_the_whole_file_utf8(tmp_path, first_is_marc8):
    def record(id, in_marc8):
        title, form = ("Caf\xe2e", MARC8) if in_marc8 else ("Café", {})
        return marc_record(f"001 {id}", f"245 10$a{title}", **form)

    with reviewed(tmp_path, record(1, first_is_marc8), ["Fabric"], ONE) as project:
        updated(project, record(2, not first_is_marc8))
        report = exported(project, "marc")
    assert report.files[0].read_text("utf-8").count("Café") == 2
    assert "Load the file as UTF-8" in report.done.notes[0]


def test_marcxml_drops_and_reports_what_xml_cannot_hold(tmp_path):
    source = marc_record("001 1", '245 10$aA\x1b <b> & "c"\r.')
    with reviewed(tmp_path, source, weights=ONE) as project:
        report = exported(project, "marcxml")
    assert marc_records(report.files[0].read_bytes())[0]["245"]["a"] == 'A <b> & "c"\r.'
    assert "without control characters" in report.done.notes[0]


def test_a_curly_apostrophe_converts_nothing(tmp_path):
    source = marc_record("001 1", "245 10$aCaf\xe2e.", **MARC8)
    with reviewed(tmp_path, source, ["Women’s work"], ONE) as project:
        data = written(project, "marc", provenance=False)
    assert data == marc_record("001 1", "245 10$aCaf\xe2e.", "653  0$aWomen's work", **MARC8)


@each_syntax
def test_conversion_keeps_every_letter_or_leaves_the_record_out(tmp_path, name):
    ukrainian = "245 10$a\x1b)Q\xe6\x1b(NSTOR\xc6Q\x1b(B &#x2019;"
    source = marc_record("001 1", "066   $c(N", ukrainian, **MARC8) + marc_record(
        "001 2", "245 10$aT.", "500   $a\x1b(Zdamaged", **MARC8
    )
    with reviewed(tmp_path, source, [], ONE * 2) as project:
        report = exported(project, name, utf8=True)
    (record,) = marc_records(report.files[0].read_bytes())
    assert marc_lines(record) == ["001 1", "245 10$aІсторія ’"]
    assert "Left out" in report.done.notes[-1] and "“2”" in report.done.notes[-1]


def test_records_in_a_named_encoding_stay_in_it(tmp_path):
    lines = ["001 1", "245 10$aZürich café"]
    path = source_file(tmp_path, marc_record(*lines, **MARC8))
    records = read_records(path, encoding="latin-1")
    with make_project(tmp_path / "p.curator", weights=ONE, records=records) as project:
        decide(project, ["0"], "approved", "Città")
        data = written(project, "marc", provenance=False)
    assert data == marc_record(*lines, "653  0$aCittà", **MARC8)


def test_marcedit_text_keeps_its_lines_and_its_mnemonics(tmp_path):
    source = "=LDR  00000nam\\\\2200000\\a\\4500\n=001  1\n=245  10$aCaf{acute}e {dollar}5\n"
    with reviewed(tmp_path, source, ["Thé $"], ONE) as project:
        text = written(project, None, provenance=False).decode()
    assert text == source + "=653  \\0$aTh{acute}e {dollar}\n\n"


@pytest.mark.parametrize("gap", ["\t", "\xa0\xa0"])
def test_marcedit_text_may_have_other_spaces_after_its_tags(tmp_path, gap):
    source = f"=LDR  00000nam a2200000 a 4500\n=001  1\n=245{gap}10$aT.\n=700  1\\$aDoe\n"
    with reviewed(tmp_path, source, ["Lace"], ONE) as project:
        text = written(project, "mrk", provenance=False).decode()
    assert text == source.replace("=700", "=653  \\0$aLace\n=700") + "\n"


def test_only_a_calibrated_confidence_goes_in_the_883(tmp_path, monkeypatch):
    def on_each(_, numbers):
        tags = (Tag(Subject("Fabric"), "0", 0.5, 0.8749), Tag(Subject("Fishing"), "1", 0.3))
        return (tags for _ in numbers)

    monkeypatch.setattr(Tagging, "on_each", on_each)
    with reviewed(tmp_path, MARC) as project:
        record = marc_records(written(project, "marc"))[0]
    assert [field.get("c") for field in record.get_fields("883")] == ["0.87", None]


def real_project(folder, source):
    count = sum(1 for _ in read_records(source).records)
    weights = [[0.3 * (n % 2), 0.3 * (n % 3 > 0), 0.3 * (n % 5 == 0), 0.1] for n in range(count)]
    return reviewed(folder, source, ["Café culture", VETERANS, ARCHAEOLOGY], weights)


def complaints(path):
    """What yaz-marcdump and marclint say of a file, without the places that they name."""
    yaz = subprocess.run(["yaz-marcdump", "-n", path], capture_output=True, check=True)
    lint = subprocess.run(["marclint", "--quiet", "--nostats", path], capture_output=True)
    said = (yaz.stdout + yaz.stderr + lint.stdout + lint.stderr).decode("latin-1")
    return Counter(re.sub(r"offset \d+|0x\w+", "", said.replace(str(path), "")).splitlines())


@pytest.mark.parametrize("file", REAL_FILES)
def test_real_records_gain_only_tags_and_then_nothing(tmp_path, shared, file):
    source = shared / "records" / file
    name = "marcxml" if file.endswith(".xml") else "marc"
    with real_project(tmp_path, source) as project:
        report = exported(project, name, threshold=0.2)
    data, added = report.files[0].read_bytes(), 0
    for old, new in zip(marc_records(source.read_bytes()), marc_records(data), strict=True):
        ours = {f["8"] for f in new.get_fields("883") if "Topic Curator" in f.get("a", "")}
        kept = [line for line in marc_lines(new) if not any(f"$8{n}" in line for n in ours)]
        assert kept == marc_lines(old) and len(new.fields) == len(kept) + 2 * len(ours)
        assert (old.leader[5:12], old.leader[17:]) == (new.leader[5:12], new.leader[17:])
        added += len(ours)
    assert added == report.done.counts.tags > 200
    (folder := tmp_path / "again").mkdir()
    with real_project(folder, report.files[0]) as project:
        again = exported(project, name, threshold=0.2)
    assert again.done.counts.tags == 0
    assert name == "marcxml" or again.files[0].read_bytes() == data


@pytest.mark.skipif(
    not (shutil.which("yaz-marcdump") and shutil.which("marclint")),
    reason="needs yaz-marcdump and marclint",
)
@pytest.mark.parametrize("file", REAL_FILES[:3])
def test_validators_find_nothing_new_in_real_records(tmp_path, shared, file):
    source = shared / "records" / file
    with real_project(tmp_path, source) as project:
        target = exported(project, "marc", organisation="DGPO", threshold=0.2).files[0]
    assert not complaints(target) - complaints(source)
