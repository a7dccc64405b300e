"""A project's models: training one on some of its records, and placing new records in them."""

import json
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from curator.errors import CuratorError
from curator.progress import Progress
from curator.project import contents
from curator.project.analysis import analysis_of
from curator.project.editions import News
from curator.project.exported import cataloguers_subjects
from curator.project.history import Change
from curator.project.learning import Learner
from curator.project.project import Project
from curator.project.tags import assign_tags
from curator.records.record import Record
from curator.strings import counted
from curator.training.by_example import place_by_example
from curator.training.placing import place
from curator.training.settings import TrainingSettings
from curator.training.train import Trained, train

Numbers = NDArray[np.int32]


def find_more_topics(
    learner: Learner, among: str, progress: Progress, topics: int | None = None
) -> list[str]:
    """Add topics from the 'untagged' records or the 'new' ones, as one step. Returns their ids."""
    project = learner.project
    if among == "new":
        numbers = np.flatnonzero(project.catalogue.edition.news == News.NEW)
        if not len(numbers):
            raise CuratorError("There are no new records from the last update to find topics in.")
    elif among == "untagged":
        tagged = assign_tags(project, None, progress, learner).tagged_numbers()
        numbers = np.setdiff1d(np.arange(len(project.catalogue)), tagged)
        if len(tagged) and not len(numbers):
            raise CuratorError("Every record has a tag already.")
    else:
        raise CuratorError(f"Topics are found among “untagged” or “new” records, not “{among}”.")
    where = f"in {counted(len(numbers), 'record')}"
    return _add_run(project, numbers.astype(np.int32), topics, {}, where, progress)


def split_topic(
    project: Project, topic_id: str, progress: Progress, topics: int | None = None
) -> list[str]:
    """As `find_more_topics`, from one topic's records. The topic itself stays as it is."""
    threshold = project.review(topic_id).threshold or project.settings().threshold
    weights = project.catalogue.weights(topic_id)
    numbers = np.sort(weights.records[: weights.reaching(threshold)])
    about = {"parent": topic_id, "threshold": threshold}
    return _add_run(project, numbers, topics, about, f"within topic {topic_id}", progress)


def train_run(
    project: Project, numbers: Numbers | None, settings: TrainingSettings, progress: Progress
) -> Trained:
    """Train on these records, or on all."""
    corpus, _, vectors = analysis_of(project, progress)
    if numbers is not None:
        corpus, vectors = corpus.take(numbers), None if vectors is None else vectors[numbers]
    return train(_records(project, numbers), corpus, settings, progress, vectors)


def store_run(
    project: Project,
    run: int,
    trained: Trained,
    numbers: Numbers | None,
    about: dict[str, Any],
    progress: Progress,
) -> None:
    contents.store_model(project, trained.model, run, about, trained.placer)
    rows = project.catalogue.edition.rows
    topic_ids = [topic.id for topic in trained.model.topics]
    rows = rows if numbers is None else rows[numbers]
    contents.store_weights(project, topic_ids, trained.doc_topics, rows, progress)


def place_records(project: Project, numbers: Numbers, progress: Progress) -> None:
    """Give these records, which have no weights yet, their weights in every model."""
    catalogue = project.catalogue
    if not (len(numbers) and project.shares()):
        return
    corpus, _, vectors = analysis_of(project, progress)
    for run in project.runs():
        _, stored, placer = project.file.row("SELECT * FROM runs WHERE number = ?", run)
        about, model, own = json.loads(stored), project.model(run), numbers
        if "parent" in about:
            parent = catalogue.weights(about["parent"])
            own = np.intersect1d(numbers, parent.records[: parent.reaching(about["threshold"])])
        if not len(own):
            continue
        topic_ids = [topic.id for topic in model.topics]
        progress.update("Placing the new records")
        if placer:
            some = None if vectors is None else vectors[own]
            weights = place(placer, corpus.take(own), some, progress, _records(project, own))
        else:
            known = contents.record_weights(project, topic_ids)
            examples, documents = np.unique(known.documents, return_inverse=True)
            known = replace(known, count=len(examples), documents=documents.astype(np.int32))
            weights = place_by_example(
                model, corpus.take(examples), known, corpus.take(own), progress
            )
        rows = catalogue.edition.rows[own]
        contents.add_weights(project, topic_ids, weights, rows, progress)


def _add_run(
    project: Project,
    numbers: Numbers,
    topics: int | None,
    about: dict[str, Any],
    where: str,
    progress: Progress,
) -> list[str]:
    if not len(numbers):
        raise CuratorError("There are no records to find topics in.")
    stored = project.fact("training")
    settings = TrainingSettings.from_json(stored) if stored else TrainingSettings()
    trained = train_run(project, numbers, replace(settings, topics=topics), progress)
    with project.file.writing():
        if project.catch_up():
            raise CuratorError("The project’s records or topics changed meanwhile. Try again.")
        taken = project.file.column("SELECT id FROM topics")
        first = max([len(taken), *(int(id) + 1 for id in taken if id.isdecimal())])
        found = [replace(t, id=str(n)) for n, t in enumerate(trained.model.topics, first)]
        trained = replace(trained, model=replace(trained.model, topics=tuple(found)))
        run = project.file.next_number("runs", "number")
        store_run(project, run, trained, numbers, about, progress)
        change = Change("contents", ("runs",), [*project.runs()[1:], run])
        project.history.apply(f"Find {counted(len(found), 'topic')} {where}", [change])
    return [topic.id for topic in found]


def _records(project: Project, numbers: Numbers | None) -> Iterator[Record]:
    """These records or all, with only the subjects that cataloguers gave them."""
    records = project.catalogue if numbers is None else project.catalogue.stream(numbers)
    for record, subjects in zip(records, cataloguers_subjects(project, numbers), strict=True):
        yield replace(record, subjects=subjects) if record.subjects else record
