from datetime import UTC, timedelta

import pytest

from bot.digests.outline import outline_of
from bot.digests.points import known_points
from kg.types.audience import OPERATOR
from tests.kg.record.conftest import office, talk

__all__ = ["office", "talk"]

CHATTER = (
    "Cy: my cat knocked the monitor over again lol",
    "Ben: cats are liquid, everybody knows",
    "Cy: i would trade mine for a decent sandwich",
)


async def everyone(messages):
    return messages


async def outline(office, messages, willing=everyone):
    languages = office.memory.languages
    known = await known_points(office.memory, OPERATOR, messages, UTC, willing)
    found = outline_of(messages, known, languages, languages.get("en"))
    return {name: [(p.text, p.was) for p in points] for name, points in found.points.items() if points}, found, known


@pytest.mark.parametrize(
    "news",
    [
        "heads up, the plant sale moved to the 21st",
        "ok we rent the bigger van then, 85 a day",
        "Der Flohmarkt ist auf den 21. verschoben",
        "se cancela la excursión del 14, salimos el 21 desde Toledo",
    ],
)
async def test_without_the_record_news_comes_before_chatter(office, news):
    points, found, _ = await outline(office, await office.say(*CHATTER, f"Ana: {news}", "Ben: good to know"))
    assert points == {"news": [(news, "")]}
    assert not found.topics


async def test_the_record_gives_what_changed_what_is_overdue_and_what_is_unanswered(office):
    office.model.writes("16th", "decision").writes("30th", "decision").links("30th", "replaces", "16th")
    office.model.writes("permit", "task", date="2026-03-06").writes("ladder", "question")
    before = await office.say("Ana: the fair is on the 16th", "Ben: permit is mine, friday")
    office.clock.advance(days=5)
    period = await office.say(*CHATTER, "Ana: make that the 30th", "Ben: whose ladder is that")
    await office.build()
    points, _, known = await outline(office, period)
    assert points == {
        "changes": [("make that the 30th", "the fair is on the 16th")],
        "questions": [("whose ladder is that", "")],
        "overdue": [("permit is mine, friday", "")],
    }
    assert known.behind == before

    async def all_but_cy(messages):
        return [message for message in messages if message.speaker != "Cy"]

    assert set((await outline(office, period[3:], all_but_cy))[0]) == {"overdue"}
    office.clock.now += timedelta(days=20)
    assert "overdue" not in (await outline(office, period))[0]
