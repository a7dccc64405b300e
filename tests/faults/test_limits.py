"""Input past each stated limit is refused, within the cap on memory and processor time."""

import gzip
import importlib
import os
import zipfile

import pytest

from tests.faults.children import cap, command, in_child
from tests.projects import TOPICS

MB = 1_000_000
SCORE = "score input"
RECORDS = "new out.curator --model keys.txt --records input"
DOC_TOPICS = "new out.curator --model keys.txt --doc-topics input"
TRAIN = "train out.curator --records input"
INDEX = "index out.store input"
TABLE = "id,title\n" + "".join(f"{n},{TOPICS[n % 3]}\n" for n in range(60))


def text(make):
    return lambda path: path.write_text(make())


def sparse(start, size):
    """A huge file that takes no room: this start, and then zeros."""

    def write(path):
        path.write_text(start)
        os.truncate(path, size)

    return write


def bomb(path):
    path.write_bytes(gzip.compress(b"silk lace wool " * 70_000) * 2000)


def swollen_workbook(path):
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("xl/workbook.xml", "<workbook/>")
        archive.infolist()[0].file_size = 4001 * MB


def folder_of(*writers):
    def write(path):
        path.mkdir()
        for number, writer in enumerate(writers):
            writer(path / f"{number}.txt")

    return write


PLAIN = text(lambda: TABLE)
# Each gives the input, the command and the message. Where the real limit takes too long to
# reach, it also names the constant to lower to 10.
CASES = {
    "records": (sparse(TABLE, 20_001 * MB), RECORDS, "limit of 20"),
    "model": (sparse(TOPICS[0], 20_001 * MB), SCORE, "limit of 20"),
    "workbook": (swollen_workbook, RECORDS, "limit"),
    "archive": (bomb, RECORDS, "limit"),
    "text in a folder": (folder_of(sparse(TABLE, 101 * MB)), RECORDS, "limit of 100"),
    "line": (text(lambda: "id,title\n1," + "a" * 51 * MB), RECORDS, "limit of 50,000,000"),
    "columns": (text(lambda: ("a," * 16_385 + "\n") * 3), RECORDS, "limit of 16,384"),
    "topics": (text(lambda: "silk lace wool\n" * 20_001), SCORE, "limit of 20,000"),
    "word": (text(lambda: f"0\t0.5\tsilk lace {'a' * 201}\n"), SCORE, "limit of 200"),
    "heading": (
        text(lambda: f"<urn:x:1>\t{'a' * 2001}\n"),
        "score keys.txt --vocabulary input",
        "limit of 2,000",
    ),
    "page": (text(lambda: "<?xml version='1.0'?><a>" + "a b " * 13 * MB), INDEX, "up to 50"),
    "answers": (sparse(TABLE, 51 * MB), "merge work/demo.curator input", "limit of 50"),
    "label": (PLAIN, f"review work/demo.curator 0 --label {'a' * 1001}", "at most 1,000"),
    "trained topics": (PLAIN, f"{TRAIN} --topics 1001", "1,000"),
    "iterations": (PLAIN, f"{TRAIN} --iterations 100001", "100,000"),
    "trained words": (PLAIN, TRAIN, "limit of 10 words", "text.corpus.MAX_WORDS"),
    "JSON records": (
        text(lambda: '[{"id": 1, "title": "Silk"}]'),
        RECORDS,
        "more than the limit",
        "records.jsonl.MAX_JSON",
    ),
    "JSON model": (
        text(lambda: '[["silk", "lace", "wool"]]'),
        SCORE,
        "more than the limit",
        "importing.model_file.MAX_WHOLE",
    ),
    "files": (folder_of(*[PLAIN] * 11), RECORDS, "limit of 10 files", "records.folder.MAX_FILES"),
    "documents": (
        text(lambda: "".join(f"{n}\tr{n}\t0.7\t0.1\t0.1\t0.1\n" for n in range(11))),
        DOC_TOPICS,
        "limit of 10 documents",
        "importing.raw_doc_topics.MAX_DOCUMENTS",
    ),
    "turned cells": (
        text(lambda: ",a,b,c\n" + "".join(f"Topic {n},0.25,0.25,0.25\n" for n in range(4))),
        DOC_TOPICS,
        "limit of 10 cells",
        "importing.formats.weight_matrix.MAX_TURNED",
    ),
}


def capped(report, folder, arguments, lowered):
    os.chdir(folder)
    for constant in lowered:
        module, _, name = f"curator.{constant}".rpartition(".")
        setattr(importlib.import_module(module), name, 10)
    cap()
    return command(*arguments.split())


@pytest.mark.parametrize("case", CASES)
def test_input_past_a_limit_is_refused(tmp_path, reviewed, case):
    write, arguments, message, *lowered = CASES[case]
    (tmp_path / "keys.txt").write_text("\n".join(TOPICS))
    write(tmp_path / "input")
    status, _, err = in_child(capped, tmp_path, arguments, lowered)
    assert status == 1 and message in err, err[:500]
    assert not list(tmp_path.glob("*out*"))
