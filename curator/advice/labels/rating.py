"""How people would rate any text as a topic's label: a linear model over a few features."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from curator.advice.labels.senses import TopicReading
from curator.advice.labels.wording import content_words
from curator.advice.weights import LABEL_WEIGHTS, shipped
from curator.lexicon.lexicon import Lexicon
from curator.lexicon.vectors import Floats
from curator.lexicon.wordnet import normalise
from curator.text.encoder import Encoder

BUILT_IN = ("closeness", "closeness of parts", "letters", "evidence", "rarity", "unknown", "proper")
ENCODED = ("likeness to the topic", "likeness to its head", "likeness to a word")
_REMEMBERED = 1 << 13
_HEAD = 5
# Values of `Vectors.rarity`: for a word that only one gloss uses, and for an everyday word.
_RAREST, _FAMILIAR = 12.0, 5.0

Support = Mapping[tuple[str, ...], float]
"""The best evidence among a topic's candidates, by their `content_words`."""


class _Label(NamedTuple):
    """What is true of a text, whatever the topic."""

    words: tuple[str, ...]
    vectors: Floats
    """That of the whole, and the mean of its words'."""
    rarities: tuple[float, ...]
    proper: float


def features(
    texts: Sequence[str], topic: TopicReading, support: Support, encoder: Encoder | None
) -> NDArray[np.float64]:
    """A row for each text. The columns are `BUILT_IN` and, with an encoder, `ENCODED`."""
    labels = [_read(text, topic.lexicon) for text in texts]
    own = {word.base for word in topic.words}
    letters: dict[str, int] = {}
    for word in own:
        for trigram in _trigrams(word):
            letters[trigram] = letters.get(trigram, 0) + 1
    length = sum(count * count for count in letters.values()) ** 0.5
    rows = []
    for label in labels:
        trigrams = [trigram for word in label.words for trigram in _trigrams(word)]
        shared = sum([letters.get(trigram, 0) for trigram in trigrams])
        new = [r for word, r in zip(label.words, label.rarities, strict=True) if word not in own]
        rows.append(
            (
                shared and shared / length / len(trigrams) ** 0.5,
                support.get(label.words, 0.0),
                max(new, default=_FAMILIAR),
                len(new) and new.count(_RAREST) / len(label.words),
                label.proper,
            )
        )
    columns = [np.array([label.vectors for label in labels]) @ topic.centre, np.array(rows)]
    if encoder:
        words = [word.word.lemma for word in topic.words]
        encoded = encoder.embed([", ".join(words), " ".join(words[:_HEAD]), *words])
        likeness = encoder.embed([text.lower() for text in texts]) @ encoded.T
        columns += [likeness[:, :2], likeness[:, 2:].max(axis=1, keepdims=True)]
    return np.hstack(columns, dtype=np.float64)


def ratings(
    texts: Sequence[str], topic: TopicReading, support: Support, encoder: Encoder | None
) -> list[float]:
    """Only differences mean anything: 1 is a step on the raters' scale of 0 to 3."""
    weights = _weights()["encoder" if encoder else "built in"]
    rated: list[float] = (features(texts, topic, support, encoder) @ weights).tolist()
    return rated


@cache
def _weights() -> dict[str, NDArray[np.float64]]:
    models = shipped(LABEL_WEIGHTS)
    return {name: np.array(list(weights.values())) for name, weights in models.items()}


@lru_cache(_REMEMBERED)
def _read(text: str, lexicon: Lexicon) -> _Label:
    vectors = lexicon.vectors
    words = content_words(text, lexicon) or ("",)
    whole = vectors.of(normalise(text))
    parts = sum(map(vectors.of, words)) / len(words)
    meanings = [lexicon.senses(word) or lexicon.meanings(word) for word in words]
    rarities = tuple(
        vectors.rarity(word) or _RAREST - bool(senses)
        for word, senses in zip(words, meanings, strict=True)
    )
    proper = sum(not senses[0].lemma.islower() for senses in meanings if senses) / len(words)
    return _Label(words, np.array([whole, parts]), rarities, proper)


@lru_cache(_REMEMBERED)
def _trigrams(word: str) -> tuple[str, ...]:
    return tuple(word[at : at + 3] for at in range(max(1, len(word) - 2)))
