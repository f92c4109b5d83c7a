"""What types of nodes and edges mean. Graphs spell them in many ways, and state a relation from either end."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np

from kg.graphs.core.graph import Graph
from kg.graphs.core.model import type_key


@dataclass(frozen=True)
class RelationTypes:
    """`a depends_on b` and `b required_by a` say the same: the first type is in `along`, the second in `against`."""

    along: frozenset[str]
    against: frozenset[str]

    @classmethod
    def of(cls, along: str, against: str = "") -> Self:
        return cls(frozenset(along.split()), frozenset(against.split()))

    @property
    def inverse(self) -> "RelationTypes":
        return RelationTypes(self.against, self.along)

    @property
    def types(self) -> frozenset[str]:
        return self.along | self.against

    def __or__(self, other: "RelationTypes") -> "RelationTypes":
        return RelationTypes(self.along | other.along, self.against | other.against)


DEPENDS_ON = RelationTypes.of(
    """depends_on depend_on depends dependent_on has_dependency relies_on requires require needs uses use utilizes
    imports import imports_from calls call invokes extends inherits inherits_from built_on runs_on has_prerequisite
    supplied_by""",
    """required_by used_by needed_by imported_by called_by extended_by inherited_by dependency_of prerequisite_of
    prerequisite_for is_required_by is_used_by used_in is_used_in supplies supplier_of""",
)
ENABLES = RelationTypes.of(
    "enables supports provides has_capability guided_creation", "enabled_by supported_by provided_by"
)
FEEDS_INTO = RelationTypes.of("feeds_into precedes leads_to followed_by flows_to", "follows fed_by")
HAS_COMPONENT = RelationTypes.of("has_component contains includes has_part", "part_of component_of belongs_to")
DEMONSTRATES = RelationTypes.of("demonstrates example_of", "has_example demonstrated_by")
IMPLEMENTS = RelationTypes.of("implements", "implemented_by implemented_in")
IS_TYPE_OF = RelationTypes.of("is_type_of is_a subclass_of instance_of", "has_subtype parent_of")
LIMITED_BY = RelationTypes.of("has_limitation limited_by", "limits limitation_of")
WORKED_AROUND_BY = RelationTypes.of("has_workaround mitigated_by solved_by", "workaround_for mitigates solves")
_ALTERNATIVE = """alternative_to alternative alternative_for has_alternative equivalent_to equivalent_capability
    cheaper_alternative replaces replaced_by can_replace replacement_for substitute substitutes substitute_for
    substitutes_for substituted_by has_substitute interchangeable_with"""
ALTERNATIVE_TO = RelationTypes.of(_ALTERNATIVE, _ALTERNATIVE)
_COMPLEMENT = "complements combines_with works_with"
COMPLEMENTS = RelationTypes.of(_COMPLEMENT, _COMPLEMENT)
AFFECTS = RelationTypes.of("affects causes blocks threatens", "affected_by caused_by blocked_by")

RELATIONS = {
    "depends_on": DEPENDS_ON,
    "enables": ENABLES,
    "feeds_into": FEEDS_INTO,
    "has_component": HAS_COMPONENT,
    "demonstrates": DEMONSTRATES,
    "implements": IMPLEMENTS,
    "is_type_of": IS_TYPE_OF,
    "has_limitation": LIMITED_BY,
    "has_workaround": WORKED_AROUND_BY,
    "alternative_to": ALTERNATIVE_TO,
    "complements": COMPLEMENTS,
    "affects": AFFECTS,
}
SYMMETRIC = frozenset(
    ("alternative_to", "equivalent_to", "similar_to", "conflicts_with", "same_as", *COMPLEMENTS.along)
)

GOALS = ("use_case", "goal", "task")
RECIPES = ("pattern", "workflow", "best_practice", "technique")
PATTERNS = ("pattern", "design_pattern", "best_practice", "technique")
CAPABILITIES = ("capability", "feature", "tool", "command", "skill")
EXAMPLES = ("example", "code_example", "tutorial", "notebook")
CODE = ("code", "function", "class", "method", "module", "file", "script", "code_example")
LIMITATIONS = ("limitation", "constraint")
WORKAROUNDS = ("workaround",)


def named_relation(name: str) -> RelationTypes:
    """A relation of the table with all its spellings, or else just the one edge type."""
    key = type_key(name)
    return RELATIONS.get(key) or RelationTypes(frozenset((key,)), frozenset())


def caveat(graph: Graph) -> str:
    """For the end of an answer that tells which of two nodes does what to the other."""
    if graph.directed and graph.undirected.any():
        return " (Some edges of this graph have no direction, and those may hold either way.)"
    return "" if graph.directed else " (This graph has no direction, so each relation may hold either way.)"


def follow(graph: Graph, nodes: int | Iterable[int], relation: RelationTypes) -> list[int]:
    """The nodes that these stand in the relation to, in the order of the graph's edges."""
    origins = np.array([nodes] if isinstance(nodes, int) else list(nodes), dtype=np.intp)
    found: list[int] = []
    for adjacency, types in ((graph.forward, relation.along), (graph.backward, relation.against)):
        slots = adjacency.slots(origins)
        found += adjacency.nodes[slots[graph.edge_kinds(types)[graph.kinds[adjacency.edges[slots]]]]].tolist()
    return list(dict.fromkeys(found))
