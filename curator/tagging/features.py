"""The features from which a network tells whether a subject fits each text.

Features named `subject_...` are one number for all its texts. They let the network blend the rest
to suit the subject: some are named by their records, and some never are.
"""

from dataclasses import dataclass

import numpy as np

from curator.lexicon.vectors import unit
from curator.tagging.arrays import Array, Floats, Numbers, Sparse, greatest, union, values_at
from curator.tagging.collection import AnalysedCollection
from curator.tagging.networks import Features
from curator.tagging.wording import Wording

SHOWN = 20
"""The records that a librarian sees before approving a subject."""
_MOST_SEEDS = 500
_MOST_IN_POOL = 2000
_MOST_CANDIDATES = 20_000
_RELATIVE_FEATURES = ("words", "meaning", "label", "own_words", "share")


@dataclass(frozen=True, eq=False)
class Clues:
    """What points to the texts that a subject fits."""

    wording: Wording
    label: Floats
    """The meaning of its label."""
    topic: Numbers
    """The texts of its topics, ascending."""
    weights: Floats
    known: Numbers
    """The texts that a cataloguer or the librarian gave it, ascending."""


class Centre:
    """The weighted mean of some texts. A text's likeness to it leaves that text out."""

    def __init__(self, collection: AnalysedCollection, seeds: Numbers, weights: Floats) -> None:
        self._texts = texts = collection.texts
        chosen = np.sort(greatest(weights, min(_MOST_SEEDS, int(np.count_nonzero(weights)))))
        self._seeds, self._weights = seeds[chosen], weights[chosen].astype(np.float32)
        words = texts.words[self._seeds]
        summed = self._weights @ words
        self._lemmas = texts.spread_by_spelling(summed)
        self._size = float(summed @ self._lemmas)
        usual = float(self._weights @ self._weights / (self._weights.sum() + 1e-6)) + 1e-6
        self._holders, self._usual_weight = self._weights @ words.sign(), usual
        self.meaning = self._weights @ collection.meanings.rows[self._seeds]

    def likeness(self, texts: Numbers, words: Sparse, meanings: Floats) -> Features:
        own = values_at(self._seeds, self._weights, texts)

        def cosine(dots: Floats, size: float) -> Floats:
            rest = np.maximum(size - 2 * own * dots + own**2, 0)
            return np.asarray((dots - own) / np.sqrt(rest + 0.01)).clip(-1, 1)

        # Of the other texts that have each of a text's words, the share that are seeds.
        others = self._holders[words.indices] - np.repeat(own, np.diff(words.indptr))
        frequencies = self._texts.frequencies[words.indices]
        shares = (others / self._usual_weight / (frequencies + 1)).clip(0, 1)
        return {
            "words": cosine(words @ self._lemmas, self._size).clip(0),
            "meaning": cosine(meanings @ self.meaning, float(self.meaning @ self.meaning)),
            "own_words": np.sqrt(np.add.reduceat(shares * words.data**2, words.indptr[:-1])),
            "best_word": np.maximum.reduceat(shares, words.indptr[:-1]),
        }


def candidate_features(collection: AnalysedCollection, clues: Clues) -> tuple[Numbers, Features]:
    """A subject's candidate texts, ascending, and their features."""
    texts, meanings, wording = collection.texts, collection.meanings.rows, clues.wording
    weights = clues.weights / (np.sort(clues.weights)[-SHOWN:].mean() if len(clues.topic) else 1)
    naming = wording.columns["naming"]
    # Roughly how many texts the subject fits.
    expected = float((np.minimum(weights, 1) ** 2).sum() + (naming**2).sum() + len(clues.known))
    by_weight = clues.topic[greatest(weights, min(_MOST_CANDIDATES, int((weights > 0.15).sum())))]
    most_named = min(_MOST_CANDIDATES, 50 + int((naming > 0.05).sum()))
    by_wording = wording.texts[greatest(naming + wording.columns["share"], most_named)]

    # The centres are made from a small pool, and then find more candidates by their meaning.
    pool = _firsts_of(_MOST_IN_POOL, by_weight, by_wording, clues.known)
    if len(pool) < SHOWN:
        pool = _firsts_of(SHOWN, pool, greatest(meanings @ clues.label, SHOWN))
    seeds = _seeds(clues, pool, values_at(clues.topic, weights, pool), meanings[pool])
    centres = {name: Centre(collection, pool, own) for name, own in seeds.items()}

    most = int(min(80 + 1.5 * expected, _MOST_CANDIDATES))
    alike = greatest(meanings @ (unit(centres[""].meaning) + unit(clues.label)), most)
    chosen = _firsts_of(most, by_weight, by_wording, alike, clues.known)
    words, rows = texts.words[chosen], meanings[chosen]
    found: Features = wording.at(chosen)
    for prefix, centre in centres.items():
        found |= {prefix + k: v for k, v in centre.likeness(chosen, words, rows).items()}
    ranks = np.argsort(np.argsort(-weights, kind="stable"))
    found |= {
        "label": rows @ clues.label,
        "weight": values_at(clues.topic, np.minimum(weights, 1.2), chosen),
        "rank": values_at(clues.topic, 1 / (1 + ranks / SHOWN), chosen),
        "length": np.log(texts.lengths[chosen]),
        "short": 1 / texts.lengths[chosen],
        "subject_has_topic": len(clues.topic) > 0,
        "subject_qualified": wording.is_qualified,
        "subject_size": min(wording.size, 3),
        "subject_unsaid": 1 - float(wording.columns["cover"].max(initial=0)),
    }
    core = greatest(values_at(pool, seeds[""], chosen), max(10, int(expected / 4)))
    for name in _RELATIVE_FEATURES:
        usual = float(found[name][core].mean())
        found[f"relative_{name}"] = np.clip(found[name] / max(usual, 0.08), -0.5, 1.5)
    for name in ("label", "meaning"):
        found[f"rank_{name}"] = np.log((np.argsort(np.argsort(-found[name])) + 3) / (expected + 10))
    return chosen, found | _subject_features(found)


def _firsts_of(most: int, *groups: Array) -> Numbers:
    return union(*(group[:most] for group in groups))


def _seeds(clues: Clues, pool: Numbers, weights: Floats, meanings: Floats) -> dict[str, Floats]:
    """Each text's weight in the three centres: by every clue, by topic, and by label.

    The keys are the prefixes of those centres' features.
    """
    near = meanings @ clues.label
    near = np.clip(near / max(np.sort(near)[-SHOWN // 2 :].mean(), 0.05), 0, 1)
    said, in_topic = clues.wording.columns, np.minimum(weights, 1)
    says = values_at(clues.wording.texts, said["naming"] * (0.3 + said["share"]), pool)
    by_label = says * (0.2 + near) + 0.2 * near**4
    by_both = by_label * (0.3 + in_topic) + 0.15 * in_topic**2 * (0.3 + near)
    # One or two examples may be slips.
    by_example = np.isin(pool, clues.known) * np.clip((len(clues.known) - 1) / 3, 0, 1.5)
    return {"": by_both + by_example, "topic_": in_topic**2, "label_": by_label}


def _subject_features(found: Features) -> Features:
    named, heavy = found["naming"], np.minimum(found["weight"], 1) ** 2
    means = {
        "topic_named": heavy @ named / (heavy.sum() + 1),
        **{
            name: heavy @ found[name] / (heavy.sum() + 1e-6)
            for name in ("label", "topic_words", "topic_meaning")
        },
        "unnamed": 1 / (1 + named.sum() / 5),
    }
    return {f"subject_{name}": float(value) for name, value in means.items()}
