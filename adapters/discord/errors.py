"""Discord's failures as `PlatformError`s.

A library's own message is never passed on, and neither is its traceback: both can hold an address, and an interaction's
token is part of the address.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from enum import IntEnum

import aiohttp
import discord

from bot.platform import MisconfiguredError, PlatformError, RefusedError, UnavailableError

CALL_SECONDS = 30
"""Long enough for a call to wait out an ordinary rate limit."""

BAD_TOKEN = "Discord refused DISCORD_BOT_TOKEN: copy a new one from the Bot page of the developer portal"
NO_CONTENT_INTENT = (
    "Discord withholds what people write: switch on Message Content Intent on the Bot page of the developer portal"
)
_FATAL_CLOSE_CODES = {
    4004: BAD_TOKEN,
    4010: "Discord refused the connection's shard",
    4011: "Discord wants this bot sharded, which Kith cannot do: it is in too many servers",
    4012: "Discord no longer speaks this gateway version: upgrade Kith",
    4013: "Discord no longer knows an intent that Kith asks for: upgrade Kith",
    4014: NO_CONTENT_INTENT,
}


class Code(IntEnum):
    """The error codes that Kith acts on."""

    UNKNOWN_MESSAGE = 10008
    UNKNOWN_WEBHOOK = 10015
    ALREADY_ACKNOWLEDGED = 40060
    INVALID_WEBHOOK_TOKEN = 50027
    REPLY_NEEDS_HISTORY = 160002


class DiscordRefusedError(RefusedError):
    """A refusal, with Discord's code for it."""

    def __init__(self, cause: str, code: int) -> None:
        super().__init__(cause)
        self.code = code


def failure(status: int, code: int, reason: str, retry_after: float | None = None) -> PlatformError:
    if status == 429:
        return UnavailableError("Discord asks Kith to slow down", retry_after)
    if status >= 500 or status == 408:
        return UnavailableError(f"Discord answered with status {status}", retry_after)
    if status == 401 and code != Code.INVALID_WEBHOOK_TOKEN:
        return MisconfiguredError(BAD_TOKEN)
    # Without a code, the body is some proxy's page, which may repeat the address.
    cause = f"{reason.partition(chr(10))[0]} (code {code})" if code else f"status {status}"
    return DiscordRefusedError(f"Discord refused: {cause}", code)


@asynccontextmanager
async def platform_errors(seconds: float | None = CALL_SECONDS) -> AsyncIterator[None]:
    """Bounds the calls inside it, and lets them fail only with `PlatformError`s."""
    try:
        async with asyncio.timeout(seconds):
            yield
    except discord.LoginFailure:
        raise MisconfiguredError(BAD_TOKEN) from None
    except discord.PrivilegedIntentsRequired:
        raise MisconfiguredError(NO_CONTENT_INTENT) from None
    except discord.ConnectionClosed as error:
        if cause := _FATAL_CLOSE_CODES.get(error.code):
            raise MisconfiguredError(cause) from None
        raise UnavailableError(f"Discord closed the connection with code {error.code}") from None
    except discord.RateLimited as error:
        raise failure(429, 0, "", error.retry_after) from None
    except discord.HTTPException as error:
        raise failure(error.status, error.code, error.text) from None
    except TimeoutError:
        raise UnavailableError("Discord did not answer in time") from None
    # aiohttp raises RuntimeError for a call that outlives its connection.
    except (OSError, RuntimeError, aiohttp.ClientError, discord.DiscordException) as error:
        raise UnavailableError(f"Discord cannot be reached ({type(error).__name__})") from None
