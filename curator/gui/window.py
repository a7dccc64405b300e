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
from curator.gui.job_bar import run_blocking, wait_for
from curator.gui.jobs import drop_jobs_within, holding_jobs
from curator.gui.menus import Menus
from curator.gui.messages import show_error, show_message
from curator.gui.preferences import preferences, remember_project
from curator.gui.references.indexing import Indexing
from curator.gui.safekeeping import Safekeeping, is_open_elsewhere
from curator.gui.session import Session
from curator.gui.status_bar import StatusBar
from curator.gui.strips import Ways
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
        self.menus = Menus(self)
        self.welcome = Welcome(self.menus.actions)
        self._screens = QStackedWidget()
        self._screens.addWidget(self.welcome)
        self.setCentralWidget(self._screens)
        self.setStatusBar(self.status)
        self.setWindowTitle("Topic Curator")
        self.setAcceptDrops(True)
        self.welcome.project_wanted.connect(self.open_project)
        self.safekeeping.found_damage.connect(self.report_failure)
        self.safekeeping.warned.connect(self.status.remark)
        self.indexing.started.connect(lambda job: self.status.indexing.watch(job, "Indexing…"))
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

        try:
            self.open_project(demo_copy())
        except CuratorError as error:
            show_error(self, error)

    def open_project(self, path: Path, *, even_if_open_elsewhere: bool = False) -> None:
        """The open project stays open if this one cannot be."""
        path = path.absolute()
        if self.session and self.session.path.resolve() == path.resolve():
            return
        if not even_if_open_elsewhere and is_open_elsewhere(path):
            insist = partial(self.open_project, path, even_if_open_elsewhere=True)
            show_message(
                self,
                f"{path.name} is open in another window, on this computer or a colleague’s.",
                "If you open it here too, each window’s decisions are kept, and on any one topic "
                "the later decision wins.",
                actions=[("Open it here too", insist)],
            )
            return
        try:
            PROJECT.open(path).close()  # An older file is not to be upgraded on this thread.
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
            upgrade_vocabularies(progress)
            return Project.open(path, progress, any_thread=True), " ".join(progress.warnings)

        def finish(done: tuple[Project, str]) -> None:
            offer_better_tags(self._adopt(done[0]), done[1])

        run_blocking(self, "Upgrading the project", work, finish, partial(self._refuse, path))

    def _refuse(self, path: Path, error: CuratorError) -> None:
        restoring = [("Restore a backup…", partial(dialogs.restore, self, path))]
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
        session.waiting.connect(partial(wait_for, self))
        workspace.remarked.connect(self.status.remark)
        workspace.hint_changed.connect(lambda: self.status.hint(workspace.view.hint()))
        self._screens.addWidget(workspace)
        self._screens.setCurrentWidget(workspace)
        workspace.setFocus()
        # Qt takes '[*]' in a title for the place of its mark for unsaved changes.
        self.setWindowTitle(f"{session.path.stem.replace('[*]', '[*][*]')} – Topic Curator")
        self.status.follow(session)
        self.status.hint(workspace.view.hint())
        self.safekeeping.keep(session.path)
        self.menus.follow(workspace)
        after_painting(workspace, partial(self._begin_work, workspace), AFTER_THE_PANES_MS)
        if session.is_read_only:
            show_message(
                self,
                f"{session.path.name} is read-only, or its folder is.",
                "You can read it and export from it, but decisions cannot be saved in it.",
                actions=[("Save a copy…", partial(dialogs.save_copy, self))],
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

    def report_failure(self, error: CuratorError) -> None:
        """One fault may fail several things at once, and is reported once."""
        if self._failure:
            return
        ways: Ways = []
        path = error.path if isinstance(error, FileError) and error.__cause__ else None
        if self.session and path == self.session.path:
            ways = [
                ("Save a copy…", partial(dialogs.save_copy, self)),
                ("Restore a backup…", partial(dialogs.restore, self, self.session.path)),
            ]
        self._failure = show_error(self, error, ways)
        self._failure.finished.connect(self._forget_failure)

    def _forget_failure(self) -> None:
        self._failure = None

    def _on_indexed(self, store: Path) -> None:
        reference = self.session and self.session.sources.reference
        if self.session and reference and reference.resolve() == store.resolve():
            self.session.sources_changed.emit()
            self.session.rescore()
            self.status.remark(
                f"Indexing has ended. The topics are scored again with “{store.stem}”."
            )


def upgrade_vocabularies(_: Progress) -> None:
    """Opening an older vocabulary upgrades it, which is too slow to leave to the UI thread."""
    from curator.vocabulary.library import list_vocabularies

    list_vocabularies()


def _is_project(path: Path) -> bool:
    """A damaged project counts too, so that its backups are offered."""
    try:
        with explained(path):
            return path.suffix.lower() == SUFFIX or PROJECT.recognises(path)
    except FileError:
        return False


def _dropped(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
