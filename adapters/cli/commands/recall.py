"""`kith recall`."""

import asyncio
import json
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import tzinfo
from pathlib import Path
from typing import Annotated

import typer

from adapters.cli.output import AsJson, print_json, print_note, print_table, print_text
from adapters.cli.wiring import AsPerson, InChat, load, look, open_memory
from bot.actions.search import finders
from bot.config.loading import Instance
from bot.config.schema import RecallSettings
from kg.errors import InputError
from kg.memory.memory import Memory
from kg.memory.recall import Query
from kg.memory.results import Kind, Result, find
from kg.text import one_line
from kg.textfiles import Source, fault, name_of, read_lines
from kg.types.audience import Audience

MOST_RESULTS = 1_000
SHOWN_CHARACTERS = 400


@dataclass(frozen=True, slots=True)
class RecallArguments:
    """What `kith recall` was asked, and from where."""

    question: str
    chat: str | None
    person: str | None
    where: str = ""
    """The file and line that it came from."""


def recall(
    ctx: typer.Context,
    query: Annotated[list[str] | None, typer.Argument(metavar="QUERY", help="A question, or some words.")] = None,
    k: Annotated[int, typer.Option("--limit", "-k", min=1, max=MOST_RESULTS, help="How many results.")] = 10,
    explain: Annotated[bool, typer.Option("--explain", help="Show each signal's share of the score.")] = False,
    batch: Annotated[
        Path | None, typer.Option(help='A file of {"chat", "question"} lines in place of QUERY; - for standard input.')
    ] = None,
    kind: Annotated[Kind | None, typer.Option(help="Only results of this kind.")] = None,
    evidence: Annotated[
        bool, typer.Option("--evidence", help="Show the excerpts that the model would get, in place of the ranking.")
    ] = False,
    chat: InChat = None,
    person: AsPerson = None,
    as_json: AsJson = False,
) -> None:
    """Show what Kith would recall, best first."""
    if (batch is None) == (not query):
        raise InputError("Give either a QUERY or --batch FILE.")
    if evidence and (explain or kind):
        raise InputError("--evidence shows excerpts of messages, and goes with neither --explain nor --kind.")
    if batch is None:
        askings = [RecallArguments(" ".join(query or ()), chat, person)]
    else:
        askings = list(_read_batch(sys.stdin.buffer if str(batch) == "-" else batch, chat, person))
    asyncio.run(_answer(load(ctx), askings, k, kind, explain, evidence, as_json))


def _read_batch(source: Source, chat: str | None, person: str | None) -> Iterator[RecallArguments]:
    name = name_of(source)
    for number, line in read_lines(source):
        if not line.strip():
            continue
        try:
            fields = json.loads(line)
        except (ValueError, RecursionError):
            raise fault(name, number, 'not JSON. Write one {"chat": …, "question": …} on each line') from None
        if not isinstance(fields, dict) or not isinstance(fields.get("question"), str):
            raise fault(name, number, 'there is no "question" that is text')
        own = None if fields.get("chat") in (None, "") else str(fields["chat"])
        if chat is not None and own not in (None, chat):
            raise fault(name, number, f"it asks in {own!r}, but --chat is {chat!r}")
        yield RecallArguments(fields["question"], own or chat, person, f"{name}, line {number}: ")


async def _answer(
    instance: Instance,
    askings: Sequence[RecallArguments],
    k: int,
    kind: Kind | None,
    explain: bool,
    evidence: bool,
    as_json: bool,
) -> None:
    async with open_memory(instance) as memory:
        others = finders(memory, instance)
        views = {}
        for asking in askings:
            if asking.chat not in views:
                try:
                    views[asking.chat] = await look(memory, asking.chat, asking.person)
                except InputError as error:
                    raise InputError(f"{asking.where}{error}") from None
        for asking in askings:
            viewpoint, audience = views[asking.chat]
            zone = memory.policy_of(viewpoint.chat).zone if viewpoint.chat else instance.config.defaults.zone
            if asking.where and not as_json:
                print_text(f"\n{asking.question}")
            if evidence:
                await _print_evidence(
                    memory, audience, Query(asking.question, zone=zone), instance.config.recall, as_json
                )
                continue
            started = time.perf_counter()
            results = await find(memory, audience, Query(asking.question, zone=zone), k, kind, others)
            milliseconds = round(1000 * (time.perf_counter() - started), 2)
            if as_json:
                print_json({"results": [result.to_json(explain=explain) for result in results], "ms": milliseconds})
                continue
            _print(results if explain else [result for result in results if result.relevant], zone, explain)


async def _print_evidence(
    memory: Memory, audience: Audience, query: Query, settings: RecallSettings, as_json: bool
) -> None:
    from bot.turn.citations import Citations
    from bot.turn.evidence import gatherer_of
    from bot.turn.excerpts import show_excerpts

    started = time.perf_counter()
    gathered = await gatherer_of(memory, settings).gather(audience, query)
    if as_json:
        print_json(gathered.to_json() | {"ms": round(1000 * (time.perf_counter() - started), 2)})
    elif text := show_excerpts(gathered, None, Citations()):
        print_text(text)
    else:
        print_note("Nothing relevant was found.")


def _print(results: Sequence[Result], zone: tzinfo, explain: bool) -> None:
    if not results:
        print_note("Nothing relevant was found.")
        return
    rows = []
    for result in results:
        text = ("(past) " if result.past else "(partly past) " * bool(result.outdated)) + "(not relevant) " * (
            not result.relevant
        )
        text += one_line(result.text, SHOWN_CHARACTERS)
        said = result.time and f"{result.time.astimezone(zone):%Y-%m-%d %H:%M}"
        rows.append(
            (
                f"{result.score:.3g}",
                result.id,
                result.chat,
                ", ".join(filter(None, (result.speaker, result.location))),
                said,
                text,
            )
        )
        if explain:
            shares = sorted(result.signals.items(), key=lambda share: -abs(share[1]))
            rows += [("", "", "", "", "", _listed(some)) for some in (result.groups.items(), shares)]
    print_table(("score", "id", "chat", "speaker", "time", "text"), rows)


def _listed(shares: Iterable[tuple[str, float]]) -> str:
    return "  " + ", ".join(f"{name} {share:+.3f}" for name, share in shares)
