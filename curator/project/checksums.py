"""The checksum that ends every row of a project.

SQLite notices a broken page, but not a changed value. Without this, damage to a label or a weight
would reach the catalogue unseen, and the damaged project would push its sound backups out.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from sqlite3 import Connection
from typing import Any
from zlib import crc32


def store(db: Connection, table: str, rows: Iterable[Sequence[Any]]) -> None:
    """Write the rows with their checksums, in place of any with the same keys."""
    rows = iter(rows)
    if (first := next(rows, None)) is not None:
        statement = f"REPLACE INTO {table} VALUES ({'?, ' * len(first)}?)"
        db.executemany(statement, ((*row, _checksum(row)) for row in chain([first], rows)))


def checked(rows: Iterable[tuple[Any, ...]]) -> Iterator[tuple[Any, ...]]:
    """Whole stored rows, less their checksums. Read them inside `database.reading`."""
    for row in rows:
        values = row[:-1]
        if _checksum(values) != row[-1]:
            raise ValueError("a row does not match its checksum")
        yield values


def _checksum(values: Sequence[Any]) -> int:
    """CRC-32 of the values, end to end: blobs as they are, the rest as UTF-8 text."""
    total = 0
    for value in values:
        total = crc32(value if type(value) is bytes else str(value).encode(), total)
    return total
