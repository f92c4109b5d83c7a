"""`kith token`: what lets programs and browsers in."""

import asyncio
from collections.abc import Sequence
from datetime import timedelta
from typing import Annotated

import typer

from adapters.cli import wiring
from adapters.cli.output import AsJson, print_json, print_note, print_records, print_text
from adapters.cli.wiring import AsPerson, InChat
from bot.access.viewpoint import find_viewpoint
from kg.errors import InputError, NotFoundError
from kg.store.access.tokens import Token
from kg.store.store import Store, open_store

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
    instance = wiring.load(ctx)

    async def issue() -> dict[str, object]:
        async with open_store(instance.database, instance.backup_folder) as store:
            view, now = await find_viewpoint(store, chat, person), instance.clock()
            wanted = Token(
                kind="bearer",
                name=name,
                chat_id=view.chat.id if view.chat else None,
                person_id=view.person.id if view.person else None,
                created=now,
                expires=now + timedelta(days=days) if days else None,
            )
            token, secret = await store.tokens.issue(wanted)
            return {"token": secret, **(await _described(store, [token]))[0]}

    made = asyncio.run(issue())
    if as_json:
        print_json(made)
        return
    print_text(made["token"])
    print_note(f"It is not shown again. `kith token revoke {made['id']}` ends it.")


@app.command("list")
def list_tokens(ctx: typer.Context, as_json: AsJson = False) -> None:
    """List the tokens, unused sign-in links and signed-in browsers."""
    instance = wiring.load(ctx)

    async def read() -> list[dict[str, object]]:
        async with open_store(instance.database, instance.backup_folder) as store:
            return await _described(store, await store.tokens.all(instance.clock()))

    print_records("tokens", asyncio.run(read()), as_json, "No tokens. `kith token create` makes one.")


@app.command()
def revoke(
    ctx: typer.Context,
    token: Annotated[str, typer.Argument(help="Its id as `list` shows it, its name, or the token itself.")],
    as_json: AsJson = False,
) -> None:
    """End a token at once, and sign out the browsers that used it."""
    instance = wiring.load(ctx)

    async def end() -> list[int]:
        async with open_store(instance.database, instance.backup_folder) as store:
            known, itself = (
                await store.tokens.all(instance.clock()),
                await store.tokens.find("bearer", token, instance.clock()),
            )
            meant = [one for one in known if one == itself or str(one.id) == token]
            meant = meant or [one for one in known if token and one.name == token]
            if not meant:
                raise NotFoundError("There is no such token. `kith token list` shows the ids.")
            for one in meant:
                await store.tokens.revoke(one.id)
            return [one.id for one in meant]

    ids = asyncio.run(end())
    if as_json:
        print_json({"revoked": ids})
    else:
        print_text(f"Revoked: {', '.join(map(str, ids))}.")


@app.command()
def link(
    ctx: typer.Context,
    port: Annotated[int | None, typer.Option(min=1, max=65_535, help="The console's. [default: web.port]")] = None,
    as_json: AsJson = False,
) -> None:
    """Print a link that signs one browser in to the console as the operator."""
    from adapters.web.server import address_of, sign_in_link

    instance = wiring.load(ctx)
    web = instance.config.web
    if not (port or web.port or web.url):
        raise InputError("`web.port` is 0, so the console took any free port. Give the one that it printed as --port.")

    async def issue() -> str:
        async with open_store(instance.database, instance.backup_folder) as store:
            return await sign_in_link(store, address_of(web, port or web.port), instance.clock())

    made = asyncio.run(issue())
    if as_json:
        print_json({"link": made})
    else:
        print_text(made)


async def _described(store: Store, tokens: Sequence[Token]) -> list[dict[str, object]]:
    chats = {one.id: one.name for one in (await store.chats.by_id(t.chat_id or 0 for t in tokens)).values()}
    people = {one.id: one.name for one in (await store.people.by_id(t.person_id or 0 for t in tokens)).values()}
    return [
        {
            "id": token.id,
            "kind": token.kind,
            "name": token.name,
            "operator": token.chat_id is None and token.person_id is None,
            "chat": chats.get(token.chat_id or 0),
            "person": people.get(token.person_id or 0),
            "created": token.created,
            "expires": token.expires,
        }
        for token in tokens
    ]
