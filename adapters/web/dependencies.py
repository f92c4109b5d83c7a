"""What the routes share: who is calling, from whose point of view, and which page they want."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Annotated, Any, TypeVar

from fastapi import Depends, Path, Query, Request
from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from bot.actions.actor import Actor
from bot.actions.table import Actions
from kg.text import storable

T = TypeVar("T")

# The largest whole number that JavaScript holds exactly.
LARGEST_ID = 2**53 - 1
LONGEST_PAGE = 500
LONGEST_QUERY = 2_000
LONGEST_TEXT = 100_000
CHAT = "A chat's name or `platform:id`. The operator then sees just what that chat may."
DIRECT = "False leaves direct chats out of the operator's whole view."
PERSON = "A person's name or `platform:id`, to look as them."


def _in_utc(time: datetime) -> datetime:
    if not 1970 <= time.year < 9000:
        raise ValueError("must be in 1970 or later, and before the year 9000")
    return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)


Name = Annotated[str, Field(max_length=300), AfterValidator(storable)]
Words = Annotated[str, Field(max_length=LONGEST_QUERY), AfterValidator(storable)]
Text = Annotated[str, Field(min_length=1, max_length=LONGEST_TEXT), AfterValidator(storable)]
Time = Annotated[datetime, AfterValidator(_in_utc)]
Id = Annotated[int, Path(ge=0, le=LARGEST_ID)]


class Body(BaseModel):
    """A misspelt `chat` must not pass for the operator's whole view, so unknown fields are refused."""

    model_config = ConfigDict(extra="forbid")


class FromViewpoint(Body):
    """A request that may name the chat and person to act as."""

    chat: Name | None = Field(None, description=CHAT)
    person: Name | None = Field(None, alias="as", description=PERSON)


async def _actions(request: Request) -> Actions:
    actions: Actions = request.app.state.actions
    return actions


Acting = Annotated[Actions, Depends(_actions)]


async def _caller(request: Request, actions: Acting) -> Actor:
    return await actions.actors.of_token(request.state.token.chat_id, request.state.token.person_id)


Calling = Annotated[Actor, Depends(_caller)]


async def _operator(actor: Calling) -> Actor:
    actor.need_operator()
    return actor


async def _looking(
    actions: Acting,
    actor: Calling,
    chat: Annotated[Name, Query(description=CHAT)] = "",
    person: Annotated[Name, Query(alias="as", description=PERSON)] = "",
    direct: Annotated[bool, Query(description=DIRECT)] = True,
) -> Actor:
    return await actions.actors.looking(actor, chat, person, direct=direct)


Operator = Annotated[Actor, Depends(_operator)]
Looking = Annotated[Actor, Depends(_looking)]


@dataclass(frozen=True, slots=True)
class Page:
    """The part of a list that a request asks for."""

    limit: int
    offset: int

    def of(self, items: Sequence[T]) -> Sequence[T]:
        return items[self.offset : self.offset + self.limit]

    def among(self, total: int) -> dict[str, Any]:
        end = self.offset + self.limit
        return {"total": total, "next_offset": end if end < total else None}


async def _page(
    limit: Annotated[int, Query(ge=1, le=LONGEST_PAGE)] = 50, offset: Annotated[int, Query(ge=0, le=10**9)] = 0
) -> Page:
    return Page(limit, offset)


Paging = Annotated[Page, Depends(_page)]
