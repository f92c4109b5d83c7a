import asyncio
import io
import json

import yaml
from dotenv import dotenv_values

from tests.embedding_models import word_model
from tests.standins.claude import ClaudeStandIn
from tests.standins.compatible import OllamaStandIn
from tests.standins.model import Rejection


class Terminal(io.StringIO):
    def isatty(self):
        return True


async def test_doctor_calls_a_model_only_where_the_operator_agrees(kith, monkeypatch, tmp_path):
    async def doctor(*options):
        return await asyncio.to_thread(kith, "doctor", *options)

    async with OllamaStandIn() as ollama:
        (tmp_path / "home").mkdir(exist_ok=True)
        config = {"models": {"providers": [ollama.provider]}, "embeddings": {"models": []}}
        (tmp_path / "home" / "config.yaml").write_text(yaml.safe_dump(config))
        monkeypatch.setattr("sys.stdin", io.StringIO("y\n"))
        assert ("kith doctor --call" in (await doctor()).out, ollama.requests) == (True, [])

        monkeypatch.setattr("sys.stdin", Terminal("y\n"))
        agreed = await doctor()
        assert (agreed.status, len(ollama.requests)) == (0, 1)
        assert "warning openai: gemma3:4b takes no tools" in agreed.out and "a window of 4,096" in agreed.out

        ollama.responder = lambda seen: Rejection(400, "The model needs a newer server.")
        failed = await doctor("--call", "--json")
        assert (failed.status, "needs a newer server" in failed.out) == (1, True)


async def test_init_asks_for_the_workspace_that_a_key_needs_and_warns_of_geminis_free_tier(kith, monkeypatch, tmp_path):
    async with ClaudeStandIn() as claude:
        claude.workspace = "wrkspc_team"
        claude.call("word_of_the_day").say("lantern")
        monkeypatch.setenv("ANTHROPIC_BASE_URL", claude.url)
        monkeypatch.setattr("sys.stdin", io.StringIO(f"y\n{claude.key}\nwrkspc_team\ny\n\n" + "n\n" * 9))
        done = await asyncio.to_thread(kith, "init", "--call")
    saved = dotenv_values(tmp_path / "home" / ".env")
    assert saved == {"ANTHROPIC_API_KEY": claude.key, "ANTHROPIC_WORKSPACE_ID": "wrkspc_team"}
    assert claude.requests[1].tool_results == ["lantern"]
    assert "claude-sonnet-5-6 and claude-haiku-5-5 answered" in done.out and "On the free tier" in done.out


def test_doctor_names_the_cure_when_most_messages_are_beyond_the_embedder(kith, tmp_path):
    def warned(model, *texts):
        (tmp_path / "home").mkdir(exist_ok=True)
        config = {"embeddings": {"models": [word_model(tmp_path / model, ["casa"])]}}
        (tmp_path / "home" / "config.yaml").write_text(yaml.safe_dump(config))
        rows = (
            {"id": text, "chat": "family", "speaker": "Ana", "time": "2026-03-01T10:00:00", "text": text}
            for text in texts
        )
        (tmp_path / "talk.jsonl").write_text("\n".join(map(json.dumps, rows)))
        assert kith("import", str(tmp_path / "talk.jsonl")).status == 0
        return [line for line in kith("doctor").out.splitlines() if line.startswith("warning embedder")]

    assert not warned("potion-base-8M", "We are all going to the lake", "Mañana llegamos todos a casa")
    [warning] = warned("potion-base-8M", "Quién tiene las llaves del coche")
    assert "Spanish 67%" in warning and "minishlab/potion-multilingual-128M" in warning
    assert not warned("potion-multilingual-128M", "La cena está en la nevera")
