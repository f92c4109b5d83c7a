"""Ending a turn: the reply, its sources, its offer and how it came about are stored together or not at all."""

from dataclasses import asdict
from datetime import datetime, timedelta

from bot.access.clearance import SourcesLostError
from bot.providers.values import cost_of_all, usage_of
from bot.turn.context import Answer, Question
from bot.turn.originals import originals_of
from kg.memory.memory import Memory
from kg.store.store import Store
from kg.store.turns.proposals import Proposal
from kg.store.turns.turns import TurnRecord
from kg.types.messages import Mark, Writing, WritingKind

PROPOSAL_LIFE = timedelta(minutes=10)


async def save_turn(
    memory: Memory, now: datetime, question: Question, answer: Answer, seconds: float, kind: WritingKind = "reply"
) -> Writing | None:
    """Joins the caller's transaction. A notice or a reaction gives no writing."""
    store, chat, asker = memory.store, question.chat.id, question.asker.id
    writing = None
    async with store.transaction():
        if answer.text:
            writing = await _store_reply(store, now, question, answer, kind)
            cited = [source.id for source in answer.sources if source.kind == "message" and source.cited and source.id]
            await store.marks.put(Mark("used", message, chat, asker, now) for message in cited)
            if offer := answer.offer:
                originals = await originals_of(store, memory.languages, _words_in(offer.details), question, answer)
                await store.proposals.put(
                    Proposal(
                        asker,
                        chat,
                        offer.kind,
                        offer.details | {"originals": originals},
                        now + PROPOSAL_LIFE,
                        writing.id,
                    )
                )
        if not answer.reaction:
            details = describe(answer) | {"ms": round(seconds * 1000)}
            await store.turns.add(
                TurnRecord(chat, asker, now, question.last.id or None, writing.id if writing else None, details)
            )
    return writing


def describe(answer: Answer) -> dict[str, object]:
    done = answer.completion
    attempts = done.attempts if done else answer.failed_attempts
    return answer.details | {
        "intent": answer.intent.name,
        "confidence": answer.intent.confidence,
        "playbooks": list(answer.playbooks),
        "provider": done and done.provider,
        "model": done and done.model,
        "usage": asdict(usage_of(attempts)),
        "cost": cost_of_all(attempts),
        # Without the servers' own words, which may quote a message that is later forgotten.
        "attempts": [{key: value for key, value in asdict(one).items() if key != "detail"} for one in attempts],
        "tools": [call.name for call in done.tool_calls] if done else [],
        "cited": [one.number for one in sorted(answer.recalled, key=lambda one: one.shown_as or 0) if one.cited],
        "failure": answer.failure,
    }


def _words_in(details: object) -> str:
    if isinstance(details, dict | list):
        return " ".join(map(_words_in, details.values() if isinstance(details, dict) else details))
    return details if isinstance(details, str) else ""


async def _store_reply(store: Store, now: datetime, question: Question, answer: Answer, kind: WritingKind) -> Writing:
    reply = Writing(
        chat_id=question.chat.id,
        thread=question.to.thread,
        kind=kind,
        time=now,
        text=answer.text,
        markdown=answer.markdown,
        asker_id=question.asker.id,
        question_id=question.last.id or None,
    )
    read = [*question.messages, *answer.conversation, *(n.item.message for n in answer.recalled if n.item.message)]
    if (writing := await store.writings.add(reply, answer.sources, read)) is None:
        raise SourcesLostError
    return writing
