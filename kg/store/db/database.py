"""What the store needs of a database, and the few things that its SQL is built from."""

from collections.abc import AsyncIterator, Callable, Iterable, Mapping, Sequence, Sized
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, Protocol, overload

from kg.errors import KithError
from kg.types.audience import Audience

Row = tuple[Any, ...]
# For reading whole tables, whose largest rows have a few hundred kilobytes.
ROWS_A_PAGE = 500
STILL_IN_USE = "Kith is using {}. Stop `kith run`, `kith web` and `kith mcp` everywhere, and try again."
BEING_REPLACED = "{} is being replaced by `kith restore` or `kith db copy`. Try again when that is done."


class StoreError(KithError):
    """The database cannot be used just now: the disk is full, a lock is held too long, the server is away."""


@dataclass(frozen=True, slots=True)
class DatabaseTable:
    """A table, as a copy between databases needs to know it."""

    name: str
    columns: tuple[str, ...]
    parents: frozenset[str]
    """The tables that its foreign keys lead to."""
    last_id: int | None
    """The highest id that it has ever handed out, if it hands out ids."""


@dataclass(frozen=True, slots=True)
class SqlDialect:
    """How one database spells the migrations."""

    name: str
    """A migration whose file ends in `.NAME.sql` is for this database alone."""
    words: Mapping[str, str]
    trigger: tuple[str, ...]
    """The statements that make a trigger from its `name`, `event` and `action`."""
    after: tuple[str, ...] = ()
    """Run after any migrations."""


class LeaseHolder(Protocol):
    """A running process's place among those that share the database. It ends with the process, however that ends."""

    @property
    def holder(self) -> str:
        """The name under which it claims jobs."""

    async def held_by_another(self, lease: str) -> bool: ...

    async def take(self, lease: str) -> bool:
        """False if another process holds that lease. Otherwise this one does, until it gives it up or ends."""

    async def give_up(self, lease: str) -> None: ...

    async def tell(self, news: str) -> None:
        """To the other processes, which may miss it. A few thousand bytes at most."""

    async def listen(self, hear: Callable[[str], None]) -> None:
        """Keeps the leases. Raises StoreError when they are lost, or may be, and before another can have them."""


class Database(Protocol):
    """A SQLite or PostgreSQL database, as the store uses it.

    Statements are the SQL that SQLite and PostgreSQL share, with `?` for each parameter.

    There is one writer at a time, among all processes. So what a transaction has checked stays true until it commits,
    and ids commit in order.
    """

    @property
    def label(self) -> str:
        """Names it to people, without a password."""

    @property
    def dialect(self) -> SqlDialect: ...

    @property
    def skip_locked(self) -> str:
        """Ends a SELECT that claims rows, so that two processes never claim the same."""

    @property
    def string_agg(self) -> str:
        """The aggregate that joins texts. Each row costs SQLite a wait for Python's lock, so one row is far quicker."""

    def transaction(self) -> AbstractAsyncContextManager[None]:
        """All that the current task does inside is one transaction, which nested ones join. No network call here."""

    def after_commit(self, action: Callable[[], None]) -> None:
        """The action is dropped if the transaction rolls back. Outside of one, it is done at once."""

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

    def lease_holder(self) -> AbstractAsyncContextManager[LeaseHolder]:
        """While it is open and lost, every transaction fails."""

    def snapshot(self) -> AbstractAsyncContextManager[None]:
        """All that the current task reads inside is of one moment. Writers do not wait for it."""

    async def tables(self) -> list[DatabaseTable]: ...

    def pages(self, table: DatabaseTable) -> AsyncIterator[list[Row]]:
        """All its rows. Belongs inside a snapshot or a transaction."""

    async def empty(self, tables: Sequence[DatabaseTable]) -> None:
        """Given parents first."""

    async def fill(self, table: DatabaseTable, rows: Sequence[Row]) -> None: ...

    async def skip_ids(self, table: str, last_id: int) -> None:
        """No id up to this one is handed out any more."""

    async def close(self) -> None: ...


def numbers(values: Iterable[int]) -> str:
    """Ids for `IN (…)`, written out because the number of parameters is limited. No id is negative."""
    return ",".join(str(int(value)) for value in values) or "-1"


def slots(values: Sized) -> str:
    """Parameters for `IN (…)`."""
    return ",".join("?" * len(values)) or "NULL"


def by_id(column: str, values: Mapping[int, float]) -> str:
    """The value for a column's id, which must be among those given. A binary search: SQLite limits the depth."""

    def among(ids: Sequence[int]) -> str:
        if len(ids) == 1:
            return repr(values[ids[0]])
        half = len(ids) // 2
        return f"CASE WHEN {column} < {int(ids[half])} THEN {among(ids[:half])} ELSE {among(ids[half:])} END"

    return among(sorted(values)) if values else "NULL"


def heard(audience: Audience, table: str) -> str:
    """The condition on a row's chat_id, speaker_id and time under which the audience may hear it."""
    if audience.everything:
        return "1 = 1"
    ways = [f"{table}.chat_id IN ({numbers(audience.whole)})"]
    if starts := {chat: start.timestamp() for chat, start in audience.since.items()}:
        ways.append(f"({table}.chat_id IN ({numbers(starts)}) AND {table}.time >= {by_id(f'{table}.chat_id', starts)})")
    if audience.own:
        ways.append(
            f"({table}.chat_id IN ({numbers(audience.own)}) AND {table}.speaker_id IN ({numbers(audience.people)}))"
        )
    return f"({' OR '.join(ways)})"


def in_thread(table: str, thread: str | None) -> tuple[str, tuple[str, ...]]:
    return (f"{table}.thread IS NULL", ()) if thread is None else (f"{table}.thread = ?", (thread,))


def seconds(time: datetime | None) -> float | None:
    return None if time is None else time.timestamp()


@overload
def moment(value: float) -> datetime: ...
@overload
def moment(value: None) -> None: ...
def moment(value: float | None) -> datetime | None:
    return None if value is None else datetime.fromtimestamp(value, UTC)
