"""Fitting the logistic models that `curator.advice.weights` applies."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.gold import JUNK_BELOW, Intrusion, Rated, rated, scrambles, with_intruders
from curator.advice.scoring.evidence import WordEvidence, count_words, others, weigh
from curator.advice.scoring.features import topic_features, traits, word_features
from curator.advice.scoring.prediction import BUILT_IN, STORE, pairs_of
from curator.advice.scoring.references import References
from curator.advice.weights import CONSTANT, Model, Models, chance, log_odds
from curator.progress import Progress

_RIDGE = 3.0
_RIDGE_OF_VECTORS = 200.0
_STEPS = 8
_DRAWS = 4
_SCRAMBLES = 15
# Ratings are stretched around the line between junk and the rest, where errors cost most.
_STRETCH = 4.0


@dataclass(frozen=True)
class Cases:
    """Topics whose right answers are known, with the evidence on them."""

    topics: Sequence[Rated | Intrusion]
    evidence: WordEvidence


def training_topics(draws: int = _DRAWS) -> list[Rated | Intrusion]:
    """The three rated sets, and each of their good topics with several intruders in turn.

    No rated topic is a list of unrelated nouns, so a few such lists are added.
    """
    topics = rated()
    spoiled = [each for seed in range(draws) for each in with_intruders(topics, seed)]
    return [*topics, *scrambles(topics, _SCRAMBLES, seed=0), *spoiled]


def cases(topics: Sequence[Rated | Intrusion], references: References) -> Cases:
    counted = count_words(
        [topic.words for topic in topics],
        references,
        Progress(),
        [references.language] * len(topics),
    )
    return Cases(topics, weigh(counted, references.lexicon))


def fit(examples: Cases, chosen: Any = True) -> Models:
    """The models that scoring with these cases' references needs, from the `chosen` rows."""
    evidence, topics = examples.evidence, examples.topics
    known, of_words = evidence.known, traits(evidence)
    usable = (known.sum(axis=1) > 2) & chosen
    ratings = np.array([getattr(topic, "rating", 0) for topic in topics])
    scored, spoiled = usable & (ratings > 0), known & (usable & (ratings == 0))[:, None]
    belongs = np.ones_like(known)
    for row, topic, words in zip(belongs, topics, evidence.words, strict=True):
        row[: len(words)] = [word.text != getattr(topic, "intruder", "") for word in words]
    models = {}
    for mix in (BUILT_IN, STORE) if "company" in evidence.pairs else (BUILT_IN,):
        pairs = pairs_of(evidence, mix)
        # A pair counts as related unless it holds the intruder.
        related, among = belongs[..., None] & belongs[:, None], spoiled[..., None] & others(known)
        pair = regress(pairs, related, among)
        share = related[among].mean()
        pair[CONSTANT] = round(pair[CONSTANT] - float(np.log(share / (1 - share))), 3)
        links = chance(log_odds(pair, pairs))
        models[f"{mix}: pair"] = pair
        models[f"{mix}: word"] = regress(
            word_features(pairs, known, of_words, links), belongs, spoiled
        )
        models[f"{mix}: topic"] = _fit_ratings(
            topic_features(pairs, evidence, of_words), ratings, scored
        )
    return models


def regress(
    features: Mapping[str, Any], answers: Any, rows: Any = slice(None), ridge: float = _RIDGE
) -> dict[str, Any]:
    """Ridge logistic regression on these rows, by Newton's method. Answers may be fractions."""
    targets = answers[rows].astype(float)
    columns = [each[rows].reshape(len(targets), -1) for each in features.values()]
    widths = [column.shape[1] for column in columns]
    table = np.hstack(columns, dtype=float)
    means, spreads = table.mean(axis=0), table.std(axis=0) + 1e-9
    table = np.column_stack([np.ones(len(table)), (table - means) / spreads])
    ridges = np.repeat([ridge if width == 1 else _RIDGE_OF_VECTORS for width in widths], widths)
    penalty = np.diag([0.0, *ridges])
    weights = np.zeros(len(penalty))
    for _ in range(_STEPS):
        guess = chance(table @ weights)
        curvature = (table.T * (guess * (1 - guess))) @ table + penalty
        weights += np.linalg.solve(curvature, table.T @ (targets - guess) - penalty @ weights)
    slopes = weights[1:] / spreads
    parts = np.split(slopes.round(3), np.cumsum(widths)[:-1])
    return {
        CONSTANT: round(float(weights[0] - slopes @ means), 3),
        **{name: part.squeeze().tolist() for name, part in zip(features, parts, strict=True)},
    }


def write_models(models: Models, path: Path) -> None:
    """As JSON with one feature a line."""

    def lines(model: Model) -> str:
        return ",\n".join(f"    {json.dumps(k)}: {json.dumps(v)}" for k, v in model.items())

    body = ",\n".join(f'  "{name}": {{\n{lines(model)}\n  }}' for name, model in models.items())
    path.write_text(f"{{\n{body}\n}}\n", "utf-8")


def _fit_ratings(features: Mapping[str, Any], ratings: Any, rows: Any) -> Model:
    """Fitted to the stretched ratings, and then scaled back to people's own."""
    model = regress(features, chance(_STRETCH * (ratings - JUNK_BELOW)), rows)
    scale = regress({"odds": log_odds(model, features)}, (ratings - 1) / 2, rows)
    scaled = {name: (np.array(w) * scale["odds"]).round(3).tolist() for name, w in model.items()}
    return scaled | {CONSTANT: round(scaled[CONSTANT] + scale[CONSTANT], 3)}
