"""Graphs and experts of the config, and memory as a graph, from the command line."""

import io
import json

import pytest

from bot.tools.graphs import graph_tools
from kg.tokens import count_tokens

CONFIG = """\
graphs:
  desk: example
experts:
  support: {graphs: [desk], chats: [team]}
chats:
  ops: {graphs: [desk]}
"""
QUESTION = "what depends on Postgres?"


@pytest.fixture(autouse=True)
def home(own_environment, monkeypatch, tmp_path):
    monkeypatch.setenv("KITH_EMBEDDINGS__MODELS", "[]")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "home").mkdir()
    return tmp_path / "home"


@pytest.fixture
def said(kith, home, tmp_path):
    def said(*lines):
        (home / "config.yaml").write_text(CONFIG)
        messages = [
            {
                "id": f"m{n}",
                "chat": chat,
                "speaker": who,
                "time": f"2099-01-01T{n // 3600:02}:{n // 60 % 60:02}:{n % 60:02}Z",
                "text": text,
            }
            for n, (chat, who, text) in enumerate(lines)
        ]
        (tmp_path / "said.jsonl").write_text("\n".join(map(json.dumps, messages)))
        assert kith("import", tmp_path / "said.jsonl").status == 0

    return said


@pytest.fixture
def chats(said):
    said(("team", "Ana", "I live in Lisbon."), ("ops", "Ben", "I live in Oslo."), ("sales", "Cy", "Hello."))


def labels(answer):
    return [source["label"] for source in answer.json["sources"] if source["kind"] == "node"]


@pytest.mark.parametrize(
    ("config", "error"),
    [
        ("graphs: {desk: example}\nchats:\n  team:\n    graphs: [dsk]", "line 4: `chats.team.graphs`: 'dsk' is not"),
        ("name: Kith\ndefaults:\n  expert: nobody", "line 3: `defaults.expert`: 'nobody' is not"),
        ("experts:\n  clerk:\n    graphs: [books]", "line 3: `experts.clerk.graphs`: 'books' is not"),
        ("graphs:\n  memory: a.db", "line 2"),
        ("experts:\n  two words: {}", "line 2"),
    ],
)
def test_an_unknown_or_unusable_name_is_refused_with_its_file_and_line(kith, home, config, error):
    (home / "config.yaml").write_text(config)
    done = kith("ask", "hello")
    assert (done.status, f"config.yaml, {error}" in done.err) == (2, True), done.err


def test_the_doctor_names_a_graph_of_the_config_that_cannot_be_opened(kith, home):
    (home / "config.yaml").write_text("graphs: {desk: example, lost: maps/lost.json}")
    done = kith("doctor", "--json")
    checks = {check["name"]: check for check in json.loads(done.out)["checks"]}
    assert (done.status, checks["graph desk"]["status"], checks["graph lost"]["status"]) == (1, "ok", "failed")
    assert "lost.json" in checks["graph lost"]["detail"]


def test_a_graph_needs_no_config_and_stays_for_that_run_only(kith, tmp_path):
    (tmp_path / "my stack.csv").write_text("source,target,type\nLedger,Postgres,depends_on\n")
    answer = kith("ask", "--graph", "my stack.csv", QUESTION, "--json")
    assert labels(answer)[:2] == ["impact analysis, my-stack", "Postgres, my-stack"]
    assert "Ledger" in answer.json["text"]
    assert labels(kith("ask", QUESTION, "--json")) == []
    (tmp_path / "empty.json").touch()
    for name in ("absent.db", "empty.json"):
        done = kith("ask", "--graph", name, QUESTION)
        assert (done.status, name in done.err, done.err.count("\n")) == (2, True, 1)


def test_the_flag_chooses_only_an_expert_that_the_chat_may_have(kith, chats):
    assert labels(kith("ask", "--expert", "support", QUESTION, "--json"))
    assert labels(kith("ask", "--expert", "support", "--chat", "team", QUESTION, "--json"))
    assert not labels(kith("ask", "--chat", "team", QUESTION, "--json"))
    assert kith("ask", "--expert", "support", "--chat", "sales", QUESTION).status == 2
    assert kith("ask", "--expert", "support", "--as", "Cy", QUESTION).status == 2


def test_an_expert_chosen_in_the_terminal_answers_the_next_question(kith, home, monkeypatch, tmp_path):
    (home / "config.yaml").write_text(CONFIG.replace("[team]", "[terminal]"))
    (tmp_path / "typed").write_text(f"/expert support\n{QUESTION}\n")
    with (tmp_path / "typed").open() as typed:
        monkeypatch.setattr("sys.stdin", typed)
        assert "The database for articles" in kith("chat").out


def test_recall_gives_the_nodes_of_the_chats_graphs(kith, chats):
    def nodes(*viewer):
        return [
            r["id"] for r in kith("recall", "Postgres", "--kind", "node", "-k", 1, *viewer, "--json").json["results"]
        ]

    assert (nodes(), nodes("--chat", "ops"), nodes("--chat", "team")) == (["postgres"], ["postgres"], [])


@pytest.mark.parametrize("kind", ["node", "passage"])
def test_recall_explains_the_score_of_a_node_and_of_a_passage(kith, chats, tmp_path, kind):
    (tmp_path / "notes.md").write_text("The articles are kept in Postgres.")
    kith("ingest", "notes.md", "--chat", "ops", "--no-wait")
    best = kith("recall", "Postgres", "--kind", kind, "--explain", "--json").json["results"][0]
    assert best["groups"]["keyword"] > 0 == best["groups"]["vector"]
    assert sum(best["groups"].values()) == pytest.approx(best["score"], abs=1e-3)


def test_kg_opens_a_graph_of_the_config_for_the_chats_that_have_it(kith, chats):
    assert kith("kg", "stats", "desk", "--json").json["nodes"] == 26
    assert kith("kg", "stats", "desk", "--chat", "ops", "--json").json["nodes"] == 26
    assert kith("kg", "stats", "desk", "--chat", "team").status == 2


def test_kg_shows_memory_as_the_viewer_may_hear_it_and_stores_no_index(kith, chats, home, monkeypatch):
    for command in (("search", "memory", "lives"), ("ask", "memory", "lives"), ("export", "memory")):
        assert all(city in kith("kg", *command).out for city in ("Lisbon", "Oslo"))
        for viewer in (("--chat", "team"), ("--as", "Ana")):
            shown = kith("kg", *command, *viewer).out
            assert "Lisbon" in shown and "Oslo" not in shown
    assert "kith kg node memory --chat=team" in kith("kg", "search", "memory", "lives", "--chat", "team").out
    monkeypatch.setattr("sys.stdin", io.StringIO("who is Ben?\nwho is Ana?\n"))
    assert "Oslo" not in kith("kg", "ask", "--chat", "team").out
    assert not (home / "graph-indexes").exists()
    assert kith("kg", "create", "memory").status == 2


def test_what_is_asked_about_is_found_in_a_memory_too_large_to_draw_whole(kith, said, monkeypatch):
    monkeypatch.setattr("kg.memory_graph.MOST_NODES", 10)
    said(("team", "Ana", "I live in Lisbon."), *(("team", f"P{n}", "I live in Oslo.") for n in range(15)))
    assert "Lisbon" not in kith("kg", "nodes", "memory").out
    assert "Ana" in kith("kg", "explore-smart", "memory", "Lisbon").out


def test_the_graph_tools_take_little_of_a_prompt():
    specs = [tool.spec for tool in graph_tools(None)]
    assert count_tokens("".join(spec.name + spec.description + json.dumps(spec.parameters) for spec in specs)) < 600
