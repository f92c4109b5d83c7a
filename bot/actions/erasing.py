"""What the operator means by `kith memory forget`."""

from collections.abc import Sequence
from dataclasses import replace

from kg.documents.library import Library
from kg.errors import NotFoundError
from kg.memory.forgetting import ForgetSelection
from kg.memory.memory import Memory
from kg.types.audience import Audience


async def all_holding(memory: Memory, library: Library, audience: Audience, text: str) -> ForgetSelection:
    documents = await library.holding(audience, text)
    return replace(await memory.forgetting.holding(audience, text), documents=[one.id for one in documents])


async def all_stating(memory: Memory, audience: Audience, fact_ids: Sequence[int]) -> ForgetSelection:
    facts = await memory.facts.by_id(audience, fact_ids)
    if unknown := set(fact_ids) - {claim.id for fact in facts for claim in fact.claims}:
        raise NotFoundError(
            f"There is no fact {min(unknown)}, and nothing was forgotten. `kith memory list` shows the ids."
        )
    sources = await memory.store.messages.by_id(audience, [one for fact in facts for one in fact.message_ids])
    return ForgetSelection(list(sources.values()))
