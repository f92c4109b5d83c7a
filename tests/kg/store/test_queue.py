import asyncio

import pytest

from kg.store.queue import NewJob
from kg.store.store import open_store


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


async def test_a_job_that_is_given_back_is_claimed_again_and_only_a_failure_counts(store, clock):
    await store.inbox.add(jobs("a1"), clock())
    attempts = []
    for counts in (True, False, True):
        (job,) = await store.inbox.claim("one", ["slack"], 1)
        attempts.append(job.attempts)
        await store.inbox.release(job, "one", counts=counts)
    assert attempts == [1, 2, 2]


async def test_a_held_job_keeps_its_place_and_its_progress_until_it_is_put(store, clock):
    first, second = jobs("a1", "a2")
    await store.outbox.add([first], clock(), "held")
    await store.outbox.set_progress("a1", "half")
    await store.outbox.put(second, clock())
    assert await store.outbox.claim("one", ["slack"], 10) == []
    await store.outbox.put(first, clock())
    assert [(job.key, job.progress) for job in await store.outbox.claim("one", ["slack"], 10)] == [("a1", "half")]
