"""The work behind `kith ingest add` and `retry`: reading the sources while the workers extract, until all are done."""

import asyncio
import hashlib
import sys
import time
from collections import Counter
from collections.abc import AsyncGenerator, AsyncIterator, Iterable, Sequence
from contextlib import AsyncExitStack, aclosing, asynccontextmanager, suppress
from dataclasses import dataclass, field, replace
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

from adapters.cli.output import print_json, print_note, print_text
from adapters.cli.wiring import open_kith, scrub
from bot.actions.directory import Directory
from bot.config.loading import Instance
from bot.documents import Pipeline
from kg.documents.errors import UnreadableError
from kg.documents.library import IngestOutcome, Library
from kg.errors import InputError, KithError, NotFoundError
from kg.text import storable
from kg.types.audience import OPERATOR
from kg.types.documents import Document, Filing, RawSource

if TYPE_CHECKING:
    from kg.documents.sources import SourceContent, SourceReader

LOOK_SECONDS = 0.1
PROGRESS_SECONDS = 5.0
STANDARD_INPUT = "-"


@dataclass(frozen=True, slots=True)
class IngestRequest:
    """What `kith ingest add` was asked to do."""

    sources: Sequence[str]
    filing: Filing
    chat: str | None
    graph: str | None
    depth: int
    pages: int
    name: str | None
    wait: bool


@dataclass(slots=True)
class IngestRun:
    """One run of `kith ingest`, and what has come of it so far."""

    library: Library
    pipeline: Pipeline
    taken: list[IngestOutcome] = field(default_factory=list)
    documents: dict[int, Document] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)
    """With the mirrors."""
    shown: float = field(default_factory=time.monotonic)

    def show(self, progress: str) -> None:
        if time.monotonic() - self.shown > PROGRESS_SECONDS:
            self.shown = time.monotonic()
            print_note(progress)

    async def take(self, read: "SourceContent", filing: Filing) -> None:
        self.taken.append(await self.library.take(read, filing))
        self.show(f"{len(self.taken):,} read")


async def take_in(instance: Instance, order: IngestRequest) -> IngestRun:
    sources, unread = _expanded(order.sources)
    graph = _graph_file(instance, order.graph) if order.graph is not None else ""
    async with _running(instance, [source for source in sources if isinstance(source, str)], order.wait) as run:
        chat_id = None if order.chat is None else await _chat_id(instance, run.library, order.chat)
        filing = replace(order.filing, chat_id=chat_id, graph=graph)
        if chat_id is None and not graph and instance.config.documents.tags.keys().isdisjoint(filing.tags):
            print_note("With no --chat, and no --tag that documents.tags names, no chat will see these.")
        async with aclosing(_reads(run.pipeline.reader, sources, order)) as reads:
            async for read in reads:
                await run.take(read, filing)
        run.taken += unread
        if graph:
            await _owe_again(run, graph)
    return run


async def _owe_again(run: IngestRun, graph: str) -> None:
    """An unchanged document is written again if the graph has lost it."""
    from kg.documents.graph_files import PREFIX, lacking

    ids = [taken.document_id or 0 for taken in run.taken if taken.outcome == "unchanged"]
    keys = [document.key for document in (await run.library.by_id(OPERATOR, ids)).values()]
    for key in await asyncio.to_thread(lacking, Path(graph), keys):
        await run.library.owe_mirror(f"{PREFIX}{graph}", key)


async def retry_documents(instance: Instance, documents: Sequence[Document], extractor: str | None) -> IngestRun:
    from kg.documents.sources import is_address

    async with _running(instance, [document.source for document in documents if not document.sha256], True) as run:
        reader = run.pipeline.reader
        for document in documents:
            source = document.source
            if document.sha256:
                await run.library.extract_again(document, extractor)
                run.taken.append(IngestOutcome(source, "unchanged", document.id))
            elif is_address(source) or Path(source).is_absolute():
                filing = Filing(chat_id=document.chat_id, graph=document.graph, priority=document.priority)
                read = await (reader.url(source) if is_address(source) else reader.file(Path(source)))
                await run.take(read, replace(filing, extractor=extractor or document.extractor))
            else:
                run.taken.append(IngestOutcome(source, "failed", document.id, "standard input cannot be read again"))
    return run


@asynccontextmanager
async def _running(instance: Instance, addresses: Iterable[str], wait: bool) -> AsyncIterator[IngestRun]:
    from bot.providers.generator import Generator

    async with AsyncExitStack() as stack:
        kith = await stack.enter_async_context(open_kith(instance))
        library = kith.library
        model = Generator(kith.meter.charging("documents")) if kith.models.available else None
        run = IngestRun(
            library, await stack.enter_async_context(aclosing(Pipeline(instance, library, model, _hosts(addresses))))
        )
        workers = run.pipeline.workers
        if wait:
            await workers.upkeep()
            working = asyncio.create_task(workers.run())
            stack.push_async_callback(_stop, working)
        yield run
        ids = {taken.document_id for taken in run.taken if taken.document_id}
        if wait:
            while waiting := ids & await library.unfinished():
                if (await asyncio.wait([working], timeout=LOOK_SECONDS))[0]:
                    working.result()
                run.show(f"{len(waiting):,} wait for extraction")
            while await library.embed_backlog():
                run.show("Embedding documents again, with the present model")
            run.problems = await workers.update_mirrors()
        run.documents = await library.by_id(OPERATOR, ids)
        await scrub(kith.memory)


async def _stop(task: "asyncio.Task[None]") -> None:
    task.cancel()
    await asyncio.wait([task])


def _hosts(addresses: Iterable[str]) -> set[str]:
    from kg.documents.fetching import host_and_port, web_address

    hosts = set()
    for address in addresses:
        with suppress(UnreadableError):
            url = web_address(address)
            # Most sites send a visitor on to https.
            hosts |= {host_and_port(url), host_and_port(url.with_scheme("https"))}
    return hosts


def _expanded(sources: Sequence[str]) -> tuple[list[str | Path], list[IngestOutcome]]:
    """Each folder as its files, and those that cannot be read.

    A name that leads nowhere stops the run before anything is stored.
    """
    from kg.documents.readers.formats import SUFFIXES
    from kg.documents.sources import files_in, is_address

    expanded: list[str | Path] = []
    unread: list[IngestOutcome] = []
    for source in dict.fromkeys(sources):
        path = Path(source)
        if source == STANDARD_INPUT or is_address(source):
            expanded.append(source)
        elif not source or not path.exists():
            raise NotFoundError(f"{source}: there is no such file or folder. An address starts with https://.")
        else:
            files = list(files_in(path)) if path.is_dir() else [(path, None)]
            expanded += [file for file, reason in files if not reason]
            unread += [
                IngestOutcome(storable(str(file.absolute())), "skipped", None, why) for file, why in files if why
            ]
            if all(reason for _, reason in files):
                first = "".join(f" {file.name}: {reason}." for file, reason in files[:3])
                raise InputError(f"{source}: the folder holds no file that ends in {', '.join(SUFFIXES)}.{first}")
    return expanded, unread


async def _reads(
    reader: "SourceReader", sources: Sequence[str | Path], order: IngestRequest
) -> AsyncGenerator["SourceContent", None]:
    from kg.documents.crawling import Crawler
    from kg.documents.sources import in_order

    async def read(source: str | Path) -> "SourceContent":
        if isinstance(source, Path):
            return await reader.file(source)
        return await (_piped(reader, order.name) if source == STANDARD_INPUT else reader.url(source))

    for crawled, some in groupby(sources, lambda s: order.depth > 0 and isinstance(s, str) and s != STANDARD_INPUT):
        crawls = (Crawler(reader, order.depth, order.pages).from_page(str(address)) for address in some)
        for stream in crawls if crawled else [in_order(map(read, some))]:
            async with aclosing(stream):
                async for each in stream:
                    yield each


async def _piped(reader: "SourceReader", name: str | None) -> "SourceContent":
    """Without a name, nothing says that it is a new version of anything."""
    from kg.documents.sources import read_at_most

    try:
        content = await asyncio.to_thread(read_at_most, sys.stdin.buffer, reader.most_bytes)
    except UnreadableError as error:
        raise InputError(f"standard input: {error}") from None
    return await reader.raw(f"stdin:{name or hashlib.sha256(content).hexdigest()[:12]}", RawSource(content, name or ""))


async def _chat_id(instance: Instance, library: Library, name: str) -> int:
    (platform, _, outside_id), directory = name.partition(":"), Directory(library.memory)
    if not name.strip():
        raise InputError("--chat needs a name.")
    if await directory.knows_chat(name) or (platform in instance.config.platforms and outside_id):
        return (await directory.chat(name)).id
    print_note(f"Kith knew no chat called {name!r}, and has made one.")
    return (await directory.add_chat(name)).id


def _graph_file(instance: Instance, name: str) -> str:
    from kg.graphs.catalog import GraphCatalog
    from kg.graphs.writable import create_graph, is_writable

    catalog = GraphCatalog(instance.home)
    try:
        path = catalog.locate(name)
    except NotFoundError:
        if not name.strip():
            raise InputError("--graph needs a name.") from None
        path = Path(name) if Path(name).suffix or Path(name).name != name else catalog.folder / f"{name}.db"
        create_graph(path)
        print_note(f"Made the graph {path}.")
    if not is_writable(path):
        raise InputError(f"{name}: Kith changes only graphs that it created; copy this one with `kith kg import`")
    return str(path.resolve())


def report(run: IngestRun, as_json: bool) -> None:
    """Raises if anything failed, once all is printed."""
    rows = [_row(taken, run.documents.get(taken.document_id or 0)) for taken in run.taken]
    counts = Counter(row["outcome"] for row in rows)
    totals = {outcome: counts[outcome] for outcome in ("added", "replaced", "unchanged", "skipped", "failed")}
    totals |= {
        name: sum(getattr(d, name) for d in run.documents.values()) for name in ("chunks", "entities", "relations")
    }
    failures = [f"{row['source']}: {row['reason']}" for row in rows if row["outcome"] == "failed"]
    if as_json:
        print_json({**totals, "documents": rows})
    else:
        for row in rows:
            if row["reason"] and (row["outcome"] != "failed" or len(failures) > 1):
                print_note(f"{row['source']}: {row['state'] or row['outcome']}: {row['reason']}")
            if "left_out" in row:
                print_note(f"{row['source']}: not read: {row['left_out']}")
        print_text(", ".join(f"{count:,} {name}" for name, count in totals.items()))
    if len(failures) > 1:
        raise KithError(f"{len(failures):,} documents failed. Mend the causes, then run `kith ingest retry`.")
    if failures or run.problems:
        raise KithError([*failures, *run.problems][0])


def _row(taken: IngestOutcome, document: Document | None) -> dict[str, object]:
    return {
        "id": taken.document_id,
        "source": taken.source,
        "outcome": "failed" if document and document.state == "failed" else taken.outcome,
        "state": document and document.state,
        "reason": taken.reason or (document and document.reason),
        **({"left_out": document.left_out} if document and document.left_out else {}),
    }
