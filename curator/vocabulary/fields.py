"""The MARC field of a heading: the one that its publisher states, or that its wording shows."""

import re
from dataclasses import replace

from curator.lexicon.lexicon import Lexicon, load_lexicon
from curator.lexicon.wordnet import normalise
from curator.subjects import Heading, parts_of
from curator.vocabulary.keys import qualifier, search_key, unqualified
from curator.vocabulary.names import coded_name
from curator.vocabulary.places import places
from curator.vocabulary.schemes import BY_WORDING, scheme_coded, scheme_of
from curator.vocabulary.subdivisions import KINDS, is_form

TOPIC, PLACE, FORM, UNKNOWN = "650", "651", "655", "653"
PERSON, BODY, MEETING, TITLE, EVENT, PERIOD = "600", "610", "611", "630", "647", "648"
FIELDS = (PERSON, BODY, MEETING, TITLE, EVENT, PERIOD, TOPIC, PLACE, FORM)

_SUBFIELD = re.compile(r"\$([a-z])")
_FAMILY = re.compile(r".+ family( \(\w+ people\))?")
_PERSON_WITH_DATES = re.compile(r"[^,]+, (?!.*\b(of|War|Raid),).+, (approximately |-)?\d{3,4}\??-")
_ORGANISATION = re.compile(
    r"\b(Academy|Administration|Agency|Army|Association|Bank|Bureau|Church|College|Commission"
    r"|Committee|Company|Congress|Corporation|Council|Department|Foundation|Institute|Institution"
    r"|League|Library|Museum|Navy|Organization|Party|Service|Society|Union|University)\b(?! [a-z])"
    r"|\b(Academy|Association|Bank|Church|College|Council|Institute|League|Society|University) of "
    r"|\bChurch in [A-Z]|[\w)]{4}\. [A-Z]"
)
_VESSEL = re.compile(r"\b(Spacecraft|\w*[Ss]hip|Schooner|Submarine|Frigate|Firm|Musical group)\b")
_NAMED_THINGS = ("organization.n.01", "writing.n.02", "person.n.01", "structure.n.01")


def in_its_field(heading: Heading, stated: str, coded: str) -> Heading:
    """The heading with its field, indicator and subfields.

    `stated` is the field that its source gives, if any, and `coded` the first indicator and
    the subfields, as in '1$aTwain, Mark,$d1835-1910'.
    """
    parts = parts_of(heading.text)
    field = stated or _unstated(heading, parts[0])
    kinds = heading.kinds
    if heading.vocabulary == "fast" and len(parts) > 1:
        # FAST keeps each kind in a facet of its own, so its subdivisions are of the same kind.
        kinds = ("z" if field == PLACE else "x") * len(parts)
    elif field and kinds:
        kinds = ("z" if field == PLACE else "x") + kinds[1:]
    heading = replace(heading, kinds=kinds, field="" if field == TOPIC else field)
    # A translation has other words than the subfields that the source gives.
    subfields = _split(coded[1:])
    if subfields and search_key(" ".join(v for _, v in subfields)) == search_key(heading.text):
        codes = "".join(code for code, _ in subfields if code in KINDS)
        kinds = ("z" if field == PLACE else "x") + codes
        return replace(heading, kinds=kinds, indicator=coded[0].strip(), coded=tuple(subfields))
    if field in (PERSON, BODY, MEETING, TITLE, EVENT):
        indicator, name = coded_name(field, parts[0])
        return replace(heading, indicator=indicator, coded=(*name, *heading.subfields[1:]))
    return heading


def _split(coded: str) -> list[tuple[str, str]]:
    pieces = _SUBFIELD.split(coded)
    return [(code, value.strip()) for code, value in zip(pieces[1::2], pieces[2::2], strict=True)]


def _unstated(heading: Heading, main: str) -> str:
    scheme = scheme_of(heading.uri) or scheme_coded(heading.vocabulary)
    if scheme and scheme.field != BY_WORDING:
        return scheme.field
    if scheme and scheme.code == "mesh":
        return _in_mesh(main)
    is_lcsh = scheme is not None
    if (is_lcsh or heading.kinds) and (heading.is_place or places().is_heading_for_place(main)):
        return PLACE
    return _in_lcsh(main, load_lexicon()) if is_lcsh else ""


def _in_mesh(main: str) -> str:
    """MeSH holds no names but those of places. A form may be a topic or a publication type."""
    if places().is_place(main):
        return PLACE
    return UNKNOWN if is_form(main) or is_form(f"{main}s") else TOPIC


def _in_lcsh(main: str, lexicon: Lexicon) -> str:
    """LCSH's lists and SKOS state no kinds, but it writes topics, and only topics, as common nouns.

    What may be the name of a person, body, building, work or place is left unknown.
    """
    if _FAMILY.fullmatch(main):
        return PERSON
    name, brackets = unqualified(main), qualifier(main)
    words = name.replace(",", "").split() or [""]
    is_common = words[-1][:1].islower() and not any(word[:1].isupper() for word in words[1:])
    if is_common and len(words) > 1:
        return TOPIC
    if _PERSON_WITH_DATES.match(main) or _VESSEL.search(brackets):
        return UNKNOWN
    if brackets and not words[-1][:1].islower() and places().locates(brackets):
        return UNKNOWN
    if (len(words) > 1 and _ORGANISATION.search(main)) or places().may_be_place(name):
        return UNKNOWN
    return UNKNOWN if not brackets and _is_name(name, lexicon) else TOPIC


def _is_name(name: str, lexicon: Lexicon) -> bool:
    """Whether WordNet knows this above all as the name of a body, work, person or building."""
    word = normalise(name)
    if word.endswith("ism") or lexicon.base_forms(word, "n") != (word,):
        return False  # A religion, or a plural: "Bridges" is not the man of that name.
    for sense in lexicon.senses(word, "n")[:1]:
        body, work, *others = map(lexicon.synset, _NAMED_THINGS)
        # "Jew" and "Quaker" have capitals too, but are kinds of person.
        is_one = lexicon.related(sense.synset, "instance_of")
        kinds = {body, work, *others} if is_one else {body, work}
        return sense.lemma[:1].isupper() and bool(kinds & lexicon.ancestors(sense.synset).keys())
    return False
