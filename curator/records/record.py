"""A catalogue record as every reader delivers it."""

import dataclasses
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

RecordKind = Literal[
    "table", "dspace", "omeka", "marc", "unimarc", "mods", "dc", "ead", "xml", "jsonl",
    "citations", "text", "names",
]  # fmt: skip

TABLE_KINDS = ("table", "dspace", "omeka")


@dataclass(frozen=True, slots=True)
class ExistingSubject:
    """A subject heading that a record already has. Subdivisions are joined by '--'."""

    text: str
    uri: str = ""
    vocabulary: str = ""
    """The MARC source code, such as 'lcsh', where the record gives one."""
    field: str = ""
    """As in `Heading`: the MARC field that it is in, or that its element stands for."""
    indicator: str = ""
    subfields: tuple[tuple[str, str], ...] = ()
    """The subfields that spell it, in order. Empty unless it came from MARC."""
    is_ours: bool = False
    """This program put it there, as its 883 shows, so it is not a cataloguer's judgement."""


@dataclass(frozen=True, slots=True)
class Record:
    """One record. `original` keeps it whole, in a form that depends on the kind:

    - table, dspace, omeka: the row's cells, as a JSON array of strings;
    - marc, unimarc: ISO 2709 bytes as read; from MARCXML, the <record> element; from .mrk, the
      record's lines in UTF-8. `marc_codec` reads all three;
    - mods, dc: the <mods> or Dublin Core element as UTF-8 XML, with its namespaces, and after it
      any header that a harvest gave it, which `harvest.header_of` finds;
    - ead: the component's element, without the components inside it;
    - xml: likewise, the item's element in DSpace's or Omeka's own XML;
    - jsonl: the line, or the object of a JSON array, as UTF-8;
    - citations: the RIS or BibTeX entry, as UTF-8;
    - text, names: empty.
    """

    id: str
    title: str = ""
    text: str = ""
    """What the record is about, as plain text, without its title or its subjects."""
    subjects: tuple[ExistingSubject, ...] = ()
    original: bytes = b""
    has_id: bool = True
    """False where `id` is only the record's position, which another export will not keep."""
    language: str = ""
    """The ISO 639-1 code of the language that the record itself states, if it states one."""
    rows: tuple[int, ...] = dataclasses.field(default=(), compare=False)
    """Its rows in the table that it has just been read from, counted from 1. Not stored."""


@dataclass(frozen=True)
class RecordSource:
    """Where records came from, and what an export needs to write them in that form again."""

    kind: RecordKind
    path: Path | None
    format: str
    """What the file was read as, such as 'MARC 21 (MARC-8)'."""
    details: Mapping[str, Any] = dataclasses.field(default_factory=dict)
    """JSON values. Tables and JSON have 'columns' and 'examples' of them, 'id_column',
    'id_is_row_number', 'title_column', 'title_columns', 'text_columns', 'subject_columns',
    'later_columns' and 'encoding'. Tables also have 'header', 'has_header', 'header_row',
    'separator', 'subject_separators', 'sheet' and 'sheets', and after an update 'absent_columns'.
    MARC has 'syntax', and 'encoding' if the user named one or the file is .mrk. 'member' names the
    one file that was read from a ZIP, and 'named_encoding' is the user's choice, for any format.
    Older projects lack some of these."""


@dataclass(frozen=True)
class Columns:
    """The user's choice, by name. None leaves a column to be guessed; '' or () chooses none."""

    id: str | None = None
    title: str | None = None
    text: tuple[str, ...] | None = None
    sheet: str | None = None
    """The sheet that has these columns, in a workbook."""
    subjects: tuple[str, ...] | None = None


@dataclass(frozen=True)
class Collection:
    """A source and its records. Each pass over `records` streams the file afresh."""

    source: RecordSource
    records: Iterable[Record]
