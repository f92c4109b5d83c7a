import asyncio
import io
import stat

from dotenv import dotenv_values

from tests.standins.claude import ClaudeStandIn
from tests.standins.slack import SlackStandIn
from tests.standins.telegram import TelegramStandIn


async def test_init_checks_each_token_and_doctor_agrees(kith, monkeypatch, tmp_path):
    async with ClaudeStandIn() as claude, TelegramStandIn() as telegram, SlackStandIn() as slack:
        monkeypatch.setenv("ANTHROPIC_BASE_URL", claude.url)
        monkeypatch.setenv("KITH_TELEGRAM__API_URL", telegram.config["api_url"])
        monkeypatch.setenv("KITH_SLACK__API_URL", slack.config["api_url"])
        monkeypatch.setenv("KITH_EMBEDDINGS__MODELS", "[]")
        tokens = {"ANTHROPIC_API_KEY": claude.key} | telegram.env | slack.env
        typed = [
            *("y", "wrong-FAKE-canary", "n", f'ANTHROPIC_API_KEY="{claude.key}"'),
            "n",
            *("y", f" {tokens['TELEGRAM_BOT_TOKEN']} "),
            "n",
            *("y", tokens["SLACK_BOT_TOKEN"], tokens["SLACK_APP_TOKEN"]),
            "y",
        ]
        monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(typed) + "\n"))
        done = await asyncio.to_thread(kith, "init")

        secrets = tmp_path / "home" / ".env"
        saved = dotenv_values(secrets)
        assert (done.status, stat.S_IMODE(secrets.stat().st_mode)) == (0, 0o600)
        assert "multilingual" in saved.pop("KITH_EMBEDDINGS__MODELS")
        assert saved == tokens
        assert all(words in done.out for words in ("failed  claude", "startgroup=true", "socket_mode_enabled: true"))
        assert "FAKE-canary" not in done.out + done.err

        checks = (await asyncio.to_thread(kith, "doctor", "--json")).json["checks"]
        assert {"config", "telegram", "slack", "claude", "database"} <= {
            c["name"] for c in checks if c["status"] == "ok"
        }

        claude.key = "changed"
        (tmp_path / "home" / "playbooks").mkdir()
        (tmp_path / "home" / "playbooks" / "bad.md").write_text("---\nname: [\n---\nText")
        sick = await asyncio.to_thread(kith, "doctor")
        assert (sick.status, "failed  claude" in sick.out, "bad.md, line" in sick.out) == (1, True, True)
