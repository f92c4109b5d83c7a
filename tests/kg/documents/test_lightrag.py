import asyncio

import pytest

from tests.kg.documents.samples import HANDBOOK, prose
from tests.standins.claude import ClaudeStandIn
from tests.standins.gemini import GeminiStandIn

pytest.importorskip("lightrag", reason="the extra `lightrag` is not installed")

FIRST = """entity<|#|>Ledger<|#|>Artifact<|#|>The billing service.
entity<|#|>Postgres<|#|>Data<|#|>A database.
entity<|#|>Oracle<|#|>Data<|#|>The text does not name it.
a line that fits no format
relation<|#|>Ledger<|#|>Postgres<|#|>stores in, invoices<|#|>Ledger keeps invoices there.
relation<|#|>Ledger<|#|>Oracle<|#|>uses<|#|>Made up.
<|COMPLETE|>"""
GLEANED = "entity<|#|>Maria Keller<|#|>Person<|#|>Works on Ledger.\n<|COMPLETE|>"


@pytest.fixture
def ingest(kith, tmp_path, monkeypatch):
    monkeypatch.setenv("KITH_EMBEDDINGS__MODELS", "[]")
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")

    def run(text, environment):
        for name, value in environment.items():
            monkeypatch.setenv(name, value)
        (tmp_path / "notes.md").write_text(text)
        done = kith("ingest", tmp_path / "notes.md", "--extractor", "lightrag")
        return done, kith("ingest", "show", "1", "--json").json

    return lambda text, environment: asyncio.to_thread(run, text, environment)


@pytest.mark.parametrize("standin", [ClaudeStandIn, GeminiStandIn])
async def test_what_lightrag_finds_and_gleans_gets_offsets_and_it_keeps_no_copy(ingest, tmp_path, standin):
    async with standin(lambda request: GLEANED if FIRST in request.text else FIRST) as model:
        done, shown = await ingest(HANDBOOK, model.env)
    assert (done.status, len(model.requests), model.rejected) == (0, 2, [])
    assert {entity["name"]: entity["type"] for entity in shown["entities"]} == {
        "Ledger": "artifact",
        "Maria Keller": "person",
        "Postgres": "data",
    }
    assert all(HANDBOOK.startswith(mention["text"], mention["start"]) for mention in shown["mentions"])
    [relation] = shown["relations"]
    assert (relation["source"], relation["type"], relation["target"]) == ("ledger", "stores_in", "postgres")
    assert relation["sentence"].startswith("Ledger uses Postgres")
    assert (list((tmp_path / "work").iterdir()), "Ledger" in done.err) == ([], False)


async def test_all_of_a_long_document_is_read_and_no_prompt_is_cut_short(ingest):
    async with ClaudeStandIn(lambda request: FIRST) as model:
        await ingest(prose(1, 40), model.env)
    assert len(model.requests) > 4
    assert all(any(f"Orbit1x{at} " in request.text for request in model.requests) for at in range(40))
    assert all(request.text.rstrip().endswith("---Output---") for request in model.requests)


async def test_a_refused_key_skips_the_document_and_costs_no_attempt(ingest):
    async with ClaudeStandIn() as model:
        done, shown = await ingest(HANDBOOK, model.env | {model.key_env: "wrong"})
    assert (done.status, shown["document"]["state"], shown["document"]["attempts"]) == (0, "skipped", 0)
