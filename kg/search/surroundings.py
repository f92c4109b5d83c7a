"""The stretches of conversation around the likeliest messages, and how values spread along them."""

import numpy as np

from kg.search.arrays import Array, Mask, Rows
from kg.search.blocks import Trait
from kg.search.scope import Scope
from kg.search.wording import Wording

# A silence this long, in seconds, ends an episode.
EPISODE_GAP = 2 * 3600
# After a question it takes longer, as people answer in the evening or on the next morning.
ANSWER_WAIT = 18 * 3600
# Messages read on either side of a likely one.
REACH = 16
# A speaker who goes on for longer, as in notes to oneself, has moved on to something else.
TURN_GAP = 10 * 60
LONGEST_TURN = 8


class Surroundings:
    """Some messages with those around them, in the order of conversation.

    A turn is a burst of messages by one speaker. Values lie along the last axis, one for each message or turn.
    """

    def __init__(self, scope: Scope, wording: Wording, seeds: Rows, reach: int = REACH) -> None:
        self._scope = scope
        self.rows, follows = scope.around(seeds, reach)
        self.lengths = wording.lengths(self.rows)
        self.parents = scope.parents(self.rows)
        self._holds = np.zeros(len(scope), np.bool_)
        self._holds[self.rows] = True
        self._by_row = np.argsort(self.rows)
        self._traits = self.column("traits")

        pauses = np.diff(self.column("time"), prepend=0)
        silences = pauses > np.where(np.roll(self.has(Trait.ASKS), 1), ANSWER_WAIT, EPISODE_GAP)
        opens_episode = ~follows | _changes(scope.conversations(self.rows)) | silences
        opens_turn = opens_episode | _changes(self.column("speaker")) | (pauses > TURN_GAP)
        opens_turn |= _since(opens_turn) % LONGEST_TURN == 0
        self._turn_starts = np.flatnonzero(opens_turn)
        self.turns = np.cumsum(opens_turn) - 1
        self._episodes = np.cumsum(opens_episode)[self._turn_starts]
        # Where they begin within an episode, that has run for some time already.
        cut = np.append(False, ~follows[1:])[np.flatnonzero(opens_episode)][self._episodes - 1]
        self.depth = (_since(opens_episode[self._turn_starts]) + reach * cut)[self.turns]
        """How many turns of its episode came before each message."""

    @property
    def episodes(self) -> Array:
        """For each message, the number of its episode. It never falls from one message to the next."""
        return np.asarray(self._episodes[self.turns])

    def __len__(self) -> int:
        return len(self.rows)

    def column(self, name: str) -> Array:
        return self._scope.column(name)[self.rows]

    def has(self, trait: Trait) -> Mask:
        return np.asarray(self._traits & trait.value != 0)

    def places(self, rows: Rows) -> tuple[Rows, Array]:
        """Which of those rows are among them, and where."""
        inside = np.flatnonzero(self._holds.take(rows))
        return inside, self._by_row[np.searchsorted(self.rows, rows[inside], sorter=self._by_row)]

    def by_turn(self, values: Array) -> Array:
        return np.asarray(np.maximum.reduceat(values, self._turn_starts, axis=-1))

    def before(self, by_turn: Array, turns: int) -> Array:
        """For each turn, the value that many turns earlier in its episode; later, if negative."""
        here, there = (slice(turns, None), slice(-turns)) if turns > 0 else (slice(turns), slice(-turns, None))
        shifted = np.zeros_like(by_turn)
        shifted[..., here] = by_turn[..., there] * (self._episodes[here] == self._episodes[there])
        return shifted

    def widened(self, by_turn: Array, *steps: int) -> Array:
        """For each turn, the best value in its episode within as many turns as the steps add up to."""
        for step in steps:
            by_turn = np.maximum(by_turn, np.maximum(self.before(by_turn, step), self.before(by_turn, -step)))
        return by_turn

    def earlier(self, by_turn: Array) -> Array:
        """For each turn, the best value of the eight turns before it."""
        by_turn = self.before(by_turn, 1)
        for step in (1, 2, 4):
            by_turn = np.maximum(by_turn, self.before(by_turn, step))
        return by_turn

    def with_adjacent(self, values: Array) -> Array:
        """For each message, the best of its own value and those of the two beside it in its episode."""
        joined = np.diff(self._episodes[self.turns]) == 0
        best = values.copy()
        np.maximum(best[..., 1:], values[..., :-1] * joined, out=best[..., 1:])
        np.maximum(best[..., :-1], values[..., 1:] * joined, out=best[..., :-1])
        return best

    def of_parent(self, values: Array) -> Array:
        return np.where(self.parents >= 0, values[self.parents], 0)


def _changes(values: Array) -> Mask:
    return np.append(True, values[1:] != values[:-1])


def _since(marks: Mask) -> Rows:
    """How far each place is from the last marked one."""
    places = np.arange(len(marks))
    return np.asarray(places - np.maximum.accumulate(places * marks))
