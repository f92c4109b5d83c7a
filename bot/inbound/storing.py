"""A platform's message as it is stored: cleaned, with its files, and tied to what it copies."""

import asyncio
from dataclasses import replace

from bot.events import Posted
from bot.inbound.forwards import tie_to_originals
from kg.memory.masking import mask_secrets
from kg.memory.memory import Memory
from kg.memory.stored_text import FILE_MARK, file_line, stored_text
from kg.text import storable
from kg.types.audience import OPERATOR
from kg.types.files import Attachment
from kg.types.messages import Chat, Message, MessageKind, NewMessage, Person

# Masking takes microseconds for a usual message, and only a paste is worth a thread.
LONG_TEXT = 20_000


async def cleaned(message: Posted) -> Posted:
    """Masked, and without the words that it replies to, which have to pass the gate by themselves."""
    text = storable(message.text)
    text = await asyncio.to_thread(mask_secrets, text) if len(text) > LONG_TEXT else mask_secrets(text)
    return replace(message, text=text, parent=None, quote="")


def text_of(event: Posted) -> str:
    return stored_text(event.text, [file.name for file in event.attachments], event.forwarded_from)


def new_message(event: Posted, chat: Chat, speaker: Person, to_kith: bool) -> NewMessage:
    kind: MessageKind = "bot" if event.sender.is_bot else "said" if event.forwarded_from is None else "forward"
    return NewMessage(
        chat=chat,
        speaker=speaker.called(event.sender.nickname),
        outside_id=event.id,
        time=event.time,
        text=text_of(event),
        thread=event.thread,
        reply_to=event.reply_to,
        link=event.link,
        kind=kind,
        to_kith=to_kith,
    )


def has_files(event: Posted) -> bool:
    return bool(event.attachments or event.shared_attachments)


def files_of(event: Posted, message: Message) -> list[Attachment]:
    """Only those that the stored text names, since a quotation may have been taken out of it with its files."""
    files = (*event.attachments, *event.shared_attachments)
    masked = (replace(file, name=mask_secrets(storable(file.name))) for file in files)
    return [file for file in masked if file_line(file.name) in message.text]


async def attach(memory: Memory, event: Posted, message: Message) -> None:
    """Belongs in the transaction that stores the message."""
    if files := files_of(event, message):
        await memory.store.files.add(message.id, files, event.album)
    await tie_to_originals(memory, event, message)


async def attach_to_known(memory: Memory, chat: Chat, event: Posted) -> None:
    """A message that an import or an earlier version stored has at most the names of its files."""
    for message in await memory.store.messages.find(OPERATOR, chat.id, [event.id]) if has_files(event) else ():
        if event.attachments and FILE_MARK not in message.text:
            named = stored_text(message.text, [file.name for file in event.attachments])
            await attach(memory, event, await memory.edit(chat, event.id, named) or message)
        else:
            await attach(memory, event, message)
