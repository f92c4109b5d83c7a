"""Confirming a call to an outside tool, and letting a chat's model search the web."""

from bot.access.rules import Rank
from bot.commands.command import Command, CommandCall, Handler
from bot.config.schema import WEB_SEARCH
from bot.events import Address, Reply
from bot.jobs import QuestionJob, job
from bot.locales.words import means, words
from bot.outbound.outbox import Outbox, Outgoing, lane_of
from bot.outside.calls import OutsideTools
from bot.providers import Models
from kg.store.turns.proposals import Proposal
from kg.store.turns.tool_calls import OutsideCall
from kg.types.messages import Source

ON_OR_OFF = f"(?:{words('on')}|{words('off')})?"


async def confirm_call(call: CommandCall, proposal: Proposal, outside: OutsideTools) -> Reply:
    """The call is noted, and its question is asked again. That turn makes the call, and goes on with the result."""
    store, details, now = call.store, proposal.details, call.clock()
    chat = await store.chats.get(proposal.chat_id) or call.chat
    if chat.place.live and not await store.writings.posts(proposal.writing_id or 0):
        raise call.refusal("tool_unseen")
    wanted = OutsideCall(
        chat_id=chat.id,
        person_id=call.person.id,
        question_id=details["questions"][-1],
        time=now,
        server=details["server"],
        tool=details["tool"],
        confirmed=True,
    )
    async with store.transaction():
        # Dropping it here is what keeps two confirmations from making two calls.
        if (await store.proposals.open(now)).get(call.person.id) != proposal:
            raise call.refusal("nothing_to_confirm")
        await store.proposals.drop(call.person.id)
        approved = await outside.approve(wanted, details["arguments"], [Source("writing", proposal.writing_id)])
        if approved and call.event.place.live and call.on_platform:
            to = Address(chat.place, details["thread"], details["reply_to"])
            asked = [
                (f"call {approved.id} {one}", QuestionJob(one, call.person.id, to)) for one in details["questions"]
            ]
            await store.inbox.add(
                [job(key, chat.place.platform, lane_of(to, "answer"), work) for key, work in asked], now
            )
    return call.say("tool_confirmed" if approved else "tool_withdrawn", server=wanted.server, tool=wanted.tool)


async def websearch(call: CommandCall, models: Models, outbox: Outbox) -> Reply:
    store, is_on = call.store, bool(call.chat.settings.get(WEB_SEARCH))
    if not call.arguments:
        return call.say("websearch_is_on" if is_on else "websearch_is_off")
    call.need(Rank.OWNER)
    if means("off", call.arguments):
        await store.chats.change_settings(call.chat, **{WEB_SEARCH: None})
        return call.say("websearch_is_off")
    if not means("on", call.arguments):
        raise call.misuse()
    if not models.can_search:
        raise call.refusal("websearch_needs_provider")
    told = call.announcement("websearch_announced", providers=", ".join(models.describe()))
    async with store.transaction():
        await store.chats.change_settings(call.chat, **{WEB_SEARCH: True})
        if not call.chat.place.live:
            return told
        await outbox.post(f"web search {call.chat.id} {call.event.id}", Outgoing(call.here, told))
    return call.say("websearch_is_on")


COMMANDS = (Command("websearch", websearch, "[on | off]", private=True, spoken=ON_OR_OFF),)
CONFIRMATIONS: dict[str, Handler] = {"tool": confirm_call}
