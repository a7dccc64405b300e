"""The one guard of every command and dialog that writes a file where the user says."""

import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Literal

from curator.errors import FileError, explained
from curator.io.drafts import JOURNALS, replacing
from curator.io.outputs import files_in, is_empty, is_output, remember_output
from curator.project.project import Project
from curator.project.schema import PROJECT, SUFFIX
from curator.project.stored_advice import load_sources
from curator.reference.schema import STORE
from curator.strings import listed
from curator.vocabulary.schema import VOCABULARY_FILE

OutputKind = Literal["export", "questionnaire", "ratings", "picture"]

_DATABASES = (PROJECT, STORE, VOCABULARY_FILE)
_BUFFER = 1 << 18
FILE_LIST = "topic-curator-files.txt"
"""In a folder of ours, it names the files that we wrote."""
_NEVER = "which is never overwritten. Choose another name."


class NeedsConsent(FileError):
    """Files that may hold somebody's work are in the way. `force` replaces them."""

    def __init__(self, paths: Sequence[Path]) -> None:
        self.paths = tuple(paths)
        others = [path.name for path in paths[1:]]
        super().__init__(
            paths[0],
            f"it exists already{f', as does {listed(others)},' if others else ''} and is not "
            "something that this command wrote, or has been changed since. Choose another name, "
            "or replace it with --force.",
        )


class Guard:
    """Lets a command replace its own unchanged output, and other files only with `force`.

    Nothing lets it replace a project, a store, a vocabulary or what they were made from, whatever
    link or spelling names them. Checking reads the whole target, so keep it off the UI thread.
    """

    def __init__(self, project: Project, kind: OutputKind, *, force: bool = False) -> None:
        self._project = project
        self._kind = kind
        self._force = force
        self._own: set[tuple[Path, int, int]] = set()

    def check(self, *targets: Path) -> None:
        """Raise `FileError` unless all these files may be written."""
        foreign = []
        for target in targets:
            with explained(target):
                real = _real(target)
                if real.is_dir():
                    raise FileError(target, "this is a folder. Name the file to write.")
                if cause := self._refusal(real):
                    raise FileError(target, cause)
                if not (self._force or self._is_free(real)):
                    foreign.append(target)
        if foreign:
            raise NeedsConsent(foreign)

    @contextmanager
    def writing(self, target: Path) -> Iterator[IO[bytes]]:
        """A stream that becomes the target if the block succeeds. A link is written through."""
        self.check(target)
        real = _real(target)
        with replacing(real) as draft:
            with draft.open("wb", _BUFFER) as stream:
                yield stream
            remember_output(self._kind, draft)
            # Writing can take minutes, and the place may have been taken since.
            self.check(target)
            with suppress(OSError):  # There may be no earlier file, and some shares have no modes.
                shutil.copymode(real, draft)

    def check_folder(self, target: Path) -> None:
        """As `check`, for output that is a whole folder."""
        with explained(target):
            real = _real(target)
            if not real.parent.is_dir():
                raise FileError(target, "its folder does not exist.")
            if os.path.lexists(real) and not real.is_dir():
                raise FileError(target, "this is a file. Name the folder to write.")
            if any(_is_same(real, source) for source in self._sources):
                raise FileError(target, f"the project was made from this folder, {_NEVER}")
            if not (self._force or self._is_free_folder(real)):
                raise NeedsConsent([target])

    @contextmanager
    def writing_folder(self, target: Path) -> Iterator[Path]:
        """An empty folder that becomes the target if the block succeeds.

        A folder that is not wholly our own output is never emptied: with `force` the new files go
        into it, over those of the same names, and the files of our earlier output are removed.
        """
        self.check_folder(target)
        real = _real(target)
        with (
            explained(target),
            TemporaryDirectory(".part", f".{real.name[:50]}.", real.parent) as scratch,
        ):
            draft = Path(scratch, "new")
            draft.mkdir()
            yield draft
            (draft / FILE_LIST).write_text("\n".join(_names_in(draft)), "utf-8")
            remember_output(self._kind, draft)
            if self._is_free_folder(real):
                _swap_folder(draft, real, Path(scratch, "old"))
            elif self._force:
                self._move_into(draft, real)
            else:
                raise NeedsConsent([target])

    def _move_into(self, draft: Path, real: Path) -> None:
        """An earlier file that stayed might show a record that has since become private."""
        new, listing = _names_in(draft), real / FILE_LIST
        earlier = listing.read_text("utf-8", "replace").splitlines() if listing.is_file() else []
        stale = set(earlier).intersection(_names_in(real)).difference(new)
        self.check(*(real / name for name in [*new, *stale] if os.path.lexists(real / name)))
        for name in stale:
            (real / name).unlink()
        for name in sorted(new, key=lambda name: name != FILE_LIST):
            (real / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / name).replace(real / name)

    def _refusal(self, real: Path) -> str | None:
        if not real.parent.is_dir():
            return "its folder does not exist."
        if _is_same(real, self._project.path):
            return f"this is the project itself, {_NEVER}"
        owner = real.with_name(real.name.rpartition("-")[0] or real.name)
        for path in (real, owner) if real.name.lower().endswith(JOURNALS) else (real,):
            for database in _DATABASES:
                if path.is_file() and database.recognises(path):
                    return f"this belongs to a Topic Curator {database.name}, {_NEVER}"
        if real.suffix.lower() == SUFFIX:
            return f"only projects have names that end in {SUFFIX}. Choose another name."
        return self._refusal_to_replace(real) if os.path.lexists(real) else None

    def _refusal_to_replace(self, real: Path) -> str | None:
        if not real.is_file():
            return "this is not an ordinary file. Name the file to write."
        if any(_is_source(real, source) for source in self._sources):
            return f"the project was made from this file, {_NEVER}"
        if real.name in self._vocabulary_files:
            return f"a vocabulary was imported from a file of this name, {_NEVER}"
        if _identity(real) in self._in_source_folders and not self._is_free(real):
            return f"this file is in a folder that the project was made from, {_NEVER}"
        if not (real.stat().st_mode & 0o222 and os.access(real, os.W_OK)):
            return "it is read-only."
        return None

    def _is_free(self, real: Path) -> bool:
        if not real.exists() or is_empty(real):
            return True
        status = real.stat()
        state = (real, status.st_size, status.st_mtime_ns)
        if state not in self._own and is_output(self._kind, real):
            self._own.add(state)
        return state in self._own

    def _is_free_folder(self, real: Path) -> bool:
        if not real.exists() or is_empty(real):
            return True
        # Reading an open project's file would drop this process's locks on it.
        kept = (_real(path) for path in (self._project.path, *self._sources))
        return not any(real in path.parents for path in kept) and is_output(self._kind, real)

    @cached_property
    def _sources(self) -> list[Path]:
        """The files and folders behind the project, and behind its store if that can be opened."""
        sources = self._project.source_files()
        if reference := load_sources(self._project).reference:
            from curator.reference.store import Store

            with suppress(FileError), Store.open(reference) as store:
                sources += [source.path for source in store.sources()]
        return sources

    @cached_property
    def _in_source_folders(self) -> set[tuple[int, int]]:
        folders = filter(os.path.isdir, self._sources)
        return {_identity(file) for folder in folders for file in files_in(folder) if file.exists()}

    @cached_property
    def _vocabulary_files(self) -> set[str]:
        from curator.vocabulary.library import list_vocabularies

        return {vocabulary.source for vocabulary in list_vocabularies()}


def _names_in(folder: Path) -> list[str]:
    return [file.relative_to(folder).as_posix() for file in files_in(folder)]


def _swap_folder(draft: Path, real: Path, aside: Path) -> None:
    if real.exists():
        real.rename(aside)
    try:
        draft.rename(real)
    except OSError:
        if aside.exists():
            aside.rename(real)
        raise


def _is_source(real: Path, source: Path) -> bool:
    # If the source was moved, perhaps with the project, a file of its name may well be it.
    return _is_same(real, source) if os.path.lexists(source) else real.name == source.name


def _identity(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_dev, status.st_ino


def _is_same(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:  # One of them is absent, or on a share that cannot be reached.
        return False


def _real(path: Path) -> Path:
    # Path.resolve raises RuntimeError on a loop of links before Python 3.13.
    return Path(os.path.realpath(path))
