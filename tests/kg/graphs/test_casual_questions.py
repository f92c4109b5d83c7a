"""Questions about places, measures and years, to a gallery, a food web and a league in one graph."""

import pytest

from kg.graphs.core.graph import Graph
from kg.graphs.core.model import Edge, Node
from kg.graphs.index import GraphIndex
from kg.graphs.questions import BY_SYNONYM, ask

NODES = {
    "Monet": ("Painter", {"born": 1840}),
    "Boudin": ("Painter", {"born": 1824}),
    "Lilies": ("Painting", {"year": 1906}),
    "Sunrise": ("Painting", {"year": 1872}),
    "Poppies": ("Painting", {"year": 1873}),
    "Orsay": ("Museum", {}),
    "Tate": ("Museum", {}),
    "Paris": ("City", {}),
    "London": ("City", {}),
    "France": ("Country", {}),
    "Otter": ("Animal", {"weight_kg": 9}),
    "Pike": ("Animal", {"weight_kg": 7}),
    "Frog": ("Animal", {"weight_kg": 0.03}),
    "Mia": ("Player", {"position": "striker", "age": 24, "goals": 14}),
    "Jo": ("Player", {"position": "keeper", "age": 31, "goals": 0}),
    "Sara": ("Player", {"position": "striker", "age": 19, "goals": 9}),
    "Harbour": ("Team", {}),
    "Rovers": ("Team", {}),
}
EDGES = """Monet painted Lilies, Monet painted Sunrise, Boudin taught Monet, Lilies displayed_at Tate,
    Poppies displayed_at Orsay, Orsay located_in Paris, Tate located_in London, Paris located_in France,
    Otter eats Pike, Otter eats Frog, Pike eats Frog,
    Mia plays_for Harbour, Jo plays_for Harbour, Sara plays_for Rovers, Harbour beat Rovers"""


@pytest.fixture(scope="module")
def index(languages):
    edges = [Edge(source, target, kind) for source, kind, target in map(str.split, EDGES.split(","))]
    nodes = [Node(name, name, *about) for name, about in NODES.items()]
    return GraphIndex(Graph.of("casual", nodes, edges), languages=languages)


@pytest.mark.parametrize(
    ("question", "names"),
    [
        ("whats in the tate", "Lilies"),
        ("where can i see poppies", "Orsay"),
        ("which city is lilies in", "London"),
        ("which paintings are in france", "Poppies"),
        ("which paintings arent in paris", "Lilies, Sunrise"),
        ("which painting isnt displayed anywhere", "Sunrise"),
        ("which paintings are from before 1880", "Sunrise, Poppies"),
        ("paintings painted in 1873", "Poppies"),
        ("which paintings did monet do", "Lilies, Sunrise"),
        ("who are boudin's students", "Monet"),
        ("what is the frog eaten by", "Otter, Pike"),
        ("which animals dont eat pike", "Pike, Frog"),
        ("what does the pike feed on", "Frog"),
        ("predators of the pike", "Otter"),
        ("heaviest animal", "Otter"),
        ("which animal weighs the least", "Frog"),
        ("animals over 5 kg", "Otter, Pike"),
        ("who scored the most goals", "Mia"),
        ("which players have goals", "Mia, Sara"),
        ("who scored no goals", "Jo"),
        ("who did rovers lose to", "Harbour"),
        ("who lost to harbour", "Rovers"),
        ("who are mia's teammates", "Jo"),
    ],
)
def test_a_list_is_exactly_what_was_asked_for(index, question, names):
    answer = ask(index, question)
    assert ", ".join(node["name"] for node in answer.result.data["results"]) == names
    assert answer.reading.confidence >= BY_SYNONYM


@pytest.mark.parametrize(
    ("question", "summary"),
    [
        ("is poppies in france", "Yes."),
        ("is the otter heavier than the pike", "Yes."),
        ("what year was lilies painted", "Lilies, year: 1906"),
        ("in what year was monet born", "Monet, born: 1840"),
        ("how much does a pike weigh", "Pike, weight kg: 7"),
        ("how old is sara", "Sara, age: 19"),
        ("how many goals did mia score", "Mia, goals: 14"),
        ("what position does jo play", "Jo, position: keeper"),
    ],
)
def test_the_first_line_is_the_answer(index, question, summary):
    assert ask(index, question).result.summary == summary


@pytest.mark.parametrize(
    "question",
    [
        "is france in paris",
        "is lilies in paris",
        "who is in paris",
        "when was lilies sold",
        "which paintings were displayed in 1873",
        "which painters did monet do",
        "which animals are over 5 g",
        "how tall is jo",
        "does jo have any goals",
        "what position does jo want",
        "who are sara's teammates",
    ],
)
def test_what_the_graph_does_not_hold_is_no_answer(index, question):
    assert ask(index, question).result.data["answer"] == "unknown"
