"""Leases as advisory locks of one connection, which the server frees when that ends or falls silent."""

import asyncio
import secrets
import zlib
from collections.abc import Callable

from kg.store.db.database import Row, StoreError
from kg.store.db.postgres_wire import HOLDER_LOCKS, LEASE, Connection, PostgresServer

# The server ends a connection that has been silent for this long: its machine is gone, or its process frozen.
SILENCE_SECONDS = 15
# A process that has had no answer for this long gives up, well before the server gives its leases to another.
ANSWER_SECONDS = 8
# News arrive between two questions to the server, which must wait for that.
LISTEN_SECONDS = 0.05
BEAT_SECONDS = 1.0
CHANNEL = "kith"
KEY_BITS = 31


class PostgresLeaseHolder:
    """A `LeaseHolder` whose leases are advisory locks on a connection of its own."""

    def __init__(self, server: PostgresServer, connection: Connection) -> None:
        self._server = server
        self._connection = connection
        self._own_backend = connection.info.backend_pid
        self.key = secrets.randbits(KEY_BITS)
        self.holder = str(self.key)

    async def register(self) -> None:
        await self._ask(f"SELECT pg_advisory_lock({HOLDER_LOCKS}, {self.key})")
        await self._ask(f"LISTEN {CHANNEL}")

    async def held_by_another(self, lease: str) -> bool:
        held = f"""SELECT 1 FROM pg_locks WHERE locktype = 'advisory' AND classid = {LEASE} AND objid = {_key(lease)}
                   AND pid <> pg_backend_pid()
                   AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"""
        return bool(await self._ask(held))

    async def take(self, lease: str) -> bool:
        return bool((await self._ask(f"SELECT pg_try_advisory_lock({LEASE}, {_key(lease)})"))[0][0])

    async def give_up(self, lease: str) -> None:
        await self._ask(f"SELECT pg_advisory_unlock({LEASE}, {_key(lease)})")

    async def tell(self, news: str) -> None:
        await self._ask("SELECT pg_notify($1, $2)", CHANNEL, news)

    async def listen(self, hear: Callable[[str], None]) -> None:
        now = asyncio.get_running_loop().time
        while True:
            await self._ask("SELECT 1")
            beat = now()
            while now() - beat < BEAT_SECONDS:
                with self._server.explained():
                    async for news in self._connection.notifies(timeout=LISTEN_SECONDS):
                        if news.pid != self._own_backend:
                            hear(news.payload)

    async def _ask(self, sql: str, *parameters: object) -> list[Row]:
        # Cancelling a statement would wait for the server again, so a silent one is not cancelled but cut off.
        asking = asyncio.create_task(self._answer(sql, parameters))
        asking.add_done_callback(lambda task: task.cancelled() or task.exception())
        if not (await asyncio.wait([asking], timeout=ANSWER_SECONDS))[0]:
            await self._connection.close()
            asking.cancel()
            raise StoreError(f"{self._server.label}: no answer for {ANSWER_SECONDS} seconds")
        return asking.result()

    async def _answer(self, sql: str, parameters: tuple[object, ...]) -> list[Row]:
        with self._server.explained():
            cursor = await self._connection.execute(sql, parameters)
            return await cursor.fetchall() if cursor.description else []


def _key(lease: str) -> int:
    return zlib.crc32(lease.encode()) % (1 << KEY_BITS)
