"""Writing a graph out. A format is a function that yields text, and one entry in `FORMATS`."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from kg.errors import InputError
from kg.graphs.core.graph import Graph
from kg.graphs.formats.cypher import write_cypher
from kg.graphs.formats.gexf import write_gexf
from kg.graphs.formats.graphml import write_graphml
from kg.graphs.formats.jsonfiles import write_json, write_mcp, write_node_link, write_vis
from kg.graphs.formats.page import write_page
from kg.graphs.formats.tables import write_csv, write_edges_csv, write_nodes_csv
from kg.graphs.loader import SQLITE_SUFFIXES
from kg.graphs.writable import create_graph, new_file


@dataclass(frozen=True)
class ExportFormat:
    """A format that graphs can be written in."""

    write: Callable[[Graph], Iterator[str]] | None
    """None for SQLite, which is no text."""
    suffixes: tuple[str, ...] = ()
    keeps_dangling: bool = True


FORMATS = {
    "json": ExportFormat(write_json, (".json",)),
    "node-link": ExportFormat(write_node_link, keeps_dangling=False),
    "graphml": ExportFormat(write_graphml, (".graphml",), keeps_dangling=False),
    "gexf": ExportFormat(write_gexf, (".gexf",), keeps_dangling=False),
    "mcp": ExportFormat(write_mcp, (".jsonl",)),
    "csv": ExportFormat(write_csv, (".csv",)),
    "nodes-csv": ExportFormat(write_nodes_csv),
    "edges-csv": ExportFormat(write_edges_csv),
    "vis": ExportFormat(write_vis, keeps_dangling=False),
    "html": ExportFormat(write_page, (".html", ".htm"), keeps_dangling=False),
    "cypher": ExportFormat(write_cypher, (".cypher", ".cql"), keeps_dangling=False),
    "sqlite": ExportFormat(None, SQLITE_SUFFIXES),
}


def choose_format(name: str, path: Path | None) -> str:
    """The one that is named; else the one that the file's suffix stands for; with no file, JSON."""
    if not name and path:
        name = next((key for key, known in FORMATS.items() if path.suffix.lower() in known.suffixes), "")
        if not name:
            raise InputError(f"{path}: its suffix names no format; give --format, one of {', '.join(FORMATS)}")
    if (name := name or "json") not in FORMATS:
        raise InputError(f"{name!r} is no format; there are: {', '.join(FORMATS)}")
    return name


def export_text(graph: Graph, format: str) -> Iterator[str]:
    if (write := FORMATS[format].write) is None:
        raise InputError(f"the format {format} needs a file to write to")
    return write(graph)


def export_file(graph: Graph, path: Path, format: str, *, overwrite: bool = False) -> None:
    """The file appears whole or not at all."""
    if FORMATS[format].write is None:
        create_graph(path, graph, overwrite=overwrite)
        return
    with new_file(path, overwrite) as draft, draft.open("w", encoding="utf-8", errors="replace", newline="") as file:
        file.writelines(export_text(graph, format))


def neighbourhood(graph: Graph, centre: int, depth: int) -> Graph:
    """The nodes within so many edges of one, and the edges among them."""
    layers = islice(graph.heading("both").layers(centre), depth)
    nodes = [graph.nodes[at] for at in sorted([centre, *(at for layer in layers for at in layer.nodes.tolist())])]
    ids = {node.id for node in nodes}
    edges = (edge for edge in graph.edges(dangling=False) if edge.source in ids and edge.target in ids)
    return Graph.of(graph.name, nodes, edges, directed=graph.directed)
