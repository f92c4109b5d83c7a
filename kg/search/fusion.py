"""The signals' weights, and the two ways of making one score of them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

import numpy as np

from kg.search.arrays import Array

Fusion = Literal["weighted", "rrf"]
Group = Literal["keyword", "vector", "graph", "context"]
GROUPS: tuple[Group, ...] = ("keyword", "vector", "graph", "context")
RRF_K = 60


@dataclass(frozen=True, slots=True)
class Signal:
    group: Group
    weight: float
    fitted: bool = True
    """By benchmarks/recall.py. The others are set by judgement, as no public data shows them."""


# docs/recall.md says what each one is.
SIGNALS = {
    "words": Signal("keyword", 1.4),
    "coverage": Signal("keyword", 1.5),
    "introduces": Signal("keyword", 0.6),
    "answer": Signal("keyword", 1.8),
    "follow_on": Signal("keyword", 0.8),
    "nearby": Signal("keyword", 1.6),
    "episode": Signal("keyword", 1.4),
    "best_nearby": Signal("keyword", 1.9),
    "related_words": Signal("vector", 2.2),
    "meaning": Signal("vector", 0.8),
    "answer_meaning": Signal("vector", 0.3),
    "episode_meaning": Signal("vector", 1.2),
    "linked_words": Signal("graph", 1.5),
    "about_self": Signal("graph", 0.6),
    "entity": Signal("graph", 0.2),
    "statement": Signal("graph", 0.2),
    "speaker": Signal("context", 1.1),
    "only_speaker": Signal("context", 0.5),
    "period": Signal("context", 3.3),
    "after_period": Signal("context", 1.4),
    "tells_of_period": Signal("context", 1.6),
    "tells_when": Signal("context", 2.2),
    "length": Signal("context", 0.2),
    "opening": Signal("context", 1.0),
    "asks": Signal("context", -0.4),
    # In the public data everyone who is asked about was there, so a fit would bury what is said of the absent.
    "present": Signal("context", 2.5, fitted=False),
    "spoken_of": Signal("graph", 1.5, fitted=False),
    "recent": Signal("context", 0.05, fitted=False),
    "note": Signal("context", 0.5, fitted=False),
    "asks_kith": Signal("context", -3.0, fitted=False),
    "bot": Signal("context", -0.5, fitted=False),
    "pinned": Signal("context", 1.0, fitted=False),
    "feedback": Signal("context", 1.0, fitted=False),
    "superseded": Signal("context", -3.0, fitted=False),
    "former": Signal("context", 1.0, fitted=False),
}
WEIGHTS = {name: signal.weight for name, signal in SIGNALS.items()}


def weigh(
    signals: Mapping[str, Array], weights: Mapping[str, float], emphasis: Mapping[Group, float]
) -> dict[str, Array]:
    return {name: values * (weights[name] * emphasis[SIGNALS[name].group]) for name, values in signals.items()}


def by_rank(shares: Mapping[str, Array], emphasis: Mapping[Group, float]) -> dict[str, Array]:
    """Reciprocal rank fusion of the groups: each ranks the messages by its own signals. Equals share a rank."""
    fused: dict[str, Array] = {}
    for group in GROUPS:
        scores = np.sum([values for name, values in shares.items() if SIGNALS[name].group == group], axis=0)
        if scores.ndim:
            ranks = 1 + np.searchsorted(np.sort(-scores), -scores)
            fused[group] = (scores > 0) * emphasis[group] / (RRF_K + ranks)
    return fused
