import asyncio

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.providers import ModelError, PromptTurn, Request, ToolSpec
from bot.providers.sse import read_events
from tests.standins.model import dumped

LINES = st.text(st.sampled_from("ab :\u2028\x85\x0cé🙂{"), min_size=1, max_size=8)


def events_in(chunks):
    async def arriving():
        for chunk in chunks:
            yield chunk

    async def read():
        return [event async for event in read_events(arriving())]

    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        return runner.run(read())


@given(
    events=st.lists(st.lists(LINES, min_size=1, max_size=3), max_size=4),
    end=st.sampled_from(["\n", "\r\n", "\r"]),
    start=st.sampled_from(["", "\ufeff"]),
    borders=st.lists(st.integers(0, 250), max_size=60),
)
def test_events_are_the_same_wherever_the_chunks_break(events, end, start, borders):
    lines = [line for event in events for line in (*(f"data: {text}" for text in event), "event: x", ": ping", "")]
    stream = (start + "".join(line + end for line in lines)).encode()
    cuts = [0, *sorted(borders), 10_000]
    expected = ["\n".join(event) for event in events]
    assert events_in(stream[cuts[at] : cuts[at + 1]] for at in range(len(cuts) - 1)) == expected
    assert events_in(bytes([byte]) for byte in stream) == expected


def test_bare_json_and_an_unfinished_last_event_are_not_lost():
    assert events_in([b'data:1\n\n{\n  "error": 2\n}']) == ["1", '{\n  "error": 2\n}']


def build(budget):
    return Request((), (PromptTurn("user", "hi"),), 100, (ToolSpec("search", "Searches.", {"type": "object"}),))


@pytest.mark.parametrize("junk", ["<html>Sign in</html>", "data: [1]", "data: null", 'data: {"error": 5}', "data: {"])
async def test_a_stream_of_something_else_is_an_error_and_no_crash(model, connect, junk):
    model.frames = lambda seen, answer: ([junk], [])
    with pytest.raises(ModelError):
        await connect(model, retries=0).complete(build)


def chunk(finish=None, **delta):
    return f"data: {dumped({'choices': [{'delta': delta, 'finish_reason': finish}]})}\n\n"


async def test_a_server_that_numbers_no_calls_and_counts_no_tokens_works(openai, connect):
    def call(id):
        return chunk(tool_calls=[{"id": id, "function": {"name": "search", "arguments": dumped({"query": id})}}])

    async def run(call):
        return call.arguments["query"]

    streams = iter([[call("a"), call("b"), chunk("stop")], [chunk(content="Found."), "data: [DONE]"]])
    openai.frames = lambda seen, answer: (next(streams), [])
    reply = await connect(openai).complete(build, run_tool=run)
    assert (reply.text, openai.requests[1].tool_results) == ("Found.", ["a", "b"])
    assert reply.usage.input_tokens > 0 < reply.usage.output_tokens


async def test_a_server_that_cannot_stream_works(openai, connect):
    openai.frames = lambda seen, answer: ([dumped(openai.whole(seen, answer))], [])
    assert (await connect(openai).complete(build)).text == "Hello from the stand-in."


@pytest.mark.parametrize("count", ["many", -5, 10**30, float("nan"), [1]])
async def test_a_count_of_tokens_that_makes_no_sense_is_estimated_and_the_answer_kept(openai, connect, count):
    usage = f"data: {dumped({'choices': [], 'usage': {'prompt_tokens': count, 'completion_tokens': count}})}\n\n"
    openai.frames = lambda seen, answer: ([chunk("stop", content="Found."), usage], [])
    reply = await connect(openai).complete(build)
    assert reply.text == "Found."
    assert 0 < reply.usage.input_tokens < 1000 and 0 < reply.usage.output_tokens < 10


async def test_a_tool_call_without_a_proper_name_is_not_run(openai, connect):
    call = {"id": "a", "function": {"name": ["search"], "arguments": "{}"}}
    openai.frames = lambda seen, answer: ([chunk("stop", tool_calls=[call])], [])
    with pytest.raises(ModelError, match="sent something that is not"):
        await connect(openai, retries=0).complete(build, run_tool=pytest.fail)
