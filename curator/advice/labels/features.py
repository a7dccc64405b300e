"""What speaks for and against each option as a topic's label. The fitted weights name these."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from curator.advice.labels.options import Option, telling_words
from curator.advice.labels.records import SHOWN, TopicTexts
from curator.advice.labels.suggestion import Suggestion
from curator.advice.labels.word_labels import concept_names
from curator.advice.scoring.meanings import WIDTH, meaning_of
from curator.lexicon.lexicon import Lexicon
from curator.lexicon.vectors import Floats, unit
from curator.strings import fold
from curator.text.matrices import letter_runs
from curator.vocabulary.keys import bag_of, qualifier, search_key, unqualified
from curator.vocabulary.subdivisions import is_form

Features = dict[str, Any]
"""An array for each name, with a number for each option."""

FITTING_SHARE = 0.3
"""A label fits a topic if it is right for this share of the records shown."""

ENGLISH_ONLY = ("like the words", "qualifier like the words", "words under it")
"""The names of the `word_features`, which only English topics have."""

_WHOLE = 0.9
_OPENING = 4
_SHARPNESS = 30
_LEAST_VOTE = 0.003


def spelling_features(
    options: Sequence[Option], words: Sequence[str], texts: TopicTexts, labels: Sequence[Suggestion]
) -> Features:
    """How much of each option's wording the texts hold. It needs no knowledge of the language."""
    runs = letter_runs([telling_words(each.wording, texts.language) for each in options]).tocoo()
    own = letter_runs([bag_of(word) for word in words]).tocoo()
    used = np.union1d(runs.col, own.col)
    worth = texts.usage.rarity[used] ** 2 if texts.usage else np.ones(len(used), np.float32)
    shares, of_words = _shares(runs, used, worth), _shares(own, used, worth)
    held = _held(texts.runs, used)
    cover = held @ shares
    bags = [bag_of(each.wording) for each in options]
    standing = {bag_of(each.text): 1 / rank for rank, each in enumerate(labels, 1)}
    found = {
        "letters held": _at_fitting_share(cover[:SHOWN]),
        "letters missing": (held.sum(axis=0) < min(2, len(held))) @ shares,
        "covers the words": _by_rank(len(words)) @ of_words.T @ (shares > 0),
        "other accents": _differ_in_accents(options, words),
        "label of the words": [standing.get(bag, 0) for bag in bags],
    }
    if texts.usage:
        usual = texts.usage.holders[used].T @ shares
        holders = (cover > _WHOLE).sum(axis=0)
        everywhere = (usual > _WHOLE).mean(axis=0) * texts.usage.size
        exact = {search_key(each.wordings[0]) for each in texts.phrases}
        parts = {bag_of(text) for each in texts.phrases if each.is_part for text in each.wordings}
        unlabelled = {bag_of(each.wordings[0]) for each in texts.phrases if not each.label} - parts
        found |= {
            "part of a phrase": [bag in parts for bag in bags],
            "no noun": [bag in unlabelled for bag in bags],
            "phrase held everywhere": usual.mean(axis=0) * [not o.heading for o in options],
            "named": np.sqrt(holders / len(cover)),
            "named exactly": [search_key(unqualified(o.wording)) in exact for o in options],
            "peculiar": holders / (np.maximum(holders, everywhere) + 2),
        }
    found |= _heading_features(options, bags)
    return {name: np.asarray(values, np.float32) for name, values in found.items()}


def word_features(
    options: Sequence[Option], words: Sequence[str], labels: Sequence[Suggestion], lexicon: Lexicon
) -> Features:
    """How like an English topic's words each option is, by the vectors that ship."""
    whole = like_the_words([each.english for each in options], words, lexicon)
    senses = like_the_words([qualifier(each.english) for each in options], words, lexicon)
    concepts = concept_names(labels, lexicon)
    covered = np.array([concepts.get(bag_of(each.wording), 0) for each in options]) / len(words)
    return dict(zip(ENGLISH_ONLY, (whole, senses, covered), strict=True))


def like_the_words(texts: Sequence[str], words: Sequence[str], lexicon: Lexicon) -> Floats:
    """The cosine of each text to the topic's words, of which the first count most."""
    own = np.array([_meaning(word, lexicon) for word in words], np.float32).reshape(-1, WIDTH)
    return np.array([_meaning(text, lexicon) for text in texts]) @ unit(_by_rank(len(own)) @ own)


def encoder_features(vectors: Floats, texts: Floats) -> Features:
    """How like the texts each option is, by the encoder's vectors of both."""
    likeness = texts @ vectors.T
    votes = np.exp(_SHARPNESS * (likeness - likeness.max(axis=1, keepdims=True)))
    votes /= votes.sum(axis=1, keepdims=True)
    return {
        "like the texts": _at_fitting_share(likeness),
        "votes": np.log(votes.mean(axis=0) + _LEAST_VOTE),
    }


def _heading_features(options: Sequence[Option], bags: Sequence[str]) -> Features:
    """The features of a heading that do not depend on the topic.

    One is how many headings share its wording, as 'Cells' and 'Cells (Prisons)' do.
    """
    homonyms = Counter(bag for bag, _ in set(zip(bags, (o.text for o in options), strict=True)))
    qualified = [bool(qualifier(each.wording)) for each in options]
    plain = {bag for bag, is_qualified in zip(bags, qualified, strict=True) if not is_qualified}
    return {
        "homonyms": np.log([homonyms[bag] for bag in bags]),
        "qualified": qualified,
        "rarer sense": np.array(qualified) & [bag in plain for bag in bags],
        "form": [is_form(each.text) for each in options],
        "place": [bool(each.heading and each.heading.is_place) for each in options],
        "much used": np.log1p([each.weight for each in options]),
    }


def _differ_in_accents(options: Sequence[Option], words: Sequence[str]) -> list[bool]:
    """Runs of letters ignore accents, which can change a word's meaning.

    Swedish 'stör' is a fish, and 'stor' means large.
    """
    written = " ".join(words).lower()
    plain = fold(written)
    openings = [each.wording[:_OPENING].lower() for each in options]
    return [opening not in written and fold(opening) in plain for opening in openings]


def _shares(runs: Any, used: Any, worth: Floats) -> Floats:
    """A column for each text, with each used run's share in it."""
    shares = np.zeros((len(used), runs.shape[0]), np.float32)
    rows = used.searchsorted(runs.col)
    shares[rows, runs.row] = worth[rows]
    return shares / (shares.sum(axis=0) + np.float32(1e-9))  # type: ignore[no-any-return]


def _held(runs: Any, used: Any) -> Any:
    """Whether each text has each used run. SciPy's own indexing would walk every possible run."""
    held = np.zeros((runs.shape[0], len(used)), bool)
    rows = np.repeat(np.arange(len(held)), np.diff(runs.indptr))
    known = np.isin(runs.indices, used)
    held[rows[known], used.searchsorted(runs.indices[known])] = True
    return held


def _by_rank(count: int) -> Floats:
    return np.arange(1, count + 1, dtype=np.float32) ** np.float32(-0.5)


def _at_fitting_share(by_text: Floats) -> Floats:
    """For each option, the value that the best `FITTING_SHARE` of the texts reach."""
    return np.sort(by_text, axis=0)[int((1 - FITTING_SHARE) * len(by_text))]  # type: ignore[no-any-return]


@lru_cache(1 << 14)
def _meaning(text: str, lexicon: Lexicon) -> Floats:
    parts = [meaning_of(word, lexicon) for word in search_key(text).split() if bag_of(word)]
    return unit(sum(parts, np.zeros(WIDTH, np.float32)))
