import asyncio

from kg.store.turns.usage import Spent
from tests.waiting import eventually


async def test_each_chat_has_its_own_persona_model_and_playbooks(scene):
    team, mo = scene.team, scene.mo
    await scene.command(team, mo, "persona", "Speak like a lighthouse keeper.")
    await scene.command(team, mo, "playbooks", "meeting-notes")
    assert "Choose from" in (await scene.command(team, mo, "model", "gpt-nonsense")).text
    await scene.command(team, mo, "model", "claude-haiku-5-5")
    here = (await scene.ask(team, scene.ana, "what now?")).request
    there = (await scene.ask(scene.direct[scene.ana], scene.ana, "what now?")).request
    assert [("lighthouse" in r.system, "Playbook" in r.system, "haiku" in r.body["model"]) for r in (here, there)] == [
        (True, True, True),
        (False, False, False),
    ]


async def test_a_group_keeps_its_time_zone_and_a_direct_chat_its_persons(slack):
    assert "Europe/Berlin" in (await slack.command(slack.team, slack.ana, "timezone", "Europe/Berln")).text
    await slack.command(slack.team, slack.ana, "timezone", "asia/kolkata")
    await slack.command(slack.team, slack.mo, "timezone", "chat Europe/Berlin")
    assert "(Europe/Berlin)" in (await slack.ask(slack.team, slack.ana, "what time is it?")).prompt
    assert "(Asia/Kolkata)" in (await slack.ask(slack.direct[slack.ana], slack.ana, "what time is it?")).prompt


async def test_owners_are_warned_once_and_past_the_cap_kith_answers_from_memory(stage, platform):
    scene = await stage(platform)
    await scene.cast()
    scene.configure(usage={"prices": {"claude-sonnet-5-6": {"input": 1_000, "output": 0}}, "daily_cost": 0.1})
    await scene.start()
    await scene.say(scene.team, scene.ben, "The spare key is in locker ZK7731.")
    assert (await scene.ask(scene.team, scene.ana, "hello there?")).request
    capped = await scene.ask(scene.team, scene.ana, "where is the spare key?")
    assert (capped.request, "ZK7731" in capped.text, "cap is reached" in capped.text) == (None, True, True)
    assert scene.seen_by_all(scene.direct[scene.olga]).count("today's spending cap") == 1
    usage = (await scene.command(scene.team, scene.mo, "usage")).text
    assert "Ana: " in usage and "$" in usage
    scene.clock.advance(days=1)
    assert (await scene.ask(scene.team, scene.ana, "and today?")).request


async def test_an_unknown_price_shows_as_unknown_and_is_capped_in_tokens(stage, kith):
    scene = await stage("slack")
    await scene.cast()
    scene.configure(
        models={"providers": [scene.model.provider | {"model": "claude-opus-5-6"}]}, usage={"daily_tokens": 100}
    )
    scene.model.models.append("claude-opus-5-6")
    await scene.start()
    assert [bool((await scene.ask(scene.team, scene.ana, "hello?")).request) for _ in range(2)] == [True, False]
    assert "cost unknown" in (await scene.command(scene.team, scene.ana, "usage")).text
    usage = (await asyncio.to_thread(kith, "usage", "--json")).json
    assert (usage["total"]["cost"], usage["by_chat"][0]["chat"], usage["by_person"][0]["person"]) == (
        None,
        "team",
        "Ana",
    )


async def test_digests_keep_their_share_of_the_cap(slack):
    meter = slack.kith.meter
    await slack.store.usage.add(meter.today(), None, None, "reply", "any", Spent(cost=9.5))
    assert (await meter.within_caps("reply"), await meter.within_caps("digest")) == (False, True)


async def test_one_person_is_limited_by_the_hour_and_others_are_not(stage):
    scene = await stage("slack")
    await scene.cast()
    scene.configure(usage={"answers_per_hour": 1})
    await scene.start()
    asks = [await scene.ask(scene.team, person, "hello?") for person in (scene.ana, scene.ana, scene.ben)]
    assert [bool(asked.request) for asked in asks] == [True, False, True]
    scene.clock.advance(minutes=61)
    assert (await scene.ask(scene.team, scene.ana, "hello?")).request


async def test_a_failing_key_gives_the_asker_a_notice_and_the_owner_one_message(scene):
    scene.model.key = "another"
    for _ in range(2):
        assert "refuses my key" in (await scene.ask(scene.team, scene.ana, "hello?")).text
    assert scene.seen_by_all(scene.direct[scene.olga]).count("provider claude is failing") == 1
    status = (await scene.command(scene.team, scene.olga, "status")).text
    assert f"{scene.world.platform}: connected" in status and "outbox: 0 waiting" in status


async def test_a_full_disk_is_not_acknowledged_and_the_owner_hears_of_it_once(stage):
    scene = await stage("telegram")
    await scene.cast()
    await scene.start()
    await scene.flush()
    database = scene.store.database
    async with database.transaction():
        await database.all("PRAGMA max_page_count = 1")
    lost = [await scene.world.say(scene.team, scene.ana, f"{number} " + "long " * 790) for number in range(30)]
    await eventually(lambda: "can't write to my database" in scene.seen_by_all(scene.direct[scene.olga]))
    assert (scene.team.id, lost[-1]) not in scene.world.acknowledged
    async with database.transaction():
        await database.all("PRAGMA max_page_count = 1000000")
    await scene.arrived(scene.team, lost[-1])
    assert len(await scene.stored("long")) == 30
    assert scene.seen_by_all(scene.direct[scene.olga]).count("can't write") == 1
