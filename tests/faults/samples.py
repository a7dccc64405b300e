"""Small valid files for every reader, and seeded ways to spoil them."""

import bz2
import gzip
import io
import json
import re
import zipfile
from pathlib import Path

import pymarc
import pyoxigraph
import xlsxwriter

from tests.importing import samples as topics
from tests.projects import TOPICS
from tests.records import files

_RECORDS = Path(__file__).parents[1] / "records" / "samples"
_PIECES = [
    *(sign.encode() for sign in "\t\n\r\0,;\"' []{}()<>&:-=#|\\0²٣\x1b\x1d\x1e\x1f\ufeff\u2028"),
    *(b"", b"\xff", b"\xc3", b"\\ud800", b"&#0;", b"&#xD800;", b"Topic 1", b"[" * 2000),
]
_VALUES = b'0 -1 2.5 nan NaN inf 1e999 1e-999 99999999 null true [] {} "" [[]] "\\ud800"'.split()
_VALUES += [b"", b"9" * 30, b"9" * 5000, "²".encode()]
_TOKEN = re.compile(rb'"[^"\n]*"|\[[^\[\]]*\]|\{[^{}]*\}|[\w.]+')
_SKOS = """@prefix : <https://example.org/> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix xl: <http://www.w3.org/2008/05/skos-xl#> .
:crafts a skos:ConceptScheme ; skos:prefLabel "Crafts"@en .
:lace a skos:Concept ; skos:prefLabel "Lace--History"@en, "Spitze"@de ; skos:broader :cloth .
:cloth a skos:Concept ; xl:prefLabel [ xl:literalForm "Cloth"@en ] ; skos:altLabel "Étoffe"@fr .
"""
_STATE = """#doc source pos typeindex type topic
#alpha : 0.5 0.5 0.5
#beta : 0.01
""" + "".join(
    f"{n} {topics.NAMES[n]} {at % 5} {at} {word} {n}\n"
    for at, (n, word, _) in enumerate(topics.TRIPLES)
)


def mutated(data, chance):
    """The file with one to three faults. In an archive they are mostly in what it holds."""
    if data.startswith(b"\x1f\x8b") and chance.random() < 0.7:
        return gzip.compress(mutated(gzip.decompress(data), chance), mtime=0)
    if data.startswith(b"PK") and chance.random() < 0.7:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = {name: archive.read(name) for name in archive.namelist()}
        name = chance.choice([name for name in parts if "theme" not in name])
        return files.zipped(parts | {name: mutated(parts[name], chance)})
    for _ in range(chance.choice([1, 1, 2, 3])):
        data = chance.choice([_splice, _change_a_value, _move_a_line])(data, chance)
    return data


def _splice(data, chance):
    at = chance.randrange(len(data) + 1)
    piece = chance.choice(_PIECES) if chance.random() < 0.8 else chance.randbytes(1)
    return data[:at] + piece + data[at + chance.choice([0, 1, 1, 1, 5, 40, len(data)]) :]


def _change_a_value(data, chance):
    token = _TOKEN.search(data, chance.randrange(len(data) + 1))
    if token is None:
        return data
    quote = b'"' if token[0].startswith(b'"') and chance.random() < 0.5 else b""
    return data[: token.start()] + quote + chance.choice(_VALUES) + quote + data[token.end() :]


def _move_a_line(data, chance):
    lines = data.split(b"\n")
    line = lines.pop(chance.randrange(len(lines)))
    for _ in range(chance.randrange(3)):
        lines.insert(chance.randrange(len(lines) + 1), line)
    return b"\n".join(lines)


def models():
    names, words, weights = zip(*topics.TRIPLES, strict=True)
    groups = [f"Topic{n + 1}" for n in names]
    table = {"Term": words, "logprob": [-1 / w for w in weights], "Category": groups}
    ldavis = json.dumps({"tinfo": table, "topic.order": [2, 1, 3]})
    bertopic = {"topic_representations": dict(enumerate(topics.PAIRS)), "topics": [0, 2, -1, 1]}
    return _named(topics.MODELS.values()) | {
        "state.gz": gzip.compress(_STATE.encode(), mtime=0),
        "lda.json": ldavis.encode(),
        "lda.html": f"<html><script>var ldavis_data = {ldavis};</script></html>".encode(),
        "topics.json": json.dumps(bertopic).encode(),
        "topics.xlsx": _workbook([("topic", "word", "weight"), *topics.TRIPLES]),
    }


def doc_topics():
    whole = {name: data for name, data in models().items() if name in ("state.gz", "topics.json")}
    return whole | _named([*topics.DOC_TOPICS.values(), *topics.NAMELESS_DOC_TOPICS.values()])


def records():
    found = {path.name: path.read_bytes() for path in sorted(_RECORDS.iterdir())}
    marc = b"".join(r.as_marc() for r in pymarc.parse_xml_to_array(str(_RECORDS / "marc.xml")))
    return found | {
        "utf8.mrc": marc,
        "marc8.mrc": marc.replace(b"nam a22", b"nam  22").replace("é".encode(), b"\xe2e"),
        "book.xlsx": _workbook([("id", "title"), (7, "Cafés")]),
        "book.xls": files.old_workbook(Sheet=[("id", "title"), ((7, "000"), "Cafés")]),
        "unimarc.mrc": files.exchange_form("unimarc.xml"),
        "cafes.pdf": files.pdf("Cafés of Vi-\nenna", "Trout"),
        "all.zip": files.zipped({"a.pdf": files.pdf("Cafés"), "b.txt": "Trout"}),
        "book.zip": files.zipped({"a.ris": found["citations.ris"]}),
        "plain.csv.gz": gzip.compress(found["plain.csv"], mtime=0),
        "utf16.csv": found["plain.csv"].decode().encode("utf-16"),
    }


def vocabularies():
    syntaxes = pyoxigraph.RdfFormat
    labelled = _SKOS.replace('[ xl:literalForm "Cloth"@en ]', ":form")
    triples = list(
        pyoxigraph.parse(f'{labelled} :form xl:literalForm "Cloth"@en .', syntaxes.TURTLE)
    )
    rows = [("uri", "label_en"), ("https://example.org/1", "Lace"), ("urn:x:2", "Cafés")]
    return {
        "skos.ttl": _SKOS.encode(),
        "skos.nt.gz": gzip.compress(
            pyoxigraph.serialize(triples, None, syntaxes.N_TRIPLES), mtime=0
        ),
        "skos.rdf": pyoxigraph.serialize(triples, None, syntaxes.RDF_XML),
        "annif.tsv": b"<https://example.org/1>\tLace\t746\n<https://example.org/2>\tCloth\n",
        "list.csv": "\n".join(map(",".join, rows)).encode(),
        "list.xlsx": _workbook(rows),
    }


def reference_sources():
    texts = {
        "plain.txt": "Silk, lace and café-au-lait.\n\nThe x-ray of 1,000 trout.\n",
        "page.html": "<!doctype html><title>Silk</title><p>Lace &amp; wool<script>x</script></p>",
        "dump.xml": '<mediawiki><namespace key="6">File</namespace><page><title>Silk</title><ns>0'
        "</ns><revision><text>'''Silk''' is [[cloth|a cloth]] {{cite|a={{b}}}} [[File:a|b]]\n"
        "{|\n|a\n|}\n==Use==\n&lt;ref&gt;c&lt;/ref&gt; lace</text></revision></page></mediawiki>",
        "pubmed.xml": "<PubmedArticleSet><MedlineCitation><Article><ArticleTitle>CO<sub>2</sub>"
        "</ArticleTitle><Abstract><AbstractText>Silk sutures</AbstractText></Abstract></Article>"
        "</MedlineCitation></PubmedArticleSet>",
        "wiki_00": '<doc id="1" title="Silk">\nSilk &amp; <a href="x">lace</a>\n</doc>\n',
        "3gm-0001": "silk and lace\t40\nsilk and wool\t50\n<S> silk is\t60\n",
        "books": "silk lace\t1900,4,2\t1901,5,3\nsilk wool\t1900,7,1\nwool lace\t1950,1,1\n",
        "texts.jsonl": '{"id": 1, "text": "silk and lace"}\n{"id": 2, "text": "trout"}\n',
        "texts.csv": 'id,text\n1,"silk, lace and wool"\n2,trout in the river\n',
    }
    found = {name: text.encode() for name, text in texts.items()}
    return found | {
        "dump.xml.bz2": bz2.compress(found["dump.xml"]),
        "all.zip": files.zipped({name: found[name] for name in ("plain.txt", "texts.csv")}),
        "catalogue.mrc": records()["utf8.mrc"],
    }


def ratings():
    rows = [
        ("Rater", "Topic", "Words", "Rating", "Best word", "Worst words", "Label"),
        ("A", "0", TOPICS[0], "3", "silk", "patient", "Cloth"),
        ("B", "3", TOPICS[3], "1", "", "", ""),
    ]
    return {
        "ratings.csv": "\n".join(map(",".join, rows)).encode(),
        "ratings.xlsx": _workbook(rows),
        "intrusion.csv": b"Name;A\n\nTest;Topic;Words;Odd word\n"
        b"closest-1;0;cotton, lace, wool, silk, trout, embroidery;silk\n",
    }


def _named(texts):
    return {f"{number}.txt": text.encode() for number, text in enumerate(texts)}


def _workbook(rows):
    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
    return out.getvalue()
