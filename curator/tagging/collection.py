"""All that is known of the records before any decision."""

from collections.abc import Mapping, Sequence
from dataclasses import fields

import numpy as np

from curator.progress import Progress
from curator.records.record import ExistingSubject
from curator.subjects import Subject
from curator.tagging.arrays import Array, Floats, Numbers, first_in_groups
from curator.tagging.existing import ExistingSubjects
from curator.tagging.meanings import Meanings
from curator.tagging.networks import Network
from curator.tagging.texts import Texts
from curator.tagging.wording import Wordings
from curator.text.encoder import Encoder
from curator.vocabulary.naming import Namings, namings_in_blocks
from curator.vocabulary.vocabulary import Vocabulary

# An abstract names hundreds of LCSH's headings, which a large collection has no memory for.
_MOST_A_TEXT = 20


class AnalysedCollection:
    """The texts, their meanings and their existing subjects. It needs at least one text."""

    def __init__(
        self,
        texts: Texts,
        vectors: Array | None,
        existing: Sequence[Sequence[ExistingSubject]],
        vocabulary: Vocabulary | None,
        encoder: Encoder | None,
        networks: Mapping[str, Network],
        progress: Progress,
    ) -> None:
        self.texts, self.vocabulary, self.networks = texts, vocabulary, networks
        self.meanings = Meanings(texts, vectors, encoder, progress)
        self.existing = ExistingSubjects(existing, texts, progress)
        self.wordings = Wordings(texts)
        self._namings: Namings | None = None

    def labels(self, subject: Subject) -> list[str]:
        """What a text may call a subject: first its preferred label in the texts' language."""
        others = []
        if self.vocabulary and subject.heading:
            others = self.vocabulary.labels(subject.heading, self.texts.corpus.language)
        return list(dict.fromkeys([*others[:1], subject.label, *others]))

    def catalogued(self, subject: Subject) -> Numbers:
        """The records that came with a subject."""
        labels = self.labels(subject)[:1] if self.existing.entries else []
        return self.existing.records_with(self.existing.numbers(subject, labels))

    def namings(self, progress: Progress) -> Namings:
        """The headings that each text names most plainly. A naming's `record` is a text's number.

        Finding them takes a pass over the vocabulary, so it waits until they are wanted.
        """
        if self._namings is None:
            self._namings = _plainest_namings(self.texts, self.vocabulary, progress)
        return self._namings


def _plainest_namings(texts: Texts, vocabulary: Vocabulary | None, progress: Progress) -> Namings:
    names = [field.name for field in fields(Namings)]
    blocks = [[np.zeros(0, kind) for kind in (np.int32, np.int32, np.uint8, np.uint8, np.uint8)]]
    for block in namings_in_blocks(texts.corpus, vocabulary, progress) if vocabulary else ():
        kept = first_in_groups(block.record, plainness(block), _MOST_A_TEXT)
        blocks.append([getattr(block, name)[kept] for name in names])
    return Namings(*map(np.concatenate, zip(*blocks, strict=True)))


def plainness(namings: Namings) -> Floats:
    """Roughly how far each naming shows that the text is about the heading, from 0 to 1."""
    found = np.where(namings.length > 1, np.float32(1), np.float32(0.5))
    found[namings.qualified] *= 0.4
    found[namings.nested] *= 0.4
    found[~namings.verbatim] *= 0.3
    found[~namings.preferred] *= 0.7
    found[~namings.in_title] *= np.minimum(0.2 * namings.count[~namings.in_title], 0.8)
    return found
