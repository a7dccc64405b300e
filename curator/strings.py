"""Small operations on text that every layer needs."""

import unicodedata
from collections.abc import Sequence


def fold(text: str) -> str:
    """The form in which two spellings are compared: no case, no accents, single spaces."""
    if not text.isascii():
        decomposed = unicodedata.normalize("NFKD", text)
        text = "".join(c for c in decomposed if not unicodedata.combining(c))
    return " ".join(text.casefold().split())


def counted(number: int, noun: str, plural: str = "") -> str:
    """'1 record', '2,500 records'."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def topics_named(ids: Sequence[str]) -> str:
    """'topic 7' for one, and '3 topics' for several."""
    return f"topic {ids[0]}" if len(ids) == 1 else counted(len(ids), "topic")


def listed(items: Sequence[str], most: int = 5) -> str:
    """'“a”, “b” and “c”', ending in 'and 4 more' past `most` items."""
    shown = [f"“{item}”" for item in items[:most]]
    if len(items) > most:
        shown.append(f"{len(items) - most:,} more")
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def spreadsheet_safe(text: str) -> str:
    """Text for a CSV cell, which a spreadsheet would run if it looked like a formula."""
    is_formula = text.startswith(("\t", "\r")) or text.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{text}" if is_formula else text


def size(byte_count: float) -> str:
    """'820 kB', '1.4 GB'."""
    for unit, scale in (("GB", 1e9), ("MB", 1e6)):
        if byte_count >= scale:
            return f"{byte_count / scale:,.{1 if byte_count < 10 * scale else 0}f} {unit}"
    return f"{byte_count / 1e3:.0f} kB"
