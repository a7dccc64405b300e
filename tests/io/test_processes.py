import os
import time
from contextlib import closing
from functools import partial

import psutil
import pytest

from curator.errors import Cancelled, CuratorError, FileError
from curator.io.processes import ChildStopped, in_children
from curator.progress import Progress


def fail():
    yield "before"
    raise FileError("a.txt", "it is odd.")


def linger():
    yield os.getpid()
    time.sleep(600)


def test_each_childs_messages_arrive_in_order():
    messages = list(in_children([partial(range, 50), partial(range, 50, 99)], Progress()))
    assert [n for n in messages if n < 50] + [n for n in messages if n >= 50] == list(range(99))


@pytest.mark.parametrize(
    ("job", "error", "text"),
    [
        (fail, FileError, "a.txt: it is odd"),
        (partial(os._exit, 1), CuratorError, "stopped unexpectedly"),
        (partial(int, "a bug"), RuntimeError, "ValueError"),
    ],
)
def test_a_childs_failure_is_raised_in_the_parent(job, error, text):
    with pytest.raises(error, match=text):
        list(in_children([job], Progress()))


def test_cancelling_ends_a_busy_child():
    progress = Progress()
    with closing(in_children([linger], progress)) as messages:
        child = next(messages)
        progress.cancel()
        with pytest.raises(Cancelled):
            next(messages)
    assert not psutil.pid_exists(child)


def hoard():
    held = b"x" * 150_000_000
    yield from linger()
    yield held


def test_a_child_that_takes_too_much_memory_is_stopped():
    with pytest.raises(ChildStopped, match="too much memory"):
        list(in_children([hoard], Progress(), 140_000_000))
