"""Keeping the open project safe: one window at a time, and backups."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from curator.errors import DAMAGED, CuratorError, FileError
from curator.gui.jobs import Job, run_job
from curator.progress import Progress
from curator.project.backups import back_up
from curator.project.project import Project

_FIRST_BACKUP_MS = 20_000
_BACKUP_EVERY_MS = 15 * 60_000


def _lock_of(path: Path) -> QLockFile:
    """The lock lies beside the project, so that it shows across a network share."""
    real = path.resolve()
    lock = QLockFile(str(real.with_name(f".{real.name}.lock")))
    lock.setStaleLockTime(0)
    return lock


def is_open_elsewhere(path: Path) -> bool:
    """A folder that allows no lock is no obstacle."""
    lock = _lock_of(path)
    if is_free := lock.tryLock(0):
        lock.unlock()
    return not is_free and lock.error() == QLockFile.LockError.LockFailedError


class Safekeeping(QObject):
    """Backs a project up soon after it opens, now and then, and when it closes."""

    found_damage = Signal(object)
    """The `FileError`. A backup reads the whole project, so it may be the first to notice."""
    warned = Signal(str)

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._path: Path | None = None
        self._last: Path | None = None
        self._lock: QLockFile | None = None
        self._job: Job | None = None
        self.troubles: dict[Path, str] = {}
        """Why a project's latest backup failed, if it did."""
        self._timer = QTimer(self)
        self._timer.timeout.connect(self.back_up)

    def keep(self, path: Path) -> None:
        self._path, self._lock = path, _lock_of(path)
        self._lock.tryLock(0)
        self._timer.start(_FIRST_BACKUP_MS)

    def release(self) -> None:
        self.back_up()
        self._timer.stop()
        if self._lock:
            self._lock.unlock()
        self._last, self._path, self._lock = self._path or self._last, None, None

    def back_up(self) -> None:
        self._timer.setInterval(_BACKUP_EVERY_MS)
        if (path := self._path) is None:
            return
        earlier = self._job

        def work(progress: Progress) -> None:
            if earlier:
                earlier.wait()
            _back_up(path, progress)

        self._job = run_job(self, work, partial(self._note, path), partial(self._note, path))

    def back_up_last(self) -> None:
        """Finish the backup that quitting cut short. It blocks: call it once the window is gone."""
        if self._last:
            with suppress(CuratorError):
                _back_up(self._last, Progress())

    def _note(self, path: Path, error: CuratorError | None) -> None:
        earlier, self.troubles[path] = self.troubles.get(path), str(error or "")
        if error is None or str(error) == earlier:
            return
        if isinstance(error, FileError) and error.cause == DAMAGED:
            self.found_damage.emit(error)
        else:
            self.warned.emit(f"No backup of “{path.stem}” could be made. {error}")


def _back_up(path: Path, progress: Progress) -> None:
    with Project.open(path) as project:
        back_up(project, progress)
