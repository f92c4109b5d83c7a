"""What every section of the config is made of."""

import re
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated
from zoneinfo import ZoneInfo, available_timezones

from pydantic import AfterValidator, BaseModel, ConfigDict, StringConstraints, ValidationInfo


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, hide_input_in_errors=True, coerce_numbers_to_str=True)


def zone_name(name: str) -> str:
    """The zone's proper spelling. Raises ValueError for a zone that does not exist."""
    try:
        return ZoneInfo(name).key
    except (KeyError, ValueError, OSError):
        zones = {zone.casefold(): zone for zone in available_timezones()}
    if name.casefold() in zones:
        return zones[name.casefold()]
    near = [key for key in zones if key.endswith(f"/{name.casefold()}")] or get_close_matches(name.casefold(), zones, 1)
    cure = f"did you mean {zones[near[0]]}?" if near else "use a name such as Europe/Berlin"
    raise ValueError(f"there is no time zone {name!r}; {cure}")


def _language_code(text: str) -> str:
    """`de` of `de`, `DE` or `de-AT`."""
    if not (match := re.fullmatch(r"([a-z]{2})([-_][a-z0-9]+)*", text.strip().lower())):
        raise ValueError("must be a language's two letters, such as en or de")
    return match[1]


def _beside_the_config(path: Path, info: ValidationInfo) -> Path:
    return Path((info.context or {}).get("folder", "")) / path.expanduser()


def _platform_id(text: str) -> str:
    platform, _, outside_id = text.partition(":")
    if not (platform.isalpha() and outside_id):
        raise ValueError("must be a platform and an id, such as telegram:12345")
    return text


Zone = Annotated[str, AfterValidator(zone_name)]
LanguageCode = Annotated[str, AfterValidator(_language_code)]
ConfigPath = Annotated[Path, AfterValidator(_beside_the_config)]
PlatformId = Annotated[str, AfterValidator(_platform_id)]
# Capitals only, so that a token pasted here by mistake is refused and not shown as a variable's name.
VariableName = Annotated[str, StringConstraints(pattern=r"^[A-Z_][A-Z0-9_]*$")]
