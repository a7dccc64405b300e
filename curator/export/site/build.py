"""Writing a site's data, pages and scripts into a folder."""

import hashlib
import json
import shutil
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from curator.export.interface import Export
from curator.export.site.entries import Entry, Publisher
from curator.export.site.likeness import related_subjects, similar_records, telling_words
from curator.export.site.pages import Brief, Listing, Pages
from curator.export.site.search_index import HEAVIEST, SearchIndex, packed, search_words
from curator.io.folders import RESOURCES
from curator.text.stop_words import stop_words

_RECORDS_IN_A_FILE = 32
_SIMILAR_IN_A_FILE = 512


class Site:
    """Reads the records once. Their text goes to disk as it comes, and only its words are kept."""

    def __init__(self, export: Export, folder: Path) -> None:
        self._export, self._folder = export, folder
        self._publisher = Publisher(export)
        self._digest = hashlib.sha256()
        self._index = SearchIndex([subject.label for subject in self._publisher.subjects])
        self._briefs: list[Brief] = []
        self._tagged = [(array("i"), array("f")) for _ in self._publisher.subjects]

    def write(self) -> None:
        (self._folder / "data").mkdir()
        entries = map(self._noted, self._publisher.entries())
        self._write_parts("records", entries, _RECORDS_IN_A_FILE)
        listings = list(self._listings())
        members = self._members(listings)
        self._write_data("members", packed(members))
        small_words = self._small_words()
        if self._briefs:
            self._write_likeness(listings, members, small_words)
        self._write_data(
            "site",
            {
                "records": len(self._briefs),
                "recordsInAFile": _RECORDS_IN_A_FILE,
                "similarInAFile": _SIMILAR_IN_A_FILE,
                "firstTerms": list(self._write_words()),
                "smallWords": small_words,
                "fields": [offer.label for offer in self._publisher.others],
                "subjects": [
                    {"number": each.number, "slug": each.slug, "label": each.label}
                    for each in listings
                ],
            },
        )
        # It goes in the address of each file, so that a browser never mixes two exports.
        version = self._digest.hexdigest()[:10]
        Pages(self._export, self._folder, self._briefs, listings, version).write()
        (assets := self._folder / "assets").mkdir()
        for file in (RESOURCES / "site").iterdir():
            shutil.copyfile(file, assets / file.name)

    def _noted(self, entry: Entry) -> dict[str, object]:
        """The entry as the scripts read it, without its empty fields."""
        for tag in entry.tags:
            numbers, strengths = self._tagged[tag.subject]
            numbers.append(len(self._briefs))
            strengths.append(tag.strength)
        self._index.add(entry)
        self._briefs.append(Brief.of(entry))
        values = entry._asdict() | {"tags": self._briefs[-1].tags}
        return {name: value for name, value in values.items() if value}

    def _listings(self) -> Iterator[Listing]:
        """A subject with no public record is not named at all."""
        for place, (numbers, strengths) in enumerate(self._tagged):
            if numbers:
                order = np.argsort(-np.asarray(strengths), kind="stable")
                records = np.asarray(numbers)[order].tolist()
                yield Listing(self._publisher.subjects[place], place, records)

    def _members(self, listings: list[Listing]) -> csr_array:
        """A row for each listing, with the strength of its tags as a weight from 1 up."""
        tagged = [self._tagged[each.number] for each in listings]
        numbers = np.concatenate([array("i"), *(each for each, _ in tagged)])
        strengths = np.concatenate([array("f"), *(each for _, each in tagged)])
        weights = np.ceil(strengths * HEAVIEST).clip(1, HEAVIEST).astype(np.uint8)
        starts = np.cumsum([0, *(len(each.records) for each in listings)])
        return csr_array((weights, numbers, starts), shape=(len(listings), len(self._briefs)))

    def _small_words(self) -> list[str]:
        """The stop words of English and of the collection's main language."""
        main = Counter(brief.language for brief in self._briefs).most_common(1)
        small = stop_words("en").union(*(stop_words(language) for language, _ in main if language))
        return sorted(self._index.terms.keys() & search_words(" ".join(small)))

    def _write_likeness(
        self, listings: list[Listing], members: csr_array, small_words: list[str]
    ) -> None:
        terms = self._index.terms
        words = telling_words(self._index.matrix(), [terms[word] for word in small_words])
        titles = [brief.title for brief in self._briefs]
        similar = similar_records(words, titles, self._export.progress)
        self._write_parts("similar", similar, _SIMILAR_IN_A_FILE)
        for listing, others in zip(listings, related_subjects(words, members), strict=True):
            listing.alike = [listings[other] for other in others]

    def _write_words(self) -> Iterator[str]:
        """Yields the first term of each file."""
        done = 0
        for number, shard in enumerate(self._index.shards()):
            self._export.progress.update("Writing the search index", done, len(self._index.terms))
            self._write_data(f"words-{number}", shard)
            done += len(shard)
            yield shard[0][0]

    def _write_data(self, name: str, value: object) -> None:
        """As a script, since a page that was opened from a folder can load nothing else."""
        text = json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", r"\u003c")
        script = f"document.currentScript.value={text}\n".encode(errors="replace")
        self._digest.update(script)
        (self._folder / "data" / f"{name}.js").write_bytes(script)

    def _write_parts(self, name: str, values: Iterable[object], size: int) -> None:
        """Files with `size` values each, numbered from 0."""
        rest = iter(values)
        for number, part in enumerate(iter(lambda: list(islice(rest, size)), [])):
            self._write_data(f"{name}-{number}", part)
