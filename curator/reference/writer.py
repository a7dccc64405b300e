"""The writing side of a store: which files it holds, and how far each is indexed."""

import os
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from curator.errors import FileError, explained
from curator.io.database import reading, writing
from curator.reference.finding import FoundFile
from curator.reference.schema import STORE
from curator.reference.segments import append_segment
from curator.reference.worker import Bookmark, Checkpoint

_BUSY = "text is already being added to it. Wait until that has finished, then try again."


@contextmanager
def sole_writer(path: Path) -> Iterator[None]:
    """Keep other writers out of a store, but not readers. A killed holder frees it."""
    from filelock import FileLock, Timeout

    marker = path.with_name(f".{path.name}.lock")
    lock = FileLock(marker, blocking=False)
    with explained(path):
        try:
            lock.acquire()
        except Timeout:
            raise FileError(path, _BUSY) from None
    try:
        yield
    finally:
        with suppress(OSError):
            marker.unlink()
        lock.release()


class StoreWriter:
    """A store, opened for adding text."""

    def __init__(self, path: Path, db: sqlite3.Connection, on_growth: Callable[[], object]) -> None:
        self._path = path
        self._db = db
        self._on_growth = on_growth
        self._version = self._data_version()

    @classmethod
    @contextmanager
    def open(cls, path: Path, on_growth: Callable[[], object]) -> Iterator["StoreWriter"]:
        """Create the store if need be. The caller must be its `sole_writer`."""
        with explained(path):
            # `recognises` makes SQLite roll back a creation that was killed. That empties the file.
            is_new = not path.exists() or (not STORE.recognises(path) and not path.stat().st_size)
            with closing(STORE.create(path) if is_new else STORE.open(path)) as db:
                yield cls(path, db, on_growth)

    def holds_ngrams(self) -> bool | None:
        """None while the store is empty."""
        rows = self._db.execute("SELECT is_ngrams FROM segments LIMIT 1").fetchall()
        return bool(rows[0][0]) if rows else None

    def enter(
        self, found: Mapping[Path, Sequence[FoundFile]], column: str | None
    ) -> tuple[dict[Path, list[Bookmark]], list[Path]]:
        """Note the sources. Returns each one's bookmarks, and the finished files that changed."""
        marks: dict[Path, list[Bookmark]] = {source: [] for source in found}
        changed = {}
        with self._writing():
            for source, files in found.items():
                source_id, its_column = self._enter_source(source, column) if files else (0, None)
                for file in files:
                    mark, has_changed = self._enter_file(source_id, file, its_column)
                    marks[source].append(mark)
                    changed[file.path] = has_changed
        return marks, [path for path, has_changed in changed.items() if has_changed]

    def save(self, checkpoint: Checkpoint) -> None:
        """Add a segment and move its files' bookmarks, in one step."""
        with self._writing():
            if checkpoint.segment:
                query = "SELECT max(open_segment) FROM files WHERE id = ?"
                (continues,) = self._db.execute(query, (checkpoint.continued,)).fetchone()
                segment = append_segment(self._db, checkpoint.segment, continues)
                if checkpoint.segment.is_open:
                    query = "UPDATE files SET open_segment = ? WHERE id = ?"
                    self._db.execute(query, (segment, checkpoint.bookmarks[-1].id))
            self._db.executemany(
                "UPDATE files SET state = :state, problem = :problem, words = :words, "
                "documents = :documents, bytes = :bytes, checksum = :checksum, "
                "open_segment = iif(:bytes, open_segment, NULL) WHERE id = :id",
                map(vars, checkpoint.bookmarks),
            )
        if checkpoint.segment:
            self._on_growth()

    def forget_empty(self, sources: Iterable[Path]) -> None:
        """Drop from the list those of the sources that the store has nothing from."""
        with self._writing():
            self._db.executemany(
                "DELETE FROM files WHERE source = (SELECT id FROM sources WHERE path = ?) "
                "AND words = 0 AND bytes = 0",
                [(os.fsencode(source),) for source in sources],
            )
            self._db.execute("DELETE FROM sources WHERE id NOT IN (SELECT source FROM files)")

    def words(self) -> int:
        return int(self._db.execute("SELECT total(words) FROM segments").fetchone()[0])

    def _enter_source(self, source: Path, column: str | None) -> tuple[int, str | None]:
        """The source's id and its column, which is the one named before unless there is another."""
        name = os.fsencode(source)
        self._db.execute(
            "INSERT INTO sources VALUES (NULL, ?, ?) ON CONFLICT (path) DO UPDATE "
            "SET text_column = coalesce(excluded.text_column, text_column)",
            (name, column),
        )
        query = "SELECT id, text_column FROM sources WHERE path = ?"
        id, column = self._db.execute(query, (name,)).fetchone()
        # Mark every waiting file as missing. `_enter_file` then resets those that were found.
        self._db.execute(
            "UPDATE files SET state = 'failed', problem = 'it is no longer there.' "
            "WHERE source = ? AND state = 'waiting'",
            (id,),
        )
        return id, column

    def _enter_file(
        self, source: int, file: FoundFile, column: str | None
    ) -> tuple[Bookmark, bool]:
        name = os.fsencode(file.path)
        row = self._db.execute(
            "SELECT id, size, modified, state, words, documents, bytes, checksum "
            "FROM files WHERE path = ?",
            (name,),
        ).fetchone()
        if row is None:
            id = self._db.execute(
                "INSERT INTO files (source, path, size, modified) VALUES (?, ?, ?, ?)",
                (source, name, file.size, file.modified),
            ).lastrowid
            return Bookmark(id or 0, file.path, file.size, column), False
        id, size, modified, state, words, documents, offset, checksum = row
        mark = Bookmark(id, file.path, file.size, column, words, documents, offset, checksum)
        has_changed = (size, modified) != (file.size, file.modified)
        if state == "done" and (words or not has_changed):
            mark.state = "done"
            return mark, has_changed
        if not words and not offset:
            mark.documents = mark.checksum = 0
        self._db.execute(
            "UPDATE files SET source = ?, size = ?, modified = ?, state = 'waiting', problem = '' "
            "WHERE id = ?",
            (source, file.size, file.modified, id),
        )
        return mark, False

    @contextmanager
    def _writing(self) -> Iterator[None]:
        with reading(self._path), writing(self._db, self._path):
            # Not every network share honours the lock of `sole_writer`.
            if self._data_version() != self._version:
                raise FileError(self._path, _BUSY)
            yield

    def _data_version(self) -> int:
        return int(self._db.execute("PRAGMA data_version").fetchone()[0])
