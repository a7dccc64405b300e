"""Finding our withdrawn tags among a record's subjects, whichever format it is written in.

A record may hold a subject twice, once from us and once from a cataloguer. Ours were added at the
end, so the search goes from there, and takes each tag only once.
"""

import re
from collections.abc import Iterable, Sequence

from curator.export.interface import Export
from curator.project.corrections import Edit
from curator.project.presence import text_key
from curator.records.cleaning import heading as read_heading
from curator.records.layout import cell_subjects
from curator.records.record import ExistingSubject

# DSpace appends an authority key and one of its confidence levels to a controlled value.
AUTHORITY = re.compile(r"::(?:(?!::).)+::(?:-1|0|[1-6]00)\s*$")


def places_of_removed(
    export: Export, edit: Edit, subjects: Sequence[ExistingSubject | None]
) -> set[int]:
    """For MARC and MODS: which of a record's fields go, given the subject that each one is."""
    places: set[int] = set()
    for old in edit.removed:
        alike = {
            place: each
            for place, each in enumerate(subjects)
            if each
            and (each.text, each.uri, each.vocabulary) == (old.text, old.uri, old.vocabulary)
        }
        places.update([place for place, each in alike.items() if each.is_ours] or [*alike][-1:])
        if not alike:
            export.leave_to_hand(edit.record, [old.text])
    return places


class Removals:
    """For formats whose subjects are only text. Give it a record's values, the last first."""

    def __init__(self, export: Export, edit: Edit) -> None:
        self._export, self._edit = export, edit
        self._keys = list(dict.fromkeys(text_key(old.text) for old in edit.removed))
        if edit.recalled:
            # A reader splits or tidies some labels, so a record may hold one without showing it.
            shown = {text_key(old.text) for old in edit.record.subjects}
            self._keys += [k for old in edit.recalled if (k := text_key(old.label)) not in shown]

    def finish(self) -> None:
        """Leave to the user the tags that the record holds, but in none of the values."""
        missed = (old.text for old in self._edit.removed if text_key(old.text) in self._keys)
        self._export.leave_to_hand(self._edit.record, missed)

    def takes(self, value: str) -> bool:
        if not self._keys:
            return False
        text = AUTHORITY.sub("", value)
        for key in (text_key(text), text_key(read_heading(text.split("--")).text)):
            if key in self._keys:
                self._keys.remove(key)
                return True
        return False

    def from_cell(self, column: str, cell: str, separator: re.Pattern[str]) -> str:
        """The cell without them. The other values keep their spelling and their separators."""
        if not self._keys:
            return cell
        for old in self._edit.recalled:
            if separator.search(old.label):
                cell = _without(cell, old.label, separator)
        values, between = separator.split(cell), ["", *separator.findall(cell)]
        kept = [
            at
            for at in reversed(range(len(values)))
            if self._stays(column, values[at]) or not self.takes(values[at])
        ][::-1]
        if len(kept) == len(values):
            return cell
        pieces = [piece for at in kept for piece in (between[at], values[at])]
        return "".join(pieces[1:]).strip()

    def _stays(self, column: str, value: str) -> bool:
        """Another vocabulary's column may hold a cataloguer's heading of the same words as ours."""
        read = cell_subjects(column, value)
        return any(read == [old] for old in self._edit.record.subjects if not old.is_ours)


def _without(cell: str, label: str, separator: re.Pattern[str]) -> str:
    """The cell without a label that holds the separator, and so spans several of its values."""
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
