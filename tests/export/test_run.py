"""Counts, previews, and the promise that an export damages nothing."""

import errno
import subprocess
import sys
from dataclasses import replace

import pytest

from curator.errors import Cancelled, CuratorError
from curator.export.formats import FORMATS
from curator.export.run import ExportOptions, export, obstacle, plan, preview
from curator.export.summary import precision_in_words
from curator.progress import Progress
from curator.project.verdicts import set_tags
from curator.tagging.estimate import Estimate
from tests.export.cases import DSPACE, MARC, TABLE, exported, files_in, refusal, reviewed
from tests.projects import make_project

USUAL = ExportOptions()


@pytest.fixture
def project(tmp_path):
    with reviewed(tmp_path, MARC, ["Crafts", "Fishing"]) as made:
        yield made


def test_the_plan_says_what_each_export_then_does(project):
    assert str(plan(project, "marc", USUAL, Progress())) == (
        "2 of 4 topics approved: 2 new tags on 2 of 3 records, at a threshold of 0.2. "
        "Not added again: 1 tag that the records have."
    )
    for name in FORMATS.keys() - {"dspace", "table"}:
        assert plan(project, name, USUAL, Progress()) == exported(project, name, name).done


def test_a_preview_shows_records_before_and_after(project):
    first, second = preview(project, "marc", ExportOptions(provenance=False), Progress())
    assert first.record.id == "001"
    assert second.before == "001 002\n245 10 $a Trout.\n994 ## $a C0"
    assert second.after == "001 002\n245 10 $a Trout.\n653 #0 $a Fishing\n994 ## $a C0"


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_has_a_preview(tmp_path, name):
    with reviewed(tmp_path, MARC if name in ("marc", "marcxml", "mrk") else DSPACE) as project:
        shown = preview(project, name, USUAL, Progress())[0]
    assert "Fabric" not in shown.before
    assert ("urn:uuid:" if name == "annif" else "Fabric") in shown.after


@pytest.mark.parametrize(
    ("content", "file", "start"),
    [
        (TABLE, "out.csv", b"id,title"),
        (TABLE, "out.XLSX", b"PK"),
        (MARC, "out.xlsx", b"PK"),
        (MARC, "out.xml", b"<?xml"),
        (MARC, "out.mrk", b"=LDR"),
    ],
    ids=["csv", "csv-xlsx", "marc-xlsx", "marc-xml", "marc-mrk"],
)
def test_with_no_format_the_file_is_what_its_ending_says(tmp_path, content, file, start):
    with reviewed(tmp_path, content) as project:
        assert exported(project, None, file).files[0].read_bytes().startswith(start)


@pytest.mark.parametrize(
    ("content", "file"), [(TABLE, "out.mrc"), (MARC, "out.csv")], ids=["csv", "marc"]
)
def test_with_no_format_an_ending_that_promises_another_is_refused(tmp_path, content, file):
    with reviewed(tmp_path, content) as project:
        assert "name the format" in refusal(project, tmp_path / file, None)


def test_the_counts_name_the_subjects_that_no_topic_gave(project):
    set_tags(project, "Local history", [2], True)
    assert (
        "approved, and 1 other subject: 3 new" in plan(project, "marc", USUAL, Progress()).headline
    )


def test_a_few_random_checks_give_only_a_guess_and_an_interval():
    said = precision_in_words(Estimate(0, 900, 0.7, sampled=1, sampled_right=1))
    assert said.startswith("Perhaps 70% of the tags are right: between 21% and 100%")


def test_a_format_that_the_records_cannot_support_says_why(tmp_path):
    with reviewed(tmp_path, TABLE) as project:
        assert {name for name in FORMATS if obstacle(project, name)} == {
            "marc",
            "marcxml",
            "mrk",
            "dspace",
        }
        assert "not MARC" in refusal(project, tmp_path / "out", "marc")
        with pytest.raises(CuratorError, match="no format “pdf”"):
            exported(project, "pdf")


def test_a_project_without_records_exports_its_topics_and_warns_of_no_approval(tmp_path):
    with make_project(tmp_path / "p.curator", weights=None) as project:
        usable = {name for name in FORMATS if not obstacle(project, name)}
        assert usable == {"topics-csv", "xlsx", "skos", "report"}
        assert "doc-topics" in obstacle(project, "tags-csv")
        for name in usable:
            progress = Progress()
            export(project, tmp_path / name, name, USUAL, progress)
            assert progress.warnings == ["No subject is approved yet, so there are no tags."]


@pytest.mark.parametrize("bad", [{"organisation": "A\x1fB"}, {"base_uri": "my topics"}])
def test_a_bad_option_is_refused(bad):
    with pytest.raises(CuratorError, match="is not a"):
        ExportOptions(**bad)


@pytest.mark.parametrize("name", sorted(FORMATS.keys() - {"dspace", "table", "site"}))
def test_a_cancelled_export_leaves_the_target_as_it_was(project, tmp_path, name):
    (tmp_path / "out").write_text("earlier")
    before = files_in(tmp_path)
    progress = Progress(lambda _: progress.cancel())
    with pytest.raises(Cancelled):
        export(project, tmp_path / "out", name, USUAL, progress, force=True)
    assert files_in(tmp_path) == before


def test_a_full_disk_leaves_the_target_as_it_was(project, tmp_path, monkeypatch):
    def fill(_, stream):
        stream.write(b"half")
        raise OSError(errno.ENOSPC, "No space")

    monkeypatch.setitem(FORMATS, "marc", replace(FORMATS["marc"], write=fill))
    exported(project, "tags-csv")
    assert "disk is full" in refusal(project, tmp_path / "out", "marc")


def test_a_killed_export_leaves_the_target_as_it_was(project, tmp_path):
    (target := tmp_path / "out").write_text("earlier")
    script = """
import os, sys
from pathlib import Path
from curator.export.run import ExportOptions, export
from curator.progress import Progress
from curator.project.project import Project
project, target = map(Path, sys.argv[1:])
dying = Progress(lambda _: os._exit(9))
export(Project.open(project), target, "marc", ExportOptions(), dying, force=True)
"""
    assert subprocess.run([sys.executable, "-c", script, project.path, target]).returncode == 9
    assert target.read_text() == "earlier"
