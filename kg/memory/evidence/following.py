"""Following finds forward: the rare words of what was found lead to the later talk that changes or completes it.

"Porto it is" answers "where is the offsite?", and "porto" then finds "hotel in porto fell thru".
"""

from dataclasses import dataclass

import numpy as np

from kg.search.arrays import Array, Rows, strongest
from kg.search.bm25 import rarity
from kg.search.matching import UNSEEN_MESSAGES
from kg.search.ranking import Ranker

MOST_ANCHORS = 40
# A word that this share or number of the messages holds leads everywhere. A sample of them tells which those are.
COMMON_SHARE, MOST_HOLDERS = 0.02, 300
LEAST_COMMON = 4
# Seconds. What is said sooner belongs to the same exchange, and is found as its neighbour.
LATER = 30 * 60
# A word's weight is shared among those who hold it, by this power of their number.
SHARING = 0.5


@dataclass(frozen=True, slots=True)
class Trail:
    """For every row of the scope, how strongly the anchors' words lead to it."""

    later: Array
    earlier: Array


class Follower:
    """Follows the words of messages through one scope, other than those of the question itself."""

    def __init__(self, ranker: Ranker, asked_words: Array, priors: Array) -> None:
        """`priors` say for each row what share of a trail reaches it."""
        self._priors = priors
        self._scope, self._wording = ranker.scope, ranker.wording
        sampled, counts = np.unique(ranker.wording.sampled, return_counts=True)
        share = min(COMMON_SHARE, MOST_HOLDERS / ranker.scope.count)
        common = sampled[counts >= max(share * len(ranker.scope.sample), LEAST_COMMON if share == COMMON_SHARE else 2)]
        self._passed_over = np.concatenate([common, asked_words])

    def follow(self, rows: Rows, weights: Array, most_words: int) -> Trail:
        best = strongest(weights, MOST_ANCHORS)
        rows, weights = rows[best], weights[best]
        places, words = self._scope.words_of(rows)
        telling = self._wording.carry_meaning(words) & ~np.isin(words, self._passed_over)
        telling &= self._wording.lexicon.described(words)["size"] > 0
        places, words = places[telling], words[telling]
        # A long message has no more to give than a short one, only more ways to give it.
        strengths = weights[places] / np.sqrt(np.bincount(places)[places] + 2)
        distinct, which = np.unique(words, return_inverse=True)
        chosen = strongest(np.bincount(which, strengths), most_words)
        by_anchor = np.zeros((len(distinct), len(rows)), np.float32)
        by_anchor[which, places] = strengths
        return self._trail(rows, distinct[chosen].tolist(), by_anchor[chosen])

    def _trail(self, anchors: Rows, words: list[int], by_anchor: Array) -> Trail:
        scope, times = self._scope, self._scope.column("time")
        families = [self._family(word) for word in words]
        form, rows = scope.find([form for family in families for form in family])
        word = np.repeat(np.arange(len(words)), [len(family) for family in families])[form]
        holders = np.bincount(word, minlength=len(words))
        worth = rarity(holders, scope.count + UNSEEN_MESSAGES) / np.maximum(holders, 1) ** SHARING
        # Summed over the anchors in order of time, a word's strength before any moment is one look-up.
        order = np.argsort(times[anchors], kind="stable")
        sums = np.pad(np.cumsum(by_anchor[:, order], axis=1), ((0, 0), (1, 0))) * worth[:, None]
        before, until = (np.searchsorted(times[anchors][order], times[rows] + shift) for shift in (-LATER, LATER))
        later, earlier = np.zeros((2, len(scope)), np.float32)
        priors = self._priors[rows]
        np.add.at(later, rows, (priors * sums[word, before]).astype(np.float32))
        np.add.at(earlier, rows, (priors * (sums[word, -1] - sums[word, until])).astype(np.float32))
        return Trail(later, earlier)

    def _family(self, word_id: int) -> list[int]:
        lexicon = self._wording.lexicon
        word = lexicon.word(word_id)
        if not word.isalpha():
            return lexicon.numerals(word) or [word_id]
        forms = (form for language in self._wording.spoken[:2] for form in lexicon.forms(word, language))
        return list(dict.fromkeys([word_id, *forms]))
