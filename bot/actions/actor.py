"""Whoever reaches Kith through the API or MCP: the operator, or one person in one chat with a member's rights."""

import uuid
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import tzinfo
from functools import partial
from time import perf_counter
from typing import Any

from bot.access.rules import Rank
from bot.access.viewpoint import Viewpoint, find_viewpoint
from bot.app import Kith
from bot.commands import as_command, as_confirmation
from bot.events import Posted
from bot.graphs.matches import node_results
from bot.session import Session, open_session
from kg.documents.results import passage_results
from kg.errors import InputError
from kg.graphs.core.model import MEMORY
from kg.graphs.operations import OPERATIONS, find_operation
from kg.graphs.questions import ask
from kg.memory.folding import Fact
from kg.memory.masking import mask_secrets
from kg.memory.recall import Query
from kg.memory.results import Finder, Kind, find
from kg.text import storable
from kg.types.audience import Audience
from kg.types.identity import Place
from kg.types.messages import Chat, NewMessage

# Any other command needs a rank, reaches beyond the chat, or prints what is meant for its caller's eyes alone.
OPEN_COMMANDS = ("remember", "memories", "why", "new", "confirm", "cancel")


class ForbiddenError(InputError):
    """The caller is known, and may not do this."""


@dataclass(frozen=True, slots=True)
class Actor:
    """Made afresh for each request, so that a right that was lost is lost at once."""

    kith: Kith
    viewpoint: Viewpoint
    audience: Audience
    operator: bool
    """The operator stays the operator while looking as someone else."""

    @property
    def zone(self) -> tzinfo:
        chat, config = self.viewpoint.chat, self.kith.config
        return (config.of(chat) if chat else config.defaults).zone

    def need_operator(self) -> None:
        if not self.operator:
            raise ForbiddenError("This needs the operator's token, which is made without --chat and --as.")

    async def looking(self, chat: str | None, person: str | None, *, direct: bool = True) -> "Actor":
        """As that person in that chat. Anyone but the operator can name only their own."""
        if not self.operator:
            for name, own in ((chat, self.viewpoint.chat), (person, self.viewpoint.person)):
                if name and not (own and name in (own.name, own.address)):
                    raise ForbiddenError("This token is bound to its own chat and person, and can name no other.")
            return self
        if chat or person:
            viewpoint = await find_viewpoint(self.kith.store, chat or None, person or None)
            return replace(self, viewpoint=viewpoint, audience=await viewpoint.audience(self.kith.audiences))
        groups = () if direct else [one.id for one in await self.kith.store.chats.all() if not one.place.direct]
        return self if direct else replace(self, audience=self.audience.within(frozenset(groups)))

    async def moderates(self, chat: Chat) -> bool:
        """By the platform's word alone. An owner's rights never pass to a token."""
        person = self.viewpoint.person
        if self.operator or person is None or person.account.platform != chat.place.platform:
            return self.operator
        standing = None if chat.place.direct else await self.kith.connections.standing(chat.place, person.account.id)
        return chat.place.direct or bool(standing and standing.admin)

    async def recall(self, text: str, k: int, kind: Kind | None = None, *, explain: bool = False) -> dict[str, Any]:
        kith, started = self.kith, perf_counter()
        others: dict[Kind, Finder] = {
            "passage": partial(passage_results, kith.library),
            "node": partial(node_results, kith.graphs),
        }
        results = await find(kith.memory, self.audience, Query(text, zone=self.zone), k, kind, others)
        milliseconds = round(1000 * (perf_counter() - started), 2)
        return {"results": [result.to_json(explain=explain) for result in results], "ms": milliseconds}

    async def graph_names(self) -> list[str]:
        return list(dict.fromkeys([MEMORY, *await self.kith.graphs.names(self.audience)]))

    async def query_graph(self, name: str, operation: str, arguments: Mapping[str, object]) -> dict[str, Any]:
        graphs, run = self.kith.graphs, find_operation(operation).run
        about = " ".join(value for value in arguments.values() if isinstance(value, str))
        return (await graphs.run(run, await graphs.choose(self.audience, name, about), arguments)).to_json()

    async def ask_graph(self, name: str, question: str) -> dict[str, Any]:
        graphs = self.kith.graphs
        return (await graphs.run(ask, await graphs.choose(self.audience, name, question), question)).to_json()

    async def session(self, thread: str | None = None) -> Session:
        """Where and as whom they write."""
        if not self.operator and self.viewpoint.person is None:
            raise ForbiddenError("This is bound to a chat and to no person, so it can only read. Name one with --as.")
        session = await open_session(self.kith, self.viewpoint, thread)
        if session.person.opted_out:
            raise ForbiddenError(f"{session.person.name} has opted out, so nothing that they say is stored.")
        return session if self.operator else replace(session, highest_rank=Rank.MODERATOR)

    async def session_for(self, text: str, thread: str | None = None) -> Session:
        """The session in which to say that text, if they may."""
        session = await self.session(thread)
        if not self.operator:
            await _check_command(session, text)
        return session

    async def remember(self, text: str) -> list[Fact]:
        if not text.strip():
            raise InputError("There is nothing to remember. Write what Kith should keep.")
        session, now = await self.session(), self.kith.clock()
        note = NewMessage(
            chat=session.chat,
            speaker=session.person,
            outside_id=f"direct/{uuid.uuid4().hex}",
            time=now,
            text=text,
            kind="note",
        )
        stored = await self.kith.memory.add([note])
        # The session may have just begun a chat of their own, which `self.audience` does not know yet.
        audience = await self.kith.audiences.of(session.chat, session.person)
        return await self.kith.memory.facts.of_messages(audience, [one.id for one in stored])


def operations_json() -> list[dict[str, Any]]:
    """What `query_graph` can be asked."""
    return [
        {"name": name, "group": one.group, "description": one.description, "parameters": one.schema}
        for name, one in OPERATIONS.items()
    ]


async def caller_of(kith: Kith, chat_id: int | None, person_id: int | None) -> Actor:
    """With neither id, the operator."""
    chat = None if chat_id is None else await kith.store.chats.get(chat_id)
    person = None if person_id is None else (await kith.store.people.by_id([person_id])).get(person_id)
    viewpoint = Viewpoint(chat, person)
    if (chat and chat.id, person and person.id) != (chat_id, person_id) or not await _still_there(kith, viewpoint):
        raise ForbiddenError("The person or Kith is no longer in the chat that this is bound to.")
    return Actor(kith, viewpoint, await viewpoint.audience(kith.audiences), chat is None and person is None)


async def _still_there(kith: Kith, viewpoint: Viewpoint) -> bool:
    """Where the platform cannot be asked, what Kith last saw of them counts."""
    chat, person = viewpoint.chat, viewpoint.person
    if chat and chat.removed_at:
        return False
    if person is None:
        return True
    place = chat.place if chat else Place(person.account.platform, person.account.id, direct=True)
    if (await kith.access.rulebook()).blocks(person.account, place):
        return False
    if chat is None or place.direct:
        return True
    if place.platform == person.account.platform:
        confirmed = await kith.connections.can_read(place, person.account.id)
        if confirmed is not None or kith.connections.serving(place):
            return bool(confirmed)
    return (await kith.store.members.chats_of(person.id)).get(chat.id) is not None


async def _check_command(session: Session, text: str) -> None:
    kith, person = session.kith, session.person
    # Masking can turn a question into a command, so the check reads what the session will run.
    text = mask_secrets(storable(text))
    said = Posted(
        place=session.chat.place, sender=person.account, id="", time=kith.clock(), text=text, mentions_kith=True
    )
    command = as_command(said, kith.memory.languages)
    name = command.command if command else as_confirmation(text, kith.memory.languages)
    if name and name not in OPEN_COMMANDS:
        raise ForbiddenError(f"That is a command for the chat itself. Here there are only: {', '.join(OPEN_COMMANDS)}.")
    waiting = (await kith.store.proposals.open(kith.clock())).get(person.id)
    if name == "confirm" and waiting and not (waiting.writing_id and waiting.chat_id == session.chat.id):
        raise ForbiddenError("Only what Kith offered in an answer in this chat can be confirmed here.")
