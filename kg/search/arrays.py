"""A few things that numpy has no name for."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Rows = NDArray[np.intp]
Mask = NDArray[np.bool_]

# Little enough spare room to spend on a million rows, and enough to make adding one row at a time cheap.
GROWTH = 1.25


def with_room(array: Array, size: int) -> Array:
    """The array, or a copy padded with zeros, whose last axis holds at least `size`."""
    if size <= array.shape[-1]:
        return array
    larger = np.zeros((*array.shape[:-1], int(size * GROWTH)), array.dtype)
    larger[..., : array.shape[-1]] = array
    return larger


def ranges(starts: Array, lengths: Array) -> Rows:
    """The numbers of several ranges, one range after another."""
    return np.asarray(np.arange(lengths.sum()) + np.repeat(starts - np.cumsum(lengths) + lengths, lengths), np.intp)


def smallest(values: Array, count: int) -> Rows:
    """Where the smallest values are, in the order of the array. Of equal ones, the last are taken."""
    if len(values) <= count:
        return np.arange(len(values))
    # None of them lies above the same limit within a sample, which rules most values out at a glance.
    step = int((len(values) / count) ** 0.5)
    rows = np.flatnonzero(values <= np.partition(values[::step], count - 1)[count - 1])
    values = values[rows]
    limit = np.partition(values, count - 1)[count - 1]
    taken = values <= limit
    taken[np.flatnonzero(values == limit)[: np.count_nonzero(taken) - count]] = False
    return np.asarray(rows[taken])


def strongest(values: Array, count: int) -> Rows:
    """Where the greatest values are, of those above zero."""
    rows = np.flatnonzero(values > 0)
    return rows[smallest(-values[rows], count)]


def differing_bits(columns: Array, one: Array) -> Array:
    """The Hamming distance from `one` to each column."""
    distances = np.zeros(columns.shape[1], np.int16)
    for row, word in zip(columns, one, strict=True):
        distances += np.bitwise_count(row ^ word)
    return distances
