"""Adding elements to the user's XML records, and writing the records as one document."""

import re
from collections.abc import Iterable
from typing import IO

from lxml import etree

from curator.export.interface import Export
from curator.io.markup import Element, parse_xml
from curator.records.harvest import header_of
from curator.records.record import Record

DECLARATION = b'<?xml version="1.0" encoding="UTF-8"?>\n'
XSI = "http://www.w3.org/2001/XMLSchema-instance"
FORBIDDEN = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
"""The characters that XML cannot hold, even escaped."""

_OAI = "http://www.openarchives.org/OAI/2.0/"
_START_TAG = re.compile(rb"<[^\s/>]+")


def parsed(record: Record) -> Element:
    return parse_xml(record.original, f"Record {record.id}")


def serialised(element: Element) -> bytes:
    return bytes(etree.tostring(element, encoding="utf-8", with_tail=False))


def namespace_of(element: Element) -> str:
    """'{namespace}', to put before a name; empty if the element has none."""
    return str(element.tag[: element.tag.find("}") + 1])


def add(parent: Element, tag: str, text: str | None = None, /, **attributes: str) -> Element:
    """Append a child, in the parent's namespace unless `tag` has one, without empty attributes."""
    tag = tag if tag.startswith("{") else namespace_of(parent) + tag
    legal = {name: FORBIDDEN.sub("", value) for name, value in attributes.items() if value}
    child = etree.SubElement(parent, tag, legal)
    child.text = text and FORBIDDEN.sub("", text)
    return child


def move_after(new: Element, sibling: Element | None) -> None:
    """Put an appended element after `sibling`, or with None leave it last, indented as the rest."""
    parent = new.getparent()
    sibling = new.getprevious() if sibling is None else sibling
    if sibling is None:
        return
    indent = parent.text if parent.text and parent.text.isspace() else None
    parent.insert(parent.index(sibling) + 1, new)
    if indent and (sibling.tail or " ").isspace():
        new.tail, sibling.tail = sibling.tail, indent


def move_among_its_kind(new: Element) -> None:
    """Put an appended element after the last other one of its name, if there is one."""
    move_after(new, next(new.itersiblings(new.tag, preceding=True), None))


def remove(element: Element) -> None:
    """Take an element out with the indentation before it, and keep any text that follows."""
    parent, before = element.getparent(), element.getprevious()
    leading = (parent.text if before is None else before.tail) or ""
    text = ("" if leading.isspace() else leading) + (element.tail or "") or None
    if before is None:
        parent.text = text
    else:
        before.tail = text
    parent.remove(element)


def write_collection(stream: IO[bytes], name: str, namespace: str, items: Iterable[bytes]) -> None:
    """One document that holds the records. Those that had no namespace take on this one."""
    stream.write(DECLARATION + f'<{name} xmlns="{namespace}">\n'.encode())
    stream.writelines(item + b"\n" for item in items)
    stream.write(f"</{name}>\n".encode())


def write_harvest(
    export: Export, stream: IO[bytes], prefix: str, items: Iterable[tuple[Record, Element]]
) -> None:
    """An OAI-PMH ListRecords response, in which a harvested record keeps its header."""
    stream.write(DECLARATION)
    stream.write(
        f'<OAI-PMH xmlns="{_OAI}">\n<responseDate>{export.today}T00:00:00Z</responseDate>\n'
        f'<request verb="ListRecords" metadataPrefix="{prefix}"/>\n<ListRecords>\n'.encode()
    )
    for record, element in items:
        data = serialised(element)
        if None not in element.nsmap and next(element.iter("{}*"), None) is not None:
            # Elements without a namespace must not fall into the envelope's.
            data = _START_TAG.sub(rb'\g<0> xmlns=""', data, count=1)
        stream.write(b"<record>\n%b\n<metadata>\n" % _header(record, export))
        stream.write(data + b"\n</metadata>\n</record>\n")
    stream.write(b"</ListRecords>\n</OAI-PMH>\n")


def _header(record: Record, export: Export) -> bytes:
    header = header_of(record.original)
    if header is None:
        header = parse_xml(b"<header/>")
        add(header, "identifier", record.id)
        add(header, "datestamp", str(export.today))
    return serialised(header)


def show_records(elements: Iterable[Element]) -> str:
    lines = []
    for element in elements:
        etree.indent(element)
        lines.append(serialised(element).decode())
    return "\n".join(lines)
