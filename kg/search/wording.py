"""The words of the messages in a scope, and the languages that they are in."""

from collections.abc import Sequence

import numpy as np

from kg.search.arrays import Array, Rows
from kg.search.languages import SearchLanguage
from kg.search.lexicon import Lexicon
from kg.search.scope import Scope

UNKNOWN = -1
# A name or a stray letter is a stop word somewhere. A language is spoken if whole sentences show it.
TELLING_STOP_WORDS = 3
LEAST_SHARE = 0.02


class Wording:
    """A message's language is worked out from the stop words that the index holds of it, and is never stored.

    So an index holds for any language that a later release learns.
    """

    def __init__(self, scope: Scope, lexicon: Lexicon) -> None:
        self._scope = scope
        self.lexicon = lexicon
        places, self.sampled = scope.words_of(scope.sample)
        languages = lexicon.languages.all
        votes = self._votes(len(scope.sample), places, self.sampled, languages)
        totals = votes.sum(axis=0)
        # Related languages share stop words, and a tie goes to the one that has more of them in all.
        winners = (votes + totals / (totals.max() + 1))[votes.max(axis=1) >= TELLING_STOP_WORDS].argmax(axis=1)
        counts = np.bincount(winners, minlength=len(languages))
        order = np.argsort(-counts, kind="stable")
        self.spoken = [languages[at] for at in order if counts[at] > LEAST_SHARE * len(winners)]
        """The most used first."""
        self._mask = np.uint64(sum(1 << language.number for language in self.spoken or languages[:1]))

    def languages(self, rows: Rows) -> Array:
        """The number of each message's language, among those that are spoken. UNKNOWN without a stop word."""
        if not self.spoken:
            return np.full(len(rows), UNKNOWN)
        votes = self._votes(len(rows), *self._scope.words_of(rows), self.spoken)
        numbers = np.array([language.number for language in self.spoken])
        return np.where(votes.any(axis=1), numbers[votes.argmax(axis=1)], UNKNOWN)

    def lengths(self, rows: Rows) -> Array:
        """How many words of each message carry meaning. The stored count knows only the languages read by pattern."""
        stored = self._scope.column("length")[rows]
        if not any("stop" in language.data for language in self.spoken):
            return np.asarray(stored)
        places, words = self._scope.words_of(rows)
        own = self.languages(rows)[places]
        stopped = self.lexicon.described(words)["stopped_in"] >> np.maximum(own, 0).astype(np.uint64) & np.uint64(1)
        return np.asarray(np.minimum(stored, np.bincount(places[stopped == 0], minlength=len(rows))))

    def carry_meaning(self, words: Array) -> Array:
        return np.asarray(self.lexicon.described(words)["stopped_in"] & self._mask == 0)

    def _votes(self, count: int, places: Rows, words: Array, languages: Sequence[SearchLanguage]) -> Array:
        """For each message and each of those languages, how many of its stop words the message has."""
        masks = self.lexicon.described(words)["stopped_in"]
        places, masks = places[masks != 0], masks[masks != 0]
        bits = np.unpackbits(masks.astype("<u8").view(np.uint8).reshape(-1, 8), axis=1, bitorder="little")
        which, language = np.nonzero(bits[:, [language.number for language in languages]])
        flat = np.bincount(places[which] * len(languages) + language, minlength=count * len(languages))
        return flat.reshape(count, len(languages))
