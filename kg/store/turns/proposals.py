import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from kg.store.db.database import Database, moment


@dataclass(frozen=True, slots=True)
class Proposal:
    """Something that happens only once this person has confirmed it."""

    person_id: int
    chat_id: int
    kind: str
    details: Mapping[str, Any]
    expires: datetime
    writing_id: int | None = None
    """The reply that proposed it. When that is forgotten, so is the proposal."""

    @property
    def token(self) -> str:
        """Tells it from every other, so that a button under an earlier proposal confirms no later one."""
        identity = f"{self.person_id} {self.kind} {self.writing_id} {self.expires.timestamp():.3f}"
        return hashlib.sha256(identity.encode()).hexdigest()[:16]


class Proposals:
    """The stored proposals that wait for a yes."""

    def __init__(self, database: Database) -> None:
        self._db = database

    async def put(self, proposal: Proposal) -> None:
        async with self._db.transaction():
            await self.drop(proposal.person_id)
            await self._db.run(
                "INSERT INTO proposals VALUES (?, ?, ?, ?, ?, ?)",
                *(proposal.person_id, proposal.chat_id, proposal.kind, json.dumps(proposal.details)),
                *(proposal.writing_id, proposal.expires.timestamp()),
            )

    async def open(self, now: datetime) -> dict[int, Proposal]:
        """By person."""
        rows = await self._db.all(
            "SELECT person_id, chat_id, kind, details, expires_at, writing_id FROM proposals WHERE expires_at > ?",
            now.timestamp(),
        )
        return {row[0]: Proposal(row[0], row[1], row[2], json.loads(row[3]), moment(row[4]), row[5]) for row in rows}

    async def drop(self, person: int, kind: str = "%") -> bool:
        return bool(await self._db.run("DELETE FROM proposals WHERE person_id = ? AND kind LIKE ?", person, kind))

    async def prune(self, now: datetime) -> None:
        await self._db.run("DELETE FROM proposals WHERE expires_at <= ?", now.timestamp())
