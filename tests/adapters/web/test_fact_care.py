"""A pin, a correction and a closing belong to one fact, and survive a rebuild."""

from dataclasses import dataclass

import httpx
import pytest

from tests.adapters.web.site import Site, refusal


@dataclass
class Keeper:
    site: Site
    api: httpx.AsyncClient

    async def say(self, speaker, text, chat="team", **more):
        (
            await self.api.post("/messages", json={"chat": chat, "speaker": speaker, "text": text, **more})
        ).raise_for_status()

    async def facts(self, **query):
        listed = (await self.api.get("/memory/facts", params=query)).json()["facts"]
        assert listed == (await self.api.get("/memory/facts", params=query | {"count": False})).json()["facts"]
        return {fact["text"]: fact for fact in listed}

    async def path(self, words):
        [fact] = [fact for text, fact in (await self.facts(history=True)).items() if words in text]
        return f"/memory/facts/{fact['id']}"

    async def correct(self, words, text, by=None):
        response = await (by or self.api).post(f"{await self.path(words)}/correction", json={"text": text})
        return response.raise_for_status().json()["facts"]

    async def history(self, words):
        steps = (await self.api.get(await self.path(words))).json()["history"]
        return [(step["kind"], step["valid_to"] is None) for step in steps]

    async def rebuild(self):
        for chat in await self.site.kith.store.chats.all():
            await self.site.kith.memory.rebuild(chat)

    async def stored(self):
        database = self.site.kith.store.database
        return str([await database.all(f"SELECT * FROM {table}") for table in ("messages", "statements", "marks")])


@pytest.fixture
async def keeper(start, database):
    site = await start(empty=True, database=str(database))
    return Keeper(site, await site.api())


async def test_a_pin_and_a_correction_touch_one_fact_of_their_message(keeper):
    await keeper.say("Emil", "I live in Bergen, and I love sailing.")
    await keeper.api.put(f"{await keeper.path('Bergen')}/pin")
    await keeper.correct("sailing", "Emil likes rowing")
    await keeper.rebuild()
    pins = {text: fact["pinned"] for text, fact in (await keeper.facts()).items()}
    assert pins == {"Emil lives in Bergen": True, "Emil likes rowing": False}
    found = (await keeper.api.post("/memory/search", json={"query": "Where does Emil live?"})).json()["results"]
    [said] = [result for result in found if "Bergen" in result["text"]]
    assert (said["past"], said["outdated"]) == (False, ["Emil likes sailing"])

    [moved] = await keeper.correct("Bergen", "I live in Oslo")
    assert moved["pinned"]


async def test_two_people_on_the_same_point_in_one_message_are_two_facts(keeper):
    await keeper.say("Emil", "I live in Bergen. Dora lives in Bergen. Farah lives in Oslo.")
    await keeper.api.put(f"{await keeper.path('Dora')}/pin")
    await keeper.correct("Farah", "Farah lives in Turku")
    await keeper.rebuild()
    pins = {text: fact["pinned"] for text, fact in (await keeper.facts()).items()}
    assert pins == {"Emil lives in Bergen": False, "Dora lives in Bergen": True, "Farah lives in Turku": False}


@pytest.mark.parametrize("text", ["We decided to use MariaDB for billing.", "MariaDB, in fact", None])
async def test_a_corrected_decision_stays_one_and_keeps_its_history(keeper, text):
    await keeper.say("Ana", "We decided to use Postgres for billing.")
    [old] = await keeper.facts()
    [new] = await keeper.correct("Postgres", text or old.replace("Postgres", "MariaDB"))
    assert (new["kind"], new["pinned"]) == ("decision", False)
    await keeper.rebuild()
    await keeper.say("Ana", "We decided to use SQLite for billing.")
    for _ in range(2):
        assert ["SQLite" in text for text in await keeper.facts()] == [True]
        for words in ("Postgres", "MariaDB", "SQLite"):
            assert await keeper.history(words) == [("decision", False), ("decision", False), ("decision", True)]
        await keeper.rebuild()


async def test_the_operators_correction_is_about_the_same_person_in_every_group_and_can_be_undone(keeper):
    for chat in ("team", "club"):
        await keeper.say("Chidi", "I love cycling.", chat)
    body = {"text": "I love running"}
    preview = (await keeper.api.post(f"{await keeper.path('cycling')}/correction/preview", json=body)).json()
    assert preview["facts"] == [{"kind": "like", "subject": "Chidi", "text": "Chidi likes running"}]
    assert sorted(preview["chats"]) == ["club", "team"] and "running" not in await keeper.stored()

    await keeper.correct("cycling", "I love running")
    await keeper.rebuild()
    for chat in ("team", "club"):
        assert list(await keeper.facts(chat=chat)) == ["Chidi likes running"]
    assert await keeper.history("running") == [("like", False), ("like", True)]

    path, chidi = await keeper.path("running"), await keeper.site.api("team", "Chidi")
    assert refusal(await chidi.delete(f"{path}/correction")) == (400, "bad_request")
    assert [fact["valid_to"] for fact in (await keeper.api.delete(f"{path}/correction")).json()["facts"]] == [None]
    for chat in ("team", "club"):
        assert list(await keeper.facts(chat=chat, history=True)) == ["Chidi likes cycling"]
    assert "running" not in await keeper.stored()


async def test_undoing_a_correction_brings_back_what_it_had_replaced_in_passing(keeper):
    await keeper.say("Emil", "I live in Bergen, and I love sailing.")
    await keeper.correct("sailing", "I live in Oslo")
    assert list(await keeper.facts()) == ["Emil lives in Oslo"]
    await keeper.api.delete(f"{await keeper.path('Oslo')}/correction")
    assert set(await keeper.facts()) == {"Emil lives in Bergen", "Emil likes sailing"}


async def test_a_correction_gives_no_standing_that_its_writer_lacks(keeper):
    await keeper.say("Chidi", "Hello.")
    await keeper.say("Bram", "I live in Delft. Chidi lives in Lagos.")
    await keeper.correct("Lagos", "Bram lives in Rome", await keeper.site.api("team", "Chidi"))
    assert set(await keeper.facts()) == {"Bram lives in Delft", "Bram lives in Rome"}


async def test_a_correction_outlasts_the_fact_that_it_corrected_and_keeps_none_of_its_words(keeper):
    await keeper.say("Ana", "We decided to use Postgres for vargazzi.")
    await keeper.correct("Postgres", "MariaDB it is")
    await keeper.correct("MariaDB", "SQLite it is")
    await keeper.api.delete(await keeper.path("Postgres"))
    assert list(await keeper.facts()) == ["Ana decided on SQLite"] and "vargazzi" not in await keeper.stored()
    await keeper.site.kith.memory.forgetting.people(
        [one.id for one in await keeper.site.kith.store.people.named("Ana")]
    )
    assert not await keeper.facts(history=True)


async def test_forgetting_says_what_else_goes_and_where_the_fact_stays(keeper):
    await keeper.say("Emil", "I live in Bergen, and I love sailing.")
    await keeper.say("Emil", "I live in Bergen.", "emil", direct=True)
    await keeper.api.put(f"{await keeper.path('sailing')}/pin")
    path, emil = await keeper.path("Bergen"), await keeper.site.api("team", "Emil")
    assert (await emil.get(f"{path}/consequences")).json()["stays_in"] == []
    assert (await keeper.api.get(f"{path}/consequences")).json()["stays_in"] == []
    for told in (
        await keeper.api.get(f"{path}/consequences?direct=false"),
        await keeper.api.delete(f"{path}?direct=0"),
    ):
        assert [(fact["text"], fact["pinned"]) for fact in told.json()["also"]] == [("Emil likes sailing", True)]
        assert [chat["name"] for chat in told.json()["stays_in"]] == ["emil"]


async def test_a_fact_says_what_the_caller_can_do_to_it(keeper):
    await keeper.say("Emil", "I love sailing.")
    await keeper.say("Bram", "I love chess.")
    bram, reader = await keeper.site.api("team", "Bram"), await keeper.site.api("team")

    async def allowed(client, words):
        return (await client.get(await keeper.path(words))).json()["allowed"]

    assert await allowed(keeper.api, "sailing") == ["pin", "correct", "forget"]
    assert await allowed(bram, "sailing") == await allowed(reader, "chess") == []
    assert await allowed(bram, "chess") == ["correct", "forget"]
    await keeper.correct("chess", "I love poker", bram)
    assert await allowed(bram, "poker") == ["correct", "undo", "forget"]
