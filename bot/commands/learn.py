"""Giving Kith documents, listing them, and taking them back."""

import re
from dataclasses import replace

from bot.access.rules import Rank
from bot.actions.learning import LEARN_REQUEST, LearnRequest, learn_now
from bot.commands.command import Command, CommandCall
from bot.events import Attachment, Reply
from bot.locales.words import means, words
from bot.markdown import Markdown, link
from bot.turn.links import links_in
from kg.types.documents import Document

AT_ONCE = 10
LISTED = 50
REMOVE = rf"{words('remove')} +(\d{{1,9}}(?:[ ,]+\d{{1,9}})*)"
# "learn to cook with me" is a question, and "learn this" with a file is not.
SPOKEN = rf"|{words('list')}|{REMOVE}|{words('this_file')}[.!]?|(?:\S+ ){{0,2}}\(?https?://.*"


async def learn(call: CommandCall) -> Reply:
    if means("list", call.arguments):
        return await _list(call)
    if numbers := re.fullmatch(REMOVE, call.arguments, re.IGNORECASE):
        return await _remove(call, {int(number) for number in re.findall(r"\d+", numbers[1])})
    wanted: list[str | Attachment] = [*links_in(call.arguments), *call.event.attachments]
    if not wanted:
        raise call.misuse()
    await _check_room(call, len(wanted))
    kith, event = call.kith, call.event
    requests = [
        LearnRequest(replace(call.here, notify=None if event.place.direct else event.sender), what) for what in wanted
    ]
    # From the terminal or the console there is nowhere to send word later.
    if event.id.startswith("direct/"):
        return Reply("\n\n".join([await learn_now(kith, call.chat, call.person.id, learn) for learn in requests]))
    async with kith.store.transaction():
        for number, learn in enumerate(requests):
            key, payload = f"{call.chat.id} {event.id} {number}", LEARN_REQUEST.dump_json(learn).decode()
            await kith.store.documents.requests.add(key, call.chat.id, call.person.id, payload, kith.clock())
    return call.say("learning")


async def _check_room(call: CommandCall, count: int) -> None:
    most = call.kith.config.documents.max_per_chat
    waiting = await call.kith.store.documents.requests.count_in(call.chat.id)
    if count + waiting > AT_ONCE:
        raise call.refusal("learn_too_many", count=AT_ONCE)
    if count + waiting + sum(document.speaker_id is not None for document in await _here(call)) > most:
        raise call.refusal("learn_full", count=most)


async def _here(call: CommandCall) -> list[Document]:
    return [document for document in await _readable(call) if document.chat_id == call.chat.id]


async def _readable(call: CommandCall) -> list[Document]:
    return [document for document in await call.kith.library.documents(await call.audience()) if document.sha256]


async def _list(call: CommandCall) -> Reply:
    readable = await _readable(call)
    here = [document for document in readable if document.chat_id == call.chat.id]
    lines = "\n".join(f"- `{document.id}` {link(document.title, document.link)}" for document in here[-LISTED:])
    parts = [call.text("documents", count=len(here), items=Markdown(lines)) if here else call.text("no_documents")]
    if others := len(readable) - len(here):
        parts.append(call.text("other_documents", count=others))
    return Reply("\n\n".join(parts))


async def _remove(call: CommandCall, ids: set[int]) -> Reply:
    chosen = [document for document in await _here(call) if document.id in ids]
    if missing := ids - {document.id for document in chosen}:
        raise call.refusal("no_such_document", number=min(missing))
    if any(document.speaker_id is None for document in chosen):
        call.need(Rank.MODERATOR)
    return call.say("documents_removed", count=await call.kith.library.remove(ids))


COMMANDS = (Command("learn", learn, "[link or file | list | remove number]", spoken=SPOKEN, slow=True),)
