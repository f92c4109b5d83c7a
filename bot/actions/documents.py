"""Giving Kith documents, within a chat's quota, listing them, and taking them back."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any

from bot.actions.actor import Actor, Actors, ForbiddenError
from bot.actions.learning import LEARN_REQUEST, Learning, LearnRequest
from bot.config.schema import Config
from bot.documents import Pipeline, default_filing
from bot.locales.notices import Notices
from bot.markdown import Markdown
from kg.documents.errors import UnreadableError
from kg.documents.library import Library
from kg.errors import InputError, NotFoundError
from kg.store.messages.copies import files_key, post_key
from kg.store.store import Store
from kg.types.audience import OPERATOR
from kg.types.documents import SHARED, Document, Filing
from kg.types.messages import Chat, Person

AT_ONCE = 10


@dataclass(frozen=True, slots=True)
class DocumentActions:
    """What can be done with documents."""

    config: Config
    store: Store
    library: Library
    pipeline: Pipeline
    learning: Learning
    actors: Actors
    notices: Notices

    async def all(self, actor: Actor) -> list[Document]:
        return await self.library.documents(actor.audience)

    async def find(self, actor: Actor, document_id: int) -> Document:
        if (document := (await self.library.by_id(actor.audience, [document_id])).get(document_id)) is None:
            raise NotFoundError("There is no such document.")
        return document

    async def learn_later(self, actor: Actor, message_id: str, wanted: Sequence[LearnRequest]) -> None:
        """For what that message of theirs asks for. The documents go when the message does."""
        (chat, person), store = await self._with_room(actor, len(wanted)), self.store
        async with store.transaction():
            for number, learn in enumerate(wanted):
                key, payload = f"{chat.id} {message_id} {number}", LEARN_REQUEST.dump_json(learn).decode()
                request = await store.documents.requests.add(key, chat.id, person.id, payload, self.learning.clock())
                original = post_key if isinstance(learn.what, str) else files_key
                await store.copies.add(
                    "request", request, [original(chat.id, one) for one in (message_id, learn.message) if one]
                )

    async def learn_now(self, actor: Actor, wanted: Sequence[LearnRequest]) -> list[Markdown]:
        """For a caller who waits, as in the terminal. Gives what to tell them of each."""
        chat, person = await self._with_room(actor, len(wanted))
        return [await self.learning.learn_now(chat, person.id, learn) for learn in wanted]

    async def store_page(self, actor: Actor, url: str, tags: Sequence[str], priority: int) -> tuple[str, Document]:
        """Gives the outcome, such as `added`, and the document."""
        filing, here = default_filing(self.config), actor.viewpoint.chat
        if actor.operator:
            labels = tuple(dict.fromkeys(filter(None, (tag.strip().lower() for tag in tags))))
            filing = replace(filing, chat_id=here.id if here else None, tags=labels, priority=priority)
        elif tags or priority != filing.priority:
            raise ForbiddenError("Only the operator can give tags or a priority.")
        else:
            chat, person = await self._with_room(actor, 1)
            filing = replace(filing, chat_id=chat.id, speaker_id=person.id)
        read = await self.pipeline.reader.url(url)
        if isinstance(read.content, UnreadableError):
            raise InputError(f"{read.source} cannot be read: {read.content}")
        taken = await self.library.take(read, filing)
        for document in (await self.library.by_id(OPERATOR, [taken.document_id or 0])).values():
            return taken.outcome, document
        raise InputError("The page was removed while it was being stored.")

    async def retry(self, actor: Actor, document: Document) -> Document:
        """Queues its extraction again, or fetches a page that could not be read."""
        actor.need_operator()
        if not _can_retry(document):
            raise InputError("Only a document that failed can be tried again. For a file, run `kith ingest retry`.")
        if document.sha256:
            await self.store.documents.jobs.restart([document.id], self.library.clock())
            return await self.find(actor, document.id)
        filing = Filing(
            chat_id=document.chat_id,
            speaker_id=document.speaker_id,
            graph=document.graph,
            priority=document.priority,
            extractor=document.extractor,
        )
        taken = await self.library.take(await self.pipeline.reader.url(document.source), filing)
        return await self.find(actor, taken.document_id or document.id)

    async def remove(self, actor: Actor, documents: Collection[Document]) -> int:
        """What a member added, any member of that chat may remove. What the operator did takes a moderator."""
        guarded = {document.chat_id or 0 for document in documents if document.speaker_id is None}
        if guarded - await self.actors.moderated(actor, guarded):
            raise ForbiddenError(self.notices.say((await self.actors.author(actor))[0], "needs_moderator"))
        return await self.library.remove([document.id for document in documents])

    async def described(self, actor: Actor, documents: Sequence[Document]) -> list[dict[str, Any]]:
        """A source or a failure can name a path on the server, which is for the operator alone."""
        chats = await self.store.chats.by_id(one.chat_id for one in documents if one.chat_id)
        return [
            {
                "id": one.id,
                "title": one.title if actor.operator or one.sha256 else "",
                "source": one.source if actor.operator else one.link or "",
                "link": one.link,
                "chat": chats[one.chat_id].name if one.chat_id in chats else None,
                "time": one.time.isoformat(),
                "state": one.state,
                "reason": one.reason if actor.operator else None,
                "can_retry": actor.operator and _can_retry(one),
                "chunks": one.chunks,
                "entities": one.entities,
            }
            for one in documents
        ]

    async def _with_room(self, actor: Actor, count: int) -> tuple[Chat, Person]:
        """Requests that still wait count against the quota too."""
        chat, person = await self.actors.writer(actor)
        most, waiting = self.config.documents.max_per_chat, await self.store.documents.requests.count_in(chat.id)
        if count + waiting > AT_ONCE:
            raise InputError(self.notices.say(chat, "learn_too_many", count=AT_ONCE))
        added = (one for one in await self.all(actor) if one.speaker_id and not one.source.startswith(SHARED))
        held = sum(one.chat_id == chat.id for one in added)
        if count + waiting + held > most:
            raise InputError(self.notices.say(chat, "learn_full", count=most))
        return chat, person


def _can_retry(document: Document) -> bool:
    """No request makes Kith read a path on the server."""
    return document.state == "failed" and (bool(document.sha256) or document.source.startswith(("http://", "https://")))
