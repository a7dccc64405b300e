"""Everything between a drop of files that are no project and a project that holds them."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from curator.errors import CuratorError
from curator.gui.job_bar import run_blocking
from curator.gui.jobs import Job
from curator.gui.messages import show_error
from curator.gui.opening.dialog import OpeningDialog
from curator.gui.opening.preview import Choices, Preview, look
from curator.gui.session import Session
from curator.gui.training import TrainingDialog
from curator.project.paths import default_folder, free_path

_ACTIVITY = "Reading the files…"
_TABLES = (".csv", ".tsv", ".xlsx", ".xls")
_WHAT_OPENS = (
    "You can open a project, a topic model or a catalogue’s records. A vocabulary, or text for a "
    "reference, goes in through the Reference menu."
)
_SAYS_NOTHING = re.compile(
    r"(topics?|keys|words|terms|info|state|lda|beta|output|csv|diagnostics|downloads|[\W_\d])*",
    re.I,
)


def open_files(
    parent: QWidget,
    paths: Sequence[Path],
    on_created: Callable[[Path], object],
    on_summary: Callable[[str], object] = lambda _: None,
) -> Job:
    """Preview what the files hold, then make a project of it. Records alone go on to training."""

    def train(records: Path) -> None:
        training = TrainingDialog(records, parent)
        training.created.connect(on_created)
        training.remarked.connect(on_summary)
        training.open()

    def refuse(error: CuratorError) -> None:
        is_table = len(paths) == 1 and paths[0].suffix.lower() in _TABLES and paths[0].is_file()
        ways = [("Read it as records…", partial(train, paths[0]))] if is_table else []
        show_error(parent, error, ways, _WHAT_OPENS)

    def show(preview: Preview) -> None:
        found = preview.found
        if found.only_records:
            train(found.paths["records"])
            return
        target = free_path(default_folder(), _project_name(found.paths["model"]))
        dialog = OpeningDialog(parent, preview, target)
        dialog.saved.connect(on_created)
        dialog.open()

    return run_blocking(parent, _ACTIVITY, partial(look, Choices(paths)), show, refuse)


def add_files(parent: QWidget, session: Session, paths: Sequence[Path]) -> Job:
    """Preview doc-topics, records or both, then add them to the open project."""

    def show(preview: Preview) -> None:
        dialog = OpeningDialog(parent, preview, session.path)
        dialog.saved.connect(lambda _: session.catch_up())
        dialog.open()

    return run_blocking(parent, _ACTIVITY, partial(look, Choices(paths, session.path)), show)


def _project_name(model: Path) -> str:
    """The model file's name or, if that is only 'topic_keys' or the like, its folder's."""
    folders = model.absolute().parents
    names = [model.name.partition(".")[0], *(folder.name for folder in list(folders)[:2])]
    return next((name for name in names if not _SAYS_NOTHING.fullmatch(name[:24])), "Topics")
