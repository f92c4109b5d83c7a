"""From a goal to what achieves it: capabilities, their limits, their order and what they need first."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from typing import Any

import numpy as np

from kg.graphs.core import relations as r
from kg.graphs.core.adjacency import Mask, best
from kg.graphs.core.graph import Graph
from kg.graphs.core.model import folded
from kg.graphs.core.names import find_node
from kg.graphs.core.relations import follow
from kg.graphs.index import GraphIndex, Match
from kg.graphs.parameters import Goal, Limit, NodeName
from kg.graphs.results import GraphResult, counted, described, named_edges, names, ref, refs

CAPABILITIES_PER_GOAL = 5
EXAMPLES_SHOWN = 3
# A node answers a text if it has half of its terms or is this close in meaning, and is not far behind the best one.
ENOUGH_TERMS, ENOUGH_COSINE, NEAR_THE_BEST = 0.5, 0.55, 0.6
THEN = re.compile(r"\b(?:and )?then\b|\bafter that\b|->|→", re.IGNORECASE)
AND = re.compile(r"[,;]|\band\b", re.IGNORECASE)
MOST_SUBGOALS = 10
EMERGENT_FROM = 2
SHORTEST_CHAIN = 3


def _answers(match: Match, limit: int, among: Mask | None = None) -> list[int]:
    fitting = match.coverage >= ENOUGH_TERMS
    if match.vector is not None:
        fitting |= match.vector >= ENOUGH_COSINE
    relevance = match.relevance
    fitting &= relevance >= NEAR_THE_BEST * relevance.max(initial=0)
    return best(relevance, limit, fitting if among is None else fitting & among)


def _goals(graph: Graph, match: Match, limit: int) -> list[int]:
    return _answers(match, limit, graph.of_type(*r.GOALS)) or _answers(match, limit, graph.of_type(*r.RECIPES))


def _usable(graph: Graph) -> Mask:
    return ~graph.of_type(*r.LIMITATIONS, *r.EXAMPLES, *r.GOALS)


def _examples(graph: Graph, nodes: Sequence[int]) -> list[dict[str, Any]]:
    return refs(graph, follow(graph, nodes, r.DEMONSTRATES.inverse)[:EXAMPLES_SHOWN])


def _first_id(graph: Graph, nodes: Sequence[int]) -> str:
    return graph.nodes[nodes[0]].id if nodes else ""


def want_to(index: GraphIndex, goal: Goal, limit: Limit = 10) -> GraphResult:
    graph, match = index.graph, index.match(goal)
    goals = _goals(graph, match, EXAMPLES_SHOWN)
    usable, is_topic = _usable(graph), graph.of_type(*r.CAPABILITIES, *r.RECIPES)
    direct = [at for at in index.mentioned(goal) if is_topic[at]] + _answers(match, limit, usable)
    enabling = follow(graph, goals, r.ENABLES.inverse) or direct + follow(graph, direct, r.ENABLES.inverse)
    has_them = graph.of_type("provider", "model")
    capabilities = [at for at in dict.fromkeys(enabling) if not has_them[at]][:limit]
    data = {
        "use_cases": refs(graph, goals),
        "capabilities": refs(graph, capabilities),
        "examples": _examples(graph, goals + capabilities),
    }
    found = counted(len(capabilities), "capability", "capabilities")
    listed = f": {names(graph, capabilities)}" * bool(capabilities)
    return GraphResult(f"{found} for “{goal}”{listed}.", data, _first_id(graph, capabilities))


def how_does(graph: Graph, node: NodeName, limit: Limit = 10) -> GraphResult:
    at = find_node(graph, node)
    found = graph.nodes[at]
    parts = {
        "prerequisites": prerequisites(graph, at),
        "fed_by": follow(graph, at, r.FEEDS_INTO.inverse),
        "flow": follow(graph, at, r.FEEDS_INTO),
        "components": follow(graph, at, r.HAS_COMPONENT),
        "enabled_by": follow(graph, at, r.ENABLES.inverse),
        "use_cases": follow(graph, at, r.ENABLES),
        "implements": follow(graph, at, r.IMPLEMENTS),
    }
    data = {
        "node": described(graph, at),
        **{name: refs(graph, nodes[:limit]) for name, nodes in parts.items()},
        "examples": _examples(graph, [at]),
        "best_practices": found.listed("best_practices"),
        # A graph with edge types of its own says in those what a node does.
        "edges": [] if any(parts.values()) else named_edges(graph, graph.forward.around(at)[1][:limit].tolist()),
    }
    return GraphResult(f"{found.name} ({found.type}). {found.description[:500]}{r.caveat(graph)}", data, found.id)


def prerequisites(graph: Graph, at: int) -> list[int]:
    """What a node depends on by its edges, and the nodes that its `prerequisites` property names."""
    listed = []
    for name in graph.nodes[at].listed("prerequisites"):
        known = [graph.positions.get(name), graph.positions.get(f"{graph.origins[at]}:{name}")]
        listed += [other for other in known if other is not None][:1] or graph.named.get(folded(name), [])[:1]
    return [other for other in dict.fromkeys(follow(graph, at, r.DEPENDS_ON) + listed) if other != at]


def _plan(index: GraphIndex, goal: str) -> tuple[list[int], list[list[int]], list[str]]:
    """The use cases that fit, the capabilities of each phase of the goal, and the parts that nothing fits."""
    graph = index.graph
    goals: list[int] = []
    phases, unmatched = [], []
    for phase in THEN.split(goal)[:MOST_SUBGOALS]:
        # "Search and rescue" may be one thing, if a node has all its words.
        whole = index.match(phase).coverage.max(initial=0) == 1
        chosen = []
        for part in filter(None, map(str.strip, [phase] if whole else AND.split(phase)[:MOST_SUBGOALS])):
            match = index.match(part)
            fitting = _goals(graph, match, 1)
            goals += fitting
            enabling = follow(graph, fitting, r.ENABLES.inverse)[:CAPABILITIES_PER_GOAL]
            found = enabling or _answers(match, 1, _usable(graph))
            chosen += found
            unmatched += [] if found else [part]
        phases.append(chosen)
    return list(dict.fromkeys(goals)), [phase for phase in phases if phase], unmatched


def _stages(before: dict[int, set[int]]) -> tuple[list[list[int]], list[int]]:
    """Nodes in rounds, each after all that come before it; and those left over by a circle."""
    waiting = {node: len(earlier) for node, earlier in before.items()}
    after: dict[int, list[int]] = {node: [] for node in before}
    for node, earlier in before.items():
        for other in earlier:
            after[other].append(node)
    stages, ready = [], [node for node, count in waiting.items() if not count]
    while ready:
        stages.append(ready)
        ready = []
        for node in (later for done in stages[-1] for later in after[done]):
            waiting[node] -= 1
            if not waiting[node]:
                ready.append(node)
    return stages, [node for node, count in waiting.items() if count]


def _order(graph: Graph, phases: list[list[int]]) -> dict[int, set[int]]:
    """For each capability, those that come before it: in an earlier phase, or feeding into it."""
    before: dict[int, set[int]] = {}
    for phase in phases:
        before |= {node: set(before) for node in phase if node not in before}
    for node, earlier in before.items():
        earlier.update(other for other in follow(graph, node, r.FEEDS_INTO.inverse) if other in before)
        earlier.discard(node)
    return before


def _staged(graph: Graph, stages: list[list[int]]) -> list[dict[str, Any]]:
    return [described(graph, node, step=step) for step, nodes in enumerate(stages, 1) for node in nodes]


def compose_for(index: GraphIndex, goal: Goal) -> GraphResult:
    graph = index.graph
    goals, phases, unmatched = _plan(index, goal)
    before = _order(graph, phases)
    stages, circular = _stages(before)
    pattern = "sequential" if any(before.values()) else "parallel"
    needed = [other for node in before for other in prerequisites(graph, node) if other not in before]
    data = {
        "pattern": pattern if before else None,
        "use_cases": refs(graph, goals),
        "capabilities": _staged(graph, [*stages, circular]),
        "dependencies": refs(graph, dict.fromkeys(needed)),
        "examples": _examples(graph, [*goals, *before]),
        "unmatched": unmatched,
    }
    found = f"A {pattern} plan of {counted(len(before), 'capability', 'capabilities')}" if before else "No plan"
    return GraphResult(f"{found} for “{goal}”.", data, _first_id(graph, list(before)), said=("pattern",))


def roadmap(index: GraphIndex, goal: Goal, limit: Limit = 50) -> GraphResult:
    graph = index.graph
    goals, phases, unmatched = _plan(index, goal)
    before = _order(graph, phases)
    pending = list(before)
    while pending:
        node = pending.pop()
        for needed in prerequisites(graph, node):
            before[node].add(needed)
            if needed not in before:
                before[needed] = set()
                pending.append(needed)
    stages, circular = _stages(before)
    data = {
        "use_cases": refs(graph, goals),
        "steps": _staged(graph, stages)[:limit],
        "circular": refs(graph, circular[:limit]),
        "unmatched": unmatched,
    }
    summary = f"{counted(len(before), 'thing')} to learn for “{goal}”, in {counted(len(stages), 'step')}."
    return GraphResult(summary, data, _first_id(graph, stages[0] if stages else circular))


def emergent_capabilities(graph: Graph, limit: Limit = 5) -> GraphResult:
    goals = np.flatnonzero(graph.of_type(*r.GOALS)).tolist()
    enabling = {goal: follow(graph, goal, r.ENABLES.inverse) for goal in goals}
    emergent = sorted((goal for goal in goals if len(enabling[goal]) >= EMERGENT_FROM), key=lambda g: -len(enabling[g]))
    together = Counter(pair for goal in emergent for pair in combinations(sorted(enabling[goal]), 2))
    data = {
        "patterns": [
            ref(graph, goal, capabilities=[ref(graph, at) for at in enabling[goal]]) for goal in emergent[:limit]
        ],
        "combinations": [
            {"first": ref(graph, first), "second": ref(graph, second), "count": count}
            for (first, second), count in together.most_common(limit)
        ],
        "chains": [
            {"length": len(chain), "nodes": [ref(graph, at) for at in chain]} for chain in _chains(graph, limit)
        ],
    }
    summary = f"{counted(len(emergent), 'use case')} from {EMERGENT_FROM} or more capabilities together."
    return GraphResult(summary, data, _first_id(graph, emergent))


def _chains(graph: Graph, limit: int) -> list[list[int]]:
    """The longest run of `feeds_into` edges that ends at each last node. Runs through a circle have no length."""
    feeds = graph.edge_kinds(r.FEEDS_INTO.types)[graph.kinds]
    members = np.union1d(graph.sources[feeds], graph.targets[feeds]).tolist()
    before = {node: set(follow(graph, node, r.FEEDS_INTO.inverse)) - {node} for node in members}
    stages, _ = _stages(before)
    depth = {node: at for at, stage in enumerate(stages) for node in stage}
    inner = set().union(*(before[node] for node in depth))
    ends = [node for stage in reversed(stages[SHORTEST_CHAIN - 1 :]) for node in stage if node not in inner]
    chains = []
    for end in ends[:limit]:
        chain = [end]
        while before[chain[-1]]:
            chain.append(max(sorted(before[chain[-1]]), key=depth.__getitem__))
        chains.append(chain[::-1])
    return chains
