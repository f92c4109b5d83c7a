"""Turns on a real llama.cpp server with a real model, which `.ci/llamacpp` starts with a window of 2,048 tokens."""

import json
import os
from contextlib import AsyncExitStack

import pytest

from bot.providers import Media, Models, ModelSettings, PromptTurn, Request
from tests.bot.providers.asking import asking, failure
from tests.kg.documents.samples import pdf

URL = os.environ.get("KITH_TEST_LLAMACPP")
FRANCE = "What is the capital of France?"

pytestmark = pytest.mark.skipif(not URL, reason="KITH_TEST_LLAMACPP names no llama.cpp server; .ci/llamacpp starts one")


@pytest.fixture
async def llama():
    async with AsyncExitStack() as stack:

        def make(**entry):
            providers = [{"kind": "openai", "base_url": URL, "model": "smol"} | entry]
            models = Models(ModelSettings(providers=providers, output_tokens=64), {})
            stack.push_async_exit(models)
            return models

        yield make


async def test_a_reply_streams_and_is_counted(llama):
    models, shown = llama(extra_body={"return_progress": True}), []
    for _ in range(2):
        reply = await models.complete(asking(FRANCE), on_text=shown.append)
    assert "Paris" in reply.text == shown[-1] and len(shown) > 1
    assert 10 < reply.usage.input_tokens < 60 and 0 < reply.usage.output_tokens <= 64


@pytest.mark.parametrize(("entry", "causes"), [({}, [None]), ({"context_window": 100_000}, ["overflow", None])])
async def test_the_window_is_asked_for_or_learned_from_an_overflow(llama, entry, causes):
    def build(budget):
        budgets.append(budget.input_tokens)
        # The server refuses a long prompt at once, but would take its time over one that just fits.
        padding = "word " * 3000 * (budget.input_tokens > 2048)
        return Request(("Be brief.",), (PromptTurn("user", padding + FRANCE),), 8)

    budgets = []
    reply = await llama(**entry).complete(build)
    assert ([attempt.cause for attempt in reply.attempts], budgets[-1]) == (causes, 2048 - 64)


async def test_a_reply_keeps_to_a_json_schema(llama):
    city = {"type": "string", "enum": ["Paris", "Rome"]}
    schema = {"type": "object", "properties": {"city": city}, "required": ["city"], "additionalProperties": False}
    assert json.loads((await llama().complete(asking(FRANCE, schema=schema))).text) == {"city": "Paris"}


async def test_a_refused_pdf_is_sent_as_text_and_a_refused_picture_is_named(llama):
    note = Media("application/pdf", pdf("The cat is called Marmalade."), "note.pdf")
    reply = await llama().complete(asking(PromptTurn("user", "What is the cat called?", (note,))))
    assert "Marmalade" in reply.text and "unsupported content" in reply.attempts[0].detail
    picture = Media("image/png", b"\x89PNG picture")
    error = await failure(llama().complete(asking(PromptTurn("user", "What is this?", (picture,)))))
    assert [attempt.cause for attempt in error.attempts] == ["media"]


async def test_the_check_takes_any_name_and_finds_that_the_tools_were_dropped(llama):
    [listed], [called] = await llama().check(), await llama().check(call=True)
    assert listed.ok and called.ok
    assert "did not call its tool" in called.warnings[0] and "2,048 tokens" in called.warnings[1]
