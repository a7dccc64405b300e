"""What a site's files hold, and what they never do."""

import json
from dataclasses import replace

import pytest
from lxml import html

from curator.errors import Cancelled, CuratorError
from curator.export.run import ExportOptions, export, plan, preview
from curator.export.site import pages
from curator.export.site.entries import LONGEST_TEXT, link_to
from curator.progress import Progress
from curator.project.decisions import decide
from curator.project.guard import NeedsConsent
from curator.project.verdicts import set_tags
from curator.records.record import Record
from curator.subjects import Heading, Subject
from tests.export.cases import (
    DUBLIN_CORE,
    MARC,
    MODS,
    TABLE,
    exported,
    marc_record,
    refusal,
    reviewed,
    updated,
    written,
)
from tests.projects import collection_of, make_project

WITH_NOTES = """id,title,abstract,donor,status
a1,Lace,On making lace by hand,Ms Zanzibar,public
a2,Trout,On catching trout in streams,Mr Quixote,public
a3,Numerals,On counting like a Roman,,public
"""


def site_of(project, **options):
    return exported(project, "site", "site", **options).files[0]


def everything_in(site):
    """The names and contents of the files that hold data, in lower case."""
    files = [file for file in site.rglob("*.*") if file.parent.name != "assets"]
    return " ".join(f"{file.name} {file.read_text('utf-8')}" for file in files).lower()


def records_in(site):
    return json.loads((site / "data" / "records-0.js").read_text("utf-8").partition("=")[2])


def page_of(site, stem):
    return html.fromstring(
        min(site.glob(f"subjects/{stem}*"), key=lambda f: len(f.name)).read_bytes()
    )


def titles_on(page):
    return page.xpath("//ol/li/h3/a/text()")


def test_a_subjects_page_lists_its_records_surest_first_and_its_relations(tmp_path):
    labels = [Heading("Fabric", "https://example.org/1", "local", broader=("Fishing",)), "Fishing"]
    with reviewed(tmp_path, TABLE, labels) as project:
        site = site_of(project, record_url="https://example.org/r/{id}")
    fishing = page_of(site, "fishing")
    assert titles_on(fishing) == ["Trout", "Lace"]
    assert fishing.xpath("//a[@class='out']/@href")[0] == "https://example.org/r/002"
    related = " ".join(fishing.find_class("related")[0].text_content().split())
    assert related.startswith("Fabric Narrower · 1 record · 1 in both")
    for file in site.rglob("*.html"):
        for link in html.fromstring(file.read_bytes()).xpath("//@href | //@src | //@action"):
            if not link.startswith(("#", "data:", "https://example.org/")):
                assert (file.parent / link.partition("?")[0]).is_file()


def test_long_lists_go_on_to_further_pages(tmp_path, monkeypatch):
    monkeypatch.setattr(pages, "_RECORDS_ON_A_PAGE", 1)
    monkeypatch.setattr(pages, "_SUBJECTS_ON_A_PAGE", 1)
    monkeypatch.setattr(pages, "_FEATURED", 0)
    with reviewed(tmp_path, TABLE) as project:
        site = site_of(project)
    (following,) = page_of(site, "fishing").xpath("//a[@rel='next']/@href")
    assert titles_on(html.fromstring((site / "subjects" / following).read_bytes())) == ["Lace"]
    fronts = [(site / name).read_text("utf-8") for name in ("index.html", "index-2.html")]
    assert [("Fabric" in page, "Fishing" in page) for page in fronts] == [(1, 0), (0, 1)]


def test_it_says_who_assigned_each_tag(tmp_path):
    with reviewed(tmp_path, TABLE, ["Crafts", "Fishing"]) as project:
        set_tags(project, Subject("Fishing"), [1], True)
        lace, trout, _ = preview(project, "site", ExportOptions(), Progress())
        site = site_of(project)
    assert "Crafts (from the catalogue)" in lace.after and "Fishing (automatic)" in lace.after
    assert "Fishing (checked by a librarian)" in trout.after
    tags = [" ".join(tag.text_content().split()) for tag in page_of(site, "fish").find_class("tag")]
    assert tags == ["Fishing", "Crafts", "Fishing auto"]


def test_a_cataloguers_subdivided_heading_puts_a_record_under_the_subject(tmp_path):
    with reviewed(tmp_path, TABLE.replace("Roman,", "Roman,Fishing--Rome")) as project:
        assert titles_on(page_of(site_of(project), "fishing")) == ["Numerals", "Trout", "Lace"]


def test_a_withdrawn_tag_does_not_return_as_a_cataloguers(tmp_path):
    with reviewed(tmp_path, MARC) as project:
        updated(project, written(project, "marc"))
        decide(project, ["0"], "junk")
        site = site_of(project)
    assert "fabric" not in everything_in(site)
    assert "2 records, machine-assigned" in page_of(site, "fishing").text_content()


@pytest.mark.parametrize(
    "source",
    [
        WITH_NOTES.replace("Zanzibar,public", "Zanzibar,withdrawn"),
        "o:id,o:is_public,dcterms:title\n11,0,Lace\n12,1,Trout\n13,1,Numerals\n",
        marc_record("001 000", "245 10$aLace.", "942   $n1") + MARC[MARC.index(b"\x1d") + 1 :],
    ],
    ids=["table", "omeka", "koha"],
)
def test_a_private_record_leaves_no_trace_nor_does_a_subject_that_only_it_has(tmp_path, source):
    with reviewed(tmp_path, source) as project:
        shown = preview(project, "site", ExportOptions(), Progress())
        notes = plan(project, "site", ExportOptions(), Progress()).notes
        published = everything_in(site_of(project))
    assert [each.record.title for each in shown] == ["Trout", "Numerals"]
    assert "marked private, suppressed or withdrawn (1 record)" in notes[0]
    assert "trout" in published and "fabric" not in published
    assert "lace" not in published.replace("placeholder", "")


def test_an_update_without_the_status_column_makes_no_record_public(tmp_path):
    with reviewed(tmp_path, WITH_NOTES.replace("Zanzibar,public", "Zanzibar,private")) as project:
        updated(project, "id,title,abstract\na1,Lace,On making lace\na2,Trout,On trout\n")
        assert [record["id"] for record in records_in(site_of(project))] == ["a2", "a3"]
        updated(project, WITH_NOTES)
        assert len(records_in(site_of(project))) == 3


def test_a_record_that_is_there_twice_is_shown_once_and_a_shared_id_hides_none(tmp_path):
    records = [Record(*each.split()) for each in ("a Lace", "a Lace", "b Trout", "b Pike")]
    collection = replace(collection_of([]), records=records)
    with make_project(
        tmp_path / "p.curator", weights=[[1, 0, 0, 0]] * 4, records=collection
    ) as project:
        decide(project, ["0"], "approved", "Fabric")
        report = exported(project, "site")
    assert "To publish: 3 records" in report.done.headline
    assert titles_on(page_of(report.files[0], "fabric")) == ["Lace", "Trout", "Pike"]


def test_only_the_previewed_fields_are_published(tmp_path):
    with reviewed(tmp_path, WITH_NOTES) as project:
        usual = everything_in(site_of(project))
        shown = preview(project, "site", ExportOptions(fields=("DONOR",)), Progress())[1]
        chosen = everything_in(site_of(project, fields=("DONOR",)))
        with pytest.raises(CuratorError, match=r"no field “giver”.*“donor”"):
            site_of(project, fields=("giver",))
    assert "streams" in usual and '"a2"' in usual and "quixote" not in usual
    assert shown.after == "Title: Trout\nSubject: Fishing (automatic)\nDonor: Mr Quixote"
    assert "quixote" in chosen and "streams" not in chosen and '"a2"' not in chosen


@pytest.mark.parametrize(
    "source",
    [
        MARC,
        MARC.replace(b"245", b"200"),
        MODS.replace("<!-- checked -->", "<m:name><m:namePart>Doe, J.</m:namePart></m:name>"),
        DUBLIN_CORE.replace("<note>plain</note>", "<dc:creator>Doe, J.</dc:creator>"),
        "".join(f'{{"id": "r{n}", "title": "T", "creator": ["Doe, J."]}}\n' for n in range(3)),
    ],
    ids=["marc", "unimarc", "mods", "dc", "jsonl"],
)
def test_the_creator_may_be_published(tmp_path, source):
    with reviewed(tmp_path, source) as project:
        assert records_in(site_of(project, fields=("creator",)))[0]["values"] == ["Doe, J."]


def test_the_rest_of_a_long_text_is_not_even_indexed(tmp_path):
    source = TABLE.replace("by hand", "by hand " * (LONGEST_TEXT // 8) + "zanzibar")
    with reviewed(tmp_path, source) as project:
        assert "zanzibar" not in everything_in(site_of(project))


def test_a_site_may_have_no_subjects_and_no_records(tmp_path):
    with reviewed(tmp_path, WITH_NOTES, []) as project:
        assert ">3 records</a>." in (site_of(project) / "index.html").read_text("utf-8")
        updated(project, WITH_NOTES.replace("public", "private"))
        assert ">0 records</a>." in (site_of(project) / "index.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("pattern", "id", "link"),
    [
        ("https://x.org/{id}", '"><b> ?a#é', "https://x.org/%22%3E%3Cb%3E%20%3Fa%23%C3%A9"),
        ("https://x.org/handle/{id}", "10/45", "https://x.org/handle/10/45"),
        ("https://x.org/handle/{id}", "../admin", "https://x.org/handle/..%2Fadmin"),
        ("https://x.org/handle/{id}", "..", ""),
        ("https://x.org/?id={id}&a=1", "a/b&c=d", "https://x.org/?id=a%2Fb%26c%3Dd&a=1"),
        ("{id}", "https://x.org/1", "https://x.org/1"),
        ("{id}", "javascript:alert(1)", ""),
    ],
)
def test_an_id_stays_data_in_a_link(pattern, id, link):
    assert link_to(Record(id), ExportOptions(record_url=pattern).record_url) == link


@pytest.mark.parametrize(
    "pattern", ["javascript:a({id})", "https://x.org/1", "https://{id}/", "x.org/{id}"]
)
def test_a_pattern_must_be_a_web_address_with_the_id_after_the_host(pattern):
    with pytest.raises(CuratorError, match="no pattern"):
        ExportOptions(record_url=pattern)


def test_too_many_records_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("curator.export.site.format._MOST_RECORDS", 2)
    with reviewed(tmp_path, TABLE) as project:
        assert "at most 2 records" in refusal(project, tmp_path / "site", "site")


def test_the_next_site_keeps_addresses_and_the_users_files_and_nothing_withdrawn(tmp_path):
    with reviewed(tmp_path, WITH_NOTES) as project:
        site = site_of(project)
        (fishing,), trout = site.glob("subjects/fishing*"), records_in(site)[1]["key"]
        (site / "CNAME").write_text("example.org")
        updated(project, WITH_NOTES.replace("Zanzibar,public", "Zanzibar,private"))
        with pytest.raises(NeedsConsent):
            site_of(project)
        export(project, site, "site", ExportOptions(), Progress(), force=True)
    assert fishing.exists() and records_in(site)[0]["key"] == trout and (site / "CNAME").exists()
    assert "making" not in everything_in(site) and "fabric" not in everything_in(site)


def test_a_cancelled_site_leaves_the_earlier_one(tmp_path):
    with reviewed(tmp_path, TABLE) as project:
        before = everything_in(site := site_of(project))
        progress = Progress(lambda report: "pages" in report.activity and progress.cancel())
        with pytest.raises(Cancelled):
            export(project, site, "site", ExportOptions(title="New"), progress)
    assert everything_in(site) == before and not list(tmp_path.glob(".*"))
