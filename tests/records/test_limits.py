"""Each format refuses what passes its limits, and says which."""

import os
import zipfile

import pytest

from curator.errors import FileError
from curator.progress import Progress
from tests.records.files import old_workbook, pdf, read, sample, written, zipped

MB = 1_000_000
LINES = "TY  - BOOK\nTI  - Bees\n" + "and wax\n" * 20


@pytest.mark.parametrize(
    ("start", "size", "limit"),
    [
        (sample("ead.xml") + b" " * 70_000, 201 * MB, "200 MB"),
        (pdf("Bees"), 1001 * MB, "1.0 GB"),
        (old_workbook(Sheet=[["id"]]), 501 * MB, "500 MB"),
    ],
    ids=["EAD", "PDF", "XLS"],
)
def test_a_file_that_is_too_large_to_hold(tmp_path, start, size, limit):
    os.truncate(path := written(tmp_path, start), size)
    with pytest.raises(FileError, match=f"limit of {limit}"):
        read(path)


@pytest.mark.parametrize(
    ("content", "constant"),
    [
        (sample("citations.bib"), "records.citations.MAX_BIBTEX"),
        (LINES, "records.citations.MAX_LINE"),
        (sample("marc.mrk"), "records.marc.MAX_MRK_RECORD"),
        (pdf("Bees", "Wax", "Honey"), "io.pdf.MAX_PAGES"),
        (pdf("Bees"), "io.pdf.MAX_CHARACTERS"),
        (pdf("Bees"), "io.pdf.MAX_MEMORY"),
        (zipped(dict.fromkeys("abc", "Bees")), "records.folder.MAX_FILES"),
    ],
    ids=["BibTeX", "RIS", "mrk", "pages", "characters", "memory", "ZIP"],
)
def test_a_limit_that_would_take_too_long_to_reach(tmp_path, monkeypatch, content, constant):
    monkeypatch.setattr(f"curator.{constant}", 2)
    with pytest.raises(FileError, match="the limit of"):
        read(written(tmp_path, content))


def test_a_zip_is_judged_by_its_size_before_it_is_unpacked(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("a.txt", "Bees")
        archive.infolist()[0].file_size = 201 * MB
    with pytest.raises(FileError, match="200 times its size"):
        read(tmp_path / "a.zip")


@pytest.mark.parametrize("root", ["ead", "collection"])
def test_xml_that_nests_too_deep(tmp_path, root):
    with pytest.raises(FileError, match="limit of 256 elements inside one another"):
        read(written(tmp_path, f"<{root}>{'<c>' * 300}{'</c>' * 300}</{root}>"))


def test_the_pdfs_after_one_that_stops_its_reader_are_still_tried(tmp_path, monkeypatch):
    monkeypatch.setattr("curator.io.pdf.MAX_MEMORY", 2)
    members, progress = {"a.pdf": pdf("Bees"), "b.txt": "Wax", "c.pdf": pdf("Hives")}, Progress()
    assert [r.text for r in read(written(tmp_path, zipped(members)), progress)] == ["Wax"]
    assert ["limit of" in warning for warning in progress.warnings] == [True, True]
