import math
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import spearmanr

from curator.errors import CuratorError
from curator.project import decisions
from curator.studies.agreement import agreement
from curator.studies.ratings import (
    Rating,
    colleagues_labels,
    load_ratings,
    rate,
    rating_order,
    remove_ratings,
)
from curator.studies.reports import agreement_lines
from tests.studies.examples import assessed


def ratings_of(**scores):
    """Each rater's scores of topics 0, 1 and so on, with 0 for a topic left out."""
    return {
        name: {str(n): Rating(score) for n, score in enumerate(row) if score}
        for name, row in scores.items()
    }


def qualities(*values):
    return {str(n): assessed(value) for n, value in enumerate(values)}


def test_a_case_worked_out_on_paper():
    found = agreement(
        ratings_of(A=[3, 3, 2, 1, 1], B=[3, 2, 2, 1, 2], C=[2, 3, 1, 1, 3]),
        qualities(2.9, 2.5, 2.0, 1.1, 1.5),
    )
    # Ranks less their mean of 3. A: 1.5 1.5 0 -1.5 -1.5. The mean of B and C, 2.5 2.5 1.5 1 2.5:
    # 1 1 -1 -2 1. Products sum to 4.5, squares to 9 and 8.
    a = 4.5 / math.sqrt(9 * 8)
    # B: 2 0 0 -2 0. The mean of A and C, 2.5 3 1.5 1 2: 1 2 -1 -2 0.
    b = 6 / math.sqrt(8 * 10)
    # C: 0 1.5 -1.5 -1.5 1.5. The mean of A and B, 3 2.5 2 1 1.5: 2 1 0 -2 -1.
    c = 3 / math.sqrt(9 * 10)
    assert [rater.with_others.rho for rater in found.raters] == pytest.approx([a, b, c])
    assert found.among_raters.rho == pytest.approx((a + b + c) / 3)
    # Quality: 2 1 0 -2 -1. The sums of all three, 8 8 5 3 6: 1.5 1.5 -1 -2 0.
    assert found.product.rho == pytest.approx(8.5 / math.sqrt(10 * 9.5))
    assert [topic.topic_id for topic in found.topics] == ["4", "0", "1", "2", "3"]
    assert found.topics[0].variance == pytest.approx(2 / 3)


@given(st.lists(st.lists(st.integers(0, 3), min_size=12, max_size=12), min_size=2, max_size=5))
def test_leave_one_out_matches_scipy_when_raters_skip_topics(rows):
    scores = {f"r{n}": row for n, row in enumerate(rows) if any(row)}
    for rater in agreement(ratings_of(**scores), {}).raters:
        own, means = [], []
        for topic, score in enumerate(scores[rater.name]):
            others = [row[topic] for name, row in scores.items() if name != rater.name]
            if score and any(others):
                own.append(score)
                means.append(fmean(filter(None, others)))
        if len(own) < 5 or len(set(own)) == 1 or len(set(means)) == 1:
            assert rater.with_others.rho is None
        else:
            assert rater.with_others.rho == pytest.approx(spearmanr(own, means)[0], abs=1e-12)


@pytest.mark.parametrize(
    ("scores", "reason"),
    [
        ({}, "two raters or more"),
        ({"A": [1, 2, 3, 1, 2]}, "two raters or more"),
        ({"A": [1, 2, 3, 1, 2], "B": [1, 2, 0, 0, 0]}, "fewer than 5 topics"),
        ({"A": [2] * 5, "B": [1, 2, 3, 1, 2]}, "do not vary"),
    ],
)
def test_too_few_or_constant_answers_are_said_to_be_so(scores, reason):
    line = agreement_lines(agreement(ratings_of(**scores), qualities(1, 2, 3, 1, 2)))[0]
    assert "cannot be computed" in line
    assert reason in line


def test_one_constant_rater_does_not_hide_the_others():
    found = agreement(ratings_of(A=[1, 2, 3, 1, 2], B=[1, 2, 3, 1, 2], C=[2] * 5), {})
    assert "same rating" in str(found.raters[2].with_others)
    assert found.among_raters.rho == pytest.approx(1)


def test_best_and_worst_words_are_compared_with_the_products():
    ratings = {
        "A": {"0": Rating(3, "silk", ("patient", "lace"))},
        "B": {"0": Rating(3, "lace")},
    }
    scores = {"silk": 2, "lace": 1, "patient": -1}
    found = agreement(ratings, {"0": assessed(2.5, best_word="silk", word_scores=scores)})
    assert (found.best_words, found.worst_words) == ([True, False], [True])


def test_a_rater_is_one_person_however_the_name_is_typed(project):
    rate(project, "Rater É", "0", Rating(2))
    rate(project, " rater  e", "0", Rating(3, "silk"))
    assert rate(project, "Rater É", "0", Rating(3, "silk")) is None
    assert load_ratings(project) == {"Rater É": {"0": Rating(3, "silk")}}


@pytest.mark.parametrize(
    ("rater", "rating"),
    [
        (" ", Rating(3)),
        ("A", Rating(4)),
        ("A", Rating(3, "trout")),
        ("A", Rating(3, "silk", ("silk",))),
    ],
)
def test_an_impossible_rating_is_refused(project, rater, rating):
    with pytest.raises(CuratorError):
        rate(project, rater, "0", rating)
    assert load_ratings(project) == {}


def test_removing_a_rater_can_be_undone(project):
    rate(project, "A", "0", Rating(2))
    rate(project, "B", "0", Rating(3))
    remove_ratings(project, "A")
    assert list(load_ratings(project)) == ["B"]
    project.history.undo()
    assert set(load_ratings(project)) == {"A", "B"}


def test_colleagues_labels_come_commonest_first_less_those_never_to_suggest(project):
    for rater, label in zip("ABCDE", ["Cloth", "Fabrics", "fabrics.", "Stuff", ""], strict=True):
        rate(project, rater, "0", Rating(3, label=label))
    decisions.set_setting(project, "never_suggest", ("stuff",))
    found = [(label.text, label.source) for label in colleagues_labels(project, "0")]
    assert found == [("Fabrics", "B and C"), ("Cloth", "A")]
    assert colleagues_labels(project, "1") == []


def test_raters_get_different_orders_but_the_same_first_twenty():
    ids = [str(n) for n in range(70)]
    first, second = rating_order(ids, "A"), rating_order(ids, "B")
    assert sorted(first) == sorted(ids)
    assert first not in (second, ids)
    assert set(first[:20]) == set(second[:20]) != set(ids[:20])
    assert first == rating_order(reversed(ids), "a")
