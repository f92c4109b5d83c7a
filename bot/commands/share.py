"""Letting another group hear this one: one way, announced, and never passed on."""

import re

from bot.access.rules import Rank
from bot.commands.command import Command, CommandCall
from bot.events import Reply
from bot.locales.words import words
from bot.outbound.outbox import Outbox, Outgoing
from kg.types.messages import Chat

A_GROUP = rf"(?:{words('with')} )?[#@]?[^\s?]+"


async def names_a_group(call: CommandCall) -> bool:
    """Nobody but an owner may learn from it which groups there are."""
    name = _name(call)
    return name[0] == "#" or ":" in name or (call.rank >= Rank.OWNER and bool(await _groups_called(call, name)))


def _name(call: CommandCall) -> str:
    return re.sub(rf"^{words('with')} ", "", call.arguments, flags=re.IGNORECASE).strip()


async def _groups_called(call: CommandCall, name: str) -> list[Chat]:
    return [chat for chat in await call.store.chats.named(name) if not chat.place.direct and chat.id != call.chat.id]


async def _other_group(call: CommandCall) -> Chat:
    if call.chat.place.direct:
        raise call.refusal("only_groups")
    if not (name := _name(call)):
        raise call.misuse()
    groups = await _groups_called(call, name)
    if len(groups) != 1:
        raise call.refusal("which_group", name=name)
    return groups[0]


async def share(call: CommandCall, outbox: Outbox) -> Reply:
    """It is given in the group that is to be shared."""
    other = await _other_group(call)
    if call.chat.place.live and not await call.audiences.can_read(call.chat, call.person):
        raise call.refusal("cannot_read")
    async with call.store.transaction():
        await call.store.chats.share(call.chat, other)
        # A command's own reply is given up after a short outage, and the announcement must not be.
        announcement = Outgoing(call.here, call.announcement("shared", chat=other.name, name=call.person.name))
        await outbox.post(f"share {call.chat.id} {call.event.id}", announcement)
    return Reply(reaction="👌")


async def unshare(call: CommandCall) -> Reply:
    other = await _other_group(call)
    return call.say("unshared" if await call.store.chats.unshare(call.chat, other) else "not_shared", chat=other.name)


COMMANDS = (
    Command("share", share, "GROUP", Rank.OWNER, spoken=A_GROUP, meant=names_a_group),
    Command("unshare", unshare, "GROUP", Rank.OWNER, spoken=A_GROUP, meant=names_a_group),
)
