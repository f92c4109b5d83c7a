import asyncio
import random
import re

from kg.store.store import open_store


def words_in(path):
    return {
        word.decode() for file in path.parent.glob("*.db*") for word in re.findall(rb"zq[b-h]{9}x", file.read_bytes())
    }


async def test_a_large_file_is_cleared_in_place_while_it_is_written_to(tmp_path, monkeypatch):
    monkeypatch.setattr("kg.store.db.sqlite_scrub.SMALL_FILE_BYTES", 0)
    chance, kept, gone, path = random.Random(3), {}, set(), tmp_path / "kith.db"

    async def churn(database, delete):
        rows = [
            (
                "zq" + "".join(chance.choices("bcdfgh", k=9)) + "x",
                "." * chance.choice((0, 10, 20, 40, 80, 160) * 9 + (5000,)),
            )
            for _ in range(200)
        ]
        await database.many("INSERT INTO meta VALUES (?, ?)", rows)
        kept.update(rows)
        for word in chance.sample(sorted(kept), delete):
            await database.run("DELETE FROM meta WHERE key = ?", word)
            gone.add(word)
            del kept[word]

    async with open_store(path) as store, store.transaction():
        for deletions in (*[0] * 10, 1_000, 0, 0, 1_000):
            await churn(store.database, deletions)
    assert words_in(path) & gone, "secure_delete alone leaves copies"
    async with open_store(path) as store:
        await store.database.all("SELECT MAX(LENGTH(value)) FROM meta")
        scrub = asyncio.create_task(store.database.scrub())
        while not scrub.done():
            await churn(store.database, 0)
            await asyncio.sleep(0.02)
        assert scrub.result()
        await churn(store.database, 0)
        assert await store.database.problems() == []
        assert dict(await store.database.all("SELECT key, value FROM meta WHERE key LIKE 'zq%'")) == kept
    assert not words_in(path) & gone
