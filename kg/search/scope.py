"""The messages that one search may look at. What the audience cannot hear ends here, and moves no score."""

from collections.abc import Collection, Iterator, Mapping
from functools import cached_property
from itertools import pairwise

import numpy as np

from kg.search.arrays import Array, Mask, Rows, differing_bits
from kg.search.blocks import Signs, signs_of
from kg.search.chat_index import ChatIndex, find
from kg.search.embedders import Vectors
from kg.types.audience import Audience

# Enough messages to tell how alike the usual one is to a question.
SAMPLE = 400
MOST_REPLIES = 400


class Scope:
    """Lays the slots of several chats end to end, as rows."""

    def __init__(self, chats: Mapping[int, ChatIndex], audience: Audience, excluded: Collection[int]) -> None:
        self._chats = list(chats.values())
        self._chat_ids = np.array(list(chats))
        self._starts = np.cumsum([0, *(index.size for index in self._chats)])
        self._runs = [(run, start) for index, start in self._parts() for run in index.runs]
        self._columns: dict[str, Array] = {}
        hearing = [_hearing(chat, index, audience) for chat, index in chats.items()]
        self.heard: Mask = _joined([heard for heard, _ in hearing])
        self.in_context: Mask = _joined([in_context for _, in_context in hearing])
        self._all_heard = audience.everything or chats.keys() <= audience.whole
        if excluded:
            ids = self.column("id")
            # The excluded are the latest few, so most rows are told apart by one comparison.
            recent = np.flatnonzero(ids >= min(excluded))
            self.heard[recent[np.isin(ids[recent], list(excluded))]] = False
        self.count = int(np.count_nonzero(self.heard))

    def __len__(self) -> int:
        return len(self.heard)

    def column(self, name: str) -> Array:
        if name not in self._columns:
            self._columns[name] = _joined([index.column(name) for index in self._chats])
        return self._columns[name]

    def vocabulary(self) -> Rows:
        bits = np.zeros(max(len(index.vocabulary) for index in self._chats), np.uint8)
        for index in self._chats:
            bits[: len(index.vocabulary)] |= index.vocabulary
        return np.flatnonzero(np.unpackbits(bits, bitorder="little").view(np.bool_))

    def find(self, words: Collection[int]) -> tuple[Rows, Rows]:
        """For each use of those words, which of them it is, and its row."""
        which, rows = find(self._runs, np.fromiter(words, np.uint32))
        heard = self.heard[rows]
        return which[heard], rows[heard]

    def words_of(self, rows: Rows) -> tuple[Rows, Array]:
        """For each word of those rows, the row's place among them, and the word's id."""
        places, words = [rows[:0]], [np.zeros(0, np.uint32)]
        for index, inside, slots in self._by_chat(rows):
            counts, ids = index.words_of(slots)
            places.append(np.repeat(inside, counts))
            words.append(ids)
        return np.concatenate(places), np.concatenate(words)

    def rows_of(self, ids: Collection[int]) -> Rows:
        """Of those messages that are heard."""
        return np.flatnonzero(np.isin(self.column("id"), list(ids)) & self.heard) if ids else np.zeros(0, np.intp)

    def positions(self, rows: Rows) -> Rows:
        """Each row's place in the order of conversation, among those that are heard."""
        places = np.zeros(len(self), np.intp)
        places[self._order] = np.arange(len(self._order))
        return places[rows]

    def chats_of(self, rows: Rows) -> Array:
        return np.asarray(self._chat_ids[np.searchsorted(self._starts, rows, "right") - 1])

    def said_in(self, chats: Collection[int]) -> Mask:
        return self.heard & np.repeat(np.isin(self._chat_ids, list(chats)), np.diff(self._starts))

    def turnout(self, people: Collection[int]) -> tuple[Array, Array, Array]:
        """The chats, how many messages are heard of each, and how many of those are by these people."""
        own, bounds = self.said_by(people), list(pairwise(self._starts.tolist()))
        heard, theirs = ([np.count_nonzero(mask[start:stop]) for start, stop in bounds] for mask in (self.heard, own))
        return self._chat_ids, np.array(heard), np.array(theirs)

    def speakers(self) -> frozenset[int]:
        if self._all_heard:
            return frozenset().union(*(index.speakers for index in self._chats))
        return frozenset(np.flatnonzero(np.bincount(self.column("speaker")[self.heard])).tolist())

    def said_by(self, people: Collection[int]) -> Mask:
        return self.heard & _among(self.column("speaker"), people)

    def conversations(self, rows: Rows) -> Array:
        """A number for each row that its chat's thread shares. A message heard without its context has its own."""
        chats = np.searchsorted(self._starts, rows, "right").astype(np.uint64)
        return np.where(self.in_context[rows], self.column("thread")[rows] + chats, ~rows.astype(np.uint64))

    def around(self, rows: Rows, reach: int, *, linked: bool = True) -> tuple[Rows, Mask]:
        """Those rows, the `reach` before and after each, and their parents and replies, in the order of conversation.

        The mask tells which of them directly follow the one before.
        """
        marked = np.zeros(len(self), np.bool_)
        marked[rows] = True
        if linked:
            marked[self._linked(rows[self.in_context[rows]])] = True
        order = self._order
        centres = np.flatnonzero(marked.take(order))
        taken = np.zeros(len(order), np.bool_)
        taken[np.clip(centres[:, None] + np.arange(-reach, reach + 1), 0, len(order) - 1)] = True
        places = np.flatnonzero(taken)
        return order[places].astype(np.intp), np.diff(places, prepend=-2) == 1

    def parents(self, rows: Rows) -> Rows:
        """For each of the rows, the place among them of the message that it replies to, or -1."""
        chats = np.searchsorted(self._starts, rows, "right").astype(np.uint64)
        parents = self.column("parent")[rows]
        if not parents.any():
            return np.full(len(rows), -1)
        names = self.column("name")[rows] + chats
        order = np.argsort(names)
        places = order[np.minimum(np.searchsorted(names, parents + chats, sorter=order), len(rows) - 1)]
        linked = (names[places] == parents + chats) & self.in_context[rows] & (places != np.arange(len(rows)))
        return np.where(linked, places, -1)

    def rough_likeness(self, model: str, vector: Vectors) -> Array:
        """For every row, from the signs on both sides, in standard deviations from the usual."""
        signs = signs_of(vector[None])[0]
        parts = [index.signs(model, len(signs)) for index in self._chats]
        distances = _joined([differing_bits(part, signs) for part in parts])
        embedded = _joined([part[0] != 0 for part in parts])
        sample = distances[self.sample[embedded[self.sample]]]
        usual, spread = (sample.mean(), sample.std()) if len(sample) else (0, 0)
        scale = np.float32(1 / max(spread, len(vector) ** 0.5 / 2))
        return np.asarray((np.float32(usual) - distances) * scale * embedded)

    def signs(self, model: str, vector: Vectors, rows: Rows) -> Signs:
        """Those rows' vectors under the model that made this one."""
        signs = np.zeros((len(rows), signs_of(vector[None]).shape[1]), np.uint64)
        for index, inside, slots in self._by_chat(rows):
            signs[inside] = index.signs(model, signs.shape[1])[:, slots].T
        return signs

    @cached_property
    def sample(self) -> Rows:
        step = self.count // SAMPLE + 1
        return np.arange(0, len(self), step) if self.count == len(self) else np.flatnonzero(self.heard)[::step]

    def _parts(self) -> list[tuple[ChatIndex, int]]:
        return list(zip(self._chats, self._starts.tolist(), strict=False))

    def _by_chat(self, rows: Rows) -> Iterator[tuple[ChatIndex, Rows, Rows]]:
        """Each chat that has some of those rows, with their places among the rows and their slots."""
        order = np.argsort(rows)
        cuts = np.searchsorted(rows[order], self._starts).tolist()
        for (index, start), first, last in zip(self._parts(), cuts, cuts[1:], strict=False):
            if first < last:
                yield index, order[first:last], rows[order[first:last]] - start

    @cached_property
    def _order(self) -> Array:
        """The rows that are heard, in the order of conversation."""
        order = _joined([index.order() + np.int32(start) for index, start in self._parts()])
        return order[self.heard.take(order)] if self.count < len(self) else order

    def _linked(self, rows: Rows) -> Rows:
        """Parents and replies, and a few rows of other chats that happen to have the same outside ids."""
        if not self.column("parent").any():
            return rows[:0]
        found = [
            _holding(self.column(to), self.column(by)[rows]) for by, to in (("parent", "name"), ("name", "parent"))
        ]
        return np.concatenate([side[self.heard[side] & self.in_context[side]][:MOST_REPLIES] for side in found])


def _hearing(chat: int, index: ChatIndex, audience: Audience) -> tuple[Mask, Mask]:
    """Which messages are heard, and which of those together with the ones around them."""
    stored = index.column("id") != 0
    if audience.everything or chat in audience.whole:
        return stored, stored
    start = audience.since.get(chat)
    in_context = stored & (index.column("time") >= (start.timestamp() if start else np.inf))
    own = stored & _among(index.column("speaker"), audience.people if chat in audience.own else ())
    return in_context | own, in_context


def _among(speakers: Array, people: Collection[int]) -> Mask:
    found = np.zeros(len(speakers), np.bool_)
    for person in people:
        found |= speakers == person
    return found


def _holding(hashes: Array, wanted: Array) -> Rows:
    """`np.isin` would sort the million. A table of the hashes' first two bytes leaves it few to look at."""
    wanted = wanted[wanted != 0]
    table = np.zeros(1 << 16, np.bool_)
    table[wanted.view(np.uint16)[::4]] = True
    rows = np.flatnonzero(table.take(hashes.view(np.uint16)[::4]))
    return rows[np.isin(hashes[rows], wanted)]


def _joined(arrays: list[Array]) -> Array:
    return arrays[0] if len(arrays) == 1 else np.concatenate(arrays)
