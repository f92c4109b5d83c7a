"""What every section of the config is made of."""

import re
from contextlib import suppress
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import Annotated
from zoneinfo import ZoneInfo, available_timezones

from pydantic import AfterValidator, BaseModel, ConfigDict, ValidationInfo

from kg.text import by_word

# Whoever writes EST means New York all year, and not the zone of that name, which has no summer time.
ABBREVIATIONS = by_word(
    {
        "America/New_York": "et est edt",
        "America/Chicago": "ct cdt",
        "America/Denver": "mt mst mdt",
        "America/Los_Angeles": "pt pst pdt",
        "CET": "cest mez mesz",
    }
)


class Section(BaseModel):
    """The base of every section of the config."""

    model_config = ConfigDict(extra="forbid", frozen=True, hide_input_in_errors=True, coerce_numbers_to_str=True)


class NoSuchZoneError(ValueError):
    """A time zone that does not exist."""

    def __init__(self, name: str, near: str | None) -> None:
        cure = f"did you mean {near}?" if near else "use a name such as Europe/Berlin"
        super().__init__(f"there is no time zone {name!r}; {cure}")
        self.name, self.near = name, near


def zone_name(name: str) -> str:
    """The proper name of a zone that is given by name, by its city or by a usual abbreviation, in any case."""
    written = "_".join(name.casefold().split())
    if written in ABBREVIATIONS:
        return ABBREVIATIONS[written]
    if name == "UTC" or "/" in name:
        # Without listing every zone, which would slow each start.
        with suppress(KeyError, ValueError, OSError):
            return ZoneInfo(name).key
    zones, places = _zones_and_places()
    if zone := zones.get(written) or places.get(written):
        return zone
    near = get_close_matches(written[:60], places, 1, cutoff=0.8)
    raise NoSuchZoneError(name[:60], places[near[0]] if near else None)


@cache
def _zones_and_places() -> tuple[dict[str, str], dict[str, str]]:
    """Every zone by its name in lower case, and those of places by their city too. Listing them reads the disk."""
    zones = sorted(available_timezones())
    # Never an offset: Etc/GMT+2 is two hours behind GMT.
    places = [zone for zone in zones if "/" in zone and not zone.startswith("Etc/")]
    places_by_name = {key.casefold(): zone for zone in reversed(places) for key in (zone, zone.rpartition("/")[2])}
    return {zone.casefold(): zone for zone in zones}, places_by_name


def _language_code(text: str) -> str:
    """`de` of `de`, `DE` or `de-AT`."""
    if not (match := re.fullmatch(r"([a-z]{2})([-_][a-z0-9]+)*", text.strip().lower())):
        raise ValueError("must be a language's two letters, such as en or de")
    return match[1]


def _variable_name(text: str) -> str:
    """Capitals only, so that a token pasted here by mistake is refused and not shown as a variable's name."""
    if not re.fullmatch(r"[A-Z_][A-Z0-9_]*", text):
        raise ValueError("must be a variable's name in capitals, such as MY_KEY; put MY_KEY=the secret in .env")
    return text


def _beside_the_config(path: Path, info: ValidationInfo) -> Path:
    return Path((info.context or {}).get("folder", "")) / path.expanduser()


def _platform_id(text: str, info: ValidationInfo) -> str:
    platform, _, outside_id = text.partition(":")
    if not (platform.isalpha() and outside_id):
        example = next(iter((info.context or {}).get("platforms", ())), "platform")
        raise ValueError(f"must be a platform and an id, such as {example}:12345")
    return text


Zone = Annotated[str, AfterValidator(zone_name)]
LanguageCode = Annotated[str, AfterValidator(_language_code)]
ConfigPath = Annotated[Path, AfterValidator(_beside_the_config)]
PlatformId = Annotated[str, AfterValidator(_platform_id)]
VariableName = Annotated[str, AfterValidator(_variable_name)]
