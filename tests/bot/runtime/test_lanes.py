import asyncio
from contextlib import AsyncExitStack

import pytest

from bot.retries import MAX_ATTEMPTS, NotNowError
from bot.runtime import lanes as module
from bot.runtime.lanes import LANES_OF_A_CHAT, SUSPECT_AFTER, Lanes, Quarantine, end
from kg.store.db.database import StoreError
from kg.store.queue import NewJob
from kg.store.store import open_store
from tests.waiting import eventually


@pytest.fixture
async def inbox(database, monkeypatch):
    monkeypatch.setattr(module, "RETRY_SECONDS", 0.001)
    monkeypatch.setattr(module, "TROUBLE_SECONDS", 0.001)
    async with open_store(database) as store:
        yield store.inbox


@pytest.fixture
def add(inbox, clock):
    """Each key is its lane, a slash and a number."""
    return lambda *keys: inbox.add([NewJob(key, "slack", key.partition("/")[0], "") for key in keys], clock())


@pytest.fixture
async def start(inbox, clock):
    """Starts lanes that try each job with that function, and finish it unless that raises."""
    async with AsyncExitStack() as stack:

        async def start(attempt, on_trouble=pytest.fail):
            async def work(job):
                await attempt(job)
                await inbox.finish([job], clock())

            async def give_up(job):
                await inbox.finish([job], clock(), "set aside")

            lanes = Lanes(inbox, "one", lambda: ["slack"], work, give_up, on_trouble, Quarantine())
            stack.push_async_callback(lanes.close, "slack", 0)
            stack.push_async_callback(end, [asyncio.create_task(lanes.run())])
            await lanes.open("slack")
            return lanes

        yield start


async def emptied(inbox):
    async def none_waits():
        return not (await inbox.counts())["waiting"]

    await eventually(none_waits)
    return (await inbox.counts())["failed"]


async def test_a_job_that_keeps_failing_is_set_aside_and_its_lane_goes_on(inbox, add, start):
    tried = []

    async def attempt(job):
        tried.append(job.key)
        if job.key == "a/1":
            raise ZeroDivisionError

    await add("a/1", "a/2", "b/1")
    await start(attempt)
    assert await emptied(inbox) == 1
    assert tried == ["a/1", "b/1", *["a/1"] * (MAX_ATTEMPTS - 1), "a/2"]


@pytest.mark.parametrize("error", [NotNowError, StoreError])
async def test_waiting_for_a_platform_or_the_disk_uses_up_no_attempt(inbox, add, start, error):
    attempts, troubles = [], []

    async def attempt(job):
        attempts.append(job.attempts)
        if len(attempts) <= MAX_ATTEMPTS:
            raise error("away")

    await add("a/1")
    await start(attempt, troubles.append)
    assert await emptied(inbox) == 0
    assert (attempts, bool(troubles)) == ([1] * (MAX_ATTEMPTS + 1), error is StoreError)


async def test_a_crash_counts_as_an_attempt_and_an_orderly_stop_does_not(inbox, add, start):
    await add("a/1")
    await inbox.claim("one that died", ["slack"], 1)
    lanes = await start(lambda job: asyncio.Event().wait())
    await eventually(lambda: lanes.under_way)
    assert (await inbox.find("a/1")).attempts == 2
    await lanes.close("slack", 0)
    assert (await inbox.find("a/1")).attempts == 1


async def test_jobs_that_were_under_way_in_several_crashes_start_one_by_one_and_intake_first(inbox, add, start):
    await add("a/1", "intake slack/1")
    for _ in range(SUSPECT_AFTER):
        await inbox.claim("one that died", ["slack"], 2)
        await inbox.release_all("slack", counts=True)
    await add("c/1")
    started, go_on = [], asyncio.Event()

    async def attempt(job):
        started.append(job.key)
        await go_on.wait()

    await start(attempt)
    await eventually(lambda: "c/1" in started)
    assert started == ["intake slack/1", "c/1"]
    go_on.set()
    assert await emptied(inbox) == 0


async def test_one_chats_threads_leave_room_for_other_chats(add, start):
    await add(*(f"answer slack loud {thread}/1" for thread in range(3 * LANES_OF_A_CHAT)), "answer slack quiet /1")
    started = []

    async def attempt(job):
        started.append(job.lane.split()[2])
        await asyncio.Event().wait()

    await start(attempt)
    await eventually(lambda: "quiet" in started)
    assert started.count("loud") == LANES_OF_A_CHAT
