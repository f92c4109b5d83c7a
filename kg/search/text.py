"""Text as search sees it: words of any script, folded so that case, accents and width make no difference."""

import unicodedata
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

import regex
import Stemmer

if TYPE_CHECKING:
    from kg.language import Language

# Scripts written without spaces, and Korean, whose particles cling to the word. They are searched by pairs of letters.
UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
LETTER = rf"[[\p{{L}}\p{{N}}\p{{M}}]--[{UNSPACED}\ufe0f\u20e3]]"
WORD = regex.compile(
    rf"(?V1)([{UNSPACED}]+)|({LETTER}+(?:'{LETTER}+)*(?:(?<=\p{{L}})(?:\+\+|#)(?!{LETTER}))?|\p{{Emoji_Presentation}})"
)
ASCII_WORD = regex.compile(r"[a-z0-9]+(?:'[a-z0-9]+)*(?:(?<=[a-z])(?:\+\+|#)(?![a-z0-9]))?")
# Accents, and the vowel points of Hebrew and Arabic, which most writers leave out. Other scripts' marks are letters.
OPTIONAL_MARKS = regex.compile("[\u0300-\u036f\u0591-\u05bd\u05bf-\u05c7\u0640\u064b-\u065f\u00ad\u200b-\u200d]")
PLAIN_LETTERS = str.maketrans({"’": "'", "ʼ": "'", "‘": "'", "ø": "o", "ł": "l", "đ": "d", "ı": "i"})
# Longer runs are encoded data. Their start is enough to find them by.
LONGEST_WORD = 64


def fold(text: str) -> str:
    if text.isascii():
        return text.lower()
    bare = OPTIONAL_MARKS.sub("", unicodedata.normalize("NFKD", text).casefold())
    return unicodedata.normalize("NFC", bare).translate(PLAIN_LETTERS)


def words(text: str) -> list[str]:
    """Every word, in order. `OPS-412` is two words; `isn't`, `C++` and an emoji are one each."""
    folded = fold(text)
    if folded.isascii():
        return [word[:LONGEST_WORD] for word in ASCII_WORD.findall(folded)]
    found = []
    for run, word in WORD.findall(folded):
        found += [run[at : at + 2] for at in range(max(len(run) - 1, 1))] if run else [word[:LONGEST_WORD]]
    return found


def is_unspaced(word: str) -> bool:
    return bool((match := WORD.match(word)) and match[1])


def stems(found: Sequence[str], algorithm: str) -> list[str]:
    """By one of Snowball's algorithms. A stemmer is cheap to make, and must not be shared between threads."""
    return list(Stemmer.Stemmer(algorithm, 0).stemWords(found))


@cache
def stop_words(language: "Language") -> frozenset[str]:
    return frozenset(map(fold, language.stop_words))


def terms(text: str, language: "Language | None" = None) -> list[str]:
    """The stems of the words that carry meaning. Without a language: every word, stemmed as English."""
    if language is None:
        return stems(words(text), "english")
    return stems([word for word in words(text) if word not in stop_words(language)], language.stemmer)
