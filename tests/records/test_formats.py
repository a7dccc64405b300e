"""Each format gives its records' ids, titles, text and subjects, and keeps the originals."""

import gzip
import json
import re

import pytest

from curator.errors import FileError
from curator.io.markup import local_name, parse_xml
from curator.progress import Progress
from curator.records.read import holds_records, read_records
from curator.records.record import ExistingSubject
from tests.records.files import SAMPLES, read, sample, written, zipped

DC = 'xmlns:dc="http://purl.org/dc/elements/1.1/"'


@pytest.mark.parametrize(
    ("name", "kind", "ids", "subjects"),
    [
        ("dspace.csv", "dspace", ["7f1c-01", "7f1c-02"], ["coffee", "cake", "Coffeehouses"]),
        ("omeka.csv", "omeka", ["11", "12"], ["coffee", "cake"]),
        ("omeka.json", "jsonl", ["11", "12"], ["coffee", "cake"]),
        ("lines.jsonl", "jsonl", ["007", "12"], ["coffee", "cake"]),
        ("marc.xml", "marc", ["007", "012"], ["Coffeehouses--Austria"]),
        ("mods.xml", "mods", ["007", "012"], ["Coffeehouses--Austria"]),
        ("harvest.xml", "dc", ["oai:x:7", "oai:x:12"], ["coffee", "cake"]),
        ("marc.mrk", "marc", ["007", "012"], ["Coffeehouses--Austria"]),
        ("unimarc.xml", "unimarc", ["007", "012"], ["Coffeehouses--Austria"]),
        ("ead.xml", "ead", ["007", "012"], ["Coffeehouses--Austria"]),
        ("citations.ris", "citations", ["007", "012"], ["coffee", "cake"]),
        ("citations.bib", "citations", ["007", "012"], ["coffee", "cake"]),
    ],
)
@pytest.mark.parametrize("pack", [bytes, gzip.compress, lambda data: zipped({"export": data})])
def test_a_format_is_known_by_its_content(tmp_path, pack, name, kind, ids, subjects):
    path = written(tmp_path, pack(sample(name)))
    found = read_records(path)
    first, second = found.records
    assert found.source.kind == kind
    assert [first.id, second.id] == ids
    assert first.title == "Cafés of Vienna"
    assert [subject.text for subject in first.subjects] == subjects
    assert (second.title, second.text) == ("Trout streams", "Where the brown trout feeds.")
    assert list(found.records) == [first, second]
    assert holds_records(path)


def test_marc_leaves_out_what_describes_the_carrier_or_the_cataloguing():
    first, second = read(SAMPLES / "marc.xml")
    assert first.text == "Coffee, cake and newspapers."
    assert [(s.text, s.uri, s.vocabulary) for s in (*first.subjects, *second.subjects)] == [
        ("Coffeehouses--Austria", "http://example.org/sh1", "lcsh"),
        ("fishing", "", "yso/eng"),
    ]


@pytest.mark.parametrize(
    "name", ["marc.mrk", "unimarc.xml", "ead.xml", "citations.ris", "citations.bib"]
)
def test_a_record_keeps_its_text_and_the_language_that_it_states(name):
    first, second = read(SAMPLES / name)
    assert first.text == "Coffee, cake and newspapers."
    assert (first.language, second.language) == ("de", "")


def test_a_mods_subject_has_the_field_of_its_kind(tmp_path):
    subjects = """<subject><name type="corporate"><namePart>Post Office</namePart></name></subject>
        <subject><geographic>Wales</geographic><topic>Maps</topic></subject>"""
    (record,) = read(written(tmp_path, f"<mods>{subjects}</mods>"))
    assert [(s.text, s.field) for s in record.subjects] == [
        ("Post Office", "610"),
        ("Wales--Maps", "651"),
    ]


def test_dspace_authority_keys_become_uris():
    heading = read(SAMPLES / "dspace.csv")[0].subjects[-1]
    assert heading == ExistingSubject("Coffeehouses", "http://example.org/sh1", "lcsh")


def test_originals_are_whole():
    assert json.loads(read(SAMPLES / "plain.csv")[1].original)[3] == "2004"
    line = sample("lines.jsonl").splitlines()[0]
    assert read(SAMPLES / "lines.jsonl")[0].original == line
    element = parse_xml(read(SAMPLES / "harvest.xml")[0].original)
    assert [local_name(child) for child in element] == ["title", "description", "subject", "rights"]


@pytest.mark.parametrize("name", ["marc.xml", "mods.xml", "harvest.xml"])
@pytest.mark.parametrize("fault", [b"& <", b"& so;", b"&nbsp;", b"\x1b", b"\xe9 ", b"<b>"])
def test_broken_xml_loses_only_its_own_record(tmp_path, name, fault):
    progress = Progress()
    broken = sample(name).replace(b"Coffee,", b"Coffee " + fault)
    assert [r.title for r in read(written(tmp_path, broken), progress)] == ["Trout streams"]
    assert len(progress.warnings) == 1
    assert "record 1 is damaged" in progress.warnings[0]


@pytest.mark.parametrize(
    "name",
    [
        "marc.xml",
        "mods.xml",
        "harvest.xml",
        "marc.mrk",
        "citations.ris",
        "lines.jsonl",
        "omeka.json",
    ],
)
def test_files_that_were_joined_end_to_end_all_load(tmp_path, name):
    document = sample(name).decode().encode("utf-8-sig")
    document = document.replace(b"\n", b"") if name.endswith(".xml") else document
    titles = [record.title for record in read(written(tmp_path, document * 2))]
    assert titles == ["Cafés of Vienna", "Trout streams"] * 2


def test_one_page_of_a_harvest_is_said_to_be_so(tmp_path):
    progress, token = Progress(), b"<resumptionToken>2</resumptionToken></ListRecords>"
    page = sample("harvest.xml").replace(b"</ListRecords>", token)
    assert len(read(written(tmp_path, page), progress)) == 2
    assert "one page of a harvest" in progress.warnings[0]


def test_marcxml_in_an_sru_response(tmp_path):
    record = read(SAMPLES / "marc.xml")[1]
    sru = b"""<searchRetrieveResponse xmlns="http://www.loc.gov/zing/srw/"><records><record>
        <recordData>%s</recordData></record></records></searchRetrieveResponse>"""
    assert read(written(tmp_path, sru % record.original)) == [record]


def test_omeka_classic_json(tmp_path):
    texts = [{"text": "Moon maps", "element": {"id": 50, "name": "Title"}}]
    item = {"id": 4, "item_type": {"name": "Image"}, "tags": [{"name": "moon"}]}
    (record,) = read(written(tmp_path, json.dumps([item | {"element_texts": texts}])))
    assert (record.id, record.title, record.subjects) == (
        "4",
        "Moon maps",
        (ExistingSubject("moon"),),
    )


def test_a_record_without_an_id_cannot_take_that_of_another(tmp_path):
    items = "<i><dc:title>A</dc:title></i><i><dc:identifier>1</dc:identifier></i>"
    assert [r.id for r in read(written(tmp_path, f"<r {DC}>{items}</r>"))] == ["#1", "1"]


def test_omeka_classic_xml(tmp_path):
    item = """<item xmlns="http://omeka.org/schemas/omeka-xml/v5" itemId="4"><elementSetContainer>
        <elementSet><elementContainer><element><name>Title</name><elementTextContainer>
        <elementText><text>Moon maps</text></elementText></elementTextContainer></element>
        </elementContainer></elementSet></elementSetContainer>
        <tagContainer><tag><name>moon</name></tag></tagContainer></item>"""
    (record,) = read(written(tmp_path, item))
    assert (record.id, record.title, record.subjects) == (
        "4",
        "Moon maps",
        (ExistingSubject("moon"),),
    )


ITEMS = [{"id": 1, "title": "Cats", "authors": [{"name": "X"}]}, {"id": 2, "title": "Dogs"}]
PAGES = [{"count": 2, "results": [item]} for item in ITEMS]


@pytest.mark.parametrize(
    "content",
    [
        json.dumps(ITEMS),
        json.dumps({"facets": [{"n": 1}], "items": ITEMS}),
        json.dumps({"count": 2, "books": ITEMS}, indent=2),
        "\n".join(json.dumps(item, indent=2) for item in ITEMS),
        "// exported today\n" + ",\n".join(map(json.dumps, ITEMS)),
        "```json\n" + json.dumps(ITEMS, indent=2) + "\n```\n",
        "\r\n\r\n".join(map(json.dumps, ITEMS)).encode("utf-16"),
        "".join(json.dumps([item]) for item in ITEMS),
        "\n".join(map(json.dumps, PAGES)),
        "\n".join(json.dumps(page, indent=2) for page in PAGES),
        json.dumps(PAGES),
        json.dumps({"data": ITEMS, "included": [{"data": [{"id": 9}]}]}),
        "\n".join(json.dumps(item | {"items": [{"barcode": 9}]}, indent=2) for item in ITEMS),
    ],
)
def test_json_however_it_is_laid_out(tmp_path, content):
    records = read(written(tmp_path, content))
    assert [(r.id, r.title) for r in records] == [("1", "Cats"), ("2", "Dogs")]


def test_a_key_that_only_late_objects_have_is_read(tmp_path):
    items = [{"id": n, "title": "Map"} for n in range(300)] + [{"id": "z", "abstract": "Craters"}]
    assert read(written(tmp_path, "\n".join(map(json.dumps, items))))[-1].text == "Craters"


def test_a_broken_line_is_reported_once_and_keeps_its_place(tmp_path):
    progress = Progress()
    found = read_records(written(tmp_path, '{"title": "A"}\n{"title":\n{"title": "C"}'), progress)
    for _ in range(2):
        assert [(r.id, r.title) for r in found.records] == [("1", "A"), ("3", "C")]
    assert progress.warnings == [
        "records: record 2 is damaged and was left out: line 2 is not a JSON object."
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"id,title\n", "no records"),
        (b"\x80\x04\x95\x05\0\0\0", "pickle"),
        (b"PMID- 7\nTI  - Cats\n", "Export it as RIS"),
        (b"RT Book\nT1 Cats\n", "Export it as RIS"),
        (b"000000007 FMT   L BK\n000000007 24510 L $$aCats\n", "Export it as .mrc"),
        (b"00366nam  22001698a 4500\n001 7\n245 10 $a Cats\n", "Export it as .mrc"),
        (b'[{"leader": "00366nam  22001698a 4500", "fields": []}]', "Export it as .mrc"),
        (b"@prefix dc: <http://purl.org/dc/terms/> .\n", "Turtle"),
        (b'"id,title"\n"7,Cats"\n', "columns are not separated"),
        (b"id^title\n7^Cats\n", "columns are not separated"),
        (b"<table><tr><td>Cats</td></tr></table>", "a table in HTML"),
        (b"<!DOCTYPE html><html><p>Sign in</p>", "web page"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "Save it as XLSX"),
        (b"<notes><note/></notes>", "no MARCXML, MODS, Dublin Core or EAD"),
        (b'{"a": {"title": "Cats"}, "b": {"title": "Dogs"}}', "one object"),
        (b"a," * 20_000 + b"\n" + b"b," * 20_000, "limit of 16,384 columns"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_is_named(tmp_path, content, cause):
    path = written(tmp_path, content)
    with pytest.raises(FileError) as refusal:
        read(path)
    assert cause in refusal.value.cause
    assert not holds_records(path)


@pytest.mark.parametrize(
    "content",
    [
        f"<r {DC}><dc:subject>Arts &amp;amp; crafts; Wax</dc:subject></r>",
        "TY  - BOOK\nKW  - Arts &amp; crafts; Wax\nER  - \n",
        "@book{a,\nkeywords={Arts &amp; crafts, Wax}}",
        "id,title,subjects\n1,Bees,\"['Arts & crafts', 'Wax']\"\n",
    ],
    ids=["Dublin Core", "RIS", "BibTeX", "pandas"],
)
def test_a_list_of_subjects_is_split_between_them(tmp_path, content):
    (record,) = read(written(tmp_path, content))
    assert [subject.text for subject in record.subjects] == ["Arts & crafts", "Wax"]


@pytest.mark.parametrize(
    ("stated", "code"),
    [("en_US", "en"), ("no", "no"), ("En français", "fr"), ("No linguistic content", "")],
)
def test_the_language_that_a_record_states(tmp_path, stated, code):
    assert read(written(tmp_path, f"id,title,language\n1,Bees,{stated}\n"))[0].language == code


@pytest.mark.parametrize("name", ["marc.xml", "mods.xml"])
@pytest.mark.parametrize("attribute", [b'xmlns=""', b'xlink:href="x"'])
def test_a_record_that_is_careless_of_namespaces_loads_whole(tmp_path, name, attribute):
    progress = Progress()
    content = re.sub(rb"<(record|mods)>", rb"<\1 %s>" % attribute, sample(name), count=1)
    first, second = read(written(tmp_path, content), progress)
    assert (first.id, second.id, progress.warnings) == ("007", "012", [])
    assert local_name(parse_xml(first.original)) in ("record", "mods")


def test_xml_that_is_not_in_its_declared_encoding_can_be_named_even_if_broken(tmp_path):
    progress, text = Progress(), sample("mods.xml").decode()
    read(written(tmp_path, text.encode("cp1252")), progress)
    assert "name the real one with --encoding" in progress.warnings[0]
    broken = text.replace("Coffee,", "& <").replace("Trout", "Été").encode("cp1252")
    assert read(written(tmp_path, broken), encoding="cp1252")[0].title == "Été streams"


def test_every_whole_record_of_a_long_broken_file_is_salvaged(tmp_path):
    mods = "<mods><titleInfo><title>{}</title></titleInfo><note>{}</note></mods>"
    titles = [str(n) for n in range(3000)]
    records = "".join(mods.format(title, "x" * (90_000 if title == "9" else 7)) for title in titles)
    path = written(tmp_path, f"<modsCollection>{mods.format('<', '')}{records}</modsCollection>")
    assert [record.title for record in read(path)] == titles
