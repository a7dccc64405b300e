"""Putting models, their weights and records into a project. Call these inside a transaction."""

import json
import uuid
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import repeat
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from curator.errors import FileError
from curator.progress import Progress
from curator.project.catalogue import WEIGHT, Catalogue
from curator.project.checksums import store
from curator.project.editions import (
    NUMBER,
    first_edition,
    save_edition,
    save_spreadsheet,
    spreadsheet_parts,
)
from curator.project.exported import recognise_ours
from curator.project.project import Project
from curator.records.record import Collection
from curator.strings import counted, listed
from curator.topics import DocTopics, TopicModel


def store_model(
    project: Project, model: TopicModel, run: int = 0, about: Any = None, placer: bytes = b""
) -> None:
    """`placer` is what training needs to place new records, and `about` any JSON on the run."""
    (first,) = project.file.column("SELECT count(*) FROM topics")
    rows = (
        (t.id, position, run, json.dumps(t.words), json.dumps(t.weights or ()), t.alias)
        for position, t in enumerate(model.topics, first)
    )
    store(project.db, "topics", rows)
    store(project.db, "runs", [(run, json.dumps(about or {}), placer)])
    if run == 0:
        project.set_fact("format", model.format)
        mark_replaced(project)


def store_records(project: Project, collection: Collection, progress: Progress) -> None:
    """Make these the project's records, in place of any others. This cannot be undone."""
    edition = first_edition(project.file, collection)
    if not len(edition.rows):
        raise FileError(collection.source.path or project.path, "it holds no records.")
    kept = collection.records
    parts = (
        kept.spreadsheet() if isinstance(kept, Catalogue) else spreadsheet_parts(collection.source)
    )
    spreadsheet = save_spreadsheet(project.file, edition.number, parts)
    save_edition(project.file, replace(edition, spreadsheet=spreadsheet))
    project.history.set_for_good("contents", ("edition",), edition.number)
    mark_replaced(project)
    recognise_ours(project, range(len(edition.rows)))
    warn_of_shared_ids(project, progress)


def warn_of_shared_ids(project: Project, progress: Progress) -> None:
    if shared := project.catalogue.shared_ids():
        ids = counted(len(shared), "id is", "ids are")
        progress.warn(f"{ids} used by more than one record: {listed(shared)}.")


def mark_replaced(project: Project) -> None:
    """Outdate all that was worked out from the records and their weights."""
    project.set_fact("records_added", uuid.uuid4().hex)
    project.catch_up()


def store_weights(
    project: Project,
    topic_ids: Sequence[str],
    doc_topics: DocTopics,
    rows: NDArray[np.int32],
    progress: Progress,
) -> None:
    """Replace the topics' weights in records. `rows` has each document's stored row, or -1."""
    for topic_id, documents, weights in _by_topic(topic_ids, doc_topics, progress):
        store(project.db, "shares", [(topic_id, float(weights.sum()) / max(1, doc_topics.count))])
        _store_row_weights(project, topic_id, rows[documents], weights)


def add_weights(
    project: Project,
    topic_ids: Sequence[str],
    doc_topics: DocTopics,
    rows: NDArray[np.int32],
    progress: Progress,
) -> None:
    """As `store_weights`, but the topics keep the weights that they have, and their shares."""
    for topic_id, documents, weights in _by_topic(topic_ids, doc_topics, progress):
        if len(documents):
            old_rows, old_weights = project.catalogue.row_weights(topic_id)
            joined, weights = np.r_[old_rows, rows[documents]], np.r_[old_weights, weights]
            order = np.argsort(-weights, kind="stable")
            _store_row_weights(project, topic_id, joined[order], weights[order])


def record_weights(project: Project, topic_ids: Sequence[str]) -> DocTopics:
    """The topics' weights, with each record as a document."""
    return _doc_topics(len(project.catalogue), map(project.catalogue.weights, topic_ids))


def store_doc_topics(project: Project, doc_topics: DocTopics, progress: Progress) -> None:
    """Keep another tool's doc-topics as it gave them, in place of any earlier ones."""
    project.db.execute("DELETE FROM documents")
    names, texts = doc_topics.names or repeat(None), doc_topics.texts or repeat(None)
    store(project.db, "documents", zip(range(doc_topics.count), names, texts, strict=False))
    topic_ids = [topic.id for topic in project.model().topics]
    for topic_id, documents, weights in _by_topic(topic_ids, doc_topics, progress):
        store(project.db, "document_weights", [(topic_id, *_blobs(documents, weights))])


def load_doc_topics(project: Project) -> DocTopics | None:
    """The doc-topics of the project's first model. Its records stand in for documents if it was
    trained here."""
    topic_ids = [topic.id for topic in project.model().topics]
    rows = project.file.rows("SELECT * FROM documents ORDER BY number")
    if not rows:
        if not project.shares():
            return None
        return replace(record_weights(project, topic_ids), names=tuple(project.catalogue.ids()))
    _, names, texts = zip(*rows, strict=True)
    stored = {
        topic_id: (np.frombuffer(documents, NUMBER), np.frombuffer(weights, WEIGHT))
        for topic_id, documents, weights in project.file.rows("SELECT * FROM document_weights")
    }
    return replace(
        _doc_topics(len(rows), (stored[topic_id] for topic_id in topic_ids)),
        names=None if names[0] is None else names,
        texts=None if texts[0] is None else texts,
    )


def note_files(project: Project, files: Sequence[Path | None]) -> None:
    """Remember files that the project is made from, so that nothing overwrites them."""
    paths = [*project.source_files(), *(file.resolve() for file in files if file)]
    project.set_fact("sources", list(dict.fromkeys(map(str, paths))))


def _by_topic(
    topic_ids: Sequence[str], doc_topics: DocTopics, progress: Progress
) -> Iterator[tuple[str, NDArray[np.int32], NDArray[np.float64]]]:
    """Each topic's documents and weights, heaviest first."""
    by_topic = np.argsort(doc_topics.topics, kind="stable")
    ends = np.cumsum(np.bincount(doc_topics.topics, minlength=len(topic_ids)))
    for index, topic_id in enumerate(topic_ids):
        progress.update("Saving the topics’ weights", index, len(topic_ids))
        entries = by_topic[ends[index - 1] if index else 0 : ends[index]]
        entries = entries[np.argsort(-doc_topics.weights[entries], kind="stable")]
        yield topic_id, doc_topics.documents[entries], doc_topics.weights[entries]


def _doc_topics(
    count: int, of_each_topic: Iterable[tuple[NDArray[np.int32], NDArray[np.float64]]]
) -> DocTopics:
    documents, weights = zip(*of_each_topic, strict=True)
    topics = np.repeat(np.arange(len(documents), dtype=np.int32), list(map(len, documents)))
    return DocTopics(count, None, np.concatenate(documents), topics, np.concatenate(weights))


def _store_row_weights(
    project: Project, topic_id: str, rows: NDArray[np.int32], weights: NDArray[np.float64]
) -> None:
    store(project.db, "weights", [(topic_id, *_blobs(rows[rows >= 0], weights[rows >= 0]))])


def _blobs(numbers: NDArray[np.int32], weights: NDArray[np.float64]) -> tuple[bytes, bytes]:
    return numbers.astype(NUMBER).tobytes(), weights.astype(WEIGHT).tobytes()
