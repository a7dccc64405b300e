"""A later export removes or corrects our own earlier tags, and never a cataloguer's."""

import re
from dataclasses import replace

import pytest

from curator.export.run import ExportOptions, plan, preview
from curator.progress import Progress
from curator.project.decisions import decide
from curator.project.exported import cataloguers_subjects
from curator.subjects import Heading
from tests.export.cases import (
    DSPACE,
    DUBLIN_CORE,
    MARC,
    MODS,
    OMEKA,
    TABLE,
    as_mrk,
    as_xml,
    csv_rows,
    exported,
    marc_lines,
    marc_record,
    marc_records,
    reviewed,
    updated,
    written,
)

WHOLE = {
    "marc": MARC,
    "marcxml": as_xml(MARC),
    "mrk": as_mrk(MARC),
    "mods": MODS,
    "oai-dc": DUBLIN_CORE,
    "table": TABLE,
}
TEXTILES = Heading("Textiles", "http://example.org/textiles", "lcsh")
ONE = [[1, 0, 0, 0]]
BARE = marc_record("001 1", "245 10$aT.")


@pytest.mark.parametrize("provenance", [True, False])
@pytest.mark.parametrize("name", WHOLE)
def test_withdrawing_every_tag_gives_the_records_back_as_they_were(tmp_path, name, provenance):
    with reviewed(tmp_path, WHOLE[name], []) as project:
        untagged = written(project, name, "untagged")
        decide(project, ["0"], "approved", "Fabric")
        decide(project, ["1"], "approved", TEXTILES)
        updated(project, written(project, name, provenance=provenance))
        assert exported(project, name, "same").done.counts.altered == 0
        decide(project, ["0", "1"], "junk")
        report = exported(project, name, "again")
    assert (report.done.counts.removed, report.done.counts.tags) == (3, 0)
    # A record that was read again repeats the namespace of the element around it.
    written_twice = (report.files[0].read_bytes(), untagged)
    again, untagged = (re.sub(rb' xmlns="[^"]*"', b"", data) for data in written_twice)
    assert again.replace(b'"Crafts"', b"Crafts").split() == untagged.split()


@pytest.mark.parametrize("name", WHOLE)
@pytest.mark.parametrize(("typed", "meant"), [("Fabirc", "Fabric"), ("fabric", "Fabric")])
def test_a_misspelt_label_is_corrected(tmp_path, name, typed, meant):
    with reviewed(tmp_path, WHOLE[name], [typed]) as project:
        updated(project, written(project, name))
        decide(project, ["0"], "approved", meant)
        (shown,) = preview(project, name, ExportOptions(), Progress())
        data = written(project, name, "again")
    assert data.count(meant.encode()) == 1 and typed.encode() not in data and b"Crafts" in data
    assert typed in shown.before and meant in shown.after and typed not in shown.after


@pytest.mark.parametrize("provenance", [True, False])
def test_our_own_653_gives_way_to_the_heading(tmp_path, provenance):
    with reviewed(tmp_path, BARE, ["Textiles"], ONE) as project:
        updated(project, written(project, "marc", provenance=provenance))
        decide(project, ["0"], "approved", TEXTILES)
        (record,) = marc_records(written(project, "marc", "again"))
    assert [line[:3] for line in marc_lines(record)] == ["001", "245", "650", "883"]


def test_in_mods_too_our_typed_label_gives_way_to_the_heading(tmp_path):
    with reviewed(tmp_path, MODS, ["Textiles"]) as project:
        updated(project, written(project, "mods"))
        decide(project, ["0"], "approved", TEXTILES)
        data = written(project, "mods", "again")
    assert data.count(b">Textiles<") == data.count(TEXTILES.uri.encode()) == 1


def test_a_cataloguers_copy_of_our_tag_and_anothers_883_stay(tmp_path):
    theirs = [
        "001 1",
        "245 10$aT.",
        "650  7$81\\p$aLace$2x",
        "653  0$aFabric",
        "883 0 $81\\p$aAnnif",
    ]
    ours = ["653  0$82\\p$aFabric", "883 1 $82\\p$aTopic Curator 1.0.0$d20260101"]
    with reviewed(tmp_path, marc_record(*theirs[:2]), ["Fabric"], ONE) as project:
        exported(project, "marc")
        updated(project, marc_record(*theirs[:2], ours[0], *theirs[2:], ours[1]))
        decide(project, ["0"], "junk")
        assert written(project, "marc", "again") == marc_record(*theirs)


def test_a_withdrawn_tag_that_came_back_without_its_883_is_listed_and_stays(tmp_path):
    bare = ["001 1", "245 10$aT."]
    with reviewed(tmp_path, marc_record(*bare), ["Fabric"], ONE) as project:
        exported(project, "marc")
        updated(project, stripped := marc_record(*bare, "653  0$aFabric"))
        assert len(exported(project, "marc", "wanted").files) == 1
        decide(project, ["0"], "junk")
        records, listing = exported(project, "marc", "again").files
        assert records.read_bytes() == stripped
        assert [row[::2] for row in csv_rows(listing.read_bytes())[1:]] == [["1", "Fabric"]]
        updated(project, marc_record(*bare))
        assert len(exported(project, "marc", "last").files) == 1


def loaded_and_edited(project, old, new, **options):
    """Export one record, change some of its text as a cataloguer would, and update from that."""
    (record,) = marc_records(written(project, "marc", **options))
    updated(project, edited := marc_record(*(s.replace(old, new) for s in marc_lines(record))))
    return edited


def left_to_hand(report):
    return [row[2] for file in report.files[1:] for row in csv_rows(file.read_bytes())[1:]]


@pytest.mark.parametrize("provenance", [True, False])
@pytest.mark.parametrize(
    ("old", "new"), [("Textiles.", "Textiles$zOhio."), ("Textiles", "Cloth"), ("650 ", "651 ")]
)
def test_a_cataloguers_change_to_our_heading_is_never_undone(tmp_path, old, new, provenance):
    with reviewed(tmp_path, BARE, [TEXTILES], ONE) as project:
        edited = loaded_and_edited(project, old, new, provenance=provenance)
        assert written(project, "marc", "wanted") == edited
        decide(project, ["0"], "junk")
        report = exported(project, "marc", "withdrawn")
    assert report.files[0].read_bytes() == edited and len(left_to_hand(report)) == 1


def test_a_subject_that_a_cataloguer_typed_over_ours_stays(tmp_path):
    with reviewed(tmp_path, BARE, ["Fabric", "Fishing"], ONE) as project:
        edited = loaded_and_edited(project, "Fabric", "Fishing")
        decide(project, ["0"], "junk")
        for note in ("$aFirst", "$aSecond"):
            edited = marc_record(*marc_lines(marc_records(edited)[0]), f"500   {note}")
            updated(project, edited)
            assert written(project, "marc", "again") == edited


def test_so_does_one_typed_over_a_copy_of_our_field(tmp_path):
    with reviewed(tmp_path, BARE, ["Fabric", "Fishing"], ONE) as project:
        *start, note = marc_lines(marc_records(written(project, "marc"))[0])
        updated(project, edited := marc_record(*start, "653  0$81\\p$aFishing", note))
        assert written(project, "marc", "again") == edited


def test_a_tag_that_the_catalogue_repunctuated_is_not_added_again_and_can_be_withdrawn(tmp_path):
    with reviewed(tmp_path, BARE, ["U.S. lace-making"], ONE) as project:
        edited = loaded_and_edited(project, "U.S. lace-making", "US Lace making")
        assert written(project, "marc", "wanted") == edited
        decide(project, ["0"], "junk")
        assert written(project, "marc", "withdrawn") == BARE


def test_our_heading_moves_when_its_vocabulary_gives_it_another_field(tmp_path):
    with reviewed(tmp_path, BARE, [TEXTILES], ONE) as project:
        updated(project, written(project, "marc"))
        decide(project, ["0"], "approved", replace(TEXTILES, field="655"))
        (record,) = marc_records(written(project, "marc", "again"))
    assert [line[:3] for line in marc_lines(record)] == ["001", "245", "655", "883"]


@pytest.mark.parametrize("theirs", ["650  2$aTextiles.", "655  7$aTextiles.$2aat"])
@pytest.mark.parametrize("heading", [TEXTILES, replace(TEXTILES, uri="")])
def test_the_same_words_from_another_vocabulary_are_not_ours(tmp_path, theirs, heading):
    original = marc_record("001 1", "245 10$aT.", theirs)
    with reviewed(tmp_path, original, [heading], ONE) as project:
        updated(project, written(project, "marc", provenance=False))
        decide(project, ["0"], "junk")
        assert written(project, "marc", "again") == original


@pytest.mark.parametrize("name", ["dspace", "table"])
@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    ("ours", "column"), [(TEXTILES, "dc.subject.lcsh"), ("Textiles", "dc.subject")]
)
def test_nor_are_they_in_another_vocabularys_column(tmp_path, name, order, ours, column):
    def row(*cells):
        return ",".join([*cells[:2], *cells[2:][::order]]) + "\n"

    header = row("id", "dc.title", "dc.subject.mesh", column)
    with reviewed(tmp_path, header + row("1", "T", "", ""), [ours], ONE) as project:
        exported(project, name)
        updated(project, header + row("1", "T", "Textiles", "Textiles"))
        decide(project, ["0"], "junk")
        cells = dict(zip(*csv_rows(written(project, name)), strict=True))
    assert (cells.get("dc.subject.mesh", "Textiles"), cells[column]) == ("Textiles", "")


def test_a_cataloguer_may_give_the_heading_of_a_file_that_was_never_loaded(tmp_path):
    with reviewed(tmp_path, BARE, [TEXTILES], ONE) as project:
        exported(project, "marc", provenance=False)
        updated(project, theirs := marc_record("001 1", "245 10$aT.", "650  0$aTextiles."))
        decide(project, ["0"], "junk")
        assert written(project, "marc", "again") == theirs


@pytest.mark.parametrize(
    ("name", "provenance", "listed"),
    [("marc", True, []), ("marc", False, ["Fabric"]), ("table", False, ["Fabric"])],
)
def test_a_withdrawn_tag_that_an_old_file_brings_back_is_removed_or_listed(
    tmp_path, name, provenance, listed
):
    with reviewed(tmp_path, WHOLE[name], ["Fabric"]) as project:
        stale = written(project, name, provenance=provenance)
        decide(project, ["0"], "junk")
        updated(project, WHOLE[name])
        updated(project, stale)
        assert [each.text for each in cataloguers_subjects(project)[0]] == ["Crafts"]
        report = exported(project, name, "again")
        assert left_to_hand(report) == listed
        assert (b"Fabric" in report.files[0].read_bytes()) == bool(listed)
        updated(project, WHOLE[name])
        assert left_to_hand(exported(project, name, "last")) == []


@pytest.mark.parametrize("name", ["marc", "table"])
def test_undoing_an_update_does_not_put_withdrawn_tags_back_in_the_catalogue(tmp_path, name):
    with reviewed(tmp_path, WHOLE[name], ["Fabirc"]) as project:
        updated(project, misspelt := written(project, name))
        decide(project, ["0"], "approved", "Fabric")
        updated(project, corrected := written(project, name, "corrected"))
        project.history.undo()
        assert written(project, name, "undone") == corrected
        project.history.redo()
        assert exported(project, name, "redone").done.counts.altered == 0

        project.history.undo()
        updated(project, misspelt.replace(b"Crafts", b"Trades"))
        assert b"Fabirc" not in written(project, name, "another")


def test_a_subject_that_the_record_came_with_is_never_ours(tmp_path):
    with reviewed(tmp_path, TABLE, ["Crafts"]) as project:
        exported(project, "table")
        decide(project, ["0"], "junk")
        assert written(project, "table").decode() == TABLE


def test_without_an_update_the_records_go_out_again_to_undo_the_tags(tmp_path):
    with reviewed(tmp_path, DSPACE, ["Fabric"]) as project:
        exported(project, "dspace")
        decide(project, ["0"], "junk")
        assert "To remove: 1 tag" in str(plan(project, "dspace", ExportOptions(), Progress()))
        (shown,) = preview(project, "dspace", ExportOptions(), Progress())
        rows = csv_rows(written(project, "dspace"))
    assert rows == [["id", "dc.subject[en_US]"], ["a1", "Crafts||Hobbies::key::600"]]
    assert "Fabric" in shown.before and "Fabric" not in shown.after


def test_dspace_loses_our_tag_and_keeps_what_a_cataloguer_added_since(tmp_path):
    with reviewed(tmp_path, DSPACE, ["Fabric"]) as project:
        exported(project, "dspace")
        updated(project, DSPACE.replace("::600", "::600||Fabric||Bobbins"))
        decide(project, ["0"], "junk")
        assert csv_rows(written(project, "dspace"))[1] == [
            "a1",
            "Crafts||Hobbies::key::600||Bobbins",
        ]


def test_a_tag_that_is_in_a_column_which_dspace_cannot_load_is_listed(tmp_path):
    with reviewed(tmp_path, "id,dc.title,dc.subject[*]\n1,Lace,\n", ["Fabric"], ONE) as project:
        exported(project, "dspace")
        updated(project, "id,dc.title,dc.subject[*]\n1,Lace,Fabric\n")
        decide(project, ["0"], "junk")
        assert b"Fabric" in exported(project, "dspace").files[1].read_bytes()


def test_brief_records_for_another_system_make_no_cataloguers_marc_heading_ours(tmp_path):
    with reviewed(tmp_path, BARE, [TEXTILES], ONE) as project:
        exported(project, "oai-dc")
        updated(project, theirs := marc_record("001 1", "245 10$aT.", "650  0$aTextiles."))
        decide(project, ["0"], "junk")
        assert written(project, "marc") == theirs


def test_omeka_lists_what_to_remove_by_hand_and_tags_csv_holds_no_removal(tmp_path):
    with reviewed(tmp_path, OMEKA) as project:
        assert len(exported(project, "omeka").files) == 1
        decide(project, ["0"], "junk")
        report = exported(project, "omeka")
        listed = csv_rows(written(project, "tags-csv", "tags.csv"))
    assert [row[2] for row in listed[1:]] == ["Fishing", "Fishing"]
    assert b"Fabric" not in report.files[0].read_bytes()
    assert csv_rows(report.files[1].read_bytes())[1:] == [["11", "Lace", "Fabric"]]
    assert report.files[1].name in report.steps[-1]


@pytest.mark.parametrize(
    ("name", "id", "title", "subject"),
    [
        ("dspace", "id", "dc.title", "dc.subject"),
        ("omeka", "o:id", "dcterms:title", "dcterms:subject"),
    ],
)
def test_tags_are_known_in_a_column_that_the_first_records_lacked(
    tmp_path, name, id, title, subject
):
    with reviewed(tmp_path, f"{id},{title}\n1,Lace\n2,Trout\n3,Numerals\n") as project:
        exported(project, name)
        loaded = "1,Lace,Fabric||Fishing\n2,Trout,Fishing||Rivers\n3,Numerals,\n"
        updated(project, f"{id},{title},{subject}\n{loaded}")
        decide(project, ["0"], "junk")
        counts = exported(project, name).done.counts
    assert (counts.tags, counts.present, counts.removed) == (0, 2, 1)
