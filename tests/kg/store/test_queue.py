import asyncio

import pytest

from bot.lanes import MAX_ATTEMPTS, Lanes
from kg.store.queue import NewJob
from kg.store.store import open_store
from tests.waiting import eventually


@pytest.fixture
async def store(database):
    async with open_store(database) as store:
        yield store


def jobs(*keys):
    """Each key starts with its lane."""
    return [NewJob(key, "slack", key[0], f"text of {key}") for key in keys]


async def test_only_the_first_job_of_each_lane_can_be_claimed_and_only_once(store, clock):
    await store.inbox.add(jobs("a1", "b1", "a2"), clock())
    first = await store.inbox.claim("one", ["slack"], 10)
    assert [job.key for job in first] == ["a1", "b1"]
    assert await store.inbox.claim("other", ["slack"], 10) == []
    await store.inbox.finish(first[:1], clock())
    assert await store.inbox.claim("other", ["discord"], 10) == []
    assert [job.key for job in await store.inbox.claim("other", ["slack"], 10)] == ["a2"]


async def test_a_finished_job_keeps_its_key_and_loses_its_text(store, clock):
    await store.inbox.add(jobs("a1"), clock())
    await store.inbox.finish(await store.inbox.claim("one", ["slack"], 1), clock())
    await store.inbox.add(jobs("a1"), clock())
    job = await store.inbox.find("a1")
    assert (job.state, job.payload) == ("done", "")


async def test_a_cancelled_transaction_leaves_nothing_and_holds_up_nobody(store, clock):
    async def half_done():
        async with store.transaction():
            await store.inbox.add(jobs("a1"), clock())
            started.set()
            await asyncio.Event().wait()

    started = asyncio.Event()
    task = asyncio.create_task(half_done())
    await started.wait()
    task.cancel()
    await store.inbox.add(jobs("b1"), clock())
    assert [bool(await store.inbox.find(key)) for key in ("a1", "b1")] == [False, True]


async def test_a_job_that_keeps_failing_is_set_aside_and_its_lane_goes_on(store, clock):
    tried = []

    async def work(job):
        tried.append(job.key)
        if job.key == "a1":
            raise ZeroDivisionError
        await store.inbox.finish([job], clock())

    async def give_up(job):
        await store.inbox.finish([job], clock(), "set aside")

    await store.inbox.add(jobs("a1", "a2", "b1"), clock())
    lanes = Lanes(store.inbox, "one", lambda: ["slack"], work, give_up, pytest.fail)
    running = asyncio.create_task(lanes.run())
    await eventually(lambda: "a2" in tried)
    running.cancel()
    await lanes.drain(5)
    assert tried == ["a1", "b1", *["a1"] * (MAX_ATTEMPTS - 1), "a2"]
    assert await store.inbox.counts() == {"waiting": 0, "failed": 1}
