"""The likeliest reading of a question, as an expression for `select`."""

from dataclasses import dataclass

from kg.errors import InputError
from kg.graphs.asking import english as en
from kg.graphs.asking.grammar import Grammar
from kg.graphs.asking.vocabulary import GUESS, SLIGHT, SYNONYM
from kg.graphs.core.expressions import Expression
from kg.graphs.index import GraphIndex
from kg.graphs.parameters import LONGEST_TEXT
from kg.graphs.queries.selection import answering
from kg.graphs.queries.sets import NodeSets

NOBODY = ("episode", "fact", "decision")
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
    for expression, cost in Grammar(index.vocabulary, question).readings(words)[:MOST_TRIED]:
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
        if words[0] == "who" and found.nodes and index.graph.of_type(*NOBODY)[found.nodes].all():
            continue
        if found.nodes:
            return found
        if unanswered is None:
            unanswered, least = found, cost
    return unanswered


def strange_words(index: GraphIndex, question: str) -> list[str]:
    """Those that are no name, type, relation or property of the graph."""
    return [word for word in dict.fromkeys(en.words_of(en.plainly(question))) if index.vocabulary.is_strange(word)]
