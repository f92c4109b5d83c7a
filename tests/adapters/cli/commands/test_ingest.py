import asyncio
import io
import json
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from aiohttp import web

from kg.language.text import normalise
from tests.kg.documents.samples import HANDBOOK, SAVED, answering, page, pdf, prose, serving
from tests.standins.claude import ClaudeStandIn
from tests.standins.gemini import GeminiStandIn
from tests.standins.server import serve

PYTHON_DOC = Path("/usr/share/doc/python3/html")


@pytest.fixture(autouse=True)
def no_embedder(own_environment, monkeypatch):
    monkeypatch.setenv("KITH_EMBEDDINGS__MODELS", "[]")


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "docs").mkdir()
    (folder / "handbook.md").write_text(HANDBOOK)
    return folder


def listed(kith, *options):
    return kith("ingest", "list", "--json", *options).json["documents"]


def test_a_folder_goes_into_a_new_chat_and_is_listed_counted_recalled_and_removed(kith, folder, tmp_path):
    (folder / "manual.pdf").write_bytes(pdf("Valve seven leaks."))
    (folder / "empty.html").write_text("<body><script src=app.js></script>")
    (folder / "photo.jpg").write_bytes(b"\xff\xd8")
    (folder / ".private.md").write_text("Hidden.")
    labels = ["--tag", "Ops,hr", "--meta", "owner=Ana", "--retention", "30d"]
    done = kith("ingest", "--chat", "team", folder, *labels)
    assert (done.status, done.out.split(", ")[:5]) == (
        0,
        ["2 added", "0 replaced", "0 unchanged", "2 skipped", "0 failed"],
    )
    assert "needs JavaScript" in done.err
    assert kith("ingest", folder, "--chat", "team", "--json").json["unchanged"] == 2

    handbook, _ = listed(kith, "--state", "completed", "--tag", "ops", "--chat", "team")
    assert (handbook["title"], handbook["language"], handbook["tags"]) == ("Handbook", "en", ["hr", "ops"])
    assert (handbook["metadata"], handbook["relations"], bool(handbook["expires"])) == ({"owner": "Ana"}, 2, True)
    status = kith("ingest", "status", "--json").json
    assert (status["documents"], status["completed"], status["skipped"]) == (3, 2, 1)
    assert sum(worker["completed"] for worker in status["workers"]) == 2
    [best, *_] = kith("recall", "Which valve leaks?", "--chat", "team", "--json").json["results"]
    assert (best["kind"], best["text"], best["chat"]) == ("passage", "Valve seven leaks.", "team")

    assert kith("ingest", "remove", folder / "manual.pdf", "--json").json == {"removed": 1}
    assert not [file for file in (tmp_path / "home").glob("kith.db*") if b"Valve" in file.read_bytes()]
    assert kith("ingest", "remove", folder, "--json").json == {"removed": 2}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["missing.md"], "missing.md: there is no such file"),
        (["--extractor", "magic"], "no extractor 'magic'"),
        (["--retention", "soon"], "not a length of time"),
        (["--meta", "owner"], "KEY=VALUE"),
        (["--chat", "telegram:5"], "no chat called"),
        (["--graph", "example"], "only graphs that it created"),
    ],
)
def test_a_wrong_argument_stops_it_before_anything_is_stored(kith, folder, arguments, cause):
    done = kith("ingest", folder, *arguments)
    assert (done.status, done.err.count("\n"), listed(kith)) == (2, 1, [])
    assert cause in done.err


def test_removing_needs_to_be_told_what(kith):
    assert [kith("ingest", "remove", *names).status for names in ([], ["7"], [""])] == [2, 2, 2]


async def test_a_page_that_failed_costs_no_other_and_is_fetched_again_by_retry(kith, folder):
    async with serving({"/a": answering(503)}) as site:
        done = await asyncio.to_thread(kith, "ingest", f"{site.url}/a", folder, "--chat", "team", "--tag", "web")
        assert (done.status, done.out[:7]) == (1, "1 added")
        assert done.err.endswith("/a: the server answered with status 503\n")
        site.pages["/a"] = page("Back", "<p>Here again.")
        assert (await asyncio.to_thread(kith, "ingest", "retry", "--json")).json["added"] == 1
    back = (await asyncio.to_thread(listed, kith))[-1]
    assert (back["title"], back["state"], back["chat"], back["tags"]) == ("Back", "completed", "team", ["web"])


async def test_the_host_that_the_operator_names_may_be_private_but_not_one_that_it_redirects_to(kith):
    async with serving({"/": "inside"}) as inner, serving({"/": answering(302, Location=inner.url)}) as site:
        done = await asyncio.to_thread(kith, "ingest", site.url)
    assert (done.status, inner.asked) == (1, [])
    assert "not a public host" in done.err


def test_standard_input_goes_into_a_graph_and_out_again(kith, monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(HANDBOOK.encode())))
    [added] = kith("ingest", "-", "--graph", "notes", "--json").json["documents"]
    graph = tmp_path / "home" / "graphs" / "notes.db"
    assert {"document", "chunk", "entity"} == {row[2] for row in rows_of(graph, "nodes")}
    assert {"contains", "appears_in", "uses", "works_at"} == {row[3] for row in rows_of(graph, "edges")}
    assert kith("ingest", "remove", added["id"]).status == 0
    assert rows_of(graph, "nodes") == rows_of(graph, "edges") == []


def test_a_graph_gets_new_tags_and_what_it_has_lost_though_the_content_is_unchanged(kith, folder, tmp_path):
    graph = tmp_path / "graph.db"
    kith("ingest", folder, "--graph", graph, "--extractor", "none")
    before = rows_of(graph, "nodes")
    graph.unlink()
    assert kith("ingest", folder, "--graph", graph, "--json").json["unchanged"] == 1
    assert rows_of(graph, "nodes") == before != []
    kith("ingest", folder, "--graph", graph, "--tag", "ops")
    assert json.loads(rows_of(graph, "nodes")[-1][3])["tags"] == ["ops"]


@pytest.mark.parametrize("standin", [ClaudeStandIn, GeminiStandIn])
async def test_the_model_extracts_to_a_schema_once_there_is_one(kith, folder, monkeypatch, standin):
    done = await asyncio.to_thread(kith, "ingest", folder, "--extractor", "model")
    assert (done.status, "skipped: the extractor needs a model" in done.err) == (0, True)
    async with standin() as model:
        model.say(json.dumps({"entities": [{"name": "Ledger", "type": "a/b", "confidence": 0.9}], "relations": []}))
        for name, value in model.env.items():
            monkeypatch.setenv(name, value)
        assert (await asyncio.to_thread(kith, "ingest", folder, "--json")).json["entities"] == 1
    assert (set(model.requests[0].schema["properties"]), model.rejected) == ({"entities", "relations"}, [])


def rows_of(graph, table):
    columns = {"nodes": "id, name, type, properties", "edges": "id, source, target, type, properties, weight"}
    with closing(sqlite3.connect(graph)) as db:
        return db.execute(f"SELECT {columns[table]} FROM {table} ORDER BY id").fetchall()


STAGES = {
    "while it stores a document": ("kg.store.documents.documents:Documents.insert", 2),
    "with work claimed": ("kg.documents.extractors.patterns:PatternExtractor.extract", 1),
    "while it stores a graph": ("kg.store.documents.graphs:DocumentGraphs.put", 2),
    "while it writes the graph file": ("kg.graphs.writable:Editor.put_edges", 2),
    "before it has recorded that": ("kg.documents.graph_files:GraphFile.put", 2),
}


def test_a_run_that_is_killed_at_every_stage_ends_with_the_graph_of_an_undisturbed_one(
    kith, folder, tmp_path, monkeypatch
):
    def outcome(home):
        assert kith(*ingest).status == 0
        shown = [kith("ingest", "show", document["id"], "--json").json for document in listed(kith)]
        stored = [{**each, "document": each["document"]["source"]} for each in shown]
        graph = rows_of(tmp_path / "graph.db", "nodes"), rows_of(tmp_path / "graph.db", "edges")
        (tmp_path / "graph.db").unlink()
        monkeypatch.setenv("KITH_HOME", str(home))
        return stored, graph

    for seed in range(4):
        (folder / f"{seed}.md").write_text(prose(seed))
    monkeypatch.setenv("KITH_DOCUMENTS__WORKERS", "1")
    ingest = ["ingest", str(folder), "--chat", "team", "--graph", str(tmp_path / "graph.db")]
    undisturbed = outcome(tmp_path / "second")
    assert all(each["relations"] for each in undisturbed[0])
    for stage, (method, call) in STAGES.items():
        run = subprocess.run(
            [sys.executable, "-m", "tests.kg.documents.dying", method, str(call), *ingest], capture_output=True
        )
        assert run.returncode == -signal.SIGKILL, (stage, run.stderr)
    assert outcome(tmp_path / "third") == undisturbed


@pytest.mark.skipif(not PYTHON_DOC.is_dir(), reason="Debian's python3-doc is not installed")
async def test_questions_on_pythons_documentation_are_answered_with_the_right_passage_cited(kith, monkeypatch):
    async def run(*arguments):
        return (await asyncio.to_thread(kith, *arguments, "--json")).json

    site = web.Application()
    site.router.add_static("/", PYTHON_DOC)
    async with serve(site) as url, ClaudeStandIn(lambda request: "Like this [1].") as model:
        done = await run(
            "ingest", f"{url}/tutorial/index.html", f"{url}/faq/index.html", "--depth", "1", "--chat", "py"
        )
        assert (done["added"] > 20, done["failed"]) == (True, 0)
        for name, value in model.env.items():
            monkeypatch.setenv(name, value)
        for question, section in {
            "How do I create a virtual environment?": "tutorial/venv.html#creating-virtual-environments",
            "Why are Python strings immutable?": "faq/design.html#why-are-python-strings-immutable",
            "How do I save structured data with json?": "tutorial/inputoutput.html#saving-structured-data-with-json",
        }.items():
            answer = await run("ask", question, "--chat", "py")
            [cited] = [source for source in answer["sources"] if source["cited"]]
            assert (cited["kind"], cited["link"]) == ("passage", f"{url}/{section}")
            assert f"documentation]({cited['link']})" in answer["text"]

    offsets = 0
    for document in done["documents"]:
        shown = await run("ingest", "show", document["id"])
        text, chunks = "".join(chunk["text"] for chunk in shown["chunks"]), shown["chunks"]
        for part in (*chunks, *shown["mentions"], *shown["relations"]):
            assert text.startswith(part.get("text") or part["sentence"], part["start"])
        for mention in shown["mentions"]:
            within = "".join(chunk["text"] for chunk in chunks[mention["first_chunk"] : mention["last_chunk"] + 1])
            assert within.startswith(mention["text"], mention["start"] - chunks[mention["first_chunk"]]["start"])
            offsets += 1
        # The forms of one name share an entity, and one of them gives it its key.
        forms = {(mention["entity"], normalise(mention["text"])) for mention in shown["mentions"]}
        assert {key for key, form in forms if form.replace(",", "").strip(".") == key.strip(".")} == dict(forms).keys()
    assert offsets > 1000


def test_all_of_a_folder_is_read_or_named(kith, folder):
    for name in ("contract.docx", "roadmap.pptx"):
        (folder / name).write_bytes((SAVED / name).read_bytes())
    (folder / "leave.doc").write_bytes(b"\xd0\xcf\x11\xe0")
    done = kith("ingest", "--chat", "team", folder, "--extractor", "none")
    assert (done.status, done.out.startswith("3 added, 0 replaced, 0 unchanged, 1 skipped")) == (0, True)
    assert "leave.doc: skipped: it is an old Word document; save it as .docx" in done.err
    assert "roadmap.pptx: not read: the hidden slide 3" in done.err
    assert '"location": "slide 1"' in kith("recall", "roadmap", "--chat", "team", "--kind", "passage", "--json").out
