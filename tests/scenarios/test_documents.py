"""Learning documents in a chat, answering from them, and reading a question's link."""

import asyncio
import io

import pytest
from aiohttp import web
from PIL import Image

from kg.types.audience import OPERATOR
from tests.databases import stored_bytes
from tests.kg.documents.samples import SAVED, page, pdf, serving
from tests.waiting import eventually

RULE = "Xylophage backups run every night at two."
HANDBOOK = page("Ops handbook", f"<h1 id=backups>Backups</h1><p>{RULE}")
QUESTION = "when do the backups run?"


@pytest.fixture
async def site():
    async with serving({"/handbook": HANDBOOK, "/shell": "<body><script src=app.js></script>"}) as site:
        yield site


@pytest.fixture
def start(stage, site):
    async def start(platform="slack", **settings):
        scene = await stage(platform)
        await scene.cast()
        scene.configure(documents={"allow_hosts": [site.host], **settings})
        await scene.start()
        return scene

    return start


async def told(scene, words):
    return await eventually(lambda: next((shown for shown in scene.since(0) if words in shown.text), None))


async def learn(scene, site, room=None):
    await scene.command(room or scene.team, scene.ana, "learn", f"{site.url}/handbook")
    return await told(scene, "I have learned")


async def test_a_link_is_learned_and_cited_with_title_and_link_in_its_own_chat_alone(start, site, platform):
    scene = await start(platform)
    done = await learn(scene, site)
    assert ("Ops handbook" in done.text, done.room, done.pinged) == (True, scene.team.id, [scene.ana.id])
    scene.model.say("At two [1].")
    asked = await scene.ask(scene.team, scene.ben, QUESTION)
    assert f"> {RULE}" in asked.prompt
    assert ("Ops handbook" in asked.text, asked.shown[0].links) == (True, [f"{site.url}/handbook#backups"])
    assert RULE not in (await scene.ask(scene.team, scene.mo, "who likes tea?")).prompt

    await scene.command(scene.direct[scene.ben], scene.ben, "learn", "list")
    assert "This chat has no documents" in scene.since(0)[-1].text


async def test_a_file_learned_in_a_direct_chat_stays_there(start, platform):
    scene = await start(platform)
    file = ("manual.pdf", "application/pdf", pdf(RULE, title="Manual"))
    await scene.world.say(scene.direct[scene.ana], scene.ana, "learn this", file=file)
    await told(scene, "I have learned Manual")
    assert RULE in (await scene.ask(scene.direct[scene.ana], scene.ana, QUESTION)).prompt
    for room, person in (scene.team, scene.ana), (scene.direct[scene.ben], scene.ben):
        asked = await scene.ask(room, person, QUESTION)
        assert RULE not in asked.prompt
        assert "search_documents" not in str(asked.request.tools)


async def test_it_says_why_it_could_not_learn_and_keeps_nothing(start, site):
    scene = await start()
    async with serving({"/": HANDBOOK}) as private:
        await scene.command(scene.team, scene.ana, "learn", f"{site.url}/shell {site.url}/gone {private.url}/")
        for reason in "needs JavaScript", "status 404", "is not a public host":
            await told(scene, reason)
    assert (private.asked, await scene.kith.library.documents(OPERATOR)) == ([], [])


async def test_a_request_outlasts_a_restart_and_is_answered_once(start, site):
    may_answer = asyncio.Event()

    async def slow(request):
        await may_answer.wait()
        return web.Response(text=HANDBOOK, content_type="text/html")

    site.pages["/handbook"], scene = slow, await start()
    await scene.command(scene.team, scene.ana, "learn", f"{site.url}/handbook")
    await eventually(lambda: site.asked)
    await scene.stop()
    may_answer.set()
    await scene.start()
    await told(scene, "I have learned")
    await scene.command(scene.team, scene.ben, "learn", f"{site.url}/handbook")
    await told(scene, "I already know")
    assert scene.seen_by_all(scene.team).count("I have learned") == 1


async def test_members_list_and_remove_their_chats_documents_and_no_byte_stays(start, site):
    scene = await start(max_per_chat=1)
    await learn(scene, site)
    scene.model.say("Xylophage does it at two [1].")
    await scene.ask(scene.team, scene.ben, QUESTION)
    assert "no room" in (await scene.command(scene.team, scene.ben, "learn", f"{site.url}/shell")).text
    assert "1 Ops handbook" in (await scene.command(scene.team, scene.ben, "learn", "list")).text
    assert "no document 1" in (await scene.command(scene.direct[scene.ben], scene.ben, "learn", "remove 1")).text
    assert b"xylophage" in (await stored_bytes(scene.home / "kith.db")).lower()
    assert "removed: 1" in (await scene.command(scene.team, scene.ben, "learn", "remove 1")).text
    assert "Xylophage" not in (await scene.ask(scene.team, scene.ben, QUESTION)).prompt
    await eventually(scene.kith.memory.forgetting.scrub)
    assert b"xylophage" not in (await stored_bytes(scene.home / "kith.db")).lower()


async def test_the_model_can_search_the_documents_and_read_on(start, site):
    site.pages["/handbook"] = page("Ops", f"<h1>Backups</h1><p>{RULE * 12}<h1>Later</h1><p>{'Ask Mo for tapes. ' * 60}")
    scene = await start()
    await learn(scene, site)
    scene.model.call("search_documents", query="backups").call("read_document", number=1).say("Mo has them [2].")
    asked = await scene.ask(scene.team, scene.ben, "who looks after all that?")
    found, following = asked.request.tool_results
    assert (RULE in found, "Ask Mo" in found, "Ask Mo" in following) == (True, False, True)
    assert asked.shown[0].links == [f"{site.url}/handbook"]


async def test_the_askers_own_link_is_read_for_that_turn_alone(start, site, platform):
    scene = await start(platform)
    asked = await scene.ask(scene.team, scene.ana, f"summarise this ({site.url}/handbook).")
    assert f"> {RULE}" in asked.prompt
    assert RULE not in (await scene.ask(scene.team, scene.ana, QUESTION)).prompt
    assert (site.asked, await scene.kith.library.documents(OPERATOR)) == (["/handbook"], [])


async def test_no_other_link_is_fetched(start, site):
    scene, link = await start(), f"{site.url}/handbook"
    await scene.say(scene.team, scene.ben, f"the handbook is at {link}")
    scene.model.call("search_memory", query=link).say(f"See {link}")
    await scene.ask(scene.team, scene.ana, f"where is the handbook, and is `curl {link}` right?")
    async with serving({"/": HANDBOOK}) as private:
        asked = await scene.ask(scene.team, scene.ana, f"summarise {private.url}/")
    assert "is not a public host" in asked.text
    assert site.asked == private.asked == []


async def test_of_a_long_page_the_part_that_is_asked_about_gets_in(start, site):
    site.pages["/long"] = page(
        "Long", "<p>Nothing of note happens in this paragraph of the page." * 8000 + f"<p>{RULE}"
    )
    scene = await start()
    assert RULE in (await scene.ask(scene.team, scene.ana, f"{site.url}/long {QUESTION}")).prompt


async def test_an_office_file_is_read_for_a_question_and_when_learned_is_cited_by_its_slide(start):
    scene = await start()
    room, deck = scene.direct[scene.ana], ("roadmap.odp", "application/zip", (SAVED / "roadmap.odp").read_bytes())
    await scene.world.say(room, scene.ana, "when do we ship?", file=deck)
    await told(scene, "Left out: the hidden slide 3")
    assert "[slide 2]" in str(scene.model.requests[-1])

    await scene.world.say(room, scene.ana, "learn this", file=deck)
    assert "Left out: the hidden slide 3" in (await told(scene, "I have learned")).text
    assert "roadmap.odp”, slide 1" in (await scene.ask(room, scene.ana, "what does the roadmap ship in May?")).prompt


async def test_the_pages_of_a_scan_go_to_the_model_up_to_the_limit(start):
    scene, scan = await start(scanned_pages=1), io.BytesIO()
    sheet = Image.new("RGB", (60, 80), "white")
    sheet.save(scan, "PDF", save_all=True, append_images=[sheet], title="Scan")
    scene.model.say(RULE)
    room = scene.direct[scene.ana]
    await scene.world.say(room, scene.ana, "learn this", file=("scan.pdf", "application/pdf", scan.getvalue()))
    assert "Left out: the scanned page 2" in (await told(scene, "I have learned")).text
    assert "image/jpeg" in str(scene.model.requests[0])
    assert f"> {RULE}" in (await scene.ask(room, scene.ana, QUESTION)).prompt
