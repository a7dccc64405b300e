"""The forms under which labels are looked up.

Vocabulary files store them, so a change here needs a migration there.
"""

import re
import unicodedata
from functools import lru_cache

from curator.strings import fold

_QUALIFIER = re.compile(r"\s*\(([^()]*)\)")
_BRACKETED = re.compile(r"\([^()]*\)")  # Much quicker to find, without the spaces before it.
_LINKING_WORDS = frozenset(
    ["a", "an", "and", "as", "by", "etc", "for", "in", "of", "on", "the", "to"]
)


class _Characters(dict[int, str]):
    """A table for `str.translate` that keeps letters and digits, and makes the rest spaces."""

    def __missing__(self, point: int) -> str:
        self[point] = chr(point) if unicodedata.category(chr(point))[0] in "LMN" else " "
        return self[point]


_PLAIN = _Characters(
    # Unicode does not take these letters apart, but people type them without their marks.
    {ord(marked): plain for marked, plain in zip("øłđðħı", "olddhi", strict=True)}
    | {ord("æ"): "ae", ord("œ"): "oe", ord("þ"): "th"}
    | dict.fromkeys(map(ord, "'’ʻʼʹʺ"), "")
    # C, C++ and C# are three subjects.
    | {ord("+"): "+", ord("#"): "#"}
)
# Nine labels in ten are ASCII, and bytes are translated several times as fast as text.
_PLAIN_ASCII = bytes(ord(_PLAIN[point].lower() or " ") for point in range(128)).ljust(256)
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\ufffe\uffff]")


def tidy(label: str) -> str:
    """A label as it is stored: composed, with single spaces and no control characters."""
    if label.isascii() and label.isprintable() and "  " not in label:
        return label.strip()
    return unicodedata.normalize("NFC", " ".join(_CONTROLS.sub(" ", label).split()))


def search_key(text: str) -> str:
    """The text's words, without case, accents or punctuation."""
    if text.isascii():
        return " ".join(text.encode().translate(_PLAIN_ASCII, b"'").decode().split())
    return " ".join(fold(text).translate(_PLAIN).split())


def unqualified(text: str) -> str:
    """A heading without what it says in brackets."""
    return _QUALIFIER.sub("", text)


def qualifier(text: str) -> str:
    """What a heading says in brackets: 'Planet' for 'Mercury (Planet)'."""
    return " ".join(_QUALIFIER.findall(text))


def numberless(word: str) -> str:
    """One form, not always a word, for the singular and the regular English plural."""
    if word[-1:] not in "se":
        return word
    if len(word) > 3 and word[-1] == "s" and not word.endswith(("ss", "us", "is")):
        word = word[:-1]
    if word.endswith("ie"):
        return word[:-2] + "y"
    return word[:-1] if word.endswith(("sse", "use", "xe", "che", "she", "oe")) else word


@lru_cache(1 << 14)
def bag_of(text: str) -> str:
    """A key that is the same for 'Art, Modern' and 'modern arts'."""
    return bag_of_key(text, search_key(text))


def bag_of_key(text: str, key: str) -> str:
    """`bag_of` a text whose search key is at hand."""
    words = (search_key(_BRACKETED.sub("", text)) if "(" in text else key).split()
    return " ".join(sorted([numberless(word) for word in words if word not in _LINKING_WORDS]))
