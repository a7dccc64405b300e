"""What Wikimedia and the National Library of Medicine offer, read from their own listings."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from http import HTTPStatus

from curator.errors import CuratorError
from curator.reference.web import Client, Refused

WIKIMEDIA = "https://dumps.wikimedia.org/other/mediawiki_content_current/"
PUBMED = "https://ftp.ncbi.nlm.nih.gov/pubmed/baseline/"

_EXPORT_DATE = re.compile(r'href="(\d{4}-\d\d-\d\d)/"')
# A line of sha256sum's output. Only plain names are taken, since each becomes a file's name here.
_SHA256_LINE = re.compile(r"([0-9a-f]{64}) [ *]?(?:\./)?(\w[\w.-]*\.xml\.bz2)", re.ASCII | re.I)
# An export takes days to finish, so the newest may be incomplete.
_EXPORTS_TRIED = 4
_BASELINE_FILE = re.compile(r">(pubmed(\d\d)n\d+\.xml\.gz)</a>.*?\d\d:\d\d\s+(\d+\.?\d*)([KMG]?)")
_UNITS = {"": 1, "K": 1 << 10, "M": 1 << 20, "G": 1 << 30}


@dataclass(frozen=True)
class RemoteFile:
    name: str
    size: int
    """PubMed lists it rounded."""
    sha256: str = ""
    """If empty, an MD5 sum is published in a file of its own."""


@dataclass(frozen=True)
class Release:
    """A publisher's files of one date, or a share of them."""

    name: str
    folder_url: str
    files: tuple[RemoteFile, ...]


def newest_wikipedia(wiki: str, title: str, client: Client, begun: Collection[str] = ()) -> Release:
    """The newest finished export, unless one that is named in `begun` is still offered.

    Wikimedia calls these MediaWiki Content File Exports. It writes an export's SHA256SUMS last.
    """
    listing = f"{WIKIMEDIA}{wiki}/"
    names = {date: f"{title} ({date})" for date in _EXPORT_DATE.findall(client.page(listing))}
    dates = sorted(names, key=lambda date: (names[date] in begun, date), reverse=True)
    for date in dates[:_EXPORTS_TRIED]:
        folder = f"{listing}{date}/xml/bzip2/"
        if sums := _published_sums(folder, client):
            files = [RemoteFile(name, client.size(folder + name), sums[name]) for name in sums]
            return Release(names[date], folder, tuple(files))
    raise _not_offered(listing)


def _published_sums(folder: str, client: Client) -> dict[str, str]:
    """Each file's SHA-256 by its name. Empty if the export is unfinished, or not understood."""
    try:
        text = client.page(f"{folder}SHA256SUMS")
    except Refused as refusal:
        if refusal.status == HTTPStatus.NOT_FOUND:
            return {}
        raise
    lines = [line.strip() for line in text.splitlines() if ".xml" in line]
    sums = {found[2]: found[1] for found in map(_SHA256_LINE.fullmatch, lines) if found}
    return sums if len(sums) == len(lines) else {}


def pubmed_share(percent: int, client: Client) -> Release:
    """The baseline is in order of accession, so its files are picked at even steps."""
    rows = _BASELINE_FILE.findall(client.page(PUBMED))
    if not rows:
        raise _not_offered(PUBMED)
    year = max(row[1] for row in rows)
    files = [
        RemoteFile(name, round(float(size) * _UNITS[unit]))
        for name, its_year, size, unit in sorted(set(rows))
        if its_year == year
    ]
    wanted = max(1, round(len(files) * percent / 100))
    picked = (files[(2 * n + 1) * len(files) // (2 * wanted)] for n in range(wanted))
    return Release(f"PubMed 20{year} ({percent}%)", PUBMED, tuple(picked))


def _not_offered(url: str) -> CuratorError:
    return CuratorError(
        f"No finished edition was found at {url}. The publisher may have moved its files. "
        "You can download them with a browser, and index them like any other files."
    )
