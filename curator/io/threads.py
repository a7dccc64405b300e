"""Sharing work between the cores, where numpy, scipy or onnxruntime lets go of Python's lock."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

Part = TypeVar("Part")
Result = TypeVar("Result")

THREADS = min(8, os.cpu_count() or 1)


def on_all_cores(work: Callable[[Part], Result], parts: Iterable[Part]) -> Iterator[Result]:
    """The results in order. `parts` is read in the caller's thread, and only a little ahead.

    `Executor.map` would read all the parts at once, until Python 3.14 gave it `buffersize`.
    """
    with ThreadPoolExecutor(THREADS) as pool:
        running: deque[Future[Result]] = deque()
        for part in parts:
            running.append(pool.submit(work, part))
            if len(running) > THREADS:
                yield running.popleft().result()
        yield from (each.result() for each in running)
