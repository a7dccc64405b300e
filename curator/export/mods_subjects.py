"""A subject in MODS, following the Library of Congress's mapping from MARC 21."""

from curator.export.concepts import heading_of
from curator.export.xml_records import add
from curator.io.markup import Element
from curator.project.presence import field_of
from curator.subjects import Subject

_SUBDIVISIONS = {"x": "topic", "y": "temporal", "z": "geographic", "v": "genre"}
_TERMS = {"648": "temporal", "651": "geographic", "655": "genre"}
_NAME_TYPES = {"600": "personal", "610": "corporate", "611": "conference", "647": "conference"}
_PERSON_PARTS = {"b": "termsOfAddress", "c": "termsOfAddress", "d": "date"}
_TITLE_PARTS = {"n": "partNumber", "p": "partName"}

Subfields = list[tuple[str, str]]


def add_subject(mods: Element, subject: Subject) -> Element:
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
    for last in name:
        last.text = last.text.rstrip(" ,")


def _add_title(subject: Element, subfields: Subfields) -> None:
    if subfields:
        info = add(subject, "titleInfo")
        add(info, "title", " ".join(value for code, value in subfields if code not in _TITLE_PARTS))
        for code, value in subfields:
            if code in _TITLE_PARTS:
                add(info, _TITLE_PARTS[code], value)
