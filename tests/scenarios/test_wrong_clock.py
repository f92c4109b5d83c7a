from datetime import datetime, timedelta

from kg.store.future_marks import LAST_DECAY
from tests.waiting import eventually


async def test_after_a_clock_that_was_a_year_ahead_is_corrected_everything_goes_on(slack):
    scene, store = slack, slack.store
    await scene.say(scene.team, scene.ben, "Lunch is at noon")
    await scene.command(scene.team, scene.ana, "remind", "every day at 8 to water the fig")
    [chat], [reminder] = await store.chats.groups("slack"), await store.schedules.coming("reminder")
    ben = await store.people.find("slack", scene.ben.id)

    async def marks():
        decayed = await store.meta.get(LAST_DECAY)
        return [
            (await store.schedules.get(reminder.id)).next_at,
            (await store.cursors.get(chat.id)).heard_until,
            (await store.people.find("slack", scene.ben.id)).forgotten_until,
            datetime.fromisoformat(decayed),
        ]

    async def all_are(ahead):
        return all((mark > reminder.next_at + timedelta(days=30)) == ahead for mark in await marks())

    await eventually(lambda: store.meta.get(LAST_DECAY))
    scene.clock.advance(days=365)
    await scene.kith.memory.forgetting.people([ben.id])
    await eventually(lambda: all_are(ahead=True))
    await eventually(
        lambda: "water the fig" in scene.world.shown[-1].text and "Reminder:" in scene.world.shown[-1].text
    )
    await scene.settled()
    scene.clock.advance(days=-365)
    await eventually(lambda: all_are(ahead=False))

    await scene.say(scene.team, scene.ben, "I am back")
    assert await scene.stored("I am back")
    shown = len(scene.world.shown)
    scene.clock.set(reminder.next_at)
    await eventually(lambda: any("water the fig" in message.text for message in scene.since(shown)))
