"""Time zones as people name them in a time."""

import re
from datetime import timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

OFFSET = re.compile(r"(?:UTC|GMT) ?([+−-]) ?(\d\d?):?(\d\d)?", re.IGNORECASE)
LARGEST_OFFSET = 14
# Their zones are named for islands and stations that are ordinary words: Christmas, Easter, Reunion, Wake, Casey.
REMOTE = ("Antarctica/", "Indian/", "Etc/", "US/", "Canada/", "Brazil/", "Chile/", "Mexico/", "America/North_Dakota/")


@cache
def _zones() -> dict[str, str]:
    return {zone.lower(): zone for zone in sorted(available_timezones()) if "/" in zone}


def written_zone(text: str) -> str | None:
    """The name of the zone that is written as `europe/berlin` or `utc+2`. An offset with minutes is its own name."""
    if not (offset := OFFSET.fullmatch(text)):
        return _zones().get(text)
    hours, minutes, ahead = int(offset[2]), int(offset[3] or 0), offset[1] == "+"
    if hours > (LARGEST_OFFSET if ahead else 12) or minutes >= 60:
        return None
    if minutes:
        return f"UTC{'+' if ahead else '-'}{hours}:{minutes:02}"
    return f"Etc/GMT{'-' if ahead else '+'}{hours}"  # These names have the sign reversed.


def zone_called(name: str) -> tzinfo:
    if offset := OFFSET.fullmatch(name):
        return timezone(timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0)) * (1 if offset[1] == "+" else -1))
    return ZoneInfo(name)


def shown_zone(name: str) -> str:
    return name.replace("Etc/GMT-", "UTC+").replace("Etc/GMT+", "UTC-")


def cities(code: str) -> dict[str, str]:
    """The zone of each city that gives one its name, in English and, from CLDR, in that language."""
    from babel import Locale, localedata

    zones = [zone for zone in _zones().values() if not zone.startswith(REMOTE)]
    local = Locale(code).time_zones if localedata.exists(code) else {}
    english = {zone.rpartition("/")[2].replace("_", " "): zone for zone in zones}
    return english | {city: zone for zone in zones if (city := local.get(zone, {}).get("city"))}
