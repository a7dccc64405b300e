"""The labels offered for a topic: headings, phrases of its records, and labels for its words."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

import numpy as np

from curator.advice.heading_vectors import heading_vectors
from curator.advice.labels.catalogued import Catalogued, Subjects, catalogued_features
from curator.advice.labels.features import (
    Features,
    encoder_features,
    like_the_words,
    spelling_features,
    word_features,
)
from curator.advice.labels.options import HeadingFinder, Option, phrase_options
from curator.advice.labels.records import TopicTexts
from curator.advice.labels.related import neighbours
from curator.advice.labels.senses import read_topic
from curator.advice.labels.suggestion import Suggestion
from curator.advice.labels.word_labels import HYPERNYM, concept_names, word_labels
from curator.advice.scoring.assessment import Assessment
from curator.advice.scoring.references import References
from curator.advice.scoring.words import ENGLISH
from curator.advice.weights import HEADING_WEIGHTS, chance, log_odds, shipped
from curator.topics import TOP_WORDS
from curator.vocabulary.keys import bag_of, qualifier
from curator.vocabulary.vocabulary import Vocabulary

MOST = 8
MOST_HEADINGS = 5

# Each costs the encoder two milliseconds, and more of them found no better headings.
_SHORTLIST = 20
_LEAST_CHANCE = 0.02
_CHANCE_TO_LEAD = 0.04
_ODDS_OF_THE_LIKEST = -3.0
_CLEARLY_ALIKE = 0.42
_ROOT = 5


class TopicToLabel(NamedTuple):
    """What is known of a topic."""

    words: Sequence[str]
    assessment: Assessment
    records: TopicTexts | None = None
    subjects: Subjects = ()
    """Those of its best records."""


class Labeller:
    """For use on the thread that opened the vocabulary.

    `sample` has the subjects of records from all over the collection. Nothing in `never` is
    offered, whatever its case and number.
    """

    def __init__(
        self,
        references: References,
        vocabulary: Vocabulary | None = None,
        sample: Subjects = (),
        never: Collection[str] = (),
    ) -> None:
        self._references, self._vocabulary = references, vocabulary
        self._catalogued = Catalogued(sample, vocabulary)
        self._finders: dict[str, HeadingFinder] = {}
        self._never = set(map(bag_of, never))

    def suggest(self, topic: TopicToLabel) -> tuple[Suggestion, ...]:
        """Up to eight distinct labels, best first. The best sound hypernym is among them."""
        words = list(dict.fromkeys(topic.words[:TOP_WORDS]))
        lexicon, encoder = self._references.lexicon, self._references.encoder
        reading = read_topic(words, lexicon, topic.records.language if topic.records else ENGLISH)
        # Records tell more than the encoder can from ten words, so its time is spent on them.
        for_words = None if topic.records else encoder
        (near,) = neighbours([reading])
        labels = word_labels(reading, topic.assessment, near, for_words, self._is_barred)
        if not words or not (topic.records or self._vocabulary or any(topic.subjects)):
            return tuple(labels)
        texts, misfits = topic.records, topic.assessment.worst_words
        if texts is None:
            words = [word for word in words if word not in misfits] or words
            whole = ", ".join(words).replace("_", " ")
            vectors = encoder.embed([whole]) if encoder and reading.english else None
            texts = TopicTexts.of_words(words, reading.language, vectors)
        headings = self._headings(words, texts, labels, topic.subjects)
        free, hypernym = labels, [each for each in labels if each.source == HYPERNYM][:1]
        if topic.records:
            barred = self._never | set(map(bag_of, misfits))
            options = [o for o in phrase_options(texts, labels) if bag_of(o.text) not in barred]
            ranked = _best(*self._weigh("phrases", options, words, texts, labels))
            free = [_suggestion(option, words, labels) for option, _ in ranked]
            if hypernym and 2 * len(hypernym[0].covers) >= len(words):
                free = [each for each in free if each.text != hypernym[0].text]
                free.insert(1, hypernym[0])
        controlled = [_suggestion(option, words, labels) for option, _ in headings]
        leads = bool(headings) and headings[0][1] >= _CHANCE_TO_LEAD
        return _merged(controlled, free, leads, hypernym)

    def odds(self, model: str, options: Sequence[Option], features: Features) -> Any:
        """The log odds that each option fits. Fitting the weights overrides this."""
        return log_odds(shipped(HEADING_WEIGHTS)[model], features)

    def _is_barred(self, text: str) -> bool:
        return bool(self._never) and bag_of(text) in self._never

    def _headings(
        self, words: list[str], texts: TopicTexts, labels: list[Suggestion], subjects: Subjects
    ) -> list[tuple[Option, float]]:
        given = self._catalogued.options(subjects)
        options, is_small = [option for option, _, _ in given], True
        if vocabulary := self._vocabulary:
            if texts.language not in self._finders:
                self._finders[texts.language] = HeadingFinder(vocabulary, texts.language)
            finder, theirs = self._finders[texts.language], {o.heading: o for o in options}
            concepts = concept_names(labels, self._references.lexicon)
            found, is_small = finder.options(words, texts, labels, concepts), finder.is_small
            options += [o._replace(source=theirs.get(o.heading, o).source) for o in found]
        options = [each for each in options if not self._is_barred(each.text)]
        kept = len(options) if is_small else len(given)
        options, odds = self._weigh("headings", options, words, texts, labels, kept)
        if options and any(subjects):
            shares = {option.text: (share, usual) for option, share, usual in given}
            each = [shares.get(option.text, (0, 0)) for option in options]
            odds = self.odds("cataloguers", options, catalogued_features(odds, each, subjects))
        if options and vocabulary and is_small and texts.language == ENGLISH:
            # The weights come mostly from long vocabularies, and so trust spelling. A short one
            # seldom has the topic's own word, and its nearest heading is the one to use.
            likeness = like_the_words([o.english for o in options], words, self._references.lexicon)
            if likeness[at := likeness.argmax()] >= _CLEARLY_ALIKE:
                odds[at] = max(odds[at], _ODDS_OF_THE_LIKEST)
        best: list[tuple[Option, float]] = []
        for option, share in _best(options, odds):
            if len(best) == MOST_HEADINGS or share < _LEAST_CHANCE:
                break
            # After 'Concrete', nobody wants 'Concrete (Philosophy)'.
            said = (bag_of(each.text) for each, _ in best)
            if not (qualifier(option.text) and bag_of(option.text) in said):
                best.append((option, share))
        return best

    def _weigh(
        self,
        kind: str,
        options: list[Option],
        words: list[str],
        texts: TopicTexts,
        labels: list[Suggestion],
        kept: int = 0,
    ) -> tuple[list[Option], Any]:
        """Options and their log odds. The encoder sees only the likeliest, and the first `kept`."""
        if not options:
            return [], np.zeros(0)
        model = f"{kind}, {'records' if texts.usage else 'words'}"
        features = spelling_features(options, words, texts, labels)
        if texts.language != ENGLISH:
            return options, self.odds(f"{model}, spelling", options, features)
        features = features | word_features(options, words, labels, self._references.lexicon)
        odds = self.odds(f"{model}, English", options, features)
        if texts.vectors is None or not (encoder := self._references.encoder):
            return options, odds
        likeliest = {option.text for option, _ in _best(options, odds)[:_SHORTLIST]}
        rows = [at for at, each in enumerate(options) if at < kept or each.text in likeliest]
        options = [options[at] for at in rows]
        vectors = heading_vectors([each.english for each in options], encoder)
        features = {name: values[rows] for name, values in features.items()}
        features |= encoder_features(vectors, texts.vectors)
        return options, self.odds(f"{model}, encoder", options, features)


def _best(options: Sequence[Option], odds: Any) -> list[tuple[Option, float]]:
    """Each text once, with its chance of fitting, the likeliest first."""
    best: dict[str, tuple[Option, float]] = {}
    chances = chance(odds).tolist()
    for at in np.argsort(-odds, kind="stable").tolist():
        best.setdefault(options[at].text, (options[at], chances[at]))
    return list(best.values())


def _suggestion(option: Option, words: Sequence[str], labels: Sequence[Suggestion]) -> Suggestion:
    bag = bag_of(option.wording)
    roots = {part[:_ROOT] for part in bag.split()}
    covers = {word for word in words if any(part[:_ROOT] in roots for part in bag_of(word).split())}
    covers.update(*(each.covers for each in labels if bag_of(each.text) == bag))
    return Suggestion(
        option.text, option.source, tuple(word for word in words if word in covers), option.heading
    )


def _merged(
    headings: list[Suggestion], free: list[Suggestion], leads: bool, hypernym: list[Suggestion]
) -> tuple[Suggestion, ...]:
    """The headings come first if the best of them `leads`, and replace labels that say the same."""
    said = {bag_of(each.text) for each in headings}
    free = [each for each in free if bag_of(each.text) not in said][: MOST - len(headings)]
    said.update(bag_of(each.text) for each in free)
    if missing := [each for each in hypernym if bag_of(each.text) not in said]:
        free = free[: MOST - len(headings) - 1] + missing
    return (*headings, *free) if leads else (*free[:2], *headings, *free[2:])
