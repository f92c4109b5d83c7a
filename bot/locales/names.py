"""The names of languages, from CLDR."""

from collections.abc import Sequence
from functools import cache

from babel import Locale

from kg.search.identification import CODES
from kg.search.text import fold


def english_name(code: str) -> str:
    return str(Locale("en").languages.get(code, code))


def language_called(name: str, spoken: Sequence[str]) -> str | None:
    """The code for `it`, or for `Italian` or `italiano`: its name in one of those that are `spoken`."""
    return _codes(tuple(spoken)).get(fold(name)) if name else None


@cache
def _codes(spoken: tuple[str, ...]) -> dict[str, str]:
    codes = CODES.split()
    named = {fold(name): code for code in codes for one in spoken if (name := Locale(one).languages.get(code))}
    return named | {code: code for code in codes}
