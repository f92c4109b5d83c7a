"""Okapi BM25: its two formulas, for arrays of counts, and an index of a few documents held in memory."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

Scores = NDArray[np.float32]

# The usual values: how soon a repeated term stops counting, and how much a long document is held against its matches.
K1 = 1.2
B = 0.75


def rarity(holders: NDArray[np.intp] | int, documents: int) -> NDArray[np.float64]:
    """Inverse document frequency. Always positive, so a match counts even where most documents have the term."""
    return np.asarray(np.log1p((documents - holders + 0.5) / (holders + 0.5)))


def saturation(counts: Scores | float, relative_lengths: NDArray[np.floating], b: float = B) -> Scores:
    """What a term's count in each document is worth, given the document's length as a share of the average."""
    return np.asarray(counts * (K1 + 1) / (counts + K1 * (1 - b + b * relative_lengths)), np.float32)


class BM25:
    """Documents are sequences of terms, as `kg.search.text.terms` makes them."""

    def __init__(self, documents: Iterable[Sequence[str]]) -> None:
        self._counts: defaultdict[str, dict[int, int]] = defaultdict(dict)
        lengths = []
        for number, document in enumerate(documents):
            lengths.append(len(document))
            for term, count in Counter(document).items():
                self._counts[term][number] = count
        self._lengths = np.array(lengths, np.float32) * (len(lengths) / max(sum(lengths), 1))

    def scores(self, query: Iterable[str]) -> Scores:
        """One score for each document, higher for a better match and zero for none. No term is required."""
        scores = np.zeros(len(self._lengths), np.float32)
        for term in dict.fromkeys(query):
            if found := self._counts.get(term):
                holders = np.fromiter(found, np.intp)
                counts = np.fromiter(found.values(), np.float32)
                scores[holders] += rarity(len(found), len(scores)) * saturation(counts, self._lengths[holders])
        return scores
