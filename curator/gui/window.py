"""The main window, which opens and closes projects."""

from collections.abc import Sequence
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QEvent, QMimeData, QSize
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QMessageBox, QStackedWidget

from curator.errors import CuratorError, FileError, explained
from curator.gui import dialogs
from curator.gui.choosers import choose_file, choose_files, choose_folder
from curator.gui.job_bar import run_blocking, wait_for
from curator.gui.jobs import Job, drop_jobs_within, holding_jobs
from curator.gui.menus import Menus
from curator.gui.messages import show_error, show_message
from curator.gui.preferences import preferences, remember_project
from curator.gui.references.indexing import Indexing
from curator.gui.safekeeping import Safekeeping, is_open_elsewhere
from curator.gui.session import Session
from curator.gui.status_bar import StatusBar
from curator.gui.strip import Ways
from curator.gui.view import AFTER_THE_PANES_MS
from curator.gui.welcome import Welcome
from curator.gui.widgets import after_painting
from curator.gui.workspace import Workspace
from curator.io.database import OutdatedFile
from curator.progress import Progress
from curator.project.backups import backups_of
from curator.project.project import Project
from curator.project.schema import PROJECT, SUFFIX

if TYPE_CHECKING:
    from curator.gui.vocabularies import VocabularyManager

_USUAL_SIZE = QSize(1440, 880)
_FRAME = QSize(8, 40)
_WAYS_TO_BEGIN = (
    (
        "Start from my records…",
        "Train a Model on Records",
        "A spreadsheet, MARC, MODS or Dublin Core.",
    ),
    ("Open a model or project…", "Open", "From MALLET, BERTopic, gensim, R and others."),
    ("Try the demo", "Open the Demo", "A small invented catalogue. Try anything."),
)


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.workspace: Workspace | None = None
        self.vocabularies: VocabularyManager | None = None
        """Kept once made, since an import goes on after the dialog closes."""
        self._failure: QMessageBox | None = None
        self.safekeeping = Safekeeping(self)
        self.indexing = Indexing(self)
        self.status = StatusBar()
        self.menus = Menus(
            self,
            {
                "Open": self._choose_files,
                "Open a Folder": self._choose_folder,
                "Train a Model on Records": self._train,
                "Open the Demo": self.open_demo,
                "Save a Copy": self._save_copy,
                "Restore a Backup": lambda: (
                    self._restore(self.session.path) if self.session else None
                ),
                "Close": self.close_project,
                "References": self._show_references,
                "Index a Folder of Text": self._index_folder,
                "Vocabularies": self._show_vocabularies,
            },
        )
        self.welcome = Welcome()
        self.welcome.offer(
            [(t, self.menus.actions[name], about) for t, name, about in _WAYS_TO_BEGIN]
        )
        self._screens = QStackedWidget()
        self._screens.addWidget(self.welcome)
        self.setCentralWidget(self._screens)
        self.setStatusBar(self.status)
        self.setWindowTitle("Topic Curator")
        self.setAcceptDrops(True)
        self.welcome.project_wanted.connect(self.open_project)
        self.menus.project_wanted.connect(self.open_project)
        self.menus.studies.show_topic.connect(self._show_topic)
        self.safekeeping.found_damage.connect(self.report_failure)
        self.indexing.started.connect(self._watch_indexing)
        self.indexing.finished.connect(self._on_indexed)
        saved = preferences().value("geometry")
        if not (isinstance(saved, QByteArray) and self.restoreGeometry(saved)):
            self.resize(_USUAL_SIZE.boundedTo(self.screen().availableSize() - _FRAME))

    @property
    def session(self) -> Session | None:
        return self.workspace.session if self.workspace else None

    def open_files(self, paths: Sequence[Path]) -> None:
        """Open a project, or make one of a model or of records."""
        if project := next(filter(_is_project, paths), None):
            self.open_project(project)
        else:
            from curator.gui.opening import flow

            flow.open_files(self, list(paths), self.open_project, self.summarise)

    def open_demo(self) -> None:
        from curator.project.demo import demo_copy

        run_blocking(self, "Opening the demo", lambda _: demo_copy(), self.open_project)

    def open_project(self, path: Path, *, alone: bool = True) -> None:
        """The open project stays open if this one cannot be."""
        path = path.absolute()
        if self.session and self.session.path.resolve() == path.resolve():
            return
        if alone and is_open_elsewhere(path):
            show_message(
                self,
                f"{path.name} is open in another window, on this computer or a colleague’s.",
                "If you open it here too, each window’s decisions are kept, and on any one topic "
                "the later decision wins.",
                actions=[("Open it here too", partial(self.open_project, path, alone=False))],
            )
            return
        try:
            PROJECT.open(path).close()
            self._adopt(Project.open(path, any_thread=True))
        except OutdatedFile:
            self._upgrade(path)
        except CuratorError as error:
            self._refuse(path, error)

    def summarise(self, text: str) -> None:
        """Say how the project that has just opened was made."""
        from curator.gui.first_visit import introduce

        if self.workspace:
            introduce(self.workspace, text)

    def close_project(self) -> None:
        if (workspace := self.workspace) is None:
            return
        workspace.release()
        self.workspace = None
        self.menus.follow(None)
        self.indexing.follow(None)
        self.status.follow(None)
        if self.vocabularies:
            self.vocabularies.set_session(None)
        self._screens.removeWidget(workspace)
        drop_jobs_within(workspace)
        workspace.session.close()
        workspace.deleteLater()
        self.safekeeping.release()
        self.setWindowTitle("Topic Curator")

    def event(self, event: QEvent) -> bool:
        if event.type() != QEvent.Type.UpdateRequest:
            return super().event(event)
        with holding_jobs():  # All painting happens within this event.
            return super().event(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.close_project()
        preferences().setValue("geometry", self.saveGeometry())

    def changeEvent(self, event: QEvent) -> None:
        """Coming back to the window shows what another window or a command did meanwhile."""
        super().changeEvent(event)
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow() and self.session:
            with suppress(CuratorError):
                self.session.catch_up()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _dropped(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths, workspace = _dropped(event.mimeData()), self.workspace
        if workspace is None or any(map(_is_project, paths)):
            self.open_files(paths)
            return
        source = workspace.session.catalogue.edition.source
        question = f"Is {paths[0].name} this model’s doc-topics or records?"
        way = ("Add to this project", partial(dialogs.add_files, workspace, paths))
        if workspace.session.shares and source and source.kind != "names":
            question = f"Is {paths[0].name} a newer export of this project’s catalogue?"
            way = ("Update this project", partial(dialogs.update, workspace, paths[0]))
        ways = [way, ("Start a new project", partial(self.open_files, paths))]
        show_message(self, question, actions=ways)

    def _upgrade(self, path: Path) -> None:
        from curator.gui.first_visit import offer_better_tags

        def work(progress: Progress) -> tuple[Project, str]:
            return Project.open(path, progress, any_thread=True), " ".join(progress.warnings)

        def finish(done: tuple[Project, str]) -> None:
            offer_better_tags(self._adopt(done[0]), done[1])

        run_blocking(self, "Upgrading the project", work, finish, partial(self._refuse, path))

    def _refuse(self, path: Path, error: CuratorError) -> None:
        restoring = [("Restore a backup…", partial(self._restore, path))]
        show_error(self, error, restoring if backups_of(path) else [])

    def _adopt(self, project: Project) -> Workspace:
        with ExitStack() as undo:
            undo.callback(project.close)
            session = Session(project)
            undo.callback(session.close)
            workspace = Workspace(session)
            undo.pop_all()
        self.close_project()
        self.workspace = workspace
        session.setParent(workspace)
        session.failed.connect(self.report_failure)
        session.waiting.connect(self._wait_for)
        workspace.remarked.connect(self.status.remark)
        workspace.hint_changed.connect(self._show_hint)
        self._screens.addWidget(workspace)
        self._screens.setCurrentWidget(workspace)
        workspace.setFocus()
        self.setWindowTitle(f"{session.path.stem.replace('[*]', '[*][*]')} – Topic Curator")
        self.status.follow(session)
        self._show_hint()
        self.safekeeping.keep(session.path)
        self.menus.follow(workspace)
        after_painting(workspace, partial(self._begin_work, workspace), AFTER_THE_PANES_MS)
        if session.is_read_only:
            show_message(
                self,
                f"{session.path.name} is read-only, or its folder is.",
                "You can read it and export from it, but decisions cannot be saved in it.",
                actions=[("Save a copy…", self._save_copy)],
                dismiss="Go on reading",
            )
        return workspace

    def _begin_work(self, workspace: Workspace) -> None:
        """Do what would have kept the project from appearing at once."""
        from curator.gui.first_visit import greet

        workspace.tally.start()
        remember_project(workspace.session.path)
        greet(workspace, self.status)
        workspace.session.rescore()
        self.indexing.follow(workspace.session)

    def _wait_for(self, job: Job, activity: str) -> None:
        wait_for(self, job, activity)

    def _show_hint(self) -> None:
        if self.workspace:
            self.status.hint(self.workspace.view.hint())

    def _choose_files(self) -> None:
        if paths := choose_files(self, "Open a project, a model or records"):
            self.open_files(paths)

    def _choose_folder(self) -> None:
        if folder := choose_folder(self, "Open a folder with a model or texts"):
            self.open_files([folder])

    def _train(self) -> None:
        from curator.gui.training import TrainingDialog

        path = choose_file(self, "Choose the records to train on")
        if path and path.suffix.lower() == SUFFIX:
            self.open_project(path)
        elif path:
            dialog = TrainingDialog(path, self)
            dialog.created.connect(self.open_project)
            dialog.remarked.connect(self.summarise)
            dialog.open()

    def _save_copy(self) -> None:
        if self.session:
            dialogs.save_copy(self, self.session, self.open_project)

    def _restore(self, path: Path) -> None:
        dialogs.restore(self, path, self.safekeeping.trouble, self.open_project)

    def _show_references(self) -> None:
        from curator.gui.references.manager import ReferenceManager

        ReferenceManager(self.indexing, self.session, self).open()

    def _index_folder(self) -> None:
        from curator.gui.references.manager import index_folder

        index_folder(self.indexing, self.session, self)

    def _show_vocabularies(self) -> None:
        from curator.gui.vocabularies import VocabularyManager

        if self.vocabularies is None:
            self.vocabularies = VocabularyManager(None, self)
            self.vocabularies.importing.connect(self.status.importing.watch)
            self.vocabularies.imported.connect(self.status.remark)
        self.vocabularies.set_session(self.session)
        self.vocabularies.open()

    def report_failure(self, error: CuratorError) -> None:
        """One fault may fail several things at once, and is reported once."""
        if self._failure:
            return
        ways: Ways = []
        path = error.path if isinstance(error, FileError) and error.__cause__ else None
        if self.session and path == self.session.path:
            ways = [
                ("Save a copy…", self._save_copy),
                ("Restore a backup…", partial(self._restore, self.session.path)),
            ]
        self._failure = show_error(self, error, ways)
        self._failure.finished.connect(self._forget_failure)

    def _forget_failure(self) -> None:
        self._failure = None

    def _show_topic(self, topic_id: str) -> None:
        if self.workspace:
            self.workspace.show_view("Topics", topic_id)

    def _watch_indexing(self, job: Job) -> None:
        self.status.indexing.watch(job, "Indexing…")

    def _on_indexed(self, store: Path) -> None:
        reference = self.session and self.session.sources.reference
        if self.session and reference and reference.resolve() == store.resolve():
            self.session.sources_changed.emit()
            self.session.rescore()
            self.status.remark(
                f"Indexing has ended. The topics are scored again with “{store.stem}”."
            )


def _is_project(path: Path) -> bool:
    """A damaged project counts too, so that its backups are offered."""
    try:
        with explained(path):
            return path.suffix.lower() == SUFFIX or PROJECT.recognises(path)
    except FileError:
        return False


def _dropped(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
