"""Records from a finding aid in EAD 2002 or EAD3: one for each component."""

import re
from collections.abc import Iterator
from dataclasses import replace
from html.entities import html5

from curator.errors import FileError
from curator.io.markup import Element, local_name, parse_xml, text_of
from curator.records.cleaning import distinct, heading, language_code, paragraphs, plain
from curator.records.reading import Decoded, Fault, Found, Item, Request
from curator.records.record import ExistingSubject, Record
from curator.strings import listed

MAX_FINDING_AID = 200_000_000
"""The most bytes in one file, since it is held whole."""

_START = re.compile(r"<([\w.-]{1,40}:)?ead[\s>]")
_REFERENCE = re.compile(r"&(?!#|(?:amp|lt|gt|quot|apos);)(?:([\w.:-]{1,100});)?")
_COMPONENTS = ["{*}c", *(f"{{*}}c{level:02}" for level in range(1, 13))]
_FIELDS = {
    "persname": "600",
    "famname": "600",
    "corpname": "610",
    "title": "630",
    "subject": "650",
    "geogname": "651",
    "genreform": "655",
    "occupation": "650",
    "function": "650",
}
_SOURCES = {"library of congress subject headings": "lcsh", "lcnaf": "naf"}


def read_ead(request: Request) -> Found | None:
    is_ead = request.start.startswith("<") and _START.search(request.start)
    return Found("ead", "EAD", lambda: _items(request)) if is_ead else None


def _items(request: Request) -> Iterator[Item]:
    text, unknown = _without_entities(request.text(MAX_FINDING_AID))
    yield Decoded(request.text_encoding)
    root = parse_xml(text.encode(), request.path, "utf-8", may_declare_entities=True)
    if unknown:
        yield Fault(f"the text of {listed(unknown)} is left out, since no entity is expanded.")
    if not (aids := list(root.iter("{*}ead"))):
        raise FileError(request.path, "this XML holds no finding aid.")
    for aid in aids:
        # A component's id is unique only within its finding aid.
        name = text_of(next(aid.iter("{*}eadid", "{*}recordid"), None)) or request.path.stem
        for record in _records(aid, name, f"{name}/" if request.in_folder or aids[1:] else ""):
            request.progress.check()
            yield record


def _records(aid: Element, name: str, prefix: str) -> Iterator[Record]:
    """The collection itself is a record only if it has notes or subjects, or no components."""
    units = _separated(aid)
    used: set[str] = set()
    position = 0
    for unit in units:
        record = _described(unit)
        own = [unit.get("id", ""), *map(text_of, unit.iterfind("{*}did/{*}unitid"))]
        found = next((prefix + i for i in own if i and prefix + i not in used), "")
        if local_name(unit) == "archdesc":
            if len(units) > 1 and not (record.text or record.subjects):
                continue
            found = name
        used.add(found)
        position += 1
        yield replace(record, id=found or f"{prefix}#{position}", has_id=bool(found))


def _separated(aid: Element) -> list[Element]:
    """The collection and its components, each taken out of the one around it."""
    units = list(aid.iter("{*}archdesc", *_COMPONENTS))
    for unit in units:
        if any(outer.get("audience") == "internal" for outer in unit.iterancestors()):
            unit.set("audience", "internal")
    for unit in reversed(units[1:]):
        unit.getparent().remove(unit)
    return units


def _described(unit: Element) -> Record:
    from lxml import etree

    original = etree.tostring(unit, encoding="utf-8", with_tail=False)
    if unit.get("audience") != "internal":
        # What is kept for the staff must not become a public record's text.
        for hidden in unit.findall(".//*[@audience='internal']"):
            hidden.clear(keep_tail=True)
    for element in unit.iter("{*}lb", "{*}unitdate", "{*}item"):
        element.text = f" {element.text or ''}"  # Files put no space before these elements.
    notes = [note for note in unit.iterchildren("*") if local_name(note) != "dsc"]
    title = text_of(unit.find("{*}did/{*}unittitle")) or text_of(unit.find("{*}did/{*}unitdate"))
    language = unit.find("{*}did/{*}langmaterial//{*}language")
    stated = "" if language is None else language.get("langcode") or text_of(language)
    return Record(
        "",
        plain(title).rstrip(" ,"),
        paragraphs(text for note in notes for text in _texts(note)),
        distinct(subject for note in notes for subject in _subjects(note)),
        original,
        language=language_code(stated),
    )


def _texts(part: Element) -> Iterator[str]:
    """The paragraphs of the notes on content, without their headings."""
    name = local_name(part)
    if name == "abstract":
        yield text_of(part)
    elif name in ("did", "descgrp"):
        yield from (text for child in part.iterchildren("*") for text in _texts(child))
    elif name in ("scopecontent", "bioghist"):
        yield from filter(None, [(part.text or "").strip()])
        for child in part.iterchildren("*"):
            if local_name(child) == name:
                yield from _texts(child)
            elif local_name(child) in ("p", "blockquote"):
                yield text_of(child)
            elif local_name(child) != "head":
                yield " ".join(child.itertext())


def _subjects(part: Element) -> Iterator[ExistingSubject]:
    for group in part.iter("{*}controlaccess"):
        for term in group.iterchildren("*"):
            if (field := _FIELDS.get(local_name(term))) is None:
                continue
            parts = list(map(text_of, term.iterfind("{*}part"))) or [text_of(term)]
            text = (", " if field == "600" else "--").join(part.rstrip(",") for part in parts)
            uri = term.get("authfilenumber") or term.get("identifier") or ""
            source = term.get("source", "").lower()
            source = _SOURCES.get(source, source if re.fullmatch(r"[\w/-]+", source) else "")
            yield heading(text.split("--"), uri if uri.startswith("http") else "", source, field)


def _without_entities(text: str) -> tuple[str, list[str]]:
    """The XML with no reference to an entity, and the references that were removed.

    A standard one such as &eacute; becomes its letter, and a bare & stays an ampersand.
    """
    unknown: dict[str, None] = {}

    def spelt(reference: re.Match[str]) -> str:
        letters = html5.get(f"{reference[1]};", "") if reference[1] else "&"
        if not letters:
            unknown[reference[0]] = None
        return "".join(f"&#{ord(letter)};" for letter in letters)

    return _REFERENCE.sub(spelt, text), list(unknown)
