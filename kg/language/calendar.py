"""A language's words for numbers, days and months, and what each is worth."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Self


@dataclass(frozen=True)
class Calendar:
    tables: Mapping[str, Mapping[str, Any]]
    """For each kind of word (`month`, `weekday`, `unit`…), the meaning of each spelling."""
    hints: frozenset[str]
    """A date that is written without digits holds one of these words."""

    @classmethod
    def read(cls, source: Mapping[str, Mapping[Any, str]]) -> Self:
        tables = {
            kind: {word.strip(): meaning for meaning, spellings in table.items() for word in spellings.split(",")}
            for kind, table in source.items()
        }
        dated = ("month", "weekday", "unit", "near_day", "season", "weekend")
        return cls(tables, frozenset(word.split()[-1] for kind in dated for word in tables.get(kind, ())))

    def terms(self) -> dict[str, str]:
        """For each kind, `<month>` captures such a word under that name and `<any_month>` only matches it."""
        choices = {kind: _any_of(table) for kind, table in self.tables.items()}
        choices["count"] = r"\d{1,4}|" + choices.get("count", "(?!)")
        return {f"any_{kind}": choice for kind, choice in choices.items()} | {
            kind: f"(?P<{kind}>{choice})" for kind, choice in choices.items()
        }

    def meaning(self, kind: str, word: str) -> Any:
        return int(word) if word.isdecimal() else self.tables[kind][word]


def _any_of(words: Iterable[str]) -> str:
    return "|".join(sorted(words, key=len, reverse=True))
