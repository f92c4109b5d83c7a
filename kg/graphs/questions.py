"""From a question in plain English to the operation that answers it."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from kg.errors import NotFoundError
from kg.graphs.asking.forms import bare, fitting_forms
from kg.graphs.core.names import CANDIDATES_SHOWN, AmbiguousNameError, is_guessed
from kg.graphs.english import DEGREES
from kg.graphs.index import GraphIndex
from kg.graphs.operations import OPERATIONS
from kg.graphs.queries.search import intent_of
from kg.graphs.results import GraphResult, NextStep, names, refs

# How sure the reading is: every word understood, some by a synonym or a part of a name, the intent alone, and nothing.
BY_FORM, BY_SYNONYM, BY_INTENT, BY_DEFAULT = 0.9, 0.7, 0.5, 0.3
FACTUAL = re.compile(
    rf"(?:what|which|who|whom|whose|when|where|why|how (?:many|much|{'|'.join(DEGREES)}))\b"
    r"(?!.*\b(?:i|we|ways? to|(?:best|good) for)\b)",
    re.I,
)
TO_CONFIRM = re.compile(r"(?:is|are|was|were|does|do|did|has|have|can|could|will) ", re.I)
# Longer questions have no simple form, and the patterns would be slow on them.
LONGEST_FORM = 300
# The operation for each intent, when the question has no known form. Those about nodes need them to be named in it.
BY_INTENTS = {
    "find_tool": "search",
    "check_capability": "can_it",
    "compose_workflow": "compose_for",
    "compare": "compare_nodes",
    "debug": "search",
    "optimize": "optimize_for",
    "learn": "how_does",
    "explore": "explore_smart",
    "trace": "trace_path",
    "recommend": "want_to",
    "create": "want_to",
    "configure": "search",
    "security": "search",
    "general": "search",
}
# With these a question asks for advice, whatever word it starts with.
OPEN_INTENTS = ("compose_workflow", "compare")
STRANGE_SHOWN = 5
NODE_PARAMETERS = ("node", "first", "second", "source", "target")


@dataclass(frozen=True)
class ParsedQuestion:
    """The query that a plain question stands for."""

    query_type: str
    operation: str
    arguments: Mapping[str, object]
    confidence: float


@dataclass(frozen=True)
class GraphAnswer:
    """A plain question's reading and its result."""

    reading: ParsedQuestion
    result: GraphResult

    def to_json(self) -> dict[str, Any]:
        return {**vars(self.reading), "result": self.result.to_json()}

    def to_text(self, spell: Callable[[NextStep], str] = str) -> str:
        return (
            f"{self.result.to_text(spell)}\n(Read as {self.reading.operation}, confidence {self.reading.confidence}.)"
        )


def ask(index: GraphIndex, question: str) -> GraphAnswer:
    """By a set form or in the graph's own terms; else by the question's intent; else it is searched for. It blocks."""
    question = OPERATIONS["search"].parameters[0].check(question)
    text = bare(question)
    if len(text) <= LONGEST_FORM and (answer := _understood(index, text)):
        return answer
    intent, _ = intent_of(index, question)
    factual, empty = _is_factual(index, intent, text), None
    if not factual and (reading := _by_intent(index, intent, text)):
        with suppress(NotFoundError):
            empty = answer_to(index, reading)
            if empty.result.focus or empty.result.data.get("candidates") or "answer" in empty.result.data:
                return empty
    sure = not factual and intent != "general" and BY_INTENTS[intent] == "search"
    reading = ParsedQuestion(
        intent if sure else "semantic_search", "search", {"query": question}, BY_INTENT if sure else BY_DEFAULT
    )
    answer = answer_to(index, reading)
    return _not_understood(index, text, answer) if factual else answer if answer.result.focus else empty or answer


def _is_factual(index: GraphIndex, intent: str, text: str) -> bool:
    """Whether it asks for a fact, which neither a search nor the operation for its intent can give."""
    if TO_CONFIRM.match(text):
        return intent == "general" or BY_INTENTS[intent] not in ("search", "can_it")
    if not FACTUAL.match(text) or intent in OPEN_INTENTS:
        return False
    return intent != "find_tool" or index.match(text).coverage.max(initial=0) < 1


def _understood(index: GraphIndex, text: str) -> GraphAnswer | None:
    from kg.graphs.asking.reading import read

    selection = cache(lambda: read(index, text))
    for form, arguments in fitting_forms(index.graph, text):
        if form.loose and selection():
            continue
        with suppress(NotFoundError):
            answer = answer_to(index, ParsedQuestion(form.query_type, form.operation, arguments, BY_FORM))
            if "whether" not in arguments and any(
                is_guessed(index.graph, str(arguments[key])) for key in NODE_PARAMETERS if key in arguments
            ):
                answer = replace(answer, reading=replace(answer.reading, confidence=BY_DEFAULT))
            # `related` heeds no noun, so it answers only where the whole question asks for the same nodes.
            doubtful = (
                form.operation == "related"
                or answer.reading.confidence < BY_FORM
                or answer.result.data.get("total") == 0
            )
            other = selection() if doubtful else None
            listed = {node["id"] for node in answer.result.data.get("results", ())}
            if not other or listed == {index.graph.nodes[at].id for at in other.nodes}:
                return answer
    if found := selection():
        arguments = {"expression": str(found.expression)}
        return answer_to(
            index, ParsedQuestion("selection", "select", arguments, BY_FORM if found.literal else BY_SYNONYM)
        )
    if not (FACTUAL.match(text) or TO_CONFIRM.match(text)):
        return None
    quoted = answer_to(index, ParsedQuestion("statement", "statements", {"question": text}, BY_SYNONYM))
    return quoted if quoted.result.focus else None


def _not_understood(index: GraphIndex, text: str, searched: GraphAnswer) -> GraphAnswer:
    from kg.graphs.asking.reading import namesakes, strange_words

    strange = strange_words(index, text)[:STRANGE_SHOWN]
    summary = "The graph does not say, or the question was not understood."
    if strange:
        summary = (
            f"The graph does not say: it has no name, type or relation for {', '.join(f'“{w}”' for w in strange)}."
        )
    summary += " These nodes are the nearest." * bool(searched.result.focus)
    if not strange and len(text) <= LONGEST_FORM and (shared := namesakes(index, text))[1]:
        summary = f"“{shared[0]}” fits {names(index.graph, shared[1])}. Ask again with the whole name."
    data = {"answer": "unknown", **searched.result.data}
    result = replace(searched.result, summary=summary, data=data, said=("answer", *searched.result.said))
    return replace(searched, result=result)


def take_step(index: GraphIndex, step: NextStep) -> GraphAnswer:
    return answer_to(index, ParsedQuestion("next_step", step.operation, step.arguments, 1.0))


def answer_to(index: GraphIndex, reading: ParsedQuestion) -> GraphAnswer:
    try:
        return GraphAnswer(reading, OPERATIONS[reading.operation].run(index, reading.arguments))
    except AmbiguousNameError as error:
        candidates = refs(index.graph, error.candidates[:CANDIDATES_SHOWN])
        result = GraphResult(
            f"“{error.name}” fits {len(error.candidates)} nodes. Which one?", {"candidates": candidates}
        )
        key = next(key for key, value in reading.arguments.items() if key in NODE_PARAMETERS and value == error.name)
        steps = tuple(
            NextStep(reading.operation, {**reading.arguments, key: candidate["id"]}) for candidate in candidates
        )
        return GraphAnswer(reading, replace(result, next_steps=steps))


def _by_intent(index: GraphIndex, intent: str, text: str) -> ParsedQuestion | None:
    operation = OPERATIONS[BY_INTENTS[intent]]
    needed = [parameter.name for parameter in operation.parameters if parameter.required]
    values = [index.graph.nodes[at].id for at in index.mentioned(text)] if needed[0] in NODE_PARAMETERS else [text]
    if operation.name == "search" or not text or len(values) < len(needed):
        return None
    return ParsedQuestion(intent, operation.name, dict(zip(needed, values, strict=False)), BY_INTENT)
