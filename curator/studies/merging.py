"""Merging colleagues' answers into a project: all of them, or none."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from curator.errors import CuratorError, FileError, explained
from curator.progress import Progress
from curator.project.history import Change, Key
from curator.project.project import Project
from curator.project.schema import PROJECT
from curator.strings import counted, fold, listed
from curator.studies.answers import raters
from curator.studies.ratings import Rating
from curator.studies.sheets import read_sheets
from curator.topics import TOP_WORDS

_TABLES = ("ratings", "intrusion_answers")


class Merged(NamedTuple):
    summary: str
    conflicts: list[str]
    """A line for each answer that was left out, because its rater also gave another."""


def merge(
    project: Project,
    paths: Sequence[Path],
    progress: Progress,
    encoding: str | None = None,
    *,
    overrule: bool = False,
) -> Merged:
    """Take in the answers of spreadsheets and of copies of the project, as one step.

    A file's date does not say which of two answers a rater meant, so neither is taken, unless
    `overrule` chooses the last file's.
    """
    names = {fold(name): name for name in raters(project)}
    incoming: dict[tuple[str, Key], list[tuple[str, dict[str, Any]]]] = {}
    for path in paths:
        for change in _answers_in(path, project, progress, encoding):
            typed, *rest = map(str, change.key)
            place = (change.table, (names.setdefault(fold(typed), typed), *rest))
            incoming.setdefault(place, []).append((path.name, _without_time(change.value)))
    changes, conflicts, known = [], [], 0
    for (table, key), answers in incoming.items():
        last = answers[-1][1]
        if stored := project.history.get(table, *key):
            answers.insert(0, ("the project", _without_time(stored)))
        if not overrule and any(answer != last for _, answer in answers):
            given = "; ".join(f"{_in_words(answer)} in {file}" for file, answer in answers)
            conflicts.append(f"{key[0]}, topic {key[-1]}: {given}")
        elif stored and _without_time(stored) == last:
            known += 1
        else:
            changes.append(Change(table, key, last))
    who = sorted({str(change.key[0]) for change in changes}, key=fold)
    project.history.apply(f"Merge the answers of {listed(who, 3)}", changes)
    merged = f"Merged {counted(len(changes), 'answer')} from {listed(who)}."
    lines = [merged if changes else "Nothing new to merge."]
    if known:
        lines.append(f"{counted(known, 'answer was', 'answers were')} here already.")
    if conflicts:
        some = counted(len(conflicts), "answer is", "answers are")
        lines.append(f"{some} in conflict with the same rater’s other one, and not merged.")
    return Merged("\n".join(lines), conflicts)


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
