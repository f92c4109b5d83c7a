"""The graph engine beside NetworkX, on a generated graph with hubs.

    python -m benchmarks.graphs [--runs 3] [--model FOLDER_OR_NAME]

A cold figure is a whole new process: its start, its imports, reading the SQLite file and the computation. Both sides
read the same file and keep each edge's ends and type. Warm figures come from one process with the graph open.
"""

import argparse
import json
import multiprocessing
import os
import random
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from itertools import accumulate
from pathlib import Path

NODES, EDGES, EDGE_TYPES = 4_828, 676_950, 160
GRAPHS = 62
# The folder holds the large graph, these two, and small ones for the rest.
MIDDLE_SIZES = ((3_284, 48_483), (1_791, 283_166))
SAMPLES, QUERIES = 50, 100
VERBS = "read write parse index stream cache render validate compress schedule encrypt translate search merge sort"
THINGS = """invoice ticket image document table message vector token report archive calendar payment contract
schema audio video graph budget prompt session password order customer article"""
NODE_TYPES = ("capability", "use_case", "pattern", "tool", "limitation", "example", "function", "parameter")
COMMON_EDGE_TYPES = ("depends_on", "enables", "feeds_into", "implements", "relates_to")

PEER = """
import json, random, sqlite3, sys
import networkx as nx
db, graph = sqlite3.connect(sys.argv[3]), nx.DiGraph()
nodes = db.execute("SELECT id, name, type FROM nodes")
graph.add_nodes_from((key, {"name": name, "type": kind}) for key, name, kind in nodes)
graph.add_edges_from((a, b, {"type": kind}) for a, b, kind in db.execute("SELECT source, target, type FROM edges"))
if sys.argv[1] == "pagerank":
    scores = nx.pagerank(graph)
else:
    scores = nx.betweenness_centrality(graph, k=int(sys.argv[2]), seed=random.Random(0))
print(json.dumps({"results": [{"id": key} for key in sorted(scores, key=scores.get, reverse=True)[:20]]}))
"""


def phrase(dice):
    return f"{dice.choice(VERBS.split())} {dice.choice(THINGS.split())}"


def generate(path, nodes, edges, seed):
    """A node's chance to be an edge's end falls with its rank, so a few are joined to most of the others."""
    dice = random.Random(seed)
    ids = [f"{dice.getrandbits(64):016x}" for _ in range(nodes)]
    chances = list(accumulate(rank**-0.7 for rank in range(1, nodes + 1)))
    pairs = {}
    while len(pairs) < edges:
        ends = iter(dice.choices(ids, cum_weights=chances, k=2 * (edges - len(pairs))))
        pairs |= dict.fromkeys(pair for pair in zip(ends, ends, strict=True) if pair[0] != pair[1])
    types = [*COMMON_EDGE_TYPES, *(f"relation_{number}" for number in range(EDGE_TYPES - len(COMMON_EDGE_TYPES)))]
    kinds = dice.choices(types, [1 / rank for rank in range(1, len(types) + 1)], k=edges)
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("CREATE TABLE nodes (id TEXT PRIMARY KEY, name TEXT, type TEXT, properties TEXT)")
        db.execute("CREATE TABLE edges (source TEXT, target TEXT, type TEXT, weight REAL DEFAULT 1)")
        for at, key in enumerate(ids):
            about = json.dumps({"description": f"Can {phrase(dice)}, then {phrase(dice)} and {phrase(dice)}."})
            db.execute(
                "INSERT INTO nodes VALUES (?, ?, ?, ?)", (key, f"{phrase(dice)} {at}", dice.choice(NODE_TYPES), about)
            )
        rows = ((*pair, kind) for pair, kind in zip(pairs, kinds, strict=True))
        db.executemany("INSERT INTO edges (source, target, type) VALUES (?, ?, ?)", rows)


def generate_all(folder):
    small = [(nodes, nodes * 3 // 2) for nodes in range(170, 1600, 24)]
    for number, size in enumerate([(NODES, EDGES), *MIDDLE_SIZES, *small][:GRAPHS]):
        generate(folder / f"graph-{number:02}.db", *size, seed=number)


def cold(arguments, home):
    """Seconds, processor seconds, peak megabytes and the top nodes of one new process."""
    # An installed package has its bytecode ready, so both sides get a place to keep theirs.
    environment = os.environ | {"KITH_HOME": str(home), "PYTHONPYCACHEPREFIX": str(home / "bytecode")}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    start = time.perf_counter()
    with subprocess.Popen([sys.executable, *arguments], stdout=subprocess.PIPE, env=environment) as child:
        printed = child.stdout.read()
        _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"failed: {arguments[:5]}")
    megabytes = usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)
    top = [result["id"] for result in json.loads(printed)["results"]]
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, megabytes, top


def compare_cold(path, home, runs):
    print(
        "| cold | Kith | NetworkX | times faster | in CPU time | Kith's memory | NetworkX's | share | same top 20 |\n"
        + "|---" * 9
        + "|"
    )
    for metric in ("pagerank", "betweenness"):
        ours = ["-m", "adapters.cli", "kg", "centrality", "--metric", metric, "--samples", str(SAMPLES), "--json"]
        sides = (ours, ["-c", PEER, metric, str(SAMPLES)])
        for side in sides:  # On a small graph, to compile the bytecode.
            cold([*side, path.with_name("graph-03.db")], home)
        rounds = [[cold([*side, path], home) for side in sides] for _ in range(runs)]
        (seconds, cpu, memory), (peer_seconds, peer_cpu, peer_memory) = (
            [statistics.median(pair[side][figure] for pair in rounds) for figure in range(3)] for side in (0, 1)
        )
        agreed = len(set(rounds[0][0][-1]) & set(rounds[0][1][-1]))
        print(
            f"| {metric} | {seconds:.2f} s | {peer_seconds:.2f} s | {peer_seconds / seconds:.1f} "
            f"| {peer_cpu / cpu:.1f} | {memory:.0f} MB | {peer_memory:.0f} MB "
            f"| {memory / peer_memory:.2f} | {agreed} |",
            flush=True,
        )


def report_warm(label, catalog, source, name, cases):
    """Each call opens the graph through the catalog, so the check for a changed file is part of the figure."""
    from kg.graphs.operations import OPERATIONS

    times = []
    for arguments in [cases[-1], *cases]:
        start = time.perf_counter()
        OPERATIONS[name].run(catalog.open(source), arguments).to_json()
        times.append((time.perf_counter() - start) * 1000)
    first, *rest = times
    p95 = statistics.quantiles(rest, n=20)[-1]
    print(f"| {label} | {statistics.median(rest):.1f} ms | {p95:.1f} ms | {first:.0f} ms |", flush=True)


def measure_warm(path, home, model):
    from bot.config.schema import EmbeddingSettings
    from kg.graphs.catalog import GraphCatalog
    from kg.search.embedders import load_embedder
    from tests.embedding_models import distilled_model

    embedder = load_embedder([model] if model else [EmbeddingSettings().models[0], *filter(None, [distilled_model()])])
    print(
        f"\nEmbedder: {Path(embedder.name).name if embedder else 'none'}\n\n"
        "| warm | median | p95 | first call |\n|---|---|---|---|"
    )
    catalog, dice = GraphCatalog(home, lambda: embedder), random.Random(1)
    ids = [node.id for node in catalog.open(path).graph.nodes]
    # A tenth of the questions are about the largest hubs.
    nodes = ids[: QUERIES // 10] + dice.sample(ids, QUERIES - QUERIES // 10)
    queries = [{"query": f"{dice.choice(('find a tool to', 'how do I', ''))} {phrase(dice)}"} for _ in nodes]
    report_warm("search", catalog, path, "search", queries)
    report_warm("similar_to", catalog, path, "similar_to", [{"node": node} for node in nodes])
    report_warm("impact_analysis", catalog, path, "impact_analysis", [{"node": node} for node in nodes])
    report_warm("trace_path", catalog, path, "trace_path", [{"source": n, "target": dice.choice(ids)} for n in nodes])
    report_warm(f"search across {GRAPHS} graphs", catalog, path.parent, "search", queries)
    whole = catalog.open(path.parent).graph
    print(f"\nThe {len(whole.members)} graphs hold {len(whole):,} nodes and {whole.edge_count:,} edges.")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--runs", type=int, default=3, help="cold runs of each; the median is shown")
    parser.add_argument("--model", help="the embedding model; by default Kith's, else one distilled from MiniLM")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder, home = Path(scratch, "graphs"), Path(scratch, "home")
        folder.mkdir()
        # A child's peak memory starts from its parent's, so this process stays small until the cold runs are done.
        with multiprocessing.Pool(1) as pool:
            pool.apply(generate_all, (folder,))
        print(f"{NODES:,} nodes, {EDGES:,} edges; {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}\n")
        compare_cold(folder / "graph-00.db", home, options.runs)
        measure_warm(folder / "graph-00.db", home, options.model)


if __name__ == "__main__":
    main()
