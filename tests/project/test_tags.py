from hypothesis import given
from hypothesis import strategies as st

from curator.project import decisions
from curator.project.tags import assign_tags
from curator.project.verdicts import set_topic_tags
from curator.subjects import Heading
from tests.projects import make_project, tags_of


def test_only_approved_labels_become_tags_from_a_fifth_on(project):
    decisions.decide(project, ["0"], "approved", "Cloth")
    decisions.decide(project, ["1"], label="Fish")
    decisions.decide(project, ["3"], "junk", "Numerals")
    assert tags_of(project) == {"r0": ["Cloth"], "r1": ["Cloth"], "r2": ["Cloth"]}


def test_a_topics_own_threshold_wins(project):
    decisions.decide(project, ["0"], "approved", "Cloth")
    decisions.decide(project, ["2"], "approved", "Churches")
    decisions.set_topic_threshold(project, "2", 0.25)
    assert tags_of(project, 0.5) == {"r0": ["Cloth"], "r2": ["Churches"], "r4": ["Churches"]}


def test_edits_survive_a_change_of_threshold_and_can_be_undone(project):
    decisions.decide(project, ["0"], "approved", "Cloth")
    set_topic_tags(project, "0", [0], False)
    set_topic_tags(project, "0", [5], True)
    assert tags_of(project, 0.4) == {"r1": ["Cloth"], "r5": ["Cloth"]}
    project.history.undo()
    project.history.undo()
    assert tags_of(project, 0.4) == {"r0": ["Cloth"], "r1": ["Cloth"]}


def test_topics_that_share_a_label_give_one_tag_controlled_if_either_is(project):
    crafts = Heading("Crafts", "http://example.org/crafts", "local")
    decisions.decide(project, ["0"], "approved", "crafts.")
    decisions.decide(project, ["1"], "approved", crafts)
    (tag,) = assign_tags(project).on(1)
    assert (tag.subject.heading, tag.topic_id, tag.weight) == (crafts, "1", 0.5)


def test_the_cap_keeps_the_heaviest_and_those_added_by_hand(project):
    decisions.decide(project, ["0"], "approved", "Cloth")
    decisions.decide(project, ["1"], "approved", "Fish")
    decisions.set_setting(project, "cap", 1)
    assert tags_of(project)["r1"] == ["Fish"]
    set_topic_tags(project, "0", [1], True)
    assert tags_of(project)["r1"] == ["Cloth"]


_ROW = st.lists(st.integers(0, 25), min_size=4, max_size=4, unique=True)


@given(
    rows=st.lists(_ROW, min_size=1, max_size=6),
    labels=st.lists(st.sampled_from(["A", "B", "C", None]), min_size=4, max_size=4),
    threshold=st.integers(1, 25),
    cap=st.integers(1, 3),
)
def test_tags_match_a_plain_loop(tmp_path_factory, rows, labels, threshold, cap):
    weights = [[cell / 100 for cell in row] for row in rows]
    expected = {}
    for number, row in enumerate(rows):
        heaviest = sorted(zip(row, labels, strict=True), key=lambda pair: -pair[0])
        if found := [label for weight, label in heaviest if label and weight >= threshold]:
            expected[f"r{number}"] = list(dict.fromkeys(found))[:cap]
    with make_project(tmp_path_factory.mktemp("p") / "p.curator", weights=weights) as project:
        project.db.execute("PRAGMA synchronous = OFF")
        decisions.set_setting(project, "cap", cap)
        for topic, label in enumerate(labels):
            decisions.decide(project, [str(topic)], "approved" if label else "junk", label)
        assert tags_of(project, threshold / 100) == expected
