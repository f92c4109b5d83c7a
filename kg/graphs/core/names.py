"""Finding the node that a person means."""

import difflib
import re
from collections.abc import Iterator

from kg.errors import InputError, NotFoundError
from kg.graphs.core.graph import Graph
from kg.graphs.core.model import folded

CANDIDATES_SHOWN = 8
ARTICLE = re.compile(r"^(?:the|an?|our|my) ")


class AmbiguousNameError(InputError):
    """Several nodes fit. `candidates` holds their positions."""

    def __init__(self, graph: Graph, name: str, candidates: list[int]) -> None:
        shown = [graph.nodes[at] for at in candidates[:CANDIDATES_SHOWN]]
        listed = "; ".join(f"{node.name} ({node.type}, id {node.id})" for node in shown)
        more = f"; and {len(candidates) - len(shown)} more" if len(candidates) > len(shown) else ""
        super().__init__(" ".join(f"{name!r} fits several nodes, so give an id: {listed}{more}".split()))
        self.name, self.candidates = name, candidates


def find_node(graph: Graph, name: str) -> int:
    """By id, else name or alias, else either without case and punctuation, else its plural, else a part of a name."""
    for found in _candidates(graph, name):
        if len(found) == 1:
            return found[0]
        if found:
            raise AmbiguousNameError(graph, name, sorted(found, key=lambda at: -graph.degrees[at]))
    close = difflib.get_close_matches(folded(name)[:200], graph.named, n=3, cutoff=0.7)
    names = dict.fromkeys(repr(graph.nodes[graph.named[key][0]].name) for key in close)
    cure = f"did you mean {' or '.join(names)}?" if names else "search for it to find its name"
    raise NotFoundError(f"no node of {graph.name} is called {name[:200]!r}; {cure}")


def is_guessed(graph: Graph, name: str) -> bool:
    """Whether it fits only some letters inside a longer word, as `art` does `Chart`."""
    return not any(_candidates(graph, name, guessing=False))


def _candidates(graph: Graph, name: str, *, guessing: bool = True) -> Iterator[list[int]]:
    if name in graph.positions:
        yield [graph.positions[name]]
    key = folded(name)
    fitting = graph.named.get(key, [])
    yield [at for at in fitting if graph.nodes[at].name == name]
    yield fitting
    if not (key := ARTICLE.sub("", key)):
        return
    yield graph.named.get(key, [])
    ids = (
        (node.id, node.id.removeprefix(f"{origin}:")) for node, origin in zip(graph.nodes, graph.origins, strict=True)
    )
    yield [at for at, spellings in enumerate(ids) if key in map(folded, spellings)]
    yield graph.named.get(f"{key}s", []) + graph.named.get(key.removesuffix("s"), [])
    yield sorted({at for other, nodes in graph.named.items() if f" {key} " in f" {other} " for at in nodes})
    inside = re.compile(re.escape(key) if guessing else rf"(?<!\w){re.escape(key)}(?!\w)")
    yield sorted({at for other, nodes in graph.named.items() if inside.search(other) for at in nodes})
