"""An entry's search terms. They must not depend on a guess at the language, since entries are short and often mixed."""

import hashlib
import re
from collections.abc import Iterable

from kg.search.text import stems, words
from kg.types.record import NewEntry

# Cutting words short does most of what a stemmer would, in the languages that get none here.
STEM_LETTERS = 5
CYRILLIC = re.compile("[а-я]")
DIGITS = re.compile(r"\d+")
NAMING, OTHER = 2, 1
"""The weights of a word that names the subject or a person, and of any other."""


def stem(word: str) -> str:
    """Of a folded word. An ordinal or an amount comes down to its number: `16th` to `16`."""
    if number := DIGITS.match(word):
        return number[0].lstrip("0") or "0"
    if any(map(str.isdigit, word)):
        return word
    return stems([word], "russian" if CYRILLIC.match(word) else "english")[0][:STEM_LETTERS]


def stems_of(text: str) -> set[str]:
    return set(map(stem, set(words(text))))


def terms_of(found: Iterable[str]) -> set[int]:
    """Stems as the index holds them."""
    return {int.from_bytes(hashlib.blake2b(each.encode(), digest_size=6).digest()) for each in found}


def index_terms(entry: NewEntry) -> dict[int, int]:
    naming = " ".join([entry.subject, *(party.name for party in entry.people)])
    other = dict.fromkeys(terms_of(stems_of(f"{entry.text} {entry.search_words}")), OTHER)
    return other | dict.fromkeys(terms_of(stems_of(naming)), NAMING)
