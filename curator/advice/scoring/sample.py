"""The collection as its own reference: which records hold each word, and where in them it stands.

Hardly anything here depends on the language.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from curator.advice.scoring.word_lists import word_list
from curator.text.corpus import Corpus
from curator.text.matrices import count_matrix, letter_runs
from curator.text.words import split_words, word_of

Numbers = NDArray[np.integer[Any]]

_MOST_RECORDS = 20_000
_MOST_WORDS = 1_000_000
_WORDS_READ = 300
_CONJUNCTIONS = frozenset(["and", "und", "et", "y", "e", "och", "og", "ja", "or", "oder", "eller"])


class SharedWording(NamedTuple):
    """What some records repeat. Each share is of its uses in them."""

    text: str
    lemmas: Numbers
    in_titles: bool
    """Whether they have it in their titles, subtitles included."""
    opens: float
    """The share that follow punctuation, or begin a record."""
    closes: float
    """The share that end at punctuation or a number."""


class Sample:
    """The openings of each topic's best records, and of others spread over the collection."""

    def __init__(self, whole: Corpus, best: Sequence[Numbers]) -> None:
        words = np.minimum(np.diff(whole.starts), _WORDS_READ).sum()
        step = 1 + max(len(whole) // _MOST_RECORDS, int(words) // _MOST_WORDS)
        chosen = np.unique(np.concatenate([np.arange(0, len(whole), step), *best]))
        self.best = [chosen.searchsorted(numbers) for numbers in best]
        """Each topic's best records, by their numbers in `corpus`."""
        self.corpus = corpus = whole.take(chosen, _WORDS_READ)
        is_word, is_number, is_month, joins = np.zeros((4, len(corpus.lemmas)), bool)
        months = word_list("months").sure
        for lemma in np.flatnonzero(np.bincount(corpus.words)).tolist():
            text = corpus.lemmas[lemma]
            is_number[lemma], joins[lemma] = text[:1].isdigit(), text in _CONJUNCTIONS
            is_month[lemma] = text.lower() in months
            is_word[lemma] = len(text) > (2 if text.isascii() else 1) and not is_number[lemma]
        self._is_number = is_number
        has_content = is_word[corpus.words] & ~corpus.is_stop_word
        sentences = np.cumsum(corpus.starts_sentence)
        is_later = sentences > sentences[corpus.starts[corpus.records]]

        self.held = self._holding(has_content)
        """A sparse matrix of records by lemmas, without stop words and numbers."""
        self.in_opening = self._holding(has_content & ~is_later)
        """The same for each record's first sentence, which is usually its title proper."""
        self.in_title = self._holding(has_content & corpus.in_title)
        """The same for each whole title."""
        self.runs = _runs_held(self.held, corpus.lemmas)
        """The same by runs of letters, which a compound shares with its parts."""
        self.rarity, self.run_rarity = _rarity(self.held), _rarity(self.runs)
        self.as_word = self._by_lemma(~corpus.is_stop_word)
        """For each lemma, the share of its uses that are no stop word: Swedish 'män', not 'man'."""
        is_digits, goes_on = is_number[corpus.words], ~corpus.starts_phrase
        self.later = self._beyond_usual(is_later)
        """For each lemma, the share of its uses in a subtitle or a text, less the usual share."""
        leads = corpus.is_stop_word & goes_on & ~joins[corpus.words]
        self.leading_on = self._beyond_usual(np.roll(leads, -1))
        """Likewise before a preposition, as in 'a study of' and 'introduction to'."""
        self.by_number = self._by_lemma(np.roll(is_digits & goes_on, -1) | np.roll(is_digits, 1))
        """For each lemma, the share of its uses beside a number."""
        self.titled = self._by_lemma(corpus.in_title)
        """And the share that are in titles."""
        dates, said = (
            np.bincount(corpus.records, counted, len(corpus))
            for counted in ((is_number | is_month)[corpus.words], has_content | is_digits)
        )
        self.dated = dates / said.clip(1)
        """For each record, the share of its words that are numbers or months."""

    def lemma_of(self, text: str) -> int | None:
        return self._lemmas.get(word_of(text))

    def holders(self, text: str) -> Numbers:
        """The records that hold a topic's word in any form, or all the words of its phrase."""
        starts, records = self._postings
        lemmas = [self._lemmas.get(word) for word in split_words(text)]
        found = [
            records[:0] if lemma is None else records[starts[lemma] : starts[lemma + 1]]
            for lemma in lemmas
        ]
        if len(found) == 1:
            return found[0]
        held, times = np.unique(np.concatenate([records[:0], *found]), return_counts=True)
        with_all: Numbers = held[times == len(found)]
        return with_all

    def wording(self, lemma: int, records: Numbers) -> SharedWording:
        """The longest wording around a word that half of its uses in these records share."""
        some = self.corpus.take(records)
        places = np.flatnonzero(some.words == lemma)
        in_title, needed = bool(some.in_title[places].mean() > 0.5), max(2, len(places) / 2)
        ends = [0, 0]
        for side, step in enumerate((-1, 1)):
            while True:
                beyond = places + ends[side] + step
                inside = some.records.take(beyond, mode="wrap") == some.records[places]
                inside &= ~some.starts_sentence.take(beyond + (step < 0), mode="wrap")
                words = some.words[beyond[inside]]
                agree = words == np.bincount(words, minlength=1).argmax()
                if agree.sum() < needed:
                    break
                places, ends[side] = places[inside][agree], ends[side] + step
        run = np.arange(places[0] + ends[0], places[0] + ends[1] + 1)
        kept = np.flatnonzero(~some.is_stop_word[run] | (some.words[run] == lemma))
        forms = some.written[run[kept[0] : kept[-1] + 1]]
        after = places + ends[1] + 1
        ended = some.starts_phrase | self._is_number[some.words]
        return SharedWording(
            " ".join(some.forms[form] for form in forms),
            some.words[run],
            in_title,
            float(some.starts_phrase[places + ends[0]].mean()),
            float(ended.take(after, mode="wrap").mean()),
        )

    def _holding(self, counted: NDArray[np.bool_]) -> Any:
        corpus = self.corpus
        shape = len(corpus), len(corpus.lemmas)
        return count_matrix(corpus.records[counted], corpus.words[counted], shape).sign()

    def _by_lemma(self, marked: NDArray[np.bool_]) -> NDArray[np.float64]:
        words, size = self.corpus.words, len(self.corpus.lemmas)
        uses: Numbers = np.bincount(words, minlength=size).clip(1)
        shares: NDArray[np.float64] = np.bincount(words, marked, size) / uses
        return shares

    def _beyond_usual(self, marked: NDArray[np.bool_]) -> NDArray[np.float64]:
        shares = self._by_lemma(marked)
        return shares - float(shares[self.held.indices].sum() / max(1, self.held.nnz))

    @cached_property
    def _postings(self) -> tuple[Numbers, Numbers]:
        by_lemma = self._holding(np.ones(len(self.corpus.words), bool)).tocsc()
        return by_lemma.indptr, by_lemma.indices

    @cached_property
    def _lemmas(self) -> dict[str, int]:
        """By each form that the records use, which spares loading a dictionary."""
        corpus = self.corpus
        uses = np.bincount(corpus.written)
        # A form with a lemma in each of two languages gets the commoner, which comes last.
        forms = np.argsort(uses, kind="stable")[np.count_nonzero(uses == 0) :]
        pairs = list(zip(forms.tolist(), corpus.form_lemmas[forms].tolist(), strict=True))
        written = {word_of(corpus.forms[form]): lemma for form, lemma in pairs}
        return written | {corpus.lemmas[lemma]: lemma for _, lemma in pairs}


def _runs_held(held: Any, lemmas: Sequence[str]) -> Any:
    used = np.unique(held.indices)
    runs = letter_runs([lemmas[number] for number in used.tolist()])
    return (held[:, used] @ runs[:, np.unique(runs.indices)]).sign()


def _rarity(held: Any) -> NDArray[np.float64]:
    rarity: NDArray[np.float64] = np.log((held.shape[0] + 1) / held.sum(axis=0).clip(1))
    return rarity
