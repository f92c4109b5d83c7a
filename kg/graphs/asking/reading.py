"""The likeliest reading of a question, as an expression for `select`."""

from dataclasses import dataclass

from kg.errors import InputError
from kg.graphs import english as en
from kg.graphs.asking.grammar import Grammar
from kg.graphs.core.expressions import Expression, call
from kg.graphs.core.names import CANDIDATES_SHOWN
from kg.graphs.index import GraphIndex
from kg.graphs.parameters import LONGEST_TEXT
from kg.graphs.queries.selection import ANSWERS, answering
from kg.graphs.queries.sets import NodeSets
from kg.graphs.queries.vocabulary import GUESS, SLIGHT, SYNONYM, Vocabulary

MOST_WORDS, MOST_TRIED = 30, 30


@dataclass(frozen=True)
class Selection:
    """A reading, and the nodes that answer it. With none, the question was understood and the graph does not say."""

    expression: Expression
    nodes: list[int]
    literal: bool
    """Whether every word was taken as the graph spells it, with no synonym and no part of a name."""


def read(index: GraphIndex, question: str) -> Selection | None:
    """Of readings that are about as likely, the first that the graph can answer."""
    words = tuple(en.words_of(en.plainly(question)))
    if not 0 < len(words) <= MOST_WORDS:
        return None
    sets, unanswered, least = NodeSets(index), None, None
    for expression, cost in Grammar(index.derived(Vocabulary), question).readings(words)[:MOST_TRIED]:
        # A bare name asks what that node is. A yes is not looked for among the less likely readings.
        leeway = SLIGHT + (SYNONYM if expression.function == "holds" else GUESS)
        if expression.function == "node" or (least is not None and cost > least + leeway):
            break
        if len(str(expression)) > LONGEST_TEXT:
            continue
        try:
            found = Selection(expression, answering(sets, expression), cost < SYNONYM)
        except InputError:
            continue
        if words[0] in ("who", "whom") and found.nodes:
            if (somebody := _without_things(sets, found)) is None:
                continue
            found = somebody
        if found.nodes:
            return found
        if unanswered is None:
            unanswered, least = found, cost
    return unanswered


def _without_things(sets: NodeSets, found: Selection) -> Selection | None:
    """Whom Luis manages are people, though he leads a project too. None if the reading finds only things."""
    graph, whole = sets.graph, found.expression
    if graph.of_type(*en.NOBODY)[found.nodes].all():
        return None
    things = graph.of_type(*en.NOBODY, *en.THINGS)
    kept = [at for at in found.nodes if not things[at]]
    if whole.function in ANSWERS or len(kept) == len(found.nodes):
        return found
    if not kept:
        # `Who uses Postgres?` may well mean projects, but no synonym is stretched to reach them.
        return None if sets.index.derived(Vocabulary).people and not found.literal else found
    kinds = dict.fromkeys(graph.nodes[at].type for at in kept)
    return Selection(call("type", *kinds) & whole, kept, found.literal)


def namesakes(index: GraphIndex, question: str) -> tuple[str, list[int]]:
    """A word such as a first name that fits several nodes, where a question that named one would be understood."""
    words = en.words_of(en.plainly(question))
    for at, word in enumerate(words):
        if 1 < len(fitting := index.derived(Vocabulary).sharing(word)) <= CANDIDATES_SHOWN:
            named = (set(en.words_of(index.graph.nodes[node].name)) for node in fitting)
            if not any(name <= set(words) for name in named):
                whole = " ".join((*words[:at], index.graph.nodes[fitting[0]].name, *words[at + 1 :]))
                return (word, fitting) if read(index, whole.replace(" 's", "'s")) else ("", [])
    return "", []


def strange_words(index: GraphIndex, question: str) -> list[str]:
    """Those that are no name, type, relation or property of the graph."""
    return [
        word for word in dict.fromkeys(en.words_of(en.plainly(question))) if index.derived(Vocabulary).is_strange(word)
    ]
