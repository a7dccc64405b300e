"""The tags that have gone to the catalogue, so that a later export can take them back.

Nobody tells the project whether a file was loaded. So a tag is remembered until an update shows
its record without it, at a time when it is no longer wanted. Undoing that update brings back
records that hold the tag, so it is then remembered again. So it is if the tag turns up later.
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from curator.project.checksums import store
from curator.project.editions import DIGEST
from curator.project.presence import is_copy, is_exact_copy
from curator.project.project import Project
from curator.project.review import subject_from
from curator.records.record import ExistingSubject, Record
from curator.subjects import Heading, Subject

Way = Literal["marked", "plain", "inherited", "inherited plain"]
"""A marked tag went out with our 883, and is known by that alone: one without it may be a
cataloguer's. A plain one is known only by this memory. An inherited one was exported by another
project, and stays in the catalogue until this one has something to say of its subject."""

# A row whose way is 'marked until 3' holds the tags that edition 3 of the records showed as gone.
_UNTIL = " until "
FILE = "file "
"""How the way starts in the rows that `deletions` keeps in the same table."""


@dataclass(frozen=True, eq=False)
class Exported:
    subject: Subject
    way: Way
    keys: NDArray[np.int64]
    """The keys of the records that it went on."""

    @property
    def is_plain(self) -> bool:
        return self.way.endswith("plain")

    @property
    def is_inherited(self) -> bool:
        return self.way.startswith("inherited")


def load_exported(project: Project) -> list[Exported]:
    found: dict[tuple[str, str, str], Exported] = {}
    for each, is_forgotten in _rows(project):
        if not is_forgotten:
            known = found.get(_identity(each))
            keys = np.union1d(known.keys, each.keys) if known else each.keys
            found[_identity(each)] = replace(known or each, keys=keys)
    return list(found.values())


def _rows(project: Project) -> Iterator[tuple[Exported, bool]]:
    """All that was ever exported, and whether an update has shown it to be gone."""
    query = "SELECT * FROM exported WHERE way NOT GLOB ? ORDER BY 1, 2, 3"
    for _, _, stored, value, keys in project.file.rows(query, f"{FILE}*"):
        way, _, edition = stored.partition(_UNTIL)
        each = Exported(subject_from(json.loads(value)), way, np.frombuffer(keys, DIGEST))
        yield each, bool(edition) and int(edition) <= project.catalogue.edition.number


def remembered_subjects(project: Project) -> list[Subject]:
    return [each.subject for each in load_exported(project)]


def remember(project: Project, written: Mapping[Subject, Iterable[int]], *, marked: bool) -> None:
    """Note the numbers of the records on which an export put each subject."""
    keys = project.catalogue.edition.keys
    way: Way = "marked" if marked else "plain"
    add_exported(
        project,
        [Exported(s, way, keys[np.fromiter(numbers, np.intp)]) for s, numbers in written.items()],
    )


def add_exported(project: Project, news: Iterable[Exported]) -> None:
    with project.file.writing():
        known = {_identity(each): each.keys for each in load_exported(project)}
        for each in news:
            keys = np.union1d(known.get(_identity(each), each.keys), each.keys)
            known[_identity(each)] = keys
            save_exported(project, replace(each, keys=keys))


def forget(project: Project, exported: Exported, gone: NDArray[np.int64]) -> None:
    """Forget the tag on the records with these keys, from the present edition on."""
    save_exported(project, replace(exported, keys=np.setdiff1d(exported.keys, gone)))
    key, label, way = _identity(exported)
    identity = key, label, f"{way}{_UNTIL}{project.catalogue.edition.number}"
    query = "SELECT * FROM exported WHERE (subject, label, way) = (?, ?, ?)"
    for *_, records in project.file.rows(query, *identity):
        gone = np.union1d(gone, np.frombuffer(records, DIGEST))
    _save(project, identity, replace(exported, keys=gone))


def recall_undone(project: Project) -> None:
    """Remember for good what undone updates forgot. Call it before making another edition."""
    ways = project.file.column("SELECT DISTINCT way FROM exported")
    present = project.catalogue.edition.number
    if undone := [(way,) for way in ways if int(way.partition(_UNTIL)[2] or 0) > present]:
        for each in load_exported(project):
            save_exported(project, each)
        project.db.executemany("DELETE FROM exported WHERE way = ?", undone)


def save_exported(project: Project, exported: Exported) -> None:
    _save(project, _identity(exported), exported)


def _save(project: Project, identity: tuple[str, str, str], exported: Exported) -> None:
    if len(exported.keys):
        value, keys = json.dumps(asdict(exported.subject)), exported.keys.astype(DIGEST).tobytes()
        store(project.db, "exported", [(*identity, value, keys)])
    else:
        project.db.execute("DELETE FROM exported WHERE (subject, label, way) = (?, ?, ?)", identity)


def recognise_ours(project: Project, numbers: Sequence[int]) -> None:
    """Remember the tags of ours that have turned up on these records, fresh from the catalogue.

    One that was forgotten is back if an old file was loaded late. But a cataloguer may as well have
    given it, so it counts as marked: without our 883 it is only listed.
    """
    catalogue, source, rows = project.catalogue, project.record_source(), list(_rows(project))
    if source is None or not (rows or source.kind == "marc"):
        return
    existing, keys = catalogue.existing_subjects(), catalogue.edition.keys
    fresh, lacking, returned = np.array(numbers, np.intp), set(), []
    for each, is_forgotten in rows:
        back = []
        for number in np.intersect1d(catalogue.numbers_of_keys(each.keys), fresh).tolist():
            copies = [held for held in existing[number] if is_copy(each.subject, held)]
            if not copies:
                lacking.add(number)
            elif is_forgotten and (each.is_plain or any(held.is_ours for held in copies)):
                back.append(number)
        if back:
            returned.append(Exported(each.subject, "marked", keys[back]))
    add_exported(project, returned)
    # Where a tag of ours is missing, a strange one with our 883 may have been typed over it.
    _inherit(project, {number: existing[number] for number in numbers if number not in lacking})


def _inherit(project: Project, subjects: Mapping[int, Iterable[ExistingSubject]]) -> None:
    """Note the tags with our 883 that this project did not export, given each record's subjects."""
    found: dict[ExistingSubject, list[int]] = defaultdict(list)
    for number, held in subjects.items():
        for subject in held:
            if subject.is_ours:
                found[subject].append(number)
    known, keys, news = load_exported(project), project.catalogue.edition.keys, []
    for marked, records in found.items():
        own = [each.keys for each in known if is_copy(each.subject, marked)]
        unknown = np.setdiff1d(keys[records], np.concatenate([np.empty(0, DIGEST), *own]))
        news.append(Exported(as_subject(marked), "inherited", unknown))
    add_exported(project, news)


def with_ours_known(record: Record, plain: Iterable[Subject]) -> Record:
    """The record, with `is_ours` set on the subjects that went on it with no mark."""
    plain = list(plain)
    subjects = tuple(
        replace(each, is_ours=True) if any(is_exact_copy(ours, each) for ours in plain) else each
        for each in record.subjects
    )
    return replace(record, subjects=subjects)


def cataloguers_subjects(
    project: Project, numbers: NDArray[np.integer] | None = None
) -> list[tuple[ExistingSubject, ...]]:
    """The own subjects of these records or of all, without any that may be this program's."""
    catalogue = project.catalogue
    if numbers is None:
        numbers, existing = np.arange(len(catalogue)), catalogue.existing_subjects()
    else:
        existing = [record.subjects for record in catalogue.stream(numbers)]
    places = np.full(len(catalogue) + 1, -1)
    places[numbers] = np.arange(len(numbers))
    for each in load_exported(project):
        for place in places[catalogue.numbers_of_keys(each.keys)].tolist():
            if place >= 0 and existing[place]:
                existing[place] = tuple(s for s in existing[place] if not is_copy(each.subject, s))
    return [held and tuple(s for s in held if not s.is_ours) for held in existing]


def as_subject(existing: ExistingSubject) -> Subject:
    """The subject that an export would write in the same way."""
    if existing.field == "653" and not existing.uri:
        return Subject(existing.text)
    heading = Heading(existing.text, existing.uri, existing.vocabulary, field=existing.field)
    return Subject.of(replace(heading, indicator=existing.indicator, coded=existing.subfields))


def _identity(exported: Exported) -> tuple[str, str, str]:
    return exported.subject.key, exported.subject.label, exported.way
