"""The commands for subjects, tags and updates, on a catalogue large enough to learn from."""

import json

import pytest

from tests.themes import BEES, THEMES, rows_of, write_csv


@pytest.fixture
def listed(curator):
    def listed(*arguments):
        outcome = curator(arguments[0], "p.curator", *arguments[1:], "--format", "json")
        assert outcome.status == 0, outcome.err
        return json.loads(outcome.out)

    return listed


@pytest.fixture(autouse=True)
def reviewed(curator, tmp_path):
    """Only the topic about fishing is approved, which is that of r1, r4, r7 and so on."""
    write_csv(tmp_path / "january.csv", rows_of(range(120)))
    assert curator("train", "p.curator", "--records", "january.csv", "--topics", 3).status == 0
    topics = curator("status", "p.curator", "--format", "json").topics
    (fishing,) = (id for id, t in topics.items() if t["words"][0] in THEMES["Fishing"])
    curator("review", "p.curator", fishing, "--label", "Fishing", "--approve")


def labels(rows):
    return [row["label"] for row in rows]


def test_an_answer_settles_a_tag_and_can_be_undone(curator, listed):
    (asked,) = listed("questions", "--limit", 1)
    record = asked["record_id"]
    assert curator("answer", "p.curator", record, "fishing", "yes").out.startswith("Saved 1 answer")
    assert [(tag["label"], tag["confirmed"]) for tag in listed("tags", record)] == [
        ("Fishing", True)
    ]
    curator("answer", "p.curator", record, "Fishing", "no")
    assert listed("tags", record) == []
    assert curator("undo", "p.curator").out.startswith("Undone")
    assert labels(listed("tags", record)) == ["Fishing"]


def test_a_proposal_tags_nothing_until_it_is_accepted(curator, listed):
    first, second = listed("proposals", "--limit", 2)
    assert first["label"] not in labels(listed("tags", first["records"][0]))
    curator("accept", "p.curator", first["label"])
    curator("reject", "p.curator", second["label"])
    assert first["label"] in labels(listed("tags", first["records"][0]))
    assert not {first["label"], second["label"]} & set(labels(listed("proposals")))


def test_a_subject_is_put_on_records_renamed_and_withdrawn(curator, listed):
    assert "to 2 records" in curator("tag", "p.curator", "Locl history", "r0", "r2", "r2").out
    curator("rename", "p.curator", "Locl history", "--label", "Local history")
    curator("tag", "p.curator", "Local history", "r2", "--remove")
    assert {row["label"]: row["tags"] for row in listed("subjects")}["Local history"] == 1
    curator("reject", "p.curator", "Local history")
    assert labels(listed("subjects")) == ["Fishing"]
    assert "nothing to change" in curator("reject", "p.curator", "Local history").out


def test_surer_tags_are_fewer(curator, listed):
    counts = []
    for level in ("most", "surest"):
        curator("choose-tags", "p.curator", level)
        counts += [row["tags"] for row in listed("subjects")]
    assert counts[0] >= counts[1] and counts[0] >= 30


def test_an_update_tags_new_records_and_new_themes_give_topics(curator, listed, tmp_path):
    write_csv(
        tmp_path / "february.csv", rows_of(range(120, 123)) + rows_of(range(200, 260), [BEES])
    )
    assert "63 new" in curator("update", "p.curator", "--records", "february.csv").out
    assert labels(listed("suggestions", "r121", "--limit", 1)) == ["Fishing"]
    assert listed("tags", "r200") == []
    assert curator("find-topics", "p.curator", "--among", "new", "--topics", 2).status == 0
    topics = curator("status", "p.curator", "--format", "json").topics.values()
    assert any(topic["words"][0] in BEES for topic in topics)


def test_a_mistake_is_named_and_changes_nothing(curator):
    for (command, *arguments), named in [
        (("answer", "r1", "Whaling", "yes"), "Whaling"),
        (("answer", "r999", "Fishing", "yes"), "r999"),
        (("answer", "r1", "Fishing", "perhaps"), "perhaps"),
        (("answer", "r1", "Fishing", ""), "yes or no"),
        (("answer", "r1", "Fishing"), "yes or no"),
        (("answer", "r1", "Fishing", "yes", "r1", "fishing", "no"), "disagree"),
        (("choose-tags", "plenty"), "plenty"),
    ]:
        outcome = curator(command, "p.curator", *arguments)
        assert outcome.status and named in outcome.err
    assert "Approve" in curator("undo", "p.curator").out
