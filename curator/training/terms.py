"""Terms: the lemmas and phrases by which records are compared."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from curator.progress import Progress
from curator.text import word_kinds
from curator.text.corpus import Corpus
from curator.text.matrices import count_matrix, unit_rows
from curator.text.words import lemmas, word_of
from curator.training.compounds import COMPOUNDING, find_parts, possible_parts
from curator.training.keys import Keys, count_holders, lemma_keys, look_up, runs, word_keys
from curator.training.repeats import find_stock_phrases, in_stock_phrase
from curator.training.settings import TrainingSettings

LONGEST_PHRASE = 3

_TOO_COMMON = 0.2
# Records of online resources use these as formulas. Where they are rarer, they are a subject.
_CARRIER_WORDS = """access data database electronic information internet online resource search
    searchable site user web website"""
_TOO_COMMON_CARRIER = 0.05
_MOST_TOO_COMMON = 30
_LEAST_PHRASE_RECORDS = 3
_LEAST_PHRASE_NPMI = 0.4
_LEAST_PHRASE_ENDINGS = 0.2
_TITLE_WEIGHT = 2.0
_PHRASE_WEIGHT = 0.7
_PART_WEIGHT = 0.5


@dataclass(frozen=True, eq=False)
class Terms:
    """Each array of keys is in order. A term's number is its place in `keys`."""

    keys: Keys
    weights: NDArray[np.float32]
    """How much each term says about a record: more if it is rare. A phrase has less, as its words
    count too."""
    unwanted: Keys
    """The lemmas and phrases that the user asked to leave out."""
    stock_phrases: Keys
    parts: NDArray[np.str_]
    """Forms of the terms, which are also looked for inside compounds."""

    def read(self, corpus: Corpus, languages: Iterable[str]) -> "Reading":
        """Compounds are split only in these `languages`, since each costs a dictionary."""
        keys = word_keys(corpus)
        left_out = _left_out(corpus, keys, self.stock_phrases, self.unwanted)
        is_read = ~(left_out | corpus.is_stop_word)
        found = []
        for length in range(1, LONGEST_PHRASE + 1):
            places, run_keys = runs(keys, length, corpus.starts_phrase | left_out)
            terms = look_up(self.keys, run_keys)
            kept = (terms >= 0) & is_read[places]
            found.append(np.c_[places[kept], np.full(kept.sum(), length), terms[kept]])
        for language in sorted(COMPOUNDING.intersection(languages, corpus.languages.tolist())):
            places = np.flatnonzero(is_read & (corpus.languages == language)[corpus.records])
            places, terms = find_parts(corpus, places, language, self.parts.tolist(), self.keys)
            found.append(np.c_[places, np.zeros_like(places), terms])
        places, lengths, terms = np.concatenate(found).T
        return Reading(corpus, self, places, lengths, terms, left_out & ~corpus.is_stop_word)


@dataclass(frozen=True, eq=False)
class Reading:
    """Each occurrence of a term in a corpus, as three parallel arrays."""

    corpus: Corpus
    terms: Terms
    places: NDArray[np.intp]
    lengths: NDArray[np.intp]
    """In words; 0 for part of a compound."""
    numbers: NDArray[np.intp]
    left_out: NDArray[np.bool_]
    """For each word of the corpus, whether it is unwanted or in a stock phrase."""

    def counts(self) -> Any:
        """A sparse matrix of records by terms. A title's terms count double, and parts less."""
        from scipy import sparse

        weights = np.where(self.corpus.in_title[self.places], _TITLE_WEIGHT, 1).astype(np.float32)
        weights[self.lengths == 0] *= _PART_WEIGHT
        shape = len(self.corpus), len(self.terms.keys)
        return sparse.csr_array((weights, (self.corpus.records[self.places], self.numbers)), shape)

    def tf_idf(self) -> Any:
        """A sparse unit row for each record, or an empty one."""
        rows = self.counts()
        rows.data = np.log1p(rows.data) * self.terms.weights[rows.indices]
        return unit_rows(rows)


def choose_terms(
    corpus: Corpus, settings: TrainingSettings, progress: Progress
) -> tuple[Terms, list[str]]:
    """The terms that records share, and the words left out because too many records do."""
    keys = word_keys(corpus)
    unwanted = np.unique(_unwanted(corpus, settings, progress))
    stock = find_stock_phrases(corpus, keys)
    allowed = ~_left_out(corpus, keys, stock, unwanted)
    content = word_kinds.has_content(corpus) & allowed
    telling = content & ~word_kinds.is_vague(corpus)
    shape = len(corpus), len(corpus.lemmas)
    held = count_matrix(corpus.records[telling], corpus.words[telling], shape)
    holders = np.bincount(held.indices, minlength=len(corpus.lemmas))
    too_common = _too_common(corpus, holders)
    holders[too_common] = 0
    # A few dozen records share too few words to make lists of ten.
    chosen = np.flatnonzero(holders >= (1 if len(corpus) < 300 else 2))
    single = lemma_keys(corpus.lemmas[number] for number in chosen.tolist())
    found = [(single, np.log1p(len(corpus) / holders[chosen]))]
    for phrases, counts in _phrases(corpus, keys, allowed, content, holders[corpus.words] > 0):
        progress.check()
        found.append((phrases, _PHRASE_WEIGHT * np.log1p(len(corpus) / counts)))
    all_keys, weights = (np.concatenate(column) for column in zip(*found, strict=True))
    order = np.argsort(all_keys)
    parts = possible_parts(corpus, chosen)
    terms = Terms(all_keys[order], weights[order].astype(np.float32), unwanted, stock, parts)
    uses = (np.bincount(corpus.written[corpus.words == number]) for number in too_common)
    return terms, [word_of(corpus.forms[int(each.argmax())]) for each in uses]


def _left_out(corpus: Corpus, keys: Keys, stock: Keys, unwanted: Keys) -> NDArray[np.bool_]:
    """For each word, whether it is in a stock phrase or in something unwanted."""
    covered = in_stock_phrase(stock, corpus, keys)
    for length in range(1, LONGEST_PHRASE + 1) if len(unwanted) else ():
        places, found = runs(keys, length, corpus.starts_phrase)
        covered[places[look_up(unwanted, found) >= 0, None] + np.arange(length)] = True
    return covered


def _unwanted(corpus: Corpus, settings: TrainingSettings, progress: Progress) -> Keys:
    """The user's stop words and phrases, and names if those are not kept."""
    unwanted = [np.empty(0, np.uint64)]
    for entry, language in product(settings.stop_words, set(corpus.languages.tolist())):
        keys = lemma_keys(lemmas(entry, language))
        length = min(max(1, len(keys)), LONGEST_PHRASE)
        unwanted.append(runs(keys, length, np.zeros(len(keys), np.bool_))[1])
    if not settings.keep_names and corpus.language == "de":
        progress.warn("Names were kept: German gives all nouns a capital, so they cannot be told.")
    elif not settings.keep_names:
        names = np.flatnonzero(word_kinds.names(corpus))
        unwanted.append(lemma_keys(corpus.lemmas[number] for number in names.tolist()))
    return np.concatenate(unwanted)


def _too_common(corpus: Corpus, holders: NDArray[np.intp]) -> NDArray[np.intp]:
    """Lemmas such as 'project' among grants, which would head every topic.

    Only the commonest hundredth of the lemmas may go, or the commonest tenth if they are carrier
    words. In a collection with few subjects, those subjects' own words are very common too.
    """
    most = min(_MOST_TOO_COMMON, int((holders > 1).sum()) // 100)
    commonest = np.argsort(-holders, kind="stable")[: 10 * most]
    is_carrier = np.isin([corpus.lemmas[number] for number in commonest], _CARRIER_WORDS.split())
    share = np.where(np.arange(len(commonest)) < most, _TOO_COMMON, 1)
    share[is_carrier] = _TOO_COMMON_CARRIER
    return np.extract(holders[commonest] > np.maximum(10, share * len(corpus)), commonest)


def _phrases(
    corpus: Corpus,
    keys: Keys,
    allowed: NDArray[np.bool_],
    content: NDArray[np.bool_],
    is_term: NDArray[np.bool_],
) -> Iterator[tuple[Keys, NDArray[np.intp]]]:
    """The runs whose two ends go together far more than by chance, and their numbers of records."""
    if corpus.language in ("zh", "ja"):  # Their words here are pairs of characters, which overlap.
        return
    may_end = content | word_kinds.is_numeral(corpus)
    chance = np.bincount(corpus.words)[corpus.words] / len(keys)
    ends_here = np.roll(corpus.starts_phrase | ~content, -1)
    for length in range(2, LONGEST_PHRASE + 1):
        first, found = runs(keys, length, corpus.starts_phrase | ~allowed)
        last = first + length - 1
        kept = content[first] & may_end[last] & (is_term[first] | is_term[last])
        first, last, found = first[kept], last[kept], found[kept]
        distinct, holders = count_holders(found, corpus.records[first])
        _, example, which, counts = np.unique(
            found, return_index=True, return_inverse=True, return_counts=True
        )
        together = counts / len(keys)
        pmi = np.log(together / (chance[first[example]] * chance[last[example]]))
        is_phrase = pmi >= _LEAST_PHRASE_NPMI * -np.log(together)
        is_phrase &= holders >= _LEAST_PHRASE_RECORDS
        # 'equilibria and related' is only a piece of something longer.
        is_phrase &= np.bincount(which, ends_here[last]) >= _LEAST_PHRASE_ENDINGS * counts
        yield distinct[is_phrase], holders[is_phrase]
