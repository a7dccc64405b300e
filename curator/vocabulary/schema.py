"""An imported vocabulary's file format. `keys` makes the stored keys, so is part of it."""

import sqlite3

from curator.io.database import FileKind
from curator.vocabulary.about import main_language
from curator.vocabulary.fields import UNKNOWN
from curator.vocabulary.subdivisions import Subdivisions

_FORMAT_1 = """
    CREATE TABLE about (
        name TEXT NOT NULL,
        scheme TEXT NOT NULL,  -- The source code that most URIs imply, or ''.
        code TEXT NOT NULL,  -- The source code that the user gave, or ''.
        language TEXT NOT NULL,
        languages TEXT NOT NULL,  -- A JSON array.
        count INTEGER NOT NULL,
        source TEXT NOT NULL,
        imported TEXT NOT NULL);
    CREATE TABLE concepts (
        id INTEGER PRIMARY KEY,
        uri TEXT NOT NULL UNIQUE,
        weight INTEGER NOT NULL DEFAULT 0,
        kinds TEXT NOT NULL DEFAULT '');
    CREATE TABLE broader (
        concept INTEGER, broader INTEGER, PRIMARY KEY (concept, broader)) WITHOUT ROWID;
    CREATE TABLE labels (
        id INTEGER PRIMARY KEY,  -- The order in which completion offers them.
        concept INTEGER NOT NULL,
        kind INTEGER NOT NULL,  -- 0 preferred, 1 alternative, 2 hidden.
        language TEXT NOT NULL,
        text TEXT NOT NULL,
        key TEXT NOT NULL,
        bag TEXT NOT NULL);
    CREATE INDEX labels_by_concept ON labels (concept);
    CREATE INDEX labels_by_key ON labels (key, language);
    CREATE INDEX labels_by_bag ON labels (bag);
    CREATE VIRTUAL TABLE words USING fts5 (
        key, content = '', detail = none, columnsize = 0, prefix = '1 2 3',
        tokenize = "ascii tokenchars '+#'")"""
_ADDED_IN_FORMAT_2 = (
    "ALTER TABLE about ADD language_chosen INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE about ADD first_format INTEGER NOT NULL DEFAULT 2",
    # The MARC field, and the first indicator and subfields, where the source states them.
    "ALTER TABLE concepts ADD field TEXT NOT NULL DEFAULT ''",
    "ALTER TABLE concepts ADD coded TEXT NOT NULL DEFAULT ''",
    "CREATE INDEX broader_by_broader ON broader (broader)",
    """CREATE TABLE notes (
           concept INTEGER, language TEXT, text TEXT NOT NULL, PRIMARY KEY (concept, language))""",
    """CREATE TABLE subdivisions (
           key TEXT,
           kind TEXT,  -- MARC's subfield code.
           text TEXT NOT NULL,
           uses INTEGER NOT NULL,  -- How many of the vocabulary's headings have it.
           PRIMARY KEY (key, kind)) WITHOUT ROWID""",
)
# LC began to give subdivisions records of their own in 1999. They have no broader terms.
_MAY_BE_SUBDIVISIONS = """
    SELECT c.id, text, key FROM concepts c CROSS JOIN labels ON concept = c.id AND kind = 0
    WHERE (uri GLOB '*id.loc.gov/*/sh99??????' OR uri GLOB '*id.loc.gov/*/sh00??????'
           OR uri GLOB '*id.loc.gov/*/sh20????????')
        AND c.id NOT IN (SELECT concept FROM broader) AND c.id NOT IN (SELECT broader FROM broader)
        AND language != '' AND text NOT GLOB '* family' AND text NOT GLOB '*--*'"""


def _to_format_2(db: sqlite3.Connection) -> None:
    """Format 1 kept no kinds and no notes.

    Kinds need no repair, since `fields` treats them as not stated. But LC's SKOS marks a
    subdivision only by a note, so format 1 took those for headings.
    """
    for statement in _ADDED_IN_FORMAT_2:
        db.execute(statement)
    if not db.execute("SELECT 1 FROM about").fetchone():
        return  # A new file.
    usual = main_language(db)
    db.execute("UPDATE about SET first_format = 1, language_chosen = (language != ?)", (usual,))
    subdivisions = Subdivisions(db, "SELECT text AS value FROM labels WHERE kind = 0")
    subdivisions.save(db)
    for number, text, key in db.execute(_MAY_BE_SUBDIVISIONS).fetchall():
        twin = "SELECT 1 FROM labels WHERE key = ? AND text = ? AND kind = 0 AND concept != ?"
        if text in subdivisions or db.execute(twin, (key, text, number)).fetchone():
            _delete_heading(db, number)
        else:
            db.execute("UPDATE concepts SET field = ? WHERE id = ?", (UNKNOWN, number))


def _delete_heading(db: sqlite3.Connection, number: int) -> None:
    db.execute(
        """INSERT INTO words (words, rowid, key)
           SELECT 'delete', id, key FROM labels WHERE concept = ?""",
        (number,),
    )
    db.execute("DELETE FROM labels WHERE concept = ?", (number,))
    db.execute("DELETE FROM concepts WHERE id = ?", (number,))
    db.execute("UPDATE about SET count = count - 1")


VOCABULARY_FILE = FileKind("vocabulary", 0x54435663, [_FORMAT_1, _to_format_2])
