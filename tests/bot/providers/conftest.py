from contextlib import AsyncExitStack

import pytest

from bot.providers import Models, ModelSettings
from tests.standins.claude import ClaudeStandIn
from tests.standins.compatible import SERVERS
from tests.standins.gemini import GeminiStandIn
from tests.standins.openai import OpenAIStandIn


@pytest.fixture
async def claude():
    async with ClaudeStandIn() as standin:
        yield standin


@pytest.fixture
async def gemini():
    async with GeminiStandIn() as standin:
        yield standin


@pytest.fixture
async def openai():
    async with OpenAIStandIn() as standin:
        yield standin


@pytest.fixture(params=[ClaudeStandIn, GeminiStandIn, OpenAIStandIn], ids=lambda standin: standin.kind)
async def model(request):
    async with request.param() as standin:
        yield standin


@pytest.fixture(params=SERVERS)
async def server(request):
    """Each OpenAI-compatible server in turn."""
    async with SERVERS[request.param]() as standin:
        yield standin


@pytest.fixture
async def connect():
    """Makes Models for some stand-ins. `entry` is added to the first one's config entry."""
    async with AsyncExitStack() as stack:

        def make(first, *others, entry=None, secrets=None, **settings):
            providers = [first.provider | (entry or {}), *(standin.provider for standin in others)]
            env = {name: value for standin in (first, *others) for name, value in standin.env.items()}
            models = Models(ModelSettings(providers=providers, retry_seconds=0, **settings), env | (secrets or {}))
            stack.push_async_exit(models)
            return models

        yield make
