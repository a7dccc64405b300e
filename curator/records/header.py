"""Which row of a table of records is its header."""

import re
from collections.abc import Sequence

from curator.io.tables import Row, name_key
from curator.records.column_names import is_familiar

_MOST_WORDS_IN_NAME = 8


def find_header(rows: Sequence[Row], expected: Sequence[str] = ()) -> Row | None:
    """The first full row, unless it reads as a record or as a title above the real header.

    `expected` are names that the header is known to have.
    """
    keys = set(map(name_key, expected)) - {""}

    def familiar(row: Row) -> int:
        return sum(is_familiar(cell) or name_key(cell[:200]) in keys for cell in _filled(row))

    widths = sorted(len(_filled(row)) for row in rows)
    full = widths[len(widths) * 9 // 10] if widths else 0
    for place, row in enumerate(rows):
        width = len(_filled(row))
        # pandas leaves its index unnamed, so its header over two columns has only one name.
        names_needed = 1 if full == 2 and not row.cell(0) else 2
        if width < 0.6 * full and familiar(row) < names_needed:
            continue
        below = rows[place + 1 :]
        # A row soon after it that has more familiar names is the real header.
        for skipped, later in enumerate(below[:5], 1):
            names, later_width = familiar(later), len(_filled(later))
            is_better = names > max(1, familiar(row)) and later_width >= width
            may_be_title = familiar(row) < 2 or later_width > width
            if is_better and may_be_title and not _is_record(later, below[skipped:]):
                return later
        if width == 1 == full:
            return row if familiar(row) or _is_shorter(row, below) else None
        is_named = familiar(row) >= min(2, width / 2)
        return row if is_named or not _is_record(row, below) else None
    return None


def _filled(row: Row) -> list[str]:
    return [cell for cell in row.cells if cell.strip()]


def _is_record(row: Row, below: Sequence[Row]) -> bool:
    """Whether some cell is a sentence, recurs under it, or is a code like those under it."""
    others = [other for other in below if other.cells != row.cells]
    has_phrase = any(len(cell.split()) > 3 for cell in row.cells)
    for column, cell in enumerate(map(str.strip, row.cells)):
        values = [value for other in others if (value := other.cell(column).strip())]
        if not cell:
            continue
        if len(cell.split()) > _MOST_WORDS_IN_NAME and not cell.endswith(("?", ":", ")")):
            return True
        if values.count(cell) > 1:
            return True
        alike = sum(_shape(value) == _shape(cell) for value in values)
        if re.search(r"\d", cell) and 2 * alike > len(values):
            return True
        if has_phrase and cell.endswith(".") and any(v.endswith(".") for v in values):
            return True
    return False


def _shape(value: str) -> str:
    """'A/17' and 'B/3' are alike."""
    return re.sub(r"[^\W\d]+", "a", re.sub(r"\d+", "9", value[:100]))


def _is_shorter(row: Row, below: Sequence[Row]) -> bool:
    """Whether the row is a few words, and far shorter than most lines below it."""
    lengths = sorted(len("".join(other.cells)) for other in below)
    (name,) = _filled(row)
    return bool(lengths) and len(name.split()) <= 3 and 2.5 * len(name) < lengths[len(lengths) // 2]
