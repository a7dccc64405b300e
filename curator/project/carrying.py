"""What goes from one project to the next apart from topics: verdicts, subjects and exports."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, replace

import numpy as np

from curator.progress import Progress
from curator.project.exported import add_exported, load_exported
from curator.project.history import Change
from curator.project.identity import changed_keys, follow_records
from curator.project.project import Project
from curator.project.review import Standing, stand_in_key
from curator.project.subjects import approved_subjects
from curator.project.verdicts import load_verdicts


def renamed_keys(old: Project, new: Project, progress: Progress) -> dict[int, int] | None:
    """The new project's keys, where they differ. None if its ids name other records."""
    moved, is_other_collection = follow_records(old.catalogue, new.catalogue, progress)
    return None if is_other_collection else changed_keys(old.catalogue, new.catalogue, moved)


def carried_changes(old: Project, new: Project, renamed: Mapping[int, int]) -> Iterator[Change]:
    """The old verdicts and decisions on subjects, where the new project has none of its own.

    A subject with tags that the librarian confirmed keeps those, whatever becomes of its topic.
    """
    judged, decided = new.history.read("verdicts"), {*new.standings(), *approved_subjects(new)}
    keys = old.catalogue.edition.keys.tolist()
    confirmed = set()
    for verdict in load_verdicts(old, binding=True):
        tag = (verdict.subject_key, renamed.get(keys[verdict.record], keys[verdict.record]))
        # A stand-in for a label names a topic of the old model, which the new one does not have.
        if tag not in judged and not verdict.subject_key.startswith(stand_in_key()):
            # A random sample of the old model's tags is none of the new one's.
            origin = "question" if verdict.origin == "sample" else verdict.origin
            yield Change("verdicts", tag, [verdict.is_right, origin])
        if verdict.is_right:
            confirmed.add(verdict.subject_key)
    standings = {
        key: Standing(each.subject, "carried")
        for key, each in approved_subjects(old).items()
        if key in confirmed
    } | old.standings()
    for key, standing in standings.items():
        if key not in decided:
            examples = tuple((renamed.get(k, k), weight) for k, weight in standing.examples)
            yield Change("standings", (key,), asdict(replace(standing, examples=examples)))


def inherit_exports(old: Project, new: Project, renamed: Mapping[int, int]) -> None:
    """Let the new project know the tags that the old one put in the catalogue."""
    approved = approved_subjects(old)
    news = []
    for each in load_exported(old):
        # One that the old project has withdrawn is for the new one to go on removing.
        if each.subject.key in approved:
            each = replace(each, way="inherited plain" if each.is_plain else "inherited")
        keys = np.unique([renamed.get(key, key) for key in each.keys.tolist()])
        news.append(replace(each, keys=keys))
    add_exported(new, news)
