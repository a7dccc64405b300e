import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from curator.importing.join import Unmatched, join, records_from
from curator.progress import Progress
from curator.records.read import read_records
from curator.records.record import Collection, Record, RecordSource
from curator.topics import DocTopics


def documents(names=None, count=None, texts=None, topics=None):
    count = count or len(names or texts or topics)
    topics = np.array(topics or [0] * count, np.int32)
    rows = np.arange(count, dtype=np.int32)
    return DocTopics(count, names and tuple(names), rows, topics, np.ones(count), texts)


def links(names, ids, **options):
    return join(documents(names), ids, **options).records.tolist()


def collection(records):
    return Collection(RecordSource("table", None, "test"), records)


@pytest.mark.parametrize(
    ("names", "ids"),
    [
        (["a", "b"], ["b", "a"]),
        (["file:/x/Old%20Text.txt", "file:/x/b.txt"], ["b.txt", "Old Text.txt"]),
        (["file:/x/001.txt", "file:/x/002.txt"], ["002", "001"]),
        (["C:\\x\\one\\a.txt", "C:\\x\\two\\a.txt"], ["two/a.txt", "one/a.txt"]),
        (["a", "b"], ["texts/b.txt", "texts/a.txt"]),
        (["/home/x/a.txt", "/home/x/b.txt"], ["D:\\y\\b.txt", "D:\\y\\a.txt"]),
        (["a.pdf.txt", "b.pdf.txt"], ["b.pdf", "a.pdf"]),
        (["file:/x/cafe%CC%81.txt", "file:/x/B.TXT"], ["b", "Café"]),
        (["1115507", "1115600"], ["001115600", "001115507"]),
        (["1", "2"], ["2", "1"]),
    ],
)
def test_names_find_their_records_in_any_order(names, ids):
    assert links(names, ids) == [1, 0]


@pytest.mark.parametrize(
    ("names", "ids"),
    [
        (["a", "/x/one/n.txt"], ["a", "two/n.txt"]),
        (["a", "10.1000/5"], ["a", "10.2000/5"]),
        (["a", "report.1"], ["a", "report.2"]),
        (["a", "b"], ["a", "b", "b"]),
        (["a", "07"], ["a", "7", "007"]),
    ],
)
def test_a_doubtful_name_gets_no_record(names, ids):
    assert links(names, ids) == [0, -1]


def test_duplicates_and_leftovers_are_named():
    progress = Progress()
    joined = join(documents(["a", "b", "b", "c"]), ["b", "a", "z"], progress=progress)
    assert joined.records.tolist() == [1, -1, -1, -1]
    assert joined.summary == "Matched 1 of 4 documents to records by id. 2 records had no document."
    assert (joined.lone_documents, joined.lone_records) == (("b", "b", "c"), ("b", "z"))
    assert "Duplicate" in progress.warnings[0] and "“b”" in progress.warnings[0]


@pytest.mark.parametrize(
    "names",
    [
        None,
        ["0", "1", "2"],
        ["doc1", "doc2", "doc3"],
        ["file:/x/0.txt", "file:/x/1.txt", "file:/x/2.txt"],
    ],
)
@pytest.mark.parametrize("ids", [["x", "y", "z"], ["1", "2", "3"]])
def test_row_numbers_need_text_or_the_users_word(names, ids):
    progress = Progress()
    with pytest.raises(Unmatched, match="--match-by order"):
        join(documents(names, 3), ids)
    joined = join(documents(names, 3), ids, match_by="order", progress=progress)
    assert joined.records.tolist() == [0, 1, 2]
    assert "by row order" in joined.summary
    assert "row order" in progress.warnings[0]
    with pytest.raises(Unmatched):
        join(documents(names, 3), [*ids, "4"], match_by="order")


def test_row_numbers_with_gaps_are_no_ids():
    with pytest.raises(Unmatched, match="row"):
        links(["0", "1", "3", "4"], ["1", "2", "3", "4", "5"])


def test_strange_names_need_the_users_word():
    with pytest.raises(Unmatched, match="--match-by order"):
        links(["oak", "elm"], ["x", "y"])
    assert links(["oak", "elm"], ["x", "y"], match_by="order") == [0, 1]


def test_numbers_that_may_be_ids_or_rows_need_the_users_word():
    names, ids = ["1", "2", "3", "4"], ["1", "2", "4", "9"]
    with pytest.raises(Unmatched, match="--match-by id"):
        links(names, ids)
    assert links(names, ids, match_by="id") == [0, 1, -1, 2]


def test_names_are_looked_for_in_other_columns(write):
    records = read_records(write("id,title,scan\n7,Oak,q.txt\n8,Elm,p.txt\n"))
    joined = join(documents(["file:/x/p.txt", "file:/x/q.txt"]), ["7", "8"], collection=records)
    assert joined.records.tolist() == [1, 0]
    assert "by the column “scan”" in joined.summary
    assert links(["Elm", "Oak"], ["7", "8"], collection=records) == [1, 0]


def test_texts_find_their_records():
    records = [Record("a", "Elm", "Tall."), Record("b", "Ash"), Record("c", "Oak", "Old & wide.")]
    found = documents(texts=("Old &amp; wide.", "Elm. Tall."))
    assert join(found, "abc", collection=collection(records)).records.tolist() == [2, 0]


def test_documents_stand_in_for_records():
    found = documents(["file:/x/a/My%20Book.txt", "file:/x/b/c.txt", "file:/x/b/c.txt"])
    records, progress = records_from(found), Progress()
    ids = [record.id for record in records.records]
    assert ids == ["a/My Book.txt", "b/c.txt", "b/c.txt#3"]
    assert join(found, ids, collection=records, progress=progress).matched == 3
    assert not progress.warnings
    assert [r.id for r in records_from(documents(["10.1/a", "10.1/b"])).records] == [
        "10.1/a",
        "10.1/b",
    ]


name = st.text("aA01/._", max_size=4).map(lambda text: text + ".txt" * (len(text) % 2))


@given(st.lists(name, min_size=1, max_size=6), st.lists(name, min_size=1, max_size=6))
def test_no_record_is_given_twice_and_an_exact_id_always_wins(names, ids):
    try:
        joined = join(documents(names), ids, match_by="id")
    except Unmatched:
        assert not any(n and names.count(n) == ids.count(n) == 1 for n in names)
        return
    found = [record for record in joined.records.tolist() if record >= 0]
    assert len(found) == len(set(found)) == joined.matched
    for name, record in zip(names, joined.records, strict=True):
        if name and names.count(name) == ids.count(name) == 1:
            assert ids[record] == name


def test_documents_are_joined_by_the_row_numbers_that_pandas_wrote(tmp_path):
    (tmp_path / "t.csv").write_text(",title\n2,Bees\n0,Wax\n1,Hives\n")
    found = read_records(tmp_path / "t.csv")
    ids = [record.id for record in found.records]
    assert links(["0", "1", "2"], ids, collection=found) == [1, 2, 0]
