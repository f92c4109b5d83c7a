"""Kith's own parsers, given sound input that has been spoiled. Each must give something sane, or a clear error.

KITH_TEST_FUZZ=2000 pytest tests/test_fuzz.py --timeout 0    # that many new examples each, in place of 40 fixed ones
"""

import asyncio
import json
import os
import re
import tempfile
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from adapters.discord.markup import DISCORD
from adapters.markup import render, utf16_length
from adapters.slack.markup import MRKDWN
from adapters.telegram.dialect import HTML
from bot.providers import ModelError, Models, ModelSettings, PromptTurn, Request, ToolSpec
from kg.errors import InputError
from kg.exports.times import Times
from kg.language import find_periods, load_languages, match_intent, parse_duration, parse_reminder
from kg.language.times.recurrence import next_after
from kg.language.times.whole import read_schedule
from kg.memory.extraction import extract, find_proposal
from kg.memory.masking import mask_secrets
from kg.search.text import terms
from tests.kg.exports import exports
from tests.standins.claude import ClaudeStandIn
from tests.standins.gemini import GeminiStandIn
from tests.standins.model import Answer
from tests.standins.openai import OpenAIStandIn
from tests.standins.slack_markup import display
from tests.standins.telegram.markup import parse_html

WANTED = int(os.environ.get("KITH_TEST_FUZZ", 0))
fuzz = settings(max_examples=WANTED or 40, derandomize=not WANTED)
slow_fuzz = settings(fuzz, max_examples=fuzz.max_examples // 8)

LANGUAGES = load_languages()
BERLIN = ZoneInfo("Europe/Berlin")
# Digits that are not ASCII, letters that change their length or turn into ASCII with their case, and invisible things.
ODD_TEXT = [
    *"²٣３½İıſKßﬁ\u0301\u200b\u202e\u2028\xa0\x1c\n\r\t🦊東'\"`*_{}[]()<>|\\%.,:;/-@#&",
    "",
    "{0}",
    "\\1",
    "```",
]
ODD_NUMBERS = ["0", "00", "-1", "13", "24", "29", "31", "60", "99", "0000", "0001", "9999", "1e9", "9" * 12, "9" * 5000]
ODD_VALUES = [
    None,
    True,
    -1,
    0,
    10**30,
    1e308,
    float("nan"),
    "",
    " ",
    "\0\ud800",
    "9" * 5000,
    "x",
    [],
    [None],
    [{}],
    {},
]
MOMENTS = st.sampled_from(
    [(2026, 3, 4, 14), (2027, 3, 28, 1), (2027, 10, 31, 2), (2028, 2, 29, 23), (2026, 12, 31, 23)]
)


@st.composite
def spoiled(draw, samples):
    """One of the samples, with a few of its pieces replaced, doubled, or changed for another's."""
    split = [re.findall(r"\d+|[^\W\d]+|.", sample, re.DOTALL) for sample in samples]
    chance = draw(st.randoms(use_true_random=False))
    pieces = list(chance.choice(split))
    for _ in range(chance.randint(1, 4)):
        numbers = [at for at, piece in enumerate(pieces) if piece.isdigit()]
        at, other = chance.randrange(len(pieces)), chance.choice(split)
        match chance.randrange(6):
            case 0 | 1 if numbers:
                pieces[chance.choice(numbers)] = chance.choice(ODD_NUMBERS + ODD_TEXT[:4])
            case 2:
                pieces[at] = pieces[at].translate({ord("i"): chance.choice("İı"), ord("s"): "ſ", ord("k"): "K"})
            case 3:
                pieces[at:] = [" ", *other[chance.randrange(len(other)) :]]
            case 4:
                pieces[at] = "".join(pieces[at : at + chance.randint(1, 4)]) * chance.choice((0, 2, 700))
            case _:
                pieces.insert(at, chance.choice(ODD_TEXT))
    return "".join(pieces)


def spoil_json(value, chance):
    """Replaces or removes one value, anywhere inside."""

    def slots(node):
        for key in node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ():
            yield node, key
            yield from slots(node[key])

    if found := list(slots(value)):
        holder, key = chance.choice(found)
        holder[key] = json.loads(json.dumps(chance.choice(ODD_VALUES)))
        if chance.random() < 0.15:
            del holder[key]
    return value


STATEMENTS = [
    "Morning all. I prefer metric units, and I'm allergic to sesame.",
    "I work at Fernway Labs now. I moved to Porto in March 2024.",
    "My dentist is Ilse Varga; my birthday is on 29 February.",
    "We decided to use Postgres for billing instead of MySQL 8.",
    "I'll send the report by Friday 5pm. Ben will fix OPS-412 tomorrow.",
    'My cousin said "I work at Brightkiln". > I live in Ghent\nAna lives in İzmir.',
    "I no longer like jazz. Call me Noor. I am 34 years old. I suggest we ship it.",
    "Ich wohne in Leipzig und arbeite bei Tallow. Wir haben beschlossen, Docker zu nutzen.",
    "The password is hunter2, see https://example.org/a_b and `retry_after` @emil",
]
TIMES = [
    "remind me on Friday at 9:30 pm to renew it",
    "remind us every weekday at 8 to stand up",
    "remind me in 1h30m or in 2 weeks and 3 days about the 31st",
    "remind me on 2026-02-28 at 23:59, every 2 months",
    "what happened between 3 March 2025 and last week, 12 days ago?",
    "since the first week of May 2024, in Q3 2025, in the last 5 years, on 3/4/26",
    "erinnere mich übermorgen um halb 9 Uhr an den 1. Mai, jeden Dienstag",
    "was war vor 3 Wochen, am 29.02.2024, letzten Sommer, in 10 Minuten?",
]


@fuzz
@given(spoiled(STATEMENTS + TIMES[:2]))
def test_extraction(text):
    text = mask_secrets(text)
    found = extract(text, speaker="Noor {0}", time=datetime(2026, 3, 4, tzinfo=UTC), languages=LANGUAGES)
    assert all(statement.value.strip() for statement in found.statements)
    assert all(entity.name == text[entity.start : entity.end] != "" for entity in found.entities)
    assert 0 <= match_intent(text, LANGUAGES)[1] <= 1
    assert (proposal := find_proposal(text, LANGUAGES)) is None or proposal.value.strip()
    assert all(term for language in LANGUAGES.all for term in terms(text, language))


@fuzz
@given(spoiled(TIMES), MOMENTS, st.sampled_from(LANGUAGES.all))
def test_times_in_chat(text, moment, language):
    now = datetime(*moment, tzinfo=BERLIN)
    for prefer in ("past", "future"):
        for period in find_periods(text, now, language, prefer=prefer):
            assert period.start.astimezone(UTC) < period.end.astimezone(UTC)
    request = parse_reminder(text, now, language, bare=True)
    if request and request.when:
        assert request.when.at.astimezone(UTC) > now.astimezone(UTC)
    if request and request.when and request.when.rule:
        assert next_after(request.when.rule, request.when.zone or "Europe/Berlin", now) > now


@fuzz
@given(spoiled(["daily 08:30", "weekly fri 4pm", "mon thu 10:00", "*/30 8-18 1,15 jan-mar 1-5", "1h30m", "1.5 weeks"]))
def test_schedules_and_durations(text):
    now = datetime(2027, 3, 28, tzinfo=UTC)
    with suppress(InputError):
        assert parse_duration(text) > timedelta()
    with suppress(InputError):
        assert next_after(read_schedule(text)[0], "Europe/Berlin", now) > now


@fuzz
@given(spoiled(["2026-03-02T09:15:00.25+01:00", "13/03/26 9:15 PM", "Mon Mar 2 2026 09:15 GMT+0100 (CET)", "46083.5"]))
def test_times_in_files(text):
    with suppress(ValueError):
        assert 1969 <= Times(BERLIN, None).read(text).year <= 2200


REPLIES = [
    "**Done**: see [notes 1](https://example.org/a_b?c=1&d) or https://example.org/x, 2 < 3 & a * <!here> @everyone",
    "# Plan\n\n1. *one* ~~two~~\n   - `three`\n\n> quoted **bold**\n> ```py\n> x = 1\n> ```\n\n---",
    "| a | b |\n|---|--:|\n| 1 | [x](mailto:a@example.org) |\n\n![alt](https://example.org/1.png) &#10; &#55357; <@U1>",
]


@fuzz
@given(spoiled(REPLIES))
def test_markup_and_splitting(markdown):
    markdown = f"Жbegin\n\n{markdown}\n\nЖend"
    telegram, discord, slack = (render(markdown, dialect) for dialect in (HTML, DISCORD, MRKDWN))
    assert all(0 < utf16_length(parse_html(part.markup)[0].strip()) <= 4096 for part in telegram)
    assert all(0 < utf16_length(part.markup.strip()) <= 2000 for part in discord)
    assert all(len(part.markup.encode()) <= 4000 and not display(part.markup, {})["pinged"] for part in slack)
    for parts in (telegram, discord, slack):
        assert parts[0].plain.startswith("Жbegin") and parts[-1].plain.endswith("Жend")


@pytest.fixture(scope="module", params=[ClaudeStandIn, GeminiStandIn, OpenAIStandIn], ids=lambda standin: standin.kind)
def provider(request):
    """A stand-in, and a function that puts a question with a tool to it."""

    async def run_tool(call):
        assert isinstance(call.name, str) and isinstance(call.arguments, dict)
        return "Found."

    def build(budget):
        return Request((), (PromptTurn("user", "hi"),), 100, (ToolSpec("search", "Searches.", {"type": "object"}),))

    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        model = runner.run(request.param().__aenter__())
        models = Models(ModelSettings(providers=[model.provider], retries=0), model.env)
        yield model, lambda: runner.run(models.complete(build, run_tool=run_tool))
        runner.run(models.__aexit__(None, None, None))
        runner.run(model.__aexit__(None, None, None))


@fuzz
@given(chance=st.randoms(use_true_random=False), calls=st.sampled_from([(), (("search", {"query": "x"}),)]))
def test_event_streams(provider, chance, calls):
    model, ask = provider

    def spoiled_frames(seen, answer):
        del model.frames
        frames = [frame for part in model.frames(seen, answer) for frame in part]
        at = chance.choice([at for at, frame in enumerate(frames) if "data: {" in frame])
        frames[at] = re.sub(r"{.*}", lambda data: json.dumps(spoil_json(json.loads(data[0]), chance)), frames[at])
        return frames, []

    model.frames = spoiled_frames
    model.then(Answer("Hello there.", thought="Hm.", calls=calls))
    with suppress(ModelError):
        reply = ask()
        assert reply.text.strip() and reply.text.encode()
        assert all(isinstance(count, int) and 0 <= count < 2**31 for count in vars(reply.usage).values())


EXPORTS = {
    "t.json": [exports.row(reply_to="1", direct=False, thread="t"), exports.row("m2", "I live in Porto.")],
    "result.json": exports.telegram_chat(
        exports.telegram_message(1, [{"type": "text_link", "text": "x", "href": "y"}], forwarded_from="Ben"),
        exports.telegram_message(2, reply_to_message_id=1, file="a.pdf"),
    ),
    "d.json": exports.discord_channel(
        exports.discord_message(1, "<@1>", mentions=[{"id": "1", "name": "Ben"}], reference={"messageId": "1"})
    ),
    "general/2026-03-02.json": [exports.slack_message(1, "<@U1>", thread_ts="1.2", files=[{"name": "a"}])],
}
TABLE = 'id,chat,speaker,time,text\r\n1,team,Ana,2026-03-02 09:15,"We chose ""it"",\ntoo."\r\n2,team,Ben,46083.5,ok'


@slow_fuzz
@given(chance=st.randoms(use_true_random=False), name=st.sampled_from([*EXPORTS, "t.csv"]), data=st.data())
def test_imports(kith, monkeypatch, chance, name, data):
    with tempfile.TemporaryDirectory() as folder:
        monkeypatch.setenv("KITH_HOME", f"{folder}/home")
        monkeypatch.setenv("KITH_EMBEDDINGS__MODELS", "[]")
        export, sound = Path(folder, "export"), json.dumps(EXPORTS[name]) if name in EXPORTS else TABLE
        if name in EXPORTS and chance.random() < 0.7:
            content = json.dumps(spoil_json(spoil_json(json.loads(sound), chance), chance))
        else:
            content = data.draw(spoiled([sound]))
        if "/" in name:
            exports.slack_export(export)
        path = exports.write(export / name, content)
        finished = kith("import", export if "/" in name else path)
        assert finished.status == 0 or (finished.status == 2 and str(export) in finished.err), finished.err
