"""Finding the files that a source names, and telling text from n-grams before any is indexed."""

import os
import re
import stat
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from curator.errors import FileError, explained
from curator.progress import Progress
from curator.reference.formats.pieces import is_ignored
from curator.reference.formats.read import holds_ngrams

_ACTIVITY = "Looking for text"
_ARCHIVES = (".bz2", ".gz", ".xz", ".zip")
_SERIES_LOOKED_AT = 30
_DIGITS = re.compile(r"\d+")


class FoundFile(NamedTuple):
    path: Path
    """Resolved."""
    size: int
    modified: int


def find_files(source: Path, store: Path, progress: Progress) -> Iterator[FoundFile | FileError]:
    """The file, or those in the folder and below it. Both paths must be resolved."""
    # Merely closing the store's own file would drop SQLite's locks on it.
    seen = {str(store), f"{store}-journal"}
    waiting = [str(source)]
    while waiting:
        progress.update(_ACTIVITY)
        name = waiting.pop()
        if name in seen:
            continue
        seen.add(name)
        try:
            with explained(name):
                facts = os.stat(name)  # noqa: PTH116 - a Path for each costs more than the call.
                if stat.S_ISDIR(facts.st_mode):
                    waiting += sorted(_children(name), reverse=True)
        except FileError as error:
            yield error
            continue
        if stat.S_ISREG(facts.st_mode):
            yield FoundFile(Path(name), facts.st_size, facts.st_mtime_ns)


def _children(folder: str) -> Iterator[str]:
    with os.scandir(folder) as entries:
        for entry in entries:
            if not is_ignored(entry.name):
                yield os.path.realpath(entry) if entry.is_symlink() else entry.path


def examples_of_kinds(files: Iterable[Path], progress: Progress) -> dict[bool, Path]:
    """A file of n-grams under True and one of text under False, if there are any.

    Unpacking is slow, so only some archives are looked at: one of each numbered series.
    """
    examples: dict[bool, Path] = {}
    series: set[str] = set()
    for path in files:
        progress.update(_ACTIVITY)
        pattern = _DIGITS.sub("0", str(path)) if path.suffix in _ARCHIVES else ""
        if pattern and (pattern in series or len(series) >= _SERIES_LOOKED_AT):
            continue
        if (kind := holds_ngrams(path)) is not None:
            examples.setdefault(kind, path)
            series.update(filter(None, [pattern]))
    return examples
