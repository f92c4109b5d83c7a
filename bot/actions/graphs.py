"""Creating, changing, comparing and merging graphs. All of it is the operator's, and a graph goes by its name."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from bot.actions.actor import Actor
from bot.graphs.attached import AttachedGraphs
from kg.errors import InputError
from kg.graphs import comparison
from kg.graphs.changes import GraphChanges
from kg.graphs.core.graph import Graph
from kg.graphs.core.model import MEMORY
from kg.graphs.merge import Strategy, merge
from kg.graphs.results import GraphResult
from kg.graphs.writable import create_graph
from kg.memory.memory import Memory


@dataclass(frozen=True, slots=True)
class GraphActions:
    """What can be done with whole graphs, and to the nodes and edges of those that Kith created."""

    memory: Memory
    graphs: AttachedGraphs
    _writing: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def create(self, actor: Actor, name: str, content: Graph | None = None) -> None:
        actor.need_operator()
        async with self._writing:
            await asyncio.to_thread(lambda: create_graph(self.graphs.new_path(name), content))

    async def delete(self, actor: Actor, name: str) -> None:
        actor.need_operator()
        async with self._writing:
            changes = await asyncio.to_thread(self.graphs.changes, name)
            if named := await asyncio.to_thread(self.graphs.configured_as, changes.path):
                raise InputError(f"The config names this graph as {named[0]}. Take it out of `graphs` there first.")
            await asyncio.to_thread(changes.delete)

    async def change(self, actor: Actor, name: str, change: Callable[[GraphChanges], GraphResult]) -> dict[str, Any]:
        actor.need_operator()
        async with self._writing:
            return await asyncio.to_thread(lambda: change(self.graphs.changes(name)).to_json())

    async def compare(self, actor: Actor, first: str, second: str) -> dict[str, Any]:
        return (await self.graphs.run(comparison.compare, *await self._both(actor, first, second))).to_json()

    async def diff(self, actor: Actor, first: str, second: str, limit: int) -> dict[str, Any]:
        return (await self.graphs.run(comparison.diff, *await self._both(actor, first, second), limit)).to_json()

    async def merge(
        self,
        actor: Actor,
        first: str,
        second: str,
        *,
        into: str | None,
        strategy: Strategy,
        threshold: float,
        cross_references: bool,
    ) -> dict[str, Any]:
        """Without `into`, it only reports."""
        actor.need_operator()
        if MEMORY in (first, second):
            raise InputError("Memory cannot be merged: what is forgotten later would stay in the new graph.")
        if first == second:
            raise InputError("Name two different graphs.")
        if into is not None:
            await asyncio.to_thread(self.graphs.new_path, into)
        ours, theirs = await self._both(actor, first, second)
        merged, result = await self.graphs.run(
            lambda: merge(
                ours,
                theirs,
                namespaces=(first, second),
                strategy=strategy,
                threshold=threshold,
                cross_references=cross_references,
                embedder=lambda: self.memory.recall.embedder,
            )
        )
        if into is not None:
            await self.create(actor, into, merged)
        return result.to_json() | {"name": into}

    async def _both(self, actor: Actor, *names: str) -> list[Graph]:
        actor.need_operator()
        return [(await self.graphs.open(actor.audience, name)).graph for name in names]
