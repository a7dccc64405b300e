import math
from collections import Counter

import pytest
from scipy.stats import entropy

from curator.advice.advice import Sources
from curator.errors import CuratorError
from curator.progress import Progress
from curator.studies import detection
from curator.studies.detection import IntrusionAnswer
from curator.studies.intrusion import (
    SOURCES,
    Divergences,
    IntrusionQuestion,
    IntrusionTest,
    describe,
    questions,
)
from curator.studies.reports import detection_report
from curator.topics import Topic
from tests.projects import model_of
from tests.studies.examples import TOPICS, assessed

MODEL = model_of(TOPICS).topics


def test_divergence_matches_scipy_where_topics_list_the_same_words():
    p, q = (50, 30, 20), (0.1, 0.3, 0.6)
    topics = [Topic("0", ("a", "b", "c"), p), Topic("1", ("c", "b", "a"), q[::-1])]
    assert Divergences(topics).of(0) == pytest.approx([0, entropy(p, q)])
    assert Divergences(topics).of(1) == pytest.approx([entropy(q, p), 0])


@pytest.mark.parametrize("weights", [None, (-0.2, 0.5)])
def test_rank_stands_in_for_missing_or_negative_weights(weights):
    topics = [Topic("0", ("a", "b"), weights), Topic("1", ("c", "a"), (0.9, 0.1))]
    # a and b get 2/3 and 1/3. The other topic gives a 1/3, and does not list b.
    expected = 2 / 3 * math.log(2) + 1 / 3 * math.log(1 / 3 / 1e-5)
    assert Divergences(topics).of(0)[1] == pytest.approx(expected)
    assert "stands in" in describe(IntrusionTest("closest"), topics)


def test_the_intruder_comes_from_the_closest_or_the_farthest_topic():
    topics = model_of(
        [
            "drug treatment company patient cancer",
            "drug patient treatment hospital cancer",
            "company market share profit trade",
            "pound dollar euro yen franc",
        ]
    ).topics

    def intruder(source):
        return next(
            q.intruder for q in questions(topics, IntrusionTest(source)) if q.topic_id == "0"
        )

    assert intruder("closest") == "hospital"
    assert intruder("farthest") in topics[3].words


@pytest.mark.parametrize("source", SOURCES)
def test_a_question_is_five_top_words_and_one_stranger(source):
    made = questions(MODEL, IntrusionTest(source))
    assert sorted(question.topic_id for question in made) == [topic.id for topic in MODEL]
    for question in made:
        own = MODEL[int(question.topic_id)].words
        assert sorted(question.words) == sorted([*own[:5], question.intruder])
        assert question.intruder not in own


def test_the_seed_settles_the_questions():
    first = questions(MODEL, IntrusionTest("random", 1))
    assert first != questions(MODEL, IntrusionTest("random", 2))
    # Answers that people have given depend on this never changing.
    assert first[0] == IntrusionQuestion(
        "1", ("fish", "trout", "violin", "angler", "salmon", "fishing"), "violin"
    )


def test_intruders_give_themselves_away_neither_by_place_nor_by_repeating():
    topics = model_of([" ".join(f"{n}.{k}" for k in range(10)) for n in range(10, 130)]).topics
    made = questions(topics, IntrusionTest("farthest"))
    assert len({question.intruder for question in made}) == len(made)
    assert min(Counter(q.words.index(q.intruder) for q in made)[place] for place in range(6)) > 8


def test_another_form_of_a_topics_word_is_no_intruder():
    topics = model_of(["museum art gallery exhibit curator", "museums arts art_gallery a b"]).topics
    intruders = {q.topic_id: q.intruder for q in questions(topics, IntrusionTest("closest"))}
    assert intruders["0"] == "a"


@pytest.mark.parametrize("topics", [TOPICS[:1], [TOPICS[0]] * 2, ["a b c", "d e f"]])
def test_a_model_that_allows_no_question_says_so(topics):
    with pytest.raises(CuratorError, match="two topics or more"):
        questions(model_of(topics).topics, IntrusionTest("closest"))


def answers(*chosen):
    """Answers about topics 0, 1 and so on, whose intruder is always x."""
    return [
        IntrusionAnswer(IntrusionQuestion(str(n), tuple("abcdex"), "x"), tuple(c))
        for n, c in enumerate(chosen)
    ]


def test_figures_and_gains_worked_out_on_paper():
    people = {"A": answers("x", "x", "ax", "b"), "B": answers("x", "ax", "x", "abc")}
    _, everyone, a, b = detection.results(people, answers(*"xxxx"), ranking="0123")
    assert a.overall == (3 / 4, 2 / 4, 5 / 4)
    assert a.gains == (1.0, None, 0.5)
    assert b.top == (1, 0.5, 1.5)
    assert (everyone.top, everyone.bottom) == ((1, 0.75, 1.25), (0.5, 0.25, 1.75))
    assert everyone.gains == pytest.approx((1, 2, 0.4))
    assert detection_report([a]).rows[:2] == [
        ("A (4 answers)", "Found the intruder", "75%", "100%", "50%", "+100%"),
        ("", "Found it at first choice", "50%", "100%", "0%", "–"),
    ]


def test_the_groups_are_ten_topics_each_and_one_answer_has_no_gain():
    ranking = [str(n) for n in range(30)]
    (found,) = detection.results({}, answers(*"x" * 10, *"a" * 15, *"x" * 5), ranking)
    assert (found.top.hits, found.bottom.hits) == (1, 0.5)
    assert detection.results({}, answers("x"), ranking)[0].gains is None


def test_topics_can_be_ranked_by_conceptual_relevance():
    found = {"0": assessed(3, None), "1": assessed(2, 1.2), "2": assessed(1, 2.0)}
    assert detection.rank_topics(found) == ["0", "1", "2"]
    assert detection.rank_topics(found, conceptual=True) == ["2", "1", "0"]


def test_the_product_finds_a_plain_intruder_without_being_told():
    words = ("violin", "piano", "trout", "cello", "flute", "orchestra")
    told_wrongly = IntrusionQuestion("0", words, "piano")
    (answer,) = detection.product_answers([told_wrongly], Sources(), Progress())
    assert answer.chosen[0] == "trout"


def test_answers_are_kept_by_test(project):
    test = IntrusionTest("closest", 7)
    question = questions(MODEL, test)[0]
    answer = IntrusionAnswer(question, question.words[:2])
    detection.save(project, "A", test, answer)
    assert detection.load_answers(project, test) == {"A": [answer]}
    assert detection.load_answers(project, IntrusionTest("closest")) == {}
    assert detection.answered_tests(project) == [test]
