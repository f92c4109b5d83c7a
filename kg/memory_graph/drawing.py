"""Turns what was read for an audience into nodes and edges. Nothing here reads anything."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from kg.graphs.core.model import Edge, Node
from kg.language.text import normalise
from kg.memory.extraction.entities import UNTYPED
from kg.memory.folding import Fact
from kg.record.record import Listed
from kg.search.text import words
from kg.store.facts.entities import ALIAS, Link, Mention
from kg.store.facts.samples import DocumentSample, EpisodeSample
from kg.types.messages import Message

# A node or an edge lists this many of its messages, the newest last.
MOST_SOURCES = 20

Part = str | tuple[str, str, str]
"""A node's id, or an edge's source, type and target."""


@dataclass(frozen=True, slots=True)
class GraphSample:
    """The rows that the memory graph is drawn from."""

    messages: Mapping[int, Message]
    episodes: Mapping[int, EpisodeSample]
    """By message. One that is heard without its neighbours has none."""
    facts: Sequence[Fact]
    mentions: Sequence[Mention]
    links: Sequence[Link]
    documents: Sequence[DocumentSample]
    aliases: Sequence[Link]
    alive: Collection[str]
    """The main keys of the entities that have not faded."""
    entries: Sequence[Listed] = ()


@dataclass(slots=True)
class _Trace:
    """When a node or edge was last seen, and in which messages and documents."""

    time: datetime
    messages: set[int] = field(default_factory=set)
    documents: set[int] = field(default_factory=set)

    def properties(self) -> dict[str, Any]:
        messages, documents = (sorted(ids)[-MOST_SOURCES:] for ids in (self.messages, self.documents))
        return {"time": self.time.isoformat(), "messages": messages, "documents": documents}


def main_keys(aliases: Iterable[Link]) -> dict[str, str]:
    """For each other name, the main one. Of two people who name each the other way round, the first wins."""
    main: dict[str, str] = {}
    for source, target in ((alias.source, alias.target) for alias in aliases):
        if target not in main and (root := main.get(source, source)) != target:
            main = {other: root if key == target else key for other, key in main.items()} | {target: root}
    return main


class Drawing:
    """Turns a sample into nodes and edges."""

    def __init__(self, material: GraphSample) -> None:
        self._material = material
        self._nodes: dict[str, Node] = {}
        self._traces: dict[Part, _Trace] = {}
        self._named: dict[int, dict[str, str]] = defaultdict(dict)
        """By message, the node of each entity by the words that it was named with."""
        self._others: dict[str, list[str]] = defaultdict(list)
        self._main = main_keys(material.aliases)
        for other, key in self._main.items():
            self._others[key].append(other)
        for message in material.messages.values():
            self._message(message)
        for mention in material.mentions:
            self._mention(mention)
        for sample in material.documents:
            self._document(sample)
        for link in material.links:
            time = material.messages[link.message_id].time
            self._edge(self._entity_id(link.source), link.type, self._entity_id(link.target), time, [link.message_id])
        for alias in material.aliases:
            if trace := self._traces.get(self._entity_id(alias.source)):
                trace.messages.add(alias.message_id)
        for fact in material.facts:
            self._fact(fact)
        self._supersessions(material.facts)
        for listed in material.entries:
            self._entry(listed)

    @property
    def nodes(self) -> list[Node]:
        """The newest first."""
        ordered = sorted(self._nodes.values(), key=lambda node: self._traces[node.id].time, reverse=True)
        return [Node(n.id, n.name, n.type, {**n.properties, **self._traces[n.id].properties()}) for n in ordered]

    @property
    def edges(self) -> list[Edge]:
        return [
            Edge(key[0], key[2], key[1], trace.properties())
            for key, trace in self._traces.items()
            if isinstance(key, tuple) and key[0] != key[2] and key[0] in self._nodes and key[2] in self._nodes
        ]

    def _trace(self, key: Part, time: datetime, messages: Iterable[int]) -> _Trace:
        trace = self._traces.setdefault(key, _Trace(time))
        trace.time = max(trace.time, time)
        trace.messages.update(messages)
        return trace

    def _node(self, node: Node, time: datetime, messages: Iterable[int] = ()) -> str:
        self._nodes.setdefault(node.id, node)
        self._trace(node.id, time, messages)
        return node.id

    def _edge(self, source: str, kind: str, target: str, time: datetime, messages: Iterable[int] = ()) -> None:
        self._trace((source, kind, target), time, messages)

    def _person(self, person: int, name: str, time: datetime, messages: Iterable[int] = ()) -> str:
        return self._node(Node(f"person:{person}", name, "person"), time, messages)

    def _message(self, message: Message) -> None:
        speaker = self._person(message.speaker_id, message.speaker, message.time, [message.id])
        if (episode := self._material.episodes.get(message.id)) is None:
            return
        if (name := f"episode:{episode.id}") not in self._nodes:
            count = sum(count for _, _, count in episode.speakers)
            about = {"chat": message.chat, "thread": message.thread, "start": episode.start.isoformat(), "size": count}
            self._node(Node(name, f"{message.chat}, {episode.start:%Y-%m-%d %H:%M} UTC", "episode", about), episode.end)
            for person, called, _ in episode.speakers:
                self._edge(self._person(person, called, episode.start), "participated_in", name, episode.start)
        self._trace(name, message.time, [message.id])
        self._edge(speaker, "participated_in", name, message.time, [message.id])

    def _entity_id(self, key: str) -> str:
        return f"entity:{self._main.get(key, key)}"

    def _entity(self, key: str, name: str, kind: str, time: datetime, messages: Iterable[int] = ()) -> str:
        """It goes by its main name as last written, and by the type that says most."""
        main, node_id = self._main.get(key, key), self._entity_id(key)
        known = self._nodes.get(node_id, Node(node_id, main, properties={"kind": UNTYPED}))
        about = {"kind": known.properties["kind"] if kind == UNTYPED else kind, "aliases": sorted(self._others[main])}
        self._nodes[node_id] = Node(node_id, name if key == main else known.name, "entity", about)
        self._trace(node_id, time, messages)
        return node_id

    def _mention(self, mention: Mention) -> None:
        if self._main.get(mention.key, mention.key) not in self._material.alive:
            return
        message = self._material.messages[mention.message_id]
        entity = self._entity(mention.key, mention.name, mention.type, message.time, [message.id])
        self._named[message.id][_spaced(mention.key)] = entity
        episode = self._material.episodes.get(message.id)
        source = f"episode:{episode.id}" if episode else f"person:{message.speaker_id}"
        self._edge(source, "mentions", entity, message.time, [message.id])

    def _document(self, sample: DocumentSample) -> None:
        about = {"chat": sample.chat, "link": sample.link}
        document = self._node(Node(f"document:{sample.id}", sample.title, "document", about), sample.time)
        entities = [self._entity(key, name, kind, sample.time) for key, name, kind in sample.entities]
        edges = [(document, "mentions", entity) for entity in entities]
        edges += [(self._entity_id(a), kind, self._entity_id(b)) for a, kind, b in sample.relations if kind != ALIAS]
        parts: list[Part] = [document, *entities, *edges]
        for part in parts:
            self._trace(part, sample.time, ()).documents.add(sample.id)

    def _fact(self, fact: Fact) -> None:
        latest = fact.latest
        about = {
            "kind": fact.kind,
            "speaker": latest.speaker,
            "chat": latest.chat,
            "current": fact.current,
            "pinned": fact.pinned,
            "valid_from": fact.valid_from.isoformat(),
            "valid_to": fact.valid_to and fact.valid_to.isoformat(),
        }
        node = Node(f"fact:{fact.id}", fact.text, "decision" if fact.kind == "decision" else "fact", about)
        for claim in fact.claims:
            said = claim.time, [claim.message_id]
            self._node(node, *said)
            self._edge(self._person(claim.speaker_id, claim.speaker, *said), "knows", node.id, *said)
            if claim.subject_id is not None and claim.subject_id != claim.speaker_id:
                self._edge(node.id, "mentions", self._person(claim.subject_id, claim.subject, *said), *said)
            if episode := self._material.episodes.get(claim.message_id):
                self._edge(f"episode:{episode.id}", "established", node.id, *said)
            for name, entity in self._named[claim.message_id].items():
                if name in _spaced(claim.text):
                    self._edge(node.id, "mentions", entity, *said)

    def _entry(self, listed: Listed) -> None:
        entry, standing = listed.entry, listed.standing
        about = {
            "kind": entry.kind,
            "speaker": entry.source.speaker,
            "chat": entry.source.chat,
            "current": standing.is_current,
            "valid_from": entry.said.isoformat(),
            "valid_to": standing.closed_at and standing.closed_at.isoformat(),
            "read": list(entry.read),
        }
        node = Node(f"entry:{entry.id}", entry.text, "decision" if entry.kind == "decision" else "fact", about)
        for message in entry.sources:
            said = message.time, [message.id]
            self._node(node, *said)
            self._edge(self._person(message.speaker_id, message.speaker, *said), "knows", node.id, *said)
            if episode := self._material.episodes.get(message.id):
                self._edge(f"episode:{episode.id}", "established", node.id, *said)
            for name, entity in self._named[message.id].items():
                if name in _spaced(entry.text):
                    self._edge(node.id, "mentions", entity, *said)
        for earlier in listed.topic.history:
            if earlier.closed_by == entry.id:
                self._edge(node.id, "supersedes", f"entry:{earlier.entry.id}", entry.said, [entry.source.id])

    def _supersessions(self, facts: Sequence[Fact]) -> None:
        """A fact ends at the moment of the claim that replaces it, on the same point or by name."""
        by_time = defaultdict(list)
        for fact in facts:
            for claim in fact.claims:
                by_time[claim.time].append((fact, claim))
        for old in facts:
            for new, claim in by_time[old.valid_to] if old.valid_to else ():
                if claim.slot == old.latest.slot or claim.replaces == normalise(old.latest.value):
                    self._edge(f"fact:{new.id}", "supersedes", f"fact:{old.id}", claim.time, [claim.message_id])


def _spaced(text: str) -> str:
    return f" {' '.join(words(text))} "
