"""Linking one person's accounts. Each side confirms after it has seen the other, and no right crosses a link."""

from bot.access.pairing import CODE, digest, new_code
from bot.commands.command import Command, CommandCall, Handler
from bot.events import Address, Reply
from bot.outbound.buttons import buttons_for
from bot.outbound.outbox import Outbox, Outgoing
from kg.store.turns.proposals import Proposal
from kg.types.messages import Person


async def link(call: CommandCall) -> Reply:
    if not call.chat.place.direct:
        raise call.refusal("only_direct")
    if not call.arguments:
        code = new_code()
        await call.propose("link offered", {"code": digest(code)})
        return call.say("link_code", code=code)
    store = call.store
    async with store.transaction():
        proposals = (await store.proposals.open(call.clock())).values()
        offer = next((p for p in proposals if p.details.get("code") == digest(call.arguments)), None)
        if offer is None or offer.person_id == call.person.id:
            raise call.refusal("link_wrong")
        # The code is used up, and both sides keep the time that it had left.
        await store.proposals.put(_next(offer, "link awaited", call.person.id))
        await store.proposals.put(
            Proposal(call.person.id, call.chat.id, "link second", {"other": offer.person_id}, offer.expires)
        )
    return call.say("link_confirm", account=_described(await _person(call, offer.person_id)))


async def confirm_second(call: CommandCall, proposal: Proposal, outbox: Outbox) -> Reply:
    waiting = (await call.store.proposals.open(call.clock())).get(proposal.details["other"])
    chat = waiting and await call.store.chats.get(waiting.chat_id)
    if not (waiting and chat) or (waiting.kind, waiting.details) != ("link awaited", {"other": call.person.id}):
        return call.say("link_wrong")
    async with call.store.transaction():
        await call.store.proposals.put(theirs := _next(waiting, "link first", call.person.id))
        buttons = buttons_for(call.notices, chat, await _person(call, theirs.person_id), theirs)
        question = Reply(call.notices.say(chat, "link_confirm", account=_described(call.person)), buttons=buttons)
        await outbox.post(f"link {call.chat.id} {call.event.id}", Outgoing(Address(chat.place), question))
    return call.say("link_other_side")


async def confirm_first(call: CommandCall, proposal: Proposal) -> Reply:
    other = await _person(call, proposal.details["other"])
    await call.store.people.link(call.person, other)
    return call.say("linked", account=_described(other))


async def unlink(call: CommandCall) -> Reply:
    linked = len(await call.store.people.circle(call.person)) > 1
    await call.store.people.unlink(call.person)
    return call.say("unlinked" if linked else "not_linked")


def _next(proposal: Proposal, kind: str, other: int) -> Proposal:
    return Proposal(proposal.person_id, proposal.chat_id, kind, {"other": other}, proposal.expires)


async def _person(call: CommandCall, person_id: int) -> Person:
    return (await call.store.people.by_id([person_id]))[person_id]


def _described(person: Person) -> str:
    return f"{person.name} ({person.address})"


COMMANDS = (
    Command("link", link, "[code]", private=True, spoken=f"(?:{CODE.pattern})?"),
    Command("unlink", unlink, private=True, always_open=True),
)
CONFIRMATIONS: dict[str, Handler] = {"link second": confirm_second, "link first": confirm_first}
