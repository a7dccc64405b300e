"""Records as the public sees them. The preview and the site are made from these alone."""

import re
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple
from urllib.parse import quote

from curator.export.interface import Export
from curator.export.options import ID_PLACE, WEB_ADDRESS
from curator.export.site import fields
from curator.project.corrections import Edit
from curator.project.presence import has_already, text_key
from curator.records.record import ExistingSubject, Record
from curator.subjects import uri_key

LONGEST_TEXT = 2500
_LONGEST_VALUE = 500
_DOTS = re.compile(r"(^|/)\.{0,2}(/|$)")


class Origin(IntEnum):
    """Who says that a record is about a subject. The scripts know these numbers."""

    MACHINE = 0
    LIBRARIAN = 1
    CATALOGUE = 2


class SiteTag(NamedTuple):
    subject: int
    """Its place in the export's subjects."""
    origin: Origin
    strength: float
    """From 0 to 1."""


class Entry(NamedTuple):
    """A field that is not published is empty."""

    key: str
    """Stays the same from one export to the next, so that the record's address does."""
    title: str
    text: str
    id: str
    link: str
    language: str
    values: list[str]
    """One for each of `Publisher.others`: the chosen fields beyond the usual ones."""
    headings: list[str]
    """The cataloguers' subjects, but for those that are among the tags."""
    tags: list[SiteTag]


class Publisher:
    """Makes entries of a export's records, with the fields that its options name."""

    def __init__(self, export: Export) -> None:
        self._export = export
        self.fields = fields.chosen(export.source, export.options.fields)
        self.others = [offer for offer in self.fields if offer.name not in fields.USUAL]
        self.subjects = list(export.subjects)
        self._names = {offer.name for offer in self.fields}
        self._places = {subject.key: place for place, subject in enumerate(self.subjects)}
        self._by_text = {text_key(subject.label): subject for subject in self.subjects}
        self._denied = {
            (v.record, v.subject_key) for v in export.tagging.verdicts if not v.is_right
        }

    def entries(self) -> Iterator[Entry]:
        keys = self._export.project.catalogue.edition.keys
        for edit in self._export.edits():
            yield self._entry(edit, f"{int(keys[edit.number]) % 2**64:016x}")

    def _entry(self, edit: Edit, key: str) -> Entry:
        record, names = edit.record, self._names
        # An earlier tag of ours is shown only while it is still a tag, and never as a cataloguer's.
        own = [subject for subject in record.subjects if not subject.is_ours]
        tags = self._tags(edit, own)
        tagged = {text_key(self.subjects[tag.subject].label) for tag in tags}
        headings = (each.text for each in own if text_key(each.text) not in tagged)
        values = fields.other_values(record, self._export.source, [o.name for o in self.others])
        text = shortened(record.text, LONGEST_TEXT) if fields.TEXT in names else ""
        return Entry(
            key,
            shortened(record.title, _LONGEST_VALUE) or shortened(text, 80) or "Untitled",
            text,
            record.id if fields.ID in names and record.has_id else "",
            link_to(record, self._export.options.record_url),
            record.language,
            [shortened(value, _LONGEST_VALUE) for value in values],
            list(dict.fromkeys(headings)) if fields.SUBJECTS in names else [],
            tags,
        )

    def _tags(self, edit: Edit, own: list[ExistingSubject]) -> list[SiteTag]:
        found: dict[int, SiteTag] = {}
        for tag in edit.added + edit.present:
            place = self._places[tag.subject.key]
            if own and has_already(own, tag.subject):
                found[place] = SiteTag(place, Origin.CATALOGUE, 1.0)
            elif tag.is_confirmed:
                found[place] = SiteTag(place, Origin.LIBRARIAN, 1.0)
            else:
                found[place] = SiteTag(place, Origin.MACHINE, tag.confidence or tag.weight)
        for existing in own if fields.SUBJECTS in self._names else ():
            for place in self._catalogued(existing):
                if (edit.number, self.subjects[place].key) not in self._denied:
                    found[place] = SiteTag(place, Origin.CATALOGUE, 1.0)
        return sorted(found.values(), key=lambda tag: -tag.strength)

    def _catalogued(self, existing: ExistingSubject) -> Iterator[int]:
        """The approved subjects that a cataloguer's heading is, or is a subdivision of."""
        if existing.uri and (place := self._places.get(uri_key(existing.uri))) is not None:
            yield place
        text = text_key(existing.text)
        while text:
            if (subject := self._by_text.get(text)) and has_already([existing], subject):
                yield self._places[subject.key]
            text = text.rpartition("--")[0]


def link_to(record: Record, pattern: str) -> str:
    """The record's address in the catalogue, or '' if it has none. An id stays data."""
    if not (pattern and record.has_id):
        return ""
    if pattern == ID_PLACE:
        return record.id if WEB_ADDRESS.fullmatch(record.id) else ""
    if record.id in (".", ".."):  # A browser resolves these, however they are escaped.
        return ""
    # Handles, DOIs and ARKs have slashes, which many servers refuse in a path when escaped.
    in_path = not re.search("[?#]", pattern.rpartition(ID_PLACE)[0])
    kept = "/:" if in_path and not _DOTS.search(record.id) else ""
    return pattern.replace(ID_PLACE, quote(record.id, safe=kept))


def shortened(text: str, most: int) -> str:
    """Cut between words, where the script has spaces."""
    if len(text) <= most:
        return text
    space = text.rfind(" ", most - 30, most)
    return text[: space if space > 0 else most].rstrip(" ,;:") + "…"
