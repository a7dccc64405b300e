"""How far raters agree with each other and with the product (Newman et al., sections 4 to 7)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean, pvariance

from curator.advice.scoring.assessment import Assessment
from curator.strings import fold
from curator.studies.ratings import Ratings

MIN_TOPICS = 5
"""Fewer topics than this give no correlation."""

_STRENGTHS = {0.7: "strong", 0.4: "moderate", 0.2: "weak", -0.2: "hardly any"}


@dataclass(frozen=True)
class Correlation:
    """Spearman's rho over some topics, or the reason why there is none."""

    rho: float | None
    topics: int
    reason: str = ""

    def __str__(self) -> str:
        if self.rho is None:
            return f"cannot be computed: {self.reason}"
        reached = (word for least, word in _STRENGTHS.items() if round(self.rho, 2) >= least)
        return f"{self.rho:.2f} ({next(reached, 'opposed')})"


@dataclass(frozen=True)
class RaterAgreement:
    name: str
    rated: int
    mean_score: float
    with_others: Correlation
    """Against the mean of the other raters, on the topics that any of them rated too."""


@dataclass(frozen=True)
class TopicScores:
    topic_id: str
    scores: Mapping[str, int]
    """By rater."""
    mean: float
    variance: float


@dataclass(frozen=True)
class Agreement:
    raters: tuple[RaterAgreement, ...]
    among_raters: Correlation
    """The mean of the raters' figures: the paper's inter-rater correlation."""
    product: Correlation
    """The product's quality against the mean rating."""
    topics: tuple[TopicScores, ...]
    """Every rated topic, the most disputed first."""
    best_words: Sequence[bool]
    """For each best word that a rater gave, whether the product picked it too."""
    worst_words: Sequence[bool]


def agreement(ratings: Ratings, assessments: Mapping[str, Assessment]) -> Agreement:
    """Topics without an assessment are left out of the product's figures."""
    names = sorted(ratings, key=fold)
    scores: dict[str, dict[str, int]] = {}
    for name in names:
        for topic_id, rating in ratings[name].items():
            scores.setdefault(topic_id, {})[name] = rating.score
    topics = [
        TopicScores(topic_id, given, fmean(given.values()), float(pvariance(given.values())))
        for topic_id, given in sorted(scores.items(), key=lambda pair: (len(pair[0]), pair[0]))
    ]
    raters = tuple(_rater_agreement(name, topics) for name in names)
    assessed = [topic for topic in topics if topic.topic_id in assessments]
    product = _correlation(
        [assessments[topic.topic_id].quality for topic in assessed],
        [topic.mean for topic in assessed],
        if_few=f"fewer than {MIN_TOPICS} topics are rated",
        if_flat=(
            "it gives these topics one score",
            "all topics have the same mean rating",
        ),
    )
    return Agreement(
        raters,
        _among(raters, sum(len(topic.scores) > 1 for topic in topics)),
        product,
        tuple(sorted(topics, key=lambda topic: (-topic.variance, -len(topic.scores)))),
        *_word_matches(ratings, assessments),
    )


def _correlation(
    xs: Sequence[float], ys: Sequence[float], if_few: str, if_flat: tuple[str, str]
) -> Correlation:
    """The `if_` arguments are the reasons to give: too few pairs, or `xs` or `ys` never vary."""
    if len(xs) < MIN_TOPICS:
        return Correlation(None, len(xs), if_few)
    for values, reason in zip((xs, ys), if_flat, strict=True):
        if len(set(values)) == 1:
            return Correlation(None, len(xs), reason)
    from scipy.stats import spearmanr

    return Correlation(float(spearmanr(xs, ys).statistic), len(xs))


def _rater_agreement(name: str, topics: Sequence[TopicScores]) -> RaterAgreement:
    own = [topic.scores for topic in topics if name in topic.scores]
    shared = [scores for scores in own if len(scores) > 1]
    with_others = _correlation(
        [scores[name] for scores in shared],
        [(sum(scores.values()) - scores[name]) / (len(scores) - 1) for scores in shared],
        if_few=f"fewer than {MIN_TOPICS} of these topics have another rater",
        if_flat=(
            "this rater gave every topic the same rating",
            "the others’ mean never varies",
        ),
    )
    return RaterAgreement(name, len(own), fmean(scores[name] for scores in own), with_others)


def _among(raters: Sequence[RaterAgreement], shared_topics: int) -> Correlation:
    known = [rater.with_others.rho for rater in raters if rater.with_others.rho is not None]
    if known:
        return Correlation(fmean(known), shared_topics)
    if len(raters) < 2:
        return Correlation(None, 0, "it takes two raters or more")
    if all(rater.with_others.topics < MIN_TOPICS for rater in raters):
        return Correlation(None, shared_topics, f"they share fewer than {MIN_TOPICS} topics")
    return Correlation(None, shared_topics, "the ratings do not vary from topic to topic")


def _word_matches(
    ratings: Ratings, assessments: Mapping[str, Assessment]
) -> tuple[list[bool], list[bool]]:
    best, worst = [], []
    for given in ratings.values():
        for topic_id in given.keys() & assessments.keys():
            rating, assessment = given[topic_id], assessments[topic_id]
            if rating.best_word:
                best.append(rating.best_word == assessment.best_word)
            if rating.worst_words and (scores := assessment.word_scores):
                worst.append(min(scores, key=scores.__getitem__) in rating.worst_words)
    return best, worst
