"""Questions in a graph's own terms, and saying that the graph does not say."""

import json
import random

import pytest

from kg.errors import InputError
from kg.graphs.core.graph import Graph
from kg.graphs.core.model import Edge, Node
from kg.graphs.index import GraphIndex
from kg.graphs.loader import open_graph
from kg.graphs.questions import BY_DEFAULT, BY_FORM, BY_INTENT, BY_SYNONYM, ask

NODES = {
    "Ana Silva": ("Person", {"role": "engineer", "observations": ["Plays the oboe", "Her brother lives in Oslo"]}),
    "Ben": ("Person", {"role": "manager"}),
    "Cy": ("Person", {"role": "engineer"}),
    "Acme": ("Company", {"employees": 500, "createdBy": "Ben"}),
    "Globex": ("Company", {"employees": 20}),
    "Porto": ("City", {}),
    "Heat": ("Movie", {"released": 1995, "rating": 8.3}),
    "Ran": ("Movie", {"released": 1985}),
    "Bug: Slow start": ("Bug", {"observations": ["Status: Open", "Priority: P1 - High", "Status: Resolved"]}),
    "Bug: Leak": ("Bug", {"observations": ["Status: Open"]}),
}
EDGES = """Ana Silva WORKS_AT Acme, Ben WORKS_AT Acme, Cy WORKS_AT Globex, Ana Silva REPORTS_TO Ben,
    Acme LOCATED_IN Porto, Ana Silva ACTED_IN Heat, Cy ACTED_IN Heat, Cy ACTED_IN Ran, Acme COMPETES_WITH Globex,
    Heat DIRECTED_BY Ben, Cy WILL_FIX Bug: Leak, Ben FIXES Bug: Slow start"""
JUMBLE = """who what which how many is does not the most all both and or but that of in by 's no only than more
    cheapest Ana Acme Heat movies people rating role status type works directed open 3 other when where has can ? ("""


@pytest.fixture(scope="module")
def firm(languages):
    edges = []
    for words in map(str.split, EDGES.split(",")):
        at = next(at for at, word in enumerate(words) if word.isupper())
        edges.append(Edge(" ".join(words[:at]), " ".join(words[at + 1 :]), words[at]))
    nodes = [Node(name, name, *about) for name, about in NODES.items()]
    return GraphIndex(Graph.of("firm", nodes, edges), languages=languages)


def named(answer):
    return {node["name"] for node in answer.result.data["results"]}


@pytest.mark.parametrize(
    ("question", "names"),
    [
        ("Who works at Acme?", {"Ana Silva", "Ben"}),
        ("Where does Ana work?", {"Acme"}),
        ("Who directed Heat?", {"Ben"}),
        ("What was directed by Ben?", {"Heat"}),
        ("Who is the director of Heat?", {"Ben"}),
        ("Who's Ana's manager?", {"Ben"}),
        ("In which city is Acme located?", {"Porto"}),
        ("Who does Globex compete with?", {"Acme"}),
        ("Who starred in both Heat and Ran?", {"Cy"}),
        ("Which movies has Cy acted in that Ana hasn't?", {"Ran"}),
        ("What do Ana and Cy have in common?", {"Heat"}),
        ("Who didn't act in Heat?", {"Ben"}),
        ("Who else works at the company that Ana works at?", {"Ben"}),
        ("Who works at a company located in Porto?", {"Ana Silva", "Ben"}),
        ("Which engineers work at Acme?", {"Ana Silva"}),
        ("Who acted in the most movies?", {"Cy"}),
        ("Who acted in more than one movie?", {"Cy"}),
        ("Which movies were released after 1990?", {"Heat"}),
        ("Which movies have no director?", {"Ran"}),
        ("List the open bugs", {"Bug: Leak"}),
        ("Which bugs have high priority?", {"Bug: Slow start"}),
        ("Who will fix the leak?", {"Cy"}),
    ],
)
def test_a_question_is_read_in_the_graphs_own_terms(firm, question, names):
    answer = ask(firm, question)
    assert (named(answer), answer.reading.confidence >= BY_SYNONYM) == (names, True)


@pytest.mark.parametrize(
    ("question", "summary"),
    [
        ("How many people work at Acme?", "2."),
        ("How many employees does Acme have?", "Acme, employees: 500"),
        ("Who created Acme?", "Acme, created by: Ben"),
        ("What is the status of slow start?", "Bug: Slow start, status: Resolved"),
        ("What roles are there?", "2: engineer (2); manager (1)."),
        ("What is the highest rated movie?", "Heat. Left out for want of a comparable rating: 1."),
        ("Does Cy work for Globex?", "Yes."),
        ("What does Ana play?", "“Ana Silva: Plays the oboe”"),
    ],
)
def test_the_answer_comes_first_and_alone(firm, question, summary):
    assert ask(firm, question).result.summary == summary


@pytest.mark.parametrize(
    "question",
    [
        "Does Ben report to Ana?",
        "Is Ana the manager of Ben?",
        "Who reports to Ana?",
        "Who fixes the leak?",
        "Who worked at Acme in 2010?",
        "Who used to work at Acme?",
        "Which robots work at Acme?",
        "Who works at Initech?",
        "Where does Ana live?",
        "How many offices does Acme have?",
        "Is Cy not a manager?",
        "Which movie is the longest?",
    ],
)
def test_what_the_graph_does_not_say_is_not_answered(firm, question):
    result = ask(firm, question).result
    assert (result.data["answer"], result.summary.startswith("The graph does not say")) == ("unknown", True)


def test_an_answer_shows_the_edges_of_each_step(firm):
    lines = ask(firm, "Who reports to the director of Heat?").to_text().splitlines()
    assert [line for line in lines if "→" in line] == ["  - Ana Silva —REPORTS_TO→ Ben", "  - Heat —DIRECTED_BY→ Ben"]


def test_confidence_falls_with_each_liberty_that_is_taken(firm):
    questions = ("Who acted in Heat?", "Who starred in Heat?", "Who hummed in Heat?", "What is lobe?")
    assert [ask(firm, q).reading.confidence for q in questions] == [BY_FORM, BY_SYNONYM, BY_DEFAULT, BY_DEFAULT]


def test_an_edge_without_direction_is_given_none(sketch, languages):
    text = ask(GraphIndex(sketch("app imports os", directed=False), languages=languages), "who imports os").to_text()
    assert "may hold either way" in text and "app —imports— os" in text


def test_edges_that_name_no_relation_are_read_by_their_keywords_and_ends(languages):
    kinds = {"Dune": "book", "Emma": "book", "Ace": "publisher", "Frank": "author", "Li": "person", "Corner": "seller"}
    edges = [Edge("Dune", other) for other in ("Ace", "Frank", "Corner")]
    edges += [Edge("Li", "Dune", properties={"keywords": "translation, translated by"}), Edge("Emma", "Corner")]
    graph = Graph.of("shop", [Node(name, name, kind) for name, kind in kinds.items()], edges, directed=False)
    index = GraphIndex(graph, languages=languages)
    questions = (
        "Who wrote Dune?",
        "Who translated Dune?",
        "What does Corner sell?",
        "Which authors has Ace published?",
    )
    assert [named(ask(index, question)) for question in questions] == [{"Frank"}, {"Li"}, {"Dune", "Emma"}, {"Frank"}]
    assert ask(index, "Did Corner publish Dune?").result.data["answer"] == "unknown"


def test_a_noun_for_a_relation_keeps_its_direction(sketch, languages):
    index = GraphIndex(
        sketch("a1 imports os, a1 imports re, a1 imports b1, b1 imports os, a1 parent_of b1"), languages=languages
    )
    assert [named(ask(index, q)) for q in ("What has the most imports?", "the children of a1")] == [{"a1"}, {"b1"}]
    assert [
        ask(index, f"Is {a} the parent of {b}?").result.data["answer"] for a, b in (("a1", "b1"), ("b1", "a1"))
    ] == ["yes", "unknown"]


def test_a_type_of_one_graph_does_not_hide_the_files_of_another_beside_it(sketch, languages):
    graphs = [sketch("app.py imports os, app.py contains run()"), sketch("", Node("x", "x", "file"), name="notes")]
    assert named(ask(GraphIndex(Graph.join("both", graphs), languages=languages), "Which files import os?")) == {
        "app.py"
    }


def test_only_edges_that_mean_dependency_count_as_one(run, sketch):
    graph = sketch("app imports_from db, ana owns db, bug affects db, db part_of suite, doc describes db")
    assert [node["id"] for layer in run(graph, "impact_analysis", node="db")["layers"] for node in layer["nodes"]] == [
        "app"
    ]
    assert run(graph, "impact_analysis", node="db", direction="dependencies")["total"] == 0


@pytest.mark.parametrize(
    ("wish", "answer"),
    [
        ("export invoices", "yes"),
        ("export salaries", "unknown"),
        ("send email", "unknown"),
        ("read email", "unknown"),
        ("print labels", "planned"),
        ("scan barcodes", "planned"),
        ("sign contracts", "unknown"),
    ],
)
def test_yes_needs_a_node_that_covers_the_whole_question(run, sketch, wish, answer):
    graph = sketch(
        "app will_implement scan, app will_implement export",
        Node(
            "export", "Export", "feature", {"description": "Exports invoices. Does not send email.", "status": "done"}
        ),
        Node("print", "Label printing", "feature", {"observations": ["Status: Planned"]}),
        Node("git", "Settings", "feature", {"description": "Reads the editor, pager, colours, name and email."}),
        Node("scan", "Barcode scanning", "feature"),
        Node("bug", "Signing contracts crashes", "bug"),
    )
    assert run(graph, "can_it", capability=wish)["answer"] == answer


@pytest.mark.parametrize(
    ("expression", "cause"),
    [
        ("Ana", "write the expression like"),
        ('node("Ben").name()', "holds only functions"),
        ('open("x")', "gives no set of nodes"),
        ('follow("Ben")', "follow takes a set"),
        ('where("rating", "~", 3)', "no comparison"),
        ('where("rating", ">", ' + "9" * 400 + ")", "too large"),
        ('count(count(type("Bug")))', "gives no set of nodes"),
        ("|".join(["all()"] * 300), "parts at most"),
        ("1" + "-1" * 990, "holds only functions"),
    ],
    ids=range(9),
)
def test_a_faulty_expression_is_refused_with_its_cause(run, firm, expression, cause):
    with pytest.raises(InputError, match=cause):
        run(firm, "select", expression=expression)


def test_any_jumble_of_a_graphs_words_gets_an_answer(firm):
    words = JUMBLE.split()
    chance = random.Random(1)
    for _ in range(300):
        question = " ".join([chance.choice(words[:7]), *chance.choices(words, k=chance.randrange(9))])
        json.dumps(ask(firm, question).to_json(), allow_nan=False)


@pytest.fixture
def theirs(data, languages):
    return lambda name, question: ask(
        GraphIndex(open_graph(next((data / "graphs").glob(f"*{name}.*"))), languages=languages), question
    )


def test_no_yes_is_given_for_what_a_graph_lacks_or_only_plans(example, theirs):
    answers = (
        ask(example, "Can it read minds?"),
        theirs("justdown", "Can it send email?"),
        theirs("memory_graph", "Can it do semantic search?"),
    )
    assert [answer.result.data["answer"] for answer in answers] == ["unknown", "unknown", "planned"]


@pytest.mark.parametrize(
    ("graph", "question", "total", "start"),
    [
        ("memory_graph", "Who owns Persistent Storage?", 1, "tiach."),
        ("memory_graph", "What fixes the Update Paradox?", 1, "Feature: Event Sourcing Architecture."),
        ("memory_graph", "What depends on Semantic Search?", 3, "Directly: Feature: GNN Integration."),
        ("graphify", "Which files import torch?", 11, "test_engine.py; bpe.py"),
        ("graphify", "What depends on model.py?", 3, "Directly: bench.py; sample.py; train.py."),
        ("books", "Which books did Nhã Nam publish?", 9, "BẢN ĐỒ"),
        ("books", "How many books are there?", 71, "71."),
    ],
)
def test_other_peoples_graphs_give_what_their_files_hold(theirs, graph, question, total, start):
    answer = theirs(graph, question)
    assert (answer.result.data["total"], answer.result.summary[: len(start)]) == (total, start)
    assert answer.reading.confidence > BY_INTENT
