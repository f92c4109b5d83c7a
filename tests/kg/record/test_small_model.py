"""The record under a real model that is far too small for it, on the server that `.ci/llamacpp` starts."""

import os

import pytest

from bot.providers import Models, ModelSettings, PromptTurn, Request
from kg.memory.recall import Query
from kg.store.record.entries import EntryFilter
from kg.types.audience import OPERATOR

URL = os.environ.get("KITH_TEST_LLAMACPP")

pytestmark = pytest.mark.skipif(not URL, reason="KITH_TEST_LLAMACPP names no llama.cpp server; .ci/llamacpp starts one")


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
async def test_its_nonsense_does_no_harm(office):
    providers, replies = [{"kind": "openai", "base_url": URL, "model": "smol"}], []
    async with Models(ModelSettings(providers=providers), {}) as models:

        async def generate(instructions, text, schema=None):
            request = Request((instructions,), (PromptTurn("user", text),), 60, schema=schema)
            replies.append((await models.complete(lambda budget: request)).text)
            return replies[-1]

        office.generate = generate
        said = await office.say("Ana: the fair is on the 16th", "Ben: I will bring the gazebo")
        await office.build()
        assert any(replies)
        replies.clear()
        await office.build()

    for listed in await office.record.latest(OPERATOR, EntryFilter(), 100):
        assert listed.entry.sources and {one.id for one in listed.entry.sources} <= {one.id for one in said}
        assert set(filter(str.isdigit, listed.entry.text)) <= set("16")
    assert len(replies) <= 2
    assert (await office.memory.recall.search(OPERATOR, Query("gazebo"), 1))[0].message.id == said[1].id
