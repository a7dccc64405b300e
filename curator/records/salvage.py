"""The whole records of a broken XML file.

A parser stops for good at the first fault. So the file is cut where each record starts, and
each piece is parsed on its own, after the opening tags that came before the first record.
"""

import re
from collections.abc import Iterator
from typing import IO

from curator.io.files import open_bytes
from curator.io.markup import Element, feed, pull_parser
from curator.records.reading import Fault, Request

_LONGEST_PIECE = 20_000_000
_LONGEST_OPENING = 100_000


def salvage(request: Request, tag: str, boundary: str) -> Iterator[Element | Fault]:
    """For each record, its `tag` element or a fault. Records start at a `boundary` element."""
    name = rb"(?:[\w.-]{1,40}:)?" + re.escape(boundary).encode()
    start, end = re.compile(rb"(?=<%s[\s>])" % name), re.compile(rb"</%s\s*>" % name)
    with open_bytes(request.path, request.progress) as stream:
        pieces = _pieces(stream, start)
        opening = next(pieces)
        if len(opening) > _LONGEST_OPENING:
            return
        line = 1 + opening.count(b"\n")
        for piece in pieces:
            # What follows a record, such as the start of a second document, cannot spoil it.
            closing = end.search(piece)
            yield from _parse(opening.lstrip() + piece[: closing and closing.end()], tag, line)
            line += piece.count(b"\n")


def _pieces(stream: IO[bytes], start: re.Pattern[bytes]) -> Iterator[bytes]:
    """What comes before the first record, which may be nothing, then each record."""
    rest, search_from = b"", 0
    while len(rest) < _LONGEST_PIECE and (block := stream.read(1 << 20)):
        rest += block
        taken = 0
        for cut in start.finditer(rest, search_from):
            yield rest[taken : cut.start()]
            taken, search_from = cut.start(), 1
        rest = rest[taken:]
    yield rest


def _parse(document: bytes, tag: str, line: int) -> Iterator[Element | Fault]:
    parser = pull_parser([tag])
    is_broken = feed(parser, document) is not None
    events = list(parser.read_events())
    whole = [element for event, element in events if event == "end"]
    if whole and not is_broken:
        yield from whole
    elif events or is_broken:
        yield Fault(f"its XML, which starts at line {line:,}, is broken.", lost=True)
