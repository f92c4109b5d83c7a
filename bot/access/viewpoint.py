"""Looking at memory as a given person in a given chat, for the command line, the API and MCP."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from bot.access.audiences import Audiences
from kg.errors import InputError, NotFoundError
from kg.store.store import Store
from kg.types.audience import OPERATOR, Audience
from kg.types.identity import TRANSCRIPT
from kg.types.messages import Chat, Person

Named = TypeVar("Named", Chat, Person)


@dataclass(frozen=True, slots=True)
class Viewpoint:
    """With neither a chat nor a person, it is the operator's."""

    chat: Chat | None = None
    person: Person | None = None

    async def audience(self, audiences: Audiences) -> Audience:
        if self.chat:
            return await audiences.of(self.chat, self.person)
        return await audiences.of_person(self.person) if self.person else OPERATOR


async def find_viewpoint(store: Store, chat_name: str | None, person_name: str | None) -> Viewpoint:
    chat = None if chat_name is None else await find_chat(store, chat_name)
    if chat is None:
        person = None if person_name is None else await find_person(store, person_name)
        return Viewpoint(await _transcribed_direct_chat(store, person) if person else None, person)
    members = await _members(store, chat)
    if person_name is None:
        return Viewpoint(chat, members[0] if chat.place.direct and len(members) == 1 else None)
    named = await store.people.named(person_name)
    inside = [person for person in named if person in members]
    if named and not inside:
        raise InputError(f"{person_name} has not been seen in {chat.name}, and so cannot look from there.")
    return Viewpoint(chat, _the_one(inside, "person", person_name, "`kith people` lists them."))


async def find_chat(store: Store, name: str) -> Chat:
    return _the_one(await store.chats.named(name), "chat", name, "`kith sessions` lists them.")


async def find_person(store: Store, name: str) -> Person:
    return _the_one(await store.people.named(name), "person", name, "`kith people` lists them.")


def _the_one(found: Sequence[Named], what: str, name: str, cure: str) -> Named:
    if not found:
        raise NotFoundError(f"Kith knows no {what} called {name!r}. {cure}")
    if len(found) > 1:
        raise InputError(f"More than one {what} is called {name!r}. Use one of {', '.join(f.address for f in found)}.")
    return found[0]


async def _members(store: Store, chat: Chat) -> list[Person]:
    people = await store.people.by_id(person for _, person, _, _ in await store.members.of_chats([chat.id]))
    return [p for p in people.values() if p.account.platform == chat.place.platform or not chat.place.direct]


async def _transcribed_direct_chat(store: Store, person: Person) -> Chat | None:
    """A transcript does not say whose a direct chat is, so it is theirs if nobody else speaks in it."""
    for chat in (await store.chats.by_id(await store.members.chats_of(person.id))).values():
        if chat.place.platform == TRANSCRIPT and chat.place.direct and await _members(store, chat) == [person]:
            return chat
    return None
