"""The concepts over a topic's words that would make sound labels."""

from functools import lru_cache
from math import inf
from typing import NamedTuple

from curator.advice.labels.senses import TopicReading, TopicWord
from curator.advice.labels.wording import ends_emptily, is_too_general, is_unfit, label_of
from curator.lexicon.lexicon import Lexicon

_LEAST_HEIGHT = 3
# In these branches of WordNet, concepts stay too general for two more levels: 'magnitude',
# 'definite quantity', 'direction'.
_ABSTRACT = frozenset({"noun.attribute", "noun.quantity", "noun.relation", "noun.shape"})
_NOT_IF_NAMED = frozenset({"noun.person", "noun.location", "noun.object", "noun.communication"})
_LEAST_CLOSENESS = 0.35
_LEAST_COVERAGE = 0.17
# A word counts for this much less with each step up to the concept.
_FADING = 0.85
# WordNet divides species finely, so each step costs less: 'trout' is five below 'fish'.
_FADING_AMONG_SPECIES = 0.93
_SPECIES = ("noun.animal", "noun.plant")
_STEPS_FOR_A_SECOND_SENSE = 1.5


class Hypernym(NamedTuple):
    synset: int
    covers: tuple[TopicWord, ...]
    coverage: float
    """The weight of the covered words, which fades with their distance."""


@lru_cache(1 << 14)
def is_sound(synset: int, lexicon: Lexicon) -> bool:
    """Whether a concept's name could be the label of some topic."""
    if lexicon.depth(synset) < _LEAST_HEIGHT + 2 * (lexicon.lexname(synset) in _ABSTRACT):
        return False
    label = label_of(synset, lexicon)
    return not (
        is_too_general(label, lexicon) or ends_emptily(label, lexicon) or is_unfit(synset, lexicon)
    )


@lru_cache(1 << 14)
def _may_cover(synset: int, lexicon: Lexicon) -> bool:
    """Sound, and no single place, people or language: 'Asian' and 'Semitic' name no subject."""
    if not is_sound(synset, lexicon):
        return False
    named = not lexicon.lemmas(synset)[0].lemma.rpartition(" ")[2].islower()
    return not named or lexicon.lexname(synset) not in _NOT_IF_NAMED


def hypernyms(topic: TopicReading) -> list[Hypernym]:
    """The sound concepts that cover two words or more and suit the whole topic, best first."""
    lexicon = topic.lexicon
    under: dict[int, dict[int, float]] = {}
    for place, word in enumerate(topic.words):
        for rank, sense in enumerate(word.nouns):
            doubt = _STEPS_FOR_A_SECOND_SENSE * bool(rank)
            for synset, distance in lexicon.ancestors(sense.synset).items():
                distances = under.setdefault(synset, {})
                distances[place] = min(distance + doubt, distances.get(place, inf))
    found = []
    for synset, distances in under.items():
        if len(distances) < 2 or lexicon.depth(synset) < _LEAST_HEIGHT:
            continue
        fading = _FADING_AMONG_SPECIES if lexicon.lexname(synset) in _SPECIES else _FADING
        coverage = sum(topic.words[at].weight * fading**far for at, far in distances.items())
        if coverage < _LEAST_COVERAGE or not _may_cover(synset, lexicon):
            continue
        covers = tuple(topic.words[place] for place in distances)
        bases = {word.base for word in covers}
        # In a topic on civil rights, 'black' and 'white' are no colours.
        if len(bases) < 2 or all(is_too_general(base, lexicon) for base in bases):
            continue
        if (closeness := topic.closeness(label_of(synset, lexicon))) >= _LEAST_CLOSENESS:
            found.append((coverage + closeness / 2, Hypernym(synset, covers, coverage)))
    return [hypernym for _, hypernym in sorted(found, key=lambda pair: -pair[0])]
