"""Building stores in the background, one at a time, and giving each to the project that waits.

What is unfinished, and which project waits for what, is kept in the preferences. So both outlast
closing the project or the program.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from curator.errors import CuratorError
from curator.gui.jobs import Job, run_job
from curator.gui.messages import show_error, show_warnings
from curator.gui.preferences import preference, preferences
from curator.gui.session import Session
from curator.progress import Progress

if TYPE_CHECKING:
    from curator.reference.indexer import IndexReport

_UNFINISHED = "unfinished_indexing"
_AWAITED = "awaited_references"
_OTHER_ENCODING = "If that encoding is wrong, save the text as UTF-8 and make a new reference."

_Fetch = Callable[[Progress], object]


@dataclass(frozen=True)
class _Task:
    store: Path
    sources: tuple[Path, ...]
    fetch: _Fetch | None

    @property
    def note(self) -> str:
        """The task as a line of the preferences."""
        return json.dumps([str(self.store), list(map(str, self.sources))])


class Indexing(QObject):
    """The application has one. What Cancel stops stays stopped; what quitting stops resumes."""

    started = Signal(object)
    """The `Job` that has begun."""
    grew = Signal(object)
    """The path of a store that has saved more words, and so can score."""
    finished = Signal(object)
    """The path of a store on which work has ended, whatever the outcome."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.job: Job | None = None
        self._window = parent
        self._tasks: list[_Task] = []
        self._session: Session | None = None
        self.grew.connect(self._adopt)

    def follow(self, session: Session | None) -> None:
        """Call when a project is opened or closed: it may be waiting for a store."""
        self._session = session
        self._adopt()

    def promise(self, store: Path) -> None:
        """Make `store` the open project's reference as soon as it can score."""
        if session := self._session:
            wish = [str(store), str(session.sources.reference)]
            _save_wishes(_wishes() | {str(session.path.resolve()): wish})
            self._adopt()

    def forget(self, store: Path) -> None:
        """No project waits any longer for a store that the user has dropped."""
        _save_wishes(
            {project: wish for project, wish in _wishes().items() if wish[0] != str(store)}
        )

    def build(self, sources: Sequence[Path]) -> None:
        """Make a store of this text, which becomes the open project's reference."""
        from curator.reference.library import store_for

        def start(store: Path) -> None:
            self.promise(store)
            self.start(store, sources)

        named_after, taken = sources[0] if len(sources) == 1 else sources[0].parent, self.stores()
        run_job(self, lambda _: store_for(named_after, taken), start)

    def start(self, store: Path, sources: Sequence[Path], fetch: _Fetch | None = None) -> None:
        """Index now, or after the stores ahead of it. `fetch` first downloads the sources."""
        task = _Task(store.resolve(), tuple(s.resolve() for s in sources), fetch)
        if any(task.note == queued.note for queued in self._tasks):
            return
        # A download is not taken up again unasked, so it is noted only once it is complete.
        if fetch is None:
            _note(task, unfinished=True)
        self._tasks.append(task)
        self._begin_next()

    def resume_unfinished(self) -> None:
        """Take up what was running or waiting when the program last ended."""
        for line in preference(_UNFINISHED).splitlines():
            store, sources = json.loads(line)[:2]  # Release 1 stored a third item.
            self.start(Path(store), [Path(source) for source in sources])

    def stores(self) -> list[Path]:
        """The store that is being built, then those that wait their turn."""
        return list(dict.fromkeys(task.store for task in self._tasks))

    def _adopt(self) -> None:
        """Give the open project the store that it waits for, if that can score yet."""
        session, wishes = self._session, _wishes()
        if not (session and str(session.path.resolve()) in wishes):
            return
        from curator.reference.library import describe

        store, replaced = wishes.pop(str(session.path.resolve()))
        info = describe(Path(store)).info
        if info and info.words:
            _save_wishes(wishes)
            # A reference that the user has chosen meanwhile stands.
            if str(session.sources.reference) == replaced != store:
                session.choose_sources(reference=Path(store))

    def _begin_next(self) -> None:
        if self.job or not self._tasks:
            return
        self.job = job = Job(self)
        job.ended.connect(self._on_end)
        job.start(partial(self._work, job, self._tasks[0]), self._on_done, self._on_error)
        self.started.emit(job)

    def _work(self, job: Job, task: _Task, progress: Progress) -> IndexReport:
        from curator.reference.indexer import index
        from curator.reference.library import discard_downloads

        if task.fetch:
            task.fetch(progress)
            job.post(partial(_note, task, unfinished=True))
        grew = partial(job.post, self.grew.emit, task.store)
        report = index(task.store, task.sources, progress, on_growth=grew)
        if not report.failed:
            discard_downloads(task.sources)
        return report

    def _on_done(self, report: IndexReport) -> None:
        if self.job:
            check = [_OTHER_ENCODING] if report.encodings else []
            show_warnings(self._window, str(report), [*check, *self.job.progress.warnings])

    def _on_error(self, error: CuratorError) -> None:
        task = self._tasks[0]
        again = partial(self.start, task.store, task.sources, task.fetch)
        show_error(self._window, error, [("Try again", again)])

    def _on_end(self) -> None:
        self.job = None
        task = self._tasks.pop(0)
        _note(task, unfinished=False)
        self.finished.emit(task.store)
        self._begin_next()


def _note(task: _Task, *, unfinished: bool) -> None:
    notes = [line for line in preference(_UNFINISHED).splitlines() if line != task.note]
    preferences().setValue(_UNFINISHED, "\n".join([*notes, task.note] if unfinished else notes))


def _wishes() -> dict[str, list[str]]:
    """By project: the store that it waits for, and the reference that it had then."""
    return dict(json.loads(preference(_AWAITED, "{}")))


def _save_wishes(wishes: dict[str, list[str]]) -> None:
    preferences().setValue(_AWAITED, json.dumps(wishes))
