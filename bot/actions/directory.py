"""The operator's view of the chats, people and conversations that are stored. It needs no model and no platform."""

from collections.abc import AsyncIterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, tzinfo

from bot.access.audiences import Audiences
from bot.access.connections import Connections
from bot.access.pairing import issue_owner_code
from bot.access.viewpoint import Viewpoint, find_chat, find_viewpoint
from bot.actions.usage import spent_by
from kg.exports.destination import Destination, Unmatched, find_destination
from kg.exports.own import own_accounts
from kg.memory.export import transcript
from kg.memory.memory import Memory
from kg.store.messages.messages import ConversationSummary
from kg.store.turns.usage import Grouping, Spent
from kg.types.audience import Audience
from kg.types.identity import TRANSCRIPT, Account, Place
from kg.types.messages import Chat, Person


@dataclass(frozen=True, slots=True)
class Directory:
    """Finds chats and people by the names that an operator types."""

    memory: Memory

    async def look(self, chat: str | None, person: str | None) -> tuple[Viewpoint, Audience]:
        """No platform is asked, so nothing is heard that one would have to confirm."""
        store = self.memory.store
        viewpoint = await find_viewpoint(store, chat, person)
        return viewpoint, await viewpoint.audience(Audiences(store, Connections(()), self.memory.clock))

    async def chat(self, name: str) -> Chat:
        return await find_chat(self.memory.store, name)

    async def knows_chat(self, name: str) -> bool:
        return bool(await self.memory.store.chats.named(name))

    async def add_chat(self, name: str) -> Chat:
        """It is on no platform."""
        return await self.memory.store.chats.ensure(Place(TRANSCRIPT, name, name=name))

    async def chats(self) -> list[Chat]:
        return await self.memory.store.chats.all()

    async def zones(self) -> dict[int, tzinfo]:
        """By chat, the zone in which its days are told."""
        return {chat.id: self.memory.policy_of(chat).zone for chat in await self.chats()}

    async def people(self) -> list[Person]:
        return await self.memory.store.people.all()

    async def own_accounts(self) -> list[Account]:
        """Kith's own, on every platform that it has been on."""
        return await own_accounts(self.memory.store)

    async def destination(self, chat: str, people: Sequence[tuple[str, str]], unmatched: Unmatched) -> Destination:
        """Where an export is to go, and who its speakers are there."""
        return await find_destination(self.memory.store, (await self.chat(chat)).place, people, unmatched)

    async def owner_code(self) -> str:
        """Whoever sends it to Kith becomes an owner."""
        return await issue_owner_code(self.memory.store)

    async def conversations(self, audience: Audience, limit: int) -> list[tuple[Chat, ConversationSummary]]:
        found = await self.memory.store.messages.conversations(audience, limit)
        chats = await self.memory.store.chats.by_id(one.chat_id for one in found)
        return [(chats[one.chat_id], one) for one in found]

    def transcript(self, audience: Audience) -> AsyncIterator[Mapping[str, object]]:
        return transcript(self.memory.store, audience)

    async def usage(self, by: Grouping, since: date) -> list[tuple[str, Spent]]:
        return await spent_by(self.memory.store, by, since)
