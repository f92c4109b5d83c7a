"""The nodes that bear on a question, and what they say."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from bot.graphs.attached import AttachedGraphs
from kg.graphs.core.graph import Graph
from kg.graphs.core.model import DESCRIPTION_KEYS
from kg.graphs.index import GraphIndex
from kg.graphs.parameters import LONGEST_TEXT
from kg.graphs.queries.search import search
from kg.memory.results import Result
from kg.text import one_line
from kg.types.audience import Audience

# Search always has a best match. A node is relevant if it is named, has this share of the words, or is this near.
LEAST_COVERAGE, LEAST_COSINE = 0.5, 0.45
DESCRIPTION_LENGTH, PROPERTY_LENGTH, NAME_LENGTH = 1_000, 120, 80
PROPERTIES, KINDS_OF_EDGE, NEIGHBOURS = 8, 8, 6


@dataclass(frozen=True, slots=True)
class NodeMatch:
    """A node that bears on a question."""

    id: str
    name: str
    type: str
    graph: str
    text: str
    link: str | None
    score: float
    relevant: bool
    shares: Mapping[str, float]


def matches(index: GraphIndex, question: str, count: int) -> list[NodeMatch]:
    """Best first. It blocks."""
    graph, question = index.graph, question[:LONGEST_TEXT]
    fit, named, found = index.match(question), set(index.mentioned(question)), []
    for hit in search(index, question, count, explain=True).data["results"]:
        node = graph.nodes[at := graph.positions[hit["id"]]]
        relevant = bool(
            (at in named and fit.keyword[at] > 0)
            or fit.coverage[at] >= LEAST_COVERAGE
            or (fit.vector is not None and fit.vector[at] >= LEAST_COSINE)
        )
        link = url if isinstance(url := node.properties.get("url"), str) else None
        # Recall counts what suits the question's intent as context.
        shares = {"context" if name == "intent" else name: share for name, share in hit["signals"].items()}
        text = text_of(graph, at)
        found.append(NodeMatch(node.id, node.name, node.type, hit["graph"], text, link, hit["score"], relevant, shares))
    return found


def text_of(graph: Graph, at: int) -> str:
    """Its description, its short properties, and its edges by type."""
    node = graph.nodes[at]
    name = one_line(node.name, NAME_LENGTH)
    lines = [f"{name} ({one_line(node.type, NAME_LENGTH)})"]
    if node.description:
        lines[0] += f": {one_line(node.description, DESCRIPTION_LENGTH)}"
    shown = ((key, _plain(value)) for key, value in node.properties.items() if key.lower() not in DESCRIPTION_KEYS)
    lines += [one_line(f"{key}: {value}", PROPERTY_LENGTH) for key, value in shown if value][:PROPERTIES]
    for adjacency, outward in ((graph.forward, True), (graph.backward, False)):
        others = defaultdict[tuple[str, bool], dict[int, None]](dict)
        for other, edge in zip(*(column.tolist() for column in adjacency.around(at)), strict=True):
            if (directed := not graph.undirected[edge]) or outward:
                others[graph.edge_type(edge), directed][other] = None
        for (kind, directed), nodes in list(others.items())[:KINDS_OF_EDGE]:
            listed = "; ".join(one_line(graph.nodes[other].name, NAME_LENGTH) for other in list(nodes)[:NEIGHBOURS])
            listed += f"; and {len(nodes) - NEIGHBOURS:,} more" * (len(nodes) > NEIGHBOURS)
            arrow = f"—{one_line(kind, NAME_LENGTH)}{'→' if directed else '—'}"
            lines.append(f"{name} {arrow} {listed}" if outward else f"{listed} {arrow} {name}")
    return "\n".join(lines)


def _plain(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(item for item in value if isinstance(item, str))
    return str(value) if isinstance(value, str | int | float) else ""


async def node_results(graphs: AttachedGraphs, audience: Audience, question: str, k: int) -> list[Result]:
    """In the shape that the command line, the API and MCP give out. A node's speaker is its graph."""
    if (index := await graphs.together(audience)) is None:
        return []
    return [
        Result("node", m.id, "", m.graph, None, m.text, m.score, m.relevant, link=m.link, groups=m.shares)
        for m in await graphs.run(matches, index, question, k)
    ]
