"""One Socket Mode connection."""

import asyncio
from contextlib import suppress
from typing import Any

from slack_bolt.adapter.socket_mode.async_internals import run_async_bolt_app
from slack_bolt.async_app import AsyncApp
from slack_sdk.socket_mode.aiohttp import SocketModeClient
from slack_sdk.socket_mode.async_client import AsyncBaseSocketModeClient
from slack_sdk.socket_mode.request import SocketModeRequest
from slack_sdk.socket_mode.response import SocketModeResponse

from adapters.slack.api import Api, muted_logger
from bot.platform import MisconfiguredError, UnavailableError

HELLO_SECONDS = 15
# The library notices a cut connection only at its next ping.
WATCH_SECONDS = 0.25

_REVOCATIONS = ("tokens_revoked", "app_uninstalled")


class SocketConnection(SocketModeClient):
    """The library's client, less its reconnecting, which goes on for ever with a bad token and tells nobody."""

    def __init__(self, api: Api, app: AsyncApp) -> None:
        super().__init__(app_token="", logger=muted_logger(), web_client=api.client)
        self.proxy = api.client.proxy
        self.socket_mode_request_listeners.append(self._dispatch)
        self.rivals = 0
        """How many other connections the app had when this one opened."""
        self._api = api
        self._app = app
        self._greeted = asyncio.Event()
        self._ending = asyncio.Event()
        self._reason = ""

    async def open(self) -> None:
        self.wss_uri = await self._api.socket_url()
        try:
            async with asyncio.timeout(HELLO_SECONDS):
                await self.connect()  # type: ignore[no-untyped-call]
                await self._greeted.wait()
        except TimeoutError:
            raise UnavailableError("Slack's socket could not be reached") from None
        self._check_enabled()

    async def until_ending(self) -> None:
        """Returns when the connection is lost, or when Slack announces that it will close it."""
        while not self._ending.is_set() and await self.is_connected():
            with suppress(TimeoutError):
                async with asyncio.timeout(WATCH_SECONDS):
                    await self._ending.wait()
        self._check_enabled()

    async def finish(self) -> None:
        await self.close()  # type: ignore[no-untyped-call]

    async def connect_to_new_endpoint(self, force: bool = False) -> None:
        self._ending.set()

    async def run_message_listeners(self, message: dict[str, Any], raw_message: str) -> None:
        if message.get("type") == "hello":
            self.rivals = message.get("num_connections", 1) - 1
            self._greeted.set()
        elif message.get("type") == "disconnect":
            self._reason = message.get("reason", "")
            self._greeted.set()
        await super().run_message_listeners(message, raw_message)

    async def _dispatch(self, client: AsyncBaseSocketModeClient, request: SocketModeRequest) -> None:
        response = await run_async_bolt_app(self._app, request)
        if response.status == 200:
            notice = {"text": response.body} if response.body else None
            await self.send_socket_mode_response(SocketModeResponse(request.envelope_id, notice))
        if request.payload.get("event", {}).get("type") in _REVOCATIONS:
            # The next connection begins by trying the tokens.
            self._ending.set()

    def _check_enabled(self) -> None:
        if self._reason == "link_disabled":
            raise MisconfiguredError(
                "Socket Mode is switched off for the Slack app: switch it on in the app's settings."
            )
