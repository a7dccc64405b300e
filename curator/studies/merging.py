"""Merging colleagues' answers into a project: all of them, or none."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from curator.errors import CuratorError, FileError, explained
from curator.progress import Progress
from curator.project.history import Change, Key, Step
from curator.project.project import Project
from curator.project.schema import PROJECT
from curator.strings import counted, fold, listed
from curator.studies.answers import raters
from curator.studies.ratings import Rating
from curator.studies.sheets import read_sheets
from curator.topics import TOP_WORDS

_TABLES = ("ratings", "intrusion_answers")


@dataclass(frozen=True)
class Conflict:
    """One rater's different answers to one question. No file's date says which they meant."""

    answers: tuple[tuple[str, Change], ...]
    """Each answer with the name of its file. The project's own comes first, if it has one."""

    def __str__(self) -> str:
        rater, *_, topic_id = self.answers[0][1].key
        given = "; ".join(f"{_in_words(change.value)} in {place}" for place, change in self.answers)
        return f"{rater}, topic {topic_id}: {given}"


@dataclass(frozen=True)
class Merge:
    """What some files add to a project. `str()` gives the summary, once it is applied."""

    changes: tuple[Change, ...]
    known: int
    """Answers that the project has already."""
    conflicts: tuple[Conflict, ...]
    """These are not among the changes."""
    overruled: int = 0

    @property
    def raters(self) -> list[str]:
        return sorted({str(change.key[0]) for change in self.changes}, key=fold)

    def overruling(self) -> "Merge":
        """The same merge, with each conflict settled by the last file that answers it."""
        last = tuple(conflict.answers[-1][1] for conflict in self.conflicts)
        return Merge(self.changes + last, self.known, (), len(last))

    def __str__(self) -> str:
        lines = ["Nothing new to merge."]
        if self.changes:
            lines = [f"Merged {counted(len(self.changes), 'answer')} from {listed(self.raters)}."]
        if self.overruled:
            lines.append(f"{self.overruled:,} of them replaced the same rater’s other answer.")
        if self.known:
            lines.append(f"{counted(self.known, 'answer was', 'answers were')} here already.")
        if self.conflicts:
            answers = counted(len(self.conflicts), "answer is", "answers are")
            lines.append(f"{answers} in conflict with the same rater’s other one, and not merged.")
        return "\n".join(lines)


def plan_merge(
    project: Project, paths: Sequence[Path], progress: Progress, encoding: str | None = None
) -> Merge:
    """Read and check spreadsheets and copies of the project. Nothing is written."""
    names = {fold(name): name for name in raters(project)}
    incoming: dict[tuple[str, Key], list[tuple[str, Change]]] = {}
    for path in paths:
        for change in _answers_in(path, project, progress, encoding):
            typed, *rest = change.key
            key = (names.setdefault(fold(str(typed)), str(typed)), *rest)
            answer = replace(change, key=key, value=_without_time(change.value))
            incoming.setdefault((change.table, key), []).append((path.name, answer))
    present = {table: project.history.read(table) for table in _TABLES}
    changes, conflicts, known = [], [], 0
    for (table, key), answers in incoming.items():
        if here := present[table].get(key):
            answers.insert(0, ("the project", Change(table, key, _without_time(here))))
        first = answers[0][1]
        if any(change.value != first.value for _, change in answers):
            conflicts.append(Conflict(tuple(answers)))
        elif here:
            known += 1
        else:
            changes.append(first)
    return Merge(tuple(changes), known, tuple(conflicts))


def apply_merge(project: Project, merge: Merge) -> Step | None:
    return project.history.apply(f"Merge the answers of {listed(merge.raters, 3)}", merge.changes)


def _without_time(answer: Mapping[str, Any]) -> dict[str, Any]:
    """Projects from release 1 hold the time of each answer, which is no part of it."""
    return {key: value for key, value in answer.items() if key != "at"}


def _in_words(answer: Mapping[str, Any]) -> str:
    if "score" not in answer:
        return listed(answer["chosen"])
    rating = Rating.from_json(answer)
    more = {"best": rating.best_word, "worst": " ".join(rating.worst_words), "label": rating.label}
    details = ", ".join(f"{name} “{value}”" for name, value in more.items() if value)
    return f"{rating.score} ({details})" if details else str(rating.score)


def _answers_in(
    path: Path, project: Project, progress: Progress, encoding: str | None
) -> list[Change]:
    with explained(path):
        is_project = PROJECT.recognises(path)
    if is_project:
        with Project.open(path, progress, leave_unchanged=True) as copy:
            found = _read_copy(copy, project)
    else:
        found = read_sheets(path, project, progress, encoding)
    if not found:
        raise FileError(path, "it holds no answers yet. Was it saved after it was filled in?")
    return found


def _read_copy(copy: Project, project: Project) -> list[Change]:
    """Either may have gained topics since the copy was made, so only some must be the same."""
    found = [Change(t, key, value) for t in _TABLES for key, value in copy.history.read(t).items()]
    answered = {change.key[-1] for change in found}
    for id, topic in copy.topics.items():
        ours = project.topics.get(id)
        if (ours.words[:TOP_WORDS] != topic.words[:TOP_WORDS]) if ours else id in answered:
            cause = f"it is a project of another model: topic {id} is not the same here."
            raise FileError(copy.path, cause)
    for change in found:
        if change.table == "ratings":
            rater, topic_id = map(str, change.key)
            try:
                Rating.from_json(change.value).checked_json(project.topic(topic_id))
            except CuratorError as error:
                raise FileError(copy.path, f"{rater} on topic {topic_id}: {error}") from None
    return found
