"""What the window remembers of this user, whatever the project."""

import os
from pathlib import Path

from PySide6.QtCore import QSettings

from curator.io.folders import data_folder

_RECENT_KEPT = 8


def preferences() -> QSettings:
    return QSettings(str(data_folder("settings") / "window.ini"), QSettings.Format.IniFormat)


def preference(key: str, default: str = "") -> str:
    return str(preferences().value(key, default))


def recent_projects() -> list[Path]:
    """The projects opened lately that still exist, newest first."""
    # `Path.exists` would raise for a share that the user may no longer read.
    return [Path(name) for name in preference("recent").splitlines() if os.access(name, os.F_OK)]


def remember_project(path: Path) -> None:
    names = dict.fromkeys([str(path.resolve()), *preference("recent").splitlines()])
    preferences().setValue("recent", "\n".join(list(names)[:_RECENT_KEPT]))
