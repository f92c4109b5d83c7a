"""The rules that a sound graph keeps. A rule is a function that yields its findings, and one entry in `RULES`."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal

import numpy as np

from kg.errors import InputError
from kg.graphs.core import relations as r
from kg.graphs.core.graph import Graph
from kg.graphs.core.model import DEFAULT_NODE_TYPE, UNPARSED, folded, type_key
from kg.graphs.parameters import Between
from kg.graphs.queries.analytics import matrix
from kg.graphs.queries.contents import edge_keys
from kg.graphs.results import GraphResult, counted

Severity = Literal["error", "warning", "info"]
SEVERITIES: tuple[Severity, ...] = ("error", "warning", "info")
Findings = Iterator[str]

# Relations in which nothing can come before itself.
ORDERS = (r.DEPENDS_ON, r.HAS_COMPONENT, r.IS_TYPE_OF)
# Functions may call each other.
MAY_CIRCLE = frozenset(("calls", "called_by"))
LONGEST_TYPE_WORDS = 4
LONGEST_NAME = 120
NO_NAME = frozenset(("", "none", "null", "nan", "undefined", "unknown", "n/a"))
ODD_SPACING = re.compile(r"^\s|\s$|\s\s|[\x00-\x1f]")
NAMES_IN_A_FINDING = 6


@dataclass(frozen=True)
class ValidationOptions:
    """What this graph's owner asks of it, beyond the rules' defaults."""

    required: Sequence[str]
    edge_types: Sequence[str]
    min_weight: float


@dataclass(frozen=True)
class ValidationRule:
    """One check of a graph's soundness."""

    id: str
    category: str
    severity: Severity
    description: str
    check: Callable[[Graph, ValidationOptions], Findings]


def _name(graph: Graph, at: Any) -> str:
    node = graph.nodes[at]
    return f"“{node.name[:LONGEST_NAME]}”" + (f" ({node.id})" if node.id != node.name else "")


def _names(graph: Graph, nodes: Sequence[int]) -> str:
    more = f" and {len(nodes) - NAMES_IN_A_FINDING} more" if len(nodes) > NAMES_IN_A_FINDING else ""
    return ", ".join(_name(graph, at) for at in nodes[:NAMES_IN_A_FINDING]) + more


def _edge(graph: Graph, at: Any) -> str:
    return f"{_name(graph, graph.sources[at])} {graph.edge_type(at)} {_name(graph, graph.targets[at])}"


def _circles(graph: Graph, _: ValidationOptions) -> Findings:
    from scipy.sparse.csgraph import connected_components

    for relation in ORDERS if len(graph) else ():
        along, against = (
            graph.edge_kinds(types - MAY_CIRCLE)[graph.kinds] & ~graph.undirected
            for types in (relation.along, relation.against)
        )
        origins = np.concatenate((graph.sources[along], graph.targets[against]))
        ends = np.concatenate((graph.targets[along], graph.sources[against]))
        _count, labels = connected_components(matrix(len(graph), origins, ends), connection="strong")
        groups = defaultdict(list)
        for at in np.flatnonzero(np.bincount(labels)[labels] > 1).tolist():
            groups[labels[at]].append(at)
        yield from (f"these go round in a circle: {_names(graph, group)}" for group in groups.values())


def _orphans(graph: Graph, _: ValidationOptions) -> Findings:
    return (f"{_name(graph, at)} has no edges" for at in np.flatnonzero(graph.degrees == 0))


def _loops(graph: Graph, _: ValidationOptions) -> Findings:
    looping = (graph.sources == graph.targets) & ~graph.edge_kinds(MAY_CIRCLE)[graph.kinds]
    return (f"{_name(graph, graph.sources[at])} {graph.edge_type(int(at))} itself" for at in np.flatnonzero(looping))


def _dangling(graph: Graph, _: ValidationOptions) -> Findings:
    return (f"“{edge.source}” {edge.type} “{edge.target}” has an end that is no node" for edge in graph.dangling)


def _one_sided(graph: Graph, _: ValidationOptions) -> Findings:
    chosen = np.flatnonzero(graph.edge_kinds(r.SYMMETRIC)[graph.kinds] & ~graph.undirected).tolist()
    keys = {at: (graph.sources[at], graph.targets[at], graph.edge_keys[graph.kinds[at]]) for at in chosen}
    stated = set(keys.values())
    return (
        f"{_edge(graph, at)}, but not the other way" for at, (a, b, kind) in keys.items() if (b, a, kind) not in stated
    )


def _namespaces(graph: Graph, _: ValidationOptions) -> Findings:
    spaces = [str(node.properties.get("source_kg", "")) for node in graph.nodes]
    known = set(spaces) - {""}
    for at, (node, space) in enumerate(zip(graph.nodes, spaces, strict=True)):
        prefix = node.id.partition(":")[0]
        if space and prefix in known and prefix != space and ":" in node.id:
            yield f"{_name(graph, at)} has the prefix of {prefix} but came from {space}"
    if len(known) > 1:
        ways = Counter(
            (spaces[graph.positions[edge.source]], spaces[graph.positions[edge.target]])
            for edge in graph.edges(dangling=False)
            if edge.properties.get("source_kg") == "cross_reference"
        )
        for (first, second), count in ways.items():
            if first == second or (count, first) < (ways[second, first], second):
                yield f"{counted(count, 'cross-reference')} from {first} to {second}; they should cross one way only"


def _edge_types(graph: Graph, standard: ValidationOptions) -> Findings:
    allowed = set(map(type_key, standard.edge_types))
    spellings = defaultdict(list)
    for kind, key in zip(graph.edge_types, graph.edge_keys, strict=True):
        spellings[key].append(kind)
        if allowed and key not in allowed:
            yield f"the edge type “{kind}” is not among those allowed"
        elif not allowed and (key in NO_NAME or key.count("_") >= LONGEST_TYPE_WORDS):
            yield f"“{kind[:LONGEST_NAME]}” is a sentence or a blank, not an edge type"
    yield from (f"one edge type is spelt {' and '.join(kinds)}" for kinds in spellings.values() if len(kinds) > 1)


def _repeated_ids(graph: Graph, _: ValidationOptions) -> Findings:
    repeats = Counter(graph.repeated_nodes).items()
    return (f"{_name(graph, graph.positions[key])} is defined {count + 1} times" for key, count in repeats)


def _unparsed(graph: Graph, _: ValidationOptions) -> Findings:
    broken = [_name(graph, at) for at, node in enumerate(graph.nodes) if UNPARSED in node.properties]
    broken += [f"“{edge.source}” {edge.type} “{edge.target}”" for edge in graph.edges(broken=True)]
    return (f"the properties of {item} are not a JSON object" for item in broken)


def _unimplemented(graph: Graph, _: ValidationOptions) -> Findings:
    shown = r.IMPLEMENTS.inverse | r.DEMONSTRATES.inverse
    patterns = np.flatnonzero(graph.of_type(*r.PATTERNS)).tolist()
    return (f"nothing implements the pattern {_name(graph, at)}" for at in patterns if not r.follow(graph, at, shown))


def _undocumented(graph: Graph, _: ValidationOptions) -> Findings:
    return (f"{_name(graph, at)} has no description" for at, node in enumerate(graph.nodes) if not node.description)


def _missing_fields(graph: Graph, standard: ValidationOptions) -> Findings:
    typed = not graph.of_type(DEFAULT_NODE_TYPE).all()
    for at, node in enumerate(graph.nodes):
        missing = [key for key in standard.required if node.properties.get(key) in (None, "", [], {})]
        if missing := ["type"] * (typed and node.type == DEFAULT_NODE_TYPE) + missing:
            yield f"{_name(graph, at)} has no {', '.join(missing)}"


def _weak_edges(graph: Graph, standard: ValidationOptions) -> Findings:
    weak = np.flatnonzero(graph.weights < standard.min_weight)
    return (f"{_edge(graph, at)} has the weight {graph.weights[at]:g}" for at in weak)


def _odd_names(graph: Graph, _: ValidationOptions) -> Findings:
    for at, node in enumerate(graph.nodes):
        if folded(node.name) in NO_NAME:
            yield f"{_name(graph, at)} is a placeholder, not a name"
        elif len(node.name) > LONGEST_NAME:
            yield f"{_name(graph, at)} is longer than {LONGEST_NAME} characters"
        elif ODD_SPACING.search(node.name):
            yield f"{_name(graph, at)} has stray spaces or control characters"


def _twins(graph: Graph, _: ValidationOptions) -> Findings:
    groups = defaultdict(list)
    for at, node in enumerate(graph.nodes):
        groups[graph.origins[at], folded(node.name), type_key(node.type)].append(at)
    return (f"these have one name and type: {_names(graph, group)}" for group in groups.values() if len(group) > 1)


def _repeated_edges(graph: Graph, _: ValidationOptions) -> Findings:
    _keys, firsts, counts = np.unique(edge_keys(graph), return_index=True, return_counts=True)
    repeats = zip(firsts[counts > 1], counts[counts > 1], strict=True)
    return (f"{_edge(graph, at)} is stated {count} times" for at, count in repeats)


RULES = (
    ValidationRule("STR001", "structure", "error", "No circle of dependencies, parts or types.", _circles),
    ValidationRule("STR002", "structure", "warning", "Every node has an edge.", _orphans),
    ValidationRule("STR003", "structure", "warning", "No edge leads from a node to itself.", _loops),
    ValidationRule("CON001", "consistency", "error", "Both ends of every edge exist.", _dangling),
    ValidationRule("CON002", "consistency", "warning", "Symmetric relations are stated both ways.", _one_sided),
    ValidationRule(
        "CON003", "consistency", "warning", "Ids and cross-references keep to their namespaces.", _namespaces
    ),
    ValidationRule("CON004", "consistency", "warning", "Edge types are short, allowed and spelt one way.", _edge_types),
    ValidationRule("CON005", "consistency", "warning", "No id is defined twice.", _repeated_ids),
    ValidationRule("CON006", "consistency", "error", "Properties are valid JSON.", _unparsed),
    ValidationRule("COM001", "completeness", "info", "Every pattern has an implementation.", _unimplemented),
    ValidationRule("COM002", "completeness", "info", "Every node has a description.", _undocumented),
    ValidationRule("QUA001", "quality", "warning", "Nodes have a type and the required properties.", _missing_fields),
    ValidationRule("QUA002", "quality", "info", "No edge is below the least weight.", _weak_edges),
    ValidationRule("QUA003", "quality", "info", "Names are short, tidy and no placeholders.", _odd_names),
    ValidationRule("QUA004", "quality", "warning", "No two nodes have the same name and type.", _twins),
    ValidationRule("QUA005", "quality", "warning", "No edge is stated twice.", _repeated_edges),
)


def _chosen(names: Sequence[str]) -> list[ValidationRule]:
    known = {key.lower() for rule in RULES for key in (rule.id, rule.category)}
    if unknown := [name for name in names if name.lower() not in known]:
        raise InputError(f"{unknown[0]!r} is no rule or category; `kith kg rules` lists them")
    wanted = {name.lower() for name in names}
    return [rule for rule in RULES if wanted & {rule.id.lower(), rule.category}]


def validate(
    graph: Graph,
    only: Annotated[Sequence[str], "Run just these rules or categories."] = (),
    skip: Annotated[Sequence[str], "Leave out these rules or categories."] = (),
    require: Annotated[Sequence[str], "Properties that every node must have."] = (),
    edge_types: Annotated[Sequence[str], "The edge types that are allowed; by default, any."] = (),
    min_weight: Annotated[float, "The least weight that an edge should have."] = 0.1,
    fail_on: Annotated[Literal["error", "warning", "info", "never"], "The mildest severity that fails."] = "error",
    limit: Annotated[int, "How many findings to list for each rule.", Between(1, 10**9)] = 10,
) -> GraphResult:
    standard, skipped = ValidationOptions(require, edge_types, min_weight), _chosen(skip)
    rules = [rule for rule in _chosen(only) or RULES if rule not in skipped]
    counts = dict.fromkeys(SEVERITIES, 0)
    broken = []
    for rule in sorted(rules, key=lambda rule: SEVERITIES.index(rule.severity)):
        findings = rule.check(graph, standard)
        shown = [finding for _, finding in zip(range(limit), findings, strict=False)]
        if count := len(shown) + sum(1 for _ in findings):
            counts[rule.severity] += count
            about = {"rule": rule.id, "severity": rule.severity, "category": rule.category}
            broken.append({**about, "count": count, "findings": shown})
    failing = SEVERITIES[: SEVERITIES.index(fail_on) + 1] if fail_on != "never" else ()
    passed = not any(counts[severity] for severity in failing)
    found = f"{counted(counts['error'], 'error')}, {counted(counts['warning'], 'warning')}, {counts['info']:,} info"
    summary = f"{graph.name} {'passes' if passed else 'fails'}: {found}, from {counted(len(rules), 'rule')}."
    return GraphResult(summary, {"passed": passed, "counts": counts, "violations": broken}, said=("passed", "counts"))
