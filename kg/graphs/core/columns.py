"""A long column of texts, few of which differ, without a Python string for each."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from kg.graphs.core.adjacency import Indices

WORD = 8
# Longer texts take so many passes that Python's own hashing is as quick.
LONGEST = 8 * WORD
FIRST_BYTES = np.array([(1 << 8 * count) - 1 for count in range(WORD + 1)], np.uint64)
# 2⁶⁴ over the golden ratio: a product with it has well-mixed high bits.
MIXER = np.uint64(0x9E3779B97F4A7C15)
SLOT_BITS = 18


@dataclass(frozen=True, slots=True)
class Coded:
    """A column of texts that repeat, held as numbers."""

    texts: list[str]
    """In the order of their first use. A text may stand here more than once."""
    codes: Indices

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, at: int) -> str:
        return self.texts[int(self.codes[at])]

    def __iter__(self) -> Iterator[str]:
        return map(self.texts.__getitem__, self.codes.tolist())


Column = Sequence[str] | Coded


def numbered(column: Column, number_of: Callable[[str], int]) -> Indices:
    if isinstance(column, Coded):
        return numbered(column.texts, number_of)[column.codes]
    return np.fromiter(map(number_of, column), np.int32, len(column))


def split(text: str, joiner: str) -> Column:
    """The same texts as `text.split(joiner)`, for a joiner of one byte."""
    raw = (text + joiner).encode()
    stops = np.flatnonzero(np.frombuffer(raw, np.uint8) == ord(joiner))
    starts = np.concatenate(([0], stops[:-1] + 1))
    if (stops - starts).max() > LONGEST:
        return text.split(joiner)
    firsts = _first_alike(raw, starts, stops - starts)
    is_first = firsts == np.arange(len(firsts))
    spans = zip(starts[is_first].tolist(), stops[is_first].tolist(), strict=True)
    return Coded([raw[start:stop].decode() for start, stop in spans], (np.cumsum(is_first) - 1)[firsts])


def _first_alike(raw: bytes, starts: Indices, lengths: Indices) -> Indices:
    """For each text the first one in its slot of a hash table, if that is the same to the byte, and else itself."""
    word_at = np.ndarray(len(raw) + LONGEST, "<u8", raw + bytes(LONGEST + WORD), strides=(1,))
    parts = [lengths.astype(np.uint64)]
    for offset in range(0, lengths.max(), WORD):
        parts.append(word_at[starts + offset] & FIRST_BYTES[np.clip(lengths - offset, 0, WORD)])
    hashes = np.zeros(len(starts), np.uint64)
    for part in parts:
        hashes = (hashes ^ part) * MIXER
    slots, own = (hashes >> np.uint64(64 - SLOT_BITS)).astype(np.intp), np.arange(len(starts))
    table = np.empty(1 << SLOT_BITS, np.intp)
    table[slots[::-1]] = own[::-1]
    firsts = table[slots]
    return np.where(np.logical_and.reduce([part[firsts] == part for part in parts]), firsts, own)
