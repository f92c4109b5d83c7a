"""`kith ask` and `kith chat`: the terminal as a platform, through the same router."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated

import typer

from adapters.cli import wiring
from adapters.cli.output import AsJson, print_json, print_note, print_text
from adapters.cli.terminal import read_line, showing
from adapters.cli.wiring import AsPerson, InChat
from bot.access.viewpoint import Viewpoint
from bot.runtime.session import Session, SessionReply, open_session
from bot.runtime.session_graphs import as_expert, with_graphs
from kg.errors import KithError

SessionName = Annotated[str | None, typer.Option("--session", help="The conversation to go on with, or to start.")]
Expert = Annotated[str | None, typer.Option("--expert", help="Answer as this expert of the config.")]
Graphs = Annotated[
    list[str] | None,
    typer.Option("--graph", metavar="PATH", help="Also answer from this graph: a file, a folder, a name or `example`."),
]
LEAVING = ("exit", "quit", "/exit", "/quit")


def ask(
    ctx: typer.Context,
    text: Annotated[list[str], typer.Argument(help="The question.", show_default=False)],
    chat: InChat = None,
    person: AsPerson = None,
    session: SessionName = None,
    expert: Expert = None,
    graphs: Graphs = None,
    as_json: AsJson = False,
) -> None:
    """Ask one question. It is remembered in that chat, like any message, and nothing is posted to a platform."""

    async def once() -> SessionReply:
        async with _opened(ctx, chat, person, session, expert, graphs or []) as opened:
            if not as_json:
                return await _exchange(opened, " ".join(text))
            said = await opened.say(" ".join(text))
            print_json(opened.to_json(said))
            return said

    said = asyncio.run(once())
    if said.answer and said.answer.failure and not said.answer.text:
        raise typer.Exit(1)


def chat(
    ctx: typer.Context,
    chat: InChat = None,
    person: AsPerson = None,
    session: SessionName = None,
    expert: Expert = None,
    graphs: Graphs = None,
) -> None:
    """Talk to Kith in the terminal. Each run is a session of its own, unless --session names one."""

    async def talk() -> None:
        async with _opened(ctx, chat, person, session or secrets.token_hex(3), expert, graphs or []) as opened:
            print_note(f"Session {opened.thread} in {opened.chat.name}. `help` lists the commands, and Ctrl-D ends it.")
            await converse(opened)

    asyncio.run(talk())


async def converse(session: Session) -> None:
    while (line := await read_line("> ")) is not None and line.strip() not in LEAVING:
        if line.strip():
            try:
                await _exchange(session, line)
            except KithError as error:
                print_note(error)
            session = await session.refreshed()


async def _exchange(session: Session, text: str) -> SessionReply:
    with showing() as show:
        said = await session.say(text, show)
        show(said.reply.text or said.reply.reaction or "")
    if said.reply.file:
        print_text(said.reply.file.text)
    return said


@asynccontextmanager
async def _opened(
    ctx: typer.Context, chat: str | None, person: str | None, thread: str | None, expert: str | None, graphs: list[str]
) -> AsyncIterator[Session]:
    async with wiring.open_kith(wiring.load(ctx)) as kith:
        actor = await kith.actions.actors.operator(chat, person)
        session = await open_session(kith, actor, thread)
        if expert:
            session = as_expert(session, expert, any_expert=actor.viewpoint == Viewpoint())
        if graphs:
            session = await with_graphs(session, graphs)
        await kith.memory.recall.catch_up()
        yield session
        await wiring.scrub(kith.memory)
