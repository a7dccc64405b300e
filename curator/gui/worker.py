"""A thread that keeps its own connection to the project, and all that it has learnt from it."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QObject, Signal

from curator.errors import CuratorError
from curator.gui.jobs import Job, run_job
from curator.progress import Progress
from curator.project.project import Project

if TYPE_CHECKING:
    from curator.project.learning import Learner

T = TypeVar("T")
Work = Callable[["Learner", Progress], T]
"""It runs on the worker's thread. The learner's `project` is up to date when it begins."""


class Worker(QObject):
    """Runs its jobs one after another."""

    began = Signal(object)
    """The `Job` whose turn has come."""
    failed = Signal(object)
    warned = Signal(str)

    def __init__(self, path: Path, is_shown: Callable[[int], bool], parent: QObject) -> None:
        """`is_shown` says whether the window shows the edition of the records with this number."""
        super().__init__(parent)
        self._path = path
        self._is_shown = is_shown
        self._thread = ThreadPoolExecutor(1)
        self._jobs: list[Job] = []
        self._learner: Learner | None = None

    def run(self, owner: QObject, work: Work[T], on_done: Callable[[T], object]) -> Job:
        """As `run_job`, after the jobs before it."""
        job = Job(owner)

        def run(progress: Progress) -> T:
            from curator.project.learning import Learner

            job.post(self.began.emit, job)
            self._learner = self._learner or Learner(Project.open(self._path))
            self._learner.project.catch_up()
            try:
                return work(self._learner, progress)
            finally:
                for warning in progress.warnings:
                    job.post(self.warned.emit, warning)

        self._jobs = [each for each in self._jobs if each.running] + [job]
        job.start(run, on_done, self.failed.emit, self._thread)
        return job

    def ask(self, owner: QObject, work: Work[T], on_done: Callable[[T], object]) -> Job:
        """As `run`. A result on another edition is dropped: its records have other numbers."""

        def numbered(learner: "Learner", progress: Progress) -> tuple[T, int]:
            return work(learner, progress), learner.project.catalogue.edition.number

        return self.run(owner, numbered, lambda done: self._is_shown(done[1]) and on_done(done[0]))

    def close(self) -> None:
        """Cancel the jobs. What has been learnt is then stored, in the background."""
        for job in self._jobs:
            job.cancel()
        if self._jobs:
            self._jobs = []
            self._thread.submit(self._close_project)
            run_job(self, lambda _: self._thread.shutdown())

    def _close_project(self) -> None:
        if self._learner:
            with self._learner.project, self._learner, suppress(CuratorError):
                self._learner.save()


class Inquiry:
    """Something that a view asks a worker again and again. Only the latest answer arrives."""

    def __init__(self, worker: Worker, owner: QObject) -> None:
        self._worker = worker
        self._owner = owner
        self._job: Job | None = None

    @property
    def is_open(self) -> bool:
        """Whether an answer is on its way."""
        return self._job is not None and self._job.running

    @property
    def was_cut_short(self) -> bool:
        """Whether the latest one failed, or was cancelled by the user."""
        return self._job is not None and not self._job.running

    def ask(self, work: Work[T], on_done: Callable[[T], object]) -> Job:
        def deliver(result: T) -> None:
            self._job = None
            on_done(result)

        self.drop()
        self._job = self._worker.ask(self._owner, work, deliver)
        return self._job

    def drop(self) -> None:
        if self._job:
            self._job.drop()
        self._job = None
