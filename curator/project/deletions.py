"""Noticing that a cataloguer has deleted one of our tags in the catalogue, which counts as a no.

A record may also lack a tag because our file has not been loaded, or only in part, because the
update is from an older export, or because the record has been overlaid. So the project notes in
which file each tag first went out, and takes a missing tag for deleted only if that file is known
to have reached the record.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict

import numpy as np
from numpy.typing import NDArray

from curator.project.catalogue import Catalogue
from curator.project.checksums import store
from curator.project.editions import DIGEST, Edition, News
from curator.project.exported import FILE, Exported, load_exported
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
    those. Call it before `remember`.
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
        files += _repeated_and_first(new, load_exported(project))
        db.execute("DELETE FROM exported WHERE way GLOB ?", (f"{FILE}*",))
        rows = (
            (s.key, s.label, f"{FILE}{number}", json.dumps(asdict(s)), on.astype(DIGEST).tobytes())
            for number, tags in enumerate(files)
            for s, on in tags.items()
            if len(on)
        )
        store(db, "exported", rows)


def _repeated_and_first(tags: FileTags, exported: Sequence[Exported]) -> list[FileTags]:
    """Set apart the tags that once went out in a file that is not noted, such as another project's.

    Finding one of those in the catalogue does not show that this file was loaded.
    """
    repeated, first = {}, {}
    for subject, keys in tags.items():
        earlier = (each.keys for each in exported if each.subject.key == subject.key)
        is_repeated = np.isin(keys, np.concatenate([keys[:0], *earlier]))
        repeated[subject], first[subject] = keys[is_repeated], keys[~is_repeated]
    return [repeated, first]


def deleted_tags(project: Project, edition: Edition, seen: NDArray[np.bool_]) -> list[Change]:
    """A no for each tag that was deleted between the project's records and their next `edition`.

    `seen` marks the records that the update holds. The librarian's own verdicts stand.
    """
    files, source = _load_files(project), edition.source
    if not files or source is None or _lacks_subject_column(source):
        return []
    after = Catalogue(project.file, edition)
    subjects = after.existing_subjects()
    arrivals = [each for tags in files if (each := _Arrival(tags, after, subjects, seen)).records]
    # An unchanged record may never have been loaded. But a spreadsheet is replaced whole, and
    # deleting a row's only tag leaves the row as it was.
    may_have_lost = seen if source.kind == "table" else edition.news != News.NONE
    may_have_lost = may_have_lost & (edition.news != News.NEW)
    eligible = approved_subjects(project).keys() - _mostly_missing(arrivals)
    judged = project.history.read("verdicts")
    return [
        Change("verdicts", (subject, record), [False, "hand"])
        for subject, record in _lost(project.catalogue, after, source, arrivals, may_have_lost)
        if subject in eligible and (subject, record) not in judged
    ]


class _Arrival:
    """How much of one file the catalogue has, given the subjects of each of its records."""

    def __init__(
        self, tags: FileTags, catalogue: Catalogue, subjects: Subjects, seen: NDArray[np.bool_]
    ) -> None:
        self.records: set[int] = set()
        """Those that have one of its tags."""
        self.arrived: Counter[str] = Counter()
        """By subject."""
        self.missing: list[tuple[int, Subject]] = []
        for subject, keys in tags.items():
            numbers = catalogue.numbers_of_keys(keys)
            for number in numbers[numbers >= 0].tolist():
                if has_already(subjects[number], subject):
                    self.records.add(number)
                    self.arrived[subject.key] += 1
                else:
                    self.missing.append((number, subject))
        self._share = self.arrived.total() / (self.arrived.total() + len(self.missing) or 1)
        # An update that holds none of the file's tags may be older than the file.
        self._is_in_update = bool(seen[list(self.records)].any())

    def has_others_on(self, new: Record, number: int) -> bool:
        """Whether the record has other tags from this file."""
        # One tag proves little, since a cataloguer may have chosen the same subject.
        is_from_us = self._share > 0.5 or any(existing.is_ours for existing in new.subjects)
        return number in self.records and is_from_us

    def had_reached(self, old: Record, subject: Subject) -> bool:
        """Whether this tag of the file had reached the record."""
        had_it = has_already(old.subjects, subject) or self._share >= _WHOLLY_LOADED
        return had_it and self._is_in_update


def _lost(
    before: Catalogue,
    after: Catalogue,
    source: RecordSource,
    arrivals: Sequence[_Arrival],
    among: NDArray[np.bool_],
) -> Iterator[tuple[str, int]]:
    """The keys of the subject and the record, for each missing tag that shows a sign of arrival."""
    missing: dict[int, list[tuple[Subject, _Arrival]]] = defaultdict(list)
    for arrival in arrivals:
        for number, subject in arrival.missing:
            if among[number]:
                missing[number].append((subject, arrival))
    keys = after.edition.keys[list(missing)]
    olds, news = before.stream(before.numbers_of_keys(keys)), after.stream(missing)
    # MARC records are often overlaid whole, by a vendor's or a union catalogue's.
    may_be_overlaid = source.kind in ("marc", "unimarc")
    for number, key, old, new in zip(missing, keys.tolist(), olds, news, strict=True):
        lacked = missing[number]
        left_883s = source.kind == "marc" and _bare_883s(new) - _bare_883s(old) >= len(lacked)
        for subject, arrival in lacked:
            had_it = not may_be_overlaid and arrival.had_reached(old, subject)
            if left_883s or had_it or arrival.has_others_on(new, number):
                yield subject.key, key


def _mostly_missing(arrivals: Sequence[_Arrival]) -> set[str]:
    """The keys of the subjects that are gone from most of their records.

    That is the work of a load table or of a global change, and no judgement of each record.
    """
    arrived = sum((each.arrived for each in arrivals), Counter[str]())
    missing = Counter(subject.key for each in arrivals for _, subject in each.missing)
    return set(missing - arrived)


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
