"""The one table of what a graph can be asked. The command line, `ask`, chat, model tools, HTTP and MCP all read it."""

import difflib
import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from kg.errors import InputError, NotFoundError
from kg.graphs.core.graph import Graph
from kg.graphs.index import GraphIndex
from kg.graphs.parameters import Parameter, parameters_of
from kg.graphs.queries import (
    abilities,
    analytics,
    contents,
    examples,
    goals,
    scored,
    search,
    selection,
    similarity,
    statements,
    walks,
)
from kg.graphs.results import GraphResult, NextStep
from kg.graphs.validation import validate

ABOUT_A_NODE = ("node", "how_does", "impact_analysis", "similar_to")
STEPS_SUGGESTED = 3


@dataclass(frozen=True)
class Operation:
    """A query, as every way in offers it."""

    group: str
    """`read`, `query` or `analyse`. Only `analyse` may take seconds on a large graph."""
    function: Callable[..., GraphResult]
    description: str
    then: tuple[str, ...] = ABOUT_A_NODE
    """Operations to suggest for the node that the result is about."""

    @property
    def name(self) -> str:
        return self.function.__name__

    @cached_property
    def parameters(self) -> tuple[Parameter, ...]:
        return parameters_of(self.function)

    @property
    def schema(self) -> dict[str, Any]:
        return {
            "type": "object",
            "properties": {parameter.name: parameter.schema for parameter in self.parameters},
            "required": [parameter.name for parameter in self.parameters if parameter.required],
            "additionalProperties": False,
        }

    def run(self, index: GraphIndex, arguments: Mapping[str, object]) -> GraphResult:
        """Checks the arguments and answers. It blocks, and raises `InputError` for what the asker can put right."""
        known = {parameter.name: parameter for parameter in self.parameters}
        given = {name: value for name, value in arguments.items() if value is not None}
        if unknown := given.keys() - known.keys():
            raise InputError(f"{self.name} takes no {min(unknown)!r}; it takes: {', '.join(known) or 'nothing'}")
        if missing := [name for name, parameter in known.items() if parameter.required and name not in given]:
            raise InputError(f"{self.name} needs {' and '.join(missing)}")
        checked = {name: known[name].check(value) for name, value in given.items()}
        subject = next(iter(inspect.signature(self.function).parameters.values()))
        result = self.function(index.graph if subject.annotation is Graph else index, **checked)
        others = [name for name in self.then if name != self.name][:STEPS_SUGGESTED] if result.focus else []
        return replace(result, next_steps=tuple(NextStep(name, {"node": result.focus}) for name in others))


_TABLE = (
    Operation("read", contents.stats, "Count nodes, edges and the faults met while reading."),
    Operation(
        "read",
        contents.status,
        "Show the commonest types, how connected the graph is, and its hubs.",
        ("explore_smart",),
    ),
    Operation("read", contents.nodes, "List nodes.", ("node",)),
    Operation("read", contents.edges, "List edges with their weights and properties."),
    Operation("read", contents.node, "Show one node with its properties and edges."),
    Operation("read", contents.provenance, "Tell where a node came from."),
    Operation(
        "read",
        contents.orchestration,
        "Tell what a node is best for, its trade-offs and what it works with.",
        ("alternatives", "how_does"),
    ),
    Operation("read", scored.dimensions, "List the semantic dimensions, and how many nodes are scored on each."),
    Operation("read", selection.schema, "List the node types, edge types and properties that can be asked about."),
    Operation("query", selection.select, "Select nodes by type, edges and properties; count, rank or compare them."),
    Operation("query", statements.statements, "Quote the observations and facts that have all of a question's words."),
    Operation("query", search.search, "Find nodes by meaning, keywords, links and intent."),
    Operation(
        "query",
        goals.want_to,
        "Find the use cases, capabilities and examples for a goal.",
        ("how_does", "alternatives"),
    ),
    Operation(
        "query",
        abilities.can_it,
        "Tell whether something can be done, with limitations and workarounds.",
        ("how_does", "alternatives"),
    ),
    Operation(
        "query",
        goals.how_does,
        "Explain a node: prerequisites, flow, components, uses and examples.",
        ("impact_analysis", "alternatives", "explore_smart"),
    ),
    Operation(
        "query",
        goals.compose_for,
        "Put capabilities together for a goal, in sequence or in parallel.",
        ("how_does", "alternatives"),
    ),
    Operation("query", goals.roadmap, "Order what a goal needs, prerequisites first.", ("how_does",)),
    Operation(
        "query",
        goals.emergent_capabilities,
        "Find what capabilities achieve only together, and their chains.",
        ("how_does",),
    ),
    Operation(
        "query",
        examples.examples_of,
        "Find the examples of a capability, or of what another example shows.",
        ("node", "similar_to"),
    ),
    Operation("query", similarity.similar_to, "Find nodes like this one."),
    Operation("query", similarity.alternatives, "Find what could take a node's place.", ("orchestration", "how_does")),
    Operation("query", similarity.compare_nodes, "Set two nodes side by side.", ("orchestration", "alternatives")),
    Operation("query", similarity.map_patterns, "Match patterns to the code that implements them, or nearly does."),
    Operation("query", scored.dimension_filter, "Find nodes by their scores on semantic dimensions."),
    Operation(
        "query",
        scored.optimize_for,
        "Rank options and strategies by cost, speed or another aim.",
        ("orchestration", "alternatives"),
    ),
    Operation(
        "query",
        walks.impact_analysis,
        "Find what depends on a node, or what it depends on, with risk scores.",
        ("how_does", "alternatives"),
    ),
    Operation("query", walks.trace_path, "Show how two nodes are connected, along the edges if they allow it."),
    Operation("query", walks.trace_relationship, "Follow one type of edge from a node, as a chain."),
    Operation("query", walks.related, "List the nodes that one type of edge joins to a node."),
    Operation("query", walks.explore_smart, "Show a node's surroundings, stopping at hubs."),
    Operation("analyse", analytics.summary, "Measure density, components, degree and clustering."),
    Operation(
        "analyse",
        analytics.centrality,
        "Rank nodes by PageRank, degree or betweenness.",
        ("impact_analysis", "explore_smart"),
    ),
    Operation(
        "analyse",
        analytics.critical_components,
        "Rank the nodes that the rest relies on most.",
        ("impact_analysis", "alternatives"),
    ),
    Operation("analyse", analytics.communities, "Find groups of nodes that belong together.", ("explore_smart",)),
    Operation("analyse", walks.shortest_path, "Find the path with the fewest edges or the least weight."),
    Operation("analyse", validate, "Check the graph against the validation rules."),
)
OPERATIONS = {operation.name: operation for operation in _TABLE}


def find_operation(name: str) -> Operation:
    """By its name, with hyphens or underscores."""
    key = name.replace("-", "_").lower()
    if key not in OPERATIONS:
        close = difflib.get_close_matches(key[:100], OPERATIONS, n=1)
        cure = f"did you mean {close[0]}?" if close else f"there are: {', '.join(OPERATIONS)}"
        raise NotFoundError(f"{name[:100]!r} is no graph operation; {cure}")
    return OPERATIONS[key]
