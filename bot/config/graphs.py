"""The `graphs` and `experts` sections of the config."""

import re
from typing import Annotated

from pydantic import AfterValidator

from bot.config.fields import Section
from kg.graphs.core.model import MEMORY


def _one_word(name: str) -> str:
    if not re.fullmatch(r"\w[\w-]{0,63}", name):
        raise ValueError("a name is one word of letters, digits, - and _")
    return name


def graph_name(name: str) -> str:
    if name.casefold() == MEMORY:
        raise ValueError("that name stands for Kith's own memory; choose another")
    return _one_word(name)


def _expert_name(name: str) -> str:
    if name.casefold() in ("default", "none", "standard"):
        raise ValueError("in a chat, that word puts the expert back to the default; choose another name")
    return _one_word(name)


GraphName = Annotated[str, AfterValidator(graph_name)]
ExpertName = Annotated[str, AfterValidator(_expert_name)]


class ExpertSettings(Section):
    """One of the config's `experts`."""

    description: str = ""
    persona: str = ""
    graphs: tuple[str, ...] = ()
    playbooks: tuple[str, ...] = ()
    model: str | None = None
    chats: tuple[str, ...] | None = None
    """Where it may be chosen. Without this, wherever all its graphs are attached already."""
