from dataclasses import dataclass
from datetime import date
from typing import Literal

from kg.store.db.database import Database

Grouping = Literal["day", "chat", "person", "model", "purpose"]
COLUMNS: dict[Grouping, str] = {
    "day": "day",
    "chat": "chat_id",
    "person": "person_id",
    "model": "model",
    "purpose": "purpose",
}
AMOUNTS = ("calls", "input_tokens", "output_tokens", "cost", "unpriced_tokens")


@dataclass(frozen=True, slots=True)
class Spent:
    """The calls, tokens and cost of some use of models."""

    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cost: float = 0.0
    """Of the calls whose price was known."""
    unpriced_tokens: int = 0

    def __add__(self, other: "Spent") -> "Spent":
        return Spent(*(getattr(self, amount) + getattr(other, amount) for amount in AMOUNTS))


class Ledger:
    """The stored usage of models."""

    def __init__(self, database: Database) -> None:
        self._db = database

    async def add(
        self, day: date, chat: int | None, person: int | None, purpose: str, model: str, spent: Spent
    ) -> None:
        await self._db.run(
            f"""INSERT INTO usage VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
                ON CONFLICT (day, chat_id, person_id, purpose, model)
                DO UPDATE SET {", ".join(f"{amount} = usage.{amount} + excluded.{amount}" for amount in AMOUNTS)}""",
            *(day.isoformat(), chat or 0, person or 0, purpose, model),
            *(getattr(spent, amount) for amount in AMOUNTS),
        )

    async def by(self, grouping: Grouping, since: date, *, chat: int | None = None) -> dict[str | int, Spent]:
        only = "" if chat is None else f"AND chat_id = {int(chat)}"
        rows = await self._db.all(
            f"""SELECT {COLUMNS[grouping]}, {", ".join(f"SUM({amount})" for amount in AMOUNTS)} FROM usage
                WHERE day >= ? {only} GROUP BY 1 ORDER BY 1""",
            since.isoformat(),
        )
        return {row[0]: Spent(int(row[1]), int(row[2]), int(row[3]), row[4], int(row[5])) for row in rows}
