"""What 👍 and 👎 do in a chat, for a program."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import Field

from adapters.web import schemas
from adapters.web.dependencies import LARGEST_ID, Acting, Calling, FromViewpoint, Name
from bot.actions.feedback import Feedback

router = APIRouter(tags=["memory"])

Number = Annotated[int, Field(ge=0, le=LARGEST_ID)]


class Verdict(FromViewpoint):
    """Give just one of `answer`, `fact` and `message`."""

    useful: bool | None = Field(description="Null takes an earlier verdict back.")
    answer: Number | None = Field(None, description="The `answer_id` of an answer or a turn.")
    fact: Number | None = None
    message: Name | None = Field(None, description="The `id` of a message, as a search gives it.")
    said_in: Name | None = Field(None, description="That message's `chat`, if several have its id.")


@router.post("/feedback", response_model=schemas.Judged)
async def give_feedback(actions: Acting, actor: Calling, body: Verdict) -> object:
    """Move a memory, or those that an answer cited, up or down in recall. A second verdict replaces the first."""
    actor = await actions.actors.looking(actor, body.chat, body.person)
    return {"messages": await actions.feedback.give(actor, Feedback(**body.model_dump(exclude={"chat", "person"})))}
