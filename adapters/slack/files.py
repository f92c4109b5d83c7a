"""Files, which travel beside the Web API."""

import json
import re
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager

import aiohttp
from yarl import URL

from adapters.slack.api import Api, failure, missing_scope, unreachable
from bot.events import File
from bot.platform import RefusedError
from kg.exports.slack_text import Json
from kg.types.files import Attachment

TRANSFER_SECONDS = 120
MAX_REDIRECTS = 3

_FILE_HOSTS = (URL("https://files.slack.com"), URL("https://files.slack-gov.com"))
_FILE_ID = re.compile(r"F[A-Z0-9]+")


def attachments(files: Iterable[Json]) -> tuple[Attachment, ...]:
    """Leaves out files that were deleted, and those that only point to another service."""
    return tuple(
        Attachment(
            name=file.get("name") or file.get("title") or "file",
            media_type=file.get("mimetype") or "application/octet-stream",
            # In a channel shared with another organisation, an event names only the file's id.
            ref=file.get("url_private") or file["id"],
            size=file.get("size"),
            voice=file.get("subtype") == "slack_audio",
        )
        for file in files
        if file.get("mode") not in ("tombstone", "hidden_by_limit") and not file.get("is_external")
    )


async def download(api: Api, attachment: Attachment, limit: int) -> bytes:
    too_large = RefusedError(f"The file is larger than {limit:,} bytes")
    if (attachment.size or 0) > limit:
        raise too_large
    address, media_type = attachment.ref, attachment.media_type
    if _FILE_ID.fullmatch(address):
        file = (await api.call("files.info", file=address))["file"]
        address, media_type = file.get("url_private", ""), file.get("mimetype", media_type)

    async with _session() as session, await _fetch(api, session, address) as response:
        if response.status != 200:
            raise failure("the download", f"HTTP {response.status}", response.status, response.headers)
        # Without the scope, Slack sends its sign-in page as if it were the file.
        if response.content_type == "text/html" and not media_type.startswith("text/"):
            raise missing_scope("files:read")
        content = bytearray()
        async for chunk in response.content.iter_any():
            content += chunk
            if len(content) > limit:
                raise too_large
        return bytes(content)


async def upload(api: Api, channel: str, thread: str | None, file: File) -> None:
    content = file.text.encode(errors="replace") or b"\n"  # Slack refuses an empty file.
    slot = await api.call("files.getUploadURLExternal", filename=file.name, length=len(content))
    async with _session() as session, session.post(slot["upload_url"], data=content, proxy=api.client.proxy) as sent:
        if sent.status != 200:
            raise failure("the upload", f"HTTP {sent.status}", sent.status, sent.headers)
    files = json.dumps([{"id": slot["file_id"], "title": file.name}])
    await api.call("files.completeUploadExternal", files=files, channel_id=channel, thread_ts=thread)


async def _fetch(api: Api, session: aiohttp.ClientSession, address: str) -> aiohttp.ClientResponse:
    """The bot token goes with each request, so every step of a redirect must be a file of Slack's."""
    url = URL()
    for _ in range(MAX_REDIRECTS + 1):
        try:
            url = url.join(URL(address))
            trusted = url.origin() in (*_FILE_HOSTS, api.url.origin()) and url.path.startswith("/files-")
        except ValueError:
            trusted = False
        if not trusted:
            raise RefusedError("Slack does not hold the file, or the app lacks the scope files:read")
        headers = {"Authorization": f"Bearer {api.client.token}"}
        response = await session.get(url, headers=headers, proxy=api.client.proxy, allow_redirects=False)
        if not (address := response.headers.get("Location", "")):
            return response
        response.close()
    raise RefusedError("Slack redirected the download too often")


@asynccontextmanager
async def _session() -> AsyncIterator[aiohttp.ClientSession]:
    try:
        async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=TRANSFER_SECONDS)) as session:
            yield session
    except (aiohttp.ClientError, OSError, TimeoutError) as error:
        raise unreachable(error) from None
