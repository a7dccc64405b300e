"""Which fields a MARC record gains and loses, whatever its syntax."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import count
from unicodedata import normalize

from curator.export.interface import PRODUCT, Export
from curator.export.marc.fields import marc21_field, spelt, unimarc_field
from curator.export.removals import places_of_removed
from curator.project.corrections import Edit
from curator.records.marc_codec import (
    DELIMITER,
    UTF8,
    Field,
    MarcText,
    as_text,
    record_encoding,
    syntax_of,
)
from curator.records.marc_fields import as_marc21, our_links, subjects_in
from curator.records.record import ExistingSubject

Layout = list[int | Field]
"""A record's fields in their new order: the index of each old one that stays, and the new ones."""

_HOLDINGS_AND_AUTHORITIES = tuple("uvxyz")
_LINK_NUMBER = re.compile(r"\s*(\d{1,9})")
_LOST = "\N{REPLACEMENT CHARACTER}"
# UNIMARC's 100 $a/26-33 name the character sets, and 50 is Unicode.
_UNIMARC_SETS = re.compile(f"(?<={DELIMITER}a.{{26}})(?!50)[^{DELIMITER}]{{8}}")


class Editor:
    """Works out the changes that one export makes to its records."""

    def __init__(self, export: Export) -> None:
        self._export = export
        self.is_unimarc = export.source.kind == "unimarc"
        make = unimarc_field if self.is_unimarc else marc21_field
        self.fields = {subject: make(subject) for subject in export.subjects}
        """Without their links."""
        self._made = spelt([("d", f"{export.today:%Y%m%d}"), ("q", export.options.organisation)])

    def layout_of(self, edit: Edit, text: MarcText) -> Layout:
        links = (link for field in text.fields for link in field.values("8"))
        tags = [field.tag for field in text.fields]
        return self.layout(edit, text.leader, tags, links, lambda: text.fields)

    def edited(self, edit: Edit, text: MarcText) -> list[Field]:
        return [text.fields[e] if isinstance(e, int) else e for e in self.layout_of(edit, text)]

    def layout(
        self,
        edit: Edit,
        leader: str,
        tags: Sequence[str],
        links: Iterable[str],
        decoded: Callable[[], Sequence[Field]],
    ) -> Layout:
        """`links` are the values of the record's $8s. `decoded` is called only for a removal."""
        if edit.added and leader[6:7] in _HOLDINGS_AND_AUTHORITIES:
            self._export.withhold(edit, "Written unchanged, as not bibliographic")
            return [*range(len(tags))]
        gone = self._gone(edit, decoded()) if edit.removed else ()
        layout: Layout = [index for index in range(len(tags)) if index not in gone]
        order = [tag for index, tag in enumerate(tags) if index not in gone]
        for field in self._new(edit, links):
            place = _place_of(field.tag, order)
            layout.insert(place, field)
            order.insert(place, field.tag)
        return layout

    def in_unicode(self, edit: Edit) -> MarcText | None:
        """The record as it is once converted to UTF-8, or None if it is left out as damaged."""
        original, named = edit.record.original, self._export.source.details.get("encoding")
        leader, fields = as_text(original, named)
        # A record may have had replacement characters all along.
        if sum(field.content.count(_LOST) for field in fields) > original.count(_LOST.encode()):
            self._export.withhold(edit, "Left out, since converting it would lose characters")
            return None
        if syntax_of(original) == "iso2709" and record_encoding(original, named) != UTF8:
            fields = [Field(tag, normalize("NFC", content)) for tag, content in fields]
        if self.is_unimarc:
            return MarcText(leader, list(map(_declaring_unicode, fields)))
        if leader[9:10] != "a":  # 066 names the MARC-8 sets that were in use.
            fields = [field for field in fields if field.tag != "066"]
        return MarcText(f"{leader[:9].ljust(9)}a{leader[10:]}", fields)

    def _new(self, edit: Edit, links: Iterable[str]) -> list[Field]:
        """The record's new subjects, then their 883s, which UNIMARC does not have."""
        fields = [self.fields[tag.subject] for tag in edit.added]
        if not fields or self.is_unimarc or not self._export.options.provenance:
            return fields
        used = _numbers(links)
        free = (f"{DELIMITER}8{number}\\p" for number in count(1) if number not in used)
        subjects, provenance = [], []
        for tag, (name, content), link in zip(edit.added, fields, free, strict=False):
            sureness = "" if tag.confidence is None else f"{DELIMITER}c{tag.confidence:.2f}"
            subjects.append(Field(name, content[:2] + link + content[2:]))
            provenance.append(Field("883", f"1 {link}{DELIMITER}a{PRODUCT}{sureness}{self._made}"))
        return subjects + provenance

    def _gone(self, edit: Edit, fields: Sequence[Field]) -> set[int]:
        """The indexes of our withdrawn fields, and of the 883s that speak of no other."""
        links = [_numbers(field.values("8")) for field in fields]
        marks = our_links(MarcText("", list(fields)))
        notes = [at for at, field in enumerate(fields) if field.tag == "883" and links[at] & marks]
        subjects = [self._subject_in(field, marks) for field in fields]
        gone = places_of_removed(self._export, edit, subjects)
        freed = {number for at in gone for number in links[at]}
        staying = (at for at in range(len(fields)) if at not in gone and fields[at].tag != "883")
        freed -= {number for at in staying for number in links[at]}
        return gone | {at for at in notes if links[at] <= freed}

    def _subject_in(self, field: Field, marks: set[int]) -> ExistingSubject | None:
        """None unless the field is one subject and no more: a 653 may hold several."""
        read = as_marc21(field) if self.is_unimarc else field
        found = subjects_in(read, marks) if read else []
        return found[0] if len(found) == 1 else None


def show(records: Iterable[bytes], named_encoding: str | None = None) -> str:
    """The records' fields as cataloguers read them: '650 #0 $a Pollinators.'"""
    lines = []
    for record in filter(None, records):
        for tag, content in as_text(record, named_encoding).fields:
            head, *subfields = content.split(DELIMITER)
            head = head.replace(" ", "#") if subfields else head
            lines.append(" ".join([tag, head, *(f"${part[:1]} {part[1:]}" for part in subfields)]))
    return "\n".join(lines)


def _declaring_unicode(field: Field) -> Field:
    if field.tag != "100":
        return field
    return Field(field.tag, _UNIMARC_SETS.sub("50".ljust(8), field.content, 1))


def _numbers(links: Iterable[str]) -> set[int]:
    return {int(number[1]) for link in links if (number := _LINK_NUMBER.match(link))}


def _place_of(tag: str, tags: Sequence[str]) -> int:
    """After the last field with the nearest tag below it. Real records are not sorted by tag."""
    earlier = [(other, index) for index, other in enumerate(tags, 1) if other <= tag]
    return max(earlier)[1] if earlier else 0
