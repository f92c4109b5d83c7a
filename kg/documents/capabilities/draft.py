"""A capability graph while it is being built. Ids follow from names, so every build gives the same ones."""

import hashlib
from collections.abc import Mapping
from typing import Any

from kg.documents.capabilities.vocabulary import VocabularyTerm
from kg.graphs.core.graph import Graph
from kg.graphs.core.model import Edge, Node
from kg.text import storable

# The owner of the nodes that all providers have in common.
SHARED = "shared"


def node_id(owner: str, type: str, key: str) -> str:
    raw = f"{owner}:{type}:{key.lower().strip()}"
    return hashlib.md5(raw.encode(errors="replace"), usedforsecurity=False).hexdigest()[:16]


class GraphDraft:
    """The capability graph while it is being built."""

    def __init__(self, provider: str) -> None:
        self.provider, self.phase = provider, ""
        self.nodes: dict[str, Node] = {}
        self.edges: dict[tuple[str, str, str], Edge] = {}

    def add(self, type: str, name: str, *, key: str = "", **properties: Any) -> str:
        """Gives its id, which `key` decides where names can repeat. The first of an id stays."""
        own = _filled(properties) | {"provider": self.provider, "phase": self.phase}
        return self._add(Node(node_id(self.provider, type, key or name), storable(name), type, own))

    def share(self, term: VocabularyTerm) -> str:
        """The node is the same in every provider's graph."""
        properties = _filled({"description": term.about, "aliases": list(term.words)})
        key = "_".join(term.name.replace("-", " ").split())
        return self._add(Node(node_id(SHARED, term.type, key), storable(term.name), term.type, properties))

    def _add(self, node: Node) -> str:
        return self.nodes.setdefault(node.id, node).id

    def link(self, source: str, type: str, target: str, /, weight: float = 1.0, **properties: Any) -> None:
        """Of two edges that say the same, the heavier stays."""
        known = self.edges.get((source, type, target))
        if known is None or weight > known.weight:
            self.edges[source, type, target] = Edge(source, target, type, _filled(properties), weight)

    def graph(self) -> Graph:
        return Graph.of(self.provider, self.nodes.values(), self.edges.values())


def _filled(properties: Mapping[str, Any]) -> dict[str, Any]:
    filled = {key: value for key, value in properties.items() if value not in (None, "", [])}
    return {key: storable(value) if isinstance(value, str) else value for key, value in filled.items()}
