"""Opening the window's dialogs, each imported on first use so that the window starts fast."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QDialog

from curator import __version__
from curator.gui.choosers import choose_file, choose_files, choose_folder, choose_target
from curator.gui.job_bar import run_blocking
from curator.gui.messages import show_message
from curator.gui.workspace import Workspace
from curator.project.backups import copy_project
from curator.project.paths import default_folder, free_path
from curator.project.schema import SUFFIX

if TYPE_CHECKING:
    from curator.gui.window import MainWindow


def open_files(window: "MainWindow") -> None:
    if paths := choose_files(window, "Open a project, a model or records"):
        window.open_files(paths)


def open_folder(window: "MainWindow") -> None:
    if folder := choose_folder(window, "Open a folder with a model or texts"):
        window.open_files([folder])


def train(window: "MainWindow") -> None:
    path = choose_file(window, "Choose the records to train on")
    if path and path.suffix.lower() == SUFFIX:
        window.open_project(path)
    elif path:
        from curator.gui.training import TrainingDialog

        dialog = TrainingDialog(path, window)
        dialog.created.connect(window.open_project)
        dialog.remarked.connect(window.summarise)
        dialog.open()


def add_files(workspace: Workspace, paths: Sequence[Path] = ()) -> None:
    from curator.gui.opening import flow

    if paths := paths or choose_files(workspace, "Add doc-topics or records"):
        flow.add_files(workspace.window(), workspace.session, list(paths))


def update(workspace: Workspace, path: Path | None = None) -> None:
    from curator.gui import updating

    updating.update(workspace, path)


def find_more_topics(workspace: Workspace, parent_topic: str = "") -> None:
    from curator.gui import updating

    updating.find_more_topics(workspace, parent_topic=parent_topic)


def export(workspace: Workspace) -> None:
    """The scores are stored first, or each of the dialog's previews would learn them again."""
    from curator.gui.exporting.dialog import ExportDialog

    workspace.tally.settle(lambda: ExportDialog(workspace.session, workspace.window()).open())


def save_copy(window: "MainWindow") -> None:
    if (session := window.session) is None:
        return
    folder = session.path.parent if session.path.exists() else default_folder()
    suggested = free_path(folder, f"{session.path.stem} (copy)")
    if target := choose_target(window, "Save a copy", suggested, "Projects (*.curator)"):

        def finish(_: None) -> None:
            text = f"The copy is saved as {target.name}."
            ways = [("Go on in the copy", partial(window.open_project, target))]
            show_message(window, text, actions=ways, dismiss="Stay in this one")

        # Through the session's own connection, which still works if the file is gone.
        run_blocking(
            window, "Saving a copy", partial(copy_project, session.project, target), finish
        )


def restore(window: "MainWindow", path: Path) -> None:
    from curator.gui.restoring import RestoreDialog

    dialog = RestoreDialog(path, window.safekeeping.troubles.get(path, ""), window)
    dialog.restored.connect(window.open_project)
    dialog.open()


def about_project(workspace: Workspace) -> None:
    from curator.project.summary import describe_project

    show_message(workspace, workspace.session.path.name, workspace.session.read(describe_project))


def tag_settings(workspace: Workspace) -> None:
    from curator.gui.tag_settings import TagSettings

    TagSettings(workspace.session, workspace.tally, workspace).open()


def references(window: "MainWindow") -> None:
    from curator.gui.references.manager import ReferenceManager

    ReferenceManager(window.indexing, window.session, window).open()


def index(window: "MainWindow") -> None:
    from curator.gui.references.manager import index_folder

    index_folder(window, window.indexing.build)


def vocabularies(window: "MainWindow") -> None:
    from curator.gui.vocabularies import VocabularyManager

    if window.vocabularies is None:
        window.vocabularies = VocabularyManager(None, window)
        window.vocabularies.importing.connect(window.status.importing.watch)
        window.vocabularies.imported.connect(window.status.remark)
    window.vocabularies.set_session(window.session)
    window.vocabularies.open()


def advice_settings(workspace: Workspace) -> None:
    from curator.gui.advice_settings import AdviceSettings

    AdviceSettings(workspace.session, workspace).open()


def manual(window: "MainWindow") -> None:
    from curator.gui.help import Manual

    _bring_up(window.findChild(Manual) or Manual(window))


def key_sheet(window: "MainWindow") -> None:
    from curator.gui.help import KeySheet

    _bring_up(window.findChild(KeySheet) or KeySheet(window.menus.all, window))


def about(window: "MainWindow") -> None:
    show_message(
        window,
        f"Topic Curator {__version__}",
        "Its methods come from Newman, Noh, Talley, Karimi and Baldwin (2010), and from Musat, "
        "Velcin, Trausan-Matu and Rizoiu (2011).\n\n"
        "It holds data from WordNet 3.0, © 2006 Princeton University, and uses Qt under the LGPL.",
    )


def _bring_up(dialog: QDialog) -> None:
    dialog.show()
    dialog.raise_()
    dialog.activateWindow()
