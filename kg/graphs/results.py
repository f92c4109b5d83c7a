"""What an operation gives: plain data for programs, and the same as an outline for people and models."""

import shlex
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from kg.graphs.core.graph import Graph
from kg.text import one_line

BRIEF_CHARACTERS = 200
LONGEST_VALUE = 500
NAMES_SHOWN, NAME_CHARACTERS = 12, 80
NOT_SAID = "The graph does not say."
NODE_FIELDS = ("id", "name", "type", "graph", "description")
EDGE_FIELDS = ("source", "type", "target")
# Details that read well without their key.
LABELS = {"edge_type": "", "direction": ""}


@dataclass(frozen=True)
class NextStep:
    """An operation worth running next."""

    operation: str
    arguments: Mapping[str, object]

    def __str__(self) -> str:
        return " ".join([self.operation, *(f"{key}={shlex.quote(str(v))}" for key, v in self.arguments.items())])


@dataclass(frozen=True)
class GraphResult:
    """What a query found, as data and as text."""

    summary: str
    data: Mapping[str, Any] = field(default_factory=dict)
    focus: str = ""
    """The id of the node that next steps are about."""
    next_steps: tuple[NextStep, ...] = ()
    said: tuple[str, ...] = ("node",)
    """The keys of `data` that the summary tells already."""

    def to_json(self) -> dict[str, Any]:
        steps = [{"operation": step.operation, "arguments": dict(step.arguments)} for step in self.next_steps]
        return {"summary": self.summary, **self.data, "next_steps": steps}

    def to_text(self, spell: Callable[[NextStep], str] = str) -> str:
        lines = [one_line(self.summary), *_outline({k: v for k, v in self.data.items() if k not in self.said}, "")]
        if self.next_steps:
            lines += ["Next:", *(f"  {one_line(spell(step))}" for step in self.next_steps)]
        return "\n".join(lines)


def ref(graph: Graph, at: int, **extras: Any) -> dict[str, Any]:
    """How every result names a node."""
    node = graph.nodes[at]
    return {"id": node.id, "name": node.name, "type": node.type, "graph": graph.origins[at], **extras}


def described(graph: Graph, at: int, **extras: Any) -> dict[str, Any]:
    return ref(graph, at, description=one_line(graph.nodes[at].description, BRIEF_CHARACTERS), **extras)


def refs(graph: Graph, nodes: Iterable[int]) -> list[dict[str, Any]]:
    return [described(graph, at) for at in nodes]


def names(graph: Graph, nodes: Sequence[int]) -> str:
    """For an answer's first line."""
    listed = [one_line(graph.nodes[at].name, NAME_CHARACTERS) for at in nodes[:NAMES_SHOWN]]
    return "; ".join(listed) + f"; and {len(nodes) - NAMES_SHOWN:,} more" * (len(nodes) > NAMES_SHOWN)


def headline(graph: Graph, nodes: Sequence[int]) -> str:
    """An answer that is these nodes. A price's name does not tell it, so its description does."""
    if len(nodes) == 1 and (only := graph.nodes[nodes[0]]).type == "pricing" and only.description:
        return f"{names(graph, nodes)}: {one_line(only.description, BRIEF_CHARACTERS)}"
    return f"{names(graph, nodes)}."


def named_edges(graph: Graph, edges: Iterable[int]) -> list[dict[str, Any]]:
    """The edges that support an answer, with names beside the ids of their ends."""
    ends = (("source_name", graph.sources), ("target_name", graph.targets))
    return [graph.outline(edge) | {key: graph.nodes[side[edge]].name for key, side in ends} for edge in edges]


def rounded(value: Any) -> float:
    """Six significant digits, which is as far as 32-bit vectors and iterated scores can be trusted."""
    return float(f"{float(value):.6g}")


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def _outline(data: Mapping[str, Any], indent: str) -> Iterator[str]:
    for key, value in data.items():
        label = f"{indent}{one_line(key).replace('_', ' ')}:"
        if value is None or value in ([], {}, ""):
            continue
        if _is_flat(value):
            yield f"{label} {_inline(value)}"
            continue
        yield label
        if isinstance(value, Mapping) and not _is_node(value):
            yield from _outline(value, indent + "  ")
        else:
            for item in value if isinstance(value, list) else [value]:
                yield from _item(item, indent + "  ")


def _item(item: Any, indent: str) -> Iterator[str]:
    if not isinstance(item, Mapping):
        yield f"{indent}- {_inline(item)}"
        return
    title, told = _heading(item)
    rest = {key: value for key, value in item.items() if key not in told and value not in (None, "")}
    short = {key: value for key, value in rest.items() if not isinstance(value, list | Mapping) or _is_node(value)}
    details = ", ".join(_detail(key, value) for key, value in short.items())
    about = f": {one_line(item['description'])}" if "description" in told and item.get("description") else ""
    yield f"{indent}- {title}{f' [{details}]' if title and details else details}{about}"
    yield from _outline({key: value for key, value in rest.items() if key not in short}, indent + "    ")


def _detail(key: str, value: Any) -> str:
    if key == "directed" and value is False:
        return "no direction"
    return f"{LABELS.get(key, key.replace('_', ' ') + ' ')}{_inline(value)}"


def _heading(item: Mapping[str, Any]) -> tuple[str, tuple[str, ...]]:
    """What an item's line starts with, and the keys that this tells."""
    if _is_node(item):
        among_several = f", in {item['graph']}" if item["id"].startswith(f"{item['graph']}:") else ""
        return one_line(f"{item['name']} ({item['type']}{among_several})"), NODE_FIELDS
    if item.keys() >= set(EDGE_FIELDS):
        source, target = (item.get(f"{end}_name", item[end]) for end in ("source", "target"))
        line = f"{source} —{item['type']}{'→' if item.get('directed', True) else '—'} {target}"
        return one_line(line), (*EDGE_FIELDS, "source_name", "target_name", "directed")
    return (_inline(item["name"]), ("name",)) if "name" in item else ("", ())


def _is_node(value: Any) -> bool:
    return isinstance(value, Mapping) and all(isinstance(value.get(key), str) for key in NODE_FIELDS[:4])


def _is_flat(value: Any) -> bool:
    if isinstance(value, Mapping):
        return all(isinstance(item, int | float) for item in value.values())
    if isinstance(value, list):
        return all(not isinstance(item, list | Mapping) and len(str(item)) < 40 for item in value)
    return True


def _inline(value: Any) -> str:
    if _is_node(value):
        return one_line(value["name"])
    if isinstance(value, Mapping):
        return ", ".join(f"{one_line(key)} {_inline(item)}" for key, item in value.items())
    if isinstance(value, list):
        return ", ".join(map(_inline, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.3g}" if abs(value) < 100 else f"{value:.1f}"
    return one_line(str(value), LONGEST_VALUE)
