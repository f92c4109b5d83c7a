"""Starts every stand-in, for a person to try Kith against: `python -m tests.standins`."""

import asyncio
import shlex
from contextlib import AsyncExitStack, suppress

from adapters.cli.terminal import read_line
from tests.standins.claude import ClaudeStandIn
from tests.standins.discord import DiscordStandIn
from tests.standins.gemini import GeminiStandIn
from tests.standins.openai import OpenAIStandIn
from tests.standins.slack import SlackStandIn
from tests.standins.telegram import TelegramStandIn

DIRECTIONS = """
Paste the lines above into another terminal and start `kith run` there. Then speak here, as Ana:

    slack direct ABCD-EFGH          the pairing code
    slack team /allow               a command
    slack team I live in Porto
    slack team @Kith where do I live?
"""


def cite_the_first(request):
    return (
        "I am a stand-in, and this is the first thing I was shown [1]."
        if "\n[1] " in request.text
        else "I am a stand-in."
    )


async def print_replies(worlds):
    printed = {}
    while True:
        for world in worlds:
            for shown in world.shown:
                if printed.get(id(shown)) != shown.text:
                    printed[id(shown)] = shown.text
                    print(f"\n[{world.platform}{', private' * bool(shown.only_for)}] Kith: {shown.text}")
        await asyncio.sleep(0.2)


async def command(world, room, user, text):
    name, _, arguments = text[1:].partition(" ")
    try:
        await world.command(room, user, name, arguments.strip())
    except (KeyError, AssertionError):
        print(f"{world.platform} does not offer /{name} there in that form. Has Kith connected yet?")


async def main():
    async with AsyncExitStack() as stack:
        worlds = [await stack.enter_async_context(kind()) for kind in (TelegramStandIn, DiscordStandIn, SlackStandIn)]
        models = [
            await stack.enter_async_context(kind(cite_the_first))
            for kind in (ClaudeStandIn, GeminiStandIn, OpenAIStandIn)
        ]
        variables, rooms = {name: value for part in (*worlds, *models) for name, value in part.env.items()}, {}
        for world in worlds:
            variables |= {f"KITH_{world.platform}__{key}".upper(): value for key, value in world.config.items()}
            ana = await world.user("Ana", admin=True)
            rooms[world.platform, "team"] = world, await world.group("team", [ana]), ana
            rooms[world.platform, "direct"] = world, await world.direct(ana), ana
        print(
            *(f"export {name}={shlex.quote(value)}" for name, value in variables.items()),
            DIRECTIONS,
            sep="\n",
            flush=True,
        )
        stack.callback(asyncio.create_task(print_replies(worlds)).cancel)
        while (line := await read_line("")) is not None:
            *where, text = line.split(maxsplit=2) or [""]
            if tuple(where) not in rooms:
                print(DIRECTIONS)
                continue
            world, room, ana = rooms[tuple(where)]
            if text.startswith("/"):
                await command(world, room, ana, text)
            else:
                await world.say(room, ana, text.removeprefix("@Kith "), mention=text.startswith("@Kith "))


with suppress(KeyboardInterrupt):
    asyncio.run(main())
