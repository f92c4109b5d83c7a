"""The graphs that the config attaches to chats, and memory as a graph. Each is opened for an audience."""

import asyncio
import logging
import re
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from bot.config.graphs import graph_name
from bot.config.loading import Instance
from bot.documents import library_of
from kg.errors import InputError, KithError, NotFoundError
from kg.graphs.core.model import MEMORY
from kg.memory.memory import Memory
from kg.types.audience import Audience

if TYPE_CHECKING:
    from kg.graphs.catalog import GraphCatalog
    from kg.graphs.changes import GraphChanges
    from kg.graphs.index import GraphIndex

log = logging.getLogger(__name__)

Outcome = TypeVar("Outcome")

# An analysis can take seconds and cannot be interrupted, so queries must not take all the threads that recall needs.
QUERIES_AT_ONCE = 2
# So many of the nodes that a query may mean are added to a part of memory, with their neighbours.
NODES_MEANT = 5
MEMORY_ID = re.compile(r"\b(?:person|episode|fact|document):\d+")


class AttachedGraphs:
    """The graphs that each chat may ask."""

    def __init__(self, instance: Instance, memory: Memory, catalog: "GraphCatalog | None" = None) -> None:
        self._instance, self._config, self._memory, self._given_catalog = instance, instance.config, memory, catalog
        self._turns = asyncio.Semaphore(QUERIES_AT_ONCE)
        self._problems: dict[str, str] = {}

    @cached_property
    def _catalog(self) -> "GraphCatalog":
        from kg.graphs.catalog import GraphCatalog

        memory = self._memory
        return self._given_catalog or GraphCatalog(
            self._instance.home, lambda: memory.recall.embedder, memory.languages
        )

    async def names(self, audience: Audience) -> list[str]:
        """Those of the chat where the answer appears. `memory` is among them only if the config says so."""
        if audience.everything:
            return list(self._config.graphs)
        if audience.chat is None:
            return list(self._config.defaults.graphs if audience.people else ())
        chat = await self._memory.store.chats.get(audience.chat)
        return list(self._config.of(chat).graphs if chat else ())

    async def readable(self, audience: Audience) -> list[str]:
        """Those that can be opened by name. The operator has their own graphs too, attached or not."""
        own = await asyncio.to_thread(self._own_names) if audience.everything else []
        return list(dict.fromkeys([*await self.names(audience), *own]))

    def changes(self, name: str) -> "GraphChanges":
        """For the operator. It blocks."""
        from kg.graphs.changes import GraphChanges

        if name == MEMORY:
            raise InputError("Memory is drawn from what people said, and cannot be changed as a graph.")
        if name not in self._config.graphs and name not in self._own_names():
            raise NotFoundError(f"there is no graph called {name[:100]!r}")
        return GraphChanges(self._catalog, self._path(name))

    def new_path(self, name: str) -> Path:
        """Where a new graph of that name belongs. It blocks."""
        try:
            path = self._catalog.folder / f"{graph_name(name)}.db"
        except ValueError as error:
            raise InputError(f"{name[:100]!r} cannot name a graph: {error}") from None
        # The config may name a graph of the operator's own before it is there.
        awaited = self._instance.config_file.parent / name
        configured = name in self._config.graphs and (self._path(name) != awaited or awaited.exists())
        if configured or name.casefold() in map(str.casefold, self._own_names()):
            raise InputError(f"there is a graph called {name} already; choose another name")
        return path

    def configured_as(self, path: Path) -> list[str]:
        """The config's names for that file. It blocks."""
        return [name for name in self._config.graphs if self._path(name).resolve() == path.resolve()]

    def _own_names(self) -> list[str]:
        names = []
        for path in sorted(self._catalog.folder.glob("*.db")):
            with suppress(ValueError):
                names.append(graph_name(path.stem))
        return names

    async def open(self, audience: Audience, name: str, about: str = "") -> "GraphIndex":
        """A graph that belongs to other chats is refused in the same words as one that does not exist.

        A large memory is drawn only in part, and `about` names what that part must hold.
        """
        if name == MEMORY:
            return await self._view(audience, about)
        if name not in (names := await self.readable(audience)):
            choices = ", ".join(dict.fromkeys([*names, MEMORY]))
            raise NotFoundError(f"there is no graph called {name[:100]!r} here; there are: {choices}")
        if (index := await asyncio.to_thread(self._open_readable, [name])) is None:
            cause = self._problems[name] if audience.everything else "the log tells why"
            raise KithError(f"the graph {name} cannot be opened: {cause}")
        return index

    async def together(self, audience: Audience) -> "GraphIndex | None":
        """The audience's attached files as one graph, without those that cannot be read. None if that leaves none."""
        names = [name for name in await self.names(audience) if name != MEMORY]
        return await asyncio.to_thread(self._open_readable, names) if names else None

    async def choose(self, audience: Audience, name: str | None, about: str = "") -> "GraphIndex":
        """The graph of that name. Without a name, the attached files, or memory where there are none."""
        if not name and (index := await self.together(audience)):
            return index
        files = [name for name in await self.names(audience) if name != MEMORY]
        return await self.open(audience, name or next(iter(files), MEMORY), about)

    async def run(self, query: Callable[..., Outcome], *arguments: object) -> Outcome:
        """Runs something that blocks, such as `ask` or an operation's `run`, off the event loop."""
        async with self._turns:
            return await asyncio.to_thread(query, *arguments)

    async def problem(self, name: str) -> str | None:
        """For the operator: why that graph of the config cannot be opened, if it cannot."""
        try:
            await asyncio.to_thread(self._open, [name])
        except (KithError, OSError) as error:
            return str(error)
        return None

    async def _view(self, audience: Audience, about: str) -> "GraphIndex":
        """Drawn anew for each query and never kept, so that what is forgotten is in no later one."""
        from kg.graphs.core.graph import Graph
        from kg.memory_graph import MOST_NODES, MemoryGraph

        view = MemoryGraph(self._memory, audience, await library_of(self._memory, self._config).readers(audience))
        graph = await view.whole(limit=MOST_NODES)
        if graph.notes and about:
            meant = [
                *MEMORY_ID.findall(about)[:NODES_MEANT],
                *(n.id for n in await view.search(about, limit=NODES_MEANT)),
            ]
            parts = [graph, *filter(None, [await view.around(node) for node in meant])]
            nodes = {node.id: node for part in parts for node in part.nodes}
            edges = {(edge.source, edge.type, edge.target): edge for part in parts for edge in part.edges()}
            graph = Graph.of(graph.name, nodes.values(), edges.values(), notes=graph.notes)
        return self._catalog.hold(graph)

    def _open_readable(self, names: list[str]) -> "GraphIndex | None":
        try:
            index = self._open(names)
        except (KithError, OSError) as error:
            if len(names) > 1:
                readable = [name for name in names if self._open_readable([name])]
                return self._open_readable(readable) if 0 < len(readable) < len(names) else None
            if self._problems.get(names[0]) != str(error):
                log.warning("The graph %s is left out: %s", names[0], error)
            self._problems[names[0]] = str(error)
            return None
        for name in names:
            self._problems.pop(name, None)
        return index

    def _open(self, names: list[str]) -> "GraphIndex":
        return self._catalog.open(*map(self._path, names), names=names)

    def _path(self, name: str) -> Path:
        """A bare name that is no file beside the config means one of the operator's own graphs, or the example."""
        from kg.graphs.loader import EXAMPLE

        path = self._config.graphs.get(name, self._catalog.folder / f"{name}.db")
        if path.exists() or path.parent != self._instance.config_file.parent:
            return path
        if (own := self._catalog.folder / f"{path.name}.db").exists():
            return own
        return self._catalog.locate(EXAMPLE) if path.name == EXAMPLE else path
