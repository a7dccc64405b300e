"""Vocabularies as tables: Annif's, Homosaurus's, and a library's own list, with or without URIs."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from itertools import dropwhile
from pathlib import Path

from curator.errors import FileError
from curator.io.files import is_utf8
from curator.io.tables import Row, open_table
from curator.progress import Progress
from curator.strings import counted, fold
from curator.vocabulary.facts import NO_URI, Fact, Relation, is_replaced
from curator.vocabulary.fields import UNKNOWN
from curator.vocabulary.formats.layout import URI, ListLayout, field_named, find_layout
from curator.vocabulary.keys import search_key, tidy

_SEVERAL = re.compile(r"[|;\n]")
_IN_LANGUAGE = re.compile(r"(.+)@([a-z]{2,3}(?:-\w+)*)", re.DOTALL)
_YES = ("true", "yes", "y", "x", "1")
# A column called "Use" may tick the headings that are in use, and name no successors.
_TICKS = ("true", "yes", "y", "x", "false", "no", "n")
_WITHDRAWN = ("deprecated", "withdrawn", "obsolete", "replaced", "cancelled", "deleted", "retired")
_LOCAL, _NO_HEADER = "read as local headings {} without a URI", "left out {} without a URI"
_WARNINGS = {
    (Relation.EXCLUDED, ""): "left out {} as withdrawn or replaced",
    (Relation.FIELD, UNKNOWN): "did not know the kind of heading in {}",
}


def read_list(path: Path, progress: Progress) -> Iterator[Fact]:
    """Stream the facts of a table. Every heading in it is read, or is counted in a warning."""
    table = open_table(path)
    if table.encoding and not is_utf8(table.encoding):
        cure = "If its letters look wrong, save it as UTF-8 and import it again."
        progress.warn(f"{path.name}: read as {table.encoding}. {cure}")
    layout = find_layout(table, progress)
    with closing(layout.table.rows(progress)) as rows:
        body = dropwhile(lambda row: row.number < layout.first_row, rows)
        yield from _table_facts(body, layout, progress) if layout.labels else _plain(body, path)


def _plain(rows: Iterator[Row], path: Path) -> Iterator[Fact]:
    """A heading in each row, and nothing else."""
    for row in rows:
        label, *others = filter(None, row.cells)
        if others:
            cause = f"row {row.number:,} has several cells. Name each column in a header row."
            raise FileError(path, cause)
        label = label.strip(", ")
        yield NO_URI + tidy(label), Relation.PREFERRED, label, ""


def _table_facts(rows: Iterator[Row], layout: ListLayout, progress: Progress) -> Iterator[Fact]:
    path, has_commas, any_uri = layout.table.path, layout.table.separator == ",", False
    without_uri = _NO_HEADER if layout.width is None else _LOCAL
    noted: defaultdict[str, list[int]] = defaultdict(list)
    for row in rows:
        if has_commas and len(row.cells) != layout.width and _is_torn(row.cells, layout.width):
            cause = (
                f"row {row.number:,} has more cells than a heading needs. "
                "Put a label that holds a comma in quotation marks, or separate by tabs."
            )
            raise FileError(path, cause)
        if match := URI.fullmatch(row.cell(layout.uri)):
            any_uri, uri = True, match[1]
        else:
            noted[without_uri].append(row.number)
            if layout.width is None:
                continue  # With no header, nothing says that this row is a heading.
            uri = NO_URI + tidy(next(filter(None, map(row.cell, layout.labels)), ""))
        # Annif keeps a deprecated subject as a row without labels, so it gives no facts.
        for column, language in layout.labels.items():
            if "@" in (cell := row.cell(column)):
                yield from _texts(uri, Relation.PREFERRED, cell.split("||"), language)
            elif cell:
                yield uri, Relation.PREFERRED, cell, language
        for fact in _other_facts(uri, row, layout) if layout.others else ():
            if warning := _WARNINGS.get(fact[1:3]):
                noted[warning].append(row.number)
            yield fact
    for warning, numbers in noted.items():
        if any_uri or warning != without_uri:
            said = warning.format(counted(len(set(numbers)), "row"))
            progress.warn(f"{path.name}: {said}, starting at row {numbers[0]:,}.")


def _other_facts(uri: str, row: Row, layout: ListLayout) -> Iterator[Fact]:
    for column, role in layout.others.items():
        if not (cell := row.cell(column)):
            continue
        if role == "alternative":
            yield from _texts(uri, Relation.ALTERNATIVE, _SEVERAL.split(cell))
        elif role == "note":
            yield from _texts(uri, Relation.NOTE, cell.split("||"))
        elif role == "broader":
            for name in _SEVERAL.split(cell):
                yield uri, Relation.BROADER_KNOWN_AS, _name(name), ""
        elif role == "kind" and "subdivision" in fold(cell):
            yield uri, Relation.SUBDIVISION, "", ""
        elif role == "kind":
            yield uri, Relation.FIELD, field_named(cell), ""
            yield uri, Relation.ALSO_HEADING, "", ""  # Another row may list it as a subdivision.
        elif (
            (role == "withdrawn" and fold(cell) in _YES + _WITHDRAWN)
            or (role == "status" and fold(cell) in _WITHDRAWN)
            or (role == "successor" and fold(cell) not in _TICKS and is_replaced(uri, cell))
        ):
            yield uri, Relation.EXCLUDED, "", ""
    if "broader" in layout.others.values():
        ids = [column for column, role in layout.others.items() if role == "id"]
        for name in filter(None, map(row.cell, (layout.uri, *ids, *layout.labels))):
            yield uri, Relation.KNOWN_AS, _name(name), ""


def _texts(uri: str, relation: int, texts: list[str], language: str = "") -> Iterator[Fact]:
    """Homosaurus ends each text with its language: 'Sample people@en'."""
    for text in texts:
        if tagged := _IN_LANGUAGE.fullmatch(text.strip()):
            yield uri, relation, tagged[1], tagged[2].lower()
        else:
            yield uri, relation, text, language


def _name(text: str) -> str:
    """A row may name its broader term by URI, by id or by label."""
    match = URI.fullmatch(text.strip())
    return match[1] if match else search_key(text)


def _is_torn(cells: list[str], width: int | None) -> bool:
    """Whether an unquoted comma has split a label, as in 'Art, Modern'."""
    if width is not None:
        return any(cells[width:])
    # A third cell may be Annif's notation, which is a number or a code rather than a word.
    extra = [cell for cell in cells if cell][2:]
    return len(extra) > 1 or any(re.search(r"[^\W\d]{3}", cell) for cell in extra)
