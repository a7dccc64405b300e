"""The handle through which long work reports, warns and learns that it should stop."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from curator.errors import Cancelled

_REPORT_EVERY = 0.1
# An estimate from the first moments of a job jumps about too much to be worth showing.
_ESTIMATE_AFTER = 2.0


@dataclass(frozen=True)
class Report:
    """How far a job has come. `share` and `seconds_left` are None while unknown."""

    activity: str
    share: float | None = None
    seconds_left: float | None = None

    def __str__(self) -> str:
        text = self.activity if self.share is None else f"{self.activity} {self.share:.0%}"
        if self.seconds_left is None:
            return text
        if self.seconds_left < 90:
            return f"{text}, {max(1, round(self.seconds_left))} s left"
        return f"{text}, {round(self.seconds_left / 60)} min left"


class Progress:
    """Given to each long job. The job calls `update` and `warn`; any thread may steer it.

    `Progress()` reports to nobody and keeps its warnings in `warnings`.
    """

    def __init__(
        self,
        on_report: Callable[[Report], None] | None = None,
        on_warning: Callable[[str], None] | None = None,
    ) -> None:
        self.warnings: list[str] = []
        self._on_report = on_report
        self._on_warning = on_warning
        self._cancelled = False
        self._running = threading.Event()
        self._running.set()
        self._activity = ""
        self._began = self._reported = self._first_share = 0.0
        self._stage: tuple[float, float] | None = None

    def update(self, activity: str, done: float = 0, total: float | None = None) -> None:
        """Report `done` of `total`, then `check`. Cheap enough to call for every record."""
        self.check()
        now = time.monotonic()
        share = min(1.0, done / total) if total else None
        if self._stage:
            start, size = self._stage
            share = min(1.0, start + size * (share or 0.0))
        if activity != self._activity:
            self._activity = activity
            if not self._stage:
                self._began, self._first_share = now, share or 0.0
        elif now - self._reported < _REPORT_EVERY:
            return
        self._reported = now
        left = None
        if share and share > self._first_share and now - self._began > _ESTIMATE_AFTER:
            left = (now - self._began) * (1 - share) / (share - self._first_share)
        if self._on_report:
            self._on_report(Report(activity, share, left))

    @contextmanager
    def in_stages(self) -> Iterator[Callable[[float], None]]:
        """Report several activities as one job, with one share and one estimate of the time left.

        Call the given function as each stage begins, with its share of the whole time.
        A stage may have stages of its own.
        """
        outer = self._stage
        start, whole = outer or (0.0, 1.0)

        def begin(share: float) -> None:
            self._stage = (sum(self._stage or ()), share * whole)

        if outer is None:
            self._began, self._first_share = time.monotonic(), 0.0
        self._stage = (start, 0.0)
        try:
            yield begin
        finally:
            self._stage, self._activity = outer, ""

    def check(self) -> None:
        """Wait while paused, and raise `Cancelled` once cancelled."""
        if not self._running.is_set():
            paused = time.monotonic()
            self._running.wait()
            self._began += time.monotonic() - paused
        if self._cancelled:
            raise Cancelled

    def warn(self, message: str) -> None:
        """Tell the user something that does not stop the job."""
        self.warnings.append(message)
        if self._on_warning:
            self._on_warning(message)

    def cancel(self) -> None:
        self._cancelled = True
        self._running.set()

    def pause(self) -> None:
        if not self._cancelled:
            self._running.clear()

    def resume(self) -> None:
        self._running.set()

    @property
    def paused(self) -> bool:
        return not self._running.is_set()
