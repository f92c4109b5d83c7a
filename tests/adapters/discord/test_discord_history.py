from datetime import UTC, datetime

import pytest

from bot.platform import RefusedError
from tests.standins.discord import model

LONG_AGO = datetime(2001, 1, 1, tzinfo=UTC)


async def read(scene, room, after):
    await scene.settled()
    return [page async for page in scene.platform.history(scene.place(room), after)]


async def test_reading_can_stop_after_any_page_and_resume_without_loss(scene, world, clock):
    said = set()
    threads = []
    for number in range(230):
        clock.advance(minutes=1)
        root = await world.say(scene.general, scene.ana, f"message {number}")
        said.add(root)
        if number % 70 == 0:
            threads.append(await world.thread(scene.general, scene.ana, root=root))
        clock.advance(seconds=1)
        said.add(await world.say(scene.general, scene.ben, "aside", thread=threads[number % 2 and -1]))
    await world.archive(threads[1])
    await world.say(await world.private_thread(scene.general, [scene.ana]), scene.ana, "psst")

    pages = await read(scene, scene.general, LONG_AGO)
    assert sorted(message.id for page in pages for message in page) == sorted(said)
    for count in range(1, len(pages)):
        first = [message for page in pages[:count] for message in page]
        cursor = max((message.time for message in first if not message.thread), default=LONG_AGO)
        rest = [message for page in await read(scene, scene.general, cursor) for message in page]
        assert {message.id for message in first + rest} == said


async def test_a_forum_gives_its_recent_posts_and_leaves_old_ones_unread(scene, world, clock):
    forum = await world.group("ideas", [scene.ana], kind=model.FORUM)
    posts = []
    for number in range(120):
        clock.advance(hours=1)
        posts.append(await world.thread(forum, scene.ana, name=f"Idea {number}"))
        await world.say(forum, scene.ana, "Please", thread=posts[-1], id=posts[-1])
        await world.archive(posts[-1])
    pages = await read(scene, forum, model.time_of(posts[10]).replace(second=1))
    assert [(message.place.id, message.thread) for [message] in pages] == [(forum.id, post) for post in posts[11:]]
    assert pages[0][0].text == "Idea 11\nPlease"
    assert not any(posts[10] in path for _, path in world.api.calls)


async def test_a_direct_chat_has_history_too(scene, world):
    room = await world.direct(scene.ben)
    await world.say(room, scene.ben, "are you there?")
    [[message]] = await read(scene, room, LONG_AGO)
    assert (message.text, message.place) == ("are you there?", scene.place(room))


async def test_a_missing_right_is_not_mistaken_for_silence(scene, world):
    await world.overwrite(scene.general, world.server.kith, deny=model.HISTORY)
    with pytest.raises(RefusedError, match="Read Message History"):
        await read(scene, scene.general, LONG_AGO)
