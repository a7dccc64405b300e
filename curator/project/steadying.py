"""Keeping the tags that have reached the catalogue from flickering.

Each verdict moves every confidence a little. With no margin, correcting one record would take
dozens of tags out of the catalogue, and the next correction would put them back.
"""

from collections.abc import Mapping

import numpy as np

from curator.project.exported import is_copy, load_exported
from curator.project.project import Project
from curator.project.stored_scores import stored_scores
from curator.tagging.data import CUTOFFS, Scores

MARGIN = 0.15
"""How far under the cut-off the confidence of such a tag must fall for it to be taken back."""


def steadied(project: Project, learnt: Mapping[str, Scores]) -> dict[str, Scores]:
    """The scores, with those tags held at the cut-off that have only just slipped under it."""
    catalogue, cutoff = project.catalogue, CUTOFFS[project.settings().sureness]
    scores = dict(learnt)
    for exported in load_exported(project):
        subject = exported.subject
        if subject.key not in scores:
            continue
        records, confidences = scores[subject.key]
        before = stored_scores(project, subject.key)
        slipped = np.flatnonzero(
            (confidences < cutoff)
            & (confidences >= cutoff - MARGIN)
            & np.isin(records, before.records[before.confidences >= cutoff])
            & np.isin(records, catalogue.numbers_of_keys(exported.keys))
        )
        loaded = [
            place
            for place, record in zip(slipped, catalogue.stream(records[slipped]), strict=True)
            if any(is_copy(subject, each) for each in record.subjects)
        ]
        if loaded:
            confidences = confidences.copy()
            confidences[loaded] = cutoff
            order = np.argsort(-confidences, kind="stable")
            scores[subject.key] = Scores(records[order], confidences[order])
    return scores
