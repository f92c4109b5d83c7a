"""The stored form of the index: runs of a chat's messages, packed so that a million load as a thousand rows.

A message takes the next slot of its chat. Removing it zeroes the slot, which is never used again.
"""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import IntFlag
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kg.types.messages import Message

Signs = NDArray[np.uint64]
"""A row for each vector and a bit for each dimension. All zeros is no vector."""

ENTRY = np.dtype(
    [
        ("id", "<i8"),
        ("time", "<f8"),
        ("speaker", "<u4"),
        # Hashes of outside ids, or 0: its thread, its own, and the message that it replies to.
        ("thread", "<u8"),
        ("name", "<u8"),
        ("parent", "<u8"),
        ("traits", "<u2"),
        ("words", "<u2"),
        ("length", "<u2"),
        # The days that it speaks of, as "yesterday" does: the first, counted from 1970, and how many.
        ("told_day", "<i4"),
        ("told_days", "<u2"),
    ]
)
WORD_ID = np.dtype("<u4")
MOST_WORDS = np.iinfo(np.uint16).max


class Trait(IntFlag):
    """What kind of message it is, as far as ranking cares."""

    EMBEDDED = 1
    ASKS = 2
    TELLS_TIME = 4
    OF_SELF = 8
    SPECIFIC = 16
    STATES_FACT = 32
    ASKS_KITH = 64
    BY_BOT = 128
    NOTE = 256


@dataclass(frozen=True, slots=True)
class IndexEntry:
    """What the index keeps of a message's text."""

    words: Sequence[str]
    """Each once."""
    length: int
    """How many of its words carry meaning."""
    traits: int
    told: tuple[int, int] = (0, 0)
    model: str = ""
    signs: Signs | None = None


@dataclass(frozen=True, slots=True)
class Block:
    """A run of a chat's slots, stored as one row."""

    start: int
    entries: NDArray[Any]
    words: NDArray[np.uint32]
    """The ids of each entry's words, one entry after another."""
    model: str
    signs: Signs

    @property
    def stop(self) -> int:
        return self.start + len(self.entries)

    @property
    def unembedded(self) -> NDArray[np.bool_]:
        return np.asarray((self.entries["id"] != 0) & (self.entries["traits"] & Trait.EMBEDDED.value == 0))

    def without(self, ids: Sequence[int]) -> tuple["Block", NDArray[np.uint32]]:
        """The block with those messages zeroed, and the words that they used."""
        gone = np.isin(self.entries["id"], ids)
        theirs = np.repeat(gone, self.entries["words"])
        entries, signs = self.entries.copy(), self.signs.copy()
        entries[gone] = signs[gone] = 0
        return Block(self.start, entries, self.words[~theirs], self.model, signs), self.words[theirs]

    def under(self, model: str, width: int) -> "Block":
        """The block with room for that model's signs, and with none of another's."""
        if model == self.model:
            return self
        entries = self.entries.copy()
        entries["traits"] &= ~np.uint16(Trait.EMBEDDED)
        return replace(self, entries=entries, model=model, signs=np.zeros((len(entries), width), np.uint64))

    def with_signs(self, model: str, signs: Mapping[int, Signs], width: int) -> "Block":
        """`signs` go by slot. One whose message has been removed meanwhile is dropped."""
        block = self.under(model, width)
        entries, all_signs = block.entries.copy(), block.signs.copy()
        for slot, row in signs.items():
            if self.start <= slot < self.stop and entries["id"][slot - self.start]:
                entries["traits"][slot - self.start] |= Trait.EMBEDDED.value
                all_signs[slot - self.start] = row
        return replace(block, entries=entries, signs=all_signs)


def pack(start: int, items: Sequence[tuple[Message, IndexEntry]], word_ids: Mapping[str, int]) -> Block:
    model, width = next(((e.model, len(e.signs)) for _, e in items if e.signs is not None), ("", 0))
    signs = np.zeros((len(items), width), np.uint64)
    rows = []
    for at, (message, entry) in enumerate(items):
        traits = entry.traits
        if entry.signs is not None and entry.model == model:
            signs[at] = entry.signs
            traits |= Trait.EMBEDDED.value
        links = _hash(message.thread), _hash(message.outside_id), _hash(message.reply_to or message.thread)
        sizes = len(entry.words), min(entry.length, MOST_WORDS)
        rows.append((message.id, message.time.timestamp(), message.speaker_id, *links, traits, *sizes, *entry.told))
    words = np.array([word_ids[word] for _, entry in items for word in entry.words], WORD_ID)
    return Block(start, np.array(rows, ENTRY), words, model, signs)


def join(blocks: Sequence[Block]) -> Block:
    """Neighbouring blocks as one, under the model of the last that has one."""
    last = next((block for block in reversed(blocks) if block.model), blocks[-1])
    alike = [block.under(last.model, last.signs.shape[1]) for block in blocks]
    entries, words, signs = (
        np.concatenate([getattr(b, part) for b in alike]) for part in ("entries", "words", "signs")
    )
    return Block(blocks[0].start, entries, words, last.model, signs)


def signs_of(vectors: NDArray[Any]) -> Signs:
    """A thirty-second of the size, and as good to rank by when the question keeps its whole vector."""
    positive = np.zeros((len(vectors), -(-vectors.shape[1] // 64) * 64), np.bool_)
    positive[:, : vectors.shape[1]] = vectors > 0
    return np.packbits(positive, axis=1).view(np.uint64)


def _hash(outside_id: str | None) -> int:
    if outside_id is None:
        return 0
    return int.from_bytes(hashlib.blake2b(outside_id.encode(errors="replace"), digest_size=8).digest())
