"""What a digest is set up with, whether in the config, in a chat or at the command line."""

from datetime import datetime, timedelta
from typing import Annotated

from pydantic import AfterValidator, Field

from bot.config.fields import NoSuchZoneError, Section, Zone, zone_name
from kg.errors import InputError
from kg.language.times.recurrence import ScheduleError, shortest_interval
from kg.language.times.whole import read_schedule

INSTRUCTION_LENGTH = 1_000
SHORTEST_DIGEST_INTERVAL = timedelta(hours=1)
EVERY_CHAT = "all"


def _rule_and_zone(when: str, now: datetime | None) -> tuple[str, str | None]:
    cron, zone = read_schedule(when, now)
    if shortest_interval(cron) < SHORTEST_DIGEST_INTERVAL:
        raise ScheduleError("A digest can come once an hour at most.", "digest_too_often")
    return cron, zone


def cron_and_zone(written: str, now: datetime | None = None) -> tuple[str, str | None]:
    """`daily 08:30`, with or without a zone after it: `Europe/Berlin`, `New York`."""
    words = written.split()
    try:
        return _rule_and_zone(written, now)
    except InputError:
        for start in (-1, -2):
            zone = " ".join(words[start:])
            try:
                return _rule_and_zone(" ".join(words[:start]), now)[0], zone_name(zone)
            except InputError:
                continue
            except NoSuchZoneError as error:
                if error.near or "/" in zone or zone.upper().startswith(("UTC", "GMT")):
                    raise
        raise


def _checked(when: str) -> str:
    try:
        rule, zone = _rule_and_zone(when, None)
    except InputError as error:
        raise ValueError(str(error)) from None
    if zone:
        raise ValueError("names a zone; give that as `timezone`")
    return rule


class DigestSettings(Section):
    """One of the config's `digests`."""

    chat: str = Field(min_length=1)
    when: Annotated[str, AfterValidator(_checked)]
    """Held as a schedule stores it."""
    timezone: Zone | None = None
    thread: str | None = None
    covers: tuple[str, ...] = ()
    instruction: str = Field("", max_length=INSTRUCTION_LENGTH)
    playbook: str | None = None
