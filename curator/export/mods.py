"""MODS 3 records with one <subject> for each tag, as the Library of Congress maps it from MARC."""

from collections.abc import Iterator
from typing import IO

from lxml import etree

from curator.export.brief import brief_notes, details
from curator.export.concepts import heading_of
from curator.export.interface import Export, Format
from curator.export.removals import places_of_removed
from curator.export.xml_records import (
    add,
    move_among_its_kind,
    parsed,
    remove,
    serialised,
    show_records,
    write_collection,
    write_harvest,
)
from curator.io.markup import Element, parse_xml
from curator.project.corrections import Edit
from curator.project.exported import as_subject
from curator.project.presence import field_of
from curator.records.harvest import header_of
from curator.records.mods import subject_in
from curator.records.record import Record, RecordSource
from curator.subjects import Subject

NAMESPACE = "http://www.loc.gov/mods/v3"

_DETAIL_PATHS = {
    "creator": ("name", "namePart"),
    "contributor": ("name", "namePart"),
    "publisher": ("originInfo", "publisher"),
    "date": ("originInfo", "dateIssued"),
    "language": ("language", "languageTerm"),
    "type": ("genre",),
    "rights": ("accessCondition",),
}
_SUBDIVISIONS = {"x": "topic", "y": "temporal", "z": "geographic", "v": "genre"}
_TERMS = {"648": "temporal", "651": "geographic", "655": "genre"}
_NAME_TYPES = {"600": "personal", "610": "corporate", "611": "conference", "647": "conference"}
_PERSON_PARTS = {"b": "termsOfAddress", "c": "termsOfAddress", "d": "date"}
_TITLE_PARTS = {"n": "partNumber", "p": "partName"}

Subfields = list[tuple[str, str]]


def _records(export: Export) -> Iterator[tuple[Record, Element]]:
    is_mods = export.source.kind == "mods"
    for edit in export.edits():
        mods = parsed(edit.record) if is_mods else _brief(edit, export.source)
        if is_mods and edit.removed:
            old = mods.findall("{*}subject")
            for place in places_of_removed(export, edit, list(map(subject_in, old))):
                remove(old[place])
        for tag in edit.added:
            move_among_its_kind(_add_subject(mods, tag.subject))
        yield edit.record, mods


def _add_subject(mods: Element, subject: Subject) -> Element:
    """Append one <subject>."""
    heading = heading_of(subject)
    if heading is None:
        add(element := add(mods, "subject"), "topic", subject.label)
        return element
    element = add(mods, "subject", authority=heading.vocabulary, valueURI=heading.uri)
    field = field_of(subject)
    main = [(code, value) for code, value in heading.subfields if code not in _SUBDIVISIONS]
    if field in _NAME_TYPES:
        work = next((at for at, (code, _) in enumerate(main) if code == "t"), len(main))
        is_family = field == "600" and heading.indicator == "3"
        _add_name(element, "family" if is_family else _NAME_TYPES[field], main[:work])
        _add_title(element, main[work:])
    elif field == "630":
        _add_title(element, main)
    else:
        add(element, _TERMS.get(field, "topic"), " ".join(value for _, value in main))
    for code, value in heading.subfields:
        if code in _SUBDIVISIONS:
            add(element, _SUBDIVISIONS[code], value)
    return element


def _add_name(subject: Element, kind: str, subfields: Subfields) -> None:
    name, last = add(subject, "name", type=kind), None
    for code, value in subfields:
        part = _PERSON_PARTS.get(code, "") if kind == "personal" else ""
        if last is None or part or (kind == "corporate" and code == "b"):
            last = add(name, "namePart", value, type=part)
        else:
            last.text += f" {value}"
    for each in name:
        each.text = each.text.rstrip(" ,")


def _add_title(subject: Element, subfields: Subfields) -> None:
    if subfields:
        info = add(subject, "titleInfo")
        add(info, "title", " ".join(value for code, value in subfields if code not in _TITLE_PARTS))
        for code, value in subfields:
            if code in _TITLE_PARTS:
                add(info, _TITLE_PARTS[code], value)


def _brief(edit: Edit, source: RecordSource) -> Element:
    record = edit.record
    mods = parse_xml(f'<mods xmlns="{NAMESPACE}" version="3.7"/>'.encode())
    if record.title:
        add(add(mods, "titleInfo"), "title", record.title)
    for element, value in details(record, source):
        *outer, name = _DETAIL_PATHS[element]
        parent = mods.find("{*}originInfo") if outer == ["originInfo"] else None
        if parent is None:
            parent = add(mods, outer[0]) if outer else mods
        add(parent, name, value)
    if record.text:
        add(mods, "abstract", record.text)
    for known in record.subjects:
        if known not in edit.removed:
            _add_subject(mods, as_subject(known))
    add(add(mods, "recordInfo"), "recordIdentifier", record.id)
    etree.indent(mods)
    return mods


def _is_harvest(export: Export) -> bool:
    if export.source.kind != "mods" or "OAI-PMH" not in export.source.format:
        return False
    # A project of format 1 kept no headers. If a record has no id of its own, its id came from its
    # header, which can then be written again.
    first = export.first_record
    own_id = parsed(first).find("{*}recordInfo/{*}recordIdentifier")
    return header_of(first.original) is not None or own_id is None


def _write(export: Export, stream: IO[bytes]) -> None:
    records = _records(export)
    if _is_harvest(export):
        write_harvest(export, stream, "mods", records)
    else:
        write_collection(stream, "modsCollection", NAMESPACE, (serialised(m) for _, m in records))


FORMAT = Format(
    name="mods",
    title="MODS",
    destination="A repository or digital collection",
    about="MODS records with a subject for each tag, for Islandora and others.",
    suffixes=(".xml",),
    write=_write,
    show=lambda export: show_records(mods for _, mods in _records(export)),
    steps=(
        "Back up the repository’s metadata, and try a few records first.",
        "Load the file with the repository’s batch import for MODS, matching records on their "
        "identifiers. Some importers need it split into one file for each record.",
    ),
    options=("changed_only",),
    every_record=True,
    rewrites=True,
    is_loaded=True,
    codes_headings=True,
    notes=lambda export: brief_notes(export, "mods", "MODS"),
)
