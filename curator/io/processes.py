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
    """How many children to share work among. Three at most, which keeps memory under 1 GB."""
    if multiprocessing.current_process().daemon:  # A child does all its work itself.
        return 1
    allowed = getattr(os, "sched_getaffinity", None)
    return min(3, len(allowed(0)) if allowed else os.cpu_count() or 1)


def keep_freed_memory() -> None:
    """Call before making and dropping many large arrays. On Linux it can halve their cost.

    glibc returns each large freed block to the system, and must then fetch its pages anew. It stops
    doing so for blocks smaller than the largest that was freed (see M_MMAP_THRESHOLD in mallopt).
    So one large block is made and dropped. It is never written to, and costs nothing.
    """
    bytes(30 << 20)


def in_children(
    jobs: Sequence[Callable[[], Iterable[_Message]]],
    progress: Progress,
    most_memory: int | None = None,
) -> Generator[_Message, None, None]:
    """Run each job in a process of its own, and yield what the jobs yield, as it arrives.

    A job is a module-level generator function, or a `functools.partial` of one. Its messages keep
    their order, and its `CuratorError` is raised here. So is `ChildStopped`, for a child that dies
    or takes more than `most_memory` bytes. `progress` pauses and cancels: a paused child stops once
    its pipe is full. Wrap the call in `contextlib.closing`, which kills the children when the loop
    is left early.
    """
    if multiprocessing.current_process().daemon:  # A child can have no children.
        yield from (message for job in jobs for message in job())
        return
    with ExitStack() as stack:
        children = dict(stack.enter_context(_child()) for _ in jobs)
        try:
            for pipe, job in zip(children, jobs, strict=True):
                pipe.send(job)
            while children:
                progress.check()
                ready: list[Any] = wait(children, _CHECK_SECONDS)
                # Only a silent child is stopped, so that no message that it has sent is lost.
                if most_memory and not ready and max(map(_memory, children.values())) > most_memory:
                    raise ChildStopped("A background process took too much memory.")
                for pipe in ready:
                    message = pipe.recv()
                    if not isinstance(message, _End):
                        yield message
                    elif message.error:
                        raise message.error
                    else:
                        del children[pipe]
        except (EOFError, OSError) as error:
            cause = "The computer may have run out of memory."
            raise ChildStopped(f"A background process stopped unexpectedly. {cause}") from error


def _memory(pid: int | None) -> int:
    import psutil

    with suppress(psutil.Error):  # If the child has died, its pipe says so.
        return int(psutil.Process(pid).memory_info().rss)
    return 0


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
    resource_tracker.ensure_running()  # Starting it later would unblock SIGINT.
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
        pipe.send(_run_job(pipe))


def _run_job(pipe: Any) -> _End:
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
