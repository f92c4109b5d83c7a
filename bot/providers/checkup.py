"""Finding out whether a provider will answer, before anybody asks it in a chat."""

import asyncio
import difflib
import re
from contextlib import suppress
from urllib.parse import urlsplit

import httpx

from bot.config.models import ModelSettings
from bot.providers.attempt import Attempt, Hooks
from bot.providers.provider import Provider
from bot.providers.values import Budget, ModelError, PromptTurn, ProviderCheck, Request, ToolCall, ToolSpec
from bot.providers.windows import answers_to_any_name

LIST_SECONDS = 20
# A listing may hold only the dated id behind an alias, and Ollama adds its default tag.
ID_SUFFIX = re.compile(r"(-\d{8}|:latest)$")
# People paste the address of a request, or of the server's front page, for that of its API.
PASTED_TAIL = re.compile(r"(/v1)*((/chat)?/completions|/responses|/messages|/models|/api(/chat|/generate)?)?$")
API_PATHS = ("/v1", "/api/v1", "/openai/v1", "/api", "")
# Below this, Kith's instructions leave little room for what it recalls.
SMALL_WINDOW = 8_000
TEST_TOKENS = 512
TEST_TOOL = ToolSpec("word_of_the_day", "Gives today's word.", {"type": "object", "properties": {}})
TEST_QUESTION = "Call your tool to get the word of the day, and answer with that word alone. With no tool, answer: none"


async def check_provider(
    client: httpx.AsyncClient, provider: Provider, settings: ModelSettings, *, call: bool
) -> ProviderCheck:
    """With `call`, each model's answer to a tiny request is the test, since lists leave out names that work."""
    if not provider.ready:
        return ProviderCheck(provider.name, False, f"{provider.missing} is not set")
    try:
        detail, warnings = await (_called(client, provider, settings) if call else _listed(client, provider))
    except ModelError as error:
        return ProviderCheck(provider.name, False, str(error) + await _address_advice(client, provider, error))
    return ProviderCheck(provider.name, True, detail, (*warnings, *await _window_warnings(client, provider)))


async def _address_advice(client: httpx.AsyncClient, provider: Provider, error: ModelError) -> str:
    """Nothing where the address is right. Only other paths of the same server are tried, since the key goes along."""
    if not provider.own_server or error.cause in ("key", "quota"):
        return ""
    if "WRONG_VERSION_NUMBER" in str(error):
        return f". The server at {provider.url} does not speak https; try http://"
    parts = urlsplit(provider.url)
    root = parts._replace(path=PASTED_TAIL.sub("", parts.path, count=1)).geturl()
    with suppress(TimeoutError):
        async with asyncio.timeout(LIST_SECONDS):
            for url in dict.fromkeys((provider.url, *(root + path for path in API_PATHS))):
                with suppress(ModelError), provider.reading():
                    provider.dialect.model_ids(await provider.fetch(client, "GET", url + provider.dialect.MODEL_LIST))
                    return "" if url == provider.url else f". Its API is at {url}, so use that address"
    return f". Check that the server is running, and that its API is at {provider.url}"


async def _listed(client: httpx.AsyncClient, provider: Provider) -> tuple[str, list[str]]:
    try:
        async with asyncio.timeout(LIST_SECONDS):
            listing = await provider.fetch(client, "GET", provider.url + provider.dialect.MODEL_LIST)
    except TimeoutError:
        raise ModelError(f"{provider.host} did not answer in {LIST_SECONDS} s") from None
    with provider.reading():
        ids = provider.dialect.model_ids(listing)
        known = {*ids, *(ID_SUFFIX.sub("", model) for model in ids)}
        any_name = answers_to_any_name(listing)
    for model in provider.profiles:
        if model.removeprefix("models/") in known or any_name:
            continue
        if provider.is_azure:
            return f"{provider.host} takes the key", [f"only a call can tell whether {model} is deployed"]
        nearest = ", ".join(difflib.get_close_matches(model, ids, cutoff=0)) or "none"
        raise ModelError(f"{provider.host} has no model {model}; nearest: {nearest}")
    return f"{provider.host} offers {' and '.join(provider.profiles)}", []


async def _called(client: httpx.AsyncClient, provider: Provider, settings: ModelSettings) -> tuple[str, list[str]]:
    def build(budget: Budget) -> Request:
        return Request(("Be brief.",), (PromptTurn("user", TEST_QUESTION),), TEST_TOKENS, (TEST_TOOL,))

    async def run_tool(call: ToolCall) -> str:
        return "lantern"

    warnings, tokens = [], 0
    for model in provider.profiles:
        with_tool = model == provider.settings.model and settings.tool_rounds > 0
        hooks = Hooks(run_tool=run_tool if with_tool else None)
        attempt = Attempt(client, provider, model, settings, has_fallback=True, hooks=hooks)
        try:
            completion = await attempt.complete(build)
        except ModelError as error:
            if error.status == 404:
                await _listed(client, provider)
            raise ModelError(f"{model} gave no answer: {error}") from None
        tokens += attempt.usage.input_tokens + attempt.usage.output_tokens
        if with_tool and not completion.tool_calls:
            how = "takes no tools" if "tools" in completion.left_out else "did not call its tool"
            warnings.append(f"{model} {how}, so it answers from what Kith recalls, and cannot search or act by itself")
    return f"{' and '.join(provider.profiles)} answered at {provider.host}, for {tokens:,} tokens", warnings


async def _window_warnings(client: httpx.AsyncClient, provider: Provider) -> list[str]:
    model, configured = provider.settings.model, provider.settings.context_window
    window, is_final = await provider.told_window(client, model)
    if not (window and is_final):
        return []
    if configured and configured > window:
        return [f"`context_window` is {configured:,}, but the server runs {model} with {window:,}"]
    if window < SMALL_WINDOW:
        return [f"{model} runs with a window of {window:,} tokens, which holds few memories; see docs/models.md"]
    return []
