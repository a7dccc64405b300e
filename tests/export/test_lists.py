"""Spreadsheets, SKOS, Annif and the report."""

import openpyxl
import pytest
import rdflib
from lxml import html
from rdflib.namespace import RDF, SKOS

from curator.export import lists
from curator.progress import Progress
from curator.project.advising import refresh_advice
from curator.project.decisions import decide, set_note, strike
from curator.project.verdicts import set_tags
from curator.subjects import Subject
from tests.export.cases import POLLINATORS, TABLE, csv_rows, exported, reviewed, written

TAG_ROWS = [
    ["record_id", "title", "label", "topic_id", "weight", "uri", "vocabulary", "confidence"],
    ["001", "Lace", "Fabric", "0", "0.5", "", "", ""],
    ["001", "Lace", "Pollinators", "1", "0.3", POLLINATORS.uri, "lcsh", ""],
    ["002", "Trout", "Pollinators", "1", "0.9", POLLINATORS.uri, "lcsh", ""],
]


@pytest.fixture
def project(tmp_path):
    with reviewed(tmp_path, TABLE, ["Fabric", POLLINATORS]) as made:
        yield made


def graph_of(project, file="out.ttl", **options):
    return rdflib.Graph().parse(exported(project, "skos", file, **options).files[0])


def test_tags_csv_holds_exactly_the_approved_tags(project):
    data = written(project, "tags-csv")
    assert data.startswith(b"\xef\xbb\xbf") and csv_rows(data) == TAG_ROWS
    assert csv_rows(written(project, "tags-csv", threshold=0.5)) == [*TAG_ROWS[:2], TAG_ROWS[3]]


def test_topics_csv_gives_advice_and_decisions_but_only_approved_labels(project):
    refresh_advice(project, Progress())
    set_note(project, "0", "@ask a colleague")
    header, *rows = csv_rows(written(project, "topics-csv"))
    topics = {row[0]: dict(zip(header, row, strict=True)) for row in rows}
    assert {id: (t["decision"], t["label"], t["records"]) for id, t in topics.items()} == {
        "0": ("approved", "Fabric", "1"),
        "1": ("approved", "Pollinators", "2"),
        "2": ("unreviewed", "", "0"),
        "3": ("junk", "", "0"),
    }
    qualities = [float(topic["quality"]) for topic in topics.values()]
    assert qualities == sorted(qualities, reverse=True)
    assert topics["0"]["note"] == "'@ask a colleague"


def test_a_formula_in_an_id_or_title_is_neutralised(tmp_path):
    with reviewed(tmp_path, TABLE.replace("001,Lace", "-1,=A1")) as project:
        assert csv_rows(written(project, "tags-csv"))[1][:2] == ["'-1", "'=A1"]


def test_a_workbook_keeps_ids_as_text_and_goes_on_to_another_sheet(project, monkeypatch):
    monkeypatch.setattr(lists, "_SHEET_ROWS", 3)
    book = openpyxl.load_workbook(exported(project, "xlsx", "out.xlsx").files[0])
    assert book.sheetnames == ["Tags", "Tags 2", "Topics", "Topics 2"]
    assert list(book["Tags"].values)[1] == ("001", "Lace", "Fabric", "0", 0.5, None, None, None)
    assert [row[0] for row in book["Tags 2"].values] == ["record_id", "002"]


@pytest.mark.parametrize("file", ["out.ttl", "out.rdf", "out.nt"])
def test_skos_has_one_concept_for_each_approved_label(project, file):
    decide(project, ["2"], "approved", "fabric")
    strike(project, "0", "patient")
    graph = graph_of(project, file)
    (scheme,) = graph.subjects(RDF.type, SKOS.ConceptScheme)
    concepts = {label: concept for concept, label in graph.subject_objects(SKOS.prefLabel)}
    fabric, bees = rdflib.Literal("Fabric"), rdflib.Literal("Pollinators", "en")
    assert set(concepts) == {fabric, bees}
    assert set(graph.subjects(SKOS.inScheme, scheme)) == set(concepts.values())
    assert list(graph.subject_objects(SKOS.closeMatch)) == [
        (concepts[bees], rdflib.URIRef(POLLINATORS.uri))
    ]
    first, second = sorted(graph.objects(concepts[fabric], SKOS.note))
    assert "silk, lace" in first and "patient" not in first and "church" in second


def test_a_labels_uri_never_changes(project):
    def uri(**options):
        return str(
            graph_of(project, **options).value(None, SKOS.prefLabel, rdflib.Literal("Fabric"))
        )

    assert uri() == "urn:uuid:d83985d8-7344-5f1e-b900-404d401f73e0"
    decide(project, ["0"], "junk")
    decide(project, ["2"], "approved", "Fabric")
    assert uri() == "urn:uuid:d83985d8-7344-5f1e-b900-404d401f73e0"
    assert uri(base_uri="https://example.org/t") == "https://example.org/t/cd83985d87344"


def test_annif_gets_a_corpus_and_the_vocabulary_that_it_uses(project):
    decide(project, ["0"], "approved", "Crafts")
    corpus, vocabulary = exported(project, "annif", "out.tsv").files
    assert vocabulary.name == "out-vocabulary.tsv"
    uris = {
        line.split("\t")[1]: line.split("\t")[0] for line in vocabulary.read_text().splitlines()
    }
    assert uris["Pollinators"] == f"<{POLLINATORS.uri}>" and len(uris) == 2
    assert corpus.read_text().splitlines() == [
        f"Lace On making lace by hand\t{uris['Pollinators']} {uris['Crafts']}",
        f"Trout On catching trout in streams\t{uris['Pollinators']}",
    ]


def test_the_report_gives_method_decisions_and_coverage_and_loads_nothing(project):
    refresh_advice(project, Progress())
    set_tags(project, Subject("Fabric"), [2], True)
    page = html.fromstring(written(project, "report"))
    assert [h.text for h in page.iter("h2")] == ["Method", "Coverage", "Decisions"]
    text = " ".join(page.body.text_content().split())
    for expected in (
        "2 of 4 topics approved",
        "100% of 3 records tagged",
        "4 new subject tags",
        "WordNet",
        "at least 0.2",
        "1 tag was added or confirmed and 0 removed",
        "2 of those had no subject before",
        "Rejected as junk: 1",
    ):
        assert expected in text
    assert not page.xpath("//script | //link | //*[@src or @href]")
