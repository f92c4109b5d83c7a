"""What a question points at reaches the model."""

from datetime import timedelta

import pytest

from kg.types.audience import OPERATOR
from kg.types.identity import Account, Place
from kg.types.messages import NewMessage
from tests.kg.documents.samples import page, serving
from tests.scenarios.files import CLAUSE, CONTRACT, QUESTION, picture, told
from tests.standins.discord import model as discord_model
from tests.standins.gemini import GeminiStandIn

# Telegram and Discord send the message that is replied to along with the reply, and Slack has to be asked for it.
both_ways = pytest.mark.parametrize("platform", ["telegram", "slack"])


@pytest.fixture
def start(stage):
    async def start(platform, **config):
        scene = await stage(platform, **{key: config.pop(key) for key in ("model",) if key in config})
        await scene.cast(topics=True)
        scene.configure(**config)
        await scene.start()
        return scene

    return start


async def before_kith_came(scene, text, **options):
    """Ben says it in a group that Kith is allowed only afterwards."""
    room = await scene.world.group("flat", scene.people)
    said = await scene.world.say(room, scene.ben, text, **options)
    await scene.flush()
    await scene.command(scene.direct[scene.olga], scene.olga, "allow", f"group {scene.address(room)}")
    assert not await scene.stored(text)
    return room, said


async def album(scene, room, user, caption="", *, mention=False):
    """Three pictures, each a message of its own, of which the first has the caption."""
    group, world = f"album{len(scene.world.files)}", scene.world
    return [
        await world.say(room, user, text, mention=mention and at == 0, file=picture(at + 8), media_group_id=group)
        for at, text in enumerate([caption, "", ""])
    ]


async def test_a_reply_to_a_file_gets_the_file_and_goes_with_its_message(scene):
    shared = await scene.say(scene.team, scene.ben, "signed!", file=CONTRACT)
    assert not scene.model.requests
    await scene.restart()
    scene.clock.advance(days=2)
    scene.model.say("Qinvaro months [1].")
    asked = await scene.ask(scene.team, scene.ana, QUESTION, reply_to=shared)
    assert CLAUSE in asked.prompt
    assert asked.shown[0].links == [(await scene.stored("signed!"))[0].link]

    await scene.ask(scene.direct[scene.ben], scene.ben, "forgetme")
    await scene.ask(scene.direct[scene.ben], scene.ben, "yes")
    await scene.kith.memory.forgetting.scrub()
    assert await scene.lacks(b"qinvaro") and await scene.lacks(b"tenancy")
    again = await scene.ask(scene.team, scene.ana, QUESTION, reply_to=shared)
    assert CLAUSE not in again.prompt and "I cannot see the message that you replied to." in again.text


async def test_a_message_from_before_kith_came_is_read_with_its_picture(scene):
    room, said = await before_kith_came(scene, "the boiler shows E133", file=picture(9))
    asked = await scene.ask(room, scene.ana, "what does it mean?", reply_to=said)
    assert "> the boiler shows E133" in asked.prompt
    assert [kind for kind, _ in asked.request.media] == ["image/jpeg"]
    assert asked.text == "Hello from the stand-in."


@both_ways
async def test_nothing_is_fetched_of_someone_who_has_opted_out(scene):
    earlier = await scene.say(scene.team, scene.ben, "", file=CONTRACT)
    await scene.command(scene.direct[scene.ben], scene.ben, "optout")
    later = await scene.world.say(scene.team, scene.ben, "Zorblat is my landlord", file=CONTRACT)
    first = await scene.ask(scene.team, scene.ana, QUESTION, reply_to=later)
    second = await scene.ask(scene.team, scene.ana, QUESTION, reply_to=earlier)
    assert "I cannot see the message" in first.text and "I could not download tenancy.docx" in second.text
    assert not any(words in request.text for request in scene.model.requests for words in (CLAUSE, "Zorblat"))
    assert await scene.lacks(b"zorblat")


async def test_where_kith_hears_only_what_is_addressed_it_keeps_what_is_pointed_at_and_no_more(start):
    scene = await start("telegram", defaults={"listen": "addressed"})
    await scene.world.say(scene.team, scene.mo, "unrelated gossip")
    shared = await scene.world.say(scene.team, scene.ben, "password=abcd1234xyz", file=CONTRACT)
    assert CLAUSE in (await scene.ask(scene.team, scene.ana, QUESTION, reply_to=shared)).prompt
    assert not await scene.stored("gossip") and await scene.lacks(b"abcd1234xyz")


@pytest.mark.parametrize("platform", ["slack", "discord"])
@pytest.mark.parametrize("listen", ["all", "addressed"])
async def test_a_file_earlier_in_the_thread_is_read(start, platform, listen):
    scene = await start(platform, defaults={"listen": listen})
    world, team = scene.world, scene.team
    root = await world.say(team, scene.mo, "Who has our lease?")
    thread = await world.thread(team, scene.mo, root=root) if platform == "discord" else root
    await world.say(team, scene.ben, "here", thread=thread, file=CONTRACT)
    await world.say(team, scene.mo, "great", thread=thread)
    asked = await scene.ask(team, scene.ana, QUESTION, thread=thread)
    assert CLAUSE in asked.prompt and "Who has our lease?" in asked.prompt


async def test_the_start_of_a_long_thread_is_still_shown(slack):
    root = await slack.say(slack.team, slack.mo, "Xanthic roof tiles, yes or no?")
    for number in range(22):
        await slack.world.say(slack.team, slack.ben, f"remark {number}", thread=root)
    assert "Xanthic roof" in (await slack.ask(slack.team, slack.ana, "your view?", thread=root)).prompt


async def test_a_question_in_the_thread_of_a_command_misses_nothing(slack):
    given = await slack.say(slack.team, slack.ana, "memories", mention=True)
    assert (await slack.ask(slack.team, slack.ana, "so, any news?", thread=given)).text == "Hello from the stand-in."


async def test_follow_ups_keep_the_file_for_a_while(start):
    scene = await start("telegram")
    room, ana = scene.direct[scene.ana], scene.ana
    await scene.ask(room, ana, "please summarise", file=CONTRACT)
    questions = ("who signs?", "how high is the rent?", "are pets allowed?", "who won the cup?")
    assert [CLAUSE in (await scene.ask(room, ana, text)).prompt for text in questions] == [True, True, True, False]
    assert CLAUSE in (await scene.ask(room, ana, "what else does the tenancy say?")).prompt
    scene.clock.advance(hours=3)
    assert CLAUSE not in (await scene.ask(room, ana, "is it going to rain?")).prompt


async def test_a_reply_to_an_old_answer_gets_that_answer_and_its_file(start):
    scene = await start("discord")
    scene.model.say("Three months, to the quarter.")
    answer = (await scene.ask(scene.team, scene.ana, QUESTION, file=CONTRACT)).shown[0]
    scene.clock.advance(days=1)
    for number in range(21):
        await scene.world.say(scene.team, scene.ben, f"remark {number}")
    asked = await scene.ask(scene.team, scene.mo, "are you sure?", reply_to=answer.id, mention=False)
    assert CLAUSE in asked.prompt and "> Three months, to the quarter." in asked.prompt


async def test_a_file_just_shared_is_read_only_for_a_question_that_may_mean_it(start):
    scene = await start("telegram")
    await scene.say(scene.team, scene.ben, "", file=CONTRACT)
    assert CLAUSE not in (await scene.ask(scene.team, scene.ana, "who likes tea?")).prompt
    assert CLAUSE in (await scene.ask(scene.team, scene.ana, QUESTION)).prompt
    assert CLAUSE not in (await scene.ask(scene.direct[scene.mo], scene.mo, QUESTION)).prompt


@pytest.mark.parametrize("listen", ["all", "addressed"])
async def test_an_album_is_read_whole_and_answered_once(start, listen):
    scene = await start("telegram", defaults={"listen": listen})
    for room in scene.team, scene.direct[scene.ana]:
        before = len(scene.model.requests)
        await scene.arrived(room, (await album(scene, room, scene.ana, "which is best?", mention=True))[-1])
        assert [len(request.media) for request in scene.model.requests[before:]] == [3]

    items = await album(scene, scene.team, scene.ben)
    asked = await scene.ask(scene.team, scene.ana, "and of these?", reply_to=items[1])
    assert (len(asked.request.media), "only one item" in asked.text) == ((3, False) if listen == "all" else (1, True))


async def test_a_selected_quote_is_marked_and_one_from_another_chat_goes_with_its_writer(start):
    scene = await start("telegram")
    said = await scene.say(scene.team, scene.ben, "Rent is 900. Run <code>pay --all</code> by Friday.", html=True)
    quote = {"text": "pay --all by Friday", "position": 17, "is_manual": True}
    asked = await scene.ask(scene.team, scene.ana, "is this right?", reply_to=said, quote=quote)
    assert "that they reply to:\n> pay --all` by Friday\n" in asked.prompt

    origin = {"type": "user", "date": scene.world.now(), "sender_user": scene.world.users[int(scene.mo.id)]}
    elsewhere = {"external_reply": {"origin": origin}, "quote": {"text": "Quorvex is sold", "position": 0}}
    assert "> Quorvex is sold" in (await scene.ask(scene.team, scene.ana, "and this?", **elsewhere)).prompt
    await scene.ask(scene.direct[scene.mo], scene.mo, "forgetme")
    await scene.ask(scene.direct[scene.mo], scene.mo, "yes")
    assert not await scene.stored("Quorvex") and await scene.stored("and this?")


async def test_a_command_that_is_replied_to_is_not_stored(start):
    scene = await start("telegram")
    for text, options in (("/forget Vargazzi", {}), ("forget Vargazzi", {"mention": True})):
        given = await scene.say(scene.team, scene.ben, text, **options)
        await scene.ask(scene.team, scene.ana, "what was that?", reply_to=given)
    assert not await scene.stored("Vargazzi")


@pytest.mark.parametrize("listen", ["all", "addressed"])
async def test_a_forum_posts_title_is_part_of_it(start, listen):
    scene = await start("discord", defaults={"listen": listen})
    world, forum = scene.world, await scene.group("help", scene.people, kind=discord_model.FORUM)
    post = await world.thread(forum, scene.ben, name="Bluetooth headset stutters")
    await world.say(forum, scene.ben, "title says it all", thread=post, id=post)
    assert "> Bluetooth headset stutters" in (await scene.ask(forum, scene.ben, "any idea?", thread=post)).prompt
    assert (
        "title says it all" in (await scene.ask(scene.direct[scene.ana], scene.ana, "whose headset stutters?")).prompt
    )


async def test_an_expired_address_is_renewed_and_a_file_that_is_gone_is_named(start):
    scene = await start("discord")
    shared = await scene.say(scene.team, scene.ben, "", file=CONTRACT)
    scene.world.api.expire_addresses()
    assert CLAUSE in (await scene.ask(scene.team, scene.ana, QUESTION, reply_to=shared)).prompt
    scene.world.api.files.clear()
    asked = await scene.ask(scene.team, scene.ana, QUESTION, reply_to=shared)
    assert "I could not download tenancy.docx." in asked.text and "You cannot see these" in asked.prompt
    assert "download" not in (await scene.ask(scene.team, scene.ana, "is it raining?")).text


@both_ways
async def test_a_message_of_which_only_the_text_was_stored_gets_its_file_back(scene):
    shared = await scene.say(scene.team, scene.ben, "", file=CONTRACT)
    await scene.store.files.delete(await scene.store.files.of(OPERATOR, [m.id for m in await scene.stored()]))
    assert CLAUSE in (await scene.ask(scene.team, scene.ana, QUESTION, reply_to=shared)).prompt


async def test_a_picture_whose_caption_alone_was_imported_is_read(start):
    scene = await start("telegram")
    room, said = await before_kith_came(scene, "our boiler", file=picture(9))
    chat = await scene.store.chats.ensure(Place("telegram", room.id))
    ben = await scene.store.people.ensure(Account("telegram", scene.ben.id, "Ben"))
    imported = NewMessage(chat=chat, speaker=ben, outside_id=said, time=scene.clock(), text="our boiler")
    await scene.kith.memory.add([imported])
    assert (await scene.ask(room, scene.ana, "which make?", reply_to=said)).request.media


async def test_the_files_of_a_shared_message_are_read_and_go_with_the_original(slack):
    world, team = slack.world, slack.team
    original = await slack.say(team, slack.ben, "our lease", file=CONTRACT)
    files = world.conversations[team.id].messages[original]["files"]
    card = {"is_share": True, "author_id": slack.ben.id, "channel_id": team.id, "ts": original, "files": files}
    room, share = slack.direct[slack.ana], {"user": slack.ana.id, "text": QUESTION, "attachments": [card]}
    await slack.arrived(room, await world.post(room, share))
    assert CLAUSE in slack.model.requests[-1].text
    await world.delete(team, original)
    await slack.flush()
    assert not await slack.store.files.of(OPERATOR, [message.id for message in await slack.stored()])


async def test_a_link_in_the_message_replied_to_is_read_and_can_be_learned(start):
    async with serving({"/terms": page("Terms", "<p>Refunds take eleven days.")}) as site:
        scene = await start("telegram", documents={"allow_hosts": [site.host]})
        shared = await scene.say(scene.team, scene.ben, f"see {site.url}/terms")
        assert "eleven days" in (await scene.ask(scene.team, scene.ana, "summarise", reply_to=shared)).prompt
        await scene.ask(scene.team, scene.ana, "learn", reply_to=shared)
        await told(scene, "I have learned Terms")
        await scene.command(scene.direct[scene.ben], scene.ben, "optout")
        assert "I could not download" in (await scene.ask(scene.team, scene.ana, "summarise", reply_to=shared)).text
        assert len(site.asked) == 2


@both_ways
async def test_learn_in_reply_takes_the_file_which_goes_with_its_message(scene):
    room, said = await before_kith_came(scene, "signed!", file=CONTRACT)
    await scene.ask(room, scene.ana, "learn", reply_to=said)
    await told(scene, "I have learned")
    ((document,), (message,)) = await scene.kith.library.documents(OPERATOR), await scene.stored("signed!")
    assert document.link == message.link
    await scene.kith.memory.forgetting.messages([message.id])
    assert not await scene.kith.library.documents(OPERATOR)

    plain = await scene.say(room, scene.mo, "no file here")
    assert "holds no file or link" in (await scene.ask(room, scene.ana, "learn this", reply_to=plain)).text


async def test_learn_takes_each_picture_of_an_album(start):
    scene = await start("telegram")
    scene.model.responder = lambda request: f"A receipt of {len(request.media[0][1])} crowns."
    room = scene.direct[scene.ana]
    await album(scene, room, scene.ana, "learn this")
    await told(scene, "I have learned", count=3)
    assert len(await scene.kith.library.documents(OPERATOR)) == len(scene.model.requests) == 3


async def test_a_model_that_takes_no_pictures_still_answers_under_one(slack):
    shared = await slack.say(slack.team, slack.ben, "lunch?", file=picture(8))
    slack.model.fail(400, message="This model does not support image input.")
    asked = await slack.ask(slack.team, slack.ana, "where do we eat?", reply_to=shared)
    assert (asked.text.split("\n")[0], asked.request.media) == ("Hello from the stand-in.", [])
    assert "could not read that file" in asked.text
    assert not (await slack.ask(slack.team, slack.ana, "and when is it?", reply_to=shared)).request.media


async def test_an_old_voice_note_that_is_replied_to_is_transcribed(start):
    scene = await start("telegram", model=GeminiStandIn)
    room, said = await before_kith_came(scene, "listen", file=("note.ogg", "audio/ogg", b"OggS" + bytes(60)))
    scene.model.responder = lambda request: "Bring the ladder." if request.media else "Noted."
    assert "> Bring the ladder." in (await scene.ask(room, scene.ana, "what does he want?", reply_to=said)).prompt


async def test_what_the_retention_period_has_taken_does_not_come_back(start):
    scene = await start("telegram", defaults={"retention_days": 7})
    room, said = await before_kith_came(scene, "old news", time=scene.clock() - timedelta(days=9))
    assert "I cannot see" in (await scene.ask(room, scene.ana, "is this so?", reply_to=said)).text
    assert not await scene.stored("old news")


async def test_the_asker_is_told_of_a_file_that_did_not_fit(slack):
    log = ("server.log", "text/plain", b"GET /index 200\n" * 20_000)
    asked = await slack.ask(slack.direct[slack.ana], slack.ana, "any errors?", file=log)
    assert "server.log is too long to be read whole" in asked.text
