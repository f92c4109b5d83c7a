"""Neighbour lists as flat arrays, and the breadth-first walk over them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.integer[Any]]
Scores = NDArray[np.floating[Any]]
Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Layer:
    """The nodes first reached at one depth, each with the node and the edge that led to it."""

    nodes: Indices
    parents: Indices
    edges: Indices


@dataclass(frozen=True)
class Adjacency:
    """Node `n` leads to `nodes[starts[n]:starts[n + 1]]`, over the edges in the same slice of `edges`."""

    starts: Indices
    nodes: Indices
    edges: Indices

    @classmethod
    def of(cls, size: int, origins: Indices, ends: Indices, edges: Indices) -> Self:
        # NumPy sorts 16-bit keys by radix, several times faster than wider ones.
        order = np.argsort(origins.astype(np.uint16) if size <= 1 << 16 else origins, kind="stable")
        starts = np.concatenate(([0], np.cumsum(np.bincount(origins, minlength=size))))
        return cls(starts, ends[order], edges[order])

    @property
    def size(self) -> int:
        return len(self.starts) - 1

    @property
    def degrees(self) -> Indices:
        return np.diff(self.starts)

    def around(self, node: int) -> tuple[Indices, Indices]:
        span = slice(self.starts[node], self.starts[node + 1])
        return self.nodes[span], self.edges[span]

    def slots(self, nodes: Indices) -> Indices:
        """The positions of all that these nodes lead to, in their order."""
        counts = self.starts[nodes + 1] - self.starts[nodes]
        slots: Indices = np.repeat(self.starts[nodes] - np.cumsum(counts) + counts, counts)
        slots += np.arange(len(slots))
        return slots

    def layers(self, start: int) -> Iterator[Layer]:
        unseen = np.ones(self.size, dtype=bool)
        unseen[start] = False
        frontier: Indices = np.array([start])
        while True:
            slots = self.slots(frontier)
            slots = slots[unseen[self.nodes[slots]]]
            if not len(slots):
                return
            frontier, first = _first_of_each(self.nodes[slots], self.size)
            unseen[frontier] = False
            slots = slots[first]
            yield Layer(frontier, np.searchsorted(self.starts, slots, side="right") - 1, self.edges[slots])


def _first_of_each(values: Indices, size: int) -> tuple[Indices, Indices]:
    if len(values) < size:
        return np.unique(values, return_index=True)
    first = np.full(size, len(values))
    np.minimum.at(first, values, np.arange(len(values)))
    found = np.flatnonzero(first < len(values))
    return found, first[found]


def distinct(values: Indices) -> Indices:
    """Sorted and without repeats. `np.unique` hashes, which is far slower on a million keys."""
    ordered = np.sort(values)
    return ordered[np.concatenate(([True], ordered[1:] != ordered[:-1]))] if len(ordered) else ordered


def best(scores: Scores | Indices, limit: int, among: Mask | None = None) -> list[int]:
    """The positions of the highest scores, the earlier one first in a tie. By default only scores above zero count."""
    found = np.flatnonzero(scores > 0 if among is None else among)
    if len(found) > limit:
        found = found[scores[found] >= np.partition(scores[found], -limit)[-limit]]
    return [int(at) for at in found[np.argsort(-scores[found], kind="stable")[:limit]]]
