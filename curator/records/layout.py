"""Records from rows of named cells, which both tables and JSON objects are."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from curator.errors import FileError
from curator.io.tables import find_column
from curator.records import columns
from curator.records.cleaning import distinct, heading, paragraphs, plain
from curator.records.column_names import words_of
from curator.records.languages import language_code
from curator.records.reading import Request
from curator.records.record import ExistingSubject, Record
from curator.strings import listed

SAMPLE = 200
"""How many rows the guesses look at."""

VALUE_SEPARATOR = "||"
"""What DSpace puts between the values of one cell. In any other table it is only text."""

BETWEEN_VALUES = "\x1f"
"""What a reader puts between the values that it gathers into one cell."""

SUBJECT_SEPARATOR = re.compile(r"\|+|;|\^\^|[\r\n]+")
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
    """The subject columns that only a later export brought, and that the next may lack again."""
    between: str = BETWEEN_VALUES
    """What parts the values of a title or a text."""

    def details(self, sample: Sequence[Sequence[str]]) -> dict[str, Any]:
        """The layout as `RecordSource.details` holds it."""
        return {
            "columns": list(self.names),
            "examples": [_example(sample, column) for column in range(len(self.names))],
            "id_column": None if self.id is None else self.names[self.id],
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
            "" if self.id is None else cells[self.id].strip(),
            plain(titles[0]),
            paragraphs(titles[1:] + self._values(cells, self.texts)),
            distinct(self._subjects(cells)) if self.subjects else (),
            original,
            language=language_code(stated[0]) if stated else "",
            rows=rows,
        )

    def separators(self, sample: Sequence[Sequence[str]]) -> dict[str, str]:
        """What the user puts between the subjects of one cell, in each column that shows it."""
        separators = {}
        for column in self.subjects:
            cells = [row[column].strip() for row in sample if column < len(row)]
            found = Counter[str](m for cell in cells for m in _SEPARATOR_AS_TYPED.findall(cell))
            if found:
                separators[self.names[column]] = found.most_common(1)[0][0]
            elif self._has_keywords(column) and any("," in cell for cell in cells):
                separators[self.names[column]] = ", "
        return separators

    def _values(self, cells: Sequence[str], wanted: Sequence[int]) -> list[str]:
        return [
            part for column in wanted for part in cells[column].split(self.between) if part.strip()
        ]

    def _has_keywords(self, column: int) -> bool:
        """Headings have commas of their own; keywords do not."""
        return not {"keywords", "tags"}.isdisjoint(words_of(self.names[column]))

    def _subjects(self, cells: Sequence[str]) -> Iterator[ExistingSubject]:
        for column in self.subjects:
            words = words_of(self.names[column])
            vocabulary = next((code for code in ("lcsh", "mesh", "fast") if code in words), "")
            cell = cells[column].replace("\n", ";").replace(BETWEEN_VALUES, ";")
            values = SUBJECT_SEPARATOR.split(plain(cell))
            if len(values) == 1 and self._has_keywords(column):
                values = values[0].split(",")
            for value in values:
                controlled = _AUTHORITY.fullmatch(value) if value.count("::") == 2 else None
                text, key = controlled.groups() if controlled else (value, "")
                yield heading(text.split("--"), key if key.startswith("http") else "", vocabulary)


def choose_layout(
    request: Request, names: Sequence[str], sample: Sequence[Sequence[str]]
) -> Layout:
    """The columns that the user chose, else those of an earlier export, else a guess."""
    chosen, earlier = request.columns, request.earlier
    later = earlier.get("later_columns", ())
    if "columns" in earlier:
        before: dict[str, Any] = {
            "id": earlier["id_column"] or "",
            "title": earlier["title_column"] or "",
            "text": tuple(earlier["text_columns"]),
            "subjects": tuple(n for n in earlier["subject_columns"] if n not in later),
        }
        chosen = replace(chosen, **{k: v for k, v in before.items() if getattr(chosen, k) is None})

    def find(*wanted: str) -> list[int]:
        return [_find(request, names, name) for name in wanted if name]

    texts, ids = find(*chosen.text or ()), find(chosen.id or "")
    titles, subjects = find(chosen.title or ""), find(*chosen.subjects or ())
    if chosen.subjects is None:
        subjects = [c for c in columns.guess_subjects(names, sample) if c not in (*ids, *titles)]
    if chosen.title is None:
        title = columns.guess_title(names, sample, {*texts, *subjects})
        titles = [] if title is None else [title]
    if titles and "columns" in earlier and request.columns.title is None:
        # Format 1 kept no list, and read the columns of the same name in other languages.
        same = [n for n in earlier["columns"] if words_of(n) == words_of(names[titles[0]])]
        titles += [
            c for c in find(*earlier.get("title_columns", same)) if c not in (*titles, *texts)
        ]
    elif titles:
        titles += [c for c in columns.more_titles(names, sample, titles[0]) if c not in texts]
    if chosen.id is None:
        # Rows that only continue the one above have neither title nor id.
        titled = [row for row in sample if any(c < len(row) and row[c].strip() for c in titles)]
        found = columns.guess_id(names, titled or sample)
        ids = [] if found is None or found in subjects else [found]
    if chosen.text is None:
        texts = columns.guess_text(
            names, sample, {*titles, *subjects, *ids}, has_title=bool(titles)
        )
    texts = [column for column in texts if column not in titles]
    _warn_of_points(request, [row[c] for row in sample for c in ids if c < len(row) and row[c]])
    gained = []
    if "columns" in earlier and request.columns.subjects is None:
        present = find(*(name for name in later if find_column(names, name) is not None))
        new = _new_subject_columns(request, names, sample)
        gained = sorted({*present, *new} - {*ids, *titles, *texts, *subjects})
    id, languages = next(iter(ids), None), columns.guess_language(names)
    return Layout(names, id, titles, texts, subjects + gained, languages, gained)


def _new_subject_columns(
    request: Request, names: Sequence[str], sample: Sequence[Sequence[str]]
) -> list[int]:
    """Our export adds a column to records that had none, and the user may since have renamed it."""

    def holds_our_tags(column: int) -> bool:
        cells = [row[column] for row in sample if column < len(row) and row[column].strip()]
        firsts = (SUBJECT_SEPARATOR.split(cell)[0].strip() for cell in cells)
        return 2 * sum(first in request.exported_labels for first in firsts) > len(cells)

    named = columns.guess_subjects(names, sample)
    new = (column for column, name in enumerate(names) if name not in request.earlier["columns"])
    return [column for column in new if column in named or holds_our_tags(column)]


def _warn_of_points(request: Request, ids: Sequence[str]) -> None:
    """pandas writes 11 as 11.0 in a column with a gap. Doc-topics may too, so the ids stay."""
    if ids and all(re.fullmatch(r"\d+\.0", id) for id in ids):
        request.progress.warn(
            f"{request.path.name}: its ids end in “.0”, as “{ids[0]}” does, and a catalogue’s "
            "own may not. Export the records again, and keep that column as text."
        )


def _find(request: Request, names: Sequence[str], name: str) -> int:
    column = names.index(name) if name in names else find_column(names, name)
    if column is None:
        cause = f"it has no column called “{name}”. Its columns are {listed(names, 30)}."
        raise FileError(request.path, cause)
    return column


def _example(sample: Sequence[Sequence[str]], column: int) -> str:
    values = (row[column] for row in sample if column < len(row) and row[column].strip())
    return plain(next(values, "")[:400])[:80]
