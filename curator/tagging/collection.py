"""All that is known of the records before any decision."""

from collections.abc import Mapping, Sequence

from curator.progress import Progress
from curator.records.record import ExistingSubject
from curator.subjects import Subject
from curator.tagging.arrays import Array, Numbers
from curator.tagging.catalogue import Catalogue
from curator.tagging.meanings import Meanings
from curator.tagging.named import plainest_namings
from curator.tagging.prior import Network
from curator.tagging.texts import Texts
from curator.tagging.wording import Wording, Wordings
from curator.text.encoder import Encoder
from curator.vocabulary.naming import Namings
from curator.vocabulary.vocabulary import Vocabulary


class Collection:
    """It has at least one text."""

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
        self.catalogue = Catalogue(existing, texts, progress)
        self._wordings = Wordings(texts)
        self._namings: Namings | None = None

    def labels(self, subject: Subject) -> list[str]:
        """What a text may call a subject: first its preferred label in the texts' language."""
        others = []
        if self.vocabulary and subject.heading:
            others = self.vocabulary.labels(subject.heading, self.texts.corpus.language)
        return list(dict.fromkeys([*others[:1], subject.label, *others]))

    def catalogued(self, subject: Subject) -> Numbers:
        """The records that came with a subject."""
        labels = self.labels(subject)[:1] if self.catalogue.entries else []
        return self.catalogue.records_with(self.catalogue.numbers(subject, labels))

    def wording(self, labels: Sequence[str]) -> Wording:
        return self._wordings.of(labels)

    def namings(self, progress: Progress) -> Namings:
        """They take a pass over the vocabulary, so they wait until they are wanted."""
        if self._namings is None:
            self._namings = plainest_namings(self.texts, self.vocabulary, progress)
        return self._namings
