"""The turn: from a question that is already stored to an answer with its sources."""

import asyncio
from dataclasses import replace
from functools import partial

from bot.access.clearance import Clearance
from bot.access.unconfirmed import noting_unconfirmed
from bot.app import Kith
from bot.outbound.drafts import Show
from bot.outside.servers import ToolServer
from bot.tools.documents import document_tools
from bot.tools.graphs import graph_tools
from bot.tools.memory import memory_tools
from bot.tools.outside import OutsideTurn
from bot.tools.record import record_tools
from bot.tools.reminders import reminder_tools
from bot.tools.routines import routine_tools
from bot.turn.acceptance import accepts_an_offer, note_acceptance
from bot.turn.attachments import read_files
from bot.turn.context import Answer, Question, TurnContext
from bot.turn.conversation import Conversation, read_conversation
from bot.turn.evidence import Finder, known_company, recollect, standing_facts
from bot.turn.intent import classify
from bot.turn.links import read_links
from bot.turn.nodes import find_nodes
from bot.turn.passages import find_passages
from bot.turn.pointing import find_pointing
from bot.turn.reply import compose_with_files, from_memory_alone, prompt_parts
from bot.turn.shared_files import find_shared_files
from bot.turn.toolbox import Tool


async def answer(kith: Kith, question: Question, show: Show) -> Answer:
    chat, asker, config, memory = question.chat, question.asker, kith.config, kith.memory
    turn = TurnContext(
        question=question,
        intent=classify(question.text, memory.languages),
        audience=await kith.audiences.of(chat, asker),
        settings=config.of(chat),
        now=kith.clock(),
        say=partial(kith.notices.say, chat),
        check=partial(Clearance(kith.store, kith.audiences).check, chat, asker),
    )
    conversation = await read_conversation(
        kith.store, turn.audience, chat, question.last.thread, asked=question.messages
    )

    await note_acceptance(memory, turn, conversation)
    may_react = turn.intent.reaction and question.attended and not question.attachments
    if may_react and not accepts_an_offer(memory.languages, turn, conversation):
        return Answer(turn.intent, reaction=turn.intent.reaction)

    outside = OutsideTurn(kith.outside, kith.audiences, turn, await _tool_servers(kith, turn))
    await outside.resume(kith.store)
    reply = outside.reported(await _reply(kith, turn, conversation, outside, show))
    return replace(reply, markdown=noting_unconfirmed(reply.markdown, turn.audience.unconfirmed, turn.say))


async def _reply(kith: Kith, turn: TurnContext, conversation: Conversation, outside: OutsideTurn, show: Show) -> Answer:
    chat, asker, config, memory = turn.question.chat, turn.question.asker, kith.config, kith.memory
    pointing = await find_pointing(kith.store, turn, conversation)
    recalled, standing, company = await asyncio.gather(
        recollect(kith.actions.search.gatherer, _finders(kith), turn, conversation, pointing.parents),
        standing_facts(memory, turn),
        known_company(kith.store, kith.connections, turn),
    )
    if not kith.models.available:
        return from_memory_alone(turn, recalled, "no_model")
    if await kith.meter.asks_too_often(asker.id):
        return from_memory_alone(turn, recalled, "too_often")

    files = await read_files(kith.connections, kith.pipeline, memory.languages, turn, pointing)
    if config.documents.read_links:
        await read_links(kith.pipeline, memory.languages, turn, pointing, files)
    parts = prompt_parts(config, kith.playbooks, turn, conversation, standing, recalled, company)
    models = kith.meter.charging("reply", chat.id, asker.id)
    tools = [*await _tools(kith, turn), *await outside.tools(conversation)]
    parts = replace(parts, results=outside.results, pointing=pointing)
    return await compose_with_files(models, turn, parts, tools, files, show)


def _finders(kith: Kith) -> list[Finder]:
    return [
        partial(find_passages, kith.library, kith.config.documents.passages),
        partial(find_shared_files, kith.library),
        partial(find_nodes, kith.graphs, kith.config.recall.nodes),
    ]


async def _tools(kith: Kith, turn: TurnContext) -> list[Tool]:
    return [
        *memory_tools(kith.memory),
        *record_tools(kith.actions.record.lookup),
        *reminder_tools(kith.planner, turn),
        *routine_tools(kith.routines, kith.memory.languages, turn),
        *await document_tools(kith.library, turn),
        *(graph_tools(kith.graphs) if turn.settings.graphs else ()),
    ]


async def _tool_servers(kith: Kith, turn: TurnContext) -> list[ToolServer]:
    if not turn.settings.tools:
        return []
    question = turn.question
    rank = await kith.access.rank(question.chat.place, question.asker.account, question.highest_rank)
    return kith.outside.granted(turn.settings, rank)
