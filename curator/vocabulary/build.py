"""Turning a reader's facts into a vocabulary file, in bounded memory."""

import re
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import chain, groupby, islice
from operator import itemgetter
from pathlib import Path
from typing import Any

from curator.errors import Cancelled, FileError
from curator.progress import Progress
from curator.strings import counted
from curator.vocabulary.about import fill_about
from curator.vocabulary.entries import MAX_LABEL, Entry
from curator.vocabulary.facts import NO_URI, Fact, Relation
from curator.vocabulary.fields import PLACE, TOPIC, UNKNOWN
from curator.vocabulary.keys import bag_of_key, search_key
from curator.vocabulary.schema import VOCABULARY_FILE
from curator.vocabulary.schemes import Scheme, scheme_of
from curator.vocabulary.subdivisions import Subdivisions

_ACTIVITY = "Indexing the headings"
_BATCH = 200
_ROWS_A_STATEMENT = 100
_IS_NAMED = re.compile(f"[a-zA-Z].*?:|{NO_URI}")
# LC repeats a place, under its URI and this ending, in the form that it takes as a subdivision.
_AS_SUBDIVISION = "-781"

_R = Relation
_SAYS_CONCEPT = f"relation IN ({_R.CONCEPT}, {_R.IN_SCHEME})"
# The draft is thrown away after any fault, so it needs no journal.
_PREPARING = """
    PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA temp_store = FILE;
    PRAGMA temp.page_size = 32768; PRAGMA temp.journal_mode = OFF; PRAGMA threads = 2;
    PRAGMA cache_size = -100000; PRAGMA temp.cache_size = -100000;
    CREATE TEMP TABLE facts (subject TEXT, relation INTEGER, value TEXT, language TEXT);
    CREATE TEMP TABLE found (concept INTEGER, kind, language, text, key TEXT, bag);
    BEGIN"""
# These add the facts that follow from links between nodes.
# CROSS JOIN fixes the order of the loops. With no statistics, SQLite may pick a quadratic one.
_RESOLVING = (
    f"CREATE INDEX temp.links ON facts (relation, subject) WHERE relation > {_R.HIDDEN}",
    f"CREATE TEMP VIEW link AS SELECT * FROM facts WHERE relation > {_R.HIDDEN}",
    # Labels and notes that are nodes of their own.
    f"""INSERT INTO facts
        SELECT link.subject, link.relation - {_R.PREFERRED_NODE}, form.value, form.language
        FROM link CROSS JOIN link form
            ON form.relation = {_R.LITERAL_FORM} AND form.subject = link.value
        WHERE link.relation BETWEEN {_R.PREFERRED_NODE} AND {_R.NOTE_NODE}""",
    # The terms and the notes of MeSH's concepts.
    f"""INSERT INTO facts
        SELECT link.subject, {_R.ALTERNATIVE}, form.value, form.language FROM link
            CROSS JOIN link term
                ON term.relation = {_R.ALTERNATIVE_NODE} AND term.subject = link.value
            CROSS JOIN link form ON form.relation = {_R.LITERAL_FORM} AND form.subject = term.value
        WHERE link.relation = {_R.TERMS_AT}""",
    f"""INSERT INTO facts
        SELECT link.subject, note.relation, note.value, note.language
        FROM link CROSS JOIN link note ON note.relation = {_R.NOTE} AND note.subject = link.value
        WHERE link.relation = {_R.NOTE_AT}""",
    # The kinds of a heading's parts, which MADS gives as a linked list.
    f"""WITH RECURSIVE list (subject, node, position) AS (
            SELECT subject, value, 1 FROM link WHERE relation = {_R.PARTS}
            UNION SELECT list.subject, value, position + 1 FROM list
                CROSS JOIN link ON relation = {_R.REST} AND link.subject = node WHERE position < 12)
        INSERT INTO facts
        SELECT list.subject, {_R.PART}, printf('%03d %s', position, kind.value), '' FROM list
            CROSS JOIN link part ON part.relation = {_R.FIRST} AND part.subject = node
            CROSS JOIN link kind ON kind.relation = {_R.FIELD} AND kind.subject = part.value""",
    # Broader terms that are named by something other than a URI.
    f"""INSERT INTO facts
        WITH names AS MATERIALIZED (SELECT value AS name, min(subject) AS uri FROM link
                                    WHERE relation = {_R.KNOWN_AS} GROUP BY value)
        SELECT subject, {_R.BROADER}, uri, '' FROM link CROSS JOIN names ON name = value
        WHERE relation = {_R.BROADER_KNOWN_AS}""",
    # In a file that says which things are concepts, whatever is in the hierarchy is one too.
    f"""INSERT INTO facts
        SELECT uri, {_R.CONCEPT}, '', '' FROM (
            SELECT subject AS uri FROM link WHERE relation = {_R.BROADER}
            UNION SELECT value FROM link WHERE relation = {_R.BROADER})
        WHERE EXISTS (SELECT 1 FROM link WHERE {_SAYS_CONCEPT})""",
    f"""INSERT INTO facts SELECT substr(subject, 1, length(subject) - 4), {_R.FIELD}, '{PLACE}', ''
        FROM facts WHERE substr(subject, -4) = '{_AS_SUBDIVISION}'
            AND relation = {_R.PREFERRED} AND instr(subject, 'id.loc.gov/')""",
)
_INDEXING = (
    f"""INSERT OR IGNORE INTO broader
        SELECT narrow.id, broad.id FROM link
            CROSS JOIN concepts narrow ON narrow.uri = subject
            CROSS JOIN concepts broad ON broad.uri = value
        WHERE relation = {_R.BROADER} AND narrow.id != broad.id""",
    "CREATE INDEX temp.found_by_key ON found (key)",
    # No file says how much a heading is used. But much-used ones gather subdivisions, compounds
    # and narrower terms: LCSH has hundreds under "Embroidery", and none under "Ayrshire lace".
    f"""WITH extensions AS MATERIALIZED (
            SELECT key, (SELECT count(*) FROM found
                         WHERE key > start.key || ' ' AND key < start.key || '!') AS number
            FROM found start GROUP BY key HAVING number > 0)
        UPDATE concepts SET weight = total FROM (
            SELECT concept, sum(number) AS total FROM (
                SELECT concept, max(number) AS number FROM extensions CROSS JOIN found USING (key)
                WHERE kind = {_R.PREFERRED} GROUP BY concept
                UNION ALL SELECT broader, count(*) FROM broader GROUP BY broader)
            GROUP BY concept)
        WHERE id = concept""",
    f"""INSERT INTO labels (concept, kind, language, text, key, bag)
        SELECT concept, kind, language, text, key, bag
        FROM found CROSS JOIN concepts ON id = concept
        ORDER BY kind != {_R.PREFERRED}, weight DESC, length(key), key""",
    # With room to gather the words in memory, the index is written once and never merged.
    "INSERT INTO words (words, rank) VALUES ('hashsize', 64000000)",
    "INSERT INTO words (rowid, key) SELECT id, key FROM labels",
    "INSERT INTO words (words) VALUES ('optimize')",
)


def build(
    draft: Path, source: Path, facts: Iterable[Fact], reading_share: float, progress: Progress
) -> None:
    """Fill the empty file `draft` with the vocabulary that is read from `source`.

    `reading_share` is how much of the whole time reading a file of this format takes.
    """
    with closing(VOCABULARY_FILE.create(draft)) as db, progress.in_stages() as stage:
        db.executescript(_PREPARING)
        # Filling an index row by row takes three times as long as making it afterwards.
        query = "SELECT name, sql FROM sqlite_master WHERE type = 'index' AND tbl_name = 'labels'"
        indexes = dict(db.execute(query))
        for name in indexes:
            db.execute(f"DROP INDEX {name}")
        db.set_progress_handler(progress.check, 100_000)
        try:
            stage(reading_share)
            _insert(db, "facts", facts)
            stage(0.03 * (1 - reading_share))
            _run(db, _RESOLVING, progress)
            stage(0.55 * (1 - reading_share))
            schemes = _gather(db, source, progress)
            stage(0.42 * (1 - reading_share))
            _run(db, (*_INDEXING, *indexes.values()), progress)
            fill_about(db, source, schemes)
        except sqlite3.OperationalError as error:
            # SQLite reports whatever the handler raises in this way, Ctrl-C included.
            if error.sqlite_errorcode == sqlite3.SQLITE_INTERRUPT:
                raise Cancelled from error
            raise
        db.commit()


def _run(db: sqlite3.Connection, statements: tuple[str, ...], progress: Progress) -> None:
    for done, statement in enumerate(statements):
        progress.update(_ACTIVITY, done, len(statements))
        db.execute(statement)


def _gather(db: sqlite3.Connection, source: Path, progress: Progress) -> Counter[Scheme | None]:
    """Fill `concepts`, `notes`, `subdivisions` and `found`. Returns the count in each scheme."""
    subdivisions = Subdivisions(db, f"SELECT value FROM facts WHERE relation = {_R.PREFERRED}")
    headings = enumerate(_headings(db, subdivisions, source, progress), 1)
    schemes: Counter[Scheme | None] = Counter()
    while batch := list(islice(headings, _BATCH)):
        concepts, labels, notes = [], [], []
        for number, (uri, entry) in batch:
            for (language, text), kind in entry.labels.items():
                if len(text) > MAX_LABEL:
                    limit = f"the limit of {MAX_LABEL:,} characters"
                    raise FileError(source, f"the label “{text[:40]}…” passes {limit}.")
                key = search_key(text)
                labels.append((number, kind, language, text, key, bag_of_key(text, key)))
            main, kinds = entry.english, entry.kinds
            if not kinds or len(kinds) != main.count("--") + 1:
                is_lc = main and "id.loc.gov/authorities/" in uri
                kinds = subdivisions.kinds(main) if is_lc or "--" in main else ""
            concepts.append((number, uri, 0, kinds, entry.field, entry.coded))
            if entry.notes:
                notes += [(number, *note) for note in entry.notes.items()]
        schemes.update(map(scheme_of, map(itemgetter(1), concepts)))
        _insert(db, "concepts", concepts)
        _insert(db, "found", labels)
        _insert(db, "notes", notes)
    subdivisions.save(db)
    _mark_unstated(db)
    return schemes


def _headings(
    db: sqlite3.Connection, subdivisions: Subdivisions, source: Path, progress: Progress
) -> Iterator[tuple[str, Entry]]:
    """Each heading's URI and entry. Entries that are subdivisions go to `subdivisions`."""
    # Where a file says which things are concepts, others with labels are people, schemes or such.
    names_concepts = db.execute(f"SELECT 1 FROM link WHERE {_SAYS_CONCEPT}").fetchone()
    nameless = 0
    for uri, facts in groupby(chain.from_iterable(_by_subject(db, progress)), itemgetter(0)):
        entry = Entry(facts)
        is_other = names_concepts and not entry.is_concept and entry.subdivision is None
        if entry.is_excluded or is_other:
            continue
        if not _IS_NAMED.match(uri):
            nameless += entry.is_concept and not entry.field
            continue
        if uri.endswith(_AS_SUBDIVISION) and "id.loc.gov/" in uri:
            entry.subdivision, entry.also_heading = "z", False
        if entry.subdivision is not None:
            subdivisions.add(entry.english, entry.subdivision)
        if entry.subdivision is None or entry.also_heading:
            yield uri, entry
    if nameless:
        progress.warn(f"{source.name}: left out {counted(nameless, 'concept')} without a full URI.")


def _by_subject(db: sqlite3.Connection, progress: Progress) -> Iterator[list[Fact]]:
    """All facts but the links, in batches."""
    wanted = f"FROM facts WHERE relation <= {_R.PART}"
    (total,) = db.execute(f"SELECT count(*) {wanted}").fetchone()
    facts = db.execute(f"SELECT * {wanted} ORDER BY subject, rowid")
    for done in range(0, total, _BATCH):
        progress.update(_ACTIVITY, done, total)
        yield facts.fetchmany(_BATCH)


def _insert(db: sqlite3.Connection, table: str, rows: Iterable[tuple[Any, ...]]) -> None:
    """Many rows in each statement, which is quicker than `executemany`."""
    remaining = iter(rows)
    while batch := list(islice(remaining, _ROWS_A_STATEMENT)):
        marks = ",".join([f"({','.join('?' * len(batch[0]))})"] * len(batch))
        db.execute(f"INSERT INTO {table} VALUES {marks}", list(chain.from_iterable(batch)))


def _mark_unstated(db: sqlite3.Connection) -> None:
    """In a vocabulary that mixes kinds, one that is not stated is unknown.

    The well-known vocabularies have rules of their own, in `schemes`.
    """
    fields = {field for (field,) in db.execute("SELECT DISTINCT field FROM concepts")} - {""}
    if fields == {UNKNOWN}:  # What a table calls "Type" may hold something other than kinds.
        db.execute("UPDATE concepts SET field = ''")
    elif fields - {TOPIC}:
        db.create_function("is_local", 1, lambda uri: scheme_of(uri) is None, deterministic=True)
        db.execute("UPDATE concepts SET field = ? WHERE field = '' AND is_local(uri)", (UNKNOWN,))
