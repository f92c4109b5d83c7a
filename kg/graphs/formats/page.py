"""A graph as one HTML page that works offline and may load nothing."""

import base64
import hashlib
import html
import json
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from kg.graphs.core.adjacency import best
from kg.graphs.core.graph import Graph
from kg.graphs.results import counted

VIEWER = Path(__file__).parent.parent / "viewer"
# More than this cannot be read, and makes the layout slow. The best connected nodes are kept.
MOST_NODES, MOST_EDGES = 1500, 8000
DESCRIPTION_CHARACTERS = 1000


def write_page(graph: Graph) -> Iterator[str]:
    shown = np.zeros(len(graph), dtype=bool)
    shown[best(graph.degrees, MOST_NODES, ~shown)] = True
    edges = np.flatnonzero(shown[graph.sources] & shown[graph.targets])
    edges = edges[np.linspace(0, len(edges) - 1, min(len(edges), MOST_EDGES)).astype(int)].tolist()
    nodes = [graph.nodes[at] for at in np.flatnonzero(shown)]
    data = {
        "directed": graph.directed,
        "nodes": [
            {
                "id": node.id,
                "name": node.name,
                "type": node.type,
                "description": node.description[:DESCRIPTION_CHARACTERS],
            }
            for node in nodes
        ],
        "edges": [graph.outline(edge) for edge in edges],
    }
    sizes = f"{counted(len(graph), 'node')}, {counted(len(graph.sources), 'edge')}"
    if len(nodes) < len(graph) or len(edges) < len(graph.sources):
        sizes += f"; showing {len(nodes):,} and {len(edges):,}"
    style, renderer, page = ((VIEWER / name).read_text("utf-8") for name in ("page.css", "renderer.js", "page.js"))
    policy = f"default-src 'none'; script-src {_hash(renderer)} {_hash(page)}; style-src {_hash(style)}"
    # With no `<` in it, the data cannot end its element.
    inert = json.dumps(data).replace("<", "\\u003c")
    title = html.escape(graph.name)
    yield f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>{style}</style>
<aside>
<h1>{title}</h1>
<p class="quiet">{sizes}</p>
<input id="search" type="search" placeholder="Find a node" aria-label="Find a node">
<div id="legend" role="group" aria-label="Node types"></div>
<div id="details" aria-live="polite"></div>
</aside>
<main>
<canvas id="canvas" tabindex="0" role="img" aria-label="The graph. Arrow keys move it, + and - zoom."></canvas>
<button id="fit">Show all</button>
</main>
<script id="data" type="application/json">{inert}</script>
<script>{renderer}</script>
<script>{page}</script>
</html>
"""


def _hash(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
