"""`kith record`: building the record, and reading it."""

import asyncio
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import asdict
from datetime import UTC, date, datetime, time, tzinfo
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from adapters.cli import wiring
from adapters.cli.output import AsJson, print_json, print_note, print_table, print_text
from adapters.cli.wiring import AsPerson, InChat
from bot.actions.directory import Directory
from bot.actions.recording import Recording
from bot.record.document import as_markdown
from bot.record.lookup import Lookup
from kg.errors import InputError, NotFoundError
from kg.language.durations import parse_duration
from kg.memory.memory import Memory
from kg.record.export import entry_json, topic_json
from kg.record.record import Listed, Record
from kg.record.recorder import EVER, RecordProgress
from kg.record.topics import Topic
from kg.record.writing import KINDS
from kg.store.record.entries import EntryFilter
from kg.text import one_line
from kg.types.audience import Audience
from kg.types.messages import Chat

app = typer.Typer(help="Build, read and export the record of decisions, tasks and topics.")

CALLS_AT_ONCE = 4
ALL = 1_000_000
QUOTED = 200
NOT_BUILT = "The record is empty. `kith record build` has the model write it."

OnlyChat = Annotated[str | None, typer.Option("--chat", help="Only this chat.")]
Since = Annotated[str | None, typer.Option(help="Only from a day on, or of a last span: 2026-09-01, 30d.")]


@app.command()
def build(
    ctx: typer.Context,
    chat: OnlyChat = None,
    since: Since = None,
    estimate: Annotated[bool, typer.Option("--estimate", help="Give the cost, and send nothing.")] = False,
    again: Annotated[bool, typer.Option("--again", help="Write afresh what the model has written before.")] = False,
    as_json: AsJson = False,
) -> None:
    """Have the model read history. It costs tokens, reads each message once, and goes on where it was stopped."""
    if estimate and again:
        raise InputError("--estimate counts only what is unread, so it does not go with --again.")
    if estimate:
        asyncio.run(_estimate(ctx, chat, since, as_json))
        return
    total = asyncio.run(build_record(ctx, chat, since, again=again))
    if as_json:
        print_json(
            {"messages": total.messages, "entries": total.entries, "links": total.links, "skipped": total.given_up}
        )
        return
    print_text(
        f"The model read {total.messages:,} messages, and made {total.entries:,} entries and {total.links:,} links."
    )
    if total.given_up:
        print_text(f"It gave no usable answer for {total.given_up:,} messages, which are skipped.")


async def build_record(
    ctx: typer.Context, chat: str | None, since: str | None, *, again: bool = False
) -> RecordProgress:
    async with wiring.open_kith(wiring.load(ctx), vectors=False) as kith:
        start, chats = _start(since, kith.clock()), await _chats(kith.recording, chat)
        kith.models.require()
        recorder, total = kith.recording.recorder(CALLS_AT_ONCE), RecordProgress()
        if again:
            await recorder.discard(chats, start)
        with Progress(*Progress.get_default_columns(), MofNCompleteColumn(), console=Console(stderr=True)) as bars:
            reading = bars.add_task("Messages read", total=await recorder.unread(chats, start))
            async for step in recorder.write(chats, start):
                total += step
                bars.advance(reading, step.messages + step.given_up)
            linking = bars.add_task("Entries linked", total=await recorder.unlinked(chats))
            async for step in recorder.link(chats):
                total += step
                bars.advance(linking, step.linked)
        if left := await recorder.unread(chats, start):
            print_note(f"{left:,} messages are left for later, since their talk has not been quiet for two hours.")
    return total


@app.command("list")
def list_entries(
    ctx: typer.Context,
    words: Annotated[list[str] | None, typer.Argument(help="Only the topics that these words find.")] = None,
    kind: Annotated[list[str] | None, typer.Option(help=f"Only this kind: {', '.join(KINDS)}.")] = None,
    since: Since = None,
    history: Annotated[bool, typer.Option("--history", help="Add what has been replaced, done or dropped.")] = False,
    limit: Annotated[int, typer.Option(min=1, help="The most entries to list.")] = ALL,
    chat: InChat = None,
    person: AsPerson = None,
    as_json: AsJson = False,
) -> None:
    """List the entries that stand now, newest first."""
    if unknown := set(kind or ()) - set(KINDS):
        raise InputError(f"There is no kind {min(unknown)!r}. The kinds are {', '.join(KINDS)}.")

    async def run() -> None:
        async with _looking(ctx, chat, person) as (memory, record, audience):
            wanted = EntryFilter(kinds=[k for k in KINDS if k in (kind or ())], since=_start(since, memory.clock()))
            entries = await record.find(audience, " ".join(words or ()), wanted, limit, current=not history)
            if as_json:
                print_json({"entries": list(map(entry_json, entries))})
            elif entries:
                await print_entries(memory, entries)
            else:
                print_note("No entries." if await record.has_any(audience) else NOT_BUILT)

    asyncio.run(run())


@app.command()
def show(
    ctx: typer.Context,
    words: Annotated[list[str], typer.Argument(help="An entry's number, or words that find the topic.")],
    chat: InChat = None,
    person: AsPerson = None,
    as_json: AsJson = False,
) -> None:
    """Show where a matter stands and how it got there, with the messages behind each entry."""

    async def run() -> None:
        async with _looking(ctx, chat, person, vectors=True) as (memory, record, audience):
            if not (topics := await Lookup(memory, record).topics(audience, " ".join(words), UTC, 1)):
                found = await record.has_any(audience)
                raise NotFoundError(
                    "The record has no such topic. `kith record list` shows it." if found else NOT_BUILT
                )
            if as_json:
                print_json(topic_json(topics[0]))
            else:
                _print_topic(topics[0], await Directory(memory).zones())

    asyncio.run(run())


@app.command()
def export(
    ctx: typer.Context,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="A file, in place of standard output.")] = None,
    chat: InChat = None,
    person: AsPerson = None,
) -> None:
    """Write the record as Markdown: each topic with what stands, its history and its sources."""

    async def run() -> str:
        async with _looking(ctx, chat, person) as (memory, record, audience):
            return as_markdown(
                await record.latest_topics(audience, EntryFilter(), ALL), await Directory(memory).zones()
            )

    text = asyncio.run(run())
    if output is None:
        print_text(text, end="")
    else:
        output.write_text(text, "utf-8")


async def print_entries(memory: Memory, entries: Sequence[Listed]) -> None:
    zones = await Directory(memory).zones()

    def row(listed: Listed) -> tuple[object, ...]:
        entry, source = listed.entry, listed.entry.source
        said = entry.said.astimezone(zones[entry.chat_id]).date()
        about = entry.id, entry.kind, listed.standing.status, entry.text, entry.day
        return (*about, ", ".join(entry.speakers.values()), source.chat, source.outside_id, said)

    print_table(("entry", "kind", "status", "text", "date", "said by", "chat", "source", "on"), map(row, entries))


def _print_topic(topic: Topic, zones: Mapping[int, tzinfo]) -> None:
    print_text(topic.title)
    for standing in topic.history:
        entry = standing.entry
        print_text(f"\n{entry.id} {entry.kind}, {standing.status}: {entry.text}")
        for message in entry.sources:
            said = f"{message.time.astimezone(zones[message.chat_id]):%Y-%m-%d %H:%M} {message.chat}"
            print_text(f"    {said}, {message.speaker}: {one_line(message.text, QUOTED)}")
    if topic.partial:
        print_note("The topic has more entries than these.")


@asynccontextmanager
async def _looking(
    ctx: typer.Context, chat: str | None, person: str | None, *, vectors: bool = False
) -> AsyncIterator[tuple[Memory, Record, Audience]]:
    async with wiring.open_memory(wiring.load(ctx), vectors=vectors) as memory:
        _, audience = await wiring.look(memory, chat, person)
        yield memory, Record.of(memory), audience


async def _estimate(ctx: typer.Context, chat: str | None, since: str | None, as_json: bool) -> None:
    async with wiring.open_kith(wiring.load(ctx), vectors=False) as kith:
        found = await kith.recording.recorder().estimate(
            await _chats(kith.recording, chat), _start(since, kith.clock())
        )
        cost = kith.recording.cost(found)
    if as_json:
        print_json(asdict(found) | {"cost": cost})
        return
    print_text(
        f"{found.messages:,} unread messages would take about {found.calls:,} calls, with {found.input_tokens:,} "
        f"tokens in and {found.output_tokens:,} out."
    )
    print_text(
        "There is no model, or usage.prices lacks its price." if cost is None else f"That costs about {cost:.2f}."
    )


async def _chats(recording: Recording, name: str | None) -> Sequence[Chat]:
    chats = await recording.chats(unless_off=True)
    if name is None:
        return chats
    chat = await Directory(recording.memory).chat(name)
    if chat not in chats:
        raise InputError(f"The record is switched off in {chat.name}, or Kith has been removed from it.")
    return [chat]


def _start(since: str | None, now: datetime) -> datetime:
    if since is None:
        return EVER
    try:
        return datetime.combine(date.fromisoformat(since), time(), UTC)
    except ValueError:
        return now - parse_duration(since)
