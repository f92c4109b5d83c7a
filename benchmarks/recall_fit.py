"""Fitting the signals' weights: a softmax over each question's candidates, by Newton's method."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from benchmarks.recall_data import Question, source_of
from kg.memory.recall import Hit
from kg.search.fusion import SIGNALS, WEIGHTS

CANDIDATES = 150
FITTED = [name for name, signal in SIGNALS.items() if signal.fitted]
# Holds a weight near zero unless the data speaks for it.
PENALTY = 2.0
STEPS = 5
NO_CANDIDATE = -100


@dataclass(frozen=True)
class Pool:
    """Each question's candidates as the product found them, so that other weights can be tried without a search."""

    signals: np.ndarray
    """By question, candidate and fitted signal."""
    rest: np.ndarray
    """What the signals that are not fitted add."""
    evidence: np.ndarray
    """For each candidate, which of its question's evidence it is, or -1."""
    needed: np.ndarray
    folds: np.ndarray
    weights: np.ndarray

    @classmethod
    def of(cls, questions: Sequence[Question], found: Sequence[Sequence[Hit]], weight: float) -> "Pool":
        signals = np.zeros((len(questions), CANDIDATES, len(FITTED)), np.float32)
        rest = np.full(signals.shape[:2], NO_CANDIDATE, np.float32)
        evidence = np.full(signals.shape[:2], -1)
        for row, (question, hits) in enumerate(zip(questions, found, strict=True)):
            numbers = {source: at for at, source in enumerate(question.evidence)}
            for at, hit in enumerate(hits):
                signals[row, at] = [hit.signals.get(name, 0) / WEIGHTS[name] for name in FITTED]
                rest[row, at] = sum(share for name, share in hit.signals.items() if not SIGNALS[name].fitted)
                evidence[row, at] = numbers.get(source_of(hit.message.outside_id), -1)
        needed, folds = np.transpose([(len(question.evidence), question.fold) for question in questions])
        return cls(signals, rest, evidence, needed, folds, np.full(len(questions), weight, np.float32))

    @classmethod
    def joining(cls, pools: Sequence["Pool"]) -> "Pool":
        return cls(*(np.concatenate([getattr(pool, name) for pool in pools]) for name in cls.__dataclass_fields__))

    def order(self, by_fold: np.ndarray) -> np.ndarray:
        """Each question's candidates, ranked by the weights of its fold."""
        return np.argsort(-np.einsum("qcs,qs->qc", self.signals, by_fold[self.folds]) - self.rest)

    def recall(self, by_fold: np.ndarray, k: int = 10) -> float:
        best = np.take_along_axis(self.evidence, self.order(by_fold)[:, :k], axis=1)
        return float(np.mean([len(set(row) - {-1}) for row in best.tolist()] / self.needed))


def fit(pool: Pool, without_fold: int | None = None) -> np.ndarray:
    """Maximises the log of each piece of evidence's share of the softmax, with all its parts taken together."""
    question, candidate = np.nonzero(pool.evidence >= 0)
    piece = np.unique(question * CANDIDATES + pool.evidence[question, candidate], return_inverse=True)[1]
    worth = (pool.weights * (pool.folds != without_fold) / pool.needed)[question]
    totals = np.bincount(question, worth / np.bincount(piece)[piece], len(pool.needed)).astype(np.float32)
    weights = np.array([WEIGHTS[name] for name in FITTED], np.float32)
    for _ in range(STEPS):
        scores = pool.signals @ weights + pool.rest
        shares = np.exp(scores - scores.max(axis=1, keepdims=True))
        shares /= shares.sum(axis=1, keepdims=True)
        right = shares[question, candidate].astype(np.float64) + 1e-30
        expected = np.einsum("qc,qcs->qs", shares, pool.signals)
        observed = (worth * right / np.bincount(piece, right)[piece]) @ pool.signals[question, candidate]
        scaled = (pool.signals * np.sqrt(shares * totals[:, None])[:, :, None]).reshape(-1, len(FITTED))
        curvature = scaled.T @ scaled - (expected.T * totals) @ expected + PENALTY * np.eye(len(FITTED))
        weights -= np.linalg.solve(curvature, totals @ expected - observed + PENALTY * weights)
    return weights
