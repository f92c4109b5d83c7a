import json

import pytest

from kg.errors import InputError, NotFoundError
from kg.graphs.core.graph import Graph
from kg.graphs.core.model import Node
from kg.graphs.core.names import AmbiguousNameError, find_node
from kg.graphs.dimensions import CATALOGUE
from kg.graphs.index import GraphIndex
from kg.graphs.operations import OPERATIONS, find_operation
from kg.graphs.queries.search import PROFILES
from kg.graphs.questions import BY_INTENTS, ask


def ids(found):
    return [node["id"] for node in found]


@pytest.mark.parametrize("name", ["ocr", "Text recognition", "the TEXT_recognition", "OCR", "recogni"])
def test_a_node_is_found_by_id_name_alias_or_a_part(example, name):
    assert example.graph.nodes[find_node(example.graph, name)].id == "ocr"


def test_an_ambiguous_name_lists_candidates_and_a_misspelt_one_suggests(example):
    with pytest.raises(AmbiguousNameError, match=r"id vector-search.*id keyword-search"):
        find_node(example.graph, "search")
    with pytest.raises(NotFoundError, match="did you mean 'Postgres'"):
        find_node(example.graph, "Posgres")


def test_search_finds_aliases_and_its_signals_add_up(run, example):
    found = run(example, "search", query="BM25", explain=True)["results"]
    assert found[0]["id"] == "keyword-search"
    assert all(sum(node["signals"].values()) == pytest.approx(node["score"], rel=1e-4) for node in found)
    assert (found[1]["signals"]["keyword"], found[1]["signals"]["graph"] > 0) == (0, True)


def test_the_intent_decides_between_equal_matches(run, sketch):
    graph = sketch("", Node("a", "upload", "tool"), Node("b", "upload", "limitation"), Node("c", "upload", "parameter"))
    queries = {"find a tool for upload": "a", "debug upload": "b", "configure upload": "c"}
    assert {query: run(graph, "search", query=query)["results"][0]["id"] for query in queries} == queries
    assert len(PROFILES) == 14
    assert PROFILES.keys() == BY_INTENTS.keys()


@pytest.mark.parametrize("query", ["杭州", "казани", "malmo", "C++", "rate limiter", '"half AND', "???"])
def test_search_takes_any_script_and_no_syntax(run, sketch, query):
    names = {
        "杭州": "我们在杭州开会",
        "казани": "В Казани",
        "malmo": "Malmö",
        "C++": "C++",
        "rate limiter": "RateLimiter",
        '"half AND': "half",
        "???": "???",
    }
    assert ids(run(sketch("", *(Node(*pair) for pair in names.items())), "search", query=query)["results"]) == [query]


def test_want_to_gives_use_cases_capabilities_and_examples(run, example):
    found = run(example, "want_to", goal="digitise our invoices")
    assert [ids(found[key]) for key in ("use_cases", "capabilities", "examples")] == [
        ["digitise-invoices"],
        ["ocr", "extraction"],
        ["invoice-demo"],
    ]


@pytest.mark.parametrize(
    ("wish", "answer", "limitations", "workarounds"),
    [
        ("label tickets by urgency", "yes", [], []),
        ("read scanned pages", "with_limits", ["handwriting"], ["review"]),
        ("handwriting", "no", ["handwriting"], ["review"]),
        ("fly a kite to the moon with text", "unknown", [], []),
    ],
)
def test_can_it(run, example, wish, answer, limitations, workarounds):
    found = run(example, "can_it", capability=wish)
    assert (found["answer"], ids(found["limitations"]), ids(found["workarounds"])) == (answer, limitations, workarounds)


def test_how_does_reads_relations_from_either_end_and_in_any_spelling(run, sketch):
    graph = sketch(
        "x DEPENDS_ON a, b requiredBy x, c part_of x, x feeds-into d, e demonstrates x",
        Node("x", "x", properties={"prerequisites": ["d"]}),
    )
    found = run(graph, "how_does", node="x")
    assert [ids(found[key]) for key in ("prerequisites", "components", "flow", "examples")] == [
        ["a", "b", "d"],
        ["c"],
        ["d"],
        ["e"],
    ]


@pytest.mark.parametrize(
    ("goal", "pattern", "steps"),
    [
        ("digitise invoices", "sequential", {"ocr": 1, "extraction": 2}),
        ("sort tickets", "parallel", {"classification": 1, "language-detection": 1}),
        ("chunking and OCR", "parallel", {"chunking": 1, "ocr": 1}),
        ("OCR, then chunking", "sequential", {"ocr": 1, "chunking": 2}),
        ("juggle", None, {}),
    ],
)
def test_compose_for(run, example, goal, pattern, steps):
    found = run(example, "compose_for", goal=goal)
    assert (found["pattern"], {node["id"]: node["step"] for node in found["capabilities"]}) == (pattern, steps)


def test_a_roadmap_puts_prerequisites_first_and_reports_circles(run, sketch):
    assert ids(run(sketch("web needs http, http needs tcp, web needs tcp"), "roadmap", goal="web")["steps"]) == [
        "tcp",
        "http",
        "web",
    ]
    assert ids(run(sketch("egg needs hen, hen needs egg"), "roadmap", goal="egg")["circular"]) == ["egg", "hen"]


def test_emergent_capabilities(run, example):
    found = run(example, "emergent_capabilities")
    assert ids(found["patterns"]) == ["answer-tickets", "sort-tickets", "digitise-invoices"]
    top = found["combinations"][0]
    assert (top["first"]["id"], top["second"]["id"], top["count"]) == ("classification", "language-detection", 2)
    assert [ids(chain["nodes"]) for chain in found["chains"]] == [["chunking", "keyword-search", "drafting"]]


def test_similarity_considers_every_node(run, sketch):
    graph = sketch(",".join(f"a{n} r b{n}" for n in range(400)) + ", last r b0")
    assert [(node["id"], node["score"]) for node in run(graph, "similar_to", node="a0")["results"]] == [("last", 0.9)]


def test_similarity_by_vectors_dimensions_and_words(run, example, sketch):
    assert ids(run(example, "similar_to", node="retry", by="meaning")["results"]) == ["model-client"]
    found = run(example, "similar_to", node="BM25", by="dimensions", limit=99)["results"]
    assert (found[0]["id"], len(found)) == ("classification", 6)
    graph = sketch(
        "", *(Node(n, n, properties={"description": d}) for n, d in (("a", "x y z"), ("b", "x y"), ("c", "x")))
    )
    assert [(node["id"], node["score"]) for node in run(graph, "similar_to", node="a", by="words")["results"]] == [
        ("b", 0.333333)
    ]
    with pytest.raises(InputError, match="unscored"):
        run(example, "similar_to", node="postgres", by="dimensions")


def test_alternatives_put_stated_ones_first_and_follow_the_goal(run, sketch):
    graph = sketch("x alternative_to a, x needs db, b needs db, c needs db, c enables mail", Node("db", "db", "store"))
    assert ids(run(graph, "alternatives", node="x")["alternatives"]) == ["a", "b", "c"]
    assert ids(run(graph, "alternatives", node="x", goal="mail")["alternatives"])[0] == "c"


def test_compare_nodes(run, sketch):
    found = run(sketch("a uses x, b uses x, a uses y, y uses b"), "compare_nodes", first="a", second="b")
    assert [ids(found[key]) for key in ("shared", "only_first", "only_second")] == [["x"], ["y"], ["y"]]


def test_patterns_map_to_implementations_and_opportunities(run, example):
    found = run(example, "map_patterns")
    assert {node["id"]: node["pattern"]["id"] for node in found["implementations"]} == {
        "model-client": "retry",
        "answer-store": "caching",
    }
    assert (ids(found["opportunities"]), ids(found["unmatched"])) == (["embed-job"], ["batching"])


def test_an_unscored_node_is_not_a_zero(run, sketch):
    graph = sketch(
        "",
        Node("a", "a", properties={"pricing_tier": 0}),
        Node("b", "b", properties={"pricing_tier": "low"}),
        Node("c", "c"),
    )
    found = run(graph, "dimension_filter", conditions=["pricing_tier <= .3"])
    assert (ids(found["results"]), found["unscored"]) == (["a"], 2)
    assert len(CATALOGUE) == len(run(graph, "dimensions")["dimensions"]) == 64
    with pytest.raises(InputError, match="did you mean pricing_tier"):
        run(graph, "dimension_filter", conditions="price_tier<1")


def test_optimize_for_ranks_scored_options_and_finds_strategies(run, example):
    found = run(example, "optimize_for", criteria="cost", goal="sort incoming tickets")
    assert (ids(found["options"])[0], ids(found["unscored"])[0]) == ("classification", "language-detection")
    assert set(ids(found["strategies"])) == {"caching", "batching"}
    assert ids(run(example, "optimize_for", criteria="low latency_sensitivity")["options"])[0] == "chunking"


def test_impact_follows_what_edges_mean_and_gives_both_risks(run, sketch):
    graph = sketch("app depends_on db, db enables backup, db depends_on disk, other alternative_to db, user uses app")
    found = run(graph, "impact_analysis", node="db")
    assert [{node["id"]: node["risk"] for node in layer["nodes"]} for layer in found["layers"]] == [
        {"app": 0.4, "backup": 0.2},
        {"user": 0.1},
    ]
    assert found["change_risk"] == pytest.approx(2 * 0.5 + 2 * 0.2 + 3 * 0.3)
    assert ids(run(graph, "impact_analysis", node="db", direction="dependencies")["layers"][0]["nodes"]) == ["disk"]


def test_tracing_prefers_the_edges_direction_and_ends_at_circles(run, sketch):
    graph = sketch("a r b, b r c, c r a, d r c")
    assert run(graph, "trace_path", source="a", target="c")["summary"] == "a —r→ b —r→ c"
    assert run(graph, "trace_path", source="a", target="d")["summary"] == "a ←r— c ←r— d"
    found = run(graph, "trace_relationship", node="a", relation="r")
    assert (ids(found["chain"]), found["ended_by"]) == (["a", "b", "c"], "circle")


def test_exploring_stops_at_hubs(run, sketch):
    found = run(
        sketch("a r hub, a r b, b r c," + ",".join(f"x{n} r hub" for n in range(20))), "explore_smart", node="a"
    )
    assert (ids(found["nodes"]), ids(found["hubs"]), len(found["edges"])) == (["hub", "b", "c"], ["hub"], 3)


def test_what_is_recorded_about_a_node_and_the_graph(run, example):
    assert run(example, "provenance", node="vector search")["provenance"] == {
        "phase": "pilot",
        "source": "design review",
        "discovery_method": "prototype",
    }
    assert run(example, "orchestration", node="BM25")["orchestration"]["best_for"] == ["error codes", "names"]
    assert ids(run(example, "node", node="ocr")["outgoing"]) == ["digitise-invoices", "extraction", "handwriting"]
    status = run(example, "status")
    assert (status["node_types"]["capability"], status["edge_types"]["enables"], status["hubs"][0]["id"]) == (
        8,
        9,
        "vector-search",
    )


def test_lists_are_paged(run, example):
    found = run(example, "nodes", type="Pattern", offset=1, limit=1)
    assert (ids(found["nodes"]), found["total"]) == (["caching"], 3)
    pages = [run(example, "edges", type="feeds into", offset=offset, limit=3) for offset in (0, 3)]
    assert [(len(page["edges"]), page["more"]) for page in pages] == [(3, True), (2, False)]


@pytest.mark.parametrize("operation", OPERATIONS.values(), ids=OPERATIONS)
def test_every_operation_answers_in_json_and_text_on_any_graph(operation, sketch, example, languages):
    required = {p.name: "pricing_tier<1" if p.kind is list else "ocr" for p in operation.parameters if p.required}
    required |= {"expression": 'follow(node("ocr"))'} if "expression" in required else {}
    odd = Node("ocr", "ocr\nNext:", properties={"name": {"id": []}, "list": [{"name": {}}, [1], None]})
    graphs = [sketch("", odd), sketch("ocr r ocr", directed=False), *([] if required else [Graph.of("empty", [], [])])]
    for index in (example, *(GraphIndex(graph, languages=languages) for graph in graphs)):
        result = operation.run(index, required)
        json.dumps(result.to_json(), allow_nan=False)
        assert result.to_text().splitlines().count("Next:") == bool(result.next_steps)
        for step in result.next_steps:
            assert OPERATIONS[step.operation].run(index, step.arguments).summary


def test_a_schema_follows_from_the_signature():
    schema = find_operation("impact-analysis").schema
    assert (schema["required"], schema["additionalProperties"]) == (["node"], False)
    assert schema["properties"]["direction"]["enum"][0] == "dependents"
    assert {key: schema["properties"]["depth"][key] for key in ("type", "minimum", "default")} == {
        "type": "integer",
        "minimum": 1,
        "default": 3,
    }


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({}, "needs node"),
        ({"node": " "}, "must not be empty"),
        ({"node": ["a"]}, "must be text"),
        ({"node": "a" * 3000}, "longer than"),
        ({"node": "ocr", "depth": "1.5"}, "whole number"),
        ({"node": "ocr", "depth": 0}, "between 1 and"),
        ({"node": "ocr", "direction": "up"}, "one of dependents"),
        ({"node": "ocr", "graph": "x"}, "takes no 'graph'"),
    ],
)
def test_wrong_arguments_are_named(run, example, arguments, cause):
    with pytest.raises(InputError, match=cause):
        run(example, "impact_analysis", **arguments)


@pytest.mark.parametrize(
    ("question", "query_type", "operation", "confidence", "named"),
    [
        ("Which code implements the retry pattern?", "pattern_implementation", "related", 0.9, "model_client.py"),
        ("what does OCR do", "code_understanding", "how_does", 0.9, "Field extraction"),
        ("What depends on Postgres?", "dependency_analysis", "impact_analysis", 0.9, "answer_store.py"),
        ("what does reply drafting depend on?", "dependency_analysis", "impact_analysis", 0.9, "Language model"),
        ("find nodes similar to BM25", "semantic_search", "similar_to", 0.9, "Vector search"),
        ("which patterns does answer_store.py implement?", "cross_reference", "related", 0.9, "Cache results"),
        ("what can classification do?", "capability_query", "related", 0.9, "Sort incoming tickets"),
        ("what enables sort incoming tickets?", "capability_query", "related", 0.9, "Classification"),
        ("a cheaper alternative to vector search?", "recommend", "alternatives", 0.9, "Keyword search"),
        ("Can it read scanned pages?", "check_capability", "can_it", 0.9, "Manual review"),
        ("what's the difference between BM25 and 'semantic search'?", "compare", "compare_nodes", 0.9, "Chunking"),
        ("how is OCR connected to the LLM?", "trace", "trace_path", 0.9, "Field extraction"),
        ("I want to digitise invoices", "create", "want_to", 0.9, "Text recognition"),
        ("build a pipeline for digitising invoices", "compose_workflow", "compose_for", 0.9, "sequential"),
        ("what can I use instead of vector search?", "recommend", "alternatives", 0.9, "Keyword search"),
        ("optimize search for cost", "optimize", "optimize_for", 0.9, "Keyword search"),
        ("what should I learn to sort tickets?", "learn", "roadmap", 0.9, "Language model"),
        ("what is the most critical component?", "explore", "critical_components", 0.9, "Vector search"),
        ("is there a tool for scanned pages", "find_tool", "search", 0.5, "Text recognition"),
        ("requests keep failing with errors", "debug", "search", 0.5, "Provider rate limit"),
        ("configure Postgres", "configure", "search", 0.5, "Postgres"),
        ("is Postgres secure", "security", "search", 0.5, "Postgres"),
        ("make it cheaper", "optimize", "optimize_for", 0.5, "Cache results"),
        ("pros and cons of BM25 or semantic search", "compare", "compare_nodes", 0.5, "Chunking"),
        ("teach me chunking", "learn", "how_does", 0.5, "Keyword search"),
        ("nearest vectors", "semantic_search", "search", 0.3, "Vector index"),
        ("what depends on the nearest thing?", "semantic_search", "search", 0.3, "Vector index"),
    ],
)
def test_a_question_reaches_its_operation(example, question, query_type, operation, confidence, named):
    answer = ask(example, question)
    assert (answer.reading.query_type, answer.reading.operation, answer.reading.confidence) == (
        query_type,
        operation,
        confidence,
    )
    assert named in answer.to_text()
    assert answer.result.next_steps


def test_an_ambiguous_question_offers_each_candidate_as_a_next_step(example):
    result = ask(example, "what does search depend on?").result
    assert ids(result.data["candidates"]) == ["vector-search", "keyword-search"]
    assert result.next_steps[1].arguments == {"node": "keyword-search", "direction": "dependencies"}


def test_a_names_plural_or_singular_goes_before_a_longer_name_that_holds_it():
    names = ("Transformers", "transformer inputs", "Token", "tokens per second")
    graph = Graph.of("terms", [Node(name, name, "term") for name in names], [])
    assert [find_node(graph, name) for name in ("a transformer", "tokens")] == [0, 2]


def test_a_node_lists_a_repeated_edge_once_and_counts_each(run, sketch):
    shown = run(sketch("a appears_in b, a appears_in b, a names b"), "node", node="a")
    assert ([tie["edge_type"] for tie in shown["outgoing"]], shown["degree"]) == (["appears_in", "names"], 3)
