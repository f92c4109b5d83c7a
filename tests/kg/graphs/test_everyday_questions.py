"""Questions as people type them, to an org chart, a supply chain and a recipe book in one graph."""

import pytest

from kg.graphs.core.graph import Graph
from kg.graphs.core.model import Edge, Node
from kg.graphs.index import GraphIndex
from kg.graphs.questions import BY_DEFAULT, BY_SYNONYM, ask

NODES = {
    "Maya": ("Employee", {"title": "CEO", "salary": 250, "hired": "2015-03-01", "remote": False}),
    "Luis": ("Employee", {"title": "Lead", "salary": 160, "hired": "2019-09-01", "remote": True}),
    "Tom Lind": ("Employee", {"title": "Engineer", "salary": 130, "hired": "2021-01-01", "remote": True}),
    "Tom Ito": ("Employee", {"title": "Engineer", "hired": "2022-01-01", "remote": False}),
    "Platform": ("Department", {}),
    "Lisbon": ("Office", {}),
    "Apollo": ("Project", {"status": "active", "budget": 500}),
    "Comet": ("Project", {"status": "cancelled", "budget": 80.5, "owner": "Maya"}),
    "Rust": ("Skill", {}),
    "Nordic": ("Supplier", {"country": "Sweden", "lead_time_days": 14}),
    "Cellco": ("Supplier", {"country": "China", "lead_time_days": 45}),
    "Baosteel": ("Supplier", {"country": "China", "lead_time_days": 40}),
    "Gdansk": ("Factory", {}),
    "Pancakes": ("Recipe", {"minutes": 20, "price": 4}),
    "Carbonara": ("Recipe", {"minutes": 25, "price": 12}),
    "Soup": ("Recipe", {"minutes": 40, "price": 6}),
    **{name: ("Ingredient", {}) for name in ("Egg", "Butter", "Bacon", "Onion", "Margarine")},
}
EDGES = """Luis REPORTS_TO Maya, Tom Lind REPORTS_TO Luis, Tom Ito REPORTS_TO Luis, Luis LEADS Apollo,
    Luis MEMBER_OF Platform, Luis BASED_IN Lisbon, Tom Lind WORKS_ON Apollo, Tom Ito WORKS_ON Comet,
    Luis HAS_SKILL Rust, Maya MENTORS Luis, Nordic SUPPLIES Gdansk, Nordic COMPETES_WITH Baosteel,
    Pancakes CONTAINS Egg, Pancakes CONTAINS Butter, Carbonara CONTAINS Egg, Carbonara CONTAINS Bacon,
    Soup CONTAINS Onion, Margarine SUBSTITUTE_FOR Butter"""


@pytest.fixture(scope="module")
def index(languages):
    edges = []
    for words in map(str.split, EDGES.split(",")):
        at = next(at for at, word in enumerate(words) if word.isupper())
        edges.append(Edge(" ".join(words[:at]), " ".join(words[at + 1 :]), words[at]))
    nodes = [Node(name, name, *about) for name, about in NODES.items()]
    return GraphIndex(Graph.of("everyday", nodes, edges), languages=languages)


@pytest.mark.parametrize(
    ("question", "names"),
    [
        ("recipes with bacon or onion", "Carbonara, Soup"),
        ("recipes with bacon, onion or butter", "Pancakes, Carbonara, Soup"),
        ("recipes without bacon and butter", "Soup"),
        ("who does Luis manage?", "Tom Lind, Tom Ito"),
        ("who is Luis's mentor", "Maya"),
        ("who has no direct reports", "Tom Lind, Tom Ito"),
        ("who works on neither Apollo nor Comet", "Maya, Luis"),
        ("which people are under Luis", "Tom Lind, Tom Ito"),
        ("who is the CEO", "Maya"),
        ("who is in Platform", "Luis"),
        ("who works in the lisbon office", "Luis"),
        ("who works remotely", "Luis, Tom Lind"),
        ("who knows rust", "Luis"),
        ("who earns more than Luis", "Maya"),
        ("who was hired in 2021", "Tom Lind"),
        ("which suppliers are in Sweden", "Nordic"),
        ("which suppliers are not from china", "Nordic"),
        ("suppliers in Sweden or China", "Nordic, Cellco, Baosteel"),
        ("which supplier has the longest lead time", "Cellco"),
        ("who are Baosteel's competitors", "Nordic"),
        ("recipes under $5", "Pancakes"),
        ("quickest recipe?", "Pancakes"),
        ("which recipes use eggs", "Pancakes, Carbonara"),
    ],
)
def test_a_list_is_exactly_what_was_asked_for(index, question, names):
    answer = ask(index, question)
    assert ", ".join(node["name"] for node in answer.result.data["results"]) == names
    assert answer.reading.confidence >= BY_SYNONYM


@pytest.mark.parametrize(
    ("question", "summary"),
    [
        ("who earns the most", "Maya. Left out for want of a comparable salary: 1."),
        ("is Maya remote?", "Maya, remote: False"),
        ("who owns Comet", "Comet, owner: Maya"),
        ("how long does soup take", "Soup, minutes: 40"),
        ("what's the total budget of all projects", "580.5: the sum of budget over 2 nodes."),
        (
            "average salary",
            "180: the average of salary over 3 nodes. Left out for want of a comparable salary: 1.",
        ),
        ("do all engineers report to Luis", "Yes."),
        ("do pancakes and carbonara contain eggs", "Yes."),
        ("are any projects active", "Yes."),
        ("is Maya the highest paid", "Yes."),
        ("does Luis have the most reports", "Yes."),
        ("what can i use instead of butter", "Margarine. Listed only for having neighbours in common with it: 1."),
        (
            "alternatives to bacon",
            "The graph names no alternative to Bacon. Listed only for having neighbours in common with it: 1.",
        ),
        ("what breaks if Nordic goes down", "Directly: Gdansk. A change to Nordic reaches 1 node within 3 steps."),
    ],
)
def test_the_first_line_says_no_more_than_the_graph(index, question, summary):
    assert ask(index, question).result.summary == summary


@pytest.mark.parametrize(
    "question",
    [
        "are all projects active",
        "are the projects active",
        "is every project active",
        "do both engineers work on Apollo",
        "do pancakes and soup contain eggs",
        "does Tom Lind work on all projects",
        "who works on every project",
        "which ingredients do all recipes contain",
        "which skills does nobody have",
        "is Luis the highest paid",
        "is soup the quickest",
        "does soup have the most ingredients",
        "who is Maya's mentor",
        "who does Luis know",
        "what is the total hired of all employees",
    ],
)
def test_what_holds_of_some_or_the_other_way_round_is_no_answer(index, question):
    assert ask(index, question).result.data["answer"] == "unknown"


def test_a_name_that_several_share_is_asked_back(index):
    answer = ask(index, "who does Tom report to?")
    assert answer.result.summary == "“tom” fits Tom Lind; Tom Ito. Ask again with the whole name."
    assert answer.reading.confidence == BY_DEFAULT


def test_a_folder_does_not_use_what_it_contains(sketch, languages):
    index = GraphIndex(sketch("src contains app"), languages=languages)
    assert not ask(index, "what does src use").result.data.get("total")
