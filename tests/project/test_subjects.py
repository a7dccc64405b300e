import pytest

from curator.errors import CuratorError
from curator.project import decisions, subject_decisions
from curator.project.lookup import find_subject
from curator.project.subjects import approved_subjects
from curator.project.verdicts import Answer, answer, set_tags, set_topic_tags
from curator.subjects import Heading, Subject
from tests.projects import review_of, tags_of

CLOTH, FISH = Subject("Cloth"), Subject("Fish")
PLANET = Heading("Mercury", "http://example.org/planet", "local")
METAL = Heading("Mercury", "http://example.org/metal", "local")


def tagged(project, label):
    return [id for id, labels in tags_of(project).items() if label in labels]


def test_a_topic_may_have_several_subjects(project):
    decisions.decide(project, ["2"], "approved", "Churches", also=["Architecture"])
    assert tags_of(project) == {id: ["Churches", "Architecture"] for id in ("r2", "r4")}
    decisions.remove_subject(project, "2", Subject("Churches"))
    assert project.review("2") == review_of("approved", "Architecture")
    decisions.remove_subject(project, "2", Subject("Architecture"))
    assert project.review("2") == review_of()


def test_two_headings_with_one_text_stay_two_subjects(project):
    decisions.decide(project, ["0"], "approved", PLANET)
    decisions.decide(project, ["1"], "approved", METAL)
    assert tags_of(project)["r1"] == ["Mercury", "Mercury"]
    assert find_subject(project, "https://example.org/metal") == Subject.of(METAL)
    with pytest.raises(CuratorError, match="several headings"):
        find_subject(project, "mercury")


def test_any_subject_goes_on_any_record_without_a_topic(project):
    set_tags(project, "Local history", [3, 5], True)
    assert tags_of(project) == {"r3": ["Local history"], "r5": ["Local history"]}
    project.history.undo()
    assert not tags_of(project) and not approved_subjects(project)


def test_a_yes_approves_no_subject_but_counts_once_it_is_approved(project):
    answer(project, [Answer(5, CLOTH, True)])
    assert tags_of(project) == {}
    decisions.decide(project, ["0"], "approved", "cloth")
    assert "r5" in tags_of(project)


def test_ticks_made_before_the_label_and_a_corrected_label_keep_their_effect(project):
    set_topic_tags(project, "0", [0], False)
    decisions.decide(project, ["0"], "approved", "Cloht")
    set_topic_tags(project, "0", [5], True)
    decisions.decide(project, ["0"], label="Cloth")
    assert tags_of(project) == {id: ["Cloth"] for id in ("r1", "r2", "r5")}


def test_verdicts_stay_with_a_subject_that_one_of_its_topics_leaves(project):
    decisions.decide(project, ["0", "1"], "approved", CLOTH)
    set_tags(project, CLOTH, [5], True)
    decisions.decide(project, ["1"], label=FISH)
    assert tags_of(project)["r5"] == ["Cloth"]


def test_merging_joins_topics_and_verdicts_and_the_target_wins(project):
    decisions.decide(project, ["0"], "approved", CLOTH)
    decisions.decide(project, ["1"], "approved", FISH)
    set_tags(project, FISH, [4, 5], True)
    set_tags(project, CLOTH, [5], False)
    before = tags_of(project)
    assert subject_decisions.rename(project, [FISH], "Cloth").name == "Merge “Fish” into “Cloth”"
    assert tags_of(project) == {id: ["Cloth"] for id in ("r0", "r1", "r2", "r3", "r4")}
    project.history.undo()
    assert tags_of(project) == before


def test_a_typed_label_is_swapped_for_a_heading_everywhere(project):
    decisions.decide(project, ["0"], "approved", "Quicksilver")
    decisions.decide(project, ["2"], label="quicksilver")
    set_tags(project, "Quicksilver", [0], False)
    subject_decisions.rename(project, [Subject("Quicksilver")], METAL)
    assert project.review("2") == review_of("unreviewed", METAL)
    assert tagged(project, "Mercury") == ["r1", "r2"]


def test_rejecting_withdraws_a_subject_from_its_topics_and_its_records(project):
    decisions.decide(project, ["0"], "approved", CLOTH)
    decisions.decide(project, ["1"], "approved", FISH, also=[CLOTH])
    set_tags(project, CLOTH, [5], True)
    subject_decisions.reject(project, [CLOTH])
    assert tags_of(project) == {"r1": ["Fish"], "r3": ["Fish"]}
    assert project.review("0") == review_of()
    decisions.decide(project, ["0"], "approved", CLOTH)
    assert tagged(project, "Cloth") == ["r0", "r1", "r2", "r5"]


@pytest.mark.parametrize("label", ["", " . "])
def test_a_subject_needs_a_label(project, label):
    decisions.decide(project, ["0"], "approved", CLOTH)
    with pytest.raises(CuratorError, match="needs a label"):
        subject_decisions.rename(project, [CLOTH], label)
    with pytest.raises(CuratorError, match="needs a label"):
        set_tags(project, label, [0], True)
