"""Models side by side, all judged by the same references and settings."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import fmean

import numpy as np

from curator.advice.advice import Sources
from curator.advice.scoring.assessment import GOOD, Assessment, Strictness
from curator.advice.scoring.conceptual import model_relevance
from curator.progress import Progress
from curator.project.project import Project
from curator.project.review import Settings
from curator.studies.likeness import near_duplicates
from curator.topics import TOP_WORDS

# A model may fall to this share of the best coverage, in return for more subjects.
_COVERAGE_KEPT = 0.9
# And to this share of the most subjects, in return for a shorter review.
_SUBJECTS_KEPT = 0.9


@dataclass(frozen=True)
class ModelSummary:
    path: Path
    topics: int
    mean_quality: float
    conceptual: float | None
    good: int
    distinct_good: int
    """Good topics, not counting any that nearly repeats a better one."""
    flagged: int
    records: int
    covered: float | None
    """The share of records in which a good topic reaches the threshold. None without doc-topics."""
    best_first: tuple[tuple[float, tuple[str, ...]], ...]
    """Each topic's quality and top words."""


def assess_with(
    sources: Sources,
    topics: Sequence[Sequence[str]],
    progress: Progress,
    strictness: Strictness = "normal",
) -> list[Assessment]:
    """Score lists of words by themselves: with no records, no labels and nothing stored."""
    from curator.advice.advisor import open_advisor
    from curator.advice.scoring.assess import assess

    with open_advisor(replace(sources, vocabulary=None)) as advisor:
        return assess(topics, advisor.references, progress, strictness)


def summarise(path: Path, sources: Sources, settings: Settings, progress: Progress) -> ModelSummary:
    """Judge a project's model as it was trained, whatever its review. The file is only read."""
    with Project.open(path, leave_unchanged=True) as project:
        words = {id: topic.words[:TOP_WORDS] for id, topic in project.topics.items()}
        assessed = assess_with(sources, list(words.values()), progress, settings.strictness)
        found = dict(sorted(zip(words, assessed, strict=True), key=lambda pair: -pair[1].quality))
        good = [id for id, assessment in found.items() if _is_good(assessment)]
        twins = near_duplicates(project.topics)
        distinct: set[str] = set()
        for id in good:
            if distinct.isdisjoint(twins.get(id, ())):
                distinct.add(id)
        return ModelSummary(
            path=path,
            topics=len(found),
            mean_quality=fmean(assessment.quality for assessment in assessed),
            conceptual=model_relevance(assessment.conceptual for assessment in assessed),
            good=len(good),
            distinct_good=len(distinct),
            flagged=sum(assessment.junk for assessment in assessed),
            records=len(project.catalogue),
            covered=_covered(project, good, settings.threshold, progress),
            best_first=tuple((assessment.quality, words[id]) for id, assessment in found.items()),
        )


def recommend(models: Sequence[ModelSummary]) -> tuple[ModelSummary, str]:
    """The model to review, and a sentence that says so.

    Of those that cover nearly the most records, it is the smallest with nearly the most good
    topics. Mean quality would favour a few broad topics, and a count alone the largest model.
    """
    among = ""
    if all(model.covered is not None for model in models):
        enough = _COVERAGE_KEPT * max(model.covered or 0 for model in models)
        models = [model for model in models if (model.covered or 0) >= enough]
        among = ", among those that cover nearly the most records"
    most = max(model.distinct_good for model in models)
    if most:
        rich = [model for model in models if model.distinct_good >= _SUBJECTS_KEPT * most]
        best = min(rich, key=lambda each: (each.topics, -each.distinct_good, -each.mean_quality))
        reason = f"It is the smallest with the most different good topics, or nearly{among}."
    else:
        best = max(models, key=lambda model: model.mean_quality)
        reason = "No model has a good topic, and this has the best mean quality."
    return best, f"Recommended: “{best.path.stem}”. {reason}"


def _is_good(assessment: Assessment) -> bool:
    return assessment.judged and not assessment.junk and assessment.quality >= GOOD


def _covered(
    project: Project, topic_ids: Sequence[str], threshold: float, progress: Progress
) -> float | None:
    if not project.shares():
        return None
    tagged = np.zeros(len(project.catalogue), bool)
    for done, topic_id in enumerate(topic_ids):
        progress.update("Counting records", done, len(topic_ids))
        weights = project.catalogue.weights(topic_id)
        tagged[weights.records[: weights.reaching(threshold)]] = True
    return float(tagged.mean())
