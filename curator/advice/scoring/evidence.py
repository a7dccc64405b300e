"""What the references say about each two words of a topic. Nothing here is fitted.

Topics are handled many at once, as arrays with a row for each topic and a place for each of its
ten words. No figure depends on the other topics.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from curator.advice.scoring.conceptual import conceptual_relevance
from curator.advice.scoring.meanings import meaning_of
from curator.advice.scoring.pmi import WINDOW, bag_counts, overlaps
from curator.advice.scoring.references import References
from curator.advice.scoring.words import ENGLISH, Word, read_word
from curator.lexicon.lexicon import Lexicon
from curator.progress import Progress
from curator.reference.counts import Counts
from curator.topics import TOP_WORDS

Doubles = NDArray[np.float64]
Flags = NDArray[np.bool_]

# Added to the seen and the expected count of each pair, so that rare words earn no high PMI.
_GLOSS_SMOOTHING = 0.5
_STORE_SMOOTHING = 2.0
# The weights were fitted on a store of about this many words. The counts of a larger one are
# scaled down to match, or its rare words would earn scores that the fit never saw.
_FITTED_STORE = 33e6
# Related words meet about this many times as often as chance would have it.
_RELATED_RATIO = 10.0
# The store's figure for a pair gets half its weight when the two words, if they were related, would
# meet this often.
_HALF_KNOWN = 3.0
# For related words, how the lexicon's measure and the store's two compare.
_COMPANY_PER_LIKENESS = 0.6
_OVERLAP_PER_LIKENESS = 0.15
# The store is fully trusted on a topic once the mean weight of its pairs reaches this.
_FULL_TRUST = 0.35
# A smaller store reflects the accidents of its few subjects, however often it has the words.
_AMPLE_STORE = 5e6
# What a store must know of a word that the lexicon lacks, for it to be scored.
_FEWEST_IN_STORE = 3
_SURE_OF_A_WORD = 0.1
_MOST_WORDS = 0.7
_APART = ~np.eye(TOP_WORDS, dtype=bool)


class Counted(NamedTuple):
    """A topic's words, and their counts in a store or in the collection, if there is either."""

    words: tuple[Word, ...]
    language: str
    exact: Counts | None = None
    """Of the words just as they are spelt, for Newman's scores."""
    pooled: Counts | None = None
    """With each word's forms counted as one."""
    source: str = ""
    """'text', 'ngrams' or 'records'."""

    def or_in_collection(self, counts: Counts, false_stop_words: frozenset[str]) -> "Counted":
        """With the collection's counts, if neither the lexicon nor a store knows the language."""
        in_store = np.count_nonzero(self.pooled.together.diagonal()) if self.pooled else 0
        if self.language == ENGLISH or in_store > _MOST_WORDS * len(self.words):
            return self
        words = tuple(
            word._replace(signs=frozenset(), is_debris=False)
            if "function" in word.signs and word.text in false_stop_words
            else word
            for word in self.words
        )
        return Counted(words, self.language, counts, counts, "records")


class WordEvidence(NamedTuple):
    """Associations run from about 0 (none) to 1."""

    words: Sequence[tuple[Word, ...]]
    source: str
    exact: Sequence[Counts]
    conceptual: Sequence[float | None]
    listed: Flags
    """Whether any reference has the word at all."""
    known: Flags
    """Whether the word is scored: enough is known of it, and it is no stray stop word."""
    coverage: Doubles
    """How well the references know the topic's words, from 0 to 1."""
    trust: Doubles
    """How much the store knows of the topic, from 0 to 1."""
    pairs: dict[str, Doubles]
    """Association by the lexicon's vectors ('likeness'), its 'glosses' and the table of 'meaning';
    with a store, by smoothed PMI ('company') and by the share of windows in common ('overlap')."""
    meanings: NDArray[np.float32]


def top_words(words: Sequence[str]) -> list[str]:
    """The words that are scored: the first ten, less padding and repeats."""
    return list(dict.fromkeys(word for word in words[:TOP_WORDS] if word.strip()))


def count_words(
    topics: Sequence[Sequence[str]],
    references: References,
    progress: Progress,
    languages: Sequence[str],
) -> list[Counted]:
    """Read the topics' words, and go through the store once for all of them."""
    lexicon, store = references.lexicon, references.store
    read: list[tuple[Word, ...]] = []
    for topic, language in zip(topics, languages, strict=True):
        progress.update("Reading the topics' words", len(read), len(topics))
        read.append(tuple(read_word(w, lexicon, language) for w in top_words(topic)))
    if not (store and read):
        return list(map(Counted, read, languages))
    exact = [[(word.text,) for word in words] for words in read]
    pooled = [[word.forms for word in words] for words in read]
    counts = store.counts([*exact, *pooled], WINDOW, progress)
    source = "ngrams" if store.info().holds_ngrams else "text"
    return [
        Counted(words, languages[place], counts[place], counts[len(read) + place], source)
        for place, words in enumerate(read)
    ]


def weigh(topics: Sequence[Counted], lexicon: Lexicon) -> WordEvidence:
    """The evidence on one or more topics of the same language and source."""
    source, english = topics[0].source, topics[0].language == ENGLISH
    words = [topic.words for topic in topics]
    present = by_word(words, lambda _: True, False)
    likeness = by_word(words, lambda word: lexicon.vectors.of(word.lemma), lexicon.vectors.of(""))
    meanings = by_word(words, lambda word: meaning_of(word.lemma, lexicon), meaning_of("", lexicon))
    shared = _padded([overlaps([_glosses(word, lexicon) for word in each]) for each in words])
    pairs = {
        "likeness": np.tanh(4 * _cosines(likeness)),
        "glosses": _association(shared, _expected(shared, len(lexicon)), _GLOSS_SMOOTHING),
        "meaning": np.tanh(2.5 * _cosines(meanings)),
    }
    familiar = by_word(words, lambda word: 1.0 if word.is_recognised else word.familiarity, 0.0)
    known = familiar > 0
    listed = known | (_diagonal(shared) > 0)
    knowledge = _outer(familiar)
    trust = np.zeros(len(topics))
    if source:
        association, overlap, sure, uses, breadth = _testimony(topics)
        # Where the store lacks a pair, the lexicon's figure fills in, and the other way round.
        supposed = (1 - sure) * pairs["likeness"].clip(0)
        pairs["company"] = association + _COMPANY_PER_LIKENESS * supposed
        pairs["overlap"] = overlap + _OVERLAP_PER_LIKENESS * supposed
        for name in ("likeness", "meaning"):
            pairs[name] = np.where(knowledge > 0, pairs[name], association.clip(0))
        knowledge = np.maximum(knowledge, sure)
        listed |= uses > 0
        if source == "records":
            known = listed
        known = known | (uses >= _FEWEST_IN_STORE) & (by_row(sure, present) > _SURE_OF_A_WORD)
        trust = breadth * np.minimum(1, _by_topic(sure, known) / _FULL_TRUST)
    stops = by_word(words, lambda word: "function" in word.signs, False)
    # Readers look past a few stop words, so up to a third of a topic's words are not scored.
    known = known & ~(stops & (3 * stops.sum(axis=1) <= present.sum(axis=1))[:, None])
    texts = [[word.text for word in each] for each in words]
    exact = [
        topic.exact or bag_counts(each if english else (), lexicon)
        for topic, each in zip(topics, texts, strict=True)
    ]
    conceptual = [conceptual_relevance(each, lexicon) if english else None for each in texts]
    coverage = _by_topic(knowledge, present) ** 0.5
    return WordEvidence(
        words, source, exact, conceptual, listed, known, coverage, trust, pairs, meanings
    )


def by_word(
    topics: Sequence[Sequence[Word]], figure: Callable[[Word], Any], padding: Any
) -> NDArray[Any]:
    """A figure, or a vector, for each word of each topic."""
    return np.array([[*map(figure, each), *[padding] * (TOP_WORDS - len(each))] for each in topics])


def others(among: Flags) -> Flags:
    """For each word, a mask of the words in `among` other than itself."""
    return among[:, None, :] & _APART


def by_row(pairs: Doubles | Flags, among: Flags) -> Doubles:
    """Each word's mean over its pairs with these words."""
    mask = others(among)
    means: Doubles = (pairs * mask).sum(axis=2) / np.maximum(1, mask.sum(axis=2))
    return means


def mean_of(figures: NDArray[Any], among: Flags) -> Doubles:
    """Each topic's mean over these of its words."""
    means: Doubles = (figures * among).sum(axis=1) / np.maximum(1, among.sum(axis=1))
    return means


def _testimony(topics: Sequence[Counted]) -> tuple[Doubles, Doubles, Doubles, Doubles, float]:
    """Each pair's smoothed PMI, its overlap, and how far they rest on counts; each word's uses;
    and the source's breadth, from 0 for an empty one to 1 for an ample one."""
    counts = [topic.pooled for topic in topics if topic.pooled]
    windows, source = counts[0].windows, topics[0].source
    # In a store, one meeting of two words falls in several overlapping windows.
    scale = 1 if source == "records" else WINDOW * max(1.0, windows / _FITTED_STORE)
    seen = _padded([each.together for each in counts]) / scale
    expected, uses = _expected(seen, windows / scale), _diagonal(seen)
    # Related words seldom stand side by side, so a pair's absence from n-grams says nothing.
    meetings = seen if source == "ngrams" else np.maximum(seen, _RELATED_RATIO * expected)
    return (
        _association(seen, expected, _STORE_SMOOTHING),
        np.sqrt(seen / np.sqrt(_outer(uses + 1))),
        meetings / (meetings + _HALF_KNOWN),
        uses,
        1.0 if source == "records" else min(1.0, windows / _AMPLE_STORE) ** 0.5,
    )


def _glosses(word: Word, lexicon: Lexicon) -> NDArray[np.int32]:
    return _glosses_with(word.forms if word.lemma else ("",), lexicon)


@lru_cache(1 << 13)
def _glosses_with(forms: tuple[str, ...], lexicon: Lexicon) -> NDArray[np.int32]:
    return np.concatenate([lexicon.containing(form) for form in forms])


def _padded(matrices: Sequence[NDArray[Any]]) -> Doubles:
    stacked = np.zeros((len(matrices), TOP_WORDS, TOP_WORDS))
    for row, matrix in zip(stacked, matrices, strict=True):
        row[: len(matrix), : len(matrix)] = matrix
    return stacked


def _cosines(vectors: NDArray[np.float32]) -> Doubles:
    rows = vectors.astype(float)
    cosines: Doubles = rows @ rows.transpose(0, 2, 1)
    return cosines


def _diagonal(pairs: Doubles) -> Doubles:
    return pairs.diagonal(axis1=1, axis2=2)


def _outer(figures: Doubles) -> Doubles:
    return figures[:, :, None] * figures[:, None, :]


def _expected(seen: Doubles, size: float) -> Doubles:
    return _outer(_diagonal(seen)) / (size or 1)


def _association(seen: Doubles, expected: Doubles, smoothing: float) -> Doubles:
    """Smoothed PMI, levelled off so that one set phrase cannot carry a topic."""
    levelled: Doubles = np.tanh(np.log((seen + smoothing) / (expected + smoothing)) / 2)
    return levelled


def _by_topic(pairs: Doubles, among: Flags) -> Doubles:
    return mean_of(by_row(pairs, among), among)
