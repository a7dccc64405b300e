"""Answers to intrusion questions, and how well they detect the intruder (Musat et al., 3.2)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any, NamedTuple

from curator.advice.advice import Sources
from curator.advice.scoring.assessment import Assessment
from curator.errors import CuratorError
from curator.io.database import reading
from curator.progress import Progress
from curator.project.history import Change, Step
from curator.project.project import Project
from curator.strings import fold
from curator.studies.answers import rater_name, raters
from curator.studies.compare import assess_with
from curator.studies.intrusion import IntrusionQuestion, IntrusionTest

GROUP_SIZE = 10
"""How many topics make the top group, and the bottom one."""


@dataclass(frozen=True)
class IntrusionAnswer:
    question: IntrusionQuestion
    chosen: tuple[str, ...]
    """The words taken for the intruder, first choice first."""

    def checked_json(self) -> dict[str, Any]:
        """The answer as it is stored, question included. Raises `CuratorError` if it is none."""
        if not self.chosen or not set(self.chosen) <= set(self.question.words):
            raise CuratorError("An answer is one or more of the question’s six words.")
        return {
            "words": list(self.question.words),
            "intruder": self.question.intruder,
            "chosen": list(dict.fromkeys(self.chosen)),
        }


class Measures(NamedTuple):
    """The paper's three measures."""

    hits: float
    """The share of questions in which the intruder was among the chosen words."""
    first_hits: float
    words_chosen: float


@dataclass(frozen=True)
class Detection:
    """How one respondent did, or several together."""

    who: str
    answers: int
    overall: Measures
    top: Measures | None
    """On the best-ranked topics; None unless both these and the worst were answered."""
    bottom: Measures | None

    @property
    def gains(self) -> tuple[float | None, ...] | None:
        """For each measure, by what share the top topics did better than the bottom ones.

        A gain is None if the bottom topics had no hit to compare with.
        """
        if self.top is None or self.bottom is None:
            return None
        return (
            _excess(self.top.hits, self.bottom.hits),
            _excess(self.top.first_hits, self.bottom.first_hits),
            _excess(self.bottom.words_chosen, self.top.words_chosen),
        )


def load_answers(project: Project, test: IntrusionTest) -> dict[str, list[IntrusionAnswer]]:
    """People's answers to the test, by rater."""
    answers: dict[str, list[IntrusionAnswer]] = {}
    for (rater, name, topic_id), stored in project.history.read("intrusion_answers").items():
        if name == test.name:
            question = IntrusionQuestion(topic_id, tuple(stored["words"]), stored["intruder"])
            answers.setdefault(rater, []).append(IntrusionAnswer(question, tuple(stored["chosen"])))
    return {rater: answers[rater] for rater in sorted(answers, key=fold)}


def answered_tests(project: Project) -> list[IntrusionTest]:
    query = "SELECT DISTINCT test FROM intrusion_answers ORDER BY test"
    with reading(project.path):
        return [IntrusionTest.named(row[0]) for row in project.db.execute(query)]


def save(project: Project, rater: str, test: IntrusionTest, answer: IntrusionAnswer) -> Step | None:
    name = rater_name(rater, raters(project))
    key = (name, test.name, answer.question.topic_id)
    change = Change("intrusion_answers", key, answer.checked_json())
    return project.history.apply(f"{name} answers an intrusion question", [change])


def product_answers(
    asked: Sequence[IntrusionQuestion], sources: Sources, progress: Progress
) -> list[IntrusionAnswer]:
    """The product sees only the six shuffled words. It chooses the worst, then other misfits."""
    answers = []
    assessments = assess_with(sources, [question.words for question in asked], progress)
    for question, assessment in zip(asked, assessments, strict=True):
        worst, *rest = sorted(question.words, key=assessment.word_scores.__getitem__)
        answers.append(
            IntrusionAnswer(question, (worst, *(w for w in rest if w in assessment.worst_words)))
        )
    return answers


def rank_topics(assessments: Mapping[str, Assessment], conceptual: bool = False) -> list[str]:
    """Best first: by quality, or as in the paper by conceptual relevance."""

    def score(topic_id: str) -> float:
        found = assessments[topic_id]
        return (found.conceptual or 0.0) if conceptual else found.quality

    return sorted(assessments, key=score, reverse=True)


def extremes(ranking: Sequence[str]) -> tuple[Sequence[str], Sequence[str]]:
    """The top and bottom groups. With fewer than twenty topics, they are the two halves."""
    size = min(GROUP_SIZE, len(ranking) // 2)
    return ranking[:size], ranking[len(ranking) - size :]


def results(
    people: Mapping[str, Sequence[IntrusionAnswer]],
    product: Sequence[IntrusionAnswer],
    ranking: Sequence[str],
) -> list[Detection]:
    """The product's figures, then everyone's together if there are several, then each person's."""
    each = _detections(people, ranking)
    # Pooled: the paper's mean over raters would let someone with one answer swing the result.
    pooled = [answer for given in people.values() for answer in given]
    everyone = _detections({"Everyone": pooled}, ranking) if len(each) > 1 else []
    return [*_detections({"Topic Curator": product}, ranking), *everyone, *each]


def _detections(
    answers: Mapping[str, Sequence[IntrusionAnswer]], ranking: Sequence[str]
) -> list[Detection]:
    """Each respondent's figures. The groups are drawn from the topics that any of them answered."""
    asked = {answer.question.topic_id for given in answers.values() for answer in given}
    groups = extremes([topic_id for topic_id in ranking if topic_id in asked])
    found = []
    for who, given in answers.items():
        top, bottom = ([a for a in given if a.question.topic_id in group] for group in groups)
        both = (_figures(top), _figures(bottom)) if top and bottom else (None, None)
        found.append(Detection(who, len(given), _figures(given), *both))
    return found


def _figures(answers: Sequence[IntrusionAnswer]) -> Measures:
    return Measures(
        fmean(answer.question.intruder in answer.chosen for answer in answers),
        fmean(answer.question.intruder == answer.chosen[0] for answer in answers),
        fmean(len(answer.chosen) for answer in answers),
    )


def _excess(value: float, base: float) -> float | None:
    return (value - base) / base if base else None
