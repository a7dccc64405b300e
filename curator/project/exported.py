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

from curator.project.catalogue import Catalogue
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
    """Remember the tags of ours that have turned up on these records, fresh from the catalogue."""
    catalogue, source = project.catalogue, project.record_source()
    fresh, is_known = np.array(numbers, np.intp), np.zeros(len(catalogue), bool)
    news = []
    for each, is_forgotten in _rows(project):
        on = catalogue.numbers_of_keys(each.keys)
        on = on[np.isin(on, fresh)]
        is_known[on] = True
        if is_forgotten and (back := _come_back(catalogue, each, on)):
            news.append(Exported(each.subject, "marked", catalogue.edition.keys[back]))
    if source and source.kind == "marc":
        # Where we know of a tag, a strange one with our 883 may be a cataloguer's, who has typed
        # over our field or a copy of it.
        news += _inherited(catalogue, fresh[~is_known[fresh]].tolist())
    add_exported(project, news)


def _come_back(catalogue: Catalogue, forgotten: Exported, numbers: NDArray[np.int32]) -> list[int]:
    """Those of the records that have the tag again, as when an old file is loaded late.

    A cataloguer may as well have given it, so it counts as marked: with no 883 it is only listed.
    """
    return [
        number
        for number, record in zip(numbers.tolist(), catalogue.stream(numbers), strict=True)
        if any(
            is_copy(forgotten.subject, held) and (held.is_ours or forgotten.is_plain)
            for held in record.subjects
        )
    ]


def _inherited(catalogue: Catalogue, numbers: Iterable[int]) -> list[Exported]:
    """The tags with our 883 on these records, to which this project has exported nothing."""
    existing, keys = catalogue.existing_subjects(), catalogue.edition.keys
    found: dict[ExistingSubject, list[int]] = defaultdict(list)
    for number in numbers:
        for subject in existing[number]:
            if subject.is_ours:
                found[subject].append(number)
    return [Exported(as_subject(marked), "inherited", keys[on]) for marked, on in found.items()]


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
