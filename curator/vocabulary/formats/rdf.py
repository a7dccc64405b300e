"""RDF in each of its syntaxes: Turtle, N-Triples, RDF/XML and JSON-LD."""

import io
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, groupby
from operator import itemgetter
from pathlib import Path
from typing import IO, Any
from xml.parsers import expat
from xml.sax import SAXParseException, expatreader
from xml.sax.saxutils import XMLGenerator

from curator.errors import FileError
from curator.io.files import open_bytes, open_text
from curator.progress import Progress
from curator.strings import size
from curator.vocabulary.facts import Fact
from curator.vocabulary.formats.triples import PREFIXES, facts_of

MAX_JSON = 100_000_000
"""The most characters in one JSON document, which is held in memory whole."""
MAX_JSON_DEPTH = 64

_CHUNK = 1 << 16
_LONGEST_LINE = 1 << 24
_ROOT = rb"\s*(?=<\?xml |<(?:[\w.-]+:)?RDF\s)"
_NEXT_ROOT, _FIRST_ROOT = re.compile(rb"RDF>" + _ROOT), re.compile(_ROOT)
_PLAIN_START = re.compile(
    rb"""(<\?xml version=.1\.0.( encoding=.(?i:utf-8).)?\s*\?>)?\s*<[\w.-]+:RDF\s"""
)


def read_turtle(path: Path, progress: Progress) -> Iterator[Fact]:
    with open_text(path, progress=progress) as text:
        yield from _parsed(text, "TURTLE", path, 0)


def read_rdf_xml(path: Path, progress: Progress) -> Iterator[Fact]:
    """LC's downloads have a whole document, with its own root, on each line."""
    with open_bytes(path, progress) as stream:
        for number, pieces in groupby(_documents(stream), itemgetter(0)):
            plain = _Chunks(_plain_xml(piece for _, piece in pieces))
            try:
                yield from _parsed(plain, "RDF_XML", path, number)
            except SAXParseException as error:
                raise _broken(path, number, error.getLineNumber(), error.getMessage()) from error
            except expat.ExpatError as error:
                raise _broken(path, number, error.lineno, expat.ErrorString(error.code)) from error


def read_json_ld(path: Path, progress: Progress) -> Iterator[Fact]:
    """One document, or one on each line. A context that is only named is never fetched."""
    with open_text(path, progress=progress) as text:
        for number, document in enumerate(_json_documents(text, path)):
            if isinstance(document, dict):
                given = document.get("@context", [])
                contexts = given if isinstance(given, list) else [given]
                document["@context"] = [PREFIXES, *(c for c in contexts if isinstance(c, dict))]
                if isinstance(document.get("@id"), str) and ":" not in document["@id"]:
                    del document["@id"]  # LC names each graph by a relative address.
            for fact in _parsed(json.dumps(document), "JSON_LD", path, number):
                progress.check()
                yield fact


def _parsed(source: Any, syntax: str, path: Path, number: int) -> Iterator[Fact]:
    from pyoxigraph import RdfFormat, parse

    try:
        # Lenient, because one malformed link among millions should not cost the whole vocabulary.
        triples = parse(source, getattr(RdfFormat, syntax), lenient=True)
        yield from facts_of(triples, f"{hash(path):x} {number}")
    except (SyntaxError, MemoryError) as error:
        raise FileError(path, f"the RDF is broken ({str(error.args[0])[:200]}).") from error


def _json_documents(text: IO[str], path: Path) -> Iterator[Any]:
    for number, line in enumerate(iter(lambda: text.readline(MAX_JSON + 1), ""), 1):
        if not line.strip():
            continue
        try:
            try:
                yield _from_json(line, path)
            except json.JSONDecodeError as error:
                if error.pos < len(line.rstrip()):
                    raise
                # The line ran out, so the file is one document over many lines.
                yield _from_json(line + text.read(MAX_JSON), path)
        except ValueError as error:
            place = number + getattr(error, "lineno", 1) - 1
            raise FileError(path, f"the JSON is broken at line {place:,}.") from error


def _from_json(text: str, path: Path) -> Any:
    if len(text) > MAX_JSON:
        cause = f"a JSON document passes the limit of {size(MAX_JSON)}. Use N-Triples instead."
        raise FileError(path, cause)
    with suppress(RecursionError):
        if not _is_too_deep(document := json.loads(text)):
            return document
    raise FileError(path, f"the JSON is nested past the limit of {MAX_JSON_DEPTH} levels.")


def _is_too_deep(document: Any) -> bool:
    level = [document]
    for _ in range(MAX_JSON_DEPTH):
        holders = [each for each in level if isinstance(each, dict | list)]
        level = [v for each in holders for v in (each.values() if isinstance(each, dict) else each)]
        if not level:
            return False
    return True


def _documents(stream: IO[bytes]) -> Iterator[tuple[int, bytes]]:
    """The stream in pieces, each with the number of the XML document that it belongs to."""
    number, closed = 0, False
    while chunk := stream.read(_CHUNK) + stream.readline(_LONGEST_LINE):
        number += closed and bool(_FIRST_ROOT.match(chunk))
        start = 0
        for root in _NEXT_ROOT.finditer(chunk):
            yield number, chunk[start : root.end()]
            number, start = number + 1, root.end()
        yield number, chunk[start:]
        closed = chunk.rstrip().endswith(b"RDF>")


def _plain_xml(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """One document, checked by Expat, as UTF-8 without a DTD.

    RDF/XML files abbreviate namespaces by entities, which pyoxigraph would expand without
    limit. Expat bounds them, fetches nothing, knows other encodings and notices a file cut short.
    """
    first = next(chunks).lstrip()
    if _PLAIN_START.match(first):
        checker = expat.ParserCreate()
        for chunk in chain([first], chunks):
            checker.Parse(chunk)
            yield chunk
        checker.Parse(b"", True)
        return
    written = io.StringIO()
    parser = expatreader.create_parser()
    parser.setContentHandler(XMLGenerator(written, "utf-8"))
    for chunk in chain([first], chunks, [b""]):
        try:
            parser.feed(chunk) if chunk else parser.close()
        except (LookupError, ValueError) as error:
            raise UnicodeError from error  # Expat lacks the encoding that the file declares.
        yield written.getvalue().encode()
        written.seek(0)
        written.truncate()


def _broken(path: Path, document: int, line: int | None, reason: str | None) -> FileError:
    place = f"in document {document + 1:,}" if document else f"at line {line or 1:,}"
    return FileError(path, f"the XML is broken {place} ({reason}).")


class _Chunks(io.RawIOBase):
    """Pieces of bytes, as a stream."""

    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks = chunks
        self._ready = io.BytesIO()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        while not (count := self._ready.readinto(buffer)):
            if (chunk := next(self._chunks, None)) is None:
                break
            self._ready = io.BytesIO(chunk)
        return count
