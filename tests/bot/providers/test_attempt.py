"""What a caller learns of each try, how it stops a turn, the prompt cache, and searching the web."""

import pytest

from bot.providers import ModelError, WebLink
from tests.bot.providers.asking import SEARCH, asking, failure, found
from tests.standins.model import Answer

TIDES = ("https://tides.example/bergen", "Tides in Bergen")
searching = pytest.mark.parametrize("kind", ["claude", "gemini"])


async def test_every_try_is_reported_with_its_own_cause_and_usage(claude, gemini, connect):
    claude.call("search").empty().fail(529).fail(404)
    told = []
    reply = await connect(claude, gemini).complete(asking(tools=(SEARCH,)), run_tool=found, on_attempt=told.append)
    assert [(one.provider, one.cause, one.usage.input_tokens) for one in reply.attempts] == [
        ("claude", "empty", claude.requests[0].tokens + claude.requests[1].tokens),
        ("claude", "busy", 0),
        ("claude", "setup", 0),
        ("gemini", None, gemini.requests[0].tokens),
    ]
    assert told == list(reply.attempts)


async def test_a_failure_is_lasting_only_if_no_providers_fault_may_pass(claude, gemini, connect):
    claude.fail(404, times=2)
    gemini.fail(503, times=3).fail(404)
    models = connect(claude, gemini)
    assert [(await failure(models.complete(asking()))).lasting for _ in range(2)] == [False, True]


@pytest.mark.parametrize("allowed", range(4))
async def test_the_hook_comes_before_each_round_retry_and_fallback_and_can_stop_it(claude, gemini, connect, allowed):
    async def guard():
        if len(claude.requests) + len(gemini.requests) == allowed:
            raise stop

    stop = ModelError("not the model's own", "busy", retry=True)
    claude.call("search").fail(529).fail(404)
    models = connect(claude, gemini)
    assert await failure(models.complete(asking(tools=(SEARCH,)), run_tool=found, before_request=guard)) is stop
    assert (len(claude.requests), gemini.requests) == (allowed, [])


@pytest.mark.parametrize("stop", [KeyError("x"), TimeoutError(), ModelError("another call's", "overflow")])
async def test_what_a_tool_raises_ends_the_turn_untouched_and_the_usage_is_told(claude, gemini, connect, stop):
    async def run(call):
        raise stop

    claude.call_tools(("search", {}), ("search", {}))
    told = []
    with pytest.raises(type(stop)) as raised:
        await connect(claude, gemini).complete(asking(tools=(SEARCH,)), run_tool=run, on_attempt=told.append)
    assert raised.value is stop and stop.__context__ is None and not gemini.requests
    assert [(one.cause, one.usage.input_tokens) for one in told] == [("stopped", claude.requests[0].tokens)]


async def test_each_tool_round_reads_the_one_before_it_from_claudes_cache(claude, connect):
    async def run(call):
        return "result " * 400

    claude.call("search").call("search").say("Done.")
    build = asking("question " * 400, system=("rule " * 800, "a", "b", "c", "d"), tools=(SEARCH,))
    usage = (await connect(claude).complete(build, run_tool=run)).usage
    first, second, third = (request.tokens for request in claude.requests)
    assert usage.cache_read_tokens == pytest.approx(first + second, abs=10)
    assert (usage.cache_write_tokens, claude.rejected) == (pytest.approx(third, abs=10), [])


async def test_a_prompt_that_can_have_no_second_round_is_not_written_to_the_cache(claude, connect):
    assert (await connect(claude).complete(asking("question " * 400))).usage.cache_write_tokens == 0


@searching
async def test_a_search_gives_the_cited_links_and_is_counted_across_tool_rounds(claude, gemini, connect, kind):
    model = {"claude": claude, "gemini": gemini}[kind]
    model.then(Answer("So far.", "Hm.", (("search", {}),), queries=("tides",), links=(TIDES,)))
    model.search("tides bergen", "High at six.", TIDES, ("javascript:void(0)", "No page"))
    reply = await connect(model).complete(asking(tools=(SEARCH,), web_search=True), run_tool=found)
    assert (reply.text, reply.links, reply.queries) == ("High at six.", (WebLink(*TIDES),), ("tides", "tides bergen"))
    assert (reply.usage.searches, reply.left_out, model.rejected) == (2, set(), [])


async def test_the_web_is_searched_only_when_asked_for_and_its_lack_is_told(model, connect):
    models = connect(model)
    await models.complete(asking())
    reply = await models.complete(asking(web_search=True))
    assert [request.web_search for request in model.requests] == [False, models.can_search]
    assert ("web_search" in reply.left_out) == (model.kind == "openai")


async def test_an_organisation_that_forbids_searching_still_gets_answers(claude, connect):
    claude.allows_search, models = False, connect(claude)
    replies = [await models.complete(asking(web_search=True)) for _ in range(2)]
    assert ([reply.left_out for reply in replies], len(claude.objections)) == ([{"web_search"}] * 2, 1)


async def test_a_search_that_claude_pauses_goes_on_but_not_for_ever(claude, connect):
    claude.then(Answer("Low at noon.", "Hm.", stop="pause", queries=("ebb",))).search("flood", "High at six.", TIDES)
    claude.then(Answer("More.", stop="pause", queries=("more",)), times=9)
    models = connect(claude)
    reply = await models.complete(asking(web_search=True))
    assert (reply.text, reply.truncated, reply.usage.searches) == ("Low at noon.\n\nHigh at six.", False, 2)
    endless = await models.complete(asking(web_search=True))
    assert (endless.truncated, endless.usage.searches, claude.rejected) == (True, 4, [])
