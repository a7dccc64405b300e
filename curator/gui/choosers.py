"""Asking for files and folders, starting where the user last was."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFileDialog, QWidget

from curator.errors import CuratorError
from curator.gui.job_bar import run_blocking
from curator.gui.messages import confirm, show_error
from curator.gui.preferences import preference, preferences
from curator.strings import listed

if TYPE_CHECKING:
    from curator.gui.session import Session

ANY_FILE = "All files (*)"
# What follows the dot in “St. Mary” or “Tags 2026.01” is no ending.
_ENDING = re.compile(r"\.[A-Za-z][A-Za-z0-9]*")


def choose_files(parent: QWidget, title: str, kinds: str = ANY_FILE) -> list[Path]:
    names, _ = QFileDialog.getOpenFileNames(parent, title, str(last_folder()), kinds)
    return [path for name in names if (path := _remembered(name))]


def choose_file(parent: QWidget, title: str, kinds: str = ANY_FILE) -> Path | None:
    return _remembered(QFileDialog.getOpenFileName(parent, title, str(last_folder()), kinds)[0])


def choose_folder(parent: QWidget, title: str) -> Path | None:
    return _remembered(QFileDialog.getExistingDirectory(parent, title, str(last_folder())))


def choose_target(
    parent: QWidget, title: str, suggested: Path, kinds: str = ANY_FILE
) -> Path | None:
    """Where to save. A name typed without an ending gets that of the chosen kind of file.

    It does not ask about replacing: the guard knows when that is needed, and when never allowed.
    """
    unasked = QFileDialog.Option.DontConfirmOverwrite
    name, kind = QFileDialog.getSaveFileName(parent, title, str(suggested), kinds, "", unasked)
    path = _remembered(name)
    if path is None or _ENDING.fullmatch(path.suffix):
        return path
    endings = _ENDING.findall(kind.partition("(")[2])
    ending = endings[0] if endings and suggested.suffix not in endings else suggested.suffix
    return path.with_name(path.name + ending)


def save_guarded(
    parent: QWidget,
    session: "Session",
    activity: str,
    write: Callable[..., object],
    on_done: Callable[[], object] = lambda: None,
    *,
    force: bool = False,
) -> None:
    """Run `write(project, progress, force=...)` as a job, and again if the user says to replace."""
    again = partial(save_guarded, parent, session, activity, write, on_done, force=True)
    work = session.in_project(partial(write, force=force))
    run_blocking(
        parent, activity, work, lambda _: on_done(), lambda e: show_refusal(parent, e, again)
    )


def show_refusal(
    parent: QWidget,
    error: CuratorError,
    replace: Callable[[], object],
    actions: Sequence[tuple[str, Callable[[], object]]] = (),
) -> None:
    """Say why nothing was written. If only consent is lacking, ask for it, and then `replace`."""
    from curator.project.guard import NeedsConsent

    if not isinstance(error, NeedsConsent):
        show_error(parent, error, actions)
        return
    names = listed([path.name for path in error.paths])
    question = (
        f"Replace {names}?\n\nWhat is there now was not saved from here, or has been changed "
        "since, so it may hold somebody’s work. Replacing it cannot be undone."
    )
    box = confirm(parent, question, "Replace", replace)
    box.escapeButton().setFocus()


def last_folder() -> Path:
    return Path(preference("folder", str(Path.home())))


def _remembered(name: str) -> Path | None:
    if not name:
        return None
    preferences().setValue("folder", str(Path(name).parent))
    return Path(name)
