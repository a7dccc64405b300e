"""What RDF statements say of headings: SKOS, and the dialects of the large publishers."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from curator.vocabulary import fields
from curator.vocabulary.facts import Fact, Relation, is_replaced

_SKOS = "http://www.w3.org/2004/02/skos/core#"
_XL = "http://www.w3.org/2008/05/skos-xl#"
_MADS = "http://www.loc.gov/mads/rdf/v1#"
_GETTY = "http://vocab.getty.edu/ontology#"
_MESH = "http://id.nlm.nih.gov/mesh/vocab#"
_FAST = "http://id.worldcat.org/fast/ontology/1.0/#facet-"
_RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
_RDFS = "http://www.w3.org/2000/01/rdf-schema#"
_LC_COLLECTION = "http://id.loc.gov/authorities/subjects/collection_"
_TYPE, _LABEL, _IN_SCHEME = f"{_RDF}type", f"{_RDFS}label", f"{_SKOS}inScheme"
# MeSH is not SKOS. Everything in it has a plain label, and only descriptors are headings.
_MESH_ENTRY = re.compile(r"https?://id\.nlm\.nih\.gov/mesh/(\d{4}/)?[DQ]\d+")

PREFIXES = {
    "rdf": _RDF,
    "rdfs": _RDFS,
    "skos": _SKOS,
    "skosxl": _XL,
    "madsrdf": _MADS,
    "owl": "http://www.w3.org/2002/07/owl#",
    "dcterms": "http://purl.org/dc/terms/",
    "bflc": "http://id.loc.gov/ontologies/bflc/",
}
"""What LC's JSON-LD takes from a context that it does not include."""

_TEXTS = {
    f"{_SKOS}prefLabel": Relation.PREFERRED,
    f"{_SKOS}altLabel": Relation.ALTERNATIVE,
    f"{_SKOS}hiddenLabel": Relation.HIDDEN,
    f"{_SKOS}scopeNote": Relation.NOTE,
    f"{_SKOS}definition": Relation.NOTE,
    f"{_SKOS}note": Relation.NOTE,
    f"{_MADS}note": Relation.NOTE,
    f"{_MADS}scopeNote": Relation.NOTE,
    f"{_MADS}definitionNote": Relation.NOTE,
    f"{_MESH}scopeNote": Relation.NOTE,
    f"{_RDFS}comment": Relation.NOTE,
    "http://id.loc.gov/ontologies/bflc/marcKey": Relation.MARC_KEY,
    f"{_RDF}value": Relation.LITERAL_FORM,
    f"{_XL}literalForm": Relation.LITERAL_FORM,
    f"{_MADS}authoritativeLabel": Relation.PREFERRED,
    f"{_MADS}variantLabel": Relation.LITERAL_FORM,
    f"{_MESH}prefLabel": Relation.LITERAL_FORM,
    f"{_MESH}altLabel": Relation.LITERAL_FORM,
    "http://purl.org/dc/terms/title": Relation.TITLE,
    "http://purl.org/dc/elements/1.1/title": Relation.TITLE,
}
_LINKS = {
    f"{_XL}prefLabel": Relation.PREFERRED_NODE,
    f"{_XL}altLabel": Relation.ALTERNATIVE_NODE,
    f"{_XL}hiddenLabel": Relation.HIDDEN_NODE,
    f"{_MADS}hasVariant": Relation.ALTERNATIVE_NODE,
    f"{_SKOS}broader": Relation.BROADER,
    f"{_MADS}hasBroaderAuthority": Relation.BROADER,
    f"{_GETTY}broader": Relation.BROADER,
    f"{_MESH}broaderDescriptor": Relation.BROADER,
    f"{_MESH}preferredConcept": Relation.TERMS_AT,
    f"{_MESH}concept": Relation.TERMS_AT,
    f"{_MESH}preferredTerm": Relation.ALTERNATIVE_NODE,
    f"{_MESH}term": Relation.ALTERNATIVE_NODE,
    f"{_MADS}componentList": Relation.PARTS,
    f"{_RDF}first": Relation.FIRST,
    f"{_RDF}rest": Relation.REST,
}
_NARROWER = (f"{_SKOS}narrower", f"{_MADS}hasNarrowerAuthority")
_MEMBER_OF = (_IN_SCHEME, f"{_SKOS}topConceptOf", f"{_MADS}isMemberOfMADSScheme")
_REPLACED_BY = ("http://purl.org/dc/terms/isReplacedBy", f"{_MADS}useInstead")
_MATCHES = {
    *(f"{_SKOS}{how}Match" for how in ("exact", "close", "broad", "narrow", "related")),
    *(
        f"{_MADS}has{how}ExternalAuthority"
        for how in ("Exact", "Close", "Broader", "Narrower", "Reciprocal")
    ),
}
_DEPRECATED = "http://www.w3.org/2002/07/owl#deprecated"
_MARKS = {
    (_TYPE, f"{_SKOS}Concept"): Relation.CONCEPT,
    (_TYPE, f"{_MADS}Authority"): Relation.CONCEPT,
    (_TYPE, f"{_SKOS}ConceptScheme"): Relation.SCHEME,
    (_TYPE, f"{_SKOS}Collection"): Relation.EXCLUDED,
    (_TYPE, f"{_SKOS}OrderedCollection"): Relation.EXCLUDED,
    (_TYPE, "http://www.w3.org/2002/07/owl#DeprecatedClass"): Relation.EXCLUDED,
    (_TYPE, f"{_MADS}DeprecatedAuthority"): Relation.EXCLUDED,
    (_TYPE, f"{_GETTY}ObsoleteSubject"): Relation.EXCLUDED,
    (_TYPE, f"{_GETTY}GuideTerm"): Relation.EXCLUDED,
    (_DEPRECATED, "true"): Relation.EXCLUDED,
    (_DEPRECATED, "1"): Relation.EXCLUDED,
    (f"{_MESH}active", "false"): Relation.EXCLUDED,
}
_MADS_PLACES = "Geographic HierarchicalGeographic Country State Province County City Area Island"
_TYPES = {
    fields.PERSON: [f"{_MADS}PersonalName", f"{_MADS}FamilyName", "http://schema.org/Person"],
    fields.BODY: [f"{_MADS}CorporateName"],
    fields.MEETING: [f"{_MADS}ConferenceName"],
    fields.TITLE: [f"{_MADS}Title"],
    fields.PERIOD: [f"{_MADS}Temporal"],
    fields.FORM: [f"{_MADS}GenreForm", f"{_MESH}PublicationType"],
    fields.TOPIC: [f"{_MADS}Topic", f"{_MESH}TopicalDescriptor", f"{_MESH}CheckTag"],
    fields.PLACE: [
        *(_MADS + name for name in _MADS_PLACES.split()),
        f"{_MESH}GeographicalDescriptor",
        "http://schema.org/Place",
    ],
}
_FAST_FACETS = {
    "Personal": fields.PERSON,
    "Corporate": fields.BODY,
    "Meeting": fields.MEETING,
    "Title": fields.TITLE,
    "Event": fields.EVENT,
    "Chronological": fields.PERIOD,
    "Topical": fields.TOPIC,
    "Geographic": fields.PLACE,
    "FormGenre": fields.FORM,
}
_FIELDS = {
    **{(_TYPE, name): field for field, names in _TYPES.items() for name in names},
    **{(_IN_SCHEME, _FAST + facet): field for facet, field in _FAST_FACETS.items()},
    (_IN_SCHEME, "http://www.yso.fi/onto/yso/places"): fields.PLACE,
}
_COLLECTIONS = {
    f"{_LC_COLLECTION}LCSHAuthorizedHeadings": (Relation.ALSO_HEADING, ""),
    f"{_LC_COLLECTION}Subdivisions": (Relation.SUBDIVISION, ""),
    f"{_LC_COLLECTION}TopicSubdivisions": (Relation.SUBDIVISION, "x"),
    f"{_LC_COLLECTION}TemporalSubdivisions": (Relation.SUBDIVISION, "y"),
    f"{_LC_COLLECTION}GeographicSubdivisions": (Relation.SUBDIVISION, "z"),
    f"{_LC_COLLECTION}GenreFormSubdivisions": (Relation.SUBDIVISION, "v"),
}
_MEMBERSHIP = (f"{_MADS}isMemberOfMADSCollection", f"{_SKOS}member")
_TELLING = {
    *(predicate for predicate, _ in _MARKS),
    *(*_NARROWER, *_MEMBER_OF, *_REPLACED_BY, *_MATCHES, *_MEMBERSHIP, _LABEL),
}


def facts_of(triples: Iterable[Any], document: str) -> Iterator[Fact]:
    """The facts in pyoxigraph's triples. `document` keeps its blank nodes apart from others'."""

    def name(term: Any) -> str:
        value: str = getattr(term, "value", "")  # A quoted triple has none.
        return value if ":" in value else f"{document} {value}"

    for triple in triples:
        predicate = triple.predicate.value
        if (relation := _TEXTS.get(predicate)) is not None:
            text = triple.object
            if hasattr(text, "language"):
                yield name(triple.subject), relation, text.value, (text.language or "").lower()
            elif relation == Relation.NOTE:
                yield name(triple.subject), Relation.NOTE_NODE, name(text), ""
        elif relation := _LINKS.get(predicate):
            yield name(triple.subject), relation, name(triple.object), ""
            if predicate == f"{_MESH}preferredConcept":
                yield name(triple.subject), Relation.NOTE_AT, name(triple.object), ""
        elif predicate in _TELLING:
            yield from _implied(name(triple.subject), predicate, triple.object)


def _implied(subject: str, predicate: str, term: Any) -> Iterator[Fact]:
    value = getattr(term, "value", "")
    if field := _FIELDS.get((predicate, value)):
        yield subject, Relation.FIELD, field, ""
    if relation := _MARKS.get((predicate, value)):
        yield subject, relation, "", ""
    elif predicate in _MEMBER_OF:
        yield subject, Relation.IN_SCHEME, "", ""
    elif predicate in _NARROWER:
        yield value, Relation.BROADER, subject, ""
    elif predicate in _REPLACED_BY and value and is_replaced(subject, value):
        yield subject, Relation.EXCLUDED, "", ""
    elif predicate in _MATCHES and "//id.loc.gov/" in subject and "//id.loc.gov/" not in value:
        yield value, Relation.ELSEWHERE, "", ""
    elif predicate in _MEMBERSHIP:
        # LC has written skos:member both ways round.
        for member, collection in ((subject, value), (value, subject)):
            if collection in _COLLECTIONS:
                yield member, *_COLLECTIONS[collection], ""
    elif predicate == _LABEL and _MESH_ENTRY.fullmatch(subject):
        yield subject, Relation.PREFERRED, value, (getattr(term, "language", "") or "").lower()
        if subject.rpartition("/")[2].startswith("Q"):
            yield subject, Relation.SUBDIVISION, "x", ""
