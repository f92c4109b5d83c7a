"""`kith memory`: facts, and the care of them."""

import asyncio
import sys
from collections.abc import Sequence
from contextlib import aclosing
from typing import Annotated

import typer

from adapters.cli import wiring
from adapters.cli.commands.record import ALL, build_record, print_entries
from adapters.cli.output import AsJson, print_json, print_note, print_table, print_text
from adapters.cli.wiring import AsPerson, InChat
from bot.actions.directory import Directory
from bot.actions.erasing import all_holding, all_stating
from bot.config.loading import Instance
from bot.documents import Pipeline, library_of
from bot.runtime.maintenance import run_decay
from kg.errors import InputError
from kg.memory.export import fact_json
from kg.memory.facts import matching
from kg.memory.folding import Fact
from kg.memory.forgetting import ForgetSelection
from kg.memory.memory import Memory
from kg.record.export import entry_json
from kg.record.record import Record
from kg.store.record.entries import EntryFilter
from kg.text import one_line

app = typer.Typer(help="List, forget, export, decay and derive facts.")

PREVIEWED = 20
LARGEST_ID = 2**62


@app.command("list")
def list_facts(
    ctx: typer.Context,
    words: Annotated[list[str] | None, typer.Argument(help="Only facts with one of these words.")] = None,
    chat: InChat = None,
    person: AsPerson = None,
    history: Annotated[bool, typer.Option("--history", help="Add the facts that no longer hold.")] = False,
    as_json: AsJson = False,
) -> None:
    """List the current facts, with who said each and where."""

    async def show() -> None:
        async with wiring.open_memory(wiring.load(ctx), vectors=False) as memory:
            _, audience = await wiring.look(memory, chat, person)
            facts = await memory.facts.all(audience, history=history)
            facts = matching(facts, " ".join(words)) if words else facts
            record = Record.of(memory)
            entries = await record.find(audience, " ".join(words or ()), EntryFilter(), ALL, current=not history)
            if as_json:
                print_json({"facts": list(map(fact_json, facts)), "entries": list(map(entry_json, entries))})
                return
            if facts:
                await _print_facts(memory, facts)
            if entries:
                await print_entries(memory, entries)
            if not (facts or entries):
                print_note("No facts.")

    asyncio.run(show())


@app.command()
def forget(
    ctx: typer.Context,
    ids: Annotated[
        list[int] | None, typer.Argument(min=0, max=LARGEST_ID, help="Facts, as `list` numbers them.")
    ] = None,
    text: Annotated[
        str | None, typer.Option("--matching", help="Everything that holds this text, in any case.")
    ] = None,
    chat: InChat = None,
    person: AsPerson = None,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask.")] = False,
    as_json: AsJson = False,
) -> None:
    """Forget facts with their source messages, and all that Kith made from those."""
    if bool(ids) == (text is not None) or (text is not None and not text.strip()):
        raise InputError("Give either the ids of facts, or --matching with some text.")

    instance = wiring.load(ctx)

    async def erase() -> dict[str, int]:
        async with wiring.open_memory(instance, vectors=False) as memory:
            _, audience = await wiring.look(memory, chat, person)
            if text:
                found = await all_holding(memory, library_of(memory, instance.config), audience, text)
            else:
                found = await all_stating(memory, audience, ids or [])
            if found and not yes:
                _ask_first(found)
            went = await memory.forgetting.all_of(found)
            await _clear_up(memory, instance)
        return {
            "messages": went.messages,
            "facts": went.statements,
            "writings": went.writings,
            "documents": went.documents,
            "schedules": went.schedules,
        }

    counts = asyncio.run(erase())
    if as_json:
        print_json({"forgotten": counts})
    else:
        print_text("Forgotten: " + ", ".join(f"{name} {count}" for name, count in counts.items()) + ".")
    print_note("The platforms' own copies remain, and so do backups until they expire.")


async def _clear_up(memory: Memory, instance: Instance) -> None:
    """A removed document may have nodes in a graph file or in Neo4j."""
    async with aclosing(Pipeline(instance, library_of(memory, instance.config))) as pipeline:
        for problem in await pipeline.workers.update_mirrors():
            print_note(f"{problem}. Copies there are removed once it can be reached.")
    await wiring.scrub(memory)


def _ask_first(found: ForgetSelection) -> None:
    for message in found.messages[:PREVIEWED]:
        print_note(f"{message.chat}, {message.speaker}, {message.time:%Y-%m-%d}: {one_line(message.text, 160)}")
    counted = {
        "messages": found.messages,
        "replies": found.writings,
        "documents": found.documents,
        "schedules": found.schedules,
    }
    summary = ", ".join(f"{name} {len(items)}" for name, items in counted.items() if items)
    if not sys.stdin.isatty():
        raise InputError(f"This would forget: {summary}. Add --yes to go ahead.")
    typer.confirm(f"Forget for good: {summary}?", abort=True, err=True)


@app.command()
def export(ctx: typer.Context, chat: InChat = None, person: AsPerson = None, as_json: AsJson = False) -> None:
    """Print every message as a transcript that `kith import` reads. With --json, one object with the facts too."""

    async def write() -> None:
        async with wiring.open_memory(wiring.load(ctx), vectors=False) as memory:
            _, audience = await wiring.look(memory, chat, person)
            lines = Directory(memory).transcript(audience)
            if as_json:
                facts = [fact_json(fact) for fact in await memory.facts.all(audience, history=True)]
                print_json({"facts": facts, "messages": [line async for line in lines]})
            async for line in lines:
                print_json(line)

    asyncio.run(write())


@app.command()
def decay(
    ctx: typer.Context,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only show what would go.")] = False,
    as_json: AsJson = False,
) -> None:
    """Delete what has faded, and messages past their chat's retention period. `kith run` does this every night."""
    instance = wiring.load(ctx)

    async def run() -> None:
        async with wiring.open_memory(instance, vectors=False) as memory:
            went = await run_decay(memory, instance.config, dry_run=dry_run)
            await _clear_up(memory, instance)
            if went.facts and not as_json:
                await _print_facts(memory, went.facts)
        if as_json:
            facts = [fact_json(fact) for fact in went.facts]
            print_json(
                {
                    "dry_run": dry_run,
                    "facts": facts,
                    "entities": went.entities,
                    "messages": went.messages,
                    "chats": went.chats,
                }
            )
            return
        verb = "Would delete" if dry_run else "Deleted"
        print_text(f"{verb} {len(went.facts)} faded facts and {went.entities} faded entities.")
        for name, count in went.messages.items():
            print_text(f"{verb} {count} messages of {name}, past its retention period.")
        for name in went.chats:
            print_text(f"{verb} all of {name}, which Kith was removed from.")

    asyncio.run(run())


@app.command()
def rebuild(
    ctx: typer.Context,
    chat: Annotated[str | None, typer.Option("--chat", help="Only this chat.")] = None,
    as_json: AsJson = False,
) -> None:
    """Derive facts, entities and the search index afresh from the stored messages."""

    async def run() -> int:
        async with wiring.open_memory(wiring.load(ctx)) as memory:
            directory = Directory(memory)
            chats = [await directory.chat(chat)] if chat else await directory.chats()
            count = sum([await memory.rebuild(one) for one in chats])
            await memory.recall.catch_up()
            return count

    count = asyncio.run(run())
    if as_json:
        print_json({"messages": count})
    else:
        print_text(f"Rebuilt from {count} messages.")


@app.command()
def extract(
    ctx: typer.Context,
    chat: Annotated[str | None, typer.Option("--chat", help="Only this chat.")] = None,
    since: Annotated[str | None, typer.Option(help="Only messages of this last span, such as 30d.")] = None,
    as_json: AsJson = False,
) -> None:
    """Have the model find more facts, as `kith record build` does. It reads each message once, and costs tokens."""
    total = asyncio.run(build_record(ctx, chat, since))
    if as_json:
        print_json({"messages": total.messages, "facts": total.entries, "skipped": total.given_up})
        return
    print_text(f"The model read {total.messages} messages and found {total.entries} new facts.")
    if total.given_up:
        print_text(f"It gave no usable answer for {total.given_up} messages, which are skipped.")


async def _print_facts(memory: Memory, facts: Sequence[Fact]) -> None:
    """Days are those of each fact's chat."""
    zones = await Directory(memory).zones()

    def row(fact: Fact) -> tuple[object, ...]:
        said = fact.latest
        days = (
            time and time.astimezone(zones[said.chat_id]).date() for time in (fact.valid_from, fact.valid_to, said.due)
        )
        return (fact.id, fact.text, said.speaker, said.chat, said.outside_id, *days)

    print_table(("id", "fact", "said by", "chat", "source", "since", "until", "due"), map(row, facts))
