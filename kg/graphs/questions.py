"""From a question in plain English to the operation that answers it."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from kg.errors import NotFoundError
from kg.graphs.core.names import CANDIDATES_SHOWN, AmbiguousNameError
from kg.graphs.index import GraphIndex
from kg.graphs.operations import OPERATIONS
from kg.graphs.queries.search import intent_of
from kg.graphs.results import GraphResult, NextStep, refs

# How sure the reading is: by the question's form, by its intent alone, and with nothing to go on.
BY_FORM, BY_INTENT, BY_DEFAULT = 0.9, 0.5, 0.3
# Longer questions have no simple form, and the patterns would be slow on them.
LONGEST_FORM = 300
POLITE = re.compile(
    r"^(?:please |(?:can|could) you (?:tell|show) me |(?:show|list|find|give)(?: me)? (?=what|which|who|how))+", re.I
)


@dataclass(frozen=True)
class QuestionForm:
    """A way to put a question. The pattern's named groups and `fixed` are the operation's arguments."""

    query_type: str
    operation: str
    pattern: str
    fixed: tuple[tuple[str, object], ...] = ()
    needs: str = ""
    """An edge type. In a graph without it, the question is read in another way."""


_REVERSE, _IMPLEMENTS, _PRICED = ("reverse", True), ("relation", "implements"), ("relation", "has_pricing")
_WHAT = r"(?:what|which|who)(?: \w+){0,2}?"
_EXAMPLE = r"(?:(?!code |cookbook )<provider>(?:'s)? )?(?:code |cookbook )?(?:example|notebook|recipe)s?"
# In "Claude's tool use", the capability is the same whoever's it is.
_WHOSE = r"(?:(?:the )?[\w-]+'s )?"
FORMS = (
    QuestionForm(
        "find_example",
        "examples_of",
        rf"(?:what|which) {_EXAMPLE} (?:does|do) (?:what|the same as) {_WHOSE}<node>(?: does| do)?",
    ),
    QuestionForm(
        "find_example",
        "examples_of",
        rf"(?:what|which) {_EXAMPLE} (?:shows?|demonstrates?|is like|are like) {_WHOSE}<node>",
    ),
    QuestionForm(
        "find_example",
        "examples_of",
        rf"(?:what is )?(?:the )?<provider>(?:'s)? equivalent (?:of|to|for) {_WHOSE}<node>",
    ),
    QuestionForm(
        "find_example",
        "examples_of",
        rf"(?:(?:is|are) there |show me |find )?(?:an? |any )?{_EXAMPLE} (?:of|for) {_WHOSE}<node>",
    ),
    QuestionForm(
        "optimize",
        "related",
        r"(?:\w+ ){0,4}?cheaper (?:than|(?:alternatives?|models?|options?) (?:to|for|than)) <node>",
        (("relation", "cheaper_alternative"), _REVERSE),
        needs="cheaper_alternative",
    ),
    QuestionForm("optimize", "related", "(?:what|how much) does <node> cost", (_PRICED,), needs="has_pricing"),
    QuestionForm("optimize", "related", "(?:what is )?(?:the )?price of <node>", (_PRICED,), needs="has_pricing"),
    QuestionForm(
        "pattern_implementation", "related", rf"{_WHAT} implements? <node>(?: pattern)?", (_IMPLEMENTS, _REVERSE)
    ),
    QuestionForm(
        "pattern_implementation", "related", "where is <node>(?: pattern)? implemented", (_IMPLEMENTS, _REVERSE)
    ),
    QuestionForm(
        "pattern_implementation", "related", "(?:find |show )?implementations? of <node>", (_IMPLEMENTS, _REVERSE)
    ),
    QuestionForm("cross_reference", "related", rf"{_WHAT} (?:does|do) <node> implement", (_IMPLEMENTS,)),
    QuestionForm(
        "cross_reference",
        "related",
        "(?:(?:what|which) )?patterns? (?:are |is )?(?:used )?(?:in|of|by) <node>",
        (_IMPLEMENTS,),
    ),
    QuestionForm("cross_reference", "related", "(?:what|which) patterns? does <node> (?:use|follow)", (_IMPLEMENTS,)),
    QuestionForm(
        "dependency_analysis",
        "impact_analysis",
        rf"{_WHAT} (?:does|do) <node> (?:depend on|rely on|need|require|use)",
        (("direction", "dependencies"),),
    ),
    QuestionForm(
        "dependency_analysis",
        "impact_analysis",
        "(?:what are the )?(?:dependencies|prerequisites) (?:of|for) <node>",
        (("direction", "dependencies"),),
    ),
    QuestionForm(
        "dependency_analysis",
        "impact_analysis",
        rf"{_WHAT} (?:depends? on|rel(?:y|ies) on|needs|requires|uses|calls) <node>",
    ),
    QuestionForm(
        "dependency_analysis",
        "impact_analysis",
        "what (?:would |will )?(?:breaks?|happens?) if (?:i|we) (?:change|remove|delete|drop) <node>",
    ),
    QuestionForm(
        "dependency_analysis",
        "impact_analysis",
        "what (?:would |will )?(?:breaks?|happens?) if <node> (?:changes|fails|goes down|is down|is removed)",
    ),
    QuestionForm(
        "dependency_analysis",
        "impact_analysis",
        "(?:what is the )?(?:impact|dependents) of (?:changing |removing )?<node>",
    ),
    QuestionForm(
        "semantic_search", "similar_to", r"(?:\w+ ){0,3}?(?:similar to|(?:is|are|things|nodes|more) like) <node>"
    ),
    QuestionForm("capability_query", "related", "what (?:can <node> do)", (("relation", "enables"),)),
    QuestionForm(
        "capability_query", "related", "what does <node> (?:enable|support|provide)", (("relation", "enables"),)
    ),
    QuestionForm("capability_query", "related", "(?:what are the )?capabilities of <node>", (("relation", "enables"),)),
    QuestionForm(
        "capability_query",
        "related",
        rf"(?:{_WHAT} (?:supports?|enables?|provides?|offers?)|(?:what|which) (?:model|provider)s? ha(?:s|ve)) <node>",
        (("relation", "enables"), _REVERSE),
    ),
    QuestionForm("code_understanding", "how_does", "what does <node> do"),
    QuestionForm("code_understanding", "how_does", "how (?:does|do) <node> work"),
    QuestionForm("code_understanding", "how_does", "(?:explain|what is the purpose of) <node>"),
    QuestionForm(
        "compare",
        "compare_nodes",
        "(?:compare|(?:what is the )?differences? between) <first> (?:and|with|to|vs.?|versus) <second>",
    ),
    QuestionForm("compare", "compare_nodes", "<first> (?:vs.?|versus) <second>"),
    QuestionForm(
        "trace",
        "trace_path",
        r"(?:\w+ ){0,4}?(?:path|route|connection|link|trace) (?:from|between) <source> (?:to|and) <target>",
    ),
    QuestionForm(
        "trace", "trace_path", "how (?:is|are|does|do) <source> (?:connected|related|linked|connect|relate) to <target>"
    ),
    QuestionForm("trace", "trace_path", "how are <source> and <target> (?:connected|related|linked)"),
    QuestionForm("trace", "provenance", "where (?:does|did) <node> come from"),
    QuestionForm(
        "recommend",
        "alternatives",
        r"(?:\w+ ){0,4}?(?:alternatives? (?:to|for)|instead of|else does|can replace) <node>",
    ),
    QuestionForm(
        "recommend",
        "orchestration",
        "(?:when (?:should|do) (?:i|we) use|when to use|(?:what are the )?trade-?offs of) <node>",
    ),
    QuestionForm(
        "optimize", "optimize_for", "(?:how (?:do|can) (?:i|we) |how to )?optimi[sz]e (?:<goal> )?for <criteria>"
    ),
    QuestionForm("learn", "roadmap", r"(?:\w+ ){0,3}?(?:roadmap|learning path) (?:for|to) <goal>"),
    QuestionForm(
        "learn", "roadmap", "what (?:do|should) (?:i|we) (?:need to )?(?:learn|know) (?:to|for|before) <goal>"
    ),
    QuestionForm(
        "compose_workflow", "compose_for", r"(?:\w+ ){0,4}?(?:workflow|pipeline|plan|steps) (?:for|to|that) <goal>"
    ),
    QuestionForm("create", "want_to", "(?:i|we) (?:want|need|would like) to <goal>"),
    QuestionForm(
        "check_capability",
        "can_it",
        "(?:can (?:it|you|we|i)|is it possible to|does it)(?: handle| support| do)? <capability>",
    ),
    QuestionForm(
        "check_capability",
        "examples_of",
        "(?:can|does) <provider> (?:do|support|handle|have|read|use) <node>",
        needs="publishes",
    ),
    QuestionForm(
        "explore", "critical_components", r"(?:what|which) (?:\w+ ){0,4}(?:critical|important|central)(?: \w+){0,2}"
    ),
    QuestionForm(
        "explore",
        "status",
        r"how (?:many (?:nodes|edges)|big|large)\b.*|what is in (?:it|here|th(?:e|is) graph)|overview|status",
    ),
    QuestionForm("explore", "explore_smart", "(?:explore|what is (?:around|near|connected to|related to)) <node>"),
    QuestionForm("explore", "node", "(?:what is|what are|who is|describe|tell me about) <node>"),
)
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
NODE_PARAMETERS = ("node", "first", "second", "source", "target")


@dataclass(frozen=True)
class ParsedQuestion:
    query_type: str
    operation: str
    arguments: Mapping[str, object]
    confidence: float


@dataclass(frozen=True)
class GraphAnswer:
    reading: ParsedQuestion
    result: GraphResult

    def to_json(self) -> dict[str, Any]:
        return {**vars(self.reading), "result": self.result.to_json()}

    def to_text(self, spell: Callable[[NextStep], str] = str) -> str:
        return (
            f"{self.result.to_text(spell)}\n(Read as {self.reading.operation}, confidence {self.reading.confidence}.)"
        )


def ask(index: GraphIndex, question: str) -> GraphAnswer:
    """Tries each reading, the surest first, until one finds something. Search is the last. It blocks."""
    question = OPERATIONS["search"].parameters[0].check(question)
    empty = None
    for reading in _readings(index, question):
        with suppress(NotFoundError):
            answer = _answer(index, reading)
            if answer.result.focus or answer.result.data.get("candidates") or reading.confidence == BY_FORM:
                return answer
            empty = empty or answer
    intent, _ = intent_of(index, question)
    sure = intent != "general" and BY_INTENTS[intent] == "search"
    reading = ParsedQuestion(
        intent if sure else "semantic_search", "search", {"query": question}, BY_INTENT if sure else BY_DEFAULT
    )
    answer = _answer(index, reading)
    return answer if answer.result.focus else empty or answer


def take_step(index: GraphIndex, step: NextStep) -> GraphAnswer:
    return _answer(index, ParsedQuestion("next_step", step.operation, step.arguments, 1.0))


def _answer(index: GraphIndex, reading: ParsedQuestion) -> GraphAnswer:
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


def _readings(index: GraphIndex, question: str) -> Iterator[ParsedQuestion]:
    text = " ".join(question.replace("’", "'").split()).rstrip("?!. ")
    text = POLITE.sub("", re.sub(r"\b(what|who)'s\b", r"\1 is", text, flags=re.I))
    for form in FORMS if len(text) <= LONGEST_FORM else ():
        if form.needs and not index.graph.edge_kinds([form.needs]).any():
            continue
        if found := re.fullmatch(re.sub(r"<(\w+)>", r"(?P<\1>.+?)", form.pattern), text, re.I):
            arguments = {name: value.strip("\"'“”`") or value for name, value in found.groupdict().items() if value}
            yield ParsedQuestion(form.query_type, form.operation, arguments | dict(form.fixed), BY_FORM)
    intent, _ = intent_of(index, question)
    operation = OPERATIONS[BY_INTENTS[intent]]
    names = [parameter.name for parameter in operation.parameters if parameter.required]
    values = [index.graph.nodes[at].id for at in index.mentioned(text)] if names[0] in NODE_PARAMETERS else [text]
    if operation.name != "search" and text and len(values) >= len(names):
        yield ParsedQuestion(intent, operation.name, dict(zip(names, values, strict=False)), BY_INTENT)
