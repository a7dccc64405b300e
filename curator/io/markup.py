"""XML parsed safely and as a stream.

The parser fetches nothing, loads no DTD and expands no entity.
"""

import re
from collections.abc import Collection, Generator, Iterator
from pathlib import Path
from typing import IO, Any, TypeAlias

from curator.errors import FileError
from curator.io.files import decoded, open_bytes
from curator.progress import Progress

Element: TypeAlias = Any
"""An lxml element."""

_SAFE = {"resolve_entities": False, "load_dtd": False, "no_network": True}
_CHUNK = 1 << 16
_BEFORE_DECLARATION = re.compile(rb"\A[^<\0]{1,1000}(?=<\?xml)|\A\s+")
_XML_START = re.compile(rb"(\xef\xbb\xbf|\xff\xfe|\xfe\xff)?[\s\0]*<\0?[?!A-Za-z_]")


def is_xml(start: bytes) -> bool:
    """Whether a file that starts with these bytes looks like XML or HTML."""
    return _XML_START.match(start) is not None


def iter_elements(
    source: Path | IO[bytes],
    names: Collection[str],
    progress: Progress | None = None,
    *,
    path: Path | None = None,
    encoding: str | None = None,
) -> Generator[Element, None, None]:
    """Stream the outermost elements with one of these names: 'page' or '{namespace}page'.

    Each is whole, and is emptied when the next is asked for. Broken XML raises `FileError`
    with its line. If `source` is an open stream, `path` names it in messages.
    An `encoding` overrules the one that the document declares.
    """
    if isinstance(source, Path):
        with open_bytes(source, progress) as stream:
            yield from iter_elements(stream, names, path=source, encoding=encoding)
        return
    depth = 0
    tags = [name if "}" in name else f"{{*}}{name}" for name in names]
    for event, element in _events(source, tags, path or Path("XML"), encoding):
        depth += 1 if event == "start" else -1
        if depth == 0:
            yield element
            _free(element)


def opening_elements(path: Path, encoding: str | None = None) -> Generator[Element, None, None]:
    """Each element as it opens, the root first. All are kept in memory, so stop early."""
    with open_bytes(path) as stream:
        events = _events(stream, None, path, encoding)
        yield from (element for event, element in events if event == "start")


def parse_start(
    data: bytes, tags: Collection[str] | None = None, encoding: str | None = None
) -> tuple[list[tuple[str, Element]], SyntaxError | None]:
    """Each 'start' and 'end' of these tags in the first bytes of a document, and any fault."""
    parser = _pull_parser(tags, encoding)
    fault = _feed(parser, data)
    return list(parser.read_events()), fault


def parse_xml(
    data: bytes,
    path: Path | str = "XML",
    encoding: str | None = None,
    *,
    may_declare_entities: bool = False,
) -> Element:
    """The root of a document that is small enough to hold whole. `path` names it in messages.

    Pass `may_declare_entities` only for a document that no longer refers to any.
    """
    from lxml import etree

    parser = etree.XMLParser(encoding=encoding, recover=True, **_SAFE)
    try:
        root = etree.fromstring(data.lstrip(), parser)
        if fault := _first_fatal(parser.error_log):
            raise fault
    except SyntaxError as error:
        raise FileError(path, _broken(error)) from error
    if not may_declare_entities:
        _refuse_entities(root, path)
    return root


def local_name(element: Element) -> str:
    """The element's name without its namespace; empty for a comment or an instruction."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def text_of(element: Element | None) -> str:
    """All the text inside an element, with single spaces."""
    return "" if element is None else " ".join("".join(element.itertext()).split())


def _events(
    stream: IO[bytes], tags: list[str] | None, path: Path, encoding: str | None
) -> Generator[tuple[str, Element], None, None]:
    parser = _pull_parser(tags, encoding and "utf-8")
    checked = False
    for chunk in xml_chunks(stream, path, encoding):
        fault = _feed(parser, chunk)
        for event, element in parser.read_events():
            if not checked:
                _refuse_entities(element, path)
                checked = True
            # At a fault the parser closes every element that is open, as if it were whole.
            if fault and event == "end" and _is_last(element):
                break
            yield event, element
        if fault:
            raise FileError(path, _broken(fault)) from fault


def _pull_parser(tags: Collection[str] | None, encoding: str | None) -> Any:
    from lxml import etree

    return etree.XMLPullParser(("start", "end"), tag=tags, encoding=encoding, **_SAFE)


def _feed(parser: Any, chunk: bytes) -> SyntaxError | None:
    """Give the parser its next bytes, or none at the end. Returns the fault, if any."""
    try:
        parser.feed(chunk) if chunk else parser.close()
    except SyntaxError as error:
        if not parser.feed_error_log:
            return error
    return _first_fatal(parser.feed_error_log)


def _first_fatal(log: Any) -> SyntaxError | None:
    """The first fault in a parser's log, which is more reliable than lxml's exceptions.

    lxml raises none at an unknown entity, though it loses what follows. It does raise one for a
    prefix that is not declared, such as xlink, though it has read everything.
    """
    for entry in log.filter_from_fatals():
        return SyntaxError(entry.message, ("", entry.line, entry.column, ""))
    return None


def _is_last(element: Element) -> bool:
    """Whether nothing that has been parsed follows the element."""
    family = (element, *element.iterancestors())
    return all(not member.tail and member.getnext() is None for member in family)


def xml_chunks(stream: IO[bytes], path: Path, encoding: str | None) -> Iterator[bytes]:
    """The stream in chunks, without anything before its declaration, and then one empty chunk.

    Given an encoding, the chunks are recoded as UTF-8. Otherwise the parser decodes them.
    """
    text = decoded(stream, path, encoding) if encoding else None

    def read() -> bytes:
        return text.read(_CHUNK).encode() if text else stream.read(_CHUNK)

    chunk = _BEFORE_DECLARATION.sub(b"", read())
    while chunk:
        yield chunk
        chunk = read()
    yield b""


def _free(element: Element) -> None:
    element.clear(keep_tail=True)
    while (parent := element.getparent()) is not None:
        while element.getprevious() is not None:
            del parent[0]
        element = parent


def _refuse_entities(element: Element, path: Path | str) -> None:
    declarations = element.getroottree().docinfo.internalDTD
    if declarations is not None and declarations.entities():
        raise FileError(path, "this XML declares entities, which are never expanded, for safety.")


def _broken(error: SyntaxError) -> str:
    return f"the XML is broken at line {max(1, error.lineno or 1):,} ({reason_for(error)})."


def reason_for(error: SyntaxError) -> str:
    """What the parser found wrong. libxml2 words some of it for programmers."""
    reason = re.sub(r",? line \d+, column \d+$", "", error.msg).strip()
    if "Excessive depth" in reason:
        return "it passes the limit of 256 elements inside one another"
    if "XML_PARSE_HUGE" in reason:
        return "one text or attribute passes the limit of 10 million bytes"
    if "character encoding" in reason or "not proper UTF-8" in reason:
        return "a letter is not in the encoding that it declares; name the real one with --encoding"
    return reason
