"""Comparing the vectors that came with graphs."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from kg.graphs.core.adjacency import Scores
from kg.graphs.core.model import Node

# From this cosine on, two nodes are taken to be about the same thing.
SAME_THING = 0.7


def shared_width(*groups: Sequence[Node]) -> int:
    """The commonest length of vector that every group has, or 0. Other lengths come from other models."""
    counts = [Counter(len(node.vector) for node in group if node.vector) for group in groups]
    shared = sorted(set(counts[0]).intersection(*counts))
    return max(shared, key=lambda width: sum(count[width] for count in counts), default=0)


def own_vectors(nodes: Sequence[Node], width: int) -> Scores:
    """Rows of length one, and of zeros for nodes with no vector of this width."""
    rows = np.zeros((len(nodes), width))
    for at, node in enumerate(nodes):
        if len(node.vector) == width:
            rows[at] = node.vector
    lengths = np.linalg.norm(rows, axis=1, keepdims=True)
    rows /= np.where(lengths > 0, lengths, 1)
    return rows
