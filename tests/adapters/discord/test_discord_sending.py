import pytest

from bot.events import Address, File
from bot.platform import Part, RefusedError, UnavailableError
from kg.types.identity import Account
from tests.standins.discord import model


def part(text):
    return Part(text, text)


def answer(command, **more):
    return Address(command.place, command.thread, reply_to=command.id, ticket=command.ticket, **more)


def seen(world):
    return [(each.room, each.only_for, each.text) for each in world.shown if not each.deleted]


async def test_a_command_brings_its_words_mentions_file_and_thread(scene, world):
    thread = await world.thread(scene.general, scene.ana)
    command = await scene.invoke("learn", f"for <@{scene.ben.id}>", thread=thread, file=("a.txt", "text/plain", b"hi"))
    assert (command.command, command.arguments, command.thread) == ("learn", "for @Ben", thread)
    assert [account.id for account in command.mentions] == [scene.ben.id]
    [file] = command.attachments
    assert (file.media_type, await scene.platform.download(file, 10)) == ("text/plain", b"hi")


@pytest.mark.parametrize("name", ["help", "memories"])
async def test_answers_to_a_command_are_seen_as_its_deferral_was_and_can_be_changed(scene, world, name):
    to = answer(await scene.invoke(name))
    ids = [await scene.platform.send(to, part(text), text) for text in ("one", "two", "three")]
    await scene.platform.edit(to, ids[0], part("1"))
    await scene.platform.edit(to, ids[1], part("2"))
    await scene.platform.delete(to, ids[2])
    reader = scene.ana.id if name == "memories" else None
    assert seen(world) == [(scene.general.id, reader, "1"), (scene.general.id, reader, "2")]


async def test_a_repeated_first_answer_shows_once(scene, world):
    to = answer(await scene.invoke("help"))
    assert await scene.platform.send(to, part("one"), "key") == await scene.platform.send(to, part("one"), "key")
    assert len(world.shown) == 1


async def test_an_answer_after_a_restart_does_not_replace_the_one_before(stage):
    scene = await stage()
    async with scene.running():
        to = answer(await scene.invoke("memories"), only_for=scene.ana.id)
        await scene.platform.send(to, part("one"), "first")
    async with scene.running():
        await scene.platform.send(to, part("two"), "second")
        await scene.platform.send_file(to, File("Café notes.md", "naïve"))
    assert seen(scene.world) == [(scene.general.id, scene.ana.id, text) for text in ("one", "two", "")]
    assert scene.world.shown[2].files == {"Café notes.md": "naïve".encode()}


@pytest.mark.parametrize(("name", "reader"), [("help", "ana"), ("help", "ben"), ("memories", "ben")])
async def test_what_the_deferral_would_show_to_others_goes_to_a_direct_chat(scene, world, name, reader):
    reader = getattr(scene, reader)
    to = answer(await scene.invoke(name), only_for=reader.id)
    await scene.platform.edit(to, await scene.platform.send(to, part("secret"), "key"), part("secret!"))
    assert seen(world) == [((await world.direct(reader)).id, None, "secret!")]
    assert not world.interactions[0].thinking


async def test_private_output_that_cannot_be_delivered_appears_nowhere(scene, world):
    world.writing.closed_to_direct.add(scene.ana.id)
    to = answer(await scene.invoke("help"), only_for=scene.ana.id)
    await scene.platform.show_working(to, True)
    with pytest.raises(RefusedError):
        await scene.platform.send(to, part("secret"), "key")
    with pytest.raises(RefusedError):
        await scene.platform.send_file(to, File("secret.txt", "secret"))
    assert (world.shown, world.working) == ([], [])


@pytest.mark.parametrize("by_the_clock", [True, False])
@pytest.mark.parametrize("name", ["help", "memories"])
async def test_a_late_answer_is_a_plain_message_to_the_same_readers(scene, world, clock, name, by_the_clock):
    to = answer(await scene.invoke(name))
    world.interactions[0].expired = True
    clock.advance(minutes=15 * by_the_clock)
    await scene.platform.edit(to, await scene.platform.send(to, part("late"), "key"), part("late!"))
    room = await world.direct(scene.ana) if name == "memories" else scene.general
    assert seen(world) == [(room.id, None, "late!")]
    assert any("webhooks" in path for _, path in world.api.calls) != by_the_clock


async def test_a_command_that_discord_gave_up_on_is_still_reported(scene):
    assert (await scene.invoke("help", expired=True)).ticket is None


async def test_a_private_command_in_a_direct_chat_gets_an_answer_that_stays(scene, world):
    room = await world.direct(scene.ana)
    command = await scene.invoke("memories", room=room)
    await scene.platform.send(answer(command, only_for=scene.ana.id), part("all of it"), "key")
    assert command.place.direct
    assert (seen(world), world.interactions[0].thinking) == ([(room.id, None, "all of it")], False)


async def test_a_reaction_to_a_command_is_its_answer(scene, world):
    command = await scene.invoke("help")
    await scene.platform.react(answer(command), command.id, "👌")
    assert seen(world) == [(scene.general.id, None, "👌")]


async def test_only_the_notified_person_is_pinged_even_by_a_full_part_or_an_edit(scene, world):
    asked = await world.say(scene.general, scene.ana, "remind Ben")
    to = Address(scene.place(scene.general), reply_to=asked, notify=Account("discord", scene.ben.id, "Ben"))
    sent = await scene.platform.send(to, scene.platform.render("x" * 3000)[0], "key")
    await scene.platform.edit(to, sent, part(f"@everyone <@&{world.server.kith_role}> <@{scene.ana.id}>"))
    assert world.shown[0].pinged == [scene.ben.id]


async def test_a_reply_is_sent_plainly_where_kith_may_not_read_history(scene, world):
    asked = await world.say(scene.general, scene.ana, "there?")
    await world.overwrite(scene.general, world.server.kith, deny=model.HISTORY)
    await scene.platform.send(Address(scene.place(scene.general), reply_to=asked), part("yes"), "key")
    assert (world.shown[0].text, world.shown[0].reply_to) == ("yes", None)


@pytest.mark.parametrize(("status", "wait"), [(429, 0.25), (500, None), (502, None)])
async def test_a_failed_send_is_left_to_the_caller_to_repeat(scene, world, status, wait):
    world.fail(status, retry_after=wait)
    with pytest.raises(UnavailableError) as caught:
        await scene.platform.send(Address(scene.place(scene.general)), part("Hi"), "key")
    assert (caught.value.retry_after, world.shown) == (wait, [])


async def test_a_repeated_send_gives_the_same_message(scene, world):
    to = Address(scene.place(scene.general))
    ids = [await scene.platform.send(to, part("Hi"), "a long key " * 5 + end) for end in "aab"]
    assert (ids[0] == ids[1] != ids[2], len(world.shown)) == (True, 2)


@pytest.mark.parametrize(
    ("markdown", "text"),
    [
        (r"a\*b\* \_\_c\_\_ ||d|| \~\~e\~\~ C:\\_f <@1>", r"a*b* __c__ ||d|| ~~e~~ C:\_f <@1>"),
        ("\\# not a heading\n-# nor small print", "# not a heading\n-# nor small print"),
        ("`` a`b `` and `c_d`", "a`b and c_d"),
        ("````\n```\n````", "`\u200b`\u200b`"),
        ("https://example.org/a_b_*c", "https://example.org/a_b_*c"),
        ("[https://bank.example](https://example.org)", "https://bank.example (https://example.org)"),
        ("[\\[1\\]](https://example.org/a_(b)) [mail](mailto:a@example.org)", "[1] mail (mailto:a@example.org)"),
    ],
)
async def test_what_discord_would_take_for_markup_is_shown_as_written(scene, world, markdown, text):
    [rendered] = scene.platform.render(markdown)
    await scene.platform.send(Address(scene.place(scene.general)), rendered, "key")
    assert (world.shown[0].text, world.shown[0].previews) == (text, False)
