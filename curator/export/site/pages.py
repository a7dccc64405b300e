"""The pages of a site. Those that list subjects and a subject's records need no script."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from curator.export.concepts import heading_of
from curator.export.interface import PRODUCT, Export
from curator.export.options import WEB_ADDRESS
from curator.export.site.entries import Entry, Origin, shortened
from curator.export.templates import rendered
from curator.strings import fold
from curator.subjects import Subject, label_key, parts_of

DEFAULT_TITLE = "Our collection"

_RECORDS_ON_A_PAGE = 50
_SUBJECTS_ON_A_PAGE = 800
_FEATURED = 9
_MOST_RELATED = 10


class Brief(NamedTuple):
    """As much of an entry as a list shows."""

    key: str
    title: str
    byline: str
    text: str
    link: str
    language: str
    tags: tuple[tuple[int, Origin], ...]

    @classmethod
    def of(cls, entry: Entry) -> "Brief":
        byline = shortened(" · ".join(filter(None, entry.values)), 160)
        tags = tuple((tag.subject, tag.origin) for tag in entry.tags)
        text = shortened(entry.text, 220)
        return cls(entry.key, entry.title, byline, text, entry.link, entry.language, tags)


@dataclass(eq=False)
class Listing:
    """A subject that has published records."""

    subject: Subject
    number: int
    """Its place among the export's subjects, as in a `SiteTag`."""
    records: list[int]
    """The surest first."""
    alike: list["Listing"] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.label = self.subject.label.replace("--", " – ")
        words = "-".join(re.findall("[a-z0-9]+", fold(self.label)))[:50].strip("-") or "subject"
        # The digest tells subjects with the same words apart, and is the same in every export.
        self.slug = f"{words}-{hashlib.sha256(self.subject.key.encode()).hexdigest()[:8]}"


class Pager(NamedTuple):
    stem: str
    page: int
    pages: int

    def file(self, page: int) -> str:
        return f"{self.stem}.html" if page == 1 else f"{self.stem}-{page}.html"


class Pages:
    def __init__(
        self,
        export: Export,
        folder: Path,
        briefs: Sequence[Brief],
        listings: Sequence[Listing],
        version: str,
    ) -> None:
        self._export, self._folder, self._briefs = export, folder, briefs
        self._listings = sorted(listings, key=lambda s: (_initial(s) == "#", fold(s.label)))
        self._by_number = {listing.number: listing for listing in listings}
        self._kin = _kin(self._listings)
        self._site = {
            "title": export.options.title or DEFAULT_TITLE,
            "version": version,
            "records": len(briefs),
            "subjects": len(listings),
            "made": f"{export.today.day} {export.today:%B %Y}",
            "product": PRODUCT,
        }

    def write(self) -> None:
        origins = Counter(origin.name for brief in self._briefs for _, origin in brief.tags)
        self._page("about.html", origins=origins, estimate=self._export.tagging.estimate())
        self._page("search.html")
        self._page("record.html")
        self._front()
        (self._folder / "subjects").mkdir()
        for done, listing in enumerate(self._listings):
            self._export.progress.update("Writing the subjects’ pages", done, len(self._listings))
            self._subject(listing)

    def _front(self) -> None:
        largest = sorted(self._listings, key=lambda listing: -len(listing.records))[:_FEATURED]
        featured = [(listing, self._examples(listing)) for listing in largest]
        for pager, part in _paged("index", len(self._listings), _SUBJECTS_ON_A_PAGE):
            self._page(
                "index.html",
                pager.file(pager.page),
                pager=pager,
                featured=featured if pager.page == 1 else [],
                letters=[(k, list(group)) for k, group in groupby(self._listings[part], _initial)],
            )

    def _examples(self, listing: Listing) -> list[str]:
        titles = (shortened(self._briefs[number].title, 90) for number in listing.records[:20])
        return list(dict.fromkeys(titles))[:2]

    def _subject(self, listing: Listing) -> None:
        tags = Counter(tag for number in listing.records for tag in self._briefs[number].tags)
        shared = Counter[int]()
        for (subject, _), records in tags.items():
            shared[subject] += records
        kin = self._kin[listing]
        sharing = [self._by_number[n] for n, _ in shared.most_common(4) if n != listing.number]
        others = list(dict.fromkeys([*kin, *listing.alike, *sharing]))[:_MOST_RELATED]
        heading = heading_of(listing.subject)
        for pager, part in _paged(listing.slug, len(listing.records), _RECORDS_ON_A_PAGE):
            self._export.progress.check()
            self._page(
                "subject.html",
                f"subjects/{pager.file(pager.page)}",
                listing=listing,
                pager=pager,
                automatic=tags[listing.number, Origin.MACHINE],
                authority=heading.uri if heading and WEB_ADDRESS.fullmatch(heading.uri) else "",
                related=[(other, kin.get(other), shared[other.number]) for other in others],
                briefs=[self._briefs[number] for number in listing.records[part]],
                listings=self._by_number,
            )

    def _page(self, template: str, name: str = "", **values: object) -> None:
        root = "../" * name.count("/")
        page = rendered(f"site/{template}", site=self._site, root=root, **values)
        (self._folder / (name or template)).write_bytes(page)


def _paged(stem: str, items: int, size: int) -> Iterator[tuple[Pager, slice]]:
    starts = range(0, items or 1, size)
    for page, start in enumerate(starts, 1):
        yield Pager(stem, page, len(starts)), slice(start, start + size)


def _initial(listing: Listing) -> str:
    first = fold(listing.label)[:1]
    return first.upper() if first.islower() else "#"


def _kin(listings: Sequence[Listing]) -> Mapping[Listing, Mapping[Listing, str]]:
    """Each subject's broader and narrower ones, by its vocabulary or its subdivisions."""
    by_label = {label_key(listing.subject.label): listing for listing in listings}
    kin: dict[Listing, dict[Listing, str]] = {listing: {} for listing in listings}
    for listing in listings:
        heading, parts = listing.subject.heading, parts_of(listing.subject.label)
        stems = ("--".join(parts[:end]) for end in range(1, len(parts)))
        for label in (*(heading.broader if heading else ()), *stems):
            if (broader := by_label.get(label_key(label), listing)) is not listing:
                kin[listing] = {broader: "Broader", **kin[listing]}
                kin[broader][listing] = "Narrower"
    return kin
