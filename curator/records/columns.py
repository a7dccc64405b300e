"""Which columns of a table, or keys of JSON objects, hold the id, title, text and subjects.

Each is judged by its name and by a sample of its values.
"""

import math
import re
from collections.abc import Sequence

from curator.records.column_names import (
    IDS,
    LANGUAGES,
    NOT_CONTENT,
    NOTES,
    OTHER_MATTERS,
    SUBJECTS,
    TEXTS,
    TITLES,
    is_named_as,
    key_of,
    words_of,
)

Sample = Sequence[Sequence[str]]

# With these words a column identifies something other than the record, as 'Donor ID' does.
_NOT_THE_RECORDS = frozenset(
    "year date author creator publisher donor owner collection series parent user".split()  # noqa: SIM905
)
# With these a title is another work's or a shortened one, as in 'Book title'.
_OTHER_WORKS = NOT_CONTENT | {"book", "container", "conference", "parent", "short", "sort"}
# With these it is a further title of the same work.
_MORE_TITLES = frozenset(
    ["supplied", "devised", "alternative", "alternate", "alt", "translated", "parallel", "other"]
)
_ID_WORDS = frozenset(["id", "identifier", "identifiant", "identificador"])
_KEPT_BACK = frozenset(["private", "internal", "staff", "confidential"])
_NOT_THE_TEXT = NOT_CONTENT.union(["date", "language", "by"]) - NOTES
# What pandas, R and readr call a column of row numbers, when they write it or read it back.
_INDEX_NAME = re.compile(r"|index|level_0|Unnamed: 0|X|\.\.\.1")
_ROW_NUMBER = re.compile(r"0|[1-9]\d{0,6}")
_PROSE_WORDS = 6
# Scripts without spaces have about two characters to a word.
_WORD = re.compile(r"[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]{1,2}|(?<!\S)[^\W\d_][^\s，。]*")


def guess_id(names: Sequence[str], sample: Sample) -> int | None:
    """The column named as the id or, failing that, a first column of codes that hardly repeat."""
    ranks = {column: _rank_as_id(names, sample, column) for column in range(len(names))}
    return min((c for c in ranks if ranks[c] < math.inf), key=ranks.__getitem__, default=None)


def _rank_as_id(names: Sequence[str], sample: Sample, column: int) -> float:
    """How likely the column is to be the id; lower is likelier.

    The rank is that of its name in `IDS`, provided that its values look like ids.
    """
    name, values = names[column], filled_cells(sample, column)
    if 2 * len(values) < len(sample) or not values:
        return math.inf
    words, rank = words_of(name), IDS.get(key_of(name), math.inf)
    variety = len(set(values)) / len(values)
    # The names before 'identifier' can only mean the record's own id, so duplicates do not count
    # against them. Another column in their place would put tags on the wrong records.
    if rank < IDS["identifier"] or (rank < math.inf and variety >= 0.9):
        return rank
    # An identifier that repeats may be that of a box or a compound object.
    if rank == IDS["identifier"] and variety >= 0.5:
        return len(IDS) - 1
    if variety < 0.9 or not _NOT_THE_RECORDS.isdisjoint(words):
        return math.inf
    if not _ID_WORDS.isdisjoint(words):
        return IDS["identifier"] + 0.5
    is_title = "name" not in words and not TITLES.keys().isdisjoint(words)
    is_content = is_title or (_is_text(name) and not _holds_numbers(sample, column))
    is_first = column == 0 and len(names) > 1
    return len(IDS) if is_first and not is_content and all(map(_is_code, values)) else math.inf


def numbers_the_rows(name: str, values: Sequence[str]) -> bool:
    """Whether a column of ids only counts the rows, so that the next export may count otherwise.

    The index that pandas and R write has no real name, and its order and gaps follow any sorting
    or filtering. Under another name, such as 'No', the numbers must count up from 0 or 1.
    """
    if _INDEX_NAME.fullmatch(name):
        return all(map(_ROW_NUMBER.fullmatch, values))
    counts = [[str(start + row) for row in range(len(values))] for start in (0, 1)]
    is_named_as_id = IDS.get(key_of(name), len(IDS)) < IDS["number"]
    return values in counts and not is_named_as_id and _ID_WORDS.isdisjoint(words_of(name))


def guess_title(names: Sequence[str], sample: Sample, taken: set[int]) -> int | None:
    """The column with the likeliest name and most values, else a short phrase before a text."""
    # The lowest wins: a filled column, then an exact name, then a qualified one, then 'Name'.
    ranks = {}
    for column, name in enumerate(names):
        words, filled = words_of(name), len(filled_cells(sample, column))
        if column in taken or not words:
            continue
        if key_of(name) in TITLES and key_of(name) != "name":
            ranks[column] = (not filled, 0, TITLES[key_of(name)], -filled)
        elif _is_title(name) and OTHER_MATTERS.isdisjoint(words):
            ranks[column] = (not filled, 1, not _OTHER_WORKS.isdisjoint(words), -filled)
        elif words in (("name",), ("display", "name"), ("objname",), ("object", "name")):
            ranks[column] = (not filled, 2, 0, -filled)
    if ranks:
        return min(ranks, key=ranks.__getitem__)
    # Under any other name, a title is a short phrase of its own, before a longer text.
    free = [c for c in range(len(names)) if c not in taken and _may_be_content(names[c])]
    lengths = {column: _distinct_words(sample, column) for column in free}
    for column in free:
        longest = max((lengths[later] for later in free if later > column), default=0)
        is_short = 1.5 <= lengths[column] <= min(20, longest / 2)
        if is_short and not _is_text(names[column]) and _reads_as_prose(sample, column, 0.2):
            return column
    return None


def more_titles(names: Sequence[str], sample: Sample, title: int) -> list[int]:
    """The title in other languages, and the titles that stand in where it is missing."""
    untitled = [row for row in sample if not filled_cells([row], title)]
    more = []
    for column, name in enumerate(names):
        words = words_of(name)
        if column == title or not words:
            continue
        stands_in = 2 * len(filled_cells(untitled, column)) > len(filled_cells(sample, column))
        is_own = _is_title(name) and _OTHER_WORKS.isdisjoint(words)
        # Without a header every name is 'Column' and a number, which shows no likeness.
        is_same = key_of(name) == key_of(names[title]) != "column"
        if is_same or (is_own and (stands_in or not _MORE_TITLES.isdisjoint(words))):
            more.append(column)
    return more


def guess_text(
    names: Sequence[str], sample: Sample, taken: set[int], *, has_title: bool
) -> list[int]:
    """The columns named as text, and those that read as prose and are not named as other things."""
    free = [column for column in range(len(names)) if column not in taken]
    named = [c for c in free if _is_text(names[c]) and not _holds_numbers(sample, c)]
    prose = [
        column
        for column in free
        if _may_be_content(names[column])
        and _distinct_words(sample, column, filled_only=True) >= 1.5 * _PROSE_WORDS
        and _reads_as_prose(sample, column, 0.5)
    ]
    if prose or any(filled_cells(sample, column) for column in named):
        return sorted({*named, *prose})
    # Failing those, the wordiest columns serve. Beside a title, imprints and measurements do not,
    # since titles alone give better topics.
    barred = NOT_CONTENT - NOTES if has_title else _KEPT_BACK
    free = [column for column in free if barred.isdisjoint(words_of(names[column]))]
    lengths = {column: _distinct_words(sample, column) for column in free}
    longest = max(lengths.values(), default=0)
    least = max(longest / 3, _PROSE_WORDS if has_title or longest >= _PROSE_WORDS else 1.5)
    return sorted({*named, *(column for column in free if lengths[column] >= least)})


def guess_subjects(names: Sequence[str], sample: Sample) -> list[int]:
    """The columns named so, and those whose values are headings with subdivisions."""

    def holds_headings(column: int) -> bool:
        values = filled_cells(sample, column)
        divided = [v for v in values if re.search(r"\w ?-- ?[A-Z\d]", v) and ". " not in v]
        return len(divided) > max(2, len(values) / 2) and not _is_title(names[column])

    def is_subject_line(column: int) -> bool:
        """In a register of letters or mail, the subject stands where a title would."""
        if key_of(names[column]) != "subject" or any(map(_is_title, names)):
            return False
        is_list = any(re.search(r";|\||--", value) for value in filled_cells(sample, column))
        is_phrase = _distinct_words(sample, column) >= 3 and _reads_as_prose(sample, column, 0.2)
        return is_phrase and not is_list

    return [
        column
        for column, name in enumerate(names)
        if (is_named_as(name, SUBJECTS) and not is_subject_line(column))
        or key_of(name) in ("subjectaccesspoints", "placeaccesspoints")
        or (_may_be_content(name) and not _is_text(name) and holds_headings(column))
    ]


def guess_language(names: Sequence[str]) -> list[int]:
    return [column for column, name in enumerate(names) if key_of(name) in LANGUAGES]


def _is_title(name: str) -> bool:
    return any(word in TITLES and word not in ("name", "ti") for word in words_of(name))


def _is_text(name: str) -> bool:
    """Whether the name is that of a text. A vague first word is not enough: 'Content warning'."""
    words = words_of(name)
    if key_of(name) in TEXTS:
        return True
    is_vague = words[:1] in (("content",), ("document",), ("text",), ("body",), ("alternative",))
    is_named = is_named_as(name, TEXTS) and _NOT_THE_TEXT.isdisjoint(words)
    return is_named and (words[-1] in TEXTS or not is_vague)


def _holds_numbers(sample: Sample, column: int) -> bool:
    values = filled_cells(sample, column)
    return bool(values) and all(value.strip().isdigit() for value in values)


def _may_be_content(name: str) -> bool:
    return NOT_CONTENT.isdisjoint(words_of(name))


def _is_code(value: str) -> bool:
    """'A17' or 'MS 12/3', but not a phrase in a script without spaces."""
    has_digit = any(map(str.isdigit, value))
    return len(value.split()) <= (2 if has_digit else 1) and len(_WORD.findall(value[:200])) <= 1


def filled_cells(sample: Sample, column: int) -> list[str]:
    return [row[column] for row in sample if column < len(row) and row[column].strip()]


def _distinct_words(sample: Sample, column: int, *, filled_only: bool = False) -> float:
    """Words per row, counting a repeated value once, so that a rights statement is no text."""
    values = filled_cells(sample, column)
    words = sum(len(_WORD.findall(value[:2000])) for value in set(values))
    return words / max(1, len(values if filled_only else sample))


def _reads_as_prose(sample: Sample, column: int, share: float) -> bool:
    """Whether the values vary, and `share` of their words are in lower case, unlike names."""
    values = filled_cells(sample, column)
    words = [word for value in values for word in _WORD.findall(value[:500])]
    is_varied = 2 * len(set(values)) > len(values)
    return is_varied and sum(not word[0].isupper() for word in words) >= share * len(words)
