"""The whole records of a broken XML file.

A parser stops for good at the first fault. So the file is cut where each record starts, and
each piece is parsed on its own, after the opening tags that came before the first record.
"""

import re
from collections.abc import Iterator

from curator.io.files import open_bytes
from curator.io.markup import Element, parse_start, reason_for, xml_chunks
from curator.records.reading import Fault, Request

_LONGEST_PIECE = 20_000_000
_LONGEST_OPENING = 100_000
_LONGEST_TAG = 200


def salvage(request: Request, tag: str, boundary: str) -> Iterator[Element | Fault]:
    """For each record, its `tag` element or a fault. Records start at a `boundary` element."""
    name = rb"(?:[\w.-]{1,40}:)?" + re.escape(boundary).encode()
    start, end = re.compile(rb"(?=<%s[\s>])" % name), re.compile(rb"</%s\s*>" % name)
    with open_bytes(request.path, request.progress) as stream:
        pieces = _pieces(xml_chunks(stream, request.path, request.encoding), start)
        opening = next(pieces)
        if len(opening) > _LONGEST_OPENING:
            return
        line = 1 + opening.count(b"\n")
        for piece in pieces:
            # What follows the record is cut off, since it may be the start of a second document.
            closing = end.search(piece)
            document = opening.lstrip() + piece[: closing and closing.end()]
            yield from _parse(document, tag, request.encoding and "utf-8", line)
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


def _parse(document: bytes, tag: str, encoding: str | None, line: int) -> Iterator[Element | Fault]:
    events, fault = parse_start(document, [tag], encoding)
    whole = [element for event, element in events if event == "end"]
    if whole and not fault:
        yield from whole
    elif events or fault:
        reason = f" ({reason_for(fault)})" if fault else ""
        yield Fault(f"its XML, which starts at line {line:,}, is broken{reason}.", lost=True)
