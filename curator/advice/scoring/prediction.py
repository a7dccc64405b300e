"""Three logistic regressions: on a pair of words, on a word, and on a topic."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from curator.advice.scoring.evidence import Doubles, WordEvidence, others
from curator.advice.scoring.features import topic_features, traits, word_features
from curator.advice.weights import Models, chance, log_odds

BUILT_IN, STORE = "built in", "store"
"""Each has its own models, named like 'store: word'."""
_OF_A_STORE = ("company", "overlap")


class Prediction(NamedTuple):
    """Laid out like `WordEvidence`. It means nothing for a topic with under two known words."""

    rating: Doubles
    """From 1 to 3."""
    fit: Doubles
    """The log odds that each known word belongs, and was not put in from another topic."""
    links: Doubles
    """The chance that each two known words are related, from even odds. Otherwise 0."""


def pairs_of(evidence: WordEvidence, mix: str) -> dict[str, Doubles]:
    return {k: v for k, v in evidence.pairs.items() if mix == STORE or k not in _OF_A_STORE}


def predict(evidence: WordEvidence, models: Models) -> Prediction:
    """A store moves the prediction only as far as it is trusted."""
    of_words = traits(evidence)
    alone = _predict(evidence, of_words, models, BUILT_IN)
    if not evidence.trust.any():
        return alone
    helped = _predict(evidence, of_words, models, STORE)
    return Prediction(
        *(
            one + np.einsum("t,t...->t...", evidence.trust, other - one)
            for one, other in zip(alone, helped, strict=True)
        )
    )


def _predict(
    evidence: WordEvidence, of_words: Mapping[str, Doubles], models: Models, mix: str
) -> Prediction:
    pairs, known = pairs_of(evidence, mix), evidence.known
    links = chance(log_odds(models[f"{mix}: pair"], pairs)) * others(known) * known[..., None]
    fit = log_odds(models[f"{mix}: word"], word_features(pairs, known, of_words, links))
    merit = chance(log_odds(models[f"{mix}: topic"], topic_features(pairs, evidence, of_words)))
    return Prediction(1 + 2 * merit, fit, links)
