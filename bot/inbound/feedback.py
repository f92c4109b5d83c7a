"""Reactions. 👍 and 👎 on a reply are feedback on what it cited. On a person's message, some are an answer."""

from bot.events import Reacted
from kg.store.store import Store
from kg.types.audience import OPERATOR
from kg.types.messages import Chat, Mark, Person

FEEDBACK_EMOJI = {"👍": 1, "👎": -1}
# Those that approve, refuse or tick off. Laughter and hearts change nothing that holds, and are not kept.
TELLING_EMOJI = frozenset("👍👌✅✔☑💯🤝➕👎❌🚫⛔")


async def note_reaction(store: Store, chat: Chat, person: Person, reaction: Reacted) -> None:
    emoji = reaction.emoji.removesuffix("\ufe0f")
    if emoji not in TELLING_EMOJI or (reaction.added and person.opted_out):
        return
    messages = await store.messages.find(OPERATOR, chat.id, [reaction.message_id])
    marks = [Mark("reaction", message.id, chat.id, person.id, reaction.time, emoji) for message in messages]
    await (store.marks.put if reaction.added else store.marks.take_back)(marks)


async def note_feedback(store: Store, chat: Chat, person: Person, reaction: Reacted) -> None:
    value = FEEDBACK_EMOJI.get(reaction.emoji)
    if not value or not (reply := await store.writings.shown_as(OPERATOR, chat.id, reaction.message_id)):
        return
    marks = [
        Mark("feedback", source.id, chat.id, person.id, reaction.time, str(reply.id), value)
        for source in await store.writings.sources(reply)
        if source.kind == "message" and source.cited and source.id
    ]
    await (store.marks.put if reaction.added else store.marks.take_back)(marks)
