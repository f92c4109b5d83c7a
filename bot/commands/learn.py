"""Giving Kith documents, listing them, and taking them back."""

import re
from dataclasses import replace

from bot.actions.learning import LearnRequest
from bot.commands.command import Command, CommandCall
from bot.events import Attachment, Reply
from bot.locales.words import means, words
from bot.markdown import Markdown, link
from bot.turn.links import links_in
from kg.types.documents import Document
from kg.types.messages import Source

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
    documents, actor, event = call.actions.documents, await call.actor(), call.event
    to = replace(call.here, notify=None if event.place.direct else event.sender)
    requests = [LearnRequest(to, what) for what in wanted]
    # From the terminal or the console there is nowhere to send word later.
    if event.id.startswith("direct/"):
        return Reply("\n\n".join(await documents.learn_now(actor, requests)))
    await documents.learn_later(actor, event.id, requests)
    return call.say("learning")


async def _here(call: CommandCall) -> list[Document]:
    return [document for document in await _readable(call) if document.chat_id == call.chat.id]


async def _readable(call: CommandCall) -> list[Document]:
    return [document for document in await call.actions.documents.all(await call.actor()) if document.sha256]


async def _list(call: CommandCall) -> Reply:
    readable = await _readable(call)
    here = [document for document in readable if document.chat_id == call.chat.id]
    call.shows(*(Source("document", document.id) for document in here[-LISTED:]))
    lines = "\n".join(f"- `{document.id}` {link(document.title, document.link)}" for document in here[-LISTED:])
    parts = [call.text("documents", count=len(here), items=Markdown(lines)) if here else call.text("no_documents")]
    if others := len(readable) - len(here):
        parts.append(call.text("other_documents", count=others))
    return Reply("\n\n".join(parts))


async def _remove(call: CommandCall, ids: set[int]) -> Reply:
    chosen = [document for document in await _here(call) if document.id in ids]
    if missing := ids - {document.id for document in chosen}:
        raise call.refusal("no_such_document", number=min(missing))
    return call.say("documents_removed", count=await call.actions.documents.remove(await call.actor(), chosen))


COMMANDS = (Command("learn", learn, "[link or file | list | remove number]", spoken=SPOKEN, slow=True),)
