"""Folders and ZIPs of texts, PDFs and files of records."""

import errno
import gc
import os
import tempfile
import zipfile

import pytest

from curator.errors import FileError
from curator.progress import Progress
from tests.records.files import old_workbook, pdf, read, sample, written, zipped


@pytest.fixture(params=["folder", "ZIP"])
def holding(request, tmp_path):
    def holding(members):
        if request.param == "ZIP":
            return written(tmp_path, zipped(members))
        for name, content in members.items():
            written(tmp_path, content, name)
        return tmp_path

    return holding


def test_a_folder_of_text_files(tmp_path):
    written(tmp_path, "Où est le café?\r\nIci.\r\n\r\nVoilà.".encode("utf-16"), "b/old_town.txt")
    written(tmp_path, "<html><script>x()</script><p>Trout</p></html>", "a.html")
    written(tmp_path, b"\xff\xd8", "photo.jpg")
    written(tmp_path, b"\0\0", ".DS_Store")
    progress = Progress()
    assert [(r.id, r.title, r.text) for r in read(tmp_path, progress)] == [
        ("a.html", "a", "Trout"),
        ("b/old_town.txt", "old town", "Où est le café? Ici.\nVoilà."),
    ]
    assert "left out 1 file of another kind: “photo.jpg”" in progress.warnings[0]


def test_a_dspace_archive_folder(tmp_path):
    for name in ("item_1", "item_2"):
        value = f'<dublin_core><dcvalue element="title">{name}</dcvalue></dublin_core>'
        written(tmp_path, value, f"{name}/dublin_core.xml")
        written(tmp_path, "Licence", f"{name}/license.txt")
    assert [r.title for r in read(tmp_path)] == ["item_1", "item_2"]


def test_a_stray_file_in_a_folder_of_xml_is_named(tmp_path):
    written(tmp_path, sample("mods.xml"), "a.xml")
    written(tmp_path, "<notes><note/></notes>", "b.xml")
    progress = Progress()
    assert len(read(tmp_path, progress)) == 2
    assert "b.xml was left out" in progress.warnings[0]


def test_pdfs_give_their_text_and_one_without_any_is_named(holding):
    progress, bees = Progress(), pdf("The api-\nary of the café", "and its hives")
    path = holding({"bees.pdf": bees, "cut.pdf": bees[:200], "scan_1.PDF": pdf("")})
    assert [(r.id, r.title, r.text) for r in read(path, progress)] == [
        ("bees.pdf", "bees", "The apiary of the café and its hives"),
        ("scan_1.PDF", "scan 1", ""),
    ]
    assert "cut.pdf: this PDF is damaged" in progress.warnings[0]
    assert "scan_1.PDF has no text" in progress.warnings[1]


def test_a_pdf_on_its_own_is_one_record(tmp_path):
    (record,) = read(written(tmp_path, pdf("Wax"), "bees.pdf"))
    assert (record.id, record.text) == ("bees.pdf", "Wax")
    with pytest.raises(FileError, match=r"bees\.pdf: this PDF is damaged"):
        read(written(tmp_path, pdf("Wax")[:200], "bees.pdf"))


@pytest.mark.parametrize(
    ("printed", "text"),
    [
        ("the api-\r\nary and the schoo¬\nner", "the apiary and the schooner"),
        ("pre-\nand post-war", "pre- and post-war"),
        ("anti-\nFrench", "anti-French"),
        ("a well-known and well-\nknown", "a well-known and well-known"),
        ("ﬁſh", "fish"),
    ],
)
def test_words_that_print_has_broken_are_whole(holding, printed, text):
    assert read(holding({"a.txt": printed, "b.txt": "Wax"}))[0].text == text


def test_components_of_two_finding_aids_do_not_share_an_id(holding):
    aid = sample("ead.xml")
    records = read(holding({"a.xml": aid, "b.xml": aid.replace(b"MS 4", b"MS 5")}))
    assert [r.id for r in records] == ["MS 4/007", "MS 4/012", "MS 5/007", "MS 5/012"]


def test_a_zip_of_a_table_and_its_readme(tmp_path):
    book = old_workbook(Sheet=[["id", "title"], [7, "Bees"]])
    members = {"out/a.xls": book, "README.txt": "Hello", "__MACOSX/._a.xls": b"\0"}
    assert [(r.id, r.title) for r in read(written(tmp_path, zipped(members)))] == [("7", "Bees")]


def test_a_zip_unpacks_only_to_a_folder_of_its_own_which_then_goes(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    path = written(tmp_path, zipped({str(tmp_path / "a.txt"): "Bees", "b.txt": "Wax"}))
    assert {record.text for record in read(path)} == {"Bees", "Wax"}
    gc.collect()
    assert list(tmp_path.iterdir()) == [path]


def test_names_in_utf8_that_a_zip_does_not_flag(tmp_path):
    data = zipped({"cafee.txt": "Cake", "z.txt": "Wax"}).replace(b"cafee", "café".encode())
    assert read(written(tmp_path, data))[0].title == "café"


@pytest.mark.parametrize(
    ("members", "cause"),
    [
        ({"a.csv": "id,title", "b.csv": "id,title"}, "Unpack it, and choose one"),
        ({"a.zip": zipped({"a.txt": "Bees"})}, "A ZIP inside it is not opened"),
        ({"a.xml": "<notes></notes>"}, "a.xml: this XML holds no"),
    ],
)
def test_a_zip_that_cannot_be_read_is_named(tmp_path, members, cause):
    with pytest.raises(FileError, match=cause):
        read(written(tmp_path, zipped(members)))


def test_a_zip_with_a_password_is_named(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("a.ris", sample("citations.ris"))
        archive.infolist()[0].flag_bits |= 1
    with pytest.raises(FileError, match="it has a password"):
        read(tmp_path / "a.zip")


def test_a_folder_of_a_table_and_its_readme_is_not_read_as_the_readme(tmp_path):
    written(tmp_path, "Hello", "README.txt")
    written(tmp_path, sample("plain.csv"), "records.csv")
    with pytest.raises(FileError, match="choose the file itself"):
        read(tmp_path)


def test_a_subfolder_that_cannot_be_opened_is_named(tmp_path, monkeypatch):
    written(tmp_path, "Bees", "a.txt")
    locked, progress, scandir = (
        written(tmp_path, "Wax", "locked/b.txt").parent,
        Progress(),
        os.scandir,
    )

    def refusing(folder):
        if folder == str(locked):
            raise PermissionError(errno.EACCES, "Permission denied", folder)
        return scandir(folder)

    monkeypatch.setattr(os, "scandir", refusing)
    assert len(read(tmp_path, progress)) == 1
    assert "locked: this folder cannot be opened" in progress.warnings[0]


def test_a_bad_byte_in_one_of_several_files_is_reported(holding):
    progress, ris = Progress(), sample("citations.ris")
    read(
        holding({"a.ris": ris, "b.ris": ris.replace(b"trout", b"\x92")}), progress, encoding="utf-8"
    )
    assert "b.ris: line" in progress.warnings[0]


def test_the_folders_in_a_zip_from_windows_are_no_records(tmp_path):
    members = {"out\\": "", "out\\a.txt": "Bees", "out\\b.txt": "Wax"}
    assert [r.id for r in read(written(tmp_path, zipped(members)))] == ["out/a.txt", "out/b.txt"]
