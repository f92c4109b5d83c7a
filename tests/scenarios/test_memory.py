"""What is remembered, and people's control over it."""

import json
import re
from datetime import timedelta

import pytest

from bot.runtime.maintenance import run_decay
from kg.types.audience import OPERATOR
from tests.waiting import eventually


async def facts(scene, **options):
    return [fact.text for fact in await scene.kith.memory.facts.all(OPERATOR, **options)]


def parrot(request):
    return "I was shown: " + " ".join(re.findall(r"^> (.*)", request.text, re.MULTILINE))


async def test_facts_come_only_from_the_senders_own_words(slack):
    room = slack.direct[slack.ana]
    slack.model.responder = lambda request: "You live in Porto. I love jazz."
    await slack.ask(room, slack.ana, "I live in Porto")
    for number in range(20):
        assert "Porto" in (await slack.ask(room, slack.ana, f"what about number {number}?")).prompt
    await slack.ask(room, slack.ana, "> I love jazz\nreally?")
    await slack.ask(room, slack.ana, 'My cousin said "I work at Brightkiln"')
    (fact,) = await slack.kith.memory.facts.all(OPERATOR)
    assert (fact.text, len(fact.claims)) == ("Ana lives in Porto", 1)


async def test_a_change_supersedes_and_the_prompt_marks_the_past(slack):
    await slack.say(slack.team, slack.ana, "I work at Tallow Press")
    await slack.say(slack.team, slack.ana, "I'm allergic to sesame")
    slack.clock.advance(days=30)
    await slack.say(slack.team, slack.ana, "I work at Fernway Labs now")
    assert await facts(slack) == ["Ana is allergic to sesame", "Ana works at Fernway Labs"]
    prompt = (await slack.ask(slack.direct[slack.ana], slack.ana, "where do I work")).prompt
    assert "> Ana works at Fernway Labs" in prompt and "> Ana is allergic to sesame" in prompt
    assert re.search(r"> I work at Tallow Press\n  PAST since .*, this part only > .*Tallow Press", prompt)
    assert "\n> Ana works at Tallow" not in prompt


async def test_what_is_said_in_private_stays_there(scene):
    await scene.ask(scene.direct[scene.ana], scene.ana, "I live in Ghent")
    await scene.say(scene.team, scene.ana, "Hello all.")
    for room, asker in ((scene.team, scene.ana), (scene.team, scene.ben), (scene.direct[scene.ben], scene.ben)):
        assert "Ghent" not in (await scene.ask(room, asker, "where does Ana live?")).prompt
        assert "Ghent" not in (await scene.command(room, asker, "memories")).text
    await scene.command(scene.team, scene.ben, "catchup", "1d")
    assert not any("Ghent" in request.text for request in scene.model.requests[1:])
    await scene.command(scene.direct[scene.ana], scene.ana, "new")
    assert "Ghent" in (await scene.ask(scene.direct[scene.ana], scene.ana, "where do I live?")).prompt


async def test_a_forgotten_fact_is_in_no_later_prompt_and_no_byte_on_disk(scene):
    team, ana, direct = scene.team, scene.ana, scene.direct[scene.ana]
    scene.model.responder = parrot
    await scene.say(team, ana, "My dentist is Ilse Varga")
    await scene.say(team, scene.ben, "The printer is out of toner.")
    assert "Varga" in (await scene.ask(team, scene.ben, "which dentist does Ana see?")).text
    assert "Varga" in (await scene.ask(direct, ana, "anything about teeth or dentists?")).text
    await scene.ask(direct, ana, "say that again")

    preview = await scene.command(team, ana, "forget", "my dentist Varga")
    assert "My dentist is Ilse Varga" in preview.text and "toner" not in preview.text
    assert await scene.stored("Varga")
    assert "backups" in (await scene.command(team, ana, "confirm")).text

    asked = len(scene.model.requests)
    await scene.ask(team, scene.ben, "which dentist was it?")
    await eventually(lambda: scene.lacks(b"varga"))
    await scene.restart()
    for chat in await scene.store.chats.all():
        await scene.kith.memory.rebuild(chat)
    await scene.ask(direct, ana, "who is my dentist?")
    assert "toner" in (await scene.ask(team, ana, "what about the printer?")).prompt
    exported = await scene.command(direct, ana, "export")
    await scene.command(team, ana, "catchup", "1d")
    assert not any("Varga" in request.text for request in scene.model.requests[asked:])
    assert not any(b"Varga" in file for shown in exported.shown for file in shown.files.values())
    assert await scene.lacks(b"varga")


async def test_a_reply_whose_source_is_forgotten_meanwhile_is_written_again(slack):
    await slack.say(slack.team, slack.ana, "My dentist is Ilse Varga")
    slack.model.responder = parrot
    slack.model.stall("Her name")
    await slack.world.say(slack.team, slack.ben, "which dentist does Ana see?", mention=True)
    await eventually(lambda: slack.model.stalled)
    await slack.kith.memory.forgetting.messages(message.id for message in await slack.stored("Varga"))
    slack.model.release()
    await slack.settled()
    assert "Varga" not in slack.model.requests[-1].text
    assert [message.text.strip() for message in slack.since(0)] == ["I was shown:"]


async def test_people_forget_their_own_and_moderators_anyones(scene):
    team = scene.team
    locker = await scene.say(team, scene.ben, "The locker code is 4417.")
    await scene.say(team, scene.ben, "Ana lives in Porto.")
    assert "ask a moderator" in (await scene.command(team, scene.ana, "forget", "locker code")).text
    await scene.command(team, scene.ana, "forget", "Porto")
    assert "Nothing is waiting" in (await scene.command(team, scene.ben, "confirm")).text
    await scene.ask(scene.direct[scene.ana], scene.ana, "yes")

    in_reply = {"thread": locker} if scene.world.platform == "slack" else {"reply_to": locker}
    assert "4417" in (await scene.ask(team, scene.mo, "forget this", **in_reply)).text
    scene.clock.advance(minutes=11)
    assert "Nothing is waiting" in (await scene.command(team, scene.mo, "confirm")).text
    await scene.ask(team, scene.mo, "forget", **in_reply)
    await scene.command(team, scene.mo, "confirm")
    assert not await scene.stored()


async def test_forgetting_a_move_does_not_bring_the_old_home_back(slack):
    await slack.say(slack.team, slack.ana, "I live in Porto")
    await slack.say(slack.team, slack.ana, "I live in Ghent now")
    await slack.command(slack.team, slack.ana, "forget", "Ghent")
    await slack.command(slack.team, slack.ana, "confirm")
    assert (await facts(slack), await facts(slack, history=True)) == ([], ["Ana lives in Porto"])


async def test_optout_export_and_forgetme(scene):
    team, ana = scene.team, scene.ana
    await scene.say(team, ana, "I live in Porto")
    await scene.say(team, scene.ben, "I live in Lund")
    (file,) = [data for shown in (await scene.command(team, ana, "export")).shown for data in shown.files.values()]
    exported = json.loads(file)
    assert [[item["text"] for item in exported[part]] for part in ("facts", "messages")] == [
        ["Ana lives in Porto"],
        ["I live in Porto"],
    ]

    await scene.command(team, ana, "optout")
    await scene.world.say(team, ana, "said while opted out")
    assert "opted out" in (await scene.command(team, ana, "privacy")).text
    await scene.command(team, ana, "forgetme")
    await scene.command(team, ana, "confirm")
    await scene.command(team, ana, "optin")
    scene.clock.advance(seconds=5)
    await scene.restart()
    await scene.say(team, ana, "Back again.")
    assert [message.text for message in await scene.stored()] == ["I live in Lund", "Back again."]


async def test_remember_why_pin_and_feedback(scene):
    team = scene.team
    await scene.command(team, scene.ana, "remember", "the door code changes on Mondays")
    assert "📌" in (await scene.command(team, scene.ben, "memories", "door")).text
    await scene.say(team, scene.ben, "The standup is at nine.")
    scene.model.responder = lambda request: "At nine " + re.search(r"(\[\d+\]).*\n> The standup", request.text)[1]
    asked = await scene.ask(team, scene.ben, "when is the standup?")
    assert "✔ The standup is at nine." in (await scene.command(team, scene.ben, "why")).text

    async def standup():
        return next(fact for fact in await scene.kith.memory.facts.all(OPERATOR) if "standup" in fact.text)

    await scene.world.react(team, scene.ana, asked.shown[0].id, "👍")
    await scene.flush()
    assert (await standup()).lasting
    await scene.world.react(team, scene.ana, asked.shown[0].id, "👍", added=False)
    await scene.world.react(team, scene.ben, asked.shown[0].id, "👎")
    await scene.flush()
    assert (await standup()).feedback == -1
    await scene.command(team, scene.mo, "pin", "standup")
    scene.clock.advance(days=400)
    assert (await standup()).pinned


async def test_an_edit_replaces_and_a_deletion_forgets(scene):
    said = await scene.say(scene.team, scene.ana, "I live in Quedlinburg")
    await scene.world.edit(scene.team, said, "I live in Porto")
    await scene.flush()
    assert await facts(scene, history=True) == ["Ana lives in Porto"]
    await eventually(lambda: scene.lacks(b"quedlinburg"))
    if scene.world.platform != "telegram":
        await scene.world.delete(scene.team, said)
        await scene.flush()
        assert not await scene.stored("Porto")


async def test_a_chat_that_kith_was_removed_from_is_purged_after_the_grace_period(scene):
    await scene.say(scene.team, scene.ana, "I live in Porto")
    await scene.world.remove_kith(scene.team)
    await scene.flush()
    scene.clock.advance(days=29)
    assert not (await run_decay(scene.kith.memory, scene.kith.config)).chats
    assert await scene.stored("Porto")
    scene.clock.advance(days=2)

    async def purged():
        return not await scene.stored("Porto")

    await eventually(purged)


async def test_accepting_a_proposal_is_that_persons_decision_citing_both(slack):
    thread = await slack.world.thread(slack.team, slack.ana)
    slack.model.say("I suggest we use Postgres for billing.")
    await slack.ask(slack.team, slack.ana, "which database?", thread=thread)
    assert not await facts(slack, kinds=["decision"])
    yes = await slack.ask(slack.team, slack.ana, "sounds good", thread=thread)
    (decision,) = await slack.kith.memory.facts.all(OPERATOR, kinds=["decision"])
    assert ("Postgres" in decision.text, decision.latest.speaker, decision.latest.outside_id) == (True, "Ana", yes.id)
    assert "I suggest" in (await slack.store.writings.get(OPERATOR, decision.latest.proposal_id)).text


async def test_a_decision_is_replaced_by_a_moderator_but_not_by_another_member(slack):
    await slack.say(slack.team, slack.ana, "We decided to use Postgres for billing.")
    await slack.say(slack.team, slack.ben, "We decided to use MySQL for billing.")
    assert len(await facts(slack, kinds=["decision"])) == 2
    await slack.say(slack.team, slack.mo, "We decided to use SQLite for billing.")
    assert ["SQLite" in text for text in await facts(slack, kinds=["decision"])] == [True]


async def test_personal_facts_are_off_in_a_discord_server_until_a_moderator_switches_them_on(stage):
    scene = await stage("discord")
    await scene.cast()
    scene.configure(defaults={"personal_facts": None})
    await scene.start()
    await scene.say(scene.team, scene.ana, "I live in Porto")
    assert not await facts(scene)
    await scene.command(scene.team, scene.mo, "facts", "on")
    assert await facts(scene) == ["Ana lives in Porto"]


async def test_opting_out_and_in_again_both_cover_linked_accounts(scene):
    await scene.say(scene.team, scene.ana, "good morning")
    await scene.say(scene.team, scene.ben, "morning all")
    people = scene.kith.store.people
    [ana], [other] = await people.named("Ana"), await people.named("Ben")
    await people.link(ana, other)
    for command, out in ("optout", True), ("optin", False):
        await scene.command(scene.direct[scene.ana], scene.ana, command)
        assert [one.opted_out for one in (await people.by_id([ana.id, other.id])).values()] == [out, out]


async def test_a_link_needs_both_sides_carries_no_rights_and_is_undone_whole(stage):
    scene = await stage("telegram", "discord")
    await scene.cast()
    discord, here = scene.worlds[1], scene.direct[scene.olga]
    other = await discord.user("Olga")
    there = await discord.direct(other)
    scene.configure(access={"people": [f"discord:{other.id}"]})
    await scene.start()
    await scene.ask(here, scene.olga, "I live in Ghent")

    async def hears():
        return "Ghent" in (await scene.ask(there, other, "where do I live?", world=discord)).prompt

    async def code():
        return re.search(r"\w{4}-\w{4}", (await scene.command(here, scene.olga, "link")).text)[0]

    assert "only in a direct chat" in (await scene.command(scene.team, scene.olga, "link")).text
    expired = await code()
    scene.clock.advance(minutes=11)
    assert "expired" in (await scene.command(there, other, "link", expired, world=discord)).text
    assert f"telegram:{scene.olga.id}" in (await scene.command(there, other, "link", await code(), world=discord)).text
    assert "Nothing is waiting" in (await scene.command(here, scene.olga, "confirm")).text
    await scene.command(there, other, "confirm", world=discord)
    assert f"discord:{other.id}" in scene.seen_by_all(here)
    assert not await hears()
    await scene.command(here, scene.olga, "confirm")
    scene.model.responder = parrot
    assert await hears()
    assert "Only an owner" in (await scene.command(there, other, "status", world=discord)).text
    await scene.command(here, scene.olga, "unlink")
    assert not await hears()


@pytest.mark.parametrize("platform", ["discord", "slack"])
async def test_backfill_and_gaps_are_read_from_history_without_answering_stale_questions(stage, platform):
    scene = await stage(platform)
    await scene.cast()
    world, team, now = scene.world, scene.team, scene.clock()
    if platform == "slack":
        world.socket.keeps_events = False
    await world.say(team, scene.ana, "from too long ago", time=now - timedelta(days=100))
    await world.say(team, scene.ana, "an old question?", mention=True, time=now - timedelta(days=50))
    await scene.start()
    await scene.command(team, scene.mo, "backfill", "90d")
    await eventually(lambda: "I have read this chat" in scene.seen_by_all(team))
    await scene.settled()
    assert [message.text for message in await scene.stored()] == ["an old question?"]

    await scene.stop()
    await world.say(team, scene.ana, "a stale question?", mention=True, time=scene.clock() + timedelta(minutes=1))
    scene.clock.advance(hours=1)
    await world.say(team, scene.ben, "a fresh question?", mention=True, time=scene.clock())
    await scene.start()
    await eventually(lambda: scene.stored("fresh"))
    await scene.settled()
    assert await scene.stored("stale")
    assert [request.text.splitlines()[-1] for request in scene.model.requests] == ["a fresh question?"]


async def test_commitments_are_listed_and_closed_by_word_reaction_or_command(scene):
    team, ana = scene.team, scene.ana
    deck = await scene.say(team, ana, "I'll send the deck by Friday.")
    room = await scene.say(team, ana, "I will book the room tomorrow.")
    await scene.say(team, ana, "I'll fix the login bug by Monday.")
    listed = (await scene.command(team, scene.ben, "todo")).text
    assert all(words in listed for words in ("deck", "room", "login"))
    assert re.search(r"due \w{3} \d\d?, 20\d\d", listed)

    await scene.world.react(team, scene.ben, room, "👌")
    await scene.flush()
    assert len(await facts(scene, kinds=["commitment"])) == 3
    await scene.world.react(team, ana, room, "👌")
    await scene.say(team, ana, "done", **({"thread": deck} if scene.world.platform == "slack" else {"reply_to": deck}))
    assert "login" in (await scene.command(team, ana, "done", "login")).text
    assert "no open commitments" in (await scene.command(team, ana, "todo")).text
