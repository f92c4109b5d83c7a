"""When a person says yes to what Kith proposed, that is their decision."""

from bot.turn.context import TurnContext
from bot.turn.conversation import Conversation
from kg.language import is_assent
from kg.memory.extraction import find_proposal
from kg.types.messages import Writing


def assents(asking: TurnContext) -> bool:
    return any(is_assent(asking.question.text, language) for language in asking.kith.memory.languages.all)


def accepts_an_offer(asking: TurnContext, conversation: Conversation) -> bool:
    """After "Shall I draft it?", an "ok" wants the draft and not a reaction."""
    last = conversation.lines[-1] if conversation.lines else None
    return isinstance(last, Writing) and last.text.rstrip().endswith("?") and assents(asking)


async def note_acceptance(asking: TurnContext, conversation: Conversation) -> None:
    if not assents(asking):
        return
    kith, chat, message = asking.kith, asking.question.chat, asking.question.last
    answered = await kith.store.writings.shown_as(asking.audience, chat.id, message.reply_to or "")
    last = answered or (conversation.lines[-1] if conversation.lines else None)
    if not isinstance(last, Writing) or not (decision := find_proposal(last.text, kith.memory.languages)):
        return
    async with kith.store.transaction():
        # A turn is run again after a crash, and the proposal may have been forgotten meanwhile.
        stated = await kith.store.statements.of_messages(asking.audience, [message.id])
        if not any(claim.proposal_id for claim in stated) and await kith.store.writings.get(asking.audience, last.id):
            await kith.memory.state(chat, [(message, decision)], "proposal", last.id)
