"""Reading the data files that hold a language's words."""

from functools import cache
from pathlib import Path
from typing import Any

import yaml

FOLDER = Path(__file__).parent


@cache
def read_yaml(path: Path) -> dict[str, Any]:
    return yaml.load(path.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader)) or {}


def entries(name: str, section: str = "everywhere", folder: Path = FOLDER) -> list[str]:
    """What all the languages in a folder list under one name, in a section of their `words.yaml`."""
    files = sorted(folder.glob("*/words.yaml"))
    return [entry for file in files for entry in read_yaml(file).get(section, {}).get(name, ())]


def any_of(name: str, section: str = "everywhere", folder: Path = FOLDER) -> str:
    """The same, as a pattern."""
    return f"(?:{'|'.join(entries(name, section, folder)) or '(?!)'})"
