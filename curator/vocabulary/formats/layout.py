"""Which column of a vocabulary's table holds what."""

import re
from contextlib import closing
from dataclasses import dataclass, field, replace
from itertools import islice, pairwise, permutations

from curator.errors import FileError
from curator.io.tables import Row, Table, find_column, name_key
from curator.progress import Progress
from curator.strings import counted, fold
from curator.vocabulary import fields

URI = re.compile(r"<?([a-z][a-z0-9+.-]+:[^\s<>]+)>?", re.IGNORECASE)

_ADDRESS = re.compile(r"<\S+:\S+>|(\w+://|urn:)\S+", re.IGNORECASE)
_URI_NAMES = ("uri", "concept uri", "iri", "url", "link", "concept", "id", "identifier")
_LABEL_NAMES = tuple(
    name + plural
    for name in (
        *("label", "preferred label", "pref label", "skos pref label", "preferred term"),
        *("heading", "subject heading", "subject term", "local subject", "local heading"),
        *("subject", "term", "descriptor", "keyword", "topic", "name"),
        *("schlagwort", "begriff", "sujet", "terme", "materia", "término", "soggetto", "assunto"),
        *("onderwerp", "trefwoord", "ämnesord", "emneord", "asiasana"),
    )
    for plural in ("", "s")
)
_LABEL_IN_LANGUAGE = re.compile(
    r"(?:skos:)?(?:pref)?label[_ @-]([a-z]{2,3}(?:-[a-z0-9]+)*)", re.IGNORECASE
)
_ROLES = {
    "alternative": r"(skos)?(alt|alternat(iv)?e|variant)(label|term|heading)?s?|usedfor|uf"
    r"|synonyms?|seefrom|\w*alternatespellings",
    "note": r"(skos)?(scopenote|note|definition)s?|sn|description",
    "broader": r"(skos)?broader(uri|term|heading)?s?|bt|parent(term)?",
    "kind": r"(heading|term|subject)?(kind|type)|facet|marc(field|tag)?|field|tag",
    "withdrawn": r"(owl)?deprecated|obsolete|withdrawn",
    "status": r"status",
    "successor": r"(is)?replacedby|use(instead)?",
    "id": r"id|identifier|notation|code|number|no",
    "ignored": r"scheme|",
}
_KINDS = {
    fields.FORM: r"form(s|at)?\b|genre|publication type",
    fields.BODY: "corporate|organi[sz]ation|body|institution",
    fields.PERSON: r"person(s|al)?\b|people|famil",
    fields.MEETING: "meeting|conference",
    fields.TITLE: r"(uniform )?title|works?\b",
    fields.EVENT: "event",
    fields.PERIOD: r"(time )?periods?\b|chronolog|temporal",
    fields.PLACE: "place|geograph",
    fields.TOPIC: "topic|subject|concept",
}
_EARLY_ROWS = 60
# Further down, a lone "Names" or "Labels" is a heading and no header.
_LONE_HEADER_ROWS = 4
_NO_SEPARATOR = "\x1f"


@dataclass(frozen=True)
class ListLayout:
    table: Table
    first_row: int
    """The number of the first row that holds a heading."""
    uri: int | None = None
    labels: dict[int, str] = field(default_factory=dict)
    """The language of each column of preferred labels. Empty for a plain list of headings."""
    width: int | None = None
    """The number of columns in the header, if it has several."""
    others: dict[int, str] = field(default_factory=dict)
    """The role of each other column that has one."""


def field_named(kind: str) -> str:
    """The MARC field for a kind such as 'Place', '651' or '151'; else that of unknown kinds."""
    if re.fullmatch(r"[16]\d\d", kind) and f"6{kind[1:]}" in fields.FIELDS:
        return f"6{kind[1:]}"
    named = (tag for tag, words in _KINDS.items() if re.match(words, fold(kind)))
    return next(named, fields.UNKNOWN)


def find_layout(table: Table, progress: Progress) -> ListLayout:
    """Judged by the first rows. It warns of any above the headings that are no header."""
    with closing(table.rows()) as rows:
        early = list(islice(rows, _EARLY_ROWS))
    layout = _layout(table, early)
    above = [row for row in early if row.number < layout.first_row]
    if passed := [row for row in above if not _is_header(row.cells)]:
        progress.warn(
            f"{table.path.name}: took {counted(len(passed), 'row')} at the top for a title, "
            f"starting with “{' '.join(passed[0].cells).strip()[:60]}”."
        )
    return layout


def _layout(table: Table, early: list[Row]) -> ListLayout:
    # In a text file with a heading on each line, "Names, Personal" only looks like two cells.
    single = sum(len(row.cells) == 1 for row in early)
    may_be_lines = table.separator == "," and 2 * single >= len(early)
    for index, row in enumerate(early):
        filled = [column for column, cell in enumerate(row.cells) if cell]
        if len(filled) > 1 and _has_address(row):
            return _bare_layout(table, row, filled)
        is_in_doubt = may_be_lines and index > 0 and not any(map(_role, row.cells))
        if len(filled) > 1 and _is_header(row.cells) and not is_in_doubt:
            return _named_layout(table, row, early[index + 1 :])
    if any(map(_has_address, early)):
        raise _unclear(table)  # URIs alone are no headings.
    if may_be_lines:
        return ListLayout(replace(table, separator=_NO_SEPARATOR), _first_of_list(early))
    if any(sum(map(bool, row.cells)) > 1 for row in early):
        raise _unclear(table)
    return ListLayout(table, _first_of_list(early))


def _first_of_list(rows: list[Row]) -> int:
    """In a list of one column: the row after its header, or after a title and an empty row."""
    for row in rows[:_LONE_HEADER_ROWS]:
        if sum(map(bool, row.cells)) == 1 and _is_header(row.cells):
            return row.number + 1
    gaps = [later.number - row.number > 1 for row, later in pairwise(rows)]
    return rows[1].number if len(gaps) > 2 and gaps[0] and not any(gaps[1:]) else 1


def _is_header(cells: list[str]) -> bool:
    names = (*_LABEL_NAMES, *_URI_NAMES) if sum(map(bool, cells)) > 1 else _LABEL_NAMES
    return find_column(cells, *names) is not None or any(map(_LABEL_IN_LANGUAGE.fullmatch, cells))


def _has_address(row: Row) -> bool:
    return any(map(_ADDRESS.fullmatch, row.cells))


def _role(name: str) -> str:
    return next((role for role, names in _ROLES.items() if re.fullmatch(names, name_key(name))), "")


def _named_layout(table: Table, header: Row, rows: list[Row]) -> ListLayout:
    names = header.cells
    candidates = [n for name in _URI_NAMES if (n := find_column(names, name)) is not None]
    holding = [n for n in candidates if any(URI.fullmatch(row.cell(n)) for row in rows)]
    # A column called "URI" may be empty in the first rows.
    uri = holding[0] if holding else find_column(names, "uri")
    roles = {column: _role(name) for column, name in enumerate(names) if column != uri}
    matches = enumerate(map(_LABEL_IN_LANGUAGE.fullmatch, names))
    labels = {column: match[1].lower() for column, match in matches if match}
    if not labels:
        named = find_column(names, *_LABEL_NAMES)
        possible = [n for n, role in roles.items() if not role] if named is None else [named]
        if len(possible) != 1:
            raise _unclear(table)
        labels = {possible[0]: ""}
    others = {column: role for column, role in roles.items() if role not in ("", "ignored")}
    return ListLayout(table, header.number + 1, uri, labels, len(names), others)


def _bare_layout(table: Table, row: Row, filled: list[int]) -> ListLayout:
    """With no header, each row starts with a URI and its label, in either order."""
    for uri, label in permutations(filled[:2], 2):
        if _ADDRESS.fullmatch(row.cells[uri]):
            return ListLayout(table, row.number, uri, {label: ""})
    raise _unclear(table)


def _unclear(table: Table) -> FileError:
    return FileError(table.path, "it is not clear which column holds the labels. Name it “label”.")
