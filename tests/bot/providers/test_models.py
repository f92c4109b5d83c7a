import asyncio
import logging
import subprocess
import sys
import traceback

import pytest
from pydantic import ValidationError

from bot.providers import Media, Models, ModelSettings, PromptTurn, Request, Usage
from kg.errors import InputError
from kg.tokens import count_tokens
from tests.bot.providers.asking import SEARCH, asking, failure, filling, found
from tests.standins.model import Answer, tokens_in
from tests.standins.openai import OpenAIStandIn
from tests.waiting import eventually

PNG = Media("image/png", b"\x89PNG picture")
PDF = Media("application/pdf", b"%PDF-1.7 pages", "plan.pdf")
VOICE = Media("audio/ogg; codecs=opus", b"OggS speech")


async def test_a_reply_streams_as_the_whole_text_so_far_without_the_thinking(model, connect):
    model.say("Hello\u2028dear \x85 wörld 🙂", thought="A greeting.")
    shown = []
    reply = await connect(model).complete(asking(), on_text=shown.append)
    assert reply.text == shown[-1] == "Hello\u2028dear \x85 wörld 🙂"
    assert shown[0] == "Hello"
    assert (reply.provider, reply.model, reply.truncated) == (model.kind, model.requests[0].model, False)
    assert reply.usage == Usage(model.requests[0].tokens, tokens_in("A greeting.") + tokens_in(reply.text))
    assert model.requests[0].system == "Be brief."


async def test_a_reply_that_hits_the_limit_is_marked(model, connect):
    model.say("It goes on and", truncated=True)
    assert (await connect(model).complete(asking())).truncated


async def test_blank_turns_are_dropped_and_the_user_begins_and_ends(model, connect):
    models = connect(model)
    await models.complete(asking("  ", PromptTurn("assistant", "\n"), "hello \ud83d", system=(" ", "Be brief.", "")))
    assert model.requests[0].turns == [("user", "hello ?")]
    await models.complete(asking(PromptTurn("assistant", "Good morning."), " "))
    assert [role for role, _ in model.requests[1].turns] == ["user", "assistant", "user"]


@pytest.mark.parametrize("how", ["no parts", "blank part", "thought only"])
async def test_empty_replies_are_retried_a_bounded_number_of_times_and_paid_for(model, connect, how, caplog):
    model.empty(how, times=9)
    error = await failure(connect(model).complete(asking()))
    assert (error.cause, len(model.requests)) == ("empty", 3)
    assert error.usage.input_tokens == 3 * model.requests[0].tokens
    assert "gave no answer" in caplog.text


async def test_thinking_that_uses_up_all_the_output_there_is_is_paid_for_once(model, connect):
    model.empty("out of tokens", times=9)
    error = await failure(connect(model).complete(asking()))
    assert (error.cause, len(model.requests)) == ("empty", 1)
    assert "used up its 8,192 tokens of output on thinking" in str(error)


async def test_a_small_limit_that_thinking_used_up_is_raised(model, connect):
    model.empty("out of tokens")
    await connect(model).complete(lambda budget: Request((), (PromptTurn("user", "hi"),), 100))
    assert [request.max_tokens for request in model.requests] == [100, 8192]


@pytest.mark.parametrize("how", ["cut", "reset", "error"])
async def test_a_broken_stream_starts_over(model, connect, how):
    models, shown = connect(model), []
    await models.complete(asking())
    model.cut("Half of", how=how).say("All of it")
    reply = await models.complete(asking(), on_text=shown.append)
    assert shown == ["Half", "Half of", "All", "All of", "All of it"]
    assert reply.usage.input_tokens >= 2 * model.requests[0].tokens - 1


async def test_the_wait_that_the_service_names_is_honoured(model, connect):
    model.fail(429, wait=0.2)
    start = asyncio.get_running_loop().time()
    await connect(model).complete(asking())
    assert asyncio.get_running_loop().time() - start >= 0.2


async def test_a_wait_past_the_cap_puts_the_provider_at_the_back(claude, gemini, connect):
    claude.fail(429, wait=3600)
    models = connect(claude, gemini)
    assert [(await models.complete(asking())).provider for _ in range(2)] == ["gemini", "gemini"]
    assert len(claude.requests) == 1
    gemini.fail(404)
    assert (await models.complete(asking())).provider == "claude"


@pytest.mark.parametrize(
    ("script", "cause", "tries"),
    [
        (lambda model: model.fail(503, times=9), "busy", 3),
        (lambda model: model.fail(429, times=9), "busy", 3),
        (lambda model: model.fail(404), "setup", 1),
        (lambda model: model.run_out_of_quota(), "quota", 1),
        (lambda model: model.refuse(), "refused", 1),
        (lambda model: model.refuse("Here is how to"), "refused", 1),
    ],
)
async def test_only_what_may_clear_is_retried(model, connect, script, cause, tries):
    script(model)
    error = await failure(connect(model).complete(asking()))
    assert (error.cause, len(model.requests)) == (cause, tries)


async def test_a_limit_per_minute_that_mentions_billing_and_images_is_only_busy(gemini, connect):
    gemini.fail(429, message="You exceeded your quota, check your plan and billing details. Metric: input_images")
    assert (await connect(gemini).complete(asking(PromptTurn("user", "look", (PNG,))))).text


@pytest.mark.parametrize("entry", [{"silence_seconds": 0.05}, {"timeout_seconds": 0.05}])
async def test_a_provider_that_hangs_is_passed_over_and_not_waited_for_again(claude, gemini, connect, entry):
    claude.stall("Well", times=9)
    models = connect(claude, gemini, entry=entry)
    first, second = await models.complete(asking()), await models.complete(asking())
    assert [(one.provider, one.cause) for one in first.attempts] == [("claude", "busy"), ("gemini", None)]
    assert [one.provider for one in second.attempts] == ["gemini"]


async def test_cancelling_closes_the_stream(model, connect):
    model.stall("Well")
    task = asyncio.create_task(connect(model).complete(asking()))
    await eventually(lambda: model.stalled)
    task.cancel()
    await eventually(lambda: task.cancelled() and not model.stalled)


async def test_a_server_that_is_down_is_passed_over(gemini, connect):
    async with OpenAIStandIn() as gone:
        models = connect(gone, gemini)
    reply = await models.complete(asking())
    assert "connection to 127.0.0.1 failed" in reply.attempts[0].detail


async def test_a_bad_key_is_reported_beside_the_next_providers_answer(claude, gemini, connect):
    reply = await connect(claude, gemini, secrets={"ANTHROPIC_API_KEY": "old"}).complete(asking())
    refused, _ = reply.attempts
    assert (reply.provider, refused.provider, refused.cause) == ("gemini", "claude", "key")
    assert "check ANTHROPIC_API_KEY" in refused.detail


@pytest.mark.parametrize("key", ["wrong-FAKE-canary", "FAKE-canary\nFAKE-canary", "“FAKE-canary”"])
async def test_no_key_reaches_a_log_or_an_error(model, connect, caplog, key):
    caplog.set_level(logging.DEBUG)
    bad = await failure(connect(model, secrets={model.key_env: key}).complete(asking()))
    model.fail(500, message=f"Bad day for {model.key}", times=3)
    echoed = await failure(connect(model).complete(asking()))
    assert bad.cause == "key"
    traces = [line for error in (bad, echoed) for line in traceback.format_exception(error)]
    assert "canary" not in caplog.text + "".join(traces) + repr(bad.attempts + echoed.attempts)


async def test_the_prompt_and_the_reply_fit_a_known_window(model, connect):
    model.context_window = 8000
    await connect(model, entry={"context_window": 8000}).complete(filling)
    [request] = model.requests
    assert count_tokens(request.text) + request.max_tokens <= 8000


async def test_an_overflow_leads_to_a_smaller_request_and_the_window_is_remembered(model, connect):
    models = connect(model)
    model.context_window = 4000
    await models.complete(filling)
    await models.complete(filling)
    assert [request.status for request in model.requests] == [400, 200, 200]
    assert model.requests[1].text.endswith("what next?")


async def test_a_request_that_cannot_shrink_is_sent_once(model, connect):
    model.fail(400, message="The context window was exceeded.", times=9)
    error = await failure(connect(model).complete(asking("word " * 2000)))
    assert (error.cause, len(model.requests)) == ("overflow", 1)


async def test_tools_run_and_thinking_is_sent_back_as_it_came(model, connect):
    model.call_tools(("search", {"query": "the big plan"}), ("search", {}), text="Looking.")
    model.call("search", query="lunch").fail(503).say("At noon.")
    reply = await connect(model).complete(asking(tools=(SEARCH,)), run_tool=found)
    assert (reply.text, len(reply.tool_calls), model.rejected) == ("At noon.", 3, [])
    assert model.requests[-1].tool_results == ["found the big plan", "found None", "found lunch"]
    assert reply.usage.input_tokens == sum(request.tokens for request in model.requests if request.status == 200)


async def test_a_model_that_keeps_calling_is_made_to_answer(model, connect):
    model.responder = lambda seen: Answer(calls=(("search", {"query": "more"}),) * 20) if seen.tools else "Done."
    reply = await connect(model, tool_rounds=2).complete(asking(tools=(SEARCH,)), run_tool=found)
    assert (reply.text, len(reply.tool_calls), len(model.requests)) == ("Done.", 16, 4)
    assert "Answer now" in model.requests[2].tool_results[-1]
    assert "found more" in model.requests[3].text


async def test_tool_results_are_cut_to_fit_the_window(model, connect):
    async def flood(call):
        return "result " * 50_000

    def build(budget):
        return Request((), filling(budget).turns, budget.output_tokens, (SEARCH,))

    model.context_window = 8000
    model.responder = lambda seen: Answer(calls=(("search", {}),) * 3) if seen.tools else "Done."
    reply = await connect(model, entry={"context_window": 8000}).complete(build, run_tool=flood)
    assert reply.text == "Done."
    assert all(request.tokens + request.max_tokens <= 8000 for request in model.requests)
    assert model.requests[1].tool_results[0].startswith("result result")


async def test_tool_results_that_overflow_an_unknown_window_are_cut_and_the_turn_goes_on(model, connect):
    async def flood(call):
        return "result " * 50_000

    models = connect(model, output_tokens=100)
    model.context_window = 1500
    model.call("search").say("Done.")
    assert (await models.complete(asking(tools=(SEARCH,)), run_tool=flood)).text == "Done."
    assert [request.status for request in model.requests] == [200, 400, 200]
    assert "result result" in model.requests[2].text


async def test_the_next_provider_starts_again_from_plain_text(claude, gemini, connect):
    claude.call("search", query="lunch").fail(529, times=3)
    reply = await connect(claude, gemini).complete(asking(tools=(SEARCH,)), run_tool=found)
    assert (gemini.requests[0].turns, gemini.requests[0].tool_results) == ([("user", "hello")], [])
    assert reply.usage.input_tokens == claude.requests[0].tokens + gemini.requests[0].tokens


async def test_images_and_documents_reach_the_model(model, connect):
    await connect(model).complete(asking(PromptTurn("user", "", (PNG, PDF))))
    assert model.requests[0].media == [("image/png", PNG.data), ("application/pdf", PDF.data)]


@pytest.mark.parametrize(
    ("media_type", "size", "sent"), [("image/tiff", 9, 0), ("image/png", 30_000_000, 0), ("image/png", 9, 1)]
)
async def test_media_that_cannot_be_taken_is_its_own_error_and_is_not_retried(model, connect, media_type, size, sent):
    error = await failure(
        connect(model).complete(asking(PromptTurn("user", "look", (Media(media_type, bytes(size)),))))
    )
    assert (error.cause, len(model.rejected)) == ("media", sent)


async def test_a_local_model_without_vision_hands_over(openai, gemini, connect):
    openai.sees_media = False
    reply = await connect(openai, gemini).complete(asking(PromptTurn("user", "look", (PNG,))))
    assert (reply.provider, reply.attempts[0].cause, len(openai.rejected)) == ("gemini", "media", 1)


async def test_a_schema_and_the_effort_are_put_as_each_service_wants_them(model, connect):
    item = {"type": "object", "properties": {"minimum": {"type": "integer", "minimum": 0}}}
    schema = {"type": "object", "properties": {"items": {"type": "array", "items": item}}}
    await connect(model, entry={"effort": "low"}).complete(asking(schema=schema))
    assert "minimum" in model.requests[0].schema["properties"]["items"]["items"]["properties"]
    assert "'low'" in str(model.requests[0].body).lower()


async def test_claude_caches_the_stable_blocks_when_a_later_one_changes(claude, connect):
    models, rules = connect(claude), "rule " * 800
    first = await models.complete(asking(system=(rules, "a", "b", "c", "d", "e")))
    second = await models.complete(asking(system=(rules, "other playbooks")))
    assert (first.usage.cache_read_tokens, second.usage.cache_read_tokens) == (0, 1000)
    assert first.usage.cache_write_tokens > 1000
    assert second.usage.input_tokens == claude.requests[1].tokens


async def test_a_local_models_inline_thoughts_are_never_shown(openai, connect):
    openai.say("<think> They greet me. </think>\n\nHello there")
    shown = []
    await connect(openai).complete(asking(), on_text=shown.append)
    assert shown == ["Hello", "Hello there"]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, "claude-sonnet-5-6"),
        ({"cheap": True}, "claude-haiku-5-5"),
        ({"prefer": "Gemini"}, "gemini-3.8-flash"),
        ({"prefer": "gemini", "cheap": True}, "gemini-3.5-flash-lite"),
        ({"prefer": "gemini-3.5-flash-lite"}, "gemini-3.5-flash-lite"),
        ({"prefer": "since removed"}, "claude-sonnet-5-6"),
    ],
)
async def test_the_providers_default_to_those_with_a_key_and_one_can_be_preferred(claude, gemini, options, expected):
    secrets = {name: f" {value}\n" for name, value in (gemini.env | claude.env).items()}
    async with Models(ModelSettings(), secrets) as models:
        assert (await models.complete(asking(), **options)).model == expected
        assert expected in models.names


async def test_without_a_key_only_a_local_server_is_available(connect):
    async with Models(ModelSettings(), {"GEMINI_API_KEY": " "}) as models:
        assert (models.available, models.can_transcribe, models.describe()) == (False, False, [])
        assert (await failure(models.complete(asking()))).cause == "key"
    async with OpenAIStandIn(key="") as local:
        models = connect(local)
        await models.complete(asking())
        assert "authorization" not in local.requests[0].headers
        assert models.describe() == ["a server at 127.0.0.1 (local-chat)"]


def test_the_privacy_notice_names_the_companies():
    models = Models(ModelSettings(), {"GEMINI_API_KEY": "g", "ANTHROPIC_API_KEY": "a"})
    assert models.describe() == ["Anthropic (claude-sonnet-5-6)", "Google (gemini-3.8-flash)"]


async def test_speech_is_transcribed_by_a_provider_that_can(claude, gemini, openai, connect):
    assert not connect(claude).can_transcribe
    for listener in (gemini, openai):
        listener.fail(503).say("Lunch is at noon.")
        assert (await connect(claude, listener).transcribe(VOICE)).text == "Lunch is at noon."
        assert listener.requests[-1].media == [("audio/ogg", VOICE.data)]


async def test_the_check_names_a_bad_key_and_a_missing_model(model, connect):
    [sound] = await connect(model).check()
    [keyless] = await connect(model, entry={"api_key_env": "OTHER_KEY"}).check()
    [refused] = await connect(model, secrets={model.key_env: "old"}).check()
    [misspelt] = await connect(model, entry={"model": model.models[0] + "x"}).check()
    assert [check.ok for check in (sound, keyless, refused, misspelt)] == [True, False, False, False]
    assert keyless.detail == "OTHER_KEY is not set"
    assert f"check {model.key_env}" in refused.detail
    assert f"nearest: {model.models[0]}" in misspelt.detail


async def test_hundreds_of_streams_are_open_at_once(claude, connect):
    claude.stall("Hello", times=250)
    models = connect(claude)
    replies = asyncio.gather(*(models.complete(asking()) for _ in range(250)))
    await eventually(lambda: claude.stalled == 250, seconds=90)
    claude.release()
    assert {reply.text for reply in await replies} == {"Hello"}


@pytest.mark.parametrize(
    ("providers", "said"),
    [
        ([{"kind": "openai"}], "needs `model`"),
        ([{"kind": ["claude"]}], "kind"),
        ([{"kind": "claude"}, {"kind": "claude"}], "two providers are called claude"),
        ([{"kind": "claude", "base_url": "localhost:8080"}], "starts with http"),
        ([{"kind": "claude", "base_url": "http://me:FAKE-canary@localhost"}], "no password"),
        ([{"kind": "claude", "api_key_env": "sk-FAKE-canary"}], "api_key_env"),
        ([{"kind": "claude", "temperature": 1}], "temperature"),
        ([{"kind": "claude", "headers": {"X-Api-Key": "FAKE-canary"}}], "headers_env"),
        ([{"kind": "claude", "headers": {"X-Title": "two\nlines"}}], "headers"),
        ([{"kind": "claude", "extra_body": {"stream": False}}], "Kith writes itself"),
        ([{"kind": "gemini", "workspace_id": "wrkspc_1"}], "only a provider of kind claude"),
    ],
)
def test_wrong_settings_are_named(providers, said):
    with pytest.raises(ValidationError, match=said) as raised:
        ModelSettings(providers=providers)
    assert "canary" not in str(raised.value)


def test_a_wrong_address_in_the_environment_is_named():
    with pytest.raises(InputError, match="ANTHROPIC_BASE_URL must be an address"):
        Models(ModelSettings(), {"ANTHROPIC_API_KEY": "a", "ANTHROPIC_BASE_URL": "localhost"})


def test_reading_the_settings_imports_no_http_client():
    code = "import sys, bot.config.models; sys.exit('httpx' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
