"""Records from RIS and BibTeX, as Zotero, EndNote and databases export them."""

import logging
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from curator.errors import FileError
from curator.io.tables import MAX_LINE
from curator.records.cleaning import distinct, headings, language_code, paragraphs, plain
from curator.records.reading import Fault, Found, Item, Request
from curator.records.record import Record

MAX_BIBTEX = 200_000_000
"""The most bytes in a BibTeX file, since it is held whole."""

# Some databases put a few lines about themselves first.
_RIS_START = re.compile(r"(?:[^\r\n]{0,200}+(?:\r\n?+|\n)){0,20}?TY\s{1,2}[-–—]\s")
# A word processor or a web page may have changed the spaces and the dash.
_RIS_TAG = re.compile(r"([A-Z][A-Z0-9])\s{1,2}[-–—](?:\s|$)")
_RIS_TAGS = ["ID", "AN", "DO", "TI", "T1", "CT", "BT", "AB", "N2", "KW", "LA"]
_BIBTEX_ENTRY = re.compile(r"^[ \t]*@\w+\s*[{(]\s*[^\s,]*\s*,\s*[\w-]+\s*=", re.MULTILINE)
_BIBTEX_START = re.compile(r'[%@]|(?:[^\n\t"]{0,200}\n){1,20}@')
_BIBTEX_FIELDS = ("title", "subtitle", "abstract", "keywords", "author_keywords", "language")
# An accent with its letter; a command with an argument, which alone is kept; any other command.
_LATEX = re.compile(
    r"""\\(?:[`'^"~=.]|[bcdHkruv](?![A-Za-z])) ?(?:\{(?:\\[ij]|\w)\}|\\[ij]\b ?|\w)"""
    r"|(\\[A-Za-z]++(?=\{[^}]))|\\[A-Za-z]+ ?|\\.|~"
)
_MATHS = re.compile(r"(?<!\\)\$((?=[^$ ]*[\\^_])[^$]{1,200})\$")

# These would print each oddity that they cope with.
for _library in ("bibtexparser", "pylatexenc"):
    logging.getLogger(_library).setLevel(logging.CRITICAL)


def read_citations(request: Request) -> Found | None:
    start = request.start.replace("\r", "\n")
    if _RIS_START.match(request.start):
        name, read = "RIS", _ris
    elif _BIBTEX_START.match(start) and _BIBTEX_ENTRY.search(start):
        name, read = "BibTeX", _bibtex
    else:
        return None
    return Found("citations", name, lambda: read(request), {"encoding": request.text_encoding})


def _ris(request: Request) -> Iterator[Item]:
    import rispy

    # Every tag is a list, since rispy drops the repeats of any other.
    mapping = {tag: tag for tag in ["TY", *_RIS_TAGS]}
    parser = rispy.RisParser(
        mapping=mapping, list_tags=_RIS_TAGS, delimiter_tags_mapping={}, skip_unknown_tags=True
    )
    for lines in _ris_entries(request):
        if not lines:
            yield Fault("it lacks the line “TY  - ” that starts an entry.", lost=True)
            continue
        tidy = [_RIS_TAG.sub(r"\1  - ", line.rstrip(), count=1) for line in lines[1:]]
        # The unknown tag XX takes any untagged lines at the start, which rispy would fail on.
        entry = parser.parse_lines(iter(["TY  - ", "XX  - ", *tidy, "ER  - "]))[0]
        ids, titles, texts = (
            [" ".join(entry[tag]) for tag in tags if any(entry.get(tag, ()))]
            for tags in (("ID", "AN", "DO"), ("TI", "T1", "CT", "BT"), ("AB", "N2"))
        )
        keywords, language = entry.get("KW", ()), " ".join(entry.get("LA", ()))
        yield _record(next(iter(ids), ""), titles[:1], texts, keywords, language, "".join(lines))


def _ris_entries(request: Request) -> Iterator[list[str]]:
    """Each entry's lines, or none for one that lacks its opening TY.

    rispy is given one entry at a time. It would hold a whole file's, and lose one that lacks ER.
    """
    lines: list[str] = []
    length = 0
    for line in request.lines():
        tag = found[1] if (found := _RIS_TAG.match(line.rstrip())) else ""
        if tag == "TY" and lines:
            yield lines
            lines, length = [], 0
        if tag == "TY" or lines:
            lines.append(line)
            length += len(line)
        if length > MAX_LINE:
            raise FileError(request.path, f"an entry passes the limit of {MAX_LINE:,} characters.")
        if tag == "ER":
            yield lines
            lines, length = [], 0
    if lines:
        yield lines


def _bibtex(request: Request) -> Iterator[Item]:
    from bibtexparser.entrypoint import parse_string
    from bibtexparser.exceptions import ParsingException
    from bibtexparser.middlewares.enclosing import RemoveEnclosingMiddleware
    from bibtexparser.model import Entry, ParsingFailedBlock

    try:
        library = parse_string(re.sub(r"\r\n?", "\n", request.text(MAX_BIBTEX)))
    except (ParsingException, RecursionError) as error:
        raise FileError(request.path, "the BibTeX is damaged.") from error
    for done, block in enumerate(library.blocks):
        request.progress.update(f"Reading {request.path.name}", done, len(library.blocks))
        # An entry with a repeated key or field is whole, but is left with its braces and quotes.
        if isinstance(entry := getattr(block, "ignore_error_block", None), Entry):
            yield _entry(RemoveEnclosingMiddleware().transform_entry(entry, library))
        elif isinstance(block, Entry):
            yield _entry(block)
        elif entry is None and isinstance(block, ParsingFailedBlock):
            yield Fault(f"the entry at line {(block.start_line or 0) + 1:,} is broken.", lost=True)


def _entry(entry: Any) -> Record:
    fields = {field.key.lower(): field.value for field in entry.fields}
    title, subtitle, abstract, *keywords, language = (
        _from_latex(fields.get(name, "")) for name in _BIBTEX_FIELDS
    )
    terms = [each if ";" in plain(each) else each.replace(",", ";") for each in keywords]
    language = language or fields.get("langid", "")
    return _record(entry.key, [title, subtitle], [abstract], terms, language, entry.raw or "")


def _from_latex(value: str) -> str:
    """Command by command: parsing whole abstracts is slow, and loses the text after a bare %."""
    value = _LATEX.sub(lambda found: "" if found[1] else _spelt(found[0]), _MATHS.sub(r"\1", value))
    return value.replace("{", "").replace("}", "")


@lru_cache(maxsize=4096)
def _spelt(command: str) -> str:
    from pylatexenc.latex2text import LatexNodes2Text

    try:
        return str(LatexNodes2Text().latex_to_text(command))
    except (LookupError, ValueError, TypeError, AttributeError):
        return ""  # pylatexenc fails on a command that lacks its arguments.


def _record(
    own_id: str,
    title: Sequence[str],
    texts: Sequence[str],
    keywords: Sequence[str],
    language: str,
    entry: str,
) -> Record:
    return Record(
        plain(own_id),
        plain(" : ".join(filter(None, title))),
        paragraphs(texts),
        distinct(subject for line in keywords for subject in headings(line)),
        entry.encode(),
        language=language_code(language),
    )
