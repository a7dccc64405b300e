"""Telling topics, places, periods and forms apart in headings built as LCSH builds them.

Lists and SKOS give a heading as one string, but MARC wants each subdivision in a subfield of
its kind. Periods and forms are told by their wording.
"""

import re
import sqlite3
from collections import Counter
from collections.abc import Collection
from functools import cached_property, lru_cache
from itertools import pairwise

from curator.subjects import parts_of
from curator.vocabulary.keys import search_key, tidy
from curator.vocabulary.places import Places, shown_to_be_places

KINDS = {"x": "topic", "y": "period", "z": "place", "v": "form"}
"""The kinds of subdivision, by their MARC subfield codes."""

# Subdivisions that say what a work is. LCSH also uses them as topics, in works about such works.
_FORM = re.compile(
    r"""(Juvenile\ )?(fiction|literature|films|poetry|drama|humor|software|sound\ recordings)$
    |(Abbreviations|Abstracts|Acronyms|Aerial\ (photographs|views)|Amateurs'\ manuals|Anecdotes
    |Archives|Atlases|Bibliography|Bio-bibliography|Biography|Blogs|Book\ reviews|Calendars
    |Caricatures\ and\ cartoons|Case\ studies|Cases|Catechisms|Census(,\ \d+)?|Chronology
    |Classification|Code\ (numbers|words)|Commentaries|Concordances(,\ \w+)?|Messages
    |Photographs\ from\ space|(Dictionaries|Encyclopedias),\ Juvenile|Congresses
    |Conversation\ and\ phrase\ books
    |Correspondence|Cross-cultural\ studies|Databases|Designs\ and\ plans|Diaries|Dictionaries
    |Digests|Directories|Discography|Drawings|Early\ works\ to\ 1800|Encyclopedias|Excerpts
    |Exhibitions|Facsimiles|Folklore|Forms|Gazetteers|Genealogy|Guidebooks|Hymns|Illustrations
    |Indexes|Interviews|Inventories|Legends|Librettos|Meditations|Miscellanea|Newspapers
    |Nomenclature|Observations|Patents|Periodicals|Personal\ narratives(,\ .+)?|Photographs
    |Pictorial\ works|Popular\ works|Portraits|Posters|Prayers\ and\ devotions|Quotations|Readers
    |Records\ and\ correspondence|Registers|Remote-sensing\ images|Reviews|Sermons|Software
    |Songs\ and\ music|Sources|Specifications|Specimens|Statistics(,\ \w+)?|Study\ guides|Tables
    |Terminology|Textbooks(\ for\ .+)?|Texts|Tours|Translations(\ into\ .+)?|Treaties
    |Programmed\ instruction|Self-instruction|Parts|Solos?\ with\ .+|Studies\ and\ exercises
    |(Vocal\ |Piano\ )?scores(\ .+)?|([\w-]+\ )?(catalogs|maps(,\ \w+)?|manuals)
    |(Charts|Comic\ books|Examinations|Glossaries|Handbooks|Outlines|Problems|Quotations)
        ,\ .+,\ etc\.?)$""",
    re.VERBOSE | re.IGNORECASE,
)
_SERIALS = ("Newspapers", "Periodicals")
_PERIOD = re.compile(
    r"(^|, )(ca\. |To |to |approximately )?\d{1,4}\??(-|$| B\.C| A\.D|(st|nd|rd|th)\b.* cent)"
    r"|^(Cambrian|Carboniferous|Cretaceous|Devonian|Jurassic|Ordovician|Permian|Precambrian"
    r"|Quaternary|Silurian|Tertiary|Triassic|\w+(ocene|ogene|ozoic))$"
)


class Subdivisions:
    """The subdivisions that one vocabulary's headings use, and their kinds."""

    def __init__(self, db: sqlite3.Connection, labels: str) -> None:
        """`labels` is a query for the headings, in a column called 'value'."""
        query = f"""SELECT substr(value, instr(value, '--') + 2, 500), count(*) FROM ({labels})
                    WHERE instr(value, '--') GROUP BY 1"""
        self._endings: dict[str, int] = dict(db.execute(query))
        self._known_places = shown_to_be_places(db, labels)
        self._stated: dict[str, str] = {}
        self._kinds: dict[str, str] = {}
        self._pairs = {pair for each in self._endings for pair in pairwise(["", *parts_of(each)])}
        self._parts = {part for _, part in self._pairs}

    def __contains__(self, text: str) -> bool:
        return text in self._parts

    def add(self, text: str, kind: str) -> None:
        """Note a subdivision that the vocabulary lists. Its kind may be empty."""
        for part in parts_of(text) if kind == "z" or "--" not in text else ():
            # What is both a form and a topic, such as "Periodicals", is mostly used as a form.
            self._stated[part] = min(filter(None, [self._stated.get(part), kind]), default="")

    def kinds(self, heading: str) -> str:
        """A letter for each part, as `Heading.kinds` holds them."""
        main, _, ending = heading.partition("--")
        first = "z" if self._places.is_plainly_place(main.rstrip()) else "x"
        return first + self._kinds_of(ending) if ending else first

    def save(self, db: sqlite3.Connection) -> None:
        uses: Counter[tuple[str, str]] = Counter()
        for ending, count in self._endings.items():
            for pair in zip(parts_of(ending), self._kinds_of(ending), strict=False):
                uses[pair] += count
        for text, kind in self._stated.items():
            uses[text, kind or self._kinds_of(text)] += 1
        db.executemany(
            "INSERT OR IGNORE INTO subdivisions VALUES (?, ?, ?, ?)",
            (
                (key, kind, tidy(text), count)
                for (text, kind), count in uses.most_common()
                if (key := search_key(text))
            ),
        )

    def _kinds_of(self, ending: str) -> str:
        if ending not in self._kinds:
            self._kinds[ending] = kinds_of(parts_of(ending), self._places, self._topics)
        return self._kinds[ending]

    @cached_property
    def _places(self) -> Places:
        return Places(self._known_places)

    @cached_property
    def _topics(self) -> set[str]:
        # A town follows its country, as in "Parks--England--London", and never follows a topic.
        return {part for before, part in self._pairs if not self._places.is_place(before)}


@lru_cache(1 << 14)
def is_form(text: str) -> bool:
    return bool(_FORM.match(text))


def kinds_of(parts: list[str], places: Places, topics: Collection[str] = ()) -> str:
    """The kind of each of a heading's subdivisions.

    `topics` are subdivisions that are known not to be towns, even where they follow a country.
    """
    kinds = ""
    for done, part in enumerate(parts, 1):
        if is_form(part):
            kinds += "x" if _is_studied(part, parts[done:]) else "v"
        elif _PERIOD.search(part):
            kinds += "y"
        elif places.is_place(part) or (
            kinds.endswith("z") and part not in topics and _is_capitalised(part)
        ):
            kinds += "z"
        else:
            kinds += "x"
    return kinds


def _is_capitalised(part: str) -> bool:
    return part != "States" and part.rpartition(" ")[2].lstrip("(")[:1].isupper()


def _is_studied(form: str, after: list[str]) -> bool:
    """Whether a form is what the work is about, as in 'Music--Periodicals--History'."""
    if form.startswith(("Conversation", "Dictionaries", "Glossaries", "Textbooks")):
        return "History and criticism" in after  # Anything else after these names a language.
    return bool(after) if form in _SERIALS else not all(map(_FORM.match, after))
