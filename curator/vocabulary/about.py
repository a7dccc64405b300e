"""What a newly imported vocabulary is called, and which language it is in."""

import datetime
import json
import re
import sqlite3
from collections import Counter
from pathlib import Path

from curator.errors import FileError
from curator.vocabulary.facts import Relation
from curator.vocabulary.keys import tidy
from curator.vocabulary.schemes import Scheme

# Annif's TSV holds no language, but its files are named like 'yso-en.tsv'.
_LANGUAGE_IN_NAME = re.compile(r"[-_.](da|de|en|es|fi|fr|it|nl|pt|sv)\.", re.IGNORECASE)


def fill_about(db: sqlite3.Connection, source: Path, schemes: Counter[Scheme | None]) -> None:
    """Fill the table `about`, given how many of the headings each scheme has."""
    if not schemes:
        raise FileError(
            source,
            "no headings were found in it. A vocabulary is a file of SKOS, MADS, MeSH or MARC "
            "authorities, or a table with a heading in each row.",
        )
    scheme = schemes.most_common(1)[0][0]
    name = scheme.name if scheme else _title(db)
    about = {
        "name": name or source.name.partition(".")[0] or source.name,
        "scheme": scheme.code if scheme else "",
        "code": "",
        "language": main_language(db) or (scheme and scheme.language) or _named(source),
        "languages": json.dumps(list(_language_counts(db))),
        "count": schemes.total(),
        "source": source.name,
        "imported": datetime.date.today().isoformat(),
    }
    db.execute(f"INSERT INTO about ({', '.join(about)}) VALUES (:{', :'.join(about)})", about)


def _language_counts(db: sqlite3.Connection) -> dict[str, int]:
    """How many preferred labels each language has, the commonest first."""
    query = """SELECT language, count(*) FROM labels WHERE kind = ? AND language != ''
               GROUP BY language ORDER BY 2 DESC, 1"""
    return dict(db.execute(query, (Relation.PREFERRED,)))


def main_language(db: sqlite3.Connection) -> str:
    """English, the language of the product's lexicon, if enough is in it; else the commonest."""
    counts = _language_counts(db)
    commonest = next(iter(counts), "")
    english = {tag: count for tag, count in counts.items() if tag.partition("-")[0] == "en"}
    if 2 * sum(english.values()) > counts.get(commonest, 0):
        return "en" if "en" in english else next(iter(english))
    return commonest


def _title(db: sqlite3.Connection) -> str:
    row = db.execute(
        """SELECT value FROM facts
           WHERE relation IN (?, ?) AND subject IN (SELECT subject FROM link WHERE relation = ?)
           ORDER BY language NOT LIKE 'en%', rowid""",
        (Relation.TITLE, Relation.PREFERRED, Relation.SCHEME),
    ).fetchone()
    return tidy(row[0][:100]) if row else ""


def _named(source: Path) -> str:
    match = _LANGUAGE_IN_NAME.search(source.name)
    return match[1].lower() if match else ""
