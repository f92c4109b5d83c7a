import json
import os
import signal
import subprocess
import sys
from contextlib import aclosing

import pytest

from bot.config.tools import ToolServerSettings
from bot.outside.selection import ToolRanking
from bot.outside.servers import FLOODED, HUNG, OutsideTool, ToolServer
from kg.language import load_languages
from tests.standins import tracker


def serving(settings, **secrets):
    return aclosing(ToolServer("tracker", ToolServerSettings(**settings), secrets))


async def test_the_makers_time_and_git_servers_answer(tmp_path):
    async with serving({"command": "mcp-server-time", "safe": ["get_current_time"]}) as clock:
        assert {tool.name: tool.safe for tool in await clock.tools()} == {
            "get_current_time": True,
            "convert_time": False,
        }
        times = {"source_timezone": "UTC", "time": "12:00", "target_timezone": "Asia/Tokyo"}
        assert "T21:00:00+09:00" in (await clock.call("convert_time", times)).text
        assert (await clock.call("get_current_time", {"timezone": "Moon/Base"})).state == "failed"
    git = ["git", "-C", tmp_path, "-c", "user.name=Ana", "-c", "user.email=ana@example.org"]
    subprocess.run([*git, "init", "-q"], check=True)
    subprocess.run([*git, "commit", "-q", "--allow-empty", "-m", "Plant the fig"], check=True)
    async with serving({"command": "mcp-server-git", "args": ["-r", str(tmp_path)], "only": ["git_log"]}) as server:
        assert "Plant the fig" in (await server.call("git_log", {"repo_path": str(tmp_path)})).text
        assert (await server.call("git_reset", {"repo_path": str(tmp_path)})).state == "unsent"


async def test_a_server_gets_only_its_own_secrets_and_is_started_again_if_it_died_while_idle(tmp_path, monkeypatch):
    monkeypatch.setenv("SOME_OTHER_KEY", "not-for-servers")
    settings = tracker.settings(tmp_path / "log", pass_env=["TRACKER_PASS"])
    async with serving(settings, TRACKER_PASS="its-very-own", SOME_OTHER_KEY="not-for-servers") as server:
        assert not any(tool.safe for tool in await server.tools())
        seen = json.loads((await server.call("environment", {})).text)
        assert seen["TRACKER_PASS"] == "[secret]" and not {"SOME_OTHER_KEY", "KITH_HOME"} & set(seen)
        os.kill(seen["pid"], signal.SIGKILL)
        assert (await server.call("create_issue", {"title": "again"})).text == "Opened OPS-41."


@pytest.mark.parametrize("mishap", ["die", "flood", "endless line"])
async def test_a_call_that_breaks_the_server_has_an_unknown_outcome_and_is_not_repeated(tmp_path, mishap):
    async with serving(tracker.settings(log := tmp_path / "log")) as server:
        result = await server.call("create_issue", {"title": mishap})
        assert result.state == "unknown" and (result.text == FLOODED) == (mishap != "die")
        assert (await server.call("search", {"query": "fig"})).state == "done"
    assert [tool for tool, _ in tracker.calls_in(log)] == ["create_issue", "search"]


async def test_over_http_with_a_bearer_token(tmp_path):
    async with tracker.over_http(log := tmp_path / "log", "open-sesame") as url:
        settings = {"url": url, "token_env": "TRACKER_TOKEN", "timeout_seconds": 2}
        async with serving(settings, TRACKER_TOKEN="open-sesame") as server:
            refused = await server.call("create_issue", {"title": "refuse"})
            assert refused.state == "failed" and "archived" in refused.text
            for title, cause in (("hang", HUNG), ("flood", FLOODED)):
                result = await server.call("create_issue", {"title": title})
                assert (result.state, result.text) == ("unknown", cause)
            assert (await server.call("search", {"query": "fig"})).state == "done"
        for secrets, cause in (({"TRACKER_TOKEN": "wrong-token"}, "401"), ({}, "TRACKER_TOKEN is not set")):
            async with serving(settings, **secrets) as server:
                assert await server.tools() == [] and cause in server.trouble
    assert len(tracker.calls_in(log)) == 4


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"command": "no-such-server"}, "there is no program no-such-server"),
        ({"command": sys.executable, "args": ["-c", "exit('No licence file.')"]}, "No licence file."),
        ({"command": sys.executable, "args": ["-c", "while True: print('banner')"]}, FLOODED),
    ],
)
async def test_a_server_that_does_not_start_says_why(settings, cause):
    async with serving(settings) as server:
        assert await server.tools() == []
        assert server.state == "failing" and cause in server.trouble
        assert (await server.call("search", {})).state == "unsent"


@pytest.mark.parametrize(
    ("question", "earlier", "wanted"),
    [
        ("can you archive the old coupons", "", "archive_coupon"),
        ("yes, update it", "The printer on the second floor has a new name.", "update_printer"),
    ],
)
def test_of_a_hundred_tools_those_that_fit_come_first(question, earlier, wanted):
    tools = [
        OutsideTool("shop", f"{verb}_{thing}", f"{verb.title()} a {thing}.", {}, False)
        for verb in tracker.VERBS
        for thing in tracker.THINGS
    ]
    best = ToolRanking(load_languages().get("en"), None).best(tools, question, earlier, 8)
    assert len(best) == 8 and best[0].name == wanted
