"""The configured providers, tried in order."""

import asyncio
import difflib
import logging
import re
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Self

import httpx

from bot.config.models import SERVICES, ModelSettings, ProviderSettings
from bot.providers.attempt import Attempt, Build, RunTool
from bot.providers.provider import Provider, TimedOutError
from bot.providers.values import Completion, Failure, Media, ModelError, ProviderCheck, Usage
from kg.errors import InputError

log = logging.getLogger(__name__)

# A provider that hangs, or asks for a long wait, goes to the back of the line so that each turn does not wait for it.
REST_SECONDS = 60
LONGEST_REST_SECONDS = 600
CHECK_SECONDS = 20
# When every provider fails, these come first: the person who asked can do something about them.
ASKERS_CAUSES = ("media", "overflow", "refused")
# A listing may hold only the dated id behind an alias, and Ollama adds its default tag.
ID_SUFFIX = re.compile(r"(-\d{8}|:latest)$")


class Models:
    def __init__(self, settings: ModelSettings, secrets: Mapping[str, str]) -> None:
        entries = settings.providers
        if entries is None:
            entries = tuple(
                ProviderSettings(kind=kind)
                for kind, service in SERVICES.items()
                if service.model and secrets.get(service.key_env, "").strip()
            )
        self._settings = settings
        self._listed = [Provider(entry, secrets) for entry in entries]
        self._ready = [provider for provider in self._listed if provider.ready]
        self._resting_until: dict[Provider, float] = {}

    async def __aenter__(self) -> Self:
        for provider in self._listed:
            if not provider.ready:
                log.warning("%s is left out: %s is not set", provider.name, provider.key_env)
        return self

    async def __aexit__(self, *exception: object) -> None:
        if client := vars(self).pop("_client", None):
            await client.aclose()

    @cached_property
    def _client(self) -> httpx.AsyncClient:
        # A stream holds its connection for a whole reply, so a limit here would be a limit on conversations.
        return httpx.AsyncClient(limits=httpx.Limits(max_connections=None, max_keepalive_connections=20))

    @property
    def available(self) -> bool:
        return bool(self._ready)

    def require(self) -> None:
        """For work that cannot be done without a model."""
        if not self.available:
            raise InputError("This needs a model. Set ANTHROPIC_API_KEY or GEMINI_API_KEY, or run `kith init`.")

    @property
    def can_transcribe(self) -> bool:
        return any(map(_transcription_model, self._ready))

    @property
    def names(self) -> tuple[str, ...]:
        """What `prefer` may be."""
        return tuple(dict.fromkeys(name for provider in self._ready for name in (provider.name, *provider.windows)))

    def describe(self) -> list[str]:
        """Who is sent people's messages."""
        return [f"{_receiver(provider)} ({provider.settings.model})" for provider in self._ready]

    async def complete(
        self,
        build: Build,
        *,
        on_text: Callable[[str], None] | None = None,
        run_tool: RunTool | None = None,
        prefer: str | None = None,
        cheap: bool = False,
    ) -> Completion:
        """The first answer that any provider gives.

        `build` is called anew for each provider and after each overflow; what tools returned before that is gone
        from the prompt, and they may be called again. `on_text` gets the whole text so far, which may start over.
        """
        wanted = (prefer or "").casefold()
        choices = []
        for provider in self._ready:
            named = next((model for model in provider.windows if model.casefold() == wanted), None)
            usual = provider.settings.cheap_model if cheap else provider.settings.model
            choices.append((not named and provider.name.casefold() != wanted, provider, named or usual))
        choices.sort(key=lambda choice: choice[0])
        return await self._first(
            [choice[1:] for choice in choices], lambda attempt: attempt.complete(build, on_text, run_tool)
        )

    async def transcribe(self, media: Media) -> Completion:
        choices = [(provider, model) for provider in self._ready if (model := _transcription_model(provider))]
        if not choices:
            raise ModelError("no provider that is set up can transcribe speech", "media")
        return await self._first(choices, lambda attempt: attempt.transcribe(media))

    async def check(self) -> list[ProviderCheck]:
        """Asks each provider for its list of models, which costs no tokens."""
        return list(await asyncio.gather(*map(self._check, self._listed)))

    async def _first(
        self, choices: Sequence[tuple[Provider, str]], ask: Callable[[Attempt], Awaitable[Completion]]
    ) -> Completion:
        now = asyncio.get_running_loop().time
        choices = sorted(choices, key=lambda choice: self._resting_until.get(choice[0], 0) > now())
        failures: list[Failure] = []
        spent = Usage()
        for provider, model in choices:
            attempt = Attempt(self._client, provider, model, self._settings, provider is not choices[-1][0])
            try:
                completion = await ask(attempt)
            except ModelError as error:
                log.warning("%s (%s) gave no answer: %s", provider.name, model, error)
                error.usage, error.model = attempt.usage, model
                failures.append(Failure(provider.name, error))
                spent += attempt.usage
                rest = REST_SECONDS if isinstance(error, TimedOutError) else error.wait or 0
                self._resting_until[provider] = now() + min(rest, LONGEST_REST_SECONDS)
            else:
                return replace(completion, usage=completion.usage + spent, failures=tuple(failures))
        raise _total_failure(failures, spent)

    async def _check(self, provider: Provider) -> ProviderCheck:
        if not provider.ready:
            return ProviderCheck(provider.name, False, f"{provider.key_env} is not set")
        try:
            async with asyncio.timeout(CHECK_SECONDS):
                listing = await provider.fetch(self._client, "GET", provider.dialect.MODEL_LIST)
            with provider.reading():
                ids = provider.dialect.model_ids(listing)
                known = {*ids, *(ID_SUFFIX.sub("", model) for model in ids)}
        except ModelError as error:
            return ProviderCheck(provider.name, False, str(error))
        except TimeoutError:
            return ProviderCheck(provider.name, False, f"{provider.host} did not answer in {CHECK_SECONDS} s")
        for model in provider.windows:
            if model.removeprefix("models/") not in known:
                nearest = ", ".join(difflib.get_close_matches(model, ids, cutoff=0)) or "none"
                return ProviderCheck(provider.name, False, f"{provider.host} has no model {model}; nearest: {nearest}")
        return ProviderCheck(provider.name, True, f"{provider.host} offers {' and '.join(provider.windows)}")


def _transcription_model(provider: Provider) -> str:
    settings = provider.settings
    if settings.kind == "gemini":
        return settings.transcription_model or settings.cheap_model
    return settings.transcription_model if settings.kind == "openai" else ""


def _receiver(provider: Provider) -> str:
    maker = SERVICES[provider.settings.kind].maker
    if not provider.own_server:
        return maker
    # A local address may be a gateway, so it is not said that the messages stay there.
    server = f"a server at {provider.host}"
    return server if provider.settings.kind == "openai" else f"{maker}, through {server}"


def _total_failure(failures: Sequence[Failure], spent: Usage) -> ModelError:
    if not failures:
        return ModelError("no model is set up; set ANTHROPIC_API_KEY or GEMINI_API_KEY, or list a provider", "key")
    chief = min((error for _, error in failures), key=lambda error: error.cause not in ASKERS_CAUSES)
    total = ModelError("; ".join(f"{name}: {error}" for name, error in failures), chief.cause)
    total.usage, total.model, total.failures = spent, chief.model, tuple(failures)
    return total
