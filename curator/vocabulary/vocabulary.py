"""Looking headings up in an imported vocabulary."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple, Self

from curator.io.database import reading
from curator.subjects import Heading
from curator.vocabulary.facts import NO_URI, Relation
from curator.vocabulary.fields import in_its_field
from curator.vocabulary.keys import search_key
from curator.vocabulary.schema import VOCABULARY_FILE
from curator.vocabulary.schemes import LOCAL, scheme_coded, scheme_of

FOREIGN = "(language != '' AND language || '-' NOT LIKE :language || '-%')"
"""SQL: whether a row is in another language than `:language`. One that names none is not."""

_NEAREST_LANGUAGE = f"language != :tag, {FOREIGN}, language != 'en', language"
_WANTED = "(SELECT value FROM json_each(:wanted))"


@dataclass(frozen=True)
class VocabularyInfo:
    path: Path
    name: str
    code: str
    """What goes in MARC's $2."""
    needs_code: bool
    """Neither its URIs nor the user have named its source, so `code` is 'local'."""
    count: int
    language: str
    """The language in which headings are given, where they have a label in it; '' if unknown."""
    languages: tuple[str, ...]
    """The languages of its preferred labels, commonest first; empty if the source names none."""
    source: str
    """The name of the file that it was imported from."""
    imported: str
    """An ISO date."""
    language_chosen: bool
    """The user chose `language`, so it does not follow the collection's."""
    upgraded: bool
    """Release 1 imported it, and did not keep its scope notes or the kinds of its headings."""


class Label(NamedTuple):
    """One of a heading's labels."""

    text: str
    bag: str
    number: int
    """The number of its heading."""
    weight: int
    """How many headings extend this one or stand under it: a sign of how much it is used."""


class Vocabulary:
    """An open vocabulary file. It belongs to the thread that opened it; opening is quick.

    Each heading has a *number*, for use in arrays. It holds for this file only: never store it.
    """

    def __init__(self, path: Path, db: sqlite3.Connection, language: str = "") -> None:
        self._path = path
        self._db = db
        (about,) = self.rows("SELECT * FROM about", tag="", language="")
        name, scheme, code, usual, languages, count, source, imported, chosen, first_format = about
        languages = tuple(json.loads(languages))
        language = usual if chosen else _nearest(language, languages) or usual
        self._given_code: str = code
        self._scheme = scheme_coded(scheme)
        self.info = VocabularyInfo(
            path=path,
            name=name,
            code=code or (self._scheme.code_in(language) if self._scheme else LOCAL),
            needs_code=not (code or self._scheme),
            count=count,
            language=language,
            languages=languages,
            source=source,
            imported=imported,
            language_chosen=bool(chosen),
            upgraded=first_format == 1,
        )

    @classmethod
    def open(cls, path: Path, language: str = "") -> Self:
        """Open a file made by `import_vocabulary`. Raises `FileError` for any other.

        Headings come in `language`, the collection's, if it has that and the user chose none.
        """
        with VOCABULARY_FILE.opening(path) as db:
            return cls(path, db, language)

    def close(self) -> None:
        self._db.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __iter__(self) -> Iterator[Heading]:
        """Every heading. See `info.count` first: all of LCSH takes long, and much memory."""
        return iter(self.numbered(self.column("SELECT id FROM concepts ORDER BY id")))

    def heading(self, uri: str) -> Heading | None:
        """The heading with this URI. Catalogues write both 'http' and 'https'; either will do."""
        return next(iter(self.numbered(self._by_uri([uri]).values())), None)

    def find(self, text: str) -> Heading | None:
        """The one heading with this label, whatever the case, accents and punctuation.

        A preferred label wins over an alternative one, and an exact spelling over a loose one.
        A label that leads equally to several headings finds none.
        """
        return next(iter(self.numbered(self._by_label([text]).values())), None)

    def find_all(self, wanted: Iterable[str]) -> dict[str, Heading]:
        """`heading` and `find` for many URIs and labels. Those not found are left out."""
        numbers = self.numbers_of(wanted)
        return dict(zip(numbers, self.numbered(numbers.values()), strict=True))

    def numbers_of(self, wanted: Iterable[str]) -> dict[str, int]:
        """As `find_all`, giving the headings' numbers."""
        texts = list(dict.fromkeys(wanted))
        found = self._by_uri([text for text in texts if ":" in text])
        return found | self._by_label([text for text in texts if text not in found])

    def numbered(self, numbers: Iterable[int]) -> list[Heading]:
        """The headings with these numbers, in the same order."""
        wanted = [int(number) for number in numbers]
        above = defaultdict(list)
        links = self.rows(f"SELECT * FROM broader WHERE concept IN {_WANTED}", wanted=wanted)
        for number, parent in links:
            above[number].append(parent)
        labels = self._preferred([*wanted, *(parent for _, parent in links)])
        query = f"SELECT id, uri, kinds, field, coded FROM concepts WHERE id IN {_WANTED}"
        found = {}
        with reading(self._path):
            for number, uri, kinds, field, coded in self.rows(query, wanted=wanted):
                text, language = labels[number]
                heading = Heading(
                    text,
                    "" if uri.startswith(NO_URI) else uri,
                    self._code(uri, language),
                    language,
                    tuple(sorted({labels[parent][0] for parent in above[number]})),
                    kinds,
                )
                found[number] = in_its_field(heading, field, coded)
            return [found[number] for number in wanted]

    def labels(self, heading: Heading, language: str = "") -> list[str]:
        """A heading's labels in a language, by default the vocabulary's; the preferred first."""
        return self.column(
            f"""SELECT DISTINCT text FROM labels WHERE concept = :number AND NOT {FOREIGN}
                AND kind != {Relation.HIDDEN} ORDER BY kind, language != :tag, id""",
            number=self._number(heading),
            tag=language or self.info.language,
        )

    def scope_note(self, heading: Heading) -> str:
        """What the vocabulary says that a heading means or is used for; often empty."""
        query = f"SELECT text FROM notes WHERE concept = :number ORDER BY {_NEAREST_LANGUAGE}"
        return next(iter(self.column(query, number=self._number(heading))), "")

    def broader(self, heading: Heading) -> list[Heading]:
        query = "SELECT broader FROM broader WHERE concept = :number"
        return self.numbered(self.column(query, number=self._number(heading)))

    def narrower(self, heading: Heading) -> list[Heading]:
        query = "SELECT concept FROM broader WHERE broader = :number"
        return self.numbered(self.column(query, number=self._number(heading)))

    def labels_of(self, bags: Collection[str], language: str = "") -> list[Label]:
        """The labels that have one of these keys from `keys.bag_of`, in this language or in any."""
        return self._labels(f"bag IN {_WANTED}", language, wanted=list(bags), most=-1)

    def most_used_labels(self, language: str, most: int) -> list[Label]:
        """Preferred labels first, in this language or in any. Few are subdivided."""
        plain = "(NOT instr(text, '--') OR :count <= :most)"
        return self._labels(plain, language, count=self.info.count, most=most)

    def rows(self, query: str, **values: object) -> list[Any]:
        """Run a query, for this package alone. A list is bound as JSON.

        `:tag` is the vocabulary's language unless it is given, and `:language` its first part.
        """
        tag = str(values["tag"]) if "tag" in values else self.info.language
        bound: dict[str, object] = {"tag": tag, "language": tag.partition("-")[0]}
        for name, value in values.items():
            bound[name] = json.dumps(value) if isinstance(value, list) else value
        with reading(self._path):
            rows = self._db.execute(query, bound).fetchall()
            if not set(map(type, chain.from_iterable(rows))) <= {int, str}:
                raise TypeError("a vocabulary holds only text and whole numbers")
            return rows

    def column(self, query: str, **values: object) -> list[Any]:
        """As `rows`, for a query of one column."""
        return [value for (value,) in self.rows(query, **values)]

    def _labels(self, condition: str, language: str, **values: object) -> list[Label]:
        """A label that names no language is in the vocabulary's, if that is known."""
        untagged = not language or self.info.language.partition("-")[0] in ("", language)
        rows = self.rows(
            f"""SELECT text, bag, concept, weight
                FROM labels CROSS JOIN concepts c ON c.id = concept
                WHERE {condition} AND bag != '' AND (:tag = '' OR NOT {FOREIGN})
                    AND (language != '' OR :untagged) ORDER BY labels.id LIMIT :most""",
            tag=language,
            untagged=untagged,
            **values,
        )
        return list(map(Label._make, rows))

    def _number(self, heading: Heading) -> int:
        """A heading's number; -1 if it is not in this vocabulary."""
        found = self._by_uri([heading.uri]) if heading.uri else self._by_label([heading.text])
        return next(iter(found.values()), -1)

    def _by_uri(self, uris: list[str]) -> dict[str, int]:
        spellings = {uri: _spellings(uri) for uri in uris}
        wanted = [spelling for each in spellings.values() for spelling in each]
        known = dict(
            self.rows(f"SELECT uri, id FROM concepts WHERE uri IN {_WANTED}", wanted=wanted)
        )
        found = {uri: [known[s] for s in each if s in known] for uri, each in spellings.items()}
        return {uri: numbers[0] for uri, numbers in found.items() if numbers}

    def _by_label(self, texts: list[str]) -> dict[str, int]:
        keys = {text: search_key(text) for text in texts}
        labels = defaultdict(list)
        query = f"""SELECT key, concept, uri, kind, {FOREIGN}, text
                    FROM labels CROSS JOIN concepts c ON c.id = concept WHERE key IN {_WANTED}"""
        for key, *label in self.rows(query, wanted=list(filter(None, keys.values()))):
            labels[key].append(label)
        found = {}
        for text, key in keys.items():
            typed = text.strip().replace(" -- ", "--")
            leads = defaultdict(set)
            for number, uri, kind, foreign, label in labels[key]:
                # "Art--History" and "Art history" are two subjects.
                if "--" in label or "--" not in typed:
                    loose = (label != typed.rstrip("."), label.lower() != typed.lower())
                    # LCSH's file also holds children's headings, many with the same words.
                    is_guest = scheme_of(uri) != self._scheme
                    leads[foreign, kind, *loose, is_guest].add(number)
            if leads and len(best := leads[min(leads)]) == 1:
                found[text] = best.pop()
        return found

    def _preferred(self, numbers: list[int]) -> dict[int, tuple[str, str]]:
        """Each heading's preferred label, in the nearest language that it has one in."""
        rows = self.rows(
            f"""SELECT concept, text, language FROM labels
                WHERE concept IN {_WANTED} AND kind = {Relation.PREFERRED}
                ORDER BY {_NEAREST_LANGUAGE}""",
            wanted=numbers,
        )
        return {number: (text, tag or self.info.language) for number, text, tag in reversed(rows)}

    def _code(self, uri: str, language: str) -> str:
        """Each heading's own source, since a library's list may mix several."""
        scheme = scheme_of(uri)
        if self._given_code and scheme == self._scheme:
            return self._given_code
        return scheme.code_in(language) if scheme else LOCAL


def _nearest(language: str, tags: tuple[str, ...]) -> str:
    """The commonest of `tags` that is this language: 'en-gb' is 'en'."""
    wanted = language.lower().partition("-")[0]
    return next((tag for tag in tags if tag.partition("-")[0] == wanted), "")


def _spellings(uri: str) -> tuple[str, ...]:
    uri = uri.encode(errors="replace").decode().replace("\0", "?").strip().strip("<>")
    address = uri.removeprefix("https://").removeprefix("http://")
    return uri, f"http://{address}", f"https://{address}"
