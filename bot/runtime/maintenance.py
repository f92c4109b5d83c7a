"""The work that nobody asks for: clearing what was forgotten out of the files, decay, and tidying the queues."""

import asyncio
import logging
from datetime import datetime, timedelta

from apscheduler.triggers.cron import CronTrigger

from bot.app import Kith
from bot.config.schema import Config
from bot.outbound.outbox import OUTPUT_LANE, OUTPUT_LIFE
from kg.language.times.recurrence import next_after
from kg.memory.decay import Decayed, decay
from kg.memory.memory import Memory
from kg.store.future_marks import LAST_DECAY, TOLERANCE, pull_back

log = logging.getLogger(__name__)

TIDY_SECONDS = 10
SCRUB_SECONDS = 2
# A scrub reads the whole database, so a large one is scrubbed less often.
SCRUB_REST_FACTOR = 100
LONGEST_SCRUB_REST_SECONDS = 360
# Longer than any platform goes on redelivering an event.
KEYS_KEPT_FOR = timedelta(days=3)
CLOCK_SECONDS = 1
DECAY_HOUR = 4
HEARTBEAT_FILE = "alive"


async def keep_scrubbed(kith: Kith) -> None:
    now = asyncio.get_running_loop().time
    while True:
        started = now()
        done = await kith.memory.forgetting.scrub()
        rest = min((now() - started) * SCRUB_REST_FACTOR, LONGEST_SCRUB_REST_SECONDS) if done else TIDY_SECONDS
        await asyncio.sleep(max(rest, SCRUB_SECONDS))


async def keep_embedded(kith: Kith) -> None:
    while True:
        await kith.memory.recall.catch_up()
        await asyncio.sleep(TIDY_SECONDS)


async def keep_tidy(kith: Kith) -> None:
    store = kith.store
    while True:
        now = kith.clock()
        async with store.transaction():
            await store.inbox.prune(now - KEYS_KEPT_FOR)
            await store.outbox.prune(now - KEYS_KEPT_FOR)
            await store.proposals.prune(now)
            if await store.outbox.expire(OUTPUT_LANE, now - OUTPUT_LIFE, now):
                await kith.memory.forgetting.owe_scrub()
        await kith.shared_files.retry(now)
        await kith.alerts.learn_owners()
        await asyncio.to_thread((kith.instance.home / HEARTBEAT_FILE).touch)
        await asyncio.sleep(TIDY_SECONDS)


async def follow_clock(kith: Kith) -> None:
    """At the start, and whenever the clock is put back."""
    latest = None
    while True:
        now = kith.clock()
        if latest is None or now < latest - TOLERANCE:
            async with kith.store.transaction():
                for schedule in await pull_back(kith.store, now):
                    if schedule.cron:
                        await kith.store.schedules.move_on(schedule, next_after(schedule.cron, schedule.zone, now))
        latest = now
        await asyncio.sleep(CLOCK_SECONDS)


async def decay_nightly(kith: Kith) -> None:
    """A night that was missed is made up for at the next start."""
    trigger = CronTrigger(hour=DECAY_HOUR, timezone=kith.config.defaults.zone)
    while True:
        now, last = kith.clock(), await kith.store.meta.get(LAST_DECAY)
        due = last is not None and trigger.get_next_fire_time(None, datetime.fromisoformat(last)) <= now
        if due:
            went = await run_decay(kith.memory, kith.config)
            log.info(
                "Decay took %d facts, %d entities, %d expired messages and %d chats.",
                *(len(went.facts), went.entities, sum(went.messages.values()), len(went.chats)),
            )
        if due or last is None:
            await kith.store.meta.set(LAST_DECAY, (now + timedelta(seconds=1)).isoformat())
        await asyncio.sleep(SCRUB_SECONDS)


async def run_decay(memory: Memory, config: Config, *, dry_run: bool = False) -> Decayed:
    settings = config.memory
    return await decay(
        memory,
        delete_after=timedelta(days=max(settings.delete_days, settings.fade_days)),
        purge_after=timedelta(days=settings.removed_chat_days),
        dry_run=dry_run,
    )
