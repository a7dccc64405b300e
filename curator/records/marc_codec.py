"""A MARC 21 or UNIMARC record as text, whatever its syntax and its character set."""

from collections.abc import Container, Iterable
from typing import Literal, NamedTuple

from curator.io.files import is_utf8
from curator.io.markup import Element, local_name, parse_xml
from curator.records.iso2709 import tags_of, take_apart
from curator.records.marc_charsets import from_iso5426, from_marc8, to_iso5426, to_marc8
from curator.records.mrk import from_mrk

DELIMITER = "\x1f"
UTF8, MARC8, ISO5426 = "utf-8", "marc-8", "iso-5426"

Syntax = Literal["iso2709", "marcxml", "mrk"]


class Field(NamedTuple):
    """A field as ISO 2709 spells it: the indicators, then each subfield after a `DELIMITER`."""

    tag: str
    content: str

    @property
    def indicators(self) -> str:
        return self.content.partition(DELIMITER)[0].ljust(2)

    @property
    def subfields(self) -> list[tuple[str, str]]:
        return [(part[0], part[1:]) for part in self.content.split(DELIMITER)[1:] if part]

    def values(self, codes: str) -> list[str]:
        return [value for code, value in self.subfields if code in codes]


class MarcText(NamedTuple):
    leader: str
    fields: list[Field]

    @property
    def is_whole(self) -> bool:
        """Whether every character could be read."""
        return not any("\ufffd" in field.content for field in self.fields)

    def values(self, tag: str, codes: str) -> list[str]:
        return [value for field in self.fields if field.tag == tag for value in field.values(codes)]

    def control(self, tag: str) -> str:
        return next((field.content for field in self.fields if field.tag == tag), "")


def syntax_of(original: bytes) -> Syntax:
    return "marcxml" if original[:1] == b"<" else "mrk" if original[:1] == b"=" else "iso2709"


def as_text(
    original: bytes, named: str | None = None, tags: Container[str] | None = None
) -> MarcText:
    """A record's `original`, decoded. `named` is its source's 'encoding', if it has one.

    Given `tags`, other fields may be left out, which is quicker.
    """
    syntax = syntax_of(original)
    if syntax == "marcxml":
        return from_xml(parse_xml(original), tags)
    if syntax == "mrk":
        lines = [Field(*line) for line in from_mrk(original.decode())]
        leader = next((line.content for line in lines if line.tag == "LDR"), "")
        return MarcText(leader, [line for line in lines if line.tag != "LDR"])
    head, raw = take_apart(original)
    encoding = record_encoding(original, named)
    fields = [
        Field(name, decode(content, encoding))
        for tag, content in raw
        if (name := tag.decode("latin-1")) and (tags is None or name in tags)
    ]
    return MarcText(head.decode("ascii", "replace"), fields)


def from_xml(record: Element, tags: Container[str] | None = None) -> MarcText:
    fields = []
    for field in record.iterchildren("{*}controlfield", "{*}datafield"):
        tag, content = field.get("tag", ""), field.text or ""
        if tags is not None and tag not in tags:
            continue
        if local_name(field) == "datafield":
            content = (field.get("ind1") or " ")[0] + (field.get("ind2") or " ")[0]
            for subfield in field.iterchildren("{*}subfield"):
                content += f"{DELIMITER}{subfield.get('code') or ' '}{''.join(subfield.itertext())}"
        fields.append(Field(tag, content))
    return MarcText(record.findtext("{*}leader") or "", fields)


def record_encoding(record: bytes, named: str | None = None) -> str:
    """An ISO 2709 record's real encoding: `UTF8`, `MARC8`, `ISO5426` or the one `named`.

    A record that is well formed UTF-8 is read so, since many such records still have a leader
    that says MARC-8, and exports mix them with older ones.
    """
    if not record.isascii() and record.decode(errors="ignore").encode() == record:
        return UTF8
    if named:
        return UTF8 if is_utf8(named) else named
    if is_unimarc(tag.decode("latin-1") for tag in tags_of(record)):
        general = next((data for tag, data in take_apart(record)[1] if tag == b"100"), b"")
        # 100 $a/26-29 name the character sets: 50 is Unicode, 01 is ASCII and 03 is ISO 5426.
        sets = general.partition(b"\x1fa")[2][26:30]
        is_unicode = sets[:2] == b"50" or (record.isascii() and not sets.startswith(b"01"))
        return UTF8 if is_unicode else ISO5426
    return UTF8 if record[9:10] == b"a" else MARC8


def decode(content: bytes, encoding: str) -> str:
    """A field's content. What the encoding cannot account for becomes U+FFFD."""
    if encoding == MARC8:
        return from_marc8(content)
    return from_iso5426(content) if encoding == ISO5426 else content.decode(encoding, "replace")


def encode(content: str, encoding: str) -> bytes | None:
    """None if the encoding lacks one of the characters. MARC-8 can spell them all."""
    if encoding == MARC8:
        return to_marc8(content)
    try:
        return to_iso5426(content) if encoding == ISO5426 else content.encode(encoding)
    except UnicodeError:
        return None


def is_unimarc(tags: Iterable[str]) -> bool:
    """By a record's tags: UNIMARC has its title in 200, and no 008."""
    return {"200", "245", "008"}.intersection(tags) == {"200"}
