"""What each word of a topic means, judged from the other words."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import log
from typing import NamedTuple

import numpy as np

from curator.advice.labels.wording import singular
from curator.advice.scoring.words import ENGLISH, Word, read_word
from curator.lexicon.lexicon import Lexicon
from curator.lexicon.vectors import Floats, unit
from curator.lexicon.wordnet import Sense, normalise
from curator.topics import TOP_WORDS

_NO_MEANING = frozenset({"numeral", "boilerplate", "fragment", "function", "foreign"})
_MOST_SENSES = {"n": 8, "a": 2, "v": 2, "r": 1}
# Common senses get a head start: the log of a sense's share of the word's uses, times this, is
# added to its cosine with the topic.
_WORTH_OF_HABIT = 0.045
# Topics are mostly nouns, and 'to butter' lies as near to 'bread' as butter does.
_HEAD_START_OF_NOUNS = 0.15
_NEAR_TIE = 0.09
# A personal name is read as a common word only if it fits this well, as 'wren' does among birds.
_CLEAR_FIT = 0.3
_PULL_OF_THE_SENSE = 0.5
_DECAY_BY_RANK = 0.1


class TopicWord(NamedTuple):
    """One of the top words, in context."""

    text: str
    """As the topic spells it."""
    word: Word
    base: str
    """Its lemma, in the singular."""
    senses: tuple[Sense, ...]
    """The one that fits best, then any others of its part of speech that fit nearly as well."""
    weight: float
    """Its share in the topic's meaning. The shares add up to 1."""

    @property
    def nouns(self) -> tuple[Sense, ...]:
        return self.senses if self.senses and self.senses[0].pos == "n" else ()


@dataclass(frozen=True, eq=False)
class TopicReading:
    """A topic, understood as far as the lexicon allows."""

    lexicon: Lexicon
    words: tuple[TopicWord, ...]
    language: str
    """Empty where most words are of some language other than English, which was not stated."""
    of_names: bool
    """Among other names, 'michael' is not the archangel, nor 'william james' the thinker."""
    vectors: Floats
    """A row for each word: of the word and its sense together."""
    centre: Floats

    @property
    def english(self) -> bool:
        """Only then do the words have senses."""
        return self.language == ENGLISH

    def closeness(self, text: str) -> float:
        """How near a word or phrase is to the topic as a whole, as a cosine."""
        return float(self.lexicon.vectors.of(normalise(text)) @ self.centre)


def has_meaning(word: Word) -> bool:
    """False for numerals, markup, fragments and function words."""
    return _NO_MEANING.isdisjoint(word.signs)


def read_topic(words: Sequence[str], lexicon: Lexicon, language: str = ENGLISH) -> TopicReading:
    """Give each of the top ten words the sense that lies nearest to the others."""
    read = [read_word(text, lexicon, language) for text in dict.fromkeys(words[:TOP_WORDS])]
    if language == ENGLISH and not _is_english(read):
        language = ""
    english = language == ENGLISH
    of_names = sum("name" in word.signs for word in read) > len(read) / 3
    nothing = lexicon.vectors.of("")
    # In a Spanish topic 'cama' is no plant, nor 'venir' a stem.
    understood = [english and has_meaning(word) for word in read]
    options = [
        _options(word.lemma, lexicon)
        if known and not (of_names and "name" in word.signs | word.hints)
        else ()
        for word, known in zip(read, understood, strict=True)
    ]
    vectors = np.zeros((len(read), len(nothing)), np.float32)
    for place, word in enumerate(read):
        vectors[place] = lexicon.vectors.of(word.lemma) if understood[place] else nothing
    weights = np.array(
        [_weight(word) / (1 + _DECAY_BY_RANK * rank) for rank, word in enumerate(read)], np.float32
    )
    contexts = unit(weights @ vectors - weights[:, None] * vectors)
    meanings = lexicon.vectors.of_synsets([sense.synset for each in options for sense, _ in each])
    fits = (contexts @ meanings.T).tolist()
    senses = []
    first = 0
    for place, each in enumerate(options):
        chosen = _choose(read[place], each, fits[place][first : first + len(each)])
        senses.append(tuple(each[at][0] for at in chosen))
        if chosen:
            vectors[place] += _PULL_OF_THE_SENSE * meanings[first + chosen[0]]
        first += len(each)
    vectors = unit(vectors)
    if english:
        weights *= 0.5 + np.einsum("ij,ij->i", vectors, contexts).clip(min=0)
    weights /= weights.sum()
    in_context = (
        TopicWord(word.text, word, singular(word.lemma, lexicon), sense, weight)
        for word, sense, weight in zip(read, senses, weights.tolist(), strict=True)
    )
    return TopicReading(
        lexicon, tuple(in_context), language, of_names, vectors, unit(weights @ vectors)
    )


def is_stem(word: Word) -> bool:
    """Whether the word was read as what a stemmer left of another."""
    return word.text.isalpha() and normalise(word.text) != word.lemma


def _is_english(words: Sequence[Word]) -> bool:
    """Judged by how many words are unknown.

    English jargon is unknown too, so many are allowed, but fewer if some words look foreign.
    """
    unknown = [
        word
        for word in words
        if "foreign" in word.signs or not (word.signs or word.usage.senses or word.familiarity)
    ]
    foreign = any(word.languages or not word.text.isascii() for word in unknown)
    return len(unknown) < len(words) * (0.4 if foreign else 0.6)


def _choose(word: Word, options: Sequence[tuple[Sense, float]], fits: list[float]) -> list[int]:
    """The place of the best option, then those of its near ties."""
    scores = [fit + habit for fit, (_, habit) in zip(fits, options, strict=True)]
    order = sorted(range(len(options)), key=scores.__getitem__, reverse=True)
    if not order or ("name" in word.signs and fits[order[0]] < _CLEAR_FIT):
        return []
    pos, least = options[order[0]][0].pos, scores[order[0]] - _NEAR_TIE
    return [at for at in order if scores[at] > least and options[at][0].pos == pos]


def _weight(word: Word) -> float:
    if not has_meaning(word) or "name" in word.signs:
        return 0.3
    return 0.5 if "general" in word.signs else 1.0


@lru_cache(1 << 14)
def _options(lemma: str, lexicon: Lexicon) -> tuple[tuple[Sense, float], ...]:
    """The senses worth weighing, each with what speaks for it before any context is seen."""
    counted = []
    for sense, place in _places(lexicon.meanings(lemma)):
        if place < _MOST_SENSES[sense.pos] and not _is_somebody(sense, lexicon):
            counted.append((sense, sense.uses + 1 / (place + 1)))
    total = sum(uses for _, uses in counted)
    return tuple(
        (sense, _WORTH_OF_HABIT * log(uses / total) + _HEAD_START_OF_NOUNS * (sense.pos == "n"))
        for sense, uses in counted
    )


def _places(senses: Sequence[Sense]) -> list[tuple[Sense, int]]:
    """Each sense, with its place among those of its lemma and part of speech."""
    seen: dict[tuple[str, str], int] = {}
    placed = []
    for sense in senses:
        key = sense.lemma.lower(), sense.pos
        seen[key] = seen.get(key, -1) + 1
        placed.append((sense, seen[key]))
    return placed


def _is_somebody(sense: Sense, lexicon: Lexicon) -> bool:
    """Whether the sense is a named person: a topic's 'bush' or 'king' seldom means one."""
    return (
        not sense.lemma.islower()
        and lexicon.lexname(sense.synset) == "noun.person"
        and bool(lexicon.related(sense.synset, "instance_of"))
        and len(lexicon.senses(normalise(sense.lemma))) > 1
    )
