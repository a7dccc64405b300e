"""Records from Dublin Core: simple, qualified, and as DSpace and Omeka write it in XML."""

from collections.abc import Iterable
from typing import NamedTuple

from curator.io.markup import Element, local_name, text_of
from curator.records.cleaning import distinct, headings, language_code, paragraphs, plain
from curator.records.record import Record

_RDF = "{http://www.w3.org/1999/02/22-rdf-syntax-ns#}"
_XSI_TYPE = "{http://www.w3.org/2001/XMLSchema-instance}type"
_TEXTS = ("description", "abstract", "tableofcontents", "alternative", "text", "transcription")
_ABOUT_CONTENT = ("", "none", "abstract", "tableofcontents", "summary")


class _Value(NamedTuple):
    name: str
    qualifier: str
    text: str
    uri: str = ""


def record(element: Element, original: bytes) -> tuple[Record, list[str]]:
    """The record and its identifiers, none of which need be unique."""
    values = (
        _Value(
            local_name(child).lower(),
            child.get(_XSI_TYPE, "").rpartition(":")[2].lower(),
            text_of(child),
            child.get(f"{_RDF}resource", ""),
        )
        for child in element.iterfind("*")
    )
    found, identifiers = _describe("", values, original)
    return found, [*identifiers, element.get(f"{_RDF}about", "")]


def dspace_record(element: Element, original: bytes) -> tuple[Record, list[str]]:
    """An item of a Simple Archive Format package, or of DSpace's intermediate metadata."""
    values = [
        _Value(child.get("element", "").lower(), child.get("qualifier", "").lower(), text_of(child))
        for child in element.iterfind("*")
    ]
    # The handle is the one identifier that belongs to this item alone.
    values.sort(key=lambda value: value.qualifier != "uri")
    return _describe("", values, original)


def omeka_record(element: Element, original: bytes) -> tuple[Record, list[str]]:
    """An item of Omeka Classic's omeka-xml output."""
    path = "{*}elementContainer/{*}element"
    entries = [
        *element.iterfind("{*}elementSetContainer/{*}elementSet/" + path),
        *element.iterfind("{*}itemType/" + path),
    ]
    values = [
        _Value(text_of(entry.find("{*}name")).lower().replace(" ", ""), "", text_of(text))
        for entry in entries
        for text in entry.iterfind("{*}elementTextContainer/{*}elementText/{*}text")
    ]
    tags = element.iterfind("{*}tagContainer/{*}tag/{*}name")
    values += [_Value("subject", "", text_of(tag)) for tag in tags]
    return _describe(element.get("itemId", ""), values, original)


def _describe(own_id: str, values: Iterable[_Value], original: bytes) -> tuple[Record, list[str]]:
    title, texts, subjects, identifiers = "", [], [], []
    language = ""
    for name, qualifier, text, uri in values:
        if name == "title" and not title and qualifier != "alternative":
            title = plain(text)
        elif name == "title" or (name in _TEXTS and qualifier in _ABOUT_CONTENT):
            texts.append(text)
        elif name == "subject" and qualifier not in ("ddc", "lcc", "udc", "classification"):
            vocabulary = qualifier if qualifier in ("lcsh", "mesh", "fast") else ""
            # CONTENTdm puts all of a record's headings in one element.
            subjects += headings(text, uri, vocabulary)
        elif name == "identifier":
            identifiers.append(text)
        elif name == "language":
            language = language or language_code(text or uri)
    found = Record(
        own_id, title, paragraphs(texts), distinct(subjects), original, language=language
    )
    return found, identifiers
