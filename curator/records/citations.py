"""Records from RIS and BibTeX, as Zotero, EndNote and databases export them."""

import logging
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import Path

from curator.errors import FileError
from curator.io.tables import MAX_LINE
from curator.records.cleaning import distinct, headings, language_code, paragraphs, plain
from curator.records.reading import Fault, Found, Item, Request
from curator.records.record import Record

MAX_BIBTEX = 200_000_000
"""The most bytes in a BibTeX file, since it is held whole."""
MAX_FROM_STRINGS = 10_000
"""The most characters that @strings add to a value, since each can double the one before."""

# Some databases put a few lines about themselves first.
_RIS_START = re.compile(r"(?:[^\r\n]{0,200}+(?:\r\n?+|\n)){0,20}?TY\s{1,2}[-–—]\s")
# A word processor or a web page may have changed the spaces and the dash.
_RIS_TAG = re.compile(r"([A-Z][A-Z0-9])\s{1,2}[-–—](?:\s|$)")
_RIS_TAGS = ["ID", "AN", "DO", "TI", "T1", "CT", "BT", "AB", "N2", "KW", "LA"]
_BIBTEX_ENTRY = re.compile(r"^[ \t]*@\w+\s*[{(]\s*[^\s,]*\s*,\s*[\w-]+\s*=", re.MULTILINE)
_BIBTEX_START = re.compile(r'[%@]|(?:[^\n\t"]{0,200}\n){1,20}@')
_BIBTEX_MARK = re.compile(r'\\.|[{}"#]')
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
    from bibtexparser import model
    from bibtexparser.entrypoint import parse_string
    from bibtexparser.exceptions import ParsingException

    text = re.sub(r"\r\n?", "\n", request.text(MAX_BIBTEX))
    try:
        blocks = parse_string(text, parse_stack=[]).blocks
    except (ParsingException, RecursionError) as error:
        raise FileError(request.path, "the BibTeX is damaged.") from error
    strings: dict[str, str] = {}
    for done, block in enumerate(blocks):
        request.progress.update(f"Reading {request.path.name}", done, len(blocks))
        # An entry with a repeated key or field is still whole.
        entry = getattr(block, "ignore_error_block", None) or block
        if isinstance(entry, model.String):
            strings[entry.key.lower()] = _value(entry.value, strings, request.path)
        elif isinstance(entry, model.Entry):
            fields = {f.key.lower(): _value(f.value, strings, request.path) for f in entry.fields}
            yield _entry(fields, entry.key, block.raw)
        elif entry is block and isinstance(block, model.ParsingFailedBlock):
            yield Fault(f"the entry at line {(block.start_line or 0) + 1:,} is broken.", lost=True)


def _value(written: str, strings: Mapping[str, str], path: Path) -> str:
    """A field's text, its parts joined at each #. bibtexparser leaves such a value as written.

    A part is in quotation marks or braces, or is a number or the name of a @string.
    """
    parts, start, depth, is_quoted = [], 0, 0, False
    for mark in _BIBTEX_MARK.finditer(written):
        depth += (mark[0] == "{") - (mark[0] == "}")
        is_quoted ^= depth == 0 and mark[0] == '"'
        if mark[0] == "#" and depth == 0 and not is_quoted:
            parts.append(written[start : mark.start()].strip())
            start = mark.end()
    parts.append(written[start:].strip())
    texts = [p[1:-1] if p.startswith(('"', "{")) else strings.get(p.lower(), p) for p in parts]
    if sum(map(len, texts)) > len(written) + MAX_FROM_STRINGS:
        raise FileError(path, f"a @string passes the limit of {MAX_FROM_STRINGS:,} characters.")
    return "".join(texts)


def _entry(fields: Mapping[str, str], key: str, entry: str | None) -> Record:
    title, subtitle, abstract, *keywords, language = (
        _from_latex(fields.get(name, "")) for name in _BIBTEX_FIELDS
    )
    terms = [each if ";" in plain(each) else each.replace(",", ";") for each in keywords]
    language = language or fields.get("langid", "")
    return _record(key, [title, subtitle], [abstract], terms, language, entry or "")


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
