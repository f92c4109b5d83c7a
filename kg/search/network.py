"""The small network that turns a candidate's features into the chance that the answer needs it."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from kg.search.arrays import Array

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
DIGITS = 3


@dataclass(frozen=True, slots=True)
class Network:
    """A logistic regression with one hidden layer beside it. benchmarks/evidence_fit.py fits it."""

    features: Sequence[str]
    weights: Array
    """A row for each feature. The first column leads straight to the result, and each other to a hidden unit."""
    biases: Array
    outputs: Array
    """What each hidden unit adds to the result."""

    def chances(self, features: Mapping[str, Array]) -> Array:
        sums = self.weights.T @ np.array([features[name] for name in self.features], np.float32) + self.biases[:, None]
        odds = sums[0] + self.outputs @ np.maximum(sums[1:], 0)
        return np.asarray(1 / (1 + np.exp(-np.clip(odds, -30, 30))))

    def to_json(self) -> str:
        """With a line for each feature."""
        rows = {"biases": self.biases, "outputs": self.outputs, **dict(zip(self.features, self.weights, strict=True))}
        lines = (f'"{name}": {json.dumps(row.astype(float).round(DIGITS).tolist())}' for name, row in rows.items())
        return "{\n" + ",\n".join(lines) + "\n}\n"


@cache
def load_network(path: Path = WEIGHTS_FILE) -> Network:
    rows = {name: np.array(row, np.float32) for name, row in json.loads(path.read_bytes()).items()}
    biases, outputs = rows.pop("biases"), rows.pop("outputs")
    return Network(list(rows), np.array(list(rows.values())), biases, outputs)
