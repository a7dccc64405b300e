"""The character sets of older records: MARC-8 for MARC 21, and ISO 5426 for UNIMARC.

In both, an accent comes before its letter. MARC-8's tables are pymarc's, but its decoder is not
used: it gives blanks for a set that an escape puts in the upper half of the code table (G1), as
is usual for Extended Cyrillic.
"""

import codecs
import re
import unicodedata
from functools import cache

_BASIC_LATIN, _EXTENDED_LATIN, _EAST_ASIAN = b"BE1"
_ESCAPE = re.compile(rb"\x1b(?:([bgps])|(?:\$?[(,]|(\$?[)-])|\$)!?([0-~]))")
# MARC 21's lossless conversion spells a character that MARC-8 lacks as XML does.
_REFERENCE = re.compile(r"&#x([0-9A-Fa-f]{4,6});")
# A tie over two letters is two half marks in MARC-8, and one whole mark in Unicode.
_TIES = {0xFE20: "\u0361", 0xFE21: "", 0xFE22: "\u0360", 0xFE23: ""}
_UNKNOWN = ("\ufffd", False)

_ISO_UPPER_HALF = (
    "????????\x98\x9c??????????????????????"
    "?¡„£$¥†§′‘“«♭©℗®ʻʼ‚???‡·″’”»♯ʹʺ¿"
    "\u0309\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u0308\u030a\u0315\u0313\u030b\u031b\u030c"
    "\u0327\u031c\u0326\u0328\u0325\u032e\u0323\u0324\u0332\u0333\u0329\u032d?\ufe20\ufe21\ufe23"
    "?ÆĐ???Ĳ?ŁØŒ?Þ????æđð?ıĳ?łøœßþ???"
)
_ISO_TABLE = "".join(map(chr, range(0x80))) + _ISO_UPPER_HALF.replace("?", "\ufffd")
_ISO_CODES = {c: code for code, c in reversed(list(enumerate(_ISO_TABLE))) if c != "\ufffd"}
_ACCENTS = "[\u0300-\u036f\ufe20-\ufe23]+"
_ACCENTS_FIRST = re.compile(f"({_ACCENTS})([^\x1f]?)")
_ACCENTS_LAST = re.compile(f"(.)({_ACCENTS})")


def from_marc8(content: bytes) -> str:
    """A field's content as text, each accent after its letter. What is not MARC-8 is U+FFFD."""
    if content.isascii() and b"\x1b" not in content:
        text = content.decode()
    else:
        text = "\x1f".join(map(_subfield, content.split(b"\x1f")))
    return _REFERENCE.sub(_referenced, text) if "&#x" in text else text


def to_marc8(text: str) -> bytes:
    """Text in MARC-8's Latin sets, with any other character as a reference: '&#x2019;'."""
    if text.isascii():
        return text.encode()
    codes = _latin_codes()
    encoded = bytearray()
    letter: int | None = None
    for whole in unicodedata.normalize("NFC", text):
        parts = whole if whole in codes else unicodedata.normalize("NFD", whole)
        for character in parts if all(part in codes for part in parts) else whole:
            is_accent = unicodedata.combining(character)
            if character not in codes or (is_accent and letter is None):
                encoded += b"&#x%04X;" % ord(character)
                letter = None
            elif is_accent and letter is not None:
                encoded.insert(letter, codes[character])
                letter += 1
            else:
                is_code = character == "\x1f" or encoded.endswith(b"\x1f")
                letter = None if is_code else len(encoded)
                encoded.append(codes[character])
    return bytes(encoded)


def from_iso5426(content: bytes) -> str:
    """The text, with U+FFFD for each byte that the set lacks."""
    return _ACCENTS_FIRST.sub(r"\2\1", codecs.charmap_decode(content, "replace", _ISO_TABLE)[0])


def to_iso5426(text: str) -> bytes | None:
    """None if the set lacks one of the characters."""
    ordered = _ACCENTS_LAST.sub(r"\2\1", unicodedata.normalize("NFD", text))
    return bytes(_ISO_CODES[c] for c in ordered) if _ISO_CODES.keys() >= set(ordered) else None


def _subfield(data: bytes) -> str:
    """One subfield of MARC-8. It starts with the Latin sets in the lower and upper halves."""
    sets = [_BASIC_LATIN, _EXTENDED_LATIN]
    text: list[str] = []
    accents: list[str] = []
    at = 0
    while at < len(data):
        byte = data[at]
        if byte == 0x1B and (escape := _ESCAPE.match(data, at)):
            final = (escape[1] or escape[3])[0]
            sets[bool(escape[2])] = _BASIC_LATIN if escape[1] == b"s" else final
            at = escape.end()
            continue
        is_graphic = byte & 0x7F > 0x20
        chosen = sets[byte >> 7] if is_graphic else _EXTENDED_LATIN if byte >> 7 else _BASIC_LATIN
        width = 3 if chosen == _EAST_ASIAN else 1
        code = int.from_bytes(data[at : at + width]) & 0x7F7F7F
        character, is_accent = _characters(chosen).get(code, _UNKNOWN)
        at += width
        if is_accent:
            accents.append(character)
        else:
            text += [character, *accents]
            accents.clear()
    return "".join(text) + ("\ufffd" if accents else "")


def _referenced(reference: re.Match[str]) -> str:
    point = int(reference[1], 16)
    is_character = 0x20 <= point < 0xD800 or 0xE000 <= point <= 0x10FFFF
    return chr(point) if is_character else reference[0]


@cache
def _characters(final: int) -> dict[int, tuple[str, bool]]:
    """A set's characters and whether each is an accent, by its code in the lower half."""
    from pymarc.marc8_mapping import CODESETS, ODD_MAP

    found = {code: (chr(point), False) for code, point in ODD_MAP.items()}
    for code, (point, is_accent) in CODESETS.get(final, {}).items():
        if code != 0x1B:
            found[code & 0x7F7F7F] = (_TIES.get(point, chr(point)), bool(is_accent))
    return found


@cache
def _latin_codes() -> dict[str, int]:
    from pymarc.marc8_mapping import CODESETS

    extended = {chr(point): code for code, (point, _) in CODESETS[_EXTENDED_LATIN].items()}
    return {chr(code): code for code in range(0x1F, 0x7F)} | extended
