"""Which files of a folder are looked at. Only here does a file's name count."""

import re
from contextlib import suppress
from itertools import islice
from pathlib import Path

SMALL_FILE = 2_000_000
"""The most bytes of a file that is read whole only to see what it holds."""
MOST_FILES = 40

_MOST_FOLDERS = 12
_LIKELY = re.compile(r"topic|keys|state|compos|lda|beta|gamma|theta|model|diagnos|metadata", re.I)
_NEVER = re.compile(
    r"^[.~]|\.(curator|py|ipynb|r|rmd|md|log|sh|bat|js|css|pdf|docx?|pptx?|png|jpe?g|gif|svg|mp[34]"
    r"|zip|exe|dmg|iso)$|^(readme|licen[cs]e|stop_?words|__)",
    re.IGNORECASE,
)


def is_likely(path: Path) -> bool:
    """Whether the name is one that tools give to their output."""
    return _LIKELY.search(path.name) is not None


def files_in(folder: Path) -> dict[Path, int]:
    """The first files of a folder, those with likely names first, each with its size."""
    paths = sorted(_inside(folder), key=lambda path: (not is_likely(path), path.suffix == ".txt"))
    return {path: size_of(path) for path in islice(filter(Path.is_file, paths), MOST_FILES)}


def folders_from(top: Path) -> list[Path]:
    """A folder and the first few in the two levels below it, nearest first."""
    children = list(islice(filter(Path.is_dir, _inside(top)), _MOST_FOLDERS))
    deeper = (path for child in children for path in _inside(child) if path.is_dir())
    return [top, *children, *islice(deeper, _MOST_FOLDERS - len(children))]


def size_of(path: Path) -> int:
    """0 for a file that cannot be reached. Opening it will say why."""
    with suppress(OSError):
        return path.stat().st_size
    return 0


def _inside(folder: Path) -> list[Path]:
    with suppress(OSError):
        return sorted(path for path in folder.iterdir() if not _NEVER.search(path.name))
    return []
