"""The tokens of the API and the console. A secret is given out once, and only its hash is kept."""

import hashlib
import secrets
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Literal

from kg.store.db.database import Database, Row, moment, seconds
from kg.text import storable

TokenKind = Literal["bearer", "link", "session"]

# Lets people and secret scanners tell what it is.
PREFIX = "kith_"
# Too many to guess, so a fast hash is enough.
SECRET_BYTES = 32
COLUMNS = "kind, name, chat_id, person_id, opened_with, created_at, expires_at, id"
UNEXPIRED = "(expires_at IS NULL OR expires_at > ?)"


@dataclass(frozen=True, slots=True, kw_only=True)
class Token:
    """A token or session for the console and the API, without its secret."""

    kind: TokenKind
    name: str = ""
    chat_id: int | None = None
    person_id: int | None = None
    opened_with: int | None = None
    created: datetime
    expires: datetime | None = None
    id: int = 0
    """Given when it is stored."""


def _token(row: Row) -> Token:
    return Token(
        kind=row[0],
        name=row[1],
        chat_id=row[2],
        person_id=row[3],
        opened_with=row[4],
        created=moment(row[5]),
        expires=moment(row[6]),
        id=row[7],
    )


def _hash(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


class Tokens:
    """The tokens that have been issued."""

    def __init__(self, database: Database) -> None:
        self._db = database

    async def issue(self, token: Token) -> tuple[Token, str]:
        """The stored token and its secret."""
        secret = PREFIX + secrets.token_urlsafe(SECRET_BYTES)
        async with self._db.transaction():
            await self._db.run("DELETE FROM tokens WHERE expires_at <= ?", token.created.timestamp())
            rows = await self._db.all(
                """INSERT INTO tokens (hash, kind, name, chat_id, person_id, opened_with, created_at, expires_at)
                   VALUES (?, ?, ?, ?, ?, ?, ?, ?) RETURNING id""",
                *(_hash(secret), token.kind, storable(token.name), token.chat_id, token.person_id),
                *(token.opened_with, token.created.timestamp(), seconds(token.expires)),
            )
        return replace(token, id=rows[0][0]), secret

    async def find(self, kind: TokenKind, secret: str, now: datetime) -> Token | None:
        row = await self._db.one(
            f"SELECT {COLUMNS} FROM tokens WHERE hash = ? AND kind = ? AND {UNEXPIRED}",
            *(_hash(secret), kind, now.timestamp()),
        )
        return _token(row) if row else None

    async def all(self, now: datetime) -> list[Token]:
        rows = await self._db.all(f"SELECT {COLUMNS} FROM tokens WHERE {UNEXPIRED} ORDER BY id", now.timestamp())
        return [_token(row) for row in rows]

    async def revoke(self, token_id: int) -> bool:
        """Ends the sessions that were opened with it too. False if it was gone already."""
        return bool(await self._db.run("DELETE FROM tokens WHERE id = ? OR opened_with = ?", token_id, token_id))
