"""The one job runner: a plain function on a thread, its outcome delivered on the UI thread."""

import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal, Slot
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from curator.errors import Cancelled, CuratorError
from curator.gui.messages import show_error
from curator.progress import Progress

T = TypeVar("T")

# Each call from Qt into Python waits this long for a busy worker to hand over the interpreter,
# and one repaint makes hundreds of calls. Python's default of 5 ms would stall the window.
_SWITCH_INTERVAL = 0.0001

_LONGEST_WAIT = 0.1

_running: set["Job"] = set()
_ui_is_idle = threading.Event()
_ui_is_idle.set()


@contextmanager
def holding_jobs() -> Iterator[None]:
    """Hold jobs at their next check while the UI thread runs this block.

    Most calls into Qt let go of the interpreter, and a busy job would take it every time.
    """
    was_idle = _ui_is_idle.is_set()
    _ui_is_idle.clear()
    try:
        yield
    finally:
        if was_idle:
            _ui_is_idle.set()


class _HeldProgress(Progress):
    def check(self) -> None:
        # The UI thread may itself be waiting for this job, so the hold does not last.
        if not _ui_is_idle.is_set() and not _ui_is_idle.wait(_LONGEST_WAIT):
            _ui_is_idle.set()
        super().check()


class Job(QObject):
    """A running function. Its signals, like all its callbacks, fire on the UI thread."""

    reported = Signal(object)
    """A `Report`."""
    ended = Signal()
    """Sent last, whatever the outcome."""
    _posted = Signal(object)

    def __init__(self, owner: QObject) -> None:
        super().__init__()
        self.owner = owner
        self._finished = threading.Event()
        self._dropped = False
        self._posted.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        self.progress: Progress = _HeldProgress(
            lambda report: self.post(self.reported.emit, report)
        )
        """Pause and resume through this. Its `warnings` are complete when the job ends."""

    @property
    def running(self) -> bool:
        return self in _running

    def cancel(self) -> None:
        """Ask the work to stop. From now on only `ended` is delivered."""
        self._dropped = True
        self.progress.cancel()

    def drop(self) -> None:
        """As `cancel`, but work that has begun runs to its end, for what it keeps on the way."""
        self._dropped = True

    def post(self, callback: Callable[..., object], *arguments: Any) -> None:
        """From the worker: call this on the UI thread, unless the job is cancelled by then."""

        def call() -> None:
            if not self._dropped and isValid(self.owner):
                callback(*arguments)

        self._posted.emit(call)

    def start(
        self,
        work: Callable[[Progress], T],
        on_done: Callable[[T], object] | None = None,
        on_error: Callable[[CuratorError], object] | None = None,
        executor: Executor | None = None,
    ) -> None:
        """See `run_job`. With an `executor` it waits its turn there, and may never begin."""
        owner = self.owner if isinstance(self.owner, QWidget) else None
        on_error = on_error or partial(show_error, owner)

        def run() -> None:
            try:
                if executor and self._dropped:
                    return
                result = work(self.progress)
                if on_done:
                    self.post(on_done, result)
            except Cancelled:
                pass
            except CuratorError as error:
                self.post(on_error, error)
            except Exception as bug:
                self.post(_raise, bug)
            finally:
                self._posted.emit(self._end)
                self._finished.set()

        sys.setswitchinterval(_SWITCH_INTERVAL)
        _running.add(self)
        if executor:
            executor.submit(run)
        else:
            threading.Thread(target=run).start()

    def wait(self) -> None:
        self._finished.wait()

    @Slot(object)
    def _deliver(self, call: Callable[[], None]) -> None:
        with holding_jobs():
            call()

    def _end(self) -> None:
        if self.running:
            _running.remove(self)
            if isValid(self.owner):
                self.ended.emit()


def run_job(
    owner: QObject,
    work: Callable[[Progress], T],
    on_done: Callable[[T], object] | None = None,
    on_error: Callable[[CuratorError], object] | None = None,
) -> Job:
    """Run `work` on a thread. It must touch no widget, and open its own database connections.

    `on_done` gets the result. `on_error` gets a `CuratorError`, which by default is shown in a
    message. Neither is called once the job is cancelled or `owner` is deleted. Any other
    exception is a bug, and is raised again on the UI thread.
    """
    job = Job(owner)
    job.start(work, on_done, on_error)
    return job


def jobs_running() -> bool:
    return bool(_running)


def drop_jobs_within(owner: QObject) -> None:
    """Stop delivering results to this object and its children, which Qt deletes only later."""
    for job in _running:
        each: QObject | None = job.owner if isValid(job.owner) else None
        while each is not None and each is not owner:
            each = each.parent()
        if each is owner:
            job.drop()


def stop_jobs() -> None:
    """Cancel every job, then wait for them all. Call it before the program ends."""
    jobs = list(_running)
    for job in jobs:
        job.cancel()
    for job in jobs:
        job.wait()
    _running.difference_update(jobs)


def _raise(bug: Exception) -> None:
    raise bug
