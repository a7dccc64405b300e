"""The rules by which documents find their records: by name, by another column, or by text."""

import json
import re
import unicodedata
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from urllib.parse import unquote

from curator.records.record import Collection, Record
from curator.text.html import strip_html

NONE = -1
SEVERAL = -2
"""In place of a record's number: the name fits two records, or two names fit the record."""

_FILE_URI = re.compile(r"file:/*", re.IGNORECASE)
_ROOTED = re.compile(r"file:|[/\\]|[A-Za-z]:[/\\]|\.\.?[/\\]")
_ENDING = re.compile(r"\.(?:txt|text|md|html?|xml|pdf|docx?|rtf)$", re.IGNORECASE)
_ENDINGS = re.compile(rf"(?:\.(?:[a-z]{{2,4}}|mp3|xhtml))?{_ENDING.pattern}", re.IGNORECASE)
_SERIAL = re.compile(r"(\D*)(\d{1,9})(\D*)")

Check = Callable[[], None]
"""Called now and then, so that a long match can be cancelled."""


@dataclass(frozen=True)
class Pairing:
    records: list[int]
    """For each document, its record's number, `NONE` or `SEVERAL`."""
    how: str
    is_sure: bool = True
    """False if it rests on row order, or on numbers that might be row numbers."""

    @cached_property
    def count(self) -> int:
        return sum(record >= 0 for record in self.records)


def by_name(names: Sequence[str], ids: Sequence[str], check: Check) -> Pairing:
    """Match by the strictest rule that finds the most."""
    exact = best = Pairing(_once(_exactly(names, ids)), "id")
    taken = set(exact.records)
    for how, key in (
        ("file name", as_path),
        ("file name", lambda name: _ENDING.sub("", as_path(name))),
        ("name, whatever its capitals and leading zeros", _loose_key),
    ):
        if NONE not in best.records or best.count == len(ids):
            break
        check()
        # A name that is some record's very id can be no other record's.
        pairs = zip(exact.records, _by_end_of_path(map(key, names), map(key, ids)), strict=True)
        merged = [a if a != NONE or (b >= 0 and b in taken) else b for a, b in pairs]
        looser = Pairing(_once(merged), how)
        if looser.count > best.count or (not best.count and SEVERAL in looser.records):
            best = looser
    if set(best.records) == {NONE} and all(map(_ENDING.search, ids)):
        # The same files, in the folders of two computers.
        best = Pairing(_once(_exactly(map(_file_name, names), map(_file_name, ids))), "file name")
    return best


def by_column(names: Sequence[str], collection: Collection, check: Check) -> Pairing:
    """Match on the title or, in a table, on whichever column holds the documents' names."""
    header = list(collection.source.details.get("header", ()))

    def fields(record: Record) -> list[str]:
        cells = json.loads(record.original) if header and record.original[:1] == b"[" else []
        return [record.title, *(cell.strip() for cell in cells[: len(header)])]

    def key(name: str) -> str:
        return _loose_key(_file_name(name[-300:]))

    # Small numbers turn up in any column by chance.
    known = {name for name in map(key, names) if not name.isdigit() or len(name) > 4} - {""}
    hits: Counter[int] = Counter()
    for record in islice(collection.records, 2000):
        hits.update(column for column, cell in enumerate(fields(record)) if key(cell) in known)
    if not hits:
        return Pairing([], "")
    column = hits.most_common(1)[0][0]
    values = ["".join(fields(record)[column : column + 1]) for record in collection.records]
    how = f"the column “{header[column - 1]}”" if column else "title"
    return Pairing(by_name(names, values, check).records, how)


def by_text(texts: Sequence[str], collection: Collection, check: Check) -> Pairing:
    """Match on the whole text. Records with the same text are paired in their order."""

    def key(text: str) -> int:
        check()
        return hash("".join(filter(str.isalnum, strip_html(text).casefold())))

    waiting: dict[int, deque[int]] = defaultdict(deque)
    for document, text in enumerate(texts):
        waiting[key(text)].append(document)
    waiting.pop(key(""), None)
    records = [NONE] * len(texts)
    for number, record in enumerate(collection.records):
        for text in (record.title + record.text, record.text, record.title):
            if documents := waiting.get(key(text)):
                records[documents.popleft()] = number
                break
    return Pairing(records, "text")


def as_path(name: str) -> str:
    """A name without MALLET's 'file:' and '%20', spelt the same on every system."""
    if uri := _FILE_URI.match(name):
        name = "/" + unquote(name[uri.end() :])
    return unicodedata.normalize("NFC", name.replace("\\", "/"))


def short_names(names: Sequence[str]) -> list[str]:
    """Distinct ids. Paths lose the folder that they all share; other names stay as they are."""
    if all(map(_ROOTED.match, names)) or all(_ENDING.search(n) and "://" not in n for n in names):
        paths = [as_path(name) for name in names]
        # What the first and the last in order share, all share.
        folder, last = min(paths), max(paths)
        while folder and not (folder.endswith("/") and last.startswith(folder)):
            folder = folder[:-1]
        names = [path.removeprefix(folder) for path in paths]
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
        if not (match := _SERIAL.fullmatch(name.rpartition("/")[2])):
            return None
        numbers.append(int(match[2]))
        shapes.add((match[1], match[3]))
    is_whole = any(sorted(numbers) == list(range(n, n + len(names))) for n in (0, 1))
    return numbers if is_whole and len(shapes) == 1 else None


def bare_number(name: str) -> str:
    """'7' for '007' or 'texts/7.txt'; empty if there is more to the name."""
    key = _loose_key(name).rpartition("/")[2]
    return key if key.isdecimal() else ""


def _file_name(name: str) -> str:
    return as_path(name).rpartition("/")[2]


def _loose_key(name: str) -> str:
    """A name without what spreadsheets and file systems change: case, spaces, leading zeros."""
    key = re.sub(r"[\s_]+", "_", unquote(_ENDINGS.sub("", as_path(name))).strip().casefold())
    key = key.replace(",_", ",")
    return re.sub(r"(?<![^/])0*(\d+?)(?:\.0)?$", r"\1", key) if key[-1:].isdigit() else key


def _exactly(names: Iterable[str], ids: Iterable[str]) -> list[int]:
    index: dict[str, int] = {}
    for number, key in enumerate(ids):
        index[key] = SEVERAL if key in index else number
    index.pop("", None)
    return [index.get(name, NONE) for name in names]


def _by_end_of_path(names: Iterable[str], ids: Iterable[str]) -> Iterator[int]:
    """Match where the id is the end of the name's path, or the name the end of the id's."""
    whole: dict[str, int] = {}
    ends: dict[str, int] = {}
    for number, path in enumerate(ids):
        for depth, end in enumerate(_ends(path)):
            if depth <= 3 or "/" not in end:
                index = ends if depth else whole
                index[end] = SEVERAL if end in index else number
    for path in names:
        yield next((whole[end] for end in _ends(path) if end in whole), ends.get(path, NONE))


def _ends(path: str) -> Iterator[str]:
    """'a/b/c', 'b/c', 'c'."""
    path = path[-1000:].strip("/")
    while path:
        yield path
        path = path.partition("/")[2]


def _once(records: list[int]) -> list[int]:
    """A record that two documents claim gets neither."""
    claims = Counter(records)
    return [SEVERAL if record >= 0 and claims[record] > 1 else record for record in records]
