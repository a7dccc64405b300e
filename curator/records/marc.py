"""Records from MARC 21 and UNIMARC, in the exchange form ISO 2709 or in MarcEdit's .mrk."""

import codecs
import re
import unicodedata
from collections.abc import Iterator
from itertools import islice
from typing import IO

from curator.errors import FileError
from curator.io.files import bad_bytes, detect_encoding, first_bytes, open_bytes
from curator.io.tables import read_lines
from curator.records import mrk
from curator.records.iso2709 import END_OF_FIELD, END_OF_RECORD, tags_of
from curator.records.marc_codec import (
    ISO5426,
    MARC8,
    UTF8,
    MarcText,
    as_text,
    decode,
    is_unimarc,
    record_encoding,
)
from curator.records.marc_fields import TAGS, describe
from curator.records.reading import Decoded, Fault, Found, Item, Request
from curator.records.record import RecordKind

MAX_MRK_RECORD = 10_000_000
"""In characters. That is a hundred times what ISO 2709 can hold."""

_LEADER = re.compile(rb"(?=(\d{5})[ -~]{7}\d{5}[ -~]{7}(\w{3}\d{9}){2})")
_DIRECTORY_END = re.compile(rb"\d{21}\x1e")
# Whatever cannot start a leader: line ends, padding, an end-of-file mark.
_BETWEEN_RECORDS = bytes([*range(0x21), *range(0x7F, 0x100)])
_LONGEST_RECORD = 1_000_000
_RECORDS_SURVEYED = 2000
_NAMES = {"marc": "MARC 21", "unimarc": "UNIMARC"}
_OWN_NAMES = {"marc8": MARC8, "ansel": MARC8, "iso5426": ISO5426}
# Accents that real words have only where Unicode has a composed letter. The ties, dots and commas
# of romanisation are not among them, since those go on any letter.
_ODD_ACCENT = re.compile("[\u0300-\u030f\u0315\u0324\u0327\u0328\u0333]")
_CAPITAL_IN_WORD = re.compile("[a-z][ÆĐĲŁØŒÞ]")


def read_marc(request: Request) -> Found | None:
    start = first_bytes(request.path).lstrip(_BETWEEN_RECORDS)
    if not (_LEADER.match(start) or (END_OF_FIELD in start and _DIRECTORY_END.search(start))):
        return None
    named = _named_encoding(request)
    with open_bytes(request.path) as stream:
        early = list(filter(_is_whole, islice(_split(stream), _RECORDS_SURVEYED)))
    encoding = _file_encoding(request, early, named)
    unimarc = sum(is_unimarc(t.decode("latin-1") for t in tags_of(data)) for data in early[:20])
    kind: RecordKind = "unimarc" if 2 * unimarc > len(early[:20]) else "marc"

    def items() -> Iterator[Item]:
        with open_bytes(request.path, request.progress) as stream:
            for data in _split(stream):
                if not _is_whole(data):
                    yield Fault("it is cut short, or its leader is wrong.", lost=True)
                    continue
                try:
                    marc = as_text(data, named, TAGS)
                except ValueError:
                    yield Fault("its directory does not match its fields.", lost=True)
                    continue
                if not data.isascii():
                    yield Decoded(record_encoding(data, named))
                yield from _described(marc, data, kind, named)

    label = f"{_NAMES[kind]} ({encoding.upper()})"
    details = {"syntax": "iso2709"} | ({"encoding": named} if named else {})
    return Found(kind, label, items, details)


def read_mrk(request: Request) -> Found | None:
    if not (opening := mrk.START.match(request.start)):
        return None
    encoding = request.text_encoding
    first = mrk.from_mrk(re.split(r"\n\s*\n", request.start[opening.end() :])[0])
    kind: RecordKind = "unimarc" if is_unimarc(tag for tag, _ in first) else "marc"

    def items() -> Iterator[Item]:
        for number, original in enumerate(_mrk_records(request, encoding)):
            if original.startswith(b"="):
                yield from _described(as_text(original), original, kind, encoding)
            elif number == 0:
                yield Fault("the lines above the first record were passed over.")
            else:
                yield Fault("its lines do not start with “=” and a tag.", lost=True)

    details = {"syntax": "mrk", "encoding": encoding}
    return Found(kind, f"{_NAMES[kind]} (MarcEdit’s .mrk)", items, details)


def _described(
    marc: MarcText, original: bytes, kind: RecordKind, named: str | None
) -> Iterator[Item]:
    record = describe(marc, original, is_unimarc=kind == "unimarc")
    if not marc.is_whole:
        encoding = named or record_encoding(original).upper()
        yield Fault(bad_bytes(f"the record “{record.id or record.title}”", encoding))
    yield record


def _named_encoding(request: Request) -> str | None:
    """The user's choice, now or for an earlier export."""
    is_alike = request.earlier.get("syntax") == "iso2709"
    name = request.encoding or (request.earlier.get("encoding") if is_alike else None)
    if not name:
        return None
    if own := _OWN_NAMES.get(re.sub(r"[\W_]", "", name.lower())):
        return own
    try:
        if b"\x1fa".decode(name, "replace") == "\x1fa":
            return codecs.lookup(name).name
    except LookupError:
        pass
    cause = f"MARC cannot be in “{name}”. Try utf-8, marc-8 or windows-1252."
    raise FileError(request.path, cause)


def _file_encoding(request: Request, records: list[bytes], named: str | None) -> str:
    """The file's encoding. Refuses a file that is plainly not in the one that it claims."""
    non_ascii = [data for data in records if not data.isascii()]
    try:
        encoding = record_encoding(next(iter(non_ascii or records), b""), named)
        doubtful = [] if named else list(filter(_is_misread, non_ascii))
        claimed = record_encoding(doubtful[0]).upper() if doubtful else ""
    except ValueError:  # The damaged record is reported when it is reached.
        return named or UTF8
    if len(doubtful) >= max(min(2, len(records)), len(non_ascii) / 3, 1):
        likely = detect_encoding(re.sub(rb"[\0-\x1f\d]+", b" ", b"".join(doubtful)), request.path)
        raise FileError(
            request.path,
            f"its records claim to be in {claimed}, but their letters are not. They may be in "
            f"{likely}. Name the encoding, as with --encoding {likely.lower()}.",
        )
    return encoding


def _is_misread(data: bytes) -> bool:
    """Whether the record's letters are plainly not in the encoding that it claims.

    Latin-1's accented letters are loose accents in MARC-8, which land on letters that take none.
    """
    encoding = record_encoding(data)
    text = decode(data.replace(END_OF_FIELD, b"\x1f"), encoding)
    if encoding == UTF8:
        return "\ufffd" in text and text.replace("\ufffd", "").isascii()
    if encoding == ISO5426 and _CAPITAL_IN_WORD.search(text):
        return True
    if b"\x1b" in data:  # Only MARC-8 has escapes.
        return False
    return "\ufffd" in text or _ODD_ACCENT.search(unicodedata.normalize("NFC", text)) is not None


def _mrk_records(request: Request, encoding: str) -> Iterator[bytes]:
    """A record starts at its leader or, in a file without leaders, after an empty line."""
    lines: list[str] = []
    length, has_leaders, after_gap = 0, False, False
    for line in read_lines(request.path, encoding, request.progress):
        if not line.strip():
            after_gap = True
            continue
        is_leader = mrk.LEADER.match(line.lstrip()) is not None
        has_leaders |= is_leader
        if lines and (is_leader or (after_gap and not has_leaders)):
            yield "".join(lines).lstrip().encode()
            lines, length = [], 0
        lines.append(line)
        length, after_gap = length + len(line), False
        if length > MAX_MRK_RECORD:
            cause = f"a record passes the limit of {MAX_MRK_RECORD:,} characters."
            raise FileError(request.path, cause)
    if lines:
        yield "".join(lines).lstrip().encode()


def _split(stream: IO[bytes]) -> Iterator[bytes]:
    """Each record, by its terminator: a wrong length in one leader must not lose all the rest."""
    rest = b""
    while block := stream.read(1 << 18):
        *whole, rest = (rest + block).split(END_OF_RECORD)
        for data in whole:
            if data := data.lstrip(_BETWEEN_RECORDS):
                yield from _separate(data + END_OF_RECORD)
        rest = rest[-_LONGEST_RECORD:]
    if rest := rest.strip(_BETWEEN_RECORDS):
        yield rest


def _separate(data: bytes) -> list[bytes]:
    """One record, or two if the first was cut short and so has run into the next."""
    if data[:5] != b"%05d" % len(data):
        for leader in _LEADER.finditer(data, 1):
            if int(leader[1]) == len(data) - leader.start() and _is_whole(data[leader.start() :]):
                return [data[: leader.start()], data[leader.start() :]]
    return [data]


def _is_whole(data: bytes) -> bool:
    """Whether the directory ends where the leader says, and the record ends at all."""
    base = int(data[12:17]) if data[12:17].isdigit() else 0
    is_sound = base > 24 and data[base - 1 : base] == END_OF_FIELD and data[:1] not in b"<="
    return is_sound and data.endswith(END_OF_RECORD)
