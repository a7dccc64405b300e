"""Recognising a file by its content, and reading its documents."""

import io
import json
import math
import re
import shutil
import tempfile
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from typing import IO, cast

from curator.errors import FileError, explained
from curator.io.files import OLD_OFFICE_START, ZIP_START, NotText, decoded, is_utf8, open_bytes
from curator.io.markup import is_xml, parse_start
from curator.progress import Progress
from curator.reference.formats import mediawiki, ngrams, pubmed, wikiextractor
from curator.reference.formats.pieces import CHUNK, Piece, document, streamed
from curator.strings import size
from curator.text.html import strip_html

MAX_PAGE = 50_000_000
"""The most bytes in an HTML page, or in XML of no known kind, since those are held whole."""

_START_BYTES = 1 << 14
_PACKED = (b"\x1f\x8b", b"BZh", b"\xfd7zXZ")
_PUBMED_ROOTS = {"PubmedArticleSet", "PubmedArticle", "MedlineCitationSet"}
_CATALOGUE_START = re.compile(rb"%PDF-|\d{5}[acdnp][a-z].{5}\d{5}.{3}45", re.S)
_CATALOGUE_NAMESPACE = re.compile(r"loc\.gov/(MARC21/slim|mods)|openarchives\.org/OAI/")
_CATALOGUE_NAME = re.compile(r"\.(mrk|ris|bib)(\.\w+)?$", re.I)
_TABLE_NAME = re.compile(r"\.(csv|tsv|tab|jsonl|ndjson)(\.\w+)?$", re.I)
_JSON_START = re.compile(rb'\s*(\[\s*)?\{\s*"[^"\n]*"\s*:')
_MARKUP_START = re.compile(rb"\s*<(\?xml|!doctype|html|tei)\b", re.I)
_ANY_TAG = re.compile(r"</?[A-Za-z][\w:.-]*+(?:\s[^<>]*+|/)?>")
_OFFICE = "this is an office document. Save it as plain text first."


@dataclass(frozen=True)
class Reader:
    """Reads one file, giving the same pieces every time. A `FileError` may follow any of them."""

    path: Path
    progress: Progress
    column: str | None = None
    encoding: str | None = None
    on_encoding: Callable[[str], object] = lambda _: None
    """Told of any encoding but UTF-8 in which text is read."""
    member: str = ""
    """The name of the file being read inside `path`, if that is a ZIP."""

    def pieces(self) -> Generator[Piece, None, None]:
        with open_bytes(self.path, self.progress, limit=math.inf) as stream:
            yield from self._read(stream)

    def _read(self, stream: IO[bytes]) -> Iterable[Piece]:
        start = cast(io.BufferedReader, stream).peek()[:_START_BYTES]
        name = self.member or self.path.name
        if start.startswith(ZIP_START):
            return self._read_zip(stream)
        if self.member and start.startswith(_PACKED):
            return self._read_copy(stream)
        if start.startswith(OLD_OFFICE_START) and name.lower().endswith(".xls"):
            return self._read_table(stream)
        if start.startswith((OLD_OFFICE_START, b"{\\rtf")):
            raise NotText(self.path, _OFFICE)
        tags = _opening_tags(start)
        root = tags[0].rpartition("}")[2] if tags else ""
        if root == "mediawiki":
            return mediawiki.read_dump(stream, self.path)
        if root in _PUBMED_ROOTS:
            return pubmed.read_citations(stream, self.path)
        if (
            _CATALOGUE_START.match(start)
            or _CATALOGUE_NAME.search(name)
            or _CATALOGUE_NAMESPACE.search(" ".join(tags))
        ):
            return self._read_records(stream)
        return self._read_text(stream, name)

    def _read_text(self, stream: IO[bytes], name: str) -> Iterator[Piece]:
        # Warnings of bad bytes are held back, since the reader of tables gives its own, by row.
        held = Progress()
        text = decoded(stream, self.path, self.encoding, held)
        if not is_utf8(text.encoding):
            self.on_encoding(text.encoding)
        rest = iter(lambda: text.read(CHUNK).encode(errors="replace"), b"")
        start = next(rest, b"")
        chunks = chain([start], rest)
        if wikiextractor.START.match(start):
            yield from wikiextractor.read_articles(chunks, self.path)
        elif order := ngrams.order_of(start):
            yield from ngrams.read_ngrams(chunks, self.path, order)
        elif _MARKUP_START.match(start):
            yield from _read_page(chunks, self.path)
        elif _TABLE_NAME.search(name) or _is_table(start, self.column):
            column = self.column or ("text" if _has_text_key(start) else None)
            yield from replace(self, column=column, encoding=text.encoding)._read_table(stream)
            return
        else:
            yield from streamed(chunks)
        for warning in held.warnings:
            self.progress.warn(warning)

    def _read_table(self, stream: IO[bytes]) -> Iterator[Piece]:
        from curator.records.texts import table_texts

        with self._on_disk(stream) as path:
            for text in table_texts(path, self.progress, self.column, self.encoding):
                yield from document(text.encode(errors="replace"))

    def _read_records(self, stream: IO[bytes]) -> Iterator[Piece]:
        from curator.records.read import read_records

        with self._on_disk(stream) as path:
            for record in read_records(path, self.progress, encoding=self.encoding).records:
                yield from document(f"{record.title}\n{record.text}".encode(errors="replace"))

    def _read_zip(self, stream: IO[bytes]) -> Iterable[Piece]:
        from curator.reference.formats.zips import open_zip, read_members

        def read_member(content: IO[bytes], name: str) -> Iterable[Piece]:
            warnings_only = Progress(on_warning=self.progress.warn)
            return replace(self, member=name, progress=warnings_only)._read(content)

        if self.member:
            raise NotText(self.path, "an archive or office document inside an archive is not read.")
        with open_zip(stream) as archive:
            names = set(archive.namelist())
            if "xl/workbook.xml" in names:
                yield from self._read_table(stream)
            elif names & {"[Content_Types].xml", "mimetype"}:
                raise NotText(self.path, _OFFICE)
            else:
                yield from read_members(archive, self.path, read_member, self.progress)

    def _read_copy(self, stream: IO[bytes]) -> Iterator[Piece]:
        with self._on_disk(stream) as copy, open_bytes(copy, limit=math.inf) as unpacked:
            yield from replace(self, path=copy, member="")._read(unpacked)

    @contextmanager
    def _on_disk(self, stream: IO[bytes]) -> Iterator[Path]:
        """The file's path. A ZIP's member is copied out, for the readers that need a path."""
        if not self.member:
            yield self.path
            return
        with tempfile.TemporaryDirectory() as folder:
            copy = Path(folder, re.sub(r"[^\w.-]", "_", self.member)[-60:])
            stream.seek(0)
            with copy.open("wb") as target:
                shutil.copyfileobj(stream, target)
            yield copy


def holds_ngrams(path: Path) -> bool | None:
    """A look at a file's start. None if it shows neither n-grams nor text."""
    try:
        with explained(path), path.open("rb", buffering=0) as raw:
            start = raw.read(ngrams.SAMPLE)
        if start.startswith((ZIP_START, *_PACKED)):
            with closing(Reader(path, Progress()).pieces()) as pieces:
                return next((piece.weight is not None for piece in pieces if piece.text), None)
    except FileError:
        return None
    order = ngrams.order_of(start)
    return None if order == 1 or b"\0" in start or not start.strip() else order > 1


def _opening_tags(start: bytes) -> list[str]:
    """Those of the elements that begin in these bytes, the root's first; none if it is no XML."""
    if not is_xml(start) or wikiextractor.START.match(start):
        return []
    events, _ = parse_start(start.lstrip())
    return [element.tag for event, element in events if event == "start"]


def _is_table(start: bytes, column: str | None) -> bool:
    """Whether the text is JSON, or has a header of known names. Prose has commas too."""
    if _JSON_START.match(start):
        return True
    header, _, rest = start[:_START_BYTES].partition(b"\n")
    for separator in (b"\t", b";", b","):
        if separator in header and separator in rest.partition(b"\n")[0]:
            from curator.io.tables import find_column
            from curator.records.column_names import is_familiar

            names = [
                name.strip(b'"\r ').decode(errors="ignore") for name in header.split(separator)
            ]
            is_named = column is not None and find_column(names, column) is not None
            if is_named or sum(map(is_familiar, names)) >= max(2, len(names) / 3):
                return True
    return False


def _has_text_key(start: bytes) -> bool:
    with suppress(ValueError, RecursionError):
        first = json.loads(start.lstrip().partition(b"\n")[0])
        return isinstance(first, dict) and "text" in first
    return False


def _read_page(chunks: Iterable[bytes], path: Path) -> Iterable[Piece]:
    page = bytearray()
    for chunk in chunks:
        page += chunk
        if len(page) > MAX_PAGE:
            cause = f"XML other than MediaWiki's and PubMed's is read only up to {size(MAX_PAGE)}."
            raise FileError(path, cause)
    return document(_ANY_TAG.sub(" ", strip_html(page.decode())).encode(errors="replace"))
