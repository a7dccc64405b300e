"""Each subject's candidate records and their confidences, as they were last learnt.

They stand until something that they rest on changes. New records are no such change: an update
adds theirs, so that the other records keep exactly their tags.
"""

import json
from collections.abc import Collection, Iterable, Mapping
from hashlib import sha256

import numpy as np
from numpy.typing import NDArray

from curator.io.database import reading
from curator.project.checksums import store
from curator.project.editions import NUMBER
from curator.project.exported import load_exported
from curator.project.presence import is_copy
from curator.project.project import Project
from curator.project.stored_advice import load_sources
from curator.project.subjects import ApprovedSubject
from curator.tagging.data import CUTOFFS, Scores

MARGIN = 0.15
"""How far under the cut-off a tag in the catalogue must fall to be taken back."""
_CONFIDENCE = np.dtype("<f4")


def score_bases(project: Project, subjects: Iterable[ApprovedSubject]) -> dict[str, str]:
    """A digest of all that each subject's scores rest on, by its key.

    An answer to a question teaches every subject, and a tag set by hand only its own.
    """
    # Their checksums stand for the verdicts, of which there may be very many.
    query = """SELECT iif(instr(value, '"hand"'), subject, ''), total(checksum)
        FROM verdicts GROUP BY 1"""
    with reading(project.path):
        verdicts = dict(project.db.execute(query))
    shared = _shared_basis(project, verdicts.get(""))
    return {s.subject.key: _basis(shared, s, verdicts.get(s.subject.key)) for s in subjects}


def with_current_scores(project: Project, subjects: Collection[ApprovedSubject]) -> set[str]:
    """The keys of those of the subjects whose stored scores still stand."""
    stored, bases = stored_bases(project), score_bases(project, subjects)
    # Format 2 also has scores that rest on all the verdicts together. To learn those again
    # unasked would take exported tags out of the catalogue.
    verdicts = project.file.column("SELECT count(*) || ' ' || total(checksum) FROM verdicts")
    shared = _shared_basis(project, verdicts)
    return {
        key
        for each in subjects
        if stored.get(key := each.subject.key) in (bases[key], _basis(shared, each))
    }


def _shared_basis(project: Project, verdicts: object) -> list[object]:
    return [verdicts, project.fact("records_added"), bool(load_sources(project).encoder)]


def _basis(shared: list[object], approved: ApprovedSubject, *own_verdicts: object) -> str:
    examples = approved.standing.examples if approved.standing else ()
    own = [approved.subject.label, approved.topic_ids, examples, *own_verdicts]
    return sha256(json.dumps([shared, own]).encode()).hexdigest()[:24]


def stored_bases(project: Project) -> dict[str, str]:
    """What each subject's scores rest on, by the subject's key."""
    with reading(project.path):
        return dict(project.db.execute("SELECT subject, basis FROM scores"))


def stored_scores(project: Project, key: str) -> Scores:
    """Empty if there are none."""
    rows, confidences = _row_scores(project, key)
    records = project.catalogue.numbers_of_rows(rows)
    return Scores(records[records >= 0], confidences[records >= 0])


def save_scores(project: Project, scores: Mapping[str, Scores], bases: Mapping[str, str]) -> None:
    """Those of records that this edition lacks stay, for an undo that brings them back."""
    catalogue = project.catalogue
    with project.file.writing() as db:
        for key, (records, confidences) in scores.items():
            old_rows, old_confidences = _row_scores(project, key)
            absent = catalogue.numbers_of_rows(old_rows) < 0
            rows = np.concatenate([catalogue.edition.rows[records], old_rows[absent]])
            values = np.concatenate([confidences, old_confidences[absent]]).astype(_CONFIDENCE)
            order = np.argsort(-values, kind="stable")
            blobs = rows[order].astype(NUMBER).tobytes(), values[order].tobytes()
            store(db, "scores", [(key, bases[key], *blobs)])


def drop_scores(project: Project, keeping: Collection[str]) -> None:
    for key in stored_bases(project).keys() - set(keeping):
        project.db.execute("DELETE FROM scores WHERE subject = ?", (key,))


def _row_scores(project: Project, key: str) -> tuple[NDArray[np.int32], NDArray[np.float32]]:
    found = project.file.rows("SELECT * FROM scores WHERE subject = ?", key)
    _, _, rows, confidences = found[0] if found else ("", "", b"", b"")
    return np.frombuffer(rows, NUMBER), np.frombuffer(confidences, _CONFIDENCE)


def held_at_cutoff(project: Project, learnt: Mapping[str, Scores]) -> dict[str, Scores]:
    """The scores, with the tags in the catalogue kept at the cut-off if they are just under it.

    Each verdict moves every confidence a little. With no margin, correcting one record would take
    dozens of tags out of the catalogue, and the next correction would put them back.
    """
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
