"""Telling the owners of trouble: once a day for each kind, in a direct message."""

import asyncio
import logging
from datetime import date, datetime, timedelta

from bot.access.rules import Access
from bot.config.schema import Config
from bot.events import Reply
from bot.locales.notices import Notices
from bot.outbound.outbox import Outbox, Outgoing, directly_to
from kg.clock import Clock
from kg.store.db.database import StoreError
from kg.store.store import Store
from kg.types.identity import Account

log = logging.getLogger(__name__)

LOG_EVERY = timedelta(minutes=1)


class Alerts:
    """Tells the owners of faults, once each."""

    def __init__(
        self, config: Config, store: Store, access: Access, outbox: Outbox, notices: Notices, clock: Clock
    ) -> None:
        self._settings = config.defaults
        self._store = store
        self._access = access
        self._outbox = outbox
        self._notices = notices
        self._clock = clock
        self._owners: list[Account] = []
        self._languages: dict[Account, str] = {}
        self._logged: datetime | None = None
        self._told_of_store: dict[Account, tuple[date, asyncio.Task[bool]]] = {}

    async def learn_owners(self) -> None:
        """They must be known beforehand when it is the database that fails."""
        rules = (await self._access.rulebook()).of_kind("owner")
        owners = [Account(rule.platform, rule.outside_id, "") for rule in rules]
        self._languages |= {owner: await self._language_of(owner) for owner in owners}
        self._owners = owners

    async def _language_of(self, owner: Account) -> str:
        person = await self._store.people.find(owner.platform, owner.id)
        direct = await self._store.chats.direct_chats([person.id]) if person else []
        return self._notices.language_of(direct[0]) if direct else self._settings.language

    async def tell(self, about: str, notice: str, /, *, once_in: str | None = None, **values: object) -> None:
        """`once_in` names a period other than today."""
        await self.learn_owners()
        for owner in self._owners:
            text = self._notices.in_language(self._languages[owner], notice, **values)
            key = f"alert {about} {once_in or self._today()} {owner.platform} {owner.id}"
            await self._outbox.post(key, Outgoing(directly_to(owner), Reply(text)))

    def store_failed(self, error: StoreError) -> None:
        """Called for each failure, which may be many a second."""
        if self._logged is None or abs(self._clock() - self._logged) > LOG_EVERY:
            self._logged = self._clock()
            log.error("The database cannot be used: %s", error)
        for owner in self._owners:
            day, sending = self._told_of_store.get(owner, (None, None))
            if day != self._today() or (sending and _never_arrived(sending)):
                text = self._notices.in_language(self._languages[owner], "alert_store", cause=error)
                self._told_of_store[owner] = self._today(), self._outbox.send_unstored(directly_to(owner), text)

    def _today(self) -> date:
        return self._clock().astimezone(self._settings.zone).date()


def _never_arrived(sending: asyncio.Task[bool]) -> bool:
    return sending.done() and (sending.cancelled() or not sending.result())
