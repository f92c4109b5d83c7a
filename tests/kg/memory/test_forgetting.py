import random
import re
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from kg.types.audience import OPERATOR, Audience
from kg.types.extraction import Statement
from kg.types.messages import NewMessage, Source, Writing
from tests.databases import stored_bytes


async def write(talk, chat, text, *sources):
    writing = Writing(chat_id=chat.id, thread=None, kind="reply", time=talk.memory.clock(), text=text, markdown=text)
    listed = [Source("writing" if isinstance(source, Writing) else "message", source.id) for source in sources]
    return await talk.store.writings.add(
        writing, listed, [source for source in sources if not isinstance(source, Writing)]
    )


async def test_of_thousands_of_words_just_the_forgotten_ones_leave_the_files(talk, database):
    """Enough rows for pages to be rebalanced, which is when a database leaves stray copies behind."""
    chance, words, gone = random.Random(5), {}, set()
    for _ in range(12):
        fresh = ["Zq" + "".join(chance.choices("bcdfgh", k=9)) + "x" for _ in range(200)]
        stored = await talk.hear(*(f"Ana: I like {word}. " + "So. " * chance.randrange(40) for word in fresh))
        words |= {message.id: word.lower() for message, word in zip(stored, fresh, strict=True)}
        ids = chance.sample(sorted(words), 60)
        await talk.memory.forgetting.messages(ids)
        gone |= {words.pop(one) for one in ids}
    assert await talk.memory.forgetting.scrub()
    found = {word.decode() for word in re.findall(rb"zq[b-h]{9}x", (await stored_bytes(database)).lower())}
    assert not found & gone
    assert found >= set(words.values())


async def test_what_kith_wrote_from_a_message_goes_with_it_also_in_steps(talk):
    team, direct = await talk.chat(), await talk.chat("direct")
    secret, other = await talk.hear("Ana: My dentist is Ilse Varga", "Ben: Lunch is at noon")
    first = await write(talk, direct, "Varga", secret)
    second, unrelated = await write(talk, direct, "As I said", first), await write(talk, team, "Noon", other)
    assert (await talk.memory.forgetting.messages([secret.id])).writings == 2
    assert [await talk.store.writings.get(OPERATOR, w.id) for w in (first, second, unrelated)] == [
        None,
        None,
        unrelated,
    ]
    assert await write(talk, direct, "Too late", secret) is None


async def test_nothing_is_written_from_words_that_were_edited_away_meanwhile(talk):
    team, (said,) = await talk.chat(), await talk.hear("Ana: The code is 4417")
    await talk.memory.edit(team, said.outside_id, "Ask me for the code")
    assert await write(talk, team, "4417", said) is None


async def test_a_writing_is_used_only_in_its_own_chat_and_while_all_its_sources_are_heard(talk):
    team, direct = await talk.chat(), await talk.chat("direct")
    (said,) = await talk.hear("Ben: Lunch is at noon")
    later = await write(talk, direct, "As I said", await write(talk, direct, "Noon", said))
    member = Audience(direct.id, whole=frozenset({direct.id, team.id}))
    newcomer = Audience(direct.id, whole=frozenset({direct.id}), since={team.id: said.time.replace(year=2027)})
    leaver = Audience(direct.id, frozenset({said.speaker_id + 1}), frozenset({direct.id}), own=frozenset({team.id}))
    audiences = (
        member,
        replace(leaver, people=frozenset({said.speaker_id})),
        replace(member, chat=team.id),
        newcomer,
        leaver,
    )
    assert [bool(await talk.store.writings.get(one, later.id)) for one in audiences] == [
        True,
        True,
        False,
        False,
        False,
    ]


async def test_a_forgotten_message_does_not_come_back_under_its_own_id_or_an_exports(talk):
    chat, ana = await talk.chat(), await talk.person("Ana")
    (said,) = await talk.hear("Ana: My dentist is Ilse Varga")
    again = NewMessage(chat=chat, speaker=ana, outside_id=said.outside_id, time=said.time, text=said.text)
    await talk.memory.forgetting.messages([said.id])
    assert await talk.memory.add([again, replace(again, outside_id="export/7")]) == []


async def test_a_deletion_that_overtakes_its_message_still_holds(talk):
    await talk.memory.forgetting.deleted(await talk.chat(), ["m0"])
    assert [message.text for message in await talk.hear("Ana: deleted", "Ana: kept")] == ["kept"]


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
async def test_the_scrub_stays_owed_and_writes_nothing_while_a_reader_holds_the_old_pages(talk, database, monkeypatch):
    monkeypatch.setattr("kg.store.db.sqlite_scrub.READER_WAIT_SECONDS", 0)
    log = database.with_name(f"{database.name}-wal")
    (said,) = await talk.hear("Ana: My dentist is Ilse Varga")
    with closing(sqlite3.connect(database, isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM messages").fetchall()
        await talk.memory.forgetting.messages([said.id])
        size = log.stat().st_size
        assert not any([await talk.memory.forgetting.scrub() for _ in range(3)])
        assert log.stat().st_size == size
    assert await talk.memory.forgetting.scrub()
    assert b"Varga" not in await stored_bytes(database)


async def test_what_quotes_an_accepted_proposal_goes_with_what_the_proposal_drew_on(talk):
    team, (said, yes) = await talk.chat(), await talk.hear("Ben: Varga is cheapest", "Ana: ok")
    proposal = await write(talk, team, "I suggest Varga.", said)
    decision = Statement("decision", None, "decision:roof", "Varga", "Decided: Varga")
    await talk.memory.state(team, [(yes, decision)], "proposal", proposal.id)
    catch_up = await write(talk, team, "Decided: Varga", yes)
    await talk.memory.forgetting.messages([said.id])
    assert await talk.store.writings.get(OPERATOR, catch_up.id) is None
