"""The project file's format, version 2.

A released format is never edited: a change is a new entry in `migrations`. The file keeps SQLite's
rollback journal, which works on network shares and leaves one file. Every row ends in a checksum,
so rows are written and read whole, through `checksums`. Arrays are little-endian, and every column
called `value` holds JSON.
"""

from sqlite3 import Connection

from curator.io.database import FileKind

SUFFIX = ".curator"

WORK_TABLES: dict[str, dict[str, type]] = {
    "reviews": {"topic_id": str},
    "standings": {"subject": str},
    "verdicts": {"subject": str, "record": int},
    "settings": {"key": str},
    "contents": {"key": str},
    "ratings": {"rater": str, "topic_id": str},
    "intrusion_answers": {"rater": str, "test": str, "topic_id": str},
}
"""People's work, which changes only through `history`: each table's key, beside which is a `value`.

A `subject` is a `Subject.key`, and a `record` is a key of `editions`. `contents` says which edition
of the records, and which runs of topics, the project holds now.
"""

# Each table's key, and its other columns.
_TABLES: dict[str, tuple[dict[str, type], dict[str, type]]] = {
    **{name: (key, {"value": str}) for name, key in WORK_TABLES.items()},
    "history": (
        {"step": int},
        {"name": str, "who": str, "at": str, "undone": int, "changes": str},
    ),
    "facts": ({"key": str}, {"value": str}),
    # A run is one model. Run 0 made the project; the others were trained on some of its records.
    "runs": ({"number": int}, {"value": str, "placer": bytes}),
    "topics": (
        {"id": str},
        {"position": int, "run": int, "words": str, "weights": str, "alias": str},
    ),
    "shares": ({"topic_id": str}, {"share": float}),
    "advice": (
        {"topic_id": str},
        {"words": str, "basis": str, "assessment": str, "suggestions": str},
    ),
    # A row is one version of a record. It never changes.
    "records": (
        {"row": int},
        {"id": str, "title": str, "text": str, "subjects": str, "original": bytes, "value": str},
    ),
    "editions": (
        {"number": int},
        {"value": str}
        | dict.fromkeys(("rows", "keys", "titles", "texts", "wholes", "news"), bytes),
    ),
    "spreadsheets": ({"edition": int, "part": int}, {"packed": bytes}),
    # Rows of `records` as int32, heaviest first, and their float64 weights.
    "weights": ({"topic_id": str}, {"rows": bytes, "weights": bytes}),
    # Another tool's doc-topics as it gave them, so that they can be joined to other records.
    "documents": ({"number": int}, {"name": str, "text": str}),
    "document_weights": ({"topic_id": str}, {"documents": bytes, "weights": bytes}),
    # What is slow to work out from records' text, in pieces, each for some text digests.
    "analyses": ({"kind": str, "piece": int}, {"texts": bytes, "data": bytes}),
    # Rows of `records` as int32, surest first, and their float32 confidences.
    "scores": ({"subject": str}, {"basis": str, "rows": bytes, "confidences": bytes}),
    "exported": ({"subject": str, "label": str, "way": str}, {"value": str, "records": bytes}),
}
TABLES = tuple(_TABLES)
SMALL_TABLES = ("facts", "topics", "shares", "advice", *WORK_TABLES)
"""Those that can be checked for lost rows each time that the file is opened."""

SEARCH_TABLE = "records_fts"
SEARCH_COLUMNS = ("id", "title", "text", "subjects")


def _create(connection: Connection) -> None:
    from sqlite_utils import Database

    db = Database(connection, execute_plugins=False)
    for name, (key, others) in _TABLES.items():
        primary = tuple(key) if len(key) > 1 else next(iter(key))
        db.table(name).create({**key, **others, "checksum": int}, pk=primary)
    db.table("records").create_index(["id"])
    # It keeps no text of its own, since `subjects` is indexed as words and stored as JSON.
    db.execute(
        f"CREATE VIRTUAL TABLE {SEARCH_TABLE} USING fts5({', '.join(SEARCH_COLUMNS)},"
        " content='', columnsize=0, detail=none, tokenize='unicode61 remove_diacritics 2')"
    )


PROJECT = FileKind(
    "project",
    int.from_bytes(b"TCpr"),
    migrations=[_create],
    first_version=2,
    tables={name: [*key, *others, "checksum"] for name, (key, others) in _TABLES.items()},
)
