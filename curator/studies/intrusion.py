"""Word intrusion questions, as in Musat et al. (2011), section 3.1.

People's answers are compared by the test's name, so every release must make the same questions
from the same model, source and seed.
"""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, cast

import numpy as np
from numpy.typing import NDArray

from curator.errors import CuratorError
from curator.progress import Progress
from curator.studies.answers import draw, shuffled
from curator.studies.likeness import Profile, WordIndex, word_key
from curator.topics import TOP_WORDS, Topic

Source = Literal["closest", "farthest", "random"]

SOURCES: dict[Source, str] = {
    "closest": "the closest topic",
    "farthest": "the farthest topic",
    "random": "a random topic",
}
MAX_SEED = 999_999
UNLISTED = 1e-5
"""The probability of a word that a topic does not list, and the least of any word."""

_SHOWN_WORDS = 5
_OWN_WORDS = 20
_STEM_LETTERS = 5


@dataclass(frozen=True)
class IntrusionTest:
    """With a model, this settles every question."""

    source: Source
    seed: int = 1

    @property
    def name(self) -> str:
        return f"{self.source}-{self.seed}"

    @classmethod
    def named(cls, name: str) -> "IntrusionTest":
        parts = re.fullmatch(rf"({'|'.join(SOURCES)})\W*([0-9]{{1,6}})", name.strip().lower())
        if not parts:
            raise CuratorError(f"“{name}” is not the name of a test, such as “closest-1”.")
        return cls(cast(Source, parts[1]), int(parts[2]))


@dataclass(frozen=True)
class IntrusionQuestion:
    topic_id: str
    words: tuple[str, ...]
    """Five top words and the intruder, shuffled."""
    intruder: str

    @classmethod
    def of(cls, topic: Topic, test: IntrusionTest, intruder: str) -> "IntrusionQuestion":
        words = shuffled([*shown_words(topic), intruder], test.name, topic.id)
        return cls(topic.id, tuple(words), intruder)


def shown_words(topic: Topic) -> list[str]:
    return list(dict.fromkeys(topic.words))[:_SHOWN_WORDS]


def questions(
    topics: Sequence[Topic], test: IntrusionTest, progress: Progress | None = None
) -> list[IntrusionQuestion]:
    """One question for each topic that has five words and can get an intruder, shuffled."""
    progress = progress or Progress()
    rows = {topic.id: row for row, topic in enumerate(topics)}
    order = np.array([rows[topic_id] for topic_id in shuffled(rows, test.name)])
    divergences = None if test.source == "random" else Divergences(topics)
    used: Counter[str] = Counter()
    made = []
    for done, row in enumerate(order):
        progress.update("Making the questions", done, len(order))
        topic = topics[row]
        # Many topics share no word with this one and so tie: each topic starts somewhere else.
        others = np.roll(order, draw(test.name, topic.id, "start") % len(order))
        if divergences:
            far = divergences.of(row)[others].round(9)
            others = others[np.argsort(far if test.source == "closest" else -far, kind="stable")]
        strangers = _strangers(topic, (topics[other] for other in others))
        if strangers and len(shown_words(topic)) == _SHOWN_WORDS:
            # A word that intrudes again and again would give itself away.
            intruder = min(strangers, key=used.__getitem__)
            used[intruder] += 1
            made.append(IntrusionQuestion.of(topic, test, intruder))
    if not made:
        raise CuratorError(
            "An intrusion test needs two topics or more, with five words each that differ."
        )
    return made


def describe(test: IntrusionTest, topics: Sequence[Topic]) -> str:
    """Where the intruders come from, with the stand-in for weights if one is used."""
    text = f"Each intruder comes from {SOURCES[test.source]}"
    if test.source == "random":
        return f"{text}."
    if _has_weights(topics):
        return f"{text}, measured by the words’ weights (KL divergence)."
    return f"{text}. This model has no word weights, so 1 ÷ rank stands in for them."


def _has_weights(topics: Sequence[Topic]) -> bool:
    """Whether the model's weights can be read as probabilities. If not, 1 / rank stands in."""
    return all(t.weights and min(t.weights) >= 0 and sum(t.weights) > 0 for t in topics)


class Divergences:
    """Kullback-Leibler divergences between the topics of one model, over their listed words."""

    def __init__(self, topics: Sequence[Topic]) -> None:
        weighted = _has_weights(topics)
        self._distributions = [_distribution(topic, weighted) for topic in topics]
        self._lifts = WordIndex(
            [
                {word: math.log(p / UNLISTED) for word, p in distribution.items()}
                for distribution in self._distributions
            ]
        )

    def of(self, row: int) -> NDArray[np.float64]:
        """KL(this topic || each topic)."""
        # ln(p / q) is ln(p / UNLISTED) - ln(q / UNLISTED), and the second is 0 for most words.
        lifted = self._lifts.products(self._distributions[row])
        return np.float64(lifted[row]) - lifted


def _distribution(topic: Topic, weighted: bool) -> Profile:
    by_rank = [1 / rank for rank in range(1, len(topic.words) + 1)]
    weights = topic.weights if weighted and topic.weights else by_rank
    total = math.fsum(weights)
    pairs = zip(topic.words, weights, strict=False)
    return {word: max(UNLISTED, weight / total) for word, weight in pairs}


def _strangers(topic: Topic, others: Iterator[Topic]) -> list[str]:
    """The top words that are not this topic's own, of the first other topic that has any."""
    own = set().union(*map(_stems, topic.words[:_OWN_WORDS]))
    for other in others:
        if strangers := [word for word in other.words[:TOP_WORDS] if own.isdisjoint(_stems(word))]:
            return strangers
    return []


def _stems(word: str) -> set[str]:
    """Keeps 'museum' from intruding on 'museums' or 'art museum', in most languages."""
    return {part.removesuffix("s")[:_STEM_LETTERS] for part in word_key(word).split()} or {word}
