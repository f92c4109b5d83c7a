"""Working out an expression: the nodes that it selects, and the edges that say so."""

import operator
from collections.abc import Callable, Sequence
from fnmatch import fnmatchcase
from functools import partial
from typing import Any

import numpy as np

from kg.errors import InputError, NotFoundError
from kg.graphs.core.adjacency import Indices, Mask, distinct
from kg.graphs.core.attributes import amounts, items_of
from kg.graphs.core.expressions import Expression
from kg.graphs.core.model import folded, type_key
from kg.graphs.core.names import find_node
from kg.graphs.index import GraphIndex

COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}
# Each function's arguments. S is a set of nodes, N a number, X either, and T a text. After * come any number.
SIGNATURES = {
    "all": "",
    "node": "T*",
    "type": "T*",
    "named": "T",
    "having": "T*",
    "where": "TTX",
    "follow": "S*",
    "shared": "S*",
    "peers": "S",
    "every": "SS",
    "most": "SS*",
    "fewest": "SS*",
    "counting": "SSTN*",
    "highest": "ST",
    "lowest": "ST",
    "&": "SS",
    "|": "SS",
    "-": "SS",
}
KINDS: dict[str, Any] = {"S": Expression, "T": str, "N": int | float, "X": Expression | int | float}
ANY_EDGE = ("*", "<*")


class NodeSets:
    """The sets of one graph's nodes. Each expression is worked out once."""

    def __init__(self, index: GraphIndex) -> None:
        self.index, self.graph = index, index.graph
        self._known: dict[Expression, Mask] = {}
        self._functions: dict[str, Callable[..., Mask]] = {
            "all": lambda: np.ones(len(self.graph), bool),
            "node": lambda *names: self.mask([find_node(self.graph, name) for name in names]),
            "type": self.graph.of_type,
            "named": lambda shape: np.array([fnmatchcase(node.name, shape) for node in self.graph.nodes], bool),
            "having": self._having,
            "where": self._where,
            "follow": lambda nodes, *relations: self.mask(self._steps(self[nodes], relations)[1]),
            "shared": self._shared,
            "peers": lambda nodes: self.graph.of_type(*{self.graph.nodes[at].type for at in self.listed(nodes)}),
            "every": lambda nodes, others: self[nodes] & self[others][self[nodes]].all(),
            "most": partial(self._by_count, np.max),
            "fewest": partial(self._by_count, np.min),
            "counting": self._counting,
            "highest": partial(self._by_amount, True),
            "lowest": partial(self._by_amount, False),
            "&": lambda first, second: self[first] & self[second],
            "|": lambda first, second: self[first] | self[second],
            "-": lambda first, second: self[first] & ~self[second],
        }

    def __getitem__(self, expression: Expression) -> Mask:
        if expression not in self._known:
            _check(expression)
            self._known[expression] = self._functions[expression.function](*expression.arguments)
        return self._known[expression]

    def listed(self, expression: Expression) -> list[int]:
        return [int(at) for at in np.flatnonzero(self[expression])]

    def mask(self, nodes: Sequence[int] | Indices) -> Mask:
        found = np.zeros(len(self.graph), bool)
        found[np.asarray(nodes, np.intp)] = True
        return found

    def support(self, expression: Expression, nodes: Mask) -> list[int]:
        """The edges by which these nodes are in the set."""
        arguments: tuple[Any, ...] = expression.arguments
        nodes = nodes & self[expression]
        if expression.function in ("follow", "shared"):
            origins, ends, edges = self._steps(self[arguments[0]], arguments[1:])
            return [*edges[nodes[ends]].tolist(), *self.support(arguments[0], self.mask(origins[nodes[ends]]))]
        if expression.function in ("most", "fewest", "counting"):
            _, ends, edges = self._steps(nodes, arguments[4 if expression.function == "counting" else 2 :])
            return [int(edge) for edge in edges[self[arguments[1]][ends]]]
        if expression.function in ("highest", "lowest"):
            _, ends, edges = self._steps(nodes, ())
            return [*edges[self.graph.of_type(arguments[1])[ends]].tolist(), *self.support(arguments[0], nodes)]
        if expression.function in ("&", "|", "-", "every"):
            return [edge for part in arguments for edge in self.support(part, nodes)]
        return []

    def _steps(self, nodes: Mask, relations: Sequence[str]) -> tuple[Indices, Indices, Indices]:
        """Where each step from these nodes starts and ends, and its edge. One without direction leads both ways."""
        graph = self.graph
        along, against = np.zeros(len(graph.kinds), bool), np.zeros(len(graph.kinds), bool)
        for relation in relations or ANY_EDGE:
            name = relation.removeprefix("<")
            if name.startswith("~"):
                keyed = self.index.edge_keywords.get(folded(name[1:]), [])
                along[keyed] = against[keyed] = True
            else:
                side = along if name == relation else against
                side |= True if name == "*" else graph.edge_kinds([type_key(name)])[graph.kinds]
        both = graph.undirected & (along | against)
        ahead = np.flatnonzero((along | both) & nodes[graph.sources])
        back = np.flatnonzero((against | both) & nodes[graph.targets])
        origins = np.concatenate((graph.sources[ahead], graph.targets[back]))
        return origins, np.concatenate((graph.targets[ahead], graph.sources[back])), np.concatenate((ahead, back))

    def counts(self, nodes: Expression, among: Expression, relations: Sequence[str]) -> Indices:
        """For each of the nodes, how many different ones it leads to."""
        origins, ends, _ = self._steps(self[nodes], relations)
        size, kept = max(len(self.graph), 1), self[among][ends]
        return np.bincount(distinct(origins[kept].astype(np.int64) * size + ends[kept]) // size, minlength=size)

    def _shared(self, nodes: Expression, *relations: str) -> Mask:
        origins, ends, _ = self._steps(self[nodes], relations)
        size = max(len(self.graph), 1)
        reaching = np.bincount(distinct(origins.astype(np.int64) * size + ends) % size, minlength=len(self.graph))
        return np.asarray(reaching == max(self[nodes].sum(), 1))

    def _by_count(self, pick: Callable[..., Any], nodes: Expression, among: Expression, *relations: str) -> Mask:
        if not (counts := self.counts(nodes, among, relations)).any():
            return self.mask([])
        return np.asarray(self[nodes] & (counts == pick(counts[self[nodes]])))

    def _counting(self, nodes: Expression, among: Expression, sign: str, number: float, *relations: str) -> Mask:
        return np.asarray(self[nodes] & _comparison(sign)(self.counts(nodes, among, relations), number))

    def _by_amount(self, highest: bool, nodes: Expression, key: str) -> Mask:
        numbers = amounts(self.graph, self.index.attributes, key, highest=highest)
        known = self[nodes] & ~np.isnan(numbers)
        return known & (numbers == (np.max if highest else np.min)(numbers[known])) if known.any() else known

    def _where(self, key: str, sign: str, bound: Expression | float) -> Mask:
        numbers = amounts(self.graph, self.index.attributes, key, highest=sign.startswith(">"))
        if isinstance(bound, Expression):
            bounds = numbers[self[bound] & ~np.isnan(numbers)]
            bound = float((np.max if sign.startswith(">") else np.min)(bounds)) if len(bounds) else np.nan
        return np.asarray(_comparison(sign)(numbers, bound))

    def _having(self, key: str, *values: str) -> Mask:
        wanted, holders = set(map(folded, values)), self.index.attributes.get(type_key(key), {})
        return self.mask(
            [
                at
                for at, own in holders.items()
                if not wanted or any(folded(item) in wanted for value in own for item in items_of(value))
            ]
        )


def _comparison(sign: str) -> Callable[[Any, Any], Any]:
    if sign not in COMPARISONS:
        raise InputError(f"{sign[:20]!r} is no comparison; there are: {', '.join(COMPARISONS)}")
    return COMPARISONS[sign]


def _check(expression: Expression) -> None:
    if expression.function not in SIGNATURES:
        known = ", ".join(name for name in SIGNATURES if name.isalpha())
        raise NotFoundError(f"{expression.function[:50]!r} gives no set of nodes; these do: {known}")
    check_arguments(expression, SIGNATURES[expression.function])


def check_arguments(expression: Expression, signature: str) -> None:
    given, fixed = expression.arguments, signature.removesuffix("*")
    kinds = fixed.ljust(len(given), "T") if fixed != signature else fixed
    if len(kinds) != len(given) or not all(isinstance(a, KINDS[kind]) for a, kind in zip(given, kinds, strict=True)):
        words = {"S": "a set", "T": "a text", "N": "a number", "X": "a number or a set", "*": "any further texts"}
        raise InputError(f"{expression.function} takes {', '.join(map(words.__getitem__, signature)) or 'nothing'}")
