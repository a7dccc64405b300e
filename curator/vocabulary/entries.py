"""Gathering the facts about one subject into a heading or a subdivision."""

import re
from collections.abc import Iterable

from curator.vocabulary.facts import Fact, Relation
from curator.vocabulary.fields import FIELDS, FORM, PERIOD, PLACE
from curator.vocabulary.keys import tidy

MAX_LABEL = 2000
"""The most characters in a label. A longer note is cut."""

# Authority fields 180, 181, 182 and 185 hold subdivisions; other 1XX match a catalogue's 6XX.
_MARC_KEY = re.compile(r"1(\d\d)(.).(\$[a-z].*)", re.DOTALL)
_SUBDIVISION_TAGS = {"80": "x", "81": "z", "82": "y", "85": "v"}
_KIND_OF_FIELD = {PLACE: "z", PERIOD: "y", FORM: "v"}
# LC's SKOS marks a subdivision in no other way than by this note.
_SUBDIVISION_NOTE = re.compile(r"Use (?:\w+ ){0,2}as (.{0,60}?)subdivision")
_KIND_IN_NOTE = {"form": "v", "topical": "x", "chronological": "y", "geographic": "z"}


class Entry:
    """What these facts, all of one subject and in the file's order, say of it."""

    is_concept = is_excluded = also_heading = False
    subdivision: str | None = None
    """Its kind as a subdivision: '' if that is not stated, and None if it is no subdivision."""
    field = ""
    coded = ""
    """Its first indicator and subfields, where the source states them."""
    kinds = ""
    """As `Heading.kinds`, where the source states them."""
    english = ""
    """Its preferred label in English, or in no stated language."""

    def __init__(self, facts: Iterable[Fact]) -> None:
        self.labels: dict[tuple[str, str], int] = {}
        """The `Relation` of each language and text."""
        self.notes: dict[str, str] = {}
        languages, others = set(), []
        for _, relation, value, language in facts:
            if relation > Relation.HIDDEN:
                others.append((relation, value, language))
            elif text := tidy(value):
                # A heading has one preferred label in a language: the first.
                if relation == Relation.PREFERRED and language in languages:
                    relation = Relation.ALTERNATIVE
                elif relation == Relation.PREFERRED:
                    languages.add(language)
                    if language in ("", "en") and not self.english:
                        self.english = text
                if self.labels.setdefault((language, text), relation) > relation:
                    self.labels[language, text] = relation
        if not languages:
            self.is_excluded = True
        elif others:
            self._add(others)

    def _add(self, facts: list[tuple[int, str, str]]) -> None:
        parts = {}
        for relation, value, language in facts:
            match relation:
                case Relation.NOTE:
                    self._add_note(value, language)
                case Relation.SUBDIVISION:
                    self.subdivision = value or self.subdivision or ""
                case Relation.FIELD if not self.coded:
                    self.field = min(self.field or value, value)
                case Relation.MARC_KEY:
                    self._add_marc_key(value)
                case Relation.PART:
                    position, field = value.split()
                    parts[position] = field
        self.field = self.field or parts.get("001", "")
        self.kinds = "".join(_KIND_OF_FIELD.get(field, "x") for _, field in sorted(parts.items()))
        said = {relation for relation, _, _ in facts}
        is_quoted = Relation.ELSEWHERE in said and Relation.IN_SCHEME not in said
        self.is_excluded = is_quoted or bool(said & {Relation.EXCLUDED, Relation.SCHEME})
        self.is_concept = bool(said & {Relation.CONCEPT, Relation.IN_SCHEME, Relation.FIELD})
        self.also_heading |= Relation.ALSO_HEADING in said

    def _add_note(self, note: str, language: str) -> None:
        self.notes.setdefault(language, tidy(note[:MAX_LABEL]))
        if use := _SUBDIVISION_NOTE.match(note):
            kinds = (kind for word, kind in _KIND_IN_NOTE.items() if word in use[1])
            self.subdivision = self.subdivision or next(kinds, "")

    def _add_marc_key(self, text: str) -> None:
        if not (key := _MARC_KEY.fullmatch(text[:MAX_LABEL])):
            return
        if key[1] in _SUBDIVISION_TAGS:
            self.subdivision = _SUBDIVISION_TAGS[key[1]]
        elif f"6{key[1]}" in FIELDS:
            self.field, self.also_heading = f"6{key[1]}", True
            # An authority's 130 has its count of characters to skip in the second indicator.
            self.coded = (text[4] if key[1] == "30" else key[2]) + tidy(key[3])
