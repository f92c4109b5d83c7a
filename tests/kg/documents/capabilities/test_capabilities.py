import asyncio
import hashlib
import json

import pytest

from kg.documents.capabilities.catalogue import SHIPPED, read_catalogue
from kg.documents.capabilities.reference import read_reference
from kg.documents.capabilities.vocabulary import Vocabulary
from kg.graphs.loader import open_graph
from tests.standins.claude import ClaudeStandIn

QUESTION = "Which Gemini example does what Claude's tool use does?"
MODELS = """\
claude:
  name: Claude
  aliases: [Anthropic]
  models:
    - {id: big, date: 2026-01-02, sources: [a page], price: {input: 4, output: 16}, capabilities: [tools, vision]}
    - {id: small, date: 2026-01-02, sources: [a page], price: {input: 1, output: 1}, context_tokens: 1000}
gemini:
  name: Gemini
  cookbook_url: https://code.example/cookbook
  models:
    - {id: quick, date: 2026-01-02, sources: [a page], price: {input: 1, output: 4}, capabilities: [Function-Calling]}
    - {id: unpriced, date: 2026-01-02, sources: [a page], capabilities: [telepathy]}
"""
REGISTRY = """\
- {title: A calculator, path: calculator.ipynb, categories: [Tools, Gardening], date: 2026-01-01}
- {title: A ReAct loop, path: loop.ipynb, tags: agents, description: null}
"""
API = """\
# Messages
- <code title="post /v1/messages/batches?beta=true">client.batches.<a href="x.py">create</a>(\\*\\*<a href="params.py">params</a>)</code>
- <code title="get /v1/files">client.files.<a href="x.py">list</a>(\\*\\*<a href="../outside.py">params</a>)</code>
"""  # noqa: E501
PARAMS = 'class CreateParams(TypedDict):\n    requests: list\n    """What to ask.\n\n    More."""\n    betas: list\n'
LIMIT = "At most 64 functions can be declared."


def notebook(*cells):
    return json.dumps({"cells": [{"cell_type": kind, "source": source} for kind, source in cells]})


@pytest.fixture(autouse=True)
def books(own_environment, monkeypatch, tmp_path):
    monkeypatch.setenv("KITH_EMBEDDINGS__MODELS", "[]")
    monkeypatch.chdir(tmp_path)
    files = {
        "models.yaml": MODELS,
        "books/outside.py": PARAMS.replace("requests", "private"),
        "books/anthropic-cookbook/registry.yaml": REGISTRY,
        "books/anthropic-cookbook/api.md": API,
        "books/anthropic-cookbook/params.py": PARAMS,
        "books/gemini/quick starts/Function_calling.ipynb": notebook(("code", "# Licence"), ("markdown", LIMIT)),
        "books/gemini/barista.ipynb": notebook(("markdown", "# Coffee orders\n\nThe bot fills them.")),
        "books/gemini/Caching.ipynb": "{broken",
        "books/gemini/.ipynb_checkpoints/old.ipynb": "",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)


@pytest.fixture
def build(kith, tmp_path):
    def build(*options):
        built = kith("kg", "capabilities", "build", "books", "--models", "models.yaml", *options, "--json")
        assert built.status == kith("kg", "capabilities", "unite").status == 0, built.err
        return built, open_graph(tmp_path / "home/graphs/capabilities.db")

    return build


def pairs(graph, kind):
    names = {node.id: node.name for node in graph.nodes}
    return {(names[e.source], names[e.target]): e.properties for e in graph.edges() if e.type == kind}


def test_eight_phases_give_the_nine_types_of_node(build):
    built, graph = build()
    assert [len(one["phases"]) for one in built.json["graphs"]] == [8, 8]
    assert {node.type for node in graph.nodes} == {
        *("provider", "model", "capability", "api_endpoint", "parameter"),
        *("limitation", "pattern", "pricing", "code_example"),
    }
    assert set(pairs(graph, "demonstrates")) == {
        ("A calculator", "Tool use"),
        ("A ReAct loop", "Agents"),
        ("Function calling", "Tool use"),
        ("Caching", "Prompt caching"),
    }
    assert set(pairs(graph, "implements")) == {("A ReAct loop", "ReAct")}
    assert {name for _, name in pairs(graph, "has_parameter")} == {"requests", "betas"}
    assert ("POST /v1/messages/batches", "Batch processing") in pairs(graph, "enables")
    assert ("Gemini", "Coffee orders") in pairs(graph, "publishes")
    assert built.json["graphs"][0]["unknown_tags"] == ["Gardening"]
    assert "Caching.ipynb is known only by its name" in built.err


def test_providers_share_a_capability_under_one_id(build):
    [node] = [node for node in build()[1].nodes if node.name == "Tool use"]
    assert node.id == hashlib.md5(b"shared:capability:tool_use").hexdigest()[:16]
    assert node.properties["source_provider"] == ["claude", "gemini"]


def test_bridges_rest_on_what_the_file_of_models_states_and_on_nothing_else(build):
    graph = build()[1]
    assert {pair for pair in pairs(graph, "has_capability") if pair[0].islower()} == {
        *(("big", "Tool use"), ("big", "Vision"), ("quick", "Tool use"), ("unpriced", "telepathy"))
    }
    assert {pair: p["shared_capabilities"] for pair, p in pairs(graph, "equivalent_capability").items()} == {
        ("big", "quick"): ["Tool use"]
    }
    ratios = {pair: p["cost_ratio"] for pair, p in pairs(graph, "cheaper_alternative").items()}
    assert ratios == {("quick", "big"): 0.25, ("small", "quick"): 0.4}
    assert pairs(graph, "provider_comparison")["Claude", "Gemini"]["shared_capabilities"] == ["Tool use"]


def test_building_twice_and_uniting_in_any_order_give_the_same_graph(kith, build):
    build()
    first = kith("kg", "export", "capabilities").out
    build()
    assert kith("kg", "export", "capabilities").out == first
    kith("kg", "capabilities", "unite", "gemini-capabilities", "claude-capabilities")
    assert kith("kg", "export", "capabilities").out == first


@pytest.mark.parametrize(
    "question", [QUESTION, "gemini equivalent of function calling", "Which Gemini notebook is like A calculator?"]
)
def test_the_other_providers_example_is_found(kith, build, question):
    build()
    examples = kith("kg", "ask", "capabilities", question, "--json").json["result"]["examples"]
    assert [example["path"] for example in examples] == ["quick starts/Function_calling.ipynb"]
    best = kith("ask", "--graph", "capabilities", question, "--json").json["sources"][0]
    assert best["link"] == "https://code.example/cookbook/quick%20starts/Function_calling.ipynb"


def test_an_example_is_listed_once_although_its_providers_graph_lies_beside_the_union(kith, build):
    build()
    assert kith("kg", "ask", QUESTION, "--json").json["result"]["count"] == 1


@pytest.mark.parametrize(
    ("question", "names"),
    [
        ("what is a cheaper alternative to big?", {"quick"}),
        ("which models are cheaper than quick?", {"small"}),
        ("how much does big cost?", {"Price of big"}),
        ("which models have vision?", {"big"}),
        ("can Gemini use tools?", {"Function calling"}),
    ],
)
def test_questions_of_price_and_ability_follow_the_stated_edges(kith, build, question, names):
    build()
    result = kith("kg", "ask", "capabilities", question, "--json").json["result"]
    assert {node["name"] for node in result.get("examples") or result["results"]} == names


def test_the_real_cookbooks_answer_which_example_does_the_same(kith, data):
    built = kith("kg", "capabilities", "build", data / "cookbooks", "--json").json["graphs"]
    # One path stands twice in OpenAI's registry.
    assert {g["name"]: g["node_types"]["code_example"] for g in built} == {"claude": 83, "gemini": 146, "openai": 195}
    assert all(kith("kg", "capabilities", "unite", "--json").json["bridges"].values())
    examples = kith("kg", "ask", "capabilities", QUESTION, "--json").json["result"]["examples"]
    assert examples[0]["path"] == "quickstarts/Function_calling.ipynb"
    assert {example["provider"] for example in examples} == {"gemini"}
    assert kith("kg", "validate", "capabilities", "--json").json["passed"]


def test_the_real_cookbooks_answer_questions_across_providers(kith, data):
    kith("kg", "capabilities", "build", data / "cookbooks")
    kith("kg", "capabilities", "unite")

    def asked(question):
        return kith("kg", "ask", "capabilities", question, "--json").json["result"]

    def names(question, part="results"):
        return {node["name"] for node in asked(question)[part]}

    claude, gemini, openai = (names(f"What can {provider} do?") for provider in ("Claude", "Gemini", "OpenAI"))
    only_gemini = asked("What can Gemini do that Claude cannot?")
    assert {node["name"] for node in only_gemini["results"]} == gemini - claude >= {"Video generation"}
    assert "may still be so" in only_gemini["summary"]
    assert names("Which capabilities do all three share?") == claude & gemini & openai >= {"Tool use"}
    video = asked("Can Claude generate video?")
    assert (video["answer"], video["shown_by"]) == ("unknown", ["Gemini"])
    assert "does not mean that it cannot" in video["summary"]
    assert names("the Gemini equivalent of Claude's citations", "nearest") == {"Search grounding"}
    assert names("What does Gemini call cache_control?") == {"Prompt caching"}
    assert names("the cheapest model with vision") == {"claude-haiku-5-5", "gpt-6-luna"}
    rag = asked("I want to build a RAG pipeline")
    assert rag["capabilities"][0]["name"] == "Retrieval-augmented generation" and rag["examples"]


async def test_the_model_reads_each_notebook_once_and_what_it_made_up_is_dropped(build, monkeypatch):
    notes = {"capabilities": ["function calling", "latte art"], "patterns": [], "limitations": [LIMIT, "It is slow."]}
    async with ClaudeStandIn() as model:
        for name, value in model.env.items():
            monkeypatch.setenv(name, value)
        model.say(json.dumps(notes))
        model.say(json.dumps(notes))
        assert "has not read 1 notebook" in (await asyncio.to_thread(build, "--extract", 1))[0].err
        _, graph = await asyncio.to_thread(build, "--extract", 5)
        _, again = await asyncio.to_thread(build, "--extract", 5)
    assert (len(model.requests), again.nodes) == (2, graph.nodes)
    assert pairs(graph, "demonstrates")["Coffee orders", "Tool use"]["evidence"] == "model"
    assert {pair for pair in pairs(graph, "has_limitation") if pair[0] != "small"} == {("Function calling", LIMIT)}
    assert "latte art" not in {node.name for node in graph.nodes}


@pytest.mark.parametrize(
    ("file", "text", "error"),
    [
        ("models.yaml", MODELS.replace("sources: [a page], ", "", 1), "models.yaml, line 5: `sources`"),
        ("models.yaml", MODELS.replace("input: 1, output: 4", "input: -1, output: 4"), "line 11: `input`"),
        ("books/anthropic-cookbook/registry.yaml", REGISTRY + "- title: No path\n", "registry.yaml, line 3: `path`"),
        ("books/anthropic-cookbook/registry.yaml", "- a: [", "registry.yaml, line 1: not valid YAML"),
    ],
)
def test_a_fault_in_a_file_is_named_with_its_line(kith, tmp_path, file, text, error):
    (tmp_path / file).write_text(text)
    done = kith("kg", "capabilities", "build", "books", "--models", "models.yaml")
    assert (done.status, error in done.err) == (2, True), done.err


def test_a_folder_without_examples_is_pointed_out(kith, tmp_path):
    (tmp_path / "openai").mkdir()
    assert "no registry.yaml and no notebook" in kith("kg", "capabilities", "build", "openai").err


def test_a_graph_that_is_somebodys_work_is_not_replaced(kith, tmp_path):
    kith("kg", "create", "capabilities")
    kith("kg", "capabilities", "build", "books")
    assert kith("kg", "capabilities", "unite").status == 2
    assert kith("kg", "capabilities", "unite", "--force").status == 0
    assert kith("kg", "capabilities", "unite", "example", "claude-capabilities").status == 2


def test_the_printed_file_of_models_is_the_shipped_one_whose_capabilities_are_all_known(kith, tmp_path):
    (tmp_path / "copy.yaml").write_text(kith("kg", "capabilities", "models").out)
    catalogue, vocabulary = read_catalogue(tmp_path / "copy.yaml"), Vocabulary()
    assert catalogue == read_catalogue(SHIPPED)
    names = [name for provider in catalogue.values() for model in provider.models for name in model.capabilities]
    assert [name for name in names if not vocabulary.named(name)] == []


def test_a_reference_written_by_hand_gives_parameters_but_not_the_fields_of_the_answer(tmp_path):
    (tmp_path / "api.md").write_text(
        "## Count\n`POST https://api.example/v1/{model}:count`\n### Body\n| `text` | string | What to count. |\n"
        "- **`unit`**: words or tokens\n### Response\n- `total` the count\n## Errors\n- `code` a number\n"
    )
    [endpoint] = read_reference(tmp_path / "api.md")
    assert (endpoint.name, endpoint.about) == ("POST /v1/{model}:count", "Count")
    assert endpoint.parameters == {"text": "string What to count.", "unit": "words or tokens"}
