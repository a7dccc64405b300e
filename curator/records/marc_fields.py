"""What a MARC 21 or UNIMARC record is about, whichever form it came in.

Only the fields named here are read. The others describe the carrier or the cataloguing
('1 online resource', 'Title from home page'), and would become topics of their own.
"""

import re
from collections.abc import Iterable, Iterator, Set
from dataclasses import replace

from curator.records.cleaning import distinct, heading, language_code, paragraphs, plain
from curator.records.marc_codec import DELIMITER, Field, MarcText
from curator.records.record import ExistingSubject, Record

OUR_NAME = "Topic Curator"
"""How the $a of an 883 that this program wrote starts."""

_TITLE_CODES = "abknp"
_TEXT_CODES = {
    "242": "ab",  # translated title
    "505": "at",  # contents
    "520": "ab",  # summary
    "545": "ab",  # biographical or historical note
}
_OTHER_TITLE_TAGS = ("246", "247", "740")
_SUBJECT_TAGS = frozenset(
    ["600", "610", "611", "630", "647", "648", "650", "651", "653", "655", "689", "690", "691"]
)
_SUBDIVISION_CODES = "vxyz"
_SPELLING_CODES = "abcdfgklmnopqrst" + _SUBDIVISION_CODES
_THESAURI = {"0": "lcsh", "1": "cyac", "2": "mesh", "3": "nal", "5": "cash", "6": "rvm"}
_FAST_NUMBER = re.compile(r"\(OCoLC\)fst0*(\d+)")
_URI = re.compile(r"(?:\(uri\)\s*)?(https?://\S+?)\.?$")
# A quoted summary ends with where it was found: "..."--Provided by publisher.
_SUMMARY_SOURCE = re.compile(r"""(?<=["”'.!?]) ?(--|—) ?[^"”—]{3,70}$""")
_WORD = re.compile(r"\w+")
_SYSTEM_NUMBER = re.compile(r"\d+|\.?b\d+x?")
_LINK = re.compile(r"\s*(\d+)")
# Where systems keep their own number: Koha, Koha before 3.0 and UNIMARC, Sierra, Evergreen.
_SYSTEM_NUMBERS = (("999", "c"), ("090", "9"), ("907", "a"), ("901", "c"))

# UNIMARC has places in $y and periods in $z, the other way round from MARC 21.
_PARTS = {"j": "v", "x": "x", "y": "z", "z": "y", "2": "2", "3": "0"}
# For each UNIMARC field, the MARC 21 field and subfields that mean the same.
_UNIMARC = {
    "101": ("041", {"a": "a"}),
    "200": ("245", {"a": "a", "e": "b", "h": "n", "i": "p"}),
    "327": ("505", {"a": "a"}),
    "330": ("520", {"a": "a"}),
    "510": ("246", {"a": "a", "e": "b"}),
    "517": ("246", {"a": "a", "e": "b"}),
    "541": ("242", {"a": "a", "e": "b"}),
    "600": ("600", {"a": "a", "b": "a", "c": "c", "d": "b", "f": "d", "g": "q", **_PARTS}),
    "601": ("610", {"a": "a", "b": "b", "c": "g", "d": "n", "e": "c", "f": "d", **_PARTS}),
    "602": ("600", {"a": "a", "f": "d", **_PARTS}),
    "605": ("630", {"a": "a", "h": "n", "i": "p", "k": "f", "m": "l", **_PARTS}),
    "606": ("650", {"a": "a", **_PARTS}),
    "607": ("651", {"a": "a", **_PARTS}),
    "608": ("655", {"a": "a", **_PARTS}),
    "610": ("653", {"a": "a"}),
}

TAGS = frozenset(_UNIMARC).union(
    ["001", "008", "041", "245", "880", "883", *dict(_SYSTEM_NUMBERS)],
    _OTHER_TITLE_TAGS,
    _TEXT_CODES,
    _SUBJECT_TAGS,
)
"""The fields that `describe` needs."""


def describe(marc: MarcText, original: bytes, *, is_unimarc: bool = False) -> Record:
    fields = list(filter(None, map(as_marc21, marc.fields))) if is_unimarc else marc.fields
    ours = our_links(marc)
    title, other_titles, texts = "", [], []
    subjects: list[ExistingSubject] = []
    for field in fields:
        # An 880 repeats another field in the original script.
        tag = "".join(field.values("6"))[:3] if field.tag == "880" else field.tag
        if field.tag == "245" and not title:
            title = _title(field)
        elif tag == "245" or tag in _OTHER_TITLE_TAGS:
            other_titles.append(_title(field))
        elif tag == "520":
            texts.append(_SUMMARY_SOURCE.sub("", " ".join(field.values(_TEXT_CODES[tag]))))
        elif tag in _TEXT_CODES:
            texts.append(" ".join(field.values(_TEXT_CODES[tag])))
        elif field.tag in _SUBJECT_TAGS:
            subjects += subjects_in(field, ours)
    text = paragraphs([*texts, *_with_new_words(title, other_titles)])
    stated = [marc.control("008")[35:38], *(v[:3] for v in MarcText("", fields).values("041", "a"))]
    language = next(filter(None, map(language_code, stated)), "")
    return Record(_number(marc), title, text, distinct(subjects), original, language=language)


def our_links(marc: MarcText) -> set[int]:
    """The $8 numbers of the 883s that this program wrote."""
    notes = (field for field in marc.fields if field.tag == "883")
    ours = (note for note in notes if any(a.startswith(OUR_NAME) for a in note.values("a")))
    return {link for note in ours for link in _links(note)}


def subjects_in(field: Field, ours: Set[int] = frozenset()) -> list[ExistingSubject]:
    """The subject in one MARC 21 field, if any, or several from a 653. `ours` is `our_links`.

    A UNIMARC field goes through `as_marc21` first.
    """
    if field.tag not in _SUBJECT_TAGS:
        return []
    is_ours = bool(ours) and not ours.isdisjoint(_links(field))
    if field.tag == "653":
        return [
            replace(heading([term], field="653"), is_ours=is_ours) for term in field.values("a")
        ]
    spelling = tuple((c, plain(v)) for c, v in field.subfields if c in _SPELLING_CODES)
    name = " ".join(value for code, value in spelling if code not in _SUBDIVISION_CODES)
    text = heading([name, *(value for code, value in spelling if code in _SUBDIVISION_CODES)]).text
    first, second = field.indicators[0], field.indicators[1]
    vocabulary = plain("".join(field.values("2")[:1])).strip(" .") or _THESAURI.get(second, "")
    uri = next(_uris(field), "")
    return [ExistingSubject(text, uri, vocabulary, field.tag, first, spelling, is_ours)]


def as_marc21(field: Field) -> Field | None:
    """The MARC 21 field for a UNIMARC one. None if it says nothing of the record's content."""
    if field.tag not in _UNIMARC:
        return None
    tag, codes = _UNIMARC[field.tag]
    first, second = field.indicators[0], field.indicators[1]
    if field.tag == "601" and first == "1":
        tag = "611"
    # A name's form is UNIMARC's second indicator, and MARC 21's first.
    indicator = {"600": second, "601": second, "602": "3", "605": "0"}.get(field.tag, " ")
    subfields = "".join(f"{DELIMITER}{code}{value}" for code, value in _recoded(field, codes))
    return Field(tag, f"{indicator}7{subfields}")


def _recoded(field: Field, codes: dict[str, str]) -> Iterator[tuple[str, str]]:
    forenames = field.values("b") if field.tag == "600" else []
    for code, value in field.subfields:
        if code == "a" and forenames:
            yield "a", ", ".join([value.rstrip(", "), *forenames])
        elif code in codes and not (code == "b" and forenames):
            yield codes[code], f": {value}" if (field.tag, code) == ("200", "e") else value


def _number(marc: MarcText) -> str:
    if number := marc.control("001").strip():
        return number
    numbers = (value.strip() for tag, code in _SYSTEM_NUMBERS for value in marc.values(tag, code))
    return next(filter(_SYSTEM_NUMBER.fullmatch, numbers), "")


def _links(field: Field) -> list[int]:
    return [int(link[1][:9]) for value in field.values("8") if (link := _LINK.match(value))]


def _with_new_words(title: str, others: Iterable[str]) -> Iterator[str]:
    """The variant titles that add something. Most only put the same words in another order."""
    seen = set(_WORD.findall(title.lower()))
    for other in others:
        words = set(_WORD.findall(other.lower()))
        if 2 * len(words - seen) > len(words):
            seen |= words
            yield other


def _title(field: Field) -> str:
    return heading([plain(" ".join(field.values(_TITLE_CODES))).rstrip(" /=")]).text


def _uris(field: Field) -> Iterator[str]:
    for value in map(str.strip, field.values("0")):
        if uri := _URI.match(value):
            yield uri[1]
        elif fast := _FAST_NUMBER.match(value):
            yield f"http://id.worldcat.org/fast/{fast[1]}"
