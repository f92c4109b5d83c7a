"""Why Kith said what it said."""

import asyncio

from fastapi import APIRouter

from adapters.web import schemas
from adapters.web.dependencies import Acting, Id, Looking, Operator, Paging
from adapters.web.prose import tree_of

router = APIRouter(prefix="/turns", tags=["turns"])


@router.get("", response_model=schemas.Turns)
async def list_turns(actions: Acting, _: Operator, actor: Looking, page: Paging) -> object:
    """The newest first."""
    turns, total = await actions.turns.page(actor, page.limit, page.offset)
    return {"turns": turns, **page.among(total)}


@router.get("/{id}", response_model=schemas.TurnInFull)
async def read_turn(actions: Acting, actor: Operator, id: Id) -> object:
    """One turn with the memories that were in its prompt."""
    turn = await actions.turns.one(actor, id)
    return turn | {"tree": await asyncio.to_thread(tree_of, turn["reply"] or "")}
