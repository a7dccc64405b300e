"""Records from a folder or a ZIP: one for each text or PDF, or those in its files of records."""

import os
import re
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace
from itertools import islice
from pathlib import Path, PurePosixPath
from statistics import mode

from curator.errors import FileError, explained
from curator.io.files import open_text
from curator.io.pdf import is_pdf, pdf_texts
from curator.progress import Progress
from curator.records.archive import Archive
from curator.records.cleaning import plain
from curator.records.reading import Decoded, Fault, Found, Item, Request
from curator.records.record import Record
from curator.strings import counted, listed

MAX_FILES = 2_000_000
MAX_TEXT_FILE = 100_000_000

_DOCUMENTS = ("", ".txt", ".text", ".md", ".htm", ".html", ".pdf")
_CATALOGUES = (
    *(".xml", ".mods", ".marcxml", ".ead", ".mrc", ".marc", ".iso", ".mrk", ".mrk8"),
    *(".ris", ".bib", ".bibtex"),
)
_TABLES = (".csv", ".tsv", ".tab", ".xlsx", ".xls", ".json", ".jsonl", ".ndjson")
_PACKED = re.compile(r"\.(gz|bz2|xz)$", re.IGNORECASE)
_SYSTEM_FILES = ("thumbs.db", "desktop.ini", "__macosx")
_ABOUT_THE_FILES = re.compile(r"(read_?me|licen[sc]e|manifest)\b", re.IGNORECASE)
_DSPACE_ITEM = "dublin_core.xml"
_NAMES_IN_A_QUICK_LOOK = 1000
_FIRST_FILES = 20

_ReadFile = Callable[[Request], Found]


def read_folder(request: Request, read_file: _ReadFile, archive: Archive | None = None) -> Found:
    """Files in subfolders count too. They are read in the order of their names."""
    with explained(request.path):
        found = _listed(archive) if archive else _walk(request)
        names = list(islice(found, _NAMES_IN_A_QUICK_LOOK if request.quick else MAX_FILES + 1))
    if len(names) > MAX_FILES:
        raise FileError(request.path, f"it holds more than the limit of {MAX_FILES:,} files.")
    if archive and len(names) == 1 and _suffix(names[0]) not in (".pdf", ".zip"):
        return _only_file(request, read_file, archive, names[0])
    names = _commonest_kind(request, names, is_archive=bool(archive))
    if _suffix(names[0]) in _DOCUMENTS:
        names = names[:_FIRST_FILES] if request.quick else names
        what = "PDF" if all(_suffix(name) == ".pdf" for name in names) else "text"
        read = Found("text", what, lambda: _documents(request, _files(request, archive, names)))
    elif archive and len(names) == 1 and not names[0].endswith(_DSPACE_ITEM):
        return _only_file(request, read_file, archive, names[0])
    else:
        read = _catalogue(request, read_file, archive, names)
    return read._replace(format=f"{'ZIP' if archive else 'folder'} of {read.format} files")


def read_pdf(request: Request) -> Found | None:
    """A PDF on its own is one record."""

    def items() -> Iterator[Item]:
        (text,) = pdf_texts([request.path], request.progress)
        return _pdf(request.path.name, text)

    return Found("text", "PDF", items) if is_pdf(request.path) else None


def _walk(request: Request) -> Iterator[str]:
    def report(error: OSError) -> None:
        if Path(error.filename) == request.path:
            raise error
        request.progress.warn(f"{error.filename}: this folder cannot be opened, and was left out.")

    for folder, subfolders, names in os.walk(request.path, onerror=report):
        request.progress.check()
        subfolders[:] = sorted(filter(_is_shown, subfolders))
        files = (Path(folder, name) for name in sorted(filter(_is_shown, names)))
        yield from (file.relative_to(request.path).as_posix() for file in files if file.is_file())


def _listed(archive: Archive) -> Iterator[str]:
    """In the order that `_walk` would give them once unpacked."""
    names = (name for name in archive.members if all(map(_is_shown, PurePosixPath(name).parts)))
    return iter(sorted(names, key=lambda name: (name.split("/")[:-1], name)))


def _is_shown(name: str) -> bool:
    return not name.startswith(".") and name.lower() not in _SYSTEM_FILES


def _suffix(name: str) -> str:
    return PurePosixPath(_PACKED.sub("", name)).suffix.lower()


def _commonest_kind(request: Request, names: list[str], *, is_archive: bool) -> list[str]:
    """The files to read. The user is told of the others."""
    if items := [name for name in names if PurePosixPath(name).name == _DSPACE_ITEM]:
        return items
    documents, catalogues, tables = (
        [name for name in names if _suffix(name) in suffixes]
        for suffixes in (_DOCUMENTS, _CATALOGUES, _TABLES if is_archive else ())
    )
    content = [name for name in documents if not _ABOUT_THE_FILES.match(PurePosixPath(name).name)]
    chosen = max(catalogues, tables, content, key=len)
    if not chosen:
        cause = "it holds no text, PDF, XML, MARC, RIS or BibTeX files of records."
        if is_archive:
            raise FileError(request.path, f"{cause} A ZIP inside it is not opened.")
        raise FileError(request.path, f"{cause} For a table, choose the file itself.")
    if chosen is tables and len(tables) > 1:
        raise FileError(request.path, f"it holds {listed(tables, 3)}. Unpack it, and choose one.")
    if chosen is content:
        chosen = documents
    if others := sorted(set(names) - set(chosen)):
        left_out = f"{counted(len(others), 'file')} of another kind: {listed(others, 3)}"
        request.progress.warn(f"{request.path.name}: left out {left_out}.")
    return chosen


def _files(request: Request, archive: Archive | None, names: list[str]) -> list[tuple[str, Path]]:
    """Each name, spelt the same on every system, and its file on the disk."""
    paths = archive.unpack(names) if archive else map(request.path.joinpath, names)
    spelt = (unicodedata.normalize("NFC", os.fsencode(n).decode(errors="replace")) for n in names)
    return list(zip(spelt, paths, strict=True))


def _documents(request: Request, files: list[tuple[str, Path]]) -> Iterator[Item]:
    pdfs = dict.fromkeys(path for name, path in files if _is_pdf(name, path, request.progress))
    with closing(pdf_texts(list(pdfs), request.progress)) as texts:
        for done, (name, path) in enumerate(files):
            request.progress.update(f"Reading {request.path.name}", done, len(files))
            try:
                yield from _pdf(name, next(texts)) if path in pdfs else _text(request, name, path)
            except FileError as error:
                yield Fault(f"{name}: {error.cause}", lost=True)


def _is_pdf(name: str, path: Path, progress: Progress) -> bool:
    progress.check()
    try:
        return _suffix(name) == ".pdf" or is_pdf(path)
    except FileError:  # It is reported when it is read as text.
        return False


def _pdf(name: str, text: str | FileError) -> Iterator[Item]:
    if isinstance(text, FileError):
        raise text
    if not any(map(str.isalpha, text)):
        yield Fault(f"{name} has no text, and may be a scan that needs OCR. Only its name is read.")
    yield _document(name, text)


def _text(request: Request, name: str, path: Path) -> Iterator[Item]:
    own = Progress()
    with open_text(path, request.encoding, own, limit=MAX_TEXT_FILE) as stream:
        text = stream.read()
    yield Decoded(stream.encoding)
    yield from (Fault(name + warning.removeprefix(path.name)) for warning in own.warnings)
    yield _document(name, text)


def _document(name: str, text: str) -> Record:
    title = plain(PurePosixPath(_PACKED.sub("", name)).stem.replace("_", " "))
    parts = [text] if "</" in text else re.split(r"\n\s*\n", text)
    return Record(name, title, "\n".join(filter(None, map(plain, parts))))


def _only_file(request: Request, read_file: _ReadFile, archive: Archive, name: str) -> Found:
    """An archive of one file reads as that file does."""
    (path,) = archive.unpack([name])
    try:
        found = read_file(replace(request, path=path))
    except FileError as error:
        raise FileError(request.path, f"{name}: {error.cause}") from error
    return found._replace(details={**found.details, "member": name}, archive=archive)


def _catalogue(
    request: Request, read_file: _ReadFile, archive: Archive | None, names: list[str]
) -> Found:
    """Files of records, as one collection. Its kind is the commonest among the first files."""

    def read(path: Path, progress: Progress) -> Found:
        return read_file(replace(request, path=path, progress=progress, in_folder=True))

    early, faults = [], []
    for name, path in _files(request, archive, names[:_FIRST_FILES]):
        try:
            early.append(read(path, Progress()))
        except FileError as error:
            faults.append(f"{name}: {error.cause}")
    if not early:
        raise FileError(request.path, faults[0])
    kind = mode(found.kind for found in early)
    first = next(found for found in early if found.kind == kind)

    def items() -> Iterator[Item]:
        for done, (name, path) in enumerate(_files(request, archive, names)):
            request.progress.update(f"Reading {request.path.name}", done, len(names))
            own = Progress()
            try:
                if (found := read(path, own)).kind != kind:
                    raise FileError(name, f"it is {found.format}, and the rest are {first.format}.")
                yield from _items_of_file(found, name, request.progress)
                yield from map(Fault, own.warnings)
            except FileError as error:
                yield Fault(f"{name} was left out: {error.cause}")

    return first._replace(items=items)


def _items_of_file(found: Found, name: str, progress: Progress) -> Iterator[Item]:
    """One file's items. A record without an id is known by the file's name."""
    number = 0
    for item in found.items():
        progress.check()
        number += isinstance(item, Record) or (isinstance(item, Fault) and item.lost)
        if isinstance(item, Fault):
            yield Fault(f"{name}: {item.cause}", item.lost)
        elif isinstance(item, Record) and not item.id:
            yield replace(item, id=name if number == 1 else f"{name}#{number}", has_id=number == 1)
        else:
            yield item
