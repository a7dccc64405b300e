import pytest
from hypothesis import given
from hypothesis import strategies as st

from curator.errors import CuratorError
from curator.project import decisions
from curator.project.project import Project
from curator.project.review import Carried, Review, clean_label
from curator.subjects import Heading, Subject
from tests.projects import make_project, review_of

TEXTILES = Heading("Textile fabrics", "http://example.org/1", "lcsh", "en", ("Dry-goods",))


def test_a_decision_is_on_disk_at_once(project):
    decisions.decide(project, ["0"], "approved", TEXTILES)
    with Project.open(project.path) as other:
        assert other.review("0") == review_of("approved", TEXTILES)


def test_free_text_drops_the_heading(project):
    decisions.decide(project, ["0"], "approved", TEXTILES)
    decisions.decide(project, ["0"], label="  Cloth\n and  lace ")
    assert project.review("0") == review_of("approved", "Cloth and lace")


def test_one_unlabelled_topic_stops_the_approval_of_all(project):
    decisions.decide(project, ["0"], label="Cloth")
    with pytest.raises(CuratorError, match="topic 1 needs a label"):
        decisions.decide(project, ["0", "1"], "approved")
    assert project.review("0").decision == "unreviewed"


def test_an_unknown_topic_is_named_with_the_file(project):
    with pytest.raises(CuratorError, match=r"review\.curator: there is no topic “9”"):
        decisions.decide(project, ["9"], "junk")


def test_undo_and_redo_have_names_and_survive_a_restart(project):
    decisions.decide(project, ["0"], "approved", "Cloth")
    decisions.decide(project, ["3"], "junk")
    project.history.undo()
    with Project.open(project.path) as later:
        assert later.history.undo_name() == "Approve topic 0 as “Cloth”"
        assert later.history.redo_name() == "Mark topic 3 as junk"
        later.history.redo()
        assert later.review("3").decision == "junk"


def test_a_change_that_changes_nothing_is_no_step(project):
    assert decisions.reset(project, ["0"]) is None
    assert project.history.steps() == []


def test_junking_the_undecided_spares_decisions_and_is_one_step(project):
    decisions.decide(project, ["0"], "approved", "Cloth")
    decisions.junk_undecided(project, ["0", "1", "2"])
    assert [r.decision for r in project.reviews().values()][:3] == ["approved", "junk", "junk"]
    project.history.undo()
    assert project.review("1") == project.review("2") == Review()


def test_reset_keeps_the_note_and_struck_words(project):
    decisions.decide(project, ["0"], "approved", "Cloth")
    decisions.set_note(project, "0", "Ask about lace")
    decisions.strike(project, "0", "patient")
    decisions.reset(project, ["0"])
    assert project.review("0") == Review(note="Ask about lace", struck=("patient",))


def test_a_topic_keeps_two_words(project):
    *others, third_last, _, _ = project.topic("0").words
    for word in (*others, third_last):
        decisions.strike(project, "0", word)
    with pytest.raises(CuratorError, match="two words"):
        decisions.strike(project, "0", "thread")


def test_a_carried_verdict_waits_and_overwrites_nothing(project):
    carried = Carried("approved", (Subject.of(TEXTILES),), "7", ("silk", "lace"))
    decisions.decide(project, ["1"], "junk")
    decisions.offer_carried(project, {"0": carried, "1": carried})
    assert project.review("0") == Review(carried=carried)
    assert project.review("1") == Review("junk")
    decisions.settle_carried(project, ["0"], confirm=True)
    assert project.review("0") == review_of("approved", TEXTILES)


@pytest.mark.parametrize("label", ["a\x00b", "a\x1bb", "\ud800", "x" * 1001, "..."])
def test_a_label_that_no_catalogue_holds_is_refused(label):
    with pytest.raises(CuratorError):
        clean_label(label)


@pytest.mark.parametrize("threshold", [0, -1, 1.5, float("nan")])
def test_a_threshold_is_a_weight(project, threshold):
    with pytest.raises(CuratorError, match="threshold"):
        decisions.set_setting(project, "threshold", threshold)


@given(st.lists(st.tuples(st.sampled_from("0123"), st.sampled_from(["a", "b", "junk", "undo"]))))
def test_undoing_everything_and_redoing_it_passes_through_the_same_states(tmp_path_factory, moves):
    with make_project(tmp_path_factory.mktemp("p") / "p.curator", weights=None) as project:
        project.db.execute("PRAGMA synchronous = OFF")
        states = [project.reviews()]
        for topic_id, move in moves:
            if move == "undo":
                del states[len(states) - bool(project.history.undo()) :]
            elif decisions.decide(
                project, [topic_id], *(["junk"] if move == "junk" else ["approved", move])
            ):
                states.append(project.reviews())
        for state in reversed(states[:-1]):
            project.history.undo()
            assert project.reviews() == state
        for state in states[1:]:
            project.history.redo()
            assert project.reviews() == state


def test_a_topic_approved_with_no_label_takes_the_carried_one(project):
    decisions.offer_carried(project, {"0": Carried("approved", (Subject.of(TEXTILES),))})
    decisions.decide(project, ["0"], "approved")
    assert project.review("0") == review_of("approved", TEXTILES)
