"""What only a server does: going away, and serving several processes."""

import asyncio
from contextlib import asynccontextmanager, suppress
from urllib.parse import urlsplit

import pytest

from kg.errors import InputError, KithError
from kg.store.db.database import StoreError
from kg.store.db.locations import open_database
from kg.store.db.migrate import migrate
from kg.store.store import open_store
from tests.waiting import eventually

pytest.importorskip("psycopg", reason="the extra `postgres` is not installed")


class Cable:
    """Between a process and the server. While it is pulled nothing passes, and neither end is told."""

    def __init__(self, url):
        self._server, self.plugged, self._tasks = urlsplit(url), asyncio.Event(), []
        self.plugged.set()

    @asynccontextmanager
    async def laid(self):
        async with await asyncio.start_server(self._join, "127.0.0.1", 0) as listener:
            user = self._server.netloc.rpartition("@")[0]
            yield self._server._replace(netloc=f"{user}@127.0.0.1:{listener.sockets[0].getsockname()[1]}").geturl()
            self.plugged.set()
            await asyncio.gather(*self._tasks)

    async def _join(self, reader, writer):
        far_reader, far_writer = await asyncio.open_connection(self._server.hostname, self._server.port or 5432)
        self._tasks += [asyncio.create_task(self._pass(*ends)) for ends in ((reader, far_writer), (far_reader, writer))]

    async def _pass(self, reader, writer):
        with suppress(ConnectionError):
            while await self.plugged.wait() and (data := await reader.read(65_536)):
                await self.plugged.wait()
                writer.write(data)
        await self.plugged.wait()
        writer.close()


async def test_two_processes_that_start_at_once_set_an_empty_database_up_with_no_extension(postgres_server, tmp_path):
    async def start(url, number):
        async with open_store(url, tmp_path) as store:
            await store.database.run("INSERT INTO search_words VALUES (?, ?, 1)", number, str(number))
            await store.database.run("INSERT INTO search_word_vectors VALUES (?, '', ?)", number, bytes([number, 4]))
            return await store.database.one("SELECT vector FROM search_word_vectors WHERE word_id = ?", number)

    with postgres_server.database() as url, postgres_server.connect(url) as connection:
        assert await asyncio.gather(start(url, 0), start(url, 3)) == [(b"\0\4",), (b"\3\4",)]
        assert connection.execute("SELECT extname FROM pg_extension").fetchall() == [("plpgsql",)]


@pytest.mark.parametrize("library_lost", [False, True])
async def test_a_database_that_kept_its_vectors_in_pgvector_is_converted(postgres_server, tmp_path, library_lost):
    with postgres_server.database() as url, postgres_server.connect(url) as connection:
        if not connection.execute("SELECT 1 FROM pg_available_extensions WHERE name = 'vector'").fetchall():
            pytest.skip("the server has no pgvector to convert from")
        async with open_database(url) as database:
            await migrate(database, up_to=8)
        connection.execute(
            """CREATE EXTENSION vector; ALTER TABLE search_word_vectors ALTER COLUMN vector TYPE halfvec USING NULL;
               INSERT INTO search_words VALUES (1, 'kite', 1);
               INSERT INTO search_word_vectors VALUES (1, 'm', '[-128, -1, 0, 127]')"""
        )
        if library_lost:
            connection.execute("UPDATE pg_proc SET probin = '$libdir/gone' WHERE probin LIKE '%vector'")
        expected = [] if library_lost else [(b"\x80\xff\0\x7f",)]
        async with open_store(url, tmp_path) as store:
            assert await store.database.all("SELECT vector FROM search_word_vectors") == expected
            assert await store.database.all("SELECT COUNT(*) FROM search_words") == [(1,)]
        connection.execute("DROP EXTENSION vector")
    async with open_database(next(tmp_path.glob("*format-8.db"))) as backup:
        assert await backup.all("SELECT vector FROM search_word_vectors") == expected


async def test_another_programs_database_is_left_alone(postgres_server):
    with postgres_server.database() as url, postgres_server.connect(url) as connection:
        connection.execute("CREATE TABLE invoices (total int)")
        with pytest.raises(KithError, match="not Kith's"):
            async with open_store(url):
                pass
        assert connection.execute("SELECT to_regclass('format')").fetchall() == [(None,)]


async def test_no_error_shows_the_password(postgres_server):
    server = urlsplit(postgres_server.url)
    host = f"{server.hostname}:{server.port or 5432}"
    for url, error in (
        (f"postgresql://nobody:canary@{host}/none", StoreError),
        (f"postgresql://nobody:canary%zz@{host}/none", InputError),
        (f"postgresql://nobody:a@canary@{host}/none", InputError),
        (f"postgresql://nobody:canary/a@{host}/none", InputError),
        (f"mysql://nobody:canary@{host}/none", InputError),
    ):
        with pytest.raises(error) as raised:
            async with open_store(url):
                pass
        assert "canary" not in str(raised.value) and "\n" not in str(raised.value)


async def test_the_store_says_when_the_server_is_away_and_carries_on_afterwards(postgres, postgres_server):
    async with open_store(postgres) as store:
        await store.meta.set("key", "before")
        with postgres_server.away(postgres):
            for use in (store.meta.get("key"), store.meta.set("key", "lost")):
                with pytest.raises(StoreError, match="postgresql://"):
                    await use
        assert await store.meta.get("key") == "before"
        with postgres_server.away(postgres):
            pass
        await store.meta.set("key", "after")
        assert await store.meta.get("key") == "after"


async def test_a_process_that_is_cut_off_stops_before_another_takes_over_and_cannot_write(postgres, monkeypatch):
    cable = Cable(postgres)
    async with cable.laid() as url, open_store(url) as first, open_store(postgres) as second:
        async with second.database.lease_holder() as theirs:
            monkeypatch.setattr("kg.store.db.postgres.SILENCE_SECONDS", 4)
            async with first.database.lease_holder() as lease_holder:
                assert await lease_holder.take("telegram") and not await theirs.take("telegram")
                assert await theirs.held_by_another("telegram") and not await lease_holder.held_by_another("telegram")
                cable.plugged.clear()
                with monkeypatch.context() as patch, pytest.raises(StoreError, match="no answer"):
                    patch.setattr("kg.store.db.postgres_leases.ANSWER_SECONDS", 0.1)
                    await lease_holder.listen(print)
                assert not await theirs.take("telegram")
                await eventually(lambda: theirs.take("telegram"))
                cable.plugged.set()
                with pytest.raises(StoreError, match="lost its leases"):
                    await first.meta.set("by", "first")
        assert await second.meta.get("by") is None


async def test_a_writer_that_falls_silent_does_not_hold_up_the_others(postgres, monkeypatch):
    async with open_store(postgres) as second:
        monkeypatch.setattr("kg.store.db.postgres.SILENCE_SECONDS", 1)
        async with open_store(postgres) as first:
            with pytest.raises(StoreError):
                async with first.transaction():
                    await first.meta.set("by", "first")
                    await second.meta.set("by", "second")
        assert await second.meta.get("by") == "second"
