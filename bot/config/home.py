"""Where Kith keeps its data. It is known without the config, which commands that need none do not load."""

from collections.abc import Mapping
from pathlib import Path

from platformdirs import user_data_path


def data_folder(environment: Mapping[str, str]) -> Path:
    return Path(environment.get("KITH_HOME") or user_data_path("kith")).expanduser().absolute()
