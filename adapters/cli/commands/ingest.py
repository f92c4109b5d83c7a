"""`kith ingest`."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Sequence
from contextlib import aclosing, asynccontextmanager
from dataclasses import asdict, replace
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from adapters.cli.commands.ingest_run import IngestRequest, report, retry_documents, take_in
from adapters.cli.output import AsJson, print_json, print_table, print_text
from adapters.cli.wiring import load, open_memory, scrub
from bot.actions.directory import Directory
from bot.config.documents import extractor_name
from bot.config.loading import Instance
from bot.documents import Pipeline, default_filing, library_of
from kg.documents.extractors import EXTRACTORS
from kg.documents.library import Library
from kg.errors import InputError, KithError, NotFoundError
from kg.language import parse_duration
from kg.memory.masking import mask_secrets
from kg.text import one_line, storable
from kg.types.audience import OPERATOR
from kg.types.documents import STATES, Document, State

LARGEST_PRIORITY = 1_000_000
LONGEST_TAG = 100
Extractor = Annotated[str | None, typer.Option(help=f"{', '.join(EXTRACTORS)}. [default: documents.extractor]")]
OfChat = Annotated[str | None, typer.Option("--chat", help="Only those added to this chat.")]
WithTag = Annotated[str | None, typer.Option("--tag", help="Only those with this tag.")]
Named = Annotated[list[str] | None, typer.Argument(metavar="DOCUMENT...", help="Ids, addresses, files or folders.")]


class AddUnlessTold(TyperGroup):
    """Runs `add` where no subcommand is named."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        return super().parse_args(ctx, ["add", *args] if args and args[0] not in (*self.commands, "--help") else args)


app = typer.Typer(
    cls=AddUnlessTold,
    help="Take in documents, and look after their queue. `kith ingest SOURCE...` is short for `kith ingest add`.",
)


@app.command()
def add(
    ctx: typer.Context,
    sources: Annotated[
        list[str], typer.Argument(metavar="SOURCE...", help="Addresses, files or folders; - for standard input.")
    ],
    chat: Annotated[str | None, typer.Option(help="The chat that they belong to. A new name makes a new chat.")] = None,
    tag: Annotated[list[str] | None, typer.Option(help="Repeat for more. documents.tags gives tags to chats.")] = None,
    meta: Annotated[list[str] | None, typer.Option(metavar="KEY=VALUE", help="Metadata; repeat for more.")] = None,
    retention: Annotated[str | None, typer.Option(help="Remove them after this long, such as 30d.")] = None,
    depth: Annotated[int, typer.Option(min=0, max=100, help="Follow a site's links this many steps.")] = 0,
    pages: Annotated[int, typer.Option(min=1, help="The most pages to fetch from each address.")] = 100,
    extractor: Extractor = None,
    priority: Annotated[int, typer.Option(min=0, max=LARGEST_PRIORITY, help="Higher goes first.")] = 1,
    graph: Annotated[str | None, typer.Option(help="Also write into this graph of Kith's, made if new.")] = None,
    name: Annotated[str | None, typer.Option(help="A file name for standard input, such as notes.md.")] = None,
    wait: Annotated[bool, typer.Option(help="Extract now, or leave that to a running Kith.")] = True,
    as_json: AsJson = False,
) -> None:
    """Take in HTML, Markdown, text, PDF and notebooks, and return when they are done.

    Running it again changes only what has changed, so an interrupted run resumes.
    """
    instance = load(ctx)
    usual = default_filing(instance.config)
    filing = replace(
        usual,
        tags=tuple(filter(None, (_tag(part) for listed in tag or () for part in listed.split(",")))),
        metadata=dict(map(_pair, meta or ())),
        retention=parse_duration(retention) if retention else usual.retention,
        priority=priority,
        extractor=_extractor(extractor) or usual.extractor,
    )
    report(
        asyncio.run(take_in(instance, IngestRequest(sources, filing, chat, graph, depth, pages, name, wait))), as_json
    )


@app.command()
def status(ctx: typer.Context, as_json: AsJson = False) -> None:
    """Count the documents by state and by worker, and those that wait for Neo4j or a graph."""
    instance = load(ctx)

    async def look() -> tuple[list[Document], dict[str, int]]:
        async with _library(instance) as library, aclosing(Pipeline(instance, library)) as pipeline:
            return (await _choose(library, ()))[0], await pipeline.workers.backlog()

    documents, backlog = asyncio.run(look())
    by_worker: defaultdict[str, list[Document]] = defaultdict(list)
    for document in documents:
        by_worker[document.worker or ""].append(document)
    workers = [{"worker": worker, **_counts(theirs)} for worker, theirs in sorted(by_worker.items()) if worker]
    if as_json:
        mirrors = [{"mirror": mirror, "waiting": waiting} for mirror, waiting in backlog.items()]
        return print_json({**_counts(documents), "workers": workers, "mirrors": mirrors})
    rows = [*workers, {"worker": "all", **_counts(documents)}]
    print_table(list(rows[0]), (list(row.values()) for row in rows))
    for mirror, waiting in backlog.items():
        print_text(f"{mirror}: {f'{waiting:,} waiting' if waiting else 'up to date'}")
    return None


@app.command("list")
def list_documents(
    ctx: typer.Context,
    chat: OfChat = None,
    tag: WithTag = None,
    state: Annotated[State | None, typer.Option(help="Only those in this state.")] = None,
    as_json: AsJson = False,
) -> None:
    """List the documents, each with its state and counts."""
    documents, chats = asyncio.run(_chosen(load(ctx), chat=chat, tag=tag))
    described = [_described(document, chats) for document in documents if state in (None, document.state)]
    if as_json:
        return print_json({"documents": described})
    columns = ("id", "state", "chat", "title", "chunks", "entities", "relations", "source", "reason")
    return print_table(columns, ([each[column] for column in columns] for each in described))


@app.command()
def show(
    ctx: typer.Context,
    document: Annotated[str, typer.Argument(help="An id, address or file.")],
    as_json: AsJson = False,
) -> None:
    """Print a document's cleaned text; with --json its chunks, entities and relations too, with their offsets."""

    async def run() -> None:
        async with _library(load(ctx)) as library:
            found, chats = await _choose(library, [document])
            if len(found) > 1:
                raise InputError(f"{document} names {len(found)} documents. Give one id from `kith ingest list`.")
            chunks, graph = await library.chunks(OPERATOR, found[0].id), await library.graph(OPERATOR, found[0].id)
            copies = await library.mirrors_of(found[0])
        if not as_json:
            return print_text("".join(chunk.text for chunk in chunks))
        extracted = asdict(graph.extracted) if graph else {"entities": [], "mentions": [], "relations": []}
        return print_json({"document": _described(found[0], chats), "chunks": chunks, **extracted, "mirrors": copies})

    asyncio.run(run())


@app.command()
def retry(ctx: typer.Context, documents: Named = None, extractor: Extractor = None, as_json: AsJson = False) -> None:
    """Try again: the named documents, or else all that failed or are unfinished."""
    instance = load(ctx)
    chosen = asyncio.run(_chosen(instance, documents or ()))[0]
    if not documents:
        chosen = [d for d in chosen if d.state != "completed" and (d.sha256 or d.state == "failed")]
    report(asyncio.run(retry_documents(instance, chosen, _extractor(extractor))), as_json)


@app.command()
def remove(
    ctx: typer.Context, documents: Named = None, chat: OfChat = None, tag: WithTag = None, as_json: AsJson = False
) -> None:
    """Remove documents with all that came from them: passages, graphs, copies, and what Kith wrote from them."""
    if not (documents or chat or tag):
        raise InputError("Name the documents to remove, or give --chat or --tag.")
    instance = load(ctx)

    async def run() -> None:
        async with open_memory(instance, vectors=False) as memory:
            library = library_of(memory, instance.config)
            removed = await library.remove(d.id for d in (await _choose(library, documents or (), chat, tag))[0])
            async with aclosing(Pipeline(instance, library)) as pipeline:
                problems = await pipeline.workers.update_mirrors()
            await scrub(memory)
        print_json({"removed": removed}) if as_json else print_text(f"Removed: {removed:,}")
        if problems:
            raise KithError(f"{problems[0]}. Its copies are removed once it can be reached.")

    asyncio.run(run())


@asynccontextmanager
async def _library(instance: Instance) -> AsyncIterator[Library]:
    async with open_memory(instance, vectors=False) as memory:
        yield library_of(memory, instance.config)


async def _chosen(
    instance: Instance, names: Sequence[str] = (), chat: str | None = None, tag: str | None = None
) -> tuple[list[Document], dict[int, str]]:
    async with _library(instance) as library:
        return await _choose(library, names, chat, tag)


async def _choose(
    library: Library, names: Sequence[str] = (), chat: str | None = None, tag: str | None = None
) -> tuple[list[Document], dict[int, str]]:
    """The documents that meet every condition, and the names of their chats."""
    documents = await library.documents(OPERATOR)
    if chat is not None:
        chat_id = (await Directory(library.memory).chat(chat)).id
        documents = [document for document in documents if document.chat_id == chat_id]
    documents = [document for document in documents if tag is None or _tag(tag) in document.tags]
    named: dict[int, Document] = {}
    for name in names:
        from kg.documents.sources import is_named

        if not (found := [d for d in documents if name == str(d.id)] or list(filter(is_named(name), documents))):
            raise NotFoundError(f"There is no document {name}. `kith ingest list` lists them.")
        named |= {document.id: document for document in found}
    chats = {each.id: each.name for each in await Directory(library.memory).chats()}
    return list(named.values()) if names else documents, chats


def _described(document: Document, chats: dict[int, str]) -> dict[str, object]:
    shown = {key: value for key, value in asdict(document).items() if key not in ("chat_id", "speaker_id", "edition")}
    return shown | {"chat": chats.get(document.chat_id or 0), "graph": document.graph or None}


def _counts(documents: Sequence[Document]) -> dict[str, int]:
    states = Counter(document.state for document in documents)
    sums = {
        name: sum(getattr(document, name) for document in documents) for name in ("chunks", "entities", "relations")
    }
    return {"documents": len(documents), **{state: states[state] for state in STATES}, **sums}


def _extractor(name: str | None) -> str | None:
    try:
        return name and extractor_name(name)
    except ValueError as error:
        raise InputError(f"--extractor: {error}") from None


def _tag(text: str) -> str:
    return one_line(storable(text), LONGEST_TAG).lower()


def _pair(text: str) -> tuple[str, str]:
    key, equals, value = mask_secrets(storable(text)).partition("=")
    if not (key.strip() and equals):
        raise InputError(f"--meta: write {key!r} as KEY=VALUE.")
    return key.strip(), value
