"""What goes from one project to the next apart from topics: verdicts, subjects and exports."""

from collections.abc import Iterator
from dataclasses import asdict, replace

import numpy as np

from curator.project.exported import add_exported, load_exported
from curator.project.history import Change
from curator.project.project import Project
from curator.project.review import Standing, stand_in_key
from curator.project.subjects import approved_subjects
from curator.project.verdicts import load_verdicts


def carried_changes(old: Project, new: Project) -> Iterator[Change]:
    """The old verdicts and decisions on subjects, where the new project has none of its own.

    A subject with tags that the librarian confirmed keeps those, whatever becomes of its topic.
    """
    judged, decided = new.history.read("verdicts"), {*new.standings(), *approved_subjects(new)}
    keys, renamed = old.catalogue.edition.keys.tolist(), _renamed_keys(old, new)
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


def inherit_exports(old: Project, new: Project) -> None:
    """Let the new project know the tags that the old one put in the catalogue."""
    approved, renamed = approved_subjects(old), _renamed_keys(old, new)
    news = []
    for each in load_exported(old):
        # One that the old project has withdrawn is for the new one to go on removing.
        if each.subject.key in approved:
            each = replace(each, way="inherited plain" if each.is_plain else "inherited")
        keys = np.unique([renamed.get(key, key) for key in each.keys.tolist()])
        news.append(replace(each, keys=keys))
    add_exported(new, news)


def _renamed_keys(old: Project, new: Project) -> dict[int, int]:
    """The new project's key for each record that the old one knows by another."""
    if (source := new.record_source()) is None:
        return {}
    before, now = (
        dict(zip(each.keys_as_read(source), each.edition.keys.tolist(), strict=True))
        for each in (old.catalogue, new.catalogue)
    )
    return {key: now[read] for read, key in before.items() if now.get(read, key) != key}
