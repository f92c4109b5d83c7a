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
    "words": Signal("keyword", 1.6),
    "turn": Signal("keyword", 0.8),
    "answer": Signal("keyword", 1.2),
    "follow_on": Signal("keyword", 0.7),
    "nearby": Signal("keyword", 2.4),
    "episode": Signal("keyword", 1.8),
    "related_words": Signal("vector", 1.6),
    "meaning": Signal("vector", 1.1),
    "answer_meaning": Signal("vector", 0.5),
    "episode_meaning": Signal("vector", 1.4),
    "linked_words": Signal("graph", 1.6),
    "about_self": Signal("graph", 0.7),
    "mention": Signal("graph", 0.3),
    "entity": Signal("graph", 0.2),
    "statement": Signal("graph", 0.2),
    "speaker": Signal("context", 1.6),
    "present": Signal("context", 2.8),
    "period": Signal("context", 3.6),
    "after_period": Signal("context", 1.3),
    "tells_of_period": Signal("context", 1.0),
    "tells_when": Signal("context", 2.0),
    "length": Signal("context", 0.5),
    "opening": Signal("context", 1.0),
    "asks": Signal("context", -0.5),
    "recent": Signal("context", 0.05, fitted=False),
    "note": Signal("context", 0.5, fitted=False),
    "asks_kith": Signal("context", -3.0, fitted=False),
    "bot": Signal("context", -0.5, fitted=False),
    "pinned": Signal("context", 1.0, fitted=False),
    "feedback": Signal("context", 1.0, fitted=False),
    "superseded": Signal("context", -3.0, fitted=False),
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
