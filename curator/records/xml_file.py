"""Finds the records in an XML file, bare or wrapped as in an OAI-PMH or SRU response."""

import re
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import NamedTuple

from curator.errors import FileError
from curator.io import markup
from curator.io.files import open_bytes
from curator.io.markup import Element, local_name, text_of
from curator.records import dublin_core, harvest, mods
from curator.records.marc_codec import from_xml, is_unimarc
from curator.records.marc_fields import TAGS, describe
from curator.records.reading import Fault, Found, Item, PassedOver, Request
from curator.records.record import Record, RecordKind


class _Schema(NamedTuple):
    kind: RecordKind
    name: str
    record: Callable[[Element, bytes], tuple[Record, list[str]]]
    """Gives the record, and identifiers that may serve if it has no id of its own."""


def _marc(element: Element, original: bytes, unimarc: bool = False) -> tuple[Record, list[str]]:
    return describe(from_xml(element, TAGS), original, is_unimarc=unimarc), []


_MARC = _Schema("marc", "MARCXML", _marc)
_UNIMARC = _Schema("unimarc", "UNIMARC XML", partial(_marc, unimarc=True))
_DSPACE = _Schema("xml", "DSpace XML", dublin_core.dspace_record)
# Each schema is known by the tag of a record, or else by that of an element inside one.
_BY_RECORD = {
    r"(.*\})?mods$": _Schema("mods", "MODS", mods.record),
    r".*omeka-xml.*\}item$": _Schema("xml", "Omeka XML", dublin_core.omeka_record),
}
_BY_CHILD = {
    r"(.*\})?(leader|controlfield|datafield)$": _MARC,
    r"\{http://purl.org/dc/(elements/1\.|terms/)": _Schema("dc", "Dublin Core", dublin_core.record),
    r"(.*\})?dcvalue$|.*/dspace/dim\}field$": _DSPACE,
}
_XML_START = re.compile(r"<[?!A-Za-z_]")
_OAI = "{http://www.openarchives.org/OAI/2.0/}"
_SKOS = "http://www.w3.org/2004/02/skos/core#"
# A harvest may start with thousands of deleted records.
_ELEMENTS_SEARCHED = 50_000
_LONGEST_PIECE = 20_000_000
_LONGEST_OPENING = 100_000
_LONGEST_TAG = 200


def read_xml(request: Request) -> Found | None:
    if not _XML_START.match(request.start) or "</" not in request.start:
        return None
    schema, tag, is_harvest = _recognise(request)
    details = {"syntax": "marcxml"} if schema is _MARC else {}
    if schema is _MARC:
        with closing(_elements(request, tag, is_harvest)) as early:
            first = next((item for item in early if not isinstance(item, Fault | PassedOver)), None)
            if first is not None and is_unimarc(field.get("tag") for field in first):
                schema = _UNIMARC

    def items() -> Iterator[Item]:
        from lxml import etree

        used: set[str] = set()
        for element in _elements(request, tag, is_harvest):
            if isinstance(element, Fault | PassedOver):
                yield element
                continue
            original = etree.tostring(element, encoding="utf-8", with_tail=False)
            header = harvest.header_beside(element)
            if header is not None and schema.kind in ("mods", "dc"):
                original = harvest.with_header(original, header)
            record, identifiers = schema.record(element, original)
            harvested = None if header is None else header.find("{*}identifier")
            if not (found := record.id or text_of(harvested)):
                found = next((i for i in identifiers if i and i not in used), "")
                used.add(found)
                if not found and (repeated := next(filter(None, identifiers), "")):
                    yield Fault(f"“{repeated}” is a duplicate id, so a position is used instead.")
            yield replace(record, id=found)

    label = f"{schema.name} (OAI-PMH)" if is_harvest else schema.name
    return Found(schema.kind, label, items, details)


def _recognise(request: Request) -> tuple[_Schema, str, bool]:
    """The schema, its records' tag, and whether they are wrapped by OAI-PMH."""
    cause = "this XML holds no MARCXML, MODS, Dublin Core or EAD records."
    with closing(markup.opening_elements(request.path, request.encoding)) as elements:
        for element in islice(elements, _ELEMENTS_SEARCHED):
            if element.tag.startswith("{" + _SKOS) or (
                local_name(element) == "RDF" and _SKOS in element.nsmap.values()
            ):
                cause = "this is a SKOS vocabulary, not a file of records."
                break
            if element.tag == f"{_OAI}error":
                cause = f"this OAI-PMH response holds only the error “{element.get('code')}”."
            for schemas, record in ((_BY_RECORD, element), (_BY_CHILD, element.getparent())):
                for pattern, schema in schemas.items():
                    if record is not None and re.match(pattern, element.tag):
                        wrapper = next(record.iterancestors(f"{_OAI}record"), None)
                        return schema, _tag_of(record, schema), wrapper is not None
    raise FileError(request.path, cause)


def _tag_of(record: Element, schema: _Schema) -> str:
    """The tag to search for. In a file put together by hand, some records lack the namespace.

    Inside OAI-PMH or SRU it is needed, since those have a <record> of their own.
    """
    is_wrapped = next(record.iterancestors("{*}record"), None) is not None
    if schema.kind in ("marc", "mods") and not is_wrapped:
        return "{*}" + local_name(record)
    return str(record.tag if "}" in record.tag else "{}" + record.tag)


def _elements(
    request: Request, tag: str, is_harvest: bool
) -> Generator[Element | Fault | PassedOver, None, None]:
    """Each record's element. Past a fault in the XML, the records that are whole are salvaged."""
    parsed, wrapper, token = 0, f"{_OAI}record", f"{_OAI}resumptionToken"
    try:
        for element in markup.iter_elements(
            request.path, [tag, wrapper, token], request.progress, encoding=request.encoding
        ):
            if element.tag == wrapper:
                parsed += sum(1 for _ in element.iterdescendants(tag))
                yield from _harvested(element, tag)
            elif element.tag != token:
                parsed += 1
                yield from filter(_is_record, [element])
            elif text_of(element) and not request.in_folder:
                yield Fault("this is one page of a harvest; the repository has more records.")
    except FileError as error:
        if not isinstance(error.__cause__, SyntaxError):
            raise
        boundary = "record" if is_harvest else tag.rpartition("}")[2]
        is_reported = False
        for item in islice(_salvaged(request, tag, boundary), parsed, None):
            is_reported = is_reported or isinstance(item, Fault)
            if isinstance(item, Fault) or _is_record(item):
                yield item
        if not is_reported:
            yield Fault(f"{error.cause} Records after that may be missing.")


def _harvested(wrapper: Element, tag: str) -> Iterator[Element | PassedOver]:
    if wrapper.find(f"{_OAI}header[@status='deleted']") is not None:
        yield PassedOver("that the harvest marks as deleted")
        return
    for element in wrapper.iterdescendants(tag):
        is_outermost = next(element.iterancestors(tag), None) in (None, wrapper)
        if is_outermost and _is_record(element):
            yield element


def _is_record(element: Element) -> bool:
    """OAI-PMH uses the same schemas to describe a record's rights, and a set."""
    parent = element.getparent()
    return parent is None or parent.tag not in (f"{_OAI}about", f"{_OAI}setDescription")


def _salvaged(request: Request, tag: str, boundary: str) -> Iterator[Element | Fault]:
    """For each record of a broken file, its `tag` element or a fault.

    A parser stops for good at the first fault. So the file is cut at each `boundary` element, and
    each piece is parsed on its own, after the opening tags that came before the first record.
    """
    name = rb"(?:[\w.-]{1,40}:)?" + re.escape(boundary).encode()
    start, end = re.compile(rb"(?=<%s[\s>])" % name), re.compile(rb"</%s\s*>" % name)
    with open_bytes(request.path, request.progress) as stream:
        pieces = _pieces(markup.xml_chunks(stream, request.path, request.encoding), start)
        opening = next(pieces)
        if len(opening) > _LONGEST_OPENING:
            return
        line = 1 + opening.count(b"\n")
        for piece in pieces:
            # What follows the record is cut off, since it may be the start of a second document.
            end_tag = end.search(piece)
            document = opening.lstrip() + piece[: end_tag and end_tag.end()]
            events, fault = markup.parse_start(document, [tag], request.encoding and "utf-8")
            whole = [element for event, element in events if event == "end"]
            if whole and not fault:
                yield from whole
            elif events or fault:
                why = f" ({markup.reason_for(fault)})" if fault else ""
                yield Fault(f"its XML, which starts at line {line:,}, is broken{why}.", lost=True)
            line += piece.count(b"\n")


def _pieces(chunks: Iterator[bytes], start: re.Pattern[bytes]) -> Iterator[bytes]:
    """What comes before the first record, which may be nothing, then each record."""
    rest, searched = b"", 0
    while len(rest) < _LONGEST_PIECE and (chunk := next(chunks, b"")):
        rest += chunk
        taken = 0
        for cut in start.finditer(rest, searched):
            yield rest[taken : cut.start()]
            taken, searched = cut.start(), 1
        rest = rest[taken:]
        searched = max(searched, len(rest) - _LONGEST_TAG)  # A tag may lie across two chunks.
    yield rest
