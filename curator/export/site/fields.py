"""Which of a record's fields a site may show, and their values."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from curator.errors import CuratorError
from curator.export.xml_records import parsed
from curator.io.markup import text_of
from curator.records.cleaning import plain
from curator.records.jsonl import fields_of
from curator.records.layout import BETWEEN_VALUES, VALUE_SEPARATOR
from curator.records.marc_codec import as_text
from curator.records.record import TABLE_KINDS, Record, RecordSource
from curator.strings import listed

TITLE, TEXT, SUBJECTS, ID = "title", "text", "subjects", "id"
USUAL = (TEXT, SUBJECTS, ID)
"""What is published beside the title unless the librarian chooses otherwise."""

_MARC = {
    "marc": {
        "creator": ("100 110 111 700", "abq"),
        "date": ("260 264", "c"),
        "publisher": ("260 264", "b"),
    },
    "unimarc": {
        "creator": ("700 701 710", "ab"),
        "date": ("210 214", "d"),
        "publisher": ("210 214", "c"),
    },
}
_XML = {
    "mods": {
        "creator": "{*}name/{*}namePart",
        "date": "{*}originInfo/{*}dateIssued",
        "publisher": "{*}originInfo/{*}publisher",
    },
    "dc": {"creator": "{*}creator", "date": "{*}date", "publisher": "{*}publisher"},
    "ead": {"creator": "{*}did/{*}origination", "date": "{*}did/{*}unitdate"},
}


class Offer(NamedTuple):
    """A field that can be published."""

    name: str
    label: str


def offers(source: RecordSource) -> list[Offer]:
    """The usual fields and then the others. The title is no choice."""
    details = source.details

    def from_columns(label: str, key: str) -> str:
        columns = ", ".join(details.get(key, ()))
        return label if columns.casefold() in ("", TEXT, SUBJECTS) else f"{label} ({columns})"

    usual = [
        Offer(TEXT, from_columns("Text", "text_columns")),
        Offer(SUBJECTS, from_columns("Existing subjects", "subject_columns")),
        Offer(ID, "Identifier"),
    ]
    taken = {"", TITLE, *USUAL, details.get("id_column"), details.get("title_column")}
    taken.update(details.get("subject_columns", ()))
    if len(texts := details.get("text_columns", ())) == 1:
        taken.update(texts)
    others = _MARC.get(source.kind) or _XML.get(source.kind) or details.get("columns", ())
    return usual + [Offer(n, _label(n)) for n in dict.fromkeys(others) if n not in taken]


def chosen(source: RecordSource, names: Sequence[str] | None) -> list[Offer]:
    """The offers with these names, in any case. Raises `CuratorError` for any other name."""
    offered = offers(source)
    known = [TITLE, *(offer.name for offer in offered)]
    wanted = set()
    for name in USUAL if names is None else names:
        alike = [name] if name in known else [k for k in known if k.casefold() == name.casefold()]
        if len(alike) != 1:
            fields = listed(known, len(known))
            raise CuratorError(f"The site has no field “{name}”. The fields are {fields}.")
        wanted.update(alike)
    return [offer for offer in offered if offer.name in wanted]


def other_values(record: Record, source: RecordSource, names: Sequence[str]) -> list[str]:
    """The plain text of each of these fields, none of which is a usual one."""
    if not names:
        return []
    return [
        "; ".join(dict.fromkeys(filter(None, map(plain, values))))
        for values in _values(record, source, names)
    ]


def _values(record: Record, source: RecordSource, names: Sequence[str]) -> Iterator[Iterable[str]]:
    if places := _MARC.get(source.kind):
        fields = as_text(record.original, source.details.get("encoding")).fields
        for tags, codes in (places[name] for name in names):
            found = (field.values(codes) for field in fields if field.tag in tags.split())
            yield [" ".join(values).rstrip(" ,:;/") for values in found]
    elif paths := _XML.get(source.kind):
        root = parsed(record)
        yield from (map(text_of, root.iterfind(paths[name])) for name in names)
    else:
        cells = _cells(record, source)
        between = VALUE_SEPARATOR if source.kind == "dspace" else BETWEEN_VALUES
        yield from (cells.get(name, "").split(between) for name in names)


def _cells(record: Record, source: RecordSource) -> Mapping[str, str]:
    if source.kind not in TABLE_KINDS:
        return fields_of(record.original) if source.kind == "jsonl" else {}
    # Of two columns with one name, the first counts.
    cells = zip(source.details["columns"], json.loads(record.original), strict=False)
    return dict(reversed(list(cells)))


def _label(name: str) -> str:
    text = name.replace("_", " ")
    return text[0].upper() + text[1:]
