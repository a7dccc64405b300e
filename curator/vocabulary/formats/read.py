"""Recognising a vocabulary's format by its content, and reading it, zipped or not."""

import io
import re
from collections.abc import Callable, Generator, Iterator
from pathlib import Path

from curator.errors import FileError
from curator.io.files import ZIP_START, NotText, decoded, first_bytes
from curator.progress import Progress
from curator.records.archive import Archive, open_archive
from curator.vocabulary.facts import Fact
from curator.vocabulary.formats import homosaurus, lists, marc, mesh, rdf

MAX_MEMBERS = 1000
"""The most files in a ZIP."""

_Reader = Callable[[Path, Progress], Iterator[Fact]]

_MARC_LEADER = re.compile(rb"\s*\d{5}[a-z ]{2}.{5}\d{5}.{7}\d{12}")
_XML = re.compile(r"\s*<(\?xml|!|[\w.-]+(:[\w.-]+)?(\s[^>]*xmlns|>\s*<|\s+\w+\s*=))")
_XML_FORMATS: dict[str, _Reader] = {
    r"rdf-syntax-ns": rdf.read_rdf_xml,
    r"<(Descriptor|Qualifier)Record": mesh.read_mesh_xml,
    r"<(\w+:)?(leader|datafield)": marc.read_marcxml,
    r"<id>https?://homosaurus": homosaurus.read_homosaurus_xml,
}
_FORMATS: dict[str, _Reader] = {
    r'\A\s*(\[\s*)?\{\s*"': rdf.read_json_ld,
    r"\A\s*\*NEWRECORD": mesh.read_mesh_ascii,
    r"(?m)^[ \t]*(?:(?:@prefix|(?i:prefix))\s+[\w.-]*:\s*<|(?:@base|(?i:base))\s*<"
    r"|(?:<[^<>\s]*>|_:\S+)\n*[ \t]+(?:<[^<>\s]*>|a)[ \t]+[<\"_\[])": rdf.read_turtle,
}
_NO_VOCABULARY = re.compile(
    r"(^|/)(\.|__MACOSX)|(read_?me|licen[cs]e|copying|changes|changelog)[^/]*$"
    r"|\.(pdf|html?|docx?|md|dtd|xsd|png|jpe?g|zip)$",
    re.IGNORECASE,
)
# How much of an import's time goes on reading. A table holds little that is not kept.
_READING_SHARE, _TABLE_READING_SHARE = 0.6, 0.2


def reading_share(path: Path) -> float:
    return _TABLE_READING_SHARE if _reader(path) is lists.read_list else _READING_SHARE


def read_facts(path: Path, progress: Progress) -> Generator[Fact, None, None]:
    yield from _reader(path)(path, progress)


def _reader(path: Path) -> _Reader:
    data = first_bytes(path)
    if data.startswith(ZIP_START):
        return _read_zip if open_archive(path, Progress()) else lists.read_list
    if _MARC_LEADER.match(data):
        return marc.read_marc
    try:
        start = decoded(io.BytesIO(data), path).read().replace("\r", "\n")
    except NotText:
        return lists.read_list  # It may be a workbook.
    is_xml = _XML.match(start)
    for pattern, reader in (_XML_FORMATS if is_xml else _FORMATS).items():
        if re.search(pattern, start):
            return reader
    if is_xml:
        cause = "this is XML, but not a SKOS vocabulary in RDF/XML, MeSH or MARC authorities."
        raise FileError(path, cause)
    return lists.read_list


def _read_zip(path: Path, progress: Progress) -> Iterator[Fact]:
    """Its files make one vocabulary, as FAST's facets do."""
    archive = Archive(path, progress)
    sizes = {name: member.file_size for name, member in archive.members.items()}
    names = [name for name in sizes if sizes[name] and not _NO_VOCABULARY.search(name)]
    if len(sizes) > MAX_MEMBERS:
        raise FileError(path, f"it holds more than the limit of {MAX_MEMBERS:,} files.")
    # Beside files of other kinds, a text file only describes them.
    names = [name for name in names if not name.lower().endswith(".txt")] or names
    total = sum(sizes[name] for name in names)
    with progress.in_stages() as stage:
        for name in names:
            stage(sizes[name] / total)
            (unpacked,) = archive.unpack([name])
            try:
                if (reader := _reader(unpacked)) is _read_zip:
                    raise FileError(unpacked, "there is another ZIP file. Unpack it first.")
                yield from reader(unpacked, progress)
            except FileError as error:
                raise FileError(path, f"in {unpacked.name}, {error.cause}") from error
