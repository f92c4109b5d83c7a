"""Earlier messages that a question points at and that Kith does not hold: from before it came, or not said to it."""

import asyncio
import logging
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from bot.access.connections import Connections
from bot.access.rules import Access
from bot.commands import as_command
from bot.config.schema import Config
from bot.events import Posted
from bot.inbound.addressing import calls_kith, without_name
from bot.inbound.storing import attach, cleaned, has_files, new_message
from bot.platform import PlatformError
from bot.turn.conversation import WINDOW
from bot.turn.links import LINK
from kg.language import Languages
from kg.memory.memory import Memory
from kg.memory.stored_text import FILE_MARK
from kg.types.audience import OPERATOR
from kg.types.messages import Chat

log = logging.getLogger(__name__)

FETCH_SECONDS = 8


async def keepable(config: Config, languages: Languages, now: datetime, chat: Chat, message: Posted) -> Posted | None:
    """As it would be stored. None for a command, and for what the chat's retention period has already taken."""
    retention = config.policy_of(chat).retention
    if retention and message.time < now - retention:
        return None
    if _is_command(config, languages, message):
        return None
    return await cleaned(without_name(message, config.name, languages) if message.forwarded_from is None else message)


def _is_command(config: Config, languages: Languages, message: Posted) -> bool:
    return message.forwarded_from is None and bool(as_command(without_name(message, config.name, languages), languages))


@dataclass(frozen=True, slots=True)
class EarlierInThread:
    """Asks the platform for a thread, and stores the message that it hangs from and the last that shares something."""

    config: Config
    memory: Memory
    access: Access
    connections: Connections

    async def fetch(self, chat: Chat, thread: str, asked: Sequence[str], *, about_a_file: bool) -> bool:
        """False if the thread hangs from someone's message that cannot be had. `asked` are the question's ids."""
        store, platform = self.memory.store, self.connections.serving(chat.place)
        known = bool(await store.messages.find(OPERATOR, chat.id, [thread]))
        known = known or bool(await store.writings.shown_as(OPERATOR, chat.id, thread))
        if platform is None or (known and not (about_a_file and await self._may_lack_files(chat, thread))):
            return True
        try:
            async with asyncio.timeout(FETCH_SECONDS):
                talk = await platform.thread(chat.place, thread)
        except (PlatformError, TimeoutError) as error:
            log.warning("%s: a thread could not be read: %s", platform.label, error)
            return known
        root = [m for m in talk if m.id == thread and not _is_command(self.config, self.memory.languages, m)]
        before = talk[: next((at for at, message in enumerate(talk) if message.id in asked), len(talk))]
        sharing = [m for m in before if has_files(m) or LINK.search(m.text)]
        for message in dict.fromkeys([*root, *(sharing[-1:] if about_a_file else ())]):
            await self._keep(chat, message)
        return known or not root or bool(await store.messages.find(OPERATOR, chat.id, [thread]))

    async def _may_lack_files(self, chat: Chat, thread: str) -> bool:
        store = self.memory.store
        if self.config.of(chat).listen != "all":
            return True
        talk = await store.messages.latest(OPERATOR, chat.id, thread, WINDOW)
        named = {message.id for message in talk if FILE_MARK in message.text}
        unheard = len(talk) > 1 and talk[0].outside_id == thread and talk[0].id > talk[1].id
        return unheard or bool(named - {file.message_id for file in await store.files.of(OPERATOR, named)})

    async def _keep(self, chat: Chat, message: Posted) -> None:
        memory, sender = self.memory, message.sender
        event = await keepable(self.config, memory.languages, memory.clock(), chat, message)
        if event is None or (sender.platform, sender.id) in await memory.store.people.opted_out():
            return
        if not await self.access.admits(await self.access.rulebook(), chat.place, sender):
            return
        speaker = await memory.store.people.ensure(sender)
        prepared = await memory.prepare([new_message(event, chat, speaker, calls_kith(event))])
        async with memory.store.transaction():
            await memory.commit(prepared)
            for stored in await memory.store.messages.find(OPERATOR, chat.id, [event.id]):
                await attach(memory, event, stored)
