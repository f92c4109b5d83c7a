"""Each OpenAI-compatible server, with nothing in its entry but an address and a model."""

import asyncio

import pytest

from bot.providers import Media, PromptTurn, Request
from kg.tokens import count_tokens
from tests.bot.providers.asking import SEARCH, asking, failure, filling, found
from tests.kg.documents.samples import pdf
from tests.standins.model import Answer, Rejection


def only(*names):
    return pytest.mark.parametrize("server", names, indirect=True)


async def test_a_question_with_tools_is_answered_and_no_refusal_is_met_twice(server, connect):
    def respond(seen):
        if seen.tools and not seen.tool_results:
            return Answer(thought="I should look it up.", calls=(("search", {"query": "lunch"}),))
        return Answer("At noon, as ever.", "They ask about lunch.")

    server.responder, models, shown = respond, connect(server), []
    for _ in range(2):
        reply = await models.complete(asking(tools=(SEARCH,)), run_tool=found, on_text=shown.append)
        assert reply.text == "At noon, as ever."
    assert len(shown) > 2 and all(reply.text.startswith(text) for text in shown)
    assert server.requests[-1].tool_results == ["found lunch"] * bool(server.requests[-1].tools)
    assert (server.rejected, len(server.objections)) == ([], len(set(server.objections)))
    assert reply.usage.input_tokens >= server.requests[-1].tokens


@only("openrouter", "mistral", "vllm", "llama.cpp", "ollama")
async def test_the_prompt_fits_the_window_that_the_server_tells(server, connect):
    server.context_window = 4096
    await connect(server).complete(filling)
    [request] = server.requests
    assert 2000 < request.tokens <= 4096 - request.max_tokens


@only("openrouter", "azure")
async def test_a_hosted_thinking_model_gets_the_whole_output_budget(server, connect):
    server.responder = lambda seen: "At noon." if seen.max_tokens > 4000 else Answer(thought="Hm.", stop="length")
    assert (await connect(server).complete(asking())).text == "At noon."
    assert len(server.requests) == 1


@only("openrouter")
async def test_a_reply_that_ends_in_an_error_is_not_taken_as_finished(server, connect):
    server.cut("Half of", how="error", times=3).fail(400, message="The region is not served.")
    models = connect(server)
    assert "MALFORMED_FUNCTION_CALL" in str(await failure(models.complete(asking())))
    assert "The region is not served" in str(await failure(models.complete(asking())))


@only("ollama")
async def test_ollamas_window_is_taken_to_be_small_until_it_has_loaded_the_model(server, connect):
    server.context_window, models = 32_768, connect(server)
    for _ in range(2):
        await models.complete(filling)
    assert server.requests[0].tokens < 4096 < 10_000 < server.requests[1].tokens
    assert not server.silently_cut


@only("mistral", "vllm", "llama.cpp")
async def test_a_window_that_is_set_too_large_is_learned_from_the_overflow(server, connect):
    server.context_window, models = 3000, connect(server, entry={"context_window": 100_000})
    for _ in range(2):
        await models.complete(filling)
    assert [request.status for request in server.requests] == [400, 200, 200]


@only("azure")
async def test_requests_side_by_side_all_adapt_and_thinking_is_given_up_only_for_tools(server, connect):
    models = connect(server, entry={"effort": "high"}, retries=0)
    replies = await asyncio.gather(*(models.complete(asking(tools=(SEARCH,)), run_tool=found) for _ in range(5)))
    assert [attempt.cause for attempt in replies[0].attempts] == ["adapted", "adapted", None]
    assert not any(reply.left_out for reply in replies)
    await models.complete(asking())
    assert [request.body["reasoning_effort"] for request in server.requests[-2:]] == ["none", "high"]


@only("azure")
async def test_a_filtered_prompt_is_a_refusal_and_no_fault_of_the_set_up(server, connect):
    server.refuse()
    assert (await failure(connect(server).complete(asking()))).cause == "refused"


@pytest.mark.parametrize(
    ("said", "is_refused"),
    [
        ("max_tokens is too large. This model supports at most 4096 completion tokens", lambda s: s.max_tokens > 4096),
        ("Unrecognized request argument supplied: reasoning_effort", lambda s: "reasoning_effort" in s.body),
        ("System role not supported", lambda s: s.system),
        ("This response_format type is unavailable now", lambda s: s.schema),
        ("property 'reasoning_content' is unsupported", lambda s: "reasoning_content" in str(s.body)),
    ],
)
async def test_other_refusals_are_adapted_to_once_and_nothing_of_the_prompt_is_lost(openai, connect, said, is_refused):
    def respond(seen):
        if is_refused(seen):
            return Rejection(400, said)
        return "{}" if seen.tool_results else Answer(thought="Hm.", calls=(("search", {}),))

    openai.responder, models = respond, connect(openai, entry={"effort": "low"})
    for _ in range(2):
        reply = await models.complete(asking(tools=(SEARCH,), schema={"title": "Menu"}), run_tool=found)
    assert (reply.text, [request.status for request in openai.requests].count(400)) == ("{}", 1)
    assert all(words in str(openai.requests[-1].body) for words in ("Be brief.", "hello", "Menu", "found None"))


async def test_a_refusal_that_adapting_does_not_cure_is_lasting(openai, connect):
    openai.fail(400, message="Use 'max_completion_tokens' instead.", times=9)
    error = await failure(connect(openai).complete(asking()))
    assert (error.cause, error.lasting, len(openai.requests)) == ("setup", True, 2)


@only("mistral")
async def test_a_refusal_that_quotes_the_prompt_is_reported_without_it(server, connect):
    scan = Media("application/pdf", pdf(""), "scan.pdf")
    error = await failure(connect(server).complete(asking(PromptTurn("user", "my diagnosis", (scan,)))))
    assert (error.cause, "only pictures" in str(error)) == ("media", True)
    assert "Input tag 'file'" in error.attempts[1].detail and "diagnosis" not in repr(error.attempts)


@only("ollama", "vllm")
async def test_a_long_pdf_is_cut_to_the_window_and_that_is_told(server, connect):
    lease = Media("application/pdf", pdf(*["The notice period is three months. " * 40] * 20), "lease.pdf")

    def build(budget):
        return Request((), (*filling(budget).turns, PromptTurn("user", "", (lease,))), budget.output_tokens)

    server.context_window = 4096
    reply = await connect(server).complete(build)
    [request] = server.requests
    assert "> The notice period is three months." in request.text and "cannot see the rest" in request.text
    assert (reply.left_out, count_tokens(request.text) + request.max_tokens <= 4096) == ({"end_of_file"}, True)


async def test_what_passes_the_check_with_a_call_answers_and_a_lack_of_tools_is_named(server, connect):
    server.responder = lambda seen: (
        Answer(calls=((seen.tools[0], {}),)) if seen.tools and not seen.tool_results else "x"
    )
    [listed], [called] = await connect(server).check(), await connect(server).check(call=True)
    assert listed.ok and called.ok
    assert any("cannot search or act" in warning for warning in called.warnings) != bool(server.requests[-1].tools)


@only("llama.cpp")
async def test_the_check_warns_of_a_window_that_is_set_larger_than_the_servers(server, connect):
    [check] = await connect(server, entry={"context_window": 32_768}).check()
    assert check.warnings == ("`context_window` is 32,768, but the server runs anything with 4,096",)


async def test_a_key_for_several_workspaces_names_what_it_needs_and_then_answers(claude, connect):
    claude.workspace = "wrkspc_team"
    error, [check] = await failure(connect(claude).complete(asking())), await connect(claude).check()
    assert (error.lasting, check.ok, "set ANTHROPIC_WORKSPACE_ID" in check.detail) == (True, False, True)
    assert (await connect(claude, entry={"workspace_id": "wrkspc_team"}).complete(asking())).text
    assert (await connect(claude, secrets={"ANTHROPIC_WORKSPACE_ID": "wrkspc_team"}).complete(asking())).text


async def test_extra_headers_and_fields_are_sent_and_a_secret_header_stays_secret(openai, connect):
    body = {"stream_options": {"continuous": True}, "max_tokens": None, "top_k": 5}
    entry = {"headers": {"X-Title": "Kith"}, "headers_env": {"X-Gateway": "GATEWAY"}, "extra_body": body}
    assert [check.detail for check in await connect(openai, entry=entry).check()] == ["GATEWAY is not set"]
    openai.fail(400, message="Unknown gateway pass FAKE-canary")
    error = await failure(connect(openai, entry=entry, secrets={"GATEWAY": "FAKE-canary"}).complete(asking()))
    [request] = openai.requests
    assert (request.headers["x-title"], request.headers["x-gateway"]) == ("Kith", "FAKE-canary")
    assert request.body["stream_options"] == {"include_usage": True, "continuous": True}
    assert (request.body["top_k"], "max_tokens" in request.body, "canary" in str(error)) == (5, False, False)
