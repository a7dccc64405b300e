"""What a dropped file or folder holds: a model, its doc-topics and its records."""

from collections.abc import Mapping, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal, get_args

import numpy as np

from curator.errors import FileError
from curator.importing import folders
from curator.importing.alignment import same_run, topic_places
from curator.importing.formats import mallet_state
from curator.importing.join import join
from curator.importing.model_file import ModelFile, quiet
from curator.importing.options import DEFAULTS, Ambiguity, ReadOptions
from curator.importing.raw_doc_topics import Layout, RawDocTopics
from curator.importing.read import doc_topics_of, model_of, read_doc_topics, sample_doc_topics
from curator.importing.saved_models import SavedModel
from curator.progress import Progress
from curator.records.column_names import is_familiar
from curator.records.read import holds_records, read_records
from curator.records.record import Collection
from curator.strings import listed
from curator.topics import DocTopics, TopicModel

Role = Literal["model", "doc_topics", "records"]

_LARGE_NEIGHBOUR = 50_000_000
_RECORDS_TRIED = 5
_FEW_FILES = 3


@dataclass(frozen=True)
class Discovery:
    """What was understood. Any part may be absent, but not all of them."""

    model: TopicModel | None = None
    doc_topics: DocTopics | None = None
    records: Collection | None = None
    paths: Mapping[Role, Path] = field(default_factory=dict)
    """Where each part came from."""
    others: Mapping[Role, Sequence[Path]] = field(default_factory=dict)
    """Every file seen that might stand in each role."""
    ambiguities: tuple[Ambiguity, ...] = ()
    """Each way in which a file could be read otherwise, and how it was taken."""

    @property
    def only_records(self) -> bool:
        return self.model is None and self.records is not None


def discover(
    paths: Sequence[Path],
    progress: Progress | None = None,
    options: ReadOptions = DEFAULTS,
    *,
    chosen: Mapping[Role, Path | None] | None = None,
    model: TopicModel | None = None,
) -> Discovery:
    """Read what these files and folders hold, and look beside a file for what belongs with it.

    `chosen` fixes the file for a role, or with None leaves the role empty. Given a `model`, only
    doc-topics and records are looked for. A file that was named and cannot be used raises
    `FileError`; of one that was only come across, `progress` is warned.
    """
    progress, chosen = progress or Progress(), chosen or {}
    seen = _Survey(paths, progress, options, look_beside=model is None)
    files: dict[Role, ModelFile] = {}
    if model is None and (path := chosen.get("model") or seen.choose_model()):
        files["model"] = ModelFile(path, options, progress)
        model = model_of(files["model"])
    if model is None and seen.named & seen.weights.keys() - {*seen.records}:
        raise seen.why_nothing()
    doc_topics, model_path = None, files["model"].path if files else None
    path = chosen.get("doc_topics")
    if model and "doc_topics" not in chosen:
        path = seen.choose_weights(model, model_path)
    if model and path:
        try:
            file = ModelFile(path, options, progress)
            doc_topics = seen.with_names(doc_topics_of(file, model), model)
            files["doc_topics"] = file
        except FileError as error:
            if path in seen.named or "doc_topics" in chosen:
                raise
            seen.unreadable.append(error)
    found = {role: file.path for role, file in files.items()}
    records, path = None, chosen.get("records")
    if "records" not in chosen:
        path = seen.choose_records(doc_topics, model, model_path)
    if path:
        records, found["records"] = read_records(path, progress, encoding=options.encoding), path
    if not found and not chosen:
        cause = "it holds no records, and no weights of this project’s topics."
        raise FileError(paths[0], cause) if model and not seen.unreadable else seen.why_nothing()
    for fault in seen.unreadable:
        progress.warn(f"{fault.path.name} was left out: {fault.cause}")
    for note in (note for file in files.values() for note in file.notes):
        progress.warn(note)
    others = dict(zip(get_args(Role), ([*seen.models], [*seen.weights], seen.records), strict=True))
    ambiguities = tuple(ambiguity for file in files.values() for ambiguity in file.ambiguities)
    return Discovery(model, doc_topics, records, found, others, ambiguities)


def model_in(folder: Path, progress: Progress, options: ReadOptions) -> Path:
    """The file in a folder that is likeliest to be its model."""
    seen = _Survey([folder], progress, options, look_beside=False)
    if path := seen.choose_model():
        return path
    raise seen.why_nothing()


class _Survey:
    """A first look at some files and folders, and the choice of a file for each role."""

    def __init__(
        self, paths: Sequence[Path], progress: Progress, options: ReadOptions, *, look_beside: bool
    ) -> None:
        self._paths, self._progress, self._options = paths, progress, options
        self.models: dict[Path, TopicModel] = {}
        """Of a large file, only what its first lines give."""
        self.weights: dict[Path, RawDocTopics] = {}
        """Those of the first few documents."""
        self.records: list[Path] = []
        self.unreadable: list[FileError] = []
        """The named files that are none of these."""
        self._saved_models: list[FileError] = []
        self._guesses: set[Path] = set()
        """The models in which nothing marks the format."""
        self._sizes: dict[Path, int] = {}
        files = [path for path in paths if not path.is_dir()][: folders.MOST_FILES]
        self.named = set(files)
        for path in files:
            self._look_at(path, folders.size_of(path))
        for top in filter(Path.is_dir, paths):
            for folder in folders.folders_from(top):
                self._look_into(folder)
            if len(paths) > 1:
                self.named.add(top)
        if look_beside and self.named & {*self.models, *self.weights} - {*self.records}:
            for folder in dict.fromkeys(path.parent for path in files):
                for path, size in folders.files_in(folder).items():
                    if size <= _LARGE_NEIGHBOUR or folders.is_likely(path):
                        self._look_at(path, size)

    def choose_model(self) -> Path | None:
        """The named file, or else the surest and smallest of those that go with some doc-topics."""

        def has_weights(path: Path) -> bool:
            return any(self._fits(other, self.models[path]) for other in self.weights)

        def is_wanted(path: Path) -> bool:
            if path in self.named or not self.weights:
                return True
            if named := self.named & self.weights.keys():
                return any(self._goes_with(other, self.models[path]) for other in named)
            # Plain lines of words that do not fit the doc-topics beside them are probably one of
            # the documents, and not a model.
            return path not in self._guesses or has_weights(path)

        def rank(path: Path) -> tuple[int, ...]:
            is_sure, topics = path not in self._guesses, len(self.models[path].topics)
            return path in self.named, is_sure, has_weights(path), topics, -self._sizes[path]

        best = max(filter(is_wanted, self.models), key=rank, default=None)
        if best and self._sizes[best] <= folders.SMALL_FILE:
            rivals = self._other_runs(self.models[best])
            if names := [p.name for p in rivals if p in self.named or best not in self.named]:
                self._progress.warn(
                    f"These files are from more than one run. The topics were read from"
                    f" {best.name}, and not from {listed(names)}. To use another, choose that file."
                )
        return best

    def choose_weights(self, model: TopicModel, model_path: Path | None) -> Path | None:
        """The named doc-topics, or else the fullest of those that fit this model and no other."""

        def rank(path: Path) -> tuple[int, ...]:
            raw = self.weights[path]
            is_far = model_path is None or path.parent != model_path.parent
            is_slow, detail = raw.format == mallet_state.FORMAT, get_args(Layout).index(raw.layout)
            return not self._fits(path, model), is_slow, is_far, detail, len(path.name)

        ranked = sorted(self.weights, key=rank)
        named = [path for path in ranked if path in self.named - {model_path, *self.records}]
        fitting = [p for p in ranked if self._fits(p, model)]
        sure = [path for path in fitting if path == model_path or self._goes_with(path, model)]
        if named or sure:
            return (named or sure)[0]
        if fitting:
            names = listed([path.name for path in fitting])
            self._progress.warn(
                f"Several runs lie together. Choose this one's doc-topics: {names}."
            )
        elif others := [path.name for path in ranked if path not in self.records]:
            self._progress.warn(f"Doc-topics from another run were left out: {listed(others)}.")
        return None

    def choose_records(
        self, doc_topics: DocTopics | None, model: TopicModel | None, model_path: Path | None
    ) -> Path | None:
        """Records that were only come across must match the doc-topics, or come with no model."""
        if named := [path for path in self.records if path in self.named]:
            if left_out := listed([path.name for path in named[1:]]):
                self._progress.warn(
                    f"A project has one file of records, so {left_out} was left out."
                )
            return named[0]
        if doc_topics is None:
            return None if model_path else next(iter(self.records), None)
        for path in self.records[:_RECORDS_TRIED]:
            with suppress(FileError):
                progress = quiet(self._progress)
                records = read_records(path, progress, encoding=self._options.encoding)
                ids = [record.id for record in records.records]
                joined = join(doc_topics, ids, collection=records, model=model, progress=progress)
                if joined.matched > doc_topics.count / 2:
                    return path
        return None

    def with_names(self, found: DocTopics, model: TopicModel) -> DocTopics:
        """R writes weights with no names, and apart from them each name with its main topic.

        The names are taken over if every main topic agrees.
        """
        for path, raw in self.weights.items():
            if raw.layout == "assigned" and raw.names and not (found.names or found.texts):
                with suppress(FileError):
                    main = read_doc_topics(path, model, quiet(self._progress), self._options)
                    if main.count == found.count == len(main.topics) and _agree(found, main):
                        return replace(found, names=main.names)
        return found

    def why_nothing(self) -> FileError:
        """The error to show when nothing can be opened."""
        if self.weights and not self.unreadable:
            cause = "it holds doc-topics. Open it together with the file of the topics' words."
            return FileError(next(iter(self.weights)), cause)
        nothing = FileError(self._paths[0], "no topic model was found in it.")
        return (self.unreadable or self._saved_models or [nothing])[0]

    def _look_at(self, path: Path, size: int) -> None:
        if path in self._sizes:
            return
        self._sizes[path] = size
        self._progress.update("Looking at the files")
        model = raw = fault = None
        is_guess = False
        try:
            file = ModelFile(path, self._options, quiet(self._progress))
            file.choose_sheet(sample_doc_topics, "doc-topics")
            raw = sample_doc_topics(file)
            with nullcontext() if size <= folders.SMALL_FILE else file.trial():
                model, is_guess = model_of(file), file.is_guess
        except FileError as error:
            fault = error
        if raw and not raw.is_guess:
            self.weights[path] = raw
        if model and not is_guess:
            self.models[path] = model
        elif path in self.weights:
            if _has_titles_and_text(path):
                self.records.append(path)
        elif holds_records(path):
            self.records.append(path)
        elif model:
            self.models[path] = model
            self._guesses.add(path)
        elif raw and path in self.named:
            self.weights[path] = raw
        elif fault and path in self.named:
            self.unreadable.append(fault)
        elif isinstance(fault, SavedModel):
            self._saved_models.append(fault)

    def _look_into(self, folder: Path) -> None:
        """A folder of texts is one collection, though each text alone may pass for a model."""
        files = folders.files_in(folder)
        for path, size in files.items():
            self._look_at(path, size)
        if files.keys() & {*self.models, *self.weights} - self._guesses:
            return
        guesses, records = files.keys() & self._guesses, files.keys() & self.records
        is_few = len(files) <= _FEW_FILES and len(guesses) < _FEW_FILES
        if not (is_few and guesses | records) and holds_records(folder):
            for path in files.keys() - self.named:
                self.models.pop(path, None)
            self.records = [p for p in self.records if p in self.named or p not in files] + [folder]

    def _fits(self, path: Path, model: TopicModel) -> bool:
        with suppress(FileError):
            return bool(topic_places(self.weights[path], model))
        return False

    def _other_runs(self, model: TopicModel) -> list[Path]:
        whole = (path for path in self.models if self._sizes[path] <= folders.SMALL_FILE)
        return [p for p in whole if p not in self._guesses and not same_run(self.models[p], model)]

    def _goes_with(self, path: Path, model: TopicModel) -> bool:
        """Whether the doc-topics fit this model, and that of no other run in their folder."""
        rivals = (self.models[p] for p in self._other_runs(model) if p.parent == path.parent)
        return self._fits(path, model) and not any(self._fits(path, rival) for rival in rivals)


def _agree(weights: DocTopics, main: DocTopics) -> bool:
    """Whether each document's one topic in `main` is among its heaviest in `weights`."""
    heaviest = np.zeros(weights.count)
    np.maximum.at(heaviest, weights.documents, weights.weights)
    is_main = weights.topics == main.topics[weights.documents]
    return bool(np.sum(is_main & (weights.weights == heaviest[weights.documents])) == main.count)


def _has_titles_and_text(path: Path) -> bool:
    """Whether a table of doc-topics is a table of records too."""
    with suppress(FileError):
        details = read_records(path, quick=True).source.details
        title = details.get("title_column") or ""
        return title.lower().endswith("title") and any(map(is_familiar, details["text_columns"]))
    return False
