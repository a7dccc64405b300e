"""New projects. A failure leaves no file."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING

from curator.advice.advice import Sources
from curator.importing.join import Join
from curator.importing.options import MatchBy
from curator.io.drafts import replacing
from curator.progress import Progress
from curator.project import contents
from curator.project.adding import add_contents
from curator.project.file import ProjectFile, connect_draft
from curator.project.paths import refuse_existing
from curator.project.project import Project
from curator.project.schema import PROJECT
from curator.project.stored_advice import save_sources
from curator.records.record import Collection
from curator.topics import DocTopics, TopicModel

if TYPE_CHECKING:
    from curator.training.settings import TrainingSettings
    from curator.training.train import Trained

_BUILT_IN = Sources()


def create_project(
    path: Path,
    model: TopicModel,
    progress: Progress,
    *,
    doc_topics: DocTopics | None = None,
    records: Collection | None = None,
    files: Sequence[Path] = (),
    sources: Sources = _BUILT_IN,
    match_by: MatchBy | None = None,
) -> Join | None:
    """Make a project of a model. Returns how the records were joined to doc-topics, if they were.

    `files` are those that the model and doc-topics came from. Without `records`, the documents
    that the doc-topics name stand in for them.
    """
    with _new_project(path, sources) as project:
        contents.store_model(project, model)
        return add_contents(project, progress, doc_topics, records, files, match_by)


def train_project(
    path: Path,
    records: Collection,
    settings: "TrainingSettings",
    progress: Progress,
    *,
    files: Sequence[Path] = (),
    sources: Sources = _BUILT_IN,
    earlier: Project | None = None,
) -> "Trained":
    """Make a project by training a model on the records.

    An `earlier` project of the same records lends its analysis of them, and what it knows of the
    tags that are ours.
    """
    from curator.project.analysis import copy_analyses
    from curator.project.carrying import inherit_exports, renamed_keys
    from curator.project.runs import store_run, train_run

    with _new_project(path, sources) as project:
        contents.store_records(project, records, progress)
        contents.note_files(project, [*files, records.source.path])
        if earlier:
            copy_analyses(earlier, project)
            if (renamed := renamed_keys(earlier, project, progress)) is not None:
                inherit_exports(earlier, project, renamed)
        trained = train_run(project, None, settings, progress)
        store_run(project, 0, trained, None, {}, progress)
        project.set_fact("training", trained.settings.to_json())
        return trained


@contextmanager
def _new_project(path: Path, sources: Sources) -> Iterator[Project]:
    refuse_existing(path)
    with replacing(path) as draft:
        with closing(connect_draft(draft)) as db:
            project = Project(ProjectFile(PROJECT.migrated(db), path, is_copy=True))
            with project.file.writing():
                project.set_fact("created", datetime.now(UTC).isoformat())
                save_sources(project, sources)
                yield project
        refuse_existing(path)
