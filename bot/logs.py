"""Logging to standard error, with every secret taken out of every line."""

import logging
import re
import sys
import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from urllib.parse import quote, urlsplit

from bot.config.loading import Instance
from kg.errors import KithError

SECRET_NAME = re.compile(r"TOKEN|KEY|SECRET|PASSWORD")
# Anything shorter is no secret worth the name, and would blank out ordinary words.
SHORTEST_SECRET = 8
OWN_LOGGERS = ("adapters", "bot", "kg")
# Discord and Slack put a credential for one command in the address that answers it.
CREDENTIAL_IN_ADDRESS = re.compile(r"(?<=/webhooks/)\S+|(?<=/interactions/)\S+|(?<=ticket=)[^\s&]+")


class Redacting(logging.Formatter):
    """Formats log records with every secret taken out."""

    def __init__(self, secrets: Iterable[str], layout: str) -> None:
        super().__init__(layout, "%Y-%m-%d %H:%M:%S")
        # A Telegram token is the bot's id, a colon and the secret, and addresses spell that colon in two ways.
        forms = {form for secret in secrets for form in (secret, quote(secret, safe=""), secret.partition(":")[2])}
        self._secrets = sorted((form for form in forms if len(form) >= SHORTEST_SECRET), key=len, reverse=True)

    def format(self, record: logging.LogRecord) -> str:
        line = CREDENTIAL_IN_ADDRESS.sub("[secret]", super().format(record))
        for secret in self._secrets:
            line = line.replace(secret, "[secret]")
        return line


class ToStandardError(logging.Handler):
    """Looks the stream up for each line, since a progress bar puts its own in place."""

    def emit(self, record: logging.LogRecord) -> None:
        try:
            print(self.format(record), file=sys.stderr, flush=True)
        except Exception:
            self.handleError(record)


def secrets_of(instance: Instance) -> list[str]:
    config = instance.config
    named = {name for spec in config.platforms.values() for name in spec.secrets(getattr(config, spec.name))}
    named |= {provider.api_key_env for provider in config.models.providers or () if provider.api_key_env}
    named |= {name for provider in config.models.providers or () for name in provider.headers_env.values()}
    named |= {name for server in config.tools.servers.values() for name in server.secret_names}
    found = [value for name, value in instance.secrets.items() if name in named or SECRET_NAME.search(name)]
    return [*found, urlsplit(config.database or "").password or ""]


def start_logging(instance: Instance, *, timestamps: bool = False) -> None:
    """Libraries are heard only from warnings up: below that they log people's messages, which nobody could forget."""
    handler = ToStandardError()
    handler.setFormatter(
        Redacting(secrets_of(instance), "%(asctime)s %(levelname)s %(message)s" if timestamps else "%(message)s")
    )
    root = logging.getLogger()
    root.handlers = [*(other for other in root.handlers if not isinstance(other, ToStandardError)), handler]
    root.setLevel(logging.WARNING)
    for name in OWN_LOGGERS:
        logging.getLogger(name).setLevel(instance.config.log_level.upper())


@contextmanager
def reporting_instead() -> Iterator[None]:
    """For a check that prints what is wrong with models and tool servers, which the log would say a second time."""
    loggers = [logging.getLogger(name) for name in ("bot.providers", "bot.outside")]
    hushed = {logger: logger.level for logger in loggers if not logger.isEnabledFor(logging.DEBUG)}
    for logger in hushed:
        logger.setLevel(logging.ERROR)
    try:
        yield
    finally:
        for logger, level in hushed.items():
            logger.setLevel(level)


def where_raised(error: BaseException) -> str:
    """An unforeseen error's type and traceback, without its message, which may quote what somebody wrote."""
    cause = f": {error}" if isinstance(error, KithError) else ""
    return f"{type(error).__name__}{cause}\n{''.join(traceback.format_tb(error.__traceback__)).rstrip()}"
