"""Records from rows of named cells, which both tables and JSON objects are."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from curator.errors import FileError
from curator.io.tables import find_column
from curator.records import columns
from curator.records.cleaning import distinct, heading, language_code, paragraphs, plain, plain_id
from curator.records.column_names import words_of
from curator.records.reading import Request
from curator.records.record import Columns, ExistingSubject, Record
from curator.strings import listed

SAMPLE = 200
"""How many rows the guesses look at."""

VALUE_SEPARATOR = "||"
"""What DSpace puts between the values of one cell. In any other table it is only text."""

BETWEEN_VALUES = "\x1f"
"""What a reader puts between the values that it gathers into one cell."""

SUBJECT_SEPARATOR = re.compile(r"\|+|;|\^\^|[\r\n]+")

NO_VALUE = frozenset(["NULL", "\\N", "NA", "N/A", "n/a", "#N/A", "NaN", "nan"])
"""What databases, R, pandas and people put in a cell that has no value."""

# pandas writes a list into a cell as Python spells it.
_LIST_ITEM = re.compile(r"""(?:'([^']*)'|"([^"]*)")(?:, ?|(?=\]))""")
_LIST = re.compile(rf"\[(?:{_LIST_ITEM.pattern})*\]")
_SEPARATOR_AS_TYPED = re.compile(r" ?(?:\|+|;|\^\^) ?|\n")
# DSpace appends an authority key and a confidence to a controlled value.
_AUTHORITY = re.compile(r"(.*)::(.*)::-?\d+")


@dataclass(frozen=True)
class Layout:
    """What each column holds, by index."""

    names: Sequence[str]
    id: int | None
    titles: Sequence[int]
    """The first that is filled is the title, and the others are text."""
    texts: Sequence[int]
    subjects: Sequence[int]
    languages: Sequence[int]
    later: Sequence[int] = ()
    """Subject columns that the first export lacked. A later export may lack them too."""
    between: str = BETWEEN_VALUES
    """What separates the values in a cell of titles or text."""
    id_is_row_number: bool = False

    def details(self, sample: columns.Sample) -> dict[str, Any]:
        """The layout as `RecordSource.details` holds it."""
        firsts = ("".join(columns.filled_cells(sample, c)[:1]) for c in range(len(self.names)))
        return {
            "columns": list(self.names),
            "examples": [plain(first[:400])[:80] for first in firsts],
            "id_column": None if self.id is None else self.names[self.id],
            "id_is_row_number": self.id_is_row_number,
            "title_column": self.names[self.titles[0]] if self.titles else None,
            "title_columns": [self.names[column] for column in self.titles],
            "text_columns": [self.names[column] for column in self.texts],
            "subject_columns": [self.names[column] for column in self.subjects],
            "later_columns": [self.names[column] for column in self.later],
        }

    def record(self, cells: Sequence[str], original: bytes, rows: tuple[int, ...] = ()) -> Record:
        if len(cells) < len(self.names):
            cells = [*cells, *[""] * (len(self.names) - len(cells))]
        titles = self._values(cells, self.titles) or [""]
        stated = self._values(cells, self.languages)
        return Record(
            "" if self.id is None else plain_id(cells[self.id]),
            plain(titles[0]),
            paragraphs(titles[1:] + self._values(cells, self.texts)),
            distinct(
                each for c in self.subjects for each in cell_subjects(self.names[c], cells[c])
            ),
            original,
            has_id=not self.id_is_row_number,
            language=language_code(stated[0]) if stated else "",
            rows=rows,
        )

    def separators(self, sample: columns.Sample) -> dict[str, str]:
        """What the user puts between the subjects of one cell, in each column that shows it."""
        separators = {}
        for column in self.subjects:
            cells = [cell.strip() for cell in columns.filled_cells(sample, column)]
            found = Counter[str](m for cell in cells for m in _SEPARATOR_AS_TYPED.findall(cell))
            if found:
                separators[self.names[column]] = found.most_common(1)[0][0]
            elif _holds_keywords(self.names[column]) and any("," in cell for cell in cells):
                separators[self.names[column]] = ", "
        return separators

    def _values(self, cells: Sequence[str], wanted: Sequence[int]) -> list[str]:
        parts = (part for column in wanted for part in cells[column].split(self.between))
        return [part for part in parts if part.strip() and part not in NO_VALUE]


def cell_subjects(name: str, cell: str) -> list[ExistingSubject]:
    """Those in one cell of the column with this name."""
    values = SUBJECT_SEPARATOR.split(plain(cell.replace("\n", ";").replace(BETWEEN_VALUES, ";")))
    subjects: list[str] = []
    for value in map(str.strip, values):
        if _LIST.fullmatch(value):
            subjects += map("".join, _LIST_ITEM.findall(value))
        elif value not in NO_VALUE:
            subjects += value.split(",") if len(values) == 1 and _holds_keywords(name) else [value]
    return [_subject(name, value) for value in subjects]


@lru_cache(maxsize=1 << 16)
def _subject(name: str, value: str) -> ExistingSubject:
    vocabulary = next((code for code in ("lcsh", "mesh", "fast") if code in words_of(name)), "")
    controlled = _AUTHORITY.fullmatch(value) if value.count("::") == 2 else None
    text, key = controlled.groups() if controlled else (value, "")
    return heading(text.split("--"), key if key.startswith("http") else "", vocabulary)


def _holds_keywords(name: str) -> bool:
    """Commas may separate keywords, but not headings, which have commas of their own."""
    return not {"keywords", "tags"}.isdisjoint(words_of(name))


def choose_layout(request: Request, names: Sequence[str], sample: columns.Sample) -> Layout:
    """The columns that the user chose, else those of an earlier export, else a guess."""
    chosen = _with_earlier(request.columns, request.earlier)

    def find(*wanted: str) -> list[int]:
        return [_find(request, names, name) for name in wanted if name]

    texts, ids = find(*chosen.text or ()), find(chosen.id or "")
    titles, subjects = find(chosen.title or ""), find(*chosen.subjects or ())
    if chosen.subjects is None:
        subjects = [c for c in columns.guess_subjects(names, sample) if c not in (*ids, *titles)]
    if chosen.title is None:
        title = columns.guess_title(names, sample, {*texts, *subjects})
        titles = [] if title is None else [title]
    if titles:
        further = _further_titles(request, names, sample, titles[0])
        titles += [column for column in further if column not in (*titles, *texts)]
    if chosen.id is None:
        # Rows that only continue the one above have neither title nor id.
        titled = [row for row in sample if any(columns.filled_cells([row], c) for c in titles)]
        found = columns.guess_id(names, titled or sample)
        ids = [] if found is None or found in subjects else [found]
    if chosen.text is None:
        taken = {*titles, *subjects, *ids}
        texts = columns.guess_text(names, sample, taken, has_title=bool(titles))
    texts = [column for column in texts if column not in titles]
    later = sorted(_later_subjects(request, names, sample) - {*ids, *titles, *texts, *subjects})
    id, languages = next(iter(ids), None), columns.guess_language(names)
    return Layout(names, id, titles, texts, subjects + later, languages, later)


def _with_earlier(chosen: Columns, earlier: Mapping[str, Any]) -> Columns:
    """The user's choice, with an earlier export's columns for whatever it leaves open."""
    if "columns" not in earlier:
        return chosen
    later = earlier.get("later_columns", ())
    before: dict[str, Any] = {
        "id": earlier["id_column"] or "",
        "title": earlier["title_column"] or "",
        "text": tuple(earlier["text_columns"]),
        "subjects": tuple(name for name in earlier["subject_columns"] if name not in later),
    }
    return replace(chosen, **{k: v for k, v in before.items() if getattr(chosen, k) is None})


def _further_titles(
    request: Request, names: Sequence[str], sample: columns.Sample, title: int
) -> list[int]:
    earlier = request.earlier
    if "columns" not in earlier or request.columns.title is not None:
        return columns.more_titles(names, sample, title)
    # Release 1 stored no 'title_columns'. It read the title's column in every language.
    same = [name for name in earlier["columns"] if words_of(name) == words_of(names[title])]
    return [_find(request, names, name) for name in earlier.get("title_columns", same)]


def _later_subjects(request: Request, names: Sequence[str], sample: columns.Sample) -> set[int]:
    """The subject columns that the first export lacked.

    Our export adds one to a table that has none, and the user may since have renamed it.
    """
    earlier = request.earlier
    if "columns" not in earlier or request.columns.subjects is not None:
        return set()

    def holds_our_tags(column: int) -> bool:
        cells = columns.filled_cells(sample, column)
        firsts = (SUBJECT_SEPARATOR.split(cell)[0].strip() for cell in cells)
        return 2 * sum(first in request.exported_labels for first in firsts) > len(cells)

    known = (_place(names, name) for name in earlier.get("later_columns", ()))
    named = columns.guess_subjects(names, sample)
    new = (column for column, name in enumerate(names) if name not in earlier["columns"])
    found = {column for column in new if column in named or holds_our_tags(column)}
    return found.union(column for column in known if column is not None)


def _place(names: Sequence[str], name: str) -> int | None:
    return names.index(name) if name in names else find_column(names, name)


def _find(request: Request, names: Sequence[str], name: str) -> int:
    if (column := _place(names, name)) is None:
        cause = f"it has no column called “{name}”. Its columns are {listed(names, 30)}."
        raise FileError(request.path, cause)
    return column
