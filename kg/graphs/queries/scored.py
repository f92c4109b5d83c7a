"""Questions about the semantic dimensions."""

import re
from collections import Counter
from collections.abc import Sequence
from statistics import fmean
from typing import Annotated

import numpy as np

from kg.errors import InputError
from kg.graphs.core import relations as r
from kg.graphs.core.adjacency import best
from kg.graphs.core.graph import Graph
from kg.graphs.dimensions import CATALOGUE, known_dimension, scores_of
from kg.graphs.index import GraphIndex
from kg.graphs.parameters import Limit
from kg.graphs.queries.sets import COMPARISONS
from kg.graphs.results import GraphResult, counted, described, ref, rounded

CONDITION = re.compile(r"([^<>=]+)(>=|<=|>|<|=)=?\s*(-?(?:\d+\.?\d*|\.\d+))\s*")

# For each aim: the words that name it, and the dimensions that should be high (+) or low (-).
AIMS = {
    "cost": (
        "cost cheap cheaper price budget money",
        "-pricing_tier +token_efficiency +cache_effectiveness -compute_intensity",
    ),
    "speed": (
        "speed fast faster latency delay quick performance",
        "+latency_sensitivity +streaming_support -compute_intensity",
    ),
    "scale": ("scale throughput volume batch", "+throughput_requirement +batch_suitability -rate_limit_sensitivity"),
    "simplicity": (
        "simplicity simple simpler easy effort",
        "-implementation_complexity -learning_curve -maintenance_burden",
    ),
    "quality": (
        "quality accuracy accurate precision",
        "+extraction_accuracy +analytical_reasoning +instruction_following",
    ),
    "safety": (
        "safety safe security reliability",
        "+idempotency_guarantee +concurrency_safety_level -permission_requirement_level",
    ),
}
GOAL_SHARE = 0.5


def dimensions(graph: Graph) -> GraphResult:
    scores = [scores_of(node) for node in graph.nodes]
    counts = Counter(name for own in scores for name in own)
    listed = [
        {"name": name, "category": CATALOGUE.get(name, "other"), "scored": counts[name]}
        for name in dict.fromkeys([*CATALOGUE, *counts])
    ]
    summary = f"{sum(map(bool, scores)):,} of {counted(len(graph), 'node')} have scores, on {len(counts)} dimensions."
    return GraphResult(summary, {"dimensions": listed})


def dimension_filter(
    graph: Graph,
    conditions: Annotated[Sequence[str], "Conditions that must all hold, such as pricing_tier<=0.3."],
    limit: Limit = 20,
) -> GraphResult:
    scores = [scores_of(node) for node in graph.nodes]
    present = {name for own in scores for name in own}
    tests = []
    for condition in conditions:
        if not (parsed := CONDITION.fullmatch(condition)):
            raise InputError(f"{condition!r} is no condition; write it like 'pricing_tier<=0.3'")
        tests.append((known_dimension(parsed[1].strip(), present), COMPARISONS[parsed[2]], float(parsed[3])))
    judged = [at for at, own in enumerate(scores) if all(name in own for name, _, _ in tests)]
    passed = [at for at in judged if all(holds(scores[at][name], bound) for name, holds, bound in tests)]
    results = [ref(graph, at, scores={name: scores[at][name] for name, _, _ in tests}) for at in passed[:limit]]
    data = {"total": len(passed), "unscored": len(graph) - len(judged), "results": results}
    summary = f"{counted(len(passed), 'node')} with {' and '.join(conditions)}."
    return GraphResult(summary, data, results[0]["id"] if results else "", said=("total",))


def _aims(criteria: str) -> tuple[dict[str, bool], str]:
    """Whether each dimension that the criteria touch should be high, and the words to look for."""
    words = re.findall(r"\w+", criteria.lower())
    wanted: dict[str, bool] = {}
    sought = [criteria]
    for names, signed in AIMS.values():
        if set(names.split()) & set(words):
            wanted |= {name[1:]: name[0] == "+" for name in signed.split()}
            sought.append(names)
    for before, word in zip(["", *words], words, strict=False):
        if word in CATALOGUE:
            wanted[word] = before != "low"
    return wanted, " ".join(sought)


def optimize_for(
    index: GraphIndex,
    criteria: Annotated[str, f"Any of {', '.join(AIMS)}; or a dimension, after `low` if less is better."],
    goal: Annotated[str, "Keep to what serves this goal."] = "",
    limit: Limit = 5,
) -> GraphResult:
    graph = index.graph
    wanted, sought = _aims(criteria)
    fit = np.full(len(graph), np.nan)
    for at, own in enumerate(map(scores_of, graph.nodes)):
        if known := [own[name] if high else 1 - own[name] for name, high in wanted.items() if name in own]:
            fit[at] = fmean(known)
    scored, scores = ~np.isnan(fit), fit
    unscored: list[int] = []
    if goal:
        relevance = index.match(goal).relevance.copy()
        for matched in best(relevance, limit):
            serving = r.follow(graph, matched, r.ENABLES.inverse)
            relevance[serving] = np.maximum(relevance[serving], relevance[matched])
        unscored = best(relevance * ~scored * ~graph.of_type(*r.GOALS, *r.EXAMPLES, *r.LIMITATIONS), limit)
        scores, scored = GOAL_SHARE * relevance + (1 - GOAL_SHARE) * fit, scored & (relevance > 0)
    options = best(scores, limit, scored)
    mentions = index.match(sought).keyword
    strategies = best(mentions, limit)
    data = {
        "dimensions": {name: "high" if high else "low" for name, high in wanted.items()},
        "options": [described(graph, at, score=rounded(scores[at]), fit=rounded(fit[at])) for at in options],
        "unscored": [described(graph, at) for at in unscored],
        "strategies": [described(graph, at, score=rounded(mentions[at])) for at in strategies],
    }
    found = f"{counted(len(options), 'scored option')} and {counted(len(strategies), 'strategy', 'strategies')}"
    first = options + strategies
    return GraphResult(
        f"{found} for “{criteria}”.", data, graph.nodes[first[0]].id if first else "", said=("dimensions",)
    )
