"""An open project. The commands for subjects and tags are made of these calls."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Self

from curator.advice.advice import ranked
from curator.api import results
from curator.api.scoring import StrPath, advice_fields, warning_progress
from curator.errors import CuratorError
from curator.progress import Progress
from curator.project import decisions, subject_decisions, verdicts
from curator.project.learning import Learner
from curator.project.lookup import UnknownSubject, chosen_subject, find_subject
from curator.project.project import Project
from curator.project.review import as_subject
from curator.project.tags import Tagging, assign_tags
from curator.subjects import Subject, is_uri
from curator.tagging.data import Origin

if TYPE_CHECKING:
    from curator.project.update import Updated


def open_project(path: StrPath) -> "OpenProject":
    """Open a .curator file. Close it, or use it in a `with` statement."""
    progress = warning_progress()
    return OpenProject(Project.open(Path(path), progress), progress)


class OpenProject:
    """A project, for use on one thread. Each decision is saved at once, and can be undone.

    A subject is named by its URI, or by its text. A call that fails changes nothing.
    """

    def __init__(self, project: Project, progress: Progress) -> None:
        self._file = project
        self._progress = progress
        self._learner = Learner(self._file)

    def topics(self) -> list[results.ReviewedTopic]:
        """Every topic, best first."""
        from curator.project.advising import current_advice

        project = self._project
        advice, reviews = current_advice(project, self._progress), project.reviews()
        return [
            results.ReviewedTopic(
                id,
                project.topics[id].words,
                **advice_fields(advice[id]),
                decision=reviews[id].decision,
                label=reviews[id].label or None,
                subjects=tuple(
                    results.Label(s.label, "review", s.uri or None) for s in reviews[id].subjects
                ),
                records=tuple(project.catalogue.ids(project.catalogue.best_records(id))),
            )
            for id in ranked(advice)
        ]

    def approve(
        self,
        topic_id: str,
        label: str | None = None,
        *,
        heading: str | None = None,
        also: bool = False,
    ) -> None:
        """Approve a topic with this label or heading, or with the one that it has.

        With `also`, the topic keeps its subjects and gains this one.
        """
        project = self._project
        subject = chosen_subject(project, label, heading)
        if also and subject:
            decisions.decide(project, [str(topic_id)], "approved", also=[subject])
        else:
            decisions.decide(project, [str(topic_id)], "approved", subject)

    def mark_junk(self, topic_id: str) -> None:
        decisions.decide(self._project, [str(topic_id)], "junk")

    def reset(self, topic_id: str) -> None:
        """Forget a topic's decision and subjects."""
        decisions.reset(self._project, [str(topic_id)])

    def subjects(self) -> list[results.ApprovedSubject]:
        """The approved subjects, those with the most tags first."""
        tagging = self._tagging()
        counts = tagging.counts()
        found = [
            results.ApprovedSubject(*_named(each.subject), counts[key], each.topic_ids)
            for key, each in tagging.approved.items()
        ]
        return sorted(found, key=lambda subject: -subject.tags)

    def proposals(self, limit: int = 50) -> list[results.Proposal]:
        """Undecided subjects, the most worthwhile first."""
        ids = self._project.catalogue.ids
        return [
            results.Proposal(*_named(each.subject), tuple(ids(each.records)), each.reason)
            for each in self._learner.proposals(_count(limit), self._progress)
        ]

    def accept(self, *subjects: str) -> None:
        """Approve proposals, or any headings, and let each find its records."""
        subject_decisions.accept(self._project, [*map(self._find, subjects)])

    def reject(self, *subjects: str) -> None:
        """Turn proposals down, or withdraw subjects from all their topics and records."""
        subject_decisions.reject(self._project, [*map(self._find, subjects)])

    def rename(self, subject: str, label: str | None = None, *, heading: str | None = None) -> None:
        """Give a subject another label or a heading. If another subject has that, they merge."""
        project = self._project
        new = chosen_subject(project, label, heading) or Subject("")
        old = self._find(subject)
        if old.key in project.standings():
            self._tagging()  # An accepted subject takes its stored tags along as examples.
        subject_decisions.rename(project, [old], new)

    def questions(self, limit: int = 20) -> list[results.Question]:
        """The tags most worth checking."""
        catalogue = self._project.catalogue
        asked = self._learner.questions(_count(limit), self._progress)
        records = catalogue.get(question.record for question in asked)
        return [
            results.Question(record.id, record.title, *_named(each.subject), each.confidence)
            for each, record in zip(asked, records, strict=True)
        ]

    def answer(self, answers: Iterable[tuple[str, str, bool]]) -> None:
        """Say whether tags are right, as (record id, subject, is_right). It is one step."""
        project, given = self._project, list(answers)
        subjects = {name: self._find(name) for name in dict.fromkeys(name for _, name, _ in given)}
        drawn = self._learner.drawn_at_random(len(given), self._progress) if given else set()
        said: dict[tuple[int, str], verdicts.Answer] = {}
        for id, name, is_right in given:
            if is_right not in (True, False):
                raise CuratorError("An answer is True or False.")
            record, subject = project.catalogue.number_of(str(id)), subjects[name]
            tag = (record, subject.key)
            origin: Origin = "sample" if tag in drawn else "question"
            answer = verdicts.Answer(record, subject, bool(is_right), origin)
            if said.setdefault(tag, answer) != answer:
                raise CuratorError(f"The answers on “{subject.label}” for record {id} disagree.")
        verdicts.answer(project, list(said.values()))

    def precision(self) -> results.Precision | None:
        """How many of the tags are right, or None until a random question has been answered."""
        found = self._tagging().estimate()
        if found.precision is None:
            return None
        return results.Precision(found.precision, *found.interval, found.sampled)

    def suggestions(self, record_id: str, limit: int = 5) -> list[results.Suggestion]:
        """Subjects for one record, approved or not, best first."""
        record = self._project.catalogue.number_of(str(record_id))
        found = self._learner.suggestions(record, _count(limit), self._progress)
        return [results.Suggestion(*_named(subject), float(chance)) for subject, chance in found]

    def tags(self, record_id: str) -> list[results.Tag]:
        """A record's tags, surest first, each with its evidence."""
        tagging = self._tagging()
        record = self._file.catalogue.number_of(str(record_id))
        return [
            results.Tag(
                *_named(tag.subject),
                tag.confidence,
                tag.is_confirmed,
                (tag.reason,)
                if tag.confidence is None
                else self._learner.evidence(record, tag.subject, self._progress).sentences,
            )
            for tag in tagging.on(record)
        ]

    def add_tag(self, subject: str, *record_ids: str) -> None:
        """Put any subject on records. Text that names no subject becomes a typed label."""
        project = self._project
        try:
            found = find_subject(project, subject)
        except UnknownSubject:
            found = self._find(subject) if is_uri(subject) else as_subject(subject)
        verdicts.set_tags(project, found, self._numbers(record_ids), True)

    def remove_tag(self, subject: str, *record_ids: str) -> None:
        """Take a subject off records, and keep it off."""
        verdicts.set_tags(self._project, self._find(subject), self._numbers(record_ids), False)

    def choose_tags(self, sureness: str) -> None:
        """Tag by confidence, at one of the levels from 'most' to 'surest'; or by 'weight'."""
        decisions.choose_tags(self._project, sureness)

    def update(self, records: StrPath, *, retire_missing: bool = False) -> "Updated":
        """Add the new records of a newer export, and refresh the changed ones."""
        from curator.project.update import update_project

        return update_project(
            self._project, Path(records), self._progress, retire_missing=retire_missing
        )

    def find_topics(self, among: str = "untagged", topics: int | None = None) -> list[str]:
        """Add topics from the 'untagged' records, or the 'new' ones. Returns their ids."""
        from curator.project.runs import find_more_topics

        self._file.catch_up()
        return find_more_topics(self._learner, among, self._progress, topics)

    def split_topic(self, topic_id: str, topics: int | None = None) -> list[str]:
        """Add topics from one topic's records alone. Returns their ids."""
        from curator.project.runs import split_topic

        return split_topic(self._project, str(topic_id), self._progress, topics)

    def undo(self) -> str | None:
        """Take back the last step, and return its name, or None if there is none."""
        step = self._project.history.undo()
        return step.name if step else None

    def redo(self) -> str | None:
        step = self._project.history.redo()
        return step.name if step else None

    def export(
        self,
        path: StrPath,
        format: str | None = None,
        *,
        threshold: float | None = None,
        force: bool = False,
        title: str = "",
        record_url: str = "",
        fields: Iterable[str] | None = None,
    ) -> None:
        """Write the approved tags in one of the formats of `curator export`.

        `title`, `record_url` and `fields` are for a site.
        """
        from curator.export import run

        if isinstance(fields, str):
            fields = [fields]
        options = run.ExportOptions(
            threshold=threshold,
            title=title,
            record_url=record_url,
            fields=None if fields is None else tuple(fields),
        )
        if threshold is None:
            self._tagging()  # The export then finds the scores stored, and learns nothing again.
        run.export(self._project, Path(path), format, options, self._progress, force=force)

    def close(self) -> None:
        self._learner.close()
        self._file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def _project(self) -> Project:
        """The project as it is now, whatever other programs have done to it."""
        self._file.catch_up()
        return self._file

    def _tagging(self) -> Tagging:
        tagging = assign_tags(self._file, None, self._progress, self._learner)
        self._learner.save()
        return tagging

    def _find(self, name: str) -> Subject:
        if not isinstance(name, str):
            raise CuratorError("A subject is named by its URI, or by its text if it has none.")
        return self._learner.find(name, self._progress)

    def _numbers(self, record_ids: Iterable[str]) -> list[int]:
        return [self._file.catalogue.number_of(id) for id in dict.fromkeys(map(str, record_ids))]


def _named(subject: Subject) -> tuple[str, str | None]:
    return subject.label, subject.uri or None


def _count(limit: int) -> int:
    if limit < 0:
        raise CuratorError(f"A limit cannot be negative, as {limit} is.")
    return limit
