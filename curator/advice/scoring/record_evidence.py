"""What each topic's best records have in common. Nothing here is fitted."""

import math
from collections import Counter
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np

from curator.advice.scoring.evidence import Flags
from curator.advice.scoring.likeness import (
    Scale,
    held_by,
    mean_likeness,
    near_likeness,
    weighted_rows,
)
from curator.advice.scoring.pmi import overlaps
from curator.advice.scoring.sample import Numbers, Sample, SharedWording
from curator.reference.counts import Counts
from curator.text.corpus import Corpus
from curator.text.matrices import count_matrix
from curator.topics import TOP_WORDS

BEST_RECORDS = 20
_FEWEST_RECORDS = 4
_SHARED_WORDS = 10
_SMOOTHING = 0.5
_TOPICS_SURVEYED = 15
_DRAWN = 400
# In a model of these very texts, over 0.8 of a topic's best records hold one of its top words.
_LEAST_WITH_WORDS = 0.6
_DUPLICATE_FROM = 0.6
_OFTEN_A_WORD = 0.05


class Shared(NamedTuple):
    """The word that does most to make some records alike."""

    lemma: str
    wording: SharedWording
    """The word as it is written, with any that mostly stand around it."""
    holding: float
    """The share of them that hold it."""
    by_number: float
    """The share of its uses in the collection that stand beside a number."""
    titled: float
    """The share of its uses in the collection that are in titles."""
    later: float
    """How much more often than other words it stands in a subtitle or a text."""
    leading_on: float
    """Likewise before a preposition, as in 'a survey of'."""
    in_openings: bool
    """Whether they have it in their titles proper."""


class RecordEvidence(NamedTuple):
    features: dict[str, float]
    """What the fitted models weigh."""
    counts: Counts
    """Of the topic's words, in the collection."""
    holds: Flags
    """Which of the best records hold each of the topic's words."""
    language: str
    is_usual_language: bool
    shared: Shared
    titles_agree: float
    """The likeness of their titles proper: 0 is that of chance, and 1 that of a usual topic."""
    rest_agrees: float
    """On that scale, the likeness of their whole titles, without the shared wording."""
    dated: float
    """The share of their words that are numbers or months."""
    false_stop_words: frozenset[str]
    """The topic's words that only look like stop words."""
    duplicates: tuple[str, ...]
    """The words of another topic with much the same records, if there is one."""


class TopicRecords:
    """A model's topics among the records. A topic is known by its place in `words` and `best`."""

    def __init__(
        self, corpus: Corpus, words: Sequence[Sequence[str]], best: Sequence[Numbers]
    ) -> None:
        self._words, self._sample = words, Sample(corpus, best)
        has_words = np.diff(self._sample.held.indptr) > 0
        self._best = [each[has_words[each]] for each in self._sample.best]
        self._duplicates = self._find_duplicates()
        ample = [place for place, each in enumerate(self._best) if len(each) >= _FEWEST_RECORDS]
        surveyed = ample[:: 1 + len(ample) // _TOPICS_SURVEYED]
        with_words = [self._holds(at, words[at][:TOP_WORDS])[1].any(axis=0) for at in surveyed]
        self.is_of_model = bool(surveyed) and fmean(map(np.mean, with_words)) >= _LEAST_WITH_WORDS
        """False if the model was made from other text, such as the full text of these titles."""
        drawn = np.random.default_rng(0).permutation(np.flatnonzero(has_words))[:_DRAWN]
        by_chance = np.array_split(drawn, max(1, len(drawn) // BEST_RECORDS))
        usual = [self._best[topic] for topic in surveyed]
        self._openings, self._titles = (
            Scale(held, self._sample.rarity, by_chance, usual)
            for held in (self._sample.in_opening, self._sample.in_title)
        )

    def evidence(self, topic: int, words: Sequence[str]) -> RecordEvidence | None:
        """On a topic with these top words. None if too few of its records say anything."""
        sample, best = self._sample, self._best[topic]
        if len(best) < _FEWEST_RECORDS:
            return None
        lemmas, rows = weighted_rows(sample.held, sample.rarity, best)
        # A word's part in the likeness of all pairs of the records.
        parts = rows.sum(axis=0) ** 2 - (rows**2).sum(axis=0)
        first = np.argsort(-parts, kind="stable")[:_SHARED_WORDS]
        shared, weights = lemmas[first], parts[first].clip(0) + 1e-9
        holders, holds = self._holds(topic, words)
        counts = Counts(len(sample.corpus), overlaps(holders))
        features = {
            "likeness": near_likeness(rows),
            "spelling": mean_likeness(weighted_rows(sample.runs, sample.run_rarity, best)[1]),
            "length": math.log(np.count_nonzero(rows) / len(best)),
            "later": float(np.average(sample.later[shared], weights=weights)),
            "leading on": float(np.average(sample.leading_on[shared], weights=weights)),
            "company": _company(counts),
        }
        lemma = int(shared[0])
        holding = np.count_nonzero(rows[:, first[0]])
        in_openings = np.count_nonzero(held_by(sample.in_opening, best)[1] == lemma)
        wording = sample.wording(lemma, best)
        language = Counter(sample.corpus.languages[best].tolist()).most_common(1)[0][0]
        return RecordEvidence(
            features,
            counts,
            holds,
            language,
            language == sample.corpus.language,
            Shared(
                sample.corpus.lemmas[lemma],
                wording,
                holding / len(best),
                float(sample.by_number[lemma]),
                float(sample.titled[lemma]),
                max(0.0, float(sample.later[lemma])),
                max(0.0, float(sample.leading_on[lemma])),
                bool(5 * in_openings >= holding),
            ),
            self._openings.of(best),
            self._titles.of(best, wording.lemmas),
            float(sample.dated[best].mean()),
            frozenset(filter(self._is_a_word, words)),
            self._duplicates[topic],
        )

    def _holds(self, topic: int, words: Sequence[str]) -> tuple[list[Numbers], Flags]:
        """The records that hold each word, and which of the topic's best are among them."""
        holders, best = [self._sample.holders(word) for word in words], self._best[topic]
        holds = np.zeros((len(words), len(self._sample.corpus)), bool)
        for row, records in zip(holds, holders, strict=True):
            row[records] = True
        return holders, holds[:, best]

    def _is_a_word(self, text: str) -> bool:
        lemma = self._sample.lemma_of(text)
        return lemma is not None and bool(self._sample.as_word[lemma] >= _OFTEN_A_WORD)

    def _find_duplicates(self) -> list[tuple[str, ...]]:
        sample, count = self._sample, len(self._best)
        topics = np.arange(count).repeat([len(each) for each in self._best])
        members = count_matrix(topics, np.concatenate(self._best), (count, len(sample.corpus)))
        profiles = members @ sample.held
        # A word that only one of the records has says nothing of the topic.
        profiles.data = (profiles.data - 1) * sample.rarity[profiles.indices]
        products = (profiles @ profiles.T).toarray()
        lengths = np.sqrt(products.diagonal()).clip(1e-9)
        np.fill_diagonal(products, 0)
        return [
            tuple(self._words[row.argmax()]) if row.max() >= _DUPLICATE_FROM else ()
            for row in products / np.outer(lengths, lengths)
        ]


def _company(counts: Counts) -> float:
    """The mean smoothed PMI of the topic's words."""
    seen, size = counts.together, len(counts.together)
    expected = np.outer(seen.diagonal(), seen.diagonal()) / counts.windows
    pmi = np.log((seen + _SMOOTHING) / (expected + _SMOOTHING))
    return float(pmi.sum() - pmi.trace()) / max(1, size * (size - 1))
