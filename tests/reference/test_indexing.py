import gzip
import os
import random
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest

from curator.errors import Cancelled, FileError
from curator.progress import Progress
from curator.reference import indexer, writer
from curator.reference.indexer import index
from curator.reference.store import Store
from tests.reference.corpora import (
    brute_force,
    counted,
    random_documents,
    vocabulary,
    windows_of,
    write_documents,
)
from tests.reference.test_formats import DUMP, PUBMED, zipped

TERMS = [("w0",), ("w1", "w9"), ("w0 w2",), ("w20",)]


def as_articles(documents):
    return "".join(f'<doc id="1">\n{" ".join(words)}\n</doc>\n' for words in documents)


def stop_after(monkeypatch, saves):
    """Make the next run stop when it has saved so many times."""
    save, left = writer.StoreWriter.save, iter(range(saves))

    def limited(self, checkpoint):
        if next(left, None) is None:
            monkeypatch.setattr(writer.StoreWriter, "save", save)
            raise Cancelled
        save(self, checkpoint)

    monkeypatch.setattr(writer.StoreWriter, "save", limited)


@pytest.mark.parametrize("saves", [1, 2, 5])
def test_a_run_that_keeps_being_stopped_ends_exact(
    tmp_path, store, tiny_segments, monkeypatch, saves
):
    documents = random_documents(saves, [130, 4, 0, 40, 7, 90, 3, 3, 55])
    folder = write_documents(tmp_path / "text", documents[:4])
    (folder / "articles").write_text(as_articles(documents[4:]))
    held = []
    while not held or held[-1].waiting:
        with monkeypatch.context() as patch, suppress(Cancelled):
            stop_after(patch, saves)
            index(store, [folder])
        with Store.open(store) as half_built:
            held += half_built.sources()
            assert half_built.info().words == held[-1].words
            assert half_built.counts([TERMS])[0].windows > 0
    assert len(held) > 1
    for size in (2, 10, 100):
        assert counted(store, TERMS, size) == brute_force(windows_of(documents, size), TERMS)


def test_ngrams_resume_exactly(tmp_path, store, tiny_segments, monkeypatch):
    ngrams = [(words, n + 1) for n, words in enumerate(random_documents(0, [3] * 60))]
    source = tmp_path / "3gm-0000"
    source.write_text("".join(f"{' '.join(words)}\t{count}\n" for words, count in ngrams))
    stop_after(monkeypatch, 3)
    with pytest.raises(Cancelled):
        index(store, [source])
    index(store, [source])
    assert counted(store, TERMS) == brute_force(ngrams, TERMS)


KILLED_WHILE_SAVING = """
import sys
from pathlib import Path
import psutil
from curator.reference import indexer
from curator.reference import writer

def append_and_die(db, *rest, append=writer.append_segment, calls=[]):
    db.execute("PRAGMA cache_size = 1")  # So that the unfinished transaction reaches the file.
    calls.append(append(db, *rest))
    if len(calls) == 3:
        print(*(child.pid for child in psutil.Process().children()), flush=True)
        psutil.Process().kill()
    return calls[-1]

writer.append_segment = append_and_die
indexer.SEGMENT_WORDS = 1000
indexer.index(Path(sys.argv[1]), [Path(sys.argv[2])])
"""


def test_killing_it_leaves_no_process_and_loses_nothing(tmp_path, store):
    folder = write_documents(tmp_path / "text", random_documents(0, [400_000, 9, 300_000]))
    for _ in range(2):
        command = [sys.executable, "-c", KILLED_WHILE_SAVING, store, folder]
        children = subprocess.run(command, stdout=subprocess.PIPE, timeout=120).stdout.split()
        assert children
        for _ in range(6000):
            if not any(is_alive(int(child)) for child in children):
                break
            time.sleep(0.01)
        else:
            pytest.fail("a child outlived its parent")
        assert counted(store, TERMS)[0] > 0
    assert 0 < index(store, [folder]).added < 700_000
    index(tmp_path / "unbroken.store", [folder])
    assert counted(store, TERMS) == counted(tmp_path / "unbroken.store", TERMS)
    assert vocabulary(store) == vocabulary(tmp_path / "unbroken.store")


def is_alive(pid):
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    return False


def test_naming_a_file_again_adds_nothing_and_a_changed_one_is_reported(tmp_path, store):
    folder = write_documents(tmp_path / "text", [["silk"], ["lace"], []])
    first = folder / "0000.txt"
    assert str(index(store, [first, folder, folder / ".." / "text"])) == (
        "Added 2 words from 2 files. reference.store holds 2 words."
    )
    assert index(store, [folder, first]).added == 0
    first.write_text("silk silk silk")
    (folder / "0002.txt").write_text("trout")
    progress = Progress()
    assert index(store, [folder], progress).changed == (first,)
    assert "0000.txt: it has changed" in progress.warnings[0]
    assert vocabulary(store) == {"silk": 1, "lace": 1, "trout": 1}


@pytest.mark.skipif(sys.platform != "linux", reason="needs links, pipes and names of any bytes")
def test_a_folder_with_links_a_pipe_and_the_store_itself(tmp_path):
    folder = write_documents(tmp_path / "text", [["silk"]])
    (folder / "loop").symlink_to(folder)
    (folder / "alias.txt").symlink_to(folder / "0000.txt")
    (folder / os.fsdecode(b"caf\xe9.txt")).write_text("lace")
    (folder / ".hidden").write_text("secret")
    os.mkfifo(folder / "pipe")
    report = index(folder / "own.store", [folder])
    assert (report.failed, report.skipped) == ((), ())
    assert vocabulary(folder / "own.store") == {"silk": 1, "lace": 1}


@pytest.mark.parametrize(
    ("content", "cause", "kept"),
    [
        (gzip.compress(b"lace " * 99)[:-12], "cut short", set()),
        (zipped({"a": "lace"})[:-12], "cut short", set()),
        (zipped({"a": "<mediawiki><page>", "b": "lace"}), "“a”: the XML is broken", {"lace"}),
        (DUMP[:-80].encode(), "XML is broken at line", {"lace"}),
        (PUBMED.replace('SYSTEM "missing.dtd"', '[<!ENTITY e "x">]').encode(), "entities", set()),
        (b'<doc id="1">\nlace\n</doc>\n<doc id="2">\nmi', "cut short", {"lace"}),
    ],
    ids=range(6),
)
def test_a_bad_file_is_named_and_the_others_go_on(tmp_path, store, content, cause, kept):
    folder = write_documents(tmp_path / "text", [["alpha"], [], ["omega"]])
    bad = folder / "0001.txt"
    bad.write_bytes(content)
    for _ in range(2):
        progress = Progress()
        (fault,) = index(store, [folder], progress).failed
        assert (fault.path, progress.warnings) == (bad, [str(fault)])
        assert cause in fault.cause
        words = vocabulary(store)
        assert words.keys() & {"alpha", "omega", "lace"} == {"alpha", "omega", *kept}
        assert words["alpha"] == words.get("lace", 1) == 1


def test_a_whole_download_may_replace_one_that_was_cut_short(tmp_path, store):
    documents = random_documents(0, [400_000])
    whole = gzip.compress(" ".join(documents[0]).encode(), 1)
    source = tmp_path / "text.gz"
    source.write_bytes(whole[: len(whole) * 3 // 4])
    report = index(store, [source], encoding="utf-8")  # To detect it would read past the cut.
    assert report.failed
    assert report.added

    source.write_bytes(gzip.compress(b"other " * 300_000))
    report = index(store, [source])
    assert (report.added, "has changed" in report.failed[0].cause) == (0, True)

    source.write_bytes(whole)
    assert not index(store, [source]).failed
    index(tmp_path / "unbroken.store", [source])
    assert counted(store, TERMS) == counted(tmp_path / "unbroken.store", TERMS)


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({}, "there is no text in it"),
        ({"empty.txt": b" \n"}, "there is no text in it"),
        ({"a.png": b"\x89PNG\0" + random.Random(0).randbytes(900)}, "a.png: this is not a text"),
        ({"a.pdf": b"%PDF-1.4 words"}, "this PDF is damaged"),
        ({"a.docx": zipped({"[Content_Types].xml": "<a/>"})}, "Save it as plain text"),
        ({"vocab": b"silk\t3\nlace\t4\n"}, "single words"),
        ({"a.txt": b"silk", "b.gz": gzip.compress(b"silk lace\t3\n")}, "never both"),
        ({"1.txt": b"silk", "2.txt": b"silk lace\t3\n"}, "never both"),
    ],
    ids=range(8),
)
def test_a_folder_is_refused_with_the_reason_and_leaves_no_store(tmp_path, store, files, cause):
    folder = write_documents(tmp_path / "text", [])
    for name, content in files.items():
        (folder / name).write_bytes(content)
    with pytest.raises(FileError, match=cause):
        index(store, [folder])
    assert list(tmp_path.iterdir()) == [folder]


def test_a_refusal_leaves_an_existing_store_as_it_was(tmp_path, store):
    index(store, [write_documents(tmp_path / "text", [["silk"]])])
    before = store.read_bytes()
    (tmp_path / "2gm").write_text("silk lace\t3\n")
    with pytest.raises(FileError, match="it holds n-grams, and the store holds text"):
        index(store, [tmp_path / "2gm"])
    with pytest.raises(FileError, match="no such file"):
        index(store, [tmp_path / "missing"])
    assert store.read_bytes() == before


def test_another_kind_of_file_is_never_written_over(tmp_path):
    folder = write_documents(tmp_path / "text", [["silk"], ["lace"]])
    with pytest.raises(FileError, match="not a Topic Curator reference store"):
        index(folder / "0000.txt", [folder / "0001.txt"])
    assert (folder / "0000.txt").read_text() == "silk"


def test_a_full_disk_stops_cleanly_and_resumes(tmp_path, store, monkeypatch):
    documents = random_documents(0, [90_000] * 3)
    folder = write_documents(tmp_path / "text", documents)
    monkeypatch.setattr(indexer, "SEGMENT_WORDS", 1000)
    monkeypatch.setattr(indexer, "_BYTES_WORTH_A_PROCESS", 10**9)
    start = writer.StoreWriter.__init__

    def on_a_small_disk(self, path, db, on_growth):
        db.execute("PRAGMA max_page_count = 50")
        start(self, path, db, on_growth)

    with monkeypatch.context() as patch:
        patch.setattr(writer.StoreWriter, "__init__", on_a_small_disk)
        with pytest.raises(FileError, match="disk is full"):
            index(store, [folder])
    assert 0 < sum(vocabulary(store).values()) < 270_000
    index(store, [folder])
    index(tmp_path / "unbroken.store", [folder])
    assert counted(store, TERMS) == counted(tmp_path / "unbroken.store", TERMS)


def test_readers_go_on_while_it_grows_and_a_second_writer_waits(
    tmp_path, store, tiny_segments, monkeypatch
):
    documents = random_documents(0, [50, 120])
    index(store, [write_documents(tmp_path / "first", documents[:1])])
    second = write_documents(tmp_path / "second", documents[1:])
    save, sizes = writer.StoreWriter.save, []

    def save_and_look(self, checkpoint):
        save(self, checkpoint)
        sizes.append(counted(store, TERMS)[0])
        with pytest.raises(FileError, match="Wait until"):
            index(store, [second])

    monkeypatch.setattr(writer.StoreWriter, "save", save_and_look)
    with Store.open(store) as early:
        index(store, [second])
        assert early.counts([TERMS])[0].windows == 41
    assert 41 < sizes[0] < sizes[-1] == 41 + 111
