"""Upgrading a project from version 1, by copying it into a new file of the present format."""

import json
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import numpy as np

from curator.errors import explained
from curator.io.database import connect, reading
from curator.io.drafts import replacing
from curator.progress import Progress
from curator.project.checksums import checked, store
from curator.project.editions import NUMBER, first_edition, save_edition
from curator.project.file import ProjectFile, connect_draft, copy_database
from curator.project.paths import backups_folder, new_backup_path
from curator.project.schema import PROJECT
from curator.project.upgrade_work import upgraded_work
from curator.records.earlier import completed
from curator.records.record import Collection, ExistingSubject, Record, RecordSource

_UNCHANGED = ("shares", "advice", "ratings", "intrusion_answers")
_POSITION = re.compile(r"#\d+")


class _Upgraded(Exception):
    """Another program upgraded the file while this one waited for it."""


def upgrade(path: Path, progress: Progress) -> None:
    """Upgrade the file, after a backup. A failure or a kill leaves it as it was."""
    with (
        explained(path),
        closing(ProjectFile(connect(path, "rw"), path)) as old,
        suppress(_Upgraded),
    ):
        with old.rewriting(progress, empty=True) as new:
            if old.column("PRAGMA user_version") != [1]:
                raise _Upgraded
            _convert(old, new, progress)
            backup = _back_up(path, progress)
        progress.warn(
            f"{path.name} was upgraded, and Topic Curator 1 can no longer open it. "
            f"A copy of it as it was is kept as {backup}."
        )


def upgraded_copy(path: Path, progress: Progress) -> ProjectFile:
    """The project in the present format, as a temporary file that can only be read."""
    new = ProjectFile(connect_draft(None), path, is_copy=True)
    try:
        with (
            explained(path),
            closing(ProjectFile(connect(path, "ro"), path)) as old,
            old.snapshot(),
        ):
            _convert(old, new, progress)
    except BaseException:
        new.close()
        raise
    new.db.execute("PRAGMA query_only = ON")
    return new


def _back_up(path: Path, progress: Progress) -> Path:
    backup = new_backup_path(path, " version 1")
    with explained(backups_folder(path)):
        backup.parent.mkdir(exist_ok=True)
    with (
        replacing(backup) as draft,
        closing(connect(path, "ro")) as source,
        closing(connect_draft(draft)) as copy,
    ):
        copy_database(source, copy, progress)
    return backup


def _convert(old: ProjectFile, new: ProjectFile, progress: Progress) -> None:
    PROJECT.migrated(new.db)
    with new.writing() as db, reading(old.path):
        if (found := old.column("PRAGMA quick_check(1)")) != ["ok"]:
            raise ValueError(found)
        for table in _UNCHANGED:
            store(db, table, _rows(old, table))
        facts = {key: json.loads(value) for key, value in _rows(old, "facts")}
        source = facts.pop("records", None)
        store(db, "facts", ((key, json.dumps(value)) for key, value in facts.items()))
        topics = _rows(old, "topics")
        store(db, "topics", ((id, position, 0, *rest) for id, position, *rest in topics))
        store(db, "runs", [(0, "{}", b"")])
        keys = _convert_records(old, new, source, progress) if source else []
        _convert_weights(old, db, is_trained="training" in facts)
        for table, rows in upgraded_work(lambda table: _rows(old, table), keys).items():
            store(db, table, rows)


def _convert_records(
    old: ProjectFile, new: ProjectFile, stored: dict[str, Any], progress: Progress
) -> list[int]:
    """Returns the records' keys, in order. Each record's row is its old number."""
    path = Path(stored["path"]) if stored["path"] else None
    source = RecordSource(stored["kind"], path, stored["format"], stored["details"])
    has_ids = source.details.get("id_column", "") is not None
    (count,) = old.column("SELECT ifnull(max(number) + 1, 0) FROM records")

    def records() -> Iterator[Record]:
        rows = enumerate(_rows(old, "records ORDER BY number"))
        for place, (number, id, title, text, subjects, original) in rows:
            progress.update("Upgrading the project", place, count)
            if number != place:
                raise LookupError("a record is missing")
            existing = tuple(ExistingSubject(*each) for each in json.loads(subjects or "[]"))
            has_id = has_ids and not _POSITION.fullmatch(id)
            yield completed(Record(id, title, text, existing, original, has_id=has_id), source)

    edition = first_edition(new, Collection(source, records()))
    save_edition(new, edition)
    store(new.db, "contents", [("edition", json.dumps(edition.number))])
    keys: list[int] = edition.keys.tolist()
    return keys


def _convert_weights(old: ProjectFile, db: sqlite3.Connection, is_trained: bool) -> None:
    links = np.frombuffer(next((blob for (blob,) in _rows(old, "links")), b""), NUMBER)
    if not is_trained:
        store(db, "documents", _rows(old, "documents"))
        store(db, "document_weights", _rows(old, "topic_weights"))
    for topic_id, documents, weights in _rows(old, "topic_weights"):
        rows = links[np.frombuffer(documents, NUMBER)]
        held = np.frombuffer(weights, "<f8")[rows >= 0]
        store(db, "weights", [(topic_id, rows[rows >= 0].tobytes(), held.tobytes())])


def _rows(old: ProjectFile, table: str) -> Iterator[tuple[Any, ...]]:
    """Every row is checked on the way, so that damage is not sealed in as if it were sound."""
    return checked(old.db.execute(f"SELECT * FROM {table}"))
