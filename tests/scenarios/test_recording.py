import json

import pytest

from bot.actions.recording import RecordPausedError
from bot.runtime import extraction
from kg.store.record.entries import EntryFilter
from kg.types.audience import OPERATOR
from tests.standins.claude import ClaudeStandIn
from tests.standins.gemini import GeminiStandIn
from tests.standins.model import Answer
from tests.waiting import eventually

HOME = json.dumps({"entries": [{"from": [1], "kind": "personal", "text": "Ana vive en Sevilla", "who": ["Ana"]}]})


async def started(stage, model=ClaudeStandIn, **config):
    scene = await stage("slack", model=model)
    await scene.cast()
    scene.configure(**config)
    scene.model.responder = lambda _: HOME
    await scene.start()
    await scene.say(scene.team, scene.ana, "Ahora vivo en Sevilla")
    return scene


@pytest.mark.parametrize("model", [ClaudeStandIn, GeminiStandIn])
async def test_the_model_reads_a_finished_episode_in_the_background_and_is_charged(stage, model, monkeypatch):
    monkeypatch.setattr(extraction, "LOOK_SECONDS", 0.05)
    scene = await started(stage, model, memory={"model_extraction": True})
    scene.clock.advance(hours=3)
    [listed] = await eventually(lambda: scene.kith.record.latest(OPERATOR, EntryFilter(), 5))
    assert (listed.entry.text, listed.entry.source.text) == ("Ana vive en Sevilla", "Ahora vivo en Sevilla")
    [request] = scene.model.requests
    assert request.schema
    assert "Sevilla" not in request.system
    assert set(await scene.store.usage.by("purpose", scene.kith.meter.today())) == {"extraction"}


async def test_it_is_off_unless_asked_for_and_a_refusal_blocks_nothing(stage):
    scene = await started(stage)
    scene.clock.advance(hours=3)
    await extraction.record_recent(scene.kith)
    assert not scene.model.requests
    scene.model.responder = lambda _: Answer(stop="refusal")
    steps = scene.kith.recording.recorder().run(await scene.kith.recording.chats(unless_off=True))
    assert [step.given_up async for step in steps] == [0, 0, 1]


async def test_the_background_leaves_old_messages_and_half_of_a_cap_alone(stage):
    scene = await started(stage, defaults={"record": True}, usage={"daily_tokens": 100, "daily_cost": 0.00004})
    scene.clock.advance(days=8)
    for text in ("Sigo en Sevilla", "Vivo en Sevilla"):
        await scene.say(scene.team, scene.ana, text)
        scene.clock.advance(days=1)
    with pytest.raises(RecordPausedError):
        await extraction.record_recent(scene.kith)
    [request] = scene.model.requests
    assert "Sigo en Sevilla" in request.text
