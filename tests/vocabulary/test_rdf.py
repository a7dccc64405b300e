import gzip
import json

import pyoxigraph
import pytest

from curator.errors import FileError
from curator.progress import Progress
from curator.subjects import Heading
from curator.vocabulary.library import import_vocabulary, list_vocabularies
from curator.vocabulary.vocabulary import Vocabulary

MESH = "http://id.nlm.nih.gov/mesh/vocab#"
PREFIXES = """
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix xl: <http://www.w3.org/2008/05/skos-xl#> .
@prefix mads: <http://www.loc.gov/mads/rdf/v1#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix : <http://example.org/> .
"""
CRAFTS = (
    PREFIXES
    + """
:crafts a skos:ConceptScheme ; skos:prefLabel "Craft terms"@en .
:lace a skos:Concept ; skos:prefLabel "Appliqué lace"@en, "Spitze"@de ;
    skos:altLabel "Tatting"@en ; skos:hiddenLabel "Aplikay"@en ; skos:broader :needlework .
:needlework a skos:Concept ; skos:prefLabel "Needlework"@en, "Handarbeit"@de .
:textiles a skos:Concept ; skos:prefLabel "Textiles"@en ; skos:narrower :lace .
:old a skos:Concept ; skos:prefLabel "Fancy work"@en ; owl:deprecated true .
:group a skos:Collection ; skos:prefLabel "By technique"@en .
:editor skos:prefLabel "The editors"@en .
"""
)
LACE = Heading(
    "Appliqué lace", "http://example.org/lace", "local", "en", ("Needlework", "Textiles")
)


def written_as(format):
    triples = pyoxigraph.parse(CRAFTS, pyoxigraph.RdfFormat.TURTLE)
    return pyoxigraph.serialize(triples, format=getattr(pyoxigraph.RdfFormat, format))


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("format", ["TURTLE", "N_TRIPLES", "RDF_XML", "JSON_LD"])
def test_every_syntax_gives_the_same_headings(load, format, pack):
    vocabulary = load(pack(written_as(format)))
    assert (vocabulary.info.name, vocabulary.info.count) == ("Craft terms", 3)
    assert vocabulary.find("tatting") == vocabulary.find("aplikay") == LACE
    assert not any(map(vocabulary.find, ["Fancy work", "By technique", "The editors"]))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_turtle_may_be_saved_by_notepad(load, encoding):
    assert load(CRAFTS.replace("\n", "\r\n").encode(encoding)).find("tatting") == LACE


def test_json_may_be_indented(load):
    assert load(json.dumps(json.loads(written_as("JSON_LD")), indent=2)).find("tatting") == LACE


def test_xml_may_be_in_the_encoding_that_it_declares(load):
    text = written_as("RDF_XML").decode().replace("UTF-8", "ISO-8859-1")
    assert load(text.encode("latin-1")).find("tatting") == LACE


def test_headings_come_in_the_chosen_language_where_they_have_it(load):
    lace = load(CRAFTS, language="DE").heading(LACE.uri)
    assert (lace.text, lace.language, lace.broader) == ("Spitze", "de", ("Handarbeit", "Textiles"))


def test_skos_xl_labels_are_read(load):
    vocabulary = load(
        PREFIXES
        + """:a xl:prefLabel :term ; xl:altLabel [ xl:literalForm "Pots"@en ] .
             :term xl:literalForm "Pottery"@en ."""
    )
    assert vocabulary.find("pots").text == "Pottery"


def test_indexing_grows_no_faster_than_the_vocabulary(tmp_path):
    class Counting(Progress):
        checks = 0

        def check(self):
            self.checks += 1  # SQLite calls this after each batch of its instructions.

    def work(size):
        source, progress = tmp_path / "large.ttl", Counting()
        concepts = (
            f""":c{n} a skos:Concept ; skos:prefLabel "Term {n}" ; skos:broader :c{n // 2} ;
                xl:altLabel [ xl:literalForm "Variant {n}" ] ; mesh:concept :c{n // 3} ."""
            for n in range(size)
        )
        source.write_text(f"@prefix mesh: <{MESH}> . {PREFIXES} {' '.join(concepts)}")
        import_vocabulary(source, progress)
        return progress.checks

    assert work(2000) < 5 * work(500)


def test_lcsh_s_subdivisions_and_cancelled_headings_are_left_out(load):
    vocabulary = load(
        PREFIXES
        + """@prefix lc: <http://id.loc.gov/authorities/subjects/> .
        lc:sh1 mads:authoritativeLabel "Alps"@en ; mads:hasVariant [ mads:variantLabel "Alpi" ] .
        lc:sh1-781 mads:authoritativeLabel "Alps"@en .
        lc:sh2 mads:authoritativeLabel "Social aspects"@en ;
            mads:isMemberOfMADSCollection lc:collection_Subdivisions .
        lc:sh3 a mads:DeprecatedAuthority ; mads:authoritativeLabel "Cookery"@en ."""
    )
    assert vocabulary.info.count == 1
    assert vocabulary.find("alpi").uri.endswith("/sh1")


def test_mesh_s_own_rdf_gives_descriptors_with_their_entry_terms(load):
    vocabulary = load(
        """@prefix m: <http://id.nlm.nih.gov/mesh/> .
        @prefix v: <http://id.nlm.nih.gov/mesh/vocab#> .
        @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
        m:D1 rdfs:label "Neoplasms"@en ; v:concept m:M1 ; v:broaderDescriptor m:D2 .
        m:M1 rdfs:label "Cancer"@en ; v:preferredTerm m:T1 . m:T1 v:prefLabel "Cancer"@en .
        m:D2 rdfs:label "Diseases"@en . m:D3 rdfs:label "Dropsy"@en ; v:active false .
        m:D1Q1 rdfs:label "Neoplasms/therapy"@en ."""
    )
    assert vocabulary.info.count == 2
    uri = "http://id.nlm.nih.gov/mesh/D1"
    assert vocabulary.find("cancer") == Heading("Neoplasms", uri, "mesh", "en", ("Diseases",))


BAD_FILES = {
    "turtle": (CRAFTS[:-20], "the RDF is broken"),
    "xml": (written_as("RDF_XML")[:-30], "the XML is broken"),
    "encoding": (written_as("RDF_XML").replace(b"UTF-8", b"Shift_JIS"), "Save it again as UTF-8"),
    "gzip": (gzip.compress(CRAFTS.encode())[:-30], "cut short"),
    "other xml": ("<?xml version='1.0'?><records/>", "not a SKOS vocabulary"),
    "json": ('{"@graph": []}\n{"@graph": [}\n{"@graph": []}', "JSON is broken at line 2"),
    "deep": ('{"a": ' * 100 + "1" + "}" * 100, "nested past the limit"),
    "deeper": ('{"a": ' * 100_000, "nested past the limit"),
    "empty": (PREFIXES, "no headings"),
    "long label": (PREFIXES + f':a skos:prefLabel "{"long " * 500}" .', "passes the limit"),
}


@pytest.mark.parametrize(("content", "cause"), BAD_FILES.values(), ids=BAD_FILES)
def test_a_bad_file_is_refused_whole(load, content, cause):
    with pytest.raises(FileError, match=cause):
        load(content)
    assert list_vocabularies() == []


def test_entities_abbreviate_but_cannot_multiply(load):
    def document(entities, label):
        return f"""<!DOCTYPE rdf:RDF [<!ENTITY e0 "http://example.org/">{entities}]>
            <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
                     xmlns="http://www.w3.org/2004/02/skos/core#">
            <Concept rdf:about="&e0;a"><prefLabel>{label}</prefLabel></Concept></rdf:RDF>"""

    assert load(document("", "Lace")).find("lace").uri == "http://example.org/a"
    nested = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    with pytest.raises(FileError, match="the XML is broken"):
        load(document(nested, "&e9;"))


@pytest.mark.parametrize(
    ("name", "count", "code", "typed", "text"),
    [
        ("ipsv_skos.rdf", 3080, "local", "LIBRARIES", "Libraries"),
        ("stw-skos.ttl", 6243, "stw", "arbeitslosigkeit", "Unemployment"),  # One is deprecated.
    ],
)
def test_real_vocabularies(shared, name, count, code, typed, text):
    with Vocabulary.open(import_vocabulary(shared / "vocabularies" / name)) as vocabulary:
        assert (vocabulary.info.count, vocabulary.info.code) == (count, code)
        assert vocabulary.find(typed).text == text
        assert vocabulary.find(typed).broader
