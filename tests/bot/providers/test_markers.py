"""Thoughts and tool calls in a model's text reach neither the reply nor a draft."""

import pytest

from bot.providers import openai as dialect
from bot.providers.dialect import ModelResponse
from bot.providers.markers import before_calls, settled, without_thoughts, written_calls
from bot.providers.values import ModelError
from tests.bot.providers.asking import SEARCH, asking, failure, found
from tests.standins.model import Answer

CALLS = [
    '<tool_call>\n{"name": "search", "arguments": {"query": "lunch"}}\n</tool_call>',
    '[TOOL_CALLS][{"name": "search", "arguments": {"query": "lunch"}}]',
    '[TOOL_CALLS]search[ARGS]{"query": "lunch"}',
    '<|python_tag|>{"name": "search", "parameters": {"query": "lunch"}}',
    '[search(query="lunch")]',
    '<|python_tag|>[search(query="lunch")]',
    "```tool_code\nprint(default_api.search(query='lunch'))\n```",
    '<function=search>{"query": "lunch"}</function>',
    "<tool_call>\n<function=search>\n<parameter=query>\nlunch\n</parameter>\n</function>\n</tool_call>",
    '{"name": "search", "parameters": {"query": "lunch"}}',
    '```json\n{"type": "function", "function": {"name": "search", "arguments": "{\\"query\\": \\"lunch\\"}"}}\n```',
]


def drafts_of(text):
    return {settled(before_calls(without_thoughts(text[:end])[0], ["search"])).strip() for end in range(len(text) + 1)}


@pytest.mark.parametrize(
    "text",
    [
        "<think>Pondering.</think>At noon.",
        "\n<thinking>Pondering ``` still.</thinking>\n\nAt noon.",
        "[THINK]Pondering.[/THINK]At noon.",
        "◁think▷Pondering.◁/think▷At noon.",
        "<|channel|>analysis<|message|>Pondering.<|end|><|start|>assistant<|channel|>final<|message|>At noon.",
        "At <thought>Pondering.</thought>noon.",
        "At noon.<think>Pondering",
    ],
)
def test_a_thought_is_in_no_draft_wherever_the_stream_has_got_to(text):
    assert without_thoughts(text) == ("At noon.", False)
    assert all("At noon.".startswith(draft) for draft in drafts_of(text))


@pytest.mark.parametrize("text", ["Pondering.</think>At noon.", "Pondering:\n```\nstill\n</think>\n\nAt noon."])
def test_a_closing_tag_alone_ends_a_thought(text):
    assert without_thoughts(text) == ("At noon.", True)


@pytest.mark.parametrize(
    "text",
    [
        "Qwen wraps it in `<think>` and `</think>`, and calls in `<tool_call>`.",
        "Like this:\n```\n<think>\nhm\n</think>\n```",
        'The record is {"name": "Ana", "parameters": 3}, and 1 < 2 [1].',
        "    indented code",
        'In Python:\n```python\n[search(query="lunch")]\n```',
        "[sum(row) for row in rows]",
    ],
)
def test_a_reply_that_is_about_such_marks_stays_whole(text):
    assert before_calls(without_thoughts(text)[0], ["search"]) == text


@pytest.mark.parametrize("text", CALLS)
def test_a_written_call_is_read_and_is_in_no_draft(text):
    assert [(call.name, call.arguments) for call in written_calls(text)] == [("search", {"query": "lunch"})]
    assert all("Looking.".startswith(draft.rstrip("`\n")) for draft in drafts_of(f"Looking.\n{text}"))


async def test_a_model_whose_template_opens_its_thoughts_never_shows_them(openai, connect):
    openai.say("Pondering a while.</think>At noon.").say("Pondering at length", truncated=True)
    models, shown = connect(openai), []
    assert (await models.complete(asking(), on_text=shown.append)).text == "At noon."
    assert (await failure(models.complete(asking(), on_text=shown.append))).cause == "empty"
    assert shown == ["At", "At noon."]


async def test_a_written_call_is_run_and_one_that_cannot_be_read_is_asked_for_again(openai, connect):
    openai.say('<tool_call>{"name": ').say(f"Looking. {CALLS[0]}").say("At noon.")
    reply = await connect(openai).complete(asking(tools=(SEARCH,)), run_tool=found)
    assert (reply.text, openai.requests[-1].tool_results, openai.rejected) == ("At noon.", ["found lunch"], [])


async def test_a_model_that_only_ever_writes_calls_gives_no_answer(openai, connect):
    openai.responder = lambda seen: Answer(CALLS[-2])
    assert (await failure(connect(openai).complete(asking(tools=(SEARCH,)), run_tool=found))).cause == "empty"


async def test_json_to_a_schema_may_quote_a_tag(openai, connect):
    openai.say('{"said": "it printed </think> twice"}')
    assert "it printed" in (await connect(openai).complete(asking(schema={"type": "object"}))).text


@pytest.mark.parametrize("text", ['[search("lunch")]', "[search(query=open('x'))]", "[search(query=b'x')]", "[search("])
def test_a_call_in_python_is_read_whole_or_not_at_all(text):
    with pytest.raises(ModelError, match="cannot be read"):
        written_calls(text)


async def test_the_token_that_ends_a_turn_is_not_shown(openai, connect):
    openai.say("<think>Hm.</think>At noon.<|im_end|>")
    shown = []
    assert (await connect(openai).complete(asking(), on_text=shown.append)).text == "At noon."
    assert not any("<" in draft for draft in shown)


@pytest.mark.parametrize(
    ("pieces", "queries"),
    [
        (['{"query": "a"}', '{"query": "b"}'], ["a", "b"]),
        (['{"query"', ': "a"}', ""], ["a"]),
        (['"{\\"query\\": \\"a\\"}"'], ["a"]),
    ],
)
def test_calls_with_no_id_and_no_number_are_told_apart(pieces, queries):
    reply = ModelResponse()
    for arguments in pieces:
        call = {"function": {"name": "search", "arguments": arguments}}
        dialect.read({"choices": [{"delta": {"tool_calls": [call]}}]}, reply)
    assert [call.arguments["query"] for call in dialect.tool_calls(reply)] == queries
