import asyncio
import io
import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from adapters.cli.commands.kg import GROUPS
from tests.standins.claude import ClaudeStandIn

DOCS = sorted(page for name in ("graph*.md", "neo4j.md") for page in (Path(__file__).parents[5] / "docs").glob(name))


@pytest.fixture(autouse=True)
def scratch(monkeypatch, tmp_path):
    monkeypatch.setenv("KITH_EMBEDDINGS__MODELS", "[]")
    monkeypatch.chdir(tmp_path)


def examples(page):
    return [
        shlex.split(line, comments=True)[1:] for line in re.findall(r"^(?:\$ )?(kith kg .*)$", page.read_text(), re.M)
    ]


def test_every_command_has_an_example_in_the_docs():
    shown = {arguments[1] for page in DOCS for arguments in examples(page)}
    commands = {
        c.name or c.callback.__name__.replace("_", "-") for group in GROUPS for c in group.app.registered_commands
    }
    assert len(commands) > 40
    assert commands - shown == set()


@pytest.mark.parametrize("page", DOCS, ids=lambda page: page.name)
@pytest.mark.parametrize("as_json", [False, True])
def test_the_examples_in_the_docs_run(kith, page, as_json):
    # Scoring needs a model, and has its own test.
    for arguments in (arguments for arguments in examples(page) if arguments[1] != "score"):
        done = kith(*arguments, *["--json"] * as_json)
        assert (done.status, bool(done.out)) == (0, True), (arguments, done.err)
        assert not as_json or isinstance(done.json, dict)


def test_stats_gives_counts_and_loads_neither_config_nor_embedder():
    script = "import sys, adapters.cli.main as m; m.main(['kg', 'stats', 'example', '--json']); print(*sys.modules)"
    stats, modules = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout.splitlines()
    assert (json.loads(stats)["nodes"], json.loads(stats)["edges"]) == (26, 36)
    assert not {"bot.config.schema", "model2vec", "scipy", "networkx", "kg.language", "aiosqlite"} & set(
        modules.split()
    )


def test_a_graph_is_created_edited_and_deleted_by_name(kith, tmp_path):
    kith("kg", "create", "team")
    kith(
        "kg",
        "add-node",
        "team",
        "Billing API",
        "--set",
        "version=1.10",
        "--set",
        "port=80",
        "--set",
        'aliases=["bills"]',
    )
    kith("kg", "add-node", "team", "Walrus")
    edge = kith("kg", "add-edge", "team", "bills", "walrus", "--type", "uses", "--json").json["edge"]
    assert kith("kg", "update-edge", "team", edge["id"], "--weight", "2", "--json").json["edge"]["weight"] == 2
    changed = kith("kg", "update-node", "team", "bills", "--set", "aliases=null", "--json").json["node"]
    assert changed["properties"] == {"version": "1.10", "port": 80}
    assert kith("kg", "search", "team", "walrus", "--json").json["results"][0]["graph"] == "team"
    assert "did you mean 'Walrus'" in kith("kg", "remove-node", "team", "wal").err
    assert kith("kg", "remove-node", "team", "Walrus", "--json").json["edges"] == 1
    assert not [file for file in (tmp_path / "home").rglob("*.*") if b"walrus" in file.read_bytes().lower()]
    assert kith("kg", "delete", "team").status == 2
    kith("kg", "delete", "team", "--yes")
    assert kith("kg", "list", "--json").json == {"graphs": []}


def test_edges_imported_later_join_the_nodes_that_are_there(kith):
    Path("more.csv").write_text("from,to,type\nText recognition,Scanner,depends_on\n")
    kith("kg", "import", "example", "--into", "own.db")
    kith("kg", "import", "more.csv", "--into", "own.db")
    found = kith("kg", "diff", "example", "own.db", "--json").json
    assert found["counts"] == {
        "added_nodes": 1,
        "removed_nodes": 0,
        "changed_nodes": 0,
        "added_edges": 1,
        "removed_edges": 0,
    }


def test_a_merge_writes_a_new_file_and_a_dry_run_none(kith):
    Path("b.csv").write_text("from,to\npostgres,Backups\n")
    assert kith("kg", "merge", "example", "b.csv", "-o", "m.db", "--dry-run", "--json").json["nodes"] == 27
    assert not Path("m.db").exists()
    kith("kg", "merge", "example", "b.csv", "-o", "m.db")
    assert kith("kg", "trace-path", "m.db", "Postgres", "Backups", "--json").json["length"] == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("stats absent.db", "no such graph"),
        ("node example search", "fits several nodes"),
        ("add-node a.csv x", "only graphs that it created"),
        ("delete a.csv --yes", "only graphs that it created"),
        ("export example a.csv", "exists already"),
        ("export a.csv a.csv --force", "being read"),
        ("merge example a.csv -o a.csv --force", "being read"),
        ("export example out.png", "names no format"),
        ("centrality example --metric fame", "one of pagerank"),
        ("score example", "only in graphs that Kith created"),
        ("score example --dry-run", "needs a model"),
    ],
)
def test_wrong_input_exits_with_two_and_one_line(kith, arguments, cause):
    Path("a.csv").write_text("from,to\na,b\n")
    done = kith("kg", *arguments.split())
    assert (done.status, done.out, done.err.count("\n")) == (2, "", 1)
    assert cause in done.err
    assert Path("a.csv").read_text() == "from,to\na,b\n"


def test_severity_sets_the_exit_status_and_names_cannot_forge_annotations(kith):
    Path("a,b.json").write_text(json.dumps({"nodes": ["x"], "edges": [["x", "100%\n::error::forged"]]}))
    done = kith("kg", "validate", "a,b.json", "--format", "github", "--only", "CON001")
    assert done.status == 1
    assert done.out.splitlines()[:-1] == [
        "::error file=a%2Cb.json,title=CON001::“x” relates_to “100%25%0A::error::forged” has an end that is no node"
    ]
    assert kith("kg", "validate", "a,b.json", "--skip", "consistency").status == 0
    assert kith("kg", "validate", "example", "--fail-on", "info").status == 1


def test_a_name_cannot_drive_the_terminal(kith):
    Path("g.json").write_text(json.dumps({"nodes": ["\x1b[2Jx\ud800"]}))
    assert "\ufffd[2Jx?" in kith("kg", "nodes", "g.json").out


def test_a_suggested_step_can_be_pasted(kith):
    Path("my graph.csv").write_text("from,to\n-a b,it's\n")
    suggested = kith("kg", "search", "my graph.csv", "b").out.split("Next:\n")[1].splitlines()
    assert [kith(*shlex.split(line)[1:]).status for line in suggested] == [0, 0, 0]


def test_a_question_alone_goes_to_your_own_graphs(kith):
    assert kith("kg", "ask", "what depends on Postgres?", "--json").json["result"]["total"] == 5
    Path("a.csv").write_text("from,to,type\nShop,Postgres,uses\n")
    kith("kg", "import", "a.csv", "--into", "own")
    assert kith("kg", "ask", "what depends on Postgres?", "--json").json["result"]["total"] == 1
    assert kith("kg", "ask", "a long question " * 50).status == 0
    assert "no such graph" in kith("kg", "ask", "onw", "what depends on Postgres?").err


def test_interactive_asking_takes_the_number_of_a_candidate(kith, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("how does search work?\n\n2\nquit\nnever read\n"))
    first, second = map(json.loads, kith("kg", "ask", "example", "--json").out.splitlines())
    assert (len(first["result"]["candidates"]), second["result"]["node"]["id"]) == (2, "keyword-search")


def choice(operation, **arguments):
    return json.dumps({"operation": operation, "arguments": [{"name": k, "value": v} for k, v in arguments.items()]})


async def test_the_model_chooses_the_operation_and_the_graph_gives_the_answer(kith, monkeypatch):
    async def asked(question):
        return (await asyncio.to_thread(kith, "kg", "ask", "example", question, "--model", "--json")).json

    async with ClaudeStandIn() as model:
        monkeypatch.setenv(model.key_env, model.key)
        monkeypatch.setenv(model.url_env, model.url)
        assert (await asked("what does OCR enable?"))["confidence"] == 0.9 and not model.requests
        model.say(choice("select", expression='follow(node("Oracle"), "<depends_on")'))
        model.say(choice("select", expression='type("code") & follow(node("Postgres"), "<depends_on")'))
        chosen = await asked("Welcher Code braucht Postgres?")
        model.say(choice("none"))
        declined = await asked("who painted Postgres?")
    assert (chosen["query_type"], chosen["result"]["summary"]) == ("model_choice", "answer_store.py.")
    assert "has_workaround" in model.requests[0].text and "called 'Oracle'" in model.requests[1].text
    assert (declined["result"]["answer"], model.rejected) == ("unknown", [])


async def test_the_model_scores_nodes_and_what_it_omits_stays_unscored(kith, monkeypatch):
    scores = [{"dimension": "pricing_tier", "score": 0.25}, {"dimension": "token_efficiency", "score": 7}]
    kith("kg", "import", "example", "--into", "own.db")
    async with ClaudeStandIn(lambda request: json.dumps({"scores": scores})) as model:
        monkeypatch.setenv(model.key_env, model.key)
        monkeypatch.setenv(model.url_env, model.url)
        done = await asyncio.to_thread(kith, "kg", "score", "own.db", "postgres", "ocr", "--dimensions", "performance")
    assert (done.status, model.rejected) == (0, []), done.err
    assert "The database for articles" in model.requests[0].text
    stored = [
        kith("kg", "node", "own.db", name, "--json").json["properties"]["dimensions"] for name in ("postgres", "ocr")
    ]
    assert stored[0] == {"pricing_tier": 0.25}
    assert (stored[1]["pricing_tier"], stored[1]["maintenance_burden"]) == (0.25, 0.4)


async def test_scoring_is_metered_and_stops_at_a_spending_cap(kith, monkeypatch):
    async with ClaudeStandIn(lambda request: '{"scores": []}') as model:
        for name, value in (model.env | {"KITH_USAGE__DAILY_COST": "0.000001"}).items():
            monkeypatch.setenv(name, value)
        done = await asyncio.to_thread(kith, "kg", "score", "example", "postgres", "ocr", "--dry-run")
    assert (done.status, len(model.requests)) == (1, 1)
    assert (await asyncio.to_thread(kith, "usage", "--json")).json["total"]["calls"] == 1
