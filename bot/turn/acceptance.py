"""When a person says yes to what Kith proposed, that is their decision."""

from bot.turn.context import TurnContext
from bot.turn.conversation import Conversation
from kg.language import Languages, is_assent
from kg.memory.extraction import find_proposal
from kg.memory.memory import Memory
from kg.types.messages import Writing


def assents(languages: Languages, turn: TurnContext) -> bool:
    return any(is_assent(turn.question.text, language) for language in languages.all)


def accepts_an_offer(languages: Languages, turn: TurnContext, conversation: Conversation) -> bool:
    """After "Shall I draft it?", an "ok" wants the draft and not a reaction."""
    last = conversation.lines[-1] if conversation.lines else None
    return isinstance(last, Writing) and last.text.rstrip().endswith("?") and assents(languages, turn)


async def note_acceptance(memory: Memory, turn: TurnContext, conversation: Conversation) -> None:
    if not assents(memory.languages, turn):
        return
    store, chat, message = memory.store, turn.question.chat, turn.question.last
    answered = await store.writings.shown_as(turn.audience, chat.id, message.reply_to or "")
    last = answered or (conversation.lines[-1] if conversation.lines else None)
    if not isinstance(last, Writing) or not (decision := find_proposal(last.text, memory.languages)):
        return
    async with store.transaction():
        # A turn is run again after a crash, and the proposal may have been forgotten meanwhile.
        stated = await store.statements.of_messages(turn.audience, [message.id])
        if not any(claim.proposal_id for claim in stated) and await store.writings.get(turn.audience, last.id):
            await memory.state(chat, [(message, decision)], "proposal", last.id)
