"""The small fitted networks that turn features into log-odds. They know no subject by name.

`python -m benchmarks.tagging fit` fits them.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from curator.io.folders import RESOURCES
from curator.tagging.arrays import Floats

NETWORKS_FILE = RESOURCES / "tagging" / "networks.json"
OMISSION_BIAS = 0.65
"""Log-odds added to a network's. They were fitted to cataloguers, who leave out true subjects."""
Features = dict[str, Any]
"""By name, an array with a value for each case, or one number for them all."""


@dataclass(frozen=True, eq=False)
class Network:
    """One hidden layer of rectified units."""

    names: Sequence[str]
    ranges: Floats
    """The least and greatest value of each feature that it was fitted on. It is given no others."""
    hidden: Floats
    """A row for each feature, and a last one for the constant."""
    output: Floats
    """A weight for each hidden unit, and the constant."""

    def log_odds(self, features: Features) -> Floats:
        values = table(features, self.names).clip(*self.ranges)
        units = np.maximum(values @ self.hidden[:-1] + self.hidden[-1], 0)
        return np.asarray(units @ self.output[:-1] + self.output[-1])


@cache
def shipped_networks() -> Mapping[str, Network]:
    stored = json.loads(NETWORKS_FILE.read_text("utf-8"))
    return {
        task: Network(each.pop("names"), **{k: np.array(v, np.float32) for k, v in each.items()})
        for task, each in stored.items()
    }


def table(features: Features, names: Sequence[str]) -> Floats:
    """A row for each case, and a column for each name."""
    count = next((len(features[name]) for name in names if np.ndim(features[name])), 1)
    values = np.empty((len(names), count), np.float32)
    for row, name in zip(values, names, strict=True):
        row[:] = features[name]
    return values.T
