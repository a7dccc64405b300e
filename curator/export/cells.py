"""Changing the subjects in a cell that holds several."""

import re
from collections.abc import Iterable

from curator.export.changes import Change
from curator.project.presence import text_key
from curator.records.cleaning import heading as read_heading

# DSpace appends an authority key and one of its confidence levels to a controlled value.
AUTHORITY = re.compile(r"::(?:(?!::).)+::(?:-1|0|[1-6]00)\s*$")


class Removals:
    """Takes our withdrawn tags out of a record's values, once each: a second is a cataloguer's."""

    def __init__(self, change: Change) -> None:
        self._removed = change.removed
        self._labels = [old.label for old in change.recalled]
        self._keys = list(dict.fromkeys(text_key(old.text) for old in change.removed))
        # A reader splits or tidies some labels, so a record may hold one without showing it.
        shown = {text_key(old.text) for old in change.record.subjects}
        self._keys += [key for old in change.recalled if (key := text_key(old.label)) not in shown]

    def missed(self) -> list[str]:
        """The labels that the record holds somewhere, but in none of the values so far."""
        return [old.text for old in self._removed if text_key(old.text) in self._keys]

    def takes(self, value: str) -> bool:
        if not self._keys:
            return False
        text = AUTHORITY.sub("", value)
        for key in (text_key(text), text_key(read_heading(text.split("--")).text)):
            if key in self._keys:
                self._keys.remove(key)
                return True
        return False

    def from_cell(self, cell: str, separator: re.Pattern[str]) -> str:
        """The cell without them. The other values keep their spelling and their separators."""
        if not self._keys:
            return cell
        for label in self._labels:
            if separator.search(label):
                cell = _without(cell, label, separator)
        values, between = separator.split(cell), ["", *separator.findall(cell)]
        # From the end, since that is where ours were added.
        kept = [at for at in reversed(range(len(values))) if not self.takes(values[at])][::-1]
        if len(kept) == len(values):
            return cell
        pieces = [piece for at in kept for piece in (between[at], values[at])]
        return "".join(pieces[1:]).strip()


def _without(cell: str, label: str, separator: re.Pattern[str]) -> str:
    """For a label that holds the separator, and so is several of the cell's values."""
    between, text = f"(?:{separator.pattern})", re.escape(label)
    return re.sub(
        rf"{between}\s*{text}(?=\s*(?:{between}|$))|^{text}\s*(?:{between}\s*|$)", "", cell, count=1
    )


def with_values(cell: str, values: Iterable[str], separator: str) -> str:
    """The cell with more values at its end."""
    added = separator.join(values)
    if not added or not cell.strip():
        return added or cell
    mark = separator.strip() or separator
    if cell.rstrip(" ").endswith(mark):
        return cell.rstrip(" ").removesuffix(mark) + separator + added
    # The space keeps a final bar from joining a separator of two.
    return cell + (" " if cell.endswith(mark[0]) else "") + separator + added
