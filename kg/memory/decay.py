"""Deleting what has faded or expired. It goes by timestamps alone, so a second run changes nothing."""

import asyncio
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from kg.memory.folding import Fact, fold
from kg.memory.memory import Memory
from kg.types.audience import OPERATOR, Audience
from kg.types.messages import Chat

BATCH = 500


@dataclass(slots=True)
class Decayed:
    """What a run of decay deleted."""

    facts: list[Fact] = field(default_factory=list)
    entities: int = 0
    messages: dict[str, int] = field(default_factory=dict)
    """By chat, those past its retention period."""
    chats: list[str] = field(default_factory=list)
    """Those that Kith was removed from."""


async def decay(memory: Memory, *, delete_after: timedelta, purge_after: timedelta, dry_run: bool = False) -> Decayed:
    now, store, went = memory.clock(), memory.store, Decayed()
    for chat in await store.chats.all():
        if chat.removed_at and chat.removed_at < now - purge_after:
            if await store.chats.is_empty(chat):
                continue
            went.chats.append(chat.name)
            if not dry_run:
                await memory.forgetting.chat(chat)
            continue
        if (retention := memory.policy_of(chat).retention) and (
            count := await _expire(memory, chat, now - retention, dry_run)
        ):
            went.messages[chat.name] = count
        entities = await store.statements.idle_entities(chat.id, now - delete_after)
        went.entities += len(entities)
        for start in range(0, 0 if dry_run else len(entities), BATCH):
            await store.statements.delete_entities(chat.id, entities[start : start + BATCH])
    went.facts = await _idle_facts(memory, now, delete_after)
    ids = [claim.id for fact in went.facts for claim in fact.claims]
    for start in range(0, 0 if dry_run else len(ids), BATCH):
        await store.statements.delete(ids[start : start + BATCH])
    return went


async def _expire(memory: Memory, chat: Chat, before: datetime, dry_run: bool) -> int:
    if not dry_run:
        return (await memory.forgetting.older_than(chat, before)).messages
    pages = memory.store.messages.pages(Audience(whole=frozenset({chat.id})), before=before)
    return sum([len(page) async for page in pages])


async def _idle_facts(memory: Memory, now: datetime, span: timedelta) -> list[Fact]:
    """Facts on one point go only together, or deleting a correction would bring back what it corrected."""
    claims = await memory.store.statements.perishable()
    marks = await memory.store.marks.on(OPERATOR, {claim.message_id for claim in claims})
    points = defaultdict(list)
    for fact in await asyncio.to_thread(fold, claims, marks):
        points[fact.latest.subject_key, fact.latest.slot].append(fact)
    return [fact for facts in points.values() if all(f.idle(now, span) for f in facts) for fact in facts]
