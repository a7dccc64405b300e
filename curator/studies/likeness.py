"""How alike two topics are, by the words they share."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from curator.strings import fold
from curator.topics import TOP_WORDS, Topic

NEAR_DUPLICATE = 0.38
"""The likeness from which two topics of one model are pointed out: some four words in ten."""

_MOST_DUPLICATES = 10
_ENTRY = np.dtype([("row", np.intp), ("weight", np.float64)])

Profile = Mapping[str, float]
"""A weight for each of a topic's words."""


class WordIndex:
    """Profiles filed by word, so that comparing one with all costs only the words they share."""

    def __init__(self, profiles: Sequence[Profile]) -> None:
        self._count = len(profiles)
        filed = defaultdict(list)
        for row, profile in enumerate(profiles):
            for word, weight in profile.items():
                filed[word].append((row, weight))
        self._by_word = {word: np.array(pairs, _ENTRY) for word, pairs in filed.items()}

    def products(self, profile: Profile) -> NDArray[np.float64]:
        """The dot product of `profile` with each filed profile."""
        totals = np.zeros(self._count)
        for word, weight in profile.items():
            if (entries := self._by_word.get(word)) is not None:
                totals[entries["row"]] += weight * entries["weight"]
        return totals


def word_key(word: str) -> str:
    """Equal for two tools' spellings of one word, such as 'New_York' and 'new york'."""
    return fold(word.replace("_", " "))


def profiles(word_lists: Iterable[Sequence[str]]) -> list[Profile]:
    """Unit vectors for one model's topics. The product of two is their likeness, from 0 to 1.

    Weights come from rank alone, since tools' own weights are on different scales or absent.
    A word counts for less the more of the model's topics have it.
    """
    lists = [list(dict.fromkeys(words)) for words in word_lists]
    topics_with = Counter(word for words in lists for word in words)
    made: list[Profile] = []
    for words in lists:
        weights = [
            1 / math.sqrt((rank + 5) * math.log2(2 + topics_with[word]))
            for rank, word in enumerate(words)
        ]
        length = math.hypot(*weights)
        made.append({word: weight / length for word, weight in zip(words, weights, strict=True)})
    return made


def near_duplicates(topics: Mapping[str, Topic]) -> dict[str, list[str]]:
    """For each topic that has near-duplicates, their ids, most alike first."""
    listed = list(topics.values())
    made = profiles([word_key(word) for word in topic.words[:TOP_WORDS]] for topic in listed)
    index = WordIndex(made)
    found = {}
    for row, profile in enumerate(made):
        likeness = index.products(profile)
        likeness[row] = 0
        if alike := most_alike(likeness, NEAR_DUPLICATE)[:_MOST_DUPLICATES]:
            found[listed[row].id] = [listed[other].id for other in alike]
    return found


def most_alike(likeness: NDArray[np.float64], least: float) -> list[int]:
    """The rows whose likeness reaches `least`, highest first."""
    rows = np.flatnonzero(likeness >= least)
    return list(rows[np.argsort(-likeness[rows], kind="stable")].tolist())
