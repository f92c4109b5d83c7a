"""Finding and reading the config, the secrets and the data folder."""

import io
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import Any, get_args

import yaml
from dotenv import dotenv_values
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from bot.config.home import data_folder
from bot.config.schema import Config
from bot.platform import PlatformSpec
from kg.clock import Clock, SteadyClock
from kg.errors import InputError
from kg.textfiles import read_text

PREFIX = "KITH_"
Key = tuple[str | int, ...]


@dataclass(frozen=True)
class Instance:
    """One installation: its home, config, secrets and clock."""

    home: Path
    config: Config
    config_file: Path
    """Where the config is, or would be."""
    secrets: Mapping[str, str] = field(repr=False)
    clock: Clock = field(default_factory=SteadyClock)

    @property
    def database(self) -> Path | str:
        """A file, or the URL of a server."""
        if self.config.database is None:
            return self.home / "kith.db"
        if "://" in self.config.database:
            return self.config.database
        return self.config_file.parent / Path(self.config.database).expanduser()

    @property
    def backup_folder(self) -> Path:
        return self.config.backups.folder or self.home / "backups"

    @property
    def playbook_folder(self) -> Path:
        return self.config.playbooks.folder or self.home / "playbooks"


def load_instance(
    config_file: Path | None, environment: Mapping[str, str], specs: Sequence[PlatformSpec] = ()
) -> Instance:
    home, schema = data_folder(environment), Config.with_platforms(specs)
    if config_file is not None and not config_file.is_file():
        raise InputError(f"There is no config file {config_file}. Name one that exists, or leave out --config.")
    path = (config_file or home / "config.yaml").absolute()
    variables = {**_dotenv(home / ".env"), **_dotenv(path.parent / ".env")}
    variables |= {name: value.strip() for name, value in environment.items() if value.strip()}
    values, origins = _read_yaml(path, schema) if path.exists() else ({}, {})
    _apply_variables(values, origins, variables, schema)
    try:
        config = schema.model_validate(values, context={"folder": path.parent, "platforms": schema.platforms})
    except ValidationError as error:
        raise InputError(_explain(error.errors()[0], origins, path, schema)) from None
    return Instance(home, config, path, variables)


def _dotenv(path: Path) -> dict[str, str]:
    if not path.is_file():
        return {}
    values = dotenv_values(stream=io.StringIO(read_text(path)), interpolate=False)
    return {name: value.strip() for name, value in values.items() if value and value.strip()}


def _read_yaml(path: Path, schema: type[Config]) -> tuple[dict[str, Any], dict[Key, str]]:
    """The values, and the file and line of each key."""
    # Text that is copied from a web page has no-break spaces, which YAML does not take for spaces.
    text, origins = read_text(path).replace("\xa0", " "), dict[Key, str]()
    try:
        _locate(yaml.compose(text, yaml.SafeLoader), (), path, origins)
        values = yaml.safe_load(text)
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        cause = "indent with spaces, not tabs" if "'\\t'" in str(error.problem) else error.problem
        raise InputError(f"{path}, line {mark.line + 1 if mark else 1}: not valid YAML: {cause}") from None
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        raise InputError(f"{path}: not valid YAML ({type(error).__name__})") from None
    if not isinstance(values, dict | None):
        raise InputError(f"{path}, line 1: the config must be keys with values, such as `name: Kith`")
    return _without_empty(values or {}, schema), origins


def _locate(node: yaml.Node | None, key: Key, path: Path, origins: dict[Key, str]) -> None:
    children: list[tuple[str | int, yaml.Node, yaml.Node]] = []
    if isinstance(node, yaml.MappingNode):
        children = [(str(name.value), name, value) for name, value in node.value]
    elif isinstance(node, yaml.SequenceNode):
        children = [(at, item, item) for at, item in enumerate(node.value)]
    for name, start, value in children:
        where = f"{path}, line {start.start_mark.line + 1}"
        if (*key, name) in origins:
            raise InputError(f"{where}: `{name}` is set twice, and the first would be ignored. Join the two.")
        origins[*key, name] = where
        _locate(value, (*key, name), path, origins)


def _without_empty(values: dict[Any, Any], section: type[BaseModel] | None) -> dict[str, Any]:
    """A section whose keys are all commented out reads as null, and means the defaults. A misspelt one stays."""
    known = section.model_fields if section else {}
    return {
        str(key): _without_empty(value, _section_at((key,), section)) if isinstance(value, dict) else value
        for key, value in values.items()
        if value is not None or key not in known
    }


def _apply_variables(
    values: dict[str, Any], origins: dict[Key, str], variables: Mapping[str, str], schema: type[Config]
) -> None:
    for name, text in variables.items():
        *sections, last = key = tuple(name.removeprefix(PREFIX).lower().split("__"))
        # Other programs set variables such as KITH_PORT, which are not meant for the config.
        if not name.startswith(PREFIX) or not (sections or last in schema.model_fields):
            continue
        holder = values
        for depth, section in enumerate(sections, 1):
            origins.setdefault(key[:depth], name)
            if not isinstance(holder.get(section), dict):
                holder[section] = {}
            holder = holder[section]
        for stale in [known for known in origins if known[: len(key)] == key]:
            del origins[stale]
        origins[key] = name
        try:
            holder[last] = json.loads(text) if text[0] in "[{" or text == "null" else text
        except ValueError:
            raise InputError(f'{name}: not valid JSON. Write a list as ["a", "b"].') from None


def _explain(error: ErrorDetails, origins: Mapping[Key, str], path: Path, schema: type[Config]) -> str:
    key = error["loc"]
    where = next((origins[key[:depth]] for depth in range(len(key), 0, -1) if key[:depth] in origins), str(path))
    name = ".".join(map(str, key))
    if error["type"] == "extra_forbidden":
        return f"{where}: unknown key `{name}`. {_nearest(key, schema)}"
    cause = error["msg"].removeprefix("Value error, ").replace("a valid tuple", "a list")
    return f"{where}: `{name}`: {cause[0].lower()}{cause[1:]}"


def _nearest(key: Key, schema: type[Config]) -> str:
    wrong, section = str(key[-1]), _section_at(key[:-1], schema)
    here = list(section.model_fields) if section else []
    elsewhere = {
        name: f"{top}.{name}" for top in reversed(schema.model_fields) for name in _keys_of(_section_at((top,), schema))
    }
    if near := get_close_matches(wrong, here, 1):
        return f"Did you mean `{near[0]}`?"
    if near := get_close_matches(wrong, elsewhere, 1, 0.8):
        return f"Did you mean `{elsewhere[near[0]]}`?"
    nearest = get_close_matches(wrong, here, 1, 0)
    return f"Did you mean `{nearest[0]}`? The keys here are {', '.join(here)}." if nearest else ""


def _keys_of(section: type[BaseModel] | None) -> list[str]:
    return list(section.model_fields) if section else []


def _section_at(key: Sequence[str | int], section: type[BaseModel] | None) -> type[BaseModel] | None:
    """Steps that name no field are positions in a list or names in a mapping, and lead to the same section."""
    for step in key:
        if section and step in section.model_fields:
            section = _section_in(section.model_fields[str(step)].annotation)
    return section


def _section_in(annotation: object) -> type[BaseModel] | None:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(_section_in, get_args(annotation))), None)
