"""Finding the subject that a name or a URI means."""

import re
from collections.abc import Iterable

from curator.advice.existing_subjects import subject_of
from curator.errors import CuratorError, FileError
from curator.project.exported import remembered_subjects
from curator.project.project import Project
from curator.project.review import as_subject
from curator.project.stored_advice import load_advice, load_sources
from curator.project.subjects import approved_subjects, own_subjects
from curator.strings import listed
from curator.subjects import Heading, Subject, is_uri, label_key, uri_key


class UnknownSubject(FileError):
    """No subject has the name that was given."""


def find_subject(project: Project, name: str, offered: Iterable[Subject] = ()) -> Subject:
    """The subject with this URI or text: the project's own, an offered one, or a heading.

    Raises `UnknownSubject` if there is none, and `CuratorError` if the text is that of several.
    """
    approved = [each.subject for each in approved_subjects(project).values()]
    for subjects in (approved, own_subjects(project).values(), offered):
        if found := _named(subjects, name):
            return found
    if found := _named(remembered_subjects(project), name):
        return found
    try:
        return Subject.of(_find_heading(project, name))
    except CuratorError:
        cause = f"there is no subject “{name}” in it or in its vocabulary."
        raise UnknownSubject(project.path, cause) from None


def chosen_subject(project: Project, label: str | None, heading: str | None) -> Subject | None:
    """What a command's or a call's `label` and `heading` name. The heading's own text wins.

    A label means a heading too if it is its URI, or spells out a heading of the records that has
    several subfields.
    """
    if heading:
        return Subject.of(_find_heading(project, heading))
    if label is None:
        return None
    if is_uri(label):
        return Subject.of(_find_heading(project, label))
    # Punctuation parts a heading's subfields, and reading every record's subjects is slow.
    recorded = _recorded(project, label) if re.search(r"[.,] |--", label) else None
    return as_subject(recorded if recorded and len(recorded.coded) > 1 else label)


def _named(subjects: Iterable[Subject], name: str) -> Subject | None:
    """The one of these with this URI, or failing that with this text."""
    by_key = {subject.key: subject for subject in subjects}
    if found := by_key.get(uri_key(name)) or by_key.get(label_key(name)):
        return found
    alike = [s for s in by_key.values() if label_key(s.label) == label_key(name)]
    if len(alike) > 1:
        uris = listed([subject.uri for subject in alike])
        raise CuratorError(
            f"“{name}” is the text of several headings. Name one by its URI: {uris}."
        )
    return alike[0] if alike else None


def _find_heading(project: Project, uri: str) -> Heading:
    """The heading with this URI, or this text if it has none: a vocabulary's, or the project's."""
    from curator.vocabulary.library import resolve_heading

    try:
        return resolve_heading(uri, load_sources(project).vocabulary, project.language())
    except CuratorError:
        own = (subject.heading for subject in own_subjects(project).values())
        suggested = (s.heading for each in load_advice(project).values() for s in each.suggestions)
        for heading in filter(None, (*own, *suggested)):
            if Subject.of(heading).key in (uri_key(uri), label_key(uri)):
                return heading
        if "://" not in uri and (recorded := _recorded(project, uri)):
            return recorded
        raise


def _recorded(project: Project, text: str) -> Heading | None:
    """The heading with exactly this text that a cataloguer gave some record."""
    held = (each for subjects in project.catalogue.existing_subjects() for each in subjects)
    subjects = (subject_of(each) for each in held if each.text == text)
    return next((each.heading for each in subjects if each and each.heading), None)
