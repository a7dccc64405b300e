"""The opening dialog's work off the UI thread: reading the files for a preview, and saving them."""

import re
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from curator.errors import FileError
from curator.importing.discovery import Discovery, Role, discover
from curator.importing.join import Join, join, records_from
from curator.importing.options import DEFAULTS, MatchBy, ReadOptions
from curator.progress import Progress
from curator.project.adding import add_to_project
from curator.project.contents import load_doc_topics
from curator.project.create import create_project
from curator.project.project import Project
from curator.records.read import read_records
from curator.records.record import Collection, Columns
from curator.records.summary import summary
from curator.strings import counted
from curator.topics import TOP_WORDS, DocTopics, TopicModel

SHOWN = 200
"""How many topics, and how many records, are listed."""

_COMMAND_LINE_HINT = re.compile(r" \(--[^()]*\)")


@dataclass(frozen=True)
class Choices:
    """What the user dropped, and all that they have chosen since."""

    paths: Sequence[Path]
    project: Path | None = None
    """The project that the files are added to. Its own parts fill in for absent ones."""
    files: Mapping[Role, Path | None] = field(default_factory=dict)
    options: ReadOptions = DEFAULTS
    columns: Columns = field(default_factory=Columns)
    match_by: MatchBy | None = None

    def finds_same_files(self, other: "Choices") -> bool:
        return (self.paths, self.files, self.options) == (other.paths, other.files, other.options)

    def read_records(self, path: Path, progress: Progress) -> Collection:
        return read_records(path, progress, columns=self.columns, encoding=self.options.encoding)


@dataclass(frozen=True)
class Preview:
    choices: Choices
    found: Discovery
    file_notes: Sequence[str] = ()
    record_notes: Sequence[str] = ()
    record_count: int = 0
    record_summary: Sequence[str] = ()
    """Which columns served for what, and which rows were passed over."""
    joined: Join | None = None
    is_trained: bool = False
    """Whether the topics were made here, so that the user has no other tool's files."""
    is_unmatched: bool = False
    problem: str = ""
    """Why these files cannot be opened together as things stand."""
    topics: Sequence[tuple[str, str]] = ()
    """The first topics: number and words."""
    records: Sequence[tuple[str, str, str]] = ()
    """The first records: id, title and main topic."""

    @property
    def offers_matching(self) -> bool:
        """Whether the user may need to say how documents and records are matched."""
        is_in_doubt = self.is_unmatched or bool(self.joined and not self.joined.is_sure)
        return is_in_doubt or self.choices.match_by is not None

    @property
    def notes(self) -> list[str]:
        notes = dict.fromkeys([*self.file_notes, *self.record_notes])
        return [_COMMAND_LINE_HINT.sub("", note) for note in notes]


def look(choices: Choices, progress: Progress, earlier: Preview | None = None) -> Preview:
    """Read the files and try the join.

    Doc-topics may take minutes to read, so those of the `earlier` preview are kept if they can be.
    """
    with Project.open(choices.project) if choices.project else nullcontext() as project:
        return _look(choices, progress, earlier, project)


def save(preview: Preview, target: Path, progress: Progress) -> None:
    """Make a project of what was previewed, or add that to the project at `target`."""
    found, choices = preview.found, preview.choices
    # Read afresh, so that they report to this job.
    records = choices.read_records(path, progress) if (path := found.paths.get("records")) else None
    contents: dict[str, Any] = {
        "doc_topics": found.doc_topics,
        "records": records,
        "files": list(found.paths.values()),
        "match_by": choices.match_by,
    }
    if choices.project:
        with Project.open(target) as project:
            add_to_project(project, progress, **contents)
    else:
        assert found.model is not None
        create_project(target, found.model, progress, **contents)


def _look(
    choices: Choices, progress: Progress, earlier: Preview | None, project: Project | None
) -> Preview:
    if earlier and choices.finds_same_files(earlier.choices):
        found, file_notes = earlier.found, list(earlier.file_notes)
    else:
        model = project.model() if project else None
        found = discover(
            choices.paths, progress, choices.options, chosen=choices.files, model=model
        )
        file_notes = list(progress.warnings)
    if earlier and found.paths.get("records") != earlier.found.paths.get("records"):
        choices = replace(choices, columns=Columns())  # They were columns of another file.
    is_trained = bool(project and project.fact("training")) and not found.doc_topics
    preview = Preview(choices, found, file_notes, is_trained=is_trained)
    if found.model is None:
        return preview
    try:
        preview = _with_records(preview, found.model, progress, project)
    except FileError as error:
        preview = replace(preview, problem=f"{error.path.name}: {error.cause}")
    topics = [
        (f"{topic.id} ({topic.alias})" if topic.alias else topic.id, _words(topic.words, TOP_WORDS))
        for topic in found.model.topics[:SHOWN]
    ]
    return replace(preview, topics=topics, record_notes=list(progress.warnings))


def describe(preview: Preview, role: Role) -> str:
    """What the file in a role was read as."""
    found = preview.found
    if role == "model" and found.model:
        return f"{counted(len(found.model.topics), 'topic')}, read as {found.model.format}"
    if role == "doc_topics" and found.doc_topics:
        return f"{counted(found.doc_topics.count, 'document')}, read as {found.doc_topics.format}"
    if role == "records" and found.records:
        return f"{counted(preview.record_count, 'record')}, read as {found.records.source.format}"
    return ""


def _with_records(
    preview: Preview, model: TopicModel, progress: Progress, project: Project | None
) -> Preview:
    found, choices = preview.found, preview.choices
    records = None
    if path := found.paths.get("records"):
        records = choices.read_records(path, progress)
        preview = replace(preview, found=replace(found, records=records))
    elif project and (source := project.record_source()) and source.kind != "names":
        records = Collection(source, project.catalogue)
    doc_topics = found.doc_topics
    # A trained project finds its own records again, with no file of weights to match.
    if doc_topics is None and project and not preview.is_trained:
        doc_topics = load_doc_topics(project)
    has_both = bool(records and doc_topics)
    records = records or (records_from(doc_topics) if doc_topics else None)
    if records is None:
        return preview
    ids: list[str] = []
    titles: list[str] = []
    for record in records.records:
        progress.check()
        ids.append(record.id)
        if len(titles) < SHOWN:
            titles.append((record.title or record.text)[:200])
    main: dict[int, str] = {}
    if doc_topics:
        try:
            joined = join(
                doc_topics,
                ids,
                collection=records,
                model=model,
                match_by=choices.match_by,
                progress=progress,
            )
        except FileError as error:
            cure = "Check the id column or, if you are sure, choose under Match by."
            problem = f"{error.cause[0].upper()}{error.cause[1:]} {cure}"
            preview = replace(preview, problem=problem, is_unmatched=True)
        else:
            preview = replace(preview, joined=joined if has_both else None)
            main = _main_topics(doc_topics, model, joined.records)
    rows = [(ids[number], title, main.get(number, "")) for number, title in enumerate(titles)]
    said = summary(records) if path else []
    return replace(preview, record_count=len(ids), record_summary=said, records=rows)


def _main_topics(
    doc_topics: DocTopics, model: TopicModel, links: NDArray[np.int32]
) -> dict[int, str]:
    """The heaviest topic of each record that is shown."""
    entries = np.flatnonzero(((links >= 0) & (links < SHOWN))[doc_topics.documents])
    topics = {
        int(links[doc_topics.documents[entry]]): model.topics[doc_topics.topics[entry]]
        for entry in entries[np.argsort(doc_topics.weights[entries], kind="stable")]
    }
    return {number: f"{topic.id}: {_words(topic.words, 5)}" for number, topic in topics.items()}


def _words(words: Sequence[str], most: int) -> str:
    return ", ".join(words[:most])
