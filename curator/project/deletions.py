"""Noticing that a cataloguer has deleted one of our tags in the catalogue, which counts as a no.

A record may also lack a tag because our file has not been loaded, or only in part, or because the
update is from an older export. So the project notes in which file each tag first went out, and
takes a missing tag for deleted only if that file is known to have reached the record.
"""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict

import numpy as np
from numpy.typing import NDArray

from curator.project.catalogue import Catalogue
from curator.project.checksums import store
from curator.project.editions import DIGEST, Edition, News
from curator.project.exported import FILE
from curator.project.history import Change
from curator.project.presence import has_already
from curator.project.project import Project
from curator.project.review import subject_from
from curator.project.subjects import approved_subjects
from curator.project.tags import Tagging
from curator.records.marc_codec import as_text
from curator.records.marc_fields import our_links
from curator.records.record import ExistingSubject, Record, RecordSource
from curator.subjects import Subject

_WHOLLY_LOADED = 0.9
"""A file was loaded whole if the catalogue has this share of its tags."""

Subjects = Sequence[tuple[ExistingSubject, ...]]
FileTags = dict[Subject, NDArray[np.int64]]
"""The tags that one file was the first to hold: for each subject, the keys of its records."""


def note_file(project: Project, tagging: Tagging, added: Mapping[Subject, Sequence[int]]) -> None:
    """Note the numbers of the records on which an export has put each subject.

    The earlier tags that this export takes back are dropped, since nobody else will have deleted
    those.
    """
    keys = project.catalogue.edition.keys
    wanted = {a.subject: keys[tagging.of_subject(k).records] for k, a in tagging.approved.items()}
    new = {subject: keys[np.array(numbers, np.intp)] for subject, numbers in added.items()}
    with project.file.writing() as db:
        files = _load_files(project)
        for tags in files:
            for subject in tags:
                tags[subject] = np.intersect1d(tags[subject], wanted.get(subject, keys[:0]))
                new[subject] = np.setdiff1d(new.get(subject, keys[:0]), tags[subject])
        db.execute("DELETE FROM exported WHERE way GLOB ?", (f"{FILE}*",))
        rows = (
            (s.key, s.label, f"{FILE}{number}", json.dumps(asdict(s)), on.astype(DIGEST).tobytes())
            for number, tags in enumerate([*files, new])
            for s, on in tags.items()
            if len(on)
        )
        store(db, "exported", rows)


def deleted_tags(project: Project, edition: Edition, seen: NDArray[np.bool_]) -> list[Change]:
    """A no for each tag that was deleted between the project's records and their next `edition`.

    `seen` marks the records that the update holds. The librarian's own verdicts stand.
    """
    files, source = _load_files(project), edition.source
    if not files or source is None or _lacks_subject_column(source):
        return []
    before, after = project.catalogue, Catalogue(project.file, edition)
    subjects = after.existing_subjects()
    # An unchanged record may never have been loaded. But a spreadsheet is replaced whole, and
    # deleting a row's only tag leaves the row as it was.
    may_have_lost = seen if source.kind == "table" else edition.news != News.NONE
    may_have_lost = may_have_lost & (edition.news != News.NEW)
    judged, approved = project.history.read("verdicts"), approved_subjects(project)
    missing: dict[int, list[tuple[Subject, _Arrival]]] = defaultdict(list)
    for tags in files:
        arrival = _Arrival(tags, after, subjects, seen)
        for number, subject in arrival.missing:
            is_open = (subject.key, int(edition.keys[number])) not in judged
            if may_have_lost[number] and is_open and subject.key in approved:
                missing[number].append((subject, arrival))
    keys = edition.keys[list(missing)]
    earlier = before.numbers_of_keys(keys)
    changes = []
    for (number, lacked), key, old, new in zip(
        missing.items(), keys.tolist(), before.stream(earlier), after.stream(missing), strict=True
    ):
        left_883s = source.kind == "marc" and _bare_883s(new) - _bare_883s(old) >= len(lacked)
        changes += [
            Change("verdicts", (subject.key, key), [False, "hand"])
            for subject, arrival in lacked
            if left_883s or arrival.shows_deletion(subject, number, old, new)
        ]
    return changes


class _Arrival:
    """How much of one file the catalogue has, given the subjects of each of its records."""

    def __init__(
        self, tags: FileTags, catalogue: Catalogue, subjects: Subjects, seen: NDArray[np.bool_]
    ) -> None:
        arrived: list[int] = []
        self.missing: list[tuple[int, Subject]] = []
        for subject, keys in tags.items():
            numbers = catalogue.numbers_of_keys(keys)
            for number in numbers[numbers >= 0].tolist():
                if has_already(subjects[number], subject):
                    arrived.append(number)
                else:
                    self.missing.append((number, subject))
        self.records = set(arrived)
        self.share = len(arrived) / (len(arrived) + len(self.missing) or 1)
        # An update that holds none of the file's tags may be older than the file.
        self.is_in_update = bool(seen[arrived].any())

    def shows_deletion(self, subject: Subject, number: int, old: Record, new: Record) -> bool:
        # One tag of the file proves little, since a cataloguer may have chosen the same subject.
        is_from_us = self.share > 0.5 or any(existing.is_ours for existing in new.subjects)
        return self.is_in_update and (
            has_already(old.subjects, subject)
            or (number in self.records and is_from_us)
            or self.share >= _WHOLLY_LOADED
        )


def _lacks_subject_column(source: RecordSource) -> bool:
    details = source.details
    absent = (details["columns"][column] for column in details.get("absent_columns", ()))
    return any(name in details["subject_columns"] for name in absent)


def _bare_883s(record: Record) -> int:
    """How many of our 883s have lost the field that they speak of."""
    marc = as_text(record.original, tags={"883"})
    return len(our_links(marc)) - sum(existing.is_ours for existing in record.subjects)


def _load_files(project: Project) -> list[FileTags]:
    files: dict[str, FileTags] = defaultdict(dict)
    query = "SELECT * FROM exported WHERE way GLOB ?"
    for _, _, way, value, keys in project.file.rows(query, f"{FILE}*"):
        files[way][subject_from(json.loads(value))] = np.frombuffer(keys, DIGEST)
    return list(files.values())
