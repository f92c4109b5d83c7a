"""Finding entries by their words."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

from kg.store.record.entries import Posting

# The entries that are read for each term. One that has more says little, and only its newest count.
POSTINGS = 300
# As if this many more entries had each term, so that in a young record one stray word does not outweigh two good ones.
SMOOTHING = 2


class TermIndex:
    """The postings of some terms, as one audience hears them. No score depends on anything else."""

    def __init__(self, postings: Iterable[Posting]) -> None:
        self._postings: dict[int, list[Posting]] = defaultdict(list)
        for posting in postings:
            self._postings[posting.term].append(posting)

    def rarity(self, term: int) -> float:
        return math.log(1 + POSTINGS / (len(self._postings[term]) + SMOOTHING)) ** 2

    def scores(self, terms: Collection[int]) -> Mapping[int, float]:
        """By entry, the share of the terms' weight that it has. A match in its subject or people counts extra."""
        scores: dict[int, float] = defaultdict(float)
        whole = sum(map(self.rarity, sorted(terms)))
        for term in sorted(terms):
            share = self.rarity(term) / whole
            for posting in self._postings[term]:
                scores[posting.entry] += share * math.sqrt(posting.weight)
        return scores


def best(scores: Mapping[int, float], count: int) -> Sequence[int]:
    """The `count` best, and all that tie with the last of them up to as many again, so that ids decide no place."""
    ranked = sorted(scores, key=lambda entry: -scores[entry])
    if len(ranked) <= count:
        return ranked
    least = scores[ranked[count - 1]]
    tied = [entry for entry in ranked if scores[entry] >= least]
    return tied if len(tied) <= 2 * count else [entry for entry in tied if scores[entry] > least]
