"""Each OpenAI-compatible server, with nothing in its entry but an address and a model."""

import pytest

from tests.bot.providers.asking import SEARCH, asking, failure, filling, found
from tests.standins.model import Answer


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
