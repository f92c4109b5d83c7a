"""Moving an installation, and opening those of earlier releases."""

import asyncio
import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from kg.store.store import open_store
from kg.types.identity import Account
from tests.embedding_models import word_model
from tests.fixtures.make_format import FOLDER, MEANINGS, MODEL

RELEASES = sorted(path.stem for path in FOLDER.glob("kith-*.json"))


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Puts a release's database where Kith looks for one, and gives what that release said of it."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("KITH_EMBEDDINGS__MODELS", json.dumps([word_model(Path(MODEL), MEANINGS)]))

    def install(release=RELEASES[-1]):
        (tmp_path / "home").mkdir()
        (tmp_path / "home" / "kith.db").write_bytes(gzip.decompress((FOLDER / f"{release}.db.gz").read_bytes()))
        return json.loads((FOLDER / f"{release}.json").read_text("utf-8"))

    return install


def assert_whole(kith, said):
    assert [fact["text"] for fact in kith("memory", "list", "--history", "--json").json["facts"]] == said["facts"]
    entries = kith("record", "list", "--history", "--json").json["entries"]
    assert [[entry["text"], entry["status"]] for entry in entries] == said.get("entries", [])
    for question, texts in said["recalled"]:
        assert sorted(found["text"] for found in kith(*question, "--json").json["results"]) == texts != []
    assert kith("db", "check", "--json").json["rows"].items() >= without_bookkeeping(said["rows"]).items()


def without_bookkeeping(rows):
    return {table: count for table, count in rows.items() if table not in ("format", "meta")}


def meta_of(path):
    with closing(sqlite3.connect(path)) as connection:
        return dict(connection.execute("SELECT key, value FROM meta"))


def schema_of(path):
    with closing(sqlite3.connect(path)) as connection:
        return sorted(connection.execute("SELECT name, sql FROM sqlite_master"))


@pytest.mark.parametrize("release", RELEASES)
def test_the_database_of_each_release_opens_whole(kith, install, release, tmp_path):
    async def create():
        async with open_store(tmp_path / "new.db"):
            pass

    said, database = install(release), tmp_path / "home" / "kith.db"
    before = meta_of(database)
    assert_whole(kith, said)
    # The record's readings have taken the place of that cursor.
    assert meta_of(database).keys() >= before.keys() - {"last message for the model"}
    asyncio.run(create())
    changed = "A released migration has changed. Add a new one; before a release, run tests/fixtures/make_format.py."
    assert schema_of(tmp_path / "home" / "kith.db") == schema_of(tmp_path / "new.db"), changed


def test_an_installation_moves_to_postgres_and_back(kith, install, postgres_server, tmp_path, monkeypatch):
    async def new_person(url):
        async with open_store(url) as store:
            return (await store.people.ensure(Account("test", "new", "New"))).id

    said = install()
    with postgres_server.database() as url:
        copied = kith("db", "copy", url, "--json").json["rows"]
        assert copied == kith("db", "check", "--json").json["rows"] and copied["search_word_vectors"]
        again = kith("db", "copy", url)
        assert again.status == 2 and "already holds" in again.err
        monkeypatch.setenv("KITH_DATABASE", url)
        assert_whole(kith, said)
        assert "verified" in kith("db", "copy", tmp_path / "back.db").out
        assert asyncio.run(new_person(url)) > said["rows"]["people"]
    monkeypatch.setenv("KITH_DATABASE", str(tmp_path / "back.db"))
    assert_whole(kith, said)


def test_a_copy_that_differs_from_its_source_is_not_kept(kith, install, tmp_path):
    async def spoil():
        async with open_store(tmp_path / "target.db") as store:
            await store.database.run(
                "CREATE TRIGGER rot AFTER INSERT ON messages BEGIN UPDATE messages SET link = ''; END"
            )

    assert_whole(kith, install())
    asyncio.run(spoil())
    failed = kith("db", "copy", tmp_path / "target.db")
    assert failed.status == 1 and "copy of messages differs" in failed.err
    assert kith("db", "check", tmp_path / "target.db", "--json").json["rows"]["people"] == 0


async def test_a_database_that_is_in_use_is_not_copied(kith, install, tmp_path):
    install()
    async with open_store(tmp_path / "home" / "kith.db"):
        refused = await asyncio.to_thread(kith, "db", "copy", tmp_path / "target.db")
    assert refused.status == 1 and "Kith is using" in refused.err and not (tmp_path / "target.db").exists()


@pytest.mark.parametrize("release", RELEASES)
def test_the_backup_of_each_release_is_restored_whole(kith, install, release, tmp_path):
    said = install(release)
    (tmp_path / "home" / "kith.db").rename(backup := tmp_path / "backup.db")
    restored = kith("restore", backup, "--yes")
    assert restored.status == 0, restored.err
    assert [fact["text"] for fact in kith("memory", "list", "--history", "--json").json["facts"]] == said["facts"]
    assert kith("db", "check", "--json").json["rows"]["messages"] == said["rows"]["messages"]
