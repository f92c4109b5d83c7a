"""The one check before anything leaves Kith, for a chat or for a model: may its sources be heard there now?"""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.access.audiences import Audiences
from kg.store.store import Store
from kg.types.audience import Audience
from kg.types.messages import Chat, Message, Person, Source, Writing


class SourcesLostError(Exception):
    """Something that a text drew on was forgotten or edited meanwhile, or may no longer be heard."""


@dataclass(frozen=True, slots=True)
class Clearance:
    """Holds sources against the forgettings and the audience of this moment."""

    store: Store
    audiences: Audiences

    async def check(
        self,
        chat: Chat,
        person: Person | None,
        sources: Sequence[Source],
        read: Sequence[Message] = (),
        *,
        private: bool = False,
    ) -> None:
        """Raises SourcesLostError. `read` are messages as they were read. A `private` text is for that person."""
        writings = self.store.writings
        # A chat always hears itself, and no platform needs to be asked about that.
        if not private and await writings.intact(Audience(chat.id, whole=frozenset({chat.id})), sources, read):
            return
        if private and person and not chat.place.direct:
            audience = await self.audiences.of_person(person)
        else:
            audience = await self.audiences.of(chat, person)
        if not await writings.intact(audience, sources, read):
            raise SourcesLostError

    async def check_writing(self, writing: Writing, *, private: bool = False) -> None:
        """For its own chat, and whoever asked for it or reads there."""
        reader = writing.asker_id or await self.store.schedules.partner_of(writing.chat_id) or 0
        if (chat := await self.store.chats.get(writing.chat_id)) is None:
            raise SourcesLostError
        person = (await self.store.people.by_id([reader])).get(reader)
        await self.check(chat, person, [Source("writing", writing.id)], private=private)
