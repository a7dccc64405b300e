"""What a topic's best records say, beside what the whole collection says."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from curator.advice.labels.record_phrases import Phrase, PhraseFinder
from curator.advice.scoring.sample import Numbers
from curator.lexicon.vectors import Floats
from curator.text.corpus import Corpus
from curator.text.matrices import RUNS, count_matrix, letter_runs, unit_rows
from curator.topics import TOP_WORDS
from curator.vocabulary.keys import bag_of, numberless, search_key

SHOWN = 20
"""A label must fit this many of a topic's best records, which the window lists first."""
READ = 50
"""This many are read, to see what else the topic holds."""

_SAMPLE = 3000
_WORDS_READ = 200
_FEWEST_RECORDS = 3
# The records must hold this share of the topic's words. Titles may not, if the model was trained on
# full texts.
_LEAST_SHARE_OF_WORDS = 0.25


@dataclass(frozen=True, eq=False)
class RunUsage:
    """How a collection uses each run of letters, going by an even sample of its records."""

    size: int
    rarity: Floats
    holders: Any
    """A sparse matrix of runs by the sample's records."""


@dataclass(frozen=True, eq=False)
class TopicTexts:
    """The texts that a label should fit, best first: a topic's records, or just its words."""

    language: str
    """Empty if it is unknown."""
    runs: Any
    """A sparse unit row for each text, in which rare runs of letters weigh most."""
    usage: RunUsage | None = None
    """None where the only text is the topic's words."""
    phrases: Sequence[Phrase] = ()
    vectors: Floats | None = None
    """The encoder's, of the first `SHOWN`."""

    @classmethod
    def of_words(cls, words: Sequence[str], language: str, vectors: Floats | None) -> Self:
        weights = 1 / np.sqrt(1 + np.arange(len(words), dtype=np.float32))
        runs = letter_runs([bag_of(word) for word in words]).multiply(weights[:, None]).tocoo()
        row = type(runs)((runs.data, (0 * runs.row, runs.col)), (1, RUNS))
        return cls(language, unit_rows(row.tocsr()), vectors=vectors)


def collection_sample(count: int) -> Numbers:
    """The numbers of the records that stand for a collection of this size."""
    return np.arange(0, count, 1 + count // _SAMPLE)


class BestRecords:
    """Some topics' best records. What it says of a topic does not depend on the other topics."""

    def __init__(self, whole: Corpus, best: Sequence[Numbers]) -> None:
        sample = collection_sample(len(whole))
        self._numbers = np.unique(np.concatenate([sample, *best]))
        self._corpus = corpus = whole.take(self._numbers, _WORDS_READ)
        counts = _runs_in(corpus)
        holders = counts[self._numbers.searchsorted(sample)].sign().T.tocsr()
        rarity = 1 + np.log((len(sample) + 1) / (np.diff(holders.indptr) + 1), dtype=np.float32)
        self._usage = RunUsage(len(whole), rarity, holders)
        counts.data = np.log1p(counts.data) * rarity[counts.indices]
        self._runs = unit_rows(counts)
        self._phrases = PhraseFinder(corpus)

    def texts(
        self, words: Sequence[str], best: Numbers, vectors: Floats | None
    ) -> TopicTexts | None:
        """None if the records are too few, or too unlike the topic's words, to speak for it."""
        rows, words = self._numbers.searchsorted(best), words[:TOP_WORDS]
        runs, own = self._runs[rows], letter_runs([bag_of(word) for word in words])
        missing = np.repeat(np.arange(len(words)), np.diff(own.indptr))
        missing = np.unique(missing[~np.isin(own.indices, runs.indices)])
        if len(rows) < _FEWEST_RECORDS or len(missing) > (1 - _LEAST_SHARE_OF_WORDS) * len(words):
            return None
        ((language, _),) = Counter(self._corpus.languages[rows[:SHOWN]].tolist()).most_common(1)
        phrases = self._phrases.shared_by(rows[:SHOWN], language)
        if vectors is not None:  # The encoder leaves zeros for a record that it cannot read.
            vectors = vectors[vectors.any(axis=1)] if vectors.any() else None
        return TopicTexts(language, runs, self._usage, phrases, vectors)


def _runs_in(corpus: Corpus) -> Any:
    """How often each record has each run, in a word or in its lemma, spelt as `bag_of` would."""
    kept = ~corpus.is_stop_word
    used, columns = np.unique(corpus.written[kept], return_inverse=True)
    pairs = zip(used.tolist(), corpus.form_lemmas[used].tolist(), strict=True)
    spellings = [
        f"{numberless(search_key(corpus.forms[form]))} {search_key(corpus.lemmas[lemma])}"
        for form, lemma in pairs
    ]
    forms = count_matrix(corpus.records[kept], columns, (len(corpus), len(used)))
    return forms @ letter_runs(spellings)
