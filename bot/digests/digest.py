"""Making a digest: choosing what its audience may hear of a period, and writing that up."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from datetime import tzinfo
from functools import partial

from bot.access.clearance import SourcesLostError
from bot.access.rules import Access
from bot.config.digests import EVERY_CHAT
from bot.config.schema import Config
from bot.digests.layout import Layout
from bot.digests.outline import Outline, outline_of
from bot.digests.points import known_points
from bot.digests.stages import Brief, Written, write
from bot.locales.notices import Notices
from bot.locales.prompting import language_for_digest
from bot.markdown import Markdown
from bot.playbooks import Playbooks
from bot.providers import ModelError, Models
from bot.providers.metering import Meter
from kg.clock import Clock
from kg.errors import KithError
from kg.memory.memory import Memory
from kg.store.store import Store
from kg.types.audience import Audience
from kg.types.messages import Chat, Message, Person, Source, Writing

log = logging.getLogger(__name__)

# A longer period is cut to its last messages, and the digest says so.
MOST_MESSAGES = 10_000
ATTEMPTS = 3

Reading = Callable[[int], Awaitable[Sequence[Message]]]
"""Gives a period's last so many messages, oldest first."""


@dataclass(frozen=True, slots=True, kw_only=True)
class DigestRequest:
    """For whom a digest is wanted, and how."""

    chat: Chat
    """Where the digest will appear."""
    audience: Audience
    zone: tzinfo
    title: str = "digest_title"
    thread: str | None = None
    asker: Person | None = None
    instruction: str = ""
    playbook: str | None = None
    use_model: bool = True


@dataclass(frozen=True, slots=True)
class Digest:
    """A written digest, with what it was made from."""

    order: DigestRequest
    markdown: Markdown
    messages: Sequence[Message]
    """All of the period that went into it, at any stage."""
    cited: set[int]
    model: str | None
    behind: Sequence[Message] = ()
    """Earlier messages that it draws on."""


@dataclass(frozen=True, slots=True)
class Digester:
    """Writes digests and catch-ups, with a model where there is one."""

    config: Config
    store: Store
    memory: Memory
    access: Access
    models: Models
    meter: Meter
    playbooks: Playbooks
    notices: Notices
    clock: Clock

    async def narrowed(self, chat: Chat, audience: Audience, covers: Sequence[str] = ()) -> Audience:
        """What a digest reads of an audience: by default the group itself, or a direct chat's reader's groups."""
        rulebook = await self.access.rulebook()
        heard = await self.store.chats.by_id(audience.whole | frozenset(audience.since))
        groups = {
            one.id
            for one in heard.values()
            if not one.place.direct and (not one.place.live or rulebook.allows_group(one.place))
        }
        if not covers and not chat.place.direct:
            groups = {chat.id}
        elif covers and EVERY_CHAT not in covers:
            named = {one.id for name in covers for one in await self.store.chats.named(name)}
            groups = named & (groups | {chat.id})
        # Someone's own messages, torn from a group that they cannot read, are no news to them.
        return replace(audience, own=frozenset()).within(frozenset(groups))

    async def make(self, order: DigestRequest, read: Reading) -> Digest | None:
        """None for a quiet period."""
        order = replace(order, chat=await self.memory.written_languages.with_language(order.chat))
        for _ in range(ATTEMPTS):
            try:
                return await self._make(order, await read(MOST_MESSAGES + 1))
            except SourcesLostError:
                continue
        # The messages keep changing under the model, and without it there is hardly time for that.
        try:
            return await self._make(replace(order, use_model=False), await read(MOST_MESSAGES + 1))
        except SourcesLostError:
            raise KithError("What the digest drew on kept being forgotten while it was written.") from None

    async def keep(self, digest: Digest) -> Writing | None:
        """Joins the caller's transaction. None if a source has just been forgotten."""
        order = digest.order
        writing = Writing(
            chat_id=order.chat.id,
            thread=order.thread,
            kind="digest",
            time=self.clock(),
            text=digest.markdown,
            markdown=digest.markdown,
            asker_id=order.asker.id if order.asker else None,
        )
        read = [*digest.messages, *digest.behind]
        sources = [Source("message", message.id, cited=message.id in digest.cited) for message in read]
        return await self.store.writings.add(writing, sources, read)

    async def _make(self, order: DigestRequest, found: Sequence[Message]) -> Digest | None:
        messages = await self._of_the_willing(found[-MOST_MESSAGES:])
        known = await known_points(self.memory, order.audience, messages, order.zone, self._of_the_willing)
        languages = self.memory.languages
        language = languages.get(self.config.of(order.chat).language)
        outline = await asyncio.to_thread(outline_of, messages, known, languages, language)
        if not outline:
            return None
        say, locale = partial(self.notices.say, order.chat), self.notices.locale(self.notices.language_of(order.chat))
        layout = Layout(say, locale, order.zone, order.chat.id, {m.id: m for m in messages})
        written = await self._by_model(
            order, layout, Brief(language_for_digest(self.config, order.chat), self._guidance(order), known.remarks)
        )
        await self._check(order, [*messages, *known.behind])
        digest = _digest(order, layout, outline, written, cut=len(found) > MOST_MESSAGES)
        return replace(digest, behind=known.behind)

    async def _by_model(self, order: DigestRequest, layout: Layout, brief: Brief) -> Written | None:
        if not (order.use_model and self.models.available):
            return None
        models = self.meter.charging("digest", order.chat.id, order.asker.id if order.asker else None)
        try:
            return await write(models, layout, brief, partial(self._check, order, list(layout.messages.values())))
        except ModelError as error:
            log.warning("A digest is made without a model: %s", error)
            return None

    async def _of_the_willing(self, messages: Sequence[Message]) -> list[Message]:
        """Without the words of those who have opted out or been blocked since they spoke."""
        rulebook = await self.access.rulebook()
        pairs = {(message.chat_id, message.speaker_id) for message in messages}
        chats = await self.store.chats.by_id({chat for chat, _ in pairs})
        people = await self.store.people.by_id({person for _, person in pairs})
        out = {(c, p) for c, p in pairs if people[p].opted_out or rulebook.blocks(people[p].account, chats[c].place)}
        return [message for message in messages if (message.chat_id, message.speaker_id) not in out]

    def _guidance(self, order: DigestRequest) -> str:
        parts = []
        if order.instruction:
            parts.append(f"This digest's own instruction, which comes before the form above: {order.instruction}")
        if order.playbook and (playbook := self.playbooks.get(order.playbook)):
            parts.append(f"Follow this playbook:\n{playbook.body}")
        elif order.playbook:
            log.warning("A digest is written without its playbook %s, which does not exist.", order.playbook)
        return "\n\n".join(parts)

    async def _check(self, order: DigestRequest, messages: Sequence[Message]) -> None:
        now = await self.store.messages.by_id(order.audience, [message.id for message in messages])
        unchanged = all(message.id in now and message.text in now[message.id].text for message in messages)
        if not unchanged or len(await self._of_the_willing(messages)) < len(messages):
            raise SourcesLostError


def _digest(order: DigestRequest, layout: Layout, outline: Outline, written: Written | None, *, cut: bool) -> Digest:
    body, cited = layout.sections(outline)
    if written:
        # What is overdue was said before the period, so the model has not seen it.
        overdue, also_cited = layout.sections(Outline({"overdue": outline.points.get("overdue", ())}, (), ()))
        body, cited = Markdown(f"{written.markdown}\n\n{overdue}".strip()), written.cited | also_cited
    markdown = Markdown(f"{layout.heading(order.title, cut=cut)}\n\n{body}")
    return Digest(order, markdown, list(layout.messages.values()), cited, written.model if written else None)
