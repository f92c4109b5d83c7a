from dataclasses import dataclass
from typing import Literal

from kg.store.db.database import Database

RuleKind = Literal["owner", "person", "group", "space", "exclude", "block", "told"]


@dataclass(frozen=True, slots=True)
class Rule:
    """One rule of access, for a person, a chat or a space."""

    kind: RuleKind
    """`told` records that a chat has had Kith's notice of what it remembers."""
    platform: str
    outside_id: str
    scope: str = ""
    """The space or group in which a block holds. Empty for everywhere."""


class Rules:
    """The stored rules of access."""

    def __init__(self, database: Database) -> None:
        self._db = database
        self._last: tuple[str | None, frozenset[Rule]] = None, frozenset()

    async def all(self) -> frozenset[Rule]:
        """Asked for every batch of events, and seldom changed."""
        line = "kind || ' ' || platform || ' ' || outside_id || ' ' || scope"
        [[joined]] = await self._db.all(f"SELECT {self._db.string_agg}({line}, '|') FROM rules")
        if joined == self._last[0]:
            return self._last[1]
        rows = await self._db.all("SELECT kind, platform, outside_id, scope FROM rules")
        self._last = "|".join(map(" ".join, rows)) or None, frozenset(Rule(*row) for row in rows)
        return self._last[1]

    async def add(self, rule: Rule) -> bool:
        sql = "INSERT INTO rules VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING"
        return bool(await self._db.run(sql, rule.kind, rule.platform, rule.outside_id, rule.scope))

    async def remove(self, rule: Rule) -> bool:
        sql = "DELETE FROM rules WHERE kind = ? AND platform = ? AND outside_id = ? AND scope = ?"
        return bool(await self._db.run(sql, rule.kind, rule.platform, rule.outside_id, rule.scope))
