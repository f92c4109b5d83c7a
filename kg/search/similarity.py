"""How alike messages are to a question and to the rest of their chat, on scales that suit any embedder."""

import numpy as np

from kg.search.arrays import Array, Rows, differing_bits, smallest
from kg.search.blocks import signs_of
from kg.search.embedders import Vectors
from kg.search.scope import Scope

MOST_AVERAGED = 30


class Similarity:
    """Measures some rows against a sample of all. One that has no vector yet is as alike as the usual one."""

    def __init__(self, scope: Scope, rows: Rows, model: str, question: Vectors) -> None:
        own, sample = (scope.signs(model, question, some) for some in (rows, scope.sample))
        self._question = question
        self._count = len(rows)
        self._embedded = own[:, 0] != 0
        self._signs = np.concatenate([own, sample[sample[:, 0] != 0]])
        self._bits = np.unpackbits(self._signs.view(np.uint8), axis=1, count=len(question))

    def to_question(self) -> tuple[Array, Array]:
        """In standard deviations from the usual, and as a rough cosine."""
        products = np.einsum("ij,j->i", self._bits, 2 * self._question, dtype=np.float32) - self._question.sum()
        above, usual, spread = self._above_usual(products)
        # With unrelated signs a unit vector's product has a spread of 1, and with its own it comes to √(2·width/π).
        return above / max(spread, 1), above / max((2 * len(self._question) / np.pi) ** 0.5 - usual, 1)

    def to_some(self, weights: Array) -> Array:
        """To the weighted mean of the rows, in standard deviations. What all messages share does not count."""
        sample = self._bits[self._count :]
        weights = (weights * self._embedded).astype(np.float32)
        if not len(sample) or not weights.any():
            return np.zeros(self._count, np.float32)
        some = smallest(-weights, MOST_AVERAGED)
        direction = weights[some] @ self._bits[some] / weights[some].sum() - sample.mean(axis=0, dtype=np.float32)
        above, _, spread = self._above_usual(np.einsum("ij,j->i", self._bits, direction, dtype=np.float32))
        return np.asarray(above / max(spread, 1e-6))

    def to_average(self) -> Array:
        """In standard deviations. Greetings and praise lie near a chat's average, and news lies far from it."""
        sample = self._bits[self._count :]
        [average] = signs_of(2 * sample.sum(axis=0, dtype=np.int32)[None] - len(sample))
        further, _, spread = self._above_usual(differing_bits(self._signs.T, average))
        return np.asarray(-further / max(spread, len(self._question) ** 0.5 / 2))

    def _above_usual(self, values: Array) -> tuple[Array, float, float]:
        sample = values[self._count :]
        usual, spread = (float(sample.mean()), float(sample.std())) if len(sample) else (0.0, 0.0)
        return (values[: self._count] - np.float32(usual)) * self._embedded, usual, spread
