"""DSpace, Omeka, MODS and Dublin Core."""

import pytest
from lxml import etree

from curator.errors import CuratorError
from curator.export.run import ExportOptions, obstacle, plan
from curator.progress import Progress
from curator.records.read import read_records
from tests.export.cases import (
    DSPACE,
    DUBLIN_CORE,
    MARC,
    MODS,
    OMEKA,
    POLLINATORS,
    TABLE,
    VETERANS,
    csv_rows,
    exported,
    reviewed,
    source_file,
    updated,
    written,
)

DC = "{http://purl.org/dc/elements/1.1/}"
OAI = "{http://www.openarchives.org/OAI/2.0/}"
IN_MODS = "{http://www.loc.gov/mods/v3}"


def content(element):
    """Everything about an element but the spacing between its children."""
    children = [(content(child), (child.tail or "").strip()) for child in element]
    return element.tag, element.prefix, dict(element.attrib), (element.text or "").strip(), children


def test_dspace_keeps_old_subjects_and_writes_only_changed_rows(tmp_path):
    with reviewed(tmp_path, DSPACE, ["=Fabric", POLLINATORS]) as project:
        data = written(project, "dspace")
    assert data.startswith(b"id,")
    assert csv_rows(data) == [
        ["id", "dc.subject[en_US]", "dc.subject.lcsh[en_US]"],
        ["a1", "Crafts||Hobbies::key::600||=Fabric", "Needlework||Pollinators"],
        ["a2", "", "Pollinators"],
    ]


def test_dspace_leaves_out_and_names_an_item_whose_subject_it_would_cut(tmp_path):
    source = DSPACE.replace("Hobbies::key::600", "Arts::Textiles::1900")
    with reviewed(tmp_path, source) as project:
        planned = plan(project, "dspace", ExportOptions(), Progress())
        report = exported(project, "dspace")
    assert csv_rows(report.files[0].read_bytes())[1:] == [["a2", "Fishing"]]
    assert planned == report.done and "“a1”" in planned.notes[0] and planned.counts.tags == 1


def test_dspace_gets_the_id_first_no_starred_column_and_each_item_once(tmp_path):
    source = "dc.title[*],id,dc.subject[*]\nLace,a1,Crafts\nTrout,a2,\nLace,a1,Crafts\n"
    count = len(list(read_records(source_file(tmp_path, source)).records))
    with reviewed(tmp_path, source, ["Fabric"], [[1, 0, 0, 0]] * count) as project:
        rows = csv_rows(written(project, "dspace"))
    assert rows == [["id", "dc.subject"], ["a1", "Fabric"], ["a2", "Fabric"]]


@pytest.mark.parametrize("name", ["omeka", "tags-csv", "mods", "oai-dc"])
def test_no_tag_goes_out_under_an_id_that_names_two_records(tmp_path, name):
    with reviewed(tmp_path, OMEKA.replace("13,", "11,")) as project:
        report = exported(project, name)
    data = report.files[0].read_bytes()
    assert b"Fabric" not in data and data.count(b"Fishing") == report.done.counts.tags == 1
    assert "“11”" in report.done.notes[-1]


def test_omeka_carries_each_items_visibility_or_asks_for_it_first(tmp_path):
    source = "o:id,o:is_public,dcterms:title\n11,false,Lace\n12,,Trout\n13,1,Numerals\n"
    with reviewed(tmp_path, source, ["Fabric", "Fishing"]) as project:
        report = exported(project, "omeka")
    assert {row[2] for row in csv_rows(report.files[0].read_bytes())[1:]} == {"false"}
    assert "“12”" in report.done.notes[0] and "o:is_public" in report.steps[0]
    with reviewed(tmp_path, OMEKA, name="other.curator") as project:
        first, second, *_ = exported(project, "omeka").steps
    assert "choose the Visibility" in first and "Sites" in second


def test_dspace_adds_to_the_language_that_the_item_uses(tmp_path):
    source = "id;dc.title;dc.subject;dc.subject[fi]\n1;A;;Käsityö\n2;B\n3;C;x;\n"
    with reviewed(tmp_path, source) as project:
        rows = csv_rows(written(project, "dspace"))
    assert rows[1:] == [["1", "", "Käsityö||Fabric||Fishing"], ["2", "Fishing", ""]]


def test_dspace_warns_when_it_adds_the_subject_column(tmp_path):
    with reviewed(tmp_path, "id,dc.title[de]\n1,A\n2,B\n3,C\n") as project:
        report = exported(project, "dspace")
    assert csv_rows(report.files[0].read_bytes())[:2] == [
        ["id", "dc.subject[de]"],
        ["1", "Fabric||Fishing"],
    ]
    assert "would replace" in report.done.notes[0]


def test_dspace_leaves_out_an_item_whose_subjects_the_last_update_lacked(tmp_path):
    with reviewed(tmp_path, bare := "id,dc.title\n1,A\n2,B\n3,C\n") as project:
        updated(project, "id,dc.title,dc.subject\n1,A,Theirs\n2,B,\n3,C,\n")
        updated(project, bare)
        assert csv_rows(written(project, "dspace"))[1:] == [["2", "Fishing"]]


def test_dspace_leaves_out_a_row_whose_cells_have_slipped(tmp_path):
    with reviewed(tmp_path, DSPACE.replace("Trout", "Trout, brown")) as project:
        report = exported(project, "dspace")
    assert [row[0] for row in csv_rows(report.files[0].read_bytes())] == ["id", "a1"]
    assert "“a2”" in report.done.notes[0]


@pytest.mark.parametrize("label", ["a||b", "a::b", "|a", "a|"])
def test_dspace_refuses_its_separators_by_name(tmp_path, label):
    with reviewed(tmp_path, DSPACE, [label]) as project, pytest.raises(CuratorError) as refusal:
        exported(project, "dspace")
    assert f"“{label}” of topic 0" in str(refusal.value)
    assert not (tmp_path / "out").exists()


def test_omeka_has_a_row_for_each_new_tag_and_says_to_append(tmp_path):
    with reviewed(tmp_path, OMEKA, ["crafts", "Fishing"]) as project:
        report = exported(project, "omeka")
    rows = csv_rows(report.files[0].read_bytes())
    assert rows == [["o:id", "dcterms:subject"], ["11", "Fishing"], ["12", "Fishing"]]
    assert "Append" in str(report)


def test_omeka_never_takes_a_position_for_an_identifier(tmp_path):
    with reviewed(tmp_path, OMEKA.replace("12,", ",")) as project:
        assert [row[0] for row in csv_rows(written(project, "omeka"))] == ["o:id", "11", "11"]
    no_ids = "title,abstract\nA b,Some text\nC d,More text\nE f,Other text\n"
    with reviewed(tmp_path, no_ids, name="other.curator") as project:
        assert "records have none" in obstacle(project, "omeka")


def test_mods_keeps_everything_and_adds_subjects_after_the_others(tmp_path):
    with reviewed(tmp_path, MODS, ["Fabric", VETERANS]) as project:
        root = etree.fromstring(written(project, "mods"))
    assert root.tag == f"{IN_MODS}modsCollection"
    typed, controlled = root[0][2:4]
    assert content(typed) == content(
        etree.fromstring(
            '<m:subject xmlns:m="http://www.loc.gov/mods/v3"><m:topic>Fabric</m:topic></m:subject>'
        )
    )
    assert dict(controlled.attrib) == {"authority": "lcsh", "valueURI": VETERANS.uri}
    assert [(part.tag.removeprefix(IN_MODS), part.text) for part in controlled] == [
        ("topic", "Veterans"),
        ("topic", "Medical care"),
        ("geographic", "Ohio"),
        ("temporal", "20th century"),
        ("genre", "Maps"),
    ]
    del root[0][2:4], root[1][-1]
    assert list(map(content, root)) == list(map(content, etree.fromstring(MODS)))


def test_dublin_core_keeps_other_elements_and_their_namespaces(tmp_path):
    with reviewed(tmp_path, DUBLIN_CORE) as project:
        root = etree.fromstring(written(project, "oai-dc"))
    records = [metadata[0] for metadata in root.iter(f"{OAI}metadata")]
    assert [s.text for s in records[0].iter(f"{DC}subject")] == ["Crafts", "Fabric", "Fishing"]
    del records[0][3:5], records[1][-1]
    assert list(map(content, records)) == list(map(content, etree.fromstring(DUBLIN_CORE)))


def test_one_dublin_core_record_is_one_root_element(tmp_path):
    source = '<q xmlns:t="http://purl.org/dc/terms/"><t:title>Lace</t:title></q>'
    with reviewed(tmp_path, source, ["Fabric"], [[1, 0, 0, 0]]) as project:
        data = written(project, "oai-dc")
    assert (
        data.splitlines()[1] == source.replace("</q>", "<t:subject>Fabric</t:subject></q>").encode()
    )


@pytest.mark.parametrize(
    ("name", "record"),
    [
        ("mods", f'<mods xmlns="{IN_MODS[1:-1]}"><titleInfo><title>T</title></titleInfo></mods>'),
        ("oai-dc", f'<dc xmlns="urn:holder"><title xmlns="{DC[1:-1]}">T</title></dc>'),
    ],
)
def test_a_harvest_keeps_the_ids_of_its_envelope(tmp_path, name, record):
    ids = ["oai:x:1", "oai:x:2", "oai:x:3"]
    records = "".join(
        f"<record><header><identifier>{id}</identifier></header>"
        f"<metadata>{record}</metadata></record>"
        for id in ids
    )
    source = f'<OAI-PMH xmlns="{OAI[1:-1]}"><ListRecords>{records}</ListRecords></OAI-PMH>'
    with reviewed(tmp_path, source) as project:
        again = list(read_records(exported(project, name).files[0]).records)
    assert [(r.id, len(r.subjects)) for r in again] == list(zip(ids, [2, 1, 0], strict=True))


@pytest.mark.parametrize("name", ["mods", "oai-dc"])
@pytest.mark.parametrize("source", [TABLE, MARC], ids=["table", "marc"])
def test_other_records_become_brief_ones_with_a_warning(tmp_path, name, source):
    with reviewed(tmp_path, source) as project:
        report = exported(project, name)
    first, _, third = read_records(report.files[0]).records
    assert (first.id, first.title, third.id) == ("001", "Lace", "003")
    assert [subject.text for subject in first.subjects] == ["Crafts", "Fabric", "Fishing"]
    assert (b">Roe, R.<" in first.original) == (source is TABLE)
    assert "brief ones" in report.done.notes[0]
