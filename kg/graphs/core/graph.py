"""The one graph type: an unchanging snapshot, whose nodes are known by position and whose edges are arrays."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np

from kg.errors import KithError
from kg.graphs.core.adjacency import Adjacency, Indices, Mask, Scores, distinct
from kg.graphs.core.columns import Column, numbered
from kg.graphs.core.model import DEFAULT_EDGE_TYPE, UNPARSED, Edge, Node, folded, type_key

Direction = Literal["forward", "backward", "both"]
EdgeColumns = tuple[Column, Column, Column]
"""The sources, targets and types of a run of edges."""


@dataclass(frozen=True)
class EdgeFilter:
    """Which edges are asked for. A reader may use it to do less, and may as well give them all."""

    touching: Node | None = None
    broken: bool = False


EdgeReader = Callable[[EdgeFilter], Iterable[Edge]]


class Graph:
    """Nodes, and the ends and type of each edge. The rest of an edge stays with its reader until `edges` is called.

    `directed` says that some edge has a direction. Whether a given one has is in `undirected`.
    """

    def __init__(
        self,
        name: str,
        nodes: Iterable[Node],
        reader: EdgeReader,
        *,
        directed: bool = True,
        format: str = "memory",
        notes: Iterable[str] = (),
    ) -> None:
        self.name, self.directed, self.format = name, directed, format
        self.notes = list(notes)
        self._reader = reader
        self.nodes, self.repeated_nodes = _merged(nodes)
        self.positions = {node.id: at for at, node in enumerate(self.nodes)}
        self.origins = [name] * len(self.nodes)
        self.members: list[Graph] = []
        # An end of an edge is an id or, failing that, a name that only one node has.
        names = Counter(node.name for node in self.nodes)
        self._ends = {node.name: at for at, node in enumerate(self.nodes) if names[node.name] == 1} | self.positions
        self.sources: Indices = np.empty(0, np.int32)
        self.targets: Indices = np.empty(0, np.int32)
        self.kinds: Indices = np.empty(0, np.int32)
        self.undirected: Mask = np.empty(0, bool)
        self.edge_types: list[str] = []
        self.dangling: list[Edge] = []
        self._adjacencies: dict[tuple[bytes, bytes], Adjacency] = {}

    @classmethod
    def of(
        cls,
        name: str,
        nodes: Iterable[Node],
        edges: Iterable[Edge],
        *,
        directed: bool = True,
        format: str = "memory",
        notes: Iterable[str] = (),
    ) -> "Graph":
        held = list(edges)
        graph = cls(name, nodes, lambda _: held, directed=directed, format=format, notes=notes)
        columns = [e.source for e in held], [e.target for e in held], [e.type for e in held]
        return graph.connect([columns], mixed=not all(edge.directed for edge in held))

    def connect(self, runs: Iterable[EdgeColumns], *, mixed: bool = False) -> "Graph":
        """Completes a new graph with the ends and types of the edges that its reader gives.

        `mixed` says that single edges may lack a direction, which takes a full reading of them to find out.
        """
        codes = _Codes()
        parts = [(self.sources, self.targets, self.kinds)]
        for sources, targets, types in runs:
            first, second = self._located(sources), self._located(targets)
            whole = (first >= 0) & (second >= 0)
            kinds = numbered(types, codes.__getitem__)
            self.dangling += [
                Edge(sources[at], targets[at], types[at] or DEFAULT_EDGE_TYPE) for at in np.flatnonzero(~whole).tolist()
            ]
            parts.append((first[whole], second[whole], kinds[whole]))
        self.sources, self.targets, self.kinds = (np.concatenate(column) for column in zip(*parts, strict=True))
        self.edge_types = codes.names
        self.undirected = np.full(len(self.sources), not self.directed)
        if mixed and self.directed:
            self.undirected = self._column(lambda edge: not edge.directed, bool)
            self.directed = not self.edge_count or any(edge.directed for edge in self.edges())
        return self

    def _located(self, ends: Column) -> Indices:
        return numbered(ends, lambda end: self._ends.get(end, -1))

    @classmethod
    def join(cls, name: str, graphs: Sequence["Graph"]) -> "Graph":
        """Several graphs side by side as one. Ids become `graph:id`, and `origins` names each node's graph."""
        if len(graphs) == 1:
            return graphs[0]

        def reader(wanted: EdgeFilter) -> Iterator[Edge]:
            for graph in graphs:
                prefix, touching = f"{graph.name}:", None
                if wanted.touching:
                    touching = graph.positions.get(wanted.touching.id.removeprefix(prefix))
                    if touching is None:
                        continue
                for edge in graph.edges(touching=touching, broken=wanted.broken):
                    yield prefixed(edge, prefix)

        nodes = [replace(node, id=f"{graph.name}:{node.id}") for graph in graphs for node in graph.nodes]
        notes = [f"{graph.name}: {note}" for graph in graphs for note in graph.notes]
        whole = cls(name, nodes, reader, directed=any(graph.directed for graph in graphs), format="folder", notes=notes)
        codes = _Codes()
        parts = [(whole.sources, whole.targets, whole.kinds)]
        for graph in graphs:
            moved = np.array([whole.positions[f"{graph.name}:{node.id}"] for node in graph.nodes], np.int32)
            recoded = np.array([codes[kind] for kind in graph.edge_types], np.int32)
            parts.append((moved[graph.sources], moved[graph.targets], recoded[graph.kinds]))
            for at in moved.tolist():
                whole.origins[at] = graph.name
            whole.dangling += [prefixed(edge, f"{graph.name}:") for edge in graph.dangling]
            whole.repeated_nodes += [f"{graph.name}:{node}" for node in graph.repeated_nodes]
        whole.sources, whole.targets, whole.kinds = (np.concatenate(column) for column in zip(*parts, strict=True))
        whole.undirected = np.concatenate([whole.undirected, *(graph.undirected for graph in graphs)])
        whole.edge_types, whole.members = codes.names, list(graphs)
        return whole

    def __len__(self) -> int:
        return len(self.nodes)

    @property
    def edge_count(self) -> int:
        """Every edge that was read, also those that repeat another or lead to no node."""
        return len(self.sources) + len(self.dangling)

    def edges(self, *, touching: int | None = None, broken: bool = False, dangling: bool = True) -> Iterator[Edge]:
        """Edges in full, with ids at their ends. `broken` keeps to those whose properties could not be parsed."""
        for edge in self._reader(EdgeFilter(None if touching is None else self.nodes[touching], broken)):
            first, second = self._ends.get(edge.source), self._ends.get(edge.target)
            if (
                (touching is not None and touching not in (first, second))
                or (broken and UNPARSED not in edge.properties)
                or (not dangling and None in (first, second))
            ):
                continue
            source = edge.source if first is None else self.nodes[first].id
            target = edge.target if second is None else self.nodes[second].id
            directed = edge.directed and self.directed
            same = source == edge.source and target == edge.target and directed == edge.directed
            yield edge if same else replace(edge, source=source, target=target, directed=directed)

    @cached_property
    def weights(self) -> Scores:
        """In the order of `sources`. It takes a full reading of the edges, so only weighted queries ask for it."""
        weights: Scores = self._column(lambda edge: edge.weight, np.float64)
        return weights

    def _column(self, value: Callable[[Edge], object], dtype: type) -> Any:
        column: Any = np.array(list(map(value, self.edges(dangling=False))), dtype=dtype)
        if len(column) != len(self.sources):
            raise KithError(f"{self.name} changed while it was read; ask again")
        return column

    def edge_type(self, edge: int) -> str:
        return self.edge_types[int(self.kinds[edge])]

    def outline(self, edge: int) -> dict[str, Any]:
        source, target = self.nodes[self.sources[edge]], self.nodes[self.targets[edge]]
        outline = {"source": source.id, "target": target.id, "type": self.edge_type(edge)}
        return {**outline, "directed": False} if self.undirected[edge] else outline

    @cached_property
    def edge_keys(self) -> list[str]:
        return [type_key(kind) for kind in self.edge_types]

    def edge_kinds(self, keys: Iterable[str]) -> Mask:
        """For each edge type, whether it is one of these `type_key`s. Index it with `kinds` to pick edges."""
        wanted = set(keys)
        return np.array([key in wanted for key in self.edge_keys], dtype=bool)

    @cached_property
    def _node_kinds(self) -> tuple[dict[str, int], Indices]:
        keys = {kind: type_key(kind) for kind in {node.type for node in self.nodes}}
        codes = {key: code for code, key in enumerate(set(keys.values()))}
        return codes, np.array([codes[keys[node.type]] for node in self.nodes], dtype=np.int32)

    def of_type(self, *types: str) -> Mask:
        codes, kinds = self._node_kinds
        return np.isin(kinds, [codes[key] for key in map(type_key, types) if key in codes])

    @cached_property
    def named(self) -> dict[str, list[int]]:
        """The nodes under each folded name and alias."""
        found: dict[str, list[int]] = {}
        for at, node in enumerate(self.nodes):
            for name in dict.fromkeys(map(folded, (node.name, *node.aliases))):
                found.setdefault(name, []).append(at)
        return found

    def adjacency(self, along: Mask, against: Mask) -> Adjacency:
        """Follows the edge types in `along` from source to target, and those in `against` the other way."""
        if not self.directed:
            along = against = along | against
        key = (along.tobytes(), against.tobytes())
        if key not in self._adjacencies:
            self._adjacencies[key] = self._build_adjacency(along, against)
        return self._adjacencies[key]

    def _build_adjacency(self, along: Mask, against: Mask) -> Adjacency:
        both = self.undirected & (along | against)[self.kinds]
        ahead = np.flatnonzero(along[self.kinds] | both).astype(np.int32)
        back = np.flatnonzero(against[self.kinds] | both).astype(np.int32)
        origins = np.concatenate((self.sources[ahead], self.targets[back]))
        ends = np.concatenate((self.targets[ahead], self.sources[back]))
        return Adjacency.of(len(self), origins, ends, np.concatenate((ahead, back)))

    def heading(self, direction: Direction) -> Adjacency:
        every = np.ones(len(self.edge_types), dtype=bool)
        return self.adjacency(every & (direction != "backward"), every & (direction != "forward"))

    @cached_property
    def forward(self) -> Adjacency:
        return self.heading("forward")

    @cached_property
    def backward(self) -> Adjacency:
        return self.heading("backward")

    @cached_property
    def degrees(self) -> Indices:
        """How many edges end at each node, either way."""
        return np.bincount(self.sources, minlength=len(self)) + np.bincount(self.targets, minlength=len(self))

    def links(self, *, either_way: bool = False) -> tuple[Indices, Indices]:
        """Each pair of joined nodes once, in order. Both ways round, if asked or if their edge has no direction."""
        size = max(len(self), 1)
        width: Any = np.int32 if size * size < 1 << 31 else np.int64
        keys = self.sources.astype(width) * size + self.targets
        if either_way or self.undirected.any():
            turned = slice(None) if either_way else self.undirected
            keys = np.concatenate((keys, self.targets[turned].astype(width) * size + self.sources[turned]))
        origins, ends = np.divmod(distinct(keys), size)
        return origins, ends

    @cached_property
    def neighbours(self) -> Adjacency:
        """The other nodes that each is joined to, once each, whatever the edges' direction and number."""
        origins, ends = self.links(either_way=True)
        apart = origins != ends
        return Adjacency(np.searchsorted(origins[apart], np.arange(len(self) + 1)), ends[apart], ends[:0])


def prefixed(edge: Edge, prefix: str) -> Edge:
    return replace(edge, source=prefix + edge.source, target=prefix + edge.target, id=edge.id and prefix + edge.id)


def absorbed(kept: Node, other: Node) -> Node:
    """`kept`, with what only `other` knows. Lists are joined, and for the rest `kept` wins."""
    properties = {**other.properties, **kept.properties}
    for key, value in other.properties.items():
        if isinstance(value, list) and isinstance(own := kept.properties.get(key), list):
            properties[key] = list({repr(item): item for item in (*own, *value)}.values())
    return replace(kept, properties=properties, vector=kept.vector or other.vector)


def _merged(nodes: Iterable[Node]) -> tuple[list[Node], list[str]]:
    found: dict[str, Node] = {}
    repeated = []
    for node in nodes:
        if node.id in found:
            repeated.append(node.id)
            node = absorbed(found[node.id], node)
        found[node.id] = node
    return list(found.values()), repeated


class _Codes(dict[str, int]):
    """Numbers edge types as they are met."""

    def __init__(self) -> None:
        self.names: list[str] = []

    def __missing__(self, name: str) -> int:
        if not name:
            self[name] = self[DEFAULT_EDGE_TYPE]
        else:
            self[name] = len(self.names)
            self.names.append(name)
        return self[name]
