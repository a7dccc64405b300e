"""Work done in child processes, which stream their results back and never outlive the parent."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from multiprocessing import resource_tracker
from multiprocessing.connection import wait
from typing import Any, TypeVar

from curator.errors import CuratorError
from curator.progress import Progress

_Message = TypeVar("_Message")
_CHECK_SECONDS = 0.05


class ChildStopped(CuratorError):
    """A child process died, or took more memory than it may."""


@dataclass(frozen=True)
class _End:
    error: Exception | None = None


def spare_cores() -> int:
    """How many children to share work among. Three at most, which keeps memory under 1 GB.

    In a child it is 1: a child can have no children, and must do its work itself.
    """
    if multiprocessing.current_process().daemon:
        return 1
    allowed = getattr(os, "sched_getaffinity", None)
    return min(3, len(allowed(0)) if allowed else os.cpu_count() or 1)


def keep_freed_memory() -> None:
    """Call before making and dropping many large arrays. On Linux it can halve their cost.

    glibc hands freed memory back to the system, only to fault it in again page by page, until it
    has seen a larger block freed. This one is never touched, so it costs nothing.
    """
    bytes(30 << 20)


def in_children(
    jobs: Sequence[Callable[[], Iterable[_Message]]], progress: Progress
) -> Generator[_Message, None, None]:
    """Run each job in a process of its own, and yield what the jobs yield, as it arrives.

    A job is a module-level generator function, or a `functools.partial` of one. Its messages keep
    their order. Its `CuratorError` is raised here, and so is one for a child that dies.
    `progress` pauses and cancels: a paused child stops once its pipe is full. Wrap the call in
    `contextlib.closing`, which kills the children when the loop is left early.
    """
    with ExitStack() as stack:
        pipes = [stack.enter_context(_child())[0] for _ in jobs]
        yield from _messages(pipes, jobs, progress.check)


class Sandbox:
    """One child for a series of jobs, any of which may crash or take too much memory.

    The child starts with the first job, and again after a job has stopped it. Close it after use.
    """

    def __init__(self, progress: Progress, most_memory: int) -> None:
        self._progress, self._most_memory = progress, most_memory
        self._stack = ExitStack()
        self._child: tuple[Any, int | None] | None = None

    def run(self, job: Callable[[], Iterable[_Message]]) -> list[_Message]:
        """All that the job yields. Jobs and their errors are as for `in_children`."""
        if multiprocessing.current_process().daemon:  # A child can have no children.
            return list(job())
        import psutil

        self._child = pipe, pid = self._child or self._stack.enter_context(_child())

        def check() -> None:
            self._progress.check()
            with suppress(psutil.Error):  # If the child has died, its pipe says so.
                if psutil.Process(pid).memory_info().rss > self._most_memory:
                    raise ChildStopped("A background process took too much memory.")

        try:
            return list(_messages([pipe], [job], check))
        except ChildStopped:
            self.close()
            raise

    def close(self) -> None:
        self._stack.close()
        self._child = None


def _messages(
    pipes: list[Any], jobs: Sequence[Callable[[], Iterable[_Message]]], check: Callable[[], None]
) -> Iterator[_Message]:
    try:
        for pipe, job in zip(pipes, jobs, strict=True):
            pipe.send(job)
        while pipes:
            check()
            ready: list[Any] = wait(pipes, _CHECK_SECONDS)
            for pipe in ready:
                message = pipe.recv()
                if not isinstance(message, _End):
                    yield message
                elif message.error:
                    raise message.error
                else:
                    pipes.remove(pipe)
    except (EOFError, OSError) as error:
        raise ChildStopped(
            "A background process stopped unexpectedly. The computer may have run out of memory."
        ) from error


@contextmanager
def _child() -> Iterator[tuple[Any, int | None]]:
    """The pipe to a new child, and its process id. (A pipe's class differs between systems.)"""
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_serve, args=(theirs,), daemon=True)
    with ours:
        with theirs, _interrupts_held():
            process.start()
        try:
            yield ours, process.pid
        finally:
            process.kill()
            process.join()
            process.close()


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A child inherits this mask, which shields it from Ctrl-C while Python starts up."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # Its first start would clear the mask.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # numpy would start a thread per core, and the children already share those out.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    keep_freed_memory()
    gc.set_threshold(50_000)  # As in the parent, which `cli.main` sets.
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):  # The parent has closed the pipe.
        while pipe.poll(None):
            pipe.send(_run_next_job(pipe))


def _run_next_job(pipe: Any) -> _End:
    try:
        for message in pipe.recv()():
            pipe.send(message)
    except CuratorError as error:
        return _End(error)
    except MemoryError:
        return _End(ChildStopped("The computer ran out of memory."))
    except Exception:
        return _End(RuntimeError(f"in a child process:\n{traceback.format_exc()}"))
    return _End()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
