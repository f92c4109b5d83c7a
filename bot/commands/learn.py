"""Giving Kith documents, listing them, and taking them back."""

import re
from dataclasses import replace

from bot.actions.learning import LearnRequest
from bot.commands.command import Command, CommandCall
from bot.events import Address, Invoked, Reply
from bot.locales.words import means, words
from bot.markdown import Markdown, link
from bot.turn.conversation import WINDOW
from bot.turn.links import links_in, shared_links
from bot.turn.pointing import just_shared, with_albums
from kg.types.audience import Audience
from kg.types.documents import Document
from kg.types.files import Attachment
from kg.types.messages import Message, Source

LISTED = 50
REMOVE = rf"{words('remove')} +(\d{{1,9}}(?:[ ,]+\d{{1,9}})*)"
# "learn to cook with me" is a question, and "learn this" with a file is not.
SPOKEN = rf"|{words('list')}|{REMOVE}|{words('this_file')}[.!]?|(?:\S+ ){{0,2}}\(?https?://.*"


def learns_by_pointing(event: Invoked) -> bool:
    """Whether it is a `learn` that may mean another message than its own."""
    arguments = event.arguments.strip()
    is_other = means("list", arguments) or re.fullmatch(REMOVE, arguments, re.IGNORECASE) or links_in(arguments)
    return event.command == "learn" and not is_other


async def learn(call: CommandCall) -> Reply:
    if means("list", call.arguments):
        return await _list(call)
    if numbers := re.fullmatch(REMOVE, call.arguments, re.IGNORECASE):
        return await _remove(call, {int(number) for number in re.findall(r"\d+", numbers[1])})
    documents, actor, event = call.actions.documents, await call.actor(), call.event
    to = replace(call.here, notify=None if event.place.direct else event.sender)
    own: list[str | Attachment] = [*links_in(call.arguments), *event.attachments]
    requests = [LearnRequest(to, what) for what in own]
    if event.album or not requests:
        requests += await _pointed_at(call, to)
    # From the terminal or the console there is nowhere to send word later.
    if not call.on_platform:
        return Reply("\n\n".join(await documents.learn_now(actor, requests)))
    await documents.learn_later(actor, event.id, requests)
    return call.say("learning")


async def _pointed_at(call: CommandCall, to: Address) -> list[LearnRequest]:
    """The rest of the command's album, or the files and links of the message that it means."""
    store, chat, event, audience = call.store, call.chat, call.event, await call.audience()
    meant = [] if event.album else await _message_meant(call, audience)
    files = await store.files.of_albums(audience, chat.id, [event.album]) if event.album else []
    files += await with_albums(store, audience, chat.id, meant)
    messages = await store.messages.by_id(audience, [file.message_id for file in files])
    found: list[tuple[Message, str | Attachment]] = [(messages[file.message_id], file.attachment) for file in files]
    found = found or [(message, address) for message in meant for address in shared_links(message, replied_to=True)]
    if any(person.opted_out for person in (await store.people.by_id(m.speaker_id for m, _ in found)).values()):
        raise call.refusal("message_not_seen")
    if not (found or event.album):
        raise call.refusal("learn_nothing_there")
    return [LearnRequest(to, what, message.outside_id, message.link) for message, what in found]


async def _message_meant(call: CommandCall, audience: Audience) -> list[Message]:
    """The one replied to, or else the last that shared something. On Slack, all in a thread reply to its first."""
    messages, event = call.store.messages, call.event
    if not (event.reply_to or event.thread or means("this_file", call.arguments.rstrip(".!"))):
        raise call.misuse()
    if event.reply_to in (None, event.thread):
        talk = await messages.latest(audience, call.chat.id, event.thread, WINDOW)
        if shared := just_shared(talk, event.time):
            return shared
    if not (parent := event.reply_to or event.thread):
        raise call.misuse()
    if not (found := await messages.find(audience, call.chat.id, [parent])):
        raise call.refusal("message_not_seen") if event.reply_to else call.misuse()
    return found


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
