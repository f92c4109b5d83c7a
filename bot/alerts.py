"""Telling the owners of trouble: once a day for each kind, in a direct message."""

import logging
from datetime import date

from bot.access import Access
from bot.config import Config
from bot.delivery import Outbox, Outgoing, directly_to
from bot.events import Reply
from bot.notices import Notices
from kg.clock import Clock
from kg.identity import Account
from kg.store.database import StoreError

log = logging.getLogger(__name__)


class Alerts:
    def __init__(self, config: Config, access: Access, outbox: Outbox, notices: Notices, clock: Clock) -> None:
        self._settings = config.defaults
        self._access = access
        self._outbox = outbox
        self._notices = notices
        self._clock = clock
        self._owners: list[Account] = []
        self._disk_failed_on: date | None = None

    async def learn_owners(self) -> None:
        """They must be known beforehand when it is the database that fails."""
        rules = (await self._access.rulebook()).of_kind("owner")
        self._owners = [Account(rule.platform, rule.outside_id, "") for rule in rules]

    async def tell(self, about: str, notice: str, /, *, once_in: str | None = None, **values: object) -> None:
        """`once_in` names a period other than today."""
        await self.learn_owners()
        text = self._notices.say(self._settings.language, notice, **values)
        for owner in self._owners:
            key = f"alert {about} {once_in or self._today()} {owner.platform} {owner.id}"
            await self._outbox.post(key, Outgoing(directly_to(owner), Reply(text)))

    def store_failed(self, error: StoreError) -> None:
        log.error("The database cannot be used: %s", error)
        if self._disk_failed_on != self._today():
            self._disk_failed_on = self._today()
            for owner in self._owners:
                text = self._notices.say(self._settings.language, "alert_store", cause=error)
                self._outbox.send_unstored(directly_to(owner), text)

    def _today(self) -> date:
        return self._clock().astimezone(self._settings.zone).date()
