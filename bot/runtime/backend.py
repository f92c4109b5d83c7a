"""What the HTTP API and the MCP server are given of the application."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial

from bot.actions.table import Actions
from bot.app import Kith
from bot.config.schema import Config
from bot.locales.notices import Notices
from bot.playbooks import Playbooks
from bot.runtime.session import Session, open_session
from kg.clock import Clock


@dataclass(frozen=True, slots=True)
class Backend:
    """The actions and sessions, and no way to the store."""

    config: Config
    clock: Clock
    notices: Notices
    playbooks: Playbooks
    actions: Actions
    open_session: Callable[..., Awaitable[Session]]
    """Takes an actor, and perhaps a thread."""


def backend_of(kith: Kith) -> Backend:
    return Backend(kith.config, kith.clock, kith.notices, kith.playbooks, kith.actions, partial(open_session, kith))
