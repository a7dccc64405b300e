"""An open project file."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from functools import lru_cache
from pathlib import Path
from sqlite3 import Connection
from typing import TYPE_CHECKING, Any, Self

from curator.errors import FileError
from curator.io.database import OutdatedFile
from curator.progress import Progress
from curator.project.checksums import store
from curator.project.file import ProjectFile
from curator.project.history import History, Step
from curator.project.review import Review, Settings, Standing
from curator.project.schema import PROJECT, SMALL_TABLES
from curator.strings import listed
from curator.topics import Topic, TopicModel

# The window lists a project's topics before it needs numpy or any record.
if TYPE_CHECKING:
    from curator.project.catalogue import Catalogue
    from curator.records.record import RecordSource


class Project:
    """One connection to a project, for use on the thread that opened it.

    A background job opens its own. Decisions are read afresh each time, so every connection sees
    the others'. `topics` and `catalogue` stay as they are until `catch_up`, so that the numbers of
    records keep their meaning while they are in use.
    """

    topics: dict[str, Topic]
    """The topics by id, in their models' order."""
    contents: object = None
    """It differs whenever `catch_up` has taken up other records or topics."""

    def __init__(self, file: ProjectFile) -> None:
        self.file = file
        self.path = file.path
        self.history = History(file, self._after_step)
        self._catalogue: Catalogue | None = None
        self.catch_up()

    @classmethod
    def open(
        cls,
        path: Path,
        progress: Progress | None = None,
        *,
        any_thread: bool = False,
        leave_unchanged: bool = False,
    ) -> Self:
        """Open a project, and upgrade it first if it is of an older format.

        With `leave_unchanged`, or if the file is read-only, a private copy is upgraded instead.
        `any_thread` lets a job copy the project through this connection if its file is gone.
        """
        try:
            with PROJECT.opening(path, any_thread=any_thread) as db:
                # Checksums show a changed row, but not a lost one.
                for table in SMALL_TABLES:
                    found = db.execute(f"PRAGMA integrity_check({table})").fetchall()
                    if found != [("ok",)]:
                        raise ValueError(found)
                return cls(ProjectFile(db, path))
        except OutdatedFile:
            from curator.project.upgrade import upgrade, upgraded_copy

        if leave_unchanged or not _is_writable(path):
            return cls(upgraded_copy(path, progress or Progress()))
        upgrade(path, progress or Progress())
        return cls.open(path, any_thread=any_thread)

    def close(self) -> None:
        self.file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def db(self) -> Connection:
        return self.file.db

    @property
    def is_read_only(self) -> bool:
        if self.file.is_copy:
            return bool(self.file.column("PRAGMA query_only")[0])
        return not _is_writable(self.path)

    @property
    def catalogue(self) -> "Catalogue":
        if self._catalogue is None:
            from curator.project.catalogue import Catalogue
            from curator.project.editions import edition_of

            self._catalogue = Catalogue(self.file, edition_of(self._edition_row))
        return self._catalogue

    def catch_up(self) -> bool:
        """Take up records and topics that have changed since. Returns whether any have."""
        with self.file.snapshot():
            stored = self.history.read("contents")
            contents = stored, self.fact("records_added")
            if contents == self.contents:
                return False
            self._edition_row = self._catalogue = None
            if edition := stored.get(("edition",)):
                query = "SELECT * FROM editions WHERE number = ?"
                self._edition_row = self.file.row(query, edition)
            self._runs = [0, *stored.get(("runs",), ())]
            self.topics = {
                topic.id: topic for run in self._runs for topic in self.model(run).topics
            }
            self.contents = contents
            return True

    @contextmanager
    def rewriting(self, progress: Progress) -> Iterator["Project"]:
        """A copy for a long change, which becomes the project if the block succeeds."""
        with self.file.rewriting(progress) as file, file.writing():
            draft = Project(file)
            draft.history.who = self.history.who
            yield draft
        self.catch_up()

    def runs(self) -> list[int]:
        """The numbers of the project's models. It was made with model 0."""
        return list(self._runs)

    def model(self, run: int = 0) -> TopicModel:
        query = "SELECT * FROM topics WHERE run = ? ORDER BY position"
        topics = tuple(
            Topic(id, tuple(json.loads(words)), tuple(json.loads(weights)) or None, alias)
            for id, _, _, words, weights, alias in self.file.rows(query, run)
        )
        return TopicModel(topics, self.fact("format"))

    def topic(self, topic_id: str) -> Topic:
        if topic_id not in self.topics:
            known = listed(list(self.topics), most=4)
            raise FileError(self.path, f"there is no topic “{topic_id}”. Its topics are {known}.")
        return self.topics[topic_id]

    def shares(self) -> dict[str, float]:
        """Each topic's mean weight in its model's documents. Empty without doc-topics."""
        return dict(self.file.rows("SELECT * FROM shares"))

    def reviews(self) -> dict[str, Review]:
        """Every topic's review, in the models' order."""
        stored = dict(self.file.rows("SELECT * FROM reviews"))
        return {id: _parsed_review(stored.get(id, "null")) for id in self.topics}

    def review(self, topic_id: str) -> Review:
        self.topic(topic_id)
        return Review.from_json(self.history.get("reviews", topic_id))

    def standings(self) -> dict[str, Standing]:
        """The decisions on subjects themselves, by the subject's key."""
        stored = sorted(self.history.read("standings").items())
        return {key: Standing.from_json(value) for (key,), value in stored}

    def settings(self) -> Settings:
        stored = {key: value for (key,), value in self.history.read("settings").items()}
        stored["never_suggest"] = tuple(stored.get("never_suggest", ()))
        return Settings(**{f.name: stored[f.name] for f in fields(Settings) if f.name in stored})

    def fact(self, key: str, default: Any = None) -> Any:
        """A stored JSON value that is no decision, and so has no history.

        'format', 'created', 'join' and 'training' say how the project was made; 'sources' lists
        the files it was made from; 'records_added' changes when records or doc-topics are replaced;
        'advice_sources' says what to advise with; 'view' is where the window was left.
        """
        rows = self.file.rows("SELECT * FROM facts WHERE key = ?", key)
        return json.loads(rows[0][1]) if rows else default

    def set_fact(self, key: str, value: Any) -> None:
        with self.file.writing() as db:
            store(db, "facts", [(key, json.dumps(value))])

    def language(self) -> str:
        """The records' usual language, in which headings are given. Empty until they are read."""
        return str(self.fact("language", ""))

    def record_source(self) -> "RecordSource | None":
        """Where the records came from, or None if the project has none."""
        return self.catalogue.edition.source

    def source_files(self) -> list[Path]:
        """The files and folders that the project was made from, which nothing may overwrite."""
        return [Path(path) for path in self.fact("sources", [])]

    def _after_step(self, step: Step) -> None:
        if step.touches("contents"):
            self.catch_up()


def _is_writable(path: Path) -> bool:
    """The folder counts too, since each change needs a journal there."""
    real = path.resolve()
    return not real.exists() or (os.access(real, os.W_OK) and os.access(real.parent, os.W_OK))


@lru_cache(4096)
def _parsed_review(stored: str) -> Review:
    """Each decision reads all the reviews several times, and changes few."""
    return Review.from_json(json.loads(stored))
