"""What people in a chat, and the owners, see of each kind of model server and of its faults."""

import asyncio

import pytest

from bot.providers import PromptTurn, Request, ToolSpec
from tests.kg.documents.samples import pdf
from tests.scenarios.files import scan
from tests.standins.compatible import SERVERS
from tests.standins.gemini import GeminiStandIn
from tests.standins.model import Answer
from tests.waiting import eventually


async def started(stage, server):
    scene = await stage("telegram", model=SERVERS[server])
    await scene.cast()
    scene.configure(models={"providers": [scene.model.provider]})
    await scene.start()
    return scene


async def spent(scene):
    return await scene.store.usage.by("model", scene.kith.meter.today())


@pytest.mark.parametrize("server", ["azure", "openrouter", "mistral", "vllm"])
async def test_a_server_with_quirks_answers_without_its_thoughts_and_troubles_no_owner(stage, server):
    def respond(seen):
        if seen.tools and not seen.tool_results:
            return Answer(thought="Pondering.", calls=(("search_memory", {"query": "lunch"}),))
        return Answer("At noon.", "Pondering.")

    scene = await started(stage, server)
    scene.model.responder = respond
    assert (await scene.ask(scene.team, scene.ana, "when is lunch?")).text == "At noon."
    assert "is failing" not in scene.seen_by_all(scene.direct[scene.olga])


async def test_a_model_that_takes_neither_tools_nor_pdfs_gets_the_text(stage):
    scene = await started(stage, "ollama")
    lease = ("lease.pdf", "application/pdf", pdf("The notice period is three months."))
    for _ in range(2):
        asked = await scene.ask(scene.direct[scene.ana], scene.ana, "whats the notice period in this?", file=lease)
        assert (asked.text, "> The notice period is three months." in asked.prompt) == (
            "Hello from the stand-in.",
            True,
        )
    assert (scene.model.objections, scene.model.silently_cut) == (["invalid message format"], 0)


async def test_a_model_that_takes_no_pdfs_gets_a_scan_as_pictures_and_what_it_missed_is_told(stage):
    scene = await started(stage, "ollama")
    asked = await scene.ask(scene.direct[scene.ana], scene.ana, "what does it say?", file=scan(11))
    assert [kind for kind, _ in asked.request.media] == ["image/jpeg"] * 10
    assert "could not look at all the scanned pages" in asked.text


async def test_a_fault_that_will_not_pass_is_named_as_such_and_the_owner_hears_its_cure_once(slack):
    slack.model.workspace = "wrkspc_team"
    for _ in range(2):
        assert "trying again will not help" in (await slack.ask(slack.team, slack.ana, "hello?")).text
    assert slack.seen_by_all(slack.direct[slack.olga]).count("set ANTHROPIC_WORKSPACE_ID") == 1


async def test_each_attempt_of_a_turn_is_priced_as_its_own_model_whether_it_falls_back_or_fails(stage):
    scene = await stage("telegram")
    await scene.cast()
    async with GeminiStandIn() as gemini:
        scene.env |= gemini.env
        scene.configure(models={"retries": 0}, usage={"prices": {"gemini-3.8-flash": {"input": 0.5, "output": 3}}})
        await scene.start()
        scene.model.empty(times=2)
        gemini.say("At noon.").empty()
        for _ in range(2):
            await scene.ask(scene.team, scene.ana, "when is lunch?")
    chat = (await scene.stored("when is lunch?"))[0].chat_id
    failed, answered = (turn.details for turn in await scene.store.turns.latest([chat], 2))
    assert [(one["provider"], one["cause"]) for one in answered["attempts"]] == [("claude", "empty"), ("gemini", None)]
    assert all(one["cost"] > 0 for turn in (failed, answered) for one in turn["attempts"])
    assert failed["cost"] + answered["cost"] == pytest.approx(sum(one.cost for one in (await spent(scene)).values()))


async def test_searches_and_turns_that_are_stopped_are_on_the_bill(slack):
    def build(budget):
        return Request((), (PromptTurn("user", "hi"),), 100, (ToolSpec("halt", "", {}),), web_search=True)

    async def halt(call):
        raise LookupError

    models, told = slack.kith.meter.charging("reply"), []
    slack.model.then(Answer(calls=(("halt", {}),), queries=("tides", "ebb"))).stall("Well")
    with pytest.raises(LookupError):
        await models.complete(build, run_tool=halt, on_attempt=told.append)
    assert 0.02 < told[0].cost == pytest.approx((await spent(slack))["claude-sonnet-5-6"].cost)
    shown = []
    task = asyncio.create_task(models.complete(build, on_text=shown.append))
    await eventually(lambda: shown)
    task.cancel()
    await asyncio.wait([task])
    assert (task.cancelled(), (await spent(slack))["claude-sonnet-5-6"].calls) == (True, 2)
