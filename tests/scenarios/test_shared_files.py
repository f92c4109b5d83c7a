"""Files that are shared in a chat become memory, where a moderator has switched that on."""

import pytest

from kg.types.audience import OPERATOR
from tests.kg.documents.samples import SAVED
from tests.scenarios.files import CLAUSE, CONTRACT, picture, scan
from tests.waiting import eventually

DECK = ("Q3_final.pptx", "application/octet-stream", (SAVED / "roadmap.pptx").read_bytes())
INVOICE = "A photo of an invoice.\n\nQuillon Plumbing, 412.50 € due on 3 March"
NOTICE = "how many months is the notice?"


@pytest.fixture
def start(stage):
    async def start(platform="slack", **config):
        scene = await stage(platform)
        await scene.cast()
        scene.configure(**config)
        await scene.start()
        await scene.command(scene.team, scene.mo, "files", "on")
        scene.model.responder = lambda request: INVOICE if "found again" in request.text else "Noted."
        return scene

    return start


async def documents(scene):
    return await scene.kith.library.documents(OPERATOR)


async def counts(scene):
    return (await scene.command(scene.team, scene.ana, "files")).text.splitlines()[-1]


async def test_nothing_is_read_until_a_moderator_says_so_and_the_chat_is_told(slack):
    await slack.say(slack.team, slack.ben, "", file=picture(8))
    assert "moderator" in (await slack.command(slack.team, slack.ana, "files", "on")).text
    await slack.say(slack.team, slack.ben, "", file=CONTRACT)
    await slack.command(slack.team, slack.mo, "files", "on")
    assert "Pictures and scans shared here go to the model" in slack.seen_by_all(slack.team)
    assert "Pictures and scans" in (await slack.command(slack.team, slack.ana, "privacy")).text
    await slack.command(slack.team, slack.mo, "files", "off")
    await slack.say(slack.team, slack.ben, "", file=picture(9))
    assert not await documents(slack) and not slack.model.requests


@pytest.mark.parametrize("platform", ["discord", "telegram-postgres"], indirect=True)
async def test_a_document_and_a_picture_are_found_with_a_link_and_go_with_their_sender(start, platform):
    scene = await start(platform)
    shown = len(scene.world.shown)
    await scene.say(scene.team, scene.ben, "", file=CONTRACT)
    await scene.say(scene.team, scene.ben, "paid", file=picture(8))
    assert not scene.since(shown)
    room = scene.direct[scene.ana]
    assert CLAUSE in (await scene.ask(room, scene.ana, NOTICE)).prompt

    scene.model.say("412.50 € [1].")
    asked = await scene.ask(room, scene.ana, "what did the invoice say?")
    assert "> Quillon Plumbing, 412.50" in asked.prompt and "shared by Ben" in asked.prompt
    assert [document.link for document in await documents(scene)][-1] == (await scene.stored("paid"))[0].link

    await scene.ask(scene.direct[scene.ben], scene.ben, "forgetme")
    await scene.ask(scene.direct[scene.ben], scene.ben, "yes")
    await eventually(scene.kith.memory.forgetting.scrub)
    assert not await documents(scene) and await scene.lacks(b"quillon") and await scene.lacks(b"412.50")


async def test_a_file_is_found_by_its_kind_and_sender_among_what_the_asker_may_hear(start):
    scene = await start()
    await scene.say(scene.team, scene.ben, "", file=DECK)
    for number in range(3):
        await scene.say(scene.team, scene.mo, "", file=(f"other{number}.odp", "application/zip", b"PK"))
    await scene.say(scene.direct[scene.ben], scene.ben, "", file=("secret.pptx", *DECK[1:]))
    asked = await scene.ask(scene.direct[scene.ana], scene.ana, "Where is the deck that Ben sent?")
    assert "[file: Q3_final.pptx]" in asked.prompt and "## Roadmap" in asked.prompt and "secret" not in asked.prompt

    number = asked.prompt.partition("] The document “Q3_final.pptx")[0].rpartition("[")[2]
    scene.model.say(f"Here [{number}].")
    asked = await scene.ask(scene.direct[scene.olga], scene.olga, "Where is the deck that Ben sent?")
    assert asked.shown[0].links == [(await scene.stored("Q3_final"))[0].link]


async def test_each_copy_of_a_file_stays_as_long_as_its_own_message_has_it(start):
    scene = await start()
    first, second = [await scene.say(scene.team, person, "lease", file=CONTRACT) for person in (scene.ben, scene.mo)]
    room = scene.direct[scene.ana]
    assert (await scene.ask(room, scene.ana, NOTICE)).prompt.count(CLAUSE) == 1
    await scene.world.delete(scene.team, first)
    await scene.world.edit(scene.team, second, "our home")
    await scene.flush()
    assert CLAUSE in (await scene.ask(room, scene.ana, NOTICE)).prompt
    await scene.world.change(scene.team, second, files=[{"id": "F1", "mode": "tombstone"}])
    await scene.flush()
    assert not await documents(scene) and await scene.stored("our home")


async def test_a_replaced_picture_takes_its_description_along(start):
    scene = await start("telegram")
    shared = await scene.say(scene.team, scene.ben, "paid", file=picture(8))
    scene.world.chats[int(scene.team.id)].find(shared).update(scene.world._attached(*picture(12)))
    await scene.world.edit(scene.team, shared, "paid")
    await scene.flush()
    assert "Quillon" not in str([await scene.kith.library.chunks(OPERATOR, 1)])


async def test_pictures_and_scans_wait_for_the_cap_while_documents_go_on(start):
    scene = await start(usage={"daily_cost": 0.001})
    await scene.ask(scene.direct[scene.ana], scene.ana, "hello, how are you?")
    before = len(scene.model.requests)
    for file in picture(8), scan(1), CONTRACT, ("old.doc", "application/msword", b"\xd0\xcf\x11\xe0"):
        await scene.say(scene.team, scene.ben, "", file=file)
    await scene.say(scene.team, scene.ben, "", file=("film.mp4", "video/mp4", b"film"))
    assert len(scene.model.requests) == before
    assert await counts(scene) == "Shared files that I remember: 1. Still to be read: 2. Could not be read: 1."

    scene.configure(usage={"daily_cost": 10})
    scene.clock.advance(hours=1)
    await scene.restart()

    async def all_are_read():
        return len(await documents(scene)) == 3

    await eventually(all_are_read)


async def test_the_oldest_files_make_room_and_none_counts_against_what_members_may_teach(start):
    scene = await start(documents={"max_shared": 2, "max_per_chat": 1})
    for name in "abc":
        await scene.say(scene.team, scene.ben, "", file=(f"{name}.txt", "text/plain", b"Some words."))
    assert [document.title for document in await documents(scene)] == ["b.txt", "c.txt"]
    assert "reading it" in (await scene.ask(scene.team, scene.ana, "learn this", file=CONTRACT)).text


async def test_forget_finds_a_file_by_the_words_in_it(start):
    scene = await start()
    await scene.say(scene.team, scene.ben, "", file=CONTRACT)
    assert "ask a moderator" in (await scene.command(scene.team, scene.ana, "forget", "pets allowed")).text
    assert "nothing is forgotten" in (await scene.command(scene.team, scene.ben, "forget", "pets banned")).text
    assert CONTRACT[0] in (await scene.command(scene.team, scene.ben, "forget", "pets allowed")).text
    await scene.command(scene.team, scene.ben, "confirm")
    assert not await documents(scene)
