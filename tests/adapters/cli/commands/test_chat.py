import asyncio
import io
import json
import re

import pytest

from tests.standins.claude import ClaudeStandIn
from tests.standins.gemini import GeminiStandIn
from tests.standins.openai import OpenAIStandIn


def test_with_no_key_ask_gives_the_memories_and_says_so(kith, imported):
    answer = kith("ask", "--chat", "team", "--json", "What did we choose for billing?").json
    assert (answer["intent"], answer["provider"], answer["sources"][0]["id"]) == ("recall", None, "m2")
    assert "Postgres" in answer["text"] and "No model is set up" in answer["text"]
    assert "Postgres" not in kith("ask", "What did we choose for billing?").out


def test_chat_keeps_sessions_apart_and_runs_commands(kith, monkeypatch):
    monkeypatch.setenv("KITH_EMBEDDINGS__MODELS", "[]")
    monkeypatch.setattr("sys.stdin", io.StringIO("I live in Porto\n\nthanks\nmemories\nforget Porto\nyes\nmemories\n"))
    said = kith("chat", "--session", "monday").out
    assert [said.count(words) for words in ("👍", "Operator lives in Porto", "Forgotten", "no such facts")] == [
        1,
        1,
        1,
        1,
    ]
    (session,) = kith("sessions", "--json").json["sessions"]
    assert (session["chat"], session["session"], session["messages"]) == ("terminal", "monday", 1)


def test_run_with_no_platform_is_the_terminal_chat(kith, monkeypatch):
    monkeypatch.setenv("KITH_EMBEDDINGS__MODELS", "[]")
    monkeypatch.setenv("KITH_WEB__ENABLED", "false")
    monkeypatch.setattr("sys.stdin", io.StringIO("hello?\n"))
    finished = kith("run")
    assert (finished.status, "No model is set up" in finished.out, "kith init" in finished.err) == (0, True, True)


async def test_a_resumed_session_is_in_the_prompt_and_a_failure_is_one_notice(kith, monkeypatch):
    async with ClaudeStandIn() as model:
        for name, value in (model.env | {"KITH_EMBEDDINGS__MODELS": "[]", "KITH_MODELS__RETRY_SECONDS": "0"}).items():
            monkeypatch.setenv(name, value)
        model.say("A \x1b[2Jquince.")
        first = await asyncio.to_thread(kith, "ask", "--session", "fruit", "name a fruit")
        assert "quince" in first.out and "\x1b" not in first.out
        for session in ("other", "fruit"):
            await asyncio.to_thread(kith, "ask", "--session", session, "another?")
        assert ["quince" in request.text for request in model.requests[1:]] == [False, True]
        model.fail(529, times=3)
        failed = await asyncio.to_thread(kith, "ask", "hello?")
        assert (failed.status, failed.out) == (
            1,
            "The model is not answering just now. Please try again in a moment.\n",
        )


@pytest.fixture(scope="module")
def locomo(data, tmp_path_factory):
    lines = (data / "locomo-dev" / "messages.jsonl").read_text().splitlines()
    transcript = tmp_path_factory.mktemp("locomo") / "one.jsonl"
    transcript.write_text("\n".join(line for line in lines if json.loads(line)["chat"] == "locomo-26"))
    return transcript


async def test_a_question_on_real_history_brings_up_its_message_with_each_provider(kith, data, locomo, monkeypatch):
    questions = map(json.loads, (data / "locomo-dev" / "questions.jsonl").read_text().splitlines())
    question = next(one for one in questions if (one["chat"], one["evidence"]) == ("locomo-26", ["D1:3"]))
    evidence = next(one for one in map(json.loads, locomo.read_text().splitlines()) if one["id"] == "D1:3")
    monkeypatch.setenv("KITH_EMBEDDINGS__MODELS", "[]")
    await asyncio.to_thread(kith, "import", locomo)
    asking = ("ask", "--chat", "locomo-26", "--json", question["question"])
    assert evidence["text"][:40] in (await asyncio.to_thread(kith, *asking)).json["text"]
    line = re.compile(rf"(\[\d+\]).* > {re.escape(evidence['text'][:40])}")
    for stand_in in (ClaudeStandIn, GeminiStandIn, OpenAIStandIn):
        async with stand_in(lambda request: f"On 7 May {line.search(request.text)[1]}.") as model:
            for name, value in (model.env | {"KITH_MODELS__PROVIDERS": json.dumps([model.provider])}).items():
                monkeypatch.setenv(name, value)
            answer = (await asyncio.to_thread(kith, *asking)).json
            assert (answer["text"], answer["provider"]) == (
                f"On 7 May ({evidence['speaker']}, 2023-05-08).",
                model.kind,
            )
            assert [source["id"] for source in answer["sources"] if source["cited"]] == ["D1:3"]
            assert f"> {evidence['text']}" in model.requests[0].text
