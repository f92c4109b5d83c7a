"""What a turn reads must not grow with the chat. SQLite counts its own steps, so nothing here is timed."""

from datetime import timedelta

import pytest

from kg.memory.recall import Query
from kg.types.audience import Audience


@pytest.fixture
def database(tmp_path):
    return tmp_path / "kith.db"


async def steps_of_a_turn(talk, audience, question):
    steps, store = [], talk.store
    await talk.memory.recall.search(audience, Query("hello"))
    for connection in store.database._connections:
        await connection.set_progress_handler(lambda: steps.append(1), 10)
    hits = await talk.memory.recall.search(audience, Query("Where is the ferry to Lisbon?"))
    assert await talk.memory.facts.of_messages(audience, [hit.message.id for hit in hits])
    assert await talk.memory.facts.standing(audience)
    assert await store.messages.latest(audience, question.chat_id, None, 20)
    assert await store.messages.around(audience, question, 5)
    assert await store.messages.find(audience, question.chat_id, [question.outside_id, *"abcdefgh"])
    return len(steps)


async def test_a_turn_reads_no_more_of_a_long_chat_than_of_a_short_one(talk):
    async def fill(numbers):
        await talk.hear(*(f"Ben: Box{n} depends on Bin{n}. We decided to use Tool{n} for job {n}." for n in numbers))

    await fill(range(100))
    [question] = await talk.hear("Ana: I live in Lisbon. We chose the ferry instead of Tool7.", apart=timedelta(days=1))
    await fill(range(100, 200))
    audience = Audience(whole=frozenset({question.chat_id}), people=frozenset({question.speaker_id}))
    short = await steps_of_a_turn(talk, audience, question)
    await fill(range(200, 3000))
    assert await steps_of_a_turn(talk, audience, question) < 1.3 * short
