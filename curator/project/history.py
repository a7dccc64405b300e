"""People's work, changed in named steps that are committed at once and can be undone."""

import getpass
import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from curator.project.checksums import store
from curator.project.file import ProjectFile
from curator.project.schema import WORK_TABLES

Key = tuple[str | int, ...]


@dataclass(frozen=True)
class Change:
    """Set one row of a table in `WORK_TABLES` to a JSON value. None deletes the row."""

    table: str
    key: Key
    value: Any


@dataclass(frozen=True)
class Step:
    """One undoable action."""

    name: str
    who: str
    at: datetime
    undone: bool
    rows: tuple[tuple[str, Key], ...]
    """The table and key of each row that it changed."""

    def touches(self, table: str) -> list[Key]:
        return [key for name, key in self.rows if name == table]


class History:
    """Reads and changes the tables of people's work, on the thread that opened the project.

    A step's log lists its changes as [table, key, value before, value after].
    """

    def __init__(self, file: ProjectFile, on_step: Callable[[Step], object]) -> None:
        self._file = file
        self._on_step = on_step
        self.who = _login_name()

    def read(self, table: str, *key_start: str | int) -> dict[Any, Any]:
        """A table's values by key tuple; only those whose key starts with `key_start`."""
        columns = list(WORK_TABLES[table])[: len(key_start)]
        where = " AND ".join(f"{column} = ?" for column in columns) or "1"
        rows = self._file.rows(f"SELECT * FROM {table} WHERE {where}", *key_start)
        return {row[:-1]: json.loads(row[-1]) for row in rows}

    def get(self, table: str, *key: str | int) -> Any:
        """One row's value, or None."""
        return self.read(table, *key).get(key)

    def apply(self, name: str, changes: Iterable[Change]) -> Step | None:
        """Commit the changes as one step. Returns None, and records nothing, if none changes a row.

        A generator of changes is run inside the transaction, so what it reads stays true, and
        it sees its own earlier changes.
        """
        with self._file.writing() as db:
            log = []
            for change in changes:
                before = self.get(change.table, *change.key)
                if before != json.loads(json.dumps(change.value)):
                    self._write(change.table, change.key, change.value)
                    log.append([change.table, change.key, before, change.value])
            if not log:
                return None
            db.execute("DELETE FROM history WHERE undone")
            number = self._file.next_number("history", "step", 1)
            at = datetime.now(UTC).isoformat(timespec="seconds")
            step = self._log(number, name, self.who, at, False, log)
        self._on_step(step)
        return step

    def undo(self) -> Step | None:
        """Take back the last step, if there is one."""
        return self._replay(undoing=True)

    def redo(self) -> Step | None:
        """Do the last undone step again, if there is one."""
        return self._replay(undoing=False)

    def undo_name(self) -> str | None:
        row = self._next(undoing=True)
        return row[1] if row else None

    def redo_name(self) -> str | None:
        row = self._next(undoing=False)
        return row[1] if row else None

    def next_size(self, undoing: bool) -> int:
        """The length of the log of the step that would be undone or redone: a sign of its cost."""
        row = self._next(undoing)
        return len(row[-1]) if row else 0

    def mark(self) -> object:
        """A value that differs after any step, undo or redo, by any connection."""
        last = "SELECT step, checksum FROM history WHERE NOT undone ORDER BY step DESC LIMIT 1"
        return self._file.column(f"SELECT step || ' ' || checksum FROM ({last})")

    def steps(self, most: int = -1) -> list[Step]:
        """The steps, newest first."""
        rows = self._file.rows("SELECT * FROM history ORDER BY step DESC LIMIT ?", most)
        return [
            _step(name, who, at, undone, json.loads(log)) for _, name, who, at, undone, log in rows
        ]

    def past_values(self, table: str) -> list[Any]:
        """Every value that the steps in force have given to a row of this table."""
        query = "SELECT * FROM history WHERE NOT undone AND instr(changes, ?)"
        logs = (json.loads(row[-1]) for row in self._file.rows(query, f'["{table}"'))
        return [after for log in logs for name, _, _, after in log if name == table and after]

    def set_for_good(self, table: str, key: Key, value: Any) -> None:
        """Set a row for good: the steps that changed it can no longer be undone or redone."""
        self._write(table, key, value)
        for number, *_, undone, changes in self._file.rows("SELECT * FROM history"):
            if any(change[:2] == [table, list(key)] for change in json.loads(changes)):
                # The steps that were undone before this one may build on it.
                self._file.db.execute(
                    "DELETE FROM history WHERE step = ?1 OR (?2 AND step > ?1)", (number, undone)
                )

    def rekey_records(self, keys: Mapping[int, int]) -> None:
        """Follow records to their new keys, in the verdicts and in every step."""
        verdicts = self.read("verdicts")
        self._file.db.execute("DELETE FROM verdicts")
        for (subject, record), value in verdicts.items():
            self._write("verdicts", (subject, keys.get(record, record)), value)
        for number, name, who, at, undone, changes in self._file.rows("SELECT * FROM history"):
            log = json.loads(changes)
            for table, key, *_ in log:
                if table == "verdicts":
                    key[1] = keys.get(key[1], key[1])
            self._log(number, name, who, at, undone, log)

    def _log(self, number: int, name: str, who: str, at: str, undone: bool, log: Any) -> Step:
        store(self._file.db, "history", [(number, name, who, at, int(undone), json.dumps(log))])
        return _step(name, who, at, undone, log)

    def _next(self, undoing: bool) -> Any:
        rest = "NOT undone ORDER BY step DESC" if undoing else "undone ORDER BY step"
        return next(iter(self._file.rows(f"SELECT * FROM history WHERE {rest} LIMIT 1")), None)

    def _replay(self, undoing: bool) -> Step | None:
        with self._file.writing():
            row = self._next(undoing)
            if row is None:
                return None
            number, name, who, at, _, changes = row
            log = json.loads(changes)
            for table, key, before, after in reversed(log) if undoing else log:
                self._write(table, key, before if undoing else after)
            step = self._log(number, name, who, at, undoing, log)
        self._on_step(step)
        return step

    def _write(self, table: str, key: Key, value: Any) -> None:
        if value is None:
            where = " AND ".join(f"{column} = ?" for column in WORK_TABLES[table])
            self._file.db.execute(f"DELETE FROM {table} WHERE {where}", key)
        else:
            store(self._file.db, table, [(*key, json.dumps(value))])


def _step(name: str, who: str, at: str, undone: int, log: Any) -> Step:
    rows = tuple((table, tuple(key)) for table, key, *_ in log)
    return Step(name, who, datetime.fromisoformat(at), bool(undone), rows)


def _login_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # An account with no name, as in some containers.
        return ""
