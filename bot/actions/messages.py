"""Listing messages, chats and people, and storing the messages that a program sends."""

import uuid
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from bot.access.viewpoint import find_chat, find_viewpoint
from bot.actions.actor import Actor, Actors, ForbiddenError
from kg.errors import InputError, NotFoundError
from kg.memory.memory import Memory
from kg.store.messages.pages import Pages
from kg.types.identity import TRANSCRIPT, Account, Place
from kg.types.messages import Chat, Message, NewMessage, Person


@dataclass(frozen=True, slots=True, kw_only=True)
class SentMessage:
    """A line of a transcript, as a program gives it."""

    text: str
    id: str | None
    chat: str | None
    speaker: str | None
    time: datetime | None
    direct: bool
    thread: str | None
    reply_to: str | None


@dataclass(frozen=True, slots=True)
class MessageActions:
    """What can be done with messages as such. A page comes with the total."""

    memory: Memory
    actors: Actors

    async def page(self, actor: Actor, limit: int, offset: int) -> tuple[list[Message], int]:
        """The newest first."""
        store = self.memory.store
        ids = await Pages(store.database).message_ids(actor.audience, limit, offset)
        found = await store.messages.by_id(actor.audience, ids)
        return [found[one] for one in ids if one in found], await store.messages.count(actor.audience)

    async def chats(self, actor: Actor) -> list[Chat]:
        """Those that are heard, in whole or in part."""
        audience, chats = actor.audience, self.memory.store.chats
        return (
            await chats.all()
            if audience.everything
            else list((await chats.by_id({*audience.whole, *audience.since})).values())
        )

    async def people(self, actor: Actor, limit: int, offset: int) -> tuple[list[Person], int]:
        """Those who are heard to speak."""
        ids = await Pages(self.memory.store.database).speaker_ids(actor.audience)
        people = await self.memory.store.people.by_id(shown := ids[offset : offset + limit])
        return [people[one] for one in shown], len(ids)

    async def add(self, actor: Actor, lines: Sequence[SentMessage]) -> int:
        """Returns how many were new."""
        origins: dict[tuple[str | None, str | None], tuple[Chat, Person]] = {}
        messages = []
        for line in lines:
            if line.time and not actor.operator:
                raise ForbiddenError("Only the operator can date a message. Leave `time` out.")
            if (line.chat, line.speaker) not in origins:
                origins[line.chat, line.speaker] = await self._origin(actor, line)
            chat, speaker = origins[line.chat, line.speaker]
            # No id may pass for one of the platform's own, or of another member's.
            prefix = "" if actor.operator and chat.place.platform == TRANSCRIPT else "api/"
            prefix += "" if actor.operator else f"{speaker.id}/"
            messages.append(
                NewMessage(
                    chat=chat,
                    speaker=speaker,
                    outside_id=prefix + (line.id or uuid.uuid4().hex),
                    time=line.time or self.memory.clock(),
                    text=line.text,
                    thread=line.thread or None,
                    reply_to=line.reply_to or None,
                )
            )
        return len(await self.memory.add(messages))

    async def _origin(self, actor: Actor, line: SentMessage) -> tuple[Chat, Person]:
        """A name that the operator gives for the first time starts a transcript's chat or speaker."""
        store = self.memory.store
        if not actor.operator:
            return await self.actors.writer(await self.actors.looking(actor, line.chat, line.speaker))
        if not (line.chat and line.chat.strip() and line.speaker and line.speaker.strip()):
            raise InputError("Each message needs a `chat` and a `speaker`.")
        try:
            chat = await find_chat(store, line.chat)
        except NotFoundError:
            chat = await store.chats.ensure(Place(TRANSCRIPT, line.chat, line.direct, line.chat))
        if line.direct and not chat.place.direct:
            raise InputError(f"{chat.name} is a group, and the message says that it is direct. Name another chat.")
        if chat.place.platform == TRANSCRIPT:
            return chat, await store.people.ensure(Account(TRANSCRIPT, line.speaker, line.speaker))
        member = (await find_viewpoint(store, chat.address, line.speaker)).person
        assert member
        return chat, member
