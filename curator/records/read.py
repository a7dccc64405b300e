"""The way in to every reader of records. A format is recognised by its content.

The readers load on first use, so that a program which reads no records starts sooner.
"""

import re
from pathlib import Path

from curator.errors import FileError
from curator.io.files import first_bytes
from curator.progress import Progress
from curator.records.column_names import is_familiar
from curator.records.reading import Found, RecordStream, Request
from curator.records.record import Collection, Columns, RecordSource

_PICKLE = re.compile(rb"\x80[\x02-\x05]")
# Formats that are not read, by how they start. They would pass for text with a record on each line.
_REFUSED = {
    r"PMID- |%0 \w|FN \w.*\s+VR \d|RT \w.*\s+(SR|ID|A1|T1) ": (
        "a list of citations in tagged form. Export it as RIS or CSV."
    ),
    # Aleph's sequential form, a leader as displays and yaz-marcdump print it, and MARC-in-JSON.
    r"\d{9} (FMT|LDR|001) +L |((LEADER|LDR|000)\s+)?\d{5}[a-z]{3}.{12}450.\s+\d{3}\s"
    r'|[\[{](?s:.){0,200}"leader"\s*:\s*".{20}45': (
        "MARC in a form that cannot be read. Export it as .mrc, .mrk or MARCXML."
    ),
    r"(#.*\s+){0,20}+(@prefix |@base |PREFIX \S*: *<|<http\S+> <http)": (
        "RDF in Turtle or N-Triples. Export the records as CSV, or as Dublin Core in XML."
    ),
    r"\{\\rtf": "an RTF document. Save each document as plain text or PDF, in one folder.",
    r"(?i)<table\b|<(?s:.){0,2000}schemas-microsoft-com:office:(excel|spreadsheet)": (
        "a table in HTML or XML. Open it in your spreadsheet program, and save it as XLSX or CSV."
    ),
    r"(?i)<(!doctype )?html": "a web page, not a file of records. Try the download again.",
}


def read_records(
    path: Path,
    progress: Progress | None = None,
    *,
    columns: Columns | None = None,
    encoding: str | None = None,
    quick: bool = False,
) -> Collection:
    """The records of a file or folder.

    Each pass over them reports to `progress`, which is also warned, once, of damaged records.
    `quick` is for a first look: it judges a folder by its first files, and JSON by its first keys.
    """
    return read_request(
        Request(path, progress or Progress(), columns or Columns(), encoding, quick)
    )


def read_request(request: Request) -> Collection:
    from curator.records.archive import open_archive
    from curator.records.folder import read_folder

    if request.path.is_dir():
        found = read_folder(request, _read_file)
    elif archive := open_archive(request.path, request.progress):
        found = read_folder(request, _read_file, archive)
    else:
        found = _read_file(request)
    named = request.encoding or request.earlier.get("named_encoding")
    details = {**found.details, "named_encoding": named} if named else found.details
    source = RecordSource(found.kind, request.path, found.format, dict(details))
    return Collection(source, RecordStream(request, found))


def holds_records(path: Path) -> bool:
    """Whether a file or folder plainly holds records, judging by its start.

    A table counts if it has a header and a column of titles or text, which some tables of topics
    have too: so ask the readers of models first.
    """
    try:
        source = read_records(path, quick=True).source
    except FileError:
        return False
    details = source.details
    if "columns" not in details:
        return True
    content = [*filter(None, [details["title_column"]]), *details["text_columns"]]
    is_named = details.get("has_header", True) and len(details["columns"]) > 1
    return any(map(is_familiar, content)) or bool(content and is_named)


def _read_file(request: Request) -> Found:
    from curator.records import citations, ead, folder, jsonl, marc, table, xml_file

    if _PICKLE.match(first_bytes(request.path, 2)):
        cause = "this is a Python pickle, which could run code, so is never loaded."
        raise FileError(request.path, f"{cause} Export the records as CSV instead.")
    # Each reader returns None for a file that is not of its format. These two read bytes.
    if found := folder.read_pdf(request) or marc.read_marc(request):
        return found
    for opening, what in _REFUSED.items():
        if re.match(opening, request.start):
            raise FileError(request.path, f"this is {what}")
    return (
        ead.read_ead(request)
        or xml_file.read_xml(request)
        or jsonl.read_json(request)
        or marc.read_mrk(request)
        or citations.read_citations(request)
        or table.read_table(request)
    )
