"""Fitting the signals' weights: a softmax over each question's candidates, by Newton's method."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from benchmarks.recall_data import Question
from kg.memory.recall import Hit
from kg.search.fusion import SIGNALS, Weights

CANDIDATES = 150
FITTED = [name for name, signal in SIGNALS.items() if isinstance(signal.weights, tuple)]
# Holds a weight near zero unless the data speaks for it.
PENALTY = 2.0
# Each step is cut to this length, since a full one from far away overshoots.
LONGEST_STEP = 2.0
MOST_STEPS = 50
SETTLED = 0.01
NO_CANDIDATE = -100


@dataclass(frozen=True)
class Pool:
    """Each question's candidates as the product found them, so that other weights can be tried without a search."""

    signals: np.ndarray
    """By question, candidate and fitted signal."""
    rest: np.ndarray
    """What the signals that are not fitted add."""
    evidence: np.ndarray
    needed: np.ndarray
    folds: np.ndarray
    weights: np.ndarray

    @classmethod
    def of(cls, questions: Sequence[Question], found: Sequence[Sequence[Hit]], used: Weights, weight: float) -> "Pool":
        shares = np.zeros((len(questions), CANDIDATES, len(FITTED)), np.float32)
        scores = np.full(shares.shape[:2], NO_CANDIDATE, np.float32)
        evidence = np.zeros(shares.shape[:2], np.bool_)
        for row, (question, hits) in enumerate(zip(questions, found, strict=True)):
            for at, hit in enumerate(hits):
                shares[row, at] = [hit.signals.get(name, 0) for name in FITTED]
                scores[row, at] = hit.score
                evidence[row, at] = hit.message.outside_id in question.evidence
        signals = shares / np.array([used[name] or 1 for name in FITTED], np.float32)
        needed, folds = np.transpose([(len(question.evidence), question.fold) for question in questions])
        return cls(signals, scores - shares.sum(axis=2), evidence, needed, folds, np.full(len(questions), weight))

    @classmethod
    def joining(cls, pools: Sequence["Pool"]) -> "Pool":
        return cls(*(np.concatenate([getattr(pool, name) for pool in pools]) for name in cls.__dataclass_fields__))

    def order(self, by_fold: np.ndarray) -> np.ndarray:
        """Each question's candidates, ranked by the weights of its fold."""
        return np.argsort(-np.einsum("qcs,qs->qc", self.signals, by_fold[self.folds]) - self.rest)

    def recall(self, by_fold: np.ndarray, k: int) -> float:
        found = np.take_along_axis(self.evidence, self.order(by_fold)[:, :k], axis=1)
        return float(np.mean(found.sum(axis=1) / self.needed))


def fit(pool: Pool, without_fold: int | None = None) -> np.ndarray:
    """Maximises the log of each piece of evidence's share of the softmax. It starts from nothing."""
    wanted = (pool.evidence * (pool.weights * (pool.folds != without_fold) / pool.needed)[:, None]).astype(np.float32)
    totals, observed = wanted.sum(axis=1), np.einsum("qc,qcs->s", wanted, pool.signals)
    weights = np.zeros(len(FITTED), np.float32)
    for _ in range(MOST_STEPS):
        scores = pool.signals @ weights + pool.rest
        shares = np.exp(scores - scores.max(axis=1, keepdims=True))
        shares /= shares.sum(axis=1, keepdims=True)
        expected = np.einsum("qc,qcs->qs", shares, pool.signals)
        scaled = (pool.signals * np.sqrt(shares * totals[:, None])[:, :, None]).reshape(-1, len(FITTED))
        curvature = scaled.T @ scaled - (expected.T * totals) @ expected + PENALTY * np.eye(len(FITTED))
        step = np.linalg.solve(curvature, totals @ expected - observed + PENALTY * weights)
        if (length := np.linalg.norm(step)) < SETTLED:
            return weights
        weights -= step * min(LONGEST_STEP / length, 1)
    raise ArithmeticError(f"The weights did not settle in {MOST_STEPS} steps.")
