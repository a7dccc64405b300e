from dataclasses import replace

import pytest

from curator.errors import FileError
from curator.progress import Progress
from curator.project import decisions
from curator.project.verdicts import set_tags
from curator.records.record import Record
from curator.studies.carry import carry, match_topics
from curator.studies.likeness import near_duplicates
from curator.subjects import Heading
from tests.projects import collection_of, model_of, tags_of
from tests.studies.examples import TOPICS

RETRAINED = [
    "fish trout angler salmon river fishing bait carp rod net",
    "vii viii xiii xii xiv xvi xix xviii ix iv",
    "lace silk cotton embroidery linen wool satin needle thread dress",
    "church school teacher pupil lesson class exam college tutor term",
]


def pairs(old, new):
    return match_topics(model_of(old).topics, model_of(new).topics, Progress())


@pytest.fixture
def reviewed(project):
    heading = Heading(uri="http://example.org/fabric", text="Fabrics", vocabulary="local")
    decisions.decide(project, ["0"], "approved", heading)
    decisions.decide(project, ["1"], label="Angling")
    decisions.decide(project, ["2"], "approved", "Churches")
    decisions.decide(project, ["3"], "junk", "Numerals")
    return project


def test_verdicts_wait_beside_the_like_topics_and_decide_nothing(reviewed, project_of):
    new = project_of(RETRAINED)
    before = reviewed.path.read_bytes()
    report = carry(reviewed.path, new, Progress())
    reviews = new.reviews()
    assert {(r.decision, r.label) for r in reviews.values()} == {("unreviewed", "")}
    carried = {id: (r.carried.decision, r.carried.label) for id, r in reviews.items() if r.carried}
    assert carried == {
        "0": ("unreviewed", "Angling"),
        "1": ("junk", ""),
        "2": ("approved", "Fabrics"),
    }
    assert reviews["2"].carried.heading.uri == "http://example.org/fabric"
    assert reviews["2"].carried.old_words == tuple(TOPICS[0].split())
    assert "no close match in the new model: “Churches”" in report
    assert "2 labels and 1 junk decision" in report
    assert reviewed.path.read_bytes() == before


def test_carrying_is_one_step_and_twice_adds_nothing(reviewed, project_of):
    new = project_of(RETRAINED)
    carry(reviewed.path, new, Progress())
    carry(reviewed.path, new, Progress())
    assert len(new.history.steps()) == 1
    new.history.undo()
    assert not any(review.carried for review in new.reviews().values())


def test_work_on_the_new_model_is_not_overwritten(reviewed, project_of):
    new = project_of(RETRAINED)
    decisions.decide(new, ["2"], "approved", "Needlework")
    decisions.decide(new, ["0"], label="Fish")
    assert "1 matching topic is decided already" in carry(reviewed.path, new, Progress())
    assert (new.review("2").label, new.review("2").carried) == ("Needlework", None)
    assert new.review("0").label == "Fish"


@pytest.mark.parametrize(
    ("title", "is_carried"),
    [("Notes on {}, revised", True), ("", True), ("The harbour in winter", False)],
)
def test_verdicts_do_not_go_to_other_records_with_the_same_ids(project_of, title, is_carried):
    def collection(title):
        records = [
            Record(str(n), title.format(word), "") for n, word in enumerate(TOPICS[0].split())
        ]
        return replace(collection_of([]), records=records)

    old, new = (project_of(records=collection(each)) for each in ("Notes on {}", title))
    set_tags(old, "Silk", [0], True)
    summary = carry(old.path, new, Progress())
    assert tags_of(new) == ({"0": ["Silk"]} if is_carried else {})
    assert ("other records" in summary) != is_carried


def test_a_project_is_not_carried_onto_itself(reviewed):
    with pytest.raises(FileError, match="onto itself"):
        carry(reviewed.path, reviewed, Progress())


def test_a_split_topic_goes_to_its_closer_half_only():
    halves = ["silk lace embroidery cotton wool linen a b c d", TOPICS[0].replace("patient", "e")]
    assert pairs(TOPICS[:1], halves) == {"0": "1"}


def test_a_perfect_pair_is_not_broken_up_to_make_two_doubtful_ones():
    old = ["a b c d e f g h i j", "a b c d e k l m n o"]
    new = ["a b c d e f g h i j", "f g h i j a p q r s"]
    assert pairs(old, new) == {"0": "0"}


def test_matching_ignores_case_phrase_marks_and_the_length_of_lists():
    old = ["new_york Subway bronx brooklyn queens"]
    tail = " ".join(f"w{n}" for n in range(100))
    assert pairs(old, [f"subway New_York Bronx queens brooklyn {tail}"]) == {"0": "0"}


def test_a_stemmed_model_matches_an_unstemmed_one():
    old = ["libraries archives catalogues readers studies"]
    assert pairs(old, ["librari archiv reader catalogu studi"]) == {"0": "0"}


def test_three_words_in_ten_are_too_few_even_at_the_top():
    assert pairs(["a b c d e f g h i j"], ["a b c k l m n o p q"]) == {}


def test_words_that_every_topic_has_make_no_match():
    def model(prefix):
        own = (" ".join(f"{prefix}{n}x{k}" for k in range(6)) for n in range(12))
        return [f"project grant support research {words}" for words in own]

    assert pairs(model("a"), model("b")) == {}


def test_near_duplicates_point_at_each_other():
    topics = model_of([*TOPICS, RETRAINED[0], RETRAINED[3]]).topics
    assert near_duplicates({topic.id: topic for topic in topics}) == {"1": ["6"], "6": ["1"]}
