"""Records from JSON Lines, or from JSON such as Omeka's API gives."""

import json
import re
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from itertools import islice
from typing import Any

from curator.errors import FileError
from curator.io.files import open_text
from curator.io.tables import MAX_LINE
from curator.records.column_names import is_familiar
from curator.records.layout import BETWEEN_VALUES, SAMPLE, choose_layout
from curator.records.reading import Fault, Found, Item, Request

MAX_JSON = 500_000_000
"""The most bytes in a JSON file that is not JSON Lines, since it is held whole."""

# JSON that was pasted from a page or a script may come with a comment or a code fence.
_REMARKS = ("//", "#", "```")
_START = re.compile(r'(?:(?://|#|```).*\n\s*+)*+(\[\s*)?\{\s*"')
_ANY_LIST = re.compile(r"\[\s*(?=\{)")
# What APIs call the list of records on a page of results.
_LIST_OF_RECORDS = re.compile(
    r'"(items|records|results|docs|documents|data|hits|works|rows|entries|@graph)"\s*:\s*\[\s*(?=\{)'
)
_KEY = re.compile(r'"([^"\\]*)"\s*:')
_NEXT_VALUE = re.compile(r"[^\s,`]")
_VALUE_KEYS = ("@value", "value", "label", "o:label", "display_title", "term", "name", "text")
_MAX_KEYS = 2000
# Numbers stay as they are written, since they may be ids.
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, strict=False)
# This keeps only an object's keys, so that even a huge one takes little memory.
_KEYS_DECODER = json.JSONDecoder(object_hook=list, parse_int=str, strict=False)

_Parsed = tuple[dict[str, str], str]
"""A record's values by the names of their columns, and its JSON."""


def read_json(request: Request) -> Found | None:
    if not (opening := _START.match(request.start)):
        return None
    is_lines = not opening[1] and _has_an_object_on_each_line(request)
    objects = _lines if is_lines else _whole_file
    with closing(objects(request)) as found:
        early, names = _survey(islice(found, SAMPLE if request.quick else None))
    if len(early) == 1 and len(names) > 1 and all("." in n and not is_familiar(n) for n in names):
        cause = "this JSON is one object, not a list of records. Save it as JSON Lines or CSV."
        raise FileError(request.path, cause)
    # JSON leaves out the keys that have no value, so a newer export may lack some.
    names = list(dict.fromkeys([*request.earlier.get("columns", ()), *names]))
    sample = [[fields.get(name, "") for name in names] for fields in early]
    layout = choose_layout(request, names, sample)

    def items() -> Iterator[Item]:
        for item in objects(request):
            if isinstance(item, Fault):
                yield item
            else:
                fields, original = item
                cells = [fields.get(name, "") for name in names]
                yield layout.record(cells, original.encode())

    details = {"encoding": request.text_encoding, **layout.details(sample)}
    return Found("jsonl", "JSON Lines" if is_lines else "JSON", items, details)


def fields_of(original: bytes) -> dict[str, str]:
    """The values of a record that was read from JSON, by the names of its columns."""
    return _flat(_DECODER.decode(original.decode()))


def _has_an_object_on_each_line(request: Request) -> bool:
    with open_text(request.path, request.text_encoding) as text:
        lines = (line.strip() for line in iter(lambda: text.readline(MAX_LINE), ""))
        first, second, *_ = [*islice(filter(_is_content, lines), 2), "", ""]
    goes_on = first.endswith(("[", "{")) or second.startswith(('"', "]", ","))
    return len(first) < MAX_LINE - 1 and not goes_on and not _is_page(first + second)


def _is_content(line: str) -> bool:
    return bool(line) and not line.startswith(_REMARKS)


def _survey(objects: Iterable[_Parsed | Fault]) -> tuple[list[dict[str, str]], list[str]]:
    """The first objects and any later one that has a new key; and all the keys."""
    sample: list[dict[str, str]] = []
    names: dict[str, str] = {}
    for item in objects:
        if isinstance(item, Fault) or len(names) >= _MAX_KEYS:
            continue
        if len(sample) < SAMPLE or not item[0].keys() <= names.keys():
            sample.append(item[0])
            names |= item[0]
    return sample, list(names)[:_MAX_KEYS]


def _lines(request: Request) -> Generator[_Parsed | Fault, None, None]:
    with closing(request.lines()) as lines:
        for number, line in enumerate(lines, 1):
            if _is_content(line := line.strip().removesuffix(",")):
                try:
                    yield _flat(_DECODER.decode(line)), line
                except (ValueError, RecursionError):
                    yield Fault(f"line {number:,} is not a JSON object.", lost=True)


def _whole_file(request: Request) -> Generator[_Parsed | Fault, None, None]:
    """The records of every array or page in the file, or those that simply follow one another."""
    text, end = request.text(MAX_JSON), 0
    are_pages = _is_page(text)
    while (start := text.find("{", end)) >= 0:
        if not are_pages:
            end = yield from _objects(request, text, start)
            continue
        _, end = _outline(text, start)
        found = _LIST_OF_RECORDS.search(text, start, end)
        if not found and start == text.find("{"):
            found = _ANY_LIST.search(text, start, end)
        if found:
            yield from _objects(request, text, found.end())


def _objects(request: Request, text: str, position: int) -> Generator[_Parsed | Fault, None, int]:
    """The objects from `position` to the end of their array. Returns where reading stopped."""
    while position < len(text) and text[position] != "]":
        request.progress.update(f"Reading {request.path.name}", position, len(text))
        try:
            value, end = _DECODER.raw_decode(text, position)
            yield _flat(value), text[position:end]
        except (ValueError, RecursionError):
            line = text.count("\n", 0, position) + 1
            yield Fault(f"the JSON is broken from line {line:,} on, where reading stopped.", True)
            return len(text)
        following = _NEXT_VALUE.search(text, end)
        position = following.start() if following else len(text)
    return position


def _is_page(text: str) -> bool:
    """Whether the first object is a page of results, as {"items": [...]} is, and not a record."""
    start = text.find("{")
    keys, end = _outline(text, start)
    named = _LIST_OF_RECORDS.search(text, start, end)
    if not (found := named or _ANY_LIST.search(text, start, end)):
        return False
    # An object with an id or a title is itself a record, and its list holds authors or copies.
    before = _KEY.findall(text[start : found.end()][:10_000])[:-1]
    is_one_of_several = text[:start].rstrip().endswith("[") or text.find("{", end) >= 0
    if is_one_of_several:
        return bool(named) and not any(map(is_familiar, [*before, *keys]))
    return bool(named) or not any(map(is_familiar, before))


def _outline(text: str, start: int) -> tuple[list[str], int]:
    """The keys of the object at `start`, and where it ends. A broken one runs to the end."""
    try:
        return _KEYS_DECODER.raw_decode(text, start)
    except (ValueError, RecursionError):
        return [], len(text)


def _flat(item: Any, prefix: str = "") -> dict[str, str]:
    """An object's values as text, those of nested objects under names like 'metadata.title'."""
    if not isinstance(item, dict):
        raise ValueError("not an object")
    fields: dict[str, str] = {}
    for key, value in item.items():
        if key == "element_texts" and isinstance(value, list):
            # Omeka Classic lists each value beside the name of its element.
            for entry in filter(lambda entry: isinstance(entry, dict), value):
                name = f"Dublin Core:{_text(entry.get('element'))}"
                parts = (fields.get(name), _text(entry.get("text")))
                fields[name] = BETWEEN_VALUES.join(filter(None, parts))
        elif isinstance(value, dict) and not ("@value" in value or "value" in value):
            fields |= _flat(value, f"{prefix}{key}.")
        else:
            fields[prefix + key] = _text(value)
    return fields


def _text(value: Any) -> str:
    if isinstance(value, list):
        return BETWEEN_VALUES.join(filter(None, map(_text, value)))
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, dict):
        if value.get("is_public") is False:  # Omeka S can hide one value of a public item.
            return ""
        return next((_text(value[key]) for key in _VALUE_KEYS if key in value), "")
    # JSON can hold a lone surrogate such as \ud800, which SQLite cannot store.
    return value.encode(errors="replace").decode() if isinstance(value, str) else ""
