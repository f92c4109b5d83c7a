"""Routines and watches."""

import pytest

from bot.turn.context import SILENCE
from kg.store.turns.usage import Spent
from tests.standins import tracker
from tests.waiting import eventually


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    monkeypatch.setattr("bot.runtime.scheduler.LOOK_SECONDS", 0.03)


async def come_due(scene, kind):
    """Returns what was shown for the next run."""
    [schedule], shown = await scene.store.schedules.coming(kind), len(scene.world.shown)
    scene.clock.set(max(schedule.next_at, scene.clock()))

    async def is_over():
        moved_on = (await scene.store.schedules.get(schedule.id)).next_at > schedule.next_at
        return moved_on and not await scene.store.schedules.runs.open()

    await eventually(is_over)
    return "\n".join(message.text for message in scene.since(shown))


async def test_a_routine_runs_once_for_each_time_with_the_chats_audience_and_may_stay_silent(scene):
    team, wish = scene.team, "every monday at 9, check what is overdue and post it"
    await scene.say(team, scene.ben, "The overdue report is with Dana.")
    await scene.say(scene.direct[scene.mo], scene.mo, "My overdue bill is from Vargazzi.")
    assert "moderator" in (await scene.ask(team, scene.ana, wish)).text
    assert "every Monday at 09:00" in (await scene.ask(team, scene.mo, wish)).text
    assert not await scene.store.schedules.coming("routine")
    await scene.ask(team, scene.mo, "yes")

    scene.model.call("propose_memory", text="Anything").say("Dana has the report [1].")
    assert "Dana has the report" in await come_due(scene, "routine")
    prompt = scene.model.requests[-1].text
    assert "with Dana" in prompt and SILENCE in prompt and "nobody is there" in prompt and "Vargazzi" not in prompt
    await scene.restart()
    scene.model.say(SILENCE)
    assert await come_due(scene, "routine") == ""
    assert scene.seen_by_all(team).count("Dana has the report") == 1

    [routine] = await scene.store.schedules.coming("routine")
    assert "check what is overdue" in (await scene.command(team, scene.ana, "routine")).text
    assert "moderator" in (await scene.command(team, scene.ana, "routine", f"remove {routine.id}")).text
    await scene.command(team, scene.mo, "routine", f"remove {routine.id}")
    assert not await scene.store.schedules.coming("routine")


async def test_a_routine_that_the_model_worded_has_only_safe_tools_and_stops_at_the_cap(stage, tmp_path):
    scene = await stage("slack")
    await scene.cast()
    scene.configure(tools={"servers": {"tracker": tracker.settings(tmp_path / "log", safe=["search"])}})
    scene.configure(defaults={"tools": ["tracker"]})
    await scene.start()
    scene.model.call("propose_routine", prompt="Look for open tickets.", when="every Friday at 16:00").say("Shall I?")
    await scene.ask(scene.team, scene.mo, "could you look for open tickets every friday at 4pm?")
    await scene.ask(scene.team, scene.mo, "confirm")
    scene.model.call("tracker__search", query="open").say("OPS-7 is open.")
    assert "OPS-7 is open" in await come_due(scene, "routine")
    assert [name for name in scene.model.requests[-1].tools if "tracker" in name] == ["tracker__search"]

    scene.configure(usage={"daily_cost": 0.01})
    await scene.restart()
    due, requests = (await scene.store.schedules.coming("routine"))[0].next_at, len(scene.model.requests)
    await scene.store.usage.add(due.date(), None, None, "reply", "some model", Spent(1, 1, 1, 5.0))
    assert await come_due(scene, "routine") == "" and len(scene.model.requests) == requests
    assert [run.state for run in (await scene.store.schedules.runs.last()).values()] == ["failed"]


async def test_a_watch_tells_its_owner_in_private_only_what_they_may_hear_and_not_too_often(scene):
    team, ana = scene.team, scene.ana
    hr = await scene.group("hr", [scene.olga, scene.ben], private=True)
    await scene.say(team, ana, "Good morning")
    await scene.say(team, scene.ben, "The old Northwind contract is in the attic.")
    scene.clock.advance(minutes=1)
    assert "in private" in (await scene.ask(team, ana, "tell me when anyone mentions the Northwind contract")).text
    scene.clock.advance(seconds=5)
    await scene.say(hr, scene.ben, "The Northwind contract is being cancelled.")
    await scene.say(team, scene.ben, "Northwind sent flowers.")
    await scene.say(team, ana, "I mentioned the Northwind contract myself.")
    assert await come_due(scene, "watch") == ""

    await scene.say(team, scene.ben, "Both contracts with northwind are signed!")
    told = await come_due(scene, "watch")
    assert "are signed" in told and "1×" in told and scene.world.shown[-1].room == scene.direct[ana].id
    await scene.say(team, scene.ben, "The Northwind contract needs a stamp.")
    assert await come_due(scene, "watch") == ""
    scene.clock.advance(minutes=30)
    told = await come_due(scene, "watch")
    assert "needs a stamp" in told and "are signed" not in told
    assert not scene.model.requests

    await scene.command(scene.direct[ana], ana, "forgetme")
    await scene.command(scene.direct[ana], ana, "confirm")
    assert not await scene.store.schedules.coming("watch")


async def test_watches_and_routines_are_set_and_ended_in_plain_words_and_never_by_a_guess(stage):
    scene = await stage("telegram")
    await scene.cast()
    await scene.start()

    async def after(kind, *texts):
        for text in texts:
            await scene.ask(scene.team, scene.mo, text)
        return sorted(one.text for one in await scene.store.schedules.coming(kind))

    wanted = ["Northwind contract", "Northwind invoices", "budget", "outage"]
    assert await after("watch", *(f"watch {words}" for words in wanted)) == wanted
    for unclear in ("remove Northwind", "remove lunch", "off", "remove"):
        assert "nothing is removed" in (await scene.command(scene.team, scene.mo, "watch", unclear)).text
    assert await after("watch", "show my watches") == wanted
    assert await after("watch", "stop watching the invoice", "unwatch outage") == ["Northwind contract", "budget"]
    assert await after("watch", "delete all my watches") == []

    assert await after("routine", "routine add every monday 9am, list overdue tasks", "stop", "confirm") == []
    assert await after("routine", "routine add every monday 9am, list overdue tasks", "yes") == ["list overdue tasks"]
    assert "moderator" in (await scene.ask(scene.team, scene.ana, "remove all routines")).text
    assert await after("routine", "routines", "routine remove overdue") == []
    assert not scene.model.requests

    for talk in ("watch out, the build is broken", "watch this", "stop watching the clock", "routine stop signs"):
        assert (await scene.ask(scene.team, scene.mo, talk)).request
    assert await after("watch") == []
