"""The open project as the window sees it: its current state, and signals when that changes."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar

from PySide6.QtCore import QObject, Signal

from curator.advice.advice import Advice
from curator.errors import CuratorError
from curator.gui.jobs import Job, holding_jobs
from curator.gui.worker import Work, Worker
from curator.progress import Progress
from curator.project.history import Step
from curator.project.project import Project
from curator.project.stored_advice import load_advice, load_sources, save_sources
from curator.project.subjects import ApprovedSubject, approved_subjects
from curator.subjects import Heading

if TYPE_CHECKING:
    from curator.project.catalogue import Catalogue
    from curator.project.exported import Exported
    from curator.project.learning import Learner
    from curator.records.record import Record
    from curator.vocabulary.vocabulary import Vocabulary

P = ParamSpec("P")
T = TypeVar("T")

# A step on more records than this, or with a longer log, would stall the window.
_MOST_RECORDS = 300
_LONGEST_LOG = 50_000
_RECORDS_CHANGED = "The records were changed elsewhere just now. Please look again."


class Session(QObject):
    """Owns the UI thread's connection. Views read its fields, and change them through `do`.

    They reach the project only through `read`, for what is quick, and through the two workers.
    """

    changed = Signal(object)
    """The `Step` just done, undone or redone. The fields are up to date by then."""
    advised = Signal(object)
    """The ids of the topics whose advice is new."""
    advising = Signal(object)
    """The `Job` that has begun to bring the advice up to date."""
    sources_changed = Signal()
    records_changed = Signal()
    """The records or the topics are others. It comes before `changed`."""
    waiting = Signal(object, str)
    """A `Job` that the user must wait for, and what it does."""
    failed = Signal(object)
    """The `CuratorError` that kept a change from being saved."""
    warned = Signal(str)
    announced = Signal(object, str)
    """A `Step` whose effect may be out of sight, and a remark on it. It comes after `changed`."""

    def __init__(self, project: Project, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.project = project
        self.path: Path = project.path
        self.is_read_only = project.is_read_only
        self._exported: list[Exported] | None = None
        self._read_contents()
        self.settings = project.settings()
        self.sources = load_sources(project)
        self.advice: dict[str, Advice] = {}
        """A topic may be absent until `rescore` has dealt with it."""
        with suppress(CuratorError):  # Damaged advice must not keep the user from their work.
            self.advice = load_advice(project)
        self.learning = Worker(self.path, self._is_shown, self)
        """For all that needs the tagger."""
        self.searching = Worker(self.path, self._is_shown, self)
        """For reading that is too slow for `read`, and should not wait for the tagger."""
        for worker in (self.learning, self.searching):
            worker.failed.connect(self.failed)
            worker.warned.connect(self.warned)
        self.mark = project.history.mark()
        """A token of the project's state, which changes with every step, undo and redo."""
        self._advice_job: Job | None = None
        self._last_step: Step | None = None
        self._is_closed = False
        self._changes: set[Job] = set()
        self._approved: dict[str, ApprovedSubject] | None = None
        self._vocabulary: Vocabulary | None = None
        self._language = self.project.language()

    @cached_property
    def catalogue(self) -> "Catalogue":
        """The records that the views show, until `records_changed`. Its first use loads numpy."""
        return self.project.catalogue

    @property
    def approved(self) -> dict[str, ApprovedSubject]:
        """The approved subjects, by key."""
        if self._approved is None:
            self._approved = approved_subjects(self.project)
        return self._approved

    @property
    def vocabulary(self) -> "Vocabulary | None":
        """The project's vocabulary, for the UI thread. It is closed when the sources change."""
        if self._vocabulary is None and self.sources.vocabulary:
            from curator.vocabulary.vocabulary import Vocabulary

            with suppress(CuratorError):  # Rescoring tells the user that it is unavailable.
                self._vocabulary = Vocabulary.open(self.sources.vocabulary, self._language)
        return self._vocabulary

    def read(
        self, look: Callable[Concatenate[Project, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run a function that only reads the project, and is quick at any size."""
        return look(self.project, *args, **kwargs)

    def do(
        self, act: Callable[Concatenate[Project, P], Step | None], *args: P.args, **kwargs: P.kwargs
    ) -> bool:
        """Run a function of `decisions`, or one like it. Returns whether it went through."""
        try:
            if self._changes:
                self.warned.emit("Please wait until the work under way has ended.")
                return False
            if self.catch_up():
                self.warned.emit(_RECORDS_CHANGED)
                return False
            with holding_jobs():
                if step := act(self.project, *args, **kwargs):
                    self._absorb(step)
        except CuratorError as error:
            self.failed.emit(error)
            return False
        return True

    def do_on_records(self, count: int, act: Callable[[Project], Step | None]) -> None:
        """`do` a step on this many records, as a job if they are many, and announce it."""
        self._do_announced(act, "Done: ", is_slow=count > _MOST_RECORDS)

    def change(
        self, activity: str, work: Work[T], on_done: Callable[[T], object] = lambda _: None
    ) -> None:
        """Make a slow change while the user waits. All that was learnt is stored before it."""
        edition, advising = self.catalogue.edition.number, self._advice_job
        if advising and advising.running:
            advising.cancel()  # It would find the file locked.
        else:
            advising = None

        def run(learner: "Learner", progress: Progress) -> T:
            if advising:
                advising.wait()
            if learner.project.catalogue.edition.number != edition:
                raise CuratorError(_RECORDS_CHANGED)
            learner.save()
            return work(learner, progress)

        def finish(result: T) -> None:
            self._changes.discard(job)
            self.catch_up()
            on_done(result)

        def end() -> None:
            self._changes.discard(job)
            if not self._is_closed:
                self.catch_up()  # A job that is cancelled too late has made its change.
                if advising:
                    self.rescore()

        job = self.learning.run(self, run, finish)
        job.ended.connect(end)
        self._changes.add(job)
        self.waiting.emit(job, activity)

    def catch_up(self) -> bool:
        """Show what another window or a command has done. Returns whether the records changed."""
        has_other_records = self.project.catch_up()
        if has_other_records or self.project.history.mark() != self.mark:
            rows = tuple(("reviews", (topic_id,)) for topic_id in self.project.topics)
            self._absorb(Step("Changes made elsewhere", "", datetime.now(UTC), False, rows))
        if load_sources(self.project) != self.sources:
            self._take_sources()
        return has_other_records

    def undo(self) -> None:
        is_slow = self.project.history.next_size(undoing=True) > _LONGEST_LOG
        self._do_announced(lambda project: project.history.undo(), "Undone: ", is_slow)

    def redo(self) -> None:
        is_slow = self.project.history.next_size(undoing=False) > _LONGEST_LOG
        self._do_announced(lambda project: project.history.redo(), "Done again: ", is_slow)

    def choose_sources(self, **chosen: Any) -> None:
        """Set fields of the project's `Sources`, and rescore."""
        if self.do(lambda project: save_sources(project, replace(self.sources, **chosen))):
            self._take_sources()

    def record(self, number: int) -> "Record":
        """With `is_ours` set on the subjects that came back from an earlier export."""
        from curator.project.exported import load_exported, with_ours_known

        (record,) = self.catalogue.get([number])
        if not record.subjects:
            return record
        if self._exported is None:
            self._exported = [each for each in load_exported(self.project) if each.is_plain]
        key = self.catalogue.edition.keys[number]
        return with_ours_known(record, (e.subject for e in self._exported if key in e.keys))

    def scope_note(self, heading: Heading | None) -> str:
        return self.vocabulary.scope_note(heading) if heading and self.vocabulary else ""

    def in_project(self, work: Callable[[Project, Progress], T]) -> Callable[[Progress], T]:
        """`work` as a job that has its own connection to the project."""

        def run(progress: Progress) -> T:
            with Project.open(self.path) as project:
                return work(project, progress)

        return run

    def rescore(self) -> None:
        """Bring the advice up to date in the background. What is still valid is not redone."""
        if self._advice_job:
            self._advice_job.cancel()
        earlier, job = self._advice_job, Job(self)
        deliver = partial(job.post, self._take_advice)

        def work(project: Project, progress: Progress) -> None:
            if earlier:
                earlier.wait()  # It may be about to save advice that this job outdates.
            deliver(load_advice(project))  # Another program may have stored some.
            # Imported here, off the UI thread, so that the window appears sooner.
            from curator.project.advising import refresh_advice

            refresh_advice(project, progress, deliver)
            for warning in progress.warnings:
                job.post(self.warned.emit, warning)

        self._advice_job = job
        job.start(self.in_project(work), on_error=self.failed.emit)
        self.advising.emit(job)

    def close(self) -> None:
        if self._advice_job:
            self._advice_job.cancel()
        self._is_closed = True
        self.learning.close()
        self.searching.close()
        self._close_vocabulary()
        self.project.close()

    def _do_announced(
        self, act: Callable[[Project], Step | None], prefix: str, is_slow: bool
    ) -> None:
        def announce(step: Step | None) -> None:
            if step:
                self.announced.emit(step, prefix + step.name)

        if is_slow:
            self.change("Saving", lambda learner, _: act(learner.project), announce)
        else:
            earlier = self._last_step
            if self.do(act) and self._last_step is not earlier:
                announce(self._last_step)

    def _is_shown(self, edition: int) -> bool:
        """Whether a worker's answer is of the records in the window. If not, it catches up."""
        if self._is_closed:
            return False
        if edition != self.catalogue.edition.number:
            self.catch_up()
            return False
        return True

    def _take_sources(self) -> None:
        self.sources = load_sources(self.project)
        self._close_vocabulary()
        self.sources_changed.emit()
        self.rescore()

    def _close_vocabulary(self) -> None:
        if self._vocabulary:
            self._vocabulary.close()
        self._vocabulary = None

    def _read_contents(self) -> None:
        project = self.project
        self._contents = project.contents
        vars(self).pop("catalogue", None)
        self._exported = None
        self.topics = project.topics
        self.reviews = project.reviews()
        self.shares = project.shares()
        last_run = project.runs()[-1]
        self.latest_topics = {t.id for t in project.model(last_run).topics} if last_run else set()
        """The topics that were found last, if any were added to the first model's."""

    def _take_advice(self, advice: dict[str, Advice]) -> None:
        # Advising is the first work to read a new project's records.
        if (language := self.project.language()) != self._language:
            self._language = language
            self._close_vocabulary()
            self.sources_changed.emit()
        changed = []
        for topic_id, given in advice.items():
            earlier = self.advice.get(topic_id)
            if earlier and not given.suggestions:
                # Scores come before labels: show the old labels meanwhile.
                given = replace(given, suggestions=earlier.suggestions)
            if given != earlier and topic_id in self.topics:
                self.advice[topic_id] = given
                changed.append(topic_id)
        if changed:
            self.advised.emit(changed)

    def _absorb(self, step: Step) -> None:
        """Bring the fields up to date with a step that is saved, and signal it."""
        self._last_step, self.mark = step, self.project.history.mark()
        if any(table != "verdicts" for table, _ in step.rows):
            self._approved = None
        before = self.settings
        self.settings = self.project.settings()
        outdated = any(
            getattr(before, name) != getattr(self.settings, name)
            for name in ("strictness", "never_suggest")
        )
        if self._contents != self.project.contents:
            self._read_contents()
            self.advice = {id: given for id, given in self.advice.items() if id in self.topics}
            self.records_changed.emit()
            outdated = True
        for topic_id in self.topics.keys() & {str(key) for (key,) in step.touches("reviews")}:
            review = self.project.review(topic_id)
            outdated |= review.struck != self.reviews[topic_id].struck
            self.reviews[topic_id] = review
        self.changed.emit(step)
        if outdated:
            self.rescore()
