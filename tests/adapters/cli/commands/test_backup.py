import asyncio
import json
import os
import sqlite3
from contextlib import asynccontextmanager, closing
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from adapters.cli.wiring import open_memory
from bot.config.loading import load_instance
from bot.runtime.backups import back_up_if_due
from kg.memory.replay import STEPS
from kg.store.access.rules import Rule
from kg.store.access.tokens import Token
from kg.store.backups.backup import new_path
from kg.store.db.locations import is_url, open_database
from kg.store.queue import NewJob
from kg.store.schedules.schedules import Schedule
from kg.store.store import open_store
from kg.types.audience import OPERATOR
from kg.types.identity import Account, Place
from kg.types.messages import NewMessage, Source, Writing
from tests.databases import stored_bytes

THEN = datetime(2026, 3, 2, 9, tzinfo=UTC)
BLOCK, OWNER = Rule("block", "test", "Ben", "team"), Rule("owner", "test", "Ana")


@pytest.fixture(autouse=True)
def no_embedder(own_environment, monkeypatch):
    monkeypatch.setenv("KITH_EMBEDDINGS__MODELS", "[]")


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "home" / "backups"


@pytest.fixture
def run(kith):
    return lambda *arguments: asyncio.to_thread(kith, *arguments)


class Group:
    def __init__(self, memory):
        self.memory, self.store, self.forgetting = memory, memory.store, memory.forgetting

    async def chat(self, name="team"):
        return await self.store.chats.ensure(Place("test", name, name=name), rename=False)

    async def person(self, name):
        return await self.store.people.ensure(Account("test", name, name))

    async def hear(self, outside_id, speaker, text, chat="team"):
        said = {"outside_id": outside_id, "time": THEN + timedelta(seconds=sum(outside_id.encode())), "text": text}
        return await self.memory.add(
            [NewMessage(chat=await self.chat(chat), speaker=await self.person(speaker), **said)]
        )

    async def reply(self, text, *read):
        writing = Writing(
            chat_id=(await self.chat()).id, thread=None, kind="reply", time=THEN, text=text, markdown=text
        )
        return await self.store.writings.add(writing, [Source("message", message.id) for message in read], read)

    async def texts(self):
        return {m.outside_id: m.text async for page in self.store.messages.pages(OPERATOR) for m in page}


@asynccontextmanager
async def group():
    async with open_memory(load_instance(None, os.environ), vectors=False) as memory:
        yield Group(memory)


def plan(chat, text):
    return Schedule(
        origin=f"command {len(text)}",
        kind="digest",
        chat_id=chat.id,
        cron="0 9 * * *",
        zone="UTC",
        next_at=THEN,
        text=text,
    )


async def backed_up(run):
    return Path((await run("backup", "--json")).json["path"])


async def lose(database):
    if is_url(database):
        async with open_database(database) as server:
            await server.run(f"DROP TABLE {', '.join(table.name for table in await server.tables())}")
    else:
        database.write_bytes(b"\xff" * 8192)


@pytest.mark.parametrize("lost", [False, True])
async def test_all_that_was_taken_back_since_the_backup_stays_taken_back(database, run, tmp_path, folder, lost):
    (tmp_path / "plan.md").write_text("# Plan\n\nThe launch is called wombatine.")
    async with group() as g:
        store, team, ops, old = g.store, await g.chat(), await g.chat("ops"), await g.chat("100")
        ana, ben, cy = [await g.person(name) for name in ("Ana", "Ben", "Cy")]
        await g.hear("kept", "Ana", "We chose Postgres.")
        [secret] = await g.hear("secret", "Ana", "I live in Zanzibarium.")
        await g.hear("edit", "Ben", "The door code is marmosetto.")
        await g.hear("grows", "Ben", "Lunch")
        await g.hear("cy", "Cy", "My dog is called Quokkalina.")
        await g.hear("purge", "Ana", "Our budget is narwhalish.", chat="doomed")
        await g.hear("moves", "Ana", "The safe is behind the axolotlian.", chat="100")
        await g.reply("Ana is in Zanzibarium.", secret)
        deleted, _ = await g.reply("Something capybaric."), await g.reply("A harmless reply.")
        await store.people.link(ana, ben)
        await store.chats.share(team, ops)
        await store.rules.add(OWNER)
        tokens = [(await store.tokens.issue(Token(kind=k, created=THEN)))[0] for k in ("bearer", "bearer", "session")]
        plans = [await store.schedules.put(plan(team, text)) for text in ("Feed the ocelotte.", "Mind the tapirus.")]
        await store.schedules.runs.add(plans[1].id, [(THEN, "writing")])
        await store.meta.set("owner code", "digest")
        await store.outbox.put(NewJob("reply", "test", "lane", "An old reply, pangolinate."), THEN)
        await store.inbox.add([NewJob("question", "test", "lane", "An old question, pangolinate.")], THEN)
    assert (await run("ingest", tmp_path / "plan.md", "--chat", "team")).status == 0
    backup = await backed_up(run)

    async with group() as g:
        store = g.store
        await g.forgetting.messages([secret.id])
        [later] = await g.hear("later", "Dee", "Said and forgotten after the backup.", chat="new")
        await g.forgetting.messages([later.id])
        await g.memory.edit(team, "edit", "The door code is private.")
        await g.memory.edit(team, "grows", "Lunch at noon")
        await g.forgetting.people([cy.id])
        await store.chats.set_removed([(await g.chat("doomed")).id], THEN)
        await g.forgetting.chat(await g.chat("doomed"))
        await store.chats.move(old, "-100")
        await g.forgetting.deleted(await g.chat("-100"), ["moves"])
        await g.forgetting.writings([deleted.id])
        await g.forgetting.documents(row[0] for row in await store.database.all("SELECT id FROM documents"))
        await store.people.set_opted_out([ben.id, (await g.person("Eve")).id], True)
        await store.people.set_opted_out([ben.id], False)
        await store.people.unlink(ana)
        await store.members.left([team.id], ben.id, THEN + timedelta(days=1))
        await store.chats.unshare(team, ops)
        await store.chats.change_settings(team, listen="addressed")
        await store.rules.add(BLOCK)
        await store.rules.remove(OWNER)
        await store.tokens.revoke(tokens[0].id)
        await store.schedules.remove([plans[0].id])
        await store.schedules.clear_text([plans[1].id])
        await store.meta.remove("owner code", "digest")
    if lost:
        await lose(database)

    report = (await run("restore", backup, "--yes", "--json")).json
    assert report["warnings"] == [] and report["applied"].keys() == STEPS.keys()
    content = (await stored_bytes(database) + (folder / "retractions.jsonl").read_bytes()).lower()
    gone = ["zanzibar", "marmoset", "quokkalin", "narwhal", "axolotl", "capybar", "wombatin", "pangolin"]
    gone += ["ocelot", "tapirus"]
    assert [word for word in gone if word.encode() in backup.read_bytes().lower()] == gone
    assert [word for word in gone if word.encode() in content] == []
    async with group() as g:
        store = g.store
        edited = {} if lost else {"edit": "The door code is private."}
        assert await g.texts() == {"kept": "We chose Postgres.", "grows": "Lunch", **edited}
        assert await store.database.all("SELECT text FROM writings") == [("A harmless reply.",)]
        assert not await g.hear("secret", "Ana", "again") and not await g.hear("later", "Dee", "again", chat="new")
        assert not await g.hear("older", "Cy", "From before they asked to be forgotten.")
        assert await store.people.opted_out() == {("test", "Eve")}
        assert [person.id for person in await store.people.circle(ben)] == [ben.id]
        assert await store.members.chats_of(ben.id) == {team.id: None}
        assert (await store.chats.shared_with(ops), await store.rules.all()) == ([], {BLOCK})
        assert (await g.chat()).settings == ({} if lost else {"listen": "addressed"})
        assert (await g.chat("doomed")).removed_at == THEN
        assert await store.meta.get("owner code") is None and await store.retractions.restored_at()
        assert [(await queue.counts())["waiting"] for queue in (store.inbox, store.outbox)] == [0, 0]
        assert (await store.tokens.all(THEN), await store.schedules.runs.open()) == ([tokens[1]], [])
        assert await store.database.problems() == []
        [new] = await g.hear("new", "Ana", "Life goes on.")
        assert lost or new.id > later.id


async def test_a_restore_can_be_undone_without_undoing_a_forgetting_made_in_between(database, run):
    async with group() as g:
        [first], _ = await g.hear("first", "Ana", "One."), await g.hear("second", "Ana", "Two.")
    backup = await backed_up(run)
    async with group() as g:
        await g.hear("third", "Ana", "Three.")
    previous = (await run("restore", backup, "--yes", "--json")).json["previous"]
    async with group() as g:
        assert list(await g.texts()) == ["first", "second"]
        await g.forgetting.messages([first.id])
    assert (await run("restore", previous, "--yes", "--json")).json["applied"] == {"tombstone": 1}
    async with group() as g:
        assert list(await g.texts()) == ["second", "third"]


async def test_a_backup_taken_under_writes_is_whole_and_private_and_no_restore_runs_beside_them(database, run, folder):
    async with group() as g:

        async def talk():
            for number in range(10**6):
                await g.hear(f"m{number}", "Ana", f"I like tea number {number}.")

        await g.hear("first", "Ana", "Hello.")
        talking = asyncio.create_task(talk())
        backup = await backed_up(run)
        talking.cancel()
        await asyncio.wait([talking])
        refused = await run("restore", backup, "--yes")
        assert refused.status == 1 and "Kith is using" in refused.err
    rows = (await run("db", "check", backup, "--json")).json["rows"]
    assert rows["messages"] == rows["search_slots"] > 0
    assert (backup.stat().st_mode & 0o777, list(folder.iterdir())) == (0o600, [backup])


async def test_a_file_that_is_no_sound_backup_replaces_nothing(run, tmp_path):
    async with group() as g:
        await g.hear("kept", "Ana", "Still here.")
    whole = (await backed_up(run)).read_bytes()
    files = {
        "is not a backup": b"notes",
        "is damaged": whole[: len(whole) // 2],
        "newer Kith": whole,
        "lacks its": whole,
    }
    changes = {"newer Kith": "INSERT INTO format VALUES (999)", "lacks its": "DELETE FROM people"}
    for cause, content in files.items():
        (path := tmp_path / "given.db").write_bytes(content)
        if cause in changes:
            with closing(sqlite3.connect(path, isolation_level=None)) as connection:
                connection.execute(changes[cause])
        refused = await run("restore", path, "--yes")
        assert (refused.status, cause in refused.err, refused.err.count("\n")) == (2, True, 1), refused.err
    assert "There is no file" in (await run("restore", tmp_path / "none.db", "--yes")).err
    assert "--yes" in (await run("restore", path)).err
    assert "exists already" in (await run("backup", path)).err
    async with group() as g:
        assert await g.texts() == {"kept": "Still here."}


async def test_on_a_new_machine_the_journal_beside_the_backup_counts_and_its_lack_is_told(
    run, folder, tmp_path, monkeypatch
):
    async with group() as g:
        [first], [second] = await g.hear("first", "Ana", "One."), await g.hear("second", "Ana", "Two.")
    backup, journal = await backed_up(run), folder / "retractions.jsonl"
    for message in (first, second):
        async with group() as g:
            await g.forgetting.messages([message.id])
        with journal.open("a") as file:
            file.write('[7, 1790000000.5, "cut off by a cra')

    monkeypatch.setenv("KITH_HOME", str(tmp_path / "second machine"))
    report = (await run("restore", backup, "--yes", "--json")).json
    assert (report["messages"], report["previous"]) == (0, None) and "2 lines" in report["warnings"][0]

    journal.unlink()
    monkeypatch.setenv("KITH_HOME", str(tmp_path / "third machine"))
    report = (await run("restore", backup, "--yes", "--json")).json
    assert report["messages"] == 2 and "it is back" in report["warnings"][0]


async def test_backups_expire_but_files_of_other_names_stay(run, folder):
    assert "There is no database" in (await run("backup")).err
    async with group():
        folder.mkdir()
    old, recent = (new_path(folder, datetime.now(UTC) - timedelta(days=days)) for days in (31, 29))
    for path in (old, recent, folder / "kith-mine.db", folder / "kith-20269999T000000Z.db"):
        path.touch()
    made = (await run("backup", "--json")).json
    assert made["expired"] == [str(old)] and len(list(folder.iterdir())) == 4
    listed = (await run("backup", "--list", "--json")).json["backups"]
    assert [backup["path"] for backup in listed] == [str(recent), made["path"]]


async def test_a_scheduled_backup_is_made_once_in_each_period(clock):
    instance = replace(load_instance(None, os.environ | {"KITH_BACKUPS__EVERY_HOURS": "24"}), clock=clock)
    async with open_store(instance.database) as store:
        assert await back_up_if_due(load_instance(None, os.environ), store) is None
        made = []
        for hours in (0, 23, 1, 100, 0):
            clock.advance(hours=hours)
            made.append(bool(await back_up_if_due(instance, store)))
    assert made == [True, False, True, True, False]


async def test_check_finds_a_row_that_lacks_its_parent(database, run):
    async with group() as g:
        await g.hear("kept", "Ana", "Hello.")
    assert "is sound" in (await run("db", "check")).out
    if is_url(database):
        async with open_database(database) as server, server.transaction():
            await server.run("SET LOCAL session_replication_role = replica")
            await server.run("DELETE FROM people")
    else:
        with closing(sqlite3.connect(database, isolation_level=None)) as connection:
            connection.execute("DELETE FROM people")
    checked = await run("db", "check", "--json")
    assert checked.status == 1 and "a row of messages lacks its people" in json.loads(checked.out)["problems"]
