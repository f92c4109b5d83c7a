"""Calls that are made exactly once.

discord.py repeats a failed call by itself and logs its address. Sends are paced and repeated by the outbox, and an
interaction's address holds its token, so both go this way. Reads use discord.py, which keeps to the rate limits.
"""

import asyncio
import json
from contextlib import suppress
from importlib.metadata import version
from typing import Any

import aiohttp

from adapters.discord.errors import BAD_TOKEN, failure, platform_errors
from bot.events import File
from bot.platform import MisconfiguredError, PlatformError, RefusedError, UnavailableError
from kg.types.files import Attachment

Json = dict[str, Any]

DOWNLOAD_SECONDS = 120
LONGEST_WAIT_SECONDS = 10


class RestClient:
    """Discord's REST API, for one bot."""

    def __init__(self, session: aiohttp.ClientSession, api_url: str, token: str) -> None:
        if not (token and token.isascii() and token.isprintable()):
            raise MisconfiguredError(BAD_TOKEN)
        self._session = session
        self._spent_until: dict[str, float] = {}
        self._api_url = api_url
        self._headers = {"Authorization": f"Bot {token}", "User-Agent": f"DiscordBot (kithbot, {version('kithbot')})"}

    async def call(
        self, method: str, path: str, body: Json | list[Json] | None = None, file: File | None = None
    ) -> Any:
        content: Json = {"data": _form(body, file)} if file else {"json": body}
        # Discord counts by method and channel, and says with each answer when a limit is used up.
        bucket, now = " ".join((method, *path.split("/")[:4])), asyncio.get_running_loop().time
        if (wait := self._spent_until.get(bucket, 0) - now()) > LONGEST_WAIT_SECONDS:
            raise failure(429, 0, "", wait)
        if wait > 0:
            await asyncio.sleep(wait)
        async with (
            platform_errors(),
            self._session.request(method, self._api_url + path, headers=self._headers, **content) as response,
        ):
            if response.headers.get("X-RateLimit-Remaining") == "0":
                self._spent_until = {each: until for each, until in self._spent_until.items() if until > now()}
                self._spent_until[bucket] = now() + float(response.headers.get("X-RateLimit-Reset-After", 0))
            if not response.ok:
                raise await _failure_of(response)
            if response.status == 204:
                return None
            try:
                return await response.json()
            except (ValueError, aiohttp.ContentTypeError):
                raise UnavailableError("Discord's answer is not JSON: check discord.api_url") from None

    async def download(self, attachment: Attachment, limit: int) -> bytes:
        address, _, origin = attachment.ref.partition("#")
        content = await self._download(attachment, address, limit)
        if content is None and origin and (fresh := await self._fresh_address(address, *origin.split("/"))):
            content = await self._download(attachment, fresh, limit)
        if content is None:
            raise RefusedError(f"Discord no longer offers {attachment.name}")
        return content

    async def _fresh_address(self, expired: str, channel: str, message_id: str) -> str | None:
        message = await self.call("GET", f"/channels/{channel}/messages/{message_id}")
        bodies = [message, *(forward["message"] for forward in message.get("message_snapshots") or ())]
        addresses: list[str] = [file["url"] for body in bodies for file in body.get("attachments") or ()]
        return next((url for url in addresses if url.partition("?")[0] == expired.partition("?")[0]), None)

    async def _download(self, attachment: Attachment, address: str, limit: int) -> bytes | None:
        too_large = RefusedError(f"{attachment.name} is larger than {limit:,} bytes")
        if (attachment.size or 0) > limit:
            raise too_large
        # The address is signed, and the bot's token is not for the file servers.
        async with platform_errors(DOWNLOAD_SECONDS), self._session.get(address) as response:
            if response.status in (401, 403, 404):
                return None
            if not response.ok:
                raise await _failure_of(response)
            content = bytearray()
            async for chunk in response.content.iter_any():
                content += chunk
                if len(content) > limit:
                    raise too_large
            return bytes(content)


def _form(body: object, file: File) -> aiohttp.FormData:
    form = aiohttp.FormData()
    form.add_field("payload_json", json.dumps(body), content_type="application/json")
    form.add_field("files[0]", file.text.encode(), filename=file.name, content_type="text/plain; charset=utf-8")
    return form


async def _failure_of(response: aiohttp.ClientResponse) -> PlatformError:
    body: Json = {}
    wait = None
    with suppress(ValueError, TypeError, aiohttp.ContentTypeError):
        body = dict(await response.json())
    with suppress(ValueError, KeyError):
        wait = float(body.get("retry_after") or response.headers["Retry-After"])
    return failure(response.status, body.get("code", 0), body.get("message", ""), wait)
