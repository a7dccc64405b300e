"""Adding doc-topics or records to a project, or replacing them. A failure changes nothing."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from curator.errors import FileError
from curator.importing.join import Join, join, records_from
from curator.importing.options import MatchBy
from curator.progress import Progress
from curator.project import contents
from curator.project.catalogue import Catalogue
from curator.project.exported import load_exported, recall_undone, save_exported
from curator.project.project import Project
from curator.project.record_rows import remove_rows
from curator.records.record import Collection
from curator.strings import listed
from curator.topics import DocTopics


def add_to_project(
    project: Project,
    progress: Progress,
    *,
    doc_topics: DocTopics | None = None,
    records: Collection | None = None,
    files: Sequence[Path] = (),
    match_by: MatchBy | None = None,
) -> Join | None:
    """Add or replace doc-topics, records or both. Verdicts follow their records.

    Neither this nor an earlier update can be undone afterwards.
    """
    with project.rewriting(progress) as draft:
        _drop_other_editions(draft)
        return add_contents(draft, progress, doc_topics, records, files, match_by)


def add_contents(
    project: Project,
    progress: Progress,
    doc_topics: DocTopics | None,
    records: Collection | None,
    files: Sequence[Path],
    match_by: MatchBy | None,
) -> Join | None:
    """The work of `add_to_project`, in a draft."""
    contents.note_files(project, [*files, records.source.path if records else None])
    before, source = project.catalogue, project.record_source()
    are_names = source is None or source.kind == "names"
    # Then the documents are the old records, so their join says what became of each.
    follows_join = not doc_topics and (are_names or not _has_documents(project))
    run_ids = [topic.id for topic in project.model().topics]
    later_ids = list(project.topics)[len(run_ids) :]
    if doc_topics:
        contents.store_doc_topics(project, doc_topics, progress)
    weights = doc_topics or contents.load_doc_topics(project)
    placed = None if doc_topics or not weights else contents.record_weights(project, run_ids)
    later = contents.record_weights(project, later_ids) if later_ids else None

    if records or (weights and are_names):
        contents.store_records(project, records or records_from(weights), progress)  # type: ignore[arg-type]
    now = project.catalogue
    keys = before.keys_as_read(records.source) if records else before.edition.keys
    moved = now.numbers_of_keys(keys)
    joined = None
    if weights:
        if records and follows_join and not are_names and not match_by and (moved >= 0).any():
            numbers = moved
        elif records or not are_names:
            joined = _join(project, weights, progress, match_by)
            numbers = joined.records
        else:
            numbers = np.arange(weights.count, dtype=np.int32)
        if follows_join:
            moved = numbers
        contents.store_weights(project, run_ids, weights, _rows(now, numbers), progress)
        if placed:  # Records that came by an update are in no doc-topics file.
            unjoined = np.where(np.isin(moved, numbers), -1, moved)
            contents.store_weights(
                project, run_ids, placed, _rows(now, unjoined), progress, adding=True
            )
    if later:
        contents.store_weights(project, later_ids, later, _rows(now, moved), progress)
    _follow_records(project, before, moved)
    contents.mark_replaced(project)
    return joined


def _has_documents(project: Project) -> bool:
    return bool(project.file.column("SELECT 1 FROM documents LIMIT 1"))


def _rows(catalogue: Catalogue, numbers: NDArray[np.int32]) -> NDArray[np.int32]:
    return np.where(numbers >= 0, catalogue.edition.rows[numbers], -1)


def _join(
    project: Project, doc_topics: DocTopics, progress: Progress, match_by: MatchBy | None
) -> Join:
    source = project.record_source()
    assert source is not None
    joined = join(
        doc_topics,
        project.catalogue.ids(),
        collection=Collection(source, project.catalogue),
        model=project.model(),
        match_by=match_by,
        progress=progress,
    )
    if not joined.matched:
        raise FileError(source.path or project.path, joined.summary)
    project.set_fact("join", joined.summary)
    return joined


def _follow_records(project: Project, before: Catalogue, moved: NDArray[np.int32]) -> None:
    """Move verdicts and exported tags to the records' new keys. `moved` has their new numbers."""
    judged = before.numbers_of_keys({record for _, record in project.history.read("verdicts")})
    if lost := before.ids(number for number in judged if number >= 0 and moved[number] < 0):
        raise FileError(
            project.path,
            f"you have checked or changed the tags of {listed(sorted(lost))}, which the new "
            "records do not hold. Nothing was changed.",
        )
    old, new = before.edition.keys[moved >= 0], project.catalogue.edition.keys[moved[moved >= 0]]
    if keys := dict(zip(old[old != new].tolist(), new[old != new].tolist(), strict=True)):
        project.history.rekey_records(keys)
        for each in load_exported(project):
            followed = np.unique([keys.get(key, key) for key in each.keys.tolist()])
            save_exported(project, replace(each, keys=followed))


def _drop_other_editions(project: Project) -> None:
    """The present edition stays even if it is replaced, since an export may be reading it."""
    edition = project.catalogue.edition
    if edition.source is None:
        return
    recall_undone(project)
    project.history.settle("contents", ("edition",), edition.number)
    kept = (edition.number, edition.spreadsheet or edition.number)
    project.db.execute("DELETE FROM editions WHERE number NOT IN (?, ?)", kept)
    project.db.execute("DELETE FROM spreadsheets WHERE edition IS NOT ?", (edition.spreadsheet,))
    stored = np.array(project.file.column("SELECT row FROM records"))
    remove_rows(project.file, np.setdiff1d(stored, edition.rows).tolist())
