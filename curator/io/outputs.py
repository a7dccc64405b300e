"""Remembering what the program wrote, by content, so that it may be written over unasked.

A file that someone has since filled in or edited has other content, and so is theirs.
"""

import hashlib
from contextlib import suppress
from pathlib import Path

from curator.io.folders import data_folder

# What a file manager leaves in a folder that was only looked at.
_LITTER = {".DS_Store", "Thumbs.db", "desktop.ini"}


def remember_output(kind: str, path: Path) -> None:
    """Note a file or folder as the work of one kind of command, such as 'export'."""
    with suppress(OSError):  # At worst, the user is asked before it is replaced.
        _note(kind, path).touch()


def is_output(kind: str, path: Path) -> bool:
    """Whether that kind of command wrote exactly this, under any name. It reads all of it."""
    try:
        return _note(kind, path).exists()
    except OSError:
        return False


def is_empty(path: Path) -> bool:
    if path.is_dir():
        return all(child.name in _LITTER for child in path.iterdir())
    return not path.stat().st_size


def files_in(folder: Path) -> list[Path]:
    return sorted(p for p in folder.rglob("*") if p.name not in _LITTER and not p.is_dir())


def _note(kind: str, path: Path) -> Path:
    return data_folder("outputs") / f"{kind}-{_digest(path)}"


def _digest(path: Path) -> str:
    if path.is_dir():
        listing = [(file.relative_to(path).as_posix(), _digest(file)) for file in files_in(path)]
        return hashlib.sha256(ascii(listing).encode()).hexdigest()
    if not path.is_file():
        raise OSError("not an ordinary file")
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
