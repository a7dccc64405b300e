"""Finding a project's records again in a newer export, and storing those that differ."""

from array import array
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from curator.errors import FileError
from curator.progress import Progress
from curator.project.editions import Edition, News, next_edition
from curator.project.project import Project
from curator.project.record_rows import (
    NO_TEXT,
    KeyMaker,
    append_records,
    digests_of,
    next_row,
)
from curator.records.record import Collection, Record

_ARRAYS = ("rows", "keys", "titles", "texts", "wholes")
_COLUMN_CHOICES = ("id_column", "title_column", "text_columns", "subject_columns")


@dataclass(frozen=True, eq=False)
class Matched:
    """The arrays have an entry for each record of the new edition."""

    edition: Edition
    originals: NDArray[np.int32]
    """The number of an old record with the same title and text, or -1."""
    seen: NDArray[np.bool_]
    """Whether the export holds the record."""
    by_content: bool


def match_records(
    project: Project, collection: Collection, progress: Progress, *, retire_missing: bool
) -> Matched:
    """Store the new and changed records, and return the edition that would hold them.

    Where a position is the only id, an export with most of the old records is taken for the whole
    catalogue, in which positions have shifted. Any other is taken for records to add.
    """
    old, source = project.catalogue.edition, collection.source
    assert old.source is not None
    numbers = {key: number for number, key in enumerate(project.catalogue.keys_as_read(source))}
    keys, texts, wholes = old.keys.tolist(), old.texts.tolist(), old.wholes.tolist()
    by_content = not any(record.has_id for record in collection.records)
    is_whole = by_content and _holds_most(collection, numbers)
    old_ids = project.catalogue.ids()
    has_row_numbers = source.details.get("id_is_row_number")
    # A newer release may read an unchanged record a little differently, which is no change.
    same_reading = all(
        old.source.details.get(name) == source.details.get(name) for name in _COLUMN_CHOICES
    )
    found = {name: array("q") for name in ("numbers", *_ARRAYS, "news")}

    def differing() -> Iterator[Record]:
        maker, row = KeyMaker(numbers), next_row(project.file)
        last_id = max([len(keys), *(int(id) for id in old_ids if by_content and id.isdecimal())])
        known_keys, known_wholes = set(keys), set(wholes)
        for record in collection.records:
            title, text, whole = digests_of(record, source)
            # Two records with one title and no id are not the same unless all else is.
            # Where a row holds its own number, the same title and text must do.
            is_alike = whole in known_wholes or (has_row_numbers and record.text)
            is_stranger = not (record.has_id or is_whole or is_alike)
            key = maker.key(record, unknown=is_stranger)
            number = numbers.get(key, -1)
            if by_content and not is_whole:
                own_id = old_ids[number] if number >= 0 else str(last_id := last_id + 1)
                record = replace(record, id=own_id)
            if number < 0:
                news = News.NEW
                while key in known_keys:  # An old record keeps a key that it would not get now.
                    key ^= row
            elif whole == wholes[number] and (same_reading or text == texts[number]):
                news, text = News.NONE, texts[number]
            else:
                news = News.REFRESHED if text == texts[number] else News.CHANGED
            key = keys[number] if number >= 0 else key
            has_new_id = number >= 0 and record.id != old_ids[number]
            is_stored = news == News.NONE and not (has_new_id and (is_whole or record.has_id))
            values = (number, old.rows[number] if is_stored else row, key, title, text, whole, news)
            for column, value in zip(found.values(), values, strict=True):
                column.append(value)
            if not is_stored:
                row += 1
                yield record

    append_records(project.file, differing())
    if not found["keys"]:
        raise FileError(source.path or project.path, "it holds no records.")
    columns = {name: np.array(values, np.int64) for name, values in found.items()}
    columns["seen"] = np.ones(len(columns["keys"]), np.int64)
    missing = np.setdiff1d(np.arange(len(old.rows)), columns["numbers"])
    if len(missing) and not (retire_missing or is_whole):
        columns = _with_missing(columns, old, missing)
    edition = Edition(
        next_edition(project.file),
        source,
        old.spreadsheet,
        columns["rows"].astype(np.int32),
        columns["keys"],
        columns["titles"],
        columns["texts"],
        columns["wholes"],
        columns["news"].astype(np.uint8),
    )
    originals = _originals(old, edition, columns["numbers"])
    return Matched(edition, originals, columns["seen"].astype(bool), by_content)


def _holds_most(collection: Collection, known: dict[int, int]) -> bool:
    maker = KeyMaker()
    return 2 * sum(maker.key(record) in known for record in collection.records) > len(known)


def _with_missing(
    columns: dict[str, NDArray[np.int64]], old: Edition, missing: NDArray[np.intp]
) -> dict[str, NDArray[np.int64]]:
    """With the records that the export lacks: the old records in their order, and then the new."""
    zeros = np.zeros(len(missing), np.int64)
    kept = {"numbers": missing, "news": zeros, "seen": zeros}
    kept |= {name: getattr(old, name)[missing] for name in _ARRAYS}
    columns = {name: np.concatenate([values, kept[name]]) for name, values in columns.items()}
    numbers = columns["numbers"]
    order = np.argsort(np.where(numbers < 0, len(old.rows), numbers), kind="stable")
    return {name: values[order] for name, values in columns.items()}


def _originals(old: Edition, new: Edition, numbers: NDArray[np.int64]) -> NDArray[np.int32]:
    """A record's own earlier version goes before another record that says the same."""
    order = np.argsort(old.texts, kind="stable")
    alike = order[np.minimum(old.texts[order].searchsorted(new.texts), len(order) - 1)]
    others = np.where((old.texts[alike] == new.texts) & (new.texts != NO_TEXT), alike, -1)
    is_own = (numbers >= 0) & (old.texts[numbers] == new.texts)
    return np.where(is_own, numbers, others).astype(np.int32)
