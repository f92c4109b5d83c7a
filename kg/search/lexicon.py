"""The words that have been said, and which of them a word of a question may stand for."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice
from string import ascii_lowercase, digits

import numpy as np

from kg.search.arrays import Array, Rows, differing_bits, smallest, with_room
from kg.search.blocks import signs_of
from kg.search.embedders import Vectors
from kg.search.languages import SearchLanguage, SearchLanguages
from kg.search.text import is_unspaced

# Stemmers leave a word's first letters alone, and people seldom mistype them.
OPENING = 2
# A shorter start is shared by words that have nothing to do with each other.
SHORTEST_ROOT = 4
LONG_ROOT = 6
SHORTEST_MISSPELT = 5
# After an apostrophe, this much is a word of its own: "l'hôtel".
SHORTEST_ELIDED = 3
# Whether the word has been looked at yet, the languages in which it is a stop word, its `Cue`s and its size in bytes.
DESCRIPTION = np.dtype([("stopped_in", "u8"), ("known", "?"), ("cues", "u1"), ("size", "u1")], align=True)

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

    def __init__(self, languages: SearchLanguages) -> None:
        self.languages = languages
        self.last_id = 0
        self._words: list[str] = []
        """By id, and empty where an id is not in use."""
        self._descriptions = np.zeros(0, DESCRIPTION)
        self._by_opening: defaultdict[str, dict[str, int]] = defaultdict(dict)
        self._stemmed: defaultdict[tuple[str, str], _Stemmed] = defaultdict(_Stemmed)

    def take(self, words: Sequence[tuple[int, str]]) -> None:
        self.last_id = words[-1][0]
        self._words += [""] * (self.last_id + 1 - len(self._words))
        for word_id, word in words:
            self._by_opening[_opening(word)][word] = word_id
            self._words[word_id] = word

    def id_of(self, word: str) -> int | None:
        return self._like(word).get(word)

    def word(self, word_id: int) -> str:
        return self._words[word_id] if word_id < len(self._words) else ""

    def described(self, ids: Array) -> Array:
        """The DESCRIPTION of each. A word is described when a question first meets it, which keeps the start quick."""
        self._descriptions = with_room(self._descriptions, int(ids.max(initial=0)) + 1)
        found = self._descriptions.take(ids)
        if found["known"].all():
            return found
        for word_id in np.unique(ids[~found["known"]]).tolist():
            if word := self.word(word_id):
                # The words that stand for a kind of statement start with a space, and are in no text.
                size = 0 if word[0] == " " else min(len(word.encode()), 255)
                self._descriptions[word_id] = self.languages.stopped_in(word), True, self.languages.cues(word), size
        return self._descriptions.take(ids)

    def forms(self, word: str, language: SearchLanguage) -> list[int]:
        """The words with the same stem. A single letter of a script without spaces has the pairs that hold it."""
        if len(word) == 1 and is_unspaced(word):
            return [word_id for like in self._by_opening.values() for pair, word_id in like.items() if word in pair]
        stemmed = self._stemmed_like(word, language)
        return self._ids(stemmed.forms.get(stemmed.stems.get(word) or language.stems([word])[0], ()))

    def numerals(self, word: str) -> list[int]:
        """The ways in which a day's number was written: "16" and "16th"."""
        ending = word.lstrip(digits)
        number = word.removesuffix(ending)
        if not number or (ending and ending not in self.languages.ordinals):
            return []
        return [found for each in ("", *sorted(self.languages.ordinals)) if (found := self.id_of(number + each))]

    def relatives(self, word: str, language: SearchLanguage) -> list[int]:
        """Words of the same root that the stemmer leaves apart: "photo" and "photography", "Казань" and "Казани"."""
        [own] = language.stems([word])
        if len(own) < SHORTEST_ROOT or not word.isalpha():
            return []
        # A word in another script may not have been stemmed, and its last letter is likely an ending.
        start = own[: min(len(own) - (not own.isascii()), LONG_ROOT)]
        stemmed = self._stemmed_like(word, language)
        alike = (s for s in stemmed.by_root.get(own[:SHORTEST_ROOT], ()) if s.startswith(start) or start.startswith(s))
        return self._ids(form for stem in alike for form in stemmed.forms[stem])

    def respellings(self, word: str) -> list[int]:
        """The words that one slip of the finger turns into this one."""
        if len(word) < SHORTEST_MISSPELT or not word.isalpha():
            return []
        like = self._by_opening
        return [like[s[:OPENING]][s] for s in slips(word) if s in like.get(s[:OPENING], ())]

    def _like(self, word: str) -> dict[str, int]:
        return self._by_opening.get(_opening(word), {})

    def _stemmed_like(self, word: str, language: SearchLanguage) -> "_Stemmed":
        """Words are stemmed when a question first needs them, which keeps the start quick."""
        opening = "" if "strips_prefixes" in language.data else _opening(word)
        like = self._by_opening.get(opening, {})
        stemmed, count = self._stemmed[language.code, opening], len(like) if opening else len(self._words)
        if stemmed.count < count:
            new = list(islice(like, stemmed.count, None) if opening else filter(None, self._words[stemmed.count :]))
            for form, stem in zip(new, language.stems(new), strict=True):
                if stem not in stemmed.forms:
                    stemmed.by_root.setdefault(stem[:SHORTEST_ROOT], []).append(stem)
                stemmed.stems[form] = stem
                stemmed.forms.setdefault(stem, []).append(form)
            stemmed.count = count
        return stemmed

    def _ids(self, words: Iterable[str]) -> list[int]:
        """Looked up anew each time, since a word that was forgotten and said again has a new id."""
        return [self._like(word)[word] for word in words]


@dataclass(slots=True)
class _Stemmed:
    """The words with one opening, as one language stems them."""

    count: int = 0
    stems: dict[str, str] = field(default_factory=dict)
    forms: dict[str, list[str]] = field(default_factory=dict)
    by_root: dict[str, list[str]] = field(default_factory=dict)


def _opening(word: str) -> str:
    if "'" in word and len(elided := word.partition("'")[2]) >= SHORTEST_ELIDED:
        return elided[:OPENING]
    return word[:OPENING]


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
