"""What the store relies on, from either database."""

import asyncio
import math
from datetime import UTC, datetime

import pytest

from kg.errors import KithError
from kg.store.backups.backup import backups_in
from kg.store.db import migrate
from kg.store.db.locations import open_database
from kg.store.queue import NewJob
from kg.store.store import open_store
from kg.types.identity import Place
from tests.databases import stored_bytes

NOW = datetime(2026, 3, 2, tzinfo=UTC)


@pytest.fixture
async def store(database):
    async with open_store(database) as store:
        yield store


@pytest.fixture
async def other(database, store):
    """As another process has it."""
    async with open_store(database) as store:
        yield store


async def test_values_and_their_order_come_back_the_same(store):
    db, texts = store.database, ["a", "B", "é", "z?", "100% 'sure' \\ $1", "𝄞"]
    await db.many("INSERT INTO meta VALUES (?, 'why?')", [(text,) for text in texts])
    assert await db.all("SELECT key FROM meta WHERE value = 'why?' ORDER BY key") == [(t,) for t in sorted(texts)]
    assert await store.meta.get("a\0") is None
    await db.run("INSERT INTO search_words VALUES (?, 'word', ?)", 2**40, True)
    await db.run("INSERT INTO search_word_vectors VALUES (?, 'm', ?)", 2**40, bytes(range(256)))
    assert await db.all("SELECT vector FROM search_word_vectors") == [(bytes(range(256)),)]
    assert repr(await db.one("SELECT SUM(uses), MAX(id) FROM search_words WHERE id < ?", math.inf)) == repr((1, 2**40))


async def test_what_a_transaction_has_read_stays_true_while_another_process_writes(store, other):
    async def count_up(store):
        for _ in range(15):
            async with store.transaction():
                await store.meta.set("count", str(int(await store.meta.get("count") or 0) + 1))

    await asyncio.gather(*(count_up(one) for one in (store, other) * 2))
    assert await store.meta.get("count") == "60"


async def test_a_cancelled_transaction_leaves_nothing_and_frees_the_writer(store, other):
    inside, committed = asyncio.Event(), []

    async def write():
        async with store.transaction():
            await store.meta.set("half", "done")
            store.database.after_commit(lambda: committed.append("half"))
            inside.set()
            await asyncio.Event().wait()

    task = asyncio.create_task(write())
    await inside.wait()
    assert await store.meta.get("half") is None
    task.cancel()
    await asyncio.wait([task])
    await other.meta.set("theirs", "done")
    await store.meta.set("ours", "done")
    assert (await store.database.all("SELECT key FROM meta ORDER BY key"), committed) == ([("ours",), ("theirs",)], [])


async def test_a_snapshot_does_not_see_later_writes(store, other):
    async with store.database.snapshot():
        await other.meta.set("later", "yes")
        assert await store.meta.get("later") is None
    assert await store.meta.get("later") == "yes"


async def test_two_processes_never_claim_one_lane(store, other):
    await store.inbox.add([NewJob(f"{turn} {lane}", "p", str(lane), "") for turn in "ab" for lane in range(20)], NOW)
    claims = await asyncio.gather(*(one.inbox.claim(str(id(one)), ["p"], 6) for one in (store, other) * 2))
    assert sorted(job.key for jobs in claims for job in jobs) == sorted(f"a {lane}" for lane in range(20))


async def test_a_scrub_waits_for_an_older_reader_and_then_leaves_no_byte(database, store, other, monkeypatch):
    monkeypatch.setattr("kg.store.db.sqlite_scrub.READER_WAIT_SECONDS", 0.02)
    await store.database.many("INSERT INTO meta VALUES (?, ?)", [(f"key {n}", "zebrafinch") for n in range(50)])
    if store.database.skip_locked:
        await store.database.run("ANALYZE meta")
    async with other.database.snapshot():
        await store.database.run("DELETE FROM meta WHERE key <> 'key 0'")
        await store.meta.set("key 0", "kept")
        with monkeypatch.context() as patch:
            if store.database.skip_locked:
                patch.setattr("kg.store.db.postgres_catalog.READER_WAIT_SECONDS", 0.1)
            assert not await store.database.scrub()
    assert b"zebrafinch" in await stored_bytes(database)
    while not await store.database.scrub():
        continue
    content = await stored_bytes(database)
    assert b"kept" in content and b"zebrafinch" not in content


@pytest.fixture
def next_release(monkeypatch):
    def install(script):
        known = migrate.migrations()
        monkeypatch.setattr(migrate, "migrations", lambda: [*known, migrate.Migration(known[-1].number + 1, script)])
        return known[-1].number

    return install


async def test_a_migration_first_leaves_a_backup_in_the_old_format(database, tmp_path, next_release):
    async with open_store(database, tmp_path / "kept") as store:
        await store.chats.ensure(Place("test", "1", name="team"))
    assert not backups_in(tmp_path / "kept")
    old = next_release("ALTER TABLE chats ADD COLUMN motto TEXT; UPDATE chats SET name = 'migrated'")
    for _ in range(2):
        async with open_store(database, tmp_path / "kept") as store:
            assert await store.database.all("SELECT name, motto FROM chats") == [("migrated", None)]
    [backup] = backups_in(tmp_path / "kept")
    async with open_database(backup.path) as before:
        assert (await migrate.format_of(before), await before.all("SELECT name FROM chats")) == (old, [("team",)])


async def test_a_migration_that_fails_changes_nothing(database, store, tmp_path, next_release):
    await store.meta.set("kept", "yes")
    old = next_release("DELETE FROM meta; UPDATE nowhere SET x = 1")
    with pytest.raises(Exception, match="nowhere"):
        async with open_store(database, tmp_path / "kept"):
            pass
    assert (await migrate.format_of(store.database), await store.meta.get("kept")) == (old, "yes")


async def test_a_database_of_a_newer_kith_is_refused_untouched(database, tmp_path):
    async with open_store(database) as store:
        await store.database.run("INSERT INTO format VALUES (999)")
    before = await stored_bytes(database)
    with pytest.raises(KithError, match=r"newer Kith \(format 999"):
        async with open_store(database, tmp_path / "kept"):
            pass
    # Reading alone sets flags in PostgreSQL's pages.
    assert len(after := await stored_bytes(database)) == len(before) and (isinstance(database, str) or after == before)
    assert not (tmp_path / "kept").exists()
