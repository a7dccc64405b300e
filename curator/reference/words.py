"""What the store takes for a word. Stores hold the result, so these rules are part of their format.

A word is a run of letters, marks and digits in any script, case-folded, with its accents kept.
Chinese characters and hiragana, which are written without spaces, are a word each.
"""

import re
import unicodedata
from collections.abc import Iterable
from itertools import pairwise

import numpy as np

LONGEST_WORD = 100
"""A longer word is known by this many of its first bytes."""

_ASCII_FOLDED = bytes(
    byte if byte > 127 else ord(chr(byte).lower()) if chr(byte).isalnum() else ord(" ")
    for byte in range(256)
)
_UNSPACED = ("CJK UNIFIED", "CJK COMPATIBILITY IDEOGRAPH", "HIRAGANA", "IDEOGRAPHIC")
# A quick first look: a line that may end in a hyphen, then one that may begin in lower case.
_MAY_BE_BROKEN = re.compile(rb"\n(?<=[-\xad\xac\x90 \t\r]\n)[ \t]*[a-z\x80-\xff]")
_BROKEN = re.compile(r"[-\xad¬\u2010](?<=[^\W\d_].)[ \t]*\r?\n[ \t]*(\w)")


def unhyphenated(text: bytes) -> bytes:
    """The text with words joined that a hyphen broke at a line's end. 'Anglo-Saxon' stays two."""
    if not _MAY_BE_BROKEN.search(text):
        return text
    whole = _BROKEN.sub(
        lambda at: at[1] if at[1].islower() else at[0], text.decode(errors="replace")
    )
    return whole.encode()


def stored_words(text: str) -> tuple[bytes, ...]:
    """The words of a short text, in UTF-8."""
    words = folded_lines([text.encode(errors="replace")]).split()
    return tuple([word[:LONGEST_WORD] for word in words])


def folded_lines(texts: Iterable[bytes]) -> bytes:
    """One line for each UTF-8 text, holding nothing but its words and spaces."""
    lines = b"\n".join([text.translate(_ASCII_FOLDED) for text in texts])
    if lines.isascii():
        return lines
    # Only the stretches outside ASCII take the slow way, each with the letter before it,
    # which an accent may belong to.
    slow = np.flatnonzero(np.frombuffer(lines, np.uint8) > 127)
    apart = np.flatnonzero(np.diff(slow) > 2)
    starts, ends = slow[np.append(0, apart + 1)] - 1, slow[np.append(apart, -1)] + 1
    cuts = [0, *np.column_stack([starts.clip(0), ends]).ravel().tolist(), len(lines)]
    stretches = [lines[start:end] for start, end in pairwise(cuts)]
    stretches[1::2] = _folded(b"\0".join(stretches[1::2])).split(b"\0")
    return b"".join(stretches)


def _folded(data: bytes) -> bytes:
    text = unicodedata.normalize("NFC", data.decode(errors="replace")).translate(_CHARACTERS)
    # Case folding leaves the dot of a Turkish İ on top of the i's own.
    return unicodedata.normalize("NFC", text.replace("i\N{COMBINING DOT ABOVE}", "i")).encode()


class _Characters(dict[int, str]):
    """What each character turns into, worked out when it is first met."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        if _is_invisible(character):
            result = ""
        elif _is_letter(character):
            plain = unicodedata.normalize("NFKC", character).casefold()
            result = "".join(map(_spaced, plain))
        else:
            result = " "
        self[code] = result
        return result


def _is_letter(character: str) -> bool:
    return unicodedata.category(character)[0] in "LMN"


def _is_invisible(character: str) -> bool:
    """Soft hyphens, joiners and the like, which sit inside words."""
    if unicodedata.category(character) == "Cf":
        return character != "\N{ZERO WIDTH SPACE}"
    return "VARIATION SELECTOR" in unicodedata.name(character, "")


def _spaced(character: str) -> str:
    if not _is_letter(character):
        return " "
    return f" {character} " if unicodedata.name(character, "").startswith(_UNSPACED) else character


_CHARACTERS = _Characters({0: "\0", ord("\n"): "\n"})
