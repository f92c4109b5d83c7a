"""The HTTP layer under python-telegram-bot, and the only place that holds the token.

Telegram wants the token in every URL, from where httpx writes it to its log and the library to its reprs, errors and
file paths. So the library is given a placeholder, which is swapped here, at the last moment.
"""

import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from http import HTTPStatus
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import aiohttp
from telegram import Bot
from telegram.error import BadRequest, NetworkError, TimedOut
from telegram.request import BaseRequest, RequestData

from bot.platform import MisconfiguredError

PLACEHOLDER = "TOKEN"
MAX_CONNECTIONS = 256
CONNECT_SECONDS = 10
# A send that times out may have arrived and is then repeated, so it is better to wait long.
ANSWER_SECONDS = 30
TRANSFER_SECONDS = 300

_TOKEN = re.compile(r"\d+:[\w-]{8,}", re.ASCII)


class Transport(BaseRequest):
    """The library's requests, made so that it never holds the token."""

    def __init__(self, session: aiohttp.ClientSession, api_url: str, token: str) -> None:
        self._session = session
        self._api_url = api_url.rstrip("/")
        self._token = token
        self._secret = token.partition(":")[2]

    @property
    def read_timeout(self) -> float:
        return ANSWER_SECONDS

    async def initialize(self) -> None:
        """`connect` opens the session."""

    async def shutdown(self) -> None:
        """`connect` closes the session."""

    async def do_request(
        self,
        url: str,
        method: str,
        request_data: RequestData | None = None,
        read_timeout: object = None,
        write_timeout: object = None,
        connect_timeout: object = None,
        pool_timeout: object = None,
    ) -> tuple[int, bytes]:
        form = aiohttp.FormData(request_data.json_parameters if request_data else {}, quote_fields=False)
        for field, (name, content, media_type) in (request_data.multipart_data if request_data else {}).items():
            form.add_field(field, content, filename=name, content_type=media_type)
        seconds = read_timeout if isinstance(read_timeout, int | float) else ANSWER_SECONDS
        status, body = await self._fetch(method, url, form, seconds, None)
        if status == HTTPStatus.REQUEST_ENTITY_TOO_LARGE:
            raise BadRequest("The request is too large")
        if not body.lstrip().startswith(b"{"):
            # A proxy's error page, which may quote the address that was asked for.
            raise NetworkError(f"{self._api_url} answered {status} with something other than the Bot API")
        return status, body.replace(self._secret.encode(), PLACEHOLDER.encode())

    async def download(self, url: str, limit: int) -> bytes:
        """Stops reading once it has more than `limit` bytes."""
        status, body = await self._fetch("GET", url, None, ANSWER_SECONDS, limit)
        if status in (HTTPStatus.BAD_REQUEST, HTTPStatus.NOT_FOUND):
            raise BadRequest("The file is gone")
        if status != HTTPStatus.OK:
            raise NetworkError(f"the download was answered with {status}")
        return body

    async def _fetch(
        self, method: str, url: str, form: aiohttp.FormData | None, seconds: float, limit: int | None
    ) -> tuple[int, bytes]:
        address = self._api_url + url.replace(PLACEHOLDER, self._token, 1)
        timeout = aiohttp.ClientTimeout(total=TRANSFER_SECONDS, sock_connect=CONNECT_SECONDS, sock_read=seconds)
        failure: NetworkError
        try:
            async with self._session.request(
                method, address, data=form, timeout=timeout, allow_redirects=False
            ) as response:
                body = bytearray()
                async for chunk in response.content.iter_any():
                    body += chunk
                    if limit is not None and len(body) > limit:
                        break
                return response.status, bytes(body)
        except TimeoutError:
            failure = TimedOut()
        except (aiohttp.ClientError, RuntimeError) as error:
            # aiohttp raises RuntimeError for a call that begins as the session closes.
            failure = NetworkError(f"{type(error).__name__}: {error}".replace(self._secret, PLACEHOLDER))
        # Raised out here so that the original, which may quote the URL, is not chained to it.
        raise failure


@asynccontextmanager
async def connect(token: str, api_url: str) -> AsyncIterator[tuple[Bot, Transport]]:
    if not _TOKEN.fullmatch(token := token.strip()):
        raise MisconfiguredError("TELEGRAM_BOT_TOKEN is not a bot token: copy all of it from @BotFather, like 123:ABC")
    if not api_url.startswith(("http://", "https://")):
        raise MisconfiguredError("telegram.api_url must begin with https:// or http://")
    # Once, where `trust_env` would read the environment and .netrc for every call.
    url = urlsplit(api_url)
    proxy = None if proxy_bypass(url.hostname or "") else getproxies().get(url.scheme)
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=MAX_CONNECTIONS), proxy=proxy) as session:
        transport = Transport(session, api_url, token)
        yield Bot(PLACEHOLDER, "/bot", "/file/bot", request=transport, get_updates_request=transport), transport
