"""Opening the product's SQLite files, each marked with its kind and schema version."""

import sqlite3
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from curator.errors import DAMAGED, FileError, explained

_BUSY_SECONDS = 10
_COLUMNS = """SELECT owner.name, field.name
    FROM sqlite_master owner, pragma_table_info(owner.name) field WHERE owner.type = 'table'"""
# What decoding raises when stored values are not as the product wrote them.
_SIGNS_OF_DAMAGE = (
    ArithmeticError,
    AttributeError,
    LookupError,
    TypeError,
    ValueError,
    sqlite3.DataError,
    sqlite3.IntegrityError,
    zlib.error,
)


Migration = str | Callable[[sqlite3.Connection], None]
"""SQL, or a function. Either runs inside a transaction, which it must not end."""


class OutdatedFile(FileError):
    """The file is older than its kind's `first_version`, so its owner must upgrade it."""


@dataclass(frozen=True)
class FileKind:
    """One kind of SQLite file.

    The first migration makes the schema of `first_version`, and each other one the next version.
    """

    name: str
    application_id: int
    migrations: Sequence[Migration]
    first_version: int = 1
    tables: Mapping[str, Iterable[str]] | None = None
    """The columns that a sound file has. If not given, the migrations are run to find them."""

    @property
    def version(self) -> int:
        return self.first_version + len(self.migrations) - 1

    def create(self, path: Path) -> sqlite3.Connection:
        """Make the schema in a new or empty file."""
        with explained(path):
            return self.migrated(connect(path, "rwc"))

    def open(self, path: Path, *, any_thread: bool = False) -> sqlite3.Connection:
        """Open an existing file, upgrading an older one. A newer one is refused untouched.

        The connection belongs to the calling thread, unless `any_thread` is set.
        """
        with reading(path):
            if not self.recognises(path):
                raise FileError(path, f"this is not a Topic Curator {self.name}, or it is damaged.")
            with _closed_on_failure(connect(path, "rw", any_thread)) as db:
                version = db.execute("PRAGMA user_version").fetchone()[0]
                if version > self.version:
                    raise FileError(
                        path,
                        f"this {self.name} was made by a newer Topic Curator. "
                        "Update the program to open it; the file is unchanged.",
                    )
                if version < 1:
                    raise ValueError("the file has no version")
                if version < self.first_version:
                    raise OutdatedFile(path, f"this {self.name} must be upgraded first.")
                if version < self.version:
                    self.migrated(db)
                if not self._columns <= set(db.execute(_COLUMNS)):
                    raise LookupError("a table or column is missing")
                return db

    @contextmanager
    def opening(self, path: Path, *, any_thread: bool = False) -> Iterator[sqlite3.Connection]:
        """Open the file, and run the block as `reading`. It is closed only if the block fails."""
        with _closed_on_failure(self.open(path, any_thread=any_thread)) as db, reading(path):
            yield db

    def recognises(self, path: Path) -> bool:
        """Whether the file is of this kind. Raises OSError if it cannot be read."""
        if not path.is_file():
            path.stat()
            return False
        # Asked through SQLite: closing any other handle on the file would drop this
        # process's locks on it.
        db = connect(path, "rw")
        try:
            db.execute("PRAGMA writable_schema = ON")  # Reads the header of a damaged file too.
            return bool(db.execute("PRAGMA application_id").fetchone()[0] == self.application_id)
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):
                return False
            raise
        finally:
            db.close()

    @cached_property
    def _columns(self) -> set[tuple[str, str]]:
        if self.tables:
            return {(table, name) for table, names in self.tables.items() for name in names}
        with closing(self.migrated(sqlite3.connect(":memory:", isolation_level=None))) as db:
            return set(db.execute(_COLUMNS))

    def migrated(self, db: sqlite3.Connection) -> sqlite3.Connection:
        """Bring the connection's file, which may be empty, to the present version."""
        with _closed_on_failure(db):
            db.execute("BEGIN IMMEDIATE")
            with db:
                # Read under the lock: another program may have upgraded the file meanwhile.
                version = db.execute("PRAGMA user_version").fetchone()[0]
                for step in self.migrations[max(0, version - self.first_version + 1) :]:
                    if isinstance(step, str):
                        _run_script(db, step)
                    else:
                        step(db)
                db.execute(f"PRAGMA application_id = {self.application_id}")
                db.execute(f"PRAGMA user_version = {self.version}")
        return db


def _run_script(db: sqlite3.Connection, script: str) -> None:
    """Statement by statement, because `executescript` would commit the transaction."""
    statement = ""
    for piece in script.split(";"):
        statement += f"{piece};"
        if sqlite3.complete_statement(statement):
            db.execute(statement)
            statement = ""


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """As `explained`, for a block that fetches and decodes what the product itself stored.

    Whatever cannot be decoded there is damage. Keep the block small, or it will hide bugs.
    """
    with explained(path):
        try:
            yield
        except _SIGNS_OF_DAMAGE as error:
            raise FileError(path, DAMAGED) from error
        except sqlite3.OperationalError as error:
            # The error for text that is not UTF-8 is Python's own, and has no SQLite code.
            if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) != sqlite3.SQLITE_ERROR:
                raise
            raise FileError(path, DAMAGED) from error


@contextmanager
def writing(db: sqlite3.Connection, path: Path) -> Iterator[None]:
    """A transaction that takes the write lock first, and whose faults are `explained`.

    A plain transaction asks for the lock only at its first write. If it has read before that and
    another program is writing, SQLite fails at once instead of waiting.
    """
    with explained(path):
        db.execute("BEGIN IMMEDIATE")
        with db:
            yield


@contextmanager
def _closed_on_failure(db: sqlite3.Connection) -> Iterator[sqlite3.Connection]:
    try:
        yield db
    except BaseException:
        db.close()
        raise


def connect(path: Path, mode: str, any_thread: bool = False) -> sqlite3.Connection:
    """A connection that begins no transaction by itself. `mode` is 'ro', 'rw' or 'rwc'."""
    # SQLite takes a network share as file:////host/share, where Python writes file://host/share.
    address = path.resolve().as_uri().removeprefix("file://")
    address = address if address.startswith("/") else f"//{address}"
    return sqlite3.connect(
        f"file://{address}?mode={mode}",
        uri=True,
        timeout=_BUSY_SECONDS,
        isolation_level=None,
        check_same_thread=not any_thread,
    )
