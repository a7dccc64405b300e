"""Recognising names of places, from WordNet and from how a vocabulary's headings use them."""

import re
import sqlite3
from collections.abc import Callable, Collection
from functools import cache, lru_cache

from curator.lexicon.lexicon import load_lexicon
from curator.lexicon.wordnet import normalise
from curator.subjects import parts_of

# Only a place takes these subdivisions.
_UNDER_PLACES = frozenset(
    ["Description and travel", "Foreign relations", "Buildings, structures, etc.", "Climate"]
)
_REGION = re.compile(
    r"Outer space$|(?!.* (of the|and the|in|to|from|with|for) ).+ "
    r"(countries|republics|regions|Region|Area|States|Provinces|Ocean|Sea|Islands|Valley|Basin"
    r"|Gulf of|Sea of|Lake)(, \w+ern)?$"
)
# Whatever a river or a mountain is said to be in is a place.
_LOCATED = (" River", " Mountains", " Island", ", Lake")
_QUALIFIED = re.compile(r"(.+?) \(([^()]+)\)")
_FEATURE = re.compile(
    r"\b(Basin|Bay|Beach|Canal|Canyon|Cape|Cave|Channel|Coast|County|Creek|Delta|Desert|Estuary"
    r"|Falls|Forest|Glacier|Gulf|Harbor|Hills?|Islands?|Lakes?|Mount|Mountains?|Park|Pass|Peak"
    r"|Peninsula|Plains?|Plateau|Pond|Range|Region|Reservation|Reserve|Reservoir|River|Road|Site"
    r"|Sound|Strait|Street|Trail|Valley|Watershed|Wilderness|Refuge)\b"
)
_PLACE_TYPES = frozenset(
    ["State", "Province", "Federation", "Republic", "Democratic Republic", "Extinct city",
     "Kingdom", "Region", "Peninsula", "Planet", "Valley"]
)  # fmt: skip
_POLITIES = ("country.n.02", "state.n.01")
_PLACES = ("location.n.01", "body_of_water.n.01", "land.n.04", "geological_formation.n.01")


@cache
def places() -> "Places":
    """What is known of places without any vocabulary."""
    return Places()


def shown_to_be_places(db: sqlite3.Connection, labels: str) -> set[str]:
    """The names that a vocabulary treats as places. `labels` is a query with a column 'value'."""

    def holds_any(texts: Collection[str]) -> str:
        return " OR ".join(f"instr(value, '{text}')" for text in texts)

    found = set()
    for (text,) in db.execute(
        f"""SELECT value FROM ({labels}) WHERE instr(value, '--') AND ({holds_any(_UNDER_PLACES)})
            OR instr(value, '(') AND ({holds_any(_LOCATED)})"""
    ):
        main, *parts = parts_of(text)
        if parts and parts[0] in _UNDER_PLACES:
            found.add(main)
        qualified = _QUALIFIED.fullmatch(main)
        if qualified and qualified[1].endswith(_LOCATED):
            found.add(qualified[2])
    return found


class Places:
    def __init__(self, known: Collection[str] = ()) -> None:
        self._known = known
        self._lexicon = lexicon = load_lexicon()
        self._polities = {lexicon.synset(name) for name in _POLITIES}
        self._regions = {lexicon.synset(name) for name in _PLACES}
        self._language = lexicon.synset("natural_language.n.01")
        self.is_place: Callable[[str], bool] = lru_cache(1 << 16)(self._judge)
        self._in_wordnet = lru_cache(1 << 16)(self._look_up)

    def is_plainly_place(self, name: str) -> bool:
        """The part of `is_place` that is quick enough for every heading of a vocabulary."""
        if name in self._known or not name.endswith(")"):
            return name in self._known
        name, _, where = name[:-1].rpartition(" (")
        is_type = where.rpartition(" : ")[2] in _PLACE_TYPES
        return is_type or bool(_FEATURE.search(name) and self.locates(where))

    def is_heading_for_place(self, main: str) -> bool:
        """As `is_place`, but a main heading such as 'Jersey' more likely means something else."""
        if not self.is_place(main):
            return False
        senses = self._lexicon.senses(normalise(main), "n")
        return " " in main or not (senses and senses[0].lemma.islower())

    def may_be_place(self, name: str) -> bool:
        """Also true of a name such as 'Pacific Crest Trail', which might be something else."""
        return self.is_place(name) or (" " in name and bool(_FEATURE.fullmatch(name.split()[-1])))

    def _judge(self, name: str) -> bool:
        if self.is_plainly_place(name) or _REGION.match(name):
            return True
        if qualified := _QUALIFIED.fullmatch(name):
            return self._in_wordnet(qualified[1]) and self.locates(qualified[2])
        # "Europe, Eastern" is a place; "Paris, Treaty of" is not.
        name, _, rest = name.partition(", ")
        is_direction = rest.endswith(("ern", "Central", "th", "st"))
        return (not rest or is_direction) and self._in_wordnet(name)

    def locates(self, where: str) -> bool:
        """Whether a qualifier such as 'Jackson County, Or.' or 'Italy : Province' is a place."""
        last = re.split(r", | and |-", where.partition(" : ")[0])[-1]
        is_shortened = last.endswith(".") and last != "etc."
        return is_shortened or (last != where and last[:1].isupper()) or self.is_place(last)

    def _look_up(self, name: str) -> bool:
        """Whether the name is that of a country or state, or above all that of a place."""
        senses = self._lexicon.senses(normalise(name), "n")
        above = self._lexicon.ancestors
        is_place = any(
            above(sense.synset).keys() & (self._polities if rank else self._regions)
            for rank, sense in enumerate(senses)
            if sense.lemma == name and self._lexicon.related(sense.synset, "instance_of")
        )
        # WordNet also has the language "Tajik" as a name of Tajikistan.
        return is_place and not any(self._language in above(sense.synset) for sense in senses)
