"""What is recorded about nodes, by key: their type, their properties, and observations such as `Status: Planned`."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any

import numpy as np

from kg.graphs.core.adjacency import Scores
from kg.graphs.core.graph import Graph
from kg.graphs.core.model import UNPARSED, Node, type_key

Attributes = Mapping[str, Mapping[int, list[Any]]]
"""For each key, the values of each node that has it."""

OBSERVATION = re.compile(r"(\w+(?: \w+){0,2}): +(\S.*)", re.DOTALL)
ITEM_END = re.compile(r"[;|()]|,(?!\d{3}\b)| [-–] ")
AMOUNT = re.compile(r"([$€£¥]?) ?(-?\d+(?:,\d{3})*(?:\.\d+)?) ?([^\d]{0,12})")
CHANGING = ("status", "state", "priority", "severity")
# A model's price is given in two parts.
PRICE_PARTS = ("input", "output")

_key = lru_cache(maxsize=4096)(type_key)


def attributes_of(graph: Graph) -> Attributes:
    found = defaultdict[str, dict[int, list[Any]]](dict)
    for at, node in enumerate(graph.nodes):
        for key, value in recorded(node):
            found[key].setdefault(at, []).append(value)
    return {**found, "type": {at: [node.type] for at, node in enumerate(graph.nodes)}}


def recorded(node: Node) -> Iterator[tuple[str, Any]]:
    pairs = [pair for k, v in node.properties.items() for pair in (v.items() if isinstance(v, dict) else [(k, v)])]
    for key, value in pairs:
        items = value if isinstance(value, list) else [value]
        if key == "observations":
            stated = [(_key(found[1]), found[2]) for item in items if (found := OBSERVATION.fullmatch(str(item)))]
            # Observations are only ever added, so a later status replaces an earlier one.
            yield from (pair for pair in stated if pair[0] not in CHANGING)
            yield from {name: said for name, said in stated if name in CHANGING}.items()
        elif key != UNPARSED:
            yield from ((_key(str(key)), item) for item in items if isinstance(item, str | int | float) and item != "")


def items_of(value: object) -> list[str]:
    """`read,write` is two items, and so is `Done (in May)`. The whole counts as one too."""
    return list(dict.fromkeys(item for part in (str(value), *ITEM_END.split(str(value))) if (item := part.strip())))


def amount(value: object) -> tuple[float, str] | None:
    """A number and its unit. A date is its seconds."""
    if isinstance(value, int | float):
        return (float(value), "") if abs(value) < 1e300 else None
    if found := AMOUNT.fullmatch(str(value).strip()):
        return float(found[2].replace(",", "")), (found[1] + found[3]).casefold()
    with suppress(ValueError, OverflowError):
        time = datetime.fromisoformat(str(value))
        return time.replace(tzinfo=time.tzinfo or UTC).timestamp(), "date"
    return None


def amounts(graph: Graph, attributes: Attributes, key: str, *, highest: bool) -> Scores:
    """Each node's highest or lowest number under a key, and NaN where it has none."""
    numbers = np.full(len(graph), np.nan)
    for at, number in sorted(measured(graph, attributes, key)[1], key=lambda pair: pair[1], reverse=not highest):
        numbers[at] = number
    return numbers


def measured(graph: Graph, attributes: Attributes, key: str) -> tuple[str, list[tuple[int, float]]]:
    """The commonest unit under a key, and the numbers that nodes have in it. Dollars cannot be ranked among euros.

    A number is the node's own, or that of a neighbour whose type is the key, or whose name is `KEY of NUMBER`.
    """
    found = [(at, amount(value)) for at, values in attributes.get(type_key(key), {}).items() for value in values]
    typed, start = graph.of_type(key), f"{key} of ".capitalize()
    for holder, node in enumerate(graph.nodes):
        if typed[holder] or node.name.startswith(start):
            parts = [amount(node.properties.get(part)) for part in PRICE_PARTS]
            own = amount(node.name.removeprefix(start).partition(" (")[0])
            own = (sum(part[0] for part in parts if part), "") if all(parts) else own
            found += [(at, own) for at in graph.neighbours.around(holder)[0].tolist()]
    by_unit = defaultdict[str, list[tuple[int, float]]](list)
    for at, own in found:
        if own:
            by_unit[own[1]].append((at, own[0]))
    return max(by_unit.items(), key=lambda pair: len(pair[1]), default=("", []))
