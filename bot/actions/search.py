"""Searching memory, documents and graphs, and asking a graph."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from time import perf_counter
from typing import Any, TypeVar

from bot.actions.actor import Actor
from bot.config.loading import Instance
from bot.documents import library_of
from bot.graphs.attached import AttachedGraphs
from bot.graphs.matches import node_results
from bot.turn.evidence import Gatherer
from kg.documents.library import Library
from kg.documents.results import passage_results
from kg.graphs.core.model import MEMORY
from kg.graphs.index import GraphIndex
from kg.graphs.operations import OPERATIONS, find_operation
from kg.graphs.questions import ask
from kg.memory.memory import Memory
from kg.memory.recall import Query
from kg.memory.results import Finder, Kind, Result, find
from kg.memory_graph import MemoryGraph

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class SearchActions:
    """The ways of looking something up."""

    memory: Memory
    library: Library
    graphs: AttachedGraphs
    gatherer: Gatherer

    async def results(self, actor: Actor, text: str, k: int, kind: Kind | None = None) -> list[Result]:
        return await find(
            self.memory, actor.audience, Query(text, zone=actor.zone), k, kind, _finders(self.library, self.graphs)
        )

    async def recall(
        self, actor: Actor, text: str, k: int, kind: Kind | None = None, *, explain: bool = False
    ) -> dict[str, Any]:
        started, results = perf_counter(), await self.results(actor, text, k, kind)
        milliseconds = round(1000 * (perf_counter() - started), 2)
        return {"results": [result.to_json(explain=explain) for result in results], "ms": milliseconds}

    async def evidence(self, actor: Actor, text: str) -> dict[str, Any]:
        """The excerpts that the model would be shown for that question."""
        started, query = perf_counter(), Query(text, zone=actor.zone)
        gathered = await self.gatherer.gather(actor.audience, query)
        return gathered.to_json() | {"ms": round(1000 * (perf_counter() - started), 2)}

    async def graph_names(self, actor: Actor) -> list[str]:
        return list(dict.fromkeys([MEMORY, *await self.graphs.readable(actor.audience)]))

    async def query_graph(
        self, actor: Actor, name: str, operation: str, arguments: Mapping[str, object]
    ) -> dict[str, Any]:
        run, about = find_operation(operation).run, " ".join(v for v in arguments.values() if isinstance(v, str))
        return (await self.graphs.run(run, await self.graphs.choose(actor.audience, name, about), arguments)).to_json()

    async def ask_graph(self, actor: Actor, name: str, question: str) -> dict[str, Any]:
        return (
            await self.graphs.run(ask, await self.graphs.choose(actor.audience, name, question), question)
        ).to_json()

    async def read_graph(self, actor: Actor, name: str, read: Callable[[GraphIndex], T]) -> T:
        """`read` may block."""
        return await self.graphs.run(read, await self.graphs.open(actor.audience, name))

    async def memory_graph(self, actor: Actor) -> MemoryGraph:
        return MemoryGraph(self.memory, actor.audience, await self.library.readers(actor.audience))


def finders(memory: Memory, instance: Instance) -> dict[Kind, Finder]:
    return _finders(library_of(memory, instance.config), AttachedGraphs(instance, memory))


def _finders(library: Library, graphs: AttachedGraphs) -> dict[Kind, Finder]:
    """What can be recalled besides messages and facts. A new kind is one entry."""
    return {"passage": partial(passage_results, library), "node": partial(node_results, graphs)}


def operations_json() -> list[dict[str, Any]]:
    """What `query_graph` can be asked."""
    return [
        {"name": name, "group": one.group, "description": one.description, "parameters": one.schema}
        for name, one in OPERATIONS.items()
    ]
