"""Copies of a project: a few rotating backups, and copies that the user asks for."""

import os
import re
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from curator.errors import FileError, explained
from curator.io.database import reading
from curator.io.drafts import replacing
from curator.progress import Progress
from curator.project.checksums import checked
from curator.project.file import connect_draft, copy_database
from curator.project.paths import (
    backups_folder,
    default_folder,
    free_path,
    new_backup_path,
    refuse_existing,
)
from curator.project.project import Project
from curator.project.schema import SUFFIX, TABLES

KEPT = 5
_STAMP = re.compile(r"(\d{8}T\d{6})\d{6}Z")


@dataclass(frozen=True)
class Backup:
    path: Path
    made: datetime

    def decided(self) -> int | None:
        """How many of its topics are decided, or None if it cannot be read."""
        try:
            with Project.open(self.path, leave_unchanged=True) as project:
                return sum(r.decision != "unreviewed" for r in project.reviews().values())
        except FileError:
            return None


def backups_of(path: Path) -> list[Backup]:
    """The backups of the project at this path, newest first. The project may be gone or damaged."""
    files = sorted(backups_folder(path).glob(f"*{SUFFIX}"), reverse=True)
    stamped = ((file, _STAMP.match(file.name)) for file in files)
    return [Backup(file, datetime.fromisoformat(f"{at[1]}Z")) for file, at in stamped if at]


def back_up(project: Project, progress: Progress) -> None:
    """Add a backup unless the newest holds the same work, and drop the oldest past `KEPT`."""
    earlier = [each for each in backups_of(project.path) if _STAMP.fullmatch(each.path.stem)]
    if earlier and _holds_same_work(earlier[0].path, project):
        return
    folder = backups_folder(project.path)
    with explained(folder):
        folder.mkdir(exist_ok=True)
        copy_project(project, new_backup_path(project.path), progress)
        for old in earlier[KEPT - 1 :]:
            old.path.unlink()


def restore(backup: Backup, original: Path, progress: Progress) -> Path:
    """Copy the backup to a new file, beside the original if that folder allows, and return it."""
    folder = original.parent if os.access(original.parent, os.W_OK) else default_folder()
    target = free_path(folder, f"{original.stem} (restored)")
    with Project.open(backup.path, progress, leave_unchanged=True) as project:
        copy_project(project, target, progress)
    return target


def copy_project(project: Project, target: Path, progress: Progress) -> None:
    """Write a whole, checked copy to a new file. It works even if the original was deleted."""
    refuse_existing(target)
    with replacing(target) as draft, closing(connect_draft(draft)) as copy:
        copy_database(project.db, copy, progress)
        # A damaged project must not push its sound backups out.
        with reading(project.path):
            if (found := copy.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
                raise ValueError(found)
            for table in TABLES:
                for _ in checked(copy.execute(f"SELECT * FROM {table}")):
                    progress.update("Checking the copy")


def _holds_same_work(backup: Path, project: Project) -> bool:
    def state(of: Project) -> object:
        exported = of.file.column("SELECT total(checksum) FROM exported")
        return of.history.mark(), of.reviews(), of.contents, of.fact("created"), exported

    try:
        with Project.open(backup, leave_unchanged=True) as older:
            return state(older) == state(project)
    except FileError:
        return False
