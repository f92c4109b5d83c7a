"""One configured provider: its address and key, and single HTTP calls that fail only with a secret-free ModelError."""

import asyncio
import json
import math
import random
from collections.abc import AsyncIterator, Callable, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from email.utils import parsedate_to_datetime
from typing import Any
from urllib.parse import urlsplit

import httpx

from bot.config.models import SERVICES, Kind, ModelSettings, ProviderSettings, checked_url
from bot.providers import claude, gemini, openai
from bot.providers.dialect import MB, CallOptions, Json, ModelResponse, ProviderDialect, http_error
from bot.providers.sse import read_events
from bot.providers.values import Media, ModelError, Request
from kg.errors import InputError

DIALECTS: dict[Kind, ProviderDialect] = {"claude": claude, "gemini": gemini, "openai": openai}
# Local servers are often started with a small window, and some cut a longer prompt without a word.
OWN_SERVER_WINDOW = 8_192
# Far above the longest real reply, with its framing.
RESPONSE_BYTES = 64 * MB
ERROR_CHARACTERS = 400
# What reading JSON of an unexpected shape raises.
MISSHAPEN = (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError)


class TimedOutError(ModelError):
    def __init__(self, message: str) -> None:
        super().__init__(message, "busy", retry=True)


class Provider:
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
        compatible = settings.kind == "openai" and self.own_server
        self.ready = bool(self._key) or (compatible and not settings.api_key_env)
        window = settings.context_window or (OWN_SERVER_WINDOW if compatible else service.context_window)
        self.windows = dict.fromkeys((settings.model, settings.cheap_model), window)
        self.timeout = httpx.Timeout(settings.silence_seconds, connect=settings.connect_seconds)

    def headers(self) -> dict[str, str]:
        # httpx would refuse such a header with an error that quotes it.
        if not (self._key.isascii() and self._key.isprintable()):
            raise ModelError(f"{self.key_env} holds characters that no key has; paste it again", "key")
        return self.dialect.headers(self._key)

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

        def encode() -> bytes:
            call = CallOptions(model, self.settings.effort if model == self.settings.model else None, self.own_server)
            messages = [*map(self.dialect.message, request.turns), *tool_messages]
            # A lone surrogate is not valid in JSON, escaped or not.
            return json.dumps(self.dialect.body(call, request, messages), ensure_ascii=False).encode(errors="replace")

        content = await asyncio.to_thread(encode) if any(turn.media for turn in request.turns) else encode()
        headers = {"content-type": "application/json"}
        async with self._response(client, "POST", self.dialect.path(model), headers, content=content) as response:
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

    async def fetch(self, client: httpx.AsyncClient, method: str, path: str, **arguments: Any) -> Any:
        async with self._response(client, method, path, {}, **arguments) as response:
            content = b"".join([chunk async for chunk in _limited(response)])
        with self.reading():
            return json.loads(content)

    @asynccontextmanager
    async def _response(
        self, client: httpx.AsyncClient, method: str, path: str, headers: dict[str, str], **arguments: Any
    ) -> AsyncIterator[httpx.Response]:
        whole = self.settings.timeout_seconds
        headers = headers | self.headers()
        try:
            with self.connecting():
                async with (
                    asyncio.timeout(whole),
                    client.stream(method, self.url + path, headers=headers, timeout=self.timeout, **arguments) as got,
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
                f"{self.host} sent something that is not a {self.settings.kind} reply", retry=True
            ) from None

    def error(self, response: httpx.Response, content: bytes) -> ModelError:
        try:
            body = json.loads(content)
            body = body[0] if isinstance(body, list) else body
            inner = body.get("error") or body
            error = self.dialect.error(response.status_code, inner if isinstance(inner, dict) else {"message": inner})
        except MISSHAPEN:
            error = http_error(response.status_code, {"message": response.reason_phrase})
        cure = f"; check {self.key_env}" if error.cause == "key" else ""
        error.args = (self._safe(str(error)) + cure,)
        error.wait = error.wait or _stated_wait(response.headers)
        error.retry = {"true": True, "false": False}.get(response.headers.get("x-should-retry"), error.retry)
        return error

    def _safe(self, text: str) -> str:
        text = text.replace(self._key, "[key]") if self._key else text
        return " ".join(text.split())[:ERROR_CHARACTERS]


def retry_wait(error: ModelError, tries: int, settings: ModelSettings) -> float | None:
    """How long to wait before the next try, or None to give up."""
    if not error.retry or tries >= settings.retries:
        return None
    if error.wait is not None:
        return error.wait if error.wait <= settings.max_wait_seconds else None
    return min(settings.retry_seconds * 2.0**tries * random.uniform(0.75, 1), settings.max_wait_seconds)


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
