"""What the parts of a question mean, and how two of them make a larger one."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from kg.graphs.core.expressions import ALL, Expression, call
from kg.graphs.queries.vocabulary import Link

NOTHING = ALL - ALL


@dataclass(frozen=True)
class Noun:
    """A noun phrase: some nodes, and what the phrase says beyond which they are."""

    nodes: Expression = ALL
    cost: float = 0
    role: Link | None = None
    """For `owner` or `methods`: the way to them from whose they are."""
    key: str = ""
    """For `status`: the property."""
    quantifier: str = ""
    """`both`, `but`, `every`, `only`, `no`, `most`, `fewest`, or the sign of a comparison with `number`."""
    parts: tuple["Noun", ...] = ()
    number: float = 0
    somebody: bool = False
    """For `who`, which does not ask for everything that is in a place."""

    @property
    def is_name(self) -> bool:
        return self.nodes.function == "node" and not self.quantifier

    @property
    def is_kind(self) -> bool:
        """Whether it can be narrowed, as `files` can and `Ana` cannot."""
        return not self.quantifier and self.nodes.function not in ("node", "value", "values", "commonest")

    def dearer(self, cost: float) -> "Noun":
        return replace(self, cost=self.cost + cost)


@dataclass(frozen=True)
class Predicate:
    """What is said of a noun. It gives those of the noun's nodes that it is true of."""

    of: Callable[[Noun], Expression]
    cost: float = 0

    def negated(self) -> "Predicate":
        def of(head: Noun) -> Expression:
            # With no noun, what is asked for is of the kind that it is true of.
            true = self.of(head)
            return without(call("peers", true) if head.nodes == ALL else head.nodes, true)

        return Predicate(of, self.cost)


def being(nodes: Expression, cost: float = 0) -> Predicate:
    return Predicate(lambda head: head.nodes & nodes, cost)


def without(nodes: Expression, others: Expression) -> Expression:
    return NOTHING if NOTHING in (nodes, others) else nodes - others


def narrowed(head: Noun, predicate: Predicate, cost: float = 0) -> Noun:
    nodes = predicate.of(head)
    if head.key and nodes.function not in ("value", "values", "commonest"):
        nodes = NOTHING
    return Noun(nodes, head.cost + predicate.cost + cost)


def reached(link: Link, subject: Noun) -> Predicate:
    """True of what the subject leads to over the link."""
    return Predicate(lambda head: _reached(link, subject, head), link.cost + subject.cost)


def _reached(link: Link, subject: Noun, head: Noun) -> Expression:
    if subject.quantifier in ("both", "but"):
        first, second = (_reached(link, part, head) for part in subject.parts)
        return first & second if subject.quantifier == "both" else without(first, second)
    if head.somebody:
        link = replace(link, onward=())
    if link.vague:
        if head.key:
            return _values(head.key, subject)
        if subject.key:
            among = call("peers", subject.nodes) if head.nodes == ALL else head.nodes
            having = {"": head.nodes & subject.nodes, "no": among - subject.nodes}
            return having.get(subject.quantifier, NOTHING)
        if head.role:
            link, head = head.role, Noun()
        elif subject.role:
            link, subject = subject.role.inverse, replace(subject, nodes=ALL)
        elif link.is_any and head.nodes == ALL and not subject.quantifier:
            if not link.onward:
                return NOTHING
            link = replace(link, relations=link.onward)
    if subject.key:
        return NOTHING
    return _quantified(link, subject, head.nodes & link.object)


def _values(key: str, subject: Noun) -> Expression:
    """Of a whole type, the different values are meant; of some nodes, that of each."""
    if subject.quantifier:
        return call("commonest", subject.nodes, key) if subject.quantifier == "most" else NOTHING
    return call("values" if subject.nodes.function in ("all", "type") else "value", subject.nodes, key)


def _quantified(link: Link, subject: Noun, ends: Expression) -> Expression:
    origins, back = subject.nodes & link.subject, link.inverse.relations
    followed = call("follow", origins, *link.relations)
    if link.onward:
        second = call("follow", call("follow", origins, *link.onward), *link.onward)
        followed = followed | second | call("follow", second, *link.onward)
    match subject.quantifier:
        case "":
            return ends & followed
        case "every":
            return ends & call("shared", origins, *link.relations)
        case "only":
            return (ends & followed) - call("follow", call("peers", origins) - origins, *link.relations)
        case "no":
            return (call("peers", call("follow", ALL, *link.relations)) if ends == ALL else ends) - followed
        case "most" | "fewest":
            return call(subject.quantifier, ends, origins, *back)
    return call("counting", ends, origins, subject.quantifier, subject.number, *back)
