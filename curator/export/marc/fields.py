"""The field that a subject becomes, in MARC 21 and in UNIMARC."""

from collections.abc import Iterable

from curator.export.concepts import heading_of
from curator.project.presence import UNCONTROLLED, field_of
from curator.records.marc_codec import DELIMITER, Field
from curator.subjects import Heading, Subject
from curator.vocabulary.schemes import LOCAL

Subfields = list[tuple[str, str]]

_THESAURI = {
    "lcsh": "0",
    "cyac": "1",
    "lcshac": "1",
    "mesh": "2",
    "nal": "3",
    "cash": "5",
    "rvm": "6",
}
_NO_SOURCE, _SOURCE_IN_2 = "4", "7"
_NAME_FIELDS = ("600", "610", "611", "630")
_NAME_AUTHORITIES = ("naf", "lcnaf")
_FIRST_INDICATORS = {"600": "1", "610": "2", "611": "2", "630": "0"}
_CLOSING_MARKS = (".", "?", "!", ")", "-", '"', "]")

_UNIMARC_TAGS = {"600": "600", "610": "601", "611": "601", "630": "605", "651": "607", "655": "608"}
_UNIMARC_SUBDIVISIONS = {"x": "x", "y": "z", "z": "y", "v": "j"}
_UNIMARC_CODES = {
    "600": {"b": "d", "c": "c", "d": "f", "q": "g"},
    "610": {"b": "b", "c": "e", "d": "f", "g": "c", "n": "d"},
    "611": {"c": "e", "d": "f", "e": "b", "g": "c", "n": "d"},
    "630": {"f": "k", "k": "l", "l": "m", "n": "h", "p": "i", "s": "q"},
}


def marc21_field(subject: Subject) -> Field:
    heading, tag = heading_of(subject), field_of(subject)
    if heading is None:
        return Field(tag, " 0" + spelt([("a", subject.label)]))
    if tag == UNCONTROLLED:  # Its kind is unknown, which the blank second indicator says.
        return Field(tag, "  " + spelt([("a", subject.label)]))
    *subfields, (code, last) = heading.subfields
    source = heading.vocabulary or ("" if heading.field and not heading.uri else LOCAL)
    # Names from LC's name file are coded as LCSH is.
    is_lc_name = source in _NAME_AUTHORITIES and tag in (*_NAME_FIELDS, "651")
    second = "0" if is_lc_name else _THESAURI.get(source, _SOURCE_IN_2 if source else _NO_SOURCE)
    has_stop = second != _SOURCE_IN_2 or source == "lcgft"
    last += "." if has_stop and not last.endswith(_CLOSING_MARKS) else ""
    subfields += [(code, last), ("2", source if second == _SOURCE_IN_2 else ""), ("0", heading.uri)]
    first = heading.indicator.strip()[:1] or _FIRST_INDICATORS.get(tag, " ")
    return Field(tag, first + second + spelt(subfields))


def unimarc_field(subject: Subject) -> Field:
    heading, kind = heading_of(subject), field_of(subject)
    if heading is None or kind == UNCONTROLLED:
        return Field("610", "0 " + spelt([("a", subject.label)]))
    tag, form = _UNIMARC_TAGS.get(kind, "606"), heading.indicator.strip()
    subfields = _unimarc_subfields(heading, kind)
    indicators = "  "
    if kind == "600" and form == "3":
        tag = "602"
    elif kind == "600":
        indicators = f" {form or 1}"
        surname, _, rest = subfields[0][1].partition(", ")
        if form != "0" and rest:
            subfields[:1] = [("a", surname), ("b", rest)]
    elif tag == "601":
        indicators = f"{int(kind == '611')}{form or 2}"
    source = "lc" if heading.vocabulary in ("lcsh", *_NAME_AUTHORITIES) else heading.vocabulary
    return Field(tag, indicators + spelt([*subfields, ("2", source), ("3", heading.uri)]))


def spelt(subfields: Iterable[tuple[str, str]]) -> str:
    """Subfields as a field's content has them, without the empty ones."""
    return "".join(f"{DELIMITER}{code}{value}" for code, value in subfields if value)


def _unimarc_subfields(heading: Heading, kind: str) -> Subfields:
    """A part for which UNIMARC has no subfield stays with the part before it."""
    codes = _UNIMARC_CODES.get(kind, {}) | _UNIMARC_SUBDIVISIONS
    (_, entry), *rest = heading.subfields
    subfields = [("a", entry)]
    for code, value in rest:
        if code in codes:
            subfields.append((codes[code], value))
        else:
            subfields[-1] = (subfields[-1][0], f"{subfields[-1][1]} {value}")
    return [(code, value.rstrip(" ,")) for code, value in subfields]
