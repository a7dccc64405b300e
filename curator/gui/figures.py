"""Counts and estimates of the tags, which are worked out off the UI thread."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from curator.export.summary import ENOUGH_CHECKS
from curator.progress import Progress
from curator.project.catalogue import Catalogue
from curator.project.learning import Learner
from curator.project.presence import Presence
from curator.project.tags import Tagging, assign_tags
from curator.tagging.estimate import Estimate, estimate, verdicts_by_subject

# Making one reads the subjects of all the records, so it is kept while they are in use.
_presences: WeakKeyDictionary[Catalogue, Presence] = WeakKeyDictionary()


@dataclass(frozen=True, eq=False)
class Figures:
    tagging: Tagging
    tags_on_each: NDArray[np.intp]
    """How many tags each record has."""
    tagged: int
    counts: dict[str, int]
    """How many records each subject is on, by its key."""
    is_new: NDArray[np.bool_]
    """For each of the tagging's entries, whether an export would add it."""
    new: dict[str, int]
    """How many of each subject's tags are new."""
    holders: dict[str, NDArray[np.int32]]
    """The records that have each subject in the catalogue already."""
    estimates: dict[str, Estimate]
    """Of the subjects that go by confidence."""
    overall: Estimate

    @property
    def new_tags(self) -> int:
        return sum(self.new.values())

    def records_of(self, key: str) -> NDArray[np.int32]:
        """The records that have a subject, ascending."""
        entries, keys = self.tagging.entries, list(self.counts)
        return entries.records.compress(
            entries.subjects == (keys.index(key) if key in keys else -1)
        )


def is_guess(found: Estimate) -> bool:
    """Whether too few random answers have been given to measure the share that is right."""
    return bool(found.unchecked) and found.sampled < ENOUGH_CHECKS


def share_right(found: Estimate) -> float | None:
    """As measured, or else the program's guess within what the answers allow. None with no tags."""
    if found.expected is None or not is_guess(found):
        return found.precision if found.unchecked else found.expected
    low, high = found.interval
    return min(max(found.expected, low), high)


def work_out_figures(learner: Learner, progress: Progress, store: bool) -> Figures:
    tagging = assign_tags(learner.project, None, progress, learner)
    if store:
        learner.save()
    said, estimates = verdicts_by_subject(tagging.verdicts), {}
    for key, scores in tagging.scores.items():
        progress.check()
        estimates[key] = estimate({key: scores}, said.get(key, {}).values(), tagging.cutoff)
    catalogue, approved = learner.project.catalogue, tagging.approved
    if catalogue not in _presences:
        _presences[catalogue] = Presence(catalogue)
    presence = _presences[catalogue]
    is_new = ~presence.of(tagging)
    new = np.bincount(tagging.entries.subjects[is_new], minlength=len(approved))
    on_each = np.bincount(tagging.entries.records, minlength=len(catalogue))
    return Figures(
        tagging,
        on_each,
        int(np.count_nonzero(on_each)),
        tagging.counts(),
        is_new,
        dict(zip(approved, new.tolist(), strict=True)),
        {key: presence.records_with(each.subject) for key, each in approved.items()},
        estimates,
        tagging.estimate(),
    )
