"""Without a slash, words are a command only if their arguments make sense for it."""

from dataclasses import replace
from datetime import UTC, datetime

from adapters.cli import wiring
from bot.access.rules import Rank
from bot.commands import as_command
from bot.events import Edited, Posted
from bot.inbound.changes import take_back
from bot.jobs import CommandJob, job
from bot.runtime.session import Session
from kg.types.identity import Account, Place

TALK = (
    "forget it, whats the offsite date",
    "forget the budget, where do we meet?",
    "forget the budget and tell me a joke",
    "forget about it, never mind",
    "forget that",
    "share price",
    "block party",
    "unblock drains",
    "language barrier",
    "model trains",
    "expert opinion",
    "playbooks galore",
    "allow access",
    "allow group discounts",
    "deny everything",
    "timezone confusion",
    "my timezone is messed up",
    "retention 5 stars",
    "backfill this trench",
    "pin cushion",
    "topic sentence",
    "list comprehension",
    "who paid",
    "who dunnit",
    "persona non grata",
    "bots taking over",
    "memories fade",
    "digest monthly reports for me",
    "routine maintenance, is it due?",
    "kg of flour in cups",
    "done deal, thanks",
    "todo bien",
    "add todo comments to the parser",
    "todo remove duplicates",
    "show me the price list",
    "забудь про это",
    "what did i miss this time",
    "catch me up on everything",
)


async def test_talk_that_begins_like_a_command_is_answered(slack):
    await slack.say(slack.team, slack.olga, "Morning")
    chat, owner = (
        await slack.store.chats.find("slack", slack.team.id),
        await slack.store.people.find("slack", slack.olga.id),
    )
    for rank in (Rank.OWNER, Rank.MEMBER):
        session = Session(slack.kith, chat, owner, None, rank)
        assert [text for text in TALK if not (await session.say(text)).answer] == []
        assert (await slack.store.chats.get(chat.id)).settings == {}
        await slack.kith.memory.forgetting.chat(chat)
        slack.clock.advance(hours=2)


async def test_it_is_stored_and_answered_on_a_platform_and_a_slash_always_gives_the_command(scene):
    for person, text in ((scene.olga, "share price"), (scene.ana, "block party"), (scene.mo, "list comprehension")):
        asked = await scene.ask(scene.team, person, text)
        assert asked.text == "Hello from the stand-in."
        assert len(await scene.stored(text)) == 1
    assert (await scene.command(scene.team, scene.olga, "share", "price")).request is None


async def test_the_same_words_are_commands_where_they_name_something(slack):
    await slack.say(await slack.group("price", slack.people), slack.ben, "The cushion is on the sofa")
    await slack.say(slack.team, slack.ben, "The cushion is red")
    for text, shown in (
        ("share price", "price"),
        ("pin cushion", "Pinned"),
        ("block Ben", "Ben is blocked"),
        ("timezone Lisbn", "Europe/Lisbon"),
        ("bots Deploy Bot, github", "Deploy Bot, github"),
        ("forget the cushion, will you?", "forget"),
        ("forget my address, 12 Elm Street", "nothing is forgotten"),
        ("language italiano", ": it"),
    ):
        assert shown in (await slack.ask(slack.team, slack.olga, text)).text, text
    assert "every Monday" in (await slack.ask(slack.team, slack.mo, "routine every Monday at 9, list what is due")).text
    assert "moderator" in (await slack.ask(slack.team, slack.ana, "language German")).text
    assert not slack.model.requests


async def test_so_are_everyday_wordings_in_other_languages(slack):
    await slack.say(slack.team, slack.olga, "La llave del trastero es azul")
    await slack.say(slack.team, slack.olga, "Ключ от дачи под ковриком")
    for text, shown in (
        ("часовой пояс Москва", "Europe/Moscow"),
        ("resumen diario a las 8", "08:00"),
        ("ежедневная сводка в 7", "07:00"),
        ("olvida lo del trastero", "azul"),
        ("забудь про ключ от дачи", "ковриком"),
    ):
        assert shown in (await slack.ask(slack.team, slack.olga, text)).text, text
    assert not slack.model.requests


async def test_a_member_cannot_tell_from_it_which_groups_there_are(slack):
    await slack.say(await slack.group("layoffs", [slack.olga], private=True), slack.olga, "Hello")
    assert (await slack.ask(slack.team, slack.ana, "share layoffs")).text == "Hello from the stand-in."


async def test_talk_of_someone_who_opted_out_is_not_stored(slack):
    await slack.command(slack.team, slack.ana, "optout")
    await slack.ask(slack.team, slack.ana, "block party")
    assert not await slack.stored("party")
    assert not slack.model.requests


async def test_asking_what_was_missed_is_a_catch_up_of_that_time_or_chat(stage):
    scene = await stage("slack")
    await scene.cast()
    scene.env = {name: value for name, value in scene.env.items() if name not in scene.model.env}
    scene.clock.set(datetime(2027, 3, 3, 12, tzinfo=UTC))
    await scene.start()
    product, secret = await scene.group("product", scene.people), await scene.group("hr", [scene.olga], private=True)
    await scene.say(scene.team, scene.mo, "We decided to use Postgres for billing")
    await scene.say(secret, scene.olga, "We decided to hire Ilse for the design work")
    scene.clock.advance(days=6)
    await scene.say(product, scene.mo, "We decided to use Figma for the mockups")

    async def told(room, text):
        shown = (await scene.ask(room, scene.ana, text)).text
        return [word for word in ("What you missed", "Postgres", "Figma", "Ilse") if word in shown]

    assert await told(scene.team, "what did i miss last week") == ["What you missed", "Postgres"]
    for text in ("catch me up on #product", "what have I missed in product since Monday?"):
        for room in (scene.team, scene.direct[scene.ana]):
            assert await told(room, text) == ["What you missed", "Figma"], text
    for name in ("#hr", "#nowhere"):
        assert "I know no group" in (await scene.ask(scene.team, scene.ana, f"catch me up on {name}")).text


async def test_talk_that_is_edited_before_it_is_told_from_a_command_is_stored_as_edited(slack):
    place, ana = Place("slack", slack.team.id, False), Account("slack", slack.ana.id, "Ana")
    first = Posted(place=place, sender=ana, id="1.1", time=slack.clock(), text="block Vargazzi", mentions_kith=True)
    await slack.stop()
    async with wiring.open_kith(slack.instance) as kith:
        waiting = CommandJob(as_command(first, kith.memory.languages))
        await kith.store.inbox.add([job(f"slack {place.id} 1.1/command", "slack", "command", waiting)], slack.clock())
        edit = Edited(message=replace(first, text="block party"), time=slack.clock())
        await take_back(kith.memory, await kith.store.chats.ensure(place), edit)
    await slack.start()
    await slack.settled()
    assert [message.text for message in await slack.stored()] == ["block party"]
