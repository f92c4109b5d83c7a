"""One chat's index in memory, built from its blocks and kept up with them."""

from bisect import bisect
from collections.abc import Sequence

import numpy as np

from kg.search.arrays import Array, Rows, ranges, with_room
from kg.search.blocks import ENTRY, Block

# The newest postings are sorted again with every new message, until they are this many.
OPEN_POSTINGS = 1 << 16
# Up to this many new messages are put in their places one by one; for more, sorting anew is quicker.
FEW_MESSAGES = 256
COLUMNS = tuple(name for name in ENTRY.names or () if name != "words")


class Postings:
    """For each word of a run of messages, the slots that hold it."""

    def __init__(self, keys: Array) -> None:
        """`keys` are sorted, with a word's id in the upper half and a slot in the lower."""
        words = (keys >> 32).astype(np.uint32)
        starts = np.flatnonzero(np.diff(words, prepend=0))
        self.words = words[starts]
        self.starts = np.append(starts, len(keys)).astype(np.int32)
        self.slots = keys.astype(np.int32)


def find(runs: Sequence[tuple[Postings, int]], words: Array) -> tuple[Rows, Rows]:
    """For each posting of those words, which of them it belongs to, and its slot plus the number beside its run.

    A workspace has hundreds of runs, so as little as possible is done for each alone.
    """
    if not runs:
        return np.zeros(0, np.intp), np.zeros(0, np.intp)
    bounds = np.stack([words, words + 1])
    starts, stops = np.array([run.starts[run.words.searchsorted(bounds)] for run, _ in runs]).swapaxes(0, 1)
    lengths = stops - starts
    places, counts = ranges(starts.ravel(), lengths.ravel()), lengths.sum(axis=1)
    ends = np.cumsum(counts).tolist()
    slots = [run.slots[places[start:end]] for (run, _), start, end in zip(runs, [0, *ends], ends, strict=False)]
    which = np.repeat(np.tile(np.arange(len(words)), len(runs)), lengths.ravel())
    return which, np.concatenate(slots) + np.repeat([offset for _, offset in runs], counts)


class ChatIndex:
    """The columns, vectors and words of one chat's messages, by slot."""

    def __init__(self) -> None:
        self.version = 0
        self.size = 0
        self.bytes = 0
        self.speakers: frozenset[int] = frozenset()
        self._columns = {name: np.zeros(0, ENTRY[name]) for name in COLUMNS}
        # For each model, with the slots along the last axis, where numpy is quickest.
        self._signs: dict[str, Array] = {}
        self._postings = [Postings(np.zeros(0, np.int64))]
        self._open_keys = np.zeros(0, np.int64)
        self.vocabulary = np.zeros(0, np.uint8)
        """A bit for each word id, from the lowest."""
        self._order = np.zeros(0, np.int32)
        # The words of one slot after another, and where each slot's words start.
        self._words = np.zeros(0, np.uint32)
        self._word_starts = np.zeros(1, np.int32)

    def column(self, name: str) -> Array:
        return self._columns[name][: self.size]

    def signs(self, model: str, width: int) -> Array:
        if model not in self._signs or self._signs[model].shape[1] < self.size:
            self._signs[model] = with_room(self._signs.get(model, np.zeros((width, 0), np.uint64)), self.size)
        return self._signs[model][:, : self.size]

    def words_of(self, slots: Rows) -> tuple[Array, Array]:
        """How many words each of those slots has, and the ids of them all."""
        starts = self._word_starts[slots]
        counts = self._word_starts[slots + 1] - starts
        return counts, self._words[ranges(starts, counts)]

    @property
    def runs(self) -> list[Postings]:
        """Removed messages keep their postings here; their id is 0."""
        return [run for run in self._postings if len(run.slots)]

    def order(self) -> Array:
        """The slots, thread by thread and by time. Imports and backfills arrive in any order."""
        threads, times = self.column("thread"), self.column("time")

        def key(slot: int) -> tuple[int, float]:
            return threads[slot], times[slot]

        if self.size - len(self._order) > FEW_MESSAGES:
            self._order = np.lexsort((times, threads)).astype(np.int32)
        elif new := sorted(range(len(self._order), self.size), key=key):
            self._order = np.insert(self._order, [bisect(self._order, key(slot), key=key) for slot in new], new)
        return self._order

    def take(self, blocks: Sequence[Block]) -> None:
        """Takes in new and changed blocks, in the order of their slots. Taking one again changes nothing."""
        self._columns = {name: with_room(column, blocks[-1].stop) for name, column in self._columns.items()}
        size, keys = self.size, [self._open_keys]
        for block in blocks:
            known = min(self.size - block.start, len(block.entries))
            self._columns["id"][block.start : block.stop] = block.entries["id"]
            # Only its id and vector change once a message is known. The rest must stay, as the order is sorted by it.
            for name, column in self._columns.items():
                column[block.start + known : block.stop] = block.entries[name][known:]
            slots = np.repeat(np.arange(block.start + known, block.stop), block.entries["words"][known:])
            words = block.words[len(block.words) - len(slots) :]
            keys.append(words.astype(np.int64) << 32 | slots)
            self._add_words(block.entries["words"][known:], words)
            self.size = max(self.size, block.stop)
            if block.model:
                self.signs(block.model, block.signs.shape[1])[:, block.start : block.stop] = block.signs.T
        self.speakers |= set(np.unique(self.column("speaker")[size:]).tolist()) - {0}
        self._add_postings(np.concatenate(keys))
        self.bytes = self._measure()

    def _add_words(self, counts: Array, words: Array) -> None:
        start = int(self._word_starts[self.size])
        self._words = with_room(self._words, start + len(words))
        self._words[start : start + len(words)] = words
        self._word_starts = with_room(self._word_starts, self.size + len(counts) + 1)
        self._word_starts[self.size + 1 : self.size + len(counts) + 1] = start + np.cumsum(counts, dtype=np.int32)

    def _add_postings(self, keys: Array) -> None:
        new = keys[len(self._open_keys) :] >> 32
        self.vocabulary = with_room(self.vocabulary, int(new.max(initial=0)) // 8 + 1)
        np.bitwise_or.at(self.vocabulary, new >> 3, (1 << (new & 7)).astype(np.uint8))
        self._open_keys = np.sort(keys)
        self._postings[-1] = Postings(self._open_keys)
        if len(keys) >= OPEN_POSTINGS:
            self._open_keys = np.zeros(0, np.int64)
            self._postings.append(Postings(self._open_keys))

    def _measure(self) -> int:
        postings = (array for run in self._postings for array in (run.words, run.starts, run.slots))
        rest = self._open_keys, self.vocabulary, self._order, self._words, self._word_starts
        return sum(array.nbytes for array in (*self._columns.values(), *self._signs.values(), *postings, *rest))
