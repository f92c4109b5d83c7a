"""Going back to a backup, as the people in a chat see it."""

import asyncio

from kg.store.store import open_store
from tests.waiting import eventually


async def test_after_a_restore_the_gap_is_filled_and_no_old_reply_reminder_or_digest_is_sent(stage, kith):
    scene = await stage("slack")
    await scene.cast()
    await scene.start()
    team, ana = scene.team, scene.ana
    await scene.command(team, scene.mo, "digest", "daily 09:00")
    await scene.command(team, ana, "remind", "me in 2 hours to water the plants")
    await scene.say(team, ana, "We decided to paint the wall.")
    scene.model.stall()
    await scene.world.say(team, ana, "what did we decide?", mention=True)
    await eventually(lambda: scene.model.stalled)
    await scene.stop()
    async with open_store(scene.instance.database) as store:
        for kind in ("digest", "reminder"):
            [schedule] = await store.schedules.coming(kind)
            await store.schedules.move_on(schedule, scene.clock())
    backup = (await asyncio.to_thread(kith, "backup", "--json")).json["path"]

    async def schedules_are_done():
        return len(await scene.store.schedules.runs.last()) == 2 and not await scene.store.schedules.runs.open()

    shown = len(scene.world.shown)
    await scene.start()
    await scene.ask(team, scene.ben, "and which colour?")
    await scene.world.delete(team, await scene.say(team, ana, "Something that I regret."))
    await eventually(schedules_are_done)
    await scene.flush()
    assert len(scene.since(shown)) == 4
    await scene.stop()

    assert (await asyncio.to_thread(kith, "restore", backup, "--yes")).status == 0
    shown = len(scene.world.shown)
    await scene.start()
    await eventually(lambda: scene.stored("which colour"))
    await eventually(schedules_are_done)
    await scene.flush()
    assert (scene.since(shown), await scene.stored("regret")) == ([], [])
