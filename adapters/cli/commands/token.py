"""`kith token`: what lets programs and browsers in."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Annotated, TypeVar

import typer

from adapters.cli import wiring
from adapters.cli.output import AsJson, print_json, print_note, print_records, print_text
from adapters.cli.wiring import AsPerson, InChat
from bot.actions.tokens import TokenActions
from kg.errors import InputError
from kg.store.store import open_store

T = TypeVar("T")

app = typer.Typer(help="Create, list and revoke tokens for the API.", rich_markup_mode=None)


@app.command()
def create(
    ctx: typer.Context,
    name: Annotated[str, typer.Option(help="What it is for.")] = "",
    chat: InChat = None,
    person: AsPerson = None,
    days: Annotated[int | None, typer.Option(min=1, max=36_500, help="Expire after so many. [default: never]")] = None,
    as_json: AsJson = False,
) -> None:
    """Print a new bearer token. Without --chat and --as it is the operator's, and sees everything."""
    made = _run(ctx, lambda tokens: tokens.create(name, chat, person, days))
    if as_json:
        print_json(made)
        return
    print_text(made["token"])
    print_note(f"It is not shown again. `kith token revoke {made['id']}` ends it.")


@app.command("list")
def list_tokens(ctx: typer.Context, as_json: AsJson = False) -> None:
    """List the tokens, unused sign-in links and signed-in browsers."""
    print_records("tokens", _run(ctx, TokenActions.all), as_json, "No tokens. `kith token create` makes one.")


@app.command()
def revoke(
    ctx: typer.Context,
    token: Annotated[str, typer.Argument(help="Its id as `list` shows it, its name, or the token itself.")],
    as_json: AsJson = False,
) -> None:
    """End a token at once, and sign out the browsers that used it."""
    ids = _run(ctx, lambda tokens: tokens.revoke(token))
    if as_json:
        print_json({"revoked": ids})
    else:
        print_text(f"Revoked: {', '.join(map(str, ids))}.")


@app.command()
def link(
    ctx: typer.Context,
    port: Annotated[
        int | None, typer.Option(min=1, max=65_535, help="The console's. [default: that of the one running]")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Print a link that signs one browser in to the console as the operator."""
    from adapters.web.server import address_of

    web = wiring.load(ctx).config.web

    async def make(tokens: TokenActions) -> str:
        if not (port or web.url) and (running := await tokens.consoles()):
            return await tokens.sign_in_link(running[-1])
        if not (port or web.port or web.url):
            raise InputError("`web.port` is 0, and no console is running. Start one, or give its port as --port.")
        return await tokens.sign_in_link(address_of(web, port or web.port))

    made = _run(ctx, make)
    if as_json:
        print_json({"link": made})
    else:
        print_text(made)


def _run(ctx: typer.Context, action: Callable[[TokenActions], Awaitable[T]]) -> T:
    async def run() -> T:
        async with open_store(instance.database, instance.backup_folder) as store:
            return await action(TokenActions(store, instance.clock))

    instance = wiring.load(ctx)
    return asyncio.run(run())
