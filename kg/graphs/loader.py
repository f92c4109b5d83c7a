"""From a path to a graph: a file of any known format, several files that make one graph, or a folder of graphs."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from kg.errors import InputError, NotFoundError
from kg.graphs.core.graph import Graph
from kg.graphs.core.model import Node
from kg.graphs.core.records import Contents, NoGraphError, implied_nodes
from kg.graphs.formats.gexf import read_gexf
from kg.graphs.formats.graphml import read_graphml
from kg.graphs.formats.jsonfiles import read_json
from kg.graphs.formats.npz import read_npz
from kg.graphs.formats.sqlite import Stamp, application_id, read_sqlite, stamp
from kg.graphs.formats.tables import read_csv
from kg.textfiles import open_text

EXAMPLE = "example"
# Text formats are held in memory whole, at several times their size. SQLite files have no limit.
MAX_TEXT_BYTES = 512 << 20
SQLITE_SUFFIXES = (".db", ".sqlite", ".sqlite3")


def _read_xml(path: Path) -> Contents:
    with open_text(path) as text:
        root = re.search(r"<(?:\w+:)?(gexf|graphml)\b", text.read(1 << 16))
    return read_gexf(path) if root and root[1] == "gexf" else read_graphml(path)


READERS: dict[str, Callable[[Path], Contents]] = {
    **dict.fromkeys((".json", ".jsonl", ".ndjson"), read_json),
    **dict.fromkeys((".graphml", ".gexf", ".xml"), _read_xml),
    **dict.fromkeys((".csv", ".tsv"), read_csv),
    ".npz": read_npz,
}
FIRST_CHARACTERS = {"{": read_json, "[": read_json, "<": _read_xml}


def locate(source: str | Path, folder: Path | None = None) -> Path:
    """A path as it stands; else the name of a graph in `folder`; else `example`, which comes with Kith."""
    path = Path(os.path.expanduser(source))  # noqa: PTH111  Path's own raises for a name such as `~draft`.
    if str(source) and os.path.exists(path):  # noqa: PTH110  And this one for a name that is too long.
        return path
    if folder and path.name == str(source) and os.path.isfile(named := folder / f"{source}.db"):  # noqa: PTH113
        return named
    if str(source) == EXAMPLE:
        return Path(__file__).with_name("example.json")
    raise NotFoundError(f"{source}: no such graph file or folder; `{EXAMPLE}` is one to try")


def open_graph(source: str | Path, name: str = "") -> Graph:
    """Reads a file or a folder. It blocks, and the graph does not follow later changes: `GraphCatalog` does that."""
    path = locate(source)
    if path.is_dir():
        graphs, skipped = _discover(path)
        graph = Graph.join(name or path.resolve().name, graphs)
        graph.notes += skipped
        return graph
    return open_parts([path], name)


def open_parts(paths: Sequence[Path], name: str = "", beside: Graph | None = None) -> Graph:
    """One graph from files that each hold some of its nodes, edges or vectors.

    Edges and vectors may refer to nodes of `beside`, the graph that they are to be added to.
    """
    name = name or paths[0].stem
    found = [open_graph(path) if path.is_dir() else _read(path, name) for path in paths]
    if len(found) == 1 and isinstance(found[0], Graph):
        return found[0]
    parts = [_contents(part) if isinstance(part, Graph) else part for part in found]
    if beside is not None:
        parts.append(Contents(beside.format, _referred(beside, parts)))
    if all(part.format == "vectors" for part in parts):
        raise InputError(f"{paths[0]}: it holds only vectors; import it together with the graph that they belong to")
    return _assembled(name, parts)


def _referred(graph: Graph, parts: Sequence[Contents]) -> list[Node]:
    """The nodes of the graph that the parts use and do not define; and for bare triples, the new ends too."""
    defined = {key for part in parts for node in part.nodes for key in (node.id, node.name)}
    ends = [end for part in parts for edge in part.edges for end in (edge.source, edge.target)]
    used = {*ends, *(key for part in parts for key in (*part.vectors, *part.scores))} - defined
    nodes = [node for node in graph.nodes if node.id not in defined and not used.isdisjoint((node.id, node.name))]
    known = {key for node in nodes for key in (node.id, node.name)}
    return nodes + ([] if defined else implied_nodes(end for end in ends if end not in known))


def version(path: Path) -> list[tuple[Path, Stamp]]:
    """Differs whenever opening this path would give another graph."""
    return [(file, stamp(file)) for file in (graph_files(path) if path.is_dir() else [path])]


def graph_files(folder: Path) -> Iterator[Path]:
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for file in (Path(parent, name) for name in sorted(files) if not name.startswith(".")):
            if file.suffix.lower() in (*SQLITE_SUFFIXES, *READERS):
                yield file


def _read(path: Path, name: str) -> Graph | Contents:
    if not path.is_file():
        raise InputError(f"{path}: not a regular file")
    if not (size := path.stat().st_size):
        if path.suffix.lower() == ".jsonl":
            return Contents("mcp")
        raise InputError(f"{path}: the file is empty")
    # SQLite takes a file of one byte for an empty database.
    if size > 1 and application_id(path) is not None:
        return read_sqlite(path, name)
    if size > MAX_TEXT_BYTES:
        raise InputError(f"{path}: larger than {MAX_TEXT_BYTES >> 20} MB; split it, or keep the graph in SQLite")
    reader = READERS.get(path.suffix.lower())
    if reader is None:
        if path.suffix.lower() in SQLITE_SUFFIXES and os.access(path, os.R_OK):
            raise InputError(f"{path}: not a SQLite file")
        with open_text(path) as text:
            reader = FIRST_CHARACTERS.get(text.read(4096).lstrip()[:1], read_csv)
    try:
        return reader(path)
    except NoGraphError as error:
        raise InputError(f"{path}: {error}") from None
    except RecursionError:
        raise InputError(f"{path}: it is nested too deeply") from None


def _contents(graph: Graph) -> Contents:
    return Contents(graph.format, graph.nodes, list(graph.edges()), directed=graph.directed, notes=graph.notes)


def _assembled(name: str, parts: Sequence[Contents]) -> Graph:
    edges = [edge for part in parts for edge in part.edges]
    nodes = [node for part in parts for node in part.nodes]
    known = {key for node in nodes for key in (node.id, node.name)}
    nodes += {node.id: node for part in parts for node in part.implied if node.id not in known}.values()
    nodes = nodes or implied_nodes(end for edge in edges for end in (edge.source, edge.target))
    notes = [note for part in parts for note in part.notes]
    for part in parts:
        if part.format == "vectors":
            nodes, strays = _with_vectors(nodes, part)
            notes += [f"{strays} vectors belong to no node; skipped"] if strays else []
    described = [part for part in parts if part.format != "vectors"]
    directed = bool(edges) or all(part.directed for part in described)
    return Graph.of(name, nodes, edges, directed=directed, format=described[0].format, notes=notes)


def _with_vectors(nodes: list[Node], part: Contents) -> tuple[list[Node], int]:
    """A vector's id may carry a namespace that its node lacks, or the other way round."""
    ids = {node.id for node in nodes}
    keys = {key.partition(":")[2]: key for key in (*part.vectors, *part.scores) if key not in ids}
    keys |= {key: key for key in (*part.vectors, *part.scores)}
    enriched, used = [], set()
    for node in nodes:
        if key := keys.get(node.id) or keys.get(node.id.partition(":")[2] or node.id):
            used.add(key)
            scores = {"dimensions": part.scores[key]} if key in part.scores else {}
            node = replace(node, vector=part.vectors.get(key, node.vector), properties={**node.properties, **scores})
        enriched.append(node)
    return enriched, len(set(keys.values()) - used)


def _discover(folder: Path) -> tuple[list[Graph], list[str]]:
    """Every graph under a folder, and why each other file of a likely kind was passed over."""
    files = list(graph_files(folder))
    stems = Counter(file.with_suffix("") for file in files)
    graphs, skipped = [], []
    beside: dict[Path, dict[str, Contents]] = {}
    for file in files:
        bare = file.with_suffix("")
        name = _name(bare if stems[bare] == 1 and not bare.is_dir() else file, folder)
        try:
            found = _read(file, name)
        except (InputError, OSError) as error:
            skipped.append(f"{error}; skipped")
            continue
        if isinstance(found, Graph):
            graphs.append(found)
        elif found.format != "neo4j" or found.nodes or found.edges:
            beside.setdefault(file.parent, {})[name] = found
    for parent, contents in beside.items():
        parts = {name: contents.pop(name) for name in _parts_of_one(contents)}
        vectors = [part for part in contents.values() if part.format == "vectors"]
        whole = {name: [part] for name, part in contents.items() if part.format != "vectors"}
        if parts:
            taken = {graph.name for graph in graphs} | whole.keys()
            name = _name(parent, folder) if parent != folder else folder.resolve().name
            whole[next(iter(parts)) if len(parts) == 1 or name in taken else name] = list(parts.values())
        graphs += [_assembled(name, [*own, *_vectors_for(own, vectors)]) for name, own in whole.items()]
    if not graphs:
        raise InputError(f"{folder}: no graph in this folder" + (f" ({skipped[0]})" if skipped else ""))
    return sorted(graphs, key=lambda graph: graph.name), skipped


def _name(path: Path, folder: Path) -> str:
    return os.fsencode(path.relative_to(folder).as_posix()).decode(errors="replace")


def _parts_of_one(files: dict[str, Contents]) -> list[str]:
    """Files of nodes alone, files of edges that mostly join nodes described here, and the files that describe those."""
    known = {name: {key for node in part.nodes for key in (node.id, node.name)} for name, part in files.items()}
    node_files = [name for name, part in files.items() if part.nodes and not part.edges]
    parts = set(node_files)
    for name, part in files.items():
        if part.edges and not part.nodes:
            ends = {end for edge in part.edges for end in (edge.source, edge.target)}
            open_ends = ends.difference(*map(known.__getitem__, node_files))
            others = [other for other, keys in known.items() if files[other].format == part.format and open_ends & keys]
            if 2 * len(open_ends.difference(*map(known.__getitem__, others))) < len(ends):
                parts |= {name, *others}
    return [name for name in files if name in parts]


def _vectors_for(parts: Sequence[Contents], vectors: Sequence[Contents]) -> list[Contents]:
    nodes = [node for part in parts for node in part.nodes]
    return [part for part in vectors if _with_vectors(nodes, part)[1] < len({*part.vectors, *part.scores})]
