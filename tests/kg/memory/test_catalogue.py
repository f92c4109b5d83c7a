"""The quick ways to list facts give what folding all of them gives."""

from collections import Counter
from contextlib import nullcontext
from datetime import timedelta
from random import Random

import pytest

from kg.memory.corrections import Corrections
from kg.store.db.locations import open_database
from kg.store.db.migrate import migrate
from kg.store.store import open_store
from kg.types.audience import OPERATOR, Audience
from kg.types.messages import Mark, digest_of

EVERY_ROW = slice(None)
PEOPLE, TOWNS, STORES = ("Ana", "Ben", "Cleo", "Dev"), ("Oslo", "Porto", "Utrecht"), ("Postgres", "MySQL", "SQLite")


def line(chance):
    town, one, other = chance.choice(TOWNS), *chance.sample(STORES, 2)
    texts = (
        f"I live in {town}.",
        f"{chance.choice(PEOPLE)} lives in {town}.",
        f"I love {chance.choice(('jazz', 'chess'))}.",
        f"We decided to use {one} for {chance.choice(('billing', 'search'))}.",
        f"We decided to use {one} instead of {other}.",
        f"Tidewatch depends on {one}.",
    )
    return f"{chance.choice(PEOPLE)}: {chance.choice(texts)}"


@pytest.mark.parametrize("seed", range(3))
async def test_each_listing_follows_every_kind_of_change(talk, clock, seed):
    chance, memory, team = Random(seed), talk.memory, await talk.chat()
    for _ in range(40):
        await talk.hear(line(chance), chat=chance.choice(("team", "club")), apart=timedelta(days=2))
        fact, person = chance.choice(await memory.facts.all(OPERATOR)), await talk.person(chance.choice(PEOPLE))
        match chance.randrange(10):
            case 0:
                await memory.forgetting.messages(fact.message_ids[:1])
            case 1 | 2:
                kind = chance.choice(("pinned", "used", "done"))
                await talk.store.marks.put(
                    [Mark(kind, fact.latest.message_id, team.id, None, clock(), fact.latest.point)]
                )
            case 3:
                await talk.store.members.set_moderator(team.id, person.id, chance.random() < 0.7)
            case 4:
                draft = await Corrections(memory).draft(team, fact.claims, person, "Not so", as_subject=True)
                await Corrections(memory).store(OPERATOR, fact, [draft])
        for audience in (OPERATOR, Audience(whole=frozenset({team.id}))):
            history = chance.random() < 0.5
            whole = [(f.id, f.kind, f.valid_to) for f in reversed(await memory.facts.all(audience, history=history))]
            listed = await memory.catalogues.page(audience, "", "", history, EVERY_ROW)
            assert [(f.id, f.kind, f.valid_to) for f in listed.facts] == whole
            assert listed.kinds == Counter(kind for _, kind, _ in whole)
            newest = await memory.facts.newest(audience, 4, history=history)
            assert [(f.id, f.kind, f.valid_to) for f in newest] == whole[:4]


async def test_the_last_word_of_a_search_may_be_half_typed(talk):
    await talk.hear("Ana: I live in Utrecht.", "Ben: I live in Tromsø.", "Cleo: I love sailing.")

    async def found(query):
        return [fact.text for fact in (await talk.memory.catalogues.page(OPERATOR, query, "", False, EVERY_ROW)).facts]

    assert await found("Utr") == ["Ana lives in Utrecht"] and await found("sails") == ["Cleo likes sailing"]
    assert await found("living tromso") == ["Ben lives in Tromsø", "Ana lives in Utrecht"]
    assert await found("recht") == await found("?") == []


@pytest.fixture(params=["sqlite", "postgres"])
def unmigrated(request, tmp_path):
    sqlite = request.param == "sqlite"
    with (
        nullcontext(tmp_path / "kith.db") if sqlite else request.getfixturevalue("postgres_server").database() as where
    ):
        yield where


async def test_an_upgrade_ties_an_older_correction_to_its_fact_and_keeps_every_closing(unmigrated):
    async with open_database(unmigrated) as old:
        await migrate(old, up_to=13)
        await old.run("INSERT INTO people (platform, outside_id, name) VALUES ('t', 'a', 'Ana')")
        await old.run("INSERT INTO chats (platform, outside_id, direct, name, space_name) VALUES ('t', 't', 0, '', '')")
        await old.many(
            """INSERT INTO messages (chat_id, speaker_id, time, outside_id, kind, to_kith, text)
               VALUES (1, 1, ?, ?, ?, 0, '')""",
            [(100.0, "m1", "said"), (200.0, "correction/1", "note")],
        )
        await old.many(
            """INSERT INTO statements (message_id, chat_id, speaker_id, time, subject, subject_key, kind, slot, value,
                                       negated, text, origin)
               VALUES (1, 1, 1, 100, ?, ?, 'home', 'home', 'x', 0, '', 'pattern')""",
            [("Ben", "ben"), ("Cleo", "cleo")],
        )
        await old.run("INSERT INTO marks VALUES (1, 1, 1, 199.999, 'superseded', ?, 1)", digest_of("home"))
    async with open_store(unmigrated) as store:
        closings = {(mark.kind, mark.about, mark.value) for mark in await store.marks.on(OPERATOR, [1])}
        assert closings == {("corrected", claim.point, 2) for claim in await store.statements.all(OPERATOR)}
        assert len(closings) == 2
