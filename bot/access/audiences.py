"""Working out who is listening, and so what may be said. Whatever a platform does not confirm counts as no."""

import asyncio
from datetime import datetime

from bot.access.connections import Connections
from kg.clock import Clock
from kg.store.store import Store
from kg.types.audience import Audience
from kg.types.identity import TRANSCRIPT
from kg.types.messages import Chat, Person


class Audiences:
    def __init__(self, store: Store, connections: Connections, clock: Clock) -> None:
        self._store = store
        self._connections = connections
        self._clock = clock

    async def of(self, chat: Chat, asker: Person | None) -> Audience:
        """For what is said in that chat. In a direct chat the asker is the one who hears."""
        if not chat.place.direct:
            # A link between accounts is private, so in a group "I" is this account alone.
            people = frozenset({asker.id} if asker else ())
            return Audience(chat.id, people, frozenset({chat.id, *await self._heard_in_group(chat)}))
        if asker is None:
            return Audience(chat.id, whole=frozenset({chat.id}))
        return await self.of_person(asker, chat)

    async def of_person(self, person: Person, chat: Chat | None = None) -> Audience:
        """For what one person alone is told, in that direct chat."""
        accounts = await self._store.people.circle(person)
        others = [account.id for account in accounts if chat is None or account.id != person.id]
        whole = {direct.id for direct in await self._store.chats.direct_chats(others)} | ({chat.id} if chat else set())
        since: dict[int, datetime] = {}
        spoke_in: set[int] = set()
        for account in accounts:
            known = await self._store.members.chats_of(account.id)
            spoke_in |= {c.id for c in (await self._store.chats.by_id(known)).values() if not c.place.direct}
            groups = await self._store.chats.groups(account.account.platform)
            starts = await asyncio.gather(*(self._readable(group, account, known) for group in groups))
            for group, start in zip(groups, starts, strict=True):
                if isinstance(start, datetime):
                    since[group.id] = min(start, since.get(group.id, start))
                elif start:
                    whole.add(group.id)
        since = {group: start for group, start in since.items() if group not in whole}
        people = frozenset(account.id for account in accounts)
        return Audience(chat.id if chat else None, people, frozenset(whole), since, frozenset(spoke_in - whole))

    async def can_read(self, chat: Chat, person: Person) -> bool:
        return bool(await self._readable(chat, person, await self._store.members.chats_of(person.id)))

    async def _heard_in_group(self, chat: Chat) -> list[int]:
        """The groups shared with this one, and its space's public channels unless outsiders are listening."""
        heard = [shared.id for shared in await self._store.chats.shared_with(chat)]
        if chat.place.space is None:
            return heard
        here = await self._connections.openness(chat.place)
        if here is None or here.outsiders:
            return heard
        channels = await self._store.chats.groups(chat.place.platform, chat.place.space)
        public = await self._connections.public(channel.place for channel in channels if channel.id != chat.id)
        return heard + [channel.id for channel in channels if channel.place in public]

    async def _readable(self, group: Chat, person: Person, known: dict[int, datetime | None]) -> bool | datetime:
        """Whether they can read the group or, where it hides its history from newcomers, from when."""
        if group.place.platform != person.account.platform:
            return False
        if group.place.platform == TRANSCRIPT:
            # There is nobody to ask about a transcript: its members are those who speak in it.
            return group.id in known
        first_seen, now = known.get(group.id), self._clock()
        confirmed = await self._connections.can_read(group.place, person.account.id)
        if not confirmed:
            if confirmed is False and first_seen:
                await self._store.members.left([group.id], person.id, now)
            return False
        openness = await self._connections.openness(group.place)
        if openness and openness.history_visible:
            return True
        if first_seen is None:
            await self._store.members.seen({(group.id, person.id): now})
        return first_seen or now
