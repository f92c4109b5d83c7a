import pytest

from bot.events import Address, Deleted, Membership, RightsChanged
from bot.platform import Part, RefusedError
from kg.types.identity import Account
from tests.standins.discord import model


@pytest.mark.parametrize(
    ("written", "read", "addressed"),
    [
        ("<@KITH>, who is <@BEN>?", "who is @Benno?", True),
        ("what now <@&ROLE>", "what now", True),
        ("ask <@!KITH> about <#OPEN> and <#SHUT>", "ask @Kith about #general and #channel", True),
        ("<@KITH>", "", True),
        ("type `<@KITH> a\\_b` there", "type `<@KITH> a\\_b` there", False),
        ("max\\_retries <a:party:12> </help:34>", "max_retries :party: /help", False),
        ("due <t:1772442000:R>", "due 2026-03-02 09:00 UTC", False),
        ("[notes](<https://example.org/a_b>)", "notes (https://example.org/a_b)", False),
        ("she wrote\n>>> I live\nin Rome", "she wrote\n> I live\n> in Rome", False),
    ],
)
async def test_markup_becomes_the_words_that_people_saw(scene, world, written, read, addressed):
    server = world.server
    server.nicknames[scene.ben.id] = "Benno"
    shut = await world.group("layoffs", [scene.ana], private=True)
    ids = {
        "KITH": server.kith,
        "ROLE": server.kith_role,
        "BEN": scene.ben.id,
        "OPEN": scene.general.id,
        "SHUT": shut.id,
    }
    for name, number in ids.items():
        written, read = written.replace(name, number), read.replace(name, number)
    message = await scene.heard(await world.say(scene.general, scene.ana, written))
    assert (message.text, message.mentions_kith) == (read, addressed)
    assert message.mentions == ((Account("discord", scene.ben.id, "Ben", "ben"),) if "Benno" in read else ())
    assert all(account.shown_name == "Benno" for account in message.mentions)


async def test_the_ping_of_a_reply_is_not_a_mention(scene, world):
    answer = await scene.platform.send(Address(scene.place(scene.general)), Part("Hi", "Hi"), "key")
    reply = await scene.heard(await world.say(scene.general, scene.ana, "thanks", reply_to=answer))
    assert (reply.reply_to, reply.replies_to_kith, reply.mentions_kith, reply.mentions) == (answer, True, False, ())


async def test_an_open_thread_belongs_to_its_channel_and_a_private_one_to_itself(scene, world):
    forum = await world.group("ideas", [scene.ana], kind=model.FORUM)
    post = await world.thread(forum, scene.ana, name="Dark mode")
    first = await scene.heard(await world.say(forum, scene.ana, "Please", thread=post, id=post))
    assert (first.place.id, first.place.name, first.thread, first.text) == (
        forum.id,
        "ideas",
        post,
        "Dark mode\nPlease",
    )
    assert first.link == f"https://discord.com/channels/{world.server.id}/{post}/{post}"

    private = await world.private_thread(scene.general, [scene.ana])
    secret = await scene.heard(await world.say(private, scene.ana, "psst"))
    assert (secret.place.id, secret.place.parent, secret.thread) == (private.id, scene.general.id, None)


async def test_a_webhook_is_a_bot_whose_embeds_are_its_text(scene, world):
    embed = {
        "type": "rich",
        "title": "Build failed",
        "url": "https://example.org/7",
        "description": "on main",
        "fields": [{"name": "Step", "value": "lint"}],
    }
    panel = {"type": 17, "components": [{"type": 10, "content": "Try again"}]}
    post = await scene.heard(await world.webhook(scene.general, "CI", embeds=[embed], components=[panel]))
    assert post.sender.is_bot
    assert post.text == "Build failed (https://example.org/7)\non main\nStep: lint\nTry again"


async def test_a_forward_is_marked_and_does_not_address_kith(scene, world):
    original = await world.say(scene.general, scene.ben, "I moved to Rome", mention=True)
    forward = await scene.heard(await world.forward(scene.general, scene.ana, scene.general, original))
    assert (forward.text, forward.mentions_kith, forward.reply_to) == ("I moved to Rome", False, None)
    assert forward.forwarded_from


async def test_a_voice_message_can_be_downloaded_until_its_address_expires(scene, world):
    note = await scene.heard(await world.say(scene.general, scene.ana, "", file=("note.ogg", "audio/ogg", b"OggS")))
    [attachment] = note.attachments
    assert (attachment.voice, await scene.platform.download(attachment, 4)) == (True, b"OggS")
    world.api.files.clear()
    with pytest.raises(RefusedError, match="no longer offers"):
        await scene.platform.download(attachment, 4)


async def test_previews_and_notices_are_not_reported(scene, world):
    message = await world.say(scene.general, scene.ana, "https://example.org")
    await world.unfurl(scene.general, message)
    await world.edit(scene.general, message, "https://example.org/new")
    await world.unfurl(scene.general, message)
    await world.say(scene.general, scene.ana, "a new name", type=4)
    _, edit = await scene.settled()
    assert edit.message.text == "https://example.org/new"


async def test_a_reaction_loses_its_skin_tone(scene, world):
    await world.react(scene.general, scene.ben, await world.say(scene.general, scene.ana, "Hi"), "👍🏽")
    _, reaction = await scene.settled()
    assert (reaction.emoji, reaction.sender.name) == ("👍", "Ben")


async def test_every_kind_of_deletion_is_reported(scene, world):
    said = [await world.say(scene.general, scene.ana, text) for text in "ab"]
    thread, private = await world.thread(scene.general, scene.ana), await world.private_thread(scene.general, [])
    await world.thread(scene.general, scene.ana, name="Goes with its channel")
    await world.archive(thread)
    await scene.settled()
    await world.purge(scene.general, said)
    for channel in (thread, private.id, scene.general.id):
        await world.delete_channel(channel)
    purged, thread_gone, *left = await scene.settled()
    assert purged == Deleted(place=purged.place, ids=tuple(said))
    assert (thread_gone.place.id, thread_gone.thread) == (scene.general.id, thread)
    assert [(each.place.id, each.account, each.present) for each in left] == [
        (private.id, None, False),
        (scene.general.id, None, False),
    ]


async def test_changes_to_overwrites_and_roles_are_reported(scene, world):
    await world.overwrite(scene.general, scene.ben.id, deny=model.VIEW)
    await world.set_permissions(world.server.id, model.USUAL & ~model.HISTORY)
    events = await scene.settled()
    assert [(type(each), each.place.id, each.place.space) for each in events] == [
        (RightsChanged, scene.general.id, world.server.id),
        (RightsChanged, "", world.server.id),
    ]


async def test_kith_leaves_what_it_can_no_longer_see_and_comes_back(scene, world):
    private = await world.private_thread(scene.general, [scene.ana])
    await world.remove_kith(private)
    await world.set_permissions(world.server.id, 0)
    await world.set_permissions(world.server.kith_role, model.USUAL)
    await world.kick_kith()
    moves = [(each.place.id, each.account, each.present) for each in await scene.settled() if type(each) is Membership]
    assert moves == [
        (private.id, None, False),
        (scene.general.id, None, False),
        (scene.general.id, None, True),
        ("", None, False),
    ]


@pytest.mark.parametrize("members_intent", [True, False])
async def test_a_leaver_cannot_read_whether_or_not_discord_tells_of_it(stage, clock, members_intent):
    async with (await stage(members_intent=members_intent)).running() as scene:
        place = scene.place(scene.general)
        assert await scene.platform.can_read(place, scene.ben.id)
        await scene.world.leave(scene.general, scene.ben)
        told = [(each.place.id, each.account.id, each.present) for each in await scene.settled()]
        clock.advance(seconds=0 if members_intent else 60)
        assert not await scene.platform.can_read(place, scene.ben.id)
        assert told == [("", scene.ben.id, False)] * members_intent
