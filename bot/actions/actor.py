"""Who is acting, and with what rights. Every action takes an `Actor`, whichever way in it was asked for."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import tzinfo

from bot.access.audiences import Audiences
from bot.access.connections import Connections
from bot.access.rules import OPERATOR_ACCOUNT, Access, Rank
from bot.access.viewpoint import Viewpoint, find_viewpoint
from bot.config.schema import Config
from kg.errors import InputError
from kg.store.store import Store
from kg.types.audience import Audience
from kg.types.identity import TERMINAL, Place
from kg.types.messages import Chat, Person


class ForbiddenError(InputError):
    """The actor is known, and may not do this."""


@dataclass(frozen=True, slots=True)
class Actor:
    """Somebody in some chat, or the operator. Made afresh each time, so that a right that was lost is lost at once."""

    viewpoint: Viewpoint
    audience: Audience
    zone: tzinfo
    highest_rank: Rank
    """The most that this way in may use. An owner's rights never pass to a token."""
    operator: bool = False
    """The operator stays the operator while looking as someone else."""

    def need_operator(self) -> None:
        if not self.operator:
            raise ForbiddenError("This needs the operator's token, which is made without --chat and --as.")


@dataclass(frozen=True, slots=True)
class Actors:
    """Makes actors, and tells their rights."""

    config: Config
    store: Store
    access: Access
    audiences: Audiences
    connections: Connections

    async def operator(self, chat: str | None = None, person: str | None = None) -> Actor:
        """Looking, if they are named, as that person in that chat."""
        return await self._at(await find_viewpoint(self.store, chat, person), Rank.OWNER, operator=True)

    async def of_token(self, chat_id: int | None, person_id: int | None) -> Actor:
        """For what is bound to that chat and person. With neither, the operator."""
        if chat_id is None and person_id is None:
            return await self.operator()
        chat = None if chat_id is None else await self.store.chats.get(chat_id)
        person = None if person_id is None else (await self.store.people.by_id([person_id])).get(person_id)
        if (chat and chat.id, person and person.id) != (chat_id, person_id) or not await self._is_there(chat, person):
            raise ForbiddenError("The person or Kith is no longer in the chat that this is bound to.")
        return await self._at(Viewpoint(chat, person), Rank.MODERATOR)

    async def looking(self, actor: Actor, chat: str | None, person: str | None, *, direct: bool = True) -> Actor:
        """As that person in that chat. Anyone but the operator can name only their own."""
        if not actor.operator:
            for name, own in ((chat, actor.viewpoint.chat), (person, actor.viewpoint.person)):
                if name and not (own and name in (own.name, own.address)):
                    raise ForbiddenError("This token is bound to its own chat and person, and can name no other.")
            return actor
        if chat or person:
            return await self.operator(chat or None, person or None)
        groups = () if direct else [one.id for one in await self.store.chats.all() if not one.place.direct]
        return actor if direct else replace(actor, audience=actor.audience.within(frozenset(groups)))

    async def author(self, actor: Actor) -> tuple[Chat, Person]:
        """Where and as whom they write. With no chat, each has a direct chat of their own on the terminal."""
        chat, named = actor.viewpoint.chat, actor.viewpoint.person
        if not (actor.operator or named):
            raise ForbiddenError("This is bound to a chat and to no person, so it can only read. Name one with --as.")
        person = named or await self.store.people.ensure(OPERATOR_ACCOUNT)
        if chat is None:
            own, name = (person.address, f"terminal of {person.name}") if named else (TERMINAL, TERMINAL)
            chat = await self.store.chats.ensure(Place(TERMINAL, own, direct=True, name=name))
            await self.store.chats.set_partner(chat, person)
        return chat, person

    async def writer(self, actor: Actor) -> tuple[Chat, Person]:
        """The same, for something that is to be stored."""
        chat, person = await self.author(actor)
        if person.opted_out:
            raise ForbiddenError(f"{person.name} has opted out, so nothing that they say is stored.")
        return chat, person

    async def moderated(self, actor: Actor, chats: Iterable[int]) -> set[int]:
        """Those of the chats where they have a moderator's rights."""
        if actor.operator or (person := actor.viewpoint.person) is None:
            return set(chats) if actor.operator else set()
        found = (await self.store.chats.by_id(chats)).values()
        return {
            c.id for c in found if await self.access.rank(c.place, person.account, actor.highest_rank) > Rank.MEMBER
        }

    async def _at(self, viewpoint: Viewpoint, highest_rank: Rank, *, operator: bool = False) -> Actor:
        settings = self.config.of(viewpoint.chat) if viewpoint.chat else self.config.defaults
        return Actor(viewpoint, await viewpoint.audience(self.audiences), settings.zone, highest_rank, operator)

    async def _is_there(self, chat: Chat | None, person: Person | None) -> bool:
        """Where the platform cannot be asked, what Kith last saw of them counts."""
        if chat and chat.removed_at:
            return False
        if person is None:
            return True
        place = chat.place if chat else Place(person.account.platform, person.account.id, direct=True)
        if (await self.access.rulebook()).blocks(person.account, place):
            return False
        if chat is None or place.direct:
            return True
        if place.platform == person.account.platform:
            confirmed = await self.connections.can_read(place, person.account.id)
            if confirmed is not None or self.connections.serving(place):
                return bool(confirmed)
        return (await self.store.members.chats_of(person.id)).get(chat.id) is not None
