"""The configured providers, tried in order."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Self

import httpx

from bot.config.models import MODEL_ENV, SERVICES, ModelSettings, ProviderSettings
from bot.providers.attempt import Attempt, Build, Hooks, InterruptionError, RunTool
from bot.providers.checkup import check_provider
from bot.providers.provider import Provider, TimedOutError
from bot.providers.values import AttemptReport, Completion, Media, ModelError, ProviderCheck
from kg.errors import InputError

log = logging.getLogger(__name__)

# A provider that hangs, or asks for a long wait, goes to the back of the line so that each turn does not wait for it.
REST_SECONDS = 60
LONGEST_REST_SECONDS = 600
# When every provider fails, these come first: the person who asked can do something about them.
ASKERS_CAUSES = ("media", "overflow", "refused")


class Models:
    """The providers that are set up, behind one call. It counts no spending: `Meter` does."""

    def __init__(self, settings: ModelSettings, secrets: Mapping[str, str]) -> None:
        entries = settings.providers
        if entries is None:
            entries = tuple(
                ProviderSettings(kind=kind)
                for kind, service in SERVICES.items()
                if service.model and secrets.get(service.key_env, "").strip()
            )
            if model := secrets.get(MODEL_ENV, "").strip():
                entries += (ProviderSettings(kind="openai", model=model),)
        self._settings = settings
        self._listed = [Provider(entry, secrets) for entry in entries]
        self._ready = [provider for provider in self._listed if provider.ready]
        self._resting_until: dict[Provider, float] = {}

    async def __aenter__(self) -> Self:
        for provider in self._listed:
            if not provider.ready:
                log.warning("%s is left out: %s is not set", provider.name, provider.missing)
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
    def can_search(self) -> bool:
        return any(provider.dialect.SEARCH_TOOL for provider in self._ready)

    def search_price(self, provider: str) -> float:
        return next(listed.settings.search_price for listed in self._listed if listed.name == provider)

    @property
    def names(self) -> tuple[str, ...]:
        """What `prefer` may be."""
        return tuple(dict.fromkeys(name for provider in self._ready for name in (provider.name, *provider.profiles)))

    @property
    def cheap_model(self) -> str | None:
        """The model that work in the background goes to first."""
        return self._ready[0].settings.cheap_model if self._ready else None

    def describe(self) -> list[str]:
        """Who is sent people's messages."""
        return [f"{_receiver(provider)} ({provider.settings.model})" for provider in self._ready]

    async def complete(
        self,
        build: Build,
        *,
        on_text: Callable[[str], None] | None = None,
        run_tool: RunTool | None = None,
        before_request: Callable[[], Awaitable[None]] | None = None,
        on_attempt: Callable[[AttemptReport], None] | None = None,
        prefer: str | None = None,
        cheap: bool = False,
    ) -> Completion:
        """The first answer that any provider gives.

        `build` is called anew for each provider and after each overflow; what tools returned before that is gone
        from the prompt, and they may be called again. `on_text` gets the whole text so far, which may start over.
        `before_request` is awaited before each request: every tool round, retry and fallback. Whatever one of these
        or `run_tool` raises ends the turn and comes out as it is. `on_attempt` is told of each try even then.
        """
        wanted = (prefer or "").casefold()
        choices = []
        for provider in self._ready:
            named = next((model for model in provider.profiles if model.casefold() == wanted), None)
            usual = provider.settings.cheap_model if cheap else provider.settings.model
            choices.append((not named and provider.name.casefold() != wanted, provider, named or usual))
        choices.sort(key=lambda choice: choice[0])
        hooks = Hooks(on_text, run_tool, before_request, on_attempt)
        return await self._first([choice[1:] for choice in choices], lambda attempt: attempt.complete(build), hooks)

    async def transcribe(
        self, media: Media, *, on_attempt: Callable[[AttemptReport], None] | None = None
    ) -> Completion:
        choices = [(provider, model) for provider in self._ready if (model := _transcription_model(provider))]
        if not choices:
            raise ModelError("no provider that is set up can transcribe speech", "media")
        return await self._first(choices, lambda attempt: attempt.transcribe(media), Hooks(on_attempt=on_attempt))

    async def check(self, *, call: bool = False) -> list[ProviderCheck]:
        """Asks each provider for its list of models, which is free, or with `call` for a tiny answer with a tool."""
        checks = (check_provider(self._client, provider, self._settings, call=call) for provider in self._listed)
        return list(await asyncio.gather(*checks))

    async def _first(
        self, choices: Sequence[tuple[Provider, str]], ask: Callable[[Attempt], Awaitable[Completion]], hooks: Hooks
    ) -> Completion:
        now = asyncio.get_running_loop().time
        choices = sorted(choices, key=lambda choice: self._resting_until.get(choice[0], 0) > now())
        failures: dict[str, ModelError] = {}
        reports: list[AttemptReport] = []

        def note(report: AttemptReport) -> None:
            reports.append(report)
            if hooks.on_attempt:
                hooks.on_attempt(report)

        for provider, model in choices:
            has_fallback = provider is not choices[-1][0]
            attempt = Attempt(
                self._client, provider, model, self._settings, has_fallback, replace(hooks, on_attempt=note)
            )
            try:
                completion = await ask(attempt)
            except ModelError as error:
                log.warning("%s (%s) gave no answer: %s", provider.name, model, error)
                attempt.report(error.cause, error)
                failures[provider.name] = error
                rest = REST_SECONDS if isinstance(error, TimedOutError) else error.wait or 0
                self._resting_until[provider] = now() + min(rest, LONGEST_REST_SECONDS)
                continue
            except InterruptionError as interruption:
                raised = interruption.raised
            except BaseException:
                attempt.report("stopped")
                raise
            else:
                attempt.report(None)
                return replace(completion, attempts=tuple(reports))
            attempt.report("stopped")
            raise raised
        raise _total_failure(failures, reports)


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


def _total_failure(failures: Mapping[str, ModelError], reports: Sequence[AttemptReport]) -> ModelError:
    """It is lasting only if no provider's fault may pass."""
    if not failures:
        return ModelError("no model is set up; set ANTHROPIC_API_KEY or GEMINI_API_KEY, or list a provider", "key")
    chief = min(failures.values(), key=lambda error: (error.cause not in ASKERS_CAUSES, error.lasting))
    total = ModelError("; ".join(f"{name}: {error}" for name, error in failures.items()), chief.cause)
    total.attempts = tuple(reports)
    return total
