"""Counts and estimates of the tags, which are worked out off the UI thread."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from curator.progress import Progress
from curator.project.learning import Learner
from curator.project.tags import Tagging, assign_tags
from curator.tagging.data import CATALOGUED
from curator.tagging.estimate import Estimate, estimate, verdicts_by_subject


@dataclass(frozen=True, eq=False)
class Figures:
    tagging: Tagging
    tags_on_each: NDArray[np.intp]
    """How many tags each record has."""
    tagged: int
    counts: dict[str, int]
    """How many records each subject is on, by its key."""
    catalogued: dict[str, int]
    """How many of those came with it."""
    estimates: dict[str, Estimate]
    """Of the subjects that go by confidence."""
    overall: Estimate

    def records_of(self, key: str) -> NDArray[np.int32]:
        """The records that have a subject, ascending."""
        entries, keys = self.tagging.entries, list(self.counts)
        return entries.records.compress(
            entries.subjects == (keys.index(key) if key in keys else -1)
        )


def work_out_figures(learner: Learner, progress: Progress, store: bool) -> Figures:
    tagging = assign_tags(learner.project, None, progress, learner)
    if store:
        learner.save()
    said, estimates = verdicts_by_subject(tagging.verdicts), {}
    for key, scores in tagging.scores.items():
        progress.check()
        estimates[key] = estimate({key: scores}, said.get(key, {}).values(), tagging.cutoff)
    on_each = np.bincount(tagging.entries.records, minlength=len(learner.project.catalogue))
    tagged = int(np.count_nonzero(on_each))
    old = tagging.entries.subjects[tagging.entries.confidences >= CATALOGUED]
    counts = np.bincount(old, minlength=len(tagging.approved)).tolist()
    catalogued = dict(zip(tagging.approved, counts, strict=True))
    return Figures(
        tagging, on_each, tagged, tagging.counts(), catalogued, estimates, tagging.estimate()
    )
