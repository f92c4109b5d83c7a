"""What a digest is set up with, whether in the config, in a chat or at the command line."""

from datetime import timedelta
from typing import Annotated

from pydantic import AfterValidator, Field

from bot.config.fields import NoSuchZoneError, Section, Zone, zone_name
from kg.errors import InputError
from kg.language.cron import ScheduleError, cron_of, shortest_interval

INSTRUCTION_LENGTH = 1_000
SHORTEST_DIGEST_INTERVAL = timedelta(hours=1)
EVERY_CHAT = "all"


def digest_cron(when: str) -> str:
    cron = cron_of(when)
    if shortest_interval(cron) < SHORTEST_DIGEST_INTERVAL:
        raise ScheduleError("A digest can come once an hour at most.", "digest_too_often")
    return cron


def cron_and_zone(written: str) -> tuple[str, str | None]:
    """`daily 08:30`, with or without a zone after it: `Europe/Berlin`, `New York`."""
    words = written.split()
    try:
        return digest_cron(written), None
    except InputError:
        for start in (-1, -2):
            zone = " ".join(words[start:])
            try:
                return digest_cron(" ".join(words[:start])), zone_name(zone)
            except InputError:
                continue
            except NoSuchZoneError as error:
                if error.near or "/" in zone or zone.upper().startswith(("UTC", "GMT")):
                    raise
        raise


def _checked(when: str) -> str:
    try:
        return digest_cron(when)
    except InputError as error:
        raise ValueError(str(error)) from None


class DigestSettings(Section):
    chat: str = Field(min_length=1)
    when: Annotated[str, AfterValidator(_checked)]
    """Held as a cron line."""
    timezone: Zone | None = None
    thread: str | None = None
    covers: tuple[str, ...] = ()
    instruction: str = Field("", max_length=INSTRUCTION_LENGTH)
    playbook: str | None = None
