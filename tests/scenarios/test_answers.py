"""When Kith answers, where, and how the answer looks."""

import asyncio

import pytest

from kg.types.messages import NewMessage
from tests.standins.claude import ClaudeStandIn
from tests.standins.gemini import GeminiStandIn
from tests.standins.openai import OpenAIStandIn
from tests.waiting import eventually


async def test_it_listens_to_all_and_answers_a_mention_its_name_or_a_reply(scene):
    assert not (await scene.ask(scene.team, scene.ana, "Lunch is at noon.", mention=False)).shown
    assert not (await scene.ask(scene.team, scene.ana, "I asked Kith about it", mention=False)).shown
    first = await scene.ask(scene.team, scene.ana, "when is lunch?")
    by_name = await scene.ask(scene.team, scene.ben, "Kith, and dinner?", mention=False)
    assert first.shown and by_name.shown
    assert "Lunch is at noon." in first.prompt
    assert scene.team.id in scene.world.working
    if scene.world.platform != "slack":
        assert (await scene.ask(scene.team, scene.mo, "are you sure?", mention=False, reply_to=first.shown[0].id)).shown


async def test_it_follows_a_thread_only_while_one_person_talks_with_it(scene):
    thread = await scene.world.thread(scene.team, scene.ana)
    await scene.ask(scene.team, scene.ana, "what is a monad?", thread=thread)
    follow_up = await scene.ask(scene.team, scene.ana, "and a functor?", thread=thread, mention=False)
    assert [role for role, _ in follow_up.request.turns][-3:] == ["user", "assistant", "user"]
    assert not (await scene.ask(scene.team, scene.ben, "I know this one", thread=thread, mention=False)).shown
    assert not (await scene.ask(scene.team, scene.ana, "go on then", thread=thread, mention=False)).shown


async def test_thanks_gets_a_reaction_and_no_model_call(scene):
    thanked = await scene.ask(scene.team, scene.ana, "thanks!")
    assert (thanked.id, "👍") in scene.world.reactions
    assert not scene.model.requests


async def test_a_message_that_is_delivered_twice_is_stored_and_answered_once(scene):
    await scene.ask(scene.team, scene.ana, "anyone home?")
    await scene.world.repeat_last()
    scene.clock.advance(minutes=5)
    await scene.restart()
    await scene.world.repeat_last()
    await scene.flush()
    assert (len(await scene.stored("anyone home?")), len(scene.model.requests), len(scene.since(0))) == (1, 1, 1)


@pytest.mark.parametrize(
    "arrival", [{"events": ("app_mention",)}, {"attempt": 2}, {"events": ("app_mention", "message")}]
)
async def test_slack_answers_once_however_a_mention_arrives_and_acknowledges_first(slack, arrival):
    slack.model.stall()
    message = await slack.world.say(slack.team, slack.ana, "anyone home?", mention=True, **arrival)
    await eventually(lambda: slack.model.stalled and (slack.team.id, message) in slack.world.acknowledged)
    slack.model.release()
    await slack.flush()
    assert (len(await slack.stored("anyone home?")), len(slack.since(0))) == (1, 1)


async def test_long_replies_are_split_with_nothing_lost_and_stay_in_their_thread(scene):
    code = "\n".join(f"value_{n} = compute({n})" for n in range(220))
    scene.model.say(f"{'🦊' * 4500}\n\n```python\n{code}\n```")
    thread = await scene.world.thread(scene.team, scene.ana)
    asked = await scene.ask(scene.team, scene.ana, "show me", thread=thread)
    assert len(asked.shown) > 2
    assert {message.thread for message in asked.shown} == {thread}
    assert asked.text.count("🦊") == 4500
    assert [line for line in asked.text.splitlines() if line.startswith("value_")] == code.splitlines()


async def test_markdown_renders_and_nobody_is_pinged(scene):
    scene.model.say(
        "**Done**: see [notes](https://example.org/a_b_c), set max_retry_count, 2 < 3 & a lone * "
        "@everyone @here <@&4455> <!channel>"
    )
    (shown,) = (await scene.ask(scene.team, scene.ana, "status of the fix?")).shown
    assert (shown.bold, shown.links, shown.previews) == (["Done"], ["https://example.org/a_b_c"], False)
    assert "set max_retry_count, 2 < 3 & a lone *" in shown.text
    assert set(shown.pinged) <= {scene.ana.id}


async def test_each_reply_goes_to_its_own_thread_whichever_is_ready_first(scene):
    world, slow = scene.world, asyncio.Event()

    async def respond(request):
        question = request.turns[-1][1].splitlines()[-1]
        if question == "first of A":
            await slow.wait()
        return f"about {question}"

    scene.model.responder = respond
    a, b = await world.thread(scene.team, scene.ana), await world.thread(scene.team, scene.ben)
    await world.say(scene.team, scene.ana, "first of A", mention=True, thread=a)
    await eventually(lambda: scene.model.requests)
    await world.say(scene.team, scene.ana, "second of A", mention=True, thread=a)
    await world.say(scene.team, scene.ben, "only of B", mention=True, thread=b)
    await eventually(lambda: scene.since(0))
    slow.set()
    await eventually(lambda: len(scene.since(0)) == 3)
    assert [(m.text, m.thread) for m in scene.since(0)] == [
        ("about only of B", b),
        ("about first of A", a),
        ("about second of A", a),
    ]


async def test_a_reply_is_shown_while_it_is_written_and_can_be_stopped(scene):
    scene.model.stall("Once upon a time")
    room = scene.direct[scene.ana]
    await scene.world.say(room, scene.ana, "tell me a story")
    await eventually(lambda: "Once upon a time" in scene.seen_by_all(room))
    assert len(scene.since(0)) == 1
    await scene.world.command(room, scene.ana, "stop")
    await eventually(lambda: "Stopped." in scene.seen_by_all(room) and "Once upon" not in scene.seen_by_all(room))
    assert "Once upon" not in (await scene.ask(room, scene.ana, "never mind, what time is it?")).prompt


async def test_a_send_that_fails_is_repeated_without_asking_the_model_again(scene):
    await scene.say(scene.team, scene.ana, "Good morning.")
    scene.world.fail(502)
    scene.world.fail(429, retry_after=1)
    assert (await scene.ask(scene.team, scene.ana, "hello?")).text == "Hello from the stand-in."
    assert len(scene.model.requests) == 1


async def test_where_bots_get_no_history_a_backfill_is_refused_at_once(stage):
    scene = await stage("telegram")
    await scene.cast()
    await scene.start()
    assert (await scene.command(scene.team, scene.mo, "backfill", "90")).text.startswith("The platform does not let me")
    assert not any(cursor.report_to for cursor in (await scene.store.cursors.all()).values())


async def test_several_quick_messages_get_one_answer(stage, platform):
    scene = await stage(platform)
    await scene.cast()
    scene.configure(replies={"burst_seconds": 1.5})
    await scene.start()
    room = scene.direct[scene.ana]
    await scene.world.say(room, scene.ana, "so about the trip")
    await scene.world.say(room, scene.ana, "the one in May")
    asked = await scene.ask(room, scene.ana, "what should I pack?")
    assert (len(scene.model.requests), len(scene.since(0))) == (1, 1)
    assert asked.prompt.endswith("so about the trip\nthe one in May\nwhat should I pack?")


@pytest.mark.parametrize("platform", ["discord", "slack"])
async def test_other_bots_are_ignored_or_answered_only_a_few_times(stage, platform):
    scene = await stage(platform)
    await scene.cast()
    robot = await scene.world.user("Robot", bot=True)
    await scene.start()
    await scene.world.join(scene.team, robot)
    await scene.world.say(scene.team, robot, "beep?", mention=True)
    await scene.flush()
    assert not scene.since(0) and not await scene.stored("beep")

    scene.configure(access={"answer_bots": True})
    await scene.restart()
    scene.model.fail(400)
    for _ in range(6):
        await scene.ask(scene.team, robot, "boop?")
    assert len([shown for shown in scene.since(0) if shown.room == scene.team.id]) == 3


@pytest.mark.parametrize("model", [ClaudeStandIn, GeminiStandIn, OpenAIStandIn])
async def test_a_small_window_a_long_history_and_a_huge_paste_leave_the_chat_alive(stage, model):
    scene = await stage("slack", model=model)
    await scene.cast()
    scene.model.context_window = 8_000
    scene.configure(
        models={"providers": [scene.model.provider | {"model": scene.model.models[0], "context_window": 100_000}]}
    )
    await scene.start()
    await scene.say(scene.team, scene.ben, "Here come my points.")
    (first,) = await scene.stored()
    chat, ben = await scene.store.chats.get(first.chat_id), await scene.store.people.find("slack", scene.ben.id)
    await scene.kith.memory.add(
        [
            NewMessage(chat=chat, speaker=ben, outside_id=str(n), time=first.time, text=f"{n}: " + "next up " * 60)
            for n in range(600)
        ]
    )
    pasted = await scene.ask(scene.team, scene.ana, "lorem ipsum " * 16_700)
    assert "I read only its start" in pasted.text
    assert (await scene.ask(scene.team, scene.ana, "what next?")).text == "Hello from the stand-in."


async def test_a_bare_mention_and_a_blank_reply_do_not_spoil_later_requests(slack):
    thread = await slack.world.thread(slack.team, slack.ana)
    slack.model.say("\n").say("\n").say("\n")
    assert "gave no answer" in (await slack.ask(slack.team, slack.ana, "  ", thread=thread)).text
    hello = await slack.ask(slack.team, slack.ana, "hello", thread=thread)
    assert hello.text == "Hello from the stand-in."
    assert all(text.strip() for _, text in hello.request.turns)


@pytest.mark.parametrize("how", ["no parts", "blank part", "out of tokens"])
async def test_an_empty_answer_becomes_one_notice_and_is_not_kept(stage, how):
    scene = await stage("telegram", model=GeminiStandIn)
    await scene.cast()
    await scene.start()
    room = scene.direct[scene.ana]
    scene.model.empty(how, times=20)
    assert [m.text for m in (await scene.ask(room, scene.ana, "well?")).shown] == [
        "The model gave no answer. Please try again, perhaps in other words."
    ]
    scene.model.script.clear()
    scene.model.say("Hello", thought="They want a greeting.")
    again = await scene.ask(room, scene.ana, "well then?")
    assert again.text == "Hello"
    assert [role for role, _ in again.request.turns] == ["user"]


async def test_with_no_key_it_answers_from_memory_with_sources(stage, platform):
    scene = await stage(platform)
    await scene.cast()
    del scene.env["ANTHROPIC_API_KEY"]
    await scene.start()
    await scene.say(scene.team, scene.ben, "The spare key is in *locker* <b>ZK7731</b> @everyone")
    asked = await scene.ask(scene.team, scene.ana, "where is the spare key?")
    assert "<b>ZK7731</b>" in asked.text and "Ben, " in asked.text and "No model is set up" in asked.text
    assert asked.shown[0].links and "everyone" not in asked.shown[0].pinged


async def test_a_follow_up_is_searched_with_the_turns_before_it(slack):
    await slack.say(slack.team, slack.ben, "The offsite is at Lindenhof, by the lake.")
    for number in range(25):
        await slack.say(slack.team, slack.mo, f"Build {number} is green.")
    room = slack.direct[slack.ana]
    await slack.ask(room, slack.ana, "who talked about the offsite?")
    assert "Lindenhof" in (await slack.ask(room, slack.ana, "and where was that?")).prompt


async def test_a_playbook_is_loaded_into_the_cached_part_and_the_turn_is_recorded(slack):
    asked = await slack.ask(slack.team, slack.ana, "Help me debug this stack trace, the job crashes at random")
    assert "Playbook" in asked.request.system and "It is " not in asked.request.system.split("Playbook")[0]
    assert asked.request.body["system"][-1]["cache_control"]
    assert "Nothing relevant was found in memory." in asked.prompt
    (turn,) = await slack.store.turns.latest([chat.id for chat in await slack.store.chats.all()], 5)
    assert (turn.details["intent"], turn.details["provider"], turn.details["playbooks"]) == (
        "debug",
        "claude",
        ["debugging"],
    )
    assert turn.details["usage"]["input_tokens"] > 0


async def test_a_long_conversation_keeps_a_summary_written_by_the_cheap_model(slack):
    room = slack.direct[slack.ana]
    slack.model.responder = lambda request: (
        "They began with quinces." if "running summary" in request.system else "Go on."
    )
    for number in range(16):
        await slack.ask(room, slack.ana, f"Part {number} of my story" + " is about quinces" * (number == 0))
    (summary,) = [request for request in slack.model.requests if "running summary" in request.system]
    assert "quinces" in summary.text and "haiku" in summary.body["model"]
    assert "They began with quinces." in (await slack.ask(room, slack.ana, "And so on")).prompt

    await slack.command(room, slack.ana, "new")
    fresh = await slack.ask(room, slack.ana, "Hello again")
    assert "They began" not in fresh.prompt and len(fresh.request.turns) == 1
