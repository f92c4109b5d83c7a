"""Set ways to ask for an operation, whatever the graph: `compare X and Y`, `I want to …`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from kg.graphs.core.graph import Graph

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
    loose: bool = False
    """Whether it fits questions that ask for something else too. A reading in the graph's own terms then goes first."""


_REVERSE, _IMPLEMENTS, _PRICED = ("reverse", True), ("relation", "implements"), ("relation", "has_pricing")
_WHAT = r"(?:what|which|who)(?: \w+){0,2}?"
_EXAMPLE = r"(?:(?!code |cookbook )<provider>(?:'s)? )?(?:code |cookbook )?(?:example|notebook|recipe)s?"
# In "Claude's tool use", the capability is the same whoever's it is.
_WHOSE = r"(?:(?:the )?[\w-]+'s )?"
_WHETHER = (("whether", True),)
_SAME = "(?:equivalent|counterpart|version|analog(?:ue)?|name|answer)"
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
    *(
        QuestionForm("find_example", "examples_of", pattern, fixed=_WHETHER, needs="publishes")
        for pattern in (
            rf"(?:what is |is there )?(?:the |an? )?<provider>(?:'s)? {_SAME} (?:of|to|for) {_WHOSE}<node>",
            rf"(?:what is |is there )?(?:the |an? )?{_SAME} (?:of|to|for) {_WHOSE}<node> (?:in|on|for|with) <provider>",
            rf"does <provider> have (?:an? {_SAME} (?:of|to|for)|(?:something|anything) like) {_WHOSE}<node>",
            rf"what does <provider> (?:call|have instead of|use instead of) {_WHOSE}<node>",
            rf"what is {_WHOSE}<node> called (?:in|on|by|at) <provider>",
            rf"how (?:do|can|would) (?:i|we|you) (?:do |get )?{_WHOSE}<node> (?:in|on|with|using) <provider>",
            rf"(?:translate|map|port) {_WHOSE}<node> to <provider>",
        )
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
        "what (?:does|do) <node> (?:depend|rely) on",
        (("direction", "dependencies"),),
    ),
    QuestionForm(
        "dependency_analysis",
        "impact_analysis",
        rf"{_WHAT} (?:does|do) <node> (?:depend on|rely on|need|require|use)",
        (("direction", "dependencies"), ("depth", 1)),
        loose=True,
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
        "(?:what|who) (?:else |indirectly |transitively )?(?:depends|relies) on <node>",
    ),
    QuestionForm(
        "dependency_analysis",
        "impact_analysis",
        rf"{_WHAT} (?:depends? on|rel(?:y|ies) on|needs|requires|uses|calls) <node>",
        (("depth", 1),),
        loose=True,
    ),
    QuestionForm(
        "dependency_analysis",
        "impact_analysis",
        "what (?:would |will )?(?:breaks?|happens?) if (?:i|we) (?:changed?|removed?|deleted?|drop(?:ped)?) <node>",
    ),
    QuestionForm(
        "dependency_analysis",
        "impact_analysis",
        "what (?:would |will )?(?:breaks?|happens?) if <node> "
        "(?:change[sd]|fail(?:s|ed)|(?:goes|went|is) down|(?:is|was|were) removed)",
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
    QuestionForm(
        "dependency_analysis",
        "impact_analysis",
        "what (?:is|(?:would|will) be) (?:affected|impacted) "
        r"(?:by (?:changing|removing|a change to)|if (?:i|we) \w+) <node>",
    ),
    QuestionForm("code_understanding", "how_does", "what is <node> for", loose=True),
    QuestionForm("code_understanding", "how_does", "what does <node> (?:do|stand for|mean)"),
    QuestionForm("code_understanding", "how_does", "how (?:does|do) <node> work"),
    QuestionForm("code_understanding", "how_does", "(?:explain|what is the purpose of) <node>"),
    QuestionForm(
        "compare",
        "compare_nodes",
        "(?:compare|(?:what is the )?differences? between) <first> (?:and|with|to|vs.?|versus) <second>",
    ),
    QuestionForm("compare", "compare_nodes", "how (?:do|are) <first> and <second> (?:differ|different|compare)"),
    QuestionForm(
        "compare", "compare_nodes", "how (?:does|is) <first> (?:differ from|different from|compare to) <second>"
    ),
    QuestionForm("compare", "compare_nodes", "<first> (?:vs.?|versus) <second>"),
    QuestionForm(
        "trace",
        "trace_path",
        r"(?:\w+ ){0,4}?(?:path|route|connection|link|relation(?:ship)?|trace) "
        "(?:from|between) <source> (?:to|and) <target>",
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
        "compose_workflow",
        "compose_for",
        r"(?:\w+ ){0,4}?(?:workflow|pipeline|plan|steps) (?:for|to|that) <goal>",
        loose=True,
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
        "(?:can|does) <provider> (?:do|support|have|offer) <node>",
        fixed=_WHETHER,
        needs="publishes",
    ),
    QuestionForm(
        "check_capability", "examples_of", r"(?:can|does) <provider> <node>", fixed=_WHETHER, needs="publishes"
    ),
    QuestionForm(
        "explore",
        "critical_components",
        r"(?:what|which) (?:\w+ ){0,4}(?:critical|important|central)(?: \w+){0,2}",
        loose=True,
    ),
    QuestionForm(
        "explore",
        "status",
        r"how many (?:nodes|edges|links|connections|relations(?:hips)?)(?: and edges)?"
        r"(?: are(?: there)?| does it have)?"
        r"(?: (?:in|does) th(?:e|is) graph(?: have)?)?|how (?:big|large) is (?:it|th(?:e|is) graph)"
        r"|what is in (?:it|here|th(?:e|is) graph)|overview|status",
        loose=True,
    ),
    QuestionForm(
        "explore",
        "schema",
        "(?:what|which|list)(?: are)?(?: the)? (?:(?:edge|relation(?:ship)?) types|"
        "(?:types|kinds) of (?:edges|relation(?:ship)?s))(?: are there| exist)?|what can i ask|schema",
    ),
    QuestionForm(
        "explore", "explore_smart", "(?:explore|what is (?:around|near|connected to|related to)) <node>", loose=True
    ),
    QuestionForm(
        "explore",
        "node",
        "(?:what is|what are|who is|describe|tell me about|what do (?:we|you) know about) <node>",
        loose=True,
    ),
)


def fitting_forms(graph: Graph, text: str) -> Iterator[tuple[QuestionForm, dict[str, object]]]:
    """Each with its operation's arguments."""
    for form in FORMS:
        if form.needs and not graph.edge_kinds([form.needs]).any():
            continue
        if found := re.fullmatch(re.sub(r"<(\w+)>", r"(?P<\1>.+?)", form.pattern), text, re.I):
            arguments = {name: value.strip("\"'“”`") or value for name, value in found.groupdict().items() if value}
            yield form, arguments | dict(form.fixed)


def bare(question: str) -> str:
    text = " ".join(question.replace("’", "'").split()).rstrip("?!. ")
    return POLITE.sub("", re.sub(r"\b(what|who|where)'?s\b", r"\1 is", text, flags=re.I))
