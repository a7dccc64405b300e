"""The connection to a project's file, which long changes replace with a new one."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from curator.errors import FileError, explained
from curator.io.database import connect, reading, writing
from curator.io.drafts import replacing
from curator.progress import Progress
from curator.project.checksums import checked

# Windows does not let a file be replaced while any program has it open.
CAN_SWAP = os.name != "nt"

_PAGES_AT_ONCE = 2000
_CREATED = "SELECT value FROM facts WHERE key = 'created'"


class ProjectFile:
    """A connection that follows the project to its new file after `rewriting`, by any program.

    With `is_copy`, the connection is to a draft or a private copy, and `path` only names it.
    """

    def __init__(self, db: sqlite3.Connection, path: Path, *, is_copy: bool = False) -> None:
        self.path = path
        self.is_copy = is_copy
        self._db = db
        self._in_snapshot = False
        self._inode = _inode(path)
        with reading(path):
            self._created = [] if is_copy else db.execute(_CREATED).fetchall()

    @property
    def db(self) -> sqlite3.Connection:
        # The old file and the new share one journal's name, so the old must not be used again.
        if not self._db.in_transaction:
            self._follow()
        return self._db

    def close(self) -> None:
        self._db.close()

    def rows(self, query: str, *parameters: object) -> list[tuple[Any, ...]]:
        """The rows of a query for whole rows, less their checksums. Damage raises `FileError`."""
        with reading(self.path):
            return list(checked(self.db.execute(query, parameters).fetchall()))

    def row(self, query: str, *parameters: object) -> tuple[Any, ...]:
        """As `rows`, for a row that must be there."""
        with reading(self.path):
            (found,) = self.rows(query, *parameters)
        return found

    def column(self, query: str, *parameters: object) -> list[Any]:
        """One value of each row, unchecked."""
        with reading(self.path):
            return [value for (value,) in self.db.execute(query, parameters)]

    def next_number(self, table: str, column: str, first: int = 0) -> int:
        return int(self.column(f"SELECT ifnull(max({column}) + 1, ?) FROM {table}", first)[0])

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """A transaction that holds the write lock. Inside another, it is part of that one."""
        assert not self._in_snapshot, "a snapshot only reads"
        if self._db.in_transaction:
            yield self._db
            return
        while True:
            with writing(self.db, self.path):
                # The file may have been replaced while this waited for the lock.
                if (successor := self._successor()) is None:
                    yield self._db
                    return
                successor.close()

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """A block in which no other program's change is seen. Writers wait, so keep it short."""
        if (db := self.db).in_transaction:
            yield
            return
        db.execute("BEGIN")
        self._in_snapshot = True
        try:
            yield
        finally:
            self._in_snapshot = False
            db.rollback()

    @contextmanager
    def rewriting(self, progress: Progress, *, empty: bool = False) -> Iterator["ProjectFile"]:
        """A copy to change, or an empty file to fill. It becomes the project if the block succeeds.

        Meanwhile others read the project as it was, and cannot write. A kill leaves the one file
        whole, with no journal that it depends on.
        """
        real = self.path.resolve()
        if CAN_SWAP:
            with self.writing(), replacing(real) as draft, closing(connect_draft(draft)) as db:
                shutil.copymode(real, draft)
                yield self._draft(db, progress, empty)
                progress.check()
            return
        with explained(self.path), closing(connect_draft(None)) as db:
            with self.writing():
                yield self._draft(db, progress, empty)
                before = self.column("PRAGMA data_version")
            progress.check()
            if self.column("PRAGMA data_version") != before:
                raise FileError(self.path, "another program changed it just now. Try again.")
            db.backup(self._db)

    def _draft(self, db: sqlite3.Connection, progress: Progress, empty: bool) -> "ProjectFile":
        if not empty:
            # SQLite copies only through a connection that is not writing.
            with closing(connect(self.path, "ro")) as source:
                copy_database(source, db, progress)
        return ProjectFile(db, self.path, is_copy=True)

    def _follow(self) -> None:
        inode = _inode(self.path)
        if successor := self._successor():
            self._db.close()
            self._db, self._inode = successor, inode

    def _successor(self) -> sqlite3.Connection | None:
        """A connection to this project's new file, if it has one. Another project is none."""
        if self.is_copy or _inode(self.path) in (self._inode, None):
            return None
        with suppress(sqlite3.Error):
            db = connect(self.path, "rw", any_thread=True)
            with suppress(sqlite3.Error):
                if db.execute(_CREATED).fetchall() == self._created:
                    return db
            db.close()
        return None


def connect_draft(path: Path | None) -> sqlite3.Connection:
    """A draft that fails is thrown away, so it needs no journal. None gives a temporary one."""
    db = sqlite3.connect(path or "", isolation_level=None, check_same_thread=False)
    db.execute("PRAGMA journal_mode = MEMORY")
    db.execute("PRAGMA synchronous = OFF")
    return db


def copy_database(source: sqlite3.Connection, copy: sqlite3.Connection, progress: Progress) -> None:
    def report(_status: int, remaining: int, total: int) -> None:
        progress.update("Copying the project", total - remaining, total)

    source.backup(copy, pages=_PAGES_AT_ONCE, progress=report)


def _inode(path: Path) -> int | None:
    try:
        return path.stat().st_ino
    except OSError:
        return None
