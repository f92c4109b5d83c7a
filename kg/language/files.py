"""Reading the data files that hold a language's words."""

from pathlib import Path
from typing import Any

import yaml


def read_yaml(path: Path) -> dict[str, Any]:
    """Every scalar stays text, so that a word list can hold `on`, `no` and `1st` without quotes."""
    return yaml.load(path.read_bytes(), getattr(yaml, "CBaseLoader", yaml.BaseLoader)) or {}
