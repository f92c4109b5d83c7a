from datetime import timedelta

from kg.memory.recall import Query
from kg.store.schedules.schedules import Progress
from kg.types.audience import Audience


async def test_an_audience_of_ten_thousand_chats_hears_each_from_its_own_time(talk):
    early, late = await talk.hear("Ana: The fig is early", "Ana: The fig is late")
    since = {early.chat_id + at: late.time + timedelta(seconds=at) for at in range(2_000)}
    audience = Audience(whole=frozenset(range(5_000, 13_000)), since=since)
    assert list(await talk.store.messages.by_id(audience, [early.id, late.id])) == [late.id]
    assert [hit.message for hit in await talk.memory.recall.search(audience, Query("fig"), 5)] == [late]
    progress = Progress(early.time, early.time, dict.fromkeys([*since, *audience.whole][:5_000], early.id))
    assert (await talk.store.schedules.uncovered(audience, progress, early.time, 10))[0] == [late]
