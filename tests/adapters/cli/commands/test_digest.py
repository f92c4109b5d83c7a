import asyncio
import json
import re
from datetime import UTC, datetime, timedelta

import pytest

from tests.standins.claude import ClaudeStandIn

MARCH = ("--since", "2026-03-01", "--until", "2026-03-31")


def transcript(path, chat, said):
    lines = (
        {"id": str(number), "chat": chat, "speaker": who, "time": time.isoformat(), "text": text}
        for number, (time, who, text) in enumerate(said, 1)
    )
    path.write_text("\n".join(map(json.dumps, lines)))
    return path


def test_a_preview_points_to_its_messages_and_covers_nothing_that_the_chat_cannot_hear(kith, imported):
    digest = kith("digest", "preview", "--chat", "team", *MARCH, "--cover", "all", "--json").json
    assert "Postgres" in digest["text"] and "m2" in [source["id"] for source in digest["sources"]]
    assert "Walpurgis" not in digest["text"] and "Ghent" not in digest["text"]
    assert (digest["messages"], digest["model"]) == (4, None)


def test_a_quiet_preview_prints_nothing_and_names_the_last_day_with_messages(kith, imported):
    quiet = kith("digest", "preview", "--chat", "team", "--until", "2026-06-01")
    assert (quiet.status, quiet.out) == (0, "") and "--until 2026-03-07" in quiet.err


def test_a_digest_is_added_listed_run_and_removed(kith, imported, tmp_path):
    said = [(datetime.now(UTC) - timedelta(hours=1), "Ana", "We decided to move the launch to May.")]
    kith("import", transcript(tmp_path / "today.jsonl", "launch", said))
    added = kith("digest", "add", "weekdays", "08:30", "Europe/Berlin", "--chat", "launch", "--json").json
    assert (added["cron"], added["timezone"], added["next"][11:16]) == ("30 8 * * 1-5", "Europe/Berlin", "08:30")
    assert "launch to May" in kith("digest", "run", added["id"]).out
    assert [one["outcome"] for one in kith("digest", "list", "--json").json["digests"]] == ["delivered"]
    assert kith("digest", "run", added["id"]).out == ""
    assert kith("digest", "remove", added["id"]).status == 0
    assert kith("digest", "list", "--json").json == {"digests": []}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("add", "daily", "9:00", "Europe/Berln", "--chat", "team"), "Europe/Berlin"),
        (("add", "* * * * *", "--chat", "team"), "once an hour"),
        (("add", "daily", "--chat", "team", "--playbook", "nope"), "no playbook"),
        (("preview", "--chat", "team", "--since", "lately"), "--since takes"),
        (("remove", "7"), "no digest 7"),
    ],
)
def test_a_mistake_is_named(kith, imported, arguments, cause):
    refused = kith("digest", *arguments)
    assert refused.status == 2 and cause in refused.err


async def test_a_period_past_the_budget_is_written_in_stages_that_see_every_message(kith, tmp_path, monkeypatch):
    def first_point(request):
        return "- The pumps were discussed " + re.search(r"\[\d+\]", request.turns[-1][1])[0]

    start = datetime(2026, 3, 2, 9, tzinfo=UTC)
    said = [
        (start + timedelta(minutes=n), "Ana" if n % 2 else "Ben", f"Pump p{n}x needs a new gasket before the audit.")
        for n in range(200)
    ]
    monkeypatch.setenv("KITH_EMBEDDINGS__MODELS", "[]")
    monkeypatch.setenv("KITH_MODELS__INPUT_TOKENS", "2000")
    await asyncio.to_thread(kith, "import", transcript(tmp_path / "long.jsonl", "plant", said))
    async with ClaudeStandIn(first_point) as model:
        for name, value in model.env.items():
            monkeypatch.setenv(name, value)
        digest = (await asyncio.to_thread(kith, "digest", "preview", "--chat", "plant", *MARCH, "--json")).json

    *stages, last = model.requests
    assert len(stages) > 2 and all(request.tokens <= 2000 for request in model.requests)
    assert [int(n) for request in stages for n in re.findall(r"p(\d+)x", request.text)] == list(range(200))
    assert "Write a digest" in last.system and last.text.count("Notes, part") == len(stages)
    assert "The pumps were discussed (Ben, 09:00)" in digest["text"]
