"""Answering a question that has waited in a group, if the group's own past holds the answer."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from time import perf_counter

from bot.access.audiences import Audiences
from bot.access.clearance import Clearance, SourcesLostError
from bot.access.connections import Connections
from bot.config.schema import HELP_DESK, Config
from bot.events import Address, Posted
from bot.helpdesk.questions import Inquiry, inquiries
from bot.helpdesk.verdict import INSTRUCTIONS, SCHEMA, grounded_answer
from bot.locales.notices import Notices
from bot.locales.prompting import language_for_answer
from bot.outbound.outbox import Outbox, Outgoing
from bot.platform import Platform
from bot.providers import Budget, ModelError, PromptTurn, Request
from bot.providers.metering import Meter
from bot.turn.citations import Citations
from bot.turn.context import Answer, Question
from bot.turn.conversation import source_of
from bot.turn.excerpts import show_excerpts
from bot.turn.intent import Intent
from bot.turn.passages import search_passages
from bot.turn.prompt import line_text
from bot.turn.saving import save_turn
from kg.documents.library import Library
from kg.memory.evidence import gather
from kg.memory.memory import Memory
from kg.memory.recall import Query
from kg.types.audience import Audience
from kg.types.messages import Chat, Message

log = logging.getLogger(__name__)

LOOK_SECONDS = 20.0
# After downtime, a question that is this much overdue has lost its asker.
TOO_LATE = timedelta(hours=2)
ANSWERS_AN_HOUR = 6
EVIDENCE_TOKENS, PASSAGES = 2_000, 3
TALK_BEFORE, TALK_AFTER, LINE_TOKENS = 4, 25, 120
READ_AT_ONCE = 2_000


@dataclass(frozen=True, slots=True)
class HelpDesk:
    """Looks after the groups where a moderator has switched it on. Each question is considered once."""

    config: Config
    memory: Memory
    library: Library
    audiences: Audiences
    connections: Connections
    meter: Meter
    notices: Notices
    outbox: Outbox

    async def run(self) -> None:
        while True:
            for chat in await self.memory.store.chats.with_setting(HELP_DESK):
                if (platform := self.connections.serving(chat.place)) and self.config.of(chat).answer:
                    await self._look(chat, platform)
            await asyncio.sleep(LOOK_SECONDS)

    async def consider(
        self, chat: Chat, audience: Audience, question: Message, talk: Sequence[Message]
    ) -> Answer | None:
        """None is silence. `talk` is what was said around the question, which may show that it has been dealt with."""
        zone, citations = self.config.of(chat).zone, Citations()
        query = Query(question.text, zone=zone, exclude=frozenset({question.id}), end=question.time)
        gathered = await gather(self.memory, audience, query, EVIDENCE_TOKENS)
        passages = await search_passages(
            self.library, audience, question.text, PASSAGES, partial(self.notices.say, chat)
        )
        if not (gathered.quotations or passages):
            return None
        before = [message for message in talk if message.time < question.time][-TALK_BEFORE:]
        after = [message for message in talk if message.time >= question.time and message != question][:TALK_AFTER]
        citations.note(map(source_of, (*before, question, *after)))

        def build(budget: Budget) -> Request:
            excerpts = show_excerpts(gathered, chat.id, citations, min(EVIDENCE_TOKENS, budget.input_tokens // 2))
            parts = {
                "The items": "\n".join(filter(None, [excerpts, *map(citations.show, passages)])),
                "The talk before the question": "\n".join(line_text(one, zone, LINE_TOKENS) for one in before),
                "The question": line_text(question, zone, 4 * LINE_TOKENS),
                "The talk after it": "\n".join(line_text(one, zone, LINE_TOKENS) for one in after),
            }
            text = "\n\n".join(f"{heading}:\n{part or '(none)'}" for heading, part in parts.items())
            return Request(
                (INSTRUCTIONS, language_for_answer(self.config, chat)),
                (PromptTurn("user", text),),
                budget.output_tokens,
                schema=SCHEMA,
            )

        async def check() -> None:
            if chat.place.live:
                await Clearance(self.memory.store, self.audiences).check(
                    chat, None, citations.sources(set()), [question]
                )

        models = self.meter.charging("help desk", chat.id)
        completion = await models.complete(build, prefer=self.config.of(chat).model, before_request=check)
        items = {entry.number: entry.item for entry in citations.numbered(set())}
        if (grounded := grounded_answer(completion.text, items, question)) is None:
            return None
        text, markdown, cited = citations.cite(grounded)
        return Answer(
            Intent("recall", 1.0),
            text,
            f"{markdown}\n\n{self.notices.say(chat, 'helpdesk_footer')}",
            sources=citations.sources(cited),
            recalled=citations.numbered(cited),
            conversation=[*before, *after],
            completion=completion,
        )

    async def _look(self, chat: Chat, platform: Platform) -> None:
        store, now, setting = self.memory.store, self.memory.clock(), chat.settings[HELP_DESK]
        due = now - timedelta(minutes=setting["minutes"])
        start = max(datetime.fromisoformat(setting["since"]), due - TOO_LATE)
        key, here = f"help desk {chat.id}", Audience(chat.id, whole=frozenset({chat.id}))
        last = int(await store.meta.get(key) or 0)
        talk = await store.messages.between(here, start - TOO_LATE, now, READ_AT_ONCE)
        for inquiry in await asyncio.to_thread(inquiries, talk, self.memory.languages):
            question = inquiry.message
            if question.id > last and start < question.time <= due and _is_open(inquiry):
                # First, so that a crash or a failure ends in silence, and never in a second answer.
                await store.meta.set(key, str(last := question.id))
                with suppress(ModelError, SourcesLostError):
                    await self._answer(chat, platform, question, talk)

    async def _answer(self, chat: Chat, platform: Platform, question: Message, talk: Sequence[Message]) -> None:
        store, started = self.memory.store, perf_counter()
        if (
            await store.writings.count_since(chat.id, "help", self.memory.clock() - timedelta(hours=1))
            >= ANSWERS_AN_HOUR
        ):
            return
        asker = (await store.people.by_id([question.speaker_id]))[question.speaker_id]
        nearby = [message for message in talk if message.thread in (question.thread, question.outside_id)]
        if answer := await self.consider(chat, await self.audiences.of(chat, asker), question, nearby):
            posted = Posted(
                place=chat.place,
                sender=asker.account,
                id=question.outside_id,
                time=question.time,
                text="",
                thread=question.thread,
            )
            asked = Question(
                chat, asker, [question], to := _under(platform.answer_address(posted), question), attended=False
            )
            async with store.transaction():
                writing = await save_turn(
                    self.memory, self.memory.clock(), asked, answer, perf_counter() - started, "help"
                )
                await self.outbox.post(f"help {question.id}", Outgoing(to, writing_id=writing.id if writing else None))


def _is_open(inquiry: Inquiry) -> bool:
    return not (inquiry.replies or inquiry.message.to_kith)


def _under(address: Address, question: Message) -> Address:
    return Address(address.place, address.thread, question.outside_id)
