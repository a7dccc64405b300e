"""What the records' own words show about a join."""

from dataclasses import replace

import numpy as np
import pytest

from curator.importing.join import Unmatched, join
from curator.importing.read import read_doc_topics, read_model
from curator.progress import Progress
from curator.records.read import read_records
from curator.records.record import Record
from curator.topics import Topic, TopicModel
from tests.importing.test_join import collection, documents

RANDOM = np.random.default_rng(1)
WORDS = ["".join(letters) for letters in RANDOM.choice(list("abcdefghij"), (100, 6))]
MODEL = TopicModel(tuple(Topic(str(n), tuple(WORDS[n::10])) for n in range(10)), "test")
TOPICS = RANDOM.integers(0, 10, 6000).tolist()
# Two words of the record's topic, and one of any.
TITLES = [" ".join([*RANDOM.choice(WORDS[n::10], 2), RANDOM.choice(WORDS)]) for n in TOPICS]
FEW = TITLES[:300]


def joined(titles, names=None, ids=None, topics=TOPICS, **options):
    records = [
        Record(ids[row] if ids else str(row + 1), title, has_id=bool(ids))
        for row, title in enumerate(titles)
    ]
    found = documents(names, topics=topics[: len(names or titles)])
    options |= {"collection": collection(records), "model": MODEL}
    return join(found, [record.id for record in records], **options).records.tolist()


def numbers(count, first=1):
    return [str(number) for number in range(first, first + count)]


@pytest.mark.parametrize("names", [None, numbers(300), numbers(300, 0)], ids=["none", "1", "0"])
class TestRecordsWithoutIds:
    def test_meet_their_weights_in_an_order_that_their_words_bear_out(self, names):
        progress = Progress()
        assert joined(FEW, names, progress=progress) == list(range(300))
        assert not progress.warnings

    @pytest.mark.parametrize(
        "titles",
        [
            sorted(FEW),
            TITLES[300:600],
            [*FEW[1:], FEW[0]],
            [*FEW[:100], *FEW[101:110], FEW[100], *FEW[110:]],
            [*FEW[:100], *FEW[120:140], *FEW[100:120], *FEW[140:]],
            [*FEW[:200], *["Untitled"] * 100],
            ["Untitled"] * 300,
        ],
        ids=["sorted", "others", "slipped", "row", "block", "partly silent", "silent"],
    )
    def test_in_any_other_order_need_the_users_word(self, names, titles):
        with pytest.raises(Unmatched, match="--match-by order"):
            joined(titles, names)
        progress = Progress()
        assert joined(titles, names, match_by="order", progress=progress) == list(range(300))
        assert progress.warnings

    def test_cannot_be_matched_by_id(self, names):
        with pytest.raises(Unmatched, match=r"no ids|no names"):
            joined(FEW, names, match_by="id")


def test_disorder_is_found_at_the_end_of_a_long_file_and_placed():
    with pytest.raises(Unmatched, match=r"record 5,9[78]\d to (5,99\d|6,000)"):
        joined([*TITLES[:5980], *TITLES[5981:], TITLES[5980]])


def test_a_handful_of_records_must_all_agree():
    topics = [0, 1, 2, 0, 1, 2]
    titles = [" ".join(MODEL.topics[topic].words[:4]) for topic in topics]
    assert joined(titles, topics=topics) == list(range(6))
    with pytest.raises(Unmatched):
        joined([titles[1], titles[0], *titles[2:]], topics=topics)


def test_the_words_settle_whether_numbers_are_ids_or_rows():
    names, backwards = numbers(300), numbers(300)[::-1]
    assert joined(FEW[::-1], names, backwards) == list(range(300))[::-1]
    assert joined(FEW, names, backwards) == list(range(300))
    with pytest.raises(Unmatched):
        joined(sorted(FEW), names, names)


def test_records_that_share_an_id_are_told_apart_only_by_an_order_that_is_borne_out():
    ids = ["twin", "twin", *(f"r{number}" for number in range(298))]
    assert joined(FEW, ids, ids) == list(range(300))
    assert joined(["Untitled"] * 300, ids, ids)[:3] == [-1, -1, 2]


def test_row_numbers_may_have_gaps():
    kept = [row for row in range(300) if row % 7]
    assert joined(FEW, [str(row + 1) for row in kept], topics=[TOPICS[row] for row in kept]) == kept


@pytest.mark.parametrize(
    "topics",
    [[(n + 1) % 10 for n in TOPICS], [{0: 1, 1: 2, 2: 0}.get(n, n) for n in TOPICS], TOPICS[300:]],
    ids=["renumbered", "partly renumbered", "unrelated"],
)
def test_another_run_with_as_many_topics_is_refused(topics):
    ids, progress = [f"r{number}" for number in range(300)], Progress()
    assert joined(FEW, ids, ids, progress=progress) == list(range(300))
    assert not progress.warnings
    with pytest.raises(Unmatched, match=r"another run.*--match-by id"):
        joined(FEW, ids, ids, topics)
    joined(FEW, ids, ids, topics, match_by="id", progress=progress)
    assert "another run" in progress.warnings[0]


def test_ids_need_no_words():
    ids, progress = [f"r{number}" for number in range(50)], Progress()
    assert joined(["Untitled"] * 50, ids, ids, progress=progress) == list(range(50))
    assert "Few records hold" in progress.warnings[0]


def test_long_records_that_lack_the_topics_words_are_of_another_model():
    ids = [f"r{number}" for number in range(50)]
    with pytest.raises(Unmatched, match="another run"):
        joined(["Quite other words. " * 30] * 50, ids, ids)


def test_six_honest_records_are_enough(shared):
    model = read_model(shared / "faults/keys.txt")
    found = read_doc_topics(shared / "faults/doc-topics.csv", model)
    records = read_records(shared / "faults/records.csv")
    ids, options = list(found.names), {"collection": records, "model": model}
    assert join(found, ids, **options).matched == 6
    assert join(replace(found, names=None), ids, **options).matched == 6
    with pytest.raises(Unmatched, match="another run"):
        join(replace(found, topics=(found.topics + 1) % 3), ids, **options)
