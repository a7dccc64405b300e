"""Headings for what has been typed so far."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from curator.subjects import Heading
from curator.vocabulary.composing import compose, subdivided
from curator.vocabulary.facts import Relation
from curator.vocabulary.fields import PLACE
from curator.vocabulary.keys import search_key, tidy
from curator.vocabulary.places import places
from curator.vocabulary.subdivisions import kinds_of
from curator.vocabulary.vocabulary import FOREIGN, Vocabulary

_MOST_TYPED = 1000
_MOST_TYPED_WORDS = 12
# Several labels may lead to one heading, so more are fetched than will be shown.
_LABELS_PER_COMPLETION = 5
_STARTS = "key >= :key AND key < :key || char(0x10FFFF)"
_MATCHES = (
    "key = :key",
    # A tenth of all labels may start with one letter, and the most used are soon looked through.
    "id < 5000 AND substr(key, 1, length(:key)) = :key",
    _STARTS,
    "id IN (SELECT rowid FROM words(:words) ORDER BY rowid LIMIT 10 * :most)",
)


@dataclass(frozen=True)
class Completion:
    heading: Heading
    alternative: str = ""
    """The alternative label or translation that matched, if the preferred label did not."""

    def continues(self, typed: str) -> bool:
        """Whether it starts with what was typed. One that merely has those words may be far off."""
        labels = (self.heading.text, self.alternative)
        return any(search_key(label).startswith(search_key(typed)) for label in labels)


def complete(vocabulary: Vocabulary, typed: str, limit: int = 12) -> list[Completion]:
    """Headings for the text, each once.

    A label that is exactly it comes first, then those that start with it, then those with words
    that start with its words. Among equals, much-used headings come first. After a heading and
    '--' come that heading's own subdivided forms, and then others built from it.
    """
    typed = typed[:_MOST_TYPED].encode(errors="replace").decode()
    key = search_key(typed)
    listed = _listed(vocabulary, key, limit)
    start, _, last = typed.rpartition("--")
    base = compose(vocabulary, start)
    if base is None:
        return listed
    own = [each for each in listed if each.heading.text.startswith(f"{base.text}--")]
    parts = _subdivisions(vocabulary, last, limit)
    built = [Completion(subdivided(vocabulary, base, [part])) for part in parts]
    distinct: dict[str, Completion] = {}
    for each in (*own, *built, *listed):
        distinct.setdefault(each.heading.uri or each.heading.text, each)
    found = list(distinct.values())
    if last.strip():  # Enter takes the first, so it must be exactly what was typed, if any is.
        found.sort(key=lambda each: search_key(each.heading.text) != key)
    return found[:limit]


def _listed(vocabulary: Vocabulary, key: str, limit: int) -> list[Completion]:
    matched: dict[int, tuple[int, str]] = {}
    for number, kind, text in _labels(vocabulary, key, limit) if key else ():
        matched.setdefault(number, (kind, text))
        if len(matched) >= limit:
            break
    return [
        Completion(heading, text if text != heading.text and kind != Relation.HIDDEN else "")
        for heading, (kind, text) in zip(
            vocabulary.numbered(matched), matched.values(), strict=True
        )
    ]


def _labels(vocabulary: Vocabulary, key: str, limit: int) -> Iterator[tuple[int, int, str]]:
    """The labels that match, best first. Later queries run only if they are reached."""
    # Keys hold no quotation marks, so the user's words stay words in the full-text query.
    words = " ".join(f'"{word}"*' for word in key.split()[:_MOST_TYPED_WORDS])
    for language, match in product((f"NOT {FOREIGN}", FOREIGN), _MATCHES):
        # The plus keeps SQLite from reading the whole table to get the order.
        best = f"SELECT id FROM labels WHERE {match} AND {language} ORDER BY +id LIMIT :most"
        yield from vocabulary.rows(
            f"SELECT concept, kind, text FROM ({best}) CROSS JOIN labels USING (id)",
            key=key,
            words=words,
            most=limit * _LABELS_PER_COMPLETION,
        )


def _subdivisions(vocabulary: Vocabulary, typed: str, limit: int) -> list[str]:
    """Subdivisions that start with `typed`, the most used first, and then places.

    No list holds every place or period, so failing those the text is taken if it reads as one.
    """
    key = search_key(typed)
    query = f"SELECT text FROM subdivisions WHERE {_STARTS} ORDER BY uses DESC LIMIT :most"
    found = vocabulary.column(query, key=key, most=limit)
    if key and len(found) < limit:
        found += vocabulary.column(
            f"""SELECT text FROM labels CROSS JOIN concepts c ON c.id = concept
                WHERE {_STARTS} AND kind = {Relation.PREFERRED} AND NOT {FOREIGN}
                    AND (field = '{PLACE}' OR kinds = 'z') ORDER BY labels.id LIMIT :most""",
            key=key,
            most=limit,
        )
    if key and not found and kinds_of([tidy(typed)], places()) != "x":
        return [tidy(typed)]
    return list(dict.fromkeys(found))[:limit]
