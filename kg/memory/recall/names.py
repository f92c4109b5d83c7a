"""Whom a question names. People go by first names and nicknames, and askers misspell them."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from itertools import islice, takewhile

from kg.search.lexicon import slips
from kg.search.text import words
from kg.types.messages import Person

SHORTEST_NICKNAME = 3
SHORTEST_MISSPELT = 4
# A short form that fits more people than this names nobody.
MOST_BEARERS = 20


class Roster:
    """People by the words of their names and handles."""

    def __init__(self, people: Iterable[Person]) -> None:
        self._bearers: defaultdict[str, set[int]] = defaultdict(set)
        self._first_words: defaultdict[str, set[int]] = defaultdict(set)
        self.names: dict[int, str] = {}
        for person in people:
            self.names[person.id] = person.name
            for name in (words(person.name), words(person.account.handle or "")):
                for at, word in enumerate(name):
                    self._bearers[word].add(person.id)
                    if at == 0:
                        self._first_words[word].add(person.id)
        self._sorted = sorted(self._first_words)
        # The first letters and lengths that a misspelt name can have. Most words have none of them.
        self._shapes = {(name[0], len(name) + change) for name in self._sorted for change in (-1, 0, 1)}

    def called(self, word: str, *, capital: bool) -> frozenset[int]:
        """Those with this word in their name. Only as its first word, unless the asker wrote it as a name."""
        return frozenset((self._bearers if capital else self._first_words).get(word, ()))

    def resembling(self, word: str) -> frozenset[int]:
        """Those whose name this word shortens ("Mel"), lengthens ("Samuel" for Sam), or misspells."""
        if len(word) < SHORTEST_NICKNAME:
            return frozenset()
        following = islice(self._sorted, bisect_left(self._sorted, word), None)
        names = list(islice(takewhile(lambda name: name.startswith(word), following), MOST_BEARERS))
        names += [word[:length] for length in range(SHORTEST_NICKNAME, len(word))]
        if len(word) >= SHORTEST_MISSPELT and (word[0], len(word)) in self._shapes:
            names += self._first_words.keys() & slips(word)
        return frozenset(person for name in names for person in self._first_words.get(name, ()))
