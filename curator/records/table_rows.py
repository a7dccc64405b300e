"""A table's rows as records: each starts a record, continues one, or is counted as passed over."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from curator.errors import FileError
from curator.io.tables import Row, Table
from curator.progress import Progress
from curator.records.layout import VALUE_SEPARATOR, Layout
from curator.records.reading import Fault, Item, PassedOver

_to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


@dataclass(frozen=True)
class TableRows:
    table: Table
    header: Row | None
    width: int
    """How many columns the file has."""
    layout: Layout
    places: Sequence[int | None] | None = None
    """For each of the layout's columns, its place in the file, where their orders differ."""
    is_dspace: bool = False

    def cells(self, progress: Progress, faults: list[str]) -> Iterator[Row | PassedOver]:
        """The rows below the header, with their cells in the layout's order."""
        header = self.header or Row(0, [])
        names = frozenset(filter(str.strip, header.cells))
        last_width = self.width
        for row in self.table.rows(progress, strip=False, on_damage=faults.append):
            if row.number < header.number:
                yield PassedOver("above the header")
            elif row.number == header.number:
                continue
            elif not names.isdisjoint(row.cells) and self._repeats(header, row):
                yield PassedOver("repeating the header")
            else:
                if fault := self._misfit(row, last_width):
                    faults.append(f"row {row.number:,} {fault} Check it.")
                last_width = len(row.cells)
                yield self._arranged(row)

    def _repeats(self, header: Row, row: Row) -> bool:
        """Whether the row is the header again, as in exports that were pasted together."""
        named = {
            c: cell for c, cell in enumerate(row.cells) if cell.strip() and cell in header.cells
        }
        has_moved = any(header.cell(column) != name for column, name in named.items())
        if has_moved and len(named) > max(1, len(row.cells) / 2):
            raise FileError(
                self.table.path,
                f"row {row.number:,} is a second header, with its columns in other places. "
                "Export all the records with the same columns.",
            )
        return row.cells[: len(header.cells)] == header.cells

    def _misfit(self, row: Row, last_width: int) -> str:
        """What is wrong with the row's width, given that of the row above."""
        if any(map(str.strip, row.cells[self.width :])):
            return "has more cells than there are columns."
        # An unquoted line break splits a row in two, which between them have one cell too many.
        is_torn = 1 < last_width < self.width and last_width + len(row.cells) == self.width + 1
        if is_torn and not self.table.sheet:
            return "seems to be the rest of the row above, cut off by a line break."
        return ""

    def _arranged(self, row: Row) -> Row:
        if self.places is None:
            return row
        return Row(row.number, [*map(row.cell, self.places), *row.cells[self.width :]])

    def items(self, progress: Progress) -> Iterator[Item]:
        faults: list[str] = []
        group: list[Row] = []
        seen: set[int] = set()
        for row in self.cells(progress, faults):
            if isinstance(row, PassedOver):
                yield row
            elif group and self._continues(group[0], row):
                group.append(row)
                yield PassedOver("continuing the record above, and joined to it")
            else:
                if group:
                    yield self._record(group, seen)
                group = [row]
            yield from map(Fault, faults)
            faults.clear()
        if group:
            yield self._record(group, seen)

    def _continues(self, first: Row, row: Row) -> bool:
        """Some systems give each further subject or name a row, without the id or the title."""
        layout = self.layout
        own = first.cell(layout.id).strip()
        if not own or row.cell(layout.id).strip() not in ("", own):
            return False
        if any(row.cell(column).strip() for column in layout.titles):
            return False
        # Text without a title or an id may well be a record of its own.
        return not any(row.cell(column).strip() for column in layout.texts)

    def _record(self, group: Sequence[Row], seen: set[int]) -> Item:
        cells = group[0].cells
        if len(group) > 1:
            columns = zip_longest(*(row.cells for row in group), fillvalue="")
            cells = [VALUE_SEPARATOR.join(dict.fromkeys(filter(str.strip, c))) for c in columns]
            if self.layout.id is not None:
                cells[self.layout.id] = group[0].cell(self.layout.id)
        original = _to_json(cells).encode()
        if own := group[0].cell(self.layout.id).strip():
            # DSpace exports an item once for each of its collections, and gives new items the id +.
            key = hash(own if self.is_dspace and own != "+" else original)
            if key in seen:
                return PassedOver("repeating an earlier record")
            seen.add(key)
        # Cells past the last column are most likely its text, split at its own commas.
        last = len(self.layout.names) - 1
        if any(map(str.strip, cells[last + 1 :])):
            cells = [*cells[:last], self.table.separator.join(cells[last:])]
        return self.layout.record(cells, original, tuple(row.number for row in group))
