"""A heading goes in the field of its kind, and only where the record lacks it."""

import pytest
from lxml import etree

import curator
from curator.advice.existing_subjects import subject_of
from curator.project.presence import Presence
from curator.project.tags import assign_tags
from curator.records.read import read_records
from curator.subjects import Heading
from tests.export.cases import (
    VETERANS,
    exported,
    marc_lines,
    marc_record,
    marc_records,
    reviewed,
    source_file,
    written,
)

ONE = [[1, 0, 0, 0]]
AGENCY = Heading(
    "United States. Small Business Administration",
    "",
    "lcsh",
    field="610",
    indicator="1",
    coded=(("a", "United States."), ("b", "Small Business Administration")),
)
POET = Heading(
    "Burns, Robert, 1759-1796--Homes",
    "urn:n:1",
    "naf",
    field="600",
    indicator="1",
    coded=(("a", "Burns, Robert,"), ("d", "1759-1796"), ("x", "Homes")),
)
MAPS = Heading("Maps", "urn:g:1", "lcgft", field="655")
OHIO = Heading("Ohio", "urn:f:1", "fast", field="651")
RELIEF = Heading("Disaster relief", "urn:l:1", "lcsh")


def new_fields(folder, heading, *lines):
    lines = ("001 1", *(lines or ["245 10$aT."]))
    with reviewed(folder, marc_record(*lines), [heading], ONE) as project:
        (record,) = marc_records(written(project, "marc", provenance=False))
    return [line for line in marc_lines(record) if line not in lines]


@pytest.mark.parametrize(
    ("heading", "line"),
    [
        (POET, "600 10$aBurns, Robert,$d1759-1796$xHomes.$0urn:n:1"),
        (MAPS, "655  7$aMaps.$2lcgft$0urn:g:1"),
        (OHIO, "651  7$aOhio$2fast$0urn:f:1"),
        (Heading("Beowulf", "", "lcsh", field="630"), "630 00$aBeowulf."),
        (Heading("Mercury", "urn:x:1", "mixed", field="653"), "653   $aMercury"),
    ],
)
def test_marc_21(tmp_path, heading, line):
    assert new_fields(tmp_path, heading) == [line]


@pytest.mark.parametrize(
    "line",
    [
        "610 10$aUnited States.$bSmall Business Administration.",
        "611 20$aOlympic Games$n(23rd :$d1984 :$cLos Angeles, Calif.)$vMaps.",
        "650  4$aLocal history.",
    ],
)
def test_a_heading_taken_from_one_record_goes_on_another_as_it_was(tmp_path, line):
    (other,) = read_records(source_file(tmp_path, marc_record("001 0", "245 10$aO.", line))).records
    assert new_fields(tmp_path, subject_of(other.subjects[0]).heading) == [line]


@pytest.mark.parametrize("way", ["label", "heading"])
def test_a_script_can_choose_a_records_own_heading_by_its_text(tmp_path, way):
    line = "610 10$aUnited States.$bSmall Business Administration."
    source = marc_record("001 1", "245 10$aLoans.", line) + marc_record("001 2", "245 10$aAid.")
    with reviewed(tmp_path, source, [], ONE * 2):
        pass
    with curator.open_project(tmp_path / "p.curator") as project:
        project.approve("0", **{way: AGENCY.text})
        project.export(tmp_path / "out", threshold=0.2)
    last = marc_lines(marc_records((tmp_path / "out").read_bytes())[-1])
    assert last[2].replace("$81\\p", "") == line


@pytest.mark.parametrize(
    ("heading", "line"),
    [
        ("Dentelle", "610 0 $aDentelle"),
        (VETERANS, f"606   $aVeterans$xMedical care$yOhio$z20th century$jMaps$2lc$3{VETERANS.uri}"),
        (POET, "600  1$aBurns$bRobert$f1759-1796$xHomes$2lc$3urn:n:1"),
        (AGENCY, "601 01$aUnited States.$bSmall Business Administration$2lc"),
        (OHIO, "607   $aOhio$2fast$3urn:f:1"),
        (MAPS, "608   $aMaps$2lcgft$3urn:g:1"),
    ],
)
def test_unimarc_has_fields_of_its_own_and_takes_none_twice(tmp_path, heading, line):
    assert new_fields(tmp_path, heading, "200 1 $aT") == [line]
    (tmp_path / "again").mkdir()
    assert new_fields(tmp_path / "again", heading, "200 1 $aT", line) == []
    assert (tmp_path / "again" / "out").read_bytes() == (tmp_path / "out").read_bytes()


@pytest.mark.parametrize(
    ("heading", "inside"),
    [
        (
            POET,
            '<name type="personal"><namePart>Burns, Robert</namePart>'
            '<namePart type="date">1759-1796</namePart></name><topic>Homes</topic>',
        ),
        (
            AGENCY,
            '<name type="corporate"><namePart>United States.</namePart>'
            "<namePart>Small Business Administration</namePart></name>",
        ),
        (MAPS, "<genre>Maps</genre>"),
        (OHIO, "<geographic>Ohio</geographic>"),
        (
            Heading("Beowulf", "", "lcsh", field="630"),
            "<titleInfo><title>Beowulf</title></titleInfo>",
        ),
    ],
)
def test_mods(tmp_path, heading, inside):
    source = (
        '<mods xmlns="http://www.loc.gov/mods/v3"><titleInfo><title>T</title></titleInfo></mods>'
    )
    with reviewed(tmp_path, source, [heading], ONE) as project:
        data = written(project, "mods")
    subject = etree.tostring(etree.fromstring(data).find(".//{*}subject")).decode()
    assert subject.partition(">")[2] == f"{inside}</subject>"
    with reviewed(tmp_path, tmp_path / "out", [heading], ONE, "again.curator") as again:
        assert exported(again, "mods", "again").done.counts.present == 1


@pytest.mark.parametrize(
    ("has", "heading", "is_added"),
    [
        ("650  0$aDisaster relief$zUnited States.", RELIEF, False),
        ("650  0$aDisaster relief$zUnited States.", "disaster relief", False),
        (
            "650  0$aRelief work.$0https://example.org/1",
            Heading("Relief", "http://example.org/1", "lcsh"),
            False,
        ),
        ("650  0$aWomen's health.", "Women’s health", False),
        ("600 10$aBurns, Robert$d(1759-1796)$xHomes.", POET, False),
        ("653  0$aFish$afowl", "Fish; fowl", False),
        ("653  0$aFish", "Fish; fowl", True),
        ("650  0$aDisaster relief workers.", RELIEF, True),
        ("650  7$aDisaster relief$2fast", RELIEF, True),
        ("653  0$aDisaster relief", RELIEF, True),
        ("655  0$aDisaster relief.", RELIEF, True),
        ("650  0$aVeterans.", VETERANS, True),
    ],
)
def test_what_a_record_has_already(tmp_path, has, heading, is_added):
    with reviewed(tmp_path, marc_record("001 1", "245 10$aT.", has), [heading], ONE) as project:
        counts = exported(project, "marc").done.counts
        in_the_window = Presence(project.catalogue).of(assign_tags(project))
    assert (counts.tags, counts.present) == (is_added, not is_added)
    assert in_the_window.tolist() == [not is_added]
