import shutil
from types import SimpleNamespace

import pytest

from curator.errors import Cancelled, CuratorError
from curator.progress import Progress
from curator.reference.download import begun_downloads, download, plan_download
from curator.reference.indexer import index
from curator.reference.publishers import newest_wikipedia, pubmed_share
from curator.reference.web import Client
from tests.reference.corpora import vocabulary
from tests.reference.publisher import DUMP_PATH, EXPORT, publishing


@pytest.fixture(autouse=True)
def server(monkeypatch):
    with publishing(monkeypatch) as started:
        yield started


@pytest.fixture
def plan(server):
    return plan_download(newest_wikipedia("simplewiki", "Simple", Client()))


def fetched(plan):
    download(plan.release, Client(), Progress())
    (file,) = plan.folder.iterdir()
    return file.read_bytes()


def begin(plan, content):
    plan.folder.mkdir()
    (plan.folder / f".{plan.release.files[0].name}.part").write_bytes(content)


def ranges(server):
    return [headers.get("Range") for path, headers in server.requests if path == DUMP_PATH]


def test_the_newest_finished_dump_is_sized_before_any_of_it_is_fetched(server, plan):
    assert plan.release.name == "Simple (2026-01-01)"
    assert plan.needed > plan.total == plan.remaining == len(server.files[DUMP_PATH])
    assert (ranges(server), plan.is_built) == ([], False)

    download(plan.release, Client("me@example.org\n"), Progress())
    assert "(me@example.org)" in server.requests[-1][1]["User-Agent"]
    index(plan.store, [plan.folder])
    assert vocabulary(plan.store)["silk"] == 1
    assert plan_download(plan.release).is_built


def test_a_dump_that_was_begun_is_preferred_to_a_newer_one(plan):
    (plan.folder.parent / "Simple (2025-12-01)").mkdir()
    release = newest_wikipedia("simplewiki", "Simple", Client(), begun_downloads())
    assert release.name == "Simple (2025-12-01)"


def test_every_part_of_an_export_is_indexed(server):
    del server.files[EXPORT.format("2026-01-01") + "SHA256SUMS"]
    plan = plan_download(newest_wikipedia("simplewiki", "Simple", Client()))
    download(plan.release, Client(), Progress())
    assert index(plan.store, [plan.folder]).files == 2
    assert vocabulary(plan.store)["silk"] == 2


def test_an_export_with_a_part_in_another_folder_is_passed_over(server):
    sums = EXPORT.format("2026-01-01") + "SHA256SUMS"
    server.files[sums] += b"0" * 64 + b"  ../part.xml.bz2\n"
    assert newest_wikipedia("simplewiki", "Simple", Client()).name == "Simple (2025-12-01)"


def test_a_share_of_pubmed_is_spread_over_the_baseline():
    plan = plan_download(pubmed_share(10, Client()))
    assert (plan.release.name, plan.total) == ("PubMed 2026 (10%)", 2 * 1536)
    download(plan.release, Client(), Progress())
    assert sorted(file.name[9:13] for file in plan.folder.iterdir()) == ["0006", "0016"]
    assert len(pubmed_share(100, Client()).files) == 20


def test_a_connection_that_keeps_dropping_is_taken_up_again(server, plan):
    server.drops_after = 100
    assert fetched(plan) == server.files[DUMP_PATH]
    assert ranges(server)[:4] == [None, "bytes=100-", "bytes=200-", "bytes=300-"]


@pytest.mark.parametrize(("have", "takes_ranges"), [(50, True), (50, False), (None, True)])
def test_an_earlier_attempt_is_completed(server, plan, have, takes_ranges):
    part = server.files[DUMP_PATH][:have]
    begin(plan, part)
    server.takes_ranges = takes_ranges
    assert plan_download(plan.release).remaining == plan.total - len(part)
    assert fetched(plan) == fetched(plan) == server.files[DUMP_PATH]
    assert ranges(server) == [f"bytes={len(part)}-"]


def test_a_wrong_checksum_is_refused_and_the_next_attempt_starts_afresh(server, plan):
    begin(plan, b"damaged")
    with pytest.raises(CuratorError, match="checksum"):
        fetched(plan)
    assert not any(plan.folder.iterdir())
    assert fetched(plan) == server.files[DUMP_PATH]


def test_a_dead_connection_or_cancelling_keeps_what_has_come(server, plan):
    begin(plan, server.files[DUMP_PATH][:50])
    server.drops_after = 0
    with pytest.raises(CuratorError, match="online"):
        fetched(plan)
    progress = Progress()
    progress.cancel()
    with pytest.raises(Cancelled):
        download(plan.release, Client(), progress)
    assert plan_download(plan.release).remaining == plan.total - 50


def test_too_little_disk_is_said_before_anything_is_fetched(server, plan, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=plan.total))
    with pytest.raises(CuratorError, match="is free"):
        fetched(plan)
    assert not ranges(server)


@pytest.mark.parametrize(
    ("listing", "message"),
    [(429, "is busy"), (403, "did not give out"), (b"<p>", "may have moved")],
)
def test_a_publisher_that_does_not_answer_as_expected(server, listing, message):
    server.files["/simplewiki/"] = server.files["/baseline/"] = listing
    with pytest.raises(CuratorError, match=message):
        newest_wikipedia("simplewiki", "Simple", Client())
    with pytest.raises(CuratorError, match=message):
        pubmed_share(5, Client())
