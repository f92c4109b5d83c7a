"""The form of text that the patterns read."""

import re
from functools import cache

from kg.language.files import any_of

WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)?")


def fold(text: str) -> str:
    """Lower case with plain apostrophes, one character for each, so that offsets hold for the original too."""
    if text.isascii():
        return text.lower()
    # The dotted capital I is the only letter whose lower case is two characters long.
    return text.replace("İ", "i").lower().replace("’", "'").replace("´", "'").replace("\xa0", " ")


def words_of(text: str) -> list[str]:
    return WORD.findall(fold(text))


def normalise(name: str) -> str:
    """The form in which two spellings of a name or value are equal: "The  Hague" and "hague"."""
    folded = " ".join(fold(name).casefold().split())
    return _key_edges().sub("", folded) or folded


@cache
def _key_edges() -> re.Pattern[str]:
    return re.compile(rf"^(?:{any_of('article')} |[@\W]+)|'s$")
