"""The signals' weights, and the two ways of making one score of them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

import numpy as np

from kg.search.arrays import Array

Weights = Mapping[str, float]
Fusion = Literal["weighted", "rrf"]
Group = Literal["keyword", "vector", "graph", "context"]
GROUPS: tuple[Group, ...] = ("keyword", "vector", "graph", "context")
RRF_K = 60

EmbedderKind = Literal["none", "static", "contextual"]
"""The kind of embedder: none, one with a fixed vector for each word, or one that reads a sentence as a whole."""
EMBEDDER_KINDS: tuple[EmbedderKind, ...] = ("none", "static", "contextual")


@dataclass(frozen=True, slots=True)
class Signal:
    """One reason to rank a message higher, and what it counts for."""

    group: Group
    weights: tuple[float, float, float] | float
    """Fitted by benchmarks/recall.py for each kind of embedder, or set by judgement where no data shows it."""

    def weight(self, kind: EmbedderKind) -> float:
        return self.weights[EMBEDDER_KINDS.index(kind)] if isinstance(self.weights, tuple) else self.weights


# docs/recall.md says what each one is.
SIGNALS = {
    "words": Signal("keyword", (1.0, 0.9, 0.3)),
    "coverage": Signal("keyword", (1.6, 1.5, 1.4)),
    "introduces": Signal("keyword", (0.1, 0.1, 0.4)),
    "answer": Signal("keyword", (1.7, 1.3, 0.9)),
    "adjacent": Signal("keyword", (0.6, 0.8, 0.6)),
    "nearby": Signal("keyword", (1.6, 1.4, 1.2)),
    "episode": Signal("keyword", (1.7, 1.6, 1.3)),
    "best_nearby": Signal("keyword", (2.5, 2.4, 2.1)),
    "broad": Signal("keyword", (-1.9, -1.9, -1.6)),
    "related_words": Signal("vector", (0.0, 1.4, 0.9)),
    "meaning": Signal("vector", (0.0, 0.3, 1.4)),
    "answer_meaning": Signal("vector", (0.0, 0.3, 0.6)),
    "nearby_meaning": Signal("vector", (0.0, 0.7, 1.0)),
    "episode_meaning": Signal("vector", (0.0, 0.5, 1.2)),
    "commonplace": Signal("vector", (0.0, -1.0, -0.4)),
    "linked_words": Signal("graph", (0.7, 0.4, 0.2)),
    "about_self": Signal("graph", (0.5, 0.5, 0.6)),
    "statement": Signal("graph", (0.1, 0.1, 0.2)),
    "speaker": Signal("context", (1.5, 1.5, 1.5)),
    "other_speaker": Signal("context", (0.8, 0.8, 0.9)),
    "period": Signal("context", (3.3, 3.2, 3.2)),
    "after_period": Signal("context", (1.3, 1.3, 1.4)),
    "tells_of_period": Signal("context", (1.5, 1.4, 1.3)),
    "tells_when": Signal("context", (1.9, 1.9, 2.0)),
    "specific": Signal("context", (0.8, 0.8, 0.7)),
    "length": Signal("context", (0.8, 0.7, 0.4)),
    "opening": Signal("context", (0.8, 1.0, 1.1)),
    "asks": Signal("context", (-0.5, -0.4, -0.5)),
    # Few questions of the public data ask for a plain fact, such as where someone lives or what was decided.
    "fact": Signal("graph", 3.0),
    # In the public data everyone who is asked about was there, so a fit would bury what is said of the absent.
    "present": Signal("context", 2.5),
    "spoken_of": Signal("graph", 1.5),
    "recent": Signal("context", 0.05),
    "note": Signal("context", 0.5),
    "asks_kith": Signal("context", -3.0),
    "bot": Signal("context", -0.5),
    "pinned": Signal("context", 1.0),
    "feedback": Signal("context", 1.0),
    "superseded": Signal("context", -3.0),
    "former": Signal("context", 1.0),
}
WEIGHTS = {kind: {name: signal.weight(kind) for name, signal in SIGNALS.items()} for kind in EMBEDDER_KINDS}


def weigh(signals: Mapping[str, Array], weights: Weights, emphasis: Mapping[Group, float]) -> dict[str, Array]:
    return {name: values * (weights[name] * emphasis[SIGNALS[name].group]) for name, values in signals.items()}


def by_rank(shares: Mapping[str, Array], emphasis: Mapping[Group, float]) -> dict[str, Array]:
    """Reciprocal rank fusion of a keyword, a vector and a graph ranking. Equals share a rank.

    Who spoke and when is no ranking by itself, so the context counts within each of the three.
    """
    zeros = np.zeros_like(shares["words"])
    sums = {
        group: sum((values for name, values in shares.items() if SIGNALS[name].group == group), zeros)
        for group in GROUPS
    }
    listed: dict[Group, Array | bool] = {
        "keyword": True,
        "vector": sums["vector"] > 0,
        "graph": shares["linked_words"] + shares["spoken_of"] > 0,
    }
    fused: dict[str, Array] = {}
    for group, found in listed.items():
        scores = sums[group] + sums["context"]
        ranks = 1 + np.searchsorted(np.sort(-scores), -scores)
        fused[group] = found * emphasis[group] / (RRF_K + ranks)
    return fused
