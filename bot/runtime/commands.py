"""Running a command, with the parts of the application that it asks for."""

from collections.abc import Awaitable, Callable
from dataclasses import fields, replace
from difflib import get_close_matches
from functools import partial
from inspect import signature
from typing import TypeVar

from bot.access.rules import Rank
from bot.access.unconfirmed import noting_unconfirmed
from bot.app import Kith
from bot.commands import COMMANDS
from bot.commands.command import CommandCall, RefusalError
from bot.events import Invoked, Reply
from bot.markdown import escaped
from bot.retries import NotNowError
from kg.errors import KithError
from kg.memory.derivation import meet
from kg.store.db.database import StoreError
from kg.types.messages import Chat, Person, Writing

Result = TypeVar("Result")

PARTS = {part.type: part.name for part in fields(Kith)}


async def run_command(kith: Kith, event: Invoked, highest_rank: Rank = Rank.OWNER) -> Reply:
    """Raises `TalkError` if running it shows that the words were no command."""
    chat, person = await _chat_and_caller(kith, event)
    if (command := COMMANDS.get(event.command)) is None:
        near = get_close_matches(event.command, COMMANDS, 1, cutoff=0.7)
        cure = (
            kith.notices.say(chat, "did_you_mean", name=near[0]) if near else kith.notices.say(chat, "help_lists_them")
        )
        return Reply(kith.notices.say(chat, "unknown_command", name=event.command, cure=cure))
    if chat.place.direct and chat.place.platform == person.account.platform:
        await kith.store.chats.set_partner(chat, person)
    elif (await kith.access.rulebook()).allows_group(chat.place):
        await meet(kith.store, {(chat.id, person.id): event.time})
    call = await _call(kith, event, chat, person, highest_rank)
    try:
        call.need(command.rank)
        reply = await call.supply(command.run)(call)
        text = noting_unconfirmed(reply.text, call.unconfirmed, call.text)
        return await _kept_with_sources(call, replace(reply, text=text))
    except RefusalError as refusal:
        return Reply(str(refusal))
    except StoreError:
        raise
    except KithError as error:
        return Reply(escaped(error.args[0] if error.args else error))


async def is_talk(kith: Kith, event: Invoked, highest_rank: Rank = Rank.OWNER) -> bool:
    """Whether words without a slash name nothing that their command could take."""
    if not (event.talk and (meant := COMMANDS[event.command].meant)):
        return False
    chat, person = await kith.store.chats.ensure(event.place), await kith.store.people.ensure(event.sender)
    return not await supplied(kith, meant)(await _call(kith, event, chat, person, highest_rank))


async def _call(kith: Kith, event: Invoked, chat: Chat, person: Person, highest_rank: Rank) -> CommandCall:
    command = COMMANDS[event.command]
    rank = await kith.access.rank(chat.place, person.account, highest_rank)
    return CommandCall(
        kith.config,
        kith.clock,
        kith.store,
        kith.memory.languages,
        kith.notices,
        kith.audiences,
        kith.actions,
        partial(supplied, kith),
        event,
        command,
        chat,
        await worded_for(kith, chat, person) if command.private else chat,
        person,
        rank,
        highest_rank,
    )


async def _chat_and_caller(kith: Kith, event: Invoked) -> tuple[Chat, Person]:
    """A command is stored nowhere, but its words tell a language as a message's do."""
    chat, person = await kith.store.chats.ensure(event.place), await kith.store.people.ensure(event.sender)
    written = kith.memory.written_languages
    code = event.language or (await written.of_texts([event.arguments]))[0]
    chat, person = await written.hear(chat, person, code)
    # A group that has only just been allowed is greeted in the language of whoever allows it.
    return chat if chat.language.code else replace(chat, language=person.language), person


async def worded_for(kith: Kith, chat: Chat, person: Person) -> Chat:
    """The chat as it words what goes to that person alone."""
    return kith.notices.for_reader(chat, person, await kith.store.chats.direct_chats([person.id]))


def supplied(kith: Kith, handler: Callable[..., Awaitable[Result]]) -> Callable[..., Awaitable[Result]]:
    wanted = (one for one in signature(handler).parameters.values() if one.annotation in PARTS)
    return partial(handler, **{one.name: getattr(kith, PARTS[one.annotation]) for one in wanted})


async def _kept_with_sources(call: CommandCall, reply: Reply) -> Reply:
    """Output that quotes people waits for its platform as a writing, which goes when one of its sources does."""
    if not call.sources or reply.writing_id or not call.on_platform:
        return reply
    output = Writing(
        chat_id=call.chat.id,
        thread=call.event.thread,
        kind="output",
        time=call.clock(),
        text=reply.file.text if reply.file else "",
        markdown=reply.text,
        asker_id=call.person.id,
    )
    if (writing := await call.store.writings.add(output, list(call.sources), call.quoted)) is None:
        raise NotNowError("a source was forgotten")
    return replace(reply, writing_id=writing.id)
