from contextlib import suppress
from dataclasses import replace

import pytest

from adapters.markup import render
from adapters.slack.markup import MRKDWN
from adapters.slack.streams import settled
from bot.events import Button
from bot.platform import UnavailableError

TABLE = "| Who | Due |\n|---|--:|\n| Ana \\| Bo | **3** [\\[1\\]](https://example.org/m?a=1&b=2) |\n| Cy <!here> | 12 |"
REPLY = f"""## Plan

We chose **Postgres** for max_retry_count, *not* ~~MySQL~~, see [the notes](https://example.org/a_b) and `a < b`.

- one
- two
  1. nested
  2. again

{TABLE}

> As Ana put it, 2 * 3 is six.

```python
total = a * b
print(total)
```

Done."""


@pytest.fixture
async def to(world, slack, room, ana):
    await world.say(room, ana, "well?")
    return slack.platform.answer_address((await slack.heard(1))[0])


def part_of(markdown, **changes):
    return replace(render(markdown, MRKDWN)[0], **changes)


def methods(world):
    return [method.removeprefix("chat.") for method, _ in world.api.calls if method.startswith("chat.")]


def test_wherever_a_reply_is_cut_what_is_streamed_stays_the_start_of_it():
    whole = part_of(REPLY).rich
    starts = [settled(part.rich) for end in range(len(REPLY)) for part in render(REPLY[:end].strip(), MRKDWN)]
    assert [start for start in starts if not whole.startswith(start)] == []
    assert {"## Plan\n\nWe cho", whole[: whole.index("\nprint(")], whole.removesuffix("e.")} <= set(starts)


async def test_a_reply_in_a_thread_is_streamed_and_ends_with_its_buttons(world, slack, to, ana):
    platform = slack.platform
    ts = await platform.send(to, part_of(REPLY[:30], growing=True), "key")
    await platform.edit(to, ts, part_of(REPLY[:260], growing=True))
    [shown] = world.shown
    assert (shown.streaming, shown.thread, shown.bold[0]) == (True, to.thread, "Postgres")
    await platform.edit(to, ts, part_of(REPLY, buttons=(Button("Yes", "confirm", "token", ana.id),)))
    assert methods(world) == ["startStream", "appendStream", "stopStream"]
    assert (shown.streaming, shown.markup, shown.tables, list(shown.buttons)) == (
        False,
        part_of(REPLY).rich,
        1,
        ["Yes"],
    )


@pytest.mark.parametrize("trouble", ["other text", "expired", "lost answer", "restart"])
async def test_a_stream_that_cannot_go_on_is_finished_by_an_edit(world, slack, start, to, trouble):
    platform = slack.platform
    ts = await platform.send(to, part_of("The code is 1111", growing=True), "key")
    final = "I do not remember." if trouble == "other text" else "The code is 1111, as Ana said."
    if trouble == "expired":
        world.api.end_stream(world.shown[0])
    elif trouble == "lost answer":
        world.stall(None, method="chat.appendStream")
        with suppress(UnavailableError):
            await platform.edit(to, ts, part_of("The code is 1111, as", growing=True))
    elif trouble == "restart":
        platform = (await start()).platform
    await platform.edit(to, ts, part_of(final))
    assert [(shown.text, shown.streaming) for shown in world.shown] == [(final, False)]


async def test_words_that_are_taken_back_leave_a_stream_at_once(world, slack, to):
    ts = await slack.platform.send(to, part_of("The code is 1111", growing=True), "key")
    await slack.platform.edit(to, ts, part_of("The code", growing=True))
    assert world.shown[0].text == "The code"


async def test_a_table_is_drawn_by_slack_unless_it_has_to_be_cut(world, slack, to):
    await slack.platform.send(to, part_of(f"Here:\n\n{TABLE}"), "key")
    [shown] = world.shown
    assert (shown.tables, shown.links, shown.pinged) == (1, ["https://example.org/m?a=1&b=2"], [])
    assert shown.text.split("\n") == ["Here:", "Who", "Due", "Ana | Bo", "3 [1]", "Cy <!here>", "12"]
    for part in slack.platform.render("| n |\n|---|\n" + "\n".join(f"| row number {n} |" for n in range(400))):
        await slack.platform.send(to, part, "key")
    assert [shown.tables for shown in world.shown[1:]] == [0, 0]
    assert sum(shown.text.count("row number") for shown in world.shown) == 400


async def test_a_thread_gets_a_status_that_is_set_once_and_cleared(world, slack, to):
    for working, status in ((True, "…"), (True, "…"), (False, "")):
        await slack.platform.show_working(to, working)
        assert world.api.statuses == {(to.place.id, to.thread): status}
    assert (world.working, world.reactions) == ([to.place.id], [])
