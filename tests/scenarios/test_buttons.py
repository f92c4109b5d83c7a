"""Confirming with a press."""

import pytest

from tests.waiting import eventually


@pytest.fixture(params=["telegram", "discord", "slack"])
def platform(request):
    return request.param


def told_alone(world, user):
    return [
        *getattr(world, "presses", {}).values(),
        *(shown.text for shown in world.shown if shown.only_for == user.id),
    ]


async def test_only_the_asker_can_press_and_a_button_confirms_only_its_own_proposal(scene):
    team, ana, ben = scene.team, scene.ana, scene.ben
    await scene.say(team, ben, "My locker is the marmosetto one.")
    await scene.command(team, ben, "forget", "marmosetto")
    offers = []
    for note in ("The door code is 1111.", "The door code is 2222."):
        scene.model.call_tools(("propose_memory", {"text": note}))
        offers += (await scene.ask(team, ana, "can you keep the door code?")).shown
    old, new = offers
    assert list(new.buttons) == ["Confirm", "Cancel"]

    await scene.world.press(new, ben, "Confirm")
    await eventually(lambda: "Only the person who asked can press this." in told_alone(scene.world, ben))
    assert "no longer counts" in (await scene.press(old, ana, "Confirm")).text
    assert new.buttons and await scene.stored("marmosetto") and not await scene.stored("2222")

    await scene.press(new, ana, "Confirm")
    await eventually(lambda: not new.buttons)
    assert await scene.stored("2222") and not await scene.stored("1111")
    assert "2222" in new.text


async def test_a_private_preview_can_be_cancelled_or_confirmed_by_a_press_and_still_by_typing(scene):
    team, ana = scene.team, scene.ana
    for word in ("marmosetto", "quokkarino"):
        await scene.say(team, ana, f"My locker is the {word} one.")
    [preview] = (await scene.command(team, ana, "forget", "marmosetto")).shown
    await scene.press(preview, ana, "Cancel")
    assert await scene.stored("marmosetto")

    [preview] = (await scene.command(team, ana, "forget", "marmosetto")).shown
    [outcome] = (await scene.press(preview, ana, "Confirm")).shown
    assert outcome.only_for == ana.id or outcome.room == scene.direct[ana].id
    assert not (outcome.buttons or await scene.stored("marmosetto"))
    await eventually(lambda: preview.deleted or not preview.buttons)

    await scene.command(team, ana, "forget", "quokkarino")
    await scene.command(team, ana, "confirm")
    assert not await scene.stored("quokkarino")


async def test_a_slack_app_with_no_interactivity_streams_or_status_still_answers_and_confirms(stage):
    scene = await stage("slack")
    world = scene.world
    world.interactive, world.api.withheld = False, {"chat.startStream", "assistant.threads.setStatus"}
    await scene.cast()
    await scene.start()
    scene.model.stall("Once upon a time")
    asked = await world.say(scene.team, scene.ana, "tell me a story", mention=True)
    await eventually(lambda: "Once upon a time …" in scene.seen_by_all(scene.team))
    assert world.reactions == [(asked, "👀")]
    scene.model.release()
    await scene.settled()
    assert [(shown.text.endswith("…"), shown.edits > 0) for shown in scene.since(0)] == [(False, True)]

    await scene.command(scene.team, scene.ana, "forgetme")
    await scene.command(scene.team, scene.ana, "confirm")
    assert not await scene.stored("story")
