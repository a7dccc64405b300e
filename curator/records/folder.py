"""Records from a folder or a ZIP: one for each text or PDF, or those in its files of records."""

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path, PurePosixPath

from curator.errors import FileError, explained
from curator.io.files import open_text
from curator.io.pdf import is_pdf, pdf_reader
from curator.progress import Progress
from curator.records.archive import Archive
from curator.records.cleaning import plain
from curator.records.reading import Decoded, Fault, Item, Records, Request
from curator.records.record import Collection, Record, RecordSource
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

ReadFile = Callable[[Request], Collection]


@dataclass(frozen=True)
class _Files:
    """The files of a folder or an archive, by their names within it."""

    request: Request
    names: list[str]
    archive: Archive | None = None

    def each(self) -> Iterator[tuple[str, Callable[[], Path]]]:
        """Each name, spelt the same on every system, and a function that gives its file."""
        path = self.request.path
        on_disk = (path.joinpath(name).absolute for name in self.names)
        files = self.archive.files(self.names) if self.archive else on_disk
        for done, (file, name) in enumerate(zip(files, self.names, strict=True)):
            self.request.progress.update(f"Reading {path.name}", done, len(self.names))
            yield unicodedata.normalize("NFC", os.fsencode(name).decode(errors="replace")), file


def read_folder(
    request: Request, read_file: ReadFile, archive: Archive | None = None
) -> Collection:
    """Files in subfolders count too. They are read in the order of their names."""
    with explained(request.path):
        found = _listed(archive) if archive else _walk(request)
        names = list(islice(found, 1000 if request.quick else MAX_FILES + 1))
    if len(names) > MAX_FILES:
        raise FileError(request.path, f"it holds more than the limit of {MAX_FILES:,} files.")
    if archive and len(names) == 1 and _suffix(names[0]) not in (".pdf", ".zip"):
        return _only_file(_Files(request, names, archive), read_file)
    files = _Files(request, _chosen(request, names, is_archive=bool(archive)), archive)
    if _suffix(files.names[0]) in _DOCUMENTS:
        return _documents(files)
    if archive and len(files.names) == 1 and not files.names[0].endswith(_DSPACE_ITEM):
        return _only_file(files, read_file)
    return _catalogue(files, read_file)


def read_pdf(request: Request) -> Collection:
    """A PDF on its own is one record."""
    path = request.path

    def items() -> Iterator[Item]:
        with pdf_reader(request.progress) as pdf_text:
            yield from _document(request, path.name, path, pdf_text)

    return Collection(RecordSource("text", path, "PDF", {"files": 1}), Records(request, items))


def _chosen(request: Request, names: list[str], *, is_archive: bool) -> list[str]:
    """The files of the commonest kind. The user is told of the others."""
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


def _is_shown(name: str) -> bool:
    return not name.startswith(".") and name.lower() not in _SYSTEM_FILES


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


def _suffix(name: str) -> str:
    return PurePosixPath(_PACKED.sub("", name)).suffix.lower()


def _documents(files: _Files) -> Collection:
    def items() -> Iterator[Item]:
        with pdf_reader(files.request.progress) as pdf_text:
            for name, file in files.each():
                try:
                    yield from _document(files.request, name, file(), pdf_text)
                except FileError as error:
                    yield Fault(f"{name}: {error.cause}", lost=True)

    what = "PDF" if all(_suffix(name) == ".pdf" for name in files.names) else "text"
    label = f"{'ZIP' if files.archive else 'folder'} of {what} files"
    source = RecordSource("text", files.request.path, label, {"files": len(files.names)})
    return Collection(source, Records(files.request, items))


def _document(
    request: Request, name: str, path: Path, pdf_text: Callable[[Path], str]
) -> Iterator[Item]:
    if _suffix(name) == ".pdf" or is_pdf(path):
        text = pdf_text(path)
        if not any(map(str.isalpha, text)):
            yield Fault(
                f"{name} has no text, and may be a scan that needs OCR. Only its name is read."
            )
    else:
        warned = Progress()
        with open_text(path, request.encoding, warned, limit=MAX_TEXT_FILE) as stream:
            text = stream.read()
        yield Decoded(stream.encoding)
        yield from (Fault(name + warning.removeprefix(path.name)) for warning in warned.warnings)
    title = plain(PurePosixPath(_PACKED.sub("", name)).stem.replace("_", " "))
    parts = [text] if "</" in text else re.split(r"\n\s*\n", text)
    yield Record(name, title, "\n".join(filter(None, map(plain, parts))))


def _only_file(files: _Files, read_file: ReadFile) -> Collection:
    """An archive of one file reads as that file does."""
    request = files.request
    for name, file in files.each():
        try:
            found = read_file(replace(request, path=file()))
        except FileError as error:
            raise FileError(request.path, f"{name}: {error.cause}") from error
    records = found.records
    assert isinstance(records, Records)
    records.keep_with(files.archive, request.path)
    details = {**found.source.details, "member": files.names[0]}
    return Collection(replace(found.source, path=request.path, details=details), records)


def _catalogue(files: _Files, read_file: ReadFile) -> Collection:
    request = files.request

    def read(path: Path, progress: Progress) -> Collection:
        return read_file(
            Request(
                path, progress, encoding=request.encoding, in_folder=True, earlier=request.earlier
            )
        )

    # The first files settle the kind of record that the collection holds.
    sources, fault = [], None
    for name, file in replace(files, names=files.names[:20]).each():
        try:
            sources.append(read(file(), Progress()).source)
        except FileError as error:
            fault = fault or FileError(request.path, f"{name}: {error.cause}")
    if fault and not sources:
        raise fault
    kind = Counter(source.kind for source in sources).most_common(1)[0][0]
    first = next(source for source in sources if source.kind == kind)

    def items() -> Iterator[Item]:
        for name, file in files.each():
            own = Progress()
            try:
                found = read(file(), own)
                if found.source.kind != kind or not isinstance(found.records, Records):
                    cause = f"it is {found.source.format}, and the rest are {first.format}."
                    raise FileError(name, cause)
                yield from _items_of_file(found.records, name, request.progress)
                yield from map(Fault, own.warnings)
            except FileError as error:
                yield Fault(f"{name} was left out: {error.cause}")

    label = f"{'ZIP' if files.archive else 'folder'} of {first.format} files"
    return Collection(replace(first, path=request.path, format=label), Records(request, items))


def _items_of_file(records: Records, name: str, progress: Progress) -> Iterator[Item]:
    """One file's items. A record without an id is known by the file's name."""
    number = 0
    for item in records.items():
        progress.check()
        number += isinstance(item, Record) or (isinstance(item, Fault) and item.lost)
        if isinstance(item, Fault):
            yield replace(item, cause=f"{name}: {item.cause}")
        elif isinstance(item, Record) and not item.id:
            yield replace(item, id=name if number == 1 else f"{name}#{number}", has_id=number == 1)
        else:
            yield item
