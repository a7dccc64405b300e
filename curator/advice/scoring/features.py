"""The named figures that the fitted models weigh: of a word, and of a topic.

All are taken over the known words alone, and none grows with the number of words. A model ignores
those that it has no weight for.
"""

import math
from collections.abc import Mapping

import numpy as np

from curator.advice.scoring.evidence import (
    Doubles,
    Flags,
    WordEvidence,
    by_row,
    by_word,
    mean_of,
    others,
)
from curator.advice.scoring.words import Word
from curator.topics import TOP_WORDS

# What is supposed of a word that a store knows and the lexicon does not.
_SUPPOSED_NOUN = 0.4
_LONG_WORD = 10
_RELATED = 0.3
_FAINT = 0.05
# People form their view of a topic from its first words, so those count for more.
_RANK_OFFSET = 3
_TRAITS = (
    "common noun",
    "activity",
    "place",
    "name",
    "general",
    "common verb",
    "debris",
    "length",
    "senses",
    "familiarity",
)


def traits(evidence: WordEvidence) -> dict[str, Doubles]:
    """The features of each word that do not depend on the topic's other words."""
    table = by_word(evidence.words, _traits, (0.0,) * len(_TRAITS))
    return {name: table[..., place] for place, name in enumerate(_TRAITS)}


def word_features(
    pairs: Mapping[str, Doubles], known: Flags, traits: Mapping[str, Doubles], links: Doubles
) -> dict[str, Doubles]:
    """`links` holds the chance that each two words are related."""
    closest = -np.sort(-links * others(known), axis=2)
    # The very closest link is left out where possible, or two intruders would excuse each other.
    sizes, rank = known.sum(axis=1)[:, None, None], np.arange(TOP_WORDS)
    first = sizes > 2
    counted = (rank >= first) & (rank < first + np.maximum(1, sizes // 3))
    features = {name: traits[name] for name in ("debris", "general", "familiarity", "senses")}
    features["closer links"] = (closest * counted).sum(axis=2) / counted.sum(axis=2)
    for name, each in pairs.items():
        features[name] = means = by_row(each, known)
        middle = np.take_along_axis(np.sort(np.where(known, means, 1)), sizes[:, 0] // 2, axis=1)
        features[f"{name} of a middling word"] = np.broadcast_to(middle, means.shape)
        if "company" in pairs:  # These help only when there is a store.
            # A link counts for less if the other word goes as well with every word.
            usual = abs(means[:, None]) + _FAINT
            features[f"{name} beyond the usual"] = by_row(each / usual, known)
    return features


def topic_features(
    pairs: Mapping[str, Doubles], evidence: WordEvidence, traits: Mapping[str, Doubles]
) -> dict[str, Doubles]:
    """Associations, the shares of words of each sort, and what the words are about."""
    known = evidence.known
    by_rank = known / (known.cumsum(axis=1) + _RANK_OFFSET)
    weights = by_rank[:, :, None] * by_rank[:, None, :] * others(known)
    weights /= np.maximum(weights.sum(axis=(1, 2), keepdims=True), 1e-9)
    features = {"conceptual relevance": np.array([each or 0.0 for each in evidence.conceptual])}
    for name, each in pairs.items():
        features[name] = (each * weights).sum(axis=(1, 2))
        features[f"{name}: related pairs"] = mean_of(by_row(each > _RELATED, known), known)
        features[f"{name} of the best word"] = (by_row(each, known) * known).max(axis=1)
    features |= {name: mean_of(each, known) for name, each in traits.items()}
    meanings = evidence.meanings * known[..., None]
    features["theme"] = meanings.sum(axis=1) / np.maximum(1, known.sum(axis=1))[:, None]
    return features


def _traits(word: Word) -> tuple[float, ...]:
    usage = word.usage
    noun = max(0.0, usage.noun - usage.person - usage.proper) if usage.senses else _SUPPOSED_NOUN
    return (
        0.0 if word.signs else noun,
        usage.activity,
        usage.place,
        "name" in word.signs,
        word.is_general,
        "general" in word.hints,
        word.is_debris,
        min(len(word.lemma or word.text), _LONG_WORD) / _LONG_WORD,
        math.log1p(usage.senses),
        word.familiarity,
    )
