from types import SimpleNamespace

import pytest

from tests.standins.listening import COMMANDS, listening
from tests.standins.telegram import TelegramStandIn


@pytest.fixture
async def world():
    async with TelegramStandIn() as world:
        yield world


@pytest.fixture
def platform(world, clock):
    return world.platform_for(COMMANDS, clock)


@pytest.fixture
async def chat(world, platform):
    """Ana in the supergroup `team`, with Kith listening."""
    ana = await world.user("Ana", admin=True)
    team = await world.group("team", [ana], topics=True)
    async with listening(platform) as inbox:
        await world.connected()

        async def hear(text="hello", room=team, **how):
            return await inbox.posted(await world.say(room, ana, text, **how))

        yield SimpleNamespace(ana=ana, team=team, inbox=inbox, hear=hear)
