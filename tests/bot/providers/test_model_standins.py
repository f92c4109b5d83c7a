"""The official clients accept what the stand-ins send, and the stand-ins refuse what the services refuse."""

import anthropic
import openai as openai_sdk
import pytest
from google import genai

HELLO = {"role": "user", "content": "hello"}
CLAUDE = {"model": "claude-sonnet-5-6", "max_tokens": 100, "messages": [HELLO]}
GEMINI = "gemini-3.8-flash"


@pytest.fixture
async def anthropic_client(claude):
    async with anthropic.AsyncAnthropic(api_key=claude.key, base_url=claude.url, max_retries=0) as client:
        yield client


@pytest.fixture
async def google_client(gemini):
    options = {"base_url": gemini.url, "retry_options": {"attempts": 1}}
    async with genai.Client(api_key=gemini.key, http_options=options).aio as client:
        yield client


async def test_the_anthropic_client_follows_a_tool_loop(claude, anthropic_client):
    claude.call("search", query="big lunch").say("At noon.")
    async with anthropic_client.messages.stream(**CLAUDE) as stream:
        first = await stream.get_final_message()
    thinking, call = first.content
    assert (first.stop_reason, thinking.thinking, call.input) == ("tool_use", "Let me look.", {"query": "big lunch"})
    result = {"role": "user", "content": [{"type": "tool_result", "tool_use_id": call.id, "content": "noon"}]}
    followed = CLAUDE | {"messages": [HELLO, {"role": "assistant", "content": first.content}, result]}
    assert (await anthropic_client.messages.create(**followed)).content[0].text == "At noon."
    with pytest.raises(anthropic.BadRequestError, match="bound to a different conversation"):
        await anthropic_client.messages.create(**followed, system="Changed.")


async def test_the_anthropic_client_reads_errors_and_the_model_list(claude, anthropic_client):
    assert [model.id async for model in anthropic_client.models.list()] == claude.models
    claude.fail(429, wait=3).cut(how="error")
    with pytest.raises(anthropic.RateLimitError):
        await anthropic_client.messages.create(**CLAUDE)
    with pytest.raises(anthropic.APIError, match="Overloaded"):
        async with anthropic_client.messages.stream(**CLAUDE) as stream:
            await stream.get_final_message()


async def test_the_google_client_follows_a_tool_loop(gemini, google_client):
    gemini.call("search", query="lunch").say("At noon, as ever.", thought="Easy.")
    first = await google_client.models.generate_content(model=GEMINI, contents="hello")
    [call] = first.function_calls
    assert call.args == {"query": "lunch"}
    result = {"function_response": {"id": call.id, "name": call.name, "response": {"output": "noon"}}}
    contents = ["hello", first.candidates[0].content, {"role": "user", "parts": [result]}]
    chunks = [
        chunk async for chunk in await google_client.models.generate_content_stream(model=GEMINI, contents=contents)
    ]
    assert "".join(chunk.text or "" for chunk in chunks) == "At noon, as ever."
    assert chunks[-1].usage_metadata.thoughts_token_count == 2
    first.candidates[0].content.parts[-1].thought_signature = None
    with pytest.raises(genai.errors.ClientError, match="thought_signature"):
        await google_client.models.generate_content(model=GEMINI, contents=contents)


async def test_the_google_client_reads_errors_embeddings_and_the_model_list(gemini, google_client):
    assert f"models/{GEMINI}" in [model.name async for model in await google_client.models.list()]
    embedded = await google_client.models.embed_content(model="gemini-embedding-001", contents=["one", "two"])
    assert [len(embedding.values) for embedding in embedded.embeddings] == [3072, 3072]
    gemini.refuse().cut(how="error")
    blocked = await google_client.models.generate_content(model=GEMINI, contents="hello")
    assert blocked.prompt_feedback.block_reason == "SAFETY"
    with pytest.raises(genai.errors.ServerError, match="overloaded"):
        [chunk async for chunk in await google_client.models.generate_content_stream(model=GEMINI, contents="hello")]


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"temperature": 1}, "temperature"),
        ({"system": " "}, "non-whitespace"),
        ({"tool_choice": {"type": "any"}}, "tool_choice"),
        ({"thinking": {"type": "disabled"}}, "thinking"),
        ({"messages": [HELLO, {"role": "assistant", "content": "Well"}]}, "prefill"),
        ({"messages": [{"role": "user", "content": [{"type": "tool_result", "tool_use_id": "x"}]}]}, "pair up"),
        ({"output_config": {"format": {"type": "json_schema", "schema": {"type": "object"}}}}, "additionalProperties"),
    ],
)
async def test_the_claude_standin_is_strict(anthropic_client, change, said):
    with pytest.raises(anthropic.BadRequestError, match=said):
        await anthropic_client.messages.create(**CLAUDE, extra_body=change)


async def test_the_official_clients_read_a_web_search(claude, gemini, anthropic_client, google_client):
    for model in (claude, gemini):
        model.search("tides", "High at six.", ("https://tides.example/", "Tides"))
    tools = [{"type": "web_search_20250305", "name": "web_search"}]
    async with anthropic_client.messages.stream(**CLAUDE, tools=tools) as stream:
        message = await stream.get_final_message()
    use, _, text = message.content
    assert (use.input, text.citations[0].url) == ({"query": "tides"}, "https://tides.example/")
    assert message.usage.server_tool_use.web_search_requests == 1
    config = {"tools": [{"google_search": {}}]}
    [found] = (await google_client.models.generate_content(model=GEMINI, contents="hello", config=config)).candidates
    assert found.grounding_metadata.grounding_chunks[1].web.uri == "https://tides.example/"


def openai_client(server):
    return openai_sdk.AsyncOpenAI(api_key=server.key or "none", base_url=server.url, max_retries=0)


async def test_the_openai_client_streams_from_each_server_and_reads_its_errors_and_list(server):
    ask = {"model": server.models[0], "messages": [HELLO]}
    async with openai_client(server) as client:
        assert [model.id async for model in client.models.list()] == [model["id"] for model in server.listing()]
        server.call_tools(("search", {"query": "big lunch"}), text="At noon.").say("Whole.").fail(429)
        chunks = [chunk async for chunk in await client.chat.completions.create(**ask, stream=True)]
        deltas = [choice.delta for chunk in chunks for choice in chunk.choices]
        assert "".join(delta.content for delta in deltas if isinstance(delta.content, str)).endswith(" noon.")
        arguments = [call.function.arguments for delta in deltas for call in delta.tool_calls or ()]
        assert "".join(arguments) == '{"query": "big lunch"}'
        whole = await client.chat.completions.create(**ask)
        assert (
            openai_sdk.types.chat.ChatCompletion.model_validate(whole.to_dict()).choices[0].message.content == "Whole."
        )
        with pytest.raises(openai_sdk.RateLimitError):
            await client.chat.completions.create(**ask)


async def test_the_openai_client_follows_a_tool_loop_and_embeds(openai):
    openai.call("search", query="lunch").say("At noon.")
    async with openai_client(openai) as client:
        async with client.chat.completions.stream(model="local-chat", messages=[HELLO]) as stream:
            asked = (await stream.get_final_completion()).choices[0].message
        result = {"role": "tool", "tool_call_id": asked.tool_calls[0].id, "content": "noon"}
        answered = await client.chat.completions.create(model="local-chat", messages=[HELLO, asked.to_dict(), result])
        embedded = await client.embeddings.create(model="local-embedding", input=["one", "two"])
    assert answered.choices[0].message.content == "At noon."
    assert [len(row.embedding) for row in embedded.data] == [256, 256]
