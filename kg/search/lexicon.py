"""The words that have been said, and which of them a word of a question may stand for."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import islice
from string import ascii_lowercase

import numpy as np

from kg.search.arrays import Array, Rows, differing_bits, smallest, with_room
from kg.search.blocks import signs_of
from kg.search.embedders import Vectors
from kg.search.text import is_unspaced, stems

# Stemmers leave a word's first letters alone, and people seldom mistype them.
OPENING = 2
# A shorter start is shared by words that have nothing to do with each other.
SHORTEST_ROOT = 4
LONG_ROOT = 6
SHORTEST_MISSPELT = 5

RELATED_WORDS = 20
# On a scale where 0 is a word's likeness to the average word and 1 its likeness to itself, so that it suits any model.
LEAST_RELATED = 0.2
# Signs narrow a large vocabulary down to this many words, whose whole vectors are then compared.
SHORTLIST = 200
AVERAGED_WORDS = 256
# A handful of words has no telling average, so theirs is drawn towards zero as if by this many unrelated ones.
NEUTRAL_WORDS = 20


class Lexicon:
    """Words are stored as written and stemmed only here, so that the index holds for every language and release."""

    def __init__(self) -> None:
        self.last_id = 0
        self._by_opening: defaultdict[str, dict[str, int]] = defaultdict(dict)
        # For a stemmer and an opening: how many of its words have been stemmed, and those with their stems, by root.
        self._stemmed: dict[tuple[str, str], tuple[int, dict[str, list[tuple[str, str]]]]] = {}

    def take(self, words: Sequence[tuple[int, str]]) -> None:
        for word_id, word in words:
            self._by_opening[word[:OPENING]][word] = word_id
        self.last_id = words[-1][0]

    def id_of(self, word: str) -> int | None:
        return self._like(word).get(word)

    def forms(self, word: str, stemmer: str) -> list[int]:
        """The words with the same stem. A single letter of a script without spaces has the pairs that hold it."""
        if len(word) == 1 and is_unspaced(word):
            return [word_id for like in self._by_opening.values() for pair, word_id in like.items() if word in pair]
        like, [own] = self._like(word), stems([word], stemmer)
        return [like[form] for stem, form in self._same_root(word, own, stemmer) if stem == own]

    def relatives(self, word: str, stemmer: str) -> list[int]:
        """Words of the same root that the stemmer leaves apart: "photo" and "photography", "Казань" and "Казани"."""
        like, [own] = self._like(word), stems([word], stemmer)
        if len(own) < SHORTEST_ROOT or not word.isalpha():
            return []
        # A word in another script has not been stemmed, and its last letter is likely an ending.
        start = own[: min(len(own) - (not own.isascii()), LONG_ROOT)]
        alike = self._same_root(word, own, stemmer)
        return [like[form] for stem, form in alike if stem.startswith(start) or start.startswith(stem)]

    def respellings(self, word: str) -> list[int]:
        """The words that one slip of the finger turns into this one."""
        if len(word) < SHORTEST_MISSPELT or not word.isalpha():
            return []
        like = self._by_opening
        return [like[s[:OPENING]][s] for s in slips(word) if s in like.get(s[:OPENING], ())]

    def _like(self, word: str) -> dict[str, int]:
        return self._by_opening.get(word[:OPENING], {})

    def _same_root(self, word: str, stem: str, stemmer: str) -> list[tuple[str, str]]:
        """Words are stemmed when a question first needs them, which keeps the start quick."""
        like = self._like(word)
        done, by_root = self._stemmed.get((stemmer, word[:OPENING]), (0, {}))
        if done < len(like):
            new = list(islice(like, done, None))
            for stemmed in zip(stems(new, stemmer), new, strict=True):
                by_root.setdefault(stemmed[0][:SHORTEST_ROOT], []).append(stemmed)
            self._stemmed[stemmer, word[:OPENING]] = len(like), by_root
        return by_root.get(stem[:SHORTEST_ROOT], [])


def slips(word: str) -> list[str]:
    """The word with a letter after its first left out, added, changed, or swapped with the next."""
    letters = sorted({*ascii_lowercase, *word})
    found = []
    for at in range(1, len(word) + 1):
        head, tail = word[:at], word[at:]
        found += [head + tail[1:], head + tail[1:2] + tail[:1] + tail[2:]]
        found += [head + letter + rest for letter in letters for rest in (tail, tail[1:])]
    return [spelling for spelling in dict.fromkeys(found) if spelling != word]


class Thesaurus:
    """One model's vector for each word. It leads from "pets" to the "puppy" and "kitten" that were said."""

    def __init__(self, model: str, width: int) -> None:
        self.model = model
        self.last_id = 0
        self._size = 0
        self._ids = np.zeros(0, np.intp)
        self._row_after = np.zeros(0, np.int32)
        self._flat = np.zeros(0, np.int8)
        self._width = width
        self._signs = signs_of(np.zeros((0, width))).T

    def take(self, rows: Sequence[tuple[int, bytes]]) -> None:
        if not (rows := [row for row in rows if row[0] > self.last_id]):
            return
        ids = np.array([word_id for word_id, _ in rows])
        vectors = np.frombuffer(b"".join(vector for _, vector in rows), np.int8)
        start, stop = self._size, self._size + len(rows)
        self._ids, self._signs = with_room(self._ids, stop), with_room(self._signs, stop)
        self._flat = with_room(self._flat, stop * self._width)
        self._row_after = with_room(self._row_after, ids[-1] + 1)
        self._ids[start:stop] = ids
        self._flat[start * self._width : stop * self._width] = vectors
        self._signs[:, start:stop] = signs_of(vectors.reshape(-1, self._width)).T
        self._row_after[ids] = np.arange(start, stop) + 1
        self._size, self.last_id = stop, int(ids[-1])

    def related(self, vectors: Vectors, vocabulary: Rows) -> list[dict[int, float]]:
        """For each vector, the nearest words of the vocabulary and how near each is, from 0 to 1."""
        rows = self._row_after[vocabulary[: np.searchsorted(vocabulary, len(self._row_after))]]
        rows = rows[rows > 0] - 1
        if not len(rows):
            return [{} for _ in vectors]
        average = self._vectors(rows[:: len(rows) // AVERAGED_WORDS + 1]).mean(axis=0)
        average *= len(rows) / (len(rows) + NEUTRAL_WORDS) / scale(self._width)
        signs = self._signs.take(rows, axis=1)
        found = []
        for vector, own_signs in zip(vectors, signs_of(vectors), strict=True):
            near = rows[smallest(differing_bits(signs, own_signs), SHORTLIST)]
            usual = float(average @ vector)
            likeness = (self._vectors(near) @ vector / scale(self._width) - usual) / max(1 - usual, 1e-6)
            best = smallest(-likeness, RELATED_WORDS)
            best = best[likeness[best] > LEAST_RELATED]
            strengths = np.minimum((likeness[best] - LEAST_RELATED) / (1 - LEAST_RELATED), 1)
            found.append(dict(zip(self._ids[near[best]].tolist(), strengths.tolist(), strict=True)))
        return found

    def _vectors(self, rows: Array) -> Vectors:
        return self._flat[: self._size * self._width].reshape(-1, self._width).take(rows, axis=0).astype(np.float32)


def quantised(vectors: Vectors) -> Array:
    return np.asarray(np.clip(np.rint(vectors * scale(vectors.shape[1])), -127, 127), np.int8)


def scale(width: int) -> float:
    """A unit vector's parts are about 1/√width, and a byte then reaches to five times that."""
    return float(25 * width**0.5)
