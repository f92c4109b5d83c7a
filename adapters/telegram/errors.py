"""python-telegram-bot's errors, as the three that say what to do next."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from telegram.error import BadRequest, ChatMigrated, Conflict, Forbidden, InvalidToken, RetryAfter, TelegramError

from bot.platform import MisconfiguredError, PlatformError, RefusedError, UnavailableError

# Two pollers take turns to cut each other off, and each gets some of the messages. Waiting lets an old process finish.
CONFLICT_WAIT_SECONDS = 15


@contextmanager
def translated() -> Iterator[None]:
    try:
        yield
    except TelegramError as error:
        raise _translate(error) from None
    except (KeyError, TypeError, AttributeError) as error:
        # What the library raises when an answer lacks a field that it requires.
        raise UnavailableError(f"Telegram's answer was not understood: {error!r}") from error


def says(error: TelegramError, *phrases: str) -> bool:
    """Telegram has one status for most refusals, and tells them apart only in words."""
    return any(phrase in error.message.lower() for phrase in phrases)


def _translate(error: TelegramError) -> PlatformError:
    match error:
        case InvalidToken():
            return MisconfiguredError(
                "Telegram rejected TELEGRAM_BOT_TOKEN: get the current token from @BotFather, or check telegram.api_url"
            )
        case RetryAfter():
            wait = error.retry_after
            seconds = wait.total_seconds() if isinstance(wait, timedelta) else wait
            return UnavailableError(f"Telegram asks Kith to wait {seconds:g} s", seconds)
        case Conflict():
            return UnavailableError(
                "another program takes this Telegram bot's updates: stop it, or give Kith a bot of its own",
                CONFLICT_WAIT_SECONDS,
            )
        case BadRequest() | Forbidden() | ChatMigrated():
            return RefusedError(f"Telegram refused: {error.message}")
    return UnavailableError(f"Telegram is unavailable: {error.message}")
