"""Titles, text and headings in one plain form, whatever format they were read from."""

import re
import unicodedata
from collections.abc import Iterable

from curator.records.record import ExistingSubject
from curator.text.html import strip_html

# First come the escape sequences that a terminal, or a conversion from MARC-8, leaves behind.
_CONTROLS = re.compile(
    r"\x1b(\[[\d;]*m|[(),$-]{1,2}!?[0-Z]|[bgps])"
    r"|[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\ud800-\udfff\ufeff\ufffe\uffff]"
)
# OCR writes a hyphen at the end of a line as ¬, and Fraktur's as ⸗.
_LINE_END_HYPHEN = re.compile(r"([-‐\xad¬⸗])[ \t]*(?:\r\n?|\n)[ \t]*")
_BROKEN_WORD = re.compile(rf"\b([^\W\d_]++){_LINE_END_HYPHEN.pattern}(?=([^\W\d_]+))")
_COMPOUND = re.compile(r"\b\w++-\w+")
_CONJUNCTIONS = frozenset(["and", "und", "oder", "och", "eller"])
_LIGATURE = re.compile("[ſﬀ-ﬆ]")
# A heading ends in a full stop by rule, but that of an initial or an abbreviation is its own.
_FINAL_STOP = re.compile(r"(?<!\b\w)(?<!\betc)(?<!\b[Ii]nc)(?<!\b[JS]r)(?<!\.)\.$")


def plain_id(cell: str) -> str:
    """An id without padding, or the formula that guards its zeros from a spreadsheet: ="007"."""
    id = cell.replace("\N{ZERO WIDTH SPACE}", "").strip()
    return id[2:-1] if len(id) > 2 and id.startswith('="') and id.endswith('"') else id


def plain(text: str) -> str:
    """Text on one line, without HTML or control characters, and with its accents composed."""
    text = " ".join(_unbroken(strip_html(text)).split())
    if not text.isprintable():
        text = " ".join(_CONTROLS.sub("", text).split())
    if text.isascii():
        return text
    text = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return unicodedata.normalize("NFC", text)


def _unbroken(text: str) -> str:
    """Text with the words that were hyphenated at the end of a line made whole."""
    if not ("\n" in text or "\r" in text) or not _LINE_END_HYPHEN.search(text):
        return text
    compounds = set(_COMPOUND.findall(text.lower()))

    def mend(found: re.Match[str]) -> str:
        start, hyphen, end = found.groups()
        if hyphen in "-‐":
            if end in _CONJUNCTIONS:  # As in "pre- and post-war".
                return found[0]
            if (start.islower() and not end.islower()) or f"{start}-{end}".lower() in compounds:
                return f"{start}-"
        return start

    return _BROKEN_WORD.sub(mend, text)


def paragraphs(parts: Iterable[str]) -> str:
    """The distinct parts as plain text, one to a line."""
    return "\n".join(dict.fromkeys(filter(None, map(plain, parts))))


def heading(
    parts: Iterable[str], uri: str = "", vocabulary: str = "", field: str = ""
) -> ExistingSubject:
    """A subject from its main heading and its subdivisions."""
    text = "--".join(filter(None, (plain(part).rstrip(" ,;:") for part in parts)))
    return ExistingSubject(_FINAL_STOP.sub("", text), uri, vocabulary, field)


def headings(text: str, uri: str = "", vocabulary: str = "") -> list[ExistingSubject]:
    """The subjects in a list with semicolons between them. That of '&amp;' is not one."""
    return [heading(part.split("--"), uri, vocabulary) for part in strip_html(text).split(";")]


def distinct(subjects: Iterable[ExistingSubject]) -> tuple[ExistingSubject, ...]:
    return tuple(dict.fromkeys(subject for subject in subjects if subject.text))
