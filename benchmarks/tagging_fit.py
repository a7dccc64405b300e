"""Examples from the catalogued collections, and the tagger's networks fitted to them."""

import json
import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import expit
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from benchmarks.catalogued import Catalogued
from curator.progress import Progress
from curator.tagging.arrays import Array, even_sample, greatest
from curator.tagging.candidates import Approved, find_clues
from curator.tagging.collection import AnalysedCollection
from curator.tagging.data import DEFAULT_CUTOFF
from curator.tagging.features import SHOWN, candidate_features
from curator.tagging.networks import OMISSION_BIAS, Features, Network, table
from curator.tagging.proposals import possible_subjects, proposal_features
from curator.tagging.suggestions import Suggester

_CASES_A_SUBJECT = 250
_TEXTS_SUGGESTED = 500


@dataclass(frozen=True)
class Cases:
    features: Features
    right: Array
    weight: float = 1.0


@dataclass(frozen=True)
class Examples:
    """Of one collection."""

    topics: list[Cases]
    """For each topic's subject, its candidates."""
    possible: list[Cases]
    """The same for each subject that might be proposed."""
    suggestions: list[Cases]


def examples_of(catalogued: Catalogued) -> Examples:
    collection = catalogued.tagger(networks={}).collection
    possible = map(Approved, possible_subjects(collection, Progress()))
    return Examples(
        [subject_cases(catalogued, collection, each) for each in catalogued.approved()],
        [subject_cases(catalogued, collection, each) for each in possible],
        list(suggestion_cases(catalogued)),
    )


def subject_cases(
    catalogued: Catalogued, collection: AnalysedCollection, approved: Approved
) -> Cases:
    texts, features = candidate_features(collection, find_clues(collection, approved))
    records = collection.texts.first_records[texts].tolist()
    return Cases(features, np.array([approved.subject.uri in catalogued.truth[n] for n in records]))


def suggestion_cases(catalogued: Catalogued) -> Iterator[Cases]:
    """With half of the records indexed, with few, and with none."""
    for every, weight in ((1, 1.0), (10, 0.3), (0, 0.3)):
        collection = catalogued.tagger(every, networks={}).collection
        suggester, first_records = Suggester(collection, Progress()), collection.texts.first_records
        hidden = np.flatnonzero(~np.array(catalogued.is_shown)[first_records])
        hidden = hidden[even_sample(len(hidden), int(_TEXTS_SUGGESTED * weight))]
        rows, options, features = suggester.features(hidden)
        pairs = zip(first_records[hidden[rows]].tolist(), suggester.subjects(options), strict=True)
        yield Cases(features, np.array([bool(s) and s.uri in catalogued.uris[n] for n, s in pairs]))


def fit_networks(collections: Sequence[Examples]) -> dict[str, Network]:
    tags = fit_tags(collections)
    return {
        "tags": tags,
        "proposals": fit_proposals(collections, tags),
        "suggestions": fit([each.suggestions for each in collections], units=12, decay=0.02),
    }


def fit_tags(collections: Sequence[Examples], units: int = 12, decay: float = 4.0) -> Network:
    """Tags are wanted only of approved subjects, so the subjects that do not fit are left out."""

    def roughly(found: Features) -> Array:
        return found["naming"] * (0.5 + found["share"]) + found["label"] + found["meaning"]

    def approved(each: Examples) -> list[Cases]:
        return each.topics + [c for c in each.possible if _fits(c, roughly(c.features), SHOWN)]

    return fit([[*map(_thinned, approved(each))] for each in collections], units, decay)


def fit_proposals(
    collections: Sequence[Examples], tags: Network, units: int = 4, decay: float = 3.0
) -> Network:
    def judged(cases: Cases) -> Cases:
        log_odds = tags.log_odds(cases.features) + OMISSION_BIAS
        shown = int(np.clip((expit(log_odds) >= DEFAULT_CUTOFF).sum(), 3, SHOWN))
        return Cases(
            proposal_features(cases.features, log_odds), np.array([_fits(cases, log_odds, shown)])
        )

    return fit([[*map(judged, each.possible)] for each in collections], units, decay, epochs=40)


def fit(
    collections: Sequence[Sequence[Cases]], units: int, decay: float, epochs: int = 6, runs: int = 2
) -> Network:
    """The mean of a few runs. Each collection counts the same.

    Five collections are few, so a strong `decay` does best on one that was left out.
    """
    names = sorted(collections[0][0].features)
    groups = [[each for each in group if len(each.right)] for group in collections]
    values = np.vstack([table(each.features, names) for group in groups for each in group])
    right = np.concatenate([each.right for group in groups for each in group])
    weights = [np.concatenate([np.full(len(c.right), c.weight) for c in group]) for group in groups]
    weight = np.concatenate([each / each.sum() for each in weights]).astype(np.float32)
    ranges = np.quantile(values, [0.0005, 0.9995], axis=0).astype(np.float32)
    values = values.clip(*ranges)
    mean, spread = values.mean(axis=0), values.std(axis=0) + 0.05
    hidden, output, constant = [], [], 0.0
    for seed in range(runs):
        network = MLPClassifier(
            [units], alpha=decay, batch_size=400, learning_rate_init=0.004, random_state=seed
        )
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            network.set_params(max_iter=epochs)
            network.fit((values - mean) / spread, right, sample_weight=weight / weight.mean())
        first = network.coefs_[0] / spread[:, None]
        hidden.append(np.vstack([first, network.intercepts_[0] - mean @ first]))
        output.append(network.coefs_[1][:, 0] / runs)
        constant += float(network.intercepts_[1][0]) / runs
    is_used = np.abs(outputs := np.concatenate(output)) > 0.003
    return Network(
        names,
        ranges,
        np.hstack(hidden)[:, is_used],
        np.r_[outputs[is_used], constant].astype(np.float32),
    )


def as_json(networks: Mapping[str, Network]) -> str:
    """What `shipped_networks` reads."""

    def plain(values: Any) -> Any:
        is_array = isinstance(values, np.ndarray)
        return values.astype(np.float64).round(4).tolist() if is_array else list(values)

    stored = {task: {k: plain(v) for k, v in vars(each).items()} for task, each in networks.items()}
    return json.dumps(stored).replace("], ", "],\n") + "\n"


def _fits(cases: Cases, strengths: Array, shown: int) -> bool:
    return bool(cases.right[greatest(strengths, shown)].sum() >= max(3, 0.3 * shown))


def _thinned(cases: Cases) -> Cases:
    """A large subject counts for more than a small one, but not in proportion."""
    kept = even_sample(len(cases.right), _CASES_A_SUBJECT)
    features = {k: v[kept] if np.ndim(v) else v for k, v in cases.features.items()}
    return Cases(features, cases.right[kept], (len(cases.right) / len(kept)) ** 0.5)
