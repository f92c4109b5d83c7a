"""Keeping everything going: each platform's connection, both queues, and the work in the background."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from bot.documents_learning import keep_learning
from bot.events import Event
from bot.gate import Gate
from bot.history import History
from bot.kith import Kith
from bot.lanes import Lanes
from bot.logs import where_raised
from bot.platform import MisconfiguredError, Platform, UnavailableError
from bot.upkeep import decay_nightly, keep_embedded, keep_scrubbed, keep_tidy
from bot.working import give_up, work
from kg.errors import KithError
from kg.identity import Account
from kg.imports.own import note_own_account
from kg.store.database import StoreError

log = logging.getLogger(__name__)

Background = Callable[[Kith], Awaitable[None]]
BACKGROUND: tuple[Background, ...] = (keep_scrubbed, keep_embedded, keep_tidy, decay_nightly, keep_learning)

FIRST_RECONNECT_SECONDS = 1.0
# Discord resets the token of a bot that connects more than 1,000 times a day.
LONGEST_RECONNECT_SECONDS = 120.0
RESTART_SECONDS = 5.0
LAST_DELIVERIES_SECONDS = 3.0


class Connection:
    """One platform's way into Kith, kept open whatever happens to the others."""

    def __init__(self, kith: Kith, gate: Gate, platform: Platform) -> None:
        self._kith = kith
        self._gate = gate
        self._platform = platform
        self.history = History(kith, gate, platform)

    async def accept(self, events: Sequence[Event]) -> None:
        try:
            await self._gate.accept(events)
        except StoreError as error:
            self._kith.alerts.store_failed(error)
            raise

    async def connected(self, own: Account) -> None:
        log.info("%s: connected as %s.", self._platform.label, own.handle or own.name)
        self._kith.connections.trouble[self._platform] = None
        self.history.may_have_missed()
        self._kith.store.inbox.changed.set()
        self._kith.store.outbox.changed.set()
        with suppress(StoreError):
            await note_own_account(self._kith.store, own)

    async def keep_open(self) -> None:
        """Returns only when the operator has to mend something."""
        platform, wait, now = self._platform, FIRST_RECONNECT_SECONDS, asyncio.get_running_loop().time
        while True:
            started, asked_wait = now(), 0.0
            try:
                await platform.run(self)
                cause = "the connection ended"
            except MisconfiguredError as error:
                log.error("%s is stopped: %s", platform.label, error)
                self._kith.connections.trouble[platform] = str(error)
                with suppress(StoreError):
                    await self._kith.alerts.tell(platform.label, "alert_platform", platform=platform.label, cause=error)
                return
            except Exception as error:
                cause = str(error) if isinstance(error, KithError) else where_raised(error)
                asked_wait = (error.retry_after or 0) if isinstance(error, UnavailableError) else 0
            self._kith.connections.trouble[platform] = cause.partition("\n")[0]
            if now() - started > LONGEST_RECONNECT_SECONDS:
                wait = FIRST_RECONNECT_SECONDS
            log.warning(
                "%s: %s Connecting again in %.0f s.", platform.label, cause.rstrip(".") + ".", max(wait, asked_wait)
            )
            await asyncio.sleep(max(wait, asked_wait))
            wait = min(wait * 2, LONGEST_RECONNECT_SECONDS)


async def run(kith: Kith, stop: asyncio.Event) -> None:
    """Until `stop` is set. Turns in flight then get a moment to finish, and the rest go back in the queue."""
    store, gate, holder = kith.store, Gate(kith), secrets.token_hex(8)
    routes, trouble = kith.connections.routes, kith.alerts.store_failed
    inbox = Lanes(store.inbox, holder, routes, partial(work, kith), partial(give_up, kith), trouble)
    outbox = Lanes(store.outbox, holder, routes, kith.outbox.deliver, kith.outbox.give_up, trouble)
    await store.inbox.release_all_but([])
    await store.outbox.release_all_but([])
    connections = [Connection(kith, gate, platform) for platform in kith.connections.platforms]
    listening = _start(connection.keep_open() for connection in connections)
    sending = _start([_restarting(kith, outbox.run)])
    others: list[Callable[[], Awaitable[None]]] = [inbox.run, *(c.history.run for c in connections)]
    others += [partial(task, kith) for task in BACKGROUND]
    working = _start(_restarting(kith, task) for task in others)
    try:
        await _until(stop, listening)
    finally:
        await _end(working)
        await inbox.drain(kith.config.replies.shutdown_seconds)
        await _end(sending)
        await outbox.drain(LAST_DELIVERIES_SECONDS, claiming=True)
        await _end(listening)


async def _until(stop: asyncio.Event, listening: Sequence[asyncio.Task[None]]) -> None:
    waits = _start([stop.wait(), *([asyncio.wait(listening)] if listening else [])])
    try:
        await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
    finally:
        await _end(waits)
    if not stop.is_set():
        raise KithError("No platform is left running. Mend what is named above, or see `kith doctor`.")


async def _restarting(kith: Kith, task: Callable[[], Awaitable[None]]) -> None:
    while True:
        try:
            return await task()
        except StoreError as error:
            kith.alerts.store_failed(error)
        except Exception as error:
            log.error("Work in the background failed, and starts again: %s", where_raised(error))
        await asyncio.sleep(RESTART_SECONDS)


def _start(coroutines: Iterable[Coroutine[Any, Any, Any]]) -> list[asyncio.Task[Any]]:
    return [asyncio.create_task(coroutine) for coroutine in coroutines]


async def _end(tasks: Sequence[asyncio.Task[Any]]) -> None:
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)
