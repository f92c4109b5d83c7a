import asyncio
import io
import json

import pytest
import yaml
from aiohttp import web
from dotenv import dotenv_values

from kg.store.store import open_store
from kg.types.identity import Place
from tests.embedding_models import word_model
from tests.standins.claude import ClaudeStandIn
from tests.standins.compatible import GPTStandIn, OllamaStandIn
from tests.standins.model import Rejection
from tests.standins.server import serve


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


@pytest.fixture
def run_with(kith, tmp_path):
    async def run(config, *command):
        (tmp_path / "home").mkdir(exist_ok=True)
        (tmp_path / "home" / "config.yaml").write_text(yaml.safe_dump(config | {"embeddings": {"models": []}}))
        return await asyncio.to_thread(kith, *command)

    return run


async def test_init_sets_up_a_compatible_server_through_the_usual_mistakes(run_with, monkeypatch, tmp_path):
    async with OllamaStandIn() as ollama:
        typed = ["n", "n", "y", ollama.url.removeprefix("http://"), ollama.url.removesuffix("/v1"), "qwen3:8b", "", "n"]
        typed += [ollama.url, "qwen3:8b", "", *"nnnn"]
        monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(typed) + "\n"))
        done = await run_with({}, "init")
        assert "starts with http://" in done.out and f"Its API is at {ollama.url}," in done.out
        saved = dotenv_values(tmp_path / "home" / ".env")
        assert saved == {"OPENAI_BASE_URL": ollama.url, "KITH_OPENAI_MODEL": "qwen3:8b"}
        assert "Hello from the stand-in." in (await run_with({}, "ask", "who are you?")).out


@pytest.mark.parametrize("option", ["--call", "--no-call"])
async def test_doctor_says_what_is_wrong_with_an_address_and_says_it_once(run_with, monkeypatch, option):
    async with OllamaStandIn() as ollama, GPTStandIn() as gpt, ClaudeStandIn() as claude:
        monkeypatch.setenv("ANTHROPIC_API_KEY", claude.key)
        root, right = ollama.url.removesuffix("/v1"), f"Its API is at {ollama.url},"
        advice = dict.fromkeys((root, f"{ollama.url}/chat/completions", f"{root}/api/chat", f"{ollama.url}/v1"), right)
        advice |= {
            ollama.url.replace("http", "https"): "try http://",
            f"{root}/other": f"its API is at {root}/other",
            gpt.url: "OPENAI_API_KEY is not set",
        }
        providers = [ollama.provider | {"name": f"p{at}", "base_url": url} for at, url in enumerate(advice)]
        providers.append({"kind": "claude", "base_url": f"{claude.url}/v1"})
        done = await run_with({"models": {"providers": providers, "retry_seconds": 0}}, "doctor", option)
    failed = [line for line in done.out.splitlines() if line.startswith("failed")]
    for line, words in zip(failed, [*advice.values(), f"Its API is at {claude.url},"], strict=True):
        assert words in line
    assert "trying again" not in done.err


async def test_doctor_warns_of_settings_that_have_no_effect(run_with, monkeypatch, tmp_path):
    await run_with({}, "doctor")
    async with GPTStandIn() as gpt:
        async with open_store(tmp_path / "home" / "kith.db") as store:
            await store.chats.ensure(Place("slack", "C01", False, name="general"))
        for name, value in gpt.env.items():
            monkeypatch.setenv(name, value)
        chats = {name: {"retention_days": 30} for name in ("#general", "C01", "nowhere", "slack:C02")}
        out = (await run_with({"chats": chats}, "doctor")).out
    assert (out.count("warning chats"), out.count("write slack:C01")) == (3, 2)
    assert "OPENAI_API_KEY is used once a model is named" in out


async def test_a_tool_server_that_is_set_up_wrongly_is_named_with_the_cure(run_with):
    async def page(request):
        return web.Response(text="<html>Welcome</html>", content_type="text/html")

    app = web.Application()
    app.router.add_post("/page", page)
    async with serve(app) as url:
        servers = {
            "path": {"url": url},
            "page": {"url": f"{url}/page"},
            "line": {"command": "mcp-server-git --token FAKE-canary"},
            "clock": {
                "command": "mcp-server-time",
                "env": {"DEBUG": False},
                "only": ["get-current-time"],
                "safe": ["convert_time"],
            },
        }
        done = await run_with({"tools": {"servers": servers}}, "tools", "list")
    assert done.status == 1 and "FAKE-canary" not in done.out
    assert all(words in done.out for words in ("HTTP 404: check the `url`", "a web page: check", "under `args`"))
    assert "did you mean get_current_time?" in done.err and "`only` leaves it out" in done.err
    assert "could not be started" not in done.err and "content type" not in done.err


@pytest.mark.parametrize(
    ("config", "cure"),
    [
        ({"models": {"providers": [{"kind": "ollama"}]}}, "are openai with a `base_url`"),
        ({"models": {"providers": [{"kind": "claude", "api_key_env": "sk-FAKE-canary"}]}}, "in .env"),
        ({"tools": {"servers": {"my clock": {"command": "clock"}}}}, "a server's name is a letter"),
    ],
)
async def test_a_mistake_in_the_config_is_explained_in_words(run_with, config, cure):
    done = await run_with(config, "doctor")
    assert (done.status, cure in done.err, "FAKE-canary" in done.err) == (2, True, False)
