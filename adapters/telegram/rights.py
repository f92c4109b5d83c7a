"""Who is in which group. Telegram has no listing, so each answer is kept, for long where Kith is told of changes."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from typing import Any

from telegram import Bot, ChatMember

from adapters.lookups import TRUSTED_FOR, UNFOLLOWED_FOR, Lookups
from adapters.telegram import ids
from adapters.telegram.updates import is_present
from bot.events import Event, Invoked, Membership, Moved, Posted, RightsChanged
from bot.platform import RefusedError, Standing
from kg.clock import Clock
from kg.types.identity import Openness, Place

RECHECK_PAUSE_SECONDS = 0.2
ADMINS = (ChatMember.OWNER, ChatMember.ADMINISTRATOR)

Call = Callable[[Place, Callable[[Bot, int], Awaitable[Any]]], Awaitable[Any]]


@dataclass(frozen=True, slots=True)
class Group:
    """What Telegram says of a group."""

    history_visible: bool
    followed: bool
    """Kith is an admin there, and only admins are told of everyone who comes and goes."""


@dataclass(frozen=True, slots=True)
class Presence:
    """What Telegram says of one person in a group."""

    present: bool = False
    admin: bool = False


class Rights:
    """Lasts as long as one connection, so nothing in it is older than a gap."""

    def __init__(self, call: Call, kith: int, clock: Clock) -> None:
        self._call = call
        self._kith = kith
        self._groups = Lookups(self._fetch_group, clock)
        self._members = Lookups(self._fetch_member, clock)

    async def can_read(self, place: Place, account_id: str) -> bool:
        return account_id == place.id or (await self._presence(place, account_id)).present

    async def openness(self, place: Place) -> Openness:
        """Groups belong to no space, so none is public in Kith's sense, even one that anybody may join."""
        return Openness(history_visible=(await self._groups.get(place.id, self._trust(place.id))).history_visible)

    async def standing(self, place: Place, account_id: str) -> Standing:
        if account_id == place.id:
            # Only an admin can write in a group's own name.
            return Standing(admin=not place.direct)
        return Standing(admin=(await self._presence(place, account_id)).admin)

    def follow(self, events: Iterable[Event]) -> None:
        for event in events:
            match event:
                case Posted() | Invoked():
                    known = self._members.known((event.place.id, event.sender.id))
                    if known and not known.present:
                        self._members.doubt((event.place.id, event.sender.id))
                case Membership(account=account) if account:
                    self._members.doubt((event.place.id, account.id))
                    # No update tells that the history was hidden, which matters only to those who come afterwards.
                    self._groups.doubt(event.place.id)
                case Membership() | RightsChanged():
                    self._doubt_group(event.place.id)
                case Moved():
                    self._doubt_group(event.old_id)

    async def recheck(self) -> None:
        for lookups in (self._groups, self._members):
            await lookups.recheck(partial(asyncio.sleep, RECHECK_PAUSE_SECONDS))
            lookups.drop_unused()

    def stop(self) -> None:
        self._groups.stop()
        self._members.stop()

    def _doubt_group(self, group: str) -> None:
        self._groups.doubt(group)
        self._members.doubt_where(lambda key: key[0] == group)

    def _trust(self, group: str) -> timedelta:
        known = self._groups.known(group)
        return TRUSTED_FOR if known and known.followed and self._groups.is_fresh(group) else UNFOLLOWED_FOR

    async def _presence(self, place: Place, account_id: str) -> Presence:
        if place.direct or not ids.is_person(account_id):
            return Presence()
        # Most people are not in most groups, and an old "no" gives nothing away.
        known = self._members.known((place.id, account_id))
        trust = TRUSTED_FOR if known and not known.present else self._trust(place.id)
        return await self._members.get((place.id, account_id), trust)

    async def _fetch_member(self, key: tuple[str, str]) -> Presence:
        try:
            member = await self._call(
                Place(ids.PLATFORM, key[0]), lambda bot, chat: bot.get_chat_member(chat, int(key[1]))
            )
        except RefusedError:
            return Presence()
        return Presence(is_present(member), member.status in ADMINS)

    async def _fetch_group(self, group: str) -> Group:
        chat, kith = await asyncio.gather(
            self._call(Place(ids.PLATFORM, group), lambda bot, chat: bot.get_chat(chat)),
            self._fetch_member((group, str(self._kith))),
        )
        return Group(bool(chat.has_visible_history), followed=kith.admin)
