"""The words and phrases that stand for each topic, spelt as a reader expects them."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

import numpy as np

from curator.text.matrices import count_matrix
from curator.text.word_kinds import in_prose
from curator.text.words import base_form, is_known, lemma, word_of
from curator.topics import Topic
from curator.training.terms import Reading

_WORDS_KEPT = 30
_CANDIDATES = 4 * _WORDS_KEPT
_OCCURRENCES_READ = 60
# A phrase is shown in place of a word of it when it makes up this much of the word's use.
_PHRASE_SHARE = 0.5


class _Speller:
    """Spells terms as the records do."""

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        whole = np.flatnonzero(reading.lengths)
        self._order = whole[np.argsort(reading.numbers[whole], kind="stable")]
        terms = np.arange(len(reading.terms.keys) + 1)
        self._starts = np.searchsorted(reading.numbers[self._order], terms)
        corpus = reading.corpus
        # A text that is only names looks like Title Case, but its capitals are real.
        is_plain = np.array([not form.isupper() for form in corpus.forms], np.bool_)[corpus.written]
        self._in_prose = in_prose(corpus) | (is_plain & ~corpus.in_title & ~corpus.starts_sentence)
        self._spelt: dict[int, str] = {}

    def lemmas(self, term: int) -> tuple[int, ...]:
        reading, first = self._reading, self._order[self._starts[term]]
        place = reading.places[first]
        return tuple(reading.corpus.words[place : place + reading.lengths[first]].tolist())

    def spelling(self, term: int) -> str:
        if term not in self._spelt:
            self._spelt[term] = self._spell(term)
        return self._spelt[term]

    def _spell(self, term: int) -> str:
        reading, corpus = self._reading, self._reading.corpus
        found = self._order[self._starts[term] : self._starts[term + 1]][:_OCCURRENCES_READ]
        places, length = reading.places[found], reading.lengths[found[0]]
        numbers = corpus.written[places[:, None] + np.arange(length)].tolist()
        written = [" ".join([corpus.forms[number] for number in row]) for row in numbers]
        usual = _commonest(map(word_of, written))
        same = [n for n, form in enumerate(written) if word_of(form) == usual]
        telling = [written[n] for n in same if self._in_prose[places[n]]]
        language = str(corpus.languages[corpus.records[places[same[0]]]])
        # With no running text to go by, the dictionary gives the capitals of 'Paris' and of German
        # nouns. 'AIDS' must stay as it is.
        spelt = _commonest(telling) if telling else _cased(written[same[0]], language)
        if length > 1 or language == "en":
            return spelt
        # An English plural reads well alone. A Finnish genitive does not.
        base, shortest = base_form(spelt, language), min(written, key=len)
        # The dictionary takes many a noun for a verb: Swedish 'fiske' for 'fiska'.
        is_bare = len(shortest) < len(base) or word_of(shortest)[:-1] == word_of(base)[:-1]
        if is_bare and word_of(base) not in map(word_of, written):
            return spelt if len(spelt) == len(shortest) else _cased(shortest, language)
        is_sound = lemma(base, language) == lemma(spelt, language)
        return base if is_sound and word_of(base) != usual else spelt


def describe(members: Any, reading: Reading) -> list[Topic]:
    """A topic for each row of `members`, a sparse matrix of topics by records."""
    speller = _Speller(reading)
    whole = reading.lengths > 0
    records = reading.corpus.records[reading.places[whole]]
    shape = members.shape[1], len(reading.terms.keys)
    holders = (members @ count_matrix(records, reading.numbers[whole], shape).sign()).tocsr()
    topics = []
    for number in range(holders.shape[0]):
        row = slice(*holders.indptr[number : number + 2])
        terms, counts = holders.indices[row], holders.data[row]
        # A term that only one of the topic's records has is chance, and comes last.
        scores = (counts - 0.9) * reading.terms.weights[terms]
        best = np.lexsort((terms, -scores))[:_CANDIDATES]
        shown = _without_repeats([speller.lemmas(term) for term in terms[best]], counts[best])
        words: dict[str, float] = {}
        for rank, place in shown:
            spelt = speller.spelling(terms[best[place]])
            # The dictionary does not list 'Greeks' as a form of 'Greek'.
            if words.keys().isdisjoint({spelt, f"{spelt}s", spelt.removesuffix("s")}):
                words[spelt] = float(scores[best[rank]])
        total = sum(words.values())
        topics.append(Topic(str(number), tuple(words), tuple(w / total for w in words.values())))
    return topics


def _without_repeats(terms: list[tuple[int, ...]], counts: Any) -> list[tuple[int, int]]:
    """Which terms to show, each with the rank that it takes, so that no word is shown twice.

    'nursing' gives its place to 'nursing homes' if that is mostly how the topic uses it.
    """
    shown: list[tuple[int, int]] = []
    used: set[int] = set()
    phrases = [place for place, term in enumerate(terms) if len(term) > 1]
    for rank, term in enumerate(terms):
        if len(shown) == _WORDS_KEPT:
            break
        if used.intersection(term):
            continue
        longer = [
            place
            for place in phrases
            if set(term) < set(terms[place])
            and counts[place] >= max(2, _PHRASE_SHARE * counts[rank])
            and used.isdisjoint(terms[place])
        ]
        chosen = max(longer, key=lambda place: counts[place] * len(terms[place]), default=rank)
        shown.append((rank, chosen))
        used.update(terms[chosen])
    return shown


def _cased(phrase: str, language: str) -> str:
    def cased(form: str) -> str:
        if language == "en" and not is_known(form, language):  # Most such words are names.
            return form
        base = base_form(form, language)
        if word_of(base) == word_of(form):
            return base
        return word_of(form).capitalize() if base.istitle() else word_of(form)

    return " ".join(map(cased, phrase.split()))


def _commonest(texts: Iterable[str]) -> str:
    return Counter(texts).most_common(1)[0][0]
