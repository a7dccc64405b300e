"""Labels made of two of the topic's own words."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from math import log1p

import numpy as np

from curator.advice.labels.candidate import Candidate
from curator.advice.labels.senses import TopicReading, TopicWord
from curator.advice.labels.wording import (
    capitalised,
    ends_emptily,
    in_number_of,
    is_too_general,
    is_unfit,
)
from curator.lexicon.lexicon import Lexicon
from curator.lexicon.vectors import unit
from curator.lexicon.wordnet import Sense

_LEAST_FIT = 0.3
_LEAST_FIT_IF_UNUSED = 0.45
_FEWEST_USES = 3
_WELL_ATTESTED = 20
# Words as alike as 'renal' and 'kidney' say the same thing twice.
_TAUTOLOGY = 0.75
_ROOT = 4
_HARMLESS = frozenset({"general", "name", "foreign"})

_Listed = tuple[Sense, tuple[int, int], int]
"""A sense of a phrase, the places of its words in the topic, and its uses in glosses."""


def phrases(topic: TopicReading) -> Iterator[Candidate]:
    """Two of the topic's words that WordNet lists, or that its glosses use, side by side."""
    lexicon = topic.lexicon
    usable = [(at, word) for at, word in enumerate(topic.words) if word.word.signs <= _HARMLESS]
    listed: list[_Listed] = []
    for place, first in usable:
        endings, heads = _continuations(first.word.lemma, lexicon)
        for other, second in usable:
            if first.base[:_ROOT] == second.base[:_ROOT]:
                continue
            uses = heads.get(second.base, 0)
            ending = second.word.lemma if second.word.lemma in endings else second.base
            if ending in endings:
                senses = lexicon.senses(f"{first.word.lemma} {ending}", "n")
                listed += [(sense, (place, other), uses) for sense in senses]
            elif uses >= _FEWEST_USES and topic.vectors[place] @ topic.vectors[other] < _TAUTOLOGY:
                yield from _attested(first, second, uses, lexicon)
    if listed:
        yield from _fitting(listed, topic)


def _fitting(listed: list[_Listed], topic: TopicReading) -> Iterator[Candidate]:
    """'Bird dog' and 'track record' are more than their words, so they must fit the others."""
    lexicon = topic.lexicon
    meanings = lexicon.vectors.of_synsets([sense.synset for sense, _, _ in listed])
    others = np.array([[word.weight for word in topic.words]] * len(listed), np.float32)
    np.put_along_axis(others, np.array([places for _, places, _ in listed]), 0, axis=1)
    fits = np.einsum("ij,ij->i", meanings, unit(others @ topic.vectors))
    for (sense, (place, other), uses), fit in zip(listed, fits.tolist(), strict=True):
        first, second = pair = topic.words[place], topic.words[other]
        uses += sense.uses
        if sense.lemma.istitle():
            sound = not (topic.of_names and lexicon.lexname(sense.synset) == "noun.person")
        else:
            sound = (
                fit >= (_LEAST_FIT if uses else _LEAST_FIT_IF_UNUSED)
                and not (ends_emptily(sense.lemma, lexicon) and "general" in first.word.signs)
                # A 'law court' is just a court.
                and {first.base, second.base}.isdisjoint(
                    each.lemma for each in lexicon.lemmas(sense.synset)
                )
            )
        if (
            sound
            and not _by_colour_or_age(first, sense, lexicon)
            and not is_unfit(sense.synset, lexicon)
        ):
            text = in_number_of(second.word.lemma, sense, lexicon)
            yield Candidate(text, "phrase", pair, _evidence(pair, uses + 1), sense.synset)


def _attested(
    first: TopicWord, second: TopicWord, uses: int, lexicon: Lexicon
) -> Iterator[Candidate]:
    if not first.senses or not second.nouns or "general" in first.word.signs:
        return
    modifier, head = first.senses[0].lemma, second.nouns[0]
    # Before a noun, a proper noun is mostly the end of a longer name: 'York city'.
    plain = modifier.islower() or not first.nouns
    # Where WordNet writes the two as one word, that is the term.
    if _by_colour_or_age(first, head, lexicon) or lexicon.senses(first.base + second.base):
        return
    if plain and modifier.lower() == first.word.lemma and head.lemma == second.base:
        text = f"{capitalised(modifier)} {in_number_of(second.word.lemma, head, lexicon).lower()}"
        if not ends_emptily(text, lexicon):
            yield Candidate(text, "phrase", (first, second), _evidence((first, second), uses - 1))


def _by_colour_or_age(first: TopicWord, noun: Sense, lexicon: Lexicon) -> bool:
    """Two words that happen to share a topic are no ground for 'Young girls' or 'White men'."""
    return lexicon.lexname(noun.synset) == "noun.person" and is_too_general(first.base, lexicon)


def _evidence(pair: tuple[TopicWord, TopicWord], uses: int) -> float:
    return sum(word.weight for word in pair) * min(1.0, log1p(uses) / log1p(_WELL_ATTESTED))


@lru_cache(1 << 14)
def _continuations(word: str, lexicon: Lexicon) -> tuple[frozenset[str], Mapping[str, int]]:
    """What follows a word in WordNet's lemmas, and in its glosses."""
    endings = frozenset(phrase[len(word) + 1 :] for phrase in lexicon.starting_with(word + " "))
    return endings, lexicon.heads_after(word)
