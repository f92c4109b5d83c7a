"""What the store needs of a database, and the few things that its SQL is built from."""

from collections.abc import Iterable, Sequence
from contextlib import AbstractAsyncContextManager
from datetime import UTC, datetime
from typing import Any, Protocol, overload

from kg.errors import KithError
from kg.memory.audience import Audience

Row = tuple[Any, ...]


class StoreError(KithError):
    """The database cannot be used just now: the disk is full, a lock is held too long, the server is away."""


class Database(Protocol):
    """Statements are the SQL that SQLite and PostgreSQL share, with `?` for each parameter."""

    @property
    def skip_locked(self) -> str:
        """Ends a SELECT that claims rows, so that two processes never claim the same."""

    def transaction(self) -> AbstractAsyncContextManager[None]:
        """All that the current task does inside is one transaction. Nested ones join it. Never wait on a network here."""

    async def all(self, sql: str, *parameters: object) -> list[Row]:
        """Outside a transaction this can only read."""

    async def one(self, sql: str, *parameters: object) -> Row | None: ...

    async def run(self, sql: str, *parameters: object) -> int:
        """Writes, and returns the number of rows changed."""

    async def many(self, sql: str, rows: Sequence[Sequence[object]]) -> None: ...

    async def scrub(self) -> bool:
        """Clears what was deleted out of the database's files. False if it must be tried again."""

    async def problems(self) -> list[str]:
        """What the database's own integrity check finds."""

    async def close(self) -> None: ...


def numbers(values: Iterable[int]) -> str:
    """Ids for `IN (…)`, written out because the number of parameters is limited. No id is negative."""
    return ",".join(str(int(value)) for value in values) or "-1"


def slots(values: Sequence[object]) -> str:
    """Parameters for `IN (…)`."""
    return ",".join("?" * len(values)) or "NULL"


def heard(audience: Audience, table: str) -> str:
    """The condition on a row's chat_id, speaker_id and time under which the audience may hear it."""
    if audience.everything:
        return "1 = 1"
    ways = [f"{table}.chat_id IN ({numbers(audience.whole)})"]
    ways += [
        f"({table}.chat_id = {int(chat)} AND {table}.time >= {start.timestamp()!r})"
        for chat, start in audience.since.items()
    ]
    if audience.own:
        ways.append(
            f"({table}.chat_id IN ({numbers(audience.own)}) AND {table}.speaker_id IN ({numbers(audience.people)}))"
        )
    return f"({' OR '.join(ways)})"


def seconds(time: datetime | None) -> float | None:
    return None if time is None else time.timestamp()


@overload
def moment(value: float) -> datetime: ...
@overload
def moment(value: None) -> None: ...
def moment(value: float | None) -> datetime | None:
    return None if value is None else datetime.fromtimestamp(value, UTC)
