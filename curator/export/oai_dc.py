"""Dublin Core records with one <dc:subject> for each tag."""

from collections.abc import Iterator
from typing import IO

from lxml import etree

from curator.export.brief import brief_notes, details
from curator.export.interface import Export, Format
from curator.export.removals import Removals
from curator.export.xml_records import (
    DECLARATION,
    XSI,
    add,
    move_among_its_kind,
    namespace_of,
    parsed,
    remove,
    serialised,
    show_records,
    write_harvest,
)
from curator.io.markup import Element, parse_xml, text_of
from curator.records.record import Record, RecordSource

DC = "http://purl.org/dc/elements/1.1/"

_OAI_DC = "http://www.openarchives.org/OAI/2.0/oai_dc"
_EMPTY = (
    f'<oai_dc:dc xmlns:oai_dc="{_OAI_DC}/" xmlns:dc="{DC}" xmlns:xsi="{XSI}"'
    f' xsi:schemaLocation="{_OAI_DC}/ {_OAI_DC}.xsd"/>'
).encode()


def _records(export: Export) -> Iterator[tuple[Record, Element]]:
    is_dc = export.source.kind == "dc"
    for edit in export.edits():
        dc = parsed(edit.record) if is_dc else _brief(edit.record, export.source)
        name, removals = f"{_namespace(dc)}subject", Removals(export, edit)
        for subject in list(dc.iterchildren("{*}subject", reversed=True)):
            if removals.takes(text_of(subject)):
                remove(subject)
        removals.finish()
        for tag in edit.added:
            move_among_its_kind(add(dc, name, tag.subject.label))
        yield edit.record, dc


def _namespace(dc: Element) -> str:
    """The namespace for a new subject: the usual one, unless the record uses only dcterms."""
    used = [namespace_of(child) for child in dc.iterfind("*")]
    known = [namespace for namespace in used if namespace.startswith("{http://purl.org/dc/")]
    return known[0] if known and f"{{{DC}}}" not in known else f"{{{DC}}}"


def _brief(record: Record, source: RecordSource) -> Element:
    dc = parse_xml(_EMPTY)
    for name, value in [
        ("identifier", record.id),
        ("title", record.title),
        *details(record, source),
        ("description", record.text),
        *(("subject", subject.text) for subject in record.subjects),
    ]:
        if value:
            add(dc, f"{{{DC}}}{name}", value)
    etree.indent(dc)
    return dc


def _write(export: Export, stream: IO[bytes]) -> None:
    """One root element is one record, so several need an envelope."""
    if export.counts.records == 1 and "OAI-PMH" not in export.source.format:
        for _, dc in _records(export):
            stream.write(DECLARATION + serialised(dc) + b"\n")
            return
    write_harvest(export, stream, "oai_dc", _records(export))


FORMAT = Format(
    name="oai-dc",
    title="Dublin Core",
    destination="A repository or digital collection",
    about="Dublin Core records with a subject for each tag, as an OAI-PMH response.",
    suffixes=(".xml",),
    write=_write,
    show=lambda export: show_records(dc for _, dc in _records(export)),
    steps=(
        "Give the file to the importer or discovery service that takes your OAI-PMH harvests.",
        "Match records on the identifier in each one’s header.",
    ),
    options=("changed_only",),
    every_record=True,
    rewrites=True,
    is_loaded=True,
    notes=lambda export: brief_notes(export, "dc", "Dublin Core"),
)
