"""A tag that a cataloguer deleted stays away, and one that never arrived goes out again."""

import pytest

from curator.project.carrying import inherit_exports
from curator.project.decisions import decide
from curator.project.verdicts import set_tags
from curator.subjects import Subject
from tests.export.cases import (
    DSPACE,
    MARC,
    POLLINATORS,
    TABLE,
    exported,
    marc_lines,
    marc_record,
    marc_records,
    reviewed,
    updated,
    written,
)

ROWS = "id,title,subjects\n" + "".join(f"r{n},Title {n},\n" for n in range(20))
ALL_FABRIC = [[1, 0, 0, 0]] * 20
RECORDS = b"".join(marc_record(f"001 {n}", f"245 10$aTitle {n}.") for n in range(4))
BOTH = [[0.5, 0.4, 0.1, 0]] * 4


def without(data, numbers, *texts):
    """MARC records, of which these have lost the fields that hold any of the texts."""
    return b"".join(
        marc_record(
            *(line for line in lines if n not in numbers or not any(t in line for t in texts))
        )
        for n, lines in enumerate(map(marc_lines, marc_records(data)))
    )


def new_tags(project, name):
    return exported(project, name, "again").done.counts.tags


@pytest.mark.parametrize("provenance", [True, False])
def test_another_tag_of_the_same_file_shows_that_the_record_was_loaded(tmp_path, provenance):
    with reviewed(tmp_path, RECORDS, weights=BOTH) as project:
        loaded = written(project, "marc", provenance=provenance)
        summary = updated(project, edited := without(loaded, [0], "Fabric", "$81\\p"))
        assert "1 tag was deleted in the catalogue" in str(summary)
        assert written(project, "marc", "again") == edited
        project.history.undo()
        assert new_tags(project, "marc") == 8


def test_so_does_the_883_that_was_left_behind(tmp_path):
    with reviewed(tmp_path, RECORDS, ["Fabric"], BOTH) as project:
        assert updated(project, without(written(project, "marc"), [0], "Fabric")).deleted == 1
        assert new_tags(project, "marc") == 0


def test_that_883_speaks_for_no_tag_of_a_file_that_was_not_loaded(tmp_path):
    with reviewed(tmp_path, RECORDS, weights=BOTH) as project:
        set_tags(project, Subject("Fishing"), [0], False)
        loaded = written(project, "marc")
        set_tags(project, Subject("Fishing"), [0], None)
        set_tags(project, Subject("Fabric"), [0], False)
        exported(project, "marc", "unloaded")
        assert updated(project, without(loaded, [0], "Fabric")).deleted == 0


def test_an_earlier_update_shows_that_a_row_had_the_tag(tmp_path):
    with reviewed(tmp_path, ROWS, ["Fabric"], ALL_FABRIC) as project:
        updated(project, loaded := written(project, "table"))
        assert updated(project, loaded.replace(b"Fabric", b"", 5)).deleted == 5


def test_a_marc_record_that_was_overlaid_gets_its_tags_again(tmp_path):
    with reviewed(tmp_path, RECORDS, weights=BOTH) as project:
        updated(project, loaded := written(project, "marc"))
        assert updated(project, without(loaded, [1], "653 ", "883 ")).deleted == 0
        assert new_tags(project, "marc") == 2


def test_what_a_load_table_drops_from_every_record_is_nobodys_no(tmp_path):
    with reviewed(tmp_path, RECORDS, ["Fabric", POLLINATORS], BOTH) as project:
        assert updated(project, without(written(project, "marc"), range(4), "653 ")).deleted == 0
        assert new_tags(project, "marc") == 4


def test_nor_is_a_global_change_in_a_spreadsheet(tmp_path):
    with reviewed(tmp_path, ROWS, weights=BOTH * 5) as project:
        updated(project, loaded := written(project, "table"))
        assert updated(project, loaded.replace(b"Fishing", b"Angling", 19)).deleted == 0


def test_a_tag_that_was_only_repunctuated_was_not_deleted(tmp_path):
    with reviewed(tmp_path, ROWS, ["Lace-making"], ALL_FABRIC) as project:
        newer = written(project, "table").replace(b"Lace-making", b"Lace making", 1)
        assert updated(project, newer).deleted == 0
        assert new_tags(project, "table") == 0


def test_in_dspace_too(tmp_path):
    with reviewed(tmp_path, DSPACE) as project:
        exported(project, "dspace")
        newer = DSPACE.replace("600", "600||Fabric").replace("Trout,", "Trout,Fishing")
        assert updated(project, newer).deleted == 1
        assert new_tags(project, "dspace") == 0


@pytest.mark.parametrize(("lacking", "deleted"), [(1, 1), (10, 0), (20, 0)])
def test_a_rows_only_tag_was_deleted_if_nearly_all_the_others_came_back(tmp_path, lacking, deleted):
    with reviewed(tmp_path, ROWS, ["Fabric"], ALL_FABRIC) as project:
        newer = written(project, "table").replace(b"Fabric", b"", lacking) + b"r20,New,\n"
        assert updated(project, newer).deleted == deleted
        assert written(project, "table", "again").count(b"Fabric") == 20 - deleted


def test_a_trial_load_of_a_few_records_says_nothing_of_the_others(tmp_path):
    with reviewed(tmp_path, ROWS, ["Fabric"], ALL_FABRIC) as project:
        tried = written(project, "table").splitlines(keepends=True)[:12]
        assert updated(project, b"".join(tried) + b"r19,Title 19 edited,\n").deleted == 0


def test_a_cataloguers_own_choice_of_one_tag_is_no_sign_of_our_file(tmp_path):
    with reviewed(tmp_path, TABLE) as project:
        exported(project, "table")
        assert updated(project, TABLE.replace("Crafts", "Crafts; Fishing")).deleted == 0


def test_tags_of_a_later_file_that_was_not_loaded_go_out_again(tmp_path):
    with reviewed(tmp_path, MARC, ["Fabric"]) as project:
        loaded = written(project, "marc")
        decide(project, ["1"], "approved", "Fishing")
        exported(project, "marc", "unloaded")
        assert updated(project, loaded).deleted == 0
        assert new_tags(project, "marc") == 2


def test_tags_that_another_project_exported_are_no_sign_of_this_ones_file(tmp_path):
    with (
        reviewed(tmp_path, RECORDS, weights=[[1, 0, 0, 0], *BOTH[1:]], name="old.curator") as old,
        reviewed(tmp_path, RECORDS, weights=BOTH) as new,
    ):
        loaded = written(old, "marc")
        inherit_exports(old, new, {})
        exported(new, "marc", "unloaded")
        assert updated(new, loaded).deleted == 0
        assert new_tags(new, "marc") == 1


def test_an_export_from_before_the_load_deletes_nothing(tmp_path):
    with reviewed(tmp_path, MARC) as project:
        updated(project, written(project, "marc"))
        assert updated(project, MARC).deleted == 0
        assert new_tags(project, "marc") == 3


def test_nor_does_an_export_without_one_of_the_subject_columns(tmp_path):
    source = "id,title,Subject (LCSH)\n1,A,\n2,B,\n3,C,\n"
    with reviewed(tmp_path, source, ["Lace", POLLINATORS]) as project:
        updated(project, written(project, "table"))
        assert updated(project, source.replace("A,", "A,Pollinators")).deleted == 0


def test_a_tag_that_our_own_export_took_back_was_not_deleted(tmp_path):
    with reviewed(tmp_path, MARC) as project:
        updated(project, written(project, "marc"))
        assert updated(project, written(project, "marc", "surer", threshold=0.4)).deleted == 0
        assert new_tags(project, "marc") == 1


def test_the_librarians_own_yes_stands(tmp_path):
    with reviewed(tmp_path, RECORDS, weights=BOTH) as project:
        set_tags(project, Subject("Fabric"), [0], True)
        assert updated(project, without(written(project, "marc"), [0], "Fabric")).deleted == 0
        assert new_tags(project, "marc") == 1
