"""Where projects and their backups go. A new one never takes the place of a file."""

import hashlib
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

import platformdirs

from curator.errors import FileError, explained
from curator.io.folders import data_folder
from curator.project.schema import SUFFIX


def free_path(folder: Path, stem: str) -> Path:
    """A project path in the folder that no file has yet."""
    names = (f"{stem}{SUFFIX}" if n == 1 else f"{stem} {n}{SUFFIX}" for n in count(1))
    return next(folder / name for name in names if not (folder / name).exists())


def default_folder() -> Path:
    """Where to offer to save a new project."""
    documents = platformdirs.user_documents_path()
    return documents if documents.is_dir() else Path.home()


def refuse_existing(path: Path) -> None:
    with explained(path):
        if path.exists():
            raise FileError(path, "this file exists already, and stays as it is. Use a new name.")


def new_backup_path(path: Path, note: str = "") -> Path:
    """A backup with a note in its name is never pushed out by later ones."""
    return backups_folder(path) / f"{datetime.now(UTC):%Y%m%dT%H%M%S%fZ}{note}{SUFFIX}"


def backups_folder(path: Path) -> Path:
    """Where the backups of the project at this path are kept. It may not exist yet."""
    place = hashlib.sha256(bytes(path.resolve())).hexdigest()[:12]
    with explained("The backups folder"):
        return data_folder("backups") / f"{path.stem[:60]}-{place}"
