"""Slack's Web API, with each failure turned into an error that says what to do next."""

import asyncio
import logging
import re
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from typing import Any
from urllib.request import proxy_bypass

import aiohttp
from slack_sdk.errors import SlackApiError
from slack_sdk.web.async_client import AsyncWebClient
from slack_sdk.web.async_slack_response import AsyncSlackResponse
from yarl import URL

from adapters.slack.budget import Budget
from bot.platform import MisconfiguredError, PlatformError, RefusedError, UnavailableError
from kg.clock import Clock
from kg.exports.slack_text import Json

CALL_SECONDS = 30
# Slack advises pages of at most 200.
PAGE_SIZE = 200
# For lists of people and channels, where the number of calls is what is scarce.
LARGEST_PAGE = 999
# A listing waits out this many rate limits in a row before it gives up.
PATIENT_TRIES = 6

_BOT_TOKEN_CURE = "copy the Bot User OAuth Token (xoxb-…) from the app's OAuth & Permissions page"
_APP_TOKEN_CURE = "make an App-Level Token (xapp-…) with connections:write on the app's Basic Information page"
_BAD_TOKEN = frozenset(
    {"invalid_auth", "not_authed", "account_inactive", "token_revoked", "token_expired", "not_allowed_token_type"}
)
_PASSING = frozenset(
    {"ratelimited", "rate_limited", "internal_error", "fatal_error", "service_unavailable", "request_timeout"}
)


class SlackRefusedError(RefusedError):
    """A refusal, with Slack's name for it."""

    def __init__(self, method: str, code: str) -> None:
        super().__init__(f"Slack refused {method}: {code}")
        self.code = code


def muted_logger() -> logging.Logger:
    """For Slack's libraries, whose debug lines hold people's messages and addresses that work without a token."""
    return logging.Logger("slack", logging.CRITICAL + 1)


class Api:
    """The calls of one app in one workspace."""

    def __init__(self, bot_token: str, app_token: str, api_url: str, clock: Clock) -> None:
        self.budget = Budget(clock)
        self.url = URL(api_url)
        self._app_token = app_token.strip()
        # The library's own retry after a lost connection could post a message twice.
        self.client = AsyncWebClient(bot_token, api_url, CALL_SECONDS, retry_handlers=[], logger=muted_logger())
        # The library takes a proxy from the environment, but not its exceptions.
        if self.url.host in ("127.0.0.1", "localhost") or proxy_bypass(self.url.host or ""):
            self.client.proxy = None

    @asynccontextmanager
    async def pooled(self) -> AsyncIterator[None]:
        """Outside this block only the tokens can be tried, each over a connection of its own."""
        async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=CALL_SECONDS)) as session:
            self.client.session = session
            yield

    async def call(self, method: str, **arguments: str | int | bool | None) -> Json:
        if self.client.session is None or self.client.session.closed:
            raise UnavailableError("Slack is not connected")
        if wait := self.budget.held_for(method):
            raise UnavailableError(f"Slack has asked Kith to wait with {method}", wait)
        self.budget.spend(method)
        try:
            return _body(await self._request(method, arguments))
        except UnavailableError as error:
            # Posts alone are limited by channel, and the pacer keeps that channel's wait.
            if error.retry_after and method != "chat.postMessage":
                self.budget.hold(method, error.retry_after)
            raise

    async def identify(self) -> tuple[Json, set[str] | None]:
        """Who the bot token belongs to, and its scopes if Slack lists them."""
        response = await self._request("auth.test", {})
        if not response.get("bot_id"):
            raise MisconfiguredError(f"Slack's bot token is not a bot's: {_BOT_TOKEN_CURE}.")
        scopes = response.headers.get("x-oauth-scopes")
        return _body(response), None if scopes is None else set(scopes.replace(",", " ").split())

    async def socket_url(self) -> str:
        return str((await self._request("apps.connections.open", {}, as_app=True))["url"])

    async def listing(
        self, method: str, key: str, page_size: int = PAGE_SIZE, /, **arguments: str | bool
    ) -> AsyncIterator[Any]:
        """Every item of every page, waiting whenever Slack asks for it."""
        cursor = None
        while True:
            page = await self._patiently(method, {**arguments, "limit": page_size, "cursor": cursor})
            for item in page.get(key) or ():
                yield item
            if not (cursor := (page.get("response_metadata") or {}).get("next_cursor")):
                return

    async def _patiently(self, method: str, arguments: Json) -> Json:
        for _ in range(PATIENT_TRIES - 1):
            try:
                return await self.call(method, **arguments)
            except UnavailableError as error:
                if error.retry_after is None:
                    raise
                await asyncio.sleep(error.retry_after)
        return await self.call(method, **arguments)

    async def _request(self, method: str, arguments: Json, *, as_app: bool = False) -> AsyncSlackResponse:
        token = self._app_token if as_app else self.client.token
        kind, cure = ("app token", _APP_TOKEN_CURE) if as_app else ("bot token", _BOT_TOKEN_CURE)
        if not re.fullmatch(r"[!-~]+", token or ""):
            raise MisconfiguredError(f"Slack's {kind} is empty or holds characters that no token has: {cure}.")
        form = {name: _spelled(value) for name, value in arguments.items() if value is not None}
        # The libraries' errors carry the request, token and all, so none is kept as a cause.
        try:
            return await self.client.api_call(method, data=form, params={"token": token})
        except SlackApiError as error:
            if not isinstance(response := error.response, AsyncSlackResponse):
                raise UnavailableError(f"Slack's answer to {method} could not be read") from None
            body = _body(response)
            code = str(body.get("error") or f"HTTP {response.status_code}")
            if code in _BAD_TOKEN or response.status_code == 401 or (as_app and code == "missing_scope"):
                raise MisconfiguredError(f"Slack rejected the {kind} ({code}): {cure}.") from None
            if code == "missing_scope":
                raise missing_scope(str(body.get("needed", "that it needs for " + method))) from None
            raise failure(method, code, response.status_code, response.headers) from None
        except (aiohttp.ClientError, OSError, TimeoutError) as error:
            raise unreachable(error) from None


def failure(method: str, code: str, status: int, headers: Mapping[str, str]) -> PlatformError:
    if code not in _PASSING and status not in (408, 429) and status < 500:
        return SlackRefusedError(method, code)
    wait = headers.get("Retry-After", "")
    retry_after = float(wait) if re.fullmatch(r"\d+(\.\d+)?", wait) else None
    return UnavailableError(f"Slack could not do {method} just now: {code}", retry_after)


def missing_scope(scope: str) -> MisconfiguredError:
    return MisconfiguredError(f"The Slack app lacks the scope {scope}: add it under OAuth & Permissions and reinstall.")


def unreachable(error: Exception) -> UnavailableError:
    return UnavailableError(f"Slack could not be reached ({type(error).__name__})")


def _body(response: AsyncSlackResponse) -> Json:
    return response.data if isinstance(response.data, dict) else {}


def _spelled(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)
