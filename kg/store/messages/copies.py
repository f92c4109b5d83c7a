"""What was made from a message, besides Kith's writings. Taking a message back follows these rows."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import Literal

from kg.store.db.database import Database, slots

CopyKind = Literal["message", "schedule", "document", "request"]
KEYS_AT_ONCE = 5_000


def post_key(chat: int, outside_id: str) -> str:
    """A message's words. Their copies go when it is edited, deleted or forgotten."""
    return f"post {chat} {outside_id}"


def files_key(chat: int, outside_id: str) -> str:
    """A message's files. Their copies stay through an edit."""
    return f"files {chat} {outside_id}"


def author_key(address: str) -> str:
    """Somebody's words, in whatever message. Their copies go when that person is forgotten."""
    return f"author {address}"


def document_key(document: int) -> str:
    return f"document {document}"


@dataclass(frozen=True, slots=True)
class CopyIds:
    """The copies of some originals, by kind."""

    message: set[int]
    schedule: set[int]
    document: set[int]
    request: set[int]


class Copies:
    """The table that ties each copy to its originals."""

    def __init__(self, database: Database) -> None:
        self._db = database

    async def add(self, kind: CopyKind, copy: int, originals: Iterable[str]) -> None:
        """Belongs in the transaction that stores the copy."""
        new = set(originals) - set(await self.originals(kind, copy))
        await self._db.many(
            f"INSERT INTO copies (original, {kind}_id) VALUES (?, ?)", [(key, copy) for key in sorted(new)]
        )

    async def originals(self, kind: CopyKind, copy: int) -> list[str]:
        return [key for (key,) in await self._db.all(f"SELECT original FROM copies WHERE {kind}_id = ?", copy)]

    async def messages_behind(self, kind: CopyKind, copy: int) -> list[int]:
        """The stored messages among its originals."""
        posts = [key.split(" ", 2) for key in await self.originals(kind, copy) if key.startswith(("post ", "files "))]
        sql = "SELECT id FROM messages WHERE chat_id = ? AND outside_id = ?"
        return [row[0] for _, chat, outside_id in posts for row in await self._db.all(sql, int(chat), outside_id)]

    async def take(self, originals: Iterable[str]) -> CopyIds:
        """Removes their rows, and gives the copies for the caller to remove in the same transaction."""
        keys, kinds = list(originals), [field.name for field in fields(CopyIds)]
        columns = ", ".join(f"{kind}_id" for kind in kinds)
        rows = []
        for some in (keys[start : start + KEYS_AT_ONCE] for start in range(0, len(keys), KEYS_AT_ONCE)):
            rows += await self._db.all(
                f"DELETE FROM copies WHERE original IN ({slots(some)}) RETURNING {columns}", *some
            )
        return CopyIds(*({row[at] for row in rows if row[at]} for at in range(len(kinds))))
