"""A first look at files and folders: which may be models, which doc-topics and which records."""

from collections.abc import Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from pathlib import Path

from curator.errors import FileError, explained
from curator.importing.alignment import fit
from curator.importing.folders import MOST_FILES, SMALL_FILE, files_in, folders_from, is_likely
from curator.importing.formats import model_of, sample_doc_topics
from curator.importing.model_file import ModelFile, quiet
from curator.importing.opaque import OpaqueModel
from curator.importing.options import ReadOptions
from curator.importing.raw_doc_topics import RawDocTopics
from curator.importing.runs import same_run
from curator.progress import Progress
from curator.records.column_names import is_familiar
from curator.records.read import holds_records, read_records
from curator.topics import TopicModel

_LARGE_NEIGHBOUR = 50_000_000


@dataclass(frozen=True)
class Candidate:
    path: Path
    is_named: bool
    """The user named this very file."""
    is_neighbour: bool
    """It only lies beside a file that the user named."""
    is_guess: bool = False
    size: int = 0
    model: TopicModel | None = None
    raw: RawDocTopics | None = None
    """Those of the first few documents."""

    @property
    def is_whole(self) -> bool:
        """Whether `model` was read from all of the file, and not from its first lines."""
        return self.size <= SMALL_FILE

    @property
    def format(self) -> str:
        return self.model.format if self.model else self.raw.format if self.raw else ""

    @property
    def layout(self) -> str:
        return self.raw.layout if self.raw else ""

    def fits(self, model: TopicModel | None) -> bool:
        """Whether these are doc-topics, and may be that model's."""
        with suppress(FileError):
            return bool(self.raw and model and fit(self.raw, model))
        return False


@dataclass
class Survey:
    named: list[Path]
    progress: Progress
    options: ReadOptions
    models: list[Candidate] = field(default_factory=list)
    documents: list[Candidate] = field(default_factory=list)
    records: list[Candidate] = field(default_factory=list)
    unreadable: list[FileError] = field(default_factory=list)
    """The files named by the user that are none of these."""
    opaque: list[FileError] = field(default_factory=list)
    _looked_at: set[Path] = field(default_factory=set)

    def add_neighbours(self) -> None:
        """Look at the files that lie beside those that were named."""
        for folder in dict.fromkeys(path.parent for path in self.named):
            for path in files_in(folder):
                self.look_at(path, is_neighbour=True)

    def look_at(self, path: Path, *, is_neighbour: bool = False) -> None:
        if path in self._looked_at:
            return
        self._looked_at.add(path)
        self.progress.update("Looking at the files")
        is_named = path in self.named
        model = raw = fault = None
        is_guess, size = False, 0
        try:
            with explained(path):
                size = path.stat().st_size
            if is_neighbour and size > _LARGE_NEIGHBOUR and not is_likely(path):
                return
            file = ModelFile(path, self.options, quiet(self.progress))
            file.choose_sheet(sample_doc_topics, "doc-topics")
            raw = sample_doc_topics(file)
            with nullcontext() if size <= SMALL_FILE else file.trial():
                model, is_guess = model_of(file), file.is_guess
        except FileError as error:
            fault = error
        if raw and (is_guess or not model):
            # Of two readings of one table, the one that did not have to guess wins.
            raw, model = (None, model) if model and raw.is_guess else (raw, None)
            is_guess = raw is None or raw.is_guess
        is_sure = bool(model or raw) and not is_guess
        is_records = _has_titles_and_text(path) if is_sure and raw and not model else False
        if is_records or (not is_sure and holds_records(path)):
            self.records.append(Candidate(path, is_named, is_neighbour))
            if raw and is_sure:
                self.documents.append(Candidate(path, False, True, raw=raw))
        elif model or raw:
            found = Candidate(path, is_named, is_neighbour, is_guess, size, model, raw)
            self.models += [found] if model else []
            self.documents += [found] if raw else []
        elif fault and is_named:
            self.unreadable.append(fault)
        elif fault and isinstance(fault, OpaqueModel):
            self.opaque.append(fault)

    def other_runs(self, model: TopicModel) -> list[Candidate]:
        sure = (c for c in self.models if c.is_whole and not c.is_guess)
        return [c for c in sure if c.model and not same_run(c.model, model)]

    def goes_with(self, documents: Candidate, model: TopicModel | None) -> bool:
        """Whether the doc-topics fit this model, and that of no other run in their folder."""
        if model is None or not documents.fits(model):
            return False
        beside = (c for c in self.other_runs(model) if c.path.parent == documents.path.parent)
        return not any(documents.fits(rival.model) for rival in beside)

    def why_nothing(self, paths: Sequence[Path]) -> FileError:
        """The error to show when nothing can be opened."""
        if self.documents and not self.unreadable:
            cause = "it holds doc-topics. Open it together with the file of the topics' words."
            return FileError(self.documents[0].path, cause)
        if faults := self.unreadable or self.opaque:
            return faults[0]
        return FileError(paths[0], "no topic model was found in it.")


def survey(paths: Sequence[Path], progress: Progress, options: ReadOptions) -> Survey:
    seen = Survey([path for path in paths if not path.is_dir()], progress, options)
    for path in seen.named[:MOST_FILES]:
        seen.look_at(path)
    for top in filter(Path.is_dir, paths):
        for folder in folders_from(top):
            _look_into(seen, folder, folder == top and len(paths) > 1)
    return seen


def _look_into(seen: Survey, folder: Path, is_named: bool) -> None:
    files = files_in(folder)
    for path in files:
        seen.look_at(path)

    def here(candidates: list[Candidate]) -> list[Candidate]:
        return [candidate for candidate in candidates if candidate.path in files]

    # Texts without punctuation pass for lines of words, but not a whole folder of them.
    guesses = [candidate for candidate in here(seen.models) if candidate.is_guess]
    has_documents = any(not candidate.is_guess for candidate in here(seen.documents))
    if (len(files) > 3 and not has_documents) or len(guesses) > 2:
        seen.models[:] = [c for c in seen.models if c not in guesses or c.is_named]
    if here(seen.models) or has_documents or not holds_records(folder):
        return
    records = here(seen.records)
    if not 0 < len(records) <= 3 or len(files) > 2 * len(records) + 2:
        seen.records[:] = [c for c in seen.records if c not in records]
        seen.records.append(Candidate(folder, is_named, is_neighbour=False))


def _has_titles_and_text(path: Path) -> bool:
    """Whether a table of doc-topics is a table of records too."""
    with suppress(FileError):
        details = read_records(path, quick=True).source.details
        title = details.get("title_column") or ""
        return title.lower().endswith("title") and any(map(is_familiar, details["text_columns"]))
    return False
