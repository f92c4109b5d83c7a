"""`kith usage`."""

import asyncio
from datetime import date
from typing import Annotated

import typer

from adapters.cli import wiring
from adapters.cli.output import AsJson, print_json, print_table, print_text
from bot.actions.directory import Directory
from bot.actions.usage import spent_json
from kg.language import parse_duration
from kg.store.turns.usage import Grouping, Spent

GROUPINGS: tuple[Grouping, ...] = ("day", "chat", "person", "model")


def usage(
    ctx: typer.Context,
    since: Annotated[str, typer.Option(help="How far back, such as 7d.")] = "30d",
    as_json: AsJson = False,
) -> None:
    """Show tokens and cost by day, chat, person and model."""
    instance = wiring.load(ctx)
    start: date = (instance.clock() - parse_duration(since)).astimezone(instance.config.defaults.zone).date()

    async def read() -> dict[Grouping, list[tuple[str, Spent]]]:
        async with wiring.open_memory(instance, vectors=False) as memory:
            return {grouping: await Directory(memory).usage(grouping, start) for grouping in GROUPINGS}

    tables = asyncio.run(read())
    total = sum((spent for _, spent in tables["day"]), Spent())
    if as_json:
        listed = {f"by_{by}": [{by: name, **spent_json(spent)} for name, spent in rows] for by, rows in tables.items()}
        print_json({"since": start, "total": spent_json(total), **listed})
        return
    for grouping, rows in tables.items():
        if rows:
            columns = (grouping, "calls", "tokens in", "tokens out", "cost")
            print_table(columns, ((name, s.calls, s.input_tokens, s.output_tokens, _cost(s)) for name, s in rows))
            print_text()
    print_text(
        f"Since {start}: {total.calls} calls, {total.input_tokens + total.output_tokens} tokens, cost {_cost(total)}."
    )


def _cost(spent: Spent) -> str:
    if not spent.unpriced_tokens:
        return f"${spent.cost:.4f}"
    return f"${spent.cost:.4f} + unknown" if spent.cost else "unknown"
