"""Reading entities, their other names and the relations between them."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import datetime

from kg.store.db.database import Database, heard, numbers, slots
from kg.types.audience import Audience

ALIAS = "alias"
# Rows. An alias is stated a few times, so this is room for hundreds of them.
MOST_ALIASES = 2_000
LAST_CHARACTER = "\U0010ffff"


@dataclass(frozen=True, slots=True)
class Mention:
    """An entity as one message names it."""

    message_id: int
    key: str
    name: str
    type: str


@dataclass(frozen=True, slots=True)
class Link:
    """A relation between two entities, as one message states it."""

    message_id: int
    source: str
    type: str
    target: str


def chats_of(audience: Audience) -> str:
    """For `chat_id IN (…)`, which lets an index that starts with the chat serve any audience."""
    return "SELECT id FROM chats" if audience.everything else numbers(audience.chats)


def _reached(audience: Audience, table: str) -> str:
    return f"{table}.chat_id IN ({chats_of(audience)}) AND {heard(audience, table)}"


class Entities:
    """The stored entities of messages, and the relations between them."""

    def __init__(self, database: Database) -> None:
        self._db = database

    async def mentions(self, audience: Audience, message_ids: Iterable[int]) -> list[Mention]:
        rows = await self._db.all(
            f"""SELECT e.message_id, e.entity, e.name, e.type FROM mentions e
                WHERE e.message_id IN ({numbers(message_ids)}) AND {heard(audience, "e")} ORDER BY e.time, e.entity"""
        )
        return [Mention(*row) for row in rows]

    async def links(self, audience: Audience, message_ids: Iterable[int]) -> list[Link]:
        rows = await self._db.all(
            f"""SELECT r.message_id, r.source, r.type, r.target FROM relations r
                WHERE r.message_id IN ({numbers(message_ids)}) AND {heard(audience, "r")} AND r.type <> '{ALIAS}'"""
        )
        return [Link(*row) for row in rows]

    async def touching(self, audience: Audience, keys: Collection[str], limit: int) -> list[int]:
        """The last message to state each relation that has one of the entities at an end."""
        found = []
        for end in ("source", "target"):
            found += await self._db.all(
                f"""SELECT MAX(r.message_id) FROM relations r
                    WHERE {_reached(audience, "r")} AND r.{end} IN ({slots(list(keys))})
                    GROUP BY r.source, r.type, r.target ORDER BY 1 DESC LIMIT ?""",
                *(*keys, limit),
            )
        return [message for (message,) in found]

    async def aliases(self, audience: Audience, keys: Collection[str]) -> list[Link]:
        """Those with one of the keys at an end, each as first stated, and in that order."""
        rows = []
        for end in ("source", "target"):
            rows += await self._db.all(
                f"""SELECT MIN(r.message_id), r.source, r.target FROM relations r
                    WHERE {_reached(audience, "r")} AND r.{end} IN ({slots(list(keys))}) AND r.type = '{ALIAS}'
                    GROUP BY r.source, r.target ORDER BY 1 LIMIT {MOST_ALIASES}""",
                *keys,
            )
        return [Link(message, source, ALIAS, target) for message, source, target in sorted(set(rows))]

    async def starting_with(self, audience: Audience, start: str, limit: int) -> list[str]:
        rows = await self._db.all(
            f"""SELECT DISTINCT e.entity FROM mentions e
                WHERE {_reached(audience, "e")} AND e.entity >= ? AND e.entity < ? LIMIT ?""",
            *(start, start + LAST_CHARACTER, limit),
        )
        return [key for (key,) in rows]

    async def alive(self, audience: Audience, keys: Collection[str], since: datetime) -> set[str]:
        """Those that were mentioned, imported or used since then, or pinned or liked, as far as the audience knows."""
        if not keys:
            return set()
        rows = await self._db.all(
            f"""WITH wanted (entity) AS (VALUES {",".join(["(?)"] * len(keys))})
                SELECT w.entity FROM wanted w
                WHERE EXISTS (SELECT 1 FROM mentions e
                              WHERE {_reached(audience, "e")} AND e.entity = w.entity AND e.time >= ?)
                   OR EXISTS (SELECT 1 FROM mentions e JOIN messages m ON m.id = e.message_id
                              WHERE {_reached(audience, "e")} AND e.entity = w.entity AND m.learned_at >= ?)
                   OR w.entity IN (
                       SELECT e.entity FROM mentions e WHERE {heard(audience, "e")} AND e.message_id IN (
                           SELECT k.message_id FROM marks k
                           WHERE {_reached(audience, "k")} AND (k.kind = 'pinned'
                              OR (k.kind = 'feedback' AND k.value > 0) OR (k.kind = 'used' AND k.time >= ?))))""",
            *(*keys, *[since.timestamp()] * 3),
        )
        return {key for (key,) in rows}
