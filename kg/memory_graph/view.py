"""Each view takes a bounded sample of what the audience may hear, and draws the nodes that come from it."""

import asyncio
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from itertools import chain, zip_longest

from kg.graphs.core.graph import Graph
from kg.graphs.core.model import Edge, Node
from kg.language.text import normalise
from kg.memory.episodes import SILENCE
from kg.memory.memory import Memory
from kg.memory.recall import Query
from kg.memory_graph.drawing import Drawing, GraphSample, main_keys
from kg.record.record import Record
from kg.search.text import terms
from kg.store.documents.documents import Readership
from kg.store.facts.entities import Entities, Link
from kg.store.facts.samples import DocumentSample, EpisodeSample, Samples, Window
from kg.types.audience import Audience
from kg.types.messages import Message

NAME = "memory"
NODE_TYPES = ("person", "episode", "fact", "decision", "entity", "document")
MOST_NODES = 2_000
# A document brings up to twenty entities with it.
NODES_A_DOCUMENT = 10
# An alias of an alias of an alias is as far as names are followed.
ALIAS_STEPS = 3
LONGEST_SEARCH = 200
# A busy episode has hundreds, who would fill a picture by themselves.
PEOPLE_A_NODE = 3
NUMBERED = re.compile(r"(person|episode|fact|entry|document):([0-9]{1,18})")
PARTIAL = "This is the newest part of memory. Search it, or narrow it by type and time, for the rest."


@dataclass(frozen=True, slots=True)
class Filter:
    """Which types and times the memory graph shows."""

    types: Collection[str] = NODE_TYPES
    start: datetime | None = None
    end: datetime | None = None
    """What was said at this moment is left out."""
    history: bool = True
    """Whether facts that were replaced or done are shown."""

    def admits(self, node: Node) -> bool:
        first = datetime.fromisoformat(node.properties.get("start") or node.properties.get("valid_from") or _time(node))
        return (
            node.type in self.types
            and (self.history or node.properties.get("current", True))
            and (self.start is None or datetime.fromisoformat(_time(node)) >= self.start)
            # A person or an entity has no beginning, and is there only through what was said in the window.
            and (self.end is None or first < self.end or node.type in ("person", "entity"))
        )

    def window(self, limit: int) -> Window:
        return Window(max(1, min(limit, MOST_NODES)), self.start, self.end)


ANYTHING = Filter()


class MemoryGraph:
    """A node's id is `person:N`, `episode:N`, `fact:N` or `entry:N` (decisions too), `document:N` or `entity:KEY`."""

    def __init__(self, memory: Memory, audience: Audience, readers: Readership | None = None) -> None:
        """Without `readers`, it shows only the documents that were added in the audience's chats."""
        self._memory = memory
        self._audience = audience
        self._readers = readers or Readership(audience, now=memory.clock())
        self._samples = Samples(memory.store.database, audience)
        self._record = Record.of(memory)
        self._entities = Entities(memory.store.database)

    async def whole(self, wanted: Filter = ANYTHING, limit: int = 500) -> Graph:
        """The newest nodes of each type in turn, so that no type crowds out the others."""
        window = wanted.window(limit)
        samples = [await self._samples.said(window)]
        for kind in {"fact", "decision"}.intersection(wanted.types):
            samples.append(await self._samples.stating(window, decisions=kind == "decision"))
            samples.append(await self._samples.recorded(window, decisions=kind == "decision"))
        documents = await self._documents(window) if {"document", "entity"} & set(wanted.types) else []
        drawing = await self._draw(chain(*samples), documents)
        nodes, edges = [node for node in drawing.nodes if wanted.admits(node)], drawing.edges
        nodes = _with_their_people(nodes, edges)
        partial = len(nodes) > window.limit or any(len(sample) == window.limit for sample in samples)
        return _graph(nodes[: window.limit], edges, [PARTIAL] if partial else [])

    async def search(self, text: str, wanted: Filter = ANYTHING, limit: int = 20) -> list[Node]:
        """The nodes whose names have the words, best first, then the episodes in which they were said.

        Such an episode lists only the messages that were found, and has the best of them as its description.
        """
        text, window = text[:LONGEST_SEARCH].replace("\0", " ").strip(), wanted.window(limit)
        if not (asked := terms(text)):
            return []
        query = Query(text, start=wanted.start, end=wanted.end)
        hits = await self._memory.recall.search(self._audience, query, max(5 * window.limit, 100))
        texts = {hit.message.id: hit.message.text for hit in hits if hit.relevant}
        found = list(texts)
        named, newest = [], replace(window, limit=1)
        for person in await self._samples.people_named(text, window.limit):
            named += await self._samples.said(newest, person)
        for key in await self._entities.starting_with(self._audience, normalise(text), window.limit):
            named += await self._samples.mentioning(newest, key)
        documents = await self._documents(window, titled=text) + await self._documents(window, naming=[normalise(text)])
        drawing = await self._draw([*found, *named], documents)
        scored = [(_fit(node, asked, found), node) for node in drawing.nodes if wanted.admits(node)]
        best = [node for score, node in sorted(scored, key=lambda pair: -pair[0]) if score][: window.limit]
        return [_quoting(node, texts) if node.type == "episode" else node for node in best]

    async def around_match(self, match: Node, wanted: Filter = ANYTHING, limit: int = 100) -> Graph | None:
        """For a node that `search` gave. An episode gets only the neighbours that come from what was found in it."""
        if match.type != "episode":
            return await self.around(match.id, wanted, limit)
        drawing = await self._draw(match.properties["messages"], [])
        edges = [edge for edge in drawing.edges if edge.properties["messages"]]
        return _neighbourhood(match.id, drawing.nodes, edges, wanted, limit, partial=True)

    async def around(self, node_id: str, wanted: Filter = ANYTHING, limit: int = 100) -> Graph | None:
        """The node, first, and its neighbours that fit. None if there is no such node for this audience."""
        window = wanted.window(limit)
        node_id, own, own_documents = await self._find(node_id, Window(1))
        _, near, documents = await self._find(node_id, window)
        drawing = await self._draw([*own, *near], [*own_documents, *documents])
        partial = len(near) >= window.limit
        return _neighbourhood(node_id, drawing.nodes, drawing.edges, wanted, window.limit, partial=partial)

    async def _find(self, node_id: str, window: Window) -> tuple[str, list[int], list[DocumentSample]]:
        """The id that the node goes by, and the messages and documents that it and its neighbours come from."""
        samples, audience = self._samples, self._audience
        if node_id.startswith("entity:") and node_id.isprintable():
            key = node_id.removeprefix("entity:")
            main = main_keys(await self._aliases([key]))
            key = main.get(key, key)
            keys = [key, *(other for other in main if main[other] == key)]
            found = [message for each in keys for message in await samples.mentioning(window, each)]
            found += await self._entities.touching(audience, keys, window.limit)
            return f"entity:{key}", found, await self._documents(window, naming=keys)
        if not (numbered := NUMBERED.fullmatch(node_id)):
            return node_id, [], []
        kind, number = numbered[1], int(numbered[2])
        if kind == "document":
            return node_id, [], await self._documents(window, ids=[number])
        if kind == "person":
            return node_id, await samples.said(window, number) + await samples.stating_of(window, number), []
        if kind == "entry":
            listed = await self._record.get(audience, number)
            topic = [listed.standing, *listed.topic.history[-window.limit :]] if listed else []
            return node_id, [message.id for standing in topic for message in standing.entry.sources], []
        if kind == "fact":
            for fact in await self._memory.facts.by_id(audience, [number]):
                related = [fact, *(await self._memory.facts.history(audience, fact))[-window.limit :]]
                return f"fact:{fact.id}", [m for each in related for m in each.message_ids[-window.limit :]], []
            return node_id, [], []
        messages = await self._memory.store.messages.by_id(audience, [number])
        if (episode := (await self._episodes(messages)).get(number)) is None:
            return node_id, [], []
        # Most messages give no node, so an episode is read further than the limit.
        span = Window(MOST_NODES if window.limit > 1 else 1, episode.start, episode.end + timedelta(milliseconds=1))
        return f"episode:{episode.id}", await samples.within(span, messages[number]), []

    async def _documents(
        self,
        window: Window,
        *,
        ids: Sequence[int] | None = None,
        naming: Sequence[str] | None = None,
        titled: str | None = None,
    ) -> list[DocumentSample]:
        if naming is None and titled is None:
            window = replace(window, limit=window.limit // NODES_A_DOCUMENT + 1)
        return await self._samples.documents(self._readers, window, ids=ids, naming=naming, titled=titled)

    async def _draw(self, message_ids: Iterable[int], documents: Sequence[DocumentSample]) -> Drawing:
        memory, audience = self._memory, self._audience
        messages = await memory.store.messages.by_id(audience, set(message_ids))
        mentions = await self._entities.mentions(audience, messages)
        written = {key for sample in documents for key, _, _ in sample.entities}
        keys = {mention.key for mention in mentions}
        aliases = await self._aliases(keys | written)
        main = main_keys(aliases)
        alive = await self._entities.alive(audience, {*keys, *main, *main.values()}, memory.clock() - memory.fade_after)
        facts = await memory.facts.of_messages(audience, messages)
        entries = await memory.store.entries.resting_on(audience, messages)
        material = GraphSample(
            messages=messages,
            episodes=await self._episodes(messages),
            facts=facts,
            mentions=mentions,
            links=await self._entities.links(audience, messages),
            documents=documents,
            aliases=aliases,
            alive={main.get(key, key) for key in alive},
            entries=await self._record.listed(audience, [entry.id for entry in entries]),
        )
        return await asyncio.to_thread(Drawing, material)

    async def _aliases(self, keys: Collection[str]) -> list[Link]:
        known, aliases = set(keys), list[Link]()
        for _ in range(ALIAS_STEPS):
            aliases = await self._entities.aliases(self._audience, known)
            if not (further := {key for alias in aliases for key in (alias.source, alias.target)} - known):
                break
            known |= further
        return aliases

    async def _episodes(self, messages: Mapping[int, Message]) -> dict[int, EpisodeSample]:
        audience, episodes = self._audience, {}
        latest: dict[tuple[int, str | None], EpisodeSample | None] = {}
        for message in sorted(messages.values(), key=lambda message: message.time):
            if audience.everything or message.chat_id in audience.whole or message.chat_id in audience.since:
                place = message.chat_id, message.thread
                if (episode := latest.get(place)) is None or episode.end < message.time:
                    episode = latest[place] = await self._samples.episode(message, SILENCE.total_seconds())
                if episode:
                    episodes[message.id] = episode
        return episodes


def _time(node: Node) -> str:
    return str(node.properties["time"])


def _fit(node: Node, asked: Sequence[str], found: Sequence[int]) -> float:
    """Above 1 for a name with all the words, the shorter the higher. The last word may be unfinished."""
    if node.type == "episode":
        return max((1 / (3 + found.index(m)) for m in node.properties["messages"] if m in found), default=0)
    best = 0.0
    for name in filter(None, map(terms, (node.name, *node.aliases))):
        shared = sum(word in name for word in asked[:-1]) + any(word.startswith(asked[-1]) for word in name)
        best = max(best, shared / len(asked) * (1 + 1 / (1 + len(name))))
    return best


def _quoting(episode: Node, texts: Mapping[int, str]) -> Node:
    """`texts` are the messages that were found, the best first."""
    found = [message for message in texts if message in episode.properties["messages"]]
    about = {**episode.properties, "messages": sorted(found), "description": texts[found[0]]}
    return Node(episode.id, episode.name, episode.type, about)


def _neighbourhood(
    node_id: str, nodes: Sequence[Node], edges: Sequence[Edge], wanted: Filter, limit: int, *, partial: bool
) -> Graph | None:
    if (centre := next((node for node in nodes if node.id == node_id), None)) is None:
        return None
    joined = {end for edge in edges if node_id in (edge.source, edge.target) for end in (edge.source, edge.target)}
    others = _in_turns(n for n in nodes if n.id in joined and n is not centre and wanted.admits(n))
    return _graph([centre, *others[:limit]], edges, [PARTIAL] if partial or len(others) > limit else [])


def _with_their_people(nodes: Sequence[Node], edges: Iterable[Edge]) -> list[Node]:
    """Each node follows the people who lead to it, so that a list which is cut short leaves nobody standing alone."""
    people, leading = {node.id: node for node in nodes if node.type == "person"}, defaultdict(list)
    for edge in edges:
        if edge.source in people:
            leading[edge.target].append(people[edge.source])
    others = _in_turns(node for node in nodes if node.id not in people)
    ordered = chain(*((*leading[node.id][:PEOPLE_A_NODE], node) for node in others), people.values())
    return list({node.id: node for node in ordered}.values())


def _in_turns(nodes: Iterable[Node]) -> list[Node]:
    by_type = defaultdict(list)
    for node in nodes:
        by_type[node.type].append(node)
    return [node for turn in zip_longest(*by_type.values()) for node in turn if node]


def _graph(nodes: Sequence[Node], edges: Iterable[Edge], notes: Sequence[str]) -> Graph:
    kept = {node.id for node in nodes}
    return Graph.of(NAME, nodes, (edge for edge in edges if edge.source in kept and edge.target in kept), notes=notes)
