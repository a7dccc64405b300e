"""Documents' names: as record ids, and compared with the ids of real records."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from os.path import commonprefix
from typing import Literal
from urllib.parse import unquote

NONE = -1
SEVERAL = -2
"""In place of a record's number: the name fits two records, or two names fit the record."""

_FILE_URI = re.compile(r"file:/*", re.IGNORECASE)
_ENDING = re.compile(
    r"(\.(?:[a-z]{2,4}|mp3|xhtml))?\.(?:txt|text|md|html?|xml|pdf|docx?|rtf)$", re.I
)
_SERIAL = re.compile(r"(\D*)(\d{1,9})(\D*)")


@dataclass(frozen=True)
class Pairing:
    records: list[int]
    """For each document, its record's number, `NONE` or `SEVERAL`."""
    how: str
    certainty: Literal["sure", "likely", "unproven"] = "sure"
    """What the records' text must show: of a likely pairing, no disorder; of an unproven, order."""

    @property
    def count(self) -> int:
        return sum(record >= 0 for record in self.records)


def as_path(name: str) -> str:
    """A name without MALLET's 'file:' and '%20', spelt the same on every system."""
    if uri := _FILE_URI.match(name):
        name = "/" + unquote(name[uri.end() :])
    name = name.replace("\\", "/")
    return name if name.isascii() else unicodedata.normalize("NFC", name)


def short_names(names: Sequence[str]) -> list[str]:
    """Distinct ids. Paths lose the folder that they all share; other names stay as they are."""
    if all(re.match(r"file:|[/\\]|[A-Za-z]:[/\\]|\.\.?[/\\]", name) for name in names) or all(
        _ENDING.search(name) and "://" not in name for name in names
    ):
        paths = [as_path(name) for name in names]
        shared = commonprefix(paths).rfind("/") + 1
        names = [path[shared:] for path in paths]
    ids: dict[str, None] = {}
    for row, name in enumerate(names, 1):
        while not name or name in ids:
            name = f"{name}#{row}"
        ids[name] = None
    return list(ids)


def serial_numbers(names: Sequence[str]) -> list[int] | None:
    """The numbers in names like 'doc1', 'doc2'..., if they are all of 0 or 1 onwards, each once."""
    numbers, shapes = [], set()
    for name in names:
        match = _SERIAL.fullmatch(name.rpartition("/")[2])
        if not match:
            return None
        numbers.append(int(match[2]))
        shapes.add((match[1], match[3]))
    first = min(numbers, default=2)
    is_whole = len(set(numbers)) == len(numbers) == max(numbers, default=0) - first + 1
    return numbers if first <= 1 and is_whole and len(shapes) == 1 else None


def bare_number(name: str) -> str:
    """'7' for '007' or 'texts/7.txt'; empty if there is more to the name."""
    key = loose_key(name).rpartition("/")[2]
    return key if key.isdecimal() else ""


def match_names(names: Sequence[str], ids: Sequence[str], check: Callable[[], None]) -> Pairing:
    """Match by the strictest rule that finds the most. `check` is called between rules."""
    exact = best = Pairing(_once(_exactly(names, ids)), "id")
    for how, key in _RULES:
        if NONE not in best.records or best.count == len(ids):
            break
        check()
        found = _by_ending(names, ids, key)
        # A name that is some record's very id can be no other record's.
        taken = set(exact.records)
        pairs = zip(exact.records, found, strict=True)
        merged = [a if a != NONE or (b >= 0 and b in taken) else b for a, b in pairs]
        looser = Pairing(_once(merged), how)
        if looser.count > best.count or (not best.count and SEVERAL in looser.records):
            best = looser
    if not any(record != NONE for record in best.records) and all(map(_ENDING.search, ids)):
        # The same files, in the folders of two computers.
        bare = [[as_path(text).rpartition("/")[2] for text in texts] for texts in (names, ids)]
        best = Pairing(_once(_exactly(*bare)), "file name")
    return best


def _stem(name: str, *, whole: bool = False) -> str:
    path = as_path(name)
    ending = _ENDING.search(path[-12:])
    if not ending:
        return path
    return path[: len(path) - len(ending[0]) + (0 if whole else len(ending[1] or ""))]


def loose_key(name: str) -> str:
    """A name without what spreadsheets and file systems change: case, spaces, leading zeros."""
    key = re.sub(r"[\s_]+", "_", unquote(_stem(name, whole=True)).strip().casefold())
    key = key.replace(",_", ",")
    return re.sub(r"(?<![^/])0*(\d+?)(?:\.0)?$", r"\1", key) if key[-1:].isdigit() else key


_RULES: tuple[tuple[str, Callable[[str], str]], ...] = (
    ("file name", as_path),
    ("file name", partial(_stem, whole=False)),
    ("name, whatever its capitals and leading zeros", loose_key),
)


def _exactly(names: Sequence[str], ids: Sequence[str]) -> list[int]:
    index: dict[str, int] = {}
    for number, key in enumerate(ids):
        index[key] = SEVERAL if key in index else number
    index.pop("", None)
    return [index.get(name, NONE) for name in names]


def _by_ending(names: Sequence[str], ids: Sequence[str], key: Callable[[str], str]) -> list[int]:
    """Match where the id is the end of the name's path, or the name the end of the id's."""
    whole: dict[str, int] = {}
    ends: dict[str, int] = {}
    for number, record_id in enumerate(ids):
        for depth, end in enumerate(_endings(key(record_id))):
            if depth == 0:
                whole[end] = SEVERAL if end in whole else number
            elif depth <= 3 or "/" not in end:
                ends[end] = SEVERAL if end in ends else number

    def find(path: str) -> int:
        found = next((whole[end] for end in _endings(path) if end in whole), None)
        return ends.get(path, NONE) if found is None else found

    return [find(key(name)) for name in names]


def _endings(path: str) -> Iterator[str]:
    """'a/b/c', 'b/c', 'c'."""
    path = path[-1000:].strip("/")
    while path:
        yield path
        path = path.partition("/")[2]


def _once(records: list[int]) -> list[int]:
    """A record that two documents claim gets neither."""
    claims = Counter(records)
    return [SEVERAL if record >= 0 and claims[record] > 1 else record for record in records]
