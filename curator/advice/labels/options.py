"""The headings and phrases that are worth weighing as a topic's label."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from curator.advice.labels.records import SHOWN, TopicTexts
from curator.advice.labels.suggestion import Suggestion
from curator.advice.labels.word_labels import HYPERNYM
from curator.lexicon.vectors import Floats
from curator.subjects import Heading
from curator.text.matrices import RUNS, letter_runs
from curator.text.stop_words import stop_words
from curator.vocabulary.keys import bag_of, search_key
from curator.vocabulary.vocabulary import Label, Vocabulary

SMALL_VOCABULARY = 1000
"""Up to this many labels, every one is weighed for every topic."""

_MOST_USED = 40_000
_NEAREST = 30


class Option(NamedTuple):
    text: str
    source: str
    wording: str
    """What is compared with the records: the text, or another label of the same heading."""
    heading: Heading | None = None
    weight: int = 0
    """As in `Label`."""

    @classmethod
    def of(cls, text: str, source: str, heading: Heading | None = None) -> "Option":
        return cls(text, source, text, heading)

    @property
    def english(self) -> str:
        """For an English topic. The user may have chosen to see headings in another language."""
        language = self.heading.language.partition("-")[0] if self.heading else ""
        return self.text if language in ("", "en") else self.wording


def telling_words(text: str, language: str) -> str:
    """A label's `bag_of` words, less its language's stop words, which no record is about."""
    return _without_stop_words(bag_of(text), language)


def phrase_options(texts: TopicTexts, labels: Sequence[Suggestion]) -> list[Option]:
    """The labels from the topic's words, and the records' phrases that say something else."""
    options = {bag_of(each.text): Option.of(each.text, each.source) for each in labels}
    for phrase in texts.phrases:
        known = options.get(bag := bag_of(phrase.label))
        # The records know that it is 'Middle Ages', where the words 'middle' and 'age' do not.
        is_settled = known and (known.source == HYPERNYM or known.text.isupper())
        if bag and not (is_settled or (known and phrase.label in known.text)):
            options[bag] = Option.of(phrase.label, "records")
    return list(options.values())


class HeadingFinder:
    """Finds headings among a vocabulary's labels in one language, or in all if it is ''."""

    def __init__(self, vocabulary: Vocabulary, language: str) -> None:
        self._vocabulary, self._language = vocabulary, language
        self._labels = vocabulary.most_used_labels(language, _MOST_USED)
        self.is_small = len(self._labels) <= SMALL_VOCABULARY
        self._options: dict[Label, Option] = {}
        bags = [_without_stop_words(label.bag, language) for label in self._labels]
        self._runs = letter_runs(bags)
        self._weighed: dict[bool, tuple[Floats, Floats]] = {}

    def options(
        self,
        words: Sequence[str],
        texts: TopicTexts,
        labels: Sequence[Suggestion],
        bags: Iterable[str],
    ) -> list[Option]:
        """Those spelt most like the texts, and those that any of the arguments names."""
        found = self._labels
        if not self.is_small:
            wanted = {*bags, *_bags(words, texts, labels)}
            named = self._vocabulary.labels_of(wanted, self._language)
            found = list(dict.fromkeys([*self._nearest(texts), *named]))
        new = [label for label in found if label not in self._options]
        headings = self._vocabulary.numbered(label.number for label in new)
        for label, heading in zip(new, headings, strict=True):
            name = self._vocabulary.info.name
            self._options[label] = Option(heading.text, name, label.text, heading, label.weight)
        # The records show neither a form nor a period, and seldom all of a subdivided heading.
        options = map(self._options.__getitem__, found)
        return [each for each in options if self.is_small or "--" not in each.text]

    def _nearest(self, texts: TopicTexts) -> list[Label]:
        if (has_usage := bool(texts.usage)) not in self._weighed:
            rarity = texts.usage.rarity if texts.usage else np.ones(RUNS, np.float32)
            self._weighed[has_usage] = rarity, self._runs @ rarity**2 + 1e-9
        rarity, totals = self._weighed[has_usage]
        shown = texts.runs[:SHOWN]
        runs, places, holders = np.unique(shown.indices, return_inverse=True, return_counts=True)
        profile = np.zeros(RUNS, np.float32)
        profile[runs] = np.bincount(places, shown.data) * rarity[runs]
        likeness = self._runs @ profile / np.sqrt(totals)
        profile[runs] = np.sqrt(holders) * rarity[runs] ** 2
        scores = likeness * (self._runs @ profile) / totals
        best = np.argpartition(-scores, _NEAREST)[:_NEAREST]
        return [self._labels[at] for at in np.sort(best[scores[best] > 0])]


def _bags(words: Sequence[str], texts: TopicTexts, labels: Sequence[Suggestion]) -> Iterator[str]:
    yield from map(bag_of, [*words, *(label.text for label in labels)])
    yield from (bag_of(" ".join(pair)) for pair in combinations(words, 2))
    for phrase in texts.phrases:
        yield from map(bag_of, [phrase.label, *phrase.wordings])


def _without_stop_words(bag: str, language: str) -> str:
    stops = _stop_keys(language)
    return " ".join([word for word in bag.split() if word not in stops]) or bag


@cache
def _stop_keys(language: str) -> frozenset[str]:
    return frozenset(map(search_key, stop_words(language)))
