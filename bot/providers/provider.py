"""One configured provider: its address and key, and single HTTP calls that fail only with a secret-free ModelError."""

import asyncio
import json
import math
import random
from collections.abc import AsyncIterator, Callable, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from email.utils import parsedate_to_datetime
from functools import partial
from typing import Any
from urllib.parse import urlsplit

import httpx

from bot.config.models import SERVICES, WORKSPACE_ENV, Kind, ModelSettings, ProviderSettings, checked_url
from bot.providers import claude, gemini, openai
from bot.providers.dialect import MB, MISSHAPEN, CallOptions, Json, ModelResponse, ProviderDialect, http_error
from bot.providers.fitting import with_schema_in_words, without_system
from bot.providers.quirks import ModelProfile
from bot.providers.sse import read_events
from bot.providers.values import Media, ModelError, Request
from bot.providers.windows import ask_window
from kg.errors import InputError

DIALECTS: dict[Kind, ProviderDialect] = {"claude": claude, "gemini": gemini, "openai": openai}
# For a server that does not tell. Local ones often have a small window, and some cut a longer prompt without a word.
OWN_SERVER_WINDOW = 8_192
WINDOW_SECONDS = 10
# Far above the longest real reply, with its framing.
RESPONSE_BYTES = 64 * MB
ERROR_CHARACTERS = 400


class TimedOutError(ModelError):
    """The provider did not answer in the time allowed."""

    def __init__(self, message: str) -> None:
        super().__init__(message, "busy", retry=True)


class Provider:
    """One entry of `models.providers`, with what has been learned of its models."""

    def __init__(self, settings: ProviderSettings, secrets: Mapping[str, str]) -> None:
        service = SERVICES[settings.kind]
        self.settings = settings
        self.name = settings.name
        self.dialect = DIALECTS[settings.kind]
        self.key_env = settings.api_key_env or service.key_env
        self._key = secrets.get(self.key_env, "").strip()
        try:
            self.url = settings.base_url or checked_url(secrets.get(service.url_env, "").strip() or service.url)
        except ValueError as error:
            raise InputError(f"{service.url_env} {error}") from None
        self.host = urlsplit(self.url).hostname or ""
        self.own_server = self.host != urlsplit(service.url).hostname
        self.compatible = settings.kind == "openai" and self.own_server
        self.is_azure = self.compatible and self.url.endswith("/openai/v1")
        self._secret_headers = {name: secrets.get(env, "").strip() for name, env in settings.headers_env.items()}
        workspace = settings.workspace_id or secrets.get(WORKSPACE_ENV, "").strip()
        self._workspace = {claude.WORKSPACE_HEADER: workspace} if workspace and settings.kind == "claude" else {}
        unset = [env for name, env in settings.headers_env.items() if not self._secret_headers[name]]
        keyless = self.compatible and not settings.api_key_env
        self.missing = next(iter(unset), "") if self._key or keyless else self.key_env
        self.ready = not self.missing
        guess = OWN_SERVER_WINDOW if self.compatible and not self.is_azure else service.context_window
        is_known = bool(settings.context_window) or not self.compatible
        self.profiles = {
            model: ModelProfile(settings.context_window or guess, is_known)
            for model in (settings.model, settings.cheap_model)
        }
        self.timeout = httpx.Timeout(settings.silence_seconds, connect=settings.connect_seconds)

    def headers(self) -> dict[str, str]:
        values = {self.key_env: self._key, WORKSPACE_ENV: "".join(self._workspace.values())}
        values |= {env: self._secret_headers[name] for name, env in self.settings.headers_env.items()}
        for env, value in values.items():
            # httpx would refuse such a header with an error that quotes it.
            if not (value.isascii() and value.isprintable()):
                raise ModelError(f"{env} holds characters that no key has; paste it again", "key")
        return self.dialect.headers(self._key) | self._workspace | self.settings.headers | self._secret_headers

    async def profile(self, client: httpx.AsyncClient, model: str) -> ModelProfile:
        """Asks the server for the model's window, until it has told it."""
        profile = self.profiles[model]
        if not profile.window_is_known:
            window, profile.window_is_known = await self.told_window(client, model)
            profile.window = window or profile.window
        return profile

    async def told_window(self, client: httpx.AsyncClient, model: str) -> tuple[int | None, bool]:
        """As `ask_window` gives it."""
        if not self.compatible:
            return None, True
        try:
            async with asyncio.timeout(WINDOW_SECONDS):
                return await ask_window(partial(self.fetch, client, "GET"), self.url, model)
        except TimeoutError:
            return None, False

    def check_media(self, media: Sequence[Media]) -> None:
        limits = self.dialect.MEDIA_BYTES
        for item in media:
            limit = limits.get(item.media_type) or limits.get(f"{item.media_type.partition('/')[0]}/*")
            if limit is None:
                raise ModelError(f"cannot read files of type {item.media_type}", "media")
            if not 0 < len(item.data) <= limit:
                raise ModelError(f"takes {item.media_type} files from 1 byte to {limit / MB:g} MB", "media")
        if sum(len(item.data) for item in media) > self.dialect.TOTAL_MEDIA_BYTES:
            raise ModelError(f"takes up to {self.dialect.TOTAL_MEDIA_BYTES / MB:g} MB of files at once", "media")

    async def stream(
        self,
        client: httpx.AsyncClient,
        model: str,
        request: Request,
        tool_messages: Sequence[Json],
        reply: ModelResponse,
        on_text: Callable[[str], None],
    ) -> None:
        """Fills in `reply`, which so keeps the usage of a call that fails half way."""

        quirks = self.profiles[model].quirks if model in self.profiles else frozenset()
        request = with_schema_in_words(request) if "no_schema" in quirks else request
        request = without_system(request) if "no_system_role" in quirks else request
        effort = self.settings.effort if model == self.settings.model and "no_effort" not in quirks else None

        def encode() -> bytes:
            messages = [*map(self.dialect.message, request.turns), *tool_messages]
            body = self.dialect.body(CallOptions(model, effort, self.own_server, quirks), request, messages)
            # A lone surrogate is not valid in JSON, escaped or not.
            return json.dumps(_patched(body, self.settings.extra_body), ensure_ascii=False).encode(errors="replace")

        content = await asyncio.to_thread(encode) if request.media else encode()
        url, headers = self.url + self.dialect.path(model), {"content-type": "application/json"}
        async with self._response(client, "POST", url, headers, content=content) as response:
            async for data in read_events(_limited(response)):
                if data == "[DONE]":
                    reply.finished = True
                    continue
                before = reply.text
                with self.reading():
                    self.dialect.read(json.loads(data), reply)
                if reply.text != before:
                    on_text(reply.text)
        if not reply.finished:
            raise ModelError("the reply broke off", "busy", retry=True)

    async def fetch(self, client: httpx.AsyncClient, method: str, url: str, **arguments: Any) -> Any:
        async with self._response(client, method, url, {}, **arguments) as response:
            content = b"".join([chunk async for chunk in _limited(response)])
        with self.reading():
            return json.loads(content)

    @asynccontextmanager
    async def _response(
        self, client: httpx.AsyncClient, method: str, url: str, headers: dict[str, str], **arguments: Any
    ) -> AsyncIterator[httpx.Response]:
        whole = self.settings.timeout_seconds
        headers = headers | self.headers()
        try:
            with self.connecting():
                async with (
                    asyncio.timeout(whole),
                    client.stream(method, url, headers=headers, timeout=self.timeout, **arguments) as got,
                ):
                    if not got.is_success:
                        raise self.error(got, b"".join([chunk async for chunk in _limited(got)]))
                    yield got
        except TimeoutError:
            raise TimedOutError(f"the reply took more than {whole:g} s") from None

    @contextmanager
    def connecting(self) -> Iterator[None]:
        """The library's own exception is left behind, since it may quote a header."""
        try:
            yield
        except httpx.ConnectTimeout:
            raise TimedOutError(f"no connection to {self.host} in {self.settings.connect_seconds:g} s") from None
        except httpx.TimeoutException:
            raise TimedOutError(f"{self.host} was silent for {self.settings.silence_seconds:g} s") from None
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            reason = self._safe(str(error) or type(error).__name__)
            raise ModelError(f"the connection to {self.host} failed: {reason}", "busy", retry=True) from None

    @contextmanager
    def reading(self) -> Iterator[None]:
        try:
            yield
        except ModelError as error:
            error.args = (self._safe(str(error)),)
            raise
        except MISSHAPEN:
            raise ModelError(
                f"{self.host} sent something that is not a reply of the {self.settings.kind} API", retry=True
            ) from None

    def error(self, response: httpx.Response, content: bytes) -> ModelError:
        try:
            body = json.loads(content)
            body = body[0] if isinstance(body, list) else body
            inner = body.get("error") or body
            error = self.dialect.error(response.status_code, inner if isinstance(inner, dict) else {"message": inner})
        except MISSHAPEN:
            error = http_error(response.status_code, {"message": response.reason_phrase})
        advice = f"; check {self.key_env}" if self._key else f"; {self.key_env} is not set"
        cure = advice if error.cause == "key" else ""
        error.args = (self._safe(str(error)) + cure,)
        error.wait = error.wait or _stated_wait(response.headers)
        error.retry = {"true": True, "false": False}.get(response.headers.get("x-should-retry"), error.retry)
        return error

    def _safe(self, text: str) -> str:
        for secret in filter(None, (self._key, *self._secret_headers.values())):
            text = text.replace(secret, "[key]")
        return " ".join(text.split())[:ERROR_CHARACTERS]


def retry_wait(error: ModelError, tries: int, settings: ModelSettings) -> float | None:
    """How long to wait before the next try, or None to give up."""
    if not error.retry or tries >= settings.retries:
        return None
    if error.wait is not None:
        return error.wait if error.wait <= settings.max_wait_seconds else None
    return min(settings.retry_seconds * 2.0**tries * random.uniform(0.75, 1), settings.max_wait_seconds)


def _patched(body: Json, changes: Mapping[str, Any]) -> Json:
    """As a JSON merge patch does it: objects are merged, and null removes a field."""
    patched = dict(body)
    for name, change in changes.items():
        if change is None:
            patched.pop(name, None)
        elif isinstance(change, dict) and isinstance(body.get(name), dict):
            patched[name] = _patched(body[name], change)
        else:
            patched[name] = change
    return patched


async def _limited(response: httpx.Response) -> AsyncIterator[bytes]:
    size = 0
    async for chunk in response.aiter_bytes():
        size += len(chunk)
        if size > RESPONSE_BYTES:
            raise ModelError(f"the response passed {RESPONSE_BYTES // MB} MB")
        yield chunk


def _stated_wait(headers: httpx.Headers) -> float | None:
    """Retry-After holds seconds or a date. A date is read against the server's own clock."""
    with suppress(*MISSHAPEN):
        seconds = float(headers["retry-after"])
        return max(seconds, 0) if math.isfinite(seconds) else None
    with suppress(*MISSHAPEN):
        until, now = parsedate_to_datetime(headers["retry-after"]), parsedate_to_datetime(headers["date"])
        return max((until - now).total_seconds(), 0)
    return None
