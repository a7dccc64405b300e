"""Conceptual relevance, as in Musat et al. (2011): how well one concept accounts for a topic.

The paper leaves its parameters open; they are the constants below. These scores are literal, and
their fittest concept is often a poor label: `labels` chooses senses from context instead.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from curator.lexicon.lexicon import Lexicon, load_lexicon
from curator.lexicon.wordnet import normalise
from curator.topics import TOP_WORDS

SENSES_PER_WORD = 2
HEIGHT_WEIGHT = 0.2
DEPTH_WEIGHT = -0.1


def topical_subtree(words: Sequence[str], lexicon: Lexicon) -> dict[int, dict[str, int]]:
    """Each synset on a path from a top word's senses to the root, and its distance to each word."""
    subtree: dict[int, dict[str, int]] = {}
    for word in words[:TOP_WORDS]:
        for synset, distance in _above(word, lexicon).items():
            subtree.setdefault(synset, {})[word] = distance
    return subtree


def conceptual_relevance(words: Sequence[str], lexicon: Lexicon | None = None) -> float | None:
    """A topic's relevance: the fitness of its fittest concept, among those over two words."""
    lexicon = lexicon or load_lexicon()
    top = list(dict.fromkeys(words[:TOP_WORDS]))
    return max(
        (
            _fitness(len(under) / len(top), lexicon.depth(synset), sum(under.values()) / len(under))
            for synset, under in topical_subtree(top, lexicon).items()
            if len(under) > 1
        ),
        default=None,
    )


def model_relevance(scores: Iterable[float | None]) -> float | None:
    """A model's relevance: the mean over those of its topics that have one."""
    known = [score for score in scores if score is not None]
    return sum(known) / len(known) if known else None


def _fitness(coverage: float, height: int, depth: float) -> float:
    return coverage + (HEIGHT_WEIGHT * height + DEPTH_WEIGHT * depth)


@lru_cache(1 << 14)
def _above(word: str, lexicon: Lexicon) -> dict[int, int]:
    senses = dict.fromkeys(sense.synset for sense in lexicon.meanings(normalise(word), "n"))
    nearest: dict[int, int] = {}
    for sense in list(senses)[:SENSES_PER_WORD]:
        for synset, distance in lexicon.ancestors(sense).items():
            nearest[synset] = min(distance, nearest.get(synset, distance))
    return nearest
