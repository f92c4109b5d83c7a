"""Working out who is listening, and so what may be said. Whatever a platform does not confirm counts as no."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from bot.access.connections import Connections
from kg.clock import Clock
from kg.store.store import Store
from kg.types.audience import Audience
from kg.types.identity import TRANSCRIPT
from kg.types.messages import Chat, Person

log = logging.getLogger(__name__)

WARN_EVERY = timedelta(minutes=1)
LOGGED_CHATS = 20


@dataclass(slots=True)
class Readable:
    """The groups that one account can read."""

    whole: set[int] = field(default_factory=set)
    since: dict[int, datetime] = field(default_factory=dict)
    """Those that hide their history from newcomers."""
    unconfirmed: list[Chat] = field(default_factory=list)


class Audiences:
    """Gives the audience of a chat or a person, as the platforms confirm it now."""

    def __init__(self, store: Store, connections: Connections, clock: Clock) -> None:
        self._store = store
        self._connections = connections
        self._clock = clock
        self._warned: dict[str, datetime] = {}

    async def of(self, chat: Chat, asker: Person | None) -> Audience:
        """For what is said in that chat. In a direct chat the asker is the one who hears."""
        if not chat.place.direct:
            # A link between accounts is private, so in a group "I" is this account alone.
            people = frozenset({asker.id} if asker else ())
            shared = {group.id for group in await self._store.chats.shared_with(chat)}
            public, unconfirmed = await self._public_beside(chat)
            self._warn(unconfirmed)
            # What could not be confirmed as public is not named in a group.
            left_out = {channel.id: "" for channel in unconfirmed if channel.id not in shared}
            return Audience(chat.id, people, frozenset({chat.id, *shared, *public}), unconfirmed=left_out)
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
        unconfirmed: dict[int, str] = {}
        for account in accounts:
            known = await self._store.members.chats_of(account.id)
            spoke_in |= {c.id for c in (await self._store.chats.by_id(known)).values() if not c.place.direct}
            readable = await self._readable(await self._store.chats.groups(account.account.platform), account, known)
            whole |= readable.whole
            since |= {group: min(start, since.get(group, start)) for group, start in readable.since.items()}
            unconfirmed |= {group.id: group.name if known.get(group.id) else "" for group in readable.unconfirmed}
            self._warn(readable.unconfirmed)
        return Audience(
            chat=chat.id if chat else None,
            people=frozenset(account.id for account in accounts),
            whole=frozenset(whole),
            since={group: start for group, start in since.items() if group not in whole},
            own=frozenset(spoke_in - whole),
            unconfirmed={group: name for group, name in unconfirmed.items() if group not in whole},
        )

    async def can_read(self, chat: Chat, person: Person) -> bool:
        if chat.place.platform != person.account.platform:
            return False
        readable = await self._readable([chat], person, await self._store.members.chats_of(person.id))
        return bool(readable.whole or readable.since)

    async def _public_beside(self, chat: Chat) -> tuple[list[int], list[Chat]]:
        """Its space's public channels, unless outsiders are listening, and the channels that were not confirmed."""
        place = chat.place
        channels = await self._store.chats.groups(place.platform, place.space) if place.space else []
        if not (others := [channel for channel in channels if channel.id != chat.id]):
            return [], []
        if (outsiders := await self._connections.has_outsiders(place)) is not False:
            return [], others if outsiders is None else []
        told = await self._connections.openness_of_each(channel.place for channel in others)
        public = [channel.id for channel in others if (openness := told.get(channel.place)) and openness.public]
        return public, [channel for channel in others if channel.place not in told]

    async def _readable(self, groups: Sequence[Chat], person: Person, known: Mapping[int, datetime | None]) -> Readable:
        if person.account.platform == TRANSCRIPT:
            # There is nobody to ask about a transcript: its members are those who speak in it.
            return Readable({group.id for group in groups if group.id in known})
        now, readable = self._clock(), Readable()
        reads = await self._connections.can_read_each((group.place for group in groups), person.account.id)
        told = await self._connections.openness_of_each(place for place, can in reads.items() if can)
        for group in groups:
            can, openness = reads.get(group.place), told.get(group.place)
            if can is None or (can and openness is None):
                readable.unconfirmed.append(group)
            if can and openness and openness.history_visible:
                readable.whole.add(group.id)
            elif can:
                readable.since[group.id] = known.get(group.id) or now
        if left := [group.id for group in groups if known.get(group.id) and reads.get(group.place) is False]:
            await self._store.members.left(left, person.id, now)
        await self._store.members.seen({(group, person.id): now for group in readable.since if not known.get(group)})
        return readable

    def _warn(self, unconfirmed: Sequence[Chat]) -> None:
        if not unconfirmed or not self._connections.named(platform := unconfirmed[0].place.platform):
            return
        now = self._clock()
        if platform not in self._warned or abs(now - self._warned[platform]) > WARN_EVERY:
            self._warned[platform] = now
            names = ", ".join(chat.address for chat in unconfirmed[:LOGGED_CHATS])
            more = " and others" * (len(unconfirmed) > LOGGED_CHATS)
            log.warning(
                "%s did not confirm who can read %d chats, which were left out: %s%s",
                platform,
                len(unconfirmed),
                names,
                more,
            )
