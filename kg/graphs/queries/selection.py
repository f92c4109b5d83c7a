"""Answers that are a set of nodes, its size, a value or a yes, and the schema that they are asked in."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Annotated, Any

import numpy as np

from kg.graphs.core.attributes import amounts, items_of, measured
from kg.graphs.core.expressions import ALL, Expression, call, parse
from kg.graphs.core.graph import Graph
from kg.graphs.core.model import DEFAULT_EDGE_TYPE, DESCRIPTION_KEYS, MEMORY, type_key
from kg.graphs.index import GraphIndex
from kg.graphs.parameters import Limit
from kg.graphs.queries.sets import NodeSets, check_arguments
from kg.graphs.results import NOT_SAID, GraphResult, counted, headline, named_edges, ref, refs
from kg.text import one_line

GRAMMAR = (
    'Sets: node("name"), type("T"), all(), named("*.py"), having("key", "value"), where("key", ">", 3), '
    'follow(set, "edge_type"), shared(set, "edge_type"), most(set, among, "edge_type"), fewest(…), '
    'highest(set, "key"), lowest(…), joined by &, | and -. "<edge_type" goes against the edges, and none takes any. '
    'Around the whole: count(set), holds(set), value(set, "key"), the different values(…), the commonest(…), '
    "sum(…) or average(…)."
)
ANSWERS = {"count": "S", "holds": "S", "value": "ST", "values": "ST", "commonest": "ST", "sum": "ST", "average": "ST"}
VALUES_SHOWN, FEW_VALUES, VALUE_LENGTH = 5, 12, 300


def select(index: GraphIndex, expression: Annotated[str, GRAMMAR], limit: Limit = 100) -> GraphResult:
    graph, sets, whole = index.graph, NodeSets(index), parse(expression)
    chosen, found = nodes_of(whole), answering(sets, whole)
    if not found:
        return GraphResult(NOT_SAID, {"answer": "unknown", "total": 0, "results": []}, said=("answer", "total"))
    if whole.function in ("values", "commonest"):
        return _tally(index, whole, found, limit)
    if whole.function in ("sum", "average"):
        return _totalled(sets, whole, found, limit)
    shown = found[:limit]
    edges = list(dict.fromkeys(sets.support(chosen, sets.mask(shown))))
    data: dict[str, Any] = {"total": len(found), "results": refs(graph, shown)}
    data["edges"] = named_edges(graph, edges[:limit])
    if whole.function == "count":
        summary, data["count"] = f"{len(found):,}.", len(found)
    elif whole.function == "holds":
        summary, data["answer"] = "Yes.", "yes"
    elif whole.function == "value":
        key = type_key(str(whole.arguments[1]))
        values = {at: one_line(", ".join(map(str, index.attributes[key][at])), VALUE_LENGTH) for at in shown}
        data["results"] = [ref(graph, at, value=value) for at, value in values.items()]
        told = (f"{graph.nodes[at].name}, {key.replace('_', ' ')}: {values[at]}" for at in shown[:VALUES_SHOWN])
        summary = "; ".join(told) + f"; and {len(found) - VALUES_SHOWN:,} more" * (len(found) > VALUES_SHOWN)
    else:
        summary = headline(graph, found)
    summary = " ".join([summary, *_caveats(sets, chosen, found, edges)])
    return GraphResult(summary, data, graph.nodes[found[0]].id, said=("total", "count", "answer"))


def _totalled(sets: NodeSets, whole: Expression, found: Sequence[int], limit: int) -> GraphResult:
    graph, key, chosen = sets.graph, str(whole.arguments[1]), nodes_of(whole)
    unit, numbers = _numbers(sets, key)
    parts = [number for at in found for number in numbers[at]]
    total = round(sum(parts) / (len(parts) if whole.function == "average" else 1), 6)
    told = f"{total:,.6f}".rstrip("0").removesuffix(".") + f" {unit}" * bool(unit)
    summary = f"{told}: the {whole.function} of {key.replace('_', ' ')} over {counted(len(found), 'node')}."
    if lacking := int(sets[chosen & call("peers", call("having", key))].sum()) - len(found):
        summary += f" Left out for want of a comparable {key}: {lacking:,}."
    results = [ref(graph, at, value=sum(numbers[at])) for at in found[:limit]]
    data = {whole.function: total, "total": len(found), "results": results}
    summary = " ".join([summary, *_caveats(sets, chosen, found, ())])
    return GraphResult(summary, data, graph.nodes[found[0]].id, said=("total", whole.function))


def _numbers(sets: NodeSets, key: str) -> tuple[str, dict[int, list[float]]]:
    """The commonest unit under a key, and each node's numbers in it. Dates cannot be added up."""
    unit, pairs = measured(sets.graph, sets.index.attributes, key)
    numbers: dict[int, list[float]] = {}
    for at, number in pairs if unit != "date" else ():
        numbers.setdefault(at, []).append(number)
    return unit, numbers


def _tally(index: GraphIndex, whole: Expression, found: Sequence[int], limit: int) -> GraphResult:
    key = type_key(str(whole.arguments[1]))
    held = index.attributes[key]
    holders = defaultdict[str, list[int]](list)
    for at in found:
        for item in dict.fromkeys(item for value in held[at] for item in items_of(value)[1:] or [str(value)]):
            holders[one_line(item, VALUE_LENGTH)].append(at)
    ranked = sorted(holders.items(), key=lambda pair: -len(pair[1]))
    if whole.function == "commonest":
        ranked = [pair for pair in ranked if len(pair[1]) == len(ranked[0][1])]
    first = ranked[: min(limit, FEW_VALUES)]
    told = "; ".join(f"{value} ({len(nodes):,})" for value, nodes in first)
    summary = f"{len(ranked):,}: " * (whole.function == "values") + told + ("; …" if ranked[len(first) :] else ".")
    # Each value comes with a node that has it, by which what it was made from can be traced.
    values = [{"name": v, "count": len(nodes), "as_in": ref(index.graph, nodes[0])} for v, nodes in ranked[:limit]]
    return GraphResult(
        summary, {"total": len(ranked), "values": values}, index.graph.nodes[found[0]].id, said=("total",)
    )


def nodes_of(whole: Expression) -> Expression:
    if whole.function not in ANSWERS:
        return whole
    check_arguments(whole, ANSWERS[whole.function])
    assert isinstance(whole.arguments[0], Expression)
    return whole.arguments[0]


def answering(sets: NodeSets, whole: Expression) -> list[int]:
    """The nodes that the answer is made of. Without any, the graph does not say."""
    found = sets.listed(nodes_of(whole))
    if ANSWERS.get(whole.function) != "ST":
        return found
    key, totalled = str(whole.arguments[1]), whole.function in ("sum", "average")
    held = _numbers(sets, key)[1] if totalled else sets.index.attributes.get(type_key(key), {})
    return [at for at in found if at in held]


def _caveats(sets: NodeSets, chosen: Expression, found: Sequence[int], edges: Sequence[int]) -> list[str]:
    graph, told = sets.graph, []
    arguments: tuple[Any, ...] = chosen.arguments
    if chosen.function in ("most", "fewest"):
        count = sets.counts(arguments[0], arguments[1], arguments[2:])[found[0]]
        told.append(f"{'Each has' if found[1:] else 'It has'} {count:,}.")
    if chosen.function in ("highest", "lowest"):
        unknown = np.isnan(amounts(graph, sets.index.attributes, arguments[1], highest=True)) & sets[arguments[0]]
        if arguments[0] == ALL:
            unknown &= sets[call("peers", chosen)]
        told += [f"Left out for want of a comparable {arguments[1]}: {unknown.sum():,}."] * bool(unknown.any())
    if graph.name == MEMORY:
        told += graph.notes
    if any(part.function == "-" and not str(part.arguments[1]).startswith("node(") for part in chosen.parts()):
        told.append("(This goes by what the graph records. What it lacks may still be so.)")
    if any(graph.undirected[edge] and graph.edge_type(edge) != DEFAULT_EDGE_TYPE for edge in edges):
        told.append("(An edge has no direction, so it may hold either way.)")
    return told


def schema(index: GraphIndex, limit: Limit = 30) -> GraphResult:
    graph = index.graph
    types = Counter(node.type for node in graph.nodes)
    keys = sorted(index.attributes.keys() - {"type", *DESCRIPTION_KEYS}, key=lambda k: (-len(index.attributes[k]), k))
    data = {
        "node_types": dict(types.most_common(limit)),
        "edge_types": _edge_shapes(graph, limit),
        "properties": [{"name": key, "values": _usual(index, key)} for key in keys[:limit]],
    }
    sizes = counted(len(types), "node type"), counted(len(graph.edge_types), "edge type")
    return GraphResult(f"{', '.join(sizes)} and {counted(len(keys), 'property', 'properties')}.", data)


def _edge_shapes(graph: Graph, limit: int) -> list[dict[str, Any]]:
    """The commonest edge types, each between the node types that it joins most often."""
    counts, shapes = np.bincount(graph.kinds, minlength=len(graph.edge_types)), []
    for kind in np.argsort(-counts, kind="stable")[: min(limit, np.count_nonzero(counts))].tolist():
        edges = np.flatnonzero(graph.kinds == kind)
        ends = Counter((graph.nodes[graph.sources[e]].type, graph.nodes[graph.targets[e]].type) for e in edges[:1000])
        (source, target), _ = ends.most_common(1)[0]
        shape = {"source": source, "type": graph.edge_types[kind], "target": target, "count": int(counts[kind])}
        shapes.append(shape | ({"directed": False} if graph.undirected[edges].all() else {}))
    return shapes


def _usual(index: GraphIndex, key: str) -> str:
    """The values of a property that has few, and that several nodes share."""
    values = Counter(str(value) for own in index.attributes[key].values() for value in own)
    usual = [value for value, count in values.most_common(VALUES_SHOWN) if count > 1 and len(value) < 30]
    return " | ".join(usual) if len(values) <= FEW_VALUES else ""
