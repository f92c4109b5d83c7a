"""What a press does to the message that it came from."""

import json
from contextlib import suppress

import aiohttp
from yarl import URL

from adapters.slack.api import Api
from bot.platform import PlatformError
from kg.exports.slack_text import Json

_RESPONSE_HOSTS = (URL("https://hooks.slack.com"), URL("https://hooks.slack-gov.com"))


async def take_away(api: Api, press: Json) -> None:
    """Buttons that stay behind do no harm, so nothing here is tried twice."""
    with suppress(PlatformError, aiohttp.ClientError, OSError, ValueError):
        if message := press.get("message"):
            blocks = json.dumps([block for block in message.get("blocks", ()) if block["type"] != "actions"])
            where = {"channel": press["channel"]["id"], "ts": message["ts"]}
            await api.call("chat.update", text=message.get("text"), blocks=blocks, parse="none", **where)
        elif api.client.session and (url := URL(press["response_url"])).origin() in (
            *_RESPONSE_HOSTS,
            api.url.origin(),
        ):
            # Slack does not say what a message for one person held, so it can only go as a whole.
            body = {"delete_original": True}
            async with api.client.session.post(url, json=body, proxy=api.client.proxy, allow_redirects=False):
                pass


async def turn_away(api: Api, press: Json, notice: str) -> None:
    with suppress(PlatformError):
        where = {"channel": press["channel"]["id"], "thread_ts": press["container"].get("thread_ts")}
        await api.call("chat.postEphemeral", user=press["user"]["id"], text=notice, **where)
