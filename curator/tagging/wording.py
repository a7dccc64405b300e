"""Where the texts hold a subject's own words: as a phrase, scattered, or inside compounds."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, partial

import numpy as np

from curator.subjects import parts_of
from curator.tagging.arrays import Array, Floats, Numbers, union, values_at
from curator.tagging.texts import Texts, rarity
from curator.text.stop_words import stop_words
from curator.text.words import find_words, lemma, word_of
from curator.vocabulary.keys import qualifier, unqualified

_MOST_LABELS = 12
_MOST_WORDS = 12
_ALTERNATIVES = re.compile(r"\s*[&/;]\s*")
_LONGEST_ACRONYM = 5
# A lemma with less of a word's letters than this only happens to share some.
_LEAST_CONTAINED = 0.5
_COLUMNS = (
    "cover",  # How much of a label the text has, in any order.
    "share",  # How much of the text those words are.
    "named",  # It has a label as a phrase. The rest say how.
    "preferred",  # It is the preferred label.
    "in_title",
    "verbatim",  # It is written as in the label, but for a plural ending.
    "times",
    "several",  # The phrase has several words.
    "modifies",  # Another word follows, as "block" follows "concrete".
    "modified",  # Another word goes before.
    "bound",  # That word is usually beside it, so the two are a term of their own.
    "opens",  # How near the start of the text it is.
)


@dataclass(frozen=True, eq=False)
class Wording:
    """How the texts that have any of a subject's words use them. Arrays are in `texts`' order."""

    texts: Numbers
    columns: dict[str, Floats]
    lemmas: frozenset[int]
    """The lemmas that are its words, or hold them."""
    is_qualified: bool
    size: int
    """The words of its preferred label, but for stop words."""

    def at(self, texts: Numbers) -> dict[str, Floats]:
        return {name: values_at(self.texts, column, texts) for name, column in self.columns.items()}


@dataclass(frozen=True, eq=False)
class _Word:
    """One word of a label."""

    spellings: frozenset[str]
    lemmas: Numbers
    """The collection's lemmas that are forms of it."""
    related: Array
    """Those lemmas, and the others that hold most of its letters."""
    held: Floats
    """How much of it each of the related lemmas holds."""
    rarity: float
    is_stop_word: bool


@dataclass(frozen=True, eq=False)
class _Phrase:
    text: str
    words: list[_Word]
    is_preferred: bool

    @property
    def content_words(self) -> list[_Word]:
        return [word for word in self.words if not word.is_stop_word]


class Wordings:
    """Looks labels up in the texts."""

    def __init__(self, texts: Texts) -> None:
        self._texts = texts
        self._word = lru_cache(20_000)(partial(_find_word, texts))

    def of(self, labels: Sequence[str]) -> Wording:
        """The wording of a subject with these labels, the preferred one first."""
        phrases = [
            _Phrase(text, [self._word(w.form) for w in find_words(text)[:_MOST_WORDS]], place == 0)
            for place, label in enumerate(labels[:_MOST_LABELS])
            for text in _phrases(label)
        ]
        phrases = [each for each in phrases if each.content_words]
        holders = {word: self._holders(word) for each in phrases for word in each.content_words}
        found = union(*(texts for texts, _, _ in holders.values()))
        held = {word: values_at(texts, parts, found) for word, (texts, parts, _) in holders.items()}
        shares = {word: values_at(texts, own, found) for word, (texts, _, own) in holders.items()}
        columns = {name: np.zeros(len(found), np.float32) for name in _COLUMNS}
        for phrase in phrases:
            weights = np.array([word.rarity for word in phrase.content_words], np.float32)
            cover = weights @ [held[word] for word in phrase.content_words] / weights.sum()
            share = (
                weights @ [shares[word] for word in phrase.content_words] / np.linalg.norm(weights)
            )
            trust = 1 if phrase.is_preferred else 0.9
            np.maximum(columns["cover"], trust * cover, out=columns["cover"])
            np.maximum(columns["share"], trust * np.minimum(share, 1), out=columns["share"])
            self._mark_phrase(phrase, found, columns)
        columns["times"] = np.log1p(columns["times"])
        columns["naming"] = np.maximum(columns["named"], columns["cover"] ** 4)
        size = max((len(each.content_words) for each in phrases if each.is_preferred), default=0)
        lemmas = frozenset(n for word in holders for n in word.related.tolist())
        return Wording(found, columns, lemmas, bool(qualifier(labels[0])), size)

    def _holders(self, word: _Word) -> tuple[Numbers, Floats, Floats]:
        """The texts that hold a word, how much of it they hold, and its weight in them."""
        postings = self._texts.by_lemma[word.related]
        parts = np.repeat(word.held, np.diff(postings.indptr))
        texts, places = np.unique(postings.indices, return_inverse=True)
        held, weights = np.zeros((2, len(texts)), np.float32)
        np.maximum.at(held, places, parts)
        np.maximum.at(weights, places, parts * postings.data)
        return texts, held, weights

    def _occurrences(self, phrase: _Phrase) -> tuple[Array, Array]:
        """Where the phrase starts in `corpus.words`, and whether it is verbatim in each place."""
        corpus, words = self._texts.corpus, phrase.words
        rarest = max(
            range(len(words)), key=lambda n: -1 if words[n].is_stop_word else words[n].rarity
        )
        starts = self._texts.places[words[rarest].lemmas].indices - rarest
        starts = starts[(starts >= 0) & (starts + len(words) <= len(corpus.words))]
        for step, word in enumerate(words):
            fits = (corpus.words[starts + step, None] == word.lemmas).any(axis=1)
            starts = starts[fits & ~(corpus.starts_phrase[starts + step] & (step > 0))]
        verbatim = np.ones(len(starts), np.bool_)
        is_acronym = phrase.text.isupper() and len(phrase.text) <= _LONGEST_ACRONYM
        for step, word in enumerate(words):
            forms, places = np.unique(corpus.written[starts + step], return_inverse=True)
            written = [corpus.forms[form] for form in forms.tolist()]
            same = [
                each.startswith(phrase.text) if is_acronym else each.lower() in word.spellings
                for each in written
            ]
            verbatim &= np.array(same, np.bool_)[places]
        return (starts[verbatim], verbatim[verbatim]) if is_acronym else (starts, verbatim)

    def _mark_phrase(self, phrase: _Phrase, found: Numbers, columns: dict[str, Floats]) -> None:
        """Fill in the columns from 'named' on. `found` has the text of each of their rows."""
        corpus, words = self._texts.corpus, phrase.words
        if not all(len(word.lemmas) for word in words):
            return
        starts, verbatim = self._occurrences(phrase)
        owners = corpus.records[starts]
        kept = np.isin(owners, found)
        starts, owners, verbatim = starts[kept], owners[kept], verbatim[kept]
        places = np.searchsorted(found, owners)
        after = (starts + len(words)).clip(max=len(corpus.words) - 1)
        modifies = ~corpus.starts_phrase[after] & ~corpus.is_stop_word[after]
        modified = ~corpus.starts_phrase[starts] & ~corpus.is_stop_word[starts - 1]
        bound = np.zeros(len(starts), np.float32)
        for joined, beside in ((modifies, after), (modified, starts - 1)):
            neighbours, which, times = np.unique(
                corpus.words[beside[joined]], return_inverse=True, return_counts=True
            )
            strength = (times - 1) / np.maximum(times, self._texts.frequencies[neighbours])
            bound[joined] = np.maximum(bound[joined], strength[which])
        offsets = starts - corpus.starts[owners]
        marks = {
            "named": 1,
            "preferred": phrase.is_preferred,
            "verbatim": verbatim,
            "several": len(words) > 1,
            "in_title": offsets < corpus.title_lengths[owners],
            "modifies": modifies,
            "modified": modified,
            "bound": bound,
            "opens": 1 / (1 + offsets / 4),
        }
        for name, values in marks.items():
            np.maximum.at(
                columns[name], places, np.broadcast_to(np.asarray(values, np.float32), places.shape)
            )
        np.add.at(columns["times"], places, np.float32(1))


def _phrases(label: str) -> list[str]:
    """What a text might say for a label: 'Art, Modern' is 'Modern Art', and 'A & B' is either."""
    plain = " ".join(parts_of(unqualified(label)))
    found = [plain, " ".join(reversed(plain.split(", ")))]
    if len(parts := _ALTERNATIVES.split(plain)) > 1:
        found += parts
    return list(dict.fromkeys(found))


def _find_word(texts: Texts, form: str) -> _Word:
    language = texts.corpus.language
    word, base = word_of(form), lemma(form, language)
    # The lemmatiser takes "buildings" to "building", and that to "build".
    forms = {word, base, lemma(base, language)}
    numbers = texts.corpus.lemma_numbers
    lemmas = np.array(sorted(numbers[each] for each in forms if each in numbers), np.int32)
    held = texts.containing(base)
    held = np.where(held >= _LEAST_CONTAINED, held**2 * 0.9, 0)
    held[lemmas] = 1
    related = np.flatnonzero(held)
    frequency = min(len(texts), texts.frequencies[related] @ held[related])
    weight = float(rarity(np.array(frequency), len(texts)))
    is_stop_word = word in stop_words(language)
    singulars = word.removesuffix("s"), word.removesuffix("es"), re.sub("ies$", "y", word)
    spellings = frozenset({word, f"{word}s", f"{word}es", *singulars})
    return _Word(spellings, lemmas, related, held[related], weight, is_stop_word)
