import shutil
import sqlite3
import zipfile
from contextlib import closing

import pytest

from curator.errors import Cancelled, CuratorError, FileError
from curator.progress import Progress
from curator.vocabulary.library import (
    configure,
    delete_vocabulary,
    import_vocabulary,
    list_vocabularies,
    resolve_heading,
)

LACE = "http://example.org/lace"


@pytest.fixture
def source(tmp_path):
    path = tmp_path / "crafts.tsv"
    path.write_text(f"<{LACE}>\tLace\n")
    return path


@pytest.mark.parametrize(
    ("uri", "code"),
    [
        ("https://id.loc.gov/authorities/subjects/sh85073833", "lcsh"),
        ("http://id.nlm.nih.gov/mesh/D009369", "mesh"),
        ("http://id.worldcat.org/fast/990222", "fast"),
        ("http://vocab.getty.edu/aat/300132861", "aat"),
    ],
)
def test_well_known_vocabularies_need_no_code(load, progress, uri, code):
    assert load(f"<{uri}>\tLace").find("lace").vocabulary == code
    assert progress.warnings == []


def test_another_vocabulary_is_local_until_its_code_is_given(source, progress):
    path = import_vocabulary(source, progress)
    assert "--vocabulary-code" in progress.warnings[0]
    assert resolve_heading(LACE, path).vocabulary == "local"
    import_vocabulary(source, code=" ERICD ")
    assert resolve_heading(LACE, import_vocabulary(source, progress)).vocabulary == "ericd"
    assert len(progress.warnings) == 1


@pytest.mark.parametrize("setting", [{"code": "two words"}, {"code": ""}, {"language": "english"}])
def test_a_bad_setting_changes_nothing(source, setting):
    path = import_vocabulary(source)
    before = list_vocabularies()
    with pytest.raises(CuratorError, match="is not a"):
        configure(path, name="Other", **setting)
    assert list_vocabularies() == before


def test_the_same_content_is_imported_once_wherever_it_is(source):
    path = import_vocabulary(source)
    made = path.stat().st_mtime_ns
    assert import_vocabulary(source.rename(source.with_name("moved.txt"))) == path
    assert import_vocabulary(path) == path
    assert path.stat().st_mtime_ns == made


def test_a_colleague_s_imported_file_is_copied(source, tmp_path):
    path = import_vocabulary(source, code="ericd")
    sent = shutil.copy(path, tmp_path / "sent")
    delete_vocabulary(path)
    assert list_vocabularies() == []
    delete_vocabulary(import_vocabulary(sent))
    import_vocabulary(sent)
    assert [info.code for info in list_vocabularies()] == ["ericd"]


@pytest.mark.parametrize("kept", [0, 200])
def test_importing_again_mends_a_damaged_file(source, kept):
    path = import_vocabulary(source)
    path.write_bytes(path.read_bytes()[:kept])
    assert list_vocabularies() == []
    assert resolve_heading("lace", import_vocabulary(source)).uri == LACE


def test_a_newer_version_s_file_is_left_alone(source):
    path = import_vocabulary(source)
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 99")
    before = path.read_bytes()
    with pytest.raises(FileError, match="newer"):
        import_vocabulary(source)
    assert path.read_bytes() == before


@pytest.mark.parametrize("stage", ["Reading", "Indexing"])
def test_a_cancelled_import_leaves_nothing(source, private_home, stage):
    progress = Progress(lambda report: report.activity.startswith(stage) and progress.cancel())
    with pytest.raises(Cancelled):
        import_vocabulary(source, progress)
    assert not any(path.stat().st_size for path in (private_home / "vocabularies").iterdir())


def test_ctrl_c_inside_sqlite_cancels(source):
    class Interrupted(Progress):
        is_indexing = False

        def update(self, activity, *_):
            self.is_indexing = activity.startswith("Indexing")

        def check(self):  # While indexing, only SQLite calls this.
            if self.is_indexing:
                raise KeyboardInterrupt

    source.write_text("".join(f"<{LACE}{n}>\tLace {n}\n" for n in range(10_000)))
    with pytest.raises((Cancelled, KeyboardInterrupt)) as raised:
        import_vocabulary(source, Interrupted())
    assert raised.type is Cancelled


@pytest.mark.parametrize("is_zipped", [False, True])
def test_an_import_reports_one_share_of_all_its_work(source, monkeypatch, is_zipped):
    """A share that filled as the file was read would promise the end while most was still to do."""
    monkeypatch.setattr("curator.progress._REPORT_EVERY", 0)
    if is_zipped:
        with zipfile.ZipFile(packed := source.with_suffix(".zip"), "w") as archive:
            archive.write(source, source.name)
    reports = []
    import_vocabulary(packed if is_zipped else source, Progress(reports.append))
    shares = [report.share for report in reports]
    reading = [report.share for report in reports if report.activity.startswith("Reading")]
    assert shares == sorted(shares) and 0 < max(reading) < 0.7 and shares[-1] > 0.9


def test_a_uri_is_resolved_in_any_imported_vocabulary(source):
    with pytest.raises(CuratorError, match="no vocabulary has been imported"):
        resolve_heading(LACE, None)
    import_vocabulary(source)
    assert resolve_heading(LACE, source.with_name("gone")).text == "Lace"
    with pytest.raises(CuratorError, match="no heading “urn:x” in “crafts”"):
        resolve_heading("urn:x", None)
