"""Scores and label suggestions together, from whichever sources the user chose."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

from curator import __version__
from curator.advice.advice import Advice, Sources
from curator.advice.labels.suggestion import Suggestion
from curator.advice.labels.word_labels import labels_for_words
from curator.advice.scoring.assess import assess
from curator.advice.scoring.assessment import Assessment
from curator.advice.scoring.references import References
from curator.errors import CuratorError
from curator.io.processes import in_children, spare_cores
from curator.lexicon.lexicon import load_lexicon
from curator.progress import Progress
from curator.text.encoder import load_encoder

if TYPE_CHECKING:
    from curator.vocabulary.vocabulary import Vocabulary

Advised = tuple[list[Advice], dict[str, Any]]
"""The advice on each topic, and its basis."""

# A child takes about as long to start as this many topics take.
_TOPICS_IN_A_START = 50


@dataclass(frozen=True)
class Advisor:
    """Open sources, for use on the thread that opened them."""

    references: References
    vocabulary: "Vocabulary | None"

    def basis(self) -> dict[str, Any]:
        """A JSON record of the sources and settings. Advice on an equal basis is the same."""
        info = self.vocabulary.info if self.vocabulary else None
        vocabulary = info and {
            "name": info.name,
            "code": info.code,
            "language": info.language,
            "headings": info.count,
        }
        return {"version": __version__, **self.references.basis(), "vocabulary": vocabulary}

    def advise(self, topics: Sequence[Sequence[str]], progress: Progress) -> list[Advice]:
        """Advice on lists of words that belong to no project."""
        advice: list[Advice] = []
        assessments = assess(topics, self.references, progress)
        for assessment, labels in zip(assessments, self._labels(topics, assessments), strict=True):
            progress.update("Suggesting labels", len(advice), len(topics))
            advice.append(Advice(assessment, labels))
        return advice

    def _labels(
        self, topics: Sequence[Sequence[str]], assessments: Sequence[Assessment]
    ) -> Iterator[tuple[Suggestion, ...]]:
        if self.vocabulary is None:
            return labels_for_words(topics, assessments, self.references)
        from curator.advice.labels.suggest import Labeller, TopicToLabel

        labeller = Labeller(self.references, self.vocabulary)
        return map(labeller.suggest, map(TopicToLabel, topics, assessments))


@contextmanager
def open_advisor(
    sources: Sources, on_unavailable: Callable[[str, CuratorError], object] | None = None
) -> Iterator[Advisor]:
    """Open the sources. One that is missing or damaged raises a `CuratorError`.

    Given `on_unavailable`, it is left out instead, and reported by its name in `Sources`.
    """

    @contextmanager
    def opening(name: str) -> Iterator[None]:
        try:
            yield
        except CuratorError as error:
            if on_unavailable is None:
                raise
            on_unavailable(name, error)

    with ExitStack() as stack:
        store = vocabulary = encoder = None
        if sources.reference:
            from curator.reference.store import Store

            with opening("reference"):
                store = stack.enter_context(Store.open(sources.reference))
        if sources.vocabulary:
            from curator.vocabulary.vocabulary import Vocabulary

            with opening("vocabulary"):
                vocabulary = stack.enter_context(Vocabulary.open(sources.vocabulary))
        if sources.encoder:
            with opening("encoder"):
                encoder = load_encoder(None if sources.encoder is True else sources.encoder)
        yield Advisor(References(load_lexicon(), store, encoder), vocabulary)


def advise_on_two_cores(
    sources: Sources, topics: Sequence[Sequence[str]], progress: Progress
) -> Advised:
    """As `Advisor.advise`, with a child process taking part of a large model."""
    # The encoder uses every core by itself.
    if len(topics) > 3 * _TOPICS_IN_A_START and spare_cores() > 1 and not sources.encoder:
        kept, theirs = (len(topics) + _TOPICS_IN_A_START) // 2, Progress()
        child = in_children([partial(_advised, sources, topics[kept:])], theirs)
        with ThreadPoolExecutor(1) as waiter:
            awaited = waiter.submit(list, child)
            try:
                ((first, basis),) = _advised(sources, topics[:kept], progress)
                ((rest, their_basis),) = awaited.result()
            finally:
                theirs.cancel()
        # A store that is still growing may have shown the two of them different text.
        if basis == their_basis:
            return first + rest, basis
    (whole,) = _advised(sources, topics, progress)
    return whole


def _advised(
    sources: Sources, topics: Sequence[Sequence[str]], progress: Progress | None = None
) -> Iterator[Advised]:
    with open_advisor(sources) as advisor:
        yield advisor.advise(topics, progress or Progress()), advisor.basis()
