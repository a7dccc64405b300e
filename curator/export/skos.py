"""The approved labels as a SKOS concept scheme."""

from collections.abc import Iterator
from typing import IO

from pyoxigraph import Literal, NamedNode, RdfFormat, Triple, serialize

from curator.errors import CuratorError
from curator.export.concepts import heading_of, own_uris, scheme_uri
from curator.export.interface import Export, Format
from curator.export.xml_records import FORBIDDEN
from curator.subjects import Subject

_SKOS = "http://www.w3.org/2004/02/skos/core#"
_DCTERMS = "http://purl.org/dc/terms/"
_TYPE = "http://www.w3.org/1999/02/22-rdf-syntax-ns#type"


def _triples(export: Export) -> Iterator[Triple]:
    def triple(subject: str, predicate: str, value: str | Literal) -> Triple:
        target = NamedNode(value) if isinstance(value, str) else value
        return Triple(NamedNode(subject), NamedNode(predicate), target)

    project, concepts, scheme = export.project, own_uris(export), scheme_uri(export)
    if not all(map(_is_iri, [scheme, *concepts.values()])):
        raise CuratorError(f"“{scheme}” is not a valid web address.")
    yield triple(scheme, _TYPE, f"{_SKOS}ConceptScheme")
    yield triple(scheme, f"{_DCTERMS}title", _literal(project.path.stem))
    reviews = project.reviews()
    for subject, concept in concepts.items():
        heading = heading_of(subject)
        language = heading.language if heading else ""
        yield triple(concept, _TYPE, f"{_SKOS}Concept")
        yield triple(concept, f"{_SKOS}prefLabel", _literal(subject.label, language))
        yield triple(concept, f"{_SKOS}inScheme", scheme)
        yield triple(concept, f"{_SKOS}topConceptOf", scheme)
        if heading and heading.uri:
            yield triple(concept, f"{_SKOS}closeMatch", heading.uri)
        for topic_id in export.subjects[subject]:
            words = ", ".join(reviews[topic_id].kept_words(project.topics[topic_id]))
            yield triple(concept, f"{_SKOS}note", _literal(f"Topic {topic_id}: {words}"))


def _literal(text: str, language: str = "") -> Literal:
    text = FORBIDDEN.sub("", text)
    try:
        return Literal(text, language=language or None)
    except ValueError:  # A vocabulary's file may name its language in any way.
        return Literal(text)


def _is_iri(text: str) -> bool:
    try:
        NamedNode(text)
    except ValueError:
        return False
    return True


def _objection(subject: Subject) -> str | None:
    heading = heading_of(subject)
    if heading and heading.uri and not _is_iri(heading.uri):
        return f"its heading’s identifier “{heading.uri}” is not a URI."
    return None


def _write(export: Export, stream: IO[bytes]) -> None:
    by_suffix = {".rdf": RdfFormat.RDF_XML, ".xml": RdfFormat.RDF_XML, ".nt": RdfFormat.N_TRIPLES}
    syntax = by_suffix.get(export.suffix, RdfFormat.TURTLE)
    prefixes = {"skos": _SKOS, "dcterms": _DCTERMS}
    stream.write(serialize(list(_triples(export)), format=syntax, prefixes=prefixes) or b"")


FORMAT = Format(
    name="skos",
    title="SKOS vocabulary",
    destination="A vocabulary or indexing tool",
    about="Your approved labels as a concept scheme, each with its topic’s words.",
    suffixes=(".ttl", ".rdf", ".nt"),
    write=_write,
    steps=("Load the file into a vocabulary editor or browser, such as VocBench or Skosmos.",),
    options=("base_uri",),
    needs_records=False,
    per_record=False,
    by_id=False,
    objection=_objection,
)
