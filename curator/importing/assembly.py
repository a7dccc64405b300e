"""From the words that a reader found to a `TopicModel`, by the rules that all formats share."""

import math
import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import pairwise

from curator.importing.cells import WeightedWord, integer, is_fraction
from curator.importing.model_file import ModelFile
from curator.strings import counted, listed
from curator.topics import Topic, TopicModel

MAX_TOPICS = 20_000
MAX_WORD_LENGTH = 200
KEPT_WORDS = 100
"""How many of a topic's words are kept."""

UNASSIGNED = "-1"
"""BERTopic's number for the documents that fit no topic."""

FoundTopic = tuple[str, Sequence[WeightedWord]]
"""A topic's id and words, as its file gives them."""

_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffe\uffff]")


def assemble(
    file: ModelFile, format: str, found: Iterable[FoundTopic], *, keep_order: bool = False
) -> TopicModel:
    """The model of these ids and words, in their order. Raises `FileError` if it is no model."""
    topics: dict[str, Topic] = {}
    for given, words in found:
        file.progress.check()
        name = _clean(given)
        if name in topics:
            cause = f"topic {name} is listed twice, so the file may hold two runs. Keep only one."
            raise file.error(cause)
        if name != UNASSIGNED:
            topics[name] = _topic(file, name, words if keep_order else _by_weight(words))
            check_count(file, len(topics))
    empty = [topic.id for topic in topics.values() if not topic.words]
    if all(is_fraction(word) for topic in topics.values() for word in topic.words):
        raise file.error("it holds no topics with words.")
    if empty:
        file.note(f"no words are given for {counted(len(empty), 'topic')}: {listed(empty)}.")
    _check_numbers(file, list(topics), format)
    _check_words(file, [topic.words for topic in topics.values() if topic.words])
    return TopicModel(tuple(topics.values()), format)


def unweighted(words: Iterable[str]) -> list[WeightedWord]:
    """Words that have no weights."""
    return [(word, None) for word in words]


def check_count(file: ModelFile, topics: int) -> None:
    if topics > MAX_TOPICS:
        raise file.error(f"it has more than the limit of {MAX_TOPICS:,} topics.")


def _clean(text: str) -> str:
    """Text on one line, with its accents composed and nothing unprintable."""
    return unicodedata.normalize("NFC", " ".join(_UNPRINTABLE.sub(" ", text).split()))


class Ranking:
    """Keeps each topic's heaviest words out of any number, in bounded memory."""

    def __init__(self, file: ModelFile, *, later_wins: bool = False, smoothed: bool = True) -> None:
        """Of words with equal weight the earlier comes first, unless `later_wins`.

        `smoothed` says that a topic may give some weight even to the words that it never used.
        """
        self._smoothed = smoothed
        self._file = file
        self._step = -1 if later_wins else 1
        self._order = 0
        self._words: dict[str, list[tuple[float, int, str]]] = {}
        self._least: dict[str, float] = {}

    def add(self, topic: str, word: str, weight: float) -> None:
        words = self._words.get(topic)
        if words is None:
            words = self._words[topic] = []
            self._least[topic] = weight
            check_count(self._file, len(self._words))
        elif weight < self._least[topic]:
            self._least[topic] = weight
        self._order += self._step
        words.append((-weight, self._order, word))
        if len(words) > 3 * KEPT_WORDS:
            words.sort()
            del words[KEPT_WORDS + 1 :]

    def topics(self) -> list[FoundTopic]:
        """The topics in order of number, or else of appearance."""
        names = sorted(self._words, key=lambda name: integer(name) or 0)
        return [(name, self._heaviest(name)) for name in names]

    def _heaviest(self, topic: str) -> list[WeightedWord]:
        words = sorted(self._words[topic])
        # In a whole vocabulary, the words that a topic never used all share its least weight.
        floor = self._least[topic] if self._smoothed and len(words) > KEPT_WORDS else 0
        unused = (0, floor) if floor < 1 and words[0][0] != -floor else (0,)
        return [(word, -weight) for weight, _, word in words if -weight not in unused]


def _by_weight(words: Sequence[WeightedWord]) -> Sequence[WeightedWord]:
    weights = [weight for _, weight in words if weight is not None]
    # LSI's words come in order of size whatever their sign.
    if len(weights) < len(words) or all(abs(a) >= abs(b) for a, b in pairwise(weights)):
        return words
    return sorted(words, key=lambda word: -(word[1] or 0))


def _topic(file: ModelFile, name: str, found: Sequence[WeightedWord]) -> Topic:
    is_weighted = all(weight is not None and math.isfinite(weight) for _, weight in found)
    kept: dict[str, float] = {}
    for given, weight in found:
        if word := _clean(given):
            if len(word) > MAX_WORD_LENGTH:
                cause = f"a word of topic {name} passes the limit of {MAX_WORD_LENGTH} characters."
                raise file.error(cause)
            kept.setdefault(word, weight or 0.0)
            if len(kept) == KEPT_WORDS:
                break
    is_usable = is_weighted and bool(kept) and min(kept.values()) >= 0 < max(kept.values())
    return Topic(name, tuple(kept), tuple(kept.values()) if is_usable else None)


def _check_words(file: ModelFile, lists: Sequence[Sequence[str]]) -> None:
    """A junk topic may hold decimals, but one at the same rank of most topics is no word."""
    for words in zip(*lists, strict=False) if len(lists) > 2 else ():
        figures = [word for word in words if re.search(r"\d\.\d", word)]
        if len(figures) >= 0.8 * len(words):
            cure = "Give the columns headers such as topic, word and weight, or delete the figures."
            raise file.error(f"figures such as “{figures[0]}” stand among the words. {cure}")


def _check_numbers(file: ModelFile, names: Sequence[str], format: str) -> None:
    numbers = {number for name in names if (number := integer(name)) is not None}
    if "" in names:
        raise file.error("one of its topics has no number.")
    if len(names) / 2 < len(numbers) < len(names):
        stray = next(name for name in names if integer(name) is None)
        raise file.error(f"“{stray[:40]}” stands where a topic's number should be.")
    if len(numbers) < len(names) or max(numbers) > MAX_TOPICS:
        return
    missing = [str(number) for number in range(1, max(numbers)) if number not in numbers]
    if missing:
        cure = " gensim prints 20 unless given num_topics=-1." if "gensim" in format else ""
        gaps = f"{counted(len(missing), 'topic')} missing ({listed(missing)})"
        file.note(f"the topic numbers have gaps, with at least {gaps}.{cure}")
