"""Whether something can be done. Yes needs a node that covers the whole question."""

import re
from typing import Annotated

import numpy as np

from kg.graphs.core import relations as r
from kg.graphs.core.adjacency import best
from kg.graphs.core.attributes import recorded
from kg.graphs.core.graph import Graph
from kg.graphs.core.model import Node
from kg.graphs.core.relations import follow
from kg.graphs.index import GraphIndex
from kg.graphs.parameters import Limit
from kg.graphs.results import GraphResult, refs

CANDIDATES, NEAREST, WORDS_BETWEEN = 200, 3, 3
SENTENCE_END = re.compile(r"[.;!?](?:\s|$)|\n")
DENIAL = re.compile(r"\b(?:not|never|no|cannot|without|unsupported|instead of|todo|planned|future)\b|n't", re.I)
UNBUILT = re.compile(
    r"\W*(?:planned|proposed|draft|to ?do|backlog|idea|future|not (?:yet|started|implemented))\b", re.I
)
GONE = re.compile(r"\W*(?:removed|rejected|cancell?ed|abandoned|dropped|won't)\b", re.I)
PLANS = ("proposal", "plan", "idea")
# What such a node describes is wrong, wanted or merely talked of.
NO_ABILITY = (*r.LIMITATIONS, *r.WORKAROUNDS, "bug", "issue", "risk", "requirement", "person", "episode", "research")
PLANNED = r.RelationTypes.of("planned_for", "will_implement should_implement proposes plans")
SUMMARIES = {
    "yes": "Yes",
    "with_limits": "Yes, with limits",
    "planned": "Not yet, it is planned",
    "no": "No, that is a known limitation",
    "unknown": "The graph does not say",
}


def can_it(
    index: GraphIndex, capability: Annotated[str, "What it should be able to do."], limit: Limit = 5
) -> GraphResult:
    graph, relevance = index.graph, index.match(capability).relevance
    near, wanted = best(relevance, CANDIDATES), _wanted(capability)
    is_limit, is_ability = graph.of_type(*r.LIMITATIONS), graph.of_type(*r.CAPABILITIES, *r.GOALS)
    fit = is_ability | graph.of_type(*r.CODE, *r.RECIPES, *PLANS, "component", "agent")
    fit = fit if is_ability.any() else ~graph.of_type(*NO_ABILITY)
    covering = [at for at in near if fit[at] and wanted and _covers(graph.nodes[at], wanted)]
    # A node of that very name knows better than one that mentions it.
    covering = [at for at in covering if wanted.issubset(_telling(graph.nodes[at].name))] or covering
    covering = [at for at in covering if not GONE.match(_status(graph.nodes[at]))]
    planned = [at for at in covering if _is_planned(graph, at)]
    built = [at for at in covering if at not in planned]
    able = ([at for at in built if is_ability[at]] or built)[:limit]
    stated = [at for at in near if is_limit[at] and wanted and wanted.issubset(_telling(_text(graph.nodes[at])))]
    limits = list(dict.fromkeys(stated + follow(graph, able, r.LIMITED_BY) + _beside(graph, able, r.LIMITATIONS)))
    workarounds = follow(graph, limits + able, r.WORKED_AROUND_BY) + _beside(graph, limits, r.WORKAROUNDS)
    answer = ("with_limits" if limits else "yes") if able else "planned" if planned else "no" if limits else "unknown"
    data = {
        "answer": answer,
        "capabilities": refs(graph, able),
        "planned": refs(graph, planned[:limit]),
        "use_cases": refs(graph, follow(graph, able, r.ENABLES)[:limit]),
        "limitations": refs(graph, limits[:limit]),
        "workarounds": refs(graph, list(dict.fromkeys(workarounds))[:limit]),
        "nearest": refs(graph, near[:NEAREST] if answer == "unknown" else ()),
    }
    focus = next((graph.nodes[at].id for at in able + planned + limits), "")
    return GraphResult(f"{SUMMARIES[answer]}: “{capability}”.", data, focus, said=("answer",))


def _telling(text: str) -> list[str]:
    from kg.graphs import english as en

    return [en.stem(word) for word in en.words_of(text) if word not in en.GRAMMATICAL or word in en.NEGATIONS]


def _wanted(capability: str) -> set[str]:
    from kg.graphs import english as en

    words = _telling(capability)
    return set(words[1:] if words[1:] and words[0] in map(en.stem, en.EMPTY_VERBS) else words)


def _text(node: Node) -> str:
    return f"{node.name}. {node.description}"


def _covers(node: Node, wanted: set[str]) -> bool:
    """By its names and tags, or by its names and words that stand together in a sentence that denies nothing."""
    rest = wanted.difference(_telling(" ".join((node.name, *node.aliases))))
    if rest.issubset(_telling(" ".join(node.listed("keywords", "tags")))) and (rest != wanted or len(rest) == 1):
        return True
    sentences = (_telling(part) for part in SENTENCE_END.split(node.description) if not DENIAL.search(part))
    span = len(rest) + WORDS_BETWEEN
    return any(rest.issubset(words[at : at + span]) for words in sentences for at in range(len(words)))


def _status(node: Node) -> str:
    return next((str(value) for key, value in recorded(node) if key in ("status", "state")), "")


def _is_planned(graph: Graph, at: int) -> bool:
    """An edge outlives the plan that it records, so a status goes first."""
    if status := _status(graph.nodes[at]):
        return bool(UNBUILT.match(status))
    return graph.nodes[at].type.casefold() in PLANS or bool(follow(graph, at, PLANNED))


def _beside(graph: Graph, nodes: list[int], types: tuple[str, ...]) -> list[int]:
    near = graph.neighbours.nodes[graph.neighbours.slots(np.array(nodes, np.intp))]
    return [int(at) for at in near[graph.of_type(*types)[near]]]
