"""The turn: from a question that is already stored to an answer with its sources."""

from bot.app import Kith
from bot.outbound.drafts import Show
from bot.turn.acceptance import accepts_an_offer, note_acceptance
from bot.turn.attachments import read_files
from bot.turn.context import Answer, Question, TurnContext
from bot.turn.conversation import read_conversation
from bot.turn.evidence import recollect, standing_facts
from bot.turn.intent import classify
from bot.turn.links import read_links
from bot.turn.reply import compose, from_memory_alone


async def answer(kith: Kith, question: Question, show: Show) -> Answer:
    chat, asker = question.chat, question.asker
    intent = classify(question.text, kith.memory.languages)
    audience = await kith.audiences.of(chat, asker)
    asking = TurnContext(kith, question, intent, audience, kith.config.of(chat))
    conversation = await read_conversation(kith, audience, chat, question.last.thread, asked=question.messages)

    await note_acceptance(asking, conversation)
    if intent.reaction and not question.attachments and not accepts_an_offer(asking, conversation):
        return Answer(intent, reaction=intent.reaction)

    recalled = await recollect(asking, conversation)
    if not kith.models.available:
        return from_memory_alone(asking, recalled, "no_model")
    if await kith.meter.asks_too_often(asker.id):
        return from_memory_alone(asking, recalled, "too_often")

    standing = await standing_facts(asking)
    files = await read_files(kith, question)
    await read_links(asking, files)
    return await compose(asking, conversation, standing, recalled, files, show)
