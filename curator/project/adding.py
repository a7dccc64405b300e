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
from curator.project.identity import OTHER_COLLECTION, changed_keys, follow_records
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
    had_records = source is not None and source.kind != "names"
    # The first model's topics have their weights from doc-topics, and later ones from records.
    first_ids = [topic.id for topic in project.model().topics]
    later_ids = list(project.topics)[len(first_ids) :]
    if doc_topics:
        contents.store_doc_topics(project, doc_topics, progress)
    weights = doc_topics or contents.load_doc_topics(project)
    first = contents.record_weights(project, first_ids) if weights and not doc_topics else None
    later = contents.record_weights(project, later_ids) if later_ids else None

    if records:
        contents.store_records(project, records, progress)
    elif weights and not had_records:
        contents.store_records(project, records_from(weights), progress)
    now = project.catalogue
    moved, is_other_collection = follow_records(before, now, progress)
    joined = None
    if weights:
        # The documents are the old records if they stood in for them, or if the model was trained
        # here. Real records are then found again by their keys, and stand-ins by the join.
        documents_are_old_records = not (doc_topics or (had_records and _has_documents(project)))
        is_by_key = documents_are_old_records and had_records and not match_by
        if not (records or had_records):
            numbers = np.arange(weights.count, dtype=np.int32)
        elif records and is_by_key and is_other_collection:
            raise FileError(records.source.path or project.path, OTHER_COLLECTION)
        elif records and is_by_key and (moved >= 0).any():
            numbers = moved
        else:
            joined = _join(project, weights, progress, match_by)
            numbers = joined.records
        if documents_are_old_records:
            moved = numbers
        contents.store_weights(project, first_ids, weights, _rows(now, numbers), progress)
        if first:  # Records that came by an update are in no doc-topics file.
            unjoined = np.where(np.isin(moved, numbers), -1, moved)
            contents.add_weights(project, first_ids, first, _rows(now, unjoined), progress)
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
    if keys := changed_keys(before, project.catalogue, moved):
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
    project.history.set_for_good("contents", ("edition",), edition.number)
    kept = (edition.number, edition.spreadsheet or edition.number)
    project.db.execute("DELETE FROM editions WHERE number NOT IN (?, ?)", kept)
    project.db.execute("DELETE FROM spreadsheets WHERE edition IS NOT ?", (edition.spreadsheet,))
    stored = np.array(project.file.column("SELECT row FROM records"))
    remove_rows(project.file, np.setdiff1d(stored, edition.rows).tolist())
