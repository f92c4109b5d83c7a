"""The graphs of `benchmarks.graph_questions`, and the functions with which its answers are worked out.

Other people's files are read here with json, sqlite3 and NetworkX, so that a fault of Kith's readers counts as a miss.
"""

import asyncio
import json
import sqlite3
from collections.abc import Callable, Iterable, Mapping
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

import networkx as nx

from kg.documents.capabilities.building import Cookbook, build
from kg.documents.capabilities.catalogue import SHIPPED, read_catalogue
from kg.documents.capabilities.uniting import unite
from kg.graphs.core.graph import Graph
from kg.graphs.loader import open_graph
from kg.language import load_languages
from kg.memory.memory import Memory
from kg.memory.recall import Recall
from kg.memory_graph import MemoryGraph
from kg.store.store import open_store
from kg.types.audience import OPERATOR
from kg.types.identity import Account, Place
from kg.types.messages import NewMessage

# Each inner tuple is an episode.
CHAT = (
    ("Ana: I live in Porto.", "Ben: Grafana uses Redis.", "Ben: We decided to use Postgres."),
    ("Chidi: I live in Leeds.", "Ana: I moved to Ghent.", "Chidi: Sentry uses Redis."),
    ("Ana: Keycloak depends on Postgres.", "Dana: I work at Mozilla.", "Ben: I like climbing."),
    ("Ana: We decided to drop Jenkins.", "Dana: I am allergic to peanuts."),
)


@dataclass(frozen=True)
class Text:
    """An answer that is a value, and must stand in the first line."""

    words: str


@dataclass
class Truth:
    """A graph as plain data. Its public methods are what an answer's expression may call; they give sets of names."""

    nodes: list[tuple[str, str, Mapping[str, Any]]]
    """Name, type and properties."""
    edges: list[tuple[str, str, str]]
    """Source's name, type and target's name."""

    def work_out(self, expression: str) -> Any:
        calls = {name: getattr(self, name) for name in dir(self) if not name.startswith("_")}
        return eval(expression, {**calls, "Text": Text})

    @property
    def everything(self) -> set[str]:
        return {name for name, _, _ in self.nodes}

    def _named(self, names: str | Iterable[str]) -> set[str]:
        if not isinstance(names, str):
            return set(names)
        if names in self.everything:
            return {names}
        found = {n for n in self.everything if names.casefold() in (n.casefold(), n.casefold().partition(": ")[2])}
        if not found:
            raise LookupError(f"no node is called {names}")
        return found

    def kind(self, wanted: str) -> set[str]:
        return {name for name, kind, _ in self.nodes if kind == wanted}

    def of(self, names: str | Iterable[str], *types: str) -> set[str]:
        sources = self._named(names)
        return {b for a, kind, b in self.edges if a in sources and (kind in types or not types)}

    def to(self, names: str | Iterable[str], *types: str) -> set[str]:
        targets = self._named(names)
        return {a for a, kind, b in self.edges if b in targets and (kind in types or not types)}

    def near(self, names: str | Iterable[str], kind: str = "") -> set[str]:
        return (self.of(names) | self.to(names)) & (self.kind(kind) if kind else self.everything)

    def value(self, name: str, key: str) -> Any:
        return next(about.get(key) for called, _, about in self.nodes if called == name)

    def having(self, key: str, value: str) -> set[str]:
        return {name for name, _, about in self.nodes if value in str(about.get(key, "")).split(",")}

    def most(self, names: Iterable[str], measure: Callable[[str], float | None]) -> set[str]:
        scores = {name: score for name in names if (score := measure(name)) is not None}
        return {name for name, score in scores.items() if score == max(scores.values())}

    def able(self, name: str) -> set[str]:
        return self.of(name, "has_capability")

    def price(self, model: str) -> float | None:
        return next((self.value(n, "input") + self.value(n, "output") for n in self.of(model, "has_pricing")), None)

    def cheapness(self, model: str) -> float | None:
        return -price if (price := self.price(model)) else None


def _mcp(path: Path) -> Truth:
    rows = [json.loads(line) for line in path.read_text("utf-8").splitlines() if line.strip()]
    nodes = [
        (row["name"], row["entityType"], dict(line.split(": ", 1) for line in row["observations"] if ": " in line))
        for row in rows
        if "name" in row
    ]
    return Truth(list(nodes), [(row["from"], row["relationType"], row["to"]) for row in rows if "from" in row])


def _graphify(path: Path) -> Truth:
    data = json.loads(path.read_text("utf-8"))
    names = {node["id"]: node.get("label", node["id"]) for node in data["nodes"]}
    edges = [(names[link["_src"]], link["relation"], names[link["_tgt"]]) for link in data["links"]]
    return Truth([(names[node["id"]], "", node) for node in data["nodes"]], edges)


def _books(path: Path) -> Truth:
    graph = nx.read_graphml(path)
    nodes = [(name.strip('"'), about["entity_type"].strip('"'), about) for name, about in graph.nodes(data=True)]
    return Truth(nodes, [(a.strip('"'), "", b.strip('"')) for a, b in graph.edges()])


def _sqlite(nodes: str, edges: str) -> Callable[[Path], Truth]:
    def read(path: Path) -> Truth:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?immutable=1", uri=True)) as database:
            database.row_factory = sqlite3.Row
            found = [(row["name"], row["kind"], dict(row)) for row in database.execute(nodes)]
            return Truth(list(found), [tuple(row) for row in database.execute(edges)])

    return read


FILES: dict[str, tuple[str, Callable[[Path], Truth]]] = {
    "memory_graph": ("mcp_memory_graph.jsonl", _mcp),
    "dmetrics": ("mcp_dmetrics.jsonl", _mcp),
    "graphify": ("nodelink_graphify.json", _graphify),
    "books": ("lightrag_books.graphml", _books),
    "justdown": (
        "sqlite_justdown.db",
        _sqlite(
            "SELECT * FROM node",
            "SELECT a.name, '', b.name FROM edge JOIN node a ON a.key = src JOIN node b ON b.key = dst",
        ),
    ),
    "triples": (
        "sqlite_triples.db",
        _sqlite(
            "SELECT subject AS name, '' AS kind FROM triples UNION SELECT object, '' FROM triples",
            "SELECT subject, relation, object FROM triples",
        ),
    ),
    "neurosql": (
        "sqlite_neurosql.db",
        _sqlite(
            "SELECT name, '' AS kind FROM concepts",
            """SELECT a.name, relationship_type, b.name FROM relationships
               JOIN concepts a ON a.id = concept1_id JOIN concepts b ON b.id = concept2_id""",
        ),
    ),
}


async def capability_graph(cookbooks: Path) -> Graph:
    catalogue, built = read_catalogue(SHIPPED), list[Graph]()
    for key, folder in (("claude", "anthropic"), ("gemini", "gemini"), ("openai", "openai")):
        await build(Cookbook(key, catalogue[key], cookbooks / folder, None), built.append, None)
    return unite(built)


async def memory_graph(folder: Path) -> Graph:
    now = datetime(2026, 3, 4, tzinfo=UTC)
    async with open_store(folder / "memory.db") as store:
        languages = load_languages()
        memory = Memory(store, Recall(store, languages, None, lambda: now), languages, lambda: now)
        chat = await store.chats.ensure(Place("test", "team", name="team"))
        for day, lines in enumerate(CHAT):
            for minute, line in enumerate(lines):
                name, _, text = line.partition(": ")
                speaker = await store.people.ensure(Account("test", name, name))
                time = now + timedelta(days=day - len(CHAT), minutes=minute)
                await memory.add([NewMessage(chat=chat, speaker=speaker, outside_id=line, time=time, text=text)])
        return await MemoryGraph(memory, OPERATOR).whole()


def load(data: Path, scratch: Path) -> dict[str, tuple[Graph, Truth]]:
    """Each graph as Kith has it, and as plain data."""
    graphs = {
        n: (open_graph(data / "graphs" / file), read(data / "graphs" / file)) for n, (file, read) in FILES.items()
    }
    for name, making in (("capabilities", capability_graph(data / "cookbooks")), ("memory", memory_graph(scratch))):
        graph = asyncio.run(making)
        names = {node.id: node.name for node in graph.nodes}
        edges = [(names[edge.source], edge.type, names[edge.target]) for edge in graph.edges(dangling=False)]
        graphs[name] = graph, Truth([(node.name, node.type, node.properties) for node in graph.nodes], edges)
    return graphs
